//! What the builder needs to know of a function's bytecode, found once.

use std::collections::BTreeMap;
use std::rc::Rc;

use fixedbitset::FixedBitSet;

use crate::som::bytecode::{Code, Index, Op, Slot};

pub struct Outline {
    pub code: Rc<Code>,
    live: Vec<FixedBitSet>,
    /// For each loop's header, the last op that jumps back to it.
    pub loops: BTreeMap<Index, Index>,
    /// False if one loop starts inside another and ends outside it.
    pub loops_nest: bool,
    /// Code can start in the middle only if no two loops share a header.
    pub can_start_anywhere: bool,
}

impl Outline {
    pub fn of(code: Rc<Code>) -> Outline {
        let back = code.ops.iter().enumerate().filter_map(|(at, op)| Some((op.target().filter(|&to| to <= at)?, at)));
        let loops: BTreeMap<Index, Index> = back.clone().collect();
        let loops_nest = loops.iter().all(|(&header, &end)| loops.range(header..=end).all(|(_, &inner)| inner <= end));
        Outline { live: code.liveness(), can_start_anywhere: back.count() == loops.len(), code, loops, loops_nest }
    }

    /// Whether a slot or a position of the stack is needed from the op `at` on.
    pub fn is_live(&self, at: Index, entry: usize) -> bool {
        entry >= self.code.slots || self.live[at][entry]
    }

    /// The live slots that the loop at `header` assigns.
    pub fn carried(&self, header: Index) -> Vec<Slot> {
        let mut assigned = FixedBitSet::with_capacity(self.code.slots);
        assigned.extend(self.code.ops[header..=self.loops[&header]].iter().filter_map(Op::assigns));
        assigned.intersection(&self.live[header]).collect()
    }

    pub fn is_in_loop(&self, at: Index) -> bool {
        self.loops.range(..=at).any(|(_, &end)| at <= end)
    }
}
