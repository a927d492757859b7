//! `at:`, `at:put:` and `size`.

use picmode_runtime::abi::registers::*;
use picmode_runtime::abi::{Address, ELEMENTS, FROM_ONE, LENGTH, Reg, TYPE, Type, Value, types};
use picmode_runtime::code::{Asm, Body, Emit, Test};
use picmode_runtime::ir::{self, CallSite, Cond, GraphBuilder, Op, Path, Types, Word};
use picmode_runtime::primitive::{Inline, Routine};

use super::table::{Table, fail, require_types};
use crate::abort::{Attempt, OrFail, require};
use crate::contexts;
use crate::format::snapshot::field;
use crate::layout::{COUNT, DATA, Global, Kind, Model, method, offset};
use crate::objects::{count, natural, position, small};
use crate::vm::Vm;

pub const ONE: i32 = 2;
/// As `FROM_ONE`, for bytes and for words.
const BYTE: i32 = DATA - 1;
const WORD: i32 = DATA - 4;

pub fn declare(table: &mut Table) {
    for number in [60, 210] {
        table
            .answers(number, 1, |vm| at(vm, vm.operands[0], position(vm.operands[1])?))
            .line(at_line)
            .routine(at_routine)
            .optimised(at_optimised);
    }
    for number in [61, 211] {
        table
            .answers(number, 2, |vm| {
                put(vm, vm.operands[0], position(vm.operands[1])?, vm.operands[2]).map(|()| vm.operands[2])
            })
            .line(put_line)
            .routine(put_routine)
            .optimised(put_optimised);
    }
    for number in [62, 212] {
        table
            .answers(number, 0, |vm| size(vm, vm.operands[0]).map(count))
            .line(size_line)
            .optimised(size_optimised)
            .routine(|asm, it, model| {
                if !matches!(model.kind(it.ty), Kind::Context | Kind::Block | Kind::Float) {
                    fail(asm, it);
                }
            });
    }
    declare_characters(table);
    table
        .answers(143, 1, |vm| {
            let bytes = word_at(vm, 2).and_then(|at| Ok(vm.memory.read_bytes(at, 2)?))?;
            Ok(Value::small(i16::from_le_bytes([bytes[0], bytes[1]]).into()))
        })
        .line(|body, it, model| {
            (model.kind(it.ty) == Kind::Words).then(|| locate_half(body, it))?;
            body.lhu(T0, T1, DATA);
            body.slli(T0, T0, 16);
            body.srai(it.result, T0, 15);
            Some(())
        });
    table
        .answers(144, 2, |vm| {
            let (address, value) = (word_at(vm, 2)?, i16::try_from(small(vm.operands[2])?).or_fail()?);
            vm.memory.write_bytes(address, &value.to_le_bytes())?;
            Ok(vm.operands[2])
        })
        .line(|body, it, model| {
            (model.kind(it.ty) == Kind::Words).then(|| locate_half(body, it))?;
            // Only a small integer of 16 bits comes through these shifts unchanged.
            body.srli(T2, it.operands[2], 1);
            body.slli(T0, T2, 16);
            body.srai(T0, T0, 15);
            body.require(Test::Eq(T0, it.operands[2]));
            body.sh(T2, T1, DATA);
            body.mv(it.result, T0);
            Some(())
        });
    table.answers(165, 1, |vm| {
        word_at(vm, 4).and_then(|address| vm.get(address)).and_then(|word| vm.new_integer(word.0 as i32))
    });
    table.answers(166, 2, |vm| {
        let (address, value) = (word_at(vm, 4)?, i32::try_from(vm.o.integer(vm.operands[2])?).or_fail()?);
        vm.set(address, Value(value as u32));
        Ok(vm.operands[2])
    });
}

