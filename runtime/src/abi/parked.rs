//! The record of a stack, in a language that has several. A stack that is parked waits at a return address; collections
//! update its values, and reclaims its addresses.
//!
//! Each word of a record is a value or an even address. The front end has the words from `OWN` on.

/// Its `sp`, or 0 unless it is parked.
pub const SP: i32 = 0;
pub const RA: i32 = 4;
pub const OWN: i32 = 8;
pub const BYTES: u32 = 40;
