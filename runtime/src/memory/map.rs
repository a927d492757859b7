//! The memory map.

use std::ops::Range;

use super::placement::Placement;
use crate::abi::{Address, MAX_TYPES, VARIABLES_BYTES, parked, slots};
use crate::error::Error;

/// A range of RAM that is handed out from its ends.
#[derive(Clone, Debug)]
pub struct Region {
    name: &'static str,
    pub start: Address,
    pub next: Address,
    /// The end of what is free, which `take_last` lowers.
    pub end: Address,
    size: u32,
}

impl Region {
    pub fn new(name: &'static str, start: Address, size: u32) -> Region {
        Region { name, start, next: start, end: start + size, size }
    }

    pub fn take(&mut self, bytes: usize) -> Result<Address, Error> {
        if bytes > self.free() as usize {
            return Err(Error::Limit(format!("the {} is full ({} bytes)", self.name, self.size())));
        }
        let taken = self.next;
        self.next = taken + bytes as u32;
        Ok(taken)
    }

    pub fn take_last(&mut self, bytes: usize) -> Result<Address, Error> {
        self.clone().take(bytes)?;
        self.end = Address(self.end.0 - bytes as u32);
        Ok(self.end)
    }

    pub fn size(&self) -> u32 {
        self.size
    }

    pub fn free(&self) -> u32 {
        self.end - self.next
    }
}

/// What a language wants of the machine, besides the usual.
#[derive(Clone, Copy, Debug, Default)]
pub struct Needs {
    /// More room for objects that never move.
    pub static_bytes: u32,
    /// With any, the language switches between this many stacks, and its bytecode has an `Op::Poll` in each loop and
    /// before each function's first send. No frame checks the stack's limit, which the timer raises at the alarm.
    pub stacks: u32,
    /// Whether short pauses matter more than few collections.
    pub is_interactive: bool,
}

#[derive(Debug)]
pub struct Map {
    /// A record for each of the language's stacks, as in [`crate::abi::parked`]. Empty if it has only one.
    pub parked: Range<Address>,
    /// Under software dispatch, most of it holds the rows of megamorphic sites.
    pub pic_table: Region,
    /// The first segments of the code cache.
    pub code: Region,
    /// The first room for what belongs to code and is not run in place: lines, maps and counters.
    pub data: Region,
    /// A shape for each type.
    pub types: Region,
    /// The core's variables, then objects that never move. Code and lines point to no others. A full collection
    /// treats every word taken from the start as a value, so anything else is taken from the end.
    pub statics: Region,
    /// Last in RAM, and at least 2 KiB above every object, so that comparing with its limit can test a tag.
    pub stack: Region,
    /// Just below the statics. It ends at a whole group of the slot table.
    pub heap: Region,
    /// The usual size of a nursery.
    pub nursery: u32,
    /// See [`crate::abi::slots`].
    pub slots: Region,
    /// What `--heap` leaves over. With it the heap keeps its size, and lends nothing.
    pub spare: Option<Region>,
    /// The bytes at the heap's start that are lent, and those of them that will not come back.
    pub lent: u32,
    pub given: u32,
    pub placement: Placement,
}

const MIN_RAM: u32 = 128 << 10;

/// The oldest objects, the first young ones, the first statics and the stack's base are all used much. So that they do not
/// compete for the data cache, the heap ends and starts this far below a multiple of the step by which nurseries move.
const BELOW_STATICS: u32 = 2 << 10;
const BELOW_STEP: u32 = 5 << 10;
pub const NURSERY_STEP: u32 = 8 << 10;
/// The host's access to the variables empties the same sets of the instruction cache, so no routine starts in those.
const BEFORE_CODE: u32 = VARIABLES_BYTES.next_power_of_two();

/// A pause grows with what survives a nursery, and the share that survives falls with its size.
const NURSERY: u32 = 1 << 20;
const INTERACTIVE_NURSERY: u32 = 128 << 10;

