//! Keeps every site's lines, and puts them where the core finds them.
//!
//! When the PIC table has no entry left for a pair, the site with the most lines among its rivals becomes an inline
//! cache. So however many pairs there are, and however they hash, each traps only once. While code space is short too,
//! a rival only loses its entry, and its site becomes an inline cache if it turns out to need that again.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use picmode_isa::{Cause, Op, csr};

use super::inline_cache::{InlineCache, Pen};
use super::rows::Rows;
use super::sequences::Sequences;
use super::site::{Case, Key, Line, Mark, MissOf, PlacedSite, Site};
use super::table::Table;
use super::{named, pic};
use crate::abi::{Address, T0, Type, Variable, types};
use crate::code::{Asm, Blob, CodeCache, Emit, Jump};
use crate::error::{Fallible, if_room};
use crate::memory::{LOAN, Memory};
use crate::program::{Position, Variant};

/// A count also ends at the first host call this many instructions after its site last grew, so that a warm program has
/// no count left to end.
const PATIENCE: u64 = 50_000;

/// No site that holds a line is longer.
const MAX_SITE_WORDS: u32 = 128;

/// Why a site has trapped.
#[derive(Clone, Copy, PartialEq)]
pub enum Reason {
    NoLine,
    /// A requirement of the key's line has failed, and the line has no exit yet.
    GaveUp,
    /// It has counted enough of its keys.
    Counted,
}

struct Linked {
    lines: InlineCache,
    /// If so, the inline cache is only a record, and is never written.
    uses_table: bool,
    /// The type that the site's `sendi` names, once it has one.
    named: Option<Type>,
}

pub struct Dispatcher {
    pub sequences: Sequences,
    /// `None` if no instruction of Xpic is used.
    table: Option<Table>,
    rows: Rows,
    sites: HashMap<Address, Linked>,
    /// The site that each belongs to.
    cold_words: HashMap<Address, Address>,
    /// The sites that count their keys, with the core's count of instructions when each last grew.
    counting: BTreeMap<Address, u64>,
    /// How often each key has come to the sends whose counts have ended, until that is taken.
    pub counted: Vec<(Position, Vec<(Type, u32)>)>,
    pub overflowed_sites: u64,
}

fn pic_words(cache: &mut CodeCache, memory: &mut Memory, pc: Address, line: &Line) -> Fallible<Vec<u32>> {
    let mut near = |exit: Jump| cache.reach(memory, pc, exit);
    Ok(match line {
        Line::Leave(exit) => pic::words(&Line::Leave(near(*exit)?), pc)?,
        Line::Inline(body, exit) => pic::words(&Line::Inline(body.clone(), exit.map(near).transpose()?), pc)?,
    })
}

impl Dispatcher {
    pub fn new(memory: &mut Memory, sequences: Sequences) -> Dispatcher {
        let (start, bytes) = (memory.map.pic_table.start, memory.map.pic_table.size());
        let for_table = if sequences.caches_inline() { bytes / 4 } else { bytes };
        let table = sequences.needs_table().then(|| Table::new(memory, for_table));
        let (rows, (sites, cold_words, counting)) =
            (Rows::new(memory, start + for_table, bytes - for_table), Default::default());
        Dispatcher { sequences, table, rows, sites, cold_words, counting, counted: Vec::new(), overflowed_sites: 0 }
    }

    /// To be called before the core runs, with one more than the highest type.
    pub fn expect_types(&mut self, memory: &mut Memory, types: u32) {
        self.rows.cover(memory, types);
    }

    /// Emits code that runs once, before any send.
    pub fn start(&self, asm: &mut Asm) {
        if let Some(table) = &self.table {
            asm.li(T0, table.address.0);
            asm.csrw(csr::MPICTABLE, T0);
        }
        self.take_mask(asm);
    }

    /// Emits code for after a call in which the table may have grown. It overwrites `T0`.
    pub fn take_mask(&self, asm: &mut Asm) {
        if self.table.is_some() {
            asm.get(T0, Variable::PicMask);
            asm.csrw(csr::MPICMASK, T0);
        }
    }

    pub fn table_entries(&self) -> u64 {
        self.table.as_ref().map_or(0, |table| u64::from(table.mask()) + 1)
    }

