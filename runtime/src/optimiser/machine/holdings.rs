//! Which value each register and slot holds at one point, and the moves that fill several places at once.

use crate::abi::{Reg, T0, object};
use crate::ir::{Graph, Kind, Location, Value};

/// A value is in at most one register and one slot.
#[derive(Clone, Debug, Default)]
pub struct Holdings {
    pub registers: [Option<Value>; 32],
    pub slots: Vec<Option<Value>>,
}

impl Holdings {
    pub fn register(&self, value: Value) -> Option<Reg> {
        self.registers.iter().position(|held| *held == Some(value)).map(|index| Reg::from_field(index as u32))
    }

    pub fn slot(&self, value: Value) -> Option<usize> {
        self.slots.iter().position(|held| *held == Some(value))
    }

    pub fn at(&self, location: Location) -> Option<Value> {
        match location {
            Location::Register(register) => self.registers[register.index()],
            Location::Slot(slot) => self.slots.get(slot).copied().flatten(),
            _ => None,
        }
    }

    pub fn put(&mut self, location: Location, value: Value) {
        match location {
            Location::Register(register) => self.registers[register.index()] = Some(value),
            Location::Slot(slot) => {
                self.slots.resize(self.slots.len().max(slot + 1), None);
                self.slots[slot] = Some(value);
            }
            _ => unreachable!("nothing can be put there"),
        }
    }

    pub fn is_free(&self, register: Reg) -> bool {
        self.registers[register.index()].is_none()
    }

    /// The first of `preferred` that is free, or else the lowest.
    pub fn free_slot(&self, preferred: impl IntoIterator<Item = usize>) -> usize {
        preferred.into_iter().chain(0..).find(|&slot| self.at(Location::Slot(slot)).is_none()).expect("slots never end")
    }

    pub fn keep(&mut self, is_live: impl Fn(Value) -> bool) {
        self.registers.iter_mut().chain(&mut self.slots).for_each(|held| *held = held.filter(|&value| is_live(value)));
    }

    pub fn all(&self) -> impl Iterator<Item = (Location, Value)> {
        let registers = Reg::all().map(Location::Register).zip(&self.registers);
        let slots = (0..).map(Location::Slot).zip(&self.slots);
        registers.chain(slots).filter_map(|(location, held)| Some((location, (*held)?)))
    }

    /// The best place to read a value from.
    pub fn find(&self, graph: &Graph, value: Value) -> Location {
        match (graph[value].kind, self.register(value)) {
            (_, Some(register)) => Location::Register(register),
            (Kind::Constant(word), _) => {
                graph.services.register_of(object::Value(word)).map_or(Location::Constant(word), Location::Register)
            }
            (Kind::Virtual(_), _) => Location::Virtual(value),
            _ => Location::Slot(self.slot(value).expect("a live value is somewhere")),
        }
    }

    /// Appends moves that put each value in its place, as if all at once.
    pub fn shuffle(&self, graph: &Graph, wanted: &[(Location, Value)], out: &mut Vec<(Location, Location)>) {
        let missing = wanted.iter().filter(|&&(to, value)| self.at(to) != Some(value));
        let mut moves: Vec<(Location, Location)> = missing.map(|&(to, value)| (to, self.find(graph, value))).collect();
        // Loads go first where they can, so that their results are not needed at once.
        moves.sort_by_key(|(_, from)| !matches!(from, Location::Slot(_)));
        while !moves.is_empty() {
            if let Some(ready) = moves.iter().position(|(to, _)| moves.iter().all(|(_, from)| from != to)) {
                out.push(moves.remove(ready));
                continue;
            }
            let (blocked, spare) = (moves[0].0, Location::Register(T0));
            out.push((spare, blocked));
            moves.iter_mut().filter(|(_, from)| *from == blocked).for_each(|(_, from)| *from = spare);
        }
    }
}
