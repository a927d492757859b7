//! Sends in plain RV32IM: the cases of one site, and which of them goes where.
//!
//! The first key that a site meets is often its rarest. So a site that gains a case counts its keys for a while, in a
//! stub, and is then written again with the commonest first. Afterwards it pays nothing for having counted.
//!
//! Invariant: work that finds no room leaves the site's words as they were.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::inline_words::{self, Head};
use super::rows::{Row, Rows};
use super::site::{Case, Key, Line, PlacedSite, merged};
use super::stub::{Buckets, LineOf, Stub};
use crate::abi::{Address, Type};
use crate::code::{CodeCache, Jump, Services};
use crate::error::Fallible;
use crate::memory::Memory;

/// With more tests than this, or more than that for the average send, a table is faster than comparing.
pub const MAX_POLYMORPHIC: usize = 8;
const MAX_MEAN_TESTS: f32 = 3.5;
/// Each move of a row leaves a whole stub behind, so after this many the site hashes instead.
const MAX_MOVES: usize = 12;
/// A count ends when one key has come this often.
const USES: u32 = 256;
/// Each count leaves two whole stubs behind.
const MAX_COUNTED: usize = 24;

/// What it takes to write a site.
pub struct Pen<'p, 'm> {
    pub services: &'p Services,
    pub cache: &'p mut CodeCache,
    pub memory: &'p mut Memory<'m>,
    pub rows: &'p mut Rows,
}

pub struct InlineCache {
    pub site: PlacedSite,
    /// The commonest first, and among equals the oldest.
    pub cases: Vec<Case>,
    buckets: Option<Buckets>,
    pub row: Option<Row>,
    /// The row's lines by their keys. Empty if a change must write the whole site again.
    lines: HashMap<Type, Address>,
    moves: usize,
    pub is_counting: bool,
}

impl InlineCache {
    pub fn new(site: PlacedSite) -> InlineCache {
        InlineCache {
            site,
            cases: Vec::new(),
            buckets: None,
            row: None,
            lines: HashMap::new(),
            moves: 0,
            is_counting: false,
        }
    }

    pub fn case(&self, key: Type) -> Option<&Case> {
        self.cases.iter().find(|case| case.key == key)
    }

