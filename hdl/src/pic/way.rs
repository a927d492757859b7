//! One way of the PIC cache. Each entry has a slot of a line, and the entry of a line's first slot has a valid tag too.
//!
//! A lookup takes two cycles: one to read a set, and one to compare it.

use crate::late::Equal;
use crate::pipeline::records::{Kind, LineWord};
use crate::prelude::*;
use crate::primitives::Ram;

/// What selects a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Pair {
    pub pc: Word,
    pub ty: Word,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Entry {
    pub valid: Bit,
    pub empty: Bit,
    pub pair: Pair,
    pub slot: Bits<5>,
    pub content: LineWord,
}

/// How an entry compares with a pair. `same_pc` implies `valid`.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Comparison {
    pub valid: Bit,
    pub empty: Bit,
    pub same_pc: Bit,
    pub same_type: Bit,
    pub slot: Bits<5>,
}

#[derive(LogicBlock, Default)]
pub(super) struct Way {
    pub clock: Signal<In, Clock>,
    pub read_enable: Signal<In, Bit>,
    pub read_set: Signal<In, Word>,
    /// From the cycle after a read until the next: the entry's slot and type, and the pair to compare it with.
    pub content: Signal<Out, LineWord>,
    pub ty: Signal<Out, Word>,
    pub wanted: Signal<In, Pair>,
    /// A cycle after `wanted`. An entry is vacant if no line has had it.
    pub vacant: Signal<Out, Bit>,
    pub empty: Signal<Out, Bit>,
    pub same_pc: Signal<Out, Bit>,
    pub same_type: Signal<Out, Bit>,
    pub slot: Signal<Out, EntryNumber>,
    /// Writes the flags and the type of `entry`; and the rest of it.
    pub write_tag: Signal<In, Bit>,
    pub write_slot: Signal<In, Bit>,
    pub write_set: Signal<In, Word>,
    pub entry: Signal<In, Entry>,
    /// From the top: empty, valid, the type.
    tags: Ram<34, 1>,
    /// What predecode says of the registers, and the word.
    words: Ram<36, 1>,
    /// Last, `jal`, return, the slot's number, and the PC's bits from 29 to 2.
    sites: Ram<36, 1>,
    quarters: Vec<Quarter>,
    pc_test: Equal,
    type_test: Equal,
    result: DFF<Comparison>,
    kind: Signal<Local, Kind>,
    no_kind: Fixed<Kind>,
    pc_mask: Fixed<Word>,
}

impl Way {
    pub fn new(config: &Config) -> Self {
        // A PC that is not executable may match: its instruction traps.
        let (sets, pc_mask) = (config.pic_sets(), crate::region::varying_bits(config) >> 2);
        Way {
            tags: Ram::new(sets),
            words: Ram::new(sets),
            sites: Ram::new(sets),
            quarters: optional(pc_mask >> 28 != 0, || Quarter { array: Ram::new(sets), ..Default::default() }),
            pc_test: Equal::within(pc_mask | 1 << 31),
            type_test: Equal::within(u32::MAX),
            pc_mask: fixed(pc_mask & 0x0fff_ffff),
            ..Default::default()
        }
    }
}

