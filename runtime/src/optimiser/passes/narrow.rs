//! Finds each value's types and range, and removes the type, tag, overflow and bounds checks that cannot fail.
//!
//! It is optimistic: a block counts only once an edge to it can be taken, and a loop's parameters start from the values
//! that enter it, and widen until a pass over the loop changes none. Each loop settles before what follows it is looked at,
//! so a row of loops costs no more than their sum.

use crate::abi::{MAX_LENGTH, types};
use crate::ir::{BlockId, Cond, Fact, Facts, Flow, Graph, Inst, Op, Types, Value, Word};
use crate::routines::numbers::operations::Binary;

struct Analysis {
    flow: Flow,
    /// What holds of each value wherever it is used.
    base: Vec<Option<Fact>>,
    /// What holds at the start of a branch's successor, and at the end of a block that jumps.
    entering: Vec<Option<Facts>>,
    leaving: Vec<Option<(Facts, Vec<Fact>)>>,
    /// For each loop's header, whether a back edge has widened a parameter since the pass over it began.
    widened: Vec<bool>,
    /// `None` for a block that cannot be reached.
    rewrites: Vec<Option<Vec<Rewrite>>>,
}

/// What becomes of an instruction.
enum Rewrite {
    Stays,
    Is(bool),
    Becomes(Op, [Value; 2]),
}

pub fn run(mut graph: Graph) -> Graph {
    graph.word(0);
    let (blocks, base) = (graph.blocks.len(), vec![None; graph.values.len()]);
    let mut analysis = Analysis {
        flow: Flow::of(&graph),
        base,
        entering: vec![None; blocks],
        leaving: vec![None; blocks],
        widened: vec![false; blocks],
        rewrites: (0..blocks).map(|_| None).collect(),
    };
    analysis.visit(&graph, &Vec::from_iter(0..blocks), 0);
    for (block, rewrites) in std::mem::take(&mut analysis.rewrites).into_iter().enumerate() {
        let Some(mut rewrites) = rewrites.map(Vec::into_iter) else { continue };
        for parameter in graph.blocks[block].parameters.clone().into_iter().filter(|_| block != 0) {
            analysis.conclude(&mut graph, parameter);
        }
        graph.rewrite_block(block, |graph, mut inst, out| {
            match rewrites.next().unwrap_or(Rewrite::Stays) {
                Rewrite::Is(truth) => return graph.decide(block, inst, truth, out),
                Rewrite::Becomes(op, operands) => {
                    inst.state = inst.state.filter(|_| op.checks());
                    (inst.op, inst.operands) = (op, operands[..].into());
                }
                Rewrite::Stays => {}
            }
            if matches!(inst.op, Op::Integer { checked: false, .. }) {
                analysis.conclude(graph, inst.results[0]);
            }
            out.push(inst);
        });
    }
    graph
}

