//! Value numbering: an instruction that repeats one which dominates it goes. That includes guards.

use std::collections::HashMap;

use crate::vm::jit::ir::{BlockId, Flow, Graph, Op, Values};

pub fn run(mut graph: Graph) -> Graph {
    let flow = Flow::of(&graph);
    let mut done: HashMap<(Op, Values), Vec<(BlockId, Values)>> = HashMap::new();
    graph.rewrite(|graph, block, inst, out| {
        if inst.op.is_repeatable() {
            let earlier = done.entry((inst.op.clone(), inst.operands.clone())).or_default();
            if let Some((_, results)) = earlier.iter().rfind(|(home, _)| flow.dominates(*home, block)) {
                return inst.results.iter().zip(results).for_each(|(&old, &new)| graph.replace(old, new));
            }
            earlier.push((block, inst.results.clone()));
        }
        out.push(inst);
    });
    graph
}
