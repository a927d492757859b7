//! Where a value's identity can be seen. One object may stand in for another only if no run sees both.
//!
//! Any instruction but a load *shows* its operands. A state only *keeps* its values, which the copier's code may show
//! later if the optimised code gives up there.

use std::collections::{HashMap, HashSet};

use crate::ir::{BlockId, Flow, Graph, Op, Value};

/// All of it is about one making of the value: no path here leads through the block that defines it.
#[derive(Default)]
pub struct Life {
    pub home: BlockId,
    /// In order, a block for each operand that shows it.
    pub shown: Vec<BlockId>,
    kept: Vec<BlockId>,
    /// The blocks from whose start it may still be shown or kept.
    wanted: HashSet<BlockId>,
    /// Those of `wanted` that can start after it has been shown.
    known: HashSet<BlockId>,
}

impl Life {
    pub fn of(graph: &Graph, flow: &Flow, is_followed: impl Fn(Value) -> bool) -> HashMap<Value, Life> {
        let mut lives: HashMap<Value, Life> = HashMap::new();
        for (home, block) in graph.blocks.iter().enumerate() {
            let defined = block.parameters.iter().chain(block.insts.iter().flat_map(|inst| &inst.results));
            lives
                .extend(defined.filter(|value| is_followed(**value)).map(|&at| (at, Life { home, ..Life::default() })));
            for inst in block.insts.iter().filter(|inst| !matches!(inst.op, Op::Load(_))) {
                inst.operands.iter().for_each(|value| _ = lives.get_mut(value).map(|life| life.shown.push(home)));
                inst.kept().iter().for_each(|value| _ = lives.get_mut(value).map(|life| life.kept.push(home)));
            }
        }
        lives.values_mut().for_each(|life| life.spread(graph, flow));
        lives
    }

    fn spread(&mut self, graph: &Graph, flow: &Flow) {
        let mut blocks: Vec<BlockId> = self.shown.iter().chain(&self.kept).copied().collect();
        while let Some(block) = blocks.pop() {
            if block != self.home && self.wanted.insert(block) {
                blocks.extend(&flow.predecessors[block]);
            }
        }
        blocks.extend(self.shown.iter().flat_map(|&block| &graph.blocks[block].successors));
        while let Some(block) = blocks.pop() {
            if self.wanted.contains(&block) && self.known.insert(block) {
                blocks.extend(&graph.blocks[block].successors);
            }
        }
    }

    /// Whether a jump that passes the value is, on every path through it, the only one to show it, and the last to want it.
    pub fn ends_at(&self, from: BlockId, to: BlockId) -> bool {
        let showings = self.shown.iter().filter(|&&block| block == from).count();
        showings == 1 && !self.known.contains(&from) && !self.wanted.contains(&to)
    }

    /// The block that is first to show the value, if it does so once and all that wants the value later lies behind it.
    pub fn first_showing(&self, flow: &Flow) -> Option<BlockId> {
        let first = *self.shown.first()?;
        let is_behind = self.shown.iter().chain(&self.known).all(|&block| flow.dominates(first, block));
        (is_behind && !self.known.contains(&first)).then_some(first)
    }
}
