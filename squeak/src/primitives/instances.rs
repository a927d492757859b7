//! New objects.

use picmode_runtime::abi::registers::*;
use picmode_runtime::abi::{HASH, LENGTH, TYPE, Type, Value, object, types};
use picmode_runtime::code::{Asm, Emit, Test, fill_with_nil};
use picmode_runtime::primitive::Routine;

use super::copying::copy_up;
use super::table::Table;
use crate::abort::{Attempt, require};
use crate::contexts;
use crate::format::snapshot::{ClassFormat, Header, field};
use crate::layout::{self, COUNT, DATA, Kind, Model, offset};
use crate::mirror;
use crate::objects::{count, natural, small};
use crate::vm::Vm;

/// The most elements of an object that the core makes without asking whether there is room.
const MAX_ON_CORE: usize = 1 << 15;

pub fn declare(table: &mut Table) {
    table.answers(70, 0, |vm| instantiate(vm, 0)).routine(new_fixed).optimised(|b, site, ty, path, model| {
        let (made, fields) = fixed_instances(model, ty).filter(|(made, _)| b.program[*made].has_instances)?;
        Some(b.new_object(path, made, &vec![b.graph.nil(); fields], &site.after))
    });
    table.answers(71, 1, |vm| instantiate(vm, natural(vm.operands[1])?)).routine(new_sized).optimised(
        |b, site, ty, path, model| {
            let is_array = model.makes.borrow().get(&ty) == Some(&types::ARRAY);
            (is_array && site.guesses).then(|| b.new_array(path, site, count(MAX_ON_CORE).0))
        },
    );
    table.answers(79, 2, |vm| {
        let ([class, bytes, header], nil) = (vm.take()?, vm.nil());
        let (bytes, mut literals) = (natural(bytes)?, vec![header]);
        literals.resize(1 + Header(small(header)?).literals(), nil);
        vm.afford(bytes + 4 * literals.len())?;
        let ty =
            vm.mirror.class(&mut vm.o, class).and_then(|class| vm.mirror.type_for(&mut vm.o, class, Kind::Method))?;
        vm.new_method(ty, &literals, &vec![0; bytes])
    });
    table.answers(148, 0, clone).routine(clone_routine);
}

fn fixed_instances(model: &Model, class: Type) -> Option<(Type, usize)> {
    let made = *model.makes.borrow().get(&class)?;
    matches!(model.kind(made), Kind::Fixed(_) | Kind::Process(_)).then(|| (made, model.kind(made).fields()))
}

fn new_fixed(asm: &mut Asm, it: &mut Routine, model: &Model) {
    let Some((made, fields)) = fixed_instances(model, it.ty) else { return };
    it.makes = Some(made);
    it.sequences.services.allocate(asm, A0, made, object::fixed_bytes(fields), it.safepoint.clone());
    (0..fields).for_each(|field| asm.sw(NIL, A0, offset(field)));
    asm.ret();
}

/// Allocates into `A2` an object of type `ty` whose length is in `A3`.
fn allocate_sized(asm: &mut Asm, it: &Routine, ty: Type, kind: Kind) {
    if kind == Kind::Values {
        return it.sequences.services.allocate_sized(asm, A2, ty, A3, it.safepoint);
    }
    it.sequences.services.allocate_sized(asm, A2, types::STRING, A3, it.safepoint);
    asm.li(T0, ty.0);
    asm.sw(T0, A2, TYPE);
}

fn new_sized(asm: &mut Asm, it: &mut Routine, model: &Model) {
    let Some((made, kind)) = model.makes.borrow().get(&it.ty).map(|&made| (made, model.kind(made))) else { return };
    if !matches!(kind, Kind::Values | Kind::Bytes | Kind::Words)
        || it.program[made].class == it.program[types::DOUBLE].class
    {
        return;
    }
    it.makes = Some(made);
    asm.li(T0, count(MAX_ON_CORE).0);
    asm.branch(Test::Geu(A1, T0), it.host);
    match kind {
        Kind::Values => asm.mv(A3, A1),
        Kind::Bytes => asm.srli(A3, A1, 1),
        _ => asm.slli(A3, A1, 1),
    }
    if kind != Kind::Values {
        asm.addi(A3, A3, DATA - COUNT + 3);
        asm.andi(A3, A3, !3);
    }
    allocate_sized(asm, it, made, kind);
    asm.mv(A0, A2);
    if kind == Kind::Values {
        fill_with_nil(asm, A0);
    } else {
        asm.sw(A1, A0, COUNT);
        asm.addi(T0, A0, DATA - TYPE);
        asm.repeat_while(Test::Ne(T0, HEAP), |asm| {
            asm.sw(ZERO, T0, TYPE);
            asm.addi(T0, T0, 4);
        });
    }
    asm.ret();
}

