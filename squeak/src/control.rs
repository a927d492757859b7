//! Control that leaves the running stack: returns to contexts, and the start of a process.

use picmode_runtime::StackTrace;
use picmode_runtime::abi::{Value, Variable, parked};
use picmode_runtime::error::Stop;
use picmode_runtime::language::{Frame, Reply};
use picmode_runtime::program::{FunctionId, Origin, Variant};

use crate::abort::{Abort, Attempt, OrFail, require};
use crate::format::snapshot::{field, special};
use crate::layout::{Kind, context, home, stack};
use crate::objects::{count, natural};
use crate::translate::UNWIND_PRIMITIVE;
use crate::vm::Vm;
use crate::{contexts, flush};

/// No heap holds more contexts, so a longer chain of senders is a circle.
const MAX_SENDERS: usize = 1 << 23;
const MAX_BACKTRACE: usize = 10_000;

/// Runs a process from its context, on a free stack.
pub fn activate(vm: &mut Vm, process: Value) -> Attempt<Reply> {
    let free =
        |vm: &mut Vm| flush::records(vm).find(|&record| vm.get(record + parked::SP as u32).is_ok_and(|sp| sp.0 == 0));
    if free(vm).is_none() {
        flush::all(vm)?;
    }
    let (record, context) = (free(vm).or_fail()?, vm.field(process, field::SUSPENDED_CONTEXT)?);
    vm.o.set_part(process, field::SUSPENDED_CONTEXT, vm.o.nil());
    flush::start_empty(vm, record, context, false)?;
    go_on(vm, process)
}

/// Serves the return of the running stack's outermost frame.
pub fn go_on(vm: &mut Vm, answer: Value) -> Attempt<Reply> {
    let (record, nil) = (vm.running(0)?, vm.nil());
    let [married, caller, takes] =
        [stack::MARRIED, stack::CALLER, stack::TAKES].map(|offset| vm.get(record + offset as u32));
    let (married, caller, takes_answer) = (married?, caller?, takes? == vm.boolean(true));
    if married != nil && vm.kind(married)? == Kind::Context {
        vm.o.set_part(married, context::MARK, vm.o.boolean(false));
    }
    if married != nil {
        contexts::mark_returned(vm, married)?;
        flush::start_empty(vm, record, caller, takes_answer)?;
    }
    if can_run(vm, caller)? {
        resume(vm, caller, takes_answer.then_some(answer))
    } else if married == nil {
        Err(Stop::Fail("a process has no context to go on with".to_owned()).into())
    } else {
        flush::start_empty(vm, record, married, true)?;
        vm.send_special(special::CANNOT_RETURN, &[married, answer])
    }
}

fn can_run(vm: &mut Vm, context: Value) -> Attempt<bool> {
    Ok(matches!(vm.kind(context)?, Kind::Context | Kind::Block)
        && contexts::get(vm, context, field::PC)?.as_small().is_some())
}

/// The usual function of a context, and the number of its code.
fn function_of(vm: &mut Vm, context: Value, slots: &[Value]) -> Attempt<(FunctionId, usize)> {
    let function = if vm.kind(context)? == Kind::Block {
        contexts::bind(vm, context)?;
        let ty = vm.ty(context)?;
        vm.program[ty].block
    } else {
        let code = vm.mirror.code(&mut vm.o, slots[field::METHOD])?;
        let (_, method) = vm.mirror.record_for(&mut vm.o, code, slots[field::RECEIVER])?;
        vm.program.function_of(method)
    };
    let function = function.or_fail()?;
    Ok((function, vm.mirror.code_of[&vm.program[function].method]))
}

