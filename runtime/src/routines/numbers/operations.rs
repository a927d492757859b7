//! What the number routines can do.

use picmode_isa::Op;

use crate::abi::{IMMEDIATE, Reg};
use crate::program::Relation;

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

/// An operation on two doubles, as IEEE 754 has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnDoubles {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// With whether the argument is on the left.
    Compare(Relation, bool),
}

impl OnDoubles {
    pub fn of(operation: Binary) -> Option<OnDoubles> {
        Some(match operation {
            Binary::Add => OnDoubles::Add,
            Binary::Subtract => OnDoubles::Subtract,
            Binary::Multiply => OnDoubles::Multiply,
            Binary::DoubleDivide => OnDoubles::Divide,
            Binary::Less => OnDoubles::Compare(Relation::Lt, false),
            Binary::Equal => OnDoubles::Compare(Relation::Eq, false),
            _ => return None,
        })
    }

    /// The FPU's instruction, and whether it takes the argument first. That of `Ne` gives the opposite.
    pub fn instruction(self) -> (Op, bool) {
        match self {
            OnDoubles::Add => (Op::FaddD, false),
            OnDoubles::Subtract => (Op::FsubD, false),
            OnDoubles::Multiply => (Op::FmulD, false),
            OnDoubles::Divide => (Op::FdivD, false),
            OnDoubles::Compare(Relation::Lt, swapped) => (Op::FltD, swapped),
            OnDoubles::Compare(Relation::Ge, swapped) => (Op::FleD, !swapped),
            OnDoubles::Compare(Relation::Eq | Relation::Ne, _) => (Op::FeqD, false),
        }
    }
}

/// What optimised code asks of a kernel, on a core without an FPU. It passes `X` and `Y`, and gets `X` back, or a comparison's Boolean in `A0`.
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
