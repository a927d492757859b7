//! Removes the instructions and parameters on which nothing with an effect depends.

use crate::ir::{Graph, Op, Value};

pub fn run(mut graph: Graph) -> Graph {
    let (mut needs, mut wanted) = (vec![Vec::new(); graph.values.len()], Vec::new());
    for block in &graph.blocks {
        for inst in &block.insts {
            if inst.op == Op::Jump {
                let parameters = &graph.blocks[block.successors[0]].parameters;
                parameters.iter().zip(&inst.operands).for_each(|(to, from)| needs[to.index()].push(*from));
            } else if inst.is_optional() {
                inst.results.iter().for_each(|result| needs[result.index()].extend(inst.uses()));
            } else {
                wanted.extend(inst.uses());
            }
        }
    }
    wanted.extend(&graph.blocks[0].parameters);
    let mut live = vec![false; graph.values.len()];
    while let Some(value) = wanted.pop() {
        if !std::mem::replace(&mut live[value.index()], true) {
            wanted.append(&mut needs[value.index()]);
        }
    }
    let is_live = |value: &Value| live[value.index()];
    for block in 0..graph.blocks.len() {
        if let [next] = graph.blocks[block].successors[..] {
            let mut parameters = graph.blocks[next].parameters.clone().into_iter();
            graph.blocks[block].end_mut().operands.retain(|_| parameters.next().is_some_and(|to| is_live(&to)));
        }
        graph.blocks[block].insts.retain(|inst| !inst.is_optional() || inst.results.iter().any(is_live));
    }
    graph.blocks.iter_mut().for_each(|block| block.parameters.retain(is_live));
    graph
}
