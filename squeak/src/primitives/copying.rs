//! Filling a collection, and copying between two.

use picmode_runtime::abi::registers::*;
use picmode_runtime::abi::{ELEMENTS, LENGTH, Reg};
use picmode_runtime::code::{Asm, Emit, Test, require_integers};
use picmode_runtime::primitive::Routine;

use super::indexing::{ONE, size};
use super::table::{Table, require_types};
use crate::abort::{Abort, Attempt, OrFail, require};
use crate::layout::{COUNT, DATA, Kind, Model};
use crate::objects::{natural, position};
use crate::vm::Vm;

pub fn declare(table: &mut Table) {
    table.does(105, 4, replace).routine(replace_routine);
    table.does(145, 1, |vm| {
        let ([object, value], bytes) = (vm.take()?, vm.o.data(vm.operands[0])?);
        let word = vm.unsigned(value)?;
        let pattern =
            if vm.kind(object)? == Kind::Bytes { [u8::try_from(word).or_fail()?; 4] } else { word.to_le_bytes() };
        Ok(vm.memory.write_bytes(bytes.0, &pattern.repeat(bytes.1.div_ceil(4))[..bytes.1])?)
    });
}

/// `replaceFrom:to:with:startingAt:` copies upwards, one element at a time, whatever overlaps.
fn replace(vm: &mut Vm) -> Attempt<()> {
    let [to, first, last, from, start] = vm.take()?;
    let (first, start) = (position(first)?, position(start)?);
    let length = natural(last)?.checked_sub(first).or_fail()?;
    let holds_values = |kind| matches!(kind, Kind::Values | Kind::Mixed { .. });
    match (vm.kind(to)?, vm.kind(from)?) {
        (a, b) if holds_values(a) && holds_values(b) || a == b && matches!(a, Kind::Bytes | Kind::Words) => {}
        _ => return Err(Abort::Failed),
    }
    require(first + length <= size(vm, to)? && start + length <= size(vm, from)?)?;
    let range = |vm: &mut Vm, object| vm.data(object).or_else(|_| vm.element_range(object)).map(|range| range.0);
    let unit = if vm.kind(to)? == Kind::Bytes { 1 } else { 4 };
    let (target, source) = (range(vm, to)? + (unit * first) as u32, range(vm, from)? + (unit * start) as u32);
    let mut bytes = vm.memory.read_bytes(source, unit * length)?;
    let distance = Some((target - source) as usize).filter(|distance| *distance > 0).unwrap_or(bytes.len());
    (distance..bytes.len()).for_each(|index| bytes[index] = bytes[index - distance]);
    if holds_values(vm.kind(to)?) {
        vm.memory.remember(target, &Vec::from_iter(bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word))));
    }
    Ok(vm.memory.write_bytes(target, &bytes)?)
}

fn replace_routine(asm: &mut Asm, it: &mut Routine, model: &Model) {
    let (kind, failed) = (model.kind(it.ty), it.host);
    let (size, first) = match kind {
        Kind::Values => (LENGTH, ELEMENTS),
        Kind::Bytes | Kind::Words => (COUNT, DATA),
        _ => return,
    };
    let sources =
        Vec::from_iter([it.ty].into_iter().chain(model.types_of(kind).into_iter().filter(|ty| *ty != it.ty).take(8)));
    require_types(asm, A3, &sources, failed);
    require_integers(asm, &[A2], failed);
    // Tagged and from 0: the first in the target, the number, and the first in the source.
    let (target, length, source) = (T1, A5, T2);
    asm.addi(target, A1, -ONE);
    asm.addi(source, A4, -ONE);
    asm.sub(length, A2, target);
    asm.lw(T0, A0, size);
    asm.branch(Test::Ltu(T0, A2), failed);
    asm.branch(Test::Ltu(A2, target), failed);
    asm.lw(T0, A3, size);
    asm.branch(Test::Ltu(T0, source), failed);
    asm.sub(T0, T0, source);
    asm.branch(Test::Ltu(T0, length), failed);
    for register in [target, length, source] {
        if kind == Kind::Bytes { asm.srli(register, register, 1) } else { asm.slli(register, register, 1) }
    }
    asm.add(target, target, A0);
    asm.add(source, source, A3);
    asm.add(length, length, target);
    asm.mv(A1, target);
    if kind != Kind::Bytes {
        copy_in_bursts(asm, (target, source, length), first);
    }
    copy_up(asm, (target, source, length), first, kind == Kind::Bytes);
    if kind == Kind::Values {
        asm.when(Test::Lt(A0, HEAP), Asm::ret);
        asm.repeat_while(Test::Ne(A1, length), |asm| {
            asm.lw(A2, A1, first);
            asm.addi(A1, A1, 4);
            it.sequences.services.remember_if_young(asm, A2, A1, first - 4);
        });
    }
    asm.ret();
}

/// Does most of [`copy_up`] for words. Two ranges may compete for the same cache lines, so it loads many before it stores.
fn copy_in_bursts(asm: &mut Asm, (to, from, end): (Reg, Reg, Reg), offset: i32) {
    let (words, last) = (&VALUES[6..14], A4);
    let bytes = 4 * words.len() as i32;
    asm.sub(T0, to, from);
    asm.li(last, bytes as u32);
    // A target just above the source must see each word that has been stored.
    asm.when(Test::Geu(T0, last), |asm| {
        // Each burst fills one cache line.
        asm.addi(last, to, offset + bytes - 1);
        asm.andi(last, last, -bytes);
        asm.addi(last, last, -offset);
        asm.when(Test::Geu(end, last), |asm| copy_up(asm, (to, from, last), offset, false));
        asm.addi(last, end, -bytes);
        asm.repeat_while(Test::Geu(last, to), |asm| {
            words.iter().zip((offset..).step_by(4)).for_each(|(&word, offset)| asm.lw(word, from, offset));
            words.iter().zip((offset..).step_by(4)).for_each(|(&word, offset)| asm.sw(word, to, offset));
            asm.addi(from, from, bytes);
            asm.addi(to, to, bytes);
        });
    });
}

/// Copies until `to` meets `end`. Both pointers are `offset` short of their data.
pub fn copy_up(asm: &mut Asm, (to, from, end): (Reg, Reg, Reg), offset: i32, by_bytes: bool) {
    let step = if by_bytes { 1 } else { 4 };
    asm.repeat_while(Test::Ne(to, end), |asm| {
        if by_bytes {
            asm.lbu(T0, from, offset)
        } else {
            asm.lw(T0, from, offset)
        }
        asm.addi(from, from, step);
        asm.addi(to, to, step);
        if by_bytes { asm.sb(T0, to, offset - step) } else { asm.sw(T0, to, offset - step) }
    });
}
