//! Sends in plain RV32IM: one table for all sites with many types, packed by row displacement (Driesen and Hölzle, 1995).
//!
//! A site has a row, in which each of its types has an entry: the type, and the address of its line. Rows overlap wherever
//! their entries do not. No two start at one place, so an entry that holds the type sought is the site's own.
//!
//! Invariant: whatever type a site meets, the entry that it reads has been written. No object has the type 0.

use fixedbitset::FixedBitSet;

use crate::abi::{Address, Type};
use crate::memory::Memory;

pub const ENTRY_SHIFT: i32 = 3;

pub struct Rows {
    start: Address,
    /// A row that started here would not have room for every type.
    limit: usize,
    starts: FixedBitSet,
    taken: FixedBitSet,
    /// The start of the highest row, and the number of entries that have been cleared.
    highest: Option<usize>,
    cleared: usize,
}

pub struct Row {
    start: usize,
    keys: Vec<Type>,
}

impl Rows {
    pub fn new(memory: &Memory, start: Address, bytes: u32) -> Rows {
        let entries = (bytes >> ENTRY_SHIFT) as usize;
        let limit = entries.saturating_sub(memory.map.types.size() as usize / 4);
        let (starts, taken) = (FixedBitSet::with_capacity(limit), FixedBitSet::with_capacity(entries));
        Rows { start, limit, starts, taken, highest: None, cleared: 0 }
    }

    fn entry(&self, index: usize) -> Address {
        self.start + ((index as u32) << ENTRY_SHIFT)
    }

    pub fn address(&self, row: &Row) -> Address {
        self.entry(row.start)
    }

    /// An empty row with room for `keys`. One that has had to move looks further out, where there are fewer others.
    pub fn find(&self, keys: &[Type], moves: usize) -> Option<Row> {
        let suits = |&start: &usize| !self.starts[start] && keys.iter().all(|key| !self.taken[start + key.0 as usize]);
        (256 * moves * moves..self.limit).find(suits).map(|start| Row { start, keys: Vec::new() })
    }

    pub fn has_room(&self, row: &Row, key: Type) -> bool {
        !self.taken[row.start + key.0 as usize] || row.keys.contains(&key)
    }

    pub fn set(&mut self, memory: &mut Memory, row: &mut Row, key: Type, line: Address) {
        let index = row.start + key.0 as usize;
        self.clear_below(memory, index + 1);
        self.starts.insert(row.start);
        self.highest = self.highest.max(Some(row.start));
        row.keys.extend((!self.taken.put(index)).then_some(key));
        memory.write(self.entry(index), &[key.0, line.0]);
    }

    pub fn remove(&mut self, memory: &mut Memory, row: Row) {
        self.starts.remove(row.start);
        for index in row.keys.into_iter().map(|key| row.start + key.0 as usize) {
            self.taken.remove(index);
            memory.write(self.entry(index), &[0]);
        }
    }

    /// To be called before the core runs, with one more than the highest type.
    pub fn cover(&mut self, memory: &mut Memory, types: u32) {
        self.clear_below(memory, self.highest.map_or(0, |highest| highest + types as usize));
    }

    /// A board's RAM starts with any contents.
    fn clear_below(&mut self, memory: &mut Memory, end: usize) {
        memory.write(self.entry(self.cleared), &vec![0; 2 * end.saturating_sub(self.cleared)]);
        self.cleared = self.cleared.max(end);
    }
}
