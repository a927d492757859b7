//! Which basic blocks a piece of code holds, and in what order. `docs/copier.md` describes the layouts.
//!
//! Except under `Layout::Method`, a function has many pieces. Each edge out of one is a word that traps until the
//! manager links it. Invariant: all copies of a [`Block`] start from the same state, so an edge may lead to any.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::rc::Rc;

use picmode_isa::Op;
use picmode_sim::Address;

use super::{Copier, Flow, State};
use crate::Layout;
use crate::som::bytecode::{Index, Variant};
use crate::vm::asm::{Asm, Emit, Label};
use crate::vm::code::Note;
use crate::vm::dispatch::count;
use crate::vm::functions::FunctionId;
use crate::vm::{Fallible, Vm};

/// Under `Layout::Profile`, the visits that make a block hot, and those by then that make it a neighbour worth copying.
const HOT: u32 = 64;
const WARM: u32 = 4;

/// A basic block, and the state in which it is reached. It is known by its address, which its [`Draft`] keeps alive.
pub(in crate::vm) struct Block {
    pub function: FunctionId,
    variant: Variant,
    at: Index,
    pub state: State,
}

impl Block {
    pub fn is_entry(&self) -> bool {
        self.at == 0
    }
}

/// A way out of a piece.
pub(in crate::vm) struct Edge {
    pub to: Rc<Block>,
    /// Under `Layout::Merge`, if it falls through or jumps forward: the piece's first block, and the op that it leaves.
    from: Option<(Rc<Block>, Index)>,
}

/// What the pieces of one variant of a function share. It holds no address of code, so it outlives a reclaiming.
#[derive(Default)]
pub(super) struct Draft {
    pub flow: Option<Rc<Flow>>,
    pub joins: HashMap<Index, State>,
    blocks: HashMap<Index, Vec<Rc<Block>>>,
    reached: HashSet<Index>,
    /// For a block that has been merged, the op that it follows. A second leader would need a second copy of it.
    leaders: HashMap<Index, Index>,
    /// Each counts down from `HOT`.
    counters: HashMap<Index, Address>,
    /// The blocks whose latest copy does not count.
    laid_out: HashSet<Index>,
    /// For each branch in such a block, whether its target follows it.
    inverted: HashMap<Index, bool>,
}

impl Draft {
    fn may_follow(&self, block: Index, leader: Index) -> bool {
        self.leaders.get(&block).is_none_or(|&known| known == leader)
    }
}

/// The blocks that a piece takes in besides its first.
pub(in crate::vm) enum Extent {
    /// All that can be reached.
    Function,
    /// None.
    Block,
    /// Those that have run, as far as control falls through or jumps forward.
    Chain,
    /// Those that are warm by `visits`. Of those that were laid out before, it takes only the ones in `again`.
    Hot { visits: HashMap<Index, u32>, again: Range<Index> },
}

impl Vm<'_> {
    fn draft_of(&mut self, block: &Block) -> &mut Draft {
        self.copies.drafts.entry((block.function, block.variant)).or_default()
    }

    /// Copies a piece that starts with `block`.
    pub(in crate::vm) fn copy_block(&mut self, block: &Block, extent: Extent) -> Fallible<Address> {
        let mut copier = Copier::new(self, block.function, block.variant)?;
        (copier.extent, copier.state) = (extent, block.state.clone());
        let start = copier.asm.here();
        if copier.is_join(block.at) {
            copier.joins.insert(block.at, (start, block.state.clone()));
        }
        copier.enter(block.at)?;
        copier.finish()
    }

    /// The first block of the edge's piece, if that piece may yet be merged with the edge's target.
    pub(in crate::vm) fn may_merge(&mut self, edge: &Edge) -> Option<Rc<Block>> {
        let (head, leader) = edge.from.as_ref()?;
        self.draft_of(head).may_follow(edge.to.at, *leader).then(|| head.clone())
    }

    pub(in crate::vm) fn has_run(&mut self, block: &Block) -> bool {
        self.draft_of(block).reached.contains(&block.at)
    }

    /// The neighbours of a block that has become hot. An entry gathers its whole function again, and a loop its body.
    pub(in crate::vm) fn hot_extent(&mut self, block: &Block) -> Fallible<Extent> {
        let draft = self.draft_of(block);
        let loop_end = draft.flow.as_ref().and_then(|flow| flow.loop_ends.get(&block.at));
        let again = block.at..if block.is_entry() { Index::MAX } else { loop_end.map_or(block.at, |end| end + 1) };
        let mut visits: HashMap<Index, u32> = draft.laid_out.iter().map(|&at| (at, HOT)).collect();
        for (at, counter) in draft.counters.clone() {
            if let Entry::Vacant(entry) = visits.entry(at) {
                let left = self.memory.read(counter, 1)?[0];
                entry.insert(HOT.saturating_sub(left));
            }
        }
        Ok(Extent::Hot { visits, again })
    }

    /// Starts a block's count afresh, and returns its counter. It may get none.
    pub(in crate::vm) fn restart_count(&mut self, block: &Block) -> Option<Address> {
        let counter = self.draft_of(block).counters.get(&block.at).copied().or_else(|| self.spare_statics(4))?;
        self.draft_of(block).counters.insert(block.at, counter);
        self.memory.write(counter, &[HOT]);
        Some(counter)
    }
}