impl Logic for Way {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, tags, words, sites, result);
        self.kind.next = self.entry.val().content.kind;
        self.tags.read_enable.next = self.read_enable.val();
        self.tags.read_address.next = self.read_set.val();
        self.tags.write_lanes.next = self.write_tag.val().into();
        self.tags.write_address.next = self.write_set.val();
        self.tags.write_data.next = (bit_cast::<34, 1>(self.entry.val().empty.into()) << 33)
            | (bit_cast::<34, 1>(self.entry.val().valid.into()) << 32)
            | bit_cast::<34, 32>(self.entry.val().pair.ty);
        self.words.read_enable.next = self.read_enable.val();
        self.words.read_address.next = self.read_set.val();
        self.words.write_lanes.next = self.write_slot.val().into();
        self.words.write_address.next = self.write_set.val();
        self.words.write_data.next = (bit_cast::<36, 1>(self.kind.val().reads_rs1.into()) << 35)
            | (bit_cast::<36, 1>(self.kind.val().reads_rs2.into()) << 34)
            | (bit_cast::<36, 1>(self.kind.val().needs_rs1.into()) << 33)
            | (bit_cast::<36, 1>(self.kind.val().needs_rs2.into()) << 32)
            | bit_cast::<36, 32>(self.entry.val().content.word);
        self.sites.read_enable.next = self.read_enable.val();
        self.sites.read_address.next = self.read_set.val();
        self.sites.write_lanes.next = self.write_slot.val().into();
        self.sites.write_address.next = self.write_set.val();
        self.sites.write_data.next = (bit_cast::<36, 1>(self.entry.val().content.last.into()) << 35)
            | (bit_cast::<36, 1>(self.kind.val().jal.into()) << 34)
            | (bit_cast::<36, 1>(self.kind.val().returns.into()) << 33)
            | (bit_cast::<36, 5>(self.entry.val().slot) << 28)
            | bit_cast::<36, 32>((self.entry.val().pair.pc >> 2) & self.pc_mask.val());

        self.ty.next = self.tags.read_data.val().get_bits::<32>(0);
        self.content.next.word = self.words.read_data.val().get_bits::<32>(0);
        self.content.next.last = self.sites.read_data.val().get_bit(35);
        self.content.next.kind = self.no_kind.val();
        self.content.next.kind.jal = self.sites.read_data.val().get_bit(34);
        self.content.next.kind.returns = self.sites.read_data.val().get_bit(33);
        self.content.next.kind.reads_rs1 = self.words.read_data.val().get_bit(35);
        self.content.next.kind.reads_rs2 = self.words.read_data.val().get_bit(34);
        self.content.next.kind.needs_rs1 = self.words.read_data.val().get_bit(33);
        self.content.next.kind.needs_rs2 = self.words.read_data.val().get_bit(32);

        self.pc_test.a.next = (bit_cast::<32, 1>(self.tags.read_data.val().get_bits::<1>(32)) << 31)
            | bit_cast::<32, 28>(self.sites.read_data.val().get_bits::<28>(0));
        for i in 0..self.quarters.len() {
            self.quarters[i].clock.next = self.clock.val();
            self.quarters[i].read_enable.next = self.read_enable.val();
            self.quarters[i].read_set.next = self.read_set.val();
            self.quarters[i].write.next = self.write_slot.val();
            self.quarters[i].write_set.next = self.write_set.val();
            self.quarters[i].pc.next = self.entry.val().pair.pc;
            self.quarters[i].stored.next = self.sites.read_data.val().get_bits::<28>(0);
            self.quarters[i].valid.next = self.tags.read_data.val().get_bits::<1>(32);
            self.pc_test.a.next = self.quarters[i].whole.val();
        }
        self.pc_test.b.next = (self.wanted.val().pc >> 2) | 0x8000_0000_u64;
        self.type_test.a.next = self.ty.val();
        self.type_test.b.next = self.wanted.val().ty;
        self.result.d.next.valid = self.tags.read_data.val().get_bit(32);
        self.result.d.next.empty = self.tags.read_data.val().get_bit(33);
        self.result.d.next.same_pc = self.pc_test.yes.val();
        self.result.d.next.same_type = self.type_test.yes.val();
        self.result.d.next.slot = self.sites.read_data.val().get_bits::<5>(28);
        self.vacant.next = !self.result.q.val().valid && self.result.q.val().slot == 0;
        self.empty.next = self.result.q.val().empty;
        self.same_pc.next = self.result.q.val().same_pc;
        self.same_type.next = self.result.q.val().same_type;
        self.slot.next = bit_cast::<13, 5>(self.result.q.val().slot);
    }
}

/// Bits 31 and 30 of each entry's PC, on a core whose regions differ in those.
#[derive(LogicBlock, Default)]
struct Quarter {
    pub clock: Signal<In, Clock>,
    pub read_enable: Signal<In, Bit>,
    pub read_set: Signal<In, Word>,
    pub write: Signal<In, Bit>,
    pub write_set: Signal<In, Word>,
    pub pc: Signal<In, Word>,
    /// The rest of what was read, and all of it as `pc_test` takes it.
    pub stored: Signal<In, Bits<28>>,
    pub valid: Signal<In, Bits<1>>,
    pub whole: Signal<Out, Word>,
    array: Ram<2, 1>,
}

impl Logic for Quarter {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, array);
        self.array.read_enable.next = self.read_enable.val();
        self.array.read_address.next = self.read_set.val();
        self.array.write_lanes.next = self.write.val().into();
        self.array.write_address.next = self.write_set.val();
        self.array.write_data.next = self.pc.val().get_bits::<2>(30);
        self.whole.next = (bit_cast::<32, 1>(self.valid.val()) << 31)
            | (bit_cast::<32, 2>(self.array.read_data.val()) << 28)
            | bit_cast::<32, 28>(self.stored.val());
    }
}
