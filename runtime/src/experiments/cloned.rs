//! `--activation cloned`: as `eager`, and from the second call on the local variables are copied from a template.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::eager::Eager;
use crate::abi::{Address, SP, T0, T1, T2, Value, ZERO, frame};
use crate::code::{Asm, Emit};
use crate::copier::{Location, Prologue, State};
use crate::error::Fallible;
use crate::linker::{Handler, Linker};
use crate::program::{FunctionId, Index, Op, Program, Slot, Variant};

/// `None` for a function that has been called, but has no template yet. They outlive a reclaim.
pub type Templates = Rc<RefCell<HashMap<FunctionId, Option<Address>>>>;

/// The words of a frame that hold its local variables, as they are after the constants that the function first assigns.
struct Template {
    function: FunctionId,
    first: Slot,
    values: Vec<Value>,
    /// The op after those assignments.
    end: Index,
}

pub struct Cloned {
    templates: Templates,
    template: Option<Rc<Template>>,
}

/// Exactly two words, so that they can replace the two that a template starts without.
fn load_address(asm: &mut Asm, template: Address) {
    let (base, offset) = asm.reach(ZERO, template.0 as i32);
    asm.addi(T0, base, offset);
}

/// Serves the trap at `pc` of a function that has no template yet, and returns where the core goes on.
fn make_template(linker: &mut Linker, templates: &Templates, pc: Address, template: &Template) -> Fallible<Address> {
    let templates = &mut *templates.borrow_mut();
    let Some(&made) = templates.get(&template.function) else {
        templates.insert(template.function, None);
        return Ok(pc + 4);
    };
    let (bytes, mut asm) = (4 * template.values.len(), Asm::default());
    match made.or_else(|| linker.memory.map.spare_statics(bytes)) {
        Some(address) => {
            linker.memory.write(address, &template.values.iter().map(|value| value.0).collect::<Vec<_>>());
            linker.statistics.template_bytes += if made.is_none() { bytes as u64 } else { 0 };
            templates.insert(template.function, Some(address));
            load_address(&mut asm, address);
        }
        None => asm.nop(),
    }
    linker.memory.write(pc, &asm.finish()?.words);
    Ok(pc)
}

impl Cloned {
    pub fn new(templates: Templates) -> Cloned {
        Cloned { templates, template: None }
    }

    /// Until there is a template, the first word traps, and the second leads to code that stores each value.
    fn clone_frame(&self, asm: &mut Asm, state: &State, template: &Rc<Template>) {
        let (word, done) = (|index: usize| state.word(frame::entry(template.first + index)), asm.label());
        if let Some(&Some(address)) = self.templates.borrow().get(&template.function) {
            load_address(asm, address);
        } else {
            let by_stores = asm.cold(|asm| {
                for (index, &value) in template.values.iter().enumerate() {
                    let value = state.services.hold(asm, value, T0);
                    asm.sw(value, SP, word(index));
                }
                asm.jump(done);
            });
            let (templates, template) = (self.templates.clone(), template.clone());
            let serve = move |linker: &mut Linker, pc, _| make_template(linker, &templates, pc, &template);
            asm.trap(Handler { place: state.place(), serve: Box::new(serve) });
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
}

impl Prologue for Cloned {
    fn emit(&mut self, asm: &mut Asm, state: &mut State, function: FunctionId, program: &Program) {
        let (code, flow) = program[function].analysed(Variant::Fast);
        state.build_frame(asm);
        let (first, mut end) = (code.arguments + 1, 1);
        let mut values = vec![program.nil; code.slots - first];
        while let [Op::Constant(constant), Op::Store(slot), ..] = code.ops[end..]
            && slot >= first
            && flow.arrivals[end..end + 2] == [1, 1]
        {
            values[slot - first] = constant;
            end += 2;
        }
        if !values.is_empty() {
            let template = Rc::new(Template { function, first, values, end });
            self.clone_frame(asm, state, &template);
            self.template = Some(template);
        }
        Eager.emit(asm, state, function, program);
    }

    /// A value that came with the template need not be saved again.
    fn assigned(&mut self, state: &mut State, at: Index, slot: Slot) {
        if let Some(template) = self.template.as_ref().filter(|template| at < template.end) {
            let entry = &mut state.entries[slot];
            entry.saved = entry.location == Location::Constant(template.values[slot - template.first]);
        }
    }
}