    /// Takes in the sites of code that has been installed.
    pub fn adopt(&mut self, blob: &Blob, stub_name: impl Fn(&Site) -> String) {
        let mut sites = HashMap::new();
        for (address, mark) in blob.tags::<Mark>() {
            sites.entry(Rc::as_ptr(&mark.0)).or_insert((mark.0.clone(), [None; 3])).1[mark.1 as usize] = Some(address);
        }
        for (site, addresses) in sites.into_values() {
            let [Some(pc), Some(resume), other] = addresses else { unreachable!("a site has both its ends") };
            let uses_table = self.sequences.uses_table(&site);
            let site = PlacedSite { stub_name: stub_name(&site).into(), site, pc, resume, other: other.unwrap_or(pc) };
            self.cold_words.extend(other.map(|other| (other, pc)));
            self.sites.insert(pc, Linked { lines: InlineCache::new(site), uses_table, named: None });
        }
    }

    pub fn site(&self, pc: Address) -> Option<&PlacedSite> {
        self.sites.get(&pc).map(|linked| &linked.lines.site)
    }

    /// The site that an instruction traps for, if it does.
    pub fn site_of_trap(&self, cache: &CodeCache, pc: Address) -> Option<&PlacedSite> {
        self.site(pc)
            .or_else(|| self.site(cache.tag::<MissOf>(pc).map(|miss| miss.0).or(self.cold_words.get(&pc).copied())?))
    }

    /// The key that the site at `pc` has trapped for, and why.
    pub fn miss(&self, memory: &mut Memory, pc: Address) -> Fallible<(Type, Reason)> {
        if let Some(key) = Dispatcher::missed_in_table(memory) {
            return Ok((key, Reason::NoLine));
        }
        let lines = &self.sites[&pc].lines;
        let key = match lines.site.site.key() {
            Key::TypeOf(receiver) => memory.type_in(receiver)?,
            Key::Word(word) => Type(memory.register(word)),
            Key::Integer => types::SMALL_INTEGER,
        };
        let Some(case) = lines.case(key) else { return Ok((key, Reason::NoLine)) };
        let is_counted = case.counter.map(|counter| memory.word(counter)).transpose()? == Some(0);
        Ok((key, if is_counted { Reason::Counted } else { Reason::GaveUp }))
    }

    /// The type, if the current trap is that of a search in the table.
    pub fn missed_in_table(memory: &Memory) -> Option<Type> {
        let is_miss = Cause::from_code(memory.mail(Variable::TrapCause)) == Some(Cause::PicMiss);
        is_miss.then(|| Type(memory.mail(Variable::TrapValue)))
    }

    /// If the current trap is the first failure of the check at `pc`, gives that its line. Returns where it leads.
    pub fn escape(&mut self, cache: &mut CodeCache, memory: &mut Memory, pc: Address) -> Fallible<Option<Address>> {
        let holder = || {
            let before = (0..MAX_SITE_WORDS).find_map(|words| self.sites.get(&Address(pc.0.wrapping_sub(4 * words))));
            let Linked { lines: InlineCache { site, .. }, uses_table, .. } = before?;
            (pc < site.resume && site.other != site.pc && (pc != site.pc || !uses_table)).then_some(site.other)
        };
        let Some(to) = Dispatcher::missed_in_table(memory).and_then(|_| cache.escape(pc).or_else(holder)) else {
            return Ok(None);
        };
        let line = if_room(cache.shared_data(memory, pic::words(&Line::Leave(Jump::to(to)), pc)?))?;
        let table = self.table.as_mut().zip(line);
        if !table.is_some_and(|(table, line)| table.insert(memory, pc, types::SMALL_INTEGER, line, 1)) {
            cache.patch_jump(memory, pc, Jump::to(to))?;
        }
        Ok(Some(to))
    }

    /// The nearest keys below and above `key` for which the site at `pc` has this line.
    pub fn neighbours(&self, (pc, key): (Address, Type), line: &Line) -> [Option<u32>; 2] {
        let alike = || self.sites[&pc].lines.cases.iter().filter(|case| case.line == *line).map(|case| case.key.0);
        [alike().filter(|&other| other < key.0).max(), alike().filter(|&other| other > key.0).min()]
    }

