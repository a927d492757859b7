//! The predictors. Nothing here can make a program go wrong: later stages check every guess.

pub(crate) mod branch;
mod history;
pub(crate) mod return_stack;
mod targets;

use crate::pipeline::records::{BranchGuess, LineGuess};
use crate::prelude::*;

/// An instruction that retired, and what had been guessed about it.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct BranchLesson {
    pub valid: Bit,
    pub pc: Word,
    pub guess: BranchGuess,
    /// It is a branch or a jump; a branch; `jalr`; a return.
    pub transfers: Bit,
    pub conditional: Bit,
    pub indirect: Bit,
    pub returns: Bit,
    pub taken: Bit,
    pub target: Word,
    /// It has run `line`, or could have run one and is no branch. If so, it does that only when a check fails.
    pub sends: Bit,
    pub is_check: Bit,
    pub line: LineGuess,
    /// Fetch went the right way.
    pub was_right: Bit,
}

/// Where a row says to go: bits 19:2 of a jump's target, or from the top a set bit, `empty` and a line's entry. It is zero
/// for a check that passes.
type Target = Bits<18>;

/// One step of a counter that stops at 0 and 3.
#[derive(LogicBlock, Default)]
struct Counter {
    value: Signal<In, Bits<2>>,
    up: Signal<In, Bit>,
    moved: Signal<Out, Bits<2>>,
}

impl Logic for Counter {
    #[hdl_gen]
    fn update(&mut self) {
        self.moved.next = self.value.val();
        if self.up.val() && self.value.val() != 3 {
            self.moved.next = self.value.val() + 1;
        } else if !self.up.val() && self.value.val() != 0 {
            self.moved.next = self.value.val() - 1;
        }
    }
}
