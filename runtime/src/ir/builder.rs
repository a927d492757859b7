//! Adds to a graph along paths, and knows what holds on each. The optimised forms of primitives are written with it.

use std::collections::{HashMap, HashSet};

use picmode_isa::Op as Machine;

use super::facts::{Fact, Facts};
use super::graph::{BlockId, Graph, Inst, Kind};
use super::op::{Cond, Direct, Op, Word};
use super::state::State;
use super::types::Types;
use super::value::{Value, Values};
use crate::abi::{Type, object, types};
use crate::code::Services;
use crate::feedback::TypeProfile;
use crate::program::{Assumption, Constant, Lookup, Message, Program};

/// One way to a point of the code.
#[derive(Clone, Default)]
pub struct Path {
    pub block: BlockId,
    /// The slots and the stack of the innermost activation.
    pub entries: Vec<Value>,
    pub facts: Facts,
    /// The block of the last call on it that may run Smalltalk.
    pub called_in: Option<BlockId>,
}

impl Path {
    pub fn pop(&mut self, count: usize) -> Vec<Value> {
        self.entries.split_off(self.entries.len() - count)
    }
}

/// Paths at the end of a send, each with the answer that is still to be pushed.
pub type Answers = Vec<(Path, Value)>;

/// A send that is being built.
pub struct CallSite {
    pub message: Message,
    pub operands: Vec<Value>,
    pub lookup: Lookup,
    pub seen: TypeProfile,
    /// Whether a guard may stand in for the cases that have not been seen.
    pub guesses: bool,
    /// The states for running the send again, and for taking its answer.
    pub before: State,
    pub after: State,
}

pub struct GraphBuilder<'p> {
    pub program: &'p Program,
    pub graph: Graph,
    pub assumptions: HashSet<Assumption>,
    /// In instructions that take time.
    pub size: usize,
    /// What each Boolean made here says.
    conditions: HashMap<Value, (Cond, Values)>,
}

