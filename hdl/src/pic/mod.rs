//! The PIC cache and the search that refills it. A core without Xpic has neither, and this block is then all zeros.

mod cache;
pub(crate) mod search;
pub(crate) mod way;

use cache::PicCache;
use search::{Search, Table, Verdict};
use way::Pair;

use crate::cache::port::{Delivery, Read};
use crate::pipeline::records::{Clear, LineCheck, LineWord};
use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub(crate) struct PicUnit {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    /// As the ports of [`PicCache`].
    pub read_line: Signal<In, Bit>,
    pub line_position: Signal<In, EntryNumber>,
    pub line_word: Signal<Out, LineWord>,
    pub next_position: Signal<Out, EntryNumber>,
    pub guessed_pc: Signal<In, Word>,
    pub guessed_empty: Signal<In, Bit>,
    pub check: Signal<Out, LineCheck>,
    pub sought: Signal<In, Pair>,
    pub clear: Signal<In, Clear>,
    /// As the ports of [`Search`].
    pub start: Signal<In, Bit>,
    pub may_start: Signal<In, Bit>,
    pub abandon: Signal<In, Bit>,
    pub pic_table: Signal<In, Table>,
    pub verdict: Signal<Out, Verdict>,
    pub read: Signal<Out, Read>,
    pub delivery: Signal<In, Delivery>,

    cache: Vec<PicCache>,
    search: Vec<Search>,
    no_word: Fixed<LineWord>,
    no_check: Fixed<LineCheck>,
    no_verdict: Fixed<Verdict>,
    no_read: Fixed<Read>,
}

impl PicUnit {
    pub fn new(config: &Config) -> Self {
        PicUnit {
            cache: optional(config.has_xpic(), || PicCache::new(config)),
            search: optional(config.has_xpic(), || Search::new(config)),
            ..Default::default()
        }
    }
}

impl Logic for PicUnit {
    #[hdl_gen]
    fn update(&mut self) {
        self.line_word.next = self.no_word.val();
        self.next_position.next = 0.into();
        self.check.next = self.no_check.val();
        self.verdict.next = self.no_verdict.val();
        self.read.next = self.no_read.val();
        for i in 0..self.cache.len() {
            self.cache[i].clock.next = self.clock.val();
            self.cache[i].read_line.next = self.read_line.val();
            self.cache[i].line_position.next = self.line_position.val();
            self.cache[i].guessed_pc.next = self.guessed_pc.val();
            self.cache[i].guessed_empty.next = self.guessed_empty.val();
            self.cache[i].sought.next = self.sought.val();
            self.cache[i].fill.next = self.search[i].fill.val();
            self.cache[i].clear.next = self.clear.val();
            self.line_word.next = self.cache[i].line_word.val();
            self.next_position.next = self.cache[i].next_position.val();
            self.check.next = self.cache[i].check.val();

            self.search[i].clock.next = self.clock.val();
            self.search[i].reset.next = self.reset.val();
            self.search[i].start.next = self.start.val();
            self.search[i].may_start.next = self.may_start.val();
            self.search[i].abandon.next = self.abandon.val();
            self.search[i].sought.next = self.sought.val();
            self.search[i].pic_table.next = self.pic_table.val();
            self.search[i].found.next = self.cache[i].found.val();
            self.search[i].delivery.next = self.delivery.val();
            self.verdict.next = self.search[i].verdict.val();
            self.read.next = self.search[i].read.val();
        }
    }
}
