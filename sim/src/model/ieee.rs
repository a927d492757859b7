//! IEEE 754 arithmetic as RISC-V has it, from `rustc_apfloat`, the Rust compiler's port of LLVM's soft floats.
//!
//! Every operation is done in quadruple precision and rounded to odd, which a second rounding to fewer bits cannot tell
//! from the exact result. That second rounding gives the result and its exceptions.

use rustc_apfloat::ieee::{Double, Quad, Single};
use rustc_apfloat::{Float, FloatConvert, Round, Status, StatusAnd};

pub const INEXACT: u8 = 1;
const UNDERFLOW: u8 = 2;
const OVERFLOW: u8 = 4;
const BY_ZERO: u8 = 8;
pub const INVALID: u8 = 16;

/// By their numbers in an instruction.
pub const MODES: [Round; 5] = [
    Round::NearestTiesToEven,
    Round::TowardZero,
    Round::TowardNegative,
    Round::TowardPositive,
    Round::NearestTiesToAway,
];

const BOX: u64 = 0xffff_ffff << 32;

#[derive(Clone, Copy, PartialEq)]
pub enum Precision {
    Single,
    Double,
}

/// What a register holds.
#[derive(Clone, Copy)]
pub struct Operand {
    pub value: Quad,
    pub signalling: bool,
    pub subnormal: bool,
}

impl Precision {
    pub fn sign_bit(self) -> u64 {
        if self == Precision::Single { 1 << 31 } else { 1 << 63 }
    }

    /// A register with these bits of a number.
    pub fn boxed(self, bits: u64) -> u64 {
        if self == Precision::Single { bits | BOX } else { bits }
    }

    pub fn nan(self) -> u64 {
        self.boxed(if self == Precision::Single { 0x7fc0_0000 } else { 0x7ff8 << 48 })
    }

    /// The register, or NaN if it has no number of this precision.
    pub fn checked(self, register: u64) -> u64 {
        if self.boxed(register) == register { register } else { self.nan() }
    }

    pub fn read(self, register: u64) -> Operand {
        fn widen<F: FloatConvert<Quad>>(bits: u64) -> Operand {
            let number = F::from_bits(bits.into());
            let value = number.convert(&mut false).value;
            Operand { value, signalling: number.is_signaling(), subnormal: number.is_denormal() }
        }
        match self {
            Precision::Single => widen::<Single>(self.checked(register) & !BOX),
            Precision::Double => widen::<Double>(register),
        }
    }

    /// The register and the exceptions for a result that is exact, or rounded to odd.
    pub fn round(self, wide: Quad, mode: Round) -> (u64, u8) {
        let (bits, flags) = match self {
            _ if wide.is_nan() => (self.nan(), 0),
            Precision::Single => narrow::<Single>(wide, mode),
            Precision::Double => narrow::<Double>(wide, mode),
        };
        (self.boxed(bits), flags)
    }

    /// The result of `operation`, which is given a rounding mode.
    pub fn compute(self, mode: Round, operation: impl Fn(Round) -> StatusAnd<Quad>) -> (u64, u8) {
        let StatusAnd { status, value } = operation(Round::TowardZero);
        let odd = Quad::from_bits(value.to_bits() | u128::from(status.contains(Status::INEXACT)));
        // The sign of a sum that is zero depends on the mode.
        let (bits, flags) = self.round(if odd.is_zero() { operation(mode).value } else { odd }, mode);
        let raised = |theirs, ours| if status.contains(theirs) { ours } else { 0 };
        (bits, flags | raised(Status::INVALID_OP, INVALID) | raised(Status::DIV_BY_ZERO, BY_ZERO))
    }
}

fn narrow<F: Float>(wide: Quad, mode: Round) -> (u64, u8)
where
    Quad: FloatConvert<F>,
{
    let rounded: StatusAnd<F> = wide.convert_r(mode, &mut false);
    if !rounded.status.contains(Status::INEXACT) {
        return (rounded.value.to_bits() as u64, 0);
    }
    // Overflow and tininess are judged by the exponent that the rounded result would have if there were no limits.
    let mut exponent = wide.ilogb();
    if exponent == F::MAX_EXP || exponent == F::MIN_EXP - 1 {
        let scaled: StatusAnd<F> = wide.scalbn(-exponent).convert_r(mode, &mut false);
        exponent += scaled.value.ilogb();
    }
    let range = if exponent > F::MAX_EXP { OVERFLOW } else { UNDERFLOW * u8::from(exponent < F::MIN_EXP) };
    (rounded.value.to_bits() as u64, INEXACT | range)
}

/// The library has no square root, so this takes that of an integer, to 63 bits.
pub fn square_root(square: Quad) -> StatusAnd<Quad> {
    if square.is_negative() && !square.is_zero() && !square.is_nan() {
        return Status::INVALID_OP.and(Quad::NAN);
    } else if !square.is_finite_non_zero() {
        return Status::OK.and(square);
    }
    let scale = 124 - (square.ilogb() & !1);
    let integer = square.scalbn(scale).to_u128(128).value;
    let root = integer.isqrt();
    let status = if root * root == integer { Status::OK } else { Status::INEXACT };
    status.and(Quad::from_u128(root).value.scalbn(-scale / 2))
}

/// An integer from `least` to `most`, or else the nearer of those.
pub fn to_integer(number: Quad, mode: Round, least: i128, most: i128) -> (u32, u8) {
    let StatusAnd { status, value } = number.to_i128_r(64, mode, &mut false);
    if status.contains(Status::INVALID_OP) || !(least..=most).contains(&value) {
        return (if number.is_negative() && !number.is_nan() { least } else { most } as u32, INVALID);
    }
    (value as u32, INEXACT * u8::from(status.contains(Status::INEXACT)))
}
