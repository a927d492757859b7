//! The core's RAM: how it is divided, and how the host reaches it.

mod access;
pub mod heap;
mod map;
#[cfg(test)]
mod tests;

pub use access::Memory;
pub use heap::{HEADROOM_SHIFT, LOAN, Loan, free_bytes, withhold};
pub use map::{Map, Needs, Region};
