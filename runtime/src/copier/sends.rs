//! The templates of sends.
//!
//! Any send may or may not call. One that is expected to gets its frame and argument registers ready, so that its
//! lines call directly. Any other leaves everything where it is, and pays for a call only in a stub.

use std::rc::Rc;

use super::blocks::{Copier, boolean};
use super::guess;
use super::state::{Entry, Location, State};
use crate::abi::{A0, IMMEDIATE, RA, Reg, SP, STACK_LIMIT, T0, VALUES, ZERO, registers};
use crate::call::{Call, Called};
use crate::choices::Replace;
use crate::code::{Asm, Emit, Test, fits_immediate, select_boolean};
use crate::dispatch::{Calling, Operand, Send, Sequences, Site, Sum};
use crate::program::{Index, Lookup, Message, Op, Relation, Special};

fn knowing(send: Send, integers: &[bool]) -> Send {
    let known = send.operands.iter().zip(integers).filter(|(_, known)| **known).map(|(operand, _)| *operand);
    Send { integers: registers::mask(known), ..send }
}

/// Emits a send, and returns the op that runs next.
pub fn send<'a>(c: &mut Copier<'a>, message: &'a Message) -> Index {
    let may_be_integer = |entry: Entry| entry.integer || !matches!(entry.location, Location::Constant(_));
    match message.special.filter(|_| (0..2).all(|depth| may_be_integer(c.state.peek(depth)))) {
        _ if message.to_super => send_to_super(c, message),
        Some(Special::Sum { subtract }) => sum(c, message, subtract),
        Some(Special::Compare { relation, swapped }) => return compare(c, message, relation, swapped),
        None if c.expects_call(message) => call(c, message, Lookup::Receiver),
        None => {
            let (discarded, known) = (matches!(c.following(), Some(Op::Pop)), known_integers(c, message.arguments + 1));
            let operands = c.state.pop(&mut c.asm, message.arguments + 1);
            c.state.keep(&c.flow.live[c.at + 1]);
            let result = if discarded { ZERO } else { c.result(&operands) };
            let send = in_place(c, message, operands, &known, result);
            guess::emit(c.context, &mut c.asm, send);
        }
    }
    c.at + 1
}

/// For each of the top `count` values, the deepest first, whether it is known to be a small integer.
fn known_integers(c: &Copier, count: usize) -> Vec<bool> {
    (0..count).rev().map(|depth| c.state.peek(depth).integer).collect()
}

pub fn through_stub(c: &Copier) -> Calling {
    Calling::Stub(Rc::new(c.state.clone()))
}

/// A send on operands that have been popped and stay in their registers. Pushes its result.
fn in_place(c: &mut Copier, message: &Message, operands: Vec<Reg>, known: &[bool], result: Reg) -> Send {
    let send = Send::new(message.clone(), operands, result, through_stub(c));
    c.state.push(Location::Register(result));
    knowing(send, known)
}

fn returned(c: &mut Copier) {
    c.state.returned(&mut c.asm);
    c.point(c.at + 1, Replace::AtReturn);
}

fn call(c: &mut Copier, message: &Message, lookup: Lookup) {
    let (count, known) = (message.arguments + 1, known_integers(c, message.arguments + 1));
    c.state.prepare_call(&mut c.asm, count, Some(&c.flow.live[c.at + 1]));
    let result = if matches!(c.following(), Some(Op::Pop)) { ZERO } else { A0 };
    let send = Send::new(message.clone(), VALUES[..count].to_vec(), result, Calling::Direct(c.state.safepoint()));
    guess::emit(c.context, &mut c.asm, knowing(Send { lookup, ..send }, &known));
    returned(c);
}

/// The method is known, so this is a plain call, unless it is a primitive, whose code depends on the receiver.
fn send_to_super(c: &mut Copier, message: &Message) {
    let (program, holder) = (c.context.program, c.context.program[c.state.origin.method].holder);
    if program.lookup(program.superclass(holder), &message.selector).and_then(|it| program.function_of(it)).is_none() {
        return call(c, message, Lookup::Above(holder));
    }
    c.state.prepare_call(&mut c.asm, message.arguments + 1, Some(&c.flow.live[c.at + 1]));
    c.asm.trap(Call { called: Called::Super(holder, message.clone()), rd: RA, place: c.state.place() });
    returned(c);
}

