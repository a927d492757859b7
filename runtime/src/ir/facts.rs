//! What is known of values at one point of HIR: their types, the ranges of integers, and which is at most which.
//!
//! Only the latest facts are kept, so that the cost of a block does not grow with the size of the graph.

use super::graph::Graph;
use super::op::Cond;
use super::types::Types;
use super::value::Value;
use crate::abi::{object, types};

const MAX_FACTS: usize = 48;
const MAX_ORDERS: usize = 16;
/// The difference between two neighbouring small integers, as words.
const STEP: i64 = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    pub types: Types,
    /// Bounds of the tagged word, if it is a small integer.
    pub low: i64,
    pub high: i64,
}

impl Fact {
    pub const LOWEST: i64 = i32::MIN as i64;
    pub const HIGHEST: i64 = i32::MAX as i64 - 1;

    pub fn of(types: Types) -> Fact {
        Fact { types, low: Fact::LOWEST, high: Fact::HIGHEST }
    }

    pub fn between(low: i64, high: i64) -> Fact {
        Fact::of(Types::integer()).within(low, high)
    }

    /// What the value's definition says by itself.
    pub fn declared(graph: &Graph, value: Value) -> Fact {
        match graph.constant(value).filter(|word| word & 1 == 0) {
            Some(word) => Fact::between(word.into(), word.into()),
            None => Fact::of(graph[value].types.clone()),
        }
    }

    pub fn within(mut self, low: i64, high: i64) -> Fact {
        (self.low, self.high) = (self.low.max(low), self.high.min(high));
        if self.low > self.high { Fact::of(self.types.without(&Types::integer())) } else { self }
    }

    pub fn is_integer(&self) -> bool {
        self.types.only() == Some(types::SMALL_INTEGER)
    }

    pub fn intersect(&self, other: &Fact) -> Fact {
        Fact { types: self.types.intersect(&other.types), ..*self }.within(other.low, other.high)
    }

