//! Doubles, and integers mixed with them, against `f64`.

use num_traits::FromPrimitive;

use num_bigint::BigInt;
use proptest::prelude::*;

use super::harness::*;
use Number::Double;

const FRACTION: u64 = (1 << 52) - 1;

fn edges() -> Vec<f64> {
    let least = f64::MIN_POSITIVE;
    let plain = [0.0, least, 2.0 * least, 2f64.powi(-53), 0.5, 1.0, 1.5, 2.0, 2.5, 3.0, f64::MAX, f64::INFINITY];
    let limits = [30, 31, 32, 52, 53, 63].map(|bits| 2f64.powi(bits));
    // The neighbours of zero and infinity are the least subnormal numbers and a NaN.
    let near = plain.into_iter().chain(limits).flat_map(|edge| [-1, 0, 1].map(|step| nudge(edge, step)));
    near.flat_map(|edge| [edge, -edge]).collect()
}

fn nudge(double: f64, step: i64) -> f64 {
    f64::from_bits(double.to_bits().wrapping_add_signed(step))
}

fn compose(negative: bool, exponent: i64, fraction: u64) -> f64 {
    f64::from_bits(u64::from(negative) << 63 | (exponent.clamp(0, 2047) as u64) << 52 | fraction & FRACTION)
}

fn doubles() -> impl Strategy<Value = f64> {
    let exponents = prop_oneof![-3..4i64, 2044..2049i64, 1015..1090i64, 0..2048i64];
    (any::<bool>(), exponents, patterns()).prop_map(|(sign, exponent, fraction)| compose(sign, exponent, fraction))
}

/// Pairs that overlap, cancel, divide almost exactly, or give a product or quotient at either end of the range.
fn pairs() -> impl Strategy<Value = (f64, f64)> {
    (0..9, doubles(), doubles(), -66..66i64).prop_map(|(kind, a, b, step)| {
        let exponent = (a.to_bits() >> 52 & 2047) as i64;
        let b_at = |exponent: i64| compose(b < 0.0, exponent, b.to_bits());
        match kind {
            0 => (a, b),
            1 => (a, b_at(exponent + step)),
            2 => (a, b_at(exponent + step % 3)),
            3 => (a, f64::from_bits(a.to_bits() ^ (b.to_bits() & FRACTION) >> (step & 63)).copysign(b)),
            4 => (nudge(a * b_at(1023), step % 2), a),
            5 => (a, b_at(1023 - exponent + step)),
            6 => (a, b_at(1023 + exponent + step)),
            7 => (a, b_at(3069 - exponent + step % 3)),
            _ => (a, b_at(exponent - 1023 + step % 3)),
        }
    })
}

fn expect_arithmetic(core: &mut Core, operands: &[Number; 2], a: f64, b: f64) {
    for (selector, expected) in [("+", a + b), ("-", a - b), ("*", a * b), ("//", a / b)] {
        core.expect(selector, operands, expected);
    }
    core.expect("<", operands, Answer::Boolean(a < b));
    core.expect("=", operands, Answer::Boolean(a == b));
}

/// The core converts magnitudes below 2^63.
fn whole(double: f64) -> Answer {
    BigInt::from_f64(double).filter(|integer| integer.bits() < 64).map_or(Answer::Host, Answer::from)
}

#[test]
fn arithmetic_and_comparison_are_bit_exact() {
    check(all_pairs(&edges(), &edges()), pairs(), |core, (a, b)| {
        expect_arithmetic(core, &[Double(a), Double(b)], a, b);
    });
}

#[test]
fn square_roots_are_bit_exact() {
    check(all_pairs(&edges(), &[0]), (doubles(), -2..3i64), |core, (a, step)| {
        // The root of the last lies near halfway between two doubles.
        for square in [a, a.abs(), nudge(a * a, step), a * nudge(a, 1)] {
            core.expect("sqrt", &[Double(square)], square.sqrt());
        }
    });
}

#[test]
fn a_double_truncates_towards_zero_and_rounds_halves_up() {
    let halves = (super::integers::words(), -1..2i64).prop_map(|(word, step)| nudge(word as f64 + 0.5, step));
    check(edges(), prop_oneof![doubles(), halves], |core, a| {
        core.expect("asInteger", &[Double(a)], whole(a.trunc()));
        let negative_tie = a.fract() == -0.5;
        core.expect("round", &[Double(a)], whole(if negative_tie { a.trunc() } else { a.round() }));
    });
}

#[test]
fn an_integer_meets_a_double_as_the_nearest_double() {
    let some = [0.0, -0.0, 1.0, -0.5, 2f64.powi(53), 2f64.powi(63), f64::INFINITY, f64::NAN];
    let cases = (super::integers::words(), doubles(), any::<bool>());
    let cases = cases.prop_map(|(word, double, close)| (word, if close { word as f64 } else { double }));
    check(all_pairs(&super::integers::edges(), &some), cases, |core, (word, double)| {
        let (integer, near) = (Number::Integer(word.into()), word as f64);
        expect_arithmetic(core, &[integer.clone(), Double(double)], near, double);
        expect_arithmetic(core, &[Double(double), integer.clone()], double, near);
        core.expect("/", &[integer, Double(double)], whole((near / double).trunc()));
    });
}

#[test]
fn an_integer_converts_to_the_nearest_double_and_a_whole_root_is_an_integer() {
    check(super::integers::edges(), super::integers::words(), |core, word| {
        core.expect("asDouble", &[Number::Integer(word.into())], word as f64);
        for square in [word, i64::from(word as i32).pow(2)] {
            let root = (square as f64).sqrt();
            // Only the host can tell whether a large root that looks whole is exact.
            let expected = match root.fract() == 0.0 {
                true if root >= f64::from(1 << 26) => Answer::Host,
                true => whole(root),
                false => root.into(),
            };
            core.expect("sqrt", &[Number::Integer(square.into())], expected);
        }
    });
}
