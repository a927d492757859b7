//! Addresses in the core's memory.

use std::fmt;
use std::ops::{Add, Sub};

/// A byte address. Arithmetic wraps, as the core's does.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address(pub u32);

impl Add<u32> for Address {
    type Output = Address;

    fn add(self, bytes: u32) -> Address {
        Address(self.0.wrapping_add(bytes))
    }
}

impl Sub for Address {
    type Output = u32;

    fn sub(self, base: Address) -> u32 {
        self.0.wrapping_sub(base.0)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#010x}", self.0)
    }
}

impl fmt::Debug for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
