//! Makes a copy: takes its blocks in turn, and runs the templates through each.

use super::blocks::{Copier, FrameUse, Points};
use super::hooks::{Arrangement, Prologue};
use super::state::{Location, State};
use super::tags::Copied;
use super::templates;
use crate::abi::{SP, VALUES};
use crate::choices::Replace;
use crate::code::{Asm, Emit, Label, Note};
use crate::error::Error;
use crate::primitive::Context;
use crate::program::{FunctionId, Guard, GuardId, Index, Origin, Variant};

pub enum Start<'a> {
    Entry,
    /// At the start of a block.
    Block(Index, &'a State),
    /// Where a guard of the fast variant has failed. The copy is of the general variant.
    General(GuardId, &'a State),
    /// From an op on, or with `awaits` from where that send returns to, with each `live` entry in the frame.
    Rest {
        at: Index,
        awaits: bool,
        live: &'a [bool],
    },
}

/// What to copy.
pub struct Job<'a> {
    pub function: FunctionId,
    pub variant: Variant,
    pub start: Start<'a>,
}

/// The variant must have been translated.
pub fn copy<'a>(
    context: Context<'a>,
    &Job { function, variant, ref start }: &Job,
    points: Option<Points>,
    (arrangement, prologue): (&'a mut dyn Arrangement, &'a mut dyn Prologue),
) -> Result<(Asm, FrameUse), Error> {
    let (program, method) = (context.program, context.program[function].method);
    if let Some(code) = program[function].code(variant).filter(|code| code.is_too_long()) {
        return Err(Error::Limit(format!("{} is too long for its {} variables", program.title(method), code.slots)));
    }
    let ((code, flow), origin) =
        (program[function].analysed(variant), Origin { method, bytecode: Some((function, variant, 0)) });
    let state = State::on_entry(code, &VALUES[..=code.arguments], origin, context.sequences.services);
    let (asm, at, block_start, frame_use, joins, waiting, guesses) = Default::default();
    #[rustfmt::skip]
    let c = &mut Copier {
        context, points, arrangement, prologue, function, variant, code, flow,
        asm, state, at, block_start, frame_use, joins, waiting, guesses,
    };
    c.asm.note(Note::tag(Copied(function)));
    let mut onward = match *start {
        Start::Entry => enter(c, 0),
        Start::Block(at, state) => {
            let label = c.asm.here();
            c.joins.extend(c.is_join(at).then(|| (at, (label, state.clone()))));
            c.state = state.clone();
            enter(c, at)
        }
        Start::General(guard, state) => general(c, guard, state.clone()),
        Start::Rest { at, awaits, live } => {
            c.state = c.state.in_frame(live.len(), |entry| live[entry]);
            c.state.origin.bytecode = Some((function, variant, at));
            if awaits {
                c.state.returned(&mut c.asm);
                c.point(at + 1, Replace::AtReturn);
            }
            block(c, at + usize::from(awaits))
        }
    };
    while let Some((start, label, leader)) = next_waiting(c, onward.take()) {
        if c.arrangement.takes_in(start, leader) {
            c.asm.bind(label);
            onward = enter(c, start);
        } else {
            c.settle_at(start);
            c.arrangement.leave_for(&mut c.asm, label, start, leader, &c.state);
        }
    }
    Ok((std::mem::take(&mut c.asm), c.frame_use))
}

/// The block that the last one leads on to, and its label.
type Onward = Option<(Index, Label)>;

/// Takes an activation whose guard has failed to the general variant, and goes on from there.
fn general(c: &mut Copier, guard: GuardId, mut state: State) -> Onward {
    let Guard::General { enter, .. } = c.code.guards[&guard] else { unreachable!("this is the general variant") };
    // The general variant may put a variable in a cell even though nothing reads its present value.
    for entry in state.entries.iter_mut().filter(|entry| entry.location == Location::Dead) {
        *entry = Location::Constant(state.services.nil).into();
    }
    let (old, grown) = (state.frame_bytes, state.frame_bytes.max(c.state.frame_bytes));
    state.frame_bytes = grown;
    if state.framed && grown != old {
        c.asm.addi(SP, SP, old - grown);
        state.services.check_stack(&mut c.asm, state.place());
    }
    debug_assert_eq!(c.code.slots, state.slots);
    c.state = state;
    if c.code.opens_home && !c.context.program[c.function].analysed(Variant::Fast).0.opens_home {
        templates::open_home(c);
    }
    block(c, enter)
}

/// Takes on a waiting block's state. Returns its op, its label, and the op that leads on to it if one just has.
fn next_waiting(c: &mut Copier, onward: Onward) -> Option<(Index, Label, Option<Index>)> {
    let position = |(start, label)| Some((start, c.waiting.get(&start)?.iter().position(|(to, _)| *to == label)?));
    let onward = onward.filter(|_| !c.arrangement.is_whole()).and_then(position);
    let (start, position) = onward.or_else(|| Some((*c.waiting.keys().next()?, 0)))?;
    let mut arrivals = c.waiting.remove(&start)?;
    let (label, state) = arrivals.remove(position);
    c.waiting.extend((!arrivals.is_empty()).then_some((start, arrivals)));
    c.state = state;
    Some((start, label, onward.map(|_| c.at)))
}

/// Copies a whole block, with all that comes before its first op.
fn enter(c: &mut Copier, start: Index) -> Onward {
    c.move_to(start);
    c.arrangement.mark(&mut c.asm, start, &c.state);
    if start == 0 {
        c.point(0, Replace::AtCall);
    } else if c.flow.loops.contains_key(&start) {
        c.asm.note(Note::LoopHead(c.state.safepoint()));
        c.point(start, Replace::Preemptive);
    }
    c.arrangement.begin(&mut c.asm);
    if start == 0 {
        c.prologue.emit(&mut c.asm, &mut c.state, c.function, c.context.program);
    }
    block(c, start)
}

/// Copies ops from `start` until control leaves or meets another path, or in a partial copy, branches.
fn block(c: &mut Copier, start: Index) -> Onward {
    c.block_start = start;
    c.move_to(start);
    loop {
        let next = templates::template(c)?;
        let branches = c.code.ops[c.at].target().is_some() && c.code.ops[c.at].falls_through();
        let label = if c.is_join(next) {
            let (label, goal) = c.join(next);
            c.state.clone().conform(&mut c.asm, &goal);
            label
        } else if branches && !c.arrangement.is_whole() {
            c.edge(next)
        } else {
            c.move_to(next);
            continue;
        };
        c.asm.jump(label);
        return Some((next, label));
    }
}
