//! The method copier: turns bytecode into machine code, one basic block at a time, one template for each op.
//!
//! A block is copied from the [`State`] in which it is reached, so only reachable code is copied, and a path that
//! makes no call builds no frame.

mod activation;
mod flow;
mod handover;
mod join;
mod layout;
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
use crate::{Error, Layout, Replace};
use activation::FrameUse;
pub(super) use activation::Template;
use flow::Flow;
use join::Outlook;
use layout::Draft;
pub(super) use layout::{Block, Edge, Extent};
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

/// What the copier remembers of functions.
#[derive(Default)]
pub(super) struct Copies {
    drafts: HashMap<(FunctionId, Variant), Draft>,
    /// `None` for a function that has been called, but has no template yet.
    templates: HashMap<FunctionId, Option<Address>>,
    frame_uses: HashMap<FunctionId, FrameUse>,
}

struct Copier<'v, 'm> {
    vm: &'v mut Vm<'m>,
    asm: Asm,
    function: FunctionId,
    variant: Variant,
    code: Rc<Code>,
    flow: Rc<Flow>,
    extent: Extent,
    /// The first block of a piecemeal copy, unless it starts in the middle of one.
    head: Option<Rc<Block>>,
    cloned: Option<Rc<Template>>,
    joins: HashMap<Index, (Label, State)>,
    /// Blocks that have been reached but not copied. They are taken in bytecode order.
    waiting: BTreeMap<Index, Vec<(Label, State)>>,
    /// Where the last block goes on. A piecemeal copy takes that first.
    onward: Option<(Index, Label)>,
    state: State,
    block_start: Index,
    at: Index,
}

