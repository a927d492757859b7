//! Turns the frames of a stack into contexts.
//!
//! A running stack is left empty, with its innermost context for a caller. Contexts get frames again one at a time, as
//! they are returned to.

use picmode_runtime::abi::{Address, RA, SP, STACK_LIMIT, Value, Variable, parked};
use picmode_runtime::language::{Frame, Waiting};

use crate::abort::{Abort, Attempt, OrFail};
use crate::format::snapshot::field;
use crate::layout::{Global, context, home, stack};
use crate::objects::{count, natural};
use crate::translate::{MAX_FRAME, Map};
use crate::vm::Vm;

/// The most bytes of a context with its body.
pub const CONTEXT_BYTES: u32 = 4 * (5 + context::FIELDS + field::CONTEXT + MAX_FRAME + 1) as u32;

pub fn records(vm: &Vm) -> impl Iterator<Item = Address> + use<> {
    let all = &vm.memory.map.parked;
    (all.start.0..all.end.0).step_by(parked::BYTES as usize).map(Address)
}

/// Makes a record's stack the running one, with no frames.
pub fn start_empty(vm: &mut Vm, record: Address, caller: Value, takes_answer: bool) -> Attempt<()> {
    let (limit, base) = (vm.get(record + stack::LIMIT as u32)?, vm.global(Global::Base)?);
    let top = vm.memory.map.top_of_stack(Address(limit.0));
    [(SP, top.0), (RA, base.0), (STACK_LIMIT, limit.0)]
        .into_iter()
        .for_each(|(register, word)| vm.memory.set_register(register, word));
    vm.memory.set(Variable::Home, 0);
    vm.set_global(Global::Stack, Value(record.0));
    for (offset, value) in
        [(stack::MARRIED, vm.nil()), (stack::CALLER, caller), (stack::TAKES, vm.boolean(takes_answer))]
    {
        vm.set(record + offset as u32, value);
    }
    Ok(())
}

/// Aborts with `Again` unless the running stack was empty. Returns the context that the request's answer goes to.
pub fn running(vm: &mut Vm) -> Attempt<Value> {
    let record = vm.running(0)?;
    let [married, caller] = [stack::MARRIED, stack::CALLER].map(|offset| vm.get(record + offset as u32));
    let (sp, ra) = (Address(vm.memory.register(SP)), Address(vm.memory.register(RA)));
    // While one process hands over to the next, the running stack is already parked.
    if ra.0 == vm.global(Global::Base)?.0 && married? == vm.nil() || vm.get(record + parked::SP as u32)?.0 != 0 {
        return caller;
    }
    let (top, takes_answer) = contexts_of(vm, record, Waiting { sp, ra })?;
    start_empty(vm, record, top, takes_answer)?;
    Err(Abort::Again)
}

/// Empties and frees a stack, if it is parked.
pub fn parked(vm: &mut Vm, record: Address) -> Attempt<()> {
    let [sp, ra] = [parked::SP, parked::RA].map(|offset| vm.get(record + offset as u32).map(|word| Address(word.0)));
    let (sp, ra) = (sp?, ra?);
    if sp.0 == 0 {
        return Ok(());
    }
    let (top, takes_answer) = contexts_of(vm, record, Waiting { sp, ra })?;
    let (answer, process) = (vm.get(record + stack::ANSWER as u32)?, vm.get(record + stack::PROCESS as u32)?);
    if takes_answer && top != vm.nil() {
        push(vm, top, answer)?;
    }
    if vm.field(process, field::SUSPENDED_CONTEXT)?.0 == record.0 {
        vm.set_part(process, field::SUSPENDED_CONTEXT, top);
    }
    vm.set(record + parked::SP as u32, Value(0));
    for offset in [stack::ANSWER, stack::PROCESS, stack::MARRIED, stack::CALLER] {
        vm.o.set(record + offset as u32, vm.o.nil());
    }
    Ok(())
}

