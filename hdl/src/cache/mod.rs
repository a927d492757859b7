//! The instruction and data caches and the way to memory. Only the sequencer starts bus traffic, one transfer at a time.

mod array;
pub(crate) mod bus;
pub(crate) mod data;
pub(crate) mod instruction;
pub(crate) mod port;
