//! Sets of types: finite, or all but finitely many.

use smallvec::SmallVec;

use crate::abi::{Type, types};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Types {
    /// Sorted.
    listed: SmallVec<[Type; 4]>,
    all_but: bool,
}

impl Types {
    pub fn any() -> Types {
        Types { listed: SmallVec::new(), all_but: true }
    }

    pub fn of(types: impl IntoIterator<Item = Type>) -> Types {
        let mut listed: SmallVec<[Type; 4]> = types.into_iter().collect();
        listed.sort_unstable();
        listed.dedup();
        Types { listed, all_but: false }
    }

    pub fn one(ty: Type) -> Types {
        Types::of([ty])
    }

    pub fn integer() -> Types {
        Types::one(types::SMALL_INTEGER)
    }

    pub fn booleans() -> Types {
        Types::of([types::FALSE, types::TRUE])
    }

    pub fn contains(&self, ty: Type) -> bool {
        self.listed.contains(&ty) != self.all_but
    }

    pub fn finite(&self) -> Option<&[Type]> {
        (!self.all_but).then_some(&self.listed)
    }

    pub fn only(&self) -> Option<Type> {
        self.finite().filter(|types| types.len() == 1).map(|types| types[0])
    }

    pub fn is_empty(&self) -> bool {
        !self.all_but && self.listed.is_empty()
    }

    pub fn complement(&self) -> Types {
        Types { all_but: !self.all_but, ..self.clone() }
    }

    fn combine(&self, other: &Types, both: fn(bool, bool) -> bool) -> Types {
        let all_but = both(self.all_but, other.all_but);
        let mentioned = self.listed.iter().chain(&other.listed).copied();
        Types { all_but, ..Types::of(mentioned.filter(|&ty| both(self.contains(ty), other.contains(ty)) != all_but)) }
    }

    pub fn intersect(&self, other: &Types) -> Types {
        self.combine(other, |a, b| a && b)
    }

    pub fn union(&self, other: &Types) -> Types {
        self.combine(other, |a, b| a || b)
    }

    pub fn without(&self, other: &Types) -> Types {
        self.combine(other, |a, b| a && !b)
    }
}

impl std::fmt::Display for Types {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let listed: Vec<u32> = self.listed.iter().map(|ty| ty.0).collect();
        write!(f, "{}{listed:?}", if self.all_but { "not " } else { "" })
    }
}