fn declare_characters(table: &mut Table) {
    table
        .on_core(63, 1)
        .line(|body, it, model| {
            (model.kind(it.ty) == Kind::Bytes).then(|| locate(body, it.operands[0], it.operands[1], Kind::Bytes))?;
            body.lbu(T0, T1, BYTE);
            body.load_static(T1, model.address(Global::Characters), it.services.gp);
            body.slli(T0, T0, 2);
            body.add(T0, T0, T1);
            body.lw(it.result, T0, ELEMENTS);
            Some(())
        })
        .optimised(|b, site, ty, path, model| {
            let (byte, one) = (
                Some(())
                    .filter(|()| model.kind(ty) == Kind::Bytes)
                    .and_then(|()| at_optimised(b, site, ty, path, model))?,
                b.graph.small(1),
            );
            let characters =
                b.compute(path, Op::Load(Word::Global(model.address(Global::Characters))), &[], Types::any(), None);
            let index = b.compute(path, Op::Alu(ir::Machine::Add), &[byte, one], Types::integer(), None);
            Some(b.compute(path, Op::Load(Word::Element(0)), &[characters, index], Types::any(), None))
        });
    table.on_core(64, 2).routine(|asm, it, model| {
        let failed = asm.label();
        if model.kind(it.ty) == Kind::Bytes {
            require_types(asm, A2, &[model.known.get().character], failed);
            asm.lw(A3, A2, offset(0));
            let mut body = Body::default();
            locate(&mut body, A0, A1, Kind::Bytes);
            store_byte(&mut body, A3);
            body.mv(A0, A2);
            body.write(asm, &it.sequences.services, failed);
            asm.ret();
        }
        asm.bind(failed);
        fail(asm, it);
    });
}

/// The address of a unit of this many bytes in the receiver, at the index that is the first argument.
fn word_at(vm: &mut Vm, unit: usize) -> Attempt<Address> {
    let ((start, bytes), index) = (vm.o.data(vm.operands[0])?, position(vm.operands[1])?);
    (index < bytes / unit).then(|| start + (unit * index) as u32).or_fail()
}

pub fn size(vm: &mut Vm, object: Value) -> Attempt<usize> {
    Ok(match vm.kind(object)? {
        Kind::Bytes | Kind::Words => natural(vm.get(object.at(COUNT))?)?,
        Kind::Float => 2,
        Kind::Context | Kind::Block => contexts::height(&contexts::slots(vm, object)?),
        Kind::Method => {
            let (literals, bytes) = (vm.part(object, method::LITERALS)?, vm.part(object, method::BYTES)?);
            4 * size(vm, literals)? + size(vm, bytes)?
        }
        _ => vm.element_range(object)?.1,
    })
}

/// A compiled method's bytes, and the index among those.
fn in_method(vm: &mut Vm, object: Value, index: usize) -> Attempt<(Value, Option<usize>)> {
    let literals = vm.part(object, method::LITERALS)?;
    Ok((vm.part(object, method::BYTES)?, index.checked_sub(4 * size(vm, literals)?)))
}

/// The index is from 0, as in [`put`].
pub fn at(vm: &mut Vm, object: Value, index: usize) -> Attempt<Value> {
    require(index < size(vm, object)?)?;
    match vm.kind(object)? {
        Kind::Bytes => Ok(count(vm.memory.read_bytes(object.at(DATA) + index as u32, 1)?[0].into())),
        Kind::Words => vm.get(object.at(DATA) + 4 * index as u32).and_then(|word| vm.new_integer(word.0)),
        Kind::Float => vm.get(object.at(ELEMENTS) + 4 * (1 - index as u32)).and_then(|word| vm.new_integer(word.0)),
        Kind::Context | Kind::Block => contexts::get(vm, object, field::CONTEXT + index),
        Kind::Method => match in_method(vm, object, index)? {
            (bytes, Some(index)) => at(vm, bytes, index),
            // Images look back from the trailer into these. They are as in a file, but that every pointer is alike.
            _ => {
                let literal = vm.part(object, method::LITERALS).and_then(|literals| vm.element(literals, index / 4))?;
                Ok(count(literal.as_small().map_or(0x0404_0404, |_| literal.0 | 1).to_le_bytes()[index % 4].into()))
            }
        },
        _ => vm.element(object, index),
    }
}

pub fn put(vm: &mut Vm, object: Value, index: usize, value: Value) -> Attempt<()> {
    require(index < size(vm, object)?)?;
    match vm.kind(object)? {
        Kind::Bytes => {
            Ok(vm.memory.write_bytes(object.at(DATA) + index as u32, &[u8::try_from(small(value)?).or_fail()?])?)
        }
        Kind::Words => vm.unsigned(value).map(|word| vm.set(object.at(DATA) + 4 * index as u32, Value(word))),
        Kind::Float => {
            let word = vm.unsigned(value)?;
            // Optimised code takes a float's bits to be fixed.
            crate::flush::running(vm)?;
            vm.set(object.at(ELEMENTS) + 4 * (1 - index as u32), Value(word));
            Ok(())
        }
        Kind::Context | Kind::Block => contexts::put(vm, object, field::CONTEXT + index, value),
        Kind::Method => {
            in_method(vm, object, index).and_then(|(bytes, index)| put(vm, bytes, index.or_fail()?, value))?;
            vm.mirror.changed(&mut vm.o, object)
        }
        _ => vm.set_element(object, index, value),
    }
}

