//! Does away with the objects and homes that nothing outside the graph can see. Their words become values, and each
//! state says how to make them after all.
//!
//! An object inside another counts as seen. It is free in the next run, if the outer one goes in this.

use std::collections::HashMap;

use crate::ir::{BlockId, Flow, Graph, Inst, Kind, Op, State, Types, Value, Values, Word};

/// An object and the position of one of its words.
type Variable = (Value, usize);

struct Replacer {
    flow: Flow,
    /// With the words that each starts with.
    objects: HashMap<Value, Values>,
    /// For each word that is ever stored to, its value at the end of the blocks that store to it or make its object.
    stores: HashMap<Variable, HashMap<BlockId, Value>>,
    at_start: HashMap<(BlockId, Variable), Value>,
    /// What each block's jump has still to pass.
    passed: Vec<Vec<Value>>,
}

fn position(graph: &Graph, object: Value, word: Word) -> Option<usize> {
    word.position_in(graph[object].types.only()?)
}

/// The objects that can go.
pub fn unseen(graph: &Graph) -> HashMap<Value, Values> {
    let made = graph.insts().filter(|inst| matches!(inst.op, Op::New(_) | Op::OpenHome { .. }));
    let mut objects: HashMap<Value, Values> = made.map(|inst| (inst.results[0], inst.operands.clone())).collect();
    for inst in graph.insts() {
        let inside = match inst.op {
            Op::CloseHome => true,
            Op::Load(Word::Global(_)) => false,
            Op::Load(word) | Op::Store(word) => objects
                .get(&inst.operands[0])
                .is_some_and(|words| position(graph, inst.operands[0], word).is_some_and(|at| at < words.len())),
            _ => false,
        };
        inst.operands.iter().skip(inside.into()).for_each(|operand| drop(objects.remove(operand)));
    }
    objects
}

pub fn run(mut graph: Graph) -> Graph {
    let (objects, passed) = (unseen(&graph), vec![Vec::new(); graph.blocks.len()]);
    let (stores, at_start) = Default::default();
    let mut replacer = Replacer { flow: Flow::of(&graph), objects, stores, at_start, passed };
    replacer.find_stores(&graph);
    for block in 0..graph.blocks.len() {
        let mut current = HashMap::new();
        graph.rewrite_block(block, |graph, inst, out| out.extend(replacer.inst(graph, block, inst, &mut current)));
    }
    for (block, values) in graph.blocks.iter_mut().zip(replacer.passed) {
        block.end_mut().operands.extend(values);
    }
    graph
}

impl Replacer {
    /// The word that an instruction reads or writes, if its object goes.
    fn variable(&self, graph: &Graph, inst: &Inst) -> Option<Variable> {
        let (Op::Load(word) | Op::Store(word)) = inst.op else { return None };
        let object = *inst.operands.first().filter(|object| self.objects.contains_key(object))?;
        Some((object, position(graph, object, word)?))
    }

    fn find_stores(&mut self, graph: &Graph) {
        let mut made_in = HashMap::new();
        for (block, inst) in graph.blocks.iter().enumerate().flat_map(|(at, b)| b.insts.iter().map(move |i| (at, i))) {
            match (&inst.op, self.variable(graph, inst)) {
                (Op::New(_), _) => drop(made_in.insert(inst.results[0], block)),
                (Op::Store(_), Some(variable @ (object, position))) => {
                    let first = || HashMap::from([(made_in[&object], self.objects[&object][position])]);
                    self.stores.entry(variable).or_insert_with(first).insert(block, inst.operands[1]);
                }
                _ => {}
            }
        }
    }

    /// Returns the instruction, unless it goes.
    fn inst(
        &mut self,
        graph: &mut Graph,
        block: BlockId,
        mut inst: Inst,
        current: &mut HashMap<Variable, Value>,
    ) -> Option<Inst> {
        let goes = |values: &Values| values.first().is_some_and(|value| self.objects.contains_key(value));
        match (&inst.op, self.variable(graph, &inst)) {
            (Op::Load(_), Some(variable)) => {
                let value = self.read(graph, block, variable, current);
                graph.replace(inst.results[0], value);
            }
            (Op::Store(_), Some(variable)) => drop(current.insert(variable, inst.operands[1])),
            (Op::CloseHome, _) if goes(&inst.operands) => {}
            (op, _) if goes(&inst.results) => {
                let object = inst.results[0];
                graph.values[object.index()].kind = Kind::Virtual(if let Op::New(ty) = op { Some(*ty) } else { None });
                current.extend(inst.operands.iter().enumerate().map(|(position, &word)| ((object, position), word)));
            }
            _ => {
                inst.state.iter_mut().for_each(|state| self.describe(graph, block, state, current));
                return Some(inst);
            }
        }
        None
    }

    fn describe(&mut self, graph: &mut Graph, block: BlockId, state: &mut State, current: &HashMap<Variable, Value>) {
        for index in 0..state.values.len() {
            let object = state.values[index];
            let Some(count) = self.objects.get(&object).map(Values::len) else { continue };
            if state.objects.iter().all(|(described, _)| *described != object) {
                state.objects.push((object, state.values.len()..state.values.len() + count));
                state.values.extend((0..count).map(|position| self.read(graph, block, (object, position), current)));
            }
        }
    }

    fn read(&mut self, graph: &mut Graph, block: BlockId, word: Variable, current: &HashMap<Variable, Value>) -> Value {
        match (current.get(&word), self.stores.contains_key(&word)) {
            (Some(&value), _) => value,
            (None, false) => self.objects[&word.0][word.1],
            (None, true) => self.read_at_start(graph, block, word),
        }
    }

    /// The search of Braun and others (2013), with a list in place of recursion. Each join on the way gets a parameter.
    fn read_at_start(&mut self, graph: &mut Graph, block: BlockId, variable: Variable) -> Value {
        let mut joins = Vec::new();
        let value = self.search(graph, block, variable, &mut joins);
        while let Some(join) = joins.pop() {
            for from in self.flow.predecessors[join].clone() {
                let stored = self.stores[&variable].get(&from).copied();
                let value = stored.unwrap_or_else(|| self.search(graph, from, variable, &mut joins));
                self.passed[from].push(value);
            }
        }
        value
    }

    fn search(&mut self, graph: &mut Graph, mut block: BlockId, variable: Variable, joins: &mut Vec<BlockId>) -> Value {
        while let [from] = self.flow.predecessors[block][..] {
            if let Some(&value) = self.stores[&variable].get(&from) {
                return value;
            }
            block = from;
        }
        *self.at_start.entry((block, variable)).or_insert_with(|| {
            let parameter = graph.value(Kind::Tagged, Types::any());
            graph.blocks[block].parameters.push(parameter);
            joins.push(block);
            parameter
        })
    }
}
