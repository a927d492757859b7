//! The sum of two doubles.
//!
//! The operand with the larger high word goes to `X`. The other is shifted to its exponent, and spills into `REST`.

use super::double::{Done, EXPONENT, REST, SIGN, SPECIAL, TOP_BIT, has_leading_one, step_left, step_right};
use super::pair::{Pair, TEMPORARIES, X, Y, left_align};
use crate::abi::{Address, Reg, T0, T1, T2, ZERO};
use crate::code::{Asm, Emit, Test};

/// Negative if the signs differ.
const SIGNS: Reg = TEMPORARIES[0];
/// The biased exponent of `Y`, and then how far it lies below that of `X`.
const DISTANCE: Reg = TEMPORARIES[1];

pub fn add(asm: &mut Asm, round: Address, done: Done) {
    unpack(asm, done);
    align(asm);
    let (difference, normal) = (asm.label(), asm.label());
    asm.branch(Test::Lt(SIGNS, ZERO), difference);
    X.add(asm, Y);
    asm.srli(T0, X.high, 21);
    asm.when(Test::Ne(T0, ZERO), step_right);
    asm.bind(normal);
    asm.jump(round);

    asm.bind(difference);
    X.subtract(asm, Y);
    asm.sltu(T1, ZERO, REST);
    asm.sub(REST, ZERO, REST);
    X.subtract(asm, Pair::of(T1));
    let leading = has_leading_one(asm, X);
    let subtracted = asm.label();
    // Only equal high words leave the order open, and then nothing has spilled.
    let reversed = asm.cold(|asm| {
        X.negate(asm);
        asm.li(T0, TOP_BIT);
        asm.xor(SIGN, SIGN, T0);
        asm.jump(subtracted);
    });
    asm.branch(Test::Lt(X.high, ZERO), reversed);
    asm.branch(leading, normal);
    asm.bind(subtracted);
    step_left(asm);
    let leading = has_leading_one(asm, X);
    asm.branch(leading, normal);
    cancel(asm, done);
    asm.jump(round);
}

/// Orders and unpacks the operands, or leaves if the sum needs no arithmetic.
fn unpack(asm: &mut Asm, done: Done) {
    // The high words without their signs, shifted left by one.
    let [_, _, larger, smaller, ..] = TEMPORARIES;
    let (y_unpacked, unpacked) = (asm.label(), asm.label());
    let special = asm.cold(|asm| {
        let keep = asm.cold(|asm| done.leave(asm));
        asm.branch(Test::Ne(DISTANCE, EXPONENT), keep);
        asm.srli(T0, SIGNS, 31);
        asm.or(T0, T0, Y.low);
        asm.branch(Test::Eq(T0, ZERO), keep);
        done.leave_with_nan(asm);
    });
    // A subnormal number has no leading one, and the exponent of the least normal number.
    let tiny = asm.cold(|asm| {
        asm.or(T0, smaller, Y.low);
        asm.when(Test::Eq(T0, ZERO), |asm| asm.when(Test::Ne(larger, ZERO), |asm| done.leave(asm)));
        asm.srli(Y.high, smaller, 1);
        asm.li(DISTANCE, 1);
        asm.branch(Test::Ne(EXPONENT, ZERO), y_unpacked);
        asm.srli(X.high, larger, 1);
        asm.li(EXPONENT, 1);
        asm.jump(unpacked);
    });
    let significand = |asm: &mut Asm, rd, magnitude| {
        asm.slli(rd, magnitude, 10);
        asm.or(rd, rd, T2);
        asm.srli(rd, rd, 11);
    };
    asm.xor(SIGNS, X.high, Y.high);
    asm.slli(larger, X.high, 1);
    asm.slli(smaller, Y.high, 1);
    asm.when(Test::Ltu(larger, smaller), |asm| {
        asm.mv(smaller, larger);
        asm.slli(larger, Y.high, 1);
        asm.mv(T0, X.low);
        X.set(asm, Y);
        asm.mv(Y.low, T0);
    });
    asm.li(T2, TOP_BIT);
    asm.and(SIGN, X.high, T2);
    asm.srli(EXPONENT, larger, 21);
    asm.srli(DISTANCE, smaller, 21);
    asm.li(T0, SPECIAL + 1);
    asm.branch(Test::Eq(EXPONENT, T0), special);
    asm.branch(Test::Eq(DISTANCE, ZERO), tiny);
    significand(asm, Y.high, smaller);
    asm.bind(y_unpacked);
    significand(asm, X.high, larger);
    asm.bind(unpacked);
    asm.sub(DISTANCE, EXPONENT, DISTANCE);
    asm.addi(EXPONENT, EXPONENT, -1);
}

/// Shifts `Y` right by `DISTANCE`, into `REST`.
fn align(asm: &mut Asm) {
    // By 1 to 31 bits: a shift takes its count modulo 32.
    let shift = |asm: &mut Asm, spilled| {
        asm.sub(T1, ZERO, DISTANCE);
        asm.sll(spilled, Y.low, T1);
        asm.sll(T0, Y.high, T1);
        asm.srl(Y.low, Y.low, DISTANCE);
        asm.or(Y.low, Y.low, T0);
        asm.srl(Y.high, Y.high, DISTANCE);
    };
    let aligned = asm.label();
    let far = asm.cold(|asm| {
        asm.li(T0, 64);
        // So small a part cannot reach half of the last place.
        asm.when(Test::Geu(DISTANCE, T0), |asm| Y.set(asm, Pair::of(ZERO)));
        asm.andi(T0, DISTANCE, 31);
        asm.when(Test::Ne(T0, ZERO), |asm| shift(asm, REST));
        asm.sltu(REST, ZERO, REST);
        asm.or(REST, REST, Y.low);
        asm.mv(Y.low, Y.high);
        asm.li(Y.high, 0);
        asm.jump(aligned);
    });
    asm.li(REST, 0);
    asm.srli(T0, DISTANCE, 5);
    asm.branch(Test::Ne(T0, ZERO), far);
    asm.when(Test::Ne(DISTANCE, ZERO), |asm| shift(asm, REST));
    asm.bind(aligned);
}

/// Finds the leading one of a difference that has lost two bits or more. It is exact, so `REST` is zero.
fn cancel(asm: &mut Asm, done: Done) {
    let [zeros, word, ..] = TEMPORARIES;
    let again = asm.here();
    let empty = asm.cold(|asm| {
        asm.when(Test::Eq(X.low, ZERO), |asm| done.leave(asm));
        X.left_by(asm, 21);
        asm.addi(EXPONENT, EXPONENT, -21);
        asm.jump(again);
    });
    asm.branch(Test::Eq(X.high, ZERO), empty);
    asm.slli(word, X.high, 11);
    left_align(asm, word, zeros);
    X.left_within_word(asm, zeros);
    asm.sub(EXPONENT, EXPONENT, zeros);
}
