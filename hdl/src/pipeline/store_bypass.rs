//! A store reaches the data cache at commit, too late for a load one or two instructions behind it. This block gives
//! that load the bytes that it missed.
//!
//! Its answer matters only if the load and the store both hit, so in a direct-mapped cache the tags need no comparing.

use crate::cache::data::Store;
use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub(crate) struct StoreBypass {
    pub clock: Signal<In, Clock>,
    /// The load in the memory stage.
    pub address: Signal<In, Word>,
    /// The store in commit.
    pub store: Signal<In, Store>,
    /// The bytes in which `data` replaces what the cache read.
    pub lanes: Signal<Out, Bits<4>>,
    pub data: Signal<Out, Word>,
    previous: DFF<Store>,
    newer: Signal<Local, Bits<4>>,
    older: Signal<Local, Bits<4>>,
    newer_mask: LaneMask,
    compared: Fixed<Word>,
    has_data_cache: Fixed<Bit>,
}

impl StoreBypass {
    pub fn new(config: &Config) -> Self {
        let compared = if config.dcache_ways == 1 { config.dcache_bytes.wrapping_sub(4) } else { !3 };
        StoreBypass {
            compared: fixed(compared),
            has_data_cache: Fixed::new(config.dcache_bytes != 0),
            ..Default::default()
        }
    }
}

impl Logic for StoreBypass {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, previous);
        self.previous.d.next = self.store.val();
        self.newer.next = 0.into();
        self.older.next = 0.into();
        if self.has_data_cache.val() {
            if ((self.store.val().address ^ self.address.val()) & self.compared.val()) == 0 {
                self.newer.next = self.store.val().lanes;
            }
            if ((self.previous.q.val().address ^ self.address.val()) & self.compared.val()) == 0 {
                self.older.next = self.previous.q.val().lanes;
            }
        }
        self.newer_mask.lanes.next = self.newer.val();
        self.lanes.next = self.newer.val() | self.older.val();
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
