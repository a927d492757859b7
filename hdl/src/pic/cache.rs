//! The PIC cache: set-associative, indexed by a hash of PC and type, so that one site's types spread over the sets.
//!
//! Invariant: a valid entry holds the whole line that the table gave for exactly the <PC, type> of its tag. Fetch reads
//! slots by entry number and knows nothing of tags. The tags have one read port and one comparator a way, which check
//! fetch's guesses while the pipeline runs and serve the sequencer's search while it does not.

use super::tags::TagWay;
use crate::pipeline::records::{Clear, LineCheck, LineGuess, LinePosition, LineWord};
use crate::prelude::*;
use crate::primitives::Ram;

/// What selects a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Pair {
    pub pc: Word,
    pub ty: Word,
}

/// One step of filling the entry `found`.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Fill {
    /// `found.entry` must hold; it is taken anew in the one cycle of a search in which this is low.
    pub hold: Bit,
    pub write: Bit,
    pub slot: Bits<5>,
    pub word: Word,
    /// This step completes the line.
    pub last: Bit,
    pub empty: Bit,
}

#[derive(LogicBlock, Default)]
pub(crate) struct PicCache {
    pub clock: Signal<In, Clock>,
    /// Fetch's port: `line_word` comes a cycle after its position, and holds while `read_line` is low.
    pub read_line: Signal<In, Bit>,
    pub line_position: Signal<In, LinePosition>,
    pub line_word: Signal<Out, LineWord>,

    /// The guess for the instruction in decode; a cycle later, its PC and any type that it need not load; and after
    /// another, the result.
    pub guess: Signal<In, LineGuess>,
    pub executing: Signal<In, Pair>,
    pub check: Signal<Out, LineCheck>,

    /// Looks for `sought` instead.
    pub searching: Signal<In, Bit>,
    pub sought: Signal<In, Pair>,
    /// In the third cycle of a search: the entry that holds the line, or if not `valid`, the one to fill.
    pub found: Signal<Out, LineGuess>,
    pub fill: Signal<In, Fill>,
    pub clear: Signal<In, Clear>,

    ways: Vec<TagWay>,
    slots: Ram<33, 1>,
    compared_guess: DFF<LineGuess>,
    checked_guess: DFF<LineGuess>,
    guessed_type: DFF<Word>,
    chosen: DFF<EntryNumber>,
    next_victim: DFF<WayNumber>,
    hash: Signal<Local, Word>,
    set: Signal<Local, Word>,
    way: Signal<Local, WayNumber>,
    set_bits: Fixed<Bits<6>>,
    set_mask: Fixed<Word>,
    way_bits: Fixed<Bits<2>>,
    way_mask: Fixed<WayNumber>,
    slot_bits: Fixed<Bits<3>>,
    slot_mask: Fixed<Bits<5>>,
}

impl PicCache {
    pub fn new(config: &Config) -> Self {
        let sets = config.pic_entries / config.pic_ways;
        let slots = config.pic_line_slots.next_power_of_two();
        PicCache {
            ways: (0..config.pic_ways).map(|_| TagWay::new(sets)).collect(),
            slots: Ram::new(config.pic_entries * slots),
            set_bits: fixed(sets.ilog2()),
            set_mask: fixed(sets - 1),
            way_bits: fixed(config.pic_ways.ilog2()),
            way_mask: fixed(config.pic_ways - 1),
            slot_bits: fixed(slots.ilog2()),
            slot_mask: fixed(slots - 1),
            ..Default::default()
        }
    }
}

