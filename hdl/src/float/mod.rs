//! The FPU, for the F and D extensions: its registers, and the unit that computes.
//!
//! An instruction waits in decode while it is computed, which nothing outside can see. Its result then stays in one
//! register until the instruction commits, three cycles later. Invariant: every computation takes three cycles or more.

mod accumulator;
mod calculator;
mod finisher;
mod operand;
mod operation;
mod plan;
mod product;
mod progress;
mod quotient;
mod rounder;

use calculator::Calculator;

use crate::late::Select;
use crate::pipeline::records::{Accessed, Decoded, Executed};
use crate::prelude::*;
use crate::primitives::LutRam;

/// `mstatus.FS` and `frm`.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct FloatState {
    pub on: Bit,
    pub rounding: Bits<3>,
}

/// The instruction in decode. With `valid` it is one to compute, and has its integer operand.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct FloatRequest {
    pub valid: Bit,
    pub word: Word,
    pub rounding: Bits<3>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct FloatStatus {
    /// The instruction may leave decode. Its result is there from the next cycle on.
    pub done: Bit,
    /// A load has yet to bring a register.
    pub loading: Bit,
}

/// A result, and its exceptions as `fflags` has them.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Computed {
    pub value: Bits<64>,
    pub flags: Bits<5>,
}

/// One read port. It shows a register as it will be once every older instruction has retired.
#[derive(LogicBlock, Default)]
struct FloatPort {
    clock: Signal<In, Clock>,
    register: Signal<In, Bits<5>>,
    value: Signal<Out, Bits<64>>,
    /// `newest` is on its way to `rd`, and arrives with `write`.
    pending: Signal<In, Bit>,
    write: Signal<In, Bit>,
    rd: Signal<In, Bits<5>>,
    newest: Signal<In, Bits<64>>,
    file: LutRam<64>,
}

impl Logic for FloatPort {
    #[hdl_gen]
    fn update(&mut self) {
        self.file.clock.next = self.clock.val();
        self.file.read_address.next = bit_cast::<6, 5>(self.register.val());
        self.file.write_enable.next = self.write.val();
        self.file.write_address.next = bit_cast::<6, 5>(self.rd.val());
        self.file.write_data.next = self.newest.val();
        self.value.next = self.file.read_data.val();
        if self.pending.val() && self.rd.val() == self.register.val() {
            self.value.next = self.newest.val();
        }
    }
}

#[derive(LogicBlock, Default)]
pub(crate) struct FloatUnit {
    pub clock: Signal<In, Clock>,
    pub request: Signal<In, FloatRequest>,
    pub status: Signal<Out, FloatStatus>,
    pub computed: Signal<Out, Computed>,
    /// The register `rs2` of the instruction in execute.
    pub to_store: Signal<Out, Bits<64>>,
    /// An older instruction discards those in decode and execute.
    pub discard: Signal<In, Bit>,
    pub decoded: Signal<In, Decoded>,
    pub executed: Signal<In, Executed>,
    pub accessed: Signal<In, Accessed>,
    pub retires: Signal<In, Bit>,
    /// A trap, or reset.
    pub abandon: Signal<In, Bit>,
    /// The last step to retire was the first half of an access.
    pub halfway: Signal<Out, Bit>,

    ports: [FloatPort; 2],
    second: Select<5>,
    calculator: Calculator,
    after_first_half: DFF<Bit>,
    /// What the first half of `fld` loaded.
    low_word: DFF<Word>,
    /// A bit for each of execute, memory and commit: the result is that instruction's, and for `result_rd`.
    stages: DFF<Bits<3>>,
    result_rd: DFF<Bits<5>>,
    /// Whether the instructions in execute and in the memory stage load a register, and which.
    loads: [Signal<Local, Bit>; 2],
    loaded: [Signal<Local, Bits<5>>; 2],
    awaits: Signal<Local, Bit>,
    writes: Signal<Local, Bit>,
    rd: Signal<Local, Bits<5>>,
    newest: Signal<Local, Bits<64>>,
}

