//! The name of a value in a graph.

use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(pub u32);

pub type Values = SmallVec<[Value; 3]>;

impl Value {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}
