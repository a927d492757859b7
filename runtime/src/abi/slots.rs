//! The slot table: two words for each *group* of 32 words of the heap and the statics.
//!
//! Between collections a bit of `MASK` remembers an old slot that may point to a young object, and `LINK` chains the groups
//! that have any. Every old slot that points to a young object is remembered. A full collection has its own use for both.

pub const GROUP_SHIFT: i32 = 7;
pub const GROUP_BYTES: u32 = 1 << GROUP_SHIFT;
pub const ENTRY_SHIFT: i32 = 3;
pub const ENTRY_BYTES: i32 = 1 << ENTRY_SHIFT;

pub const MASK: i32 = 0;
pub const LINK: i32 = 4;

/// The bytes of table for this many of objects.
pub fn table_bytes(bytes: u32) -> u32 {
    (bytes.div_ceil(GROUP_BYTES) + 1) << ENTRY_SHIFT
}
