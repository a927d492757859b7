//! A part of the code cache that `jal` reaches across. Code fills it from the bottom, and its safepoints from the top.
//!
//! Its last words describe it to the collector, and lead to the next segment's.

use std::collections::HashMap;

use crate::abi::Address;
use crate::error::Error;
use crate::memory::{Map, Memory, Region};

pub const MAX_BYTES: u32 = 1 << 20;

/// Offsets in the description: where the next one is, the segment's start, and its lowest safepoint. A safepoint is a
/// code address and that of its map, and the highest code address comes first.
pub const NEXT: i32 = 0;
pub const START: i32 = 4;
pub const SAFEPOINTS: i32 = 8;
const DESCRIPTION_BYTES: u32 = 16;

/// Where the memory map has more than one segment, the second is for hot code. Side by side, that competes less for the
/// instruction cache than it would among the copier's.
pub const HOT: usize = 1;
const HOT_BYTES: u32 = MAX_BYTES / 4;

/// The sizes of the memory map's own segments.
pub fn sizes(map: &Map) -> Vec<u32> {
    match map.code.size() {
        size @ ..=MAX_BYTES => vec![size],
        size => vec![MAX_BYTES - HOT_BYTES, HOT_BYTES, size - MAX_BYTES],
    }
}

/// The description of the first segment, where the collector starts.
pub fn first_description(map: &Map) -> Address {
    map.code.start + (sizes(map)[0] - DESCRIPTION_BYTES)
}

pub struct Segment {
    pub room: Region,
    /// By the jump that each completes: whether that writes `T3`, and its target.
    pub veneers: HashMap<(bool, Address), Address>,
}

impl Segment {
    /// An empty segment, which follows `previous` if there is one.
    pub fn open(memory: &mut Memory, start: Address, size: u32, previous: Option<&Segment>) -> Segment {
        let room = Region::new("code cache", start, size - DESCRIPTION_BYTES);
        previous.into_iter().for_each(|previous| memory.write(previous.description() + NEXT as u32, &[room.end.0]));
        memory.write(room.end, &[0, start.0, room.end.0]);
        Segment { room, veneers: HashMap::new() }
    }

    fn description(&self) -> Address {
        self.room.start + self.room.size()
    }

    pub fn size(&self) -> u32 {
        self.room.size() + DESCRIPTION_BYTES
    }

    pub fn contains(&self, address: Address) -> bool {
        address - self.room.start < self.room.size()
    }

    /// Takes room for code with this many safepoints. Returns the code's address, and the end of theirs.
    pub fn take(&mut self, bytes: u32, safepoints: usize) -> Result<(Address, Address), Error> {
        self.room.clone().take(bytes as usize + 8 * safepoints)?;
        let end = self.room.end;
        self.room.take_last(8 * safepoints)?;
        Ok((self.room.take(bytes as usize)?, end))
    }

    /// Shows the collector all the safepoints that there is room taken for.
    pub fn publish(&self, memory: &mut Memory) {
        memory.write(self.description() + SAFEPOINTS as u32, &[self.room.end.0]);
    }
}
