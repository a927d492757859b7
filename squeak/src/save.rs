//! Makes a snapshot of the objects that the image can reach.

use std::collections::HashMap;

use picmode_runtime::abi::Value;

use crate::abort::{Attempt, OrFail};
use crate::census::{self, Reach};
use crate::contexts;
use crate::format::snapshot::{Contents, Object, Snapshot, field, reference};
use crate::layout::{Global, Kind, context, hash, home};
use crate::mirror;
use crate::vm::Vm;

/// To be called after [`census::prepare`].
pub fn snapshot(vm: &mut Vm) -> Attempt<Snapshot> {
    let (census, nil) = (census::take(vm, Reach::Image)?, vm.nil());
    let (mut saved, mut owners) = (Vec::new(), HashMap::new());
    for &object in &census.objects {
        match vm.kind(object)? {
            Kind::Home(_) if vm.part(object, home::OWNER)? != nil => {
                _ = owners.insert(object, vm.part(object, home::OWNER)?)
            }
            Kind::Home(_) => saved.push(object),
            _ => saved.extend(vm.class_of(object).ok().map(|_| object)),
        }
    }
    let indices = HashMap::<Value, usize>::from_iter(saved.iter().copied().zip(0..));
    let index = |value: Value| indices.get(owners.get(&value).unwrap_or(&value)).copied();
    // What only weak references lead to becomes `nil`, which is the first.
    let pointer = |value: Value| if value.as_small().is_some() { value } else { reference(index(value).unwrap_or(0)) };
    let (mut objects, mut random) = (Vec::new(), fastrand::Rng::with_seed(0));
    for &object in &saved {
        let (contents, pointers, bytes) = contents(vm, object)?;
        let class = vm.class_of(object).or_else(|_| vm.program[vm.known().context].class.or_fail())?;
        let word =
            Some(vm.hash_word(object)?).filter(|word| word & hash::IS_SET != 0).unwrap_or_else(|| random.u32(..));
        let (class, hash) = (index(vm.class_object(class)?).or_fail()?, word >> 1 & ((1 << hash::BITS) - 1));
        objects.push(Object { class, hash, contents, pointers: pointers.into_iter().map(pointer).collect(), bytes });
    }
    Ok(Snapshot { objects, specials: index(vm.global(Global::Specials)?).or_fail()?, window: vm.session.screen.size })
}

fn contents(vm: &mut Vm, object: Value) -> Attempt<(Contents, Vec<Value>, Vec<u8>)> {
    let (kind, nil) = (vm.kind(object)?, vm.nil());
    let fields = if kind.fields() > 0 { vm.fields(object)? } else { Vec::new() };
    Ok(match kind {
        Kind::Bytes => (Contents::Bytes, fields, vm.bytes(object)?),
        Kind::Words => (Contents::Words, fields, vm.words(object)?.into_iter().flat_map(u32::to_le_bytes).collect()),
        Kind::Float => (Contents::Words, fields, vm.float(object)?.to_bits().rotate_left(32).to_le_bytes().into()),
        Kind::Method => mirror::contents(vm, object).map(|(literals, bytes)| (Contents::Method, literals, bytes))?,
        Kind::Mixed { is_weak: true, .. } => {
            (Contents::WeakElements, [fields, vm.elements(object)?].concat(), Vec::new())
        }
        Kind::Values | Kind::Mixed { .. } => (Contents::Elements, [fields, vm.elements(object)?].concat(), Vec::new()),
        Kind::Context | Kind::Block | Kind::Home(_) => {
            let is_implied = matches!(kind, Kind::Home(_)) || vm.part(object, context::BODY)? == nil;
            let mut slots = if is_implied { contexts::implied_body(vm, object) } else { contexts::slots(vm, object) }?;
            let used = field::CONTEXT + contexts::height(&slots);
            slots[used..].fill(nil);
            (Contents::Elements, slots, Vec::new())
        }
        _ => (Contents::Fields, fields, Vec::new()),
    })
}
