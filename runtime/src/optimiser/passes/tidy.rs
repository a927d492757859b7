//! Restores a graph's plain form: no block that cannot be reached, no parameter with just one value, no jump to a block
//! that has no other predecessor, and no branch that makes no difference. It applies all pending replacements.

use crate::ir::{BlockId, Graph, Inst, Op};

pub fn run(mut graph: Graph) -> Graph {
    loop {
        let predecessors = reachable_predecessors(&graph);
        while drop_trivial_parameters(&mut graph, &predecessors) {}
        join_blocks(&mut graph, &predecessors);
        compact(&mut graph);
        if !drop_empty_diamonds(&mut graph) {
            return graph;
        }
    }
}

fn reachable_predecessors(graph: &Graph) -> Vec<Vec<BlockId>> {
    let mut predecessors = vec![Vec::new(); graph.blocks.len()];
    for (from, block) in graph.blocks.iter().enumerate() {
        if from == 0 || !predecessors[from].is_empty() {
            block.successors.iter().for_each(|&to| predecessors[to].push(from));
        }
    }
    predecessors
}

fn drop_trivial_parameters(graph: &mut Graph, predecessors: &[Vec<BlockId>]) -> bool {
    let mut changed = false;
    for (block, sources) in predecessors.iter().enumerate().filter(|(_, sources)| !sources.is_empty()) {
        for position in (0..graph.blocks[block].parameters.len()).rev() {
            let parameter = graph.blocks[block].parameters[position];
            let mut value = graph.find(parameter);
            if value == parameter {
                let incoming = sources.iter().map(|&from| graph.find(graph.blocks[from].end().operands[position]));
                let mut others = incoming.filter(|&value| value != parameter);
                let Some(first) = others.next().filter(|&first| others.all(|other| other == first)) else { continue };
                value = first;
            }
            graph.replace(parameter, value);
            graph.blocks[block].parameters.remove(position);
            for &from in sources {
                graph.blocks[from].end_mut().operands.remove(position);
            }
            changed = true;
        }
    }
    changed
}

fn join_blocks(graph: &mut Graph, predecessors: &[Vec<BlockId>]) {
    for block in (0..graph.blocks.len()).filter(|&block| block == 0 || !predecessors[block].is_empty()) {
        while let [next] = graph.blocks[block].successors[..]
            && predecessors[next].len() == 1
        {
            let next = std::mem::take(&mut graph.blocks[next]);
            let block = &mut graph.blocks[block];
            block.insts.pop();
            block.insts.extend(next.insts);
            block.successors = next.successors;
        }
    }
}

fn compact(graph: &mut Graph) {
    let (predecessors, mut numbers, mut kept) = (reachable_predecessors(graph), Vec::new(), Vec::new());
    for (index, mut block) in std::mem::take(&mut graph.blocks).into_iter().enumerate() {
        numbers.push(kept.len());
        if index == 0 || !predecessors[index].is_empty() {
            block.insts.iter_mut().for_each(|inst| graph.resolve(inst));
            kept.push(block);
        }
    }
    kept.iter_mut().flat_map(|block| &mut block.successors).for_each(|to| *to = numbers[*to]);
    graph.blocks = kept;
}

fn drop_empty_diamonds(graph: &mut Graph) -> bool {
    let mut changed = false;
    for block in 0..graph.blocks.len() {
        let [yes, no] = graph.blocks[block].successors[..] else { continue };
        let (yes, no) = (&graph.blocks[yes], &graph.blocks[no]);
        if let ([a], [b]) = (&yes.insts[..], &no.insts[..])
            && (&a.op, &b.op) == (&Op::Jump, &Op::Jump)
            && (&a.operands, &yes.successors) == (&b.operands, &no.successors)
        {
            graph.blocks[block].successors.pop();
            *graph.blocks[block].end_mut() = Inst::new(Op::Jump, &[], &[], None);
            changed = true;
        }
    }
    changed
}
