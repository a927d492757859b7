//! What the routines of `Board` leave to the host: long waits, and errors.

use num_traits::ToPrimitive;

use crate::vm::object::Value;
use crate::vm::primitive::Board;
use crate::vm::{Fallible, Vm, fail};

impl Vm<'_> {
    pub(super) fn board_primitive(&mut self, primitive: Board, operands: &[Value]) -> Fallible<Value> {
        let argument = self.expect_integer(operands[operands.len() - 1])?;
        let mhz = u64::from(self.memory.machine.config().clock_mhz);
        match (primitive, argument.to_u32()) {
            (Board::Wait, Some(time)) => self.memory.machine.wait(u64::from(time) * mhz),
            (Board::Wait, None) => {
                return fail(format!("cannot wait {argument} microseconds: the range is 0 to {}", u32::MAX));
            }
            _ => return fail(format!("{argument} is too large for a pattern of LEDs")),
        }
        Ok(operands[0])
    }
}
