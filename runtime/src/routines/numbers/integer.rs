//! Integers of 64 bits. Each operation takes `X` and `Y`, and leaves its result in `X` or branches to the host.

use super::operations::Binary;
use super::pair::{BACK, Pair, TEMPORARIES, X, Y, left_align, reciprocal};
use crate::abi::{Address, Reg, T0, T1, T2, ZERO};
use crate::code::{Asm, Emit, Label, Test};

/// The operands' high words, while `X` and `Y` are magnitudes.
const X_SIGN: Reg = Reg::A6;
const Y_SIGN: Reg = Reg::A7;
const QUOTIENT: Pair = Pair { high: TEMPORARIES[6], low: TEMPORARIES[7] };

pub fn add_or_subtract(asm: &mut Asm, subtract: bool, host: Label) {
    // Only a sum of like signs, or a difference of unlike ones, overflows. Then the sign of `X` changes.
    asm.mv(X_SIGN, X.high);
    if subtract {
        X.subtract(asm, Y)
    } else {
        X.add(asm, Y)
    }
    asm.xor(T0, Y.high, if subtract { X_SIGN } else { X.high });
    asm.xor(T1, X.high, X_SIGN);
    asm.and(T0, T0, T1);
    asm.branch(Test::Lt(T0, ZERO), host);
}

fn take_magnitudes(asm: &mut Asm) {
    for (number, sign) in [(X, X_SIGN), (Y, Y_SIGN)] {
        asm.mv(sign, number.high);
        number.negate_if(asm, sign);
    }
}

/// Gives the magnitude in `X` the sign of the operands' product.
fn restore_sign(asm: &mut Asm, host: Label) {
    let signed = asm.label();
    asm.xor(T0, X_SIGN, Y_SIGN);
    asm.when(Test::Lt(T0, ZERO), |asm| {
        X.negate(asm);
        asm.branch(Test::Lt(X.high, ZERO), signed);
        let zero = X.is_zero(asm);
        asm.branch(zero, signed);
        asm.jump(host);
    });
    asm.branch(Test::Lt(X.high, ZERO), host);
    asm.bind(signed);
}

pub fn multiply(asm: &mut Asm, host: Label) {
    let [cross, beyond, ..] = TEMPORARIES;
    let done = asm.label();
    let wide = asm.cold(|asm| {
        take_magnitudes(asm);
        // One factor has to fit a word. It goes to `Y.low`.
        asm.when(Test::Ne(Y.high, ZERO), |asm| {
            asm.branch(Test::Ne(X.high, ZERO), host);
            asm.mv(T0, X.low);
            X.set(asm, Y);
            asm.mv(Y.low, T0);
        });
        asm.mulhu(beyond, X.high, Y.low);
        asm.mul(cross, X.high, Y.low);
        asm.mulhu(X.high, X.low, Y.low);
        asm.mul(X.low, X.low, Y.low);
        asm.branch(Test::Ne(beyond, ZERO), host);
        asm.add(X.high, X.high, cross);
        asm.branch(Test::Ltu(X.high, cross), host);
        restore_sign(asm, host);
        asm.jump(done);
    });
    for number in [X, Y] {
        asm.srai(T0, number.low, 31);
        asm.branch(Test::Ne(T0, number.high), wide);
    }
    asm.mulh(X.high, X.low, Y.low);
    asm.mul(X.low, X.low, Y.low);
    asm.bind(done);
}

/// `operation` is `Divide`, `Modulo` or `Remainder`, and `kernel` is [`divide_magnitudes`].
pub fn divide(asm: &mut Asm, operation: Binary, kernel: Address, host: Label) {
    let zero = Y.is_zero(asm);
    asm.branch(zero, host);
    take_magnitudes(asm);
    asm.jal(BACK, kernel);
    match operation {
        Binary::Divide => {
            X.set(asm, QUOTIENT);
            restore_sign(asm, host);
        }
        Binary::Modulo => {
            asm.xor(T0, X_SIGN, Y_SIGN);
            asm.when(Test::Lt(T0, ZERO), |asm| {
                let exact = X.is_zero(asm);
                asm.when(!exact, |asm| {
                    Y.subtract(asm, X);
                    X.set(asm, Y);
                });
            });
            X.negate_if(asm, Y_SIGN);
        }
        _ => X.negate_if(asm, X_SIGN),
    }
}

/// Divides `X` by `Y` into `QUOTIENT`, and leaves the remainder in `X`. It keeps `Y` and the signs.
pub fn divide_magnitudes(asm: &mut Asm) {
    let [count, inverse, high, low, taken_high, taken_low, ..] = TEMPORARIES;
    let (digit, taken) = (Pair { high, low }, Pair { high: taken_high, low: taken_low });
    let done = asm.label();
    QUOTIENT.set(asm, Pair::of(ZERO));
    X.branch_if_below(asm, Y, done);
    asm.when(Test::Eq(X.high, ZERO), |asm| {
        asm.divu(QUOTIENT.low, X.low, Y.low);
        asm.mul(T0, QUOTIENT.low, Y.low);
        asm.sub(X.low, X.low, T0);
        asm.jump(done);
    });
    // `count` becomes the place of the divisor's leading one, and `high` its 32 bits from there.
    digit.set(asm, Y);
    asm.li(T2, 63);
    asm.when(Test::Eq(high, ZERO), |asm| {
        digit.set(asm, Pair { high: low, low: ZERO });
        asm.li(T2, 31);
    });
    asm.mv(inverse, high);
    left_align(asm, inverse, count);
    digit.left_within_word(asm, count);
    asm.sub(count, T2, count);
    reciprocal(asm, inverse, high);
    // Each turn takes away a multiple of the divisor that is never too large, and gains 28 bits.
    let again = asm.here();
    asm.mulhu(T2, X.low, inverse);
    digit.product(asm, Pair::of(X.high), Pair::of(inverse));
    digit.add(asm, Pair::of(T2));
    digit.right(asm, count);
    let zero = digit.is_zero(asm);
    asm.when(zero, |asm| asm.li(low, 1));
    taken.product(asm, digit, Y);
    QUOTIENT.add(asm, digit);
    X.subtract(asm, taken);
    X.branch_if_below(asm, Y, done);
    asm.jump(again);
    asm.bind(done);
    asm.jalr(ZERO, BACK, 0);
}

/// Branches unless `Y` is from 0 to 63.
fn require_count(asm: &mut Asm, otherwise: Label) {
    asm.srli(T0, Y.low, 6);
    asm.or(T0, T0, Y.high);
    asm.branch(Test::Ne(T0, ZERO), otherwise);
}

pub fn shift_left(asm: &mut Asm, host: Label) {
    let [high, low, count, ..] = TEMPORARIES;
    let lost = Pair { high, low };
    require_count(asm, host);
    // The bits that leave, and the one that becomes the sign, must all be copies of the sign.
    asm.srai(T0, X.high, 31);
    asm.xor(high, X.high, T0);
    asm.xor(low, X.low, T0);
    asm.xori(count, Y.low, 63);
    lost.right(asm, count);
    let fits = lost.is_zero(asm);
    asm.branch(!fits, host);
    X.left(asm, Y.low);
}

/// A negative integer shifts as its 64 bits do.
pub fn shift_right(asm: &mut Asm, host: Label) {
    let shift = asm.label();
    let beyond = asm.cold(|asm| {
        asm.branch(Test::Lt(Y.high, ZERO), host);
        X.set(asm, Pair::of(ZERO));
        asm.jump(shift);
    });
    require_count(asm, beyond);
    asm.bind(shift);
    X.right(asm, Y.low);
}
