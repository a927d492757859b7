//! Which blocks have a frame, and the order of blocks in memory.

use crate::abi::{RA, frame};
use crate::ir::{Block, BlockId, Flow, Graph, Location, Op};

pub struct Layout {
    /// Whether there is a frame at each block's start, and at its end.
    pub framed: Vec<(bool, bool)>,
    /// Where control really goes from the start of each block, which for most is that block.
    pub leads_to: Vec<BlockId>,
    pub order: Vec<BlockId>,
}

fn slots(block: &Block) -> impl Iterator<Item = Location> {
    let moves = block.insts.iter().flat_map(|inst| &inst.placed).flat_map(|placed| &placed.moves);
    let locations = moves.map(|(to, _)| to).chain(&block.locations);
    locations.copied().filter(|location| matches!(location, Location::Slot(_) | Location::Wide(_)))
}

pub fn frame_bytes(graph: &Graph) -> i32 {
    let (mut words, mut doubles) = (0, 0);
    for slot in graph.blocks.iter().flat_map(slots) {
        match slot {
            Location::Slot(slot) => words = words.max(slot + 1),
            Location::Wide(slot) => doubles = doubles.max(slot + 1),
            _ => {}
        }
    }
    frame::bytes(words + 2 * doubles)
}

impl Layout {
    pub fn of(graph: &Graph, has_home: bool) -> Layout {
        let (flow, count) = (Flow::of(graph), graph.blocks.len());
        let framed = frames(graph, &flow, has_home);
        let mut leads_to: Vec<BlockId> = (0..count).collect();
        for (index, block) in graph.blocks.iter().enumerate().skip(1).rev() {
            if let ([jump], &[next]) = (&block.insts[..], &block.successors[..])
                && jump.placed.as_ref().is_some_and(|placed| placed.moves.is_empty())
                && framed[index].0 == framed[index].1
                && flow.loop_at(index).is_none()
            {
                leads_to[index] = leads_to[next];
            }
        }
        let order = chains(graph, &flow, &leads_to);
        Layout { framed, leads_to, order }
    }
}

/// A frame is built as late as it can be, and stays until the activation ends.
fn frames(graph: &Graph, flow: &Flow, has_home: bool) -> Vec<(bool, bool)> {
    let needs = |block: &Block| {
        slots(block).next().is_some() || block.insts.iter().any(|inst| inst.op.calls() && !leaves_ra(&inst.op))
    };
    let mut framed: Vec<(bool, bool)> = graph.blocks.iter().map(|block| (false, has_home || needs(block))).collect();
    loop {
        let before = framed.clone();
        for (index, block) in graph.blocks.iter().enumerate() {
            framed[index].0 = flow.predecessors[index].iter().any(|&from| framed[from].1);
            framed[index].1 |= framed[index].0 || matches!(block.successors[..], [next] if framed[next].0);
        }
        if framed == before {
            return framed;
        }
    }
}

fn leaves_ra(op: &Op) -> bool {
    matches!(op, Op::Double(arithmetic) if arithmetic.return_register() != RA)
}

/// After Pettis and Hansen (1990). A predicted branch costs the same whether taken or not, so jumps become fall-throughs
/// first. That puts the test of a loop at its bottom.
fn chains(graph: &Graph, flow: &Flow, leads_to: &[BlockId]) -> Vec<BlockId> {
    let real = || (0..graph.blocks.len()).filter(|&block| leads_to[block] == block);
    let mut edges = Vec::new();
    for from in real() {
        for &to in &graph.blocks[from].successors {
            let (jumps, exits) = (graph.blocks[from].successors.len() == 1, flow.depth[to] < flow.depth[from]);
            let weight = if jumps { 3.0 * flow.frequency[from] } else { flow.frequency[to] };
            edges.push((weight * if exits || leads_to[to] != to { 0.5 } else { 1.0 }, from, leads_to[to]));
        }
    }
    edges.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut next, mut follows) = (vec![None; leads_to.len()], vec![false; leads_to.len()]);
    // For each end of a chain, the other.
    let mut other_end: Vec<BlockId> = (0..leads_to.len()).collect();
    for (_, from, to) in edges {
        if next[from].is_none() && !follows[to] && other_end[from] != to {
            let (head, tail) = (other_end[from], other_end[to]);
            (next[from], follows[to], other_end[head], other_end[tail]) = (Some(to), true, tail, head);
        }
    }
    let mut heads: Vec<BlockId> = real().filter(|&block| !follows[block]).collect();
    heads.sort_by_key(|&head| graph.blocks[head].is_rare || head != 0 && graph.blocks[head].end().op == Op::Deoptimise);
    heads.into_iter().flat_map(|head| std::iter::successors(Some(head), |&block| next[block])).collect()
}
