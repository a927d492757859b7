//! Identity, classes, fields by their positions, and changes to methods.

use picmode_runtime::abi::registers::*;
use picmode_runtime::abi::{ELEMENTS, FROM_ONE, HASH, LENGTH, Reg, Value, Variable, types};
use picmode_runtime::code::{Asm, Body, Emit, Test, select_boolean};
use picmode_runtime::ir::{Cond, Op, Types, Word};
use picmode_runtime::primitive::Meaning;
use picmode_runtime::program::Variant;

use super::indexing;
use super::table::{Row, Table, fail};
use crate::abort::{Abort, Attempt, require};
use crate::format::snapshot::{Header, field};
use crate::hidden::Hidden;
use crate::layout::{Kind, Model, context, hash, method, offset};
use crate::objects::{count, natural, position, small};
use crate::vm::Vm;
use crate::{contexts, flush};

/// Odd, so that all hashes come before any repeats; near their number divided by the golden ratio.
const HASH_STEP: i32 = 2531;

pub fn declare(table: &mut Table) {
    let identical = table.on_core(110, 1).line(|body, it, _| {
        select_boolean(body, it.result, Test::Eq(it.operands[0], it.operands[1]), T0);
        Some(())
    });
    identical.optimised(|b, site, _, path, _| Some(b.boolean(path, Cond::Eq, &site.operands))).forms.meaning =
        Some(Meaning::Identity);
    with_class_forms(table.replies(111, 0, |_| Err(Abort::Failed)));
    with_class_forms(table.replies(Hidden::Class, 0, |_| Err(Abort::Failed)));
    table
        .on_core(75, 0)
        .routine(|asm, it, _| if it.ty == types::SMALL_INTEGER { fail(asm, it) } else { assign_hash(asm) })
        .line(|body, it, _| {
            body.lw(T0, it.operands[0], HASH);
            body.slli(T0, T0, 31 - hash::IS_SET.ilog2() as i32);
            body.require(Test::Lt(T0, ZERO));
            body.slli(T0, T0, 1);
            body.srli(it.result, T0, 31 - hash::BITS);
            (it.ty != types::SMALL_INTEGER).then_some(())
        });
    declare_fields(table);
    declare_methods(table);
    table.does(76, 1, |vm| {
        let (context, height) = (vm.operands[0], natural(vm.operands[1])?);
        let slots = contexts::slots(vm, context)?;
        require(field::CONTEXT + height <= slots.len())?;
        (contexts::height(&slots)..height)
            .try_for_each(|index| contexts::put(vm, context, field::CONTEXT + index, vm.nil()))?;
        contexts::put(vm, context, field::STACK_POINTER, count(height))
    });
    table.does(115, 1, change_class);
    table.answers(132, 1, |vm| {
        let [object, sought] = vm.take()?;
        let values = match vm.kind(object)? {
            Kind::Method => crate::mirror::contents(vm, object)?.0,
            Kind::Context | Kind::Block | Kind::Process(_) => return Err(Abort::Failed),
            _ => [vm.fields(object).unwrap_or_default(), vm.elements(object).unwrap_or_default()].concat(),
        };
        Ok(vm.boolean(values.contains(&sought)))
    });
}

fn with_class_forms(row: Row) {
    let word =
        |model: &Model, class: Option<picmode_runtime::program::ClassId>| Some(model.class_words.borrow()[class?.0]);
    row.line(move |body, it, model| {
        word(model, it.program[it.ty].class).map(|word| body.load_static(it.result, word, it.services.gp))
    })
    .optimised(move |b, _, ty, path, model| {
        word(model, b.program[ty].class)
            .map(|word| b.compute(path, Op::Load(Word::Global(word)), &[], Types::any(), None))
    });
}

fn assign_hash(asm: &mut Asm) {
    asm.get(A1, Variable::LastHash);
    asm.addi(A1, A1, Value::small(HASH_STEP).0 as i32);
    asm.slli(A1, A1, 31 - hash::BITS);
    asm.srli(A1, A1, 31 - hash::BITS);
    asm.set(Variable::LastHash, A1);
    asm.lw(T0, A0, HASH);
    asm.li(T1, hash::IS_SET);
    asm.or(T0, T0, T1);
    asm.or(T0, T0, A1);
    asm.sw(T0, A0, HASH);
    asm.mv(A0, A1);
    asm.ret();
}

