//! What the copier needs to know of a function's control flow.

use std::collections::HashMap;

use fixedbitset::FixedBitSet;

use crate::som::bytecode::{Code, Guard, Index};

pub(super) struct Flow {
    pub live: Vec<FixedBitSet>,
    /// How many edges lead to each op.
    pub arrivals: Vec<u32>,
    /// For the head of a loop, the last op that jumps back to it.
    pub loop_ends: HashMap<Index, Index>,
}

impl Flow {
    pub fn of(code: &Code) -> Flow {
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
        Flow { live: code.liveness(), arrivals, loop_ends }
    }
}
