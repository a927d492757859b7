//! The activations that are being parsed, and the paths that wait in each.
//!
//! A loop gets two headers, one inside the other. A turn that has called goes back to the outer, so the inner loop has no
//! call, and what only a call can change is loaded and checked before it.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use crate::abi::Type;
use crate::feedback::Feedback;
use crate::ir::{Answers, BlockId, Cause, Frame, GraphBuilder, Kind, Op, Path, State, Types, Value, Values};
use crate::optimiser::plan::Plan;
use crate::program::{
    Analysis, Bytecode as Code, Callee, FunctionId, Index, Lookup, Op as Bytecode, Program, Slot, Variant, analysis,
};

/// In ops: the most that is run twice so that a Boolean need not be tested again.
const LOOK_AHEAD: usize = 16;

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
    /// The loops that have been entered: their outer and inner headers, and the slots that their parameters stand for.
    pub open: HashMap<Index, ([BlockId; 2], Vec<Slot>)>,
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
    /// Whether a send is a chain of compares, and a range of types can cover a hierarchy.
    pub caches_inline: bool,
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
            Some(&([outer, inner], ref slots)) => {
                let passed = Vec::from_iter(slots.iter().map(|&slot| path.entries[slot]));
                b.jump(&path, if path.called_in >= Some(inner) { outer } else { inner }, &passed);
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
        let is_decided = |&entry: &usize| {
            paths
                .iter()
                .any(|path| [false, true].into_iter().any(|truth| path.entries[entry] == b.graph.boolean(truth)))
        };
        let tested = self.next_receivers(b.program, paths[0].entries.len()).find(is_decided).filter(|_| !is_header);
        let open = self.current().open.iter().filter(|(top, _)| (**top..=flow.loops[top]).contains(&at));
        let ending =
            open.max_by_key(|(top, _)| **top).filter(|(top, _)| !is_header && is_short(&code.ops[at..flow.loops[top]]));
        let mut groups: [Vec<Path>; 4] = Default::default();
        for path in paths {
            let is = |truth| tested.is_some_and(|entry| path.entries[entry] == b.graph.boolean(truth));
            let has_called = ending.is_some_and(|(_, ([_, inner], _))| path.called_in >= Some(*inner));
            groups[if has_called { 3 } else { usize::from(is(true)) + 2 * usize::from(is(false)) }].push(path);
        }
        let merged: Vec<Path> = groups.into_iter().filter_map(|group| b.merge(group)).collect();
        merged.into_iter().map(|path| if is_header { self.open_loop(b, path) } else { path }).collect()
    }

    /// The entries that exist already and will soon receive a send, with only values and primitives on the way there.
    fn next_receivers(&self, program: &Program, entries: usize) -> impl Iterator<Item = usize> + use<> {
        let &Parsed { function, code, at, .. } = self.current();
        let (mut height, mut untouched, mut receivers) = (entries as isize, entries as isize, Vec::new());
        for (at, op) in code.ops.iter().enumerate().skip(at).take(LOOK_AHEAD) {
            match op {
                Bytecode::Send(message) => {
                    let receiver = height - 1 - message.arguments as isize;
                    receivers.extend((receiver < untouched).then_some(receiver as usize));
                    untouched = untouched.min(receiver);
                    let is_primitive = |&ty: &Type| {
                        let method = program.find(&message.selector, Lookup::Receiver, ty);
                        method.is_some_and(|method| matches!(program.callee(method, ty), Callee::Primitive(..)))
                    };
                    if !self.feedback.profile((function, at)).receivers.iter().all(is_primitive) {
                        break;
                    }
                }
                Bytecode::Load(_)
                | Bytecode::LoadInteger(_)
                | Bytecode::Get(_)
                | Bytecode::Constant(_)
                | Bytecode::Home
                | Bytecode::NewBlock { .. } => {}
                _ => break,
            }
            height += op.effect();
        }
        receivers.into_iter()
    }

    fn open_loop(&mut self, b: &mut GraphBuilder, mut path: Path) -> Path {
        let &Parsed { code, flow, at, .. } = self.current();
        let assigned = analysis::assigned(&code.ops[at..=flow.loops[&at]], code.slots);
        let (slots, count) = (Vec::from_iter(assigned.intersection(&flow.live[at])), self.top().counts.remove(&at));
        let headers = [(); 2].map(|()| {
            let (state, header) = (self.state(&path, false, Cause::Early), b.graph.block());
            b.effect(&path, Op::Checkpoint, &[], Some(state));
            b.jump(&path, header, &slots.iter().map(|&slot| path.entries[slot]).collect::<Vec<_>>());
            path.block = header;
            for &slot in &slots {
                path.entries[slot] = b.graph.value(Kind::Tagged, Types::any());
                b.graph.blocks[header].parameters.push(path.entries[slot]);
            }
            if let Some((counter, least, most)) = count {
                b.effect(&path, Op::Assume, &[least, path.entries[counter]], None);
                b.effect(&path, Op::Assume, &[path.entries[counter], most], None);
            }
            header
        });
        self.top().open.insert(at, (headers, slots));
        path
    }
}

/// Whether the end of a turn is worth having twice.
fn is_short(ops: &[Bytecode]) -> bool {
    ops.len() <= 8 && !ops.iter().any(Bytecode::is_plain_send)
}