fn sum(c: &mut Copier, message: &Message, subtract: bool) {
    let known = known_integers(c, 2);
    let (operands, right) = match c.state.peek(0).location {
        Location::Constant(value) if fits_immediate(value.0 as i32) => {
            c.state.drop(1);
            (vec![c.state.pop(&mut c.asm, 1)[0], IMMEDIATE], Operand::Immediate(value))
        }
        _ => {
            let operands = c.state.pop(&mut c.asm, 2);
            let right = Operand::Register(operands[1]);
            (operands, right)
        }
    };
    let spares_left = c.context.sequences.spares_left(subtract, right);
    let result = c.result(&operands[usize::from(spares_left)..]);
    let send = in_place(c, message, operands, &known, result);
    c.context.sequences.sum(&mut c.asm, Sum { subtract, right, send });
}

/// Compares small integers in line. If a branch follows, no Boolean is made on that path.
fn compare(c: &mut Copier, message: &Message, relation: Relation, swapped: bool) -> Index {
    let known = known_integers(c, 2);
    let operands = c.state.pop(&mut c.asm, 2);
    let unknown: Vec<Reg> = (0..2).filter(|&index| !known[index]).map(|index| operands[index]).collect();
    let test = Test::of(relation, operands[usize::from(swapped)], operands[usize::from(!swapped)]);
    let (result, done) = (c.result(&operands), c.asm.label());
    let send = in_place(c, message, operands, &known, result);

    let mut next = c.at + 1;
    let fused = match c.following() {
        Some(&Op::Branch { sense, target, guard: Some(guard) }) => {
            c.move_to(c.at + 1);
            let failure = (!unknown.is_empty()).then(|| c.failure(guard));
            c.state.drop(1);
            let (sense, target, other) = c.orient(sense, target);
            next = other;
            Some((sense, c.edge(target), failure))
        }
        _ => None,
    };
    // Objects are often compared for equality with each other, and a failure takes longer than a test.
    let expects_integers = unknown.len() == 1 || matches!(relation, Relation::Lt | Relation::Ge);
    let is_tagged = c.state.services.groups.compare && fused.is_some() && !unknown.is_empty() && expects_integers;
    if !unknown.is_empty() {
        let others = c.asm.cold(|asm| {
            c.context.sequences.site(asm, Site::Send(send));
            if let Some((sense, taken, Some(failure))) = fused {
                asm.branch(Test::Eq(result, boolean(sense)), taken);
                asm.branch(Test::Ne(result, boolean(!sense)), failure);
            }
            asm.jump(done);
        });
        match is_tagged {
            true => c.asm.escape(others),
            false => c.state.services.expect_integers(&mut c.asm, &unknown, others),
        }
    }
    match fused {
        Some((sense, taken, _)) if is_tagged => c.asm.tagged_branch(if sense { test } else { !test }, taken),
        Some((sense, taken, _)) => c.asm.branch(if sense { test } else { !test }, taken),
        None => select_boolean(&mut c.asm, result, test, T0),
    }
    c.asm.bind(done);
    next
}

/// Returns the op that runs next. If a branch follows, no Boolean is made.
pub fn identical(c: &mut Copier) -> Index {
    let operands = c.state.pop(&mut c.asm, 2);
    let test = Test::Eq(operands[0], operands[1]);
    if let Some(&Op::Branch { sense, target, .. }) = c.following() {
        c.move_to(c.at + 1);
        let (sense, target, next) = c.orient(sense, target);
        let taken = c.edge(target);
        c.asm.branch(if sense { test } else { !test }, taken);
        return next;
    }
    let result = c.result(&operands);
    select_boolean(&mut c.asm, result, test, T0);
    c.state.push(Location::Register(result));
    c.at + 1
}

pub fn poll(c: &mut Copier, message: &Message) {
    let (send, done) = (Send::new(message.clone(), vec![ZERO], ZERO, through_stub(c)), c.asm.label());
    let due = c.asm.cold(|asm| {
        c.context.sequences.site(asm, Site::Send(knowing(send, &[true])));
        asm.jump(done);
    });
    c.asm.branch(Test::Ltu(SP, STACK_LIMIT), due);
    c.asm.bind(done);
}

/// The code for a guard that has failed in `state`, and that sends a message which never returns.
pub fn after_failure(sequences: &Sequences, mut state: State, message: &Message) -> Asm {
    let mut asm = Asm::default();
    state.prepare_call(&mut asm, 1, None);
    let send = Send::new(message.clone(), vec![A0], ZERO, Calling::Direct(state.safepoint()));
    sequences.site(&mut asm, Site::Send(send));
    state.returned(&mut asm);
    asm.bare(picmode_isa::Op::Ebreak);
    asm
}
