//! All that depends on how sends and checked sums are done. `docs/dispatch.md` shows the sequences.
//!
//! The linker decides what a site does for a key, as a [`Line`]. This module decides only how the core gets there.

mod cache;
mod counts;
mod pic;
mod stub;
mod sums;
mod table;

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use picmode_isa::pic::Type;
use picmode_isa::{Reg, csr};
use picmode_sim::{Address, Config};

use super::asm::{Asm, Emit};
use super::code::{Note, PlacedSite};
use super::link::{Body, Site};
use super::memory::{Map, Memory, Variable};
use super::registers::T0;
use super::{Fallible, Vm};
use crate::{Arithmetic, Dispatch, Error, Options};
pub(super) use cache::CALL_ROOM;
use cache::Cache;
pub(super) use counts::count;
pub(super) use sums::{Operand, Sum};
use table::Table;

/// Software inlines whatever the longest line of any core could hold.
const MAX_STEPS: usize = 32;

/// What a site chooses its code by.
#[derive(Clone, Copy, Debug)]
pub(super) enum Key {
    TypeOf(Reg),
    /// The register's own value.
    Word(Reg),
    /// The type is known to be that of small integers.
    Integer,
}

/// A jump out of a line. With `link` set to `ra` it is a call, which returns to the end of the site.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Exit {
    pub link: Reg,
    pub to: Address,
}

/// What a site does for one key.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Line {
    Leave(Exit),
    /// The method itself. Most requirements never fail, so there is no exit until one has: the failure traps.
    Inline(Body, Option<Exit>),
}

pub(super) struct Dispatcher {
    pub sends: Dispatch,
    sums: Arithmetic,
    line_slots: usize,
    /// `None` if no instruction of Xpic is used.
    table: Option<Table>,
    caches: HashMap<Address, Cache>,
    /// The inline caches that count their keys, with the core's count of instructions when each last grew.
    counting: BTreeMap<Address, u64>,
}

impl Dispatcher {
    pub fn new(config: &Config, options: &Options, map: &Map) -> Result<Dispatcher, Error> {
        let sends = options.dispatch.unwrap_or(if config.has_xpic() { Dispatch::Pic } else { Dispatch::Software });
        let sums = options.arithmetic.unwrap_or(if sends == Dispatch::Pic {
            Arithmetic::Tagged
        } else {
            Arithmetic::Software
        });
        let xpic = match (sends, sums) {
            (Dispatch::Pic, _) => Some("PIC dispatch"),
            (_, Arithmetic::Tagged) => Some("tagged arithmetic"),
            _ => None,
        };
        if let Some(feature) = xpic.filter(|_| !config.has_xpic()) {
            return Err(Error::Unsupported(format!("{feature} needs Xpic, which this core lacks; choose `software`")));
        }
        let (table, line_slots) = (xpic.map(|_| Table::new(&map.pic_table)), config.pic_line_slots as usize);
        Ok(Dispatcher { sends, sums, line_slots, table, caches: HashMap::new(), counting: BTreeMap::new() })
    }

    /// Emits code that runs once, before any send.
    pub fn start(&self, asm: &mut Asm) {
        if let Some(table) = &self.table {
            for (csr, value) in [(csr::MPICTABLE, table.address.0), (csr::MPICMASK, table.mask())] {
                asm.li(T0, value);
                asm.csrw(csr, T0);
            }
        }
    }

    /// Emits the end of the trap handler: the host has chosen where to go on, and may have grown the table.
    pub fn after_miss(&self, asm: &mut Asm) {
        asm.get(T0, Variable::TrapPc);
        asm.csrw(csr::MEPC, T0);
        self.take_mask(asm);
    }

    pub fn take_mask(&self, asm: &mut Asm) {
        if self.table.is_some() {
            asm.get(T0, Variable::PicMask);
            asm.csrw(csr::MPICMASK, T0);
        }
    }

    /// Emits a site, at which every key traps until it has a line.
    pub fn site(&self, asm: &mut Asm, site: Site) {
        match self.sends {
            Dispatch::Pic => pic::site(asm, Rc::new(site)),
            Dispatch::Software => cache::site(asm, Rc::new(site)),
        }
    }

    /// Emits code that goes on if `value` has one of `types`, and otherwise traps at an instruction with the note `trap`.
    /// Under PIC dispatch each type also needs [`Dispatcher::allow`].
    pub fn guard_types(&self, asm: &mut Asm, value: Reg, types: &[Type], trap: Note) {
        asm.note(trap.clone());
        match self.sends {
            Dispatch::Pic => asm.emit(pic::send(Key::TypeOf(value))),
            Dispatch::Software => cache::guard_types(asm, value, types, trap),
        }
    }

    /// Gives the guard at `pc` an empty line for a type.
    pub fn allow(&mut self, memory: &mut Memory, pc: Address, ty: Type) -> Fallible<()> {
        let table = self.table.as_mut().filter(|_| self.sends == Dispatch::Pic);
        table.map_or(Ok(()), |table| table.insert(memory, pc, ty, Vec::new()))
    }

    /// Whether a site's size depends on what it is expected to meet.
    pub fn needs_room(&self) -> bool {
        self.sends == Dispatch::Software
    }

    /// Whether `body` is short enough for a line.
    pub fn fits(&self, body: &Body) -> bool {
        match self.sends {
            Dispatch::Pic => body.steps.len() + body.requirements() <= self.line_slots,
            Dispatch::Software => body.steps.len() <= MAX_STEPS,
        }
    }

    /// Whether an inline cache has a line for `key`, so that a miss means that the line gave up.
    pub fn caches(&self, pc: Address, key: Type) -> bool {
        self.caches.get(&pc).is_some_and(|cache| cache.case(key).is_some())
    }

    pub fn table_entries(&self) -> u64 {
        self.table.as_ref().map_or(0, |table| u64::from(table.mask()) + 1)
    }

    /// Forgets every line. The caller restores the sites' own words.
    pub fn clear(&mut self, memory: &mut Memory) {
        self.caches.clear();
        self.counting.clear();
        memory.map.lines.next = memory.map.lines.start;
        if let Some(table) = &mut self.table {
            table.clear(memory);
        }
    }

    /// Takes all its lines from a site.
    pub fn unlink(&mut self, memory: &mut Memory, site: &PlacedSite) -> Fallible<()> {
        self.counting.remove(&site.pc);
        if self.caches.remove(&site.pc).is_some() {
            return cache::empty(memory, site);
        }
        if let Some(table) = &mut self.table {
            table.remove(memory, site.pc);
        }
        Ok(())
    }

    fn uses_table(&self, site: &Site) -> bool {
        match site {
            Site::Sum(_) => self.sums == Arithmetic::Tagged,
            _ => self.sends == Dispatch::Pic,
        }
    }
}

impl Vm<'_> {
    /// Makes `line` what the site does for `key`. If `complete`, the site must never trap for that key again.
    pub(super) fn add_line(&mut self, site: &PlacedSite, key: Type, line: Line, complete: bool) -> Fallible<()> {
        let uses_table = self.dispatch.uses_table(&site.site);
        match (self.dispatch.table.as_mut().filter(|_| uses_table), &*site.site, line) {
            (Some(table), _, line) => table.insert(&mut self.memory, site.pc, key, pic::words(&line, site.pc)?),
            (None, Site::Sum(_), Line::Leave(exit)) => self.patch_jump(site.pc, exit.to),
            (None, _, line) => self.add_case(site, key, line, complete),
        }
    }
}