/// Marries a context to the outermost frame of the running stack, which is empty.
fn resume(vm: &mut Vm, context: Value, answer: Option<Value>) -> Attempt<Reply> {
    let (mut slots, nil, is_block) = (contexts::slots(vm, context)?, vm.nil(), vm.kind(context)? == Kind::Block);
    let (function, code) = function_of(vm, context, &slots)?;
    let header = vm.mirror[code].header;
    let first = field::CONTEXT + if is_block { 0 } else { header.temporaries() };
    slots.truncate(field::CONTEXT + contexts::height(&slots));
    slots.resize(slots.len().max(first), nil);
    slots.extend(answer);
    let position = natural(slots[field::PC])?.checked_sub(header.first_pc()).or_fail()?;
    let (function, at) = vm.translator.locate(&mut vm.o, vm.mirror, function, (position, slots.len() - first))?;
    let mut values =
        [&[if is_block { context } else { slots[field::RECEIVER] }], &slots[field::CONTEXT..first]].concat();
    match vm.translator.maps[&function].home {
        Some(_) => values.push(contexts::share(vm, context, code)?),
        None if is_block => vm.set_part(context, context::BODY, nil),
        None => _ = contexts::unshare(vm, context)?,
    }
    let bytecode = vm.program[function].code(Variant::Fast).or_fail()?;
    values.resize(bytecode.slots, nil);
    values.extend(&slots[first..]);
    let home = bytecode.opens_home.then(|| serial(vm, context)).transpose()?;
    let record = vm.running(0)?;
    flush::start_empty(vm, record, slots[field::SENDER], true)?;
    vm.set(record + stack::MARRIED as u32, context);
    vm.o.set_part(context, context::MARK, vm.o.boolean(true));
    Ok(Reply::Resume(Frame { function, at, variant: Variant::Fast, values, home }))
}

fn serial(vm: &mut Vm, context: Value) -> Attempt<Value> {
    if vm.part(context, context::SERIAL)?.0 == 0 {
        let serial = vm.memory.get(Variable::HomeSerial)?.wrapping_add(count(1).0);
        vm.memory.set(Variable::HomeSerial, serial);
        vm.set_part(context, context::SERIAL, Value(serial));
    }
    vm.part(context, context::SERIAL)
}

/// Serves a return from a home that is not on the running stack. The block's frame has ended.
pub fn escape(vm: &mut Vm) -> Attempt<Reply> {
    let ([answer, _, block, pc], nil, record) = (vm.take()?, vm.nil(), vm.running(0)?);
    let caller = flush::running(vm)?;
    let home = vm.part(block, context::HOME).and_then(|home| vm.part(home, home::OWNER))?;
    let target = if home == nil { nil } else { contexts::get(vm, home, field::SENDER)? };
    let (mut passed, mut next, mut unwinds) = (Vec::new(), caller, None);
    while next != target && next != nil && passed.len() < MAX_SENDERS {
        let is_marked = vm.kind(next)? == Kind::Context && {
            let method = contexts::get(vm, next, field::METHOD)?;
            vm.mirror.code(&mut vm.o, method).is_ok_and(|code| vm.mirror[code].header.primitive() == UNWIND_PRIMITIVE)
        };
        unwinds = unwinds.or(is_marked.then_some(next));
        passed.push(next);
        next = contexts::get(vm, next, field::SENDER)?;
    }
    let can_return = next == target && can_run(vm, target)?;
    if can_return && unwinds.is_none() {
        passed.into_iter().try_for_each(|context| contexts::mark_returned(vm, context))?;
        flush::start_empty(vm, record, target, true)?;
        return Ok(Reply::Answer(answer));
    }
    for (index, value) in [(field::SENDER, caller), (field::PC, pc)] {
        contexts::put(vm, block, index, value)?;
    }
    flush::start_empty(vm, record, block, true)?;
    match unwinds.filter(|_| can_return) {
        Some(marked) => vm.send_special(special::ABOUT_TO_RETURN, &[block, answer, marked]),
        None => vm.send_special(special::CANNOT_RETURN, &[block, answer]),
    }
}

/// The activations of the running process, down to but without `last`. A line is a context's `pc`.
pub fn backtrace(vm: &mut Vm, last: Value) -> Attempt<StackTrace> {
    let (mut context, mut trace) = (flush::all(vm)?, StackTrace::default());
    while context != vm.nil() && context != last && trace.activations.len() < MAX_BACKTRACE {
        let slots = contexts::slots(vm, context)?;
        match function_of(vm, context, &slots) {
            Err(Abort::Failed) => {}
            found => {
                let (function, _) = found?;
                let mut activation =
                    vm.program.activation(Origin { method: vm.program[function].method, bytecode: None });
                activation.in_block = vm.program[function].captures.is_some();
                activation.line = natural(slots[field::PC]).unwrap_or(0) as u32;
                trace.activations.push(activation);
            }
        }
        context = slots[field::SENDER];
        require(context.as_small().is_none())?;
    }
    Ok(trace)
}
