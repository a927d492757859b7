//! From MIR to machine code: registers, frames, the order of blocks, and the instructions themselves.

pub mod allocate;
pub mod check;
pub mod emit;
mod holdings;
mod joins;
mod layout;
mod uses;

use picmode_isa::Reg;

use super::ir::{Inst, Op};
use crate::vm::registers::{A0, A2, A3, A4, A5, IMMEDIATE, T2, VALUES};
use crate::vm::routines::Arithmetic;

/// Values get these, in this order unless they are wanted somewhere. The argument registers come last.
fn allocatable() -> impl Iterator<Item = Reg> {
    [T2, IMMEDIATE].into_iter().chain(VALUES.into_iter().rev())
}

const REGISTERS: usize = VALUES.len() + 2;

/// The registers of an instruction's operands and results, if they are not the allocator's to choose.
fn convention(inst: &Inst) -> Option<(&'static [Reg], &'static [Reg])> {
    const HALVES: [Reg; 4] = [A2, A3, A4, A5];
    let count = inst.operands.len();
    match inst.op {
        Op::Double(Arithmetic::Less | Arithmetic::Equal) => Some((&HALVES, &[A0])),
        Op::Double(_) => Some((&HALVES[..count], &HALVES[..2])),
        Op::Send(..) | Op::Call(_) => Some((&VALUES[..count], &[A0])),
        Op::Return | Op::ReturnToHome => Some((&VALUES[..count], &[])),
        _ => None,
    }
}
