//! Removes loads of words whose value is at hand from an earlier load, store or allocation.

use crate::abi::types;
use crate::ir::{BlockId, Flow, Graph, Inst, Kind, Loop, Op, Types, Value, Values, Word};

/// Only the latest are remembered, which bounds both the work and the demand for registers.
const MAX_KNOWN: usize = 24;

/// A word, the operands that address it, and its value.
type Known = Vec<(Word, Values, Value)>;

/// Whether a turn of the loop may change a word.
pub fn changes(graph: &Graph, found: &Loop) -> impl Fn(Word) -> bool + use<> {
    let ops = || found.blocks.iter().flat_map(|&block| &graph.blocks[block].insts).map(|inst| &inst.op);
    let stored: Vec<Word> = ops().filter_map(|op| if let Op::Store(word) = op { Some(*word) } else { None }).collect();
    let calls = ops().any(Op::runs_smalltalk);
    move |word| word.is_mutable() && (calls || stored.contains(&word))
}

pub fn run(mut graph: Graph) -> Graph {
    let (flow, mut leaving) = (Flow::of(&graph), Vec::new());
    for block in 0..graph.blocks.len() {
        let mut known = entering(&mut graph, &flow, block, &leaving);
        graph.rewrite_block(block, |graph, inst, out| {
            if step(graph, &mut known, &inst) {
                out.push(inst);
            }
            known.drain(..known.len().saturating_sub(MAX_KNOWN));
        });
        leaving.push(known);
    }
    graph
}

/// Where paths know different values of a word, a new parameter joins them.
fn entering(graph: &mut Graph, flow: &Flow, block: BlockId, leaving: &[Known]) -> Known {
    let sources: Vec<BlockId> = flow.forward(block).collect();
    let mut known = sources.first().map_or_else(Known::new, |&first| leaving[first].clone());
    if let Some(found) = flow.loop_at(block) {
        let changes = changes(graph, found);
        known.retain(|(word, ..)| !changes(*word));
    }
    known.retain_mut(|(word, address, value)| {
        let on =
            |&from: &BlockId| leaving[from].iter().find(|(w, a, _)| w == word && a == address).map(|found| found.2);
        let Some(values) = sources.iter().map(on).collect::<Option<Vec<Value>>>() else { return false };
        if values.iter().any(|other| other != value) {
            *value = graph.value(Kind::Tagged, Types::any());
            graph.blocks[block].parameters.push(*value);
            sources.iter().zip(values).for_each(|(&from, value)| graph.blocks[from].end_mut().operands.push(value));
        }
        true
    });
    known
}

/// Returns whether the instruction stays.
fn step(graph: &mut Graph, known: &mut Known, inst: &Inst) -> bool {
    match inst.op {
        Op::Load(Word::Byte) | Op::Store(Word::Byte) => {}
        Op::Load(word) if word.is_mutable() => {
            if let Some(&(.., value)) = known.iter().find(|(w, address, _)| *w == word && *address == inst.operands) {
                graph.replace(inst.results[0], value);
                return false;
            }
            known.push((word, inst.operands.clone(), inst.results[0]));
        }
        Op::Store(word) => {
            let (&value, address) = inst.operands.split_last().expect("a store has a value");
            let apart = |(&a, &b): (&Value, &Value)| {
                graph.constant(a).zip(graph.constant(b)).is_some_and(|(a, b)| a != b)
                    || graph[a].types.intersect(&graph[b].types).is_empty()
            };
            known.retain(|(other, at, _)| *other != word || at.iter().zip(address).any(apart));
            known.push((word, address.into(), value));
        }
        Op::New(types::CELL) => known.push((Word::Content, inst.results.clone(), inst.operands[0])),
        ref op if op.runs_smalltalk() => known.clear(),
        _ => {}
    }
    true
}
