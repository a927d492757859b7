//! Gets doubles ready for [`super::escape`]: passes their halves between blocks in place of their objects, and makes an
//! object that only one rare path shows to the world on that path.

use std::collections::{HashMap, HashSet};

use crate::vm::jit::ir::{BlockId, Cond, Flow, Graph, Inst, Op, State, Types, Value, Word};
use crate::vm::jit::ir::{Kind, Values};
use crate::vm::object::{DOUBLE_BYTES, types};

pub fn run(mut graph: Graph) -> Graph {
    let flow = Flow::of(&graph);
    split_parameters(&mut graph, &flow);
    graph
}

fn is_box(inst: &Inst) -> bool {
    inst.op == Op::New(types::DOUBLE)
}

fn incoming<'g>(graph: &'g Graph, flow: &'g Flow, block: BlockId, position: usize) -> impl Iterator<Item = Value> {
    flow.predecessors[block].iter().map(move |&from| graph.blocks[from].end().operands[position])
}

/// The parameters that may get a new double, each with the state of its allocation. A parameter that may also get an old
/// one is left out if it is seen outside, where a copy would cost an allocation.
fn worth_splitting(graph: &Graph, flow: &Flow) -> HashMap<Value, Option<State>> {
    let mut new: HashMap<Value, Option<State>> =
        graph.insts().filter(|inst| is_box(inst)).map(|inst| (inst.results[0], inst.state.clone())).collect();
    let (mut compared, mut seen) = (HashSet::<Value>::new(), HashSet::<Value>::new());
    for inst in graph.insts() {
        match inst.op {
            Op::Branch(Cond::Eq | Cond::Ne) | Op::Boolean(_) => compared.extend(&inst.operands),
            Op::Jump | Op::Load(_) | Op::Guard(_) => {}
            _ => seen.extend(&inst.operands),
        }
    }
    let mut chosen = HashMap::new();
    loop {
        let before = chosen.len();
        for (block, parameters) in graph.blocks.iter().map(|block| &block.parameters).enumerate().skip(1) {
            for (position, &parameter) in parameters.iter().enumerate() {
                if graph[parameter].types.only() != Some(types::DOUBLE) || compared.contains(&parameter) {
                    continue;
                }
                let is_old = |value| !new.contains_key(&value) && graph.constant(value).is_none();
                let copies = seen.contains(&parameter) && incoming(graph, flow, block, position).any(is_old);
                let state = incoming(graph, flow, block, position).find_map(|value| new.get(&value)).cloned();
                if let Some(state) = state.filter(|_| !copies || flow.loop_at(block).is_some()) {
                    new.insert(parameter, state.clone());
                    chosen.insert(parameter, state);
                }
            }
        }
        if chosen.len() == before {
            return chosen;
        }
    }
}

fn split_parameters(graph: &mut Graph, flow: &Flow) {
    let chosen = worth_splitting(graph, flow);
    for block in 0..graph.blocks.len() {
        for position in (0..graph.blocks[block].parameters.len()).rev() {
            let parameter = graph.blocks[block].parameters[position];
            let Some(state) = chosen.get(&parameter) else { continue };
            for &from in &flow.predecessors[block] {
                let (double, halves) = (graph.blocks[from].end().operands[position], [graph.bits(), graph.bits()]);
                let load = |half: u32| Inst::new(Op::Load(Word::Half(half)), &[double], &[halves[half as usize]], None);
                graph.blocks[from].insert_before_end([load(0), load(1)]);
                let operands = &mut graph.blocks[from].end_mut().operands;
                operands.remove(position);
                operands.extend(halves);
            }
            let words = [graph.word(DOUBLE_BYTES), graph.bits(), graph.bits()];
            let block = &mut graph.blocks[block];
            block.parameters.remove(position);
            block.parameters.extend(&words[1..]);
            block.insts.insert(0, Inst::new(Op::New(types::DOUBLE), &words, &[parameter], state.clone()));
        }
    }
}

/// Gives a double that is seen in one block only, and more rarely than it is made, a twin in that block.
pub fn sink(mut graph: Graph) -> Graph {
    let flow = Flow::of(&graph);
    let mut boxes: HashMap<Value, (BlockId, Inst, Vec<BlockId>)> = HashMap::new();
    for (index, block) in graph.blocks.iter().enumerate() {
        for inst in &block.insts {
            for operand in inst.operands.iter().filter(|_| !matches!(inst.op, Op::Load(_))) {
                boxes.entry(*operand).and_modify(|(.., users)| users.push(index));
            }
            if is_box(inst) {
                boxes.insert(inst.results[0], (index, inst.clone(), Vec::new()));
            }
        }
    }
    boxes.retain(|_, (home, _, users)| {
        users.dedup();
        matches!(users[..], [user] if flow.frequency[user] < flow.frequency[*home] && flow.depth[user] <= flow.depth[*home])
    });
    let mut twins: HashMap<Value, Value> = HashMap::new();
    graph.rewrite(|graph, _, mut inst, out| {
        let is_load = matches!(inst.op, Op::Load(_));
        for operand in inst.operands.iter_mut().filter(|_| !is_load) {
            let Some((_, made, _)) = boxes.get(operand) else { continue };
            *operand = *twins.entry(*operand).or_insert_with(|| {
                let twin = graph.value(Kind::Tagged, Types::one(types::DOUBLE));
                out.push(Inst { results: Values::from_slice(&[twin]), ..made.clone() });
                twin
            });
        }
        out.push(inst);
    });
    graph
}
