//! The routines and objects that all code may name, and the sequences that use them.
//!
//! Allocation bumps `HEAP`. When the heap is full it calls the collector and starts again, so only the registers in its
//! safepoint may hold pointers.

use std::rc::Rc;

use picmode_isa::{Instruction, Op, csr};

use super::asm::{Asm, Emit, Label, Target, Test, fits_immediate};
use super::note::{Note, Place, Safepoint};
use crate::abi::registers::*;
use crate::abi::{Address, HASH, LENGTH, Reg, SIZED_HEADER, TYPE, Type, Value, Variable, frame, types};
use crate::choices::Groups;
use crate::program::{MethodId, PrimitiveId};

/// What the core asks of the host. A request is known by its return address, so the core passes no number.
#[derive(Clone, Debug)]
pub enum Request {
    Primitive(MethodId, PrimitiveId),
    /// The front end wants to look at the frame that `ra` returns to, as the copier would have it.
    Caller,
    StackOverflow,
    Fail(Rc<str>),
    Finished,
}

/// The tag of the call that makes one.
pub struct Asked(pub Request, pub Place);

/// From its return address: the code that collects for `T0` bytes, and asks again.
pub const COLLECT_AND_RETRY: u32 = 4;

/// Goes to `otherwise` unless all of `values`, which are at most two, are small integers.
pub fn require_integers(asm: &mut Asm, values: &[Reg], otherwise: Label) {
    match *values {
        [] => {}
        [value] => asm.branch(Test::Pointer(value), otherwise),
        [first, .., last] => {
            asm.or(T0, first, last);
            asm.branch(Test::Pointer(T0), otherwise);
        }
    }
}

