//! Contexts as the image sees them. Whatever may have a frame loses that first.

use picmode_runtime::abi::{Address, TYPE, Value};

use crate::abort::{Abort, Attempt, OrFail, require};
use crate::flush;
use crate::format::snapshot::field;
use crate::layout::{Kind, context, home, offset, stack};
use crate::objects::{count, natural};
use crate::translate::map_of_block;
use crate::vm::Vm;

pub fn new(vm: &mut Vm, kind: Kind, body: &[Value]) -> Attempt<Value> {
    let (known, nil) = (vm.known(), vm.nil());
    let head = [nil, Value(0), nil, vm.boolean(kind == Kind::Block), vm.new_values(known.parts, body)?];
    vm.new_fixed(if kind == Kind::Block { known.block } else { known.context }, &head)
}

/// The body that a block would have, or for a home that has no owner, its context. Neither is running.
pub fn implied_body(vm: &mut Vm, object: Value) -> Attempt<Vec<Value>> {
    let (ty, nil) = (vm.ty(object)?, vm.nil());
    let (mut body, header) = if let Kind::Home(temporaries) = vm.model.kind(ty) {
        let words =
            Vec::from_iter(vm.read(object.at(offset(0)), home::TEMPORARIES + temporaries)?.into_iter().map(Value));
        let method = vm.mirror.code_root(words[home::CODE]).and_then(|root| vm.root(root))?;
        let fields = [nil, nil, count(temporaries), method, nil, words[home::RECEIVER]];
        ([&fields, &words[home::TEMPORARIES..]].concat(), vm.mirror[natural(words[home::CODE])?].header)
    } else {
        let map = map_of_block(&vm.o, vm.translator, ty)?;
        let (header, (start, arguments)) = (vm.mirror[map.code].header, map.block.or_fail()?);
        let start = count(header.first_pc() + start);
        let pc = if vm.part(object, context::MARK)? == vm.boolean(false) { start } else { nil };
        (vec![nil, pc, count(0), count(arguments), start, vm.part(object, context::HOME)?], header)
    };
    body.resize(body.len().max(field::CONTEXT + header.frame()), nil);
    Ok(body)
}

/// Up to date, but for the temporaries that are in a home.
pub fn body(vm: &mut Vm, context: Value) -> Attempt<Value> {
    let kind = vm.kind(context)?;
    require(matches!(kind, Kind::Context | Kind::Block))?;
    let is_marked = vm.part(context, context::MARK)? == vm.boolean(true);
    if is_marked && (kind == Kind::Context || vm.part(context, context::BODY)? == vm.nil()) {
        let married = vm.running(stack::MARRIED).and_then(|word| vm.get(word))?;
        if married == context { flush::running(vm) } else { flush::all(vm) }?;
    }
    if vm.part(context, context::BODY)? == vm.nil() {
        let body = implied_body(vm, context).and_then(|body| vm.o.new_values(vm.o.known().parts, &body))?;
        vm.set_part(context, context::BODY, body);
        vm.o.set_part(context, context::MARK, vm.o.boolean(true));
    }
    vm.part(context, context::BODY)
}

fn owner(vm: &mut Vm, home: Value) -> Attempt<Value> {
    if vm.part(home, home::OWNER)? == vm.nil() {
        flush::all(vm)?;
    }
    // It is on no stack, so it has returned.
    if vm.part(home, home::OWNER)? == vm.nil() {
        let context = implied_body(vm, home).and_then(|body| new(vm, Kind::Context, &body))?;
        vm.set_part(context, context::HOME, home);
        vm.set_part(home, home::OWNER, context);
    }
    vm.part(home, home::OWNER)
}

/// Of a field or a position of the stack, counted from the first field.
fn address(vm: &mut Vm, context: Value, index: usize) -> Attempt<Address> {
    let (body, home) = (body(vm, context)?, vm.part(context, context::HOME)?);
    match (vm.kind(context)?, vm.kind(home)?, index.checked_sub(field::CONTEXT)) {
        (Kind::Context, Kind::Home(temporaries), Some(index)) if index < temporaries => {
            Ok(home.at(offset(home::TEMPORARIES + index)))
        }
        _ => vm.element_address(body, index),
    }
}

pub fn get(vm: &mut Vm, context: Value, index: usize) -> Attempt<Value> {
    let value = address(vm, context, index).and_then(|address| vm.get(address))?;
    if matches!(vm.kind(value)?, Kind::Home(_)) { owner(vm, value) } else { Ok(value) }
}

