//! Has the image evaluate a text, on top of the process that has asked for input.
//!
//! Two contexts go on that process: one evaluates, and one below it gives the poll its answer. The host sees the return
//! to that one. A snapshot that is made meanwhile holds both, and so goes on as if nothing had happened.

use picmode_runtime::Error;
use picmode_runtime::abi::Value;
use picmode_runtime::language::Reply;

use crate::abort::{Abort, Attempt, OrFail};
use crate::format::snapshot::{Header, field};
use crate::layout::{Global, Kind};
use crate::objects::count;
use crate::vm::Vm;
use crate::{contexts, control, flush};

const PUSH_LITERAL: u8 = 32;
const PUSH_RECEIVER: u8 = 112;
const RETURN_TOP: u8 = 124;
const POP: u8 = 135;
const SEND: u8 = 208;
const SEND_WITH_ONE: u8 = 224;

/// A context that is about to run these bytecodes. They end with a trailer that says that there is no source.
fn context(vm: &mut Vm, (sender, receiver): (Value, Value), literals: &[Value], bytes: &[u8]) -> Attempt<Value> {
    let (header, nil, ty) = (Header((literals.len() as i32) << 9), vm.nil(), vm.known().method);
    let method = vm.new_method(ty, &[&[Value::small(header.0)], literals].concat(), &[bytes, &[0; 4]].concat())?;
    let mut body = vec![sender, count(header.first_pc()), count(0), method, nil, receiver];
    body.resize(field::CONTEXT + header.frame(), nil);
    contexts::new(vm, Kind::Context, &body)
}

/// `answer` makes the answer of the poll.
pub fn start(vm: &mut Vm, text: &str, answer: impl FnOnce(&mut Vm) -> Attempt<Value>) -> Attempt<Reply> {
    let caller = flush::running(vm)?;
    vm.reserve(text.len() as u32 + 4096)?;
    let lacking =
        |_| Abort::from(Error::Unsupported("the image has no Compiler that understands evaluate:".to_owned()));
    let compiler =
        vm.mirror.class_named(&vm.o, "Compiler").or_fail().and_then(|class| vm.class_object(class)).map_err(lacking)?;
    let [evaluate, print] =
        ["evaluate:", "printString"].map(|name| vm.mirror.selector_root(name).or_fail().and_then(|it| vm.root(it)));
    let literals = [evaluate.map_err(lacking)?, print.map_err(lacking)?, vm.new_string(text.as_bytes())?];
    let (answer, nil) = (answer(vm)?, vm.nil());
    let below = context(vm, (caller, nil), &[answer], &[POP, PUSH_LITERAL, RETURN_TOP])?;
    let above = context(
        vm,
        (below, compiler),
        &literals,
        &[PUSH_RECEIVER, PUSH_LITERAL + 2, SEND_WITH_ONE, SEND + 1, RETURN_TOP],
    )?;
    vm.set_global(Global::Evaluation, below);
    vm.session.is_evaluating = true;
    let record = vm.running(0)?;
    flush::start_empty(vm, record, above, false)?;
    control::go_on(vm, nil)
}

/// Whether the running stack's outermost frame has just answered for the evaluation.
pub fn has_ended(vm: &mut Vm) -> Attempt<bool> {
    Ok(vm.session.is_evaluating
        && vm.running(crate::layout::stack::CALLER).and_then(|word| vm.get(word))? == vm.global(Global::Evaluation)?)
}

/// Ends the run where the image would open a debugger.
pub fn report_error(vm: &mut Vm) -> Attempt<Reply> {
    crate::abort::require(vm.session.is_evaluating)?;
    let mut backtrace = vm.global(Global::Evaluation).and_then(|last| control::backtrace(vm, last))?;
    // The outermost is the one that was made here, unless the error is another process's.
    backtrace.activations.pop_if(|last| last.method.ends_with(">>unboundMethod"));
    let text = vm.operands.iter().skip(1).find_map(|&operand| vm.o.bytes(operand).ok()).unwrap_or(b"an error".into());
    Err(Error::Runtime { message: String::from_utf8_lossy(&text).replace('\r', "\n"), backtrace }.into())
}
