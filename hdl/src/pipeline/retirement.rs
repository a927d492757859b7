//! The retirement port: RVFI, and the state of PIC mode beside it. It only watches, so synthesis drops it when it is
//! left unconnected. `docs/ports.md` describes each signal.

use super::commit::Retiring;
use super::records::*;
use crate::cache::data::Store;
use crate::control::csr_file::Trap;
use crate::float::Computed;
use crate::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Rvfi {
    pub valid: Bit,
    order: Bits<64>,
    pub insn: Word,
    pub trap: Bit,
    halt: Bit,
    intr: Bit,
    mode: Bits<2>,
    ixl: Bits<2>,
    rs1_addr: Bits<5>,
    rs2_addr: Bits<5>,
    rs1_rdata: Word,
    rs2_rdata: Word,
    rd_addr: Bits<5>,
    rd_wdata: Word,
    pub pc_rdata: Word,
    pub pc_wdata: Word,
    mem_addr: Word,
    mem_rmask: Bits<4>,
    mem_wmask: Bits<4>,
    mem_rdata: Word,
    mem_wdata: Word,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct LineState {
    in_line: Bit,
    slot: Bits<5>,
    pub annulled: Bit,
    sent: Bit,
}

#[derive(LogicBlock, Default)]
pub(crate) struct Retirement {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub accessed: Signal<In, Accessed>,
    pub retiring: Signal<In, Retiring>,
    pub write: Signal<In, Forward>,
    pub store: Signal<In, Store>,
    pub position: Signal<In, LinePosition>,
    pub last_type: Signal<In, Word>,
    pub trap: Signal<In, Trap>,
    /// Where the sequencer will restart fetch.
    pub restart_pc: Signal<In, Word>,
    pub float: Signal<In, Computed>,

    pub rvfi: Signal<Out, Rvfi>,
    pub line: Signal<Out, LineState>,
    pub line_type: Signal<Out, Word>,
    pub interrupt_taken: Signal<Out, Bit>,
    pub cause: Signal<Out, Word>,

    order: DFF<Bits<64>>,
    in_new_handler: DFF<Bit>,
    outcome: Signal<Local, Outcome>,
    /// The word is an instruction's. One that traps shows its operands too: a checker works the trap out from them.
    fetched: Signal<Local, Bit>,
    blank: Fixed<Rvfi>,
    causes: Fixed<Causes>,
}

impl Retirement {
    pub fn new() -> Self {
        let blank = Rvfi { mode: 3.into(), ixl: 1.into(), ..Default::default() };
        Retirement { blank: Fixed::new(blank), causes: causes(), ..Default::default() }
    }
}

impl Logic for Retirement {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, order, in_new_handler);
        self.outcome.next = self.accessed.val().outcome;
        self.interrupt_taken.next = self.trap.val().valid && self.trap.val().interrupt;
        self.cause.next =
            (bit_cast::<32, 1>(self.trap.val().interrupt.into()) << 31) | bit_cast::<32, 5>(self.trap.val().cause);

        self.rvfi.next = self.blank.val();
        self.rvfi.next.trap = self.trap.val().valid && !self.trap.val().interrupt;
        self.rvfi.next.valid = self.retiring.val().valid || self.rvfi.val().trap;
        self.rvfi.next.order = self.order.q.val();
        self.rvfi.next.intr = self.in_new_handler.q.val();
        self.rvfi.next.pc_rdata = self.outcome.val().step.pc;
        if self.retiring.val().valid && self.retiring.val().line_follows {
            self.rvfi.next.pc_wdata = self.outcome.val().step.pc;
        } else if self.trap.val().valid || !self.accessed.val().valid {
            self.rvfi.next.pc_wdata = self.restart_pc.val();
        } else if self.outcome.val().control.check.leaves {
            self.rvfi.next.pc_wdata = self.outcome.val().expected;
        } else {
            self.rvfi.next.pc_wdata = self.outcome.val().next_pc;
        }
        self.fetched.next = !self.trap.val().valid
            || (!self.trap.val().interrupt && self.trap.val().cause != self.causes.val().fetch_fault);
        if self.fetched.val() {
            self.rvfi.next.insn = self.outcome.val().step.word;
        }
        if self.fetched.val() && self.outcome.val().control.reads_rs1 {
            self.rvfi.next.rs1_addr = self.outcome.val().step.word.get_bits::<5>(15);
            self.rvfi.next.rs1_rdata = self.outcome.val().rs1;
        }
        // Only a word that is no instruction can look like both.
        if self.fetched.val() && self.outcome.val().control.reads_rs2 && !self.outcome.val().control.float_store {
            self.rvfi.next.rs2_addr = self.outcome.val().step.word.get_bits::<5>(20);
            self.rvfi.next.rs2_rdata = self.outcome.val().rs2;
        }
        if self.retiring.val().valid {
            if self.write.val().writes && !self.write.val().pending {
                self.rvfi.next.rd_addr = self.write.val().rd;
                self.rvfi.next.rd_wdata = self.write.val().value;
            }
            if self.outcome.val().control.load {
                self.rvfi.next.mem_rmask = self.outcome.val().lanes;
            }
            self.rvfi.next.mem_wmask = self.store.val().lanes;
        }
        self.rvfi.next.mem_addr = self.outcome.val().address & 0xffff_fffc_u64;
        self.rvfi.next.mem_rdata = self.accessed.val().value << (self.outcome.val().address.get_bits::<5>(0) << 3);
        if self.outcome.val().control.check.steps {
            self.rvfi.next.mem_rdata = self.accessed.val().word;
        }
        self.rvfi.next.mem_wdata = self.store.val().data;
        if self.outcome.val().control.float {
            self.rvfi.next.mem_addr = bit_cast::<32, 5>(self.float.val().flags) << 2;
            self.rvfi.next.mem_rdata = self.float.val().value.get_bits::<32>(0);
            self.rvfi.next.mem_wdata = self.float.val().value.get_bits::<32>(32);
        }

        self.line.next.in_line = self.outcome.val().step.in_line;
        self.line.next.slot = self.position.val().slot;
        self.line.next.annulled = self.outcome.val().annulled;
        self.line.next.sent = self.retiring.val().sent;
        self.line_type.next = self.last_type.val();
        if self.retiring.val().sent {
            self.line_type.next = self.retiring.val().ty;
        }

        if self.rvfi.val().valid {
            self.order.d.next = self.order.q.val() + 1;
        }
        if self.retiring.val().valid || self.trap.val().valid {
            self.in_new_handler.d.next = self.trap.val().valid;
        }
        if self.reset.val() {
            self.order.d.next = 0.into();
            self.in_new_handler.d.next = false;
        }
    }
}
