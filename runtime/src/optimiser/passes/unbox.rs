//! Gets doubles ready for [`super::escape`]: passes their parts between blocks in place of their objects, and makes an
//! object that only one rare path shows to the world on that path.
//!
//! A double keeps its identity. With its parts goes its *original*: the object, if there is one that others may know,
//! and otherwise zero. [`Op::New`] makes a double only if it has no original.

use std::collections::HashMap;

use super::identity::Life;
use crate::abi::types;
use crate::ir::{BlockId, Flow, Graph, Inst, Kind, Op, State, Types, Value, Values, Word};

/// A double that the graph makes itself.
#[derive(Clone)]
struct Made {
    state: Option<State>,
    original: Value,
}

fn is_box(inst: &Inst) -> bool {
    inst.op == Op::New(types::DOUBLE)
}

fn lives(graph: &Graph, flow: &Flow) -> HashMap<Value, Life> {
    Life::of(graph, flow, |value| graph[value].types.only() == Some(types::DOUBLE))
}

pub fn run(mut graph: Graph) -> Graph {
    let flow = Flow::of(&graph);
    let lives = lives(&graph, &flow);
    let made = choose_parameters(&mut graph, &flow, &lives);
    for block in 0..graph.blocks.len() {
        for position in (0..graph.blocks[block].parameters.len()).rev() {
            let parameter = graph.blocks[block].parameters[position];
            let Some(Made { state, original }) = made.get(&parameter) else { continue };
            for &from in &flow.predecessors[block] {
                let (double, parts) = (graph.blocks[from].end().operands[position], graph.parts_of_double());
                let unknown = made.get(&double).filter(|_| lives[&double].ends_at(from, block));
                let load = |&(word, part): &(Word, Value)| Inst::new(Op::Load(word), &[double], &[part], None);
                graph.blocks[from].insert_before_end(parts.iter().map(load));
                let operands = &mut graph.blocks[from].end_mut().operands;
                operands.remove(position);
                operands.extend(parts.iter().map(|(_, part)| *part).chain([unknown.map_or(double, |it| it.original)]));
            }
            let parts = Vec::from_iter(graph.parts_of_double().into_iter().map(|(_, part)| part));
            let words = [graph.words_of_double(&parts), vec![*original]].concat();
            let block = &mut graph.blocks[block];
            block.parameters.remove(position);
            block.parameters.extend(parts.iter().chain([original]));
            block.insts.insert(0, Inst::new(Op::New(types::DOUBLE), &words, &[parameter], state.clone()));
        }
    }
    graph
}

/// The doubles that the graph makes, and the parameters that may get one of them which nothing else has seen.
fn choose_parameters(graph: &mut Graph, flow: &Flow, lives: &HashMap<Value, Life>) -> HashMap<Value, Made> {
    let original = graph.word(0);
    let boxes = graph.insts().filter(|inst| is_box(inst));
    let mut made: HashMap<Value, Made> =
        boxes.map(|inst| (inst.results[0], Made { state: inst.state.clone(), original })).collect();
    loop {
        let before = made.len();
        for block in 1..graph.blocks.len() {
            for (position, parameter) in graph.blocks[block].parameters.clone().into_iter().enumerate() {
                let source = flow.predecessors[block].iter().find_map(|&from| {
                    let double = graph.blocks[from].end().operands[position];
                    made.get(&double).filter(|_| lives[&double].ends_at(from, block))
                });
                if let Some(source) =
                    source.filter(|_| lives.contains_key(&parameter) && !made.contains_key(&parameter))
                {
                    let (state, original) = (source.state.clone(), graph.value(Kind::Tagged, Types::any()));
                    made.insert(parameter, Made { state, original });
                }
            }
        }
        if made.len() == before {
            return made;
        }
    }
}

/// Gives a double that is seen more rarely than it is made a twin, which takes its place from where it is first seen.
pub fn sink(mut graph: Graph) -> Graph {
    let flow = Flow::of(&graph);
    let lives = lives(&graph, &flow);
    let sinking = graph.insts().filter(|inst| is_box(inst)).filter_map(|inst| {
        let life = &lives[&inst.results[0]];
        let is_rarer = |&to: &BlockId| flow.frequency[to] < flow.frequency[life.home];
        life.first_showing(&flow).filter(is_rarer).map(|to| (inst.results[0], (to, inst.clone())))
    });
    let boxes: HashMap<Value, (BlockId, Inst)> = sinking.collect();
    let mut twins: HashMap<Value, Value> = HashMap::new();
    graph.rewrite(|graph, block, mut inst, out| {
        if matches!(inst.op, Op::Load(_)) {
            return out.push(inst);
        }
        for operand in &mut inst.operands {
            let Some((_, made)) = boxes.get(operand) else { continue };
            *operand = *twins.entry(*operand).or_insert_with(|| {
                let twin = graph.value(Kind::Tagged, Types::one(types::DOUBLE));
                out.push(Inst { results: Values::from_slice(&[twin]), ..made.clone() });
                twin
            });
        }
        for kept in inst.state.iter_mut().flat_map(|state| &mut state.values) {
            *kept = *twins.get(kept).filter(|_| flow.dominates(boxes[kept].0, block)).unwrap_or(kept);
        }
        out.push(inst);
    });
    graph
}
