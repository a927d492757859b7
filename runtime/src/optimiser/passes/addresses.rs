//! Gives the sum of an object and an offset an instruction of its own, which neighbouring loads and stores share.
//!
//! The collector knows nothing of such an address, so none is used after a collection that there may have been, nor after a
//! join. Where code uses `index`, the check of an element's index gives its address as well.

use std::collections::HashMap;

use picmode_isa::Op as Machine;

use crate::ir::{Flow, Graph, Inst, Op, Value, Word};

/// Keeping more would cost registers.
const MAX_KEPT: usize = 4;

/// An object and an offset, or with `Op::Locate` an index, and their address.
type Known = ((Op, [Value; 2]), Value);

pub fn run(mut graph: Graph) -> Graph {
    let (flow, zero) = (Flow::of(&graph), graph.word(0));
    let is_scaled = |inst: &&Inst| graph.services.groups.index && inst.op == Op::AluImmediate(Machine::Slli, 1);
    let indices: HashMap<Value, Value> =
        graph.insts().filter(is_scaled).map(|it| (it.results[0], it.operands[0])).collect();
    let mut leaving: Vec<Vec<Known>> = Vec::new();
    for block in 0..graph.blocks.len() {
        let mut known = if let [from] = flow.predecessors[block][..] { leaving[from].clone() } else { Vec::new() };
        graph.rewrite_block(block, |graph, mut inst, out| {
            if inst.op == Op::Bound(Word::Length) {
                inst.results.push(graph.bits());
                known.push(((Op::Locate, [inst.operands[0], inst.operands[1]]), inst.results[0]));
            } else if let Op::Load(word) | Op::Store(word) | Op::PlainStore(word) = inst.op
                && word.takes_index()
                && inst.operands[1] != zero
            {
                let parts = match indices.get(&inst.operands[1]).filter(|_| word == Word::Element(-4)) {
                    Some(&index) => (Op::Locate, [inst.operands[0], index]),
                    None => (Op::Alu(Machine::Add), [inst.operands[0], inst.operands[1]]),
                };
                let address = known.iter().find(|(of, _)| *of == parts).map(|(_, address)| *address);
                inst.operands[0] = address.unwrap_or_else(|| {
                    let address = graph.bits();
                    out.push(Inst::new(parts.0.clone(), &parts.1, &[address], None));
                    known.push((parts, address));
                    address
                });
                inst.operands[1] = zero;
                known.drain(..known.len().saturating_sub(MAX_KEPT));
            } else if inst.op.may_collect() || inst.op.calls() {
                known.clear();
            }
            out.push(inst);
        });
        leaving.push(known);
    }
    graph
}
