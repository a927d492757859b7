//! The layout of a frame, from its top down: the return address, two words for non-local return, then an entry for
//! each slot and each stack position. Counting from the top lets an activation change its frame's size.

use super::asm::{Asm, Emit};
use super::memory::Variable;
use super::object::Value;
use super::registers::{SP, T0, T1};
use crate::som::bytecode::Code;

/// Offsets from a frame's top, which is the caller's `sp`.
pub(super) const RETURN_ADDRESS: i32 = -4;
/// In a home: the top of the next older home, or 0.
pub(super) const OUTER_HOME: i32 = -8;
/// In a home: the tagged number by which its blocks know it.
pub(super) const HOME_SERIAL: i32 = -12;

pub(super) fn entry(index: usize) -> i32 {
    HOME_SERIAL - 4 - 4 * index as i32
}

pub(super) fn bytes(entries: usize) -> i32 {
    -HOME_SERIAL + 4 * entries as i32
}

/// The size of the copier's frame for a function.
pub(super) fn bytes_for(code: &Code) -> i32 {
    bytes(code.slots + code.max_stack)
}

/// Emits code that links the frame into the chain of homes, under a new number.
pub(super) fn open_home(asm: &mut Asm, frame_bytes: i32) {
    asm.get(T0, Variable::HomeSerial);
    asm.get(T1, Variable::Home);
    asm.addi(T0, T0, Value::small(1).0 as i32);
    asm.set(Variable::HomeSerial, T0);
    asm.sw(T0, SP, frame_bytes + HOME_SERIAL);
    asm.sw(T1, SP, frame_bytes + OUTER_HOME);
    asm.addi(T0, SP, frame_bytes);
    asm.set(Variable::Home, T0);
}
