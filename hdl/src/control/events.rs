//! Gathers the events that the counters count, in the order of the instruction set's list of them.

use picmode_isa::csr::Event;

use crate::pic::search::Verdict;
use crate::pipeline::commit::Retiring;
use crate::pipeline::records::{Accessed, Outcome};
use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub(crate) struct Events {
    /// The instruction in commit.
    pub accessed: Signal<In, Accessed>,
    pub retiring: Signal<In, Retiring>,
    pub verdict: Signal<In, Verdict>,
    pub instruction_miss: Signal<In, Bit>,
    pub data_miss: Signal<In, Bit>,
    pub events: Signal<Out, Bits<8>>,
    wrong_jump: Signal<Local, Bit>,
    outcome: Signal<Local, Outcome>,
    wrong_line: Signal<Local, Bit>,
}

/// `update` spells these positions out.
const _: () = assert!(matches!(
    Event::ALL,
    [
        Event::Send,
        Event::InstructionCacheMiss,
        Event::DataCacheMiss,
        Event::PicCacheMiss,
        Event::PicTableMiss,
        Event::BranchMiss,
        Event::ReturnMiss,
        Event::TypeMiss
    ]
));

impl Logic for Events {
    #[hdl_gen]
    fn update(&mut self) {
        self.outcome.next = self.accessed.val().outcome;
        self.wrong_jump.next = self.retiring.val().valid
            && self.outcome.val().mispredicted
            && (self.outcome.val().control.branch || self.outcome.val().control.jump);
        if self.outcome.val().control.check.leaves {
            self.wrong_jump.next = self.retiring.val().valid && self.accessed.val().word != self.outcome.val().expected;
        }
        self.wrong_line.next =
            self.retiring.val().valid && self.outcome.val().control.send && !self.retiring.val().guessed_line;
        self.events.next = bit_cast::<8, 1>(self.retiring.val().sent.into())
            | (bit_cast::<8, 1>(self.instruction_miss.val().into()) << 1)
            | (bit_cast::<8, 1>(self.data_miss.val().into()) << 2)
            | (bit_cast::<8, 1>(self.verdict.val().missed.into()) << 3)
            | (bit_cast::<8, 1>(self.verdict.val().absent.into()) << 4)
            | (bit_cast::<8, 1>((self.wrong_jump.val() && !self.outcome.val().control.returns).into()) << 5)
            | (bit_cast::<8, 1>((self.wrong_jump.val() && self.outcome.val().control.returns).into()) << 6)
            | (bit_cast::<8, 1>(self.wrong_line.val().into()) << 7);
    }
}
