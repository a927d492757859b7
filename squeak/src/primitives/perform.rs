//! Messages that are chosen at run time, and those that are not understood.
//!
//! A selector's handle is the key of a site, whose line leads to code made for that selector.

use std::rc::Rc;

use picmode_runtime::abi::registers::*;
use picmode_runtime::abi::{ELEMENTS, HASH, LENGTH, Reg, SIZED_HEADER, Type, Value, object, types};
use picmode_runtime::code::{Asm, Emit, Label, Safepoint, Test};
use picmode_runtime::dispatch::{Keyed, Sequences, Site};
use picmode_runtime::error::Stop;
use picmode_runtime::language::Reply;
use picmode_runtime::program::{Implementation, Lookup, MAX_ARGUMENTS, Message, Program};

use super::table::{Table, method_of, require_types, run_bytecodes};
use crate::abort::{Abort, Attempt, OrFail, require};
use crate::decode::{Source, Variable, quick_answer};
use crate::format::snapshot::special;
use crate::layout::{Kind, hash, offset};
use crate::mirror::Mirror;
use crate::objects::{Objects, count, natural};
use crate::vm::Vm;

/// No operand is in it, so the collector leaves it alone.
const KEY: Reg = Reg::T6;
/// Keys are spread as addresses of words are.
const KEY_SHIFT: i32 = 2;

/// Whether the arguments come in an array.
struct Spread(bool);

pub fn declare(table: &mut Table) {
    for (number, arguments) in [(83, None), (84, Some(2))] {
        let row = table.replies(number, arguments, |vm| {
            let selector = *vm.operands.get(1).or_fail()?;
            vm.mirror.selector(&mut vm.o, selector)?;
            // The routine starts again, and now finds a handle.
            vm.call(vm.method.or_fail()?, vm.operands)
        });
        let row = row.routine(move |asm, it, _| {
            if it.program[method_of(it.safepoint)].arguments > 0 {
                asm.branch(Test::Integer(A1), it.host);
                asm.lw(KEY, A1, HASH);
                asm.srli(KEY, KEY, hash::HANDLE_SHIFT);
                asm.slli(KEY, KEY, KEY_SHIFT);
                asm.branch(Test::Eq(KEY, ZERO), it.host);
                let (safepoint, purpose) = (it.safepoint.clone(), Rc::new(Spread(number == 84)));
                it.sequences.site(asm, Site::Keyed(Keyed { register: KEY, name: "perform:", safepoint, purpose }));
            }
        });
        row.for_any_type();
    }
    table.replies(100, 3, in_superclass);
    table.replies(118, 2, |vm| {
        let [receiver, number, arguments] = vm.take()?;
        if let Some(quick) = quick_answer(natural(number)? as u32) {
            return quick_value(vm, quick, receiver).map(Reply::Answer);
        }
        let operands = [vec![receiver], vm.elements(arguments)?].concat();
        let method = vm.mirror.with_primitive(&mut vm.o, natural(number)? as u32, vm.method.or_fail()?, &operands)?;
        vm.call(method, &operands)
    });
    table.replies(188, 2, |vm| {
        let [receiver, arguments, method] = vm.take()?;
        let (code, operands) = (vm.mirror.code(&mut vm.o, method)?, [vec![receiver], vm.elements(arguments)?].concat());
        vm.mirror.record_for(&mut vm.o, code, receiver).and_then(|(method, _)| vm.call(method, &operands))
    });
}

fn quick_value(vm: &mut Vm, source: Source, receiver: Value) -> Attempt<Value> {
    Ok(match source {
        Source::Variable(Variable::Field(index)) => super::reflection::slot(vm, receiver, index)?,
        Source::Boolean(truth) => vm.boolean(truth),
        Source::Nil => vm.nil(),
        Source::Integer(integer) => Value::small(integer),
        _ => receiver,
    })
}

fn in_superclass(vm: &mut Vm) -> Attempt<Reply> {
    let [receiver, selector, arguments, class] = vm.take()?;
    let (name, class, ty) =
        (vm.mirror.selector(&mut vm.o, selector)?, vm.mirror.class(&mut vm.o, class)?, vm.ty(receiver)?);
    require(vm.program.inherits(ty, class) && vm.kind(arguments)? == Kind::Values)?;
    if let Some(method) = vm.program.lookup(Some(class), &name) {
        return vm.elements(arguments).and_then(|arguments| vm.call(method, &[vec![receiver], arguments].concat()));
    }
    let (ty, arguments) =
        (vm.known().message, vm.elements(arguments).and_then(|all| vm.new_values(types::ARRAY, &all))?);
    let mut fields = vec![selector, arguments, vm.class_object(class)?];
    fields.resize(vm.model.kind(ty).fields(), vm.nil());
    let message = vm.new_fixed(ty, &fields)?;
    vm.send_special(special::NOT_UNDERSTOOD, &[receiver, message])
}

