//! Walks the core's stack, by the same return addresses that have maps.

use picmode_sim::Address;

use crate::vm::code::Origin;
use crate::vm::registers::{RA, SP};
use crate::vm::{Fallible, Vm, frame};
use crate::{Activation, StackTrace};

impl Vm<'_> {
    /// The activations at the current host call.
    pub(in crate::vm) fn backtrace(&mut self) -> Fallible<StackTrace> {
        let (sp, region) = (Address(self.register(SP)), &self.memory.map.stack);
        // An overflowing frame reaches below the stack, but its return address does not.
        let (bottom, end) = (sp.max(region.start).min(region.end), region.end);
        let stack = self.memory.read(bottom, (end - bottom) as usize / 4)?;
        let (mut place, mut top, mut activations) = (self.stopped_at, sp, Vec::new());
        loop {
            let origins: Vec<Origin> = place.origin.into_iter().chain(self.jit.inlined_in(place)).collect();
            activations.extend(origins.into_iter().map(|origin| self.activation(origin)));
            top = top + place.frame_bytes;
            let return_address = match place.frame_bytes {
                0 => Some(self.register(RA)),
                _ => stack.get((top + frame::RETURN_ADDRESS as u32 - bottom) as usize / 4).copied(),
            };
            match return_address.and_then(|address| self.notes.places.get(&Address(address))) {
                Some(&caller) if caller.frame_bytes != 0 => place = caller,
                _ => return Ok(StackTrace { activations }),
            }
        }
    }

    pub(in crate::vm) fn activation(&mut self, origin: Origin) -> Activation {
        let (method, title) = (&self.classes[origin.method], self.classes.title(origin.method));
        let (line, in_block) = match origin.bytecode {
            None => (method.source.line(method.syntax.span.start), false),
            Some((id, variant, at)) => {
                (self.functions.code(id, variant).lines[at], self.functions[id].function.captures.is_some())
            }
        };
        Activation { method: title, in_block, file: method.source.path().to_owned(), line }
    }
}
