//! The product, the quotient and the square root of doubles, all by multiplication.
//!
//! A quotient or a root is estimated from below, 27 bits at a time, and then corrected against its exact remainder.
//! So an estimate's error costs time, and never a wrong bit.

use super::double::*;
use super::pair::{Pair, TEMPORARIES, X, Y, fixed_point, reciprocal};
use crate::abi::{Address, Reg, T0, T1, T2, ZERO};
use crate::code::{Asm, Emit, Test};

const Y_EXPONENT: Reg = TEMPORARIES[0];

// What an operand makes of a product. Both bits together are a NaN, whether from one operand or from two.
const MAKES_ZERO: i32 = 1;
const MAKES_INFINITY: i32 = 2;
const MAKES_NAN: i32 = MAKES_ZERO | MAKES_INFINITY;

/// Sets `SIGN` and both exponents, and `T2` to `TOP_BIT`, or leaves if an operand is zero, infinite or a NaN.
fn unpack_exponents(asm: &mut Asm, dividing: bool, done: Done) {
    let [_, limit, outcome, ..] = TEMPORARIES;
    let operands = [(X, EXPONENT, false), (Y, Y_EXPONENT, dividing)];
    let normal = asm.label();
    let unusual = asm.cold(|asm| {
        asm.li(outcome, 0);
        for (number, exponent, inverted) in operands {
            let next = asm.label();
            let makes = |asm: &mut Asm, bits| {
                asm.ori(outcome, outcome, bits);
                asm.jump(next);
            };
            let (zero, infinity) = if inverted { (MAKES_INFINITY, MAKES_ZERO) } else { (MAKES_ZERO, MAKES_INFINITY) };
            asm.branch(Test::Ltu(exponent, limit), next);
            asm.slli(T0, number.high, 12);
            asm.or(T0, T0, number.low);
            asm.when(Test::Eq(T0, ZERO), |asm| {
                asm.when(Test::Lt(exponent, ZERO), |asm| makes(asm, zero));
                makes(asm, infinity);
            });
            asm.when(Test::Eq(exponent, limit), |asm| makes(asm, MAKES_NAN));
            normalise(asm, number, exponent);
            asm.bind(next);
        }
        asm.branch(Test::Eq(outcome, ZERO), normal);
        for (bits, high) in [(MAKES_ZERO, 0), (MAKES_INFINITY, INFINITY)] {
            asm.li(T0, bits as u32);
            asm.when(Test::Eq(outcome, T0), |asm| done.leave_with(asm, high));
        }
        done.leave_with_nan(asm);
    });
    asm.li(T2, TOP_BIT);
    asm.xor(SIGN, X.high, Y.high);
    asm.and(SIGN, SIGN, T2);
    asm.li(limit, SPECIAL);
    for (number, exponent, _) in operands {
        biased_exponent(asm, exponent, number);
        asm.addi(exponent, exponent, -1);
    }
    operands.iter().for_each(|&(_, exponent, _)| asm.branch(Test::Geu(exponent, limit), unusual));
    asm.bind(normal);
}

/// Puts the top 32 bits of a packed number's significand in `rd`, given `T2 = TOP_BIT`.
fn top_of_significand(asm: &mut Asm, rd: Reg, number: Pair) {
    number.high_after_left(asm, rd, 11);
    asm.or(rd, rd, T2);
}

/// Replaces a packed number by its significand, given `T2 = TOP_BIT`.
fn significand(asm: &mut Asm, number: Pair) {
    asm.slli(number.high, number.high, 11);
    asm.or(number.high, number.high, T2);
    asm.srli(number.high, number.high, 11);
}

pub fn multiply(asm: &mut Asm, round: Address, done: Done) {
    unpack_exponents(asm, false, done);
    asm.add(EXPONENT, EXPONENT, Y_EXPONENT);
    asm.addi(EXPONENT, EXPONENT, 1 - ONE);
    // With one factor at the top of its 64 bits, the product's words are the significand, `REST` and sticky bits.
    top_of_significand(asm, X.high, X);
    asm.slli(X.low, X.low, 11);
    significand(asm, Y);
    let [sticky, first, second, short, long, outer, ..] = TEMPORARIES;
    asm.mulhu(REST, X.low, Y.low);
    asm.mul(first, X.low, Y.high);
    asm.mul(second, X.high, Y.low);
    asm.mulhu(short, X.low, Y.high);
    asm.mul(sticky, X.low, Y.low);
    asm.mulhu(long, X.high, Y.low);
    asm.mul(X.low, X.high, Y.high);
    asm.mulhu(outer, X.high, Y.high);
    // `short` has 21 bits, so it has room for the carries.
    for part in [first, second] {
        Pair { high: short, low: REST }.add(asm, Pair::of(part));
    }
    asm.sltu(sticky, ZERO, sticky);
    asm.or(REST, REST, sticky);
    asm.add(X.low, X.low, short);
    asm.sltu(X.high, X.low, short);
    X.add(asm, Pair { high: outer, low: long });
    let leading = has_leading_one(asm, X);
    asm.when(!leading, step_left);
    asm.jump(round);
}