    /// Makes the site at `pc` do what `case` says.
    pub fn add(&mut self, cache: &mut CodeCache, memory: &mut Memory, pc: Address, case: Case) -> Fallible<()> {
        let (Linked { lines, uses_table, .. }, key) = (self.sites.get_mut(&pc).expect("it has been adopted"), case.key);
        if let (Site::Sum(_), Line::Leave(exit), false) = (&*lines.site.site, &case.line, *uses_table) {
            return cache.patch_jump(memory, pc, *exit);
        }
        if *uses_table {
            // Work that finds no room must leave no case behind.
            pic_words(cache, memory, pc, &case.line)?;
        }
        let (is_new, was_counting) = (lines.remember(case), lines.is_counting);
        let counts = !*uses_table || self.sequences.counts_types && matches!(*lines.site.site, Site::Send(_));
        let pen = &mut Pen { services: &self.sequences.services, cache, memory, rows: &mut self.rows };
        if is_new && counts && lines.start_count(pen) {
            self.counting.insert(pc, pen.memory.machine.counters().instructions);
        }
        if !*uses_table {
            return lines.write_case(pen, key);
        }
        let only = Some(key).filter(|_| was_counting || !lines.is_counting);
        self.enter_lines(cache, memory, (pc, only), !is_new)
    }

    /// Has a site that starts with `sendi` name its best type, after a change to the line of one key or of all. Returns
    /// the type that it has named so far.
    fn rename(
        &mut self,
        pen: (&mut CodeCache, &mut Memory),
        (pc, only): (Address, Option<Type>),
    ) -> Fallible<Option<Type>> {
        let (Linked { lines, named, .. }, (cache, memory)) = (self.sites.get_mut(&pc).expect("it has lines"), pen);
        if lines.site.other == pc {
            return Ok(None);
        }
        let best = named::choose(&self.sequences.services, lines);
        if *named != Some(best) || only == Some(best) {
            named::write(
                &mut Pen { services: &self.sequences.services, cache, memory, rows: &mut self.rows },
                lines,
                best,
            )?;
            self.table.iter_mut().for_each(|table| table.remove(memory, pc, best));
        }
        Ok(named.replace(best))
    }

    /// Enters the line of one key or of all, as long as the site keeps to the table.
    fn enter_lines(
        &mut self,
        cache: &mut CodeCache,
        memory: &mut Memory,
        (pc, only): (Address, Option<Type>),
        is_hot: bool,
    ) -> Fallible<()> {
        let (before, linked) = (self.rename((cache, memory), (pc, only))?, &self.sites[&pc]);
        let is_due = |key| Some(key) != linked.named && (only.is_none_or(|only| only == key) || Some(key) == before);
        for Case { key, line, counter, .. } in
            Vec::from_iter(linked.lines.cases.iter().filter(|it| is_due(it.key)).cloned())
        {
            let words = pic_words(cache, memory, pc, &line)?;
            let counted = counter.map(pic::counting).transpose()?.map(|counting| [counting, words.clone()].concat());
            let words = counted.filter(|counted| counted.len() <= self.sequences.line_slots).unwrap_or(words);
            if self.sites[&pc].uses_table {
                self.enter(cache, memory, (pc, key), words, is_hot)?;
            }
        }
        Ok(())
    }

    /// Gives a pair an entry, unless its own site is the one that has to make way.
    fn enter(
        &mut self,
        cache: &mut CodeCache,
        memory: &mut Memory,
        pair: (Address, Type),
        words: Vec<u32>,
        is_hot: bool,
    ) -> Fallible<()> {
        let Some(table) = &mut self.table else { return Ok(()) };
        let (length, line) = (words.len() as u32, cache.shared_data(memory, words)?);
        while !table.insert(memory, pair.0, pair.1, line, length) {
            let rivals = table.rivals(pair.0, pair.1);
            let lines = |pc: &Address| {
                let lines = &self.sites.get(pc)?.lines;
                (!matches!(*lines.site.site, Site::Sum(_))).then_some((lines.cases.len(), *pc))
            };
            let largest = rivals.iter().chain([&pair]).filter_map(|(pc, _)| lines(pc)).max_by_key(|&(cases, _)| cases);
            let is_worth_it = is_hot || cache.room() > (cache.capacity() / 2).min(LOAN / 4);
            let Some(linked) = largest.filter(|_| is_worth_it).and_then(|(_, pc)| self.sites.get_mut(&pc)) else {
                let (pc, ty) = rivals[memory.machine.counters().instructions as usize % rivals.len()];
                table.remove(memory, pc, ty);
                continue;
            };
            linked.lines.write(&mut Pen { services: &self.sequences.services, cache, memory, rows: &mut self.rows })?;
            linked.lines.cases.iter().for_each(|case| table.remove(memory, linked.lines.site.pc, case.key));
            (linked.uses_table, self.overflowed_sites) = (false, self.overflowed_sites + 1);
            if linked.lines.site.pc == pair.0 {
                break;
            }
        }
        Ok(())
    }

