//! Follows calls and returns in the core's steps, and builds the tree of calls.
//!
//! A call is a jump that links `ra`. An activation has ended once `sp` has risen above it, which also covers non-local
//! returns and code that is replaced while it runs.

use std::ops::Range;

use picmode_isa::{Op, Reg};
use picmode_sim::Retired;

use super::stalls::{is, is_annulled};

/// With more calls than this in the tree, a new callee counts as a callee of the root.
const MOST_CALLS: usize = 100_000;

/// One path of calls. Recursion is folded: a pair of caller and callee is on a path only once.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Call {
    pub name: String,
    pub caller: Option<usize>,
    pub cycles: u64,
    /// With all that it called.
    pub inclusive: u64,
}

/// Code of one name has one number. The root's is 0.
pub(super) type Name = usize;

#[derive(Debug, Default)]
struct Node {
    name: Name,
    caller: Option<usize>,
    callees: Vec<(Name, usize)>,
    cycles: u64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Activation {
    caller: usize,
    /// The node of its method, or else of the routine that was called. Other code that it runs is shown inside that.
    owner: Option<usize>,
}

#[derive(Debug)]
pub(super) struct Stacks {
    nodes: Vec<Node>,
    /// Each with the `sp` at which it called.
    waiting: Vec<(u32, Activation)>,
    running: Activation,
    sp: u32,
    /// From the lowest `sp` since the first call to the highest at a call.
    pub span: Range<u32>,
    /// The name of the last step's code and its node, unless that step called or returned.
    last: Option<(Name, usize)>,
}

impl Default for Stacks {
    fn default() -> Stacks {
        let (waiting, running, sp, span, last) = Default::default();
        Stacks { nodes: vec![Node::default()], waiting, running, sp, span, last }
    }
}

impl Stacks {
    /// Takes in a step in the code called `name`, and returns the node that it belongs to.
    pub fn step(&mut self, step: &Retired, name: Name, is_method: bool) -> usize {
        let node = match (self.last, self.running.owner) {
            (Some((last, node)), _) if last == name => node,
            (_, Some(owner)) if !is_method => self.callee(owner, name),
            _ => {
                let node = self.callee(self.running.caller, name);
                *self.running.owner.insert(node)
            }
        };
        self.last = Some((name, node));
        match step.write {
            Some((Reg::SP, sp)) => {
                self.sp = sp;
                self.span.start = self.span.start.min(sp);
                if is(step, Op::Leave) {
                    self.unwind(true);
                }
            }
            Some((Reg::RA, _)) if is(step, Op::Jal) || is(step, Op::Jalr) => {
                self.unwind(false);
                self.span = if self.span.is_empty() { self.sp - self.sp.min(1) } else { self.span.start }
                    ..self.span.end.max(self.sp);
                self.waiting.push((self.sp, self.running));
                self.running = Activation { caller: self.running.owner.unwrap_or(node), owner: None };
            }
            None if is(step, Op::Jalr) && !is_annulled(step) => {
                self.unwind(Reg::from_field(step.word >> 15) == Reg::RA);
            }
            _ => {}
        }
        node
    }

    fn unwind(&mut self, returns: bool) {
        while let Some((_, activation)) = self.waiting.pop_if(|(sp, _)| *sp < self.sp) {
            self.running = activation;
        }
        if let Some((_, activation)) = self.waiting.pop_if(|(sp, _)| returns && *sp == self.sp) {
            self.running = activation;
        }
        self.last = None;
    }

    fn callee(&mut self, caller: usize, name: Name) -> usize {
        let nodes = &self.nodes;
        if let Some(&(_, known)) = nodes[caller].callees.iter().find(|(known, _)| *known == name) {
            return known;
        }
        let repeats = |&node: &usize| {
            let same_caller = nodes[node].caller.is_some_and(|above| nodes[above].name == nodes[caller].name);
            nodes[node].name == name && (node == caller || same_caller)
        };
        let node = match std::iter::successors(Some(caller), |&node| nodes[node].caller).find(repeats) {
            Some(node) => node,
            None if nodes.len() >= MOST_CALLS && caller != 0 => self.callee(0, name),
            None => {
                self.nodes.push(Node { name, caller: Some(caller), ..Node::default() });
                self.nodes.len() - 1
            }
        };
        self.nodes[caller].callees.push((name, node));
        node
    }

    pub fn charge(&mut self, node: usize, cycles: u64) {
        self.nodes[node].cycles += cycles;
    }

    pub fn forget_callers(&mut self) {
        *self = Stacks { nodes: std::mem::take(&mut self.nodes), ..Stacks::default() };
    }

    pub fn finish(self, name: impl Fn(Name) -> String) -> Vec<Call> {
        let call =
            |Node { name: number, caller, cycles, .. }| Call { name: name(number), caller, cycles, inclusive: cycles };
        let mut calls: Vec<Call> = self.nodes.into_iter().map(call).collect();
        for index in (0..calls.len()).rev() {
            if let Some(caller) = calls[index].caller {
                calls[caller].inclusive += calls[index].inclusive;
            }
        }
        calls
    }
}
