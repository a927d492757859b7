//! Decides in the memory stage whether fetch was right about a line, the lack of one, or the target of `leave`.
//!
//! It may doubt a guess that is right, since the sequencer then judges afresh. It never confirms one that is wrong.

use super::records::*;
use crate::late::{Equal, MappedAlone, SelectFlag};
use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub(super) struct Confirm {
    /// The instruction goes on to commit.
    pub live: Signal<In, Bit>,
    pub executed: Signal<In, Executed>,
    /// A check of its registers has failed.
    pub failed: Signal<In, Bit>,
    /// What the data cache holds at its address; and whether a store has made that out of date.
    pub word: Signal<In, Word>,
    pub stale: Signal<In, Bit>,
    pub unconfirmed: Signal<Out, Bit>,
    outcome: Signal<Local, Outcome>,
    control: Signal<Local, Control>,
    guessed: Signal<Local, Bit>,
    /// The word that it loads must be the expected one.
    compares: Signal<Local, Bit>,
    /// The type that it supplies with no load is the expected one.
    supplies: Signal<Local, Bit>,
    doubted: Signal<Local, Bit>,
    doubted_if_failed: Signal<Local, Bit>,
    doubted_otherwise: Signal<Local, Bit>,
    loaded: Equal,
    /// The length less the index.
    spare: Signal<Local, Bits<21>>,
    /// With `Verdict`'s inputs of those names.
    needs_equal: SelectFlag,
    needs_within: SelectFlag,
    verdict: Verdict,
    guesses: Fixed<Bit>,
    has_checks: Fixed<Bit>,
}

impl Confirm {
    pub fn new(config: &Config) -> Self {
        Confirm {
            loaded: Equal::within(u32::MAX),
            guesses: Fixed::new(config.predicts_lines() || config.has_checks()),
            has_checks: Fixed::new(config.has_checks()),
            ..Default::default()
        }
    }
}

impl Logic for Confirm {
    #[hdl_gen]
    fn update(&mut self) {
        self.outcome.next = self.executed.val().outcome;
        self.control.next = self.outcome.val().control;
        self.guessed.next = self.outcome.val().step.guess.line.valid;
        self.compares.next = self.control.val().load && (self.control.val().send || self.control.val().check.leaves);
        // Of the instructions that can send, `sendr` alone has a type in a register.
        self.supplies.next = self.outcome.val().expected == 0;
        if self.control.val().send && !self.executed.val().to_integer {
            self.supplies.next = self.outcome.val().expected == self.outcome.val().rs1;
        }
        self.doubted.next = self.executed.val().doubted
            || (self.compares.val() && self.stale.val())
            || (self.control.val().send && !self.control.val().check.expects && !self.guessed.val())
            || (self.control.val().send && !self.control.val().load && !self.supplies.val())
            || (self.control.val().check.index
                && ((self.outcome.val().rs2 & 0xffe0_0001_u64).any() || self.outcome.val().rs2 == 0));
        self.doubted_if_failed.next = self.doubted.val() || !self.guessed.val() || !self.supplies.val();
        self.doubted_otherwise.next =
            self.doubted.val() || (self.guessed.val() && self.control.val().may_send && !self.control.val().send);

        self.needs_equal.when.next = self.failed.val();
        self.needs_equal.then.next = self.live.val() && self.doubted_if_failed.val();
        self.needs_equal.otherwise.next = self.live.val() && (self.doubted_otherwise.val() || self.compares.val());
        self.needs_within.when.next = self.failed.val();
        self.needs_within.then.next = self.live.val() && self.doubted_if_failed.val();
        self.needs_within.otherwise.next =
            self.live.val() && (self.doubted_otherwise.val() || self.control.val().check.index);
        self.loaded.a.next = self.word.val();
        self.loaded.b.next = self.outcome.val().expected;
        self.verdict.needs_equal.next = self.needs_equal.chosen.val();
        self.verdict.needs_within.next = self.needs_within.chosen.val();
        self.verdict.equal.next = self.loaded.yes.val();
        // A carry through all bits would set the clock. Those of an index above a million are left to the sequencer.
        self.spare.next = bit_cast::<21, 20>(self.word.val().get_bits::<20>(1))
            - bit_cast::<21, 20>(self.outcome.val().rs2.get_bits::<20>(1));
        self.verdict.beyond.next = self.has_checks.val() && self.spare.val().get_bit(20);
        self.unconfirmed.next = self.live.val() && (self.failed.val() || self.control.val().send);
        if self.guesses.val() {
            self.unconfirmed.next = self.verdict.wrong.val();
        }
    }
}

/// The one LUT behind both comparisons with the loaded word. Nothing needs both, so that stands for a doubt.
#[derive(LogicBlock, Default)]
struct Verdict {
    needs_equal: Signal<In, Bit>,
    needs_within: Signal<In, Bit>,
    equal: Signal<In, Bit>,
    beyond: Signal<In, Bit>,
    wrong: Signal<Out, Bit>,
    mapped_alone: MappedAlone,
}

impl Logic for Verdict {
    #[hdl_gen]
    fn update(&mut self) {
        self.wrong.next = (self.needs_equal.val() && (self.needs_within.val() || !self.equal.val()))
            || (self.needs_within.val() && self.beyond.val());
    }
}
