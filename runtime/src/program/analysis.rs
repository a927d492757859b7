//! What the compilers need to know of a function's control flow.

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;

use super::bytecode::{Bytecode, Guard, Index, Op};

pub struct Analysis {
    /// For each op, the slots whose values may still be read from there on.
    pub live: Vec<FixedBitSet>,
    /// How many edges lead to each op.
    pub arrivals: Vec<u32>,
    /// For the head of each loop, the last op that jumps back to it.
    pub loops: BTreeMap<Index, Index>,
    /// False if one loop starts inside another and ends outside it.
    pub loops_nest: bool,
    pub loops_share_a_head: bool,
}

impl Analysis {
    pub fn of(code: &Bytecode) -> Analysis {
        let (mut arrivals, mut loops, mut back_edges) = (vec![0; code.ops.len() + 1], BTreeMap::new(), 0);
        let mut reached = vec![0];
        reached.extend(code.guards.values().filter_map(|guard| match guard {
            Guard::General { enter, .. } => Some(*enter),
            _ => None,
        }));
        reached.iter().for_each(|&start| arrivals[start] = 1);
        while let Some(at) = reached.pop() {
            for next in code.successors(at) {
                arrivals[next] += 1;
                reached.extend((arrivals[next] == 1).then_some(next));
                if next <= at {
                    loops.entry(next).and_modify(|end: &mut Index| *end = at.max(*end)).or_insert(at);
                    back_edges += 1;
                }
            }
        }
        let loops_nest = loops.iter().all(|(&head, &end)| loops.range(head..=end).all(|(_, &inner)| inner <= end));
        Analysis { live: code.liveness(), arrivals, loops_nest, loops_share_a_head: back_edges > loops.len(), loops }
    }

    /// Whether a slot or a position of the stack is needed from the op `at` on.
    pub fn is_live(&self, at: Index, entry: usize) -> bool {
        entry >= self.live[at].len() || self.live[at][entry]
    }

    pub fn is_in_loop(&self, at: Index) -> bool {
        self.loops.range(..=at).any(|(_, &end)| at <= end)
    }
}

/// The slots that some of `ops` change.
pub fn assigned(ops: &[Op], slots: usize) -> FixedBitSet {
    let mut assigned = FixedBitSet::with_capacity(slots);
    assigned.extend(ops.iter().filter_map(Op::assigns));
    assigned
}
