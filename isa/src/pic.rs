//! The PIC table: the structure in memory that maps <PC, type> to a line.

/// The 32-bit type that a send supplies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Type(pub u32);

impl Type {
    /// The type of a tagged integer, and of a failed tagged instruction.
    pub const SMALL_INTEGER: Type = Type(0);
}

/// `sendi` can name the types below this.
pub const NAMED_TYPES: u32 = 4096;
/// The most words behind `sendi` that its lines can skip.
pub const MAX_SKIPPED: u32 = 31;

/// The size of a table entry.
pub const ENTRY_BYTES: u32 = 16;
/// A search reads at most this many entries.
pub const MAX_PROBES: u32 = 16;
/// The bits that `mpicmask` has, which bound the table at 2^20 entries.
pub const MASK_BITS: u32 = 20;
/// The key of an entry that was never used. It ends a search.
pub const EMPTY: u32 = 0;
/// A key that matches no send and does not end a search, for removed entries.
pub const TOMBSTONE: u32 = 2;

/// The key of the entries of the send at `pc`.
pub const fn key(pc: u32) -> u32 {
    pc | 1
}

/// The index of the first entry to probe, before masking.
pub const fn hash(pc: u32, ty: Type) -> u32 {
    (pc >> 2) ^ (ty.0 << 3) ^ (ty.0 >> 5)
}

/// The indices that a search for <`pc`, `ty`> visits, in order, in a table whose `mpicmask` is `mask`.
pub fn probes(pc: u32, ty: Type, mask: u32) -> impl Iterator<Item = u32> {
    (0..MAX_PROBES).map(move |probe| hash(pc, ty).wrapping_add(probe) & mask)
}

/// The address of entry `index` in a table whose `mpictable` is `table`.
pub const fn entry_address(table: u32, index: u32) -> u32 {
    table | (index * ENTRY_BYTES)
}

/// One entry of the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    /// [`key`] of the send's PC, [`EMPTY`] or [`TOMBSTONE`].
    pub key: u32,
    pub ty: Type,
    /// The address of the line's first instruction.
    pub line: u32,
    /// The number of instructions in the line.
    pub length: u32,
}

impl Entry {
    /// The entry's words in memory order.
    pub const fn to_words(self) -> [u32; 4] {
        [self.key, self.ty.0, self.line, self.length]
    }

    pub const fn from_words([key, ty, line, length]: [u32; 4]) -> Entry {
        Entry { key, ty: Type(ty), line, length }
    }
}
