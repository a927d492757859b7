//! Small blocks for signals that arrive late in the cycle.
//!
//! Block RAM answers about 6 ns after the clock, which Yosys's mapper does not know: it puts such a signal at the deep
//! end of its logic as readily as any other. A block with a `mapped_alone` field keeps its boundary in synthesis, so
//! what enters it meets the fewest LUTs that its function allows.

use crate::prelude::*;

/// The type of a `mapped_alone` field. The exporter knows the field by its name.
pub(crate) type MappedAlone = Fixed<Bit>;

/// One LUT a bit.
#[derive(LogicBlock, Default)]
pub(crate) struct Select<const N: usize> {
    pub when: Signal<In, Bit>,
    pub then: Signal<In, Bits<N>>,
    pub otherwise: Signal<In, Bits<N>>,
    pub chosen: Signal<Out, Bits<N>>,
    mapped_alone: MappedAlone,
}

impl<const N: usize> Logic for Select<N> {
    #[hdl_gen]
    fn update(&mut self) {
        self.chosen.next = self.otherwise.val();
        if self.when.val() {
            self.chosen.next = self.then.val();
        }
    }
}

/// One of two late words or an early one, still in one LUT a bit. With `late`, each bit of `early` chooses `first`.
#[derive(LogicBlock, Default)]
pub(crate) struct SelectLate {
    pub late: Signal<In, Bit>,
    pub early: Signal<In, Word>,
    pub first: Signal<In, Word>,
    pub second: Signal<In, Word>,
    pub chosen: Signal<Out, Word>,
    mapped_alone: MappedAlone,
}

impl Logic for SelectLate {
    #[hdl_gen]
    fn update(&mut self) {
        self.chosen.next = self.early.val();
        if self.late.val() {
            self.chosen.next = (self.first.val() & self.early.val()) | (self.second.val() & !self.early.val());
        }
    }
}

/// `a & b | c | d`, in one LUT a bit.
#[derive(LogicBlock, Default)]
pub(crate) struct Merge {
    pub a: Signal<In, Word>,
    pub b: Signal<In, Word>,
    pub c: Signal<In, Word>,
    pub d: Signal<In, Word>,
    pub merged: Signal<Out, Word>,
    mapped_alone: MappedAlone,
}

impl Logic for Merge {
    #[hdl_gen]
    fn update(&mut self) {
        self.merged.next = (self.a.val() & self.b.val()) | self.c.val() | self.d.val();
    }
}

/// Any of four words, of which the others are zero.
#[derive(LogicBlock, Default)]
pub(crate) struct AnyOf {
    pub words: [Signal<In, Word>; 4],
    pub any: Signal<Out, Word>,
    mapped_alone: MappedAlone,
}

impl Logic for AnyOf {
    #[hdl_gen]
    fn update(&mut self) {
        self.any.next = self.words[0].val() | self.words[1].val() | self.words[2].val() | self.words[3].val();
    }
}

/// One of two words, or zero.
#[derive(LogicBlock, Default)]
pub(crate) struct Either {
    pub takes_a: Signal<In, Bit>,
    pub a: Signal<In, Word>,
    pub takes_b: Signal<In, Bit>,
    pub b: Signal<In, Word>,
    pub chosen: Signal<Out, Word>,
    mapped_alone: MappedAlone,
}

impl Logic for Either {
    #[hdl_gen]
    fn update(&mut self) {
        self.chosen.next = 0.into();
        if self.takes_a.val() {
            self.chosen.next = self.a.val();
        } else if self.takes_b.val() {
            self.chosen.next = self.b.val();
        }
    }
}

/// As [`Select`], for one flag.
#[derive(LogicBlock, Default)]
pub(crate) struct SelectFlag {
    pub when: Signal<In, Bit>,
    pub then: Signal<In, Bit>,
    pub otherwise: Signal<In, Bit>,
    pub chosen: Signal<Out, Bit>,
    mapped_alone: MappedAlone,
}

impl Logic for SelectFlag {
    #[hdl_gen]
    fn update(&mut self) {
        self.chosen.next = (self.when.val() && self.then.val()) || (!self.when.val() && self.otherwise.val());
    }
}

/// Compares the bits that a mask names, in three LUTs at most.
#[derive(LogicBlock, Default)]
pub(crate) struct Equal {
    pub a: Signal<In, Word>,
    pub b: Signal<In, Word>,
    pub yes: Signal<Out, Bit>,
    mask: Fixed<Word>,
    mapped_alone: MappedAlone,
}

impl Equal {
    pub fn within(mask: u32) -> Self {
        Equal { mask: fixed(mask), ..Default::default() }
    }
}

impl Logic for Equal {
    #[hdl_gen]
    fn update(&mut self) {
        self.yes.next = (self.a.val() & self.mask.val()) == (self.b.val() & self.mask.val());
    }
}
