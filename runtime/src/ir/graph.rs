//! Graphs, their blocks and their instructions.

use std::collections::HashMap;

use smallvec::SmallVec;

use super::op::{Op, Stage, Word};
use super::state::State;
use super::types::Types;
use super::value::{Value, Values};
use crate::abi::{Reg, Type, object, types};
use crate::code::Services;

pub type BlockId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// May be a pointer, so the collector must see it.
    Tagged,
    /// Raw bits, or a small integer.
    Bits,
    /// For the FPU.
    Double,
    Constant(u32),
    /// An object, or with `None` a home, that exists only in states.
    Virtual(Option<Type>),
}

#[derive(Clone, Debug)]
pub struct Definition {
    pub kind: Kind,
    /// What holds of the value wherever it is used.
    pub types: Types,
    replaced_by: Option<Value>,
}

/// Where a value is, once registers are allocated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Location {
    Register(Reg),
    /// An entry of the frame.
    Slot(usize),
    /// Two words for a double, counted from the bottom of the frame.
    Wide(usize),
    Constant(u32),
    Virtual(Value),
}

impl Location {
    pub fn holds_double(self) -> bool {
        matches!(self, Location::Wide(_)) || matches!(self, Location::Register(register) if register.is_float())
    }
}

#[derive(Clone, Debug, Default)]
pub struct Placement {
    /// Done one after the other before the instruction, each to its first location from its second.
    pub moves: Vec<(Location, Location)>,
    pub operands: Vec<Location>,
    pub results: Vec<Reg>,
    pub state: Vec<Location>,
    /// All that a collection must update.
    pub roots: Vec<Location>,
}

#[derive(Clone, Debug)]
pub struct Inst {
    pub op: Op,
    pub operands: Values,
    pub results: Values,
    pub state: Option<State>,
    pub placed: Option<Box<Placement>>,
}

impl Inst {
    pub fn new(op: Op, operands: &[Value], results: &[Value], state: Option<State>) -> Inst {
        Inst { op, operands: operands.into(), results: results.into(), state, placed: None }
    }

    pub fn kept(&self) -> &[Value] {
        self.state.as_ref().map_or(&[], |state| &state.values)
    }

    pub fn uses(&self) -> impl Iterator<Item = Value> {
        self.operands.iter().chain(self.kept()).copied()
    }

