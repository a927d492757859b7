//! The PIC cache and the search that refills it. A core without Xpic has neither, and this block is then all zeros.

pub(crate) mod cache;
pub(crate) mod search;
mod tags;

use cache::{Pair, PicCache};
use search::{Search, Table, Verdict};

use crate::cache::port::{Delivery, Read};
use crate::pipeline::records::{Clear, LineCheck, LineGuess, LinePosition, LineWord};
use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub(crate) struct PicUnit {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    /// As the ports of [`PicCache`].
    pub read_line: Signal<In, Bit>,
    pub line_position: Signal<In, LinePosition>,
    pub line_word: Signal<Out, LineWord>,
    pub guess: Signal<In, LineGuess>,
    pub executing: Signal<In, Pair>,
    pub check: Signal<Out, LineCheck>,
    pub searching: Signal<In, Bit>,
    pub sought: Signal<In, Pair>,
    pub clear: Signal<In, Clear>,
    /// As the ports of [`Search`].
    pub start: Signal<In, Bit>,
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
        self.check.next = self.no_check.val();
        self.verdict.next = self.no_verdict.val();
        self.read.next = self.no_read.val();
        for i in 0..self.cache.len() {
            self.cache[i].clock.next = self.clock.val();
            self.cache[i].read_line.next = self.read_line.val();
            self.cache[i].line_position.next = self.line_position.val();
            self.cache[i].guess.next = self.guess.val();
            self.cache[i].executing.next = self.executing.val();
            self.cache[i].searching.next = self.searching.val();
            self.cache[i].sought.next = self.sought.val();
            self.cache[i].fill.next = self.search[i].fill.val();
            self.cache[i].clear.next = self.clear.val();
            self.line_word.next = self.cache[i].line_word.val();
            self.check.next = self.cache[i].check.val();

            self.search[i].clock.next = self.clock.val();
            self.search[i].reset.next = self.reset.val();
            self.search[i].start.next = self.start.val();
            self.search[i].sought.next = self.sought.val();
            self.search[i].pic_table.next = self.pic_table.val();
            self.search[i].found.next = self.cache[i].found.val();
            self.search[i].delivery.next = self.delivery.val();
            self.verdict.next = self.search[i].verdict.val();
            self.read.next = self.search[i].read.val();
        }
    }
}
