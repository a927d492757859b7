//! What the run has shown so far, for the optimiser to go by.
//!
//! A send is known by its bytecode, so its record covers all its copies and outlives their lines.

use std::collections::HashMap;
use std::rc::Rc;

use crate::abi::{Reg, Type, Value, types};
use crate::error::Fallible;
use crate::memory::Memory;
use crate::outcome::SendSite;
use crate::program::{FunctionId, Index, Message, Origin, Position, Program, Variant};

/// A call is hot if it has this share of all samples.
const HOT_SHARE: u64 = 100;
const LEAST_COUNT: f32 = 32.0;

/// What is known of a send's operands.
#[derive(Clone, Default)]
pub struct TypeProfile {
    /// The commonest first.
    pub receivers: Vec<Type>,
    /// How often each came while they were counted, if they were.
    pub uses: Vec<(Type, u32)>,
    /// Of arithmetic: a receiver's type, and that of an argument which came with it.
    pub pairs: Vec<(Type, Type)>,
    /// It has failed in a way that types do not explain, such as an overflow.
    pub defies_guesses: bool,
}

impl TypeProfile {
    pub fn count(&self) -> usize {
        self.receivers.len() + self.pairs.len()
    }

    /// The share of the receivers that have one of these types. `None` if too few have been counted, or not these.
    pub fn share(&self, types: &[Type]) -> Option<f32> {
        let uses = |ty: &Type| self.uses.iter().find(|(counted, _)| counted == ty).map(|(_, uses)| *uses as f32);
        let all: f32 = self.uses.iter().map(|(_, uses)| *uses as f32).sum();
        Some(types.iter().map(uses).sum::<Option<f32>>()? / all).filter(|_| all >= LEAST_COUNT)
    }

    pub fn add(&mut self, receiver: Type, argument: Option<Type>) {
        self.receivers.extend((!self.receivers.contains(&receiver)).then_some(receiver));
        let pair = argument.map(|argument| (receiver, argument));
        self.pairs.extend(pair.filter(|pair| !self.pairs.contains(pair)));
    }
}

/// What has become of a function so far.
#[derive(Clone, Copy, Default)]
pub struct History {
    /// How often its optimised code has given up, and how often at a guard that had been moved or at a control message.
    pub failures: u32,
    pub early_failures: u32,
    pub control_failures: u32,
    /// It has needed its general variant, or could not be compiled.
    pub is_unfit: bool,
    /// In instructions of HIR, when it was last compiled at the top level.
    pub size: Option<usize>,
    /// If not, it has at most run as a line, which leaves no feedback.
    pub was_copied: bool,
}

struct Record {
    origin: Origin,
    selector: Rc<str>,
    /// The types that it has had lines for.
    types: Vec<Type>,
}

#[derive(Default)]
pub struct Feedback {
    records: Vec<Record>,
    by_bytecode: HashMap<(FunctionId, Variant, Index), usize>,
    /// What misses and failed guards have shown besides.
    operands: HashMap<Position, TypeProfile>,
    /// The latest count of the receivers of each send that has met several types.
    pub uses: HashMap<Position, Vec<(Type, u32)>>,
    histories: HashMap<FunctionId, History>,
    /// The cycles that samples have found in each call, and in all.
    pub call_cycles: HashMap<Position, u64>,
    pub all_cycles: u64,
}

fn is_guessed(ty: Type) -> bool {
    [types::SMALL_INTEGER, types::DOUBLE].contains(&ty)
}

impl Feedback {
    pub fn history(&self, function: FunctionId) -> History {
        self.histories.get(&function).copied().unwrap_or_default()
    }

    pub fn history_mut(&mut self, function: FunctionId) -> &mut History {
        self.histories.entry(function).or_default()
    }

    pub fn is_hot(&self, call: Position) -> bool {
        self.call_cycles.get(&call).is_some_and(|cycles| cycles * HOT_SHARE >= self.all_cycles)
    }

    /// The types that a send has had lines for, in any of its copies.
    pub fn receivers(&self, bytecode: (FunctionId, Variant, Index)) -> &[Type] {
        self.by_bytecode.get(&bytecode).map_or(&[], |&record| &self.records[record].types)
    }

    pub fn profile(&self, (function, at): Position) -> TypeProfile {
        let learnt = self.operands.get(&(function, at)).cloned().unwrap_or_default();
        let uses = self.uses.get(&(function, at)).cloned().unwrap_or_default();
        let mut receivers = self.receivers((function, Variant::Fast, at)).to_vec();
        receivers.sort_by_key(|ty| uses.iter().position(|(counted, _)| counted == ty).unwrap_or(uses.len()));
        let mut seen = TypeProfile { receivers, uses, ..learnt.clone() };
        learnt.receivers.into_iter().for_each(|ty| seen.add(ty, None));
        seen
    }

    /// Notes a receiver that a send has trapped for.
    pub fn record(&mut self, origin: Origin, message: &Message, ty: Type) {
        let Some(bytecode) = origin.bytecode else { return };
        let record = *self.by_bytecode.entry(bytecode).or_insert_with(|| {
            self.records.push(Record { origin, selector: message.selector.clone(), types: Vec::new() });
            self.records.len() - 1
        });
        let types = &mut self.records[record].types;
        types.extend((!types.contains(&ty)).then_some(ty));
    }

    /// Notes the argument of a number that has missed. With `gave_up`, code for two small integers has not sufficed.
    pub fn observe(
        &mut self,
        memory: &mut Memory,
        at: Position,
        receiver: Type,
        argument: Reg,
        gave_up: bool,
    ) -> Fallible<()> {
        if is_guessed(receiver) {
            let (argument, seen) = (memory.type_in(argument)?, self.operands.entry(at).or_default());
            seen.add(receiver, Some(argument));
            seen.defies_guesses |= gave_up && [receiver, argument] == [types::SMALL_INTEGER; 2];
        }
        Ok(())
    }

    /// Learns from the operands of a send whose guard has failed. `known` is how much its code was told of them.
    pub fn learn(
        &mut self,
        memory: &mut Memory,
        at: Position,
        operands: &[Value],
        known: Option<usize>,
    ) -> Fallible<()> {
        let receiver = memory.header(operands[0])?.0;
        let argument = match *operands {
            [_, argument] if is_guessed(receiver) => Some(memory.header(argument)?.0),
            _ => None,
        };
        self.operands.entry(at).or_default().add(receiver, argument);
        if known == Some(self.profile(at).count()) {
            self.operands.entry(at).or_default().defies_guesses = true;
        }
        Ok(())
    }

    /// Every send that has run, in the order of their first runs.
    pub fn sites(&self, program: &Program) -> Vec<SendSite> {
        let describe = |Record { origin, selector, types }: &Record| SendSite {
            place: program.activation(*origin),
            index: origin.bytecode.map_or(0, |(.., index)| index),
            selector: selector.to_string(),
            receivers: types.iter().map(|&ty| program.describe_type(ty)).collect(),
        };
        self.records.iter().map(describe).collect()
    }
}
