//! Integers against `num-bigint`. The core must answer whenever the operands and the result fit 64 bits.

use num_integer::Integer as _;

use num_bigint::BigInt;
use picmode_sim::Engine;
use proptest::prelude::*;

use super::harness::*;
use Number::Integer;

pub fn edges() -> Vec<i64> {
    let near =
        [0, 29, 30, 31, 32, 53, 62, 63].into_iter().flat_map(|bits| [-1, 0, 1].map(|step| (1i128 << bits) + step));
    near.flat_map(|edge| [edge, -edge]).filter_map(|edge| edge.try_into().ok()).collect()
}

pub fn words() -> impl Strategy<Value = i64> {
    (patterns(), any::<bool>()).prop_map(|(bits, negate)| if negate { bits.wrapping_neg() } else { bits } as i64)
}

/// Unrelated pairs, pairs whose product is near a limit, and near multiples.
fn pairs() -> impl Strategy<Value = (i64, i64)> {
    (0..4, words(), words(), -1..2i64).prop_map(|(kind, a, b, step)| match kind {
        0 => (a, i64::MAX.checked_div(a).unwrap_or(b).wrapping_add(step).wrapping_mul(b.signum())),
        1 => ((a - a.checked_rem(b).unwrap_or(0)).wrapping_add(step), b),
        _ => (a, b),
    })
}

#[test]
fn arithmetic_comparison_and_bits_agree_with_integers_of_any_size() {
    check(all_pairs(&edges(), &edges()), pairs(), |core, (left, right)| {
        let (a, b) = (&BigInt::from(left), &BigInt::from(right));
        let operands = &[Integer(a.clone()), Integer(b.clone())];
        for (selector, expected) in [("+", a + b), ("-", a - b), ("*", a * b), ("&", a & b), ("bitXor:", a ^ b)] {
            core.expect(selector, operands, expected);
        }
        let divided = |operation: fn(&BigInt, &BigInt) -> BigInt| match right {
            0 => Answer::Host,
            _ => operation(a, b).into(),
        };
        core.expect("/", operands, divided(|a, b| a / b));
        core.expect("rem:", operands, divided(|a, b| a % b));
        core.expect("%", operands, divided(BigInt::mod_floor));
        core.expect("//", operands, left as f64 / right as f64);
        core.expect("<", operands, Answer::Boolean(a < b));
        core.expect("=", operands, Answer::Boolean(a == b));
    });
}

#[test]
fn shifts_and_low_words_agree_with_integers_of_any_size() {
    let counts = [i64::MIN, -1, 0, 1, 30, 31, 32, 33, 62, 63, 64, 1 << 32];
    check(all_pairs(&edges(), &counts), (words(), -1..66i64), |core, (word, count)| {
        let operands = &[Integer(word.into()), Integer(count.into())];
        let (left, right) = match count {
            ..0 => (Answer::Host, Answer::Host),
            0 => (BigInt::from(word).into(), BigInt::from(word).into()),
            1..64 => ((BigInt::from(word) << count).into(), BigInt::from(word as u64 >> count).into()),
            64.. => (Answer::Host, Answer::Small(0)),
        };
        core.expect("<<", operands, left);
        core.expect(">>>", operands, right);
        core.expect("as32BitSignedValue", &operands[..1], BigInt::from(word as i32));
        core.expect("as32BitUnsignedValue", &operands[..1], BigInt::from(word as u32));
    });
}

#[test]
fn an_operand_beyond_64_bits_goes_to_the_host() {
    with_core(Engine::Model, true, |mut core| {
        let long = Integer((BigInt::from(1) << 64) + 1);
        for other in [Integer(1.into()), Integer(i64::MAX.into()), Number::Double(1.0)] {
            for selector in ["+", "-", "*", "//", "%", "<", "="] {
                core.expect(selector, &[long.clone(), other.clone()], Answer::Host);
                core.expect(selector, &[other.clone(), long.clone()], Answer::Host);
            }
        }
        for selector in ["sqrt", "asDouble", "as32BitSignedValue"] {
            core.expect(selector, std::slice::from_ref(&long), Answer::Host);
        }
    });
}