pub fn put(vm: &mut Vm, context: Value, index: usize, value: Value) -> Attempt<()> {
    let generic = vm.known().block;
    if vm.kind(context)? == Kind::Block
        && (field::ARGUMENT_COUNT..field::CONTEXT).contains(&index)
        && vm.ty(context)? != generic
    {
        // Optimised code counts on a block's type, and on what it has captured.
        flush::all(vm)?;
        let home = get(vm, context, field::HOME)?;
        address(vm, context, field::HOME).map(|address| vm.set(address, home))?;
        vm.set(context.at(TYPE), Value(generic.0));
        [context::HOME, context::RECEIVER].into_iter().for_each(|part| vm.o.set_part(context, part, vm.o.nil()));
    }
    address(vm, context, index).map(|address| vm.set(address, value))
}

/// The body with the temporaries in it. A block's home may be left as it is kept: not as a context.
pub fn slots(vm: &mut Vm, context: Value) -> Attempt<Vec<Value>> {
    let (mut slots, home) = (body(vm, context).and_then(|body| vm.elements(body))?, vm.part(context, context::HOME)?);
    if let (Kind::Context, Kind::Home(temporaries)) = (vm.kind(context)?, vm.kind(home)?) {
        let values = vm.read(home.at(offset(home::TEMPORARIES)), temporaries)?;
        slots.iter_mut().skip(field::CONTEXT).zip(values).for_each(|(slot, value)| *slot = Value(value));
    }
    Ok(slots)
}

/// How many positions of the stack are in use.
pub fn height(slots: &[Value]) -> usize {
    natural(slots[field::STACK_POINTER]).unwrap_or(0).min(slots.len() - field::CONTEXT)
}

/// The home of a method's context that has no frame, for code with this number.
pub fn share(vm: &mut Vm, context: Value, code: usize) -> Attempt<Value> {
    let (temporaries, home) = (vm.mirror[code].header.temporaries(), vm.part(context, context::HOME)?);
    if vm.kind(home)? == Kind::Home(temporaries) {
        return Ok(home);
    }
    let (slots, ty) = (unshare(vm, context)?, vm.home_type(temporaries)?);
    let mut fields = [&[context, count(code), slots[field::RECEIVER]], &slots[field::CONTEXT..]].concat();
    fields.resize(home::TEMPORARIES + temporaries, vm.nil());
    let home = vm.new_fixed(ty, &fields)?;
    vm.set_part(context, context::HOME, home);
    Ok(home)
}

/// Moves the temporaries back into the body, and returns that.
pub fn unshare(vm: &mut Vm, context: Value) -> Attempt<Vec<Value>> {
    let slots = slots(vm, context)?;
    if vm.part(context, context::HOME)? != vm.nil() {
        let body = vm.o.new_values(vm.o.known().parts, &slots)?;
        vm.set_part(context, context::BODY, body);
        vm.o.set_part(context, context::HOME, vm.o.nil());
    }
    Ok(slots)
}

/// Gives a block the type of the code that its fields name, and what that code expects it to have captured.
pub fn bind(vm: &mut Vm, block: Value) -> Attempt<()> {
    if vm.ty(block)? != vm.known().block {
        return Ok(());
    }
    let own = slots(vm, block)?;
    let (home, arguments) = (own[field::HOME], natural(own[field::ARGUMENT_COUNT])?);
    let (method, receiver) = match vm.kind(home)? {
        Kind::Context => (get(vm, home, field::METHOD)?, get(vm, home, field::RECEIVER)?),
        _ => return Err(Abort::Failed),
    };
    let code = vm.mirror.code(&mut vm.o, method)?;
    let start = natural(own[field::START_PC])?.checked_sub(vm.mirror[code].header.first_pc()).or_fail()?;
    let (_, method) = vm.mirror.record_for(&mut vm.o, code, receiver)?;
    let (_, ty) = vm.translator.block(&mut vm.o, vm.mirror, method, (start, arguments))?;
    let captured = [share(vm, home, code)?, vm.part(home, context::SERIAL)?, receiver];
    captured.into_iter().enumerate().for_each(|(part, value)| vm.set_part(block, part, value));
    vm.set(block.at(TYPE), Value(ty.0));
    Ok(())
}

/// Makes a block ready for the core to run it. Fails if it is running.
pub fn prepare(vm: &mut Vm, block: Value) -> Attempt<()> {
    require(vm.kind(block)? == Kind::Block && get(vm, block, field::SENDER)? == vm.nil())?;
    bind(vm, block)?;
    [context::MARK, context::BODY].into_iter().for_each(|part| vm.o.set_part(block, part, vm.o.nil()));
    Ok(())
}

/// For a context that has no frame, or whose frame has just ended.
pub fn mark_returned(vm: &mut Vm, context: Value) -> Attempt<()> {
    if vm.kind(context)? == Kind::Context {
        vm.o.set_part(context, context::MARK, vm.o.boolean(false));
    }
    let (body, nil) = (vm.part(context, context::BODY)?, vm.nil());
    [field::SENDER, field::PC]
        .into_iter()
        .filter(|_| body != nil)
        .try_for_each(|index| vm.set_element(body, index, nil))
}