    pub fn union(&self, other: &Fact) -> Fact {
        let ranges = [self, other].into_iter().filter(|fact| fact.types.contains(types::SMALL_INTEGER));
        let range = ranges.map(|fact| (fact.low, fact.high)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = range.unwrap_or((Fact::LOWEST, Fact::HIGHEST));
        Fact { types: self.types.union(&other.types), low, high }
    }

    /// The one value that it allows, if there is just one.
    pub fn constant(&self, graph: &mut Graph) -> Option<Value> {
        match self.is_integer() {
            true => (self.low == self.high).then(|| graph.word(self.low as u32)),
            false => graph.sole(self.types.only()?),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// The oldest first.
    known: Vec<(Value, Fact)>,
    /// The first of each pair is at most the second.
    orders: Vec<(Value, Value)>,
}

impl Facts {
    /// `base` gives what holds of a value everywhere.
    pub fn get(&self, value: Value, base: &impl Fn(Value) -> Fact) -> Fact {
        self.known.iter().rfind(|(known, _)| *known == value).map_or_else(|| base(value), |(_, fact)| fact.clone())
    }

    pub fn at_most(&self, low: Value, high: Value, base: &impl Fn(Value) -> Fact) -> bool {
        low == high || self.orders.contains(&(low, high)) || self.get(low, base).high <= self.get(high, base).low
    }

    /// Returns whether any value satisfies all that is now known.
    fn narrow(&mut self, value: Value, base: &impl Fn(Value) -> Fact, by: impl FnOnce(Fact) -> Fact) -> bool {
        let fact = by(self.get(value, base));
        let possible = !fact.types.is_empty();
        self.known.retain(|(known, _)| *known != value);
        if fact != base(value) {
            self.known.push((value, fact));
            self.known.drain(..self.known.len().saturating_sub(MAX_FACTS));
        }
        possible
    }

    fn order(&mut self, low: Value, high: Value, gap: i64, base: &impl Fn(Value) -> Fact) -> bool {
        if gap > 0 && self.at_most(high, low, base) {
            return false;
        }
        let (least, most) = (self.get(low, base).low + gap, self.get(high, base).high - gap);
        self.orders.push((low, high));
        self.orders.drain(..self.orders.len().saturating_sub(MAX_ORDERS));
        self.narrow(low, base, |fact| fact.within(Fact::LOWEST, most))
            && self.narrow(high, base, |fact| fact.within(least, Fact::HIGHEST))
    }

    /// Learns that a condition is `truth`, and returns whether it can be.
    pub fn learn(
        &mut self,
        graph: &Graph,
        cond: &Cond,
        operands: &[Value],
        truth: bool,
        base: &impl Fn(Value) -> Fact,
    ) -> bool {
        let (a, b) = (operands[0], operands[operands.len() - 1]);
        match (cond, truth) {
            (Cond::Is(types), _) => {
                let allowed = Fact::of(if truth { types.clone() } else { types.complement() });
                self.narrow(a, base, |fact| fact.intersect(&allowed))
            }
            (Cond::Eq, true) | (Cond::Ne, false) => self.same(graph, a, b, base),
            (Cond::Eq, false) | (Cond::Ne, true) => {
                a != b && self.differs(graph, a, b, base) && self.differs(graph, b, a, base)
            }
            (Cond::Lt, true) | (Cond::Ge, false) => self.order(a, b, STEP, base),
            (Cond::Lt, false) | (Cond::Ge, true) => self.order(b, a, 0, base),
            (Cond::Index, true) => {
                let first = Fact::between(object::Value::small(1).0.into(), Fact::HIGHEST);
                self.narrow(a, base, |fact| fact.intersect(&first)) && self.order(a, b, 0, base)
            }
            (Cond::Index, false) => {
                let index = self.get(a, base);
                !(index.is_integer() && index.low > 0 && self.at_most(a, b, base))
            }
            (Cond::Ltu | Cond::Geu, _) => {
                let (value, limit) = (self.get(a, base), self.get(b, base));
                match (*cond == Cond::Ltu) == truth {
                    true if limit.low >= 0 => self.narrow(a, base, |fact| fact.within(0, limit.high - STEP)),
                    true => true,
                    false => !(value.is_integer() && value.low >= 0 && value.high < limit.low),
                }
            }
        }
    }

    /// A value learns only from a constant, so that whatever is known of it comes from a test that names it.
    fn same(&mut self, graph: &Graph, a: Value, b: Value, base: &impl Fn(Value) -> Fact) -> bool {
        let both = self.get(a, base).intersect(&self.get(b, base));
        match (graph.constant(a), graph.constant(b)) {
            (Some(_), Some(_)) => a == b,
            (None, None) => !both.types.is_empty(),
            (None, Some(_)) => self.narrow(a, base, |_| both),
            (Some(_), None) => self.narrow(b, base, |_| both),
        }
    }

    fn differs(&mut self, graph: &Graph, value: Value, from: Value, base: &impl Fn(Value) -> Fact) -> bool {
        let (Some(word), Some(ty)) = (graph.constant(from).map(i64::from), graph[from].types.only()) else {
            return true;
        };
        self.narrow(value, base, |fact| match ty {
            types::SMALL_INTEGER => {
                let (low, high) = (fact.low, fact.high);
                fact.within(low + STEP * i64::from(low == word), high - STEP * i64::from(high == word))
            }
            _ if graph.sole(ty).is_some() => Fact { types: fact.types.without(&Types::one(ty)), ..fact },
            _ => fact,
        })
    }

    /// Keeps what also holds on another path.
    pub fn meet(&mut self, other: &Facts) {
        self.known.retain_mut(|(value, fact)| {
            let theirs = other.known.iter().find(|(known, _)| known == value);
            theirs.map(|(_, theirs)| *fact = fact.union(theirs)).is_some()
        });
        self.orders.retain(|order| other.orders.contains(order));
    }
}
