//! A store reaches the data cache at commit, too late for a load one or two instructions behind it. This block gives
//! that load the bytes that it missed.

use crate::cache::data::Store;
use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub(crate) struct StoreBypass {
    pub clock: Signal<In, Clock>,
    /// The load in the memory stage.
    pub address: Signal<In, Word>,
    /// The store in commit.
    pub store: Signal<In, Store>,
    /// Ones where `data` replaces what the cache read.
    pub mask: Signal<Out, Word>,
    pub data: Signal<Out, Word>,
    previous: DFF<Store>,
    newer: Signal<Local, Bits<4>>,
    older: Signal<Local, Bits<4>>,
    newer_mask: LaneMask,
    either_mask: LaneMask,
}

impl Logic for StoreBypass {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, previous);
        self.previous.d.next = self.store.val();
        self.newer.next = 0.into();
        if self.store.val().address.get_bits::<30>(2) == self.address.val().get_bits::<30>(2) {
            self.newer.next = self.store.val().lanes;
        }
        self.older.next = 0.into();
        if self.previous.q.val().address.get_bits::<30>(2) == self.address.val().get_bits::<30>(2) {
            self.older.next = self.previous.q.val().lanes;
        }
        self.newer_mask.lanes.next = self.newer.val();
        self.either_mask.lanes.next = self.newer.val() | self.older.val();
        self.mask.next = self.either_mask.mask.val();
        self.data.next = (self.store.val().data & self.newer_mask.mask.val())
            | (self.previous.q.val().data & !self.newer_mask.mask.val());
    }
}

/// Spreads a bit for each byte over that byte.
#[derive(LogicBlock, Default)]
struct LaneMask {
    lanes: Signal<In, Bits<4>>,
    mask: Signal<Out, Word>,
    byte: [Signal<Local, Word>; 4],
}

impl Logic for LaneMask {
    #[hdl_gen]
    fn update(&mut self) {
        for i in 0..4 {
            self.byte[i].next = 0.into();
            if self.lanes.val().get_bit(i) {
                self.byte[i].next = 0xff.into();
            }
        }
        self.mask.next =
            (self.byte[3].val() << 24) | (self.byte[2].val() << 16) | (self.byte[1].val() << 8) | self.byte[0].val();
    }
}
