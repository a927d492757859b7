//! Where an activation's values are at one point of its code, and the code that moves them.
//!
//! Values stay in registers, and there is no frame, until a call or a lack of registers forces them out.
//! Invariant: every live entry is a constant, an alias of a slot, in a register, or saved in the frame.

use fixedbitset::FixedBitSet;

use crate::abi::{A0, Reg, SP, T0, VALUES, Value, frame, registers};
use crate::code::{Asm, Emit, Note, Place, Safepoint, Services, services::drop_frame};
use crate::profile::frames::FrameEvent;
use crate::program::{Bytecode, Origin, Slot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    Dead,
    Constant(Value),
    /// Several entries may share a register, so none is overwritten in place.
    Register(Reg),
    /// On the stack: whatever this slot holds.
    Alias(Slot),
    /// Only in the frame.
    Frame,
}

/// A slot or a stack position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub location: Location,
    /// Its word of the frame is up to date.
    pub saved: bool,
    /// It is known to be a small integer.
    pub integer: bool,
}

impl Entry {
    /// Code points only to objects that never move.
    pub fn may_be_young(&self) -> bool {
        !self.integer && !matches!(self.location, Location::Constant(_) | Location::Dead)
    }
}

impl From<Location> for Entry {
    fn from(location: Location) -> Entry {
        let integer = matches!(location, Location::Constant(value) if value.as_small().is_some());
        Entry { location, saved: location == Location::Frame, integer }
    }
}

#[derive(Clone, Debug)]
pub struct State {
    /// The slots, then the stack.
    pub entries: Vec<Entry>,
    pub slots: usize,
    pub frame_bytes: i32,
    pub framed: bool,
    /// If so, each return address has its state for a tag.
    is_observed: bool,
    /// The registers that the current template has been given.
    pinned: u32,
    /// The registers that it may be given.
    pub pool: &'static [Reg],
    pub origin: Origin,
    pub services: Services,
}

impl State {
    /// At a function's first instruction, with the receiver and the arguments in `operands`.
    pub fn on_entry(code: &Bytecode, operands: &[Reg], origin: Origin, services: Services) -> State {
        let location = |slot| operands.get(slot).copied().map_or(Location::Dead, Location::Register);
        let (entries, frame_bytes) = ((0..code.slots).map(|slot| location(slot).into()).collect(), code.frame_bytes());
        State {
            entries,
            slots: code.slots,
            frame_bytes,
            framed: false,
            is_observed: code.observed.is_some(),
            pinned: 0,
            pool: &VALUES,
            origin,
            services,
        }
    }

    /// Whether code for one of the two states is right for the other.
    pub fn is_like(&self, other: &State) -> bool {
        (&self.entries, self.framed, self.frame_bytes) == (&other.entries, other.framed, other.frame_bytes)
    }

    pub fn place(&self) -> Place {
        let frame_bytes = if self.framed { self.frame_bytes as u32 } else { 0 };
        Place { origin: Some(self.origin), frame_bytes, inlined_in: None }
    }

    pub fn safepoint(&self) -> Safepoint {
        let entries = (0..self.entries.len()).filter(|&index| self.entries[index].saved).collect();
        Safepoint { place: self.place(), registers: self.used(), entries }
    }

    /// The offset from `sp` of the frame's word that lies `from_top` from its top.
    pub fn word(&self, from_top: i32) -> i32 {
        self.frame_bytes + from_top
    }

    pub fn used(&self) -> u32 {
        registers::mask(self.entries.iter().filter_map(|entry| match entry.location {
            Location::Register(register) => Some(register),
            _ => None,
        }))
    }

    /// Keeps `fresh` from giving out this register until the template ends.
    pub fn pin(&mut self, register: Reg) {
        self.pinned |= registers::mask([register]);
    }

    pub fn unpin(&mut self) {
        self.pinned = 0;
    }

