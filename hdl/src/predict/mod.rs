//! The predictors. Nothing here can make a program go wrong: later stages check every guess.

pub(crate) mod branch;
mod history;
pub(crate) mod line;
pub(crate) mod return_stack;

use crate::pipeline::records::BranchGuess;
use crate::prelude::*;

/// An instruction that retired, and what had been guessed about it.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct BranchLesson {
    pub valid: Bit,
    pub pc: Word,
    pub guess: BranchGuess,
    /// It is a branch or a jump; a branch; a return.
    pub transfers: Bit,
    pub conditional: Bit,
    pub returns: Bit,
    pub taken: Bit,
    pub target: Word,
}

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