/// Checks an index, and leaves in `T1` a base from which `FROM_ONE`, `BYTE` or `WORD` reaches its element.
fn locate(body: &mut Body, mut object: Reg, index: Reg, kind: Kind) {
    if let Kind::Mixed { fields, .. } = kind {
        body.lw(T2, object, offset(fields));
        object = T2;
    }
    if kind != Kind::Bytes {
        return body.locate(object, index, if kind == Kind::Words { COUNT } else { LENGTH });
    }
    body.require_index(object, index, COUNT);
    body.srli(T1, index, 1);
    body.add(T1, T1, object);
}

/// The same, with `DATA`, for the halves of an object's words, which are a sound's samples.
fn locate_half(body: &mut Body, it: &Inline) {
    body.lw(T0, it.operands[0], COUNT);
    body.addi(T1, it.operands[1], -ONE);
    body.slli(T0, T0, 1);
    body.require(Test::Ltu(T1, T0));
    body.add(T1, T1, it.operands[0]);
}

fn store_byte(body: &mut Body, value: Reg) {
    body.andi(T0, value, !(255 * ONE));
    body.require(Test::Eq(T0, ZERO));
    body.srli(T0, value, 1);
    body.sb(T0, T1, BYTE);
}

fn is_indexed(kind: &Kind) -> bool {
    matches!(kind, Kind::Values | Kind::Mixed { .. } | Kind::Bytes | Kind::Words)
}

fn at_line(body: &mut Body, it: &Inline, model: &Model) -> Option<()> {
    let kind = Some(model.kind(it.ty)).filter(is_indexed)?;
    locate(body, it.operands[0], it.operands[1], kind);
    match kind {
        Kind::Bytes => body.lbu(T0, T1, BYTE),
        Kind::Words => {
            body.lw(T0, T1, WORD);
            body.srli(T1, T0, 30);
            body.require(Test::Eq(T1, ZERO));
        }
        _ => {
            body.lw(it.result, T1, FROM_ONE);
            return Some(());
        }
    }
    body.slli(it.result, T0, 1);
    Some(())
}

fn put_line(body: &mut Body, it: &Inline, model: &Model) -> Option<()> {
    let (kind, value) = (Some(model.kind(it.ty)).filter(is_indexed)?, it.operands[2]);
    locate(body, it.operands[0], it.operands[1], kind);
    match kind {
        Kind::Bytes => store_byte(body, value),
        Kind::Words => {
            body.require(Test::Integer(value));
            body.require(Test::Ge(value, ZERO));
            body.srli(T0, value, 1);
            body.sw(T0, T1, WORD);
        }
        _ => body.store_in_object(value, T1, FROM_ONE),
    }
    body.mv(it.result, value);
    Some(())
}

fn size_line(body: &mut Body, it: &Inline, model: &Model) -> Option<()> {
    let object = it.operands[0];
    match model.kind(it.ty) {
        Kind::Values => body.lw(it.result, object, LENGTH),
        Kind::Bytes | Kind::Words => body.lw(it.result, object, COUNT),
        Kind::Mixed { fields, .. } => {
            body.lw(T0, object, offset(fields));
            body.lw(it.result, T0, LENGTH);
        }
        Kind::Method => {
            bytes_of_method(body, object);
            body.lw(T1, T2, COUNT);
            body.add(it.result, T0, T1);
        }
        _ => return None,
    }
    Some(())
}

/// Leaves them in `T2`, and in `T0` the tagged number of bytes that come before.
fn bytes_of_method(body: &mut Body, object: Reg) {
    body.lw(T0, object, offset(method::LITERALS));
    body.lw(T2, object, offset(method::BYTES));
    body.lw(T0, T0, LENGTH);
    body.slli(T0, T0, 2);
}

fn locate_in_method(body: &mut Body) {
    bytes_of_method(body, A0);
    body.sub(A3, A1, T0);
    locate(body, T2, A3, Kind::Bytes);
}