impl Copier<'_, '_> {
    pub(super) fn is_piecemeal(&self) -> bool {
        !matches!(self.extent, Extent::Function)
    }

    pub(super) fn draft(&mut self) -> &mut Draft {
        self.vm.copies.drafts.entry((self.function, self.variant)).or_default()
    }

    /// The block at the current op, in the current state.
    fn current_block(&mut self) -> Rc<Block> {
        let block = Block { function: self.function, variant: self.variant, at: self.at, state: self.state.clone() };
        let known = self.draft().blocks.entry(block.at).or_default();
        let position = known.iter().position(|known| known.state.is_like(&block.state)).unwrap_or_else(|| {
            known.push(Rc::new(block));
            known.len() - 1
        });
        known[position].clone()
    }

    /// Marks the start of a block as a place that edges may lead to.
    pub(super) fn mark_block(&mut self) -> Rc<Block> {
        let block = self.current_block();
        self.draft().reached.insert(block.at);
        self.asm.note(Note::Block(block.clone()));
        self.head.get_or_insert_with(|| block.clone());
        block
    }

    /// Under `Layout::Profile`, a block counts its visits until it is laid out.
    pub(super) fn count_visits(&mut self, block: Rc<Block>) {
        if let Extent::Hot { .. } = self.extent {
            self.draft().laid_out.insert(block.at);
        } else if self.vm.options.layout == Layout::Profile
            && let Some(counter) = self.vm.restart_count(&block)
        {
            self.draft().laid_out.remove(&block.at);
            let is_hot = self.asm.cold(|asm| {
                asm.note(Note::Hot(block));
                asm.bare(Op::Ebreak);
            });
            count(&mut self.asm, counter, is_hot);
        }
    }

    /// Whether this piece holds the block at `start`. `leader` is the op before it, if that leads there with no branch.
    pub(super) fn takes_in(&mut self, start: Index, leader: Option<Index>) -> bool {
        let draft = self.vm.copies.drafts.entry((self.function, self.variant)).or_default();
        match &self.extent {
            Extent::Function => true,
            Extent::Block => false,
            Extent::Chain => {
                let follows = |&leader: &Index| leader < start && draft.may_follow(start, leader);
                let leader = leader.filter(follows).filter(|_| draft.reached.contains(&start));
                draft.leaders.extend(leader.map(|leader| (start, leader)));
                leader.is_some()
            }
            Extent::Hot { again, .. } if draft.laid_out.contains(&start) => again.contains(&start),
            Extent::Hot { visits, .. } => visits.get(&start).is_some_and(|&visits| visits >= WARM),
        }
    }

    /// Emits the edge at `label` to a block that this piece does not hold. Only a branch's is out of line.
    pub(super) fn leave_for(&mut self, label: Label, start: Index, leader: Option<Index>) {
        self.settle_at(start);
        let merges = leader.filter(|&leader| leader < start && self.vm.options.layout == Layout::Merge);
        let edge = Rc::new(Edge { to: self.current_block(), from: self.head.clone().zip(merges) });
        let write = |asm: &mut Asm| {
            asm.bind(label);
            asm.note(Note::Edge(edge));
            asm.bare(Op::Ebreak);
        };
        match leader {
            Some(_) => write(&mut self.asm),
            None => _ = self.asm.cold(write),
        }
    }

    /// For the branch at the current op: the truth on which to jump, the op to jump to, and the op that follows. In hot
    /// code the commoner way follows.
    pub(super) fn orient(&mut self, sense: bool, target: Index) -> (bool, Index, Index) {
        let (at, next) = (self.at, self.at + 1);
        let Extent::Hot { visits, .. } = &self.extent else { return (sense, target, next) };
        let [all, falls] = [self.block_start, next].map(|block| visits.get(&block).copied().unwrap_or(0));
        match *self.draft().inverted.entry(at).or_insert(target > next && 2 * falls < all) {
            true => (!sense, next, target),
            false => (sense, target, next),
        }
    }
}
