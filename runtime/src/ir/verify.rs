//! Checks a graph's invariants, at any stage.

use super::flow::Flow;
use super::graph::{BlockId, Graph, Inst, Kind};
use super::op::Op;
use super::state::{Frame, State};
use super::value::Value;

macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err(format!($($message)*));
        }
    };
}

pub fn verify(graph: &Graph) -> Result<(), String> {
    for (index, block) in graph.blocks.iter().enumerate() {
        let ends = block.insts.iter().filter(|inst| inst.op.successors().is_some()).count();
        ensure!(ends == 1 && block.end().op.successors() == Some(block.successors.len()), "b{index} ends wrongly");
    }
    let flow = Flow::of(graph);
    let mut defined = vec![None; graph.values.len()];
    for (index, block) in graph.blocks.iter().enumerate() {
        edges(graph, &flow, index)?;
        block.parameters.iter().for_each(|parameter| defined[parameter.index()] = Some(index));
        for inst in &block.insts {
            let place = format_args!("{} in b{index}", inst.op);
            shape(graph, inst).map_err(|problem| format!("{place}: {problem}"))?;
            for value in inst.uses() {
                let floats = matches!(graph[value].kind, Kind::Constant(_) | Kind::Virtual(_));
                let reaches = floats || defined[value.index()].is_some_and(|home| flow.dominates(home, index));
                ensure!(reaches, "{place}: v{} is not defined here", value.0);
            }
            for result in &inst.results {
                ensure!(defined[result.index()].replace(index).is_none(), "{place}: v{} is defined twice", result.0);
            }
        }
    }
    Ok(())
}

fn edges(graph: &Graph, flow: &Flow, index: BlockId) -> Result<(), String> {
    let (block, from, forward) = (&graph.blocks[index], &flow.predecessors[index], flow.forward(index).count());
    ensure!((forward == 0) == (index == 0), "b{index} is out of order, or cannot be reached");
    ensure!(forward == from.len() || forward == 1, "the loop at b{index} has {forward} ways in");
    for &source in from {
        ensure!(source < index || flow.dominates(index, source), "b{source} enters the loop at b{index} by its side");
        let end = graph.blocks[source].end();
        let fits = match end.op {
            Op::Jump => end.operands.len() == block.parameters.len(),
            _ => from.len() == 1 && block.parameters.is_empty(),
        };
        ensure!(fits, "the edge from b{source} does not fit b{index}");
    }
    Ok(())
}

fn shape(graph: &Graph, inst: &Inst) -> Result<(), String> {
    ensure!(inst.op.is_legal(graph.stage), "not allowed at stage {:?}", graph.stage);
    let exists = |value: &Value| !matches!(graph[*value].kind, Kind::Virtual(_));
    ensure!(inst.operands.iter().all(exists), "an operand is an object that is never made");
    let resumes = inst.op.checks() || inst.op.runs_smalltalk() || matches!(inst.op, Op::Deoptimise | Op::Poll);
    match &inst.state {
        Some(state) if resumes || !state.values.is_empty() => complete(graph, state),
        None if resumes || inst.op.may_collect() => Err("it has no state".to_owned()),
        _ => Ok(()),
    }
}

fn complete(graph: &Graph, state: &State) -> Result<(), String> {
    let words: usize = state.objects.iter().map(|(_, words)| words.len()).sum();
    let expected = state.frame.chain().into_iter().map(Frame::values).sum::<usize>() + words;
    ensure!(state.values.len() == expected, "its state has {} values, not {expected}", state.values.len());
    for &value in state.values.iter().filter(|&&value| matches!(graph[value].kind, Kind::Virtual(_))) {
        ensure!(state.objects.iter().any(|(object, _)| *object == value), "its state cannot make v{}", value.0);
    }
    Ok(())
}
