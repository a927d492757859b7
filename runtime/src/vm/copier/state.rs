//! Where an activation's values are at one point of its code, and the code that moves them.
//!
//! Values stay in registers, and there is no frame, until a call or a lack of registers forces them out.
//! Invariant: every live entry is a constant, an alias of a slot, in a register, or saved in the frame.

use fixedbitset::FixedBitSet;
use picmode_isa::Reg;

use crate::profile::FrameEvent;
use crate::som::bytecode::{Code, Slot};
use crate::vm::asm::{Asm, Emit, Test};
use crate::vm::code::{Note, Origin, Place, Safepoint, Services};
use crate::vm::frame;
use crate::vm::host::Request;
use crate::vm::object::Value;
use crate::vm::registers::{self, A0, RA, SP, STACK_LIMIT, T0, VALUES};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::vm) enum Home {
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
pub(super) struct Entry {
    pub home: Home,
    /// Its word of the frame is up to date.
    pub saved: bool,
    /// It is known to be a small integer.
    pub integer: bool,
}

impl From<Home> for Entry {
    fn from(home: Home) -> Entry {
        let integer = matches!(home, Home::Constant(value) if value.as_small().is_some());
        Entry { home, saved: home == Home::Frame, integer }
    }
}

#[derive(Clone, Debug)]
pub(in crate::vm) struct State {
    /// The slots, then the stack.
    pub(super) entries: Vec<Entry>,
    pub(super) slots: usize,
    pub(super) frame_bytes: i32,
    pub(super) framed: bool,
    /// The registers that the current template has been given.
    pinned: u32,
    pub(super) origin: Origin,
    pub(super) services: Services,
}

impl State {
    /// At a function's first instruction.
    pub(super) fn on_entry(code: &Code, origin: Origin, services: Services) -> State {
        let home = |slot| if slot <= code.arguments { Home::Register(VALUES[slot]) } else { Home::Dead };
        let entries = (0..code.slots).map(|slot| home(slot).into()).collect();
        let frame_bytes = frame::bytes_for(code);
        State { entries, slots: code.slots, frame_bytes, framed: false, pinned: 0, origin, services }
    }

    /// Whether code for one of the two states is right for the other.
    pub(super) fn is_like(&self, other: &State) -> bool {
        (&self.entries, self.framed, self.frame_bytes) == (&other.entries, other.framed, other.frame_bytes)
    }

    pub fn place(&self) -> Place {
        let frame_bytes = if self.framed { self.frame_bytes as u32 } else { 0 };
        Place { origin: Some(self.origin), frame_bytes, inlined_in: None }
    }

    pub(super) fn safepoint(&self) -> Safepoint {
        let entries = (0..self.entries.len()).filter(|&index| self.entries[index].saved).collect();
        Safepoint { place: self.place(), registers: self.used(), entries }
    }

    /// The offset from `sp` of the frame's word that lies `from_top` from its top.
    pub(super) fn word(&self, from_top: i32) -> i32 {
        self.frame_bytes + from_top
    }

    fn used(&self) -> u32 {
        registers::mask(self.entries.iter().filter_map(|entry| match entry.home {
            Home::Register(register) => Some(register),
            _ => None,
        }))
    }

    pub(super) fn unpin(&mut self) {
        self.pinned = 0;
    }

    /// Forgets the slots that neither later code nor the stack needs.
    pub(super) fn keep(&mut self, live: &FixedBitSet) {
        let (slots, stack) = self.entries.split_at_mut(self.slots);
        for (slot, entry) in slots.iter_mut().enumerate() {
            if !live[slot] && entry.home != Home::Dead && stack.iter().all(|entry| entry.home != Home::Alias(slot)) {
                *entry = Home::Dead.into();
            }
        }
    }

    /// The index of the entry `depth` below the top of the stack.
    pub(super) fn top(&self, depth: usize) -> usize {
        self.entries.len() - 1 - depth
    }

    /// The entry that really holds this one's value.
    pub(super) fn source(&self, index: usize) -> usize {
        match self.entries[index].home {
            Home::Alias(slot) => slot,
            _ => index,
        }
    }

    pub(super) fn peek(&self, depth: usize) -> Entry {
        self.entries[self.source(self.top(depth))]
    }

    pub(super) fn push(&mut self, home: Home) {
        self.entries.push(home.into());
    }

    pub(super) fn drop(&mut self, count: usize) {
        self.entries.truncate(self.entries.len() - count);
    }

    pub(super) fn build_frame(&mut self, asm: &mut Asm) {
        if !self.framed {
            asm.note(Note::Frame(FrameEvent::Build));
            asm.sw(RA, SP, frame::RETURN_ADDRESS);
            asm.addi(SP, SP, -self.frame_bytes);
            self.framed = true;
            self.check_stack(asm);
        }
    }

    pub(super) fn check_stack(&self, asm: &mut Asm) {
        let overflow = asm.cold(|asm| self.services.ask_host(asm, Request::StackOverflow, self.place()));
        asm.branch(Test::Ltu(SP, STACK_LIMIT), overflow);
    }

    pub(super) fn leave_frame(&mut self, asm: &mut Asm) {
        if std::mem::take(&mut self.framed) {
            asm.lw(RA, SP, self.word(frame::RETURN_ADDRESS));
            asm.addi(SP, SP, self.frame_bytes);
        }
    }

    /// Saves the entries that are in the registers of `mask`, and frees those registers.
    fn evict(&mut self, asm: &mut Asm, mask: u32) {
        self.build_frame(asm);
        for index in 0..self.entries.len() {
            if let Entry { home: Home::Register(register), saved, integer } = self.entries[index]
                && mask & registers::mask([register]) != 0
            {
                if !saved {
                    asm.sw(register, SP, self.word(frame::entry(index)));
                }
                self.entries[index] = Entry { integer, ..Home::Frame.into() };
            }
        }
    }

    /// A register that no entry is in and the template has not been given.
    pub(super) fn fresh(&mut self, asm: &mut Asm) -> Reg {
        let outside = |mask: u32| move |register: &Reg| mask & registers::mask([*register]) == 0;
        let register = VALUES.into_iter().find(outside(self.used() | self.pinned)).unwrap_or_else(|| {
            let victim = VALUES.into_iter().rfind(outside(self.pinned)).expect("a template pins few registers");
            self.evict(asm, registers::mask([victim]));
            victim
        });
        self.pinned |= registers::mask([register]);
        register
    }

    /// A register for the result of a template that reads its operands first: the first free one of `preferred`.
    pub(super) fn result(&mut self, asm: &mut Asm, preferred: &[Reg]) -> Reg {
        let free = registers::mask(VALUES) & !self.used();
        let reusable = preferred.iter().copied().find(|&register| free & registers::mask([register]) != 0);
        reusable.unwrap_or_else(|| self.fresh(asm))
    }

    /// A register that holds the entry's value until the template ends.
    pub(super) fn register(&mut self, asm: &mut Asm, index: usize) -> Reg {
        let index = self.source(index);
        let register = match self.entries[index].home {
            Home::Register(register) => register,
            Home::Constant(value) => match self.services.register_of(value) {
                Some(register) => register,
                None => {
                    let register = self.fresh(asm);
                    self.read(asm, index, register)
                }
            },
            _ => {
                let register = self.fresh(asm);
                self.read(asm, index, register);
                self.entries[index].home = Home::Register(register);
                register
            }
        };
        self.pinned |= registers::mask([register]);
        register
    }

    /// Pops `count` values into registers, the deepest first.
    pub(super) fn pop(&mut self, asm: &mut Asm, count: usize) -> Vec<Reg> {
        let registers = (0..count).rev().map(|depth| self.register(asm, self.top(depth))).collect();
        self.drop(count);
        registers
    }

    /// A register that holds the entry's value now, `scratch` if no other does. The state stays as it is.
    pub(super) fn read(&self, asm: &mut Asm, index: usize, scratch: Reg) -> Reg {
        match self.entries[index].home {
            Home::Register(register) => register,
            Home::Alias(slot) => self.read(asm, slot, scratch),
            Home::Constant(value) => self.services.hold(asm, value, scratch),
            Home::Dead => registers::NIL,
            Home::Frame => {
                asm.lw(scratch, SP, self.word(frame::entry(index)));
                scratch
            }
        }
    }

    /// An entry with the same value that depends on no slot and no word of the frame.
    pub(super) fn copy(&mut self, asm: &mut Asm, index: usize) -> Entry {
        let entry = self.entries[self.source(index)];
        let home = match entry.home {
            Home::Constant(_) => entry.home,
            _ => Home::Register(self.register(asm, index)),
        };
        Entry { home, saved: false, integer: entry.integer }
    }

    /// Pops into a slot, which only renames a register.
    pub(super) fn store(&mut self, asm: &mut Asm, slot: Slot) {
        let value = self.copy(asm, self.top(0));
        self.drop(1);
        for index in self.slots..self.entries.len() {
            if self.entries[index].home == Home::Alias(slot) {
                self.entries[index] = self.copy(asm, slot);
            }
        }
        self.entries[slot] = value;
    }

    /// Adds a constant to a slot that holds a small integer, wrapping round.
    pub(super) fn step(&mut self, asm: &mut Asm, slot: Slot, by: i32) -> Reg {
        let old = self.register(asm, slot);
        self.entries[slot] = Home::Dead.into();
        let new = self.result(asm, &[old]);
        asm.addi(new, old, Value::small(by).0 as i32);
        self.entries[slot] = Home::Register(new).into();
        new
    }

    /// Pops the top `count` values into the argument registers. No other entry may need a register afterwards.
    pub(super) fn pass(&mut self, asm: &mut Asm, count: usize) {
        let first = self.entries.len() - count;
        self.shuffle(asm, (0..count).map(|index| (VALUES[index], first + index)).collect());
        self.drop(count);
    }

    /// Gets ready to call with the top `count` values: builds the frame, and saves what is `live` afterwards.
    pub(super) fn prepare_call(&mut self, asm: &mut Asm, count: usize, live: Option<&FixedBitSet>) {
        self.build_frame(asm);
        let mut after = self.clone();
        after.drop(count);
        live.into_iter().for_each(|live| after.keep(live));
        after.evict(asm, u32::MAX);
        self.pass(asm, count);
        *self = after;
    }

    /// Marks a call's return address, and pushes its answer.
    pub(super) fn returned(&mut self, asm: &mut Asm) {
        asm.note(Note::Safepoint(self.safepoint()));
        self.push(Home::Register(A0));
    }

    /// The body of a site's stub: makes a call that the code around it knows nothing of.
    pub fn call_and_restore(&self, asm: &mut Asm, operands: &[Reg], result: Reg, callee: picmode_sim::Address) {
        let (mut state, mut after) = (self.clone(), self.clone());
        operands.iter().for_each(|&operand| state.push(Home::Register(operand)));
        state.prepare_call(asm, operands.len(), None);
        asm.jal(RA, callee);
        state.returned(asm);
        after.push(if result == registers::ZERO { Home::Dead } else { Home::Register(result) });
        state.conform(asm, &after);
    }

    /// Puts each entry in its register, all at once.
    pub(super) fn shuffle(&self, asm: &mut Asm, wanted: Vec<(Reg, usize)>) {
        let (mut moves, mut loads) = (Vec::new(), Vec::new());
        for (to, index) in wanted {
            match self.entries[self.source(index)].home {
                Home::Register(from) if from == to => {}
                Home::Register(from) => moves.push((to, from)),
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