/// Checks the position of a field, which counts from `first`, and leaves in `T1` a base for `offset(0)`.
fn locate_field(body: &mut Body, (object, index): (Reg, Reg), kind: Kind, first: i32) -> Option<()> {
    (kind.fields() > 0).then(|| body.addi(T1, index, -2 * first))?;
    body.li(T0, count(kind.fields()).0);
    body.require(Test::Ltu(T1, T0));
    if let Kind::Process(_) = kind {
        body.li(T0, count(field::SUSPENDED_CONTEXT).0);
        body.require(Test::Ne(T1, T0));
    }
    body.slli(T1, T1, 1);
    body.add(T1, T1, object);
    Some(())
}

fn declare_fields(table: &mut Table) {
    // The field that an optimised form can reach as any other.
    let plain = |kind: Kind, word: Option<i32>| {
        word.map(|word| word as u32 / 2)
            .filter(|&index| matches!(kind, Kind::Fixed(fields) if (index as usize) < fields))
    };
    for (key, first) in [(crate::mirror::Key::Number(73), 1), (Hidden::Get.into(), 0)] {
        let row = table
            .answers(key, 1, move |vm| slot(vm, vm.operands[0], natural(vm.operands[1])?.wrapping_sub(first as usize)));
        let row = row.line(move |body, it, model| {
            locate_field(body, (it.operands[0], it.operands[1]), model.kind(it.ty), first)
                .map(|()| body.lw(it.result, T1, offset(0)))
        });
        let row = row.routine(move |asm, it, model| {
            in_idle_context(asm, model.kind(it.ty), first, field::HOME, |asm| asm.lw(A0, T1, ELEMENTS));
            let Some(code) = it.program[it.ty].block.and_then(|block| it.program[block].code(Variant::Fast)) else {
                return;
            };
            asm.li(T0, count(field::ARGUMENT_COUNT + first as usize).0);
            asm.branch(Test::Ne(A1, T0), it.host);
            asm.li(A0, count(code.arguments).0);
            asm.ret();
        });
        row.optimised(move |b, site, ty, path, model| {
            let index = plain(model.kind(ty), b.graph.constant(site.operands[1]).filter(|_| first == 0))?;
            Some(b.compute(path, Op::Load(Word::Field(index)), &site.operands[..1], Types::any(), None))
        });
    }
    for (key, first) in [(crate::mirror::Key::Number(74), 1), (Hidden::Put.into(), 0)] {
        let row = table.answers(key, 2, move |vm| {
            let [object, index, value] = vm.take()?;
            set_slot(vm, object, natural(index)?.wrapping_sub(first as usize), value).map(|()| value)
        });
        let row = row.line(move |body, it, model| {
            locate_field(body, (it.operands[0], it.operands[1]), model.kind(it.ty), first)?;
            body.store_in_object(it.operands[2], T1, offset(0));
            body.mv(it.result, it.operands[2]);
            Some(())
        });
        let row = row.routine(move |asm, it, model| {
            in_idle_context(asm, model.kind(it.ty), first, field::ARGUMENT_COUNT, |asm| {
                it.sequences.services.store_in_object(asm, A2, T1, ELEMENTS);
                asm.mv(A0, A2);
            });
        });
        row.optimised(move |b, site, ty, path, model| {
            let index = plain(model.kind(ty), b.graph.constant(site.operands[1]).filter(|_| first == 0))?;
            b.effect(path, Op::Store(Word::Field(index)), &[site.operands[0], site.operands[2]], None);
            Some(site.operands[2])
        });
    }
}

/// Does `access` to a field at `T1` and returns, if the receiver is a context that has no frame. Of a block's fields, only
/// the first `in_block` need no more than that.
fn in_idle_context(asm: &mut Asm, kind: Kind, first: i32, in_block: usize, access: impl FnOnce(&mut Asm)) {
    let (fields, otherwise) = match kind {
        Kind::Context => (field::CONTEXT, asm.label()),
        Kind::Block => (in_block, asm.label()),
        _ => return,
    };
    if kind == Kind::Context {
        asm.lw(T0, A0, offset(context::MARK));
        asm.branch(Test::Eq(T0, TRUE), otherwise);
    }
    asm.lw(T2, A0, offset(context::BODY));
    asm.branch(Test::Eq(T2, NIL), otherwise);
    asm.addi(T1, A1, -2 * first);
    asm.li(T0, count(fields).0);
    asm.branch(Test::Geu(T1, T0), otherwise);
    asm.slli(T1, T1, 1);
    asm.add(T1, T1, T2);
    access(asm);
    asm.ret();
    asm.bind(otherwise);
}

