//! The templates of the ops that only move values. Copies and lines share them.

use super::state::{Entry, Location, State};
use crate::abi::{Reg, object};
use crate::code::{Asm, Emit};
use crate::program::{Op, Program};

/// Emits such an op, or says that it is none. Once the operands are popped, `result` chooses a register for the result.
pub fn template(
    op: &Op,
    program: &Program,
    (asm, state): (&mut Asm, &mut State),
    result: impl FnOnce(&mut Asm, &mut State, &[Reg]) -> Reg,
) -> bool {
    match *op {
        Op::Constant(value) => state.push(Location::Constant(value)),
        Op::Load(slot) => state.push(Location::Alias(slot)),
        Op::LoadInteger(slot) => {
            let entry = state.copy(asm, slot);
            state.entries.push(Entry { integer: true, ..entry });
        }
        Op::Store(slot) => state.store(asm, slot),
        Op::Dup => {
            let entry = state.copy(asm, state.top(0));
            state.entries.push(entry);
        }
        Op::Pop => state.drop(1),
        Op::Get(part) => {
            let object = state.pop(asm, 1);
            let result = result(asm, state, &object);
            asm.lw(result, object[0], object::offset(part));
            state.push(Location::Register(result));
        }
        Op::Put(part) => {
            let (may_be_young, operands) = (state.peek(1).may_be_young(), state.pop(asm, 2));
            match may_be_young {
                true => state.services.store_in_object(asm, operands[0], operands[1], object::offset(part)),
                false => asm.sw(operands[0], operands[1], object::offset(part)),
            }
        }
        Op::Global(global) | Op::MaybeGlobal(global, ..) if program[global].is_bound => {
            state.drop(usize::from(matches!(op, Op::MaybeGlobal(..))));
            let result = result(asm, state, &[]);
            asm.load_static(result, program[global].address, state.services.gp);
            state.push(Location::Register(result));
        }
        _ => return false,
    }
    true
}
