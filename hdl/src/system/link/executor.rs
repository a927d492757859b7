//! Carries out the commands of a request, one byte of RAM at a time.
//!
//! Invariants: the core runs only inside a `Run`, and every other command waits until it has halted. A byte of RAM is
//! touched only after its set has left the core's caches. A request that repeats the last one's number changes nothing,
//! and only reads again, so the host may resend one whose reply was lost.

use super::framer::{Frame, Orders};
use crate::control::sequencer::DebugRequest;
use crate::prelude::*;
use crate::system::bus::{Reply, Request};
use crate::system::protocol::{ALIVE_CYCLES, Command};

/// What the link asks of the core and the devices.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(in crate::system) struct Control {
    /// For one cycle before `running`.
    pub begins: Bit,
    pub running: Bit,
    pub sleeping: Bit,
    pub interrupt: Bit,
    pub reset_core: Bit,
    /// Lasts until the core has halted, so that time starts with the program.
    pub reset_devices: Bit,
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    Number,
    Opcode,
    Count,
    Operand,
    Start,
    /// Asks for the eviction, or lets the window answer.
    Prepare,
    Prepared,
    Access,
    Advance,
    Running,
    Sleeping,
    Reset,
    StillReset,
    Restarting,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Opcodes {
    read: Bits<4>,
    peek: Bits<4>,
    write: Bits<4>,
    zero: Bits<4>,
    run: Bits<4>,
    sleep: Bits<4>,
    jump: Bits<4>,
    interrupt: Bits<4>,
    reset: Bits<4>,
}

#[derive(LogicBlock, Default)]
pub(super) struct Executor {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub frame: Signal<In, Frame>,
    pub orders: Signal<Out, Orders>,
    /// Its address is also the window's, whose answer is `peeked`.
    pub request: Signal<Out, Request>,
    pub reply: Signal<In, Reply>,
    pub peeked: Signal<In, Bits<8>>,
    pub control: Signal<Out, Control>,
    /// Ends a run.
    pub stop: Signal<In, Bit>,
    pub debug: Signal<Out, DebugRequest>,
    pub debug_ready: Signal<In, Bit>,

    state: DFF<State>,
    /// The low bit of the last request's number.
    parity: DFF<Bit>,
    repeated: DFF<Bit>,
    opcode: DFF<Bits<4>>,
    count: DFF<Bits<8>>,
    operand_bytes: DFF<Bits<2>>,
    /// An address, or minus the cycles that are left.
    operand: DFF<Word>,
    /// `state` is `Access`, or `Running`. These two reach far.
    accessing: DFF<Bit>,
    running: DFF<Bit>,
    then: Signal<Local, State>,
    next_byte: Signal<Local, Word>,
    clears: Signal<Local, Bit>,
    stores: Signal<Local, Bit>,
    step: Signal<Local, Word>,
    no_orders: Fixed<Orders>,
    opcodes: Fixed<Opcodes>,
    alive_mask: Fixed<Word>,
}

impl Executor {
    pub fn new() -> Self {
        let code = |command: Command| (command as u8).to_bits();
        Executor {
            opcodes: Fixed::new(Opcodes {
                read: code(Command::Read),
                peek: code(Command::Peek),
                write: code(Command::Write),
                zero: code(Command::Zero),
                run: code(Command::Run),
                sleep: code(Command::Sleep),
                jump: code(Command::Jump),
                interrupt: code(Command::Interrupt),
                reset: code(Command::Reset),
            }),
            alive_mask: fixed(ALIVE_CYCLES - 1),
            ..Default::default()
        }
    }
}