impl Analysis {
    fn base<'a>(&'a self, graph: &'a Graph) -> impl Fn(Value) -> Fact {
        |value| self.base.get(value.index()).cloned().flatten().unwrap_or_else(|| Fact::declared(graph, value))
    }

    fn conclude(&self, graph: &mut Graph, value: Value) {
        let Some(fact) = &self.base[value.index()] else { return };
        graph.values[value.index()].types = fact.types.clone();
        if let Some(constant) = fact.constant(graph) {
            graph.replace(value, constant);
        }
    }

    /// One pass over blocks that are in `depth` loops, in which each further loop is repeated until it settles.
    fn visit(&mut self, graph: &Graph, blocks: &[BlockId], depth: u32) {
        for &block in blocks {
            if self.flow.depth[block] == depth {
                self.rewrites[block] = self.block(graph, block);
            } else if let Some(inner) = self.flow.loop_at(block).filter(|_| self.flow.depth[block] == depth + 1) {
                let inner = inner.blocks.clone();
                self.widened[block] = true;
                while std::mem::take(&mut self.widened[block]) {
                    self.visit(graph, &inner, depth + 1);
                }
            }
        }
    }

    /// `None` if the block cannot be reached.
    fn enter(&mut self, graph: &Graph, block: BlockId) -> Option<Facts> {
        if block == 0 || self.entering[block].is_some() {
            return Some(self.entering[block].take().unwrap_or_default());
        }
        let mut arrivals = self.flow.forward(block).filter_map(|from| self.leaving[from].as_ref());
        let (mut facts, mut passed) = arrivals.next()?.clone();
        for (other, theirs) in arrivals {
            facts.meet(other);
            passed.iter_mut().zip(theirs).for_each(|(fact, theirs)| *fact = fact.union(theirs));
        }
        let is_loop = self.flow.loop_at(block).is_some();
        for (&parameter, fact) in graph.blocks[block].parameters.iter().zip(passed) {
            let fact = fact.intersect(&Fact::declared(graph, parameter));
            let base = &mut self.base[parameter.index()];
            *base = Some(base.as_ref().filter(|_| is_loop).map_or(fact.clone(), |old| widen(old, &fact)));
        }
        Some(facts)
    }

    fn block(&mut self, graph: &Graph, block: BlockId) -> Option<Vec<Rewrite>> {
        self.leaving[block] = None;
        let (mut facts, mut rewrites) = (self.enter(graph, block)?, Vec::new());
        for inst in &graph.blocks[block].insts {
            let rewrite = match &inst.op {
                Op::Guard(cond) | Op::Branch(cond) | Op::Boolean(cond) => {
                    self.test(graph, block, inst, cond, &mut facts)
                }
                Op::Jump => self.jump(graph, block, std::mem::take(&mut facts)),
                Op::Assume => {
                    facts.learn(graph, &Cond::Ge, &[inst.operands[1], inst.operands[0]], true, &self.base(graph));
                    Rewrite::Stays
                }
                Op::Load(Word::Length) => {
                    self.base[inst.results[0].index()] = Some(Fact::between(0, MAX_LENGTH.into()));
                    Rewrite::Stays
                }
                &Op::Integer { operation, checked, .. } => self.integer(graph, inst, operation, checked, &facts),
                _ => Rewrite::Stays,
            };
            let fails = matches!((&inst.op, &rewrite), (Op::Guard(_), Rewrite::Is(false)));
            rewrites.push(rewrite);
            if fails {
                break;
            }
        }
        Some(rewrites)
    }

    fn test(&mut self, graph: &Graph, block: BlockId, inst: &Inst, cond: &Cond, facts: &mut Facts) -> Rewrite {
        let base = self.base(graph);
        let [yes, no] = [true, false].map(|truth| {
            let mut facts = facts.clone();
            facts.learn(graph, cond, &inst.operands, truth, &base).then_some(facts)
        });
        let rewrite = match (&yes, &no, cond, &inst.operands[..]) {
            (None, ..) => Rewrite::Is(false),
            (_, None, ..) => Rewrite::Is(true),
            // `index` tests both bounds and gives the address, for less than a test of one.
            (_, _, Cond::Index, operands)
                if graph.services.groups.index && operands.iter().all(|&it| graph.constant(it).is_none()) =>
            {
                Rewrite::Stays
            }
            (_, _, Cond::Index, &[index, length]) if facts.get(index, &base).is_integer() => {
                let zero = graph.known_word(0).expect("made at the start");
                match (facts.get(index, &base).low > 0, facts.at_most(index, length, &base)) {
                    (true, _) => Rewrite::Becomes(Op::Guard(Cond::Ge), [length, index]),
                    (_, true) => Rewrite::Becomes(Op::Guard(Cond::Lt), [zero, index]),
                    _ => Rewrite::Stays,
                }
            }
            _ => Rewrite::Stays,
        };
        drop(base);
        match (&inst.op, &graph.blocks[block].successors[..]) {
            (Op::Guard(_), _) => *facts = yes.unwrap_or_default(),
            (Op::Branch(_), &[first, second]) => {
                // Facts that allow neither way belong to code that never runs, which still has to lead somewhere.
                self.entering[second] = no.or_else(|| yes.is_none().then(|| facts.clone()));
                self.entering[first] = yes;
            }
            _ => {}
        }
        rewrite
    }

    fn jump(&mut self, graph: &Graph, block: BlockId, facts: Facts) -> Rewrite {
        let (next, base) = (graph.blocks[block].successors[0], self.base(graph));
        let passed: Vec<Fact> =
            graph.blocks[block].end().operands.iter().map(|&value| facts.get(value, &base)).collect();
        drop(base);
        if next > block {
            self.leaving[block] = Some((facts, passed));
            return Rewrite::Stays;
        }
        for (&parameter, fact) in graph.blocks[next].parameters.iter().zip(passed) {
            let old = self.base[parameter.index()].as_mut().expect("the header came first");
            let new = widen(old, &fact.intersect(&Fact::declared(graph, parameter)));
            self.widened[next] |= std::mem::replace(old, new) != *old;
        }
        Rewrite::Stays
    }

    fn integer(&mut self, graph: &Graph, inst: &Inst, operation: Binary, checked: bool, facts: &Facts) -> Rewrite {
        let operands = [inst.operands[0], inst.operands[1]];
        let [a, b] = operands.map(|value| facts.get(value, &self.base(graph)));
        let (low, high) = range(operation, &a, &b);
        let fits = Fact::LOWEST <= low && high <= Fact::HIGHEST;
        let fact = Some(Fact::between(low, high)).filter(|fact| (fits || checked) && !fact.types.is_empty());
        self.base[inst.results[0].index()] = Some(fact.unwrap_or(Fact::of(Types::integer())));
        let divides = matches!(operation, Binary::Divide | Binary::Modulo | Binary::Remainder);
        Rewrite::Becomes(Op::Integer { operation, checked: checked && !fits, natural: divides && a.low >= 0 }, operands)
    }
}

