//! Where paths meet. The first path to arrive chooses the state, and every path conforms to it.
//!
//! No path has to wait for another, so basic blocks can be copied in any order. The choice affects only speed.

use fixedbitset::FixedBitSet;
use picmode_isa::Reg;

use super::state::{Entry, Home, State};
use crate::vm::asm::{Asm, Emit};
use crate::vm::frame;
use crate::vm::registers::{SP, T0, VALUES};

/// What the other paths to a join are expected to do on their way.
pub(super) struct Outlook {
    pub is_loop: bool,
    pub calls: bool,
    pub assigned: FixedBitSet,
}

impl State {
    /// A state near this one that any other can conform to: no constants, aliases or shared registers.
    pub(super) fn for_join(&self, live: &FixedBitSet, outlook: &Outlook) -> State {
        let mut join = self.clone();
        join.framed |= outlook.is_loop && outlook.calls;
        let (mut free, mut homeless) = (VALUES.to_vec(), Vec::new());
        for (index, entry) in self.entries.iter().enumerate() {
            let assigned = outlook.assigned.contains(index);
            let in_frame = match outlook.is_loop {
                true => outlook.calls && !assigned,
                false => entry.home == Home::Frame || entry.saved && outlook.calls && !assigned,
            };
            join.entries[index] = if index < self.slots && !live[index] {
                Home::Dead.into()
            } else if in_frame {
                Home::Frame.into()
            } else {
                let own = self.entries[self.source(index)].home;
                let kept = free.iter().position(|&register| own == Home::Register(register));
                homeless.extend(kept.is_none().then_some(index));
                let home = kept.map_or(Home::Dead, |position| Home::Register(free.remove(position)));
                Entry { home, saved: entry.saved && !assigned, integer: false }
            };
        }
        let mut free = free.into_iter();
        for index in homeless {
            match free.next() {
                Some(register) => join.entries[index].home = Home::Register(register),
                None => (join.entries[index], join.framed) = (Home::Frame.into(), true),
            }
        }
        join
    }

    /// Emits the code that takes the activation from this state to `goal`.
    pub(super) fn conform(mut self, asm: &mut Asm, goal: &State) {
        if goal.framed {
            self.build_frame(asm);
        }
        let mut wanted: Vec<(Reg, usize)> = Vec::new();
        for (index, entry) in goal.entries.iter().enumerate() {
            if entry.saved && !self.entries[index].saved {
                let value = self.read(asm, index, T0);
                asm.sw(value, SP, self.word(frame::entry(index)));
            }
            if let Home::Register(register) = entry.home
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
}