    /// Lets a type pass the guard that has trapped for it.
    pub fn allow(&mut self, cache: &mut CodeCache, memory: &mut Memory, pair: (Address, Type)) -> Fallible<()> {
        self.enter(cache, memory, pair, Vec::new(), true)
    }

    /// The same ahead of time, if an entry is free.
    pub fn try_to_allow(&mut self, memory: &mut Memory, (pc, ty): (Address, Type)) {
        if let Some(table) = self.table.as_mut().filter(|_| self.sequences.services.groups.guards) {
            table.insert(memory, pc, ty, memory.map.data.start, 0);
        }
    }

    pub fn end_count(&mut self, cache: &mut CodeCache, memory: &mut Memory, pc: Address) -> Fallible<()> {
        self.counting.remove(&pc);
        // A reclaim may have come between its trap and this.
        let Some(Linked { lines, uses_table, .. }) = self.sites.get_mut(&pc).filter(|it| it.lines.is_counting) else {
            return Ok(());
        };
        lines.end_count(memory)?;
        if let Some((function, Variant::Fast, at)) = lines.site.site.safepoint().place.origin.and_then(|it| it.bytecode)
        {
            self.counted.push(((function, at), lines.cases.iter().map(|case| (case.key, case.uses)).collect()));
        }
        if *uses_table {
            return self.enter_lines(cache, memory, (pc, None), false);
        }
        lines
            .write(&mut Pen { services: &self.sequences.services, cache, memory, rows: &mut self.rows })
            .inspect_err(|_| lines.is_counting = true)
    }

    /// The core must not have stopped among a site's own words, unless it will go on from the first, or `only_lines`.
    pub fn end_old_counts(&mut self, cache: &mut CodeCache, memory: &mut Memory, only_lines: bool) -> Fallible<()> {
        let now = if self.counting.is_empty() { 0 } else { memory.machine.counters().instructions };
        let may_end = |pc: &Address| !only_lines || self.sites.get(pc).is_some_and(|linked| linked.uses_table);
        let old = self.counting.iter().filter(|(pc, since)| now - **since >= PATIENCE && may_end(pc));
        // Without room the counting stub still works, and its trap is served as a miss.
        Vec::from_iter(old.map(|(pc, _)| *pc))
            .into_iter()
            .try_for_each(|pc| if_room(self.end_count(cache, memory, pc)).map(drop))
    }

    /// Takes all its lines from a site. Says whether it had any.
    pub fn unlink(&mut self, memory: &mut Memory, pc: Address) -> bool {
        self.counting.remove(&pc);
        let Some(Linked { lines, uses_table, named }) = self.sites.get_mut(&pc) else { return false };
        let InlineCache { site, cases, row, .. } = std::mem::replace(lines, InlineCache::new(lines.site.clone()));
        row.into_iter().for_each(|row| self.rows.remove(memory, row));
        if let Some(table) = self.table.as_mut().filter(|_| *uses_table) {
            cases.iter().for_each(|case| table.remove(memory, pc, case.key));
        }
        if named.take().is_some() || !*uses_table {
            [pc, site.other].into_iter().for_each(|word| memory.write(word, &[Op::Ebreak.bits()]));
        }
        !cases.is_empty()
    }

    /// The pairs of a site and a key that have a line, and whether that is complete.
    pub fn pairs(&self, pc: Address) -> impl Iterator<Item = ((Address, Type), bool)> {
        self.sites
            .get(&pc)
            .into_iter()
            .flat_map(|linked| &linked.lines.cases)
            .map(move |case| ((pc, case.key), case.complete))
    }

    /// Forgets every site, and returns the pairs that they had. The caller restores their words.
    pub fn clear(&mut self, memory: &mut Memory) -> Vec<((Address, Type), bool)> {
        let mut pairs = Vec::from_iter(self.sites.keys().flat_map(|&pc| self.pairs(pc)));
        pairs.sort_by_key(|((pc, _), _)| *pc);
        self.sites.drain().filter_map(|(_, linked)| linked.lines.row).for_each(|row| self.rows.remove(memory, row));
        self.cold_words.clear();
        self.counting.clear();
        if let Some(table) = &mut self.table {
            table.empty(memory);
            memory.set(Variable::StaleLines, 1);
        }
        pairs
    }
}
