//! What optimised code takes for granted of the program, and the events that end that.
//!
//! A class counts from its first instance on, so an abstract class or one that is only loaded costs no test.

use std::collections::HashMap;

use picmode_isa::pic::Type;
use picmode_sim::Address;

use super::ir::Types;
use crate::vm::classes::{ClassId, MethodId};
use crate::vm::object::{self, Value, types};
use crate::vm::{Fallible, Vm};

/// Knowing of more types than these rarely saves a test.
const MAX_TYPES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Assumption {
    /// It keeps its value, or stays unbound.
    Global(Address),
    /// The methods of this class run on no further type.
    NoMoreInstancesBelow(ClassId),
    /// Every further type runs this method for its selector.
    NoOverride(MethodId),
}

#[derive(Default)]
pub struct World {
    /// The types that have instances, apart from those of blocks.
    present: Vec<Type>,
    /// A type for each class of blocks, which stands for all the types of that class.
    blocks: Vec<Type>,
    /// `None` for a global that has changed, or holds an object that moves.
    globals: HashMap<Address, Option<Value>>,
    /// Reflection has run a method on an object that does not inherit it.
    has_foreign_receivers: bool,
    statics: HashMap<Value, (Type, Vec<u32>)>,
}

impl World {
    pub fn has_instances(&self, ty: Type) -> bool {
        self.present.contains(&ty)
    }

    pub fn steady_global(&self, address: Address) -> Option<Value> {
        *self.globals.get(&address)?
    }
}

impl Vm<'_> {
    /// Takes note of the objects that the runtime itself makes.
    pub(in crate::vm) fn survey_core_classes(&mut self) -> Fallible<()> {
        let mut instances = |name| self.require_class(name).map(|class| self.classes[class].instances);
        let blocks =
            ["Block", "Block1", "Block2", "Block3"].into_iter().map(&mut instances).collect::<Fallible<_>>()?;
        let others: Vec<Type> =
            ["System", "Method", "Primitive"].into_iter().map(instances).collect::<Fallible<_>>()?;
        let built_in = (types::SMALL_INTEGER.0..=types::METACLASS.0).map(Type).filter(|&ty| ty != types::CELL);
        self.jit.world.blocks = blocks;
        self.jit.world.present.extend(built_in.chain(others));
        Ok(())
    }

    /// To be called before a type has its first instance.
    pub(in crate::vm) fn type_appears(&mut self, ty: Type) -> Fallible<()> {
        if self.jit.world.has_instances(ty) {
            return Ok(());
        }
        self.jit.world.present.push(ty);
        let (class, name) = (self.classes[ty].class, self.classes.name_of(ty).to_owned());
        self.invalidate_units(format_args!("{name} is new"), |vm, assumption| match assumption {
            Assumption::NoMoreInstancesBelow(holder) => vm.classes.ancestry(class).any(|class| class == holder),
            Assumption::NoOverride(method) => vm.classes.lookup(class, &vm.classes[method].selector) != Some(method),
            Assumption::Global(_) => false,
        })
    }

    pub(in crate::vm) fn global_is_set(&mut self, name: &str, address: Address, value: Value) -> Fallible<()> {
        let statics = &self.memory.map.statics;
        let stays = value.as_small().is_some() || value.at(object::TYPE) - statics.start < statics.size();
        let old = self.jit.world.globals.get(&address).copied();
        if old == Some(Some(value)) {
            return Ok(());
        }
        self.jit.world.globals.insert(address, (stays && old.is_none()).then_some(value));
        self.invalidate_units(format_args!("{name} is bound anew"), |_, taken| taken == Assumption::Global(address))
    }

    pub(in crate::vm) fn receiver_is_foreign(&mut self) -> Fallible<()> {
        self.jit.world.has_foreign_receivers = true;
        let reason = format_args!("reflection runs a method on a stranger");
        self.invalidate_units(reason, |_, assumption| matches!(assumption, Assumption::NoMoreInstancesBelow(_)))
    }

    /// The types that a method of `holder` can have for `self`, if they are few.
    pub(super) fn instances_below(&self, holder: ClassId) -> Option<Types> {
        let World { present, blocks, has_foreign_receivers, .. } = &self.jit.world;
        let is_below = |ty: &Type| self.classes.ancestry(self.classes[*ty].class).any(|class| class == holder);
        let below: Vec<Type> = present.iter().copied().filter(is_below).take(MAX_TYPES + 1).collect();
        let is_known = !has_foreign_receivers && !blocks.iter().any(is_below) && (1..=MAX_TYPES).contains(&below.len());
        is_known.then(|| Types::of(below))
    }

    /// The root class's method for a selector, and which of the types `among` run another or none.
    pub(super) fn usual_method(&self, selector: &str, among: &Types) -> Option<(MethodId, Types)> {
        let (classes, world) = (&self.classes, &self.jit.world);
        let method = classes.lookup(classes.ancestry(classes[types::NIL].class).last(), selector)?;
        let all = [&world.present[..], &world.blocks].concat();
        let candidates = among.finite().unwrap_or(&all).iter().copied().filter(|&ty| among.contains(ty));
        Some((method, Types::of(candidates.filter(|&ty| classes.lookup(classes[ty].class, selector) != Some(method)))))
    }

    /// The type of an object that never moves, and the words after its header that never change.
    pub(super) fn static_object(&mut self, object: Value) -> Fallible<(Type, Vec<u32>)> {
        if !self.jit.world.statics.contains_key(&object) {
            let ty = self.header(object)?.0;
            let count = match ty {
                types::DOUBLE => 1 + object::DOUBLE_BYTES as usize / 4,
                _ => usize::from([types::ARRAY, types::STRING, types::SYMBOL].contains(&ty)),
            };
            let words = if count == 0 { Vec::new() } else { self.memory.read(object.at(object::LENGTH), count)? };
            self.jit.world.statics.insert(object, (ty, words));
        }
        Ok(self.jit.world.statics[&object].clone())
    }
}