fn at_routine(asm: &mut Asm, it: &mut Routine, model: &Model) {
    let mut body = Body::default();
    match model.kind(it.ty) {
        Kind::Method => {
            locate_in_method(&mut body);
            body.lbu(T0, T1, BYTE);
            body.slli(A0, T0, 1);
            body.write(asm, &it.sequences.services, it.host);
        }
        // The line has taken the words that are small integers.
        Kind::Words => {
            locate(&mut body, A0, A1, Kind::Words);
            body.lw(A3, T1, WORD);
            body.write(asm, &it.sequences.services, it.host);
            it.sequences.services.allocate(
                asm,
                A0,
                model.known.get().large_positive,
                (DATA - TYPE + 4) as u32,
                it.safepoint.clone(),
            );
            asm.li(T0, 8);
            [(T0, LENGTH), (T0, COUNT), (A3, DATA)].into_iter().for_each(|(word, offset)| asm.sw(word, A0, offset));
        }
        _ => return,
    }
    asm.ret();
}

fn put_routine(asm: &mut Asm, it: &mut Routine, model: &Model) {
    let mut body = Body::default();
    match model.kind(it.ty) {
        Kind::Method => {
            body.lw(T0, A0, offset(method::CODE));
            body.require(Test::Eq(T0, ZERO));
            locate_in_method(&mut body);
            store_byte(&mut body, A2);
        }
        Kind::Words => {
            require_types(asm, A2, &[model.known.get().large_positive], it.host);
            body.lw(T0, A2, COUNT);
            body.li(T1, count(4).0);
            body.require(Test::Eq(T0, T1));
            locate(&mut body, A0, A1, Kind::Words);
            body.lw(T0, A2, DATA);
            body.sw(T0, T1, WORD);
        }
        _ => return,
    }
    body.write(asm, &it.sequences.services, it.host);
    asm.mv(A0, A2);
    asm.ret();
}

/// What holds the receiver's elements, and their number.
fn holder(b: &mut GraphBuilder, site: &CallSite, kind: Kind, path: &Path) -> Option<(ir::Value, ir::Value)> {
    let object = match kind {
        Kind::Mixed { fields, .. } => {
            b.compute(path, Op::Load(Word::Field(fields as u32)), &site.operands[..1], Types::any(), None)
        }
        Kind::Values => site.operands[0],
        Kind::Bytes | Kind::Words => {
            return Some((
                site.operands[0],
                b.compute(path, Op::Load(Word::Raw), &site.operands[..1], Types::integer(), None),
            ));
        }
        _ => return None,
    };
    Some((object, b.length(path, object)))
}

fn size_optimised(
    b: &mut GraphBuilder,
    site: &CallSite,
    ty: Type,
    path: &mut Path,
    model: &Model,
) -> Option<ir::Value> {
    holder(b, site, model.kind(ty), path).map(|(_, size)| size)
}

/// The operands that address an element, once its index has been checked.
fn checked(b: &mut GraphBuilder, site: &CallSite, kind: Kind, path: &mut Path) -> Option<[ir::Value; 2]> {
    let (object, size) = (site.guesses && kind != Kind::Words).then(|| holder(b, site, kind, path))??;
    b.guard(path, Cond::Index, &[site.operands[1], size], &site.before);
    Some([object, site.operands[1]])
}

fn at_optimised(b: &mut GraphBuilder, site: &CallSite, ty: Type, path: &mut Path, model: &Model) -> Option<ir::Value> {
    let address = checked(b, site, model.kind(ty), path)?;
    if model.kind(ty) != Kind::Bytes {
        return Some(b.compute(path, Op::Load(Word::Element(0)), &address, Types::any(), None));
    }
    let (byte, one) = (b.bits(path, Op::Load(Word::Byte), &address), b.graph.word(1));
    Some(b.compute(path, Op::Alu(ir::Machine::Sll), &[byte, one], Types::integer(), None))
}

fn put_optimised(b: &mut GraphBuilder, site: &CallSite, ty: Type, path: &mut Path, model: &Model) -> Option<ir::Value> {
    let ([object, index], value) = (checked(b, site, model.kind(ty), path)?, site.operands[2]);
    if model.kind(ty) == Kind::Bytes {
        let limit = b.graph.small(256);
        b.guard(path, Cond::Is(Types::one(types::SMALL_INTEGER)), &[value], &site.before);
        b.guard(path, Cond::Ltu, &[value, limit], &site.before);
        let byte = b.alu(path, ir::Machine::Sra, value, 1);
        b.effect(path, Op::Store(Word::Byte), &[object, index, byte], None);
    } else {
        b.effect(path, Op::Store(Word::Element(0)), &[object, index, value], None);
    }
    Some(value)
}
