//! Which number each new type gets. Either kind of dispatch has the order that suits it.

use std::collections::HashMap;
use std::ops::Range;

use super::ids::ClassId;
use crate::abi::{Type, types};

/// Odd, so that it visits every number; near 2048 divided by the golden ratio.
const STRIDE: u32 = 1265;
/// The numbers that a family reserves at a time.
const BATCH: u32 = 8;

#[derive(Default)]
pub struct Numbering {
    /// How many numbers are scattered, if any: a power of two.
    span: Option<u32>,
    next: u32,
    reserved: HashMap<ClassId, Range<u32>>,
    /// No more are reserved from here on, so that a small table of types is not wasted.
    plenty: u32,
}

impl Numbering {
    /// A site's lines lie eight entries of the PIC table apart for each step in type, so with consecutive numbers the
    /// lines of neighbouring sites would crowd one part of it. Instead, numbers stride through all that one `li` makes.
    pub fn scattered(most: u32) -> Numbering {
        Numbering { span: Some(1 << most.min(2048).ilog2()), ..Numbering::default() }
    }

    /// Classes that are made in turn get consecutive numbers, and so do those of a family that come at different times.
    pub fn ordered(most: u32) -> Numbering {
        Numbering { next: types::METACLASS.0 + 1, plenty: most / 4, ..Numbering::default() }
    }

    pub fn take(&mut self, family: Option<ClassId>) -> Type {
        if let Some(family) = family.filter(|_| self.next < self.plenty) {
            let left = self.reserved.entry(family).or_default();
            if left.start == left.end {
                (*left, self.next) = (self.next..self.next + BATCH, self.next + BATCH);
            }
            return Type(left.next().expect("it is not empty"));
        }
        loop {
            let step = self.next;
            self.next += 1;
            let number = self.span.filter(|&span| step < span).map_or(step, |span| step * STRIDE % span);
            if number > types::METACLASS.0 {
                return Type(number);
            }
        }
    }
}