    /// Adds or replaces a case, and writes nothing. Says whether it is new.
    pub fn remember(&mut self, case: Case) -> bool {
        if let Some(old) = self.cases.iter_mut().find(|old| old.key == case.key) {
            *old = Case { counter: old.counter, uses: old.uses, ..case };
            return false;
        }
        // Its kin reach as far as cases with the same line, which so become one range with it.
        for other in self.cases.iter_mut().filter(|other| case.kin.contains(&other.key.0) && other.line == case.line) {
            other.kin = case.key.0.min(*other.kin.start())..=case.key.0.max(*other.kin.end());
        }
        // Most sites have one.
        self.cases.reserve_exact(usize::from(self.cases.is_empty()));
        self.cases.push(case);
        true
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
            (self.buckets, self.lines) = Default::default();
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

    /// Gives `key` its entry in the site's row, if that is all it takes. Says whether it has.
    fn write_entry(&mut self, Pen { services, cache, memory, rows }: &mut Pen, key: Type) -> Fallible<bool> {
        let is_apart = !self.lines.is_empty() && !self.site.site.key().means_integer(key);
        let (Some(row), Some(case)) =
            (self.row.as_mut().filter(|_| is_apart), self.cases.iter().find(|it| it.key == key))
        else {
            return Ok(false);
        };
        if !rows.has_room(row, key) {
            self.moves += 1;
            return Ok(false);
        }
        let is_alike = |it: &&Case| it.key != key && (&it.line, it.counter) == (&case.line, case.counter);
        let line = match self.cases.iter().filter(is_alike).find_map(|other| self.lines.get(&other.key)) {
            Some(&shared) => shared,
            None => cache.install(memory, &*self.site.stub_name, Stub { site: &self.site, services }.only(case))?.start,
        };
        rows.set(memory, row, key, line);
        self.lines.insert(key, line);
        Ok(true)
    }

    /// Writes the case of `key`: in a megamorphic site only its entry or its bucket, and otherwise all.
    pub fn write_case(&mut self, pen: &mut Pen, key: Type) -> Fallible<()> {
        if self.write_entry(pen, key)? {
            return Ok(());
        }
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
    fn inline_case(&self, services: &Services, groups: &[Case]) -> Option<&Case> {
        let InlineCache { site, cases, .. } = self;
        let fits = |case: &&Case| {
            let line = if let Line::Leave(_) = case.line { &Line::Leave(Jump::to(site.pc)) } else { &case.line };
            inline_words::words(services, (Head::Compare, site), case.key, line, site.other).is_some()
        };
        if self.is_counting {
            return None;
        }
        // Once integers come, the first test must be that of the tag.
        if let Some(integer) = cases.iter().find(|case| site.site.key().means_integer(case.key)) {
            return Some(integer).filter(fits);
        }
        // Its test delays every other key. At a polymorphic site the stub would make that test anyway.
        let least = match groups.len() {
            ..=MAX_POLYMORPHIC => groups[0].uses / 2,
            _ => cases.iter().map(|case| case.uses).sum::<u32>() / 4 + 1,
        };
        cases.iter().filter(|case| case.uses >= least).find(fits)
    }

    /// Puts at most one case in the site itself, and the others in a stub.
    pub fn write(&mut self, Pen { services, cache, memory, rows }: &mut Pen) -> Fallible<()> {
        (self.buckets, self.lines) = Default::default();
        let (site, by, inline) = (&self.site, self.site.site.key(), self.inline_case(services, &merged(&self.cases)));
        let is_loaded = inline.is_some_and(|case| {
            !case.may_give_up() && !by.means_integer(case.key) && by.only_instance(case.key).is_none()
        });
        let mut rest = self.cases.clone();
        if let Some(inline) = inline {
            rest.retain(|case| case.key != inline.key);
            rest.extend(inline.complete.then(|| match inline.line {
                Line::Inline(_, Some(exit)) => Case { line: Line::Leave(exit), ..inline.clone() },
                _ => inline.clone(),
            }));
        }
        let (stub, groups) = (Stub { site, services }, merged(&rest));
        let tests: f32 = (1..).zip(&groups).map(|(tests, group)| tests as f32 * group.uses as f32).sum();
        let is_slow = tests > MAX_MEAN_TESTS * groups.iter().map(|group| group.uses as f32).sum::<f32>();
        let (is_long, mut buckets, mut lines) = (groups.len() > MAX_POLYMORPHIC, None, Vec::new());
        let may_have_row = (is_long || is_slow) && matches!(by, Key::TypeOf(_)) && self.moves <= MAX_MOVES;
        let mut row =
            may_have_row.then(|| rows.find(&Vec::from_iter(rest.iter().map(|it| it.key)), self.moves)).flatten();
        let other = if let Some(row) = &row {
            let blob = cache.install(memory, &*site.stub_name, stub.by_row(&rest, rows.address(row), is_loaded))?;
            blob.tags::<LineOf>().for_each(|(line, of)| lines.extend(of.0.iter().map(|&key| (key, line))));
            blob.start
        } else if is_long {
            let (asm, table) = stub.hashed(&rest, is_loaded);
            let start = cache.install(memory, &*site.stub_name, asm)?.start;
            buckets.insert(table).table.0 += start.0;
            start
        } else if rest.is_empty() {
            site.other
        } else {
            cache.install(memory, &*site.stub_name, stub.polymorphic(&groups, is_loaded))?.start
        };
        let near = cache.reach(memory, site.pc, Jump::to(other))?;
        let mut words = None;
        if let Some(Case { key, line, .. }) = inline {
            let line =
                if let Line::Leave(exit) = line { &Line::Leave(cache.reach(memory, site.pc, *exit)?) } else { line };
            words = inline_words::words(services, (Head::Compare, site), *key, line, near.to);
        }
        if words.is_some() && other != site.other {
            cache.patch_jump(memory, site.other, Jump::to(other))?;
        }
        memory.write(site.pc, &words.unwrap_or(vec![near.at(site.pc).encode()?]));
        let in_site = inline.map(|case| case.key);
        self.row.take().into_iter().for_each(|old| rows.remove(memory, old));
        if let Some(row) = &mut row {
            lines.iter().for_each(|&(key, line)| rows.set(memory, row, key, line));
        }
        // The entry of the case in the site leads to its exit, and so is no line to share.
        lines.retain(|&(key, _)| Some(key) != in_site);
        (self.buckets, self.row, self.lines) = (buckets, row, lines.into_iter().collect());
        Ok(())
    }
}
