//! Sends in plain RV32IM: the cases of one site, and which of them goes where.
//!
//! The first key that a site meets is often its rarest. So a site that gains a case counts its keys for a while, in a
//! stub, and is then written again with the commonest first. Afterwards it pays nothing for having counted.
//!
//! Invariant: work that finds no room leaves the site's words as they were.

use std::cmp::Reverse;

use super::inline_words;
use super::site::{Case, Line, PlacedSite};
use super::stub::{Buckets, Stub};
use crate::abi::Type;
use crate::code::{CodeCache, Jump, Services};
use crate::error::Fallible;
use crate::memory::Memory;

/// With more keys than this, hashing is faster than comparing.
pub const MAX_POLYMORPHIC: usize = 8;
/// A count ends when one key has come this often.
const USES: u32 = 256;
/// Each count leaves two whole stubs behind.
const MAX_COUNTED: usize = 24;

/// What it takes to write a site.
pub struct Pen<'p, 'm> {
    pub services: &'p Services,
    pub cache: &'p mut CodeCache,
    pub memory: &'p mut Memory<'m>,
}

pub struct InlineCache {
    pub site: PlacedSite,
    /// The commonest first, and among equals the oldest.
    pub cases: Vec<Case>,
    buckets: Option<Buckets>,
    pub is_counting: bool,
}

impl InlineCache {
    pub fn new(site: PlacedSite) -> InlineCache {
        InlineCache { site, cases: Vec::new(), buckets: None, is_counting: false }
    }

    pub fn case(&self, key: Type) -> Option<&Case> {
        self.cases.iter().find(|case| case.key == key)
    }

    /// Adds or replaces a case, and writes nothing. Says whether it is new.
    pub fn remember(&mut self, key: Type, line: Line, complete: bool) -> bool {
        let old = self.cases.iter_mut().find(|old| old.key == key);
        let is_new = old.map(|old| (old.line, old.complete) = (line.clone(), complete)).is_none();
        // Most sites have one.
        self.cases.reserve_exact(usize::from(self.cases.is_empty()));
        self.cases.extend(is_new.then_some(Case { key, line, complete, counter: None, uses: 0 }));
        is_new
    }

    /// Has a site that has just grown count its keys, if there is room to spare. Says whether it does.
    pub fn start_count(&mut self, pen: &mut Pen) -> bool {
        if !(2..=MAX_COUNTED).contains(&self.cases.len()) || pen.cache.room() < pen.cache.capacity() / 4 * 3 {
            return false;
        }
        for case in self.cases.iter_mut().filter(|case| case.counter.is_none()) {
            case.counter = pen.cache.data(pen.memory, &[USES]).ok();
        }
        if !std::mem::replace(&mut self.is_counting, true) {
            self.buckets = None;
        }
        true
    }

    /// Takes in the counts, and writes nothing.
    pub fn end_count(&mut self, memory: &mut Memory) -> Fallible<()> {
        self.is_counting = false;
        for case in &mut self.cases {
            if let Some(counter) = case.counter.take() {
                case.uses += USES.wrapping_sub(memory.word(counter)?);
            }
        }
        self.cases.sort_by_key(|case| Reverse(case.uses));
        Ok(())
    }

    /// Writes the case of `key`: in a megamorphic site only its bucket, and otherwise all.
    pub fn write_case(&mut self, pen: &mut Pen, key: Type) -> Fallible<()> {
        let is_apart = |buckets: &Buckets| buckets.hold(self.cases.len()) && !self.site.site.key().means_integer(key);
        let (Some(mut buckets), Some(case)) = (self.buckets.take().filter(is_apart), self.case(key)) else {
            return self.write(pen);
        };
        let (asm, word) = Stub { site: &self.site, services: pen.services }.bucket_with(&mut buckets, case);
        let start = pen.cache.install(pen.memory, &*self.site.stub_name, asm)?.start;
        pen.cache.patch_jump(pen.memory, word, Jump::to(start))?;
        self.buckets = Some(buckets);
        Ok(())
    }

    /// The case that is best put in the site itself.
    fn inline_case(&self, services: &Services) -> Option<&Case> {
        let InlineCache { site, cases, .. } = self;
        let fits = |case: &&Case| {
            let line = if let Line::Leave(_) = case.line { &Line::Leave(Jump::to(site.pc)) } else { &case.line };
            inline_words::words(services, site, case.key, line, site.other).is_some()
        };
        if self.is_counting {
            return None;
        }
        // Once integers come, the first test must be that of the tag.
        if let Some(integer) = cases.iter().find(|case| site.site.key().means_integer(case.key)) {
            return Some(integer).filter(fits);
        }
        // Its test delays every other key. At a polymorphic site the stub would make that test anyway.
        let least = match cases.len() {
            ..=MAX_POLYMORPHIC => cases[0].uses / 2,
            _ => cases.iter().map(|case| case.uses).sum::<u32>() / 4 + 1,
        };
        cases.iter().filter(|case| case.uses >= least).find(fits)
    }

    /// Puts at most one case in the site itself, and the others in a stub.
    pub fn write(&mut self, Pen { services, cache, memory }: &mut Pen) -> Fallible<()> {
        self.buckets = None;
        let (site, by, inline) = (&self.site, self.site.site.key(), self.inline_case(services));
        let is_loaded = inline.is_some_and(|case| {
            let gives_up = matches!(&case.line, Line::Inline(body, _) if body.requirements() > 0);
            !gives_up && !by.means_integer(case.key) && by.only_instance(case.key).is_none()
        });
        let mut rest = self.cases.clone();
        if let Some(inline) = inline {
            rest.retain(|case| case.key != inline.key);
            rest.extend(inline.complete.then(|| match inline.line {
                Line::Inline(_, Some(exit)) => Case { line: Line::Leave(exit), ..inline.clone() },
                _ => inline.clone(),
            }));
        }
        let (stub, mut buckets) = (Stub { site, services }, None);
        let other = if self.cases.len() > MAX_POLYMORPHIC {
            let (asm, table) = stub.hashed(&rest, is_loaded);
            let start = cache.install(memory, &*site.stub_name, asm)?.start;
            buckets.insert(table).table.0 += start.0;
            start
        } else if rest.is_empty() {
            site.other
        } else {
            cache.install(memory, &*site.stub_name, stub.polymorphic(&rest, is_loaded))?.start
        };
        let near = cache.reach(memory, site.pc, Jump::to(other))?;
        let mut words = None;
        if let Some(Case { key, line, .. }) = inline {
            let line =
                if let Line::Leave(exit) = line { &Line::Leave(cache.reach(memory, site.pc, *exit)?) } else { line };
            words = inline_words::words(services, site, *key, line, near.to);
        }
        if words.is_some() && other != site.other {
            cache.patch_jump(memory, site.other, Jump::to(other))?;
        }
        memory.write(site.pc, &words.unwrap_or(vec![near.at(site.pc).encode()?]));
        self.buckets = buckets;
        Ok(())
    }
}
