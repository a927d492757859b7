//! The activations that are being parsed, and the paths that wait in each.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use crate::feedback::Feedback;
use crate::ir::{Answers, BlockId, Cause, Frame, GraphBuilder, Kind, Op, Path, State, Types, Value, Values};
use crate::optimiser::plan::Plan;
use crate::program::{Analysis, Bytecode as Code, FunctionId, Index, Op as Bytecode, Program, Slot, Variant, analysis};

pub struct Parsed<'a> {
    pub function: FunctionId,
    pub code: &'a Code,
    pub flow: &'a Analysis,
    /// The state of the activations that wait for this one.
    pub caller: Option<State>,
    pub home: Option<Value>,
    pub receiver: Option<Value>,
    pub at: Index,
    pub waiting: BTreeMap<Index, Vec<Path>>,
    /// The headers that have been passed, with the slots that their parameters stand for.
    pub open: HashMap<Index, (BlockId, Vec<Slot>)>,
    /// For the header of a counted loop that is about to start: its counter, and the least and most that it will be.
    pub counts: HashMap<Index, (Slot, Value, Value)>,
    pub answers: Answers,
}

pub struct Stack<'a> {
    pub plan: &'a Plan,
    pub feedback: &'a Feedback,
    /// The outermost first.
    pub activations: Vec<Parsed<'a>>,
    /// What each closure made here has captured.
    pub closures: HashMap<Value, Values>,
    /// The product of the numbers of cases at the sends that lead here.
    pub fan_out: usize,
}

impl<'a> Stack<'a> {
    pub fn enter(&mut self, program: &'a Program, function: FunctionId, caller: Option<State>, at: Index) {
        let (code, flow) = program[function].analysed(Variant::Fast);
        let (home, receiver, waiting, open, counts, answers) = Default::default();
        self.activations.push(Parsed {
            function,
            code,
            flow,
            caller,
            home,
            receiver,
            at,
            waiting,
            open,
            counts,
            answers,
        });
    }

    pub fn current(&self) -> &Parsed<'a> {
        self.activations.last().expect("an activation is running")
    }

    pub fn top(&mut self) -> &mut Parsed<'a> {
        self.activations.last_mut().expect("an activation is running")
    }

    /// The state before the current op, or with `awaits`, while the send whose operands have been popped runs.
    pub fn state(&self, path: &Path, awaits: bool, cause: Cause) -> State {
        let Parsed { function, flow, ref caller, home, at, .. } = *self.current();
        let live: Vec<bool> =
            (0..path.entries.len()).map(|entry| flow.is_live(at + usize::from(awaits), entry)).collect();
        let own = path.entries.iter().zip(&live).filter(|(_, live)| **live).map(|(value, _)| value);
        let values = caller.iter().flat_map(|caller| &caller.values).chain(&home).chain(own).copied().collect();
        let caller = caller.as_ref().map(|caller| caller.frame.clone());
        let frame = Rc::new(Frame { function, at, awaits, is_home: home.is_some(), live, caller });
        let made_for = (cause != Cause::Early).then_some((frame.function, frame.at));
        State { frame, cause, made_for, values, objects: Vec::new() }
    }

    /// Lets a path go on at the op `target`.
    pub fn go(&mut self, b: &mut GraphBuilder, path: Path, target: Index) {
        let top = self.top();
        match top.open.get(&target).filter(|_| target <= top.at) {
            Some((header, slots)) => {
                let (header, passed) = (*header, slots.iter().map(|&slot| path.entries[slot]).collect::<Vec<_>>());
                b.jump(&path, header, &passed);
            }
            None => top.waiting.entry(target).or_default().push(path),
        }
    }

    /// Joins the paths to the current op, except where running it for each costs little and saves a test.
    pub fn gather(&mut self, b: &mut GraphBuilder, mut paths: Vec<Path>) -> Vec<Path> {
        let (&Parsed { code, flow, at, .. }, nil) = (self.current(), b.graph.nil());
        let (is_header, ops) = (flow.loops.contains_key(&at), &code.ops[at..]);
        let is_trivial = matches!(
            ops,
            [Bytecode::Return | Bytecode::Jump(_) | Bytecode::Branch { .. }, ..]
                | [Bytecode::Load(_) | Bytecode::Constant(_), Bytecode::Return, ..]
        );
        if !is_header && (paths.len() == 1 || is_trivial) {
            return paths;
        }
        for entries in paths.iter_mut().map(|path| path.entries.iter_mut().enumerate()) {
            entries.filter(|(entry, _)| !flow.is_live(at, *entry)).for_each(|(_, value)| *value = nil);
        }
        let tested = next_receiver(ops, paths[0].entries.len()).filter(|_| !is_header);
        let mut groups: [Vec<Path>; 3] = Default::default();
        for path in paths {
            let is = |truth| tested.is_some_and(|entry| path.entries[entry] == b.graph.boolean(truth));
            groups[usize::from(is(true)) + 2 * usize::from(is(false))].push(path);
        }
        let merged: Vec<Path> = groups.into_iter().filter_map(|group| b.merge(group)).collect();
        merged.into_iter().map(|path| if is_header { self.open_loop(b, path) } else { path }).collect()
    }

    fn open_loop(&mut self, b: &mut GraphBuilder, mut path: Path) -> Path {
        let (at, state) = (self.top().at, self.state(&path, false, Cause::Early));
        let &Parsed { code, flow, .. } = self.current();
        let assigned = analysis::assigned(&code.ops[at..=flow.loops[&at]], code.slots);
        let (slots, header) = (Vec::from_iter(assigned.intersection(&flow.live[at])), b.graph.block());
        b.effect(&path, Op::Checkpoint, &[], Some(state));
        b.jump(&path, header, &slots.iter().map(|&slot| path.entries[slot]).collect::<Vec<_>>());
        path.block = header;
        for &slot in &slots {
            path.entries[slot] = b.graph.value(Kind::Tagged, Types::any());
            b.graph.blocks[header].parameters.push(path.entries[slot]);
        }
        if let Some((counter, least, most)) = self.top().counts.remove(&at) {
            b.effect(&path, Op::Assume, &[least, path.entries[counter]], None);
            b.effect(&path, Op::Assume, &[path.entries[counter], most], None);
        }
        self.top().open.insert(at, (header, slots));
        path
    }
}

/// The entry that is the receiver of the next send, if it exists already and only values are pushed until then.
fn next_receiver(ops: &[Bytecode], entries: usize) -> Option<usize> {
    let mut height = entries as isize;
    for op in ops {
        match op {
            Bytecode::Send(message) => {
                return Some(height as usize - 1 - message.arguments).filter(|&at| at < entries);
            }
            Bytecode::Load(_)
            | Bytecode::Get(_)
            | Bytecode::Constant(_)
            | Bytecode::Home
            | Bytecode::NewBlock { .. } => {
                height += op.effect();
            }
            _ => break,
        }
    }
    None
}
