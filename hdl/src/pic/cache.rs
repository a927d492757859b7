//! The PIC cache: set-associative, indexed by a hash of PC and type, so that one site's types spread over the sets.
//!
//! Invariant: a valid entry holds the whole line that the table gave for exactly the <PC, type> of its tag. Fetch reads
//! slots by entry number and knows nothing of tags. The tags have one read port and one comparator a way, which check
//! fetch's guesses while the pipeline runs and serve the sequencer's search while it does not.

use crate::pipeline::records::{Clear, LineGuess, LinePosition, LineWord};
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
    /// `found` must hold; it is taken anew in the one cycle of a search in which this is low.
    pub hold: Bit,
    pub write: Bit,
    pub slot: Bits<5>,
    pub word: Word,
    /// This step completes the line.
    pub last: Bit,
    pub empty: Bit,
}

#[derive(LogicBlock, Default)]
struct TagWay {
    clock: Signal<In, Clock>,
    read_set: Signal<In, Word>,
    wanted: Signal<In, Pair>,
    hit: Signal<Out, Bit>,
    valid: Signal<Out, Bit>,
    empty: Signal<Out, Bit>,
    write: Signal<In, Bit>,
    write_set: Signal<In, Word>,
    new_pair: Signal<In, Pair>,
    /// Empty and valid, which take the place of the PC's two low bits.
    new_flags: Signal<In, Bits<2>>,
    pcs: Ram<32, 1>,
    types: Ram<32, 1>,
}

impl Logic for TagWay {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, pcs, types);
        self.pcs.read_enable.next = true;
        self.pcs.read_address.next = self.read_set.val();
        self.pcs.write_lanes.next = self.write.val().into();
        self.pcs.write_address.next = self.write_set.val();
        self.pcs.write_data.next = (self.new_pair.val().pc & 0xffff_fffc_u64) | bit_cast::<32, 2>(self.new_flags.val());
        self.types.read_enable.next = true;
        self.types.read_address.next = self.read_set.val();
        self.types.write_lanes.next = self.write.val().into();
        self.types.write_address.next = self.write_set.val();
        self.types.write_data.next = self.new_pair.val().ty;
        self.valid.next = self.pcs.read_data.val().get_bit(0);
        self.empty.next = self.pcs.read_data.val().get_bit(1);
        self.hit.next = self.valid.val()
            && self.pcs.read_data.val().get_bits::<30>(2) == self.wanted.val().pc.get_bits::<30>(2)
            && self.types.read_data.val() == self.wanted.val().ty;
    }
}

#[derive(LogicBlock, Default)]
pub(crate) struct PicCache {
    pub clock: Signal<In, Clock>,
    /// Fetch's port: `line_word` comes a cycle after its position, and holds while `read_line` is low.
    pub read_line: Signal<In, Bit>,
    pub line_position: Signal<In, LinePosition>,
    pub line_word: Signal<Out, LineWord>,

    /// The guess for the instruction in execute; a cycle later, that instruction's PC and type, and the verdict.
    pub guess: Signal<In, LineGuess>,
    pub checked: Signal<In, Pair>,
    pub confirmed: Signal<Out, Bit>,

    /// Looks for `sought` instead. `checked.ty` must then be its type too.
    pub searching: Signal<In, Bit>,
    pub sought: Signal<In, Pair>,
    /// From the third cycle of a search: the entry that holds the line, or if not `valid`, the one to fill.
    pub found: Signal<Out, LineGuess>,
    pub fill: Signal<In, Fill>,
    pub clear: Signal<In, Clear>,

    ways: Vec<TagWay>,
    slots: Ram<33, 1>,
    checked_guess: DFF<LineGuess>,
    outcome: DFF<LineGuess>,
    next_victim: DFF<WayNumber>,
    wanted: Signal<Local, Pair>,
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
        let way = |_| TagWay { pcs: Ram::new(sets), types: Ram::new(sets), ..Default::default() };
        PicCache {
            ways: (0..config.pic_ways).map(way).collect(),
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
        dff_setup!(self, clock, checked_guess, outcome, next_victim);
        self.found.next = self.outcome.q.val();
        self.checked_guess.d.next = self.guess.val();

        // Folding spreads types over the sets whether they are consecutive numbers or aligned addresses.
        self.hash.next =
            (self.sought.val().pc >> 2) ^ self.sought.val().ty ^ (self.sought.val().ty >> self.set_bits.val());
        self.set.next = (self.hash.val()
            ^ (self.sought.val().pc >> 2 >> self.set_bits.val())
            ^ (self.sought.val().ty >> self.set_bits.val() >> self.set_bits.val()))
            & self.set_mask.val();

        self.confirmed.next = false;
        self.way.next = self.next_victim.q.val();
        for i in 0..self.ways.len() {
            self.ways[i].clock.next = self.clock.val();
            self.ways[i].read_set.next = bit_cast::<32, 11>(self.guess.val().entry) >> self.way_bits.val();
            self.ways[i].wanted.next = self.wanted.val();
            if self.searching.val() {
                self.ways[i].read_set.next = self.set.val();
            }
            self.ways[i].write.next = self.clear.val().guesses
                || (self.fill.val().write
                    && (self.outcome.q.val().entry.get_bits::<2>(0) & self.way_mask.val()).index() == i);
            self.ways[i].write_set.next = bit_cast::<32, 11>(self.outcome.q.val().entry) >> self.way_bits.val();
            if self.clear.val().guesses {
                self.ways[i].write_set.next = bit_cast::<32, 14>(self.clear.val().row);
            }
            // Every slot rewrites the tag, as valid only at the last, so a bus error leaves no half line behind.
            self.ways[i].new_pair.next = self.sought.val();
            self.ways[i].new_flags.next = (bit_cast::<2, 1>(self.fill.val().empty.into()) << 1)
                | bit_cast::<2, 1>((self.fill.val().last && !self.clear.val().guesses).into());
            if (self.checked_guess.q.val().entry.get_bits::<2>(0) & self.way_mask.val()).index() == i
                && self.checked_guess.q.val().valid
                && self.checked_guess.q.val().empty == self.ways[i].empty.val()
                && self.ways[i].hit.val()
            {
                self.confirmed.next = true;
            }
            if !self.ways[i].valid.val() {
                self.way.next = i.to_bits();
            }
        }
        self.wanted.next = self.checked.val();
        if self.searching.val() {
            self.wanted.next.pc = self.sought.val().pc;
        }

        if !self.fill.val().hold {
            self.outcome.d.next.valid = false;
            for i in 0..self.ways.len() {
                if self.ways[i].hit.val() {
                    self.outcome.d.next.valid = true;
                    self.outcome.d.next.empty = self.ways[i].empty.val();
                }
            }
            self.outcome.d.next.entry =
                (bit_cast::<11, 32>(self.set.val()) << self.way_bits.val()) | bit_cast::<11, 2>(self.way.val());
        }
        for i in 0..self.ways.len() {
            if self.ways[i].hit.val() {
                self.way.next = i.to_bits();
            }
        }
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
        self.slots.write_address.next = (bit_cast::<32, 11>(self.outcome.q.val().entry) << self.slot_bits.val())
            | bit_cast::<32, 5>(self.fill.val().slot);
        self.slots.write_data.next =
            (bit_cast::<33, 1>(self.fill.val().last.into()) << 32) | bit_cast::<33, 32>(self.fill.val().word);
    }
}
