//! Gives the sum of an object and an offset an instruction of its own, which neighbouring loads and stores share.
//!
//! The collector knows nothing of such an address, so none is used after a collection that there may have been, nor after a
//! join.

use picmode_isa::Op as Machine;

use crate::ir::{Flow, Graph, Inst, Op, Value};

/// Keeping more would cost registers.
const MAX_KEPT: usize = 4;

pub fn run(mut graph: Graph) -> Graph {
    let (flow, zero) = (Flow::of(&graph), graph.word(0));
    let mut leaving: Vec<Vec<([Value; 2], Value)>> = Vec::new();
    for block in 0..graph.blocks.len() {
        let mut known = if let [from] = flow.predecessors[block][..] { leaving[from].clone() } else { Vec::new() };
        graph.rewrite_block(block, |graph, mut inst, out| {
            if matches!(inst.op, Op::Load(word) | Op::Store(word) | Op::PlainStore(word) if word.takes_index())
                && inst.operands[1] != zero
            {
                let parts = [inst.operands[0], inst.operands[1]];
                let address = known.iter().find(|(of, _)| *of == parts).map(|(_, address)| *address);
                inst.operands[0] = address.unwrap_or_else(|| {
                    let address = graph.bits();
                    out.push(Inst::new(Op::Alu(Machine::Add), &parts, &[address], None));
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