impl Logic for Executor {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, parity, repeated, opcode, count, operand_bytes, operand, accessing, running);
        self.next_byte.next = bit_cast::<32, 8>(self.frame.val().next_byte);
        self.clears.next = self.opcode.q.val() == self.opcodes.val().zero;
        self.stores.next = self.clears.val() || self.opcode.q.val() == self.opcodes.val().write;

        self.request.next.valid = self.accessing.q.val();
        self.request.next.write = self.stores.val() && !self.repeated.q.val();
        self.request.next.burst = false;
        self.request.next.address = self.operand.q.val();
        if self.clears.val() {
            self.request.next.lanes = 15.into();
            self.request.next.data = 0.into();
            self.step.next = 4.into();
        } else {
            self.request.next.lanes = bits::<4>(1) << self.operand.q.val().get_bits::<2>(0);
            self.request.next.data = (self.next_byte.val() << 24)
                | (self.next_byte.val() << 16)
                | (self.next_byte.val() << 8)
                | self.next_byte.val();
            self.step.next = 1.into();
        }

        self.debug.next.address = self.operand.q.val();
        self.debug.next.evict = false;
        self.debug.next.jump = false;
        self.control.next.begins = false;
        self.control.next.interrupt = false;
        self.control.next.running = self.running.q.val();
        self.control.next.sleeping = self.state.q.val() == State::Sleeping;
        self.control.next.reset_core = self.state.q.val() == State::Reset || self.state.q.val() == State::StillReset;
        self.control.next.reset_devices = self.state.q.val() == State::Restarting;
        self.orders.next = self.no_orders.val();
        if self.state.q.val() == State::Number {
            self.orders.next.data = self.frame.val().next_byte;
        } else if self.accessing.q.val() {
            self.orders.next.data =
                bit_cast::<8, 32>(self.reply.val().data >> (self.operand.q.val().get_bits::<5>(0) << 3));
        } else {
            self.orders.next.data = self.peeked.val();
        }

        self.then.next = self.state.q.val();
        match self.state.q.val() {
            State::Number => {
                if self.frame.val().ready {
                    self.orders.next.take = true;
                    self.orders.next.send = true;
                    self.parity.d.next = self.next_byte.val().get_bit(0);
                    self.repeated.d.next = self.next_byte.val().get_bit(0) == self.parity.q.val();
                    self.then.next = State::Opcode;
                }
            }
            State::Opcode => {
                self.opcode.d.next = self.next_byte.val().get_bits::<4>(0);
                if self.frame.val().ready {
                    self.orders.next.take = true;
                    self.then.next = State::Count;
                }
            }
            State::Count => {
                self.count.d.next = self.frame.val().next_byte;
                self.operand_bytes.d.next = 0.into();
                if self.opcode.q.val() == 0 {
                    self.orders.next.finish = true;
                    self.then.next = State::Number;
                } else if self.frame.val().ready {
                    self.orders.next.take = true;
                    self.then.next = State::Operand;
                }
            }
            State::Operand => {
                if self.frame.val().ready {
                    self.orders.next.take = true;
                    self.operand.d.next = (self.next_byte.val() << 24) | (self.operand.q.val() >> 8);
                    self.operand_bytes.d.next = self.operand_bytes.q.val() + 1;
                    if self.operand_bytes.q.val() == 3 {
                        self.then.next = State::Start;
                    }
                }
            }
            State::Start => {
                if self.debug_ready.val() {
                    self.orders.next.alive = self.stores.val();
                    self.then.next = State::Opcode;
                    if self.stores.val()
                        || self.opcode.q.val() == self.opcodes.val().read
                        || self.opcode.q.val() == self.opcodes.val().peek
                    {
                        self.then.next = State::Prepare;
                    } else if !self.repeated.q.val() {
                        self.debug.next.jump = self.opcode.q.val() == self.opcodes.val().jump;
                        self.control.next.interrupt = self.opcode.q.val() == self.opcodes.val().interrupt;
                        if self.opcode.q.val() == self.opcodes.val().run {
                            self.control.next.begins = true;
                            self.then.next = State::Running;
                        } else if self.opcode.q.val() == self.opcodes.val().sleep {
                            self.then.next = State::Sleeping;
                        } else if self.opcode.q.val() == self.opcodes.val().reset {
                            self.then.next = State::Reset;
                        }
                    }
                }
            }
            State::Prepare => {
                self.debug.next.evict = self.opcode.q.val() != self.opcodes.val().peek;
                self.then.next = State::Prepared;
            }
            State::Prepared => {
                if self.debug_ready.val() && self.frame.val().ready {
                    self.then.next = State::Access;
                    if self.opcode.q.val() == self.opcodes.val().peek {
                        self.orders.next.send = true;
                        self.then.next = State::Advance;
                    }
                }
            }
            State::Access => {
                if self.reply.val().ack {
                    self.orders.next.send = !self.stores.val();
                    self.then.next = State::Advance;
                }
            }
            State::Advance => {
                self.orders.next.take = self.opcode.q.val() == self.opcodes.val().write;
                self.count.d.next = self.count.q.val() - 1;
                self.then.next = State::Prepare;
                if self.count.q.val() == 0 {
                    self.then.next = State::Opcode;
                }
            }
            State::Reset => self.then.next = State::StillReset,
            State::StillReset => self.then.next = State::Restarting,
            State::Restarting => {
                if self.debug_ready.val() {
                    self.then.next = State::Opcode;
                }
            }
            _ => {
                self.orders.next.alive = (self.operand.q.val() & self.alive_mask.val()) == 0;
                // A sleep always takes its whole time, which the host counts on.
                if !self.operand.q.val().get_bit(31)
                    || (self.running.q.val() && (self.stop.val() || self.frame.val().disturbed))
                {
                    self.then.next = State::Opcode;
                }
            }
        }
        if self.state.q.val() == State::Advance || self.running.q.val() || self.state.q.val() == State::Sleeping {
            self.operand.d.next = self.operand.q.val() + self.step.val();
        }
        if self.reset.val() {
            self.then.next = State::Number;
        }
        self.state.d.next = self.then.val();
        self.accessing.d.next = self.then.val() == State::Access;
        self.running.d.next = self.then.val() == State::Running;
    }
}
