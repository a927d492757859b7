//! Liveness, as the distance to each value's next use in a register (Braun and Hack, 2009).

use std::collections::BTreeMap;

use super::conventions::convention;
use crate::abi::object;
use crate::ir::{BlockId, Flow, Graph, Inst, Kind, Op, Value};

pub type Distance = u32;
/// What a call adds: a value that is used only after one gains nothing from a register.
pub const CALL: Distance = 1_000;
/// What leaving a loop adds.
pub const EXIT: Distance = 100_000;
/// Of a value that only states need, and for which the frame will do.
const NEVER: Distance = 1 << 28;

pub type Live = BTreeMap<Value, Distance>;

pub struct Uses {
    /// At the start of each block, its parameters included.
    pub entering: Vec<Live>,
}

/// Whether the value has to be put somewhere.
pub fn needs_place(graph: &Graph, value: Value) -> bool {
    match graph[value].kind {
        Kind::Constant(word) => graph.services.register_of(object::Value(word)).is_none(),
        Kind::Virtual(_) => false,
        Kind::Tagged | Kind::Bits | Kind::Double => true,
    }
}

fn length(inst: &Inst) -> Distance {
    if inst.op.calls() { CALL } else { 1 }
}

impl Uses {
    pub fn of(graph: &Graph, flow: &Flow) -> Uses {
        let mut uses = Uses { entering: vec![Live::new(); graph.blocks.len()] };
        let mut stale = vec![true; graph.blocks.len()];
        while stale.contains(&true) {
            for block in (0..graph.blocks.len()).rev() {
                if std::mem::take(&mut stale[block]) {
                    let live = uses.walk(graph, flow, block, |_, _| ());
                    if std::mem::replace(&mut uses.entering[block], live) != uses.entering[block] {
                        flow.predecessors[block].iter().for_each(|&from| stale[from] = true);
                    }
                }
            }
        }
        uses
    }

    /// Goes through a block backwards, and shows `visit` what is live after each instruction, by distance from the
    /// block's start.
    pub fn walk(&self, graph: &Graph, flow: &Flow, block: BlockId, mut visit: impl FnMut(&Inst, &Live)) -> Live {
        let (insts, mut live) = (&graph.blocks[block].insts, Live::new());
        let mut position: Distance = insts.iter().map(length).sum();
        for &next in &graph.blocks[block].successors {
            let way = position + if flow.depth[next] < flow.depth[block] { EXIT } else { 0 };
            let passes = self.entering[next].iter().filter(|(value, _)| !graph.blocks[next].parameters.contains(value));
            for (&value, distance) in passes {
                let nearest = live.entry(value).or_insert(NEVER);
                *nearest = (distance + way).min(*nearest);
            }
            // A constant is worth keeping only within reach.
            live.retain(|&value, distance| graph.constant(value).is_none() || *distance % EXIT < position + CALL / 8);
        }
        for inst in insts.iter().rev() {
            visit(inst, &live);
            position -= length(inst);
            for result in &inst.results {
                live.remove(result);
            }
            let is_held = |&&value: &&Value| matches!(graph[value].kind, Kind::Tagged | Kind::Bits | Kind::Double);
            for &value in inst.kept().iter().filter(is_held) {
                live.entry(value).or_insert(NEVER);
            }
            // What is only moved to a place of another's choosing is as quickly made there.
            let is_moved = convention(inst).is_some() || inst.op == Op::Jump;
            let wanted = |&&value: &&Value| needs_place(graph, value) && !(is_moved && graph.constant(value).is_some());
            live.extend(inst.operands.iter().filter(wanted).map(|&value| (value, position)));
        }
        live
    }
}
