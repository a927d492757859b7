//! How an activation starts, and which functions do without a frame. `docs/copier.md` describes the choices.

use std::rc::Rc;

use picmode_isa::Op as Machine;
use picmode_sim::Address;

use super::Copier;
use super::state::Home;
use crate::Framing;
use crate::profile::FrameEvent;
use crate::som::bytecode::{Index, Op, Slot, Variant};
use crate::vm::asm::{Asm, Emit};
use crate::vm::code::Note;
use crate::vm::functions::FunctionId;
use crate::vm::object::Value;
use crate::vm::registers::{SP, T0, T1, T2, ZERO};
use crate::vm::{Fallible, Vm, frame};

/// The words of a frame that hold its local variables, as they are after the constants that the function first assigns.
pub(in crate::vm) struct Template {
    function: FunctionId,
    first: Slot,
    values: Vec<Value>,
    /// The op after those assignments.
    end: Index,
}

/// What the paths of a function's fast variant do, as far as they have been copied.
#[derive(Clone, Copy, Default)]
pub(super) struct FrameUse {
    builds: bool,
    leaves_without: bool,
}

/// Exactly two words, so that they can replace the two that a template starts without.
fn load_address(asm: &mut Asm, template: Address) {
    let (base, offset) = asm.reach(ZERO, template.0 as i32);
    asm.addi(T0, base, offset);
}

impl Vm<'_> {
    /// Serves the trap at `pc` of a function that has no template yet, and returns where the core goes on.
    pub(in crate::vm) fn make_template(&mut self, pc: Address, template: &Template) -> Fallible<Address> {
        let Some(&made) = self.copies.templates.get(&template.function) else {
            self.copies.templates.insert(template.function, None);
            return Ok(pc + 4);
        };
        let (bytes, mut asm) = (4 * template.values.len(), Asm::default());
        match made.or_else(|| self.spare_statics(bytes)) {
            Some(address) => {
                self.memory.write(address, &template.values.iter().map(|value| value.0).collect::<Vec<_>>());
                self.statistics.template_bytes += if made.is_none() { bytes as u64 } else { 0 };
                self.copies.templates.insert(template.function, Some(address));
                load_address(&mut asm, address);
            }
            None => asm.nop(),
        }
        self.memory.write(pc, &asm.finish(pc)?.words);
        Ok(pc)
    }

    /// At the end of a run.
    pub(in crate::vm) fn count_frame_uses(&mut self) {
        for uses in self.copies.frame_uses.values() {
            *match (uses.builds, uses.leaves_without) {
                (false, _) => &mut self.statistics.methods_never_framed,
                (true, true) => &mut self.statistics.methods_sometimes_framed,
                (true, false) => &mut self.statistics.methods_always_framed,
            } += 1;
        }
    }
}

impl Copier<'_, '_> {
    /// Emits the start of an activation, which under `Framing::Lazy` is nothing.
    pub(super) fn activate(&mut self) -> Fallible<()> {
        if self.vm.options.activation == Framing::Lazy {
            return Ok(());
        }
        self.state.build_frame(&mut self.asm);
        if self.vm.options.activation == Framing::Cloned && self.code.slots > self.code.arguments + 1 {
            let template = Rc::new(self.initial_locals()?);
            self.clone_frame(&template);
            self.cloned = Some(template);
        }
        for slot in 0..=self.code.arguments {
            if let Home::Register(register) = self.state.entries[slot].home {
                self.asm.sw(register, SP, self.state.word(frame::entry(slot)));
                self.state.entries[slot].saved = true;
            }
        }
        Ok(())
    }

    fn initial_locals(&mut self) -> Fallible<Template> {
        let (first, mut end) = (self.code.arguments + 1, 1);
        let mut values = vec![self.vm.services.nil; self.code.slots - first];
        while let [Op::Constant(ref constant), Op::Store(slot), ..] = self.code.ops[end..]
            && slot >= first
            && self.flow.arrivals[end..end + 2] == [1, 1]
        {
            values[slot - first] = self.vm.constant(constant)?;
            end += 2;
        }
        Ok(Template { function: self.function, first, values, end })
    }

    /// Until there is a template, the first word traps, and the second leads to code that stores each value.
    fn clone_frame(&mut self, template: &Rc<Template>) {
        let Copier { asm, state, .. } = self;
        let (word, done) = (|index: usize| state.word(frame::entry(template.first + index)), asm.label());
        if let Some(&Some(address)) = self.vm.copies.templates.get(&self.function) {
            load_address(asm, address);
        } else {
            let by_stores = asm.cold(|asm| {
                for (index, &value) in template.values.iter().enumerate() {
                    let value = state.services.hold(asm, value, T0);
                    asm.sw(value, SP, word(index));
                }
                asm.jump(done);
            });
            asm.note(Note::Template(template.clone(), state.place()));
            asm.bare(Machine::Ebreak);
            asm.jump(by_stores);
        }
        // In pairs, so that a store does not wait for its load.
        for first in (0..template.values.len()).step_by(2) {
            let pair = (first..template.values.len()).zip([T1, T2]);
            pair.clone().for_each(|(index, register)| asm.lw(register, T0, 4 * index as i32));
            pair.for_each(|(index, register)| asm.sw(register, SP, word(index)));
        }
        asm.bind(done);
    }

    /// After an assignment: a value that came with the template need not be saved again.
    pub(super) fn assigned(&mut self, slot: Slot) {
        if let Some(template) = self.cloned.as_ref().filter(|template| self.at < template.end) {
            let entry = &mut self.state.entries[slot];
            entry.saved = entry.home == Home::Constant(template.values[slot - template.first]);
        }
    }

    /// Notes whether the path has a frame here, and whether it `leaves` the function.
    pub(super) fn note_frame(&mut self, leaves: bool) {
        if leaves {
            self.asm.note(Note::Frame(FrameEvent::Leave));
        }
        if self.variant == Variant::Fast {
            let uses = self.vm.copies.frame_uses.entry(self.function).or_default();
            uses.builds |= self.state.framed;
            uses.leaves_without |= leaves && !self.state.framed;
        }
    }
}