fn header(asm: &mut Asm, object: Reg, ty: Type) {
    asm.li(T1, ty.0);
    asm.sw(T1, object, TYPE);
    if ty != types::CELL {
        asm.sw(ZERO, object, HASH);
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Services {
    pub host: Address,
    pub collect: Address,
    pub remember: Address,
    pub return_to_home: Address,
    pub gp: Address,
    pub nil: Value,
    /// `false`, then `true`.
    pub booleans: [Value; 2],
    /// A register below which every pointer lies by 2048 or more, as a signed number, if the memory map has one.
    pub floor: Option<Reg>,
    /// Whether polls check the stack, in place of frames.
    pub polls: bool,
    pub has_fpu: bool,
    pub groups: Groups,
}

impl Services {
    /// The register that always holds `value`, if one does.
    pub fn register_of(&self, value: Value) -> Option<Reg> {
        let held = [(Default::default(), ZERO), (self.nil, NIL), (self.booleans[0], FALSE), (self.booleans[1], TRUE)];
        held.into_iter().find_map(|(held, register)| (held == value).then_some(register))
    }

    pub fn load(&self, out: &mut impl Emit, rd: Reg, value: Value) {
        match self.register_of(value) {
            Some(register) => out.mv(rd, register),
            None => out.li(rd, value.0),
        }
    }

    /// A register that holds `value`: its own, or else `scratch`.
    pub fn hold(&self, out: &mut impl Emit, value: Value, scratch: Reg) -> Reg {
        let register = self.register_of(value).unwrap_or(scratch);
        self.load(out, register, value);
        register
    }

    /// Goes to `otherwise` if one of `values`, which are at most two, is a pointer. It may also go there for an integer
    /// near the lowest, which looks like an address.
    pub fn expect_integers(&self, asm: &mut Asm, values: &[Reg], otherwise: Label) {
        match self.floor {
            Some(floor) => values.iter().for_each(|&value| asm.branch(Test::Lt(value, floor), otherwise)),
            None => require_integers(asm, values, otherwise),
        }
    }

    /// Halts the core until the host has served `request`. This is one instruction, and keeps all registers but `T3`.
    pub fn ask_host(&self, asm: &mut Asm, request: Request, place: Place) {
        asm.note(Note::tag(Asked(request, place)));
        asm.jal(T3, self.host);
    }

    /// As `ask_host`, for a request that may need a collection. `go_on` emits the one instruction that follows.
    pub fn ask_host_for_object(
        &self,
        asm: &mut Asm,
        request: Request,
        safepoint: &Safepoint,
        go_on: impl Fn(&mut Asm),
    ) {
        let ask = asm.here();
        self.ask_host(asm, request, safepoint.place.clone());
        go_on(asm);
        self.collect_and_retry(asm, safepoint.clone(), ask);
    }

    /// Emits the test that follows a change of `sp`.
    pub fn check_stack(&self, asm: &mut Asm, place: Place) {
        if !self.polls {
            let overflow = asm.cold(|asm| self.ask_host(asm, Request::StackOverflow, place));
            asm.branch(Test::Ltu(SP, STACK_LIMIT), overflow);
        }
    }

    /// `enter` or `leave` for a frame of this size, if code uses them and they can tell it.
    fn frame_instruction(&self, op: Op, bytes: u32) -> Option<Instruction> {
        let words = bytes as i32 / 4 - 1;
        (self.groups.frames && op.format().immediates().contains(&words))
            .then(|| Instruction::new(op, SP, SP, RA, words))
    }

    /// Builds the frame that `place` has.
    pub fn enter_frame(&self, asm: &mut Asm, place: Place) {
        let Some(enter) = self.frame_instruction(Op::Enter, place.frame_bytes) else {
            asm.sw(RA, SP, frame::RETURN_ADDRESS);
            asm.addi(SP, SP, -(place.frame_bytes as i32));
            return self.check_stack(asm, place);
        };
        if !self.polls {
            let overflow =
                asm.cold(|asm| self.ask_host(asm, Request::StackOverflow, Place { frame_bytes: 0, ..place }));
            asm.escape(overflow);
        }
        asm.emit(enter);
    }

    /// Returns from an activation whose frame has this size, or 0 if it has none. It may leave anything in `ra`.
    pub fn return_from(&self, asm: &mut Asm, frame_bytes: u32) {
        if let Some(leave) = self.frame_instruction(Op::Leave, frame_bytes) {
            return asm.emit(leave);
        }
        drop_frame(asm, frame_bytes);
        asm.ret();
    }

    /// Emits code that tells `swb` where the nursery ends.
    pub fn publish_nursery(&self, asm: &mut Asm) {
        if self.groups.barrier {
            asm.csrw(csr::MOLD, HEAP_LIMIT);
        }
    }

    /// Emits `swb` with `plain` for its failure, or where code does not use that, `plain` alone.
    fn store_checked(&self, asm: &mut Asm, (value, base, offset): (Reg, Reg, i32), plain: impl FnOnce(&mut Asm)) {
        if !self.groups.barrier || !fits_immediate(offset) || [value, base].contains(&T0) {
            return plain(asm);
        }
        let done = asm.label();
        let failed = asm.cold(|asm| {
            plain(asm);
            asm.jump(done);
        });
        asm.escape(failed);
        asm.emit(Instruction::new(Op::Swb, ZERO, base, value, offset));
        asm.bind(done);
    }

    /// Collects for `T0` bytes, and goes to `retry`.
    pub fn collect_and_retry(&self, asm: &mut Asm, safepoint: Safepoint, retry: impl Into<Target>) {
        asm.jal(T3, self.collect);
        asm.note(Note::Safepoint(safepoint));
        asm.jump(retry);
    }

    /// Stores a value in an object that may be old. `base` lies within the object. It overwrites `T0` and `T1`.
    pub fn store_in_object(&self, asm: &mut Asm, value: Reg, base: Reg, offset: i32) {
        self.store_checked(asm, (value, base, offset), |asm| {
            asm.sw(value, base, offset);
            asm.when(Test::Ge(base, HEAP), |asm| match self.groups.barrier {
                true => self.remember_slot(asm, base, offset),
                false => self.remember_if_young(asm, value, base, offset),
            });
        });
    }

    /// The write barrier, after a store to an old object.
    pub fn remember_if_young(&self, asm: &mut Asm, value: Reg, base: Reg, offset: i32) {
        let done = asm.label();
        let young = asm.cold(|asm| {
            self.remember_slot(asm, base, offset);
            asm.jump(done);
        });
        asm.branch(Test::Lt(value, HEAP), young);
        asm.bind(done);
    }

    /// As `store_in_object`, but quicker and longer where young objects keep replacing each other in an old one. The
    /// value is in neither `T0` nor `T1`.
    pub fn store_often(&self, asm: &mut Asm, value: Reg, base: Reg, offset: i32) {
        let done = asm.label();
        let into_old = |asm: &mut Asm| {
            let unknown = asm.label();
            asm.addi(T0, base, offset);
            asm.lw(T3, T0, 0);
            asm.get(T1, Variable::Young);
            asm.sw(value, T0, 0);
            // A slot that held a young object is remembered already.
            asm.branch(Test::Ge(T3, HEAP), unknown);
            asm.branch(Test::Lt(T3, T1), unknown);
            asm.branch(Test::Pointer(T3), done);
            asm.bind(unknown);
            self.remember_slot(asm, T0, 0);
            asm.jump(done);
        };
        self.store_checked(asm, (value, base, offset), |asm| {
            if self.groups.barrier {
                asm.when(Test::Ge(base, HEAP), into_old);
            } else {
                let young = asm.cold(into_old);
                asm.when(Test::Ge(base, HEAP), |asm| asm.branch(Test::Lt(value, HEAP), young));
            }
            asm.sw(value, base, offset);
        });
        asm.bind(done);
    }

    /// The slot is in an old object, and may hold anything.
    fn remember_slot(&self, asm: &mut Asm, base: Reg, offset: i32) {
        if (base, offset) != (T0, 0) {
            asm.addi(T0, base, offset);
        }
        asm.jal(T3, self.remember);
    }

    /// Allocates `bytes` and writes the header. The caller fills the rest before the next safepoint.
    pub fn allocate(&self, asm: &mut Asm, object: Reg, ty: Type, bytes: u32, safepoint: Safepoint) {
        let retry = asm.here();
        let full = asm.cold(|asm| {
            asm.li(T0, bytes);
            asm.sub(HEAP, HEAP, T0);
            self.collect_and_retry(asm, safepoint, retry);
        });
        asm.addi(HEAP, HEAP, bytes as i32);
        asm.branch(Test::Ltu(HEAP_LIMIT, HEAP), full);
        asm.addi(object, HEAP, -(bytes as i32));
        header(asm, object, ty);
    }

    /// As `allocate`, for an array or a raw object whose tagged length is in `length`, which is below 2^30.
    pub fn allocate_sized(&self, asm: &mut Asm, object: Reg, ty: Type, length: Reg, safepoint: &Safepoint) {
        let retry = asm.here();
        let full = asm.cold(|asm| self.collect_and_retry(asm, safepoint.clone(), retry));
        if !types::is_raw(ty) {
            asm.slli(T0, length, 1);
            asm.addi(T0, T0, SIZED_HEADER as i32);
        } else {
            asm.addi(T0, length, SIZED_HEADER as i32 + 3);
            asm.andi(T0, T0, !3);
        }
        asm.sub(T1, HEAP_LIMIT, HEAP);
        asm.branch(Test::Ltu(T1, T0), full);
        asm.mv(object, HEAP);
        asm.add(HEAP, HEAP, T0);
        header(asm, object, ty);
        asm.sw(length, object, LENGTH);
    }
}

/// Takes back the return address from a frame of this size, and the frame, unless the size is 0.
pub fn drop_frame(asm: &mut Asm, bytes: u32) {
    if bytes != 0 {
        asm.lw(RA, SP, bytes as i32 + frame::RETURN_ADDRESS);
        asm.addi(SP, SP, bytes as i32);
    }
}

/// Fills the array that was allocated last, and up to three words of the gap after it.
pub fn fill_with_nil(asm: &mut Asm, array: Reg) {
    asm.addi(T0, array, SIZED_HEADER as i32);
    asm.repeat_while(Test::Ltu(T0, HEAP), |asm| {
        (0..4).for_each(|word| asm.sw(NIL, T0, TYPE + 4 * word));
        asm.addi(T0, T0, 16);
    });
}

/// Emits code that adds the frame to the chain of homes, under a new number.
pub fn open_home(asm: &mut Asm, frame_bytes: i32) {
    asm.get(T0, Variable::HomeSerial);
    asm.get(T1, Variable::Home);
    asm.addi(T0, T0, Value::small(1).0 as i32);
    asm.set(Variable::HomeSerial, T0);
    asm.sw(T0, SP, frame_bytes + frame::HOME_SERIAL);
    asm.sw(T1, SP, frame_bytes + frame::OUTER_HOME);
    asm.addi(T0, SP, frame_bytes);
    asm.set(Variable::Home, T0);
}
