//! What all kernels of doubles share: the unpacked form, rounding, comparison and conversion.
//!
//! An unpacked double is `SIGN`, `EXPONENT` and a significand in `X` whose leading one is bit 52, continued by `REST`.
//! `EXPONENT` is the biased exponent less one, so that packing adds the leading one to it, and a carry out of the
//! significand needs no case of its own. No program can see a NaN's payload, so none is kept.

use super::pair::{BACK, Pair, TEMPORARIES, X, Y, answer, left_align};
use crate::abi::{A0, Address, FALSE, Reg, T0, T1, T2, ZERO};
use crate::code::{Asm, Emit, Label, Test};

/// The bits below the significand. Only the top one, and whether any other is set, have to be right.
pub const REST: Reg = Reg::A6;
pub const EXPONENT: Reg = Reg::A7;
/// The sign in its place, and no other bit.
pub const SIGN: Reg = Reg::S2;

pub const TOP_BIT: u32 = 1 << 31;
/// The high word of infinity.
pub const INFINITY: u32 = 0x7ff0_0000;
/// `EXPONENT` for 1.0.
pub const ONE: i32 = 1022;
/// `EXPONENT` for infinity and NaN. A normal number's is below this, without a sign.
pub const SPECIAL: u32 = 2046;

/// Where a kernel goes with a packed result in `X`.
#[derive(Clone, Copy)]
pub struct Done {
    /// The kernel that makes an object of it. `None` returns to `BACK`.
    pub boxing: Option<Address>,
}

impl Done {
    pub fn leave(self, asm: &mut Asm) {
        match self.boxing {
            Some(kernel) => asm.jump(kernel),
            None => asm.jalr(ZERO, BACK, 0),
        }
    }

    /// Leaves with `SIGN`, this high word and a low word of zero.
    pub fn leave_with(self, asm: &mut Asm, high: u32) {
        asm.li(X.high, high);
        asm.or(X.high, X.high, SIGN);
        asm.li(X.low, 0);
        self.leave(asm);
    }

    pub fn leave_with_nan(self, asm: &mut Asm) {
        self.leave_with(asm, INFINITY | 1 << 19);
    }
}

/// The test that the high word of a significand has its leading one, given that it has no higher bit.
pub fn has_leading_one(asm: &mut Asm, significand: Pair) -> Test {
    asm.slli(T0, significand.high, 11);
    Test::Lt(T0, ZERO)
}

/// Halves the significand and keeps the value.
pub fn step_right(asm: &mut Asm) {
    asm.sltu(REST, ZERO, REST);
    asm.slli(T0, X.low, 31);
    asm.or(REST, REST, T0);
    X.right_by(asm, 1);
    asm.addi(EXPONENT, EXPONENT, 1);
}

/// Doubles the significand and keeps the value.
pub fn step_left(asm: &mut Asm) {
    X.left_by(asm, 1);
    asm.srli(T0, REST, 31);
    asm.or(X.low, X.low, T0);
    asm.slli(REST, REST, 1);
    asm.addi(EXPONENT, EXPONENT, -1);
}

/// Gives a subnormal number a leading one, and so an exponent below zero. Its sign is lost.
pub fn normalise(asm: &mut Asm, number: Pair, exponent: Reg) {
    asm.li(exponent, 0);
    let again = asm.here();
    number.left_by(asm, 1);
    asm.addi(exponent, exponent, -1);
    let normal = has_leading_one(asm, number);
    asm.branch(!normal, again);
}

/// Rounds an unpacked double to the nearest, a tie to even, and packs it. It may lack its leading one if `EXPONENT` is 0.
pub fn round(asm: &mut Asm, done: Done) {
    let in_range = asm.label();
    let out_of_range = asm.cold(|asm| {
        asm.when(Test::Ge(EXPONENT, ZERO), |asm| done.leave_with(asm, INFINITY));
        asm.addi(T0, EXPONENT, 54);
        asm.when(Test::Lt(T0, ZERO), |asm| done.leave_with(asm, 0));
        asm.repeat_while(Test::Ne(EXPONENT, ZERO), step_right);
        asm.jump(in_range);
    });
    asm.li(T0, SPECIAL);
    asm.branch(Test::Geu(EXPONENT, T0), out_of_range);
    asm.bind(in_range);
    // An odd significand tips a tie over the half.
    asm.andi(T0, X.low, 1);
    asm.or(REST, REST, T0);
    asm.li(T0, TOP_BIT);
    asm.sltu(REST, T0, REST);
    asm.slli(EXPONENT, EXPONENT, 20);
    asm.or(EXPONENT, EXPONENT, SIGN);
    X.add(asm, Pair { high: EXPONENT, low: REST });
    done.leave(asm);
}

/// The test that `number` is a NaN, given its high word shifted left by one and `T2 = INFINITY << 1`.
fn is_nan(asm: &mut Asm, number: Pair, magnitude: Reg) -> Test {
    asm.sltu(T1, ZERO, number.low);
    asm.or(T1, T1, magnitude);
    Test::Ltu(T2, T1)
}

fn answer_false(asm: &mut Asm) {
    asm.mv(A0, FALSE);
    asm.ret();
}

/// Leaves zero in `T1` if `X` and `Y` are both zeros, of either sign.
fn test_both_zero(asm: &mut Asm) {
    asm.or(T1, X.high, Y.high);
    asm.slli(T1, T1, 1);
    asm.or(T1, T1, X.low);
    asm.or(T1, T1, Y.low);
}

