//! The tags and words of a set-associative cache. A tag is its line's address, with bit 0 saying that it is valid.
//!
//! Each byte has a ninth bit, which says that it is present.

use crate::late::Equal;
use crate::prelude::*;
use crate::primitives::Ram;

/// A write to a word, its line's tag, or both.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct ArrayWrite {
    /// One bit for each way written.
    pub ways: Bits<4>,
    pub address: Word,
    pub lanes: Bits<4>,
    pub data: Word,
    /// Of the lanes written, those that then hold their byte.
    pub present: Bits<4>,
    pub set_tag: Bit,
    pub tag_valid: Bit,
}

#[derive(Clone, Copy)]
pub(super) struct Geometry {
    pub bytes: u32,
    pub ways: u32,
    pub line_bytes: u32,
}

impl Geometry {
    pub fn way_bytes(self) -> u32 {
        self.bytes / self.ways
    }

    pub fn sets(self) -> u32 {
        self.way_bytes() / self.line_bytes
    }
}

#[derive(LogicBlock, Default)]
struct Way {
    clock: Signal<In, Clock>,
    read_enable: Signal<In, Bit>,
    read_address: Signal<In, Word>,
    address: Signal<In, Word>,
    write: Signal<In, ArrayWrite>,
    written: Signal<In, Bit>,
    hit: Signal<Out, Bit>,
    word: Signal<Out, Word>,
    present: Signal<Out, Bits<4>>,
    tag: Signal<Out, Word>,
    tags: Ram<32, 1>,
    words: Ram<36, 4>,
    data: Signal<Local, Bits<36>>,
    marks: Signal<Local, Bits<36>>,
    same_line: Equal,
    tag_mask: Fixed<Word>,
    line_bits: Fixed<Bits<5>>,
}

impl Logic for Way {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, tags, words);
        self.tags.read_enable.next = self.read_enable.val();
        self.tags.read_address.next = self.read_address.val() >> self.line_bits.val();
        self.tags.write_lanes.next = (self.written.val() && self.write.val().set_tag).into();
        self.tags.write_address.next = self.write.val().address >> self.line_bits.val();
        self.tags.write_data.next =
            (self.write.val().address & self.tag_mask.val()) | bit_cast::<32, 1>(self.write.val().tag_valid.into());
        self.tag.next = self.tags.read_data.val() & self.tag_mask.val();
        self.same_line.a.next = self.tags.read_data.val() & (self.tag_mask.val() | 1);
        self.same_line.b.next = self.address.val() | 1;
        self.hit.next = self.same_line.yes.val();

        self.words.read_enable.next = self.read_enable.val();
        self.words.read_address.next = self.read_address.val() >> 2;
        self.words.write_lanes.next = 0.into();
        if self.written.val() {
            self.words.write_lanes.next = self.write.val().lanes;
        }
        self.words.write_address.next = self.write.val().address >> 2;
        self.data.next = bit_cast::<36, 32>(self.write.val().data);
        self.marks.next = bit_cast::<36, 4>(self.write.val().present);
        self.words.write_data.next = (self.data.val() & 0xff)
            | ((self.data.val() & 0xff00) << 1)
            | ((self.data.val() & 0xff_0000) << 2)
            | ((self.data.val() & 0xff00_0000_u64) << 3)
            | ((self.marks.val() & 1) << 8)
            | ((self.marks.val() & 2) << 16)
            | ((self.marks.val() & 4) << 24)
            | ((self.marks.val() & 8) << 32);
        self.word.next = bit_cast::<32, 8>(self.words.read_data.val().get_bits::<8>(0))
            | (bit_cast::<32, 8>(self.words.read_data.val().get_bits::<8>(9)) << 8)
            | (bit_cast::<32, 8>(self.words.read_data.val().get_bits::<8>(18)) << 16)
            | (bit_cast::<32, 8>(self.words.read_data.val().get_bits::<8>(27)) << 24);
        self.present.next = self.words.read_data.val().get_bits::<4>(8) & 1
            | self.words.read_data.val().get_bits::<4>(16) & 2
            | self.words.read_data.val().get_bits::<4>(24) & 4
            | self.words.read_data.val().get_bits::<4>(32) & 8;
    }
}

#[derive(LogicBlock, Default)]
pub(super) struct CacheArray {
    pub clock: Signal<In, Clock>,
    /// Reads the set of `read_address`. The outputs show it from the next cycle, until the next read.
    pub read_enable: Signal<In, Bit>,
    pub read_address: Signal<In, Word>,
    /// The address to look for in the set that was read.
    pub address: Signal<In, Word>,
    pub hit: Signal<Out, Bit>,
    pub hit_way: Signal<Out, WayNumber>,
    /// Garbage without `hit`.
    pub word: Signal<Out, Word>,
    pub present: Signal<Out, Bits<4>>,
    /// A way to show whether or not it hits, for writing it back.
    pub victim: Signal<In, WayNumber>,
    pub victim_word: Signal<Out, Word>,
    pub victim_present: Signal<Out, Bits<4>>,
    pub victim_tag: Signal<Out, Word>,
    pub write: Signal<In, ArrayWrite>,
    ways: Vec<Way>,
}

impl CacheArray {
    pub fn new(geometry: Geometry) -> Self {
        let way = |_| Way {
            tags: Ram::new(geometry.sets()),
            words: Ram::new(geometry.way_bytes() / 4),
            same_line: Equal::within(!(geometry.way_bytes() - 1) | 1),
            tag_mask: fixed(!(geometry.way_bytes() - 1)),
            line_bits: fixed(geometry.line_bytes.ilog2()),
            ..Default::default()
        };
        CacheArray { ways: (0..geometry.ways).map(way).collect(), ..Default::default() }
    }
}

impl Logic for CacheArray {
    #[hdl_gen]
    fn update(&mut self) {
        self.hit.next = false;
        for i in 0..self.ways.len() {
            self.ways[i].clock.next = self.clock.val();
            self.ways[i].read_enable.next = self.read_enable.val();
            self.ways[i].read_address.next = self.read_address.val();
            self.ways[i].address.next = self.address.val();
            self.ways[i].write.next = self.write.val();
            self.ways[i].written.next = self.write.val().ways.get_bit(i);
            if self.ways[i].hit.val() {
                self.hit.next = true;
            }
        }

        // Way 0 is the default, so a direct-mapped cache's word does not wait for its tag.
        self.hit_way.next = 0.into();
        self.word.next = self.ways[0].word.val();
        self.victim_word.next = self.ways[0].word.val();
        self.present.next = self.ways[0].present.val();
        self.victim_present.next = self.ways[0].present.val();
        self.victim_tag.next = self.ways[0].tag.val();
        for i in 1..self.ways.len() {
            if self.ways[i].hit.val() {
                self.hit_way.next = i.to_bits();
                self.word.next = self.ways[i].word.val();
                self.present.next = self.ways[i].present.val();
            }
            if self.victim.val().index() == i {
                self.victim_word.next = self.ways[i].word.val();
                self.victim_present.next = self.ways[i].present.val();
                self.victim_tag.next = self.ways[i].tag.val();
            }
        }
    }
}
