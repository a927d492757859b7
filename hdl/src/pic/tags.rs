//! One way's tags in the PIC cache. A lookup takes two cycles: one to read a set, and one to compare it.

use super::cache::Pair;
use crate::late::Equal;
use crate::prelude::*;
use crate::primitives::Ram;

/// How a tag compares with a pair.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Comparison {
    pub valid: Bit,
    pub empty: Bit,
    pub same_pc: Bit,
    pub same_type: Bit,
}

#[derive(LogicBlock, Default)]
pub(super) struct TagWay {
    pub clock: Signal<In, Clock>,
    pub read_set: Signal<In, Word>,
    /// A cycle after `read_set`: the tag's type, and the pair to compare the tag with.
    pub ty: Signal<Out, Word>,
    pub wanted: Signal<In, Pair>,
    /// These four come a cycle after `wanted`. `same_pc` implies `valid`.
    pub valid: Signal<Out, Bit>,
    pub empty: Signal<Out, Bit>,
    pub same_pc: Signal<Out, Bit>,
    pub same_type: Signal<Out, Bit>,
    pub write: Signal<In, Bit>,
    pub write_set: Signal<In, Word>,
    pub new_pair: Signal<In, Pair>,
    /// Empty and valid, which take the place of the PC's two low bits.
    pub new_flags: Signal<In, Bits<2>>,
    pcs: Ram<32, 1>,
    types: Ram<32, 1>,
    pc_test: Equal,
    type_test: Equal,
    result: DFF<Comparison>,
}

impl TagWay {
    pub fn new(sets: u32) -> Self {
        TagWay {
            pcs: Ram::new(sets),
            types: Ram::new(sets),
            pc_test: Equal::within(!0b10),
            type_test: Equal::within(u32::MAX),
            ..Default::default()
        }
    }
}

impl Logic for TagWay {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, pcs, types, result);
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
        self.ty.next = self.types.read_data.val();

        self.pc_test.a.next = self.pcs.read_data.val();
        self.pc_test.b.next = self.wanted.val().pc | 1;
        self.type_test.a.next = self.types.read_data.val();
        self.type_test.b.next = self.wanted.val().ty;
        self.result.d.next.valid = self.pcs.read_data.val().get_bit(0);
        self.result.d.next.empty = self.pcs.read_data.val().get_bit(1);
        self.result.d.next.same_pc = self.pc_test.yes.val();
        self.result.d.next.same_type = self.type_test.yes.val();
        self.valid.next = self.result.q.val().valid;
        self.empty.next = self.result.q.val().empty;
        self.same_pc.next = self.result.q.val().same_pc;
        self.same_type.next = self.result.q.val().same_type;
    }
}