/// A field, or after those an element.
pub fn slot(vm: &mut Vm, object: Value, index: usize) -> Attempt<Value> {
    match vm.kind(object)? {
        Kind::Context | Kind::Block if index < field::CONTEXT => contexts::get(vm, object, index),
        Kind::Context | Kind::Block => indexing::at(vm, object, index - field::CONTEXT),
        Kind::Process(_) => flush::process(vm, object).and_then(|()| vm.field(object, index)),
        kind if index < kind.fields() => vm.part(object, index),
        kind => indexing::at(vm, object, index - kind.fields()),
    }
}

fn set_slot(vm: &mut Vm, object: Value, index: usize, value: Value) -> Attempt<()> {
    match vm.kind(object)? {
        Kind::Context | Kind::Block if index < field::CONTEXT => contexts::put(vm, object, index, value),
        Kind::Context | Kind::Block => indexing::put(vm, object, index - field::CONTEXT, value),
        Kind::Process(_) => flush::process(vm, object).and_then(|()| vm.set_field(object, index, value)),
        kind if index < kind.fields() => vm.set_field(object, index, value),
        kind => indexing::put(vm, object, index - kind.fields(), value),
    }
}

fn declare_methods(table: &mut Table) {
    let locate = |body: &mut Body, operands: &[Reg]| {
        body.lw(T2, operands[0], offset(method::LITERALS));
        body.locate(T2, operands[1], LENGTH);
    };
    table.on_core(68, 1).line(move |body, it, model| {
        (model.kind(it.ty) == Kind::Method)
            .then(|| locate(body, it.operands))
            .map(|()| body.lw(it.result, T1, FROM_ONE))
    });
    table
        .answers(69, 2, |vm| {
            let [object, index, value] = vm.take()?;
            let (literals, index) = (crate::mirror::contents(vm, object)?.0, position(index)?);
            require(index > 0 || Header(small(value)?).literals() + 1 == literals.len())?;
            vm.part(object, method::LITERALS).and_then(|literals| vm.set_element(literals, index, value))?;
            vm.mirror.changed(&mut vm.o, object).map(|()| value)
        })
        .routine(move |asm, it, model| {
            let mut body = Body::default();
            body.lw(T0, A0, offset(method::CODE));
            body.require(Test::Eq(T0, ZERO));
            body.li(T0, count(1).0);
            body.require(Test::Ne(A1, T0));
            locate(&mut body, &[A0, A1]);
            body.store_in_object(A2, T1, FROM_ONE);
            body.mv(A0, A2);
            if model.kind(it.ty) == Kind::Method {
                body.write(asm, &it.sequences.services, it.host);
                asm.ret();
            }
        });
    let mut flushes = |number, read: fn(&mut Vm) -> Attempt<()>| {
        table.does(number, 0, move |vm| read(vm).and_then(|()| vm.translator.translate_short(&mut vm.o, vm.mirror)));
    };
    flushes(89, |vm| vm.mirror.read_all(&mut vm.o));
    flushes(116, |vm| {
        vm.mirror.code(&mut vm.o, vm.operands[0]).and_then(|code| vm.mirror.read_holders(&mut vm.o, code))
    });
    flushes(119, |vm| {
        vm.mirror.selector(&mut vm.o, vm.operands[0]).and_then(|it| vm.mirror.read_implementors(&mut vm.o, &it))
    });
}

/// Gives the receiver the class of the argument, which has the same shape.
fn change_class(vm: &mut Vm) -> Attempt<()> {
    let [object, example] = vm.take()?;
    let (kind, ty) = (vm.kind(object)?, vm.ty(example)?);
    let can_change = matches!(kind, Kind::Fixed(_) | Kind::Values | Kind::Mixed { .. } | Kind::Bytes | Kind::Words);
    let soles = [vm.nil(), vm.boolean(false), vm.boolean(true)];
    require(can_change && kind == vm.model.kind(ty) && !soles.contains(&object) && !soles.contains(&example))?;
    flush::all(vm)?;
    vm.store.old_raw_types.remove(&object);
    vm.set(object.at(picmode_runtime::abi::TYPE), Value(ty.0));
    Ok(())
}
