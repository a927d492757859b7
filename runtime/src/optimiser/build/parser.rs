//! Runs each op of the bytecode on values, and each callee that is inlined.

use std::collections::{HashMap, HashSet};

use super::inlining::should_inline;
use super::sends::{self, Arm};
use super::stack::{Parsed, Stack};
use crate::abi::{Part, Type, VALUES, types};
use crate::code::Services;
use crate::feedback::Feedback;
use crate::ir::{
    Answers, CallSite, Cause, Cond, Direct, Fact, Graph, GraphBuilder, Kind, Location, Op, Path, State, Types, Value,
    Word, arithmetic,
};
use crate::optimiser::plan::Plan;
use crate::primitive::{Context, Primitive};
use crate::program::{
    Assumption, Callee, Capture, Counter, FunctionId, Global, GlobalId, Index, Lookup, Message, Op as Bytecode,
    Special, Variant,
};
use crate::routines::numbers::operations::Binary;

/// Knowing of more types than these rarely saves a test.
const MAX_RECEIVERS: usize = 12;

struct Parser<'a> {
    b: GraphBuilder<'a>,
    stack: Stack<'a>,
    primitives: &'a [Primitive],
    inlined: usize,
}

pub struct Built {
    pub graph: Graph,
    pub assumptions: HashSet<Assumption>,
    pub inlined: usize,
}

pub fn run(Context { program, primitives, sequences }: Context, feedback: &Feedback, plan: &Plan) -> Built {
    let services = Services { floor: sequences.services.floor.filter(|_| plan.trusts_floor), ..sequences.services };
    let (activations, closures, caches_inline) = (Vec::new(), HashMap::new(), sequences.caches_inline());
    let stack = Stack { plan, feedback, activations, closures, fan_out: 1, caches_inline };
    let mut parser = Parser { b: GraphBuilder::new(program, services), stack, primitives, inlined: 0 };
    parser.outermost();
    Built { graph: parser.b.graph, assumptions: parser.b.assumptions, inlined: parser.inlined }
}