impl<'p> GraphBuilder<'p> {
    pub fn new(program: &'p Program, services: Services) -> GraphBuilder<'p> {
        let (assumptions, conditions) = Default::default();
        GraphBuilder { program, graph: Graph::new(services), assumptions, size: 0, conditions }
    }

    pub fn types(&self, path: &Path, value: Value) -> Types {
        path.facts.get(value, &|value| Fact::declared(&self.graph, value)).types
    }

    /// The types of argument to expect with this type of receiver. `None` if there is no telling.
    pub(super) fn expected_arguments(&self, site: &CallSite, receiver: Type, path: &Path) -> Option<Vec<Type>> {
        let known = self.types(path, site.operands[1]);
        if let Some(only) = known.only() {
            return Some(vec![only]);
        }
        let seen = site.seen.pairs.iter().filter(|&&(first, second)| first == receiver && known.contains(second));
        let seen: Vec<Type> = seen.map(|&(_, argument)| argument).collect();
        site.guesses.then(|| if seen.is_empty() { vec![receiver] } else { seen })
    }

    pub fn push(&mut self, path: &Path, inst: Inst) {
        self.size += usize::from(!matches!(inst.op, Op::Jump | Op::Assume | Op::Checkpoint));
        self.graph.blocks[path.block].insts.push(inst);
    }

    pub fn effect(&mut self, path: &Path, op: Op, operands: &[Value], state: Option<State>) {
        self.push(path, Inst::new(op, operands, &[], state));
    }

    pub fn compute(&mut self, path: &Path, op: Op, operands: &[Value], types: Types, state: Option<State>) -> Value {
        let is_plain = types == Types::integer() || matches!(op, Op::Boolean(_));
        let result = self.graph.value(if is_plain { Kind::Bits } else { Kind::Tagged }, types);
        self.push(path, Inst::new(op, operands, &[result], state));
        result
    }

    pub fn new_object(&mut self, path: &Path, ty: Type, words: &[Value], state: &State) -> Value {
        self.compute(path, Op::New(ty), words, Types::one(ty), Some(state.for_backtrace()))
    }

    /// An array whose length is the site's argument. The code gives up unless that is below the tagged `limit`.
    pub fn new_array(&mut self, path: &mut Path, site: &CallSite, limit: u32) -> Value {
        let bounds = [site.operands[1], self.graph.word(limit)];
        self.guard(path, Cond::Is(Types::integer()), &bounds[..1], &site.before);
        self.guard(path, Cond::Ltu, &bounds, &site.before);
        self.compute(path, Op::NewArray, &bounds[..1], Types::one(types::ARRAY), Some(site.after.for_backtrace()))
    }

    /// An instruction whose result is no value of Smalltalk.
    pub fn bits(&mut self, path: &Path, op: Op, operands: &[Value]) -> Value {
        let result = self.graph.bits();
        self.push(path, Inst::new(op, operands, &[result], None));
        result
    }

    pub fn alu(&mut self, path: &Path, op: Machine, value: Value, constant: u32) -> Value {
        let constant = self.graph.word(constant);
        self.bits(path, Op::Alu(op), &[value, constant])
    }

    pub fn length(&mut self, path: &Path, object: Value) -> Value {
        self.compute(path, Op::Load(Word::Length), &[object], Types::integer(), None)
    }

    pub fn boolean(&mut self, path: &Path, cond: Cond, operands: &[Value]) -> Value {
        let result = self.compute(path, Op::Boolean(cond.clone()), operands, Types::booleans(), None);
        self.conditions.insert(result, (cond, operands.into()));
        result
    }

    /// A constant, with what never changes of it.
    pub fn constant(&mut self, object: object::Value) -> Value {
        let Some(&Constant { ty, words }) = self.program.constant(object) else { return self.graph.word(object.0) };
        let value = self.graph.object(object, ty);
        let fixed: &[Word] = match ty {
            types::DOUBLE => &[Word::Length, Word::Half(0), Word::Half(1)],
            types::STRING | types::SYMBOL => &[Word::Length, Word::Raw],
            types::ARRAY => &[Word::Length],
            _ => &[],
        };
        for (&word, content) in fixed.iter().zip(words) {
            let content = self.graph.word(content);
            self.graph.fixed_words.insert((value, word), content);
        }
        value
    }

    pub fn call(&mut self, site: &CallSite, callee: Direct, types: Types, mut path: Path) -> (Path, Value) {
        let op = Op::Call(callee);
        path.called_in = if op.runs_smalltalk() { Some(path.block) } else { path.called_in };
        let state = if op.runs_smalltalk() { site.after.clone() } else { site.after.for_backtrace() };
        let answer = self.compute(&path, op, &site.operands, types, Some(state));
        (path, answer)
    }

    /// Leaves it a send.
    pub fn send(&mut self, site: &CallSite, mut path: Path) -> (Path, Value) {
        path.called_in = Some(path.block);
        let op = Op::Send(site.message.clone(), site.lookup);
        let answer = self.compute(&path, op, &site.operands, Types::any(), Some(site.after.clone()));
        (path, answer)
    }

    fn learnt(&self, path: &Path, cond: &Cond, operands: &[Value], truth: bool) -> Option<Facts> {
        let mut facts = path.facts.clone();
        facts.learn(&self.graph, cond, operands, truth, &|value| Fact::declared(&self.graph, value)).then_some(facts)
    }

    pub fn guard(&mut self, path: &mut Path, cond: Cond, operands: &[Value], state: &State) {
        if self.learnt(path, &cond, operands, false).is_some() {
            path.facts.learn(&self.graph, &cond, operands, true, &|value| Fact::declared(&self.graph, value));
            self.effect(path, Op::Guard(cond), operands, Some(state.clone()));
        }
    }

    pub fn give_up(&mut self, path: Path, state: State) {
        self.effect(&path, Op::Deoptimise, &[], Some(state));
    }

    /// The paths on which a condition holds and does not, as far as each is possible. At least one is returned.
    pub fn fork(&mut self, path: Path, cond: Cond, operands: &[Value]) -> [Option<Path>; 2] {
        let [yes, no] = [true, false].map(|truth| self.learnt(&path, &cond, operands, truth));
        let (Some(yes), Some(no)) = (yes.clone(), no) else {
            return if yes.is_some() { [Some(path), None] } else { [None, Some(path)] };
        };
        // A branch on a Boolean that was made here is a branch on what it says.
        let truth = [false, true].into_iter().find(|&truth| cond == Cond::Is(Types::one(types::boolean(truth))));
        let (test, swaps): ((Cond, Values), _) = match truth.zip(self.conditions.get(&operands[0])) {
            Some((truth, says)) => (says.clone(), !truth),
            None => ((cond, operands.into()), false),
        };
        self.effect(&path, Op::Branch(test.0.clone()), &test.1, None);
        let mut paths =
            [yes, no].map(|facts| Path { block: self.graph.block(), entries: path.entries.clone(), facts, ..path });
        for (path, truth) in paths.iter_mut().zip([!swaps, swaps]) {
            path.facts.learn(&self.graph, &test.0, &test.1, truth, &|value| Fact::declared(&self.graph, value));
        }
        let successors = [paths[usize::from(swaps)].block, paths[usize::from(!swaps)].block];
        self.graph.blocks[path.block].successors = successors.into();
        paths.map(Some)
    }

    pub fn jump(&mut self, path: &Path, to: BlockId, passed: &[Value]) {
        self.effect(path, Op::Jump, passed, None);
        self.graph.blocks[path.block].successors.push(to);
    }

    pub fn merge(&mut self, mut paths: Vec<Path>) -> Option<Path> {
        if paths.len() < 2 {
            return paths.pop();
        }
        let mut merged = Path { block: self.graph.block(), ..paths[0].clone() };
        merged.called_in = paths.iter().filter_map(|path| path.called_in).max();
        paths[1..].iter().for_each(|path| merged.facts.meet(&path.facts));
        let differs = |&entry: &usize| paths.iter().any(|path| path.entries[entry] != paths[0].entries[entry]);
        let varying: Vec<usize> = (0..merged.entries.len()).filter(differs).collect();
        for &entry in &varying {
            let types = paths.iter().map(|path| self.types(path, path.entries[entry])).reduce(|a, b| a.union(&b));
            merged.entries[entry] = self.graph.value(Kind::Tagged, types.unwrap_or_else(Types::any));
            self.graph.blocks[merged.block].parameters.push(merged.entries[entry]);
        }
        for path in &paths {
            self.jump(path, merged.block, &varying.iter().map(|&entry| path.entries[entry]).collect::<Vec<_>>());
        }
        Some(merged)
    }
}
