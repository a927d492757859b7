//! The PIC cache: set-associative, indexed by a hash of PC and type, so that one site's types spread over the sets.
//!
//! An entry holds one slot. A longer line runs on through the following sets of its way, and takes their entries.
//! Invariant: behind a valid tag lies the whole line that the table gave for exactly that <PC, type>. A new line can break
//! only those that start among its entries, whose tags it overwrites, and the one that has its first entry.
//!
//! There is one read port. It serves fetch, whose guess is checked against the tag beside the first slot, or the search.

use super::way::{Entry, Pair, Way};
use crate::pipeline::predecode::Predecode;
use crate::pipeline::records::{Clear, LineCheck, LineGuess, LineWord};
use crate::prelude::*;

/// What the search does to the cache in this cycle. The first three are its first three cycles.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Fill {
    pub looks: Bit,
    pub compares: Bit,
    pub decides: Bit,
    /// Drops the line that has the entry `found`.
    pub evicts: Bit,
    pub writes: Bit,
    pub slot: Bits<5>,
    pub word: Word,
    pub last: Bit,
    /// The line is whole, and gets its tag.
    pub seals: Bit,
    pub empty: Bit,
}

#[derive(LogicBlock, Default)]
pub(crate) struct PicCache {
    pub clock: Signal<In, Clock>,
    /// Fetch's port: `line_word` comes a cycle after its position, and holds while `read_line` is low. When the search
    /// decides, it is the first slot of the line that is `found`.
    pub read_line: Signal<In, Bit>,
    pub line_position: Signal<In, EntryNumber>,
    pub line_word: Signal<Out, LineWord>,
    pub next_position: Signal<Out, EntryNumber>,

    /// The PC of the instruction in decode, and whether its line is guessed to be empty. A cycle later, the result.
    pub guessed_pc: Signal<In, Word>,
    pub guessed_empty: Signal<In, Bit>,
    pub check: Signal<Out, LineCheck>,

    pub sought: Signal<In, Pair>,
    /// From when the search decides: the entry that holds the line, or if not `valid`, the one to fill.
    pub found: Signal<Out, LineGuess>,
    pub fill: Signal<In, Fill>,
    pub clear: Signal<In, Clear>,

    ways: Vec<Way>,
    /// A word comes from memory late in its cycle, so all writes follow `fill` by one. Only a tag is still missing
    /// when fetch restarts, and that needs none.
    write: DFF<Fill>,
    predecode: Predecode,
    /// The entry that was read last; and a cycle later, its way and type.
    shown_set: DFF<EntryNumber>,
    shown_way: DFF<WayNumber>,
    checked_way: DFF<WayNumber>,
    checked_type: DFF<Word>,
    checked_empty: DFF<Bit>,
    /// The set of `sought`, the way that it has or gets, and the set that is written next.
    home: DFF<EntryNumber>,
    chosen: DFF<WayNumber>,
    cursor: DFF<EntryNumber>,
    next_victim: DFF<WayNumber>,
    hash: Signal<Local, EntryNumber>,
    read_set: Signal<Local, EntryNumber>,
    reads: Signal<Local, Bit>,
    hit_way: Signal<Local, WayNumber>,
    victim: Signal<Local, WayNumber>,
    way: Signal<Local, WayNumber>,
    wanted: Signal<Local, Pair>,
    entry: Signal<Local, Entry>,
    /// The word of the PC and the type, each folded to the width of a set's number.
    folded_pc: Signal<Local, Word>,
    folded_type: Signal<Local, Word>,
    set_bits: Fixed<Bits<4>>,
    way_bits: Fixed<Bits<2>>,
    way_mask: Fixed<WayNumber>,
    set_mask: Fixed<EntryNumber>,
    predicts: Fixed<Bit>,

    assert_search_begins_after_the_last_write: Assertion,
}

impl PicCache {
    pub fn new(config: &Config) -> Self {
        PicCache {
            ways: (0..config.pic_ways).map(|_| Way::new(config)).collect(),
            predecode: Predecode::new(config),
            set_bits: fixed(config.pic_sets().ilog2()),
            way_bits: fixed(config.pic_ways.ilog2()),
            way_mask: fixed(config.pic_ways - 1),
            set_mask: fixed(config.pic_sets() - 1),
            predicts: Fixed::new(config.predicts_lines()),
            ..Default::default()
        }
    }
}

