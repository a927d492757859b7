//! What the number routines can do.

use crate::abi::{IMMEDIATE, Reg};

/// An operation on two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    DoubleDivide,
    Modulo,
    Remainder,
    And,
    Xor,
    ShiftLeft,
    ShiftRight,
    Equal,
    Less,
}

/// An operation on one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Sqrt,
    Sin,
    Cos,
    Round,
    AsInteger,
    AsDouble,
    Signed32,
    Unsigned32,
}

/// What optimised code asks of a kernel. It passes `X` and `Y`, and gets `X` back, or a comparison's Boolean in `A0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DoubleOp {
    Add,
    Multiply,
    Divide,
    SquareRoot,
    FromInteger,
    Less,
    Equal,
}

impl DoubleOp {
    /// The register for its return address.
    pub fn return_register(self) -> Reg {
        if matches!(self, DoubleOp::Less | DoubleOp::Equal) { Reg::RA } else { IMMEDIATE }
    }
}
