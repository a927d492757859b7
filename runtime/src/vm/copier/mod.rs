//! The method copier: turns bytecode into machine code, one basic block at a time, one template for each op.
//!
//! A block is copied from the [`State`] in which it is reached, so only reachable code is copied, and a path that
//! makes no call builds no frame.

mod handover;
mod join;
mod sends;
mod state;
mod templates;

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use fixedbitset::FixedBitSet;
use picmode_sim::Address;

use super::asm::{Asm, Emit, Label};
use super::code::{Note, Origin};
use super::functions::FunctionId;
use super::registers::SP;
use super::{Fallible, Vm, frame};
use crate::som::bytecode::{Code, Guard, Index, Op, Variant};
use crate::som::tree::GuardId;
use crate::{Error, Replace};
use join::Outlook;
use state::Home;
pub(super) use state::State;

/// The most slots times ops of a function; the copier's time and memory grow with that product.
const MAX_WORK: usize = 1 << 25;

/// A guard of a fast variant, and the state in which it fails.
pub(super) struct FailedGuard {
    pub function: FunctionId,
    pub guard: GuardId,
    pub state: State,
}

struct Copier<'v, 'm> {
    vm: &'v mut Vm<'m>,
    asm: Asm,
    function: FunctionId,
    variant: Variant,
    code: Rc<Code>,
    live: Vec<FixedBitSet>,
    /// How many edges lead to each op.
    arrivals: Vec<u32>,
    /// For the head of a loop, the last op that jumps back to it.
    loop_ends: HashMap<Index, Index>,
    /// For each op, whether it is expected to call.
    calls: Vec<bool>,
    joins: HashMap<Index, (Label, State)>,
    /// Blocks that have been reached but not copied. They are taken in bytecode order.
    waiting: BTreeMap<Index, Vec<(Label, State)>>,
    state: State,
    at: Index,
}

impl Vm<'_> {
    /// Copies a function's fast variant, and returns its entry.
    pub(super) fn copy(&mut self, function: FunctionId) -> Fallible<Address> {
        let mut copier = Copier::new(self, function, Variant::Fast)?;
        copier.point(0, Replace::AtCall);
        copier.copy_from(0)
    }

    /// Copies the code that takes an activation whose guard has failed to the general variant, and on from there.
    pub(super) fn copy_general(&mut self, function: FunctionId, guard: GuardId, state: &State) -> Fallible<Address> {
        self.jit.exclude(function);
        let has_home = self.functions.code(function, Variant::Fast).opens_home;
        let mut copier = Copier::new(self, function, Variant::General)?;
        let Guard::General { enter, .. } = copier.code.guards[&guard] else {
            unreachable!("this is the general variant")
        };
        let (slots, frame_bytes) = (copier.code.slots, copier.state.frame_bytes);
        let mut state = state.clone();
        // The general variant may put a variable in a cell even though nothing reads its present value.
        for entry in state.entries.iter_mut().filter(|entry| entry.home == Home::Dead) {
            *entry = Home::Constant(state.services.nil).into();
        }
        let grown = state.frame_bytes.max(frame_bytes);
        if state.framed && grown != state.frame_bytes {
            copier.asm.addi(SP, SP, state.frame_bytes - grown);
            state.frame_bytes = grown;
            state.check_stack(&mut copier.asm);
        }
        state.frame_bytes = grown;
        debug_assert_eq!(slots, state.slots);
        copier.state = state;
        if copier.code.opens_home && !has_home {
            copier.open_home();
        }
        copier.copy_from(enter)
    }
}