pub fn divide(asm: &mut Asm, round: Address, done: Done) {
    unpack_exponents(asm, true, done);
    asm.sub(EXPONENT, EXPONENT, Y_EXPONENT);
    asm.addi(EXPONENT, EXPONENT, ONE - 1);
    let [top, inverse, first, second, high, low, ..] = TEMPORARIES;
    let taken = Pair { high, low };
    top_of_significand(asm, top, Y);
    asm.srli(Y.high, top, 11);
    significand(asm, X);
    reciprocal(asm, inverse, top);
    // The quotient is brought between 1 and 2, and found to 54 bits.
    let (smaller, scaled) = (asm.label(), asm.label());
    X.branch_if_below(asm, Y, smaller);
    asm.addi(EXPONENT, EXPONENT, 1);
    asm.jump(scaled);
    asm.bind(smaller);
    X.left_by(asm, 1);
    asm.bind(scaled);
    // Each digit is short by less than 2, so the remainder stays below 2^54 and its lost top bits cancel.
    for (digit, bits) in [(first, 26), (second, 27)] {
        X.high_after_left(asm, top, 10);
        asm.mulhu(digit, top, inverse);
        X.left_by(asm, bits);
        asm.srli(digit, digit, 30 - bits);
        taken.product(asm, Y, Pair::of(digit));
        X.subtract(asm, taken);
    }
    let (check, exact) = (asm.here(), asm.label());
    X.branch_if_below(asm, Y, exact);
    X.subtract(asm, Y);
    asm.addi(second, second, 1);
    asm.jump(check);
    asm.bind(exact);
    asm.or(REST, X.high, X.low);
    asm.sltu(REST, ZERO, REST);
    asm.slli(T0, second, 31);
    asm.or(REST, REST, T0);
    asm.srli(second, second, 1);
    join_digits(asm, X, first, 26, second);
    asm.jump(round);
}

/// Sets `to` to `(first << bits) + second`.
fn join_digits(asm: &mut Asm, to: Pair, first: Reg, bits: i32, second: Reg) {
    asm.srli(to.high, first, 32 - bits);
    asm.slli(to.low, first, bits);
    to.add(asm, Pair::of(second));
}

pub fn square_root(asm: &mut Asm, round: Address, done: Done) {
    let normal = asm.label();
    let unusual = asm.cold(|asm| {
        let keep = asm.cold(|asm| done.leave(asm));
        asm.branch(Test::Eq(EXPONENT, T1), keep);
        asm.slli(T0, X.high, 1);
        asm.or(T0, T0, X.low);
        asm.branch(Test::Eq(T0, ZERO), keep);
        asm.when(Test::Lt(X.high, ZERO), |asm| done.leave_with_nan(asm));
        normalise(asm, X, EXPONENT);
        asm.jump(normal);
    });
    asm.li(SIGN, 0);
    asm.srli(EXPONENT, X.high, 20);
    asm.addi(EXPONENT, EXPONENT, -1);
    asm.li(T1, SPECIAL);
    asm.branch(Test::Geu(EXPONENT, T1), unusual);
    asm.bind(normal);

    let [top, inverse, first, second, high, low, ..] = TEMPORARIES;
    inverse_root(asm, inverse, top);
    asm.mulhu(first, top, inverse);
    asm.srai(EXPONENT, EXPONENT, 1);
    asm.addi(EXPONENT, EXPONENT, ONE / 2);
    asm.srli(first, first, 4);
    // The first digit leaves a remainder of 29 bits, so low words are enough.
    asm.mul(T0, first, first);
    asm.slli(Y.high, X.low, 22);
    asm.li(Y.low, 0);
    asm.sub(T0, X.low, T0);
    asm.mulhu(second, T0, inverse);
    join_digits(asm, X, first, 27, second);
    let square = Pair { high, low };
    square.product(asm, X, X);
    Y.subtract(asm, square);
    // `Y` is the remainder, and `X` becomes twice the root plus one: the step to the next square.
    X.left_by(asm, 1);
    asm.ori(X.low, X.low, 1);
    asm.li(T2, 2);
    let (check, exact) = (asm.here(), asm.label());
    Y.branch_if_below(asm, X, exact);
    Y.subtract(asm, X);
    X.add(asm, Pair::of(T2));
    asm.jump(check);
    asm.bind(exact);
    // No root lies halfway between two doubles, so that one can stand for the remainder.
    asm.slli(REST, X.low, 30);
    X.right_by(asm, 2);
    asm.jump(round);
}

/// Reads the significand of `X` as `m`, from 1/4 to 1, so that its exponent is even. `top` gets `m * 2^32` and `X.low`
/// the low word of `m * 2^54`. `inverse` gets at most `2^31 / sqrt(m)`, and less by under one part in 2^28.
fn inverse_root(asm: &mut Asm, inverse: Reg, top: Reg) {
    // The best straight line is right to 5 bits, and each of Newton's steps nearly doubles them.
    let line = |asm: &mut Asm, scale: f64| {
        asm.li(T0, fixed_point(0.80992 * scale));
        asm.mulhu(T0, top, T0);
        asm.li(inverse, fixed_point(1.78758 * scale));
    };
    let estimated = asm.label();
    asm.li(T2, TOP_BIT);
    top_of_significand(asm, top, X);
    asm.andi(T0, EXPONENT, 1);
    asm.when(Test::Eq(T0, ZERO), |asm| {
        line(asm, std::f64::consts::SQRT_2);
        asm.srli(top, top, 1);
        asm.jump(estimated);
    });
    line(asm, 1.0);
    asm.slli(X.low, X.low, 1);
    asm.bind(estimated);
    // The bits cut off could raise a step by 6 parts in 2^32.
    asm.addi(T2, T2, -8);
    asm.sub(inverse, inverse, T0);
    for _ in 0..3 {
        asm.mulhu(T0, top, inverse);
        asm.mulhu(T0, T0, inverse);
        asm.slli(T0, T0, 1);
        asm.sub(T0, T2, T0);
        asm.mulhsu(T0, T0, inverse);
        asm.add(inverse, inverse, T0);
    }
}