    /// Forgets the slots that neither later code nor the stack needs.
    pub fn keep(&mut self, live: &FixedBitSet) {
        let (slots, stack) = self.entries.split_at_mut(self.slots);
        for (slot, entry) in slots.iter_mut().enumerate() {
            if !live[slot]
                && entry.location != Location::Dead
                && stack.iter().all(|entry| entry.location != Location::Alias(slot))
            {
                *entry = Location::Dead.into();
            }
        }
    }

    /// The index of the entry `depth` below the top of the stack.
    pub fn top(&self, depth: usize) -> usize {
        self.entries.len() - 1 - depth
    }

    /// The entry that really holds this one's value.
    pub fn source(&self, index: usize) -> usize {
        match self.entries[index].location {
            Location::Alias(slot) => slot,
            _ => index,
        }
    }

    pub fn peek(&self, depth: usize) -> Entry {
        self.entries[self.source(self.top(depth))]
    }

    pub fn push(&mut self, location: Location) {
        self.entries.push(location.into());
    }

    pub fn drop(&mut self, count: usize) {
        self.entries.truncate(self.entries.len() - count);
    }

    pub fn build_frame(&mut self, asm: &mut Asm) {
        if !self.framed {
            asm.note(Note::Frame(FrameEvent::Build));
            self.framed = true;
            self.services.enter_frame(asm, self.place());
        }
    }

    pub fn leave_frame(&mut self, asm: &mut Asm) {
        drop_frame(asm, self.place().frame_bytes);
        self.framed = false;
    }

    /// Saves the entries that are in the registers of `mask`, and frees those registers.
    fn evict(&mut self, asm: &mut Asm, mask: u32) {
        self.build_frame(asm);
        for index in 0..self.entries.len() {
            if let Entry { location: Location::Register(register), saved, integer } = self.entries[index]
                && mask & registers::mask([register]) != 0
            {
                if !saved {
                    asm.sw(register, SP, self.word(frame::entry(index)));
                }
                self.entries[index] = Entry { integer, ..Location::Frame.into() };
            }
        }
    }

    /// A register that no entry is in and the template has not been given.
    pub fn fresh(&mut self, asm: &mut Asm) -> Reg {
        let outside = |mask: u32| move |register: &Reg| mask & registers::mask([*register]) == 0;
        let register = self.pool.iter().copied().find(outside(self.used() | self.pinned)).unwrap_or_else(|| {
            let victim = self.pool.iter().copied().rfind(outside(self.pinned)).expect("a template pins few registers");
            self.evict(asm, registers::mask([victim]));
            victim
        });
        self.pin(register);
        register
    }

    /// A register for the result of a template that reads its operands first: the first free one of `preferred`.
    pub fn result(&mut self, asm: &mut Asm, preferred: &[Reg]) -> Reg {
        let free = registers::mask(self.pool.iter().copied()) & !self.used();
        let reusable = preferred.iter().copied().find(|&register| free & registers::mask([register]) != 0);
        reusable.unwrap_or_else(|| self.fresh(asm))
    }

    /// A register that holds the entry's value until the template ends.
    pub fn register(&mut self, asm: &mut Asm, index: usize) -> Reg {
        let index = self.source(index);
        let register = match self.entries[index].location {
            Location::Register(register) => register,
            Location::Constant(value) => match self.services.register_of(value) {
                Some(register) => register,
                None => {
                    let register = self.fresh(asm);
                    self.read(asm, index, register)
                }
            },
            _ => {
                let register = self.fresh(asm);
                self.read(asm, index, register);
                self.entries[index].location = Location::Register(register);
                register
            }
        };
        self.pin(register);
        register
    }

    /// Pops `count` values into registers, the deepest first.
    pub fn pop(&mut self, asm: &mut Asm, count: usize) -> Vec<Reg> {
        let registers = (0..count).rev().map(|depth| self.register(asm, self.top(depth))).collect();
        self.drop(count);
        registers
    }

