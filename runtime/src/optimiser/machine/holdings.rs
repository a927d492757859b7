//! Which value each register and slot holds at one point, and the moves that fill several places at once.

use crate::abi::{F0, Reg, T0, object};
use crate::ir::{Graph, Kind, Location, Value};

/// A value is in at most one register and one slot.
#[derive(Clone, Debug, Default)]
pub struct Holdings {
    /// Each first for words and then for doubles.
    registers: [[Option<Value>; 32]; 2],
    slots: [Vec<Option<Value>>; 2],
}

impl Holdings {
    fn in_registers(&self) -> impl Iterator<Item = (Reg, Value)> {
        let names = Reg::all().chain((0..32).map(Reg::float));
        names.zip(self.registers.as_flattened()).filter_map(|(register, held)| Some((register, (*held)?)))
    }

    fn in_slots(&self) -> impl Iterator<Item = (Location, Value)> {
        let wide = (0..).map(Location::Wide).zip(&self.slots[1]);
        (0..).map(Location::Slot).zip(&self.slots[0]).chain(wide).filter_map(|(slot, held)| Some((slot, (*held)?)))
    }

    pub fn register(&self, value: Value) -> Option<Reg> {
        self.in_registers().find(|(_, held)| *held == value).map(|(register, _)| register)
    }

    pub fn slot(&self, value: Value) -> Option<Location> {
        self.in_slots().find(|(_, held)| *held == value).map(|(slot, _)| slot)
    }

    pub fn at(&self, location: Location) -> Option<Value> {
        let class = usize::from(location.holds_double());
        match location {
            Location::Register(register) => self.registers[class][register.index()],
            Location::Slot(slot) | Location::Wide(slot) => self.slots[class].get(slot).copied().flatten(),
            _ => None,
        }
    }

    pub fn put(&mut self, location: Location, value: Value) {
        let class = usize::from(location.holds_double());
        match location {
            Location::Register(register) => self.registers[class][register.index()] = Some(value),
            Location::Slot(slot) | Location::Wide(slot) => {
                let slots = &mut self.slots[class];
                slots.resize(slots.len().max(slot + 1), None);
                slots[slot] = Some(value);
            }
            _ => unreachable!("nothing can be put there"),
        }
    }

    pub fn release(&mut self, register: Reg) {
        self.registers[usize::from(register.is_float())][register.index()] = None;
    }

    pub fn is_free(&self, register: Reg) -> bool {
        self.at(Location::Register(register)).is_none()
    }

    pub fn registers_in_use(&self) -> usize {
        self.in_registers().count()
    }

    /// The first of `preferred` that is free, or else the lowest.
    pub fn free_slot(&self, for_double: bool, preferred: impl IntoIterator<Item = Location>) -> Location {
        let all = (0..).map(if for_double { Location::Wide } else { Location::Slot });
        preferred.into_iter().chain(all).find(|&slot| self.at(slot).is_none()).expect("slots never end")
    }

    pub fn keep(&mut self, is_live: impl Fn(Value) -> bool) {
        let places = self.registers.iter_mut().flatten().chain(self.slots.iter_mut().flatten());
        places.for_each(|held| *held = held.filter(|&value| is_live(value)));
    }

    pub fn all(&self) -> impl Iterator<Item = (Location, Value)> {
        self.in_registers().map(|(register, value)| (Location::Register(register), value)).chain(self.in_slots())
    }

    /// The best place to read a value from.
    pub fn find(&self, graph: &Graph, value: Value) -> Location {
        match (graph[value].kind, self.register(value)) {
            (_, Some(register)) => Location::Register(register),
            (Kind::Constant(word), _) => {
                graph.services.register_of(object::Value(word)).map_or(Location::Constant(word), Location::Register)
            }
            (Kind::Virtual(_), _) => Location::Virtual(value),
            _ => self.slot(value).expect("a live value is somewhere"),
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
            let blocked = moves[0].0;
            let spare = Location::Register(if blocked.holds_double() { F0 } else { T0 });
            out.push((spare, blocked));
            moves.iter_mut().filter(|(_, from)| *from == blocked).for_each(|(_, from)| *from = spare);
        }
    }
}
