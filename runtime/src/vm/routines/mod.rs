//! The routines that live on the core.
//!
//! A primitive's routine is called like a method, and made for one type of receiver. It does the common case, and
//! leaves its arguments untouched for the host otherwise. The host also reports every misuse.

mod board;
mod numbers;
mod objects;
mod services;
mod strings;

use picmode_isa::pic::Type;
use picmode_sim::Address;

use super::asm::{Asm, Emit};
use super::classes::MethodId;
use super::code::{Note, Origin, Safepoint};
use super::host::Request;
use super::link::Perform;
use super::object::types;
use super::primitive::Primitive;
use super::registers::{A0, LINK, VALUES};
use super::{Fallible, Vm};
pub(super) use numbers::Arithmetic;
use numbers::is_number;
pub(super) use objects::fill_with_nil;
pub(super) use services::{HEAP_FULL, TRAPPED, fence_if_stale};

/// What a routine is made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Key {
    /// With its receiver's type, unless it serves all.
    Primitive(MethodId, Option<Type>),
    Kernel(numbers::Kernel),
}

/// After a primitive's call to the host: the offset of the code that collects for `T0` bytes, and asks again.
pub(super) const COLLECT_AND_RETRY: u32 = 4;

impl Vm<'_> {
    pub(super) fn primitive_routine(&mut self, method: MethodId, primitive: Primitive, ty: Type) -> Fallible<Address> {
        // One routine serves all the types that it does not look at.
        let generic = matches!(primitive, Primitive::Perform { .. } | Primitive::Invoke)
            || primitive == Primitive::Hash && ty != types::SMALL_INTEGER;
        let key = Key::Primitive(method, (!generic).then_some(ty));
        if let Some(&routine) = self.routines.get(&key) {
            return Ok(routine);
        }
        if let (Primitive::New, Some(class)) = (primitive, self.classes[ty].describes) {
            self.type_appears(self.classes[class].instances)?;
        }
        let operands = self.classes[method].syntax.parameters.len() + 1;
        let safepoint = Safepoint::leaf(Some(Origin { method, bytecode: None }), operands);
        let (services, place) = (self.services, safepoint.place);
        let mut asm = Asm::default();
        let host = asm.label();
        let body = self.primitive_body(primitive, ty, &VALUES[..operands], A0)?;
        if let Some(body) = &body {
            let failed = asm.label();
            body.write(&mut asm, failed);
            asm.ret();
            asm.bind(failed);
        }
        match primitive {
            Primitive::Binary(operation) if is_number(ty) => self.emit_binary(&mut asm, operation, ty, host)?,
            Primitive::Unary(operation) if is_number(ty) => self.emit_unary(&mut asm, operation, ty, host)?,
            _ if body.is_some() => {}
            Primitive::Perform { with_arguments, in_class } => {
                self.emit_perform(&mut asm, Perform::selector(place, with_arguments, in_class));
            }
            Primitive::Board(primitive) => self.board_routine(&mut asm, primitive, host),
            Primitive::Invoke => self.emit_perform(&mut asm, Perform::method(place)),
            _ => self.object_routine(&mut asm, primitive, ty, &safepoint, host),
        }
        asm.bind(host);
        services.ask_host(&mut asm, Request::Primitive(method, primitive), place);
        asm.ret();
        asm.jal(LINK, services.collect);
        asm.note(Note::Safepoint(safepoint));
        asm.jump(host);
        let routine = self.install(asm)?;
        Ok(*self.routines.entry(key).or_insert(routine))
    }
}