/// Moves the elements of an array into the registers after the receiver's, if there are `wanted` of them.
pub fn spread(asm: &mut Asm, array: Reg, wanted: usize, otherwise: Label) {
    require_types(asm, array, &[types::ARRAY], otherwise);
    asm.lw(T1, array, LENGTH);
    asm.li(T2, count(wanted).0);
    asm.branch(Test::Ne(T1, T2), otherwise);
    asm.mv(T0, array);
    (0..wanted).for_each(|index| asm.lw(VALUES[index + 1], T0, ELEMENTS + 4 * index as i32));
}

/// The code that follows once a site's selector is known.
pub fn on_key(program: &Program, mirror: &Mirror, sequences: &Sequences, site: &Keyed, key: Value) -> Asm {
    let (mut asm, method) = (Asm::default(), method_of(&site.safepoint));
    let (failed, is_spread) = (asm.label(), site.purpose.downcast_ref::<Spread>().is_some_and(|it| it.0));
    if let Some(selector) = mirror.selector_of(key.0 as usize >> KEY_SHIFT) {
        let given = program[method].arguments - 1;
        let taken = program.implementors(&selector).first().map(|&method| program[method].arguments);
        let spelt = if selector.starts_with(char::is_alphabetic) { selector.matches(':').count() } else { 1 };
        let arguments = taken.unwrap_or(if is_spread { spelt.min(MAX_ARGUMENTS) } else { given });
        if is_spread {
            spread(&mut asm, A2, arguments, failed);
        } else if arguments == given {
            (1..=given).for_each(|index| asm.mv(VALUES[index], VALUES[index + 1]));
        } else {
            asm.jump(failed);
        }
        sequences.tail_send(&mut asm, Message::new(selector, arguments), Lookup::Receiver);
    }
    asm.bind(failed);
    run_bytecodes(&mut asm, program, sequences, method);
    asm
}

/// A routine that turns a send's arguments into a message, and sends `doesNotUnderstand:` with that.
pub fn not_understood(
    o: &mut Objects,
    mirror: &mut Mirror,
    sequences: &Sequences,
    (message, lookup): (&Message, Lookup),
    ty: Type,
) -> Attempt<Asm> {
    let (&Message { ref selector, arguments, .. }, mut asm) = (message, Asm::default());
    // An image need not flush a cache for a method that no class had.
    Vec::from_iter(o.program.ancestry(o.program[ty].class))
        .into_iter()
        .try_for_each(|class| mirror.read_if_changed(o, class))?;
    if o.program.find(selector, lookup, ty).is_some() {
        sequences.tail_send(&mut asm, message.clone(), lookup);
        return Ok(asm);
    }
    let complaint = o.special(special::NOT_UNDERSTOOD).and_then(|it| mirror.selector(o, it))?;
    let understood = o.program.find(&complaint, lookup, ty).filter(|&method| o.program[method].arguments == 1);
    if understood.is_none_or(|method| matches!(o.program[method].implementation, Implementation::Block(_))) {
        return Err(Abort::Stop(Stop::Fail(format!(
            "{} understands neither #{selector} nor #{complaint}",
            o.program.name_of(ty)
        ))));
    }
    let (services, known) = (&sequences.services, o.known());
    let (fields, array) = (o.model.kind(known.message).fields(), VALUES[arguments + 1]);
    let class = if let Lookup::Above(holder) = lookup { o.program.superclass(holder) } else { o.program[ty].class };
    let (array_bytes, class) = (SIZED_HEADER + 4 * arguments as u32, class.or_fail()?);
    // Both are allocated at once, the array first.
    services.allocate(
        &mut asm,
        array,
        types::ARRAY,
        array_bytes + object::fixed_bytes(fields),
        Safepoint::leaf(None, arguments + 1),
    );
    asm.li(T0, count(arguments).0);
    asm.sw(T0, array, LENGTH);
    (0..arguments).for_each(|index| asm.sw(VALUES[index + 1], array, ELEMENTS + 4 * index as i32));
    asm.mv(T2, array);
    asm.addi(A1, T2, array_bytes as i32);
    asm.li(T0, known.message.0);
    let header = [(T0, picmode_runtime::abi::TYPE), (ZERO, HASH), (T2, offset(1))];
    header
        .into_iter()
        .chain((2..fields).map(|field| (NIL, offset(field))))
        .for_each(|(word, offset)| asm.sw(word, A1, offset));
    let words = [
        (0, o.program[o.global_of(mirror.selector_root(selector).or_fail()?)].address),
        (2, o.model.class_words.borrow()[class.0]),
    ];
    for (field, word) in words.into_iter().filter(|(field, _)| *field < fields) {
        asm.load_static(T0, word, services.gp);
        asm.sw(T0, A1, offset(field));
    }
    sequences.tail_send(&mut asm, Message::new(complaint, 1), lookup);
    Ok(asm)
}
