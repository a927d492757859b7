//! The hash of strings. The other primitives on them are left to their methods' bytecodes, which do the same on the core.

use picmode_runtime::abi::registers::*;
use picmode_runtime::code::{Asm, Emit, Test};
use picmode_runtime::primitive::Routine;

use super::table::{Table, require_types};
use crate::abort::require;
use crate::layout::{COUNT, DATA, Kind, Model};
use crate::objects::{count, small};

const MULTIPLIER: u32 = 1_664_525;
const BITS: i32 = 28;

pub fn declare(table: &mut Table) {
    table
        .answers("primitiveStringHash", 2, |vm| {
            let [_, string, initial] = vm.take()?;
            require(vm.kind(string)? == Kind::Bytes)?;
            let step = |hash: u32, byte: u8| hash.wrapping_add(byte.into()).wrapping_mul(MULTIPLIER);
            Ok(count(vm.bytes(string)?.into_iter().fold(small(initial)? as u32, step) as usize % (1 << BITS)))
        })
        .routine(hash)
        .for_any_type();
}

fn hash(asm: &mut Asm, it: &mut Routine, model: &Model) {
    let (end, multiplier) = (A3, T1);
    require_types(asm, A1, &model.types_of(Kind::Bytes), it.host);
    asm.branch(Test::Pointer(A2), it.host);
    asm.srai(T2, A2, 1);
    asm.lw(end, A1, COUNT);
    asm.srli(end, end, 1);
    asm.add(end, end, A1);
    asm.li(multiplier, MULTIPLIER);
    asm.repeat_while(Test::Ne(A1, end), |asm| {
        asm.lbu(T0, A1, DATA);
        asm.addi(A1, A1, 1);
        asm.add(T2, T2, T0);
        asm.mul(T2, T2, multiplier);
    });
    asm.slli(T2, T2, 32 - BITS);
    asm.srli(A0, T2, 31 - BITS);
    asm.ret();
}
