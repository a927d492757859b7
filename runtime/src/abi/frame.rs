//! The layout of a frame, from its top down: the return address, two words for non-local return, then an entry for
//! each slot and each stack position. Counting from the top lets an activation change its frame's size.

/// Offsets from a frame's top, which is the caller's `sp`.
pub const RETURN_ADDRESS: i32 = -4;
/// In a home: the top of the next older home, or 0.
pub const OUTER_HOME: i32 = -8;
/// In a home: the tagged number by which its blocks know it.
pub const HOME_SERIAL: i32 = -12;

pub fn entry(index: usize) -> i32 {
    HOME_SERIAL - 4 - 4 * index as i32
}

pub fn bytes(entries: usize) -> i32 {
    -HOME_SERIAL + 4 * entries as i32
}