impl<'v, 'm> Copier<'v, 'm> {
    fn new(vm: &'v mut Vm<'m>, function: FunctionId, variant: Variant) -> Fallible<Self> {
        let (code, method) = (vm.functions.code(function, variant), vm.functions[function].method);
        if frame::bytes_for(&code) as usize / 4 * code.ops.len() > MAX_WORK {
            let name = vm.classes.title(method);
            return Err(Error::Limit(format!("{name} is too long for its {} variables", code.slots)).into());
        }
        let (mut arrivals, mut loop_ends) = (vec![0; code.ops.len() + 1], HashMap::new());
        let mut reached = vec![0];
        reached.extend(code.guards.values().filter_map(|guard| match guard {
            Guard::General { enter, .. } => Some(*enter),
            Guard::Fast { .. } => None,
        }));
        reached.iter().for_each(|&start| arrivals[start] = 1);
        while let Some(at) = reached.pop() {
            for next in code.successors(at) {
                arrivals[next] += 1;
                reached.extend((arrivals[next] == 1).then_some(next));
                if next <= at {
                    loop_ends.entry(next).and_modify(|end: &mut Index| *end = at.max(*end)).or_insert(at);
                }
            }
        }
        let state = State::on_entry(&code, Origin { method, bytecode: Some((function, variant, 0)) }, vm.services);
        let (live, calls) = (code.liveness(), vm.expected_calls(&code));
        let (mut asm, joins, waiting): (Asm, _, _) = Default::default();
        asm.note(Note::Jit(super::jit::Mark::Copied(function)));
        Ok(Copier { vm, asm, function, variant, code, live, arrivals, loop_ends, calls, joins, waiting, state, at: 0 })
    }

    fn copy_from(mut self, start: Index) -> Fallible<Address> {
        self.block(start)?;
        while let Some((start, arrivals)) = self.waiting.pop_first() {
            for (label, state) in arrivals {
                self.asm.bind(label);
                self.state = state;
                if self.loop_ends.contains_key(&start) {
                    self.move_to(start);
                    self.asm.note(Note::LoopHead(self.state.safepoint()));
                    self.point(start, Replace::Preemptive);
                }
                self.block(start)?;
            }
        }
        let unit = &self.vm.functions[self.function];
        let block = if unit.function.captures.is_some() { "a block in " } else { "" };
        self.vm.install_as(format!("{block}{}", self.vm.classes.title(unit.method)), self.asm)
    }

    fn move_to(&mut self, at: Index) {
        self.at = at;
        self.state.unpin();
        self.state.keep(&self.live[at]);
        self.state.origin.bytecode = Some((self.function, self.variant, at));
        self.asm.stands_for(self.state.origin);
    }

    /// Copies ops from `start` until control leaves or meets another path.
    fn block(&mut self, start: Index) -> Fallible<()> {
        let code = self.code.clone();
        self.move_to(start);
        while let Some(next) = self.template(&code.ops[self.at])? {
            if self.is_join(next) {
                let (label, goal) = self.join(next);
                self.state.clone().conform(&mut self.asm, &goal);
                self.asm.jump(label);
                break;
            }
            self.move_to(next);
        }
        Ok(())
    }

    /// A return is shorter than the moves that would join paths before it, so each path gets its own.
    fn is_join(&self, at: Index) -> bool {
        let returns = matches!(self.code.ops[at..], [Op::Return, ..] | [Op::Load(_) | Op::Constant(_), Op::Return, ..]);
        self.arrivals[at] > 1 && !returns
    }

    /// The op after the current one, if no other path leads to it.
    fn following(&self) -> Option<&Op> {
        (self.arrivals[self.at + 1] == 1).then(|| &self.code.ops[self.at + 1])
    }

    fn join(&mut self, at: Index) -> (Label, State) {
        if !self.joins.contains_key(&at) {
            let loop_end = self.loop_ends.get(&at);
            let between = loop_end.map_or((self.at + 1).min(at)..at, |&end| at..end + 1);
            let mut assigned = FixedBitSet::with_capacity(self.code.slots);
            assigned.extend(self.code.ops[between.clone()].iter().filter_map(Op::assigns));
            let outlook = Outlook { is_loop: loop_end.is_some(), calls: self.calls[between].contains(&true), assigned };
            let join = (self.asm.label(), self.state.for_join(&self.live[at], &outlook));
            self.waiting.entry(at).or_default().push(join.clone());
            self.joins.insert(at, join);
        }
        self.joins[&at].clone()
    }

    /// A label that leads from the current state to the op at `target`.
    fn edge(&mut self, target: Index) -> Label {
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
    fn failure(&mut self, guard: GuardId) -> Label {
        if let Guard::General { send, .. } = self.code.guards[&guard] {
            return self.edge(send);
        }
        let guard = Rc::new(FailedGuard { function: self.function, guard, state: self.state.clone() });
        self.asm.cold(|asm| {
            asm.note(Note::Guard(guard));
            asm.bare(picmode_isa::Op::Ebreak);
        })
    }
}