/// As [`running`], for every stack.
pub fn all(vm: &mut Vm) -> Attempt<Value> {
    let caller = running(vm)?;
    records(vm).try_for_each(|record| parked(vm, record))?;
    vm.reserve(4 * CONTEXT_BYTES).map(|()| caller)
}

/// Gives a process that is parked its context.
pub fn process(vm: &mut Vm, process: Value) -> Attempt<()> {
    let held = vm.field(process, field::SUSPENDED_CONTEXT)?;
    records(vm).filter(|record| record.0 == held.0).try_for_each(|record| parked(vm, record))
}

/// For a context that has no frame.
pub fn push(vm: &mut Vm, context: Value, value: Value) -> Attempt<()> {
    let body = vm.part(context, context::BODY)?;
    let mut slots = vm.elements(body)?;
    let height = natural(slots[field::STACK_POINTER])?;
    if field::CONTEXT + height < slots.len() {
        vm.set_element(body, field::CONTEXT + height, value)?;
        return vm.set_element(body, field::STACK_POINTER, count(height + 1));
    }
    slots.push(value);
    slots[field::STACK_POINTER] = count(slots.len() - field::CONTEXT);
    let body = vm.o.new_values(vm.o.known().parts, &slots)?;
    vm.set_part(context, context::BODY, body);
    Ok(())
}

/// Returns the innermost context, and whether it waits for an answer.
fn contexts_of(vm: &mut Vm, record: Address, waiting: Waiting) -> Attempt<(Value, bool)> {
    let frames = vm.stacks.take(vm.o.program, vm.o.memory, &[waiting], CONTEXT_BYTES)?.remove(0);
    let [married, caller, takes] =
        [stack::MARRIED, stack::CALLER, stack::TAKES].map(|offset| vm.get(record + offset as u32));
    let (mut married, mut caller, mut takes_answer) = (married?, caller?, takes? == vm.boolean(true));
    for frame in frames.iter().rev() {
        let Some(&wait) = vm.translator.maps[&frame.function].waits.get(&frame.at) else { continue };
        let own = std::mem::replace(&mut married, vm.nil());
        (caller, takes_answer) = (context_of(vm, frame, own, caller, wait.position)?, wait.takes_answer);
    }
    Ok((caller, takes_answer))
}

fn context_of(vm: &mut Vm, frame: &Frame, married: Value, sender: Value, position: usize) -> Attempt<Value> {
    let Map { code, block, home, .. } = vm.translator.maps[&frame.function];
    let (header, nil, known, receiver) = (vm.mirror[code].header, vm.nil(), vm.known(), frame.values[0]);
    let slots = vm.program[frame.function].code(picmode_runtime::program::Variant::Fast).or_fail()?.slots;
    let mut body = vec![sender, count(header.first_pc() + position), nil];
    let context = if let Some((start, arguments)) = block {
        body.extend([count(arguments), count(header.first_pc() + start), vm.part(receiver, context::HOME)?]);
        receiver
    } else {
        body.extend([vm.o.root(vm.mirror[code].root)?, nil, receiver]);
        body.extend(
            frame.values[1..=header.temporaries()].iter().map(|&value| if home.is_some() { nil } else { value }),
        );
        let home = home.map_or(nil, |slot| frame.values[slot]);
        let head = [home, frame.home.unwrap_or_default(), nil, vm.boolean(false), nil];
        let context = if married == nil { vm.new_fixed(known.context, &head)? } else { married };
        vm.set_part(context, context::MARK, head[context::MARK]);
        if home != nil {
            vm.set_part(home, home::OWNER, context);
        }
        context
    };
    body.extend(&frame.values[slots..]);
    body[field::STACK_POINTER] = count(body.len() - field::CONTEXT);
    body.resize(body.len().max(field::CONTEXT + header.frame()), nil);
    let body = vm.new_values(known.parts, &body)?;
    vm.set_part(context, context::BODY, body);
    Ok(context)
}
