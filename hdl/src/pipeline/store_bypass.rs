//! A store reaches the data cache at commit, too late for a load one or two instructions behind it. This block gives
//! that load the word, if both move a whole one. After any other overlap the load has to look again.
//!
//! It compares while the load is in execute, and answers in the memory stage. The answer matters only if the load and the
//! store both hit, so in a direct-mapped cache the tags need no comparing.

use super::records::Outcome;
use crate::late::MappedAlone;
use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub(crate) struct StoreBypass {
    pub clock: Signal<In, Clock>,
    /// The load in execute.
    pub address: Signal<In, Word>,
    pub lanes: Signal<In, Bits<4>>,
    /// The instructions in the memory stage and in commit, if they are valid.
    pub newer: Signal<In, Outcome>,
    pub newer_valid: Signal<In, Bit>,
    pub older: Signal<In, Outcome>,
    pub older_valid: Signal<In, Bit>,
    /// What the cache read is out of date.
    pub stale: Signal<Out, Bit>,
    /// `data` is the word to load.
    pub supplies: Signal<Out, Bit>,
    pub data: Signal<Out, Word>,
    overlaps: DFF<Bit>,
    is_newer: DFF<Bit>,
    whole: DFF<Bit>,
    older_data: DFF<Word>,
    meets_newer: Signal<Local, Bit>,
    meets_older: Signal<Local, Bit>,
    /// The instruction in commit has failed its check, and so stores nothing.
    refused: Signal<Local, Bit>,
    compared: Fixed<Word>,
    has_checks: Fixed<Bit>,
    has_data_cache: Fixed<Bit>,
    mapped_alone: MappedAlone,
}

impl StoreBypass {
    pub fn new(config: &Config) -> Self {
        let compared = if config.dcache_ways == 1 { config.dcache_bytes.wrapping_sub(4) } else { !3 };
        StoreBypass {
            compared: fixed(compared),
            has_checks: Fixed::new(config.has_checks()),
            has_data_cache: Fixed::new(config.dcache_bytes != 0),
            ..Default::default()
        }
    }
}

impl Logic for StoreBypass {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, overlaps, is_newer, whole, older_data);
        self.refused.next = self.has_checks.val() && self.older.val().failed;
        self.meets_newer.next = self.newer_valid.val()
            && self.newer.val().control.store
            && ((self.newer.val().address ^ self.address.val()) & self.compared.val()) == 0
            && (self.newer.val().lanes & self.lanes.val()).any();
        self.meets_older.next = self.older_valid.val()
            && self.older.val().control.store
            && !self.refused.val()
            && ((self.older.val().address ^ self.address.val()) & self.compared.val()) == 0
            && (self.older.val().lanes & self.lanes.val()).any();
        self.overlaps.d.next = self.meets_newer.val() || self.meets_older.val();
        self.is_newer.d.next = self.meets_newer.val();
        self.whole.d.next = self.lanes.val().all() && self.older.val().lanes.all();
        if self.meets_newer.val() {
            self.whole.d.next = self.lanes.val().all() && self.newer.val().lanes.all();
        }
        self.older_data.d.next = self.older.val().rs2;

        self.stale.next = self.has_data_cache.val() && self.overlaps.q.val();
        self.supplies.next = self.whole.q.val() && !(self.is_newer.q.val() && self.refused.val());
        // The newer store has come to commit meanwhile.
        self.data.next = self.older_data.q.val();
        if self.is_newer.q.val() {
            self.data.next = self.older.val().rs2;
        }
    }
}
