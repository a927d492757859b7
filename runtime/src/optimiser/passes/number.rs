//! Value numbering: an instruction that repeats one which dominates it goes. That includes guards.
//!
//! The cheapest are repeated after a call, across which their results would have to be saved.

use std::collections::HashMap;

use crate::ir::{BlockId, Flow, Graph, Op, Values};

/// Where an instruction stands, its era, and its results.
type Instance = (BlockId, usize, Values);

pub fn run(mut graph: Graph) -> Graph {
    let flow = Flow::of(&graph);
    let mut done: HashMap<(Op, Values), Vec<Instance>> = HashMap::new();
    // No call lies between two places that have the same era.
    let (mut eras, mut latest) = (Vec::new(), 0);
    for block in 0..graph.blocks.len() {
        let mut era = flow.forward(block).map(|from| eras[from]).max().unwrap_or(0);
        graph.rewrite_block(block, |graph, inst, out| {
            if inst.op.calls() {
                latest += 1;
                era = latest;
            }
            if inst.op.is_repeatable() {
                let earlier = done.entry((inst.op.clone(), inst.operands.clone())).or_default();
                let is_near = |then: usize| then == era || !inst.op.is_cheap();
                if let Some((.., results)) =
                    earlier.iter().rfind(|(home, then, _)| flow.dominates(*home, block) && is_near(*then))
                {
                    return inst.results.iter().zip(results).for_each(|(&old, &new)| graph.replace(old, new));
                }
                earlier.push((block, era, inst.results.clone()));
            }
            out.push(inst);
        });
        eras.push(era);
    }
    graph
}
