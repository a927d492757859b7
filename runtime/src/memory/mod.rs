//! The core's RAM: how it is divided, and how the host reaches it.

mod access;
mod gauge;
pub mod heap;
mod map;
mod placement;
mod remembered;
#[cfg(test)]
mod tests;

pub use access::Memory;
pub use gauge::HeapReading;
pub use heap::{HEADROOM_SHIFT, LOAN, Loan, free_bytes};
pub use map::{Map, NURSERY_STEP, Needs, Region};
pub use placement::Placement;