/// Answers `X < Y`.
pub fn less(asm: &mut Asm) {
    let [x_magnitude, y_magnitude, ..] = TEMPORARIES;
    let ordered = asm.label();
    let special = asm.cold(|asm| {
        for (number, magnitude) in [(X, x_magnitude), (Y, y_magnitude)] {
            let nan = is_nan(asm, number, magnitude);
            asm.when(nan, answer_false);
        }
        asm.jump(ordered);
    });
    asm.li(T2, INFINITY << 1);
    asm.slli(x_magnitude, X.high, 1);
    asm.slli(y_magnitude, Y.high, 1);
    asm.branch(Test::Geu(x_magnitude, T2), special);
    asm.branch(Test::Geu(y_magnitude, T2), special);
    asm.bind(ordered);
    asm.or(T0, X.high, Y.high);
    asm.when(Test::Ge(T0, ZERO), |asm| X.answer_less(asm, Y, Test::Ltu));
    asm.when(Test::Ge(X.high, ZERO), answer_false);
    asm.when(Test::Lt(Y.high, ZERO), |asm| Y.answer_less(asm, X, Test::Ltu));
    test_both_zero(asm);
    answer(asm, Test::Ne(T1, ZERO));
}

/// Answers `X = Y`.
pub fn equal(asm: &mut Asm) {
    asm.when(Test::Ne(X.low, Y.low), answer_false);
    asm.when(Test::Ne(X.high, Y.high), |asm| {
        test_both_zero(asm);
        answer(asm, Test::Eq(T1, ZERO));
    });
    asm.li(T2, INFINITY << 1);
    asm.slli(T0, X.high, 1);
    let nan = is_nan(asm, X, T0);
    answer(asm, !nan);
}

/// Turns the integer in `X` into the nearest double, and keeps `Y`.
pub fn from_integer(asm: &mut Asm, round: Address, done: Done) {
    let [zeros, word, ..] = TEMPORARIES;
    let exponent = |asm: &mut Asm, top_bit: i32| {
        asm.li(EXPONENT, (ONE + top_bit) as u32);
        asm.sub(EXPONENT, EXPONENT, zeros);
    };
    let wide = asm.cold(|asm| {
        asm.mv(word, X.high);
        left_align(asm, word, zeros);
        X.left_within_word(asm, zeros);
        exponent(asm, 63);
        asm.slli(REST, X.low, 21);
        X.right_by(asm, 11);
        asm.jump(round);
    });
    asm.li(SIGN, TOP_BIT);
    asm.and(SIGN, SIGN, X.high);
    X.negate_if(asm, SIGN);
    asm.branch(Test::Ne(X.high, ZERO), wide);
    asm.when(Test::Ne(X.low, ZERO), |asm| {
        left_align(asm, X.low, zeros);
        exponent(asm, 31);
        asm.slli(EXPONENT, EXPONENT, 20);
        asm.srli(X.high, X.low, 11);
        asm.slli(X.low, X.low, 21);
        asm.add(X.high, X.high, EXPONENT);
        asm.or(X.high, X.high, SIGN);
    });
    done.leave(asm);
}

/// Puts the biased exponent of `number` in `rd`.
pub fn biased_exponent(asm: &mut Asm, rd: Reg, number: Pair) {
    asm.slli(rd, number.high, 1);
    asm.srli(rd, rd, 21);
}

/// Turns the double in `X` into an integer: the nearest, with halves going up, or else the next towards zero.
/// It goes to `too_large` with a NaN, and from a magnitude of 2^63.
pub fn to_integer(asm: &mut Asm, nearest: bool, too_large: Label) {
    let [count, negative, ..] = TEMPORARIES;
    // With its leading one at bit 63, a shift by `count` leaves the significand one bit after the point.
    biased_exponent(asm, T0, X);
    asm.li(count, (ONE + 63) as u32);
    asm.sub(count, count, T0);
    asm.branch(Test::Lt(count, ZERO), too_large);
    asm.srli(T0, count, 6);
    asm.when(Test::Ne(T0, ZERO), |asm| {
        asm.li(A0, 0);
        asm.ret();
    });
    asm.mv(SIGN, X.high);
    X.left_by(asm, 11);
    asm.li(T0, TOP_BIT);
    asm.or(X.high, X.high, T0);
    if nearest {
        // This takes a negative tie below the half.
        asm.srli(negative, SIGN, 31);
        X.subtract(asm, Pair::of(negative));
    }
    X.right(asm, count);
    if nearest {
        asm.li(T2, 1);
        X.add(asm, Pair::of(T2));
    }
    X.right_by(asm, 1);
    X.negate_if(asm, SIGN);
}

/// Branches unless the double in `X`, which is NaN, zero, or from 1 to 2^32, is a whole number.
pub fn require_whole(asm: &mut Asm, otherwise: Label) {
    let [count, high, low, ..] = TEMPORARIES;
    let fraction = Pair { high, low };
    asm.li(T0, INFINITY);
    asm.branch(Test::Geu(X.high, T0), otherwise);
    asm.srli(count, X.high, 20);
    asm.addi(count, count, 12 - (ONE + 1));
    fraction.set(asm, X);
    fraction.left(asm, count);
    let whole = fraction.is_zero(asm);
    asm.branch(!whole, otherwise);
}
