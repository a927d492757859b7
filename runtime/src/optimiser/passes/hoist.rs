//! Moves what is the same in every turn out of a loop. A guard that moves takes the state from before the loop.
//!
//! A load or a check may rely on a test of its operand, so it moves only if no such test stays in the loop before it.

use std::collections::HashSet;

use super::loads;
use crate::ir::{BlockId, Cond, Flow, Graph, Inst, Loop, Op, Stage, Value};

/// Which guards may move. One that fails early has cost a deoptimisation for nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guards {
    None,
    /// Those that every turn passes.
    Certain,
    /// Also the tests of types that only some turns make.
    Likely,
}

pub fn run(mut graph: Graph, guards: Guards) -> Graph {
    let flow = Flow::of(&graph);
    for found in flow.loops.iter().rev() {
        hoist(&mut graph, &flow, found, guards);
    }
    graph
}

fn hoist(graph: &mut Graph, flow: &Flow, found: &Loop, guards: Guards) {
    let checkpoint = graph.blocks[found.preheader].insts.iter().rfind(|inst| inst.op == Op::Checkpoint);
    let state = checkpoint.and_then(|inst| inst.state.clone());
    let guards = if state.is_some() { guards } else { Guards::None };
    let (changes, tests_are_plain) = (loads::changes(graph, found), graph.stage == Stage::High);
    let calls = found.blocks.iter().flat_map(|&block| &graph.blocks[block].insts).any(|inst| inst.op.calls());
    let (mut varying, mut tested, mut moved) = (HashSet::<Value>::new(), HashSet::<Value>::new(), Vec::new());
    for &block in &found.blocks {
        varying.extend(&graph.blocks[block].parameters);
        let certain = found.latches.iter().all(|&latch: &BlockId| flow.dominates(block, latch));
        let likely = flow.frequency[block] >= flow.frequency[found.header] / 8.0;
        graph.rewrite_block(block, |_, mut inst, out| {
            let is_free = |value: &Value| !varying.contains(value) && !tested.contains(value);
            let moves = inst.operands.iter().all(is_free)
                && match &inst.op {
                    Op::TypeOf => false,
                    Op::Load(word) => tests_are_plain && !word.takes_index() && likely && !changes(*word),
                    Op::Guard(Cond::Is(_)) if guards == Guards::Likely => likely,
                    op if op.checks() => certain && guards >= Guards::Certain,
                    op => certain && op.is_repeatable() && !(calls && op.is_cheap()),
                };
            if moves {
                inst.state = inst.state.zip(state.as_ref()).map(|(own, early)| early.in_place_of(&own));
                return moved.push(inst);
            }
            varying.extend(&inst.results);
            tested.extend(tests(&inst));
            out.push(inst);
        });
    }
    graph.blocks[found.preheader].insert_before_end(moved);
}

/// The operands of whose type an instruction tells something.
fn tests(inst: &Inst) -> &[Value] {
    match &inst.op {
        Op::Guard(Cond::Is(_) | Cond::Eq | Cond::Ne | Cond::Index) | Op::Branch(Cond::Is(_)) => &inst.operands[..1],
        Op::Branch(Cond::Eq | Cond::Ne) => &inst.operands,
        _ => &[],
    }
}
