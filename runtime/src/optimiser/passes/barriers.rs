//! Takes the write barrier off the stores of values that cannot be young, and to objects that cannot be old.

use std::collections::HashMap;

use crate::abi::types;
use crate::ir::{BlockId, Cond, Flow, Graph, Kind, Op, Types, Value, Word};

pub fn run(mut graph: Graph) -> Graph {
    let flow = Flow::of(&graph);
    let tests_tag = Op::Guard(Cond::Is(Types::integer()));
    let never_young = Types::of([types::SMALL_INTEGER, types::NIL, types::FALSE, types::TRUE]);
    // At the end of each block: the object that was made after the last collection that there may have been.
    let mut leaving: Vec<Option<Value>> = Vec::new();
    // The blocks that have found each value to be a small integer.
    let mut integers: HashMap<Value, Vec<BlockId>> = HashMap::new();
    for block in 0..graph.blocks.len() {
        let mut newest = if let [from] = flow.predecessors[block][..] { leaving[from] } else { None };
        graph.rewrite_block(block, |graph, mut inst, out| {
            if let (&Op::Store(word), &[object, .., value]) = (&inst.op, &inst.operands[..]) {
                let is_old = graph[value].kind != Kind::Tagged || graph[value].types.without(&never_young).is_empty();
                let is_integer =
                    integers.get(&value).is_some_and(|all| all.iter().any(|&it| flow.dominates(it, block)));
                if word != Word::Byte && (is_old || is_integer || newest == Some(object)) {
                    inst.op = Op::PlainStore(word);
                }
            } else if matches!(inst.op, Op::Sum { .. } | Op::SumImmediate { .. }) || inst.op == tests_tag {
                inst.operands.iter().for_each(|&operand| integers.entry(operand).or_default().push(block));
            } else if inst.op.may_collect() {
                newest = matches!(inst.op, Op::New(_) | Op::NewArray).then(|| inst.results[0]);
            }
            out.push(inst);
        });
        leaving.push(newest);
    }
    graph
}
