//! The PIC table and the space for lines.
//!
//! The host keeps a copy of the table, so it reads nothing from the core. Each probe of a search is likely to miss the
//! data cache, so the table doubles whenever it is a quarter full.

use std::collections::HashMap;

use picmode_isa::pic::{self, EMPTY, Entry, TOMBSTONE, Type};
use picmode_sim::Address;

use crate::vm::memory::{Memory, Region, Variable};
use crate::vm::{Fallible, Stop};

const FIRST_ENTRIES: usize = 256;

pub(super) struct Table {
    pub address: Address,
    entries: Vec<Entry>,
    most_entries: usize,
    /// The entries that are not `EMPTY`.
    taken: usize,
    /// Lines with the same instructions share their memory.
    lines: HashMap<Vec<u32>, Address>,
    evictions: usize,
}

fn is_free(entry: &Entry) -> bool {
    entry.key == EMPTY || entry.key == TOMBSTONE
}

impl Table {
    /// `region` holds zeros, and is aligned to its size, a power of two.
    pub fn new(region: &Region) -> Table {
        let most_entries = (region.size() / pic::ENTRY_BYTES) as usize;
        let entries = vec![Entry::default(); FIRST_ENTRIES.min(most_entries)];
        Table { address: region.start, entries, most_entries, taken: 0, lines: HashMap::new(), evictions: 0 }
    }

    pub fn mask(&self) -> u32 {
        self.entries.len() as u32 - 1
    }

    fn probes(&self, entry: &Entry) -> Vec<usize> {
        pic::probes(entry.key & !1, entry.ty, self.mask()).map(|index| index as usize).collect()
    }

    fn write(&mut self, memory: &mut Memory, index: usize, entry: Entry) {
        let old = std::mem::replace(&mut self.entries[index], entry);
        self.taken = self.taken + usize::from(entry.key != EMPTY) - usize::from(old.key != EMPTY);
        memory.write(Address(pic::entry_address(self.address.0, index as u32)), &entry.to_words());
    }

    /// Adds or replaces the line of a pair.
    pub fn insert(&mut self, memory: &mut Memory, pc: Address, ty: Type, words: Vec<u32>) -> Fallible<()> {
        let length = words.len() as u32;
        let line = match self.lines.get(&words) {
            Some(&line) => line,
            None => {
                let line = memory.map.lines.take(4 * words.len()).map_err(Stop::no_room)?;
                memory.write(line, &words);
                *self.lines.entry(words).or_insert(line)
            }
        };
        self.place(memory, Entry { key: pic::key(pc.0), ty, line: line.0, length });
        Ok(())
    }

    fn place(&mut self, memory: &mut Memory, entry: Entry) {
        let probes = self.probes(&entry);
        let find = |wanted: &dyn Fn(&Entry) -> bool| probes.iter().copied().find(|&index| wanted(&self.entries[index]));
        let (old, free) = (find(&|old| (old.key, old.ty) == (entry.key, entry.ty)), find(&is_free));
        let crowded = free.is_none() || 4 * self.taken >= self.entries.len();
        if old.is_none() && crowded && self.entries.len() < self.most_entries {
            let entries = self.empty(memory);
            self.entries.resize(2 * self.entries.len(), Entry::default());
            return entries.into_iter().chain([entry]).for_each(|entry| self.place(memory, entry));
        }
        // In a table that can grow no more, another pair's line goes, and is made again when next needed.
        let index = old.or(free).unwrap_or_else(|| {
            self.evictions += 1;
            probes[self.evictions % probes.len()]
        });
        if !is_free(&self.entries[index]) {
            memory.set(Variable::StaleLines, 1);
        }
        self.write(memory, index, entry);
    }

    /// Empties the table, and returns what it held.
    fn empty(&mut self, memory: &mut Memory) -> Vec<Entry> {
        let held = self.entries.iter().copied().filter(|entry| !is_free(entry)).collect();
        for index in 0..self.entries.len() {
            if self.entries[index].key != EMPTY {
                self.write(memory, index, Entry::default());
            }
        }
        held
    }

    /// Removes the lines of the send at `pc`.
    pub fn remove(&mut self, memory: &mut Memory, pc: Address) {
        for index in 0..self.entries.len() {
            if self.entries[index].key == pic::key(pc.0) {
                self.write(memory, index, Entry { key: TOMBSTONE, ..Entry::default() });
                memory.set(Variable::StaleLines, 1);
            }
        }
    }

    pub fn clear(&mut self, memory: &mut Memory) {
        self.empty(memory);
        self.lines.clear();
        memory.set(Variable::StaleLines, 1);
    }
}
