//! The routines of primitives, and the kernels that they share, each installed when first needed.

use std::collections::HashMap;

use crate::abi::{A0, Address, Type, VALUES};
use crate::code::{Asm, Body, CodeCache, Emit, Moves, Request, Safepoint};
use crate::error::Fallible;
use crate::memory::Memory;
use crate::primitive::{Context, Inline, Routine};
use crate::program::{MethodId, Origin, PrimitiveId};
use crate::routines::numbers::kernels::{Kernel, Kernels};

#[derive(Default)]
pub struct Routines {
    /// With the receiver's type, unless the routine serves all.
    pub primitives: HashMap<(MethodId, Option<Type>), Address>,
    pub kernels: HashMap<Kernel, Address>,
}

impl Routines {
    /// Where a routine's address is kept.
    pub fn key(context: Context, method: MethodId, id: PrimitiveId, ty: Type) -> (MethodId, Option<Type>) {
        let is_shared = context.primitives[id.0].ignores_type && body(context, method, id, ty).is_none();
        (method, (!is_shared).then_some(ty))
    }

    /// The code of a routine, and the type that it makes instances of.
    pub fn make(
        &mut self,
        context: Context,
        (cache, memory): (&mut CodeCache, &mut Memory),
        (method, id, ty): (MethodId, PrimitiveId, Type),
    ) -> Fallible<(Asm, Option<Type>)> {
        let (Context { program, primitives, sequences }, mut asm) = (context, Asm::default());
        let safepoint = &Safepoint::leaf(Some(Origin { method, bytecode: None }), program[method].arguments + 1);
        let (host, failed, services) = (asm.label(), asm.label(), &sequences.services);
        if let Some(body) = body(context, method, id, ty) {
            body.write(&mut asm, &sequences.services, failed);
            asm.ret();
            asm.bind(failed);
        }
        let kernels = Kernels { services, cache, memory, installed: &mut self.kernels };
        let mut routine = Routine { program, sequences, kernels, ty, safepoint, host, makes: None };
        primitives[id.0].routine.iter().try_for_each(|form| form(&mut asm, &mut routine))?;
        asm.bind(host);
        services.ask_host_for_object(&mut asm, Request::Primitive(method, id), safepoint, Asm::ret);
        Ok((asm, routine.makes))
    }

    pub fn after_reclaim(&mut self, moves: &Moves) {
        let stays = |entry: &mut Address| moves.of(*entry).map(|moved| *entry = moved).is_some();
        self.primitives.retain(|_, entry| stays(entry));
        self.kernels.retain(|_, entry| stays(entry));
    }
}

fn body(
    Context { program, primitives, sequences }: Context,
    method: MethodId,
    id: PrimitiveId,
    ty: Type,
) -> Option<Body> {
    let operands = &VALUES[..=program[method].arguments];
    primitives[id.0].body(&Inline { program, services: &sequences.services, ty, operands, result: A0 })
}
