//! The registers that values may have, and those that an instruction insists on.

use crate::abi::{A0, A2, A3, A4, A5, IMMEDIATE, Reg, T2, VALUES, doubles};
use crate::ir::{Inst, Op};
use crate::routines::numbers::operations::DoubleOp;

/// Values get these, in this order unless they are wanted somewhere. The argument registers come last.
pub fn allocatable(for_double: bool) -> impl Iterator<Item = Reg> {
    let all = [T2, IMMEDIATE].into_iter().chain(VALUES.into_iter().rev()).chain(doubles());
    all.filter(move |register| register.is_float() == for_double)
}

/// The registers of an instruction's operands and results, if they are not the allocator's to choose.
pub fn convention(inst: &Inst) -> Option<(&'static [Reg], &'static [Reg])> {
    const HALVES: [Reg; 4] = [A2, A3, A4, A5];
    let count = inst.operands.len();
    match inst.op {
        Op::Double(DoubleOp::Less | DoubleOp::Equal) => Some((&HALVES, &[A0])),
        Op::Double(_) => Some((&HALVES[..count], &HALVES[..2])),
        Op::Send(..) | Op::Call(_) => Some((&VALUES[..count], &[A0])),
        Op::Return | Op::ReturnToHome => Some((&VALUES[..count], &[])),
        _ => None,
    }
}