impl Logic for PicCache {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, compared_guess, checked_guess, guessed_type, chosen, next_victim);
        self.compared_guess.d.next = self.guess.val();
        self.checked_guess.d.next = self.compared_guess.q.val();

        // Folding spreads types over the sets whether they are consecutive numbers or aligned addresses.
        self.hash.next =
            (self.sought.val().pc >> 2) ^ self.sought.val().ty ^ (self.sought.val().ty >> self.set_bits.val());
        self.set.next = (self.hash.val()
            ^ (self.sought.val().pc >> 2 >> self.set_bits.val())
            ^ (self.sought.val().ty >> self.set_bits.val() >> self.set_bits.val()))
            & self.set_mask.val();

        self.check.next.same_site = false;
        self.check.next.same_type = false;
        self.check.next.ty = self.guessed_type.q.val();
        self.guessed_type.d.next = self.ways[0].ty.val();
        self.way.next = self.next_victim.q.val();
        for i in 0..self.ways.len() {
            self.ways[i].clock.next = self.clock.val();
            self.ways[i].read_set.next = bit_cast::<32, 11>(self.guess.val().entry) >> self.way_bits.val();
            self.ways[i].wanted.next = self.executing.val();
            if self.searching.val() {
                self.ways[i].read_set.next = self.set.val();
                self.ways[i].wanted.next = self.sought.val();
            }
            self.ways[i].write.next = self.clear.val().guesses
                || (self.fill.val().write && (self.chosen.q.val().get_bits::<2>(0) & self.way_mask.val()).index() == i);
            self.ways[i].write_set.next = bit_cast::<32, 11>(self.chosen.q.val()) >> self.way_bits.val();
            if self.clear.val().guesses {
                self.ways[i].write_set.next = bit_cast::<32, 14>(self.clear.val().row);
            }
            // Every slot rewrites the tag, as valid only at the last, so a bus error leaves no half line behind.
            self.ways[i].new_pair.next = self.sought.val();
            self.ways[i].new_flags.next = (bit_cast::<2, 1>(self.fill.val().empty.into()) << 1)
                | bit_cast::<2, 1>((self.fill.val().last && !self.clear.val().guesses).into());

            if (self.compared_guess.q.val().entry.get_bits::<2>(0) & self.way_mask.val()).index() == i {
                self.guessed_type.d.next = self.ways[i].ty.val();
            }
            if (self.checked_guess.q.val().entry.get_bits::<2>(0) & self.way_mask.val()).index() == i {
                self.check.next.same_site = self.checked_guess.q.val().valid
                    && self.ways[i].same_pc.val()
                    && self.checked_guess.q.val().empty == self.ways[i].empty.val();
                self.check.next.same_type = self.ways[i].same_type.val();
            }
            if !self.ways[i].valid.val() {
                self.way.next = i.to_bits();
            }
        }

        self.found.next.valid = false;
        self.found.next.empty = false;
        for i in 0..self.ways.len() {
            if self.ways[i].same_pc.val() && self.ways[i].same_type.val() {
                self.found.next.valid = true;
                self.found.next.empty = self.ways[i].empty.val();
                self.way.next = i.to_bits();
            }
        }
        self.found.next.entry = self.chosen.q.val();
        if !self.fill.val().hold {
            self.found.next.entry =
                (bit_cast::<11, 32>(self.set.val()) << self.way_bits.val()) | bit_cast::<11, 2>(self.way.val());
        }
        self.chosen.d.next = self.found.val().entry;
        if self.fill.val().write && self.fill.val().last {
            self.next_victim.d.next = (self.next_victim.q.val() + 1) & self.way_mask.val();
        }

        self.slots.clock.next = self.clock.val();
        self.slots.read_enable.next = self.read_line.val();
        self.slots.read_address.next = (bit_cast::<32, 11>(self.line_position.val().entry) << self.slot_bits.val())
            | bit_cast::<32, 5>(self.line_position.val().slot & self.slot_mask.val());
        self.line_word.next.word = self.slots.read_data.val().get_bits::<32>(0);
        self.line_word.next.last = self.slots.read_data.val().get_bit(32);
        self.slots.write_lanes.next = self.fill.val().write.into();
        self.slots.write_address.next =
            (bit_cast::<32, 11>(self.chosen.q.val()) << self.slot_bits.val()) | bit_cast::<32, 5>(self.fill.val().slot);
        self.slots.write_data.next =
            (bit_cast::<33, 1>(self.fill.val().last.into()) << 32) | bit_cast::<33, 32>(self.fill.val().word);
    }
}