impl Vm<'_> {
    /// Copies a function's fast variant, and returns its entry.
    pub(super) fn copy(&mut self, function: FunctionId) -> Fallible<Address> {
        let mut copier = Copier::new(self, function, Variant::Fast)?;
        copier.enter(0)?;
        copier.finish()
    }

    /// Room that outlives a reclaiming, for data that the copier can do without. Half of the statics stay free of it.
    fn spare_statics(&mut self, bytes: usize) -> Option<Address> {
        let statics = &mut self.memory.map.statics;
        let spare = (statics.end - statics.next).saturating_sub(statics.size() / 2);
        (bytes <= spare as usize).then(|| statics.take_last(bytes).ok()).flatten()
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
        let (flow, extent) = match vm.options.layout {
            Layout::Method => (Rc::new(Flow::of(&code)), Extent::Function),
            _ => {
                let flow = &mut vm.copies.drafts.entry((function, variant)).or_default().flow;
                (flow.get_or_insert_with(|| Rc::new(Flow::of(&code))).clone(), Extent::Block)
            }
        };
        let state = State::on_entry(&code, Origin { method, bytecode: Some((function, variant, 0)) }, vm.services);
        let mut asm = Asm::default();
        asm.note(Note::Jit(super::jit::Mark::Copied(function)));
        Ok(Copier {
            vm,
            asm,
            function,
            variant,
            code,
            flow,
            extent,
            head: None,
            cloned: None,
            joins: HashMap::new(),
            waiting: BTreeMap::new(),
            onward: None,
            state,
            block_start: 0,
            at: 0,
        })
    }

    /// Copies a piece that starts in the middle of a block, or in a state that no edge has.
    fn copy_from(mut self, start: Index) -> Fallible<Address> {
        self.block(start)?;
        self.finish()
    }

    /// Copies the waiting blocks that belong in this piece, and installs it.
    fn finish(mut self) -> Fallible<Address> {
        while let Some((start, label, leader)) = self.next_waiting() {
            if self.takes_in(start, leader) {
                self.asm.bind(label);
                self.enter(start)?;
            } else {
                self.leave_for(label, start, leader);
            }
        }
        let (unit, is_piecemeal) = (&self.vm.functions[self.function], self.is_piecemeal());
        let block = if unit.function.captures.is_some() { "a block in " } else { "" };
        let start = self.vm.install_as(format!("{block}{}", self.vm.classes.title(unit.method)), self.asm)?;
        if is_piecemeal {
            self.vm.link_newest()?;
        }
        Ok(start)
    }

    /// Takes on a waiting block's state. Returns its op, its label, and the op that leads on to it if one just has.
    fn next_waiting(&mut self) -> Option<(Index, Label, Option<Index>)> {
        let position =
            |(start, label)| Some((start, self.waiting.get(&start)?.iter().position(|(to, _)| *to == label)?));
        let onward = self.onward.filter(|_| self.is_piecemeal()).and_then(position);
        let (start, position) = onward.or_else(|| Some((*self.waiting.keys().next()?, 0)))?;
        let mut arrivals = self.waiting.remove(&start)?;
        let (label, state) = arrivals.remove(position);
        self.waiting.extend((!arrivals.is_empty()).then_some((start, arrivals)));
        (self.state, self.onward) = (state, None);
        Some((start, label, onward.map(|_| self.at)))
    }

    fn settle_at(&mut self, at: Index) {
        self.at = at;
        self.state.unpin();
        self.state.keep(&self.flow.live[at]);
        self.state.origin.bytecode = Some((self.function, self.variant, at));
    }

    fn move_to(&mut self, at: Index) {
        self.settle_at(at);
        self.asm.stands_for(self.state.origin);
        self.note_frame(false);
    }

    /// Copies a whole block, with all that comes before its first op.
    fn enter(&mut self, start: Index) -> Fallible<()> {
        self.move_to(start);
        let block = self.is_piecemeal().then(|| self.mark_block());
        if start == 0 {
            self.point(0, Replace::AtCall);
        } else if self.flow.loop_ends.contains_key(&start) {
            self.asm.note(Note::LoopHead(self.state.safepoint()));
            self.point(start, Replace::Preemptive);
        }
        if let Some(block) = block {
            self.count_visits(block);
        }
        if start == 0 {
            self.activate()?;
        }
        self.block(start)
    }

    /// Copies ops from `start` until control leaves or meets another path, or in a piecemeal copy, branches.
    fn block(&mut self, start: Index) -> Fallible<()> {
        let code = self.code.clone();
        self.block_start = start;
        self.move_to(start);
        while let Some(next) = self.template(&code.ops[self.at])? {
            let branches = code.ops[self.at].target().is_some() && code.ops[self.at].falls_through();
            let label = if self.is_join(next) {
                let (label, goal) = self.join(next);
                self.state.clone().conform(&mut self.asm, &goal);
                label
            } else if branches && self.is_piecemeal() {
                self.edge(next)
            } else {
                self.move_to(next);
                continue;
            };
            self.asm.jump(label);
            self.onward = Some((next, label));
            break;
        }
        Ok(())
    }

    /// A return is shorter than the moves that would join paths before it, so each path gets its own.
    fn is_join(&self, at: Index) -> bool {
        let returns = matches!(self.code.ops[at..], [Op::Return, ..] | [Op::Load(_) | Op::Constant(_), Op::Return, ..]);
        self.flow.arrivals[at] > 1 && !returns
    }

    /// The op after the current one, if no other path leads to it.
    fn following(&self) -> Option<&Op> {
        (self.flow.arrivals[self.at + 1] == 1).then(|| &self.code.ops[self.at + 1])
    }

    fn join(&mut self, at: Index) -> (Label, State) {
        if !self.joins.contains_key(&at) {
            let join = (self.asm.label(), self.goal(at));
            self.waiting.entry(at).or_default().push(join.clone());
            self.joins.insert(at, join);
        }
        self.joins[&at].clone()
    }

    /// The state at a join. The pieces of a piecemeal copy all have the one that the first chose.
    fn goal(&mut self, at: Index) -> State {
        if let Some(goal) = self.draft().joins.get(&at) {
            return goal.clone();
        }
        let loop_end = self.flow.loop_ends.get(&at);
        let between = &self.code.ops[loop_end.map_or((self.at + 1).min(at)..at, |&end| at..end + 1)];
        let mut assigned = FixedBitSet::with_capacity(self.code.slots);
        assigned.extend(between.iter().filter_map(Op::assigns));
        let calls = between.iter().any(|op| self.vm.expects_call(op));
        let goal = self.state.for_join(&self.flow.live[at], &Outlook { is_loop: loop_end.is_some(), calls, assigned });
        if self.is_piecemeal() {
            self.draft().joins.insert(at, goal.clone());
        }
        goal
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
