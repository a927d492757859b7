//! The shape of a graph: predecessors, dominators, loops, and how often each block is expected to run.

use super::graph::{BlockId, Graph};
use super::op::Op;

/// How many turns a loop is expected to make.
const TURNS: f32 = 8.0;
const RARE: f32 = 0.02;

pub struct Loop {
    pub header: BlockId,
    pub preheader: BlockId,
    pub latches: Vec<BlockId>,
    /// In order, those of inner loops included.
    pub blocks: Vec<BlockId>,
}

pub struct Flow {
    /// In order, so back edges come last.
    pub predecessors: Vec<Vec<BlockId>>,
    /// In the order of their headers, so outer ones come first.
    pub loops: Vec<Loop>,
    /// How many loops each block is in.
    pub depth: Vec<u32>,
    /// For each run of the first block.
    pub frequency: Vec<f32>,
    /// Each block's place in a walk of the dominator tree, and the end of its subtree.
    subtree: Vec<(usize, usize)>,
}

impl Flow {
    pub fn of(graph: &Graph) -> Flow {
        let count = graph.blocks.len();
        let mut predecessors = vec![Vec::new(); count];
        for (from, block) in graph.blocks.iter().enumerate() {
            block.successors.iter().for_each(|&to| predecessors[to].push(from));
        }
        let loops = find_loops(&predecessors);
        let mut depth = vec![0; count];
        loops.iter().flat_map(|found| &found.blocks).for_each(|&block| depth[block] += 1);
        let subtree = number_dominators(&predecessors);
        let mut flow = Flow { predecessors, loops, depth, frequency: vec![0.0; count], subtree };
        flow.estimate(graph);
        flow
    }

    pub fn dominates(&self, above: BlockId, below: BlockId) -> bool {
        (self.subtree[above].0..self.subtree[above].1).contains(&self.subtree[below].0)
    }

    pub fn loop_at(&self, header: BlockId) -> Option<&Loop> {
        self.loops.binary_search_by_key(&header, |found| found.header).ok().map(|index| &self.loops[index])
    }

    pub fn forward(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        self.predecessors[block].iter().copied().filter(move |&from| from < block)
    }

    fn estimate(&mut self, graph: &Graph) {
        self.frequency[0] = 1.0;
        for (from, block) in graph.blocks.iter().enumerate() {
            self.frequency[from] *= if self.loop_at(from).is_some() { TURNS } else { 1.0 };
            let weight = |to: BlockId| match &graph.blocks[to] {
                block if block.end().op == Op::Deoptimise => RARE * RARE,
                block if block.is_rare => RARE,
                _ if self.depth[to] < self.depth[from] => 1.0 / (TURNS - 1.0),
                _ => 1.0,
            };
            let total: f32 = block.successors.iter().map(|&to| weight(to)).sum();
            for &to in block.successors.iter().filter(|&&to| to > from) {
                self.frequency[to] += self.frequency[from] * weight(to) / total;
            }
        }
    }
}

fn find_loops(predecessors: &[Vec<BlockId>]) -> Vec<Loop> {
    let mut last_loop = vec![usize::MAX; predecessors.len()];
    let headers = predecessors.iter().enumerate().filter(|(header, from)| from.last() >= Some(header));
    let found = headers.map(|(header, from)| {
        let latches = from[1..].to_vec();
        let (mut blocks, mut wanted) = (vec![header], latches.clone());
        last_loop[header] = header;
        while let Some(block) = wanted.pop() {
            if std::mem::replace(&mut last_loop[block], header) != header {
                blocks.push(block);
                wanted.extend(&predecessors[block]);
            }
        }
        blocks.sort_unstable();
        Loop { header, preheader: from[0], latches, blocks }
    });
    found.collect()
}

/// One pass is enough, since blocks are in order and a back edge leads to a dominator.
fn number_dominators(predecessors: &[Vec<BlockId>]) -> Vec<(usize, usize)> {
    let count = predecessors.len();
    let mut parent = vec![0; count];
    for block in 1..count {
        let common = |mut a: BlockId, mut b: BlockId| {
            while a != b {
                (a, b) = if a > b { (parent[a], b) } else { (a, parent[b]) };
            }
            a
        };
        parent[block] = predecessors[block].iter().copied().filter(|&from| from < block).reduce(common).unwrap_or(0);
    }
    let mut size = vec![1; count];
    (1..count).rev().for_each(|block| size[parent[block]] += size[block]);
    let (mut subtree, mut next) = (vec![(0, count); count], vec![1; count]);
    for block in 1..count {
        let start = next[parent[block]];
        next[parent[block]] += size[block];
        (subtree[block], next[block]) = ((start, start + size[block]), start + 1);
    }
    subtree
}
