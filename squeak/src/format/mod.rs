//! The file format of images: version 6502, with 32-bit words in either byte order.

mod read;
pub mod snapshot;
mod write;

pub use read::{MAX_FILE_BYTES, read};
pub use write::write;