fn widen(old: &Fact, new: &Fact) -> Fact {
    let mut both = old.union(new);
    if old.types.contains(types::SMALL_INTEGER) {
        both.low = if both.low < old.low { Fact::LOWEST } else { both.low };
        both.high = if both.high > old.high { Fact::HIGHEST } else { both.high };
    }
    both
}

/// Bounds of the exact result as a tagged word, given the guards that precede each operation.
fn range(operation: Binary, a: &Fact, b: &Fact) -> (i64, i64) {
    let corners = |combine: fn(i64, i64) -> i64| {
        let all = [(a.low, b.low), (a.low, b.high), (a.high, b.low), (a.high, b.high)].map(|(a, b)| combine(a, b / 2));
        (all.into_iter().fold(i64::MAX, i64::min), all.into_iter().fold(i64::MIN, i64::max))
    };
    let below_divisor = (b.high - 2).max(0);
    match operation {
        Binary::Add => (a.low + b.low, a.high + b.high),
        Binary::Subtract => (a.low - b.high, a.high - b.low),
        Binary::Multiply => corners(|a, b| a * b),
        Binary::ShiftLeft => corners(|a, count| a << count.clamp(0, 31)),
        Binary::ShiftRight => (0, (a.high.max(0) >> (b.low / 2).clamp(0, 31)) & !1),
        Binary::Divide => corners(|a, divisor| a / 2 / divisor.max(1) * 2),
        Binary::Modulo => (0, below_divisor),
        Binary::Remainder => (if a.low < 0 { -below_divisor } else { 0 }, below_divisor),
        Binary::And if a.low >= 0 || b.low >= 0 => {
            (0, [a, b].into_iter().filter(|fact| fact.low >= 0).map(|fact| fact.high).fold(i64::MAX, i64::min))
        }
        Binary::Xor if a.low >= 0 && b.low >= 0 => {
            (0, ((a.high | b.high | 1) as u64 + 1).next_power_of_two() as i64 - 2)
        }
        _ => (Fact::LOWEST, Fact::HIGHEST),
    }
}
