//! The type predictor: for each send, the entry of the PIC cache that it used last. It names an entry and not a type, so
//! fetch can stream the line with no lookup, and a wrong guess costs the same however many types the site has.
//!
//! A row is, from the top: 11 bits of tag, the entry's number, whether its line is empty, and a valid bit.

use crate::late::Equal;
use crate::pipeline::records::{Clear, LineGuess};
use crate::prelude::*;
use crate::primitives::Ram;

/// The instruction at `pc` used `line`, or is no send if `line` is not valid.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct LineLesson {
    pub valid: Bit,
    pub pc: Word,
    pub line: LineGuess,
}

#[derive(LogicBlock, Default)]
pub(crate) struct TypePredictor {
    pub clock: Signal<In, Clock>,
    /// Reads the row of `next_pc`, which must be `pc` from the next cycle on.
    pub read_enable: Signal<In, Bit>,
    pub next_pc: Signal<In, Word>,
    pub pc: Signal<In, Word>,
    pub guess: Signal<Out, LineGuess>,
    pub lesson: Signal<In, LineLesson>,
    pub clear: Signal<In, Clear>,
    rows: Ram<24, 1>,
    tag: Equal,
    row: Signal<Local, Bits<24>>,
    tag_shift: Fixed<Bits<5>>,
    entry_mask: Fixed<EntryNumber>,
}

impl TypePredictor {
    pub fn new(rows: u32, pic_entries: u32) -> Self {
        TypePredictor {
            rows: Ram::new(rows),
            tag: Equal::within(0x7ff << 13 | 1),
            tag_shift: fixed(2 + rows.ilog2()),
            entry_mask: fixed(pic_entries - 1),
            ..Default::default()
        }
    }
}

impl Logic for TypePredictor {
    #[hdl_gen]
    fn update(&mut self) {
        self.rows.clock.next = self.clock.val();
        self.rows.read_enable.next = self.read_enable.val();
        self.rows.read_address.next = self.next_pc.val() >> 2;
        self.row.next = self.rows.read_data.val();
        self.tag.a.next = bit_cast::<32, 24>(self.row.val());
        self.tag.b.next = ((self.pc.val() >> self.tag_shift.val()) << 13) | 1;
        self.guess.next.valid = self.tag.yes.val();
        self.guess.next.empty = self.row.val().get_bit(1);
        self.guess.next.entry = self.row.val().get_bits::<11>(2) & self.entry_mask.val();

        self.rows.write_lanes.next = (self.lesson.val().valid || self.clear.val().guesses).into();
        self.rows.write_data.next = (bit_cast::<24, 32>(self.lesson.val().pc >> self.tag_shift.val()) << 13)
            | (bit_cast::<24, 11>(self.lesson.val().line.entry) << 2)
            | (bit_cast::<24, 1>(self.lesson.val().line.empty.into()) << 1)
            | bit_cast::<24, 1>((self.lesson.val().line.valid && !self.clear.val().guesses).into());
        self.rows.write_address.next = self.lesson.val().pc >> 2;
        if self.clear.val().guesses {
            self.rows.write_address.next = bit_cast::<32, 14>(self.clear.val().row);
        }
    }
}