impl Map {
    /// Gives each region a share of RAM, up to a size that most programs stay below, and the heap the rest.
    pub fn new(base: Address, ram: u32, heap: Option<u64>, needs: Needs, seed: u64) -> Result<Map, Error> {
        if ram < MIN_RAM {
            return Err(Error::Unsupported(format!(
                "Smalltalk needs ram_bytes of at least {MIN_RAM}; this machine has {ram}"
            )));
        }
        // RAM starts at a multiple of its size, so at any other base a pointer is above every type and every length.
        if base.0 == 0 {
            return Err(Error::Unsupported(format!(
                "Smalltalk cannot run with ram_base = 0, where addresses look like indices; use {ram:#x} or a multiple of it"
            )));
        }
        // The usual shares take less than three quarters of a small RAM, and less than a quarter of a large one.
        if needs.static_bytes > ram / if ram < 32 << 20 { 8 } else { 2 } {
            let bytes = needs.static_bytes;
            return Err(Error::Unsupported(format!(
                "the program's {bytes} bytes of objects need more ram_bytes than {ram}"
            )));
        }
        let is_large = ram >= 1 << 20;
        let share = |sixty_fourths: u32, most: u32| (ram / 64 * sixty_fourths).min(most);
        let (mut low, mut high, mut placement) = (base, base + ram, Placement::new(seed, ram));
        let mut below = |name, size| {
            let region = Region::new(name, low, size);
            low = region.end;
            region
        };
        let mut above = |name, size| {
            high = Address(high.0 - size - placement.before_region());
            Region::new(name, high, size)
        };
        let pic_table = below("PIC table", share(4, (ram / 32).clamp(512 << 10, 16 << 20)));
        if is_large {
            below("gap", BEFORE_CODE);
        }
        let code = below("code cache", share(25, 3 << 19));
        let stack = above("stack", share(4, 16 << 20));
        let types = above("table of types", share(1, 4 * MAX_TYPES));
        let data = above("space for lines and maps", share(5, 1 << 20));
        let static_bytes = share(8, 2 << 20) + needs.static_bytes.next_multiple_of(NURSERY_STEP);
        let statics = above("space for classes, symbols and literals", static_bytes);
        let room = high - low;
        if let Some(bytes) = heap.filter(|bytes| *bytes > u64::from(room)) {
            return Err(Error::Unsupported(format!("a heap of {bytes} bytes does not fit: RAM has room for {room}")));
        }
        let end = Address(high.0 - if is_large { BELOW_STATICS } else { 0 } - placement.before_region());
        let covered = (statics.end - low) - (statics.end - low) / 17 + slots::GROUP_BYTES;
        let slots = Region::new("slot table", low, slots::table_bytes(covered));
        let first =
            if is_large { (slots.end.0 + BELOW_STEP).next_multiple_of(NURSERY_STEP) - BELOW_STEP } else { slots.end.0 };
        let first = first + placement.before_region();
        let start = Address(heap.map_or(first, |bytes| first.max(end.0.saturating_sub(bytes as u32 & !3))));
        let mut map = Map {
            parked: base..base,
            heap: Region::new("heap", start, end - start),
            nursery: if needs.is_interactive { INTERACTIVE_NURSERY } else { NURSERY },
            spare: heap.map(|_| Region::new("spare RAM", slots.end, start - slots.end)),
            lent: 0,
            given: 0,
            pic_table,
            code,
            data,
            types,
            statics,
            stack,
            slots,
            placement,
        };
        map.statics.take(VARIABLES_BYTES as usize)?;
        map.parked = map.statics.take((needs.stacks * parked::BYTES) as usize)?..map.statics.next;
        Ok(map)
    }

    /// Whether the language has [`Needs::stacks`].
    pub fn polls(&self) -> bool {
        !self.parked.is_empty()
    }

    /// The stacks share their region equally.
    pub fn bytes_per_stack(&self) -> u32 {
        self.stack.size / ((self.parked.end - self.parked.start) / parked::BYTES).max(1)
    }

    /// Of the stack that has this `sp`.
    pub fn top_of_stack(&self, sp: Address) -> Address {
        self.stack.start + (sp - self.stack.start).max(1).next_multiple_of(self.bytes_per_stack())
    }

    /// A limit of the stack at which every poll goes off.
    pub fn raised_limit(&self) -> Address {
        self.stack.end + 4
    }

    /// The addresses and the name of each part.
    pub fn regions(&self) -> impl Iterator<Item = (Range<Address>, &'static str)> {
        let Map { pic_table, code, data, types, statics, stack, heap, slots, .. } = self;
        [pic_table, code, data, types, statics, stack, heap, slots]
            .map(|it| (it.start..it.start + it.size, it.name))
            .into_iter()
    }

    /// The size of the heap, less what is lent.
    pub fn usable_heap(&self) -> u32 {
        self.heap.size - self.lent
    }

    /// The address of the slot table's entry for an address. The last is for the end of the statics.
    pub fn entry(&self, address: u32) -> u32 {
        let groups = ((self.statics.start.0 + self.statics.size) >> slots::GROUP_SHIFT)
            .wrapping_sub(address >> slots::GROUP_SHIFT)
            + 1;
        self.slots.end.0.wrapping_sub(groups << slots::ENTRY_SHIFT)
    }

    /// Room for data that can be done without. Half of the statics stay free of it.
    pub fn spare_statics(&mut self, bytes: usize) -> Option<Address> {
        let spare = self.statics.free().saturating_sub(self.statics.size / 2);
        (bytes <= spare as usize).then(|| self.statics.take_last(bytes).ok()).flatten()
    }

    /// With RAM at the most negative addresses and the stack above all objects, its limit parts pointers from integers.
    pub fn has_floor(&self) -> bool {
        self.pic_table.start.0 == 1 << 31 && self.data.start + 2048 <= self.stack.start
    }

    /// The value of `gp`.
    pub fn global_pointer(&self) -> Address {
        self.statics.start + 2048
    }
}