impl FloatUnit {
    pub fn new() -> Self {
        let port = || FloatPort { file: LutRam::new(32), ..Default::default() };
        FloatUnit { ports: [port(), port()], calculator: Calculator::new(), ..Default::default() }
    }
}

impl Logic for FloatUnit {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, after_first_half, low_word, stages, result_rd);
        self.halfway.next = self.after_first_half.q.val();
        if self.retires.val() {
            self.after_first_half.d.next = self.accessed.val().outcome.control.first_half;
            self.low_word.d.next = self.accessed.val().value;
        }
        if self.abandon.val() {
            self.after_first_half.d.next = false;
        }

        self.loads[0].next =
            self.decoded.val().valid && self.decoded.val().control.writes_float && self.decoded.val().control.load;
        self.loads[1].next = self.executed.val().valid
            && self.executed.val().outcome.control.writes_float
            && self.executed.val().outcome.control.load;
        self.status.next.loading = self.loads[0].val() || self.loads[1].val();
        self.loaded[0].next = self.decoded.val().step.word.get_bits::<5>(7);
        self.loaded[1].next = self.executed.val().outcome.step.word.get_bits::<5>(7);
        self.awaits.next = false;
        for i in 0..2 {
            // Bit 4 is clear only in the instructions that have a third operand.
            if self.loads[i].val()
                && (self.loaded[i].val() == self.request.val().word.get_bits::<5>(15)
                    || self.loaded[i].val() == self.request.val().word.get_bits::<5>(20)
                    || !self.request.val().word.get_bit(4))
            {
                self.awaits.next = true;
            }
        }

        // Once it has left decode, no older instruction is left to discard it. It may discard those behind it itself.
        self.stages.d.next = (self.stages.q.val() << 1)
            | bit_cast::<3, 1>((self.calculator.makes_float.val() && !self.discard.val()).into());
        if self.calculator.done.val() {
            self.result_rd.d.next = self.request.val().word.get_bits::<5>(7);
        }
        self.writes.next =
            self.accessed.val().outcome.control.writes_float && !self.accessed.val().outcome.control.first_half;
        if self.stages.q.val().any() {
            self.rd.next = self.result_rd.q.val();
            self.newest.next = self.computed.val().value;
        } else {
            self.rd.next = self.accessed.val().outcome.step.word.get_bits::<5>(7);
            self.newest.next = bit_cast::<64, 32>(self.accessed.val().value) | 0xffff_ffff_0000_0000_u64;
            if self.accessed.val().outcome.control.second_half {
                self.newest.next =
                    (bit_cast::<64, 32>(self.accessed.val().value) << 32) | bit_cast::<64, 32>(self.low_word.q.val());
            }
        }
        for i in 0..2 {
            self.ports[i].clock.next = self.clock.val();
            self.ports[i].pending.next = self.stages.q.val().any() || (self.accessed.val().valid && self.writes.val());
            self.ports[i].write.next = self.retires.val() && self.writes.val();
            self.ports[i].rd.next = self.rd.val();
            self.ports[i].newest.next = self.newest.val();
        }
        self.ports[0].register.next = self.request.val().word.get_bits::<5>(15);
        self.second.when.next = self.calculator.wants_third.val();
        self.second.then.next = self.request.val().word.get_bits::<5>(27);
        self.second.otherwise.next = self.request.val().word.get_bits::<5>(20);
        self.ports[1].register.next = self.second.chosen.val();

        self.calculator.clock.next = self.clock.val();
        self.calculator.start.next = self.request.val().valid && !self.awaits.val();
        self.calculator.abort.next = self.discard.val();
        self.calculator.word.next = self.request.val().word;
        self.calculator.rounding.next = self.request.val().rounding;
        self.calculator.first.next = self.ports[0].value.val();
        self.calculator.second.next = self.ports[1].value.val();
        // While the instruction waits, decode keeps handing its operands on to execute.
        self.calculator.whole_number.next = self.decoded.val().a;
        self.status.next.done = self.calculator.done.val();
        self.computed.next = self.calculator.computed.val();
        self.to_store.next = self.calculator.second_bits.val();
    }
}