impl Logic for PicCache {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, shown_set, shown_way, checked_way, checked_type, checked_empty);
        dff_setup!(self, clock, home, chosen, cursor, next_victim, write);
        self.write.d.next = self.fill.val();
        self.folded_pc.next = ((self.sought.val().pc ^ (self.sought.val().pc >> self.set_bits.val())) >> 2)
            & bit_cast::<32, 13>(self.set_mask.val());
        self.folded_type.next = (self.sought.val().ty ^ (self.sought.val().ty >> self.set_bits.val()))
            & bit_cast::<32, 13>(self.set_mask.val());
        // Neighbouring sites lie eight sets apart, and neighbouring types a sixteenth of all, so long lines seldom meet.
        self.hash.next = bit_cast::<13, 32>(
            (self.folded_pc.val() << 3)
                ^ ((self.folded_pc.val() << 3) >> self.set_bits.val())
                ^ ((self.folded_type.val() << self.set_bits.val()) >> 4)
                ^ (self.folded_type.val() >> 4),
        ) & self.set_mask.val();
        self.home.d.next = self.hash.val();

        self.found.next.valid = false;
        self.found.next.empty = false;
        self.hit_way.next = 0.into();
        self.victim.next = self.next_victim.q.val() & self.way_mask.val();
        for i in 0..self.ways.len() {
            if self.ways[i].vacant.val() {
                self.victim.next = i.to_bits();
            }
            if self.ways[i].same_pc.val() && self.ways[i].same_type.val() {
                self.found.next.valid = true;
                self.found.next.empty = self.ways[i].empty.val();
                self.hit_way.next = i.to_bits();
            }
        }
        self.way.next = self.shown_way.q.val();
        self.found.next.entry = (self.home.q.val() << self.way_bits.val()) | bit_cast::<13, 2>(self.chosen.q.val());
        if self.fill.val().decides {
            self.way.next = self.hit_way.val();
            self.found.next.entry = (self.home.q.val() << self.way_bits.val()) | bit_cast::<13, 2>(self.hit_way.val());
            self.chosen.d.next = self.victim.val();
        }

        self.reads.next = self.fill.val().looks || (self.read_line.val() && !self.fill.val().compares);
        self.read_set.next = (self.line_position.val() >> self.way_bits.val()) & self.set_mask.val();
        if self.fill.val().looks {
            self.read_set.next = self.hash.val();
            self.assert_search_begins_after_the_last_write.next =
                !self.write.q.val().evicts && !self.write.q.val().writes && !self.write.q.val().seals;
        }
        if self.reads.val() {
            self.shown_set.d.next = self.read_set.val();
            self.shown_way.d.next = self.line_position.val().get_bits::<2>(0) & self.way_mask.val();
        }
        self.next_position.next =
            ((self.shown_set.q.val() + 1) << self.way_bits.val()) | bit_cast::<13, 2>(self.way.val());
        self.checked_way.d.next = self.shown_way.q.val();
        self.checked_empty.d.next = self.guessed_empty.val();

        self.predecode.word.next = self.write.q.val().word;
        self.line_word.next = self.ways[0].content.val();
        self.checked_type.d.next = self.ways[0].ty.val();
        self.check.next.same_site = false;
        self.wanted.next = self.sought.val();
        if !self.fill.val().compares && self.predicts.val() {
            self.wanted.next.pc = self.guessed_pc.val();
        }
        // The tag comes last, so a bus error leaves no half line behind.
        self.entry.next.valid = self.write.q.val().seals;
        self.entry.next.empty = self.write.q.val().empty;
        self.entry.next.pair = self.sought.val();
        self.entry.next.slot = self.write.q.val().slot;
        self.entry.next.content.word = self.write.q.val().word;
        self.entry.next.content.last = self.write.q.val().last;
        self.entry.next.content.kind = self.predecode.kind.val();
        for i in 0..self.ways.len() {
            self.ways[i].clock.next = self.clock.val();
            self.ways[i].read_enable.next = self.reads.val();
            self.ways[i].read_set.next = bit_cast::<32, 13>(self.read_set.val());
            self.ways[i].wanted.next = self.wanted.val();
            self.ways[i].write_slot.next =
                self.clear.val().guesses || (self.write.q.val().writes && self.chosen.q.val().index() == i);
            self.ways[i].write_tag.next = self.clear.val().guesses
                || ((self.write.q.val().evicts || self.write.q.val().writes || self.write.q.val().seals)
                    && self.chosen.q.val().index() == i);
            self.ways[i].write_set.next = bit_cast::<32, 13>(self.cursor.q.val());
            if self.clear.val().guesses {
                self.ways[i].write_set.next = bit_cast::<32, 14>(self.clear.val().row);
            }
            self.ways[i].entry.next = self.entry.val();

            if self.way.val().index() == i {
                self.line_word.next = self.ways[i].content.val();
            }
            if self.shown_way.q.val().index() == i {
                self.checked_type.d.next = self.ways[i].ty.val();
            }
            if self.checked_way.q.val().index() == i {
                self.check.next.same_site =
                    self.ways[i].same_pc.val() && self.ways[i].empty.val() == self.checked_empty.q.val();
            }
            if self.fill.val().decides && self.victim.val().index() == i {
                self.cursor.d.next = self.home.q.val() - self.ways[i].slot.val();
            }
        }
        self.check.next.ty = self.checked_type.q.val();

        if self.write.q.val().evicts || (self.write.q.val().writes && self.write.q.val().last) {
            self.cursor.d.next = self.home.q.val();
        } else if self.write.q.val().writes {
            self.cursor.d.next = self.cursor.q.val() + 1;
        }
        if self.write.q.val().seals {
            self.next_victim.d.next = (self.next_victim.q.val() + 1) & self.way_mask.val();
        }
    }
}
