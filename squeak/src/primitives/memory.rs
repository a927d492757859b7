//! The primitives that concern all objects: `become:`, enumerations, full collections and snapshots.

use std::collections::HashMap;

use picmode_runtime::abi::{HASH, TYPE, Value, types};
use picmode_runtime::error::Stop;
use picmode_runtime::files;
use picmode_runtime::memory::heap;
use picmode_runtime::program::ClassId;

use super::table::Table;
use crate::abort::{Attempt, OrFail, require};
use crate::census::{self, Reach};
use crate::format::snapshot::{field, special};
use crate::layout::{ENUMERATIONS, Global, Kind, context, hash, method};
use crate::objects::natural;
use crate::vm::{Enumeration, Vm};
use crate::{flush, format, save};

/// The most bytes that are exchanged in place.
const MAX_SWAPPED: usize = 1 << 16;

pub fn declare(table: &mut Table) {
    table.does(72, 1, |vm| replace_identities(vm, false, true));
    table.does(128, 1, |vm| replace_identities(vm, true, true));
    table.does(249, 2, |vm| replace_identities(vm, false, vm.operands[2] == vm.boolean(true)));
    table.answers(77, 0, |vm| {
        vm.mirror.class(&mut vm.o, vm.operands[0]).and_then(|class| enumerate(vm, Some(class), None)?.or_fail())
    });
    table.answers(78, 0, |vm| {
        vm.o.class_of(vm.operands[0]).and_then(|class| enumerate(vm, Some(class), Some(vm.operands[0]))?.or_fail())
    });
    table.answers(138, 0, |vm| Ok(vm.nil()));
    table.answers(139, 0, |vm| {
        Ok(enumerate(vm, None, Some(vm.operands[0]).filter(|it| *it != vm.nil()))?.unwrap_or_default())
    });
    table.answers(97, 0, snapshot);
    table.answers(112, 0, |vm| vm.bytes_left().and_then(|bytes| vm.new_integer(bytes)));
    table.answers(130, 0, |vm| collect(vm, true));
    table.answers(131, 0, |vm| collect(vm, vm.store.has_new_weak));
    table.does(124, 1, |vm| super::events::set_semaphore(vm, special::LOW_SPACE_SEMAPHORE, vm.operands[1]));
    table.does(125, 1, |vm| {
        vm.session.low_space = natural(vm.operands[1])? as u32;
        super::events::keep_reserve(vm)
    });
}

fn collect(vm: &mut Vm, sweeps: bool) -> Attempt<Value> {
    if sweeps && !std::mem::take(&mut vm.books.has_swept) {
        census::sweep(vm)?;
        vm.books.has_swept = true;
        return Err(heap::FULL_COLLECTION.into());
    }
    let [young, _] = heap::occupied(vm.memory)?;
    if sweeps {
        vm.collect()?;
    } else if !young.is_empty() {
        return Err(Stop::NeedHeap(4).into());
    }
    super::events::interrupt_soon(vm.o.memory, vm.session);
    vm.bytes_left().and_then(|bytes| vm.new_integer(bytes))
}

/// The first object of a class or of all, or the one that follows `last`. Objects move, so a list keeps their order.
fn enumerate(vm: &mut Vm, class: Option<ClassId>, last: Option<Value>) -> Attempt<Option<Value>> {
    let all = vm.books.enumerations;
    let known = all.iter().position(|it| it.class == class);
    let slot = known.or((0..ENUMERATIONS).min_by_key(|&slot| all[slot].used_at)).or_fail()?;
    let word = vm.model.address(Global::Enumerations) + 4 * slot as u32;
    let mut list = if known.is_some() { vm.get(word)? } else { vm.nil() };
    let mut next = Some(all[slot].cursor + 1).filter(|next| last.is_some() && vm.element(list, next - 1).ok() == last);
    if next.is_none() {
        let mut objects = vm.elements(list).unwrap_or_default();
        if last.is_none_or(|last| !objects.contains(&last)) {
            let found = instances(vm, class)?;
            let order = HashMap::<Value, usize>::from_iter(objects.into_iter().zip(0..));
            objects = found;
            objects.sort_by_key(|object| (order.get(object).copied().unwrap_or(usize::MAX), object.0));
            list = vm.o.new_values(vm.o.known().weak_parts, &objects)?;
            vm.set(word, list);
            let holds_young = objects.iter().any(|&object| !vm.is_fixed(object));
            vm.store.has_new_weak |= holds_young;
        }
        next = last.map_or(Some(0), |last| objects.iter().position(|it| *it == last).map(|at| at + 1));
    }
    vm.books.steps += 1;
    vm.books.enumerations[slot] = Enumeration { class, cursor: 0, used_at: 0 };
    for cursor in next.unwrap_or(usize::MAX)..vm.element_range(list)?.1 {
        let object = vm.element(list, cursor)?;
        if object != vm.nil() {
            vm.books.enumerations[slot] = Enumeration { class, cursor, used_at: vm.books.steps };
            return Ok(Some(object));
        }
    }
    Ok(None)
}

fn instances(vm: &mut Vm, class: Option<ClassId>) -> Attempt<Vec<Value>> {
    let mut found = Vec::new();
    if class.is_some_and(|class| vm.program.types_present().all(|ty| vm.program[ty].class != Some(class))) {
        return Ok(found);
    }
    census::prepare(vm)?;
    for object in census::take(vm, Reach::Strong)?.objects {
        found.extend(vm.class_of(object).is_ok_and(|own| class.is_none_or(|class| class == own)).then_some(object));
    }
    Ok(found)
}

