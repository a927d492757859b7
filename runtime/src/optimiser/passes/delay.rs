//! Moves work from before a branch to the one side that needs it.

use crate::ir::{BlockId, Flow, Graph, Inst, Op};

pub fn run(mut graph: Graph) -> Graph {
    let (flow, mut users) = (Flow::of(&graph), vec![Vec::<BlockId>::new(); graph.values.len()]);
    for (index, block) in graph.blocks.iter().enumerate() {
        block.insts.iter().flat_map(Inst::uses).for_each(|value| users[value.index()].push(index));
    }
    for block in 0..graph.blocks.len() {
        let [yes, no] = graph.blocks[block].successors[..] else { continue };
        let (mut kept, mut memory_changes) = (Vec::new(), false);
        for inst in std::mem::take(&mut graph.blocks[block].insts).into_iter().rev() {
            let can_move = !memory_changes && matches!(inst.op, Op::Load(_) | Op::Alu(_) | Op::Fpu(_));
            let needs = |&side: &BlockId| users[inst.results[0].index()].iter().all(|&user| flow.dominates(side, user));
            let Some(side) = [yes, no].into_iter().filter(|_| can_move).find(needs) else {
                memory_changes |= matches!(inst.op, Op::Store(_)) || inst.op.calls() || inst.op.may_collect();
                kept.push(inst);
                continue;
            };
            for operand in &inst.operands {
                users[operand.index()]
                    .iter_mut()
                    .find(|user| **user == block)
                    .into_iter()
                    .for_each(|user| *user = side);
            }
            graph.blocks[side].insts.insert(0, inst);
        }
        graph.blocks[block].insts.extend(kept.into_iter().rev());
    }
    graph
}