impl Parser<'_> {
    fn outermost(&mut self) {
        let Plan { function, ref start, .. } = *self.stack.plan;
        let (code, flow) = self.b.program[function].analysed(Variant::Fast);
        let mut path = Path { block: self.b.graph.block(), ..Path::default() };
        let (at, is_method) = (start.as_ref().map_or(0, |start| start.at), self.b.program[function].captures.is_none());
        for entry in 0..start.as_ref().map_or(code.slots, |start| start.types.len()) {
            let location = match start {
                None => VALUES.get(entry).filter(|_| entry <= code.arguments).copied().map(Location::Register),
                Some(_) => flow.is_live(at, entry).then_some(Location::Slot(entry)),
            };
            let types = if entry == 0 && is_method { self.self_types(function) } else { Types::any() };
            path.entries.push(location.map_or(self.b.graph.nil(), |location| {
                let parameter = self.b.graph.value(Kind::Tagged, types);
                self.b.graph.blocks[0].parameters.push(parameter);
                self.b.graph.blocks[0].locations.push(location);
                parameter
            }));
        }
        self.stack.enter(self.b.program, function, None, at);
        if let Some(start) = start {
            if code.opens_home {
                self.open_home(&path);
            }
            let state = self.stack.state(&path, false, Cause::Early);
            let seen = path.entries.clone().into_iter().zip(&start.types);
            for (value, ty) in seen.filter_map(|(value, ty)| Some((value, (*ty)?))) {
                self.b.guard(&mut path, Cond::Is(Types::one(ty)), &[value], &state);
            }
        }
        for (path, answer) in self.run(path) {
            let home = self.stack.top().home;
            home.into_iter().for_each(|home| self.b.effect(&path, Op::CloseHome, &[home], None));
            self.b.effect(&path, Op::Return, &[answer], None);
        }
    }

    /// Runs the innermost activation to all its ends.
    fn run(&mut self, path: Path) -> Answers {
        let top = self.stack.top();
        top.receiver = path.entries.first().copied();
        top.waiting.insert(top.at, vec![path]);
        while let Some((at, paths)) = self.stack.top().waiting.pop_first() {
            self.stack.top().at = at;
            for path in self.stack.gather(&mut self.b, paths) {
                self.op(path);
            }
        }
        std::mem::take(&mut self.stack.top().answers)
    }

    /// Runs a function on these operands, for a caller that is in the state `after` meanwhile.
    fn inline(&mut self, function: FunctionId, operands: &[Value], after: &State, mut path: Path) -> Answers {
        self.inlined += 1;
        self.stack.enter(self.b.program, function, Some(after.clone()), 0);
        let entries = std::mem::replace(&mut path.entries, operands.to_vec());
        path.entries.resize(self.stack.top().code.slots, self.b.graph.nil());
        let answers = self.run(path);
        self.stack.activations.pop();
        answers.into_iter().map(|(path, answer)| (Path { entries: entries.clone(), ..path }, answer)).collect()
    }

    fn op(&mut self, mut path: Path) {
        let &Parsed { code, flow, at, .. } = self.stack.current();
        let mut pushed = None;
        match code.ops[at] {
            Bytecode::Constant(value) => pushed = Some(self.b.constant(value)),
            Bytecode::Load(slot) => pushed = Some(path.entries[slot]),
            Bytecode::LoadInteger(slot) => {
                let (value, base) = (path.entries[slot], |value| Fact::declared(&self.b.graph, value));
                path.facts.learn(&self.b.graph, &Cond::Is(Types::integer()), &[value], true, &base);
                pushed = Some(value);
            }
            Bytecode::Store(slot) => path.entries[slot] = path.pop(1)[0],
            Bytecode::Dup => pushed = Some(path.entries[path.entries.len() - 1]),
            Bytecode::Pop => drop(path.pop(1)),
            Bytecode::Identical => {
                let operands = path.pop(2);
                pushed = Some(self.b.boolean(&path, Cond::Eq, &operands));
            }
            Bytecode::Poll(_) if self.stack.activations.len() > 1 && !flow.is_in_loop(at) => {}
            Bytecode::Poll(_) => self.b.effect(&path, Op::Poll, &[], Some(self.stack.state(&path, false, Cause::Poll))),
            Bytecode::Get(part) => {
                let object = path.pop(1)[0];
                pushed = Some(self.get(&path, object, part, matches!(code.ops[at - 1], Bytecode::Load(0))));
            }
            Bytecode::Put(part) => {
                let operands = path.pop(2);
                self.b.effect(&path, Op::Store(word(part)), &[operands[1], operands[0]], None);
            }
            Bytecode::NewCell => {
                let (state, content) = (self.stack.state(&path, false, Cause::Invalid), path.pop(1));
                pushed = Some(self.b.new_object(&path, types::CELL, &content, &state));
            }
            Bytecode::NewBlock { ty, captures } => {
                let (state, captures) = (self.stack.state(&path, false, Cause::Invalid), path.pop(captures));
                let closure = *pushed.insert(self.b.new_object(&path, ty, &captures, &state));
                self.stack.closures.insert(closure, captures.into());
            }
            Bytecode::MaybeGlobal(global, ref message, name) if !self.b.program[global].is_bound => {
                self.b.assumptions.insert(Assumption::Global(global));
                let name = self.b.constant(name);
                return self.send(path, message, Some(name));
            }
            ref op @ (Bytecode::Global(global) | Bytecode::MaybeGlobal(global, ..)) => {
                path.pop(usize::from(matches!(op, Bytecode::MaybeGlobal(..))));
                pushed = Some(self.global(&path, global));
            }
            Bytecode::Send(ref message) => return self.send(path, message, None),
            Bytecode::GuardIntegers { count, .. } => {
                let state = self.stack.state(&path, false, Cause::Control);
                for entry in path.entries.len() - count..path.entries.len() {
                    let value = path.entries[entry];
                    self.b.guard(&mut path, Cond::Is(Types::integer()), &[value], &state);
                }
            }
            Bytecode::OpenHome => self.open_home(&path),
            Bytecode::Home => pushed = self.stack.top().home,
            ref control => return self.control(path, control),
        }
        path.entries.extend(pushed);
        self.stack.go(&mut self.b, path, at + 1);
    }

    fn control(&mut self, mut path: Path, op: &Bytecode) {
        match *op {
            Bytecode::Jump(target) => self.stack.go(&mut self.b, path, target),
            Bytecode::Branch { sense, target, .. } => {
                let (state, value) = (self.stack.state(&path, false, Cause::Control), path.pop(1)[0]);
                let is = |truth| Cond::Is(Types::one(types::boolean(truth)));
                let [taken, mut other] = self.b.fork(path, is(sense), &[value]);
                other.iter_mut().for_each(|path| self.b.guard(path, is(!sense), &[value], &state));
                self.part([taken, other], target);
            }
            Bytecode::CountFirst(counter, end) => self.count_first(path, counter, end),
            Bytecode::CountNext(counter, top) => {
                path.entries[counter.value] = self.step(&path, path.entries[counter.value], counter.step);
                let operands = [path.entries[counter.value], path.entries[counter.limit]];
                let paths = self.b.fork(path, Cond::Ne, &operands);
                self.part(paths, top);
            }
            Bytecode::Return => {
                let answer = path.entries[path.entries.len() - 1];
                self.stack.top().answers.push((path, answer));
            }
            Bytecode::ReturnToHome => self.return_to_home(path),
            _ => unreachable!("only called for control"),
        }
    }

    /// Sends the first path to `target`, and the second to the next op.
    fn part(&mut self, paths: [Option<Path>; 2], target: Index) {
        let targets = [target, self.stack.top().at + 1];
        paths
            .into_iter()
            .zip(targets)
            .for_each(|(path, to)| path.into_iter().for_each(|path| self.stack.go(&mut self.b, path, to)));
    }

    /// Adds a constant, wrapping round.
    fn step(&mut self, path: &Path, value: Value, by: i32) -> Value {
        let (op, by) = (Op::Integer { operation: Binary::Add, checked: false, natural: false }, self.b.graph.small(by));
        self.b.compute(path, op, &[value, by], Types::integer(), None)
    }

    fn count_first(&mut self, path: Path, counter: Counter, end: Index) {
        let (first, last) = (path.entries[counter.value], path.entries[counter.limit]);
        let (least, most) = if counter.step > 0 { (first, last) } else { (last, first) };
        let [empty, mut entered] = self.b.fork(path, Cond::Lt, &[most, least]);
        if let Some(path) = &mut entered {
            path.entries[counter.limit] = self.step(path, last, counter.step);
            let top = self.stack.top();
            top.counts.insert(top.at + 1, (counter.value, least, most));
        }
        self.part([empty, entered], end);
    }

    fn open_home(&mut self, path: &Path) {
        let (function, outermost) = (self.stack.top().function, self.stack.activations.len() == 1);
        let op =
            if outermost && self.stack.plan.start.is_some() { Op::Home } else { Op::OpenHome { function, outermost } };
        self.stack.top().home = Some(self.b.compute(path, op, &[], Types::integer(), None));
    }

    /// A return to a home that is being built is a jump. Any other is left to the routine that searches for it.
    fn return_to_home(&mut self, mut path: Path) {
        let operands = path.pop(4);
        if let Some(home) = self.stack.activations.iter_mut().find(|activation| activation.home == Some(operands[1])) {
            return home.answers.push((path, operands[0]));
        }
        let Some(state): Option<State> = self.stack.top().caller.clone() else {
            return self.b.effect(&path, Op::ReturnToHome, &operands, None);
        };
        let call = Op::Call(Direct::ReturnToHome);
        let answer = self.b.compute(&path, call, &operands, Types::any(), Some(state));
        self.stack.top().answers.push((path, answer));
    }

    fn global(&mut self, path: &Path, global: GlobalId) -> Value {
        let Global { address, steady, .. } = self.b.program[global];
        let Some(value) = steady else {
            return self.b.compute(path, Op::Load(Word::Global(address)), &[], Types::any(), None);
        };
        self.b.assumptions.insert(Assumption::Global(global));
        self.b.constant(value)
    }

    fn get(&mut self, path: &Path, object: Value, part: Part, of_slot_zero: bool) -> Value {
        let function = self.stack.top().function;
        let (Part::Field(index), Some(captures), true) = (part, &self.b.program[function].captures, of_slot_zero)
        else {
            return self.b.compute(path, Op::Load(word(part)), &[object], Types::any(), None);
        };
        if let Some(&captured) = self.stack.closures.get(&object).and_then(|captured| captured.get(index as usize)) {
            return captured;
        }
        let types = match captures[index as usize] {
            Capture::Cell => Types::one(types::CELL),
            Capture::Receiver => self.self_types(function),
            Capture::Value => Types::any(),
        };
        self.b.compute(path, Op::Load(Word::Capture(index)), &[object], types, None)
    }

    fn self_types(&mut self, function: FunctionId) -> Types {
        let holder = self.b.program[self.b.program[function].method].holder;
        let types = self.b.program.instances_below(holder, MAX_RECEIVERS).filter(|_| self.stack.plan.speculates);
        self.b.assumptions.extend(types.is_some().then_some(Assumption::NoMoreInstancesBelow(holder)));
        types.map_or_else(Types::any, Types::of)
    }

    /// Sends to the values on top of the stack, and `extra`.
    fn send(&mut self, mut path: Path, message: &Message, extra: Option<Value>) {
        let (&Parsed { function, at, .. }, program) = (self.stack.current(), self.b.program);
        let seen = self.stack.feedback.profile((function, at));
        let before = self.stack.state(&path, false, Cause::Guess(seen.count()));
        let site = CallSite {
            message: message.clone(),
            operands: path.pop(message.arguments + usize::from(extra.is_none())).into_iter().chain(extra).collect(),
            lookup: if message.to_super {
                Lookup::Above(program[program[function].method].holder)
            } else {
                Lookup::Receiver
            },
            guesses: self.stack.plan.speculates && !seen.defies_guesses,
            seen,
            before,
            after: self.stack.state(&path, true, Cause::Invalid),
        };
        let (arms, mut answers) = sends::split(&mut self.b, &self.stack, self.primitives, &site, path);
        for Arm { paths, callee, ty, among } in arms {
            self.stack.fan_out *= among;
            match (self.b.merge(paths), callee) {
                (Some(path), Some(callee)) => self.invoke(&site, callee, ty, path, &mut answers),
                (path, _) => answers.extend(path.map(|path| self.b.send(&site, path))),
            }
            self.stack.fan_out /= among;
        }
        for (mut path, answer) in answers {
            path.entries.push(answer);
            self.stack.go(&mut self.b, path, at + 1);
        }
    }

    fn invoke(&mut self, site: &CallSite, callee: Callee, ty: Type, mut path: Path, answers: &mut Answers) {
        if let (Some(Special::Compare { relation, swapped }), types::SMALL_INTEGER, Lookup::Receiver) =
            (site.message.special, ty, site.lookup)
        {
            let [small, rest] = arithmetic::small_argument(&mut self.b, site, path);
            answers.extend(small.map(|path| arithmetic::compare(&mut self.b, site, (relation, swapped), path)));
            let Some(rest) = rest else { return };
            path = rest;
        }
        match callee {
            Callee::Function(function) if should_inline(&self.b, &self.stack, site, function) => {
                answers.extend(self.inline(function, &site.operands, &site.after, path));
            }
            Callee::Function(function) => {
                answers.push(self.b.call(site, Direct::Function(function), Types::any(), path))
            }
            Callee::Primitive(method, id) => {
                let Primitive { optimised, quiet, .. } = &self.primitives[id.0];
                let (done, rest) = match optimised {
                    Some(form) => form(&mut self.b, site, ty, path),
                    None => (Answers::new(), Some(path)),
                };
                let routine = if quiet.is_some() { Direct::Quiet(method, ty) } else { Direct::Routine(method, ty) };
                let called =
                    rest.map(|path| self.b.call(site, routine, quiet.clone().unwrap_or_else(Types::any), path));
                answers.extend(done.into_iter().chain(called));
            }
        }
    }
}

fn word(part: Part) -> Word {
    match part {
        Part::Field(index) => Word::Field(index),
        Part::Content => Word::Content,
    }
}
