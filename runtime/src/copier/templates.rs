//! The template of each op that is no send, and does more than move a value.

use super::blocks::{Copier, boolean, result_of};
use super::state::Location;
use super::{moves, sends};
use crate::abi::{Part, Reg, SP, T0, T1, Type, Value, Variable, ZERO, frame, object, types};
use crate::code::{Emit, Test, require_integers, services};
use crate::dispatch::{Send, Site};
use crate::program::{Counter, GlobalId, GuardId, Index, Message, Op};

/// Emits the current op, and returns the op that runs next, if control goes on.
pub fn template(c: &mut Copier) -> Option<Index> {
    let (op, result) = (&c.code.ops[c.at], result_of(c.code, c.flow, c.at));
    let Copier { asm, state, .. } = c;
    match *op {
        Op::Store(slot) => {
            state.store(asm, slot);
            c.prologue.assigned(state, c.at, slot);
        }
        _ if moves::template(op, c.context.program, (asm, state), result) => {}
        Op::NewCell => new_object(c, types::CELL, object::CELL_BYTES, &[Part::Content]),
        Op::NewBlock { ty, captures } => {
            new_object(c, ty, object::fixed_bytes(captures), &Vec::from_iter((0..captures as u32).map(Part::Field)));
        }
        Op::MaybeGlobal(global, ref message, argument) => unbound_global(c, global, message, argument),
        Op::Send(ref message) => return Some(sends::send(c, message)),
        Op::Identical => return Some(sends::identical(c)),
        Op::Poll(ref message) => sends::poll(c, message),
        Op::Jump(target) => return Some(target),
        Op::Branch { sense, target, guard } => return Some(branch(c, sense, target, guard)),
        Op::GuardIntegers { count, guard } => guard_integers(c, count, guard),
        Op::CountFirst(counter, end) => count_first(c, counter, end),
        Op::CountNext(counter, top) => count_next(c, counter, top),
        Op::OpenHome => open_home(c),
        Op::Home => {
            let result = c.result(&[]);
            c.asm.lw(result, SP, c.state.word(frame::HOME_SERIAL));
            c.state.push(Location::Register(result));
        }
        Op::Return => {
            leave(c, 1);
            c.state.services.return_from(&mut c.asm, c.state.place().frame_bytes);
            return None;
        }
        Op::ReturnToHome => {
            leave(c, 4);
            c.state.leave_frame(&mut c.asm);
            c.asm.jump(c.state.services.return_to_home);
            return None;
        }
        _ => unreachable!("the others only move a value"),
    }
    Some(c.at + 1)
}

fn branch_to(c: &mut Copier, test: Test, target: Index) {
    let edge = c.edge(target);
    c.asm.branch(test, edge);
}

/// Returns the op that follows.
fn branch(c: &mut Copier, sense: bool, target: Index, guard: Option<GuardId>) -> Index {
    let (sense, target, next) = c.orient(sense, target);
    let value = c.state.register(&mut c.asm, c.state.top(0));
    let failure = guard.map(|guard| c.failure(guard));
    c.state.drop(1);
    branch_to(c, Test::Eq(value, boolean(sense)), target);
    if let Some(failure) = failure {
        c.asm.branch(Test::Ne(value, boolean(!sense)), failure);
    }
    next
}

fn guard_integers(c: &mut Copier, count: usize, guard: GuardId) {
    let unknown: Vec<usize> = (0..count).filter(|&depth| !c.state.peek(depth).integer).collect();
    let values: Vec<Reg> = unknown.iter().map(|&depth| c.state.register(&mut c.asm, c.state.top(depth))).collect();
    if !values.is_empty() {
        let failure = c.failure(guard);
        require_integers(&mut c.asm, &values, failure);
    }
}

/// The limit moves one step on and may wrap round; the counter then wraps to meet it.
fn count_first(c: &mut Copier, counter: Counter, end: Index) {
    let Copier { asm, state, .. } = c;
    let (value, limit) = (state.register(asm, counter.value), state.register(asm, counter.limit));
    let known = [counter.value, counter.limit].map(|slot| match state.entries[slot].location {
        Location::Constant(value) => value.as_small(),
        _ => None,
    });
    state.entries[counter.value] = Location::Register(value).into();
    state.entries[counter.limit] = Location::Register(limit).into();
    if !matches!(known, [Some(first), Some(last)] if (last - first) * counter.step >= 0) {
        branch_to(c, if counter.step > 0 { Test::Lt(limit, value) } else { Test::Lt(value, limit) }, end);
    }
    c.state.step(&mut c.asm, counter.limit, counter.step, None);
}

/// The new value goes where the loop's head wants it, so that the way back needs no move.
fn count_next(c: &mut Copier, counter: Counter, top: Index) {
    let wanted = c.joins.get(&top).and_then(|(_, head)| match head.entries[counter.value].location {
        Location::Register(register) => Some(register),
        _ => None,
    });
    wanted.into_iter().for_each(|register| c.state.pin(register));
    let limit = c.state.register(&mut c.asm, counter.limit);
    let value = c.state.step(&mut c.asm, counter.value, counter.step, wanted.filter(|&wanted| wanted != limit));
    branch_to(c, Test::Ne(value, limit), top);
}

/// Allocates an object and pops its `parts` into it.
fn new_object(c: &mut Copier, ty: Type, bytes: u32, parts: &[Part]) {
    let Copier { asm, state, .. } = c;
    let object = state.fresh(asm);
    state.services.allocate(asm, object, ty, bytes, state.safepoint());
    for (depth, &part) in parts.iter().rev().enumerate() {
        let value = state.read(asm, state.top(depth), T0);
        asm.sw(value, object, object::offset(part));
    }
    state.drop(parts.len());
    state.push(Location::Register(object));
}

fn unbound_global(c: &mut Copier, global: GlobalId, message: &Message, name: Value) {
    let (address, gp) = (c.context.program[global].address, c.state.services.gp);
    let (result, argument) = (c.state.fresh(&mut c.asm), c.state.fresh(&mut c.asm));
    let before = c.state.clone();
    c.state.drop(1);
    c.state.keep(&c.flow.live[c.at + 1]);
    let (calling, done) = (sends::through_stub(c), c.asm.label());
    let unbound = c.asm.cold(|asm| {
        asm.load_static(T0, address + 4, gp);
        asm.branch(Test::Ne(T0, ZERO), done);
        let operands = vec![before.read(asm, before.top(0), result), argument];
        asm.li(argument, name.0);
        c.context.sequences.site(asm, Site::Send(Send::new(message.clone(), operands, result, calling)));
        asm.jump(done);
    });
    c.asm.load_static(result, address, gp);
    c.asm.branch(Test::Eq(result, ZERO), unbound);
    c.asm.bind(done);
    c.state.push(Location::Register(result));
}

pub fn open_home(c: &mut Copier) {
    let Copier { asm, state, .. } = c;
    state.build_frame(asm);
    services::open_home(asm, state.frame_bytes);
}

/// Ends the activation but for its frame, with the top `count` values in the argument registers.
fn leave(c: &mut Copier, count: usize) {
    c.note_frame(true);
    let Copier { asm, state, .. } = c;
    if c.code.opens_home {
        asm.lw(T1, SP, state.word(frame::OUTER_HOME));
    }
    state.pass(asm, count);
    if c.code.opens_home {
        asm.set(Variable::Home, T1);
    }
}
