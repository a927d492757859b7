//! Where paths meet. The first path to arrive chooses the state, and every path conforms to it.
//!
//! No path has to wait for another, so basic blocks can be copied in any order. The choice affects only speed.

use fixedbitset::FixedBitSet;

use super::state::{Entry, Location, State};
use crate::abi::{Address, RA, Reg, SP, T0, VALUES, Value, frame, registers};
use crate::code::{Asm, Emit, Safepoint};
use crate::dispatch::Unsaved;

/// What the other paths to a join are expected to do on their way.
pub struct OtherPaths {
    pub is_loop: bool,
    pub calls: bool,
    pub assigned: FixedBitSet,
}

impl State {
    /// A state near this one that any other can conform to: no constants, aliases or shared registers.
    pub fn for_join(&self, live: &FixedBitSet, others: &OtherPaths) -> State {
        let mut join = self.clone();
        join.framed |= others.is_loop && others.calls;
        let (mut free, mut unplaced) = (VALUES.to_vec(), Vec::new());
        for (index, entry) in self.entries.iter().enumerate() {
            let assigned = others.assigned.contains(index);
            let in_frame = match others.is_loop {
                true => others.calls && !assigned,
                false => entry.location == Location::Frame || entry.saved && others.calls && !assigned,
            };
            join.entries[index] = if index < self.slots && !live[index] {
                Location::Dead.into()
            } else if in_frame {
                Location::Frame.into()
            } else {
                let own = self.entries[self.source(index)].location;
                let kept = free.iter().position(|&register| own == Location::Register(register));
                unplaced.extend(kept.is_none().then_some(index));
                let location = kept.map_or(Location::Dead, |position| Location::Register(free.remove(position)));
                Entry { location, saved: entry.saved && !assigned, integer: false }
            };
        }
        let mut free = free.into_iter();
        for index in unplaced {
            match free.next() {
                Some(register) => join.entries[index].location = Location::Register(register),
                None => (join.entries[index], join.framed) = (Location::Frame.into(), true),
            }
        }
        join
    }

    /// Emits the code that takes the activation from this state to `goal`.
    pub fn conform(mut self, asm: &mut Asm, goal: &State) {
        if goal.framed {
            self.build_frame(asm);
        }
        let mut wanted: Vec<(Reg, usize)> = Vec::new();
        for (index, entry) in goal.entries.iter().enumerate() {
            if entry.saved && !self.entries[index].saved {
                let value = self.read(asm, index, T0);
                asm.sw(value, SP, self.word(frame::entry(index)));
            }
            if let Location::Register(register) = entry.location
                && wanted.iter().all(|(taken, _)| *taken != register)
            {
                wanted.push((register, index));
            }
        }
        self.shuffle(asm, wanted);
        if !goal.framed {
            self.leave_frame(asm);
        }
    }

    /// As between the copier's code and optimised code: every live slot and the whole stack are in the frame.
    pub fn in_frame(&self, entries: usize, is_live: impl Fn(usize) -> bool) -> State {
        let mut state = self.clone();
        state.entries =
            (0..entries).map(|entry| if is_live(entry) { Location::Frame } else { Location::Dead }.into()).collect();
        state.framed = true;
        state
    }

    /// Emits code that leaves the values in the frame, and the frame just below `sp`.
    pub fn hand_over(&self, asm: &mut Asm, is_live: impl Fn(usize) -> bool) {
        let mut goal = self.in_frame(self.entries.len(), is_live);
        self.clone().conform(asm, &goal);
        goal.leave_frame(asm);
    }

    /// Each entry's value, given those of the registers and the words of any frame.
    pub fn values(&self, in_register: impl Fn(Reg) -> Value, frame: &[u32]) -> Vec<Option<Value>> {
        let value = |entry: usize| match self.entries[entry].location {
            Location::Constant(value) => Some(value),
            Location::Register(register) => Some(in_register(register)),
            Location::Frame => Some(Value(frame[self.word(frame::entry(entry)) as usize / 4])),
            Location::Dead | Location::Alias(_) => None,
        };
        (0..self.entries.len()).map(|entry| value(self.source(entry))).collect()
    }
}

impl Unsaved for State {
    fn safepoint(&self) -> Safepoint {
        State::safepoint(self)
    }

    fn call_and_restore(&self, asm: &mut Asm, operands: &[Reg], result: Reg, callee: Address) {
        let (mut state, mut after) = (self.clone(), self.clone());
        operands.iter().for_each(|&operand| state.push(Location::Register(operand)));
        state.prepare_call(asm, operands.len(), None);
        asm.jal(RA, callee);
        state.returned(asm);
        after.push(if result == registers::ZERO { Location::Dead } else { Location::Register(result) });
        state.conform(asm, &after);
    }
}
