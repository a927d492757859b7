//! Large integers, on the host.

use std::cmp::Ordering;

use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};
use picmode_runtime::abi::{Value, types};

use super::table::Table;
use crate::abort::{Attempt, OrFail, require};
use crate::vm::Vm;

/// No heap has room for the result of a longer shift.
const MAX_SHIFT: i64 = 1 << 31;

type Operation = fn(BigInt, BigInt) -> Option<BigInt>;

pub fn binary(vm: &mut Vm, operate: impl Fn(BigInt, BigInt) -> Option<BigInt>) -> Attempt<Value> {
    let (a, b) = operands(vm)?;
    vm.new_integer(operate(a, b).or_fail()?)
}

fn operands(vm: &mut Vm) -> Attempt<(BigInt, BigInt)> {
    Ok((vm.o.integer(vm.operands[0])?, vm.o.integer(vm.operands[1])?))
}

pub fn shift(integer: BigInt, places: BigInt) -> Option<BigInt> {
    let places = places.to_i64().filter(|places| *places < MAX_SHIFT)?;
    Some(if places < 0 { integer >> places.unsigned_abs() } else { integer << places })
}

fn signed(magnitude: BigInt, is_negative: bool) -> BigInt {
    if is_negative { -magnitude } else { magnitude }
}

fn digits(integer: &BigInt) -> usize {
    integer.bits().div_ceil(8).max(1) as usize
}

/// A large integer of at least so many digits, however small it is.
fn unnormalised(vm: &mut Vm, magnitude: &BigInt, is_negative: bool, least: usize) -> Attempt<Value> {
    let (known, mut bytes) = (vm.known(), magnitude.to_bytes_le().1);
    bytes.resize(bytes.len().max(least), 0);
    vm.new_bytes(if is_negative { known.large_negative.or_fail()? } else { known.large_positive }, &bytes)
}

pub fn declare(table: &mut Table) {
    let numbered: [(u32, Operation); 12] = [
        (20, |a, b| (!b.is_zero()).then(|| a % b)),
        (21, |a, b| Some(a + b)),
        (22, |a, b| Some(a - b)),
        (29, |a, b| Some(a * b)),
        // Beyond 64 bits the image's own method divides, as on other VMs.
        (30, |a, b| (a.bits().max(b.bits()) < 64 && !b.is_zero() && a.is_multiple_of(&b)).then(|| a / b)),
        (31, |a, b| (!b.is_zero()).then(|| a.mod_floor(&b))),
        (32, |a, b| (!b.is_zero()).then(|| a.div_floor(&b))),
        (33, |a, b| (!b.is_zero()).then(|| a / b)),
        (34, |a, b| Some(a & b)),
        (35, |a, b| Some(a | b)),
        (36, |a, b| Some(a ^ b)),
        (37, shift),
    ];
    numbered.into_iter().for_each(|(number, operate)| _ = table.answers(number, 1, move |vm| binary(vm, operate)));
    let tests = [Ordering::is_lt, Ordering::is_gt, Ordering::is_le, Ordering::is_ge, Ordering::is_eq, Ordering::is_ne];
    for (number, holds) in (23..).zip(tests) {
        table.answers(number, 1, move |vm| operands(vm).map(|(a, b)| vm.boolean(holds(a.cmp(&b)))));
    }
    declare_plug_in(table);
}

/// These work on magnitudes.
fn declare_plug_in(table: &mut Table) {
    let named: [(&str, Operation); 6] = [
        ("primDigitAdd", |a, b| Some(signed(a.abs() + b.abs(), a.is_negative()))),
        ("primDigitSubtract", |a, b| Some(signed(a.abs() - b.abs(), a.is_negative()))),
        ("primDigitBitAnd", |a, b| Some(a & b)),
        ("primDigitBitOr", |a, b| Some(a | b)),
        ("primDigitBitXor", |a, b| Some(a ^ b)),
        ("primDigitBitShiftMagnitude", |a, b| Some(signed(shift(a.abs(), b)?, a.is_negative()))),
    ];
    named.into_iter().for_each(|(name, operate)| _ = table.answers(name, 1, move |vm| binary(vm, operate)));
    // As on other VMs, the longer one is the greater, whether or not it is normalised.
    table.answers("primDigitCompare", 1, |vm| {
        let [a, b] = vm.take()?;
        let mut key = |value: Value| {
            let magnitude = vm.o.integer(value)?.into_parts().1;
            Attempt::Ok((if value.as_small().is_some() { 0 } else { vm.o.data(value)?.1 + 1 }, magnitude))
        };
        Ok(Value::small(key(a)?.cmp(&key(b)?) as i32))
    });
    table.answers("primDigitMultiplyNegative", 2, |vm| {
        let is_negative = vm.operands[2] == vm.boolean(true);
        binary(vm, |a, b| Some(signed((a * b).abs(), is_negative)))
    });
    table.answers("primDigitDivNegative", 2, |vm| {
        let ((a, b), is_negative) = (operands(vm)?, vm.operands[2] == vm.boolean(true));
        require(!b.is_zero())?;
        vm.afford(a.bits() as usize / 4)?;
        let (quotient, rest) = a.div_rem(&b);
        // Images normalise these themselves, and some act differently where they forget to.
        let digits = (digits(&a) + 1).saturating_sub(digits(&b));
        let quotient = if digits == 0 { Value::small(0) } else { unnormalised(vm, &quotient, is_negative, digits)? };
        let both = [quotient, unnormalised(vm, &rest, a.is_negative(), 1)?];
        vm.new_values(types::ARRAY, &both)
    });
    for name in ["primNormalizePositive", "primNormalizeNegative"] {
        table.answers(name, 0, |vm| {
            let (integer, (_, bytes)) = (vm.o.integer(vm.operands[0])?, vm.o.data(vm.operands[0])?);
            let is_normal =
                integer.sign() != Sign::NoSign && integer.bits() > 31 && integer.bits().div_ceil(8) == bytes as u64;
            if is_normal { Ok(vm.operands[0]) } else { vm.new_integer(integer) }
        });
    }
}
