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
