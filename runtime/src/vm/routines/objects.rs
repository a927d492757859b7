//! Allocation, and the routines that make and hash objects.
//!
//! Allocation bumps `HEAP`. When the heap is full it calls `Services::collect` and starts again, so only the registers
//! in its safepoint may hold pointers.

use picmode_isa::Reg;
use picmode_isa::pic::Type;

use super::strings;
use crate::som::bytecode::Part;
use crate::vm::Vm;
use crate::vm::asm::{Asm, Emit, Label, Test};
use crate::vm::classes::Class;
use crate::vm::code::{Note, Safepoint, Services};
use crate::vm::memory::Variable;
use crate::vm::object::{self, ELEMENTS, HASH, LENGTH, SIZED_HEADER, TYPE, Value, types};
use crate::vm::primitive::Primitive;
use crate::vm::registers::*;

/// An odd step, so that all 2^30 hashes come before any repeats; near 2^30 divided by the golden ratio.
const HASH_STEP: i32 = 663_608_943;

fn header(asm: &mut Asm, object: Reg, ty: Type) {
    asm.li(T1, ty.0);
    asm.sw(T1, object, TYPE);
    if ty != types::CELL {
        asm.sw(ZERO, object, HASH);
    }
}

impl Services {
    fn collect_and_retry(&self, asm: &mut Asm, safepoint: Safepoint, retry: Label) {
        asm.jal(LINK, self.collect);
        asm.note(Note::Safepoint(safepoint));
        asm.jump(retry);
    }

    /// Allocates `bytes` and writes the header. The caller fills the rest before the next safepoint.
    pub(in crate::vm) fn allocate(&self, asm: &mut Asm, object: Reg, ty: Type, bytes: u32, safepoint: Safepoint) {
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
    pub(in crate::vm) fn allocate_sized(
        &self,
        asm: &mut Asm,
        object: Reg,
        ty: Type,
        length: Reg,
        safepoint: &Safepoint,
    ) {
        let retry = asm.here();
        let full = asm.cold(|asm| self.collect_and_retry(asm, safepoint.clone(), retry));
        if ty == types::ARRAY {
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

fn new_instance(asm: &mut Asm, services: &Services, safepoint: &Safepoint, class: &Class) {
    services.allocate(asm, A0, class.instances, object::fixed_bytes(class.fields.len()), safepoint.clone());
    (0..class.fields.len() as u32).for_each(|field| asm.sw(NIL, A0, object::offset(Part::Field(field))));
    asm.ret();
}

fn new_array(asm: &mut Asm, services: &Services, safepoint: &Safepoint, host: Label) {
    asm.branch(Test::Pointer(A1), host);
    asm.srli(T0, A1, 30);
    asm.branch(Test::Ne(T0, ZERO), host);
    services.allocate_sized(asm, A0, types::ARRAY, A1, safepoint);
    fill_with_nil(asm, A0);
    asm.ret();
}

/// Fills the array that was allocated last.
pub(in crate::vm) fn fill_with_nil(asm: &mut Asm, array: Reg) {
    asm.addi(T0, array, SIZED_HEADER as i32);
    asm.repeat_while(Test::Ne(T0, HEAP), |asm| {
        asm.sw(NIL, T0, ELEMENTS - SIZED_HEADER as i32);
        asm.addi(T0, T0, 4);
    });
}

/// Reads the field whose index is `A1`, or with `store` puts `A2` there.
fn indexed_field(asm: &mut Asm, store: bool, fields: usize, host: Label) {
    asm.addi(T0, A1, Value::small(-1).0 as i32);
    asm.li(T1, Value::small(fields as i32).0);
    asm.branch(Test::Pointer(A1), host);
    asm.branch(Test::Geu(T0, T1), host);
    asm.slli(T0, T0, 1);
    asm.add(T0, T0, A0);
    match store {
        true => asm.store_in_object(A2, T0, object::offset(Part::Field(0))),
        false => asm.lw(A0, T0, object::offset(Part::Field(0))),
    }
    asm.ret();
}

fn full_collection(asm: &mut Asm, services: &Services, safepoint: &Safepoint) {
    asm.li(T0, 0);
    asm.jal(LINK, services.collect);
    asm.note(Note::Safepoint(safepoint.clone()));
    asm.mv(A0, TRUE);
    asm.ret();
}

/// The hash is kept in the object, so it survives a move.
fn identity_hash(asm: &mut Asm) {
    let done = asm.label();
    asm.lw(T0, A0, HASH);
    asm.branch(Test::Ne(T0, ZERO), done);
    asm.get(T0, Variable::LastHash);
    asm.li(T1, Value::small(HASH_STEP).0);
    asm.add(T0, T0, T1);
    asm.slli(T0, T0, 1);
    asm.srli(T0, T0, 1);
    asm.set(Variable::LastHash, T0);
    asm.sw(T0, A0, HASH);
    asm.bind(done);
    asm.mv(A0, T0);
    asm.ret();
}

impl Vm<'_> {
    /// The routine of a primitive that is no arithmetic, if it has one. It goes to `host` for what it leaves undone.
    pub(super) fn object_routine(
        &self,
        asm: &mut Asm,
        primitive: Primitive,
        ty: Type,
        safepoint: &Safepoint,
        host: Label,
    ) {
        let services = &self.services;
        match primitive {
            Primitive::Hash => identity_hash(asm),
            Primitive::NewArray => new_array(asm, services, safepoint, host),
            Primitive::New => {
                if let Some(class) = self.classes[ty].describes {
                    new_instance(asm, services, safepoint, &self.classes[class]);
                }
            }
            Primitive::FieldAt | Primitive::FieldAtPut => {
                let fields = self.classes[ty].class.map_or(0, |class| self.classes[class].fields.len());
                indexed_field(asm, primitive == Primitive::FieldAtPut, fields, host);
            }
            Primitive::FullGc => full_collection(asm, services, safepoint),
            _ if ty == types::STRING || ty == types::SYMBOL => {
                strings::routine(asm, primitive, services, safepoint, host)
            }
            _ => {}
        }
    }

    /// Turns a send's arguments into those of `doesNotUnderstand:arguments:`.
    pub(in crate::vm) fn pack_message(&self, asm: &mut Asm, selector: Value, arguments: usize) {
        let (array, bytes) = (VALUES[arguments + 1], SIZED_HEADER + 4 * arguments as u32);
        self.services.allocate(asm, array, types::ARRAY, bytes, Safepoint::leaf(None, arguments + 1));
        asm.li(T0, Value::small(arguments as i32).0);
        asm.sw(T0, array, LENGTH);
        (0..arguments).for_each(|index| asm.sw(VALUES[index + 1], array, ELEMENTS + 4 * index as i32));
        asm.mv(A2, array);
        asm.li(A1, selector.0);
    }
}
