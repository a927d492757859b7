//! A copy in the making: the op in hand, and the blocks that have been reached.

use std::collections::{BTreeMap, HashMap};

use picmode_isa::Op as Machine;

use super::guess;
use super::hooks::{Arrangement, Prologue};
use super::join::OtherPaths;
use super::state::State;
use super::tags::{FailedGuard, OsrPoint};
use crate::abi::{A0, FALSE, Reg, TRUE};
use crate::choices::Replace;
use crate::code::{Asm, Emit, Label, Note};
use crate::primitive::Context;
use crate::profile::frames::FrameEvent;
use crate::program::{Analysis, Bytecode, FunctionId, Guard, GuardId, Index, Message, Op, Variant, analysis};

/// Where copies get a spare word for optimised code to take over, and what that holds at first.
#[derive(Clone, Copy)]
pub struct Points {
    pub replace: Replace,
    pub resting: Machine,
}

/// What the paths of a function's fast variant do, as far as they have been copied.
#[derive(Clone, Copy, Default)]
pub struct FrameUse {
    pub builds: bool,
    pub leaves_without: bool,
}

pub struct Copier<'a> {
    pub context: Context<'a>,
    pub points: Option<Points>,
    pub arrangement: &'a mut dyn Arrangement,
    pub prologue: &'a mut dyn Prologue,
    pub function: FunctionId,
    pub variant: Variant,
    pub code: &'a Bytecode,
    pub flow: &'a Analysis,
    pub asm: Asm,
    pub state: State,
    pub at: Index,
    pub block_start: Index,
    pub frame_use: FrameUse,
    pub joins: HashMap<Index, (Label, State)>,
    /// Blocks that have been reached but not copied. They are taken in bytecode order.
    pub waiting: BTreeMap<Index, Vec<(Label, State)>>,
    pub guesses: HashMap<&'a Message, bool>,
}

impl<'a> Copier<'a> {
    pub fn settle_at(&mut self, at: Index) {
        self.at = at;
        self.state.unpin();
        self.state.keep(&self.flow.live[at]);
        self.state.origin.bytecode = Some((self.function, self.variant, at));
    }

    pub fn move_to(&mut self, at: Index) {
        self.settle_at(at);
        self.asm.stands_for(self.state.origin);
        self.note_frame(false);
    }

    /// Notes whether the path has a frame here, and whether it `leaves` the function.
    pub fn note_frame(&mut self, leaves: bool) {
        if leaves {
            self.asm.note(Note::Frame(FrameEvent::Leave));
        }
        self.frame_use.builds |= self.state.framed;
        self.frame_use.leaves_without |= leaves && !self.state.framed;
    }

    /// Leaves a point before the op `at`, if `--replace` allows at least `needed`.
    pub fn point(&mut self, at: Index, needed: Replace) {
        if let Some(points) = self.points.filter(|points| points.replace >= needed && self.variant == Variant::Fast) {
            self.asm.note(Note::tag(OsrPoint { function: self.function, at, state: self.state.clone() }));
            self.asm.bare(points.resting);
        }
    }

    pub fn expects_call(&mut self, message: &'a Message) -> bool {
        *self.guesses.entry(message).or_insert_with(|| guess::expects_call(self.context, message))
    }

    /// A return is shorter than the moves that would join paths before it, so each path gets its own.
    pub fn is_join(&self, at: Index) -> bool {
        let returns = matches!(self.code.ops[at..], [Op::Return, ..] | [Op::Load(_) | Op::Constant(_), Op::Return, ..]);
        self.flow.arrivals[at] > 1 && !returns
    }

    /// The op after the current one, if no other path leads to it.
    pub fn following(&self) -> Option<&'a Op> {
        (self.flow.arrivals[self.at + 1] == 1).then(|| &self.code.ops[self.at + 1])
    }

    pub fn join(&mut self, at: Index) -> (Label, State) {
        if !self.joins.contains_key(&at) {
            let join = (self.asm.label(), self.goal(at));
            self.waiting.entry(at).or_default().push(join.clone());
            self.joins.insert(at, join);
        }
        self.joins[&at].clone()
    }

    fn goal(&mut self, at: Index) -> State {
        let loop_end = self.flow.loops.get(&at);
        let between = &self.code.ops[loop_end.map_or((self.at + 1).min(at)..at, |&end| at..end + 1)];
        let calls = between.iter().any(|op| matches!(op, Op::Send(message) if self.expects_call(message)));
        let others =
            OtherPaths { is_loop: loop_end.is_some(), calls, assigned: analysis::assigned(between, self.code.slots) };
        self.arrangement.join(at, self.state.for_join(&self.flow.live[at], &others))
    }

    /// A label that leads from the current state to the op at `target`.
    pub fn edge(&mut self, target: Index) -> Label {
        let state = self.state.clone();
        if !self.is_join(target) {
            let label = self.asm.label();
            self.waiting.entry(target).or_default().push((label, state));
            return label;
        }
        let (label, goal) = self.join(target);
        self.asm.cold(|asm| {
            state.conform(asm, &goal);
            asm.jump(label);
        })
    }

    /// A label for the failure of a guard, whose operands are on the stack.
    pub fn failure(&mut self, guard: GuardId) -> Label {
        if let Guard::General { send, .. } = self.code.guards[&guard] {
            return self.edge(send);
        }
        let guard = FailedGuard { function: self.function, guard, state: self.state.clone() };
        self.asm.cold(|asm| asm.trap(guard))
    }

    /// For the branch at the current op: the truth on which to jump, the op to jump to, and the op that follows.
    pub fn orient(&mut self, sense: bool, target: Index) -> (bool, Index, Index) {
        let next = self.at + 1;
        if self.arrangement.inverts(self.block_start, self.at, target) {
            (!sense, next, target)
        } else {
            (sense, target, next)
        }
    }

    /// Chooses the register for the current op's result, once its operands are popped.
    pub fn result(&mut self, operands: &[Reg]) -> Reg {
        result_of(self.code, self.flow, self.at)(&mut self.asm, &mut self.state, operands)
    }
}

/// A result that is returned next goes straight to where the caller wants it.
pub fn result_of(code: &Bytecode, flow: &Analysis, at: Index) -> impl FnOnce(&mut Asm, &mut State, &[Reg]) -> Reg {
    move |asm, state, operands| {
        state.keep(&flow.live[at + 1]);
        let returned = matches!(code.ops[at + 1], Op::Return).then_some(A0);
        state.result(asm, &Vec::from_iter(returned.into_iter().chain(operands.iter().copied())))
    }
}

pub fn boolean(truth: bool) -> Reg {
    if truth { TRUE } else { FALSE }
}
