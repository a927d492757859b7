//! Moves running activations from the copier's code to optimised code.
//!
//! The copier leaves a spare word, a point, at a function's start, and as `--replace` allows after each call and at the
//! head of each loop. A point does nothing, or traps to have code compiled from there, or jumps to that code.

use picmode_isa::Op;
use picmode_sim::Address;

use super::compile::Start;
use crate::som::bytecode::Index;
use crate::vm::copier::State;
use crate::vm::functions::FunctionId;
use crate::vm::object::{Value, types};
use crate::vm::registers::SP;
use crate::vm::{Fallible, Stop, Vm};
use crate::{Jit, Level};

/// Under `Jit::Eager`, the visit to a point at which it compiles: the first that has feedback to go by.
const EAGER_VISIT: u32 = 2;

pub struct Point {
    pub function: FunctionId,
    /// 0 at the function's start.
    pub at: Index,
    pub state: State,
}

impl Vm<'_> {
    /// What a point holds while there is no optimised code for it.
    pub(in crate::vm) fn resting_op(&self) -> Op {
        if self.options.jit == Jit::Eager { Op::Ebreak } else { Op::Addi }
    }

    pub(super) fn rest(&mut self, point: Address) -> Fallible<()> {
        self.patch(point, self.resting_op())
    }

    /// Sets the points inside a function's copies, but for those that jump.
    pub(super) fn set_points(&mut self, function: FunctionId, op: Op) -> Fallible<()> {
        for address in self.jit.code.points_of.get(&function).cloned().unwrap_or_default() {
            let at = self.jit.code.points[&address].at;
            if at != 0 && !self.jit.code.switched.get(&(function, at)).is_some_and(|points| points.contains(&address)) {
                self.patch(address, op)?;
            }
        }
        Ok(())
    }

    /// Serves a point's trap, and returns where the core goes on.
    pub(super) fn reached(&mut self, mut pc: Address, point: &Point) -> Fallible<Address> {
        let (&Point { function, at, .. }, is_eager) = (point, self.options.jit == Jit::Eager);
        let (start, level) = ((at != 0).then_some(at), self.options.level.unwrap_or(Level::Two));
        if is_eager && self.jit.controller.visit(function, at) < EAGER_VISIT {
            return Ok(pc + 4);
        }
        if self.is_cluttered() {
            pc = self.reclaim(pc)?;
        }
        if is_eager { self.patch(pc, Op::Addi) } else { self.set_points(function, Op::Addi) }?;
        if self.jit.code.current.contains_key(&(function, start)) {
            return self.switch(pc).map(|()| pc);
        }
        if !self.may_compile(function) || at != 0 && !self.outline(function).can_start_anywhere {
            return Ok(pc);
        }
        let start = start.map(|_| self.start_at(point)).transpose()?;
        if let Some(compiled) = self.compile(function, start, level)? {
            self.submit(compiled, (at != 0).then_some(pc))?;
        }
        Ok(pc)
    }

    /// Expects the numbers and blocks that the activation has now.
    fn start_at(&mut self, point: &Point) -> Fallible<Start> {
        let frame = self.memory.read(Address(self.register(SP)), point.state.place().frame_bytes as usize / 4)?;
        let mut expected = Vec::new();
        for value in point.state.values(|register| Value(self.word_in(register)), &frame) {
            let ty = value.map(|value| self.header(value)).transpose()?.map(|(ty, _)| ty);
            expected.push(
                ty.filter(|&ty| {
                    [types::SMALL_INTEGER, types::DOUBLE].contains(&ty) || self.classes[ty].block.is_some()
                }),
            );
        }
        Ok(Start { at: point.at, types: expected })
    }

    /// Has a point inside a function lead to the code that starts there.
    pub(super) fn switch(&mut self, address: Address) -> Fallible<()> {
        let point = self.jit.code.points[&address].clone();
        let Some(&(code, _)) = self.jit.code.current.get(&(point.function, Some(point.at))) else { return Ok(()) };
        let outline = self.outline(point.function);
        let bridge = self.assemble(|_, asm| {
            point.state.hand_over(asm, |entry| outline.is_live(point.at, entry));
            asm.jump(code);
        });
        match bridge {
            Err(Stop::NoRoom(_)) => Ok(()),
            bridge => {
                self.statistics.replacements += 1;
                self.jit.code.switched.entry((point.function, point.at)).or_default().push(address);
                self.patch_jump(address, bridge?)
            }
        }
    }
}
