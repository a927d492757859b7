//! The routines' ways through the FPU.

use picmode_isa::Op;

use super::boxing::require_type;
use super::double::Done;
use super::operations::OnDoubles;
use super::pair::{Pair, X, Y};
use crate::abi::registers::*;
use crate::abi::{BOOLEAN_SHIFT, DOUBLE_BYTES, ELEMENTS, LENGTH, Reg, SIZED_HEADER, Type, Variable, types};
use crate::code::{Asm, Emit, Label, Safepoint, Services, Test};
use crate::program::Relation;

/// The bits of `fclass` for the two zeros.
pub const ZEROS: u32 = 0b1_1000;

/// Loads a double or a small integer.
pub fn load(asm: &mut Asm, to: Reg, value: Reg, ty: Type) {
    if ty == types::DOUBLE {
        return asm.fld(to, value, ELEMENTS);
    }
    asm.srai(T0, value, 1);
    asm.float(Op::FcvtDW, to, T0, ZERO);
}

/// Leaves the receiver in `F0` and the argument in `F1`, if that is a double, or a small integer that `converts`.
pub fn load_operands(asm: &mut Asm, ty: Type, converts: bool, otherwise: Label) {
    let loaded = asm.label();
    let integer = asm.cold(|asm| {
        if converts {
            load(asm, F1, A1, types::SMALL_INTEGER);
        }
        asm.jump(if converts { loaded } else { otherwise });
    });
    asm.branch(Test::Integer(A1), integer);
    require_type(asm, A1, types::DOUBLE, otherwise);
    load(asm, F1, A1, types::DOUBLE);
    asm.bind(loaded);
    load(asm, F0, A0, ty);
}

/// Returns the result of an operation on `F0` and `F1` from the routine.
pub fn operate(asm: &mut Asm, services: &Services, operation: OnDoubles) {
    let (op, swapped) = operation.instruction();
    let OnDoubles::Compare(relation, _) = operation else {
        asm.float(op, F0, F0, F1);
        return answer(asm, services);
    };
    if swapped {
        asm.float(op, T0, F1, F0)
    } else {
        asm.float(op, T0, F0, F1)
    }
    asm.slli(T0, T0, BOOLEAN_SHIFT);
    if relation == Relation::Ne {
        asm.sub(A0, TRUE, T0)
    } else {
        asm.add(A0, FALSE, T0)
    }
    asm.ret();
}

/// Returns `F0` from the routine in a new object.
pub fn answer(asm: &mut Asm, services: &Services) {
    services.allocate(asm, A0, types::DOUBLE, SIZED_HEADER + DOUBLE_BYTES, Safepoint::leaf(None, 0));
    asm.li(T0, DOUBLE_BYTES);
    asm.sw(T0, A0, LENGTH);
    asm.fsd(F0, A0, ELEMENTS);
    asm.ret();
}

/// A kernel that is one instruction. On RV32 a double passes between the two kinds of register through memory.
pub(super) fn kernel(asm: &mut Asm, op: Op, done: Done) {
    for (register, Pair { high, low }) in [(F0, X), (F1, Y)] {
        asm.set(Variable::SavedDouble(register, 0), low);
        asm.set(Variable::SavedDouble(register, 1), high);
        asm.fld(register, GP, Variable::SavedDouble(register, 0).offset());
    }
    asm.float(op, F0, F0, F1);
    asm.fsd(F0, GP, Variable::SavedDouble(F0, 0).offset());
    asm.get(X.low, Variable::SavedDouble(F0, 0));
    asm.get(X.high, Variable::SavedDouble(F0, 1));
    done.leave(asm);
}