    /// A register that holds the entry's value now, `scratch` if no other does. The state stays as it is.
    pub fn read(&self, asm: &mut Asm, index: usize, scratch: Reg) -> Reg {
        match self.entries[index].location {
            Location::Register(register) => register,
            Location::Alias(slot) => self.read(asm, slot, scratch),
            Location::Constant(value) => self.services.hold(asm, value, scratch),
            Location::Dead => registers::NIL,
            Location::Frame => {
                asm.lw(scratch, SP, self.word(frame::entry(index)));
                scratch
            }
        }
    }

    /// An entry with the same value that depends on no slot and no word of the frame.
    pub fn copy(&mut self, asm: &mut Asm, index: usize) -> Entry {
        let entry = self.entries[self.source(index)];
        let location = match entry.location {
            Location::Constant(_) => entry.location,
            _ => Location::Register(self.register(asm, index)),
        };
        Entry { location, saved: false, integer: entry.integer }
    }

    /// Pops into a slot, which only renames a register.
    pub fn store(&mut self, asm: &mut Asm, slot: Slot) {
        let value = self.copy(asm, self.top(0));
        self.drop(1);
        for index in self.slots..self.entries.len() {
            if self.entries[index].location == Location::Alias(slot) {
                self.entries[index] = self.copy(asm, slot);
            }
        }
        self.entries[slot] = value;
    }

    /// Adds a constant to a slot that holds a small integer, wrapping round. The sum goes `into` a register that is free.
    pub fn step(&mut self, asm: &mut Asm, slot: Slot, by: i32, into: Option<Reg>) -> Reg {
        let old = self.register(asm, slot);
        self.entries[slot] = Location::Dead.into();
        let new = self.result(asm, &[into.unwrap_or(old), old]);
        asm.addi(new, old, Value::small(by).0 as i32);
        self.entries[slot] = Location::Register(new).into();
        new
    }

    /// Pops the top `count` values into the argument registers. No other entry may need a register afterwards.
    pub fn pass(&mut self, asm: &mut Asm, count: usize) {
        let first = self.entries.len() - count;
        self.shuffle(asm, (0..count).map(|index| (VALUES[index], first + index)).collect());
        self.drop(count);
    }

    /// Gets ready to call with the top `count` values: builds the frame, and saves what is `live` afterwards.
    pub fn prepare_call(&mut self, asm: &mut Asm, count: usize, live: Option<&FixedBitSet>) {
        self.build_frame(asm);
        // The send would wait for a receiver that is loaded last.
        let receiver = self.entries.len() - count;
        if count > 0 && self.peek(count - 1).location == Location::Frame && self.used() & registers::mask([A0]) == 0 {
            self.entries[receiver].location = Location::Register(self.read(asm, receiver, A0));
        }
        let mut after = self.clone();
        after.drop(count);
        live.into_iter().for_each(|live| after.keep(live));
        after.evict(asm, u32::MAX);
        self.pass(asm, count);
        *self = after;
    }

    /// Marks a call's return address, and pushes its answer.
    pub fn returned(&mut self, asm: &mut Asm) {
        asm.note(Note::Safepoint(self.safepoint()));
        if self.is_observed {
            asm.note(Note::tag(self.clone()));
        }
        self.push(Location::Register(A0));
    }

    /// Puts each entry in its register, all at once.
    pub fn shuffle(&self, asm: &mut Asm, wanted: Vec<(Reg, usize)>) {
        let (mut moves, mut loads) = (Vec::new(), Vec::new());
        for (to, index) in wanted {
            match self.entries[self.source(index)].location {
                Location::Register(from) if from == to => {}
                Location::Register(from) => moves.push((to, from)),
                _ => loads.push((to, index)),
            }
        }
        while !moves.is_empty() {
            match moves.iter().position(|(to, _)| moves.iter().all(|(_, from)| from != to)) {
                Some(ready) => {
                    let (to, from) = moves.remove(ready);
                    asm.mv(to, from);
                }
                None => {
                    let blocked = moves[0].0;
                    asm.mv(T0, blocked);
                    moves.iter_mut().filter(|(_, from)| *from == blocked).for_each(|(_, from)| *from = T0);
                }
            }
        }
        for (to, index) in loads {
            let from = self.read(asm, index, to);
            asm.mv(to, from);
        }
    }
}
