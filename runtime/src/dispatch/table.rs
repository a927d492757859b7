//! The PIC table.
//!
//! The host keeps a copy of the table, so it reads nothing from the core. Each probe of a search is likely to miss the
//! data cache, so the table doubles whenever it is a quarter full.

use picmode_isa::pic::{self, EMPTY, Entry, TOMBSTONE};

use crate::abi::{Address, Type, Variable};
use crate::memory::Memory;

const FIRST_ENTRIES: usize = 256;

pub struct Table {
    pub address: Address,
    entries: Vec<Entry>,
    most_entries: usize,
    /// The entries that are not `EMPTY`.
    taken: usize,
}

fn is_free(entry: &Entry) -> bool {
    entry.key == EMPTY || entry.key == TOMBSTONE
}

impl Table {
    /// It takes up to `bytes`, a power of two, from the start of its region, which is aligned to that.
    pub fn new(memory: &mut Memory, bytes: u32) -> Table {
        let (address, most_entries) = (memory.map.pic_table.start, bytes / pic::ENTRY_BYTES);
        let mut table = Table { address, entries: Vec::new(), most_entries: most_entries as usize, taken: 0 };
        table.grow_to(memory, FIRST_ENTRIES.min(table.most_entries));
        table
    }

    /// A board's RAM starts with any contents, so the new part is cleared.
    fn grow_to(&mut self, memory: &mut Memory, entries: usize) {
        let old = self.entries.len();
        memory.write(self.address + old as u32 * pic::ENTRY_BYTES, &vec![0; 4 * (entries - old)]);
        self.entries.resize(entries, Entry::default());
        memory.set(Variable::PicMask, self.mask());
    }

    pub fn mask(&self) -> u32 {
        self.entries.len() as u32 - 1
    }

    fn find(&self, pc: Address, ty: Type, wanted: impl Fn(&Entry) -> bool) -> Option<usize> {
        pic::probes(pc.0, ty, self.mask()).map(|index| index as usize).find(|&index| wanted(&self.entries[index]))
    }

    fn index_of(&self, pc: Address, ty: Type) -> Option<usize> {
        self.find(pc, ty, |entry| (entry.key, entry.ty) == (pic::key(pc.0), ty))
    }

    /// The pairs that have the entries which this one could have.
    pub fn rivals(&self, pc: Address, ty: Type) -> Vec<(Address, Type)> {
        let entries = pic::probes(pc.0, ty, self.mask()).map(|index| self.entries[index as usize]);
        entries.map(|entry| (Address(entry.key & !1), entry.ty)).collect()
    }

    fn write(&mut self, memory: &mut Memory, index: usize, entry: Entry) {
        let old = std::mem::replace(&mut self.entries[index], entry);
        self.taken = self.taken + usize::from(entry.key != EMPTY) - usize::from(old.key != EMPTY);
        memory.write(Address(pic::entry_address(self.address.0, index as u32)), &entry.to_words());
    }

    /// Adds or replaces the line of a pair. Says whether it found an entry.
    pub fn insert(&mut self, memory: &mut Memory, pc: Address, ty: Type, line: Address, length: u32) -> bool {
        let (old, free) = (self.index_of(pc, ty), self.find(pc, ty, is_free));
        let is_crowded = free.is_none() || 4 * self.taken >= self.entries.len();
        if old.is_none() && is_crowded && self.entries.len() < self.most_entries {
            let held = self.empty(memory);
            self.grow_to(memory, 2 * self.entries.len());
            for entry in held {
                // A pair that loses its entry gets one again when it traps.
                if !self.insert(memory, Address(entry.key & !1), entry.ty, Address(entry.line), entry.length) {
                    memory.set(Variable::StaleLines, 1);
                }
            }
            return self.insert(memory, pc, ty, line, length);
        }
        old.into_iter().for_each(|_| memory.set(Variable::StaleLines, 1));
        let entry = Entry { key: pic::key(pc.0), ty, line: line.0, length };
        old.or(free).map(|index| self.write(memory, index, entry)).is_some()
    }

    /// Empties the table, and returns what it held.
    pub fn empty(&mut self, memory: &mut Memory) -> Vec<Entry> {
        let held = self.entries.iter().copied().filter(|entry| !is_free(entry)).collect();
        for index in 0..self.entries.len() {
            if self.entries[index].key != EMPTY {
                self.write(memory, index, Entry::default());
            }
        }
        held
    }

    pub fn remove(&mut self, memory: &mut Memory, pc: Address, ty: Type) {
        if let Some(index) = self.index_of(pc, ty) {
            self.write(memory, index, Entry { key: TOMBSTONE, ..Entry::default() });
            memory.set(Variable::StaleLines, 1);
        }
    }
}
