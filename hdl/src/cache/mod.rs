//! The instruction and data caches and the way to memory. Only the sequencer and the write buffer start transfers.

mod array;
pub(crate) mod bus;
pub(crate) mod data;
pub(crate) mod instruction;
pub(crate) mod port;
mod write_buffer;
