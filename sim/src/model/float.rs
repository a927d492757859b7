//! What the instructions of the F and D extensions compute.

use std::cmp::Ordering;

use picmode_isa::{Extension, Format, Op};
use rustc_apfloat::ieee::Quad;
use rustc_apfloat::{Float, Round};

use super::ieee::{INVALID, Operand, Precision, square_root, to_integer};

/// The result, as an integer or as a floating-point register, and its exceptions. `registers` are `fs1` to `fs3`.
pub(super) fn compute(op: Op, registers: [u64; 3], integer: u32, mode: Round) -> (u64, u8) {
    use Op::*;
    let precision = if op.extension() == Extension::F { Precision::Single } else { Precision::Double };
    let source = match op {
        FcvtSD => Precision::Double,
        FcvtDS => Precision::Single,
        _ => precision,
    };
    let [_, reads_first, reads_second] = op.format().floats();
    let read = |index: usize, is_read: bool| match is_read {
        true => source.read(registers[index]),
        false => Operand { value: Quad::ZERO, signalling: false, subnormal: false },
    };
    let operands = [read(0, reads_first), read(1, reads_second), read(2, op.format() == Format::Fused)];
    let [x, y, z] = operands.map(|operand| operand.value);
    let signalled = INVALID * u8::from(operands.iter().any(|operand| operand.signalling));

    // A product is exact in quadruple precision.
    let fused = |x: Quad, z: Quad| {
        precision.compute(mode, |mode| {
            let product = x.mul_r(y, mode);
            let sum = product.value.add_r(z, mode);
            (product.status | sum.status).and(sum.value)
        })
    };
    let (bits, sign) = (precision.checked(registers[0]), precision.sign_bit());
    let with_sign = |source: u64| (bits & !sign | source & sign, 0);
    let ordered =
        |holds: fn(Ordering) -> bool| x.partial_cmp(&y).map_or((0, INVALID), |order| (holds(order).into(), 0));
    let choose = |wanted: Ordering| {
        let order = x.partial_cmp(&y).map(|order| order.then(y.is_negative().cmp(&x.is_negative())));
        precision.round(if order == Some(wanted) || y.is_nan() { x } else { y }, mode)
    };
    let whole = |(integer, flags): (u32, u8)| (integer.into(), flags);
    let (result, flags) = match op {
        FsgnjS | FsgnjD => return with_sign(precision.checked(registers[1])),
        FsgnjnS | FsgnjnD => return with_sign(!precision.checked(registers[1])),
        FsgnjxS | FsgnjxD => return with_sign(bits ^ precision.checked(registers[1])),
        FmvXW => return (registers[0] & 0xffff_ffff, 0),
        FmvWX => return (precision.boxed(integer.into()), 0),
        FclassS | FclassD => return (1 << class(operands[0]), 0),
        FmaddS | FmaddD => fused(x, z),
        FmsubS | FmsubD => fused(x, -z),
        FnmsubS | FnmsubD => fused(-x, z),
        FnmaddS | FnmaddD => fused(-x, -z),
        FaddS | FaddD => precision.compute(mode, |mode| x.add_r(y, mode)),
        FsubS | FsubD => precision.compute(mode, |mode| x.sub_r(y, mode)),
        FmulS | FmulD => precision.compute(mode, |mode| x.mul_r(y, mode)),
        FdivS | FdivD => precision.compute(mode, |mode| x.div_r(y, mode)),
        FsqrtS | FsqrtD => precision.compute(mode, |_| square_root(x)),
        FminS | FminD => choose(Ordering::Less),
        FmaxS | FmaxD => choose(Ordering::Greater),
        FeqS | FeqD => ((x == y).into(), 0),
        FltS | FltD => ordered(Ordering::is_lt),
        FleS | FleD => ordered(Ordering::is_le),
        FcvtWS | FcvtWD => whole(to_integer(x, mode, i32::MIN.into(), i32::MAX.into())),
        FcvtWuS | FcvtWuD => whole(to_integer(x, mode, 0, u32::MAX.into())),
        FcvtSW | FcvtDW => precision.round(Quad::from_i128((integer as i32).into()).value, mode),
        FcvtSWu | FcvtDWu => precision.round(Quad::from_u128(integer.into()).value, mode),
        FcvtSD | FcvtDS => precision.round(x, mode),
        _ => unreachable!("the model lacks {op:?}, a row of the instruction table"),
    };
    (result, flags | signalled)
}

/// The number of the bit that `fclass` sets.
fn class(Operand { value, signalling, subnormal }: Operand) -> u32 {
    if value.is_nan() {
        return 9 - u32::from(signalling);
    }
    let size =
        [value.is_zero(), subnormal, value.is_finite(), true].iter().position(|&holds| holds).unwrap_or(3) as u32;
    if value.is_negative() { 3 - size } else { 4 + size }
}