fn snapshot(vm: &mut Vm) -> Attempt<Value> {
    census::prepare(vm)?;
    let path = vm.disk.writable.target(&vm.disk.image.clone()).or_fail()?;
    let process = vm
        .special(special::SCHEDULER)
        .and_then(|it| vm.field(it, field::VALUE))
        .and_then(|it| vm.field(it, field::ACTIVE_PROCESS))?;
    // In the file, the caller has got `true`.
    let caller = flush::running(vm)?;
    let body = crate::contexts::body(vm, caller)?;
    let copy = vm.elements(body).and_then(|slots| vm.o.new_values(vm.o.known().parts, &slots))?;
    vm.set_field(process, field::SUSPENDED_CONTEXT, caller)?;
    vm.set_part(caller, context::BODY, copy);
    let saved = flush::push(vm, caller, vm.boolean(true)).and_then(|()| save::snapshot(vm));
    vm.set_part(caller, context::BODY, body);
    vm.o.set_part(process, field::SUSPENDED_CONTEXT, vm.o.nil());
    files::replace(&path, &format::write(&saved?)).or_fail()?;
    Ok(vm.boolean(false))
}

/// Makes what points to each element of the receiver point to that of the argument, and with `both_ways`, the reverse too.
fn replace_identities(vm: &mut Vm, both_ways: bool, copies_hash: bool) -> Attempt<()> {
    let [these, those] = [0, 1].map(|index| vm.operands[index]);
    require(vm.ty(these)? == types::ARRAY && vm.ty(those)? == types::ARRAY)?;
    let (old, new, soles) = (vm.elements(these)?, vm.elements(those)?, [vm.nil(), vm.boolean(false), vm.boolean(true)]);
    let replaced = || old.iter().chain(new.iter().filter(|_| both_ways));
    require(
        old.len() == new.len()
            && old.iter().chain(&new).all(|it| it.as_small().is_none())
            && !replaced().any(|it| soles.contains(it)),
    )?;
    if let ([a], [b], true) = (&old[..], &new[..], both_ways)
        && swap_in_place(vm, *a, *b)?
    {
        return Ok(());
    }
    census::prepare(vm)?;
    let census = census::take(vm, Reach::Weak)?;
    let mut forward = HashMap::new();
    for (&a, &b) in old.iter().zip(&new) {
        forward.extend([(a, b), (b, a)].into_iter().take(1 + usize::from(both_ways)));
        move_hash(vm, a, b, both_ways, copies_hash)?;
    }
    let mut ranges = Vec::from_iter(census::own_words(vm)?.into_iter().map(|word| (word, 1)));
    census.objects.iter().try_for_each(|&object| census::values_of(vm, object).map(|range| ranges.push(range)))?;
    let (lowest, highest) =
        (replaced().map(|it| it.0).min().unwrap_or(0), replaced().map(|it| it.0).max().unwrap_or(0));
    for (start, count) in ranges {
        for (index, word) in (0..).zip(vm.read(start, count)?).filter(|(_, word)| (lowest..=highest).contains(word)) {
            forward.get(&Value(word)).into_iter().for_each(|&to| vm.set(start + 4 * index, to));
        }
    }
    if forward.keys().any(|object| vm.mirror.named.contains(object)) {
        vm.mirror.forget_translations(&mut vm.o)?;
    }
    for root in vm.roots() {
        forward.get(&vm.root(root)?).into_iter().for_each(|&to| vm.set_root(root, to));
    }
    for &object in old.iter().chain(&new) {
        match vm.kind(object)? {
            Kind::Class(_) => _ = vm.mirror.retype(&mut vm.o, object)?,
            Kind::Method => vm.set_part(object, method::CODE, Value(0)),
            _ => {}
        }
    }
    vm.mirror.read_all(&mut vm.o)
}

/// A hash and a handle belong to an identity, and so go where the pointers do.
fn move_hash(vm: &mut Vm, a: Value, b: Value, both_ways: bool, copies_hash: bool) -> Attempt<()> {
    let (first, second, handle) = (vm.hash_word(a)?, vm.hash_word(b)?, u32::MAX << hash::HANDLE_SHIFT);
    if both_ways {
        vm.set(a.at(HASH), Value(second));
        vm.set(b.at(HASH), Value(first));
    } else {
        let (hash, kept) =
            (if copies_hash { first } else { second }, if second & handle == 0 { first } else { second });
        vm.set(b.at(HASH), Value(hash & !handle | kept & handle));
    }
    Ok(())
}

/// Exchanges the contents of two objects, if no code can tell that from an exchange of all pointers to them.
fn swap_in_place(vm: &mut Vm, a: Value, b: Value) -> Attempt<bool> {
    let is_plain = matches!(vm.kind(a)?, Kind::Fixed(_) | Kind::Values | Kind::Mixed { .. } | Kind::Bytes);
    if !is_plain
        || vm.ty(a)? != vm.ty(b)?
        || vm.mirror.handle_if_any(&mut vm.o, a)? + vm.mirror.handle_if_any(&mut vm.o, b)? != 0
    {
        return Ok(false);
    }
    let mut contents = |object: Value| {
        vm.data(object).or_else(|_| census::values_of(vm, object).map(|(start, count)| (start, 4 * count)))
    };
    let ((first, bytes), (second, other)) = (contents(a)?, contents(b)?);
    if bytes != other || bytes > MAX_SWAPPED || first - a.at(TYPE) != second - b.at(TYPE) {
        return Ok(false);
    }
    let (these, those) = (vm.read(first, bytes.div_ceil(4))?, vm.read(second, bytes.div_ceil(4))?);
    if vm.kind(a)? != Kind::Bytes {
        vm.memory.remember(first, &those);
        vm.memory.remember(second, &these);
    }
    vm.write(first, &those).and_then(|()| vm.write(second, &these)).map(|()| true)
}
