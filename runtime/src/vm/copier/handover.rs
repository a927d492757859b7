//! The copier's side of optimised code: the points at which an activation can leave for it, and the code in which one
//! that comes back goes on.
//!
//! Between the two, an activation has every live slot and its whole stack in the frame.

use std::rc::Rc;

use picmode_isa::Reg;
use picmode_sim::Address;

use super::Copier;
use super::state::{Home, State};
use crate::som::bytecode::{Index, Variant};
use crate::vm::asm::{Asm, Emit};
use crate::vm::code::Note;
use crate::vm::functions::FunctionId;
use crate::vm::jit::{Mark, Point};
use crate::vm::object::Value;
use crate::vm::{Fallible, Vm, frame};
use crate::{Jit, Replace};

impl Vm<'_> {
    /// Copies a function from the op `at` on, or with `awaits`, from where that send returns to. `live` has a flag for
    /// each slot and stack position.
    pub(in crate::vm) fn copy_rest(
        &mut self,
        function: FunctionId,
        at: Index,
        awaits: bool,
        live: &[bool],
    ) -> Fallible<Address> {
        let mut copier = Copier::new(self, function, Variant::Fast)?;
        copier.state = copier.state.in_frame(live.len(), |entry| live[entry]);
        copier.state.origin.bytecode = Some((function, Variant::Fast, at));
        if awaits {
            copier.state.returned(&mut copier.asm);
            copier.point(at + 1, Replace::AtReturn);
        }
        copier.copy_from(at + usize::from(awaits))
    }
}

impl Copier<'_, '_> {
    /// Leaves a point before the op `at`, if `--replace` allows at least `needed`.
    pub(super) fn point(&mut self, at: Index, needed: Replace) {
        let options = self.vm.options;
        if options.jit != Jit::Off && options.replace >= needed && self.variant == Variant::Fast {
            let point = Point { function: self.function, at, state: self.state.clone() };
            self.asm.note(Note::Jit(Mark::Point(Rc::new(point))));
            self.asm.bare(self.vm.resting_op());
        }
    }
}

impl State {
    fn in_frame(&self, entries: usize, is_live: impl Fn(usize) -> bool) -> State {
        let mut state = self.clone();
        state.entries =
            (0..entries).map(|entry| if is_live(entry) { Home::Frame } else { Home::Dead }.into()).collect();
        state.framed = true;
        state
    }

    /// Emits code that leaves the values in the frame, and the frame just below `sp`.
    pub fn hand_over(&self, asm: &mut Asm, is_live: impl Fn(usize) -> bool) {
        let mut goal = self.in_frame(self.entries.len(), is_live);
        self.clone().conform(asm, &goal);
        goal.leave_frame(asm);
    }

    /// Each entry's value, given those of the registers and the words of any frame.
    pub fn values(&self, in_register: impl Fn(Reg) -> Value, frame: &[u32]) -> Vec<Option<Value>> {
        let value = |entry: usize| match self.entries[entry].home {
            Home::Constant(value) => Some(value),
            Home::Register(register) => Some(in_register(register)),
            Home::Frame => Some(Value(frame[self.word(frame::entry(entry)) as usize / 4])),
            Home::Dead | Home::Alias(_) => None,
        };
        (0..self.entries.len()).map(|entry| value(self.source(entry))).collect()
    }
}