fn clone_routine(asm: &mut Asm, it: &mut Routine, model: &Model) {
    match model.kind(it.ty) {
        Kind::Fixed(_) if [types::NIL, types::FALSE, types::TRUE].contains(&it.ty) => return,
        Kind::Fixed(fields) => {
            it.sequences.services.allocate(asm, A2, it.ty, object::fixed_bytes(fields), it.safepoint.clone())
        }
        kind @ (Kind::Values | Kind::Bytes | Kind::Words) => {
            asm.lw(A3, A0, LENGTH);
            asm.li(T0, count(MAX_ON_CORE).0);
            asm.branch(Test::Geu(A3, T0), it.host);
            allocate_sized(asm, it, it.ty, kind);
        }
        _ => return,
    }
    let header = HASH + 4 - TYPE;
    asm.addi(T1, A2, header);
    asm.addi(T2, A0, header);
    copy_up(asm, (T1, T2, HEAP), TYPE, false);
    asm.mv(A0, A2);
    asm.ret();
}

/// Makes an instance of the receiver, and lets the core make the next.
fn instantiate(vm: &mut Vm, size: usize) -> Attempt<Value> {
    let (object, nil) = (vm.operands[0], vm.nil());
    let (class, format) = (vm.mirror.class(&mut vm.o, object)?, ClassFormat(small(vm.field(object, field::FORMAT)?)?));
    let kind = vm.mirror.instance_kind(&vm.o, class, format)?;
    vm.afford(if kind == Kind::Bytes { size } else { 4 * size })?;
    let (ty, own) = (vm.mirror.type_for(&mut vm.o, class, kind)?, vm.ty(object)?);
    if vm.model.makes.borrow().get(&own) != Some(&ty) {
        vm.mirror.read_class(&mut vm.o, class)?;
        let own = vm.mirror.retype(&mut vm.o, object)?;
        vm.model.makes.borrow_mut().insert(own, ty);
    }
    match kind {
        Kind::Words if size == 2 && vm.program[types::DOUBLE].class == Some(class) => vm.new_float(0.0),
        Kind::Words => vm.allocate(&layout::raw(ty, size, &vec![0; 4 * size])),
        Kind::Bytes => vm.new_bytes(ty, &vec![0; size]),
        Kind::Values => vm.new_values(ty, &vec![nil; size]),
        Kind::Mixed { fields, .. } => new_mixed(vm, ty, vec![nil; fields], &vec![nil; size]),
        Kind::Context | Kind::Block => contexts::new(vm, kind, &vec![nil; field::CONTEXT + size]),
        _ => require(size == 0 && kind != Kind::Method).and_then(|()| vm.new_fixed(ty, &vec![nil; kind.fields()])),
    }
}

fn new_mixed(vm: &mut Vm, ty: Type, mut fields: Vec<Value>, elements: &[Value]) -> Attempt<Value> {
    let (known, is_weak) = (vm.known(), matches!(vm.model.kind(ty), Kind::Mixed { is_weak: true, .. }));
    vm.store.has_new_weak |= is_weak;
    fields.push(vm.new_values(if is_weak { known.weak_parts } else { known.parts }, elements)?);
    vm.new_fixed(ty, &fields)
}

fn clone(vm: &mut Vm) -> Attempt<Value> {
    let object = vm.operands[0];
    let (ty, kind, class) = (vm.ty(object)?, vm.kind(object)?, vm.class_of(object)?);
    let bytes = vm.data(object).map(|data| data.1).or_else(|_| vm.element_range(object).map(|range| 4 * range.1));
    vm.afford(bytes.unwrap_or(0))?;
    if matches!(kind, Kind::Process(_)) {
        crate::flush::process(vm, object)?;
    }
    let fields = if kind.fields() > 0 { vm.fields(object)? } else { Vec::new() };
    match kind {
        Kind::Integer => Ok(object),
        Kind::Float => vm.float(object).and_then(|float| vm.new_float(float)),
        Kind::Bytes => vm.bytes(object).and_then(|bytes| vm.new_bytes(ty, &bytes)),
        Kind::Words => {
            let mut words = vm
                .data(object)
                .and_then(|(_, bytes)| vm.read(object.at(TYPE), ((DATA - TYPE) as usize + bytes) / 4))?;
            words[1] = 0;
            vm.allocate(&words)
        }
        Kind::Values => vm.elements(object).and_then(|elements| vm.new_values(ty, &elements)),
        Kind::Mixed { .. } => vm.elements(object).and_then(|elements| new_mixed(vm, ty, fields, &elements)),
        Kind::Method => mirror::contents(vm, object).and_then(|(literals, bytes)| vm.new_method(ty, &literals, &bytes)),
        Kind::Context | Kind::Block => {
            let home = contexts::get(vm, object, field::HOME)?;
            let mut slots = contexts::slots(vm, object)?;
            slots[field::HOME] = home;
            contexts::new(vm, kind, &slots)
        }
        _ => vm.mirror.type_for(&mut vm.o, class, Kind::Fixed(fields.len())).and_then(|ty| vm.new_fixed(ty, &fields)),
    }
}
