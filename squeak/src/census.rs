//! Finds the objects that are alive, for the primitives that concern all objects. The host does this on a copy of RAM.

use fixedbitset::FixedBitSet;
use picmode_runtime::abi::{Address, TYPE, Value};
use picmode_runtime::memory::heap;

use crate::abort::Attempt;
use crate::flush;
use crate::format::snapshot::special;
use crate::layout::{ENUMERATIONS, Global, Kind, context, home, method, offset};
use crate::session::Signal;
use crate::vm::Vm;

/// With more garbage than this, a collection is cheaper than copying it.
const MAX_GARBAGE: u32 = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// What the image can reach without a weak reference.
    Image,
    /// Also what the virtual machine holds on to.
    Strong,
    /// Also what only weak references lead to.
    Weak,
}

pub struct Census {
    /// With the hidden ones. `nil`, `false` and `true` come first.
    pub objects: Vec<Value>,
    base: Address,
    marks: FixedBitSet,
}

impl Census {
    pub fn is_alive(&self, value: Value) -> bool {
        value.as_small().is_some() || self.marks.contains((value.at(TYPE) - self.base) as usize / 4)
    }

    fn add(&mut self, value: Value) {
        let index = (value.at(TYPE) - self.base) as usize / 4;
        if value.as_small().is_none() && index < self.marks.len() && !self.marks.put(index) {
            self.objects.push(value);
        }
    }
}

/// The words of the virtual machine's own that may point to objects, while all stacks are empty.
pub fn own_words(vm: &mut Vm) -> Attempt<Vec<Address>> {
    let lists = (0..ENUMERATIONS as u32).map(|index| vm.model.address(Global::Enumerations) + 4 * index);
    let globals = [Global::Specials, Global::Characters, Global::Evaluation].map(|global| vm.model.address(global));
    let mut words = Vec::from_iter(globals.into_iter().chain(lists));
    words.push(vm.running(crate::layout::stack::CALLER)?);
    Ok(words)
}

/// Where an object's values are, and how many.
pub fn values_of(vm: &mut Vm, object: Value) -> Attempt<(Address, usize)> {
    let count = match vm.kind(object)? {
        Kind::Values | Kind::WeakParts => return vm.element_range(object),
        Kind::Mixed { fields, .. } => fields + 1,
        Kind::Method => method::FIELDS,
        Kind::Context | Kind::Block => context::FIELDS,
        Kind::Home(temporaries) => home::TEMPORARIES + temporaries,
        kind => kind.fields(),
    };
    Ok((object.at(offset(0)), count))
}

/// Empties all stacks and copies the objects, but for the image's raw ones. The copies last until the request is served.
pub fn prepare(vm: &mut Vm) -> Attempt<()> {
    flush::all(vm)?;
    if heap::aged_bytes(vm.memory)? > MAX_GARBAGE {
        vm.collect()?;
    }
    let [young, old] = heap::occupied(vm.memory)?;
    let ranges = [vm.store.old[0].start..vm.memory.map.statics.next, young, old];
    vm.store.copies.clear();
    for range in ranges {
        let words = vm.memory.read(range.start, (range.end - range.start) as usize / 4)?;
        vm.store.copies.push((range.start, words));
    }
    Ok(())
}

/// To be called after [`prepare`].
pub fn take(vm: &mut Vm, reach: Reach) -> Attempt<Census> {
    let (base, end) = (vm.memory.map.heap.start, vm.memory.map.stack.start);
    let mut census = Census { objects: Vec::new(), base, marks: FixedBitSet::with_capacity((end - base) as usize / 4) };
    let mut roots = vec![vm.nil(), vm.boolean(false), vm.boolean(true), vm.global(Global::Specials)?];
    if reach != Reach::Image {
        roots.extend(vm.operands);
        own_words(vm)?.into_iter().try_for_each(|word| vm.get(word).map(|value| roots.push(value)))?;
        vm.mirror.selector_roots().try_for_each(|root| vm.o.root(root).map(|value| roots.push(value)))?;
    }
    roots.into_iter().for_each(|root| census.add(root));
    let (mut next, mut seen_types) = (0, FixedBitSet::with_capacity(picmode_runtime::abi::MAX_TYPES as usize));
    while let Some(&object) = census.objects.get(next) {
        next += 1;
        let ty = vm.ty(object)?;
        if !seen_types.put(ty.0 as usize) {
            vm.program[ty].class.into_iter().try_for_each(|class| vm.class_object(class).map(|it| census.add(it)))?;
            // A block's code may be of a method that its home no longer has.
            let code = vm.program[ty].block.map(|function| vm.mirror.code_of[&vm.program[function].method]);
            code.into_iter().try_for_each(|code| vm.o.root(vm.mirror[code].root).map(|it| census.add(it)))?;
        }
        match vm.model.kind(ty) {
            Kind::WeakParts if reach != Reach::Weak => continue,
            Kind::Home(_) => {
                let root = vm.o.part(object, home::CODE).and_then(|code| vm.mirror.code_root(code))?;
                census.add(vm.root(root)?);
            }
            _ => {}
        }
        let (start, count) = values_of(vm, object)?;
        vm.read(start, count)?.into_iter().for_each(|word| census.add(Value(word)));
    }
    Ok(census)
}

/// Clears every reference to a dead object, so that the core's next full collection frees all that it can.
pub fn sweep(vm: &mut Vm) -> Attempt<()> {
    prepare(vm)?;
    // The program must not keep a method that the image has dropped.
    vm.mirror.read_all(&mut vm.o)?;
    vm.translator.translate_short(&mut vm.o, vm.mirror)?;
    let (census, nil) = (take(vm, Reach::Strong)?, vm.nil());
    for &object in &census.objects {
        if vm.kind(object)? == Kind::WeakParts {
            for (index, _) in vm.elements(object)?.into_iter().enumerate().filter(|(_, value)| !census.is_alive(*value))
            {
                vm.set_element(object, index, nil)?;
                vm.session.signal(Signal::Special(special::FINALISATION_SEMAPHORE));
            }
        }
    }
    for root in vm.roots() {
        if !census.is_alive(vm.root(root)?) {
            vm.set_root(root, Value(0));
        }
    }
    // Only a dead object of the loaded image can still point to a dead one.
    let old = vm.store.old[0].clone();
    for (index, word) in (0..).zip(vm.read(old.start, (old.end - old.start) as usize / 4)?) {
        if !vm.is_fixed(Value(word)) && word >= vm.memory.map.heap.start.0 && !census.is_alive(Value(word)) {
            vm.set(old.start + 4 * index, nil);
        }
    }
    vm.books.swept_at = heap::allocated_bytes(vm.memory)?;
    Ok(())
}
