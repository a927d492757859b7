//! Blocks, and what translated code asks about its own activation.

use picmode_runtime::abi::registers::*;
use picmode_runtime::code::{Emit, Test};
use picmode_runtime::error::Stop;
use picmode_runtime::language::Reply;
use picmode_runtime::program::{Lookup, MAX_ARGUMENTS, Variant};

use super::perform::spread;
use super::table::Table;
use crate::abort::{Abort, Attempt, require};
use crate::format::snapshot::{field, special};
use crate::hidden::Hidden;
use crate::layout::{Kind, context, offset};
use crate::mirror::{Key, fallback};
use crate::objects::count;
use crate::vm::Vm;
use crate::{contexts, control, evaluation, flush};

pub fn declare(table: &mut Table) {
    table.replies(81, None, |vm| run(vm, vm.operands)).runs_blocks();
    table
        .replies(82, 1, |vm| {
            require(vm.o.kind(vm.operands[1])? == Kind::Values)?;
            let operands = [vec![vm.operands[0]], vm.o.elements(vm.operands[1])?].concat();
            run(vm, &operands)
        })
        .routine(|asm, it, _| {
            let Some(code) = it.program[it.ty].block.and_then(|block| it.program[block].code(Variant::Fast)) else {
                return;
            };
            asm.lw(T0, A0, offset(context::MARK));
            asm.branch(Test::Eq(T0, TRUE), it.host);
            spread(asm, A1, code.arguments, it.host);
            it.sequences.tail_send(asm, Hidden::Value(code.arguments).message(), Lookup::Receiver);
        });
    for arguments in 0..=MAX_ARGUMENTS {
        table.replies(Hidden::Value(arguments), arguments, |_| Err(Abort::Failed)).runs_blocks();
        table.replies(Hidden::Reenter(arguments), arguments, move |vm| match run(vm, vm.operands) {
            // Only the methods with the primitive for `value` come this way.
            Err(Abort::Failed) => {
                let method = vm.find(
                    &if arguments == 0 { "value".to_owned() } else { "value:".repeat(arguments) },
                    vm.operands[0],
                )?;
                require(vm.program.function_of(method).is_none())?;
                vm.call(fallback(method), vm.operands)
            }
            reply => reply,
        });
    }
    table.answers(Hidden::ThisContext, 0, flush::running);
    table.replies(Hidden::MustBeBoolean, 0, |vm| {
        flush::running(vm).and_then(|_| vm.send_special(special::MUST_BE_BOOLEAN, vm.operands))
    });
    table.replies(Hidden::Escape, 3, control::escape);
    table.replies(Hidden::Invalid, 0, |_| {
        Err(Stop::Fail("a method has a bytecode that is not valid".to_owned()).into())
    });
    table.replies(Key::Error, None, evaluation::report_error);
}

fn run(vm: &mut Vm, operands: &[picmode_runtime::abi::Value]) -> Attempt<Reply> {
    let (block, arguments) = (operands[0], operands.len() - 1);
    require(vm.kind(block)? == Kind::Block && contexts::get(vm, block, field::ARGUMENT_COUNT)? == count(arguments))?;
    contexts::prepare(vm, block)?;
    vm.send_hidden(Hidden::Value(arguments), operands)
}
