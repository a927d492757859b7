//! Arithmetic beyond small integers, with the results of som-java.

use std::fmt;

use Number::{Double, Integer};
use num_bigint::{BigInt, Sign};
use num_integer::Integer as _;
use num_traits::{FromPrimitive, ToPrimitive, Zero};
use picmode_runtime::abi::{Value, object, types};
use picmode_runtime::error::{Fallible, fail};
use picmode_runtime::routines::numbers::operations::{Binary, Unary};

/// The largest integer that the host makes. The core's cycle limit cannot stop the host, so this bounds its time.
const MAX_BITS: u64 = 1 << 22;

#[derive(Clone, Debug, PartialEq)]
pub enum Number {
    Integer(BigInt),
    Double(f64),
}

fn check_size(bits: u64) -> Fallible<()> {
    if bits > MAX_BITS { fail(format!("an Integer may have at most {MAX_BITS} bits")) } else { Ok(()) }
}

/// As Java's cast does, this takes NaN to 0.
fn truncate(double: f64) -> Fallible<Number> {
    match BigInt::from_f64(if double.is_nan() { 0.0 } else { double }) {
        Some(integer) => Ok(Integer(integer)),
        None => fail(format!("{} is no Integer", Double(double))),
    }
}

/// An Integer only if that is exact.
fn square_root(integer: &BigInt) -> Number {
    let root = integer.sqrt();
    if &root * &root == *integer {
        return Integer(root);
    }
    // An integer that is too large for a Double may have a root that is not.
    let double = Integer(integer.clone()).double();
    Double(if double.is_finite() { double.sqrt() } else { Integer(root).double() })
}

impl Number {
    /// A small integer, or else the words of an object.
    pub fn encode(&self) -> Result<Value, Vec<u32>> {
        match self {
            Double(double) => Err(object::raw(types::DOUBLE, &double.to_le_bytes())),
            Integer(integer) => object::integer(&integer.to_signed_bytes_le()),
        }
    }

    fn double(&self) -> f64 {
        match self {
            Double(double) => *double,
            Integer(integer) => integer.to_f64().unwrap_or(f64::NAN),
        }
    }

    /// `operation` is `Equal` or `Less`.
    pub fn compare(&self, operation: Binary, other: &Number) -> bool {
        let order = match (self, other) {
            (Integer(a), Integer(b)) => a.partial_cmp(b),
            _ => self.double().partial_cmp(&other.double()),
        };
        order.is_some_and(|order| if operation == Binary::Equal { order.is_eq() } else { order.is_lt() })
    }

    pub fn binary(&self, operation: Binary, other: &Number) -> Fallible<Number> {
        if let (Integer(a), Integer(b)) = (self, other)
            && operation != Binary::DoubleDivide
        {
            return integer_operation(operation, a, b).map(Integer);
        }
        let (a, b) = (self.double(), other.double());
        Ok(Double(match operation {
            Binary::Add => a + b,
            Binary::Subtract => a - b,
            Binary::Multiply => a * b,
            Binary::DoubleDivide => a / b,
            Binary::Modulo => a % b,
            Binary::Divide if b == 0.0 => return fail("division by zero"),
            Binary::Divide => return truncate(a / b),
            _ => return fail("expected an Integer, not an instance of Double"),
        }))
    }

    pub fn unary(&self, operation: Unary) -> Fallible<Number> {
        let double = self.double();
        Ok(match (operation, self) {
            (Unary::Sqrt, Integer(integer)) if integer.sign() != Sign::Minus => square_root(integer),
            (Unary::Sqrt, _) => Double(double.sqrt()),
            (Unary::Sin, _) => Double(double.sin()),
            (Unary::Cos, _) => Double(double.cos()),
            (Unary::AsDouble, _) => Double(double),
            (Unary::Round | Unary::AsInteger, Integer(_)) => self.clone(),
            // Halves go up.
            (Unary::Round, _) => truncate(if double - double.floor() >= 0.5 { double.ceil() } else { double.floor() })?,
            (Unary::AsInteger, _) => truncate(double)?,
            (_, Double(_)) => return fail("expected an Integer, not an instance of Double"),
            (Unary::Signed32 | Unary::Unsigned32, Integer(integer)) => {
                let low = (integer & BigInt::from(u32::MAX)).to_u32().unwrap_or_default();
                Integer(if operation == Unary::Signed32 { (low as i32).into() } else { low.into() })
            }
        })
    }

    pub fn parse_integer(text: &str) -> Fallible<Number> {
        check_size(3 * text.len() as u64)?;
        match text.parse() {
            Ok(integer) if !text.contains('_') => Ok(Integer(integer)),
            _ => fail(format!("'{text}' is no Integer")),
        }
    }
}

fn integer_operation(operation: Binary, a: &BigInt, b: &BigInt) -> Fallible<BigInt> {
    Ok(match operation {
        Binary::Divide | Binary::Modulo | Binary::Remainder if b.is_zero() => return fail("division by zero"),
        Binary::ShiftLeft | Binary::ShiftRight if b.sign() == Sign::Minus => {
            return fail(format!("cannot shift by {b}"));
        }
        Binary::Add => a + b,
        Binary::Subtract => a - b,
        Binary::Multiply => check_size(a.bits() + b.bits()).map(|()| a * b)?,
        Binary::Divide => a / b,
        Binary::Modulo => a.mod_floor(b),
        Binary::Remainder => a % b,
        Binary::And => a & b,
        Binary::Xor => a ^ b,
        Binary::ShiftLeft => {
            let count = b.to_u32().unwrap_or(u32::MAX);
            check_size(a.bits() + u64::from(count)).map(|()| a << count)?
        }
        // A negative integer shifts as its 64 bits do.
        Binary::ShiftRight => match (a.to_i64(), b.to_u32().unwrap_or(u32::MAX)) {
            (Some(word), count @ 1..) => (word as u64).checked_shr(count).unwrap_or(0).into(),
            (_, count) => a >> count,
        },
        Binary::DoubleDivide | Binary::Equal | Binary::Less => unreachable!("the result is no integer"),
    })
}

/// As Java prints it.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Integer(ref integer) => write!(f, "{integer}"),
            Double(double) if double.is_infinite() => f.write_str(if double > 0.0 { "Infinity" } else { "-Infinity" }),
            Double(double) if double == 0.0 || double.is_nan() || (1e-3..1e7).contains(&double.abs()) => {
                write!(f, "{double:?}")
            }
            Double(double) => {
                let text = format!("{double:E}");
                f.write_str(&if text.contains('.') { text } else { text.replace('E', ".0E") })
            }
        }
    }
}