    /// Whether it can go if nothing uses its results.
    pub fn is_optional(&self) -> bool {
        match self.op {
            Op::Load(_) | Op::New(_) => true,
            Op::Guard(_) | Op::Bound(_) | Op::Sum { .. } | Op::SumImmediate { .. } => false,
            Op::TypeOf => self.state.is_none(),
            _ => self.op.is_repeatable(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub parameters: Vec<Value>,
    /// The last ends the block.
    pub insts: Vec<Inst>,
    pub successors: SmallVec<[BlockId; 2]>,
    pub is_rare: bool,
    /// Of the parameters.
    pub locations: Vec<Location>,
}

impl Block {
    pub fn end(&self) -> &Inst {
        self.insts.last().expect("a block has an end")
    }

    pub fn end_mut(&mut self) -> &mut Inst {
        self.insts.last_mut().expect("a block has an end")
    }

    pub fn insert_before_end(&mut self, insts: impl IntoIterator<Item = Inst>) {
        let end = self.insts.len() - 1;
        self.insts.splice(end..end, insts);
    }
}

#[derive(Clone, Debug)]
pub struct Graph {
    pub stage: Stage,
    pub blocks: Vec<Block>,
    pub values: Vec<Definition>,
    /// The words of constant objects that never change.
    pub fixed_words: HashMap<(Value, Word), Value>,
    pub services: Services,
    constants: HashMap<u32, Value>,
}

impl std::ops::Index<Value> for Graph {
    type Output = Definition;

    fn index(&self, value: Value) -> &Definition {
        &self.values[value.index()]
    }
}

impl Graph {
    pub fn new(services: Services) -> Graph {
        let (blocks, values, fixed_words, constants) = Default::default();
        let mut graph = Graph { stage: Stage::High, blocks, values, fixed_words, services, constants };
        let [no, yes] = services.booleans;
        for (value, ty) in [(services.nil, types::NIL), (no, types::FALSE), (yes, types::TRUE)] {
            graph.object(value, ty);
        }
        graph
    }

    pub fn block(&mut self) -> BlockId {
        self.blocks.push(Block::default());
        self.blocks.len() - 1
    }

    pub fn value(&mut self, kind: Kind, types: Types) -> Value {
        self.values.push(Definition { kind, types, replaced_by: None });
        Value(self.values.len() as u32 - 1)
    }

    pub fn bits(&mut self) -> Value {
        self.value(Kind::Bits, Types::any())
    }

    pub fn is_double(&self, value: Value) -> bool {
        self[value].kind == Kind::Double
    }

    /// The words that hold a double's bits, each with a new value for it.
    pub fn parts_of_double(&mut self) -> Vec<(Word, Value)> {
        match self.services.has_fpu {
            true => vec![(Word::Double, self.value(Kind::Double, Types::any()))],
            false => vec![(Word::Half(0), self.bits()), (Word::Half(1), self.bits())],
        }
    }

    /// The operands of [`Op::New`] for a double with these parts.
    pub fn words_of_double(&mut self, parts: &[Value]) -> Vec<Value> {
        vec![self.word(object::DOUBLE_BYTES), parts[0], parts[parts.len() - 1]]
    }

    pub fn word(&mut self, word: u32) -> Value {
        if let Some(&value) = self.constants.get(&word) {
            return value;
        }
        let value = self.value(Kind::Constant(word), if word & 1 == 0 { Types::integer() } else { Types::any() });
        *self.constants.entry(word).or_insert(value)
    }

    pub fn small(&mut self, integer: i32) -> Value {
        self.word(object::Value::small(integer).0)
    }

    pub fn object(&mut self, object: object::Value, ty: Type) -> Value {
        let value = self.word(object.0);
        self.values[value.index()].types = Types::one(ty);
        value
    }

    /// The one object of a type, if it is `nil`, `true` or `false`.
    pub fn sole(&self, ty: Type) -> Option<Value> {
        let Services { nil, booleans, .. } = self.services;
        let position = [types::NIL, types::FALSE, types::TRUE].iter().position(|&sole| sole == ty)?;
        self.known_word([nil, booleans[0], booleans[1]][position].0)
    }

    pub fn known_word(&self, word: u32) -> Option<Value> {
        self.constants.get(&word).copied()
    }

    pub fn nil(&self) -> Value {
        self.constants[&self.services.nil.0]
    }

    pub fn boolean(&self, truth: bool) -> Value {
        self.constants[&self.services.booleans[usize::from(truth)].0]
    }

    pub fn constant(&self, value: Value) -> Option<i32> {
        if let Kind::Constant(word) = self[value].kind { Some(word as i32) } else { None }
    }

    /// Takes effect in an instruction when it is next resolved.
    pub fn replace(&mut self, old: Value, new: Value) {
        let new = self.find(new);
        self.values[old.index()].replaced_by = (new != old).then_some(new);
    }

    pub fn find(&self, mut value: Value) -> Value {
        while let Some(next) = self[value].replaced_by {
            value = next;
        }
        value
    }

    pub fn resolve(&self, inst: &mut Inst) {
        let kept = inst.state.iter_mut().flat_map(|state| &mut state.values);
        inst.operands.iter_mut().chain(kept).for_each(|value| *value = self.find(*value));
    }

    pub fn insts(&self) -> impl Iterator<Item = &Inst> {
        self.blocks.iter().flat_map(|block| &block.insts)
    }

    /// Hands each instruction of a block, resolved, to `visit`, which pushes what takes its place.
    pub fn rewrite_block(&mut self, block: BlockId, mut visit: impl FnMut(&mut Graph, Inst, &mut Vec<Inst>)) {
        let old = std::mem::take(&mut self.blocks[block].insts);
        let mut new = Vec::with_capacity(old.len());
        for mut inst in old {
            self.resolve(&mut inst);
            visit(self, inst, &mut new);
            // What follows a certain deoptimisation is never reached.
            if new.last().is_some_and(|last: &Inst| last.op == Op::Deoptimise) {
                self.blocks[block].successors.clear();
                break;
            }
        }
        self.blocks[block].insts = new;
    }

    pub fn rewrite(&mut self, mut visit: impl FnMut(&mut Graph, BlockId, Inst, &mut Vec<Inst>)) {
        for block in 0..self.blocks.len() {
            self.rewrite_block(block, |graph, inst, out| visit(graph, block, inst, out));
        }
    }

    /// Pushes what a guard or branch becomes once its condition is known.
    pub fn decide(&mut self, block: BlockId, inst: Inst, truth: bool, out: &mut Vec<Inst>) {
        match inst.op {
            Op::Boolean(_) => self.replace(inst.results[0], self.boolean(truth)),
            Op::Guard(_) => out.extend((!truth).then(|| Inst::new(Op::Deoptimise, &[], &[], inst.state))),
            _ => {
                self.blocks[block].successors.remove(usize::from(truth));
                out.push(Inst::new(Op::Jump, &[], &[], None));
            }
        }
    }
}
