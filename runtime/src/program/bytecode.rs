//! The bytecode: a stack machine with numbered slots, for one method or block.
//!
//! Slot 0 is the receiver, or in a block the closure; the arguments follow. The stack has one height at each index.
//! The first op is `OpenHome` or a jump to the second, so no loop starts there.

use std::collections::HashMap;
use std::rc::Rc;

use fixedbitset::FixedBitSet;

use super::ids::GlobalId;
use crate::abi::{Part, Type, Value, frame};

pub type Slot = usize;
/// A position in [`Bytecode::ops`].
pub type Index = usize;

/// A function is compiled in two ways, with the same slots and, at each guard, the same stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Variant {
    /// Inlined blocks are never closures. When a guard fails, the activation moves to the general variant.
    Fast,
    /// A failed guard sends the message, so what its blocks assign lives in cells.
    General,
}

/// Receiver and arguments all travel in registers.
pub const MAX_ARGUMENTS: usize = 15;

/// Names the test that an inlined control message makes of its receiver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GuardId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    Eq,
    Ne,
    Lt,
    Ge,
}

/// What a message does if its receiver and its argument are small integers. The front end vouches for that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Special {
    Sum {
        subtract: bool,
    },
    /// With `swapped`, the argument is on the left of the relation.
    Compare {
        relation: Relation,
        swapped: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Message {
    pub selector: Rc<str>,
    pub arguments: usize,
    pub to_super: bool,
    pub special: Option<Special>,
    /// Slot 0 stays in the frame during the send, for the front end to find.
    pub keeps_receiver: bool,
}

impl Message {
    pub fn new(selector: impl Into<Rc<str>>, arguments: usize) -> Message {
        Message { selector: selector.into(), arguments, to_super: false, special: None, keeps_receiver: false }
    }
}

#[derive(Clone, Debug)]
pub enum Op {
    /// A small integer, or an object that never moves.
    Constant(Value),
    Load(Slot),
    /// Pops into the slot.
    Store(Slot),
    /// object → value
    Get(Part),
    /// value, object →
    Put(Part),
    /// value → cell
    NewCell,
    /// captures → a closure, or a record if the type is no block's
    NewBlock {
        ty: Type,
        captures: usize,
    },
    /// Reads a global that is known to be bound.
    Global(GlobalId),
    /// receiver → the global's value, or while it is unbound, the answer to the message with this argument
    MaybeGlobal(GlobalId, Message, Value),
    Dup,
    Pop,
    /// value, value → whether they are one object
    Identical,
    /// If the stack is at its limit, sends this to 0 and drops the answer. Optimised code may leave out one that is not
    /// a loop's, and that it reaches from another with no call between.
    Poll(Message),
    /// receiver, arguments → answer
    Send(Message),
    Jump(Index),
    /// Pops a Boolean and jumps if it is `sense`. Anything else fails the guard, and stays on the stack.
    Branch {
        sense: bool,
        target: Index,
        guard: Option<GuardId>,
    },
    /// Fails the guard unless the top `count` values are small integers.
    GuardIntegers {
        count: usize,
        guard: GuardId,
    },
    /// Jumps if the counter is past its limit; otherwise moves the limit one step on.
    CountFirst(Counter, Index),
    /// Steps the counter, and jumps unless it has met the limit.
    CountNext(Counter, Index),
    /// Loads a slot that holds a small integer.
    LoadInteger(Slot),
    /// Makes this activation a target for non-local returns, until it returns.
    OpenHome,
    /// Pushes the number that `OpenHome` gave this activation.
    Home,
    Return,
    /// value, home, and two more →
    ///
    /// If the home has returned, the front end's code gets all four.
    ReturnToHome,
}

#[derive(Clone, Copy, Debug)]
pub struct Counter {
    pub value: Slot,
    pub limit: Slot,
    pub step: i32,
}

#[derive(Clone, Debug)]
pub enum Guard {
    /// The real send would read these slots and come back to `after`.
    Fast { reads: Vec<Slot>, after: Vec<Index> },
    /// The real send is at `send`. An activation of the fast variant enters at `enter`, which leads there.
    General { send: Index, enter: Index },
    /// This is sent to what has failed a branch. The front end sees to it that it never returns.
    Send(Message),
}

#[derive(Debug, Default)]
pub struct Bytecode {
    pub ops: Vec<Op>,
    /// For each op.
    pub source_lines: Vec<u32>,
    pub arguments: usize,
    pub slots: usize,
    pub max_stack: usize,
    pub opens_home: bool,
    /// With `Some`, the front end can read its activations, and these slots are live wherever one can wait.
    pub observed: Option<Vec<Slot>>,
    pub guards: HashMap<GuardId, Guard>,
}

impl Op {
    /// The change in the stack's height.
    pub fn effect(&self) -> isize {
        match self {
            Op::Constant(_) | Op::Load(_) | Op::LoadInteger(_) | Op::Global(_) | Op::Dup | Op::Home => 1,
            Op::Store(_) | Op::Pop | Op::Identical | Op::Branch { .. } | Op::Return => -1,
            Op::Put(_) => -2,
            Op::ReturnToHome => -4,
            Op::NewBlock { captures, .. } => 1 - *captures as isize,
            Op::Send(message) => -(message.arguments as isize),
            _ => 0,
        }
    }

    /// Whether it is a send with no special form.
    pub fn is_plain_send(&self) -> bool {
        matches!(self, Op::Send(message) if message.special.is_none())
    }

    pub fn target(&self) -> Option<Index> {
        match *self {
            Op::Jump(to) | Op::Branch { target: to, .. } | Op::CountFirst(_, to) | Op::CountNext(_, to) => Some(to),
            _ => None,
        }
    }

    pub fn guard(&self) -> Option<GuardId> {
        match *self {
            Op::Branch { guard, .. } => guard,
            Op::GuardIntegers { guard, .. } => Some(guard),
            _ => None,
        }
    }

    pub fn falls_through(&self) -> bool {
        !matches!(self, Op::Jump(_) | Op::Return | Op::ReturnToHome)
    }

    /// The slot that it changes.
    pub fn assigns(&self) -> Option<Slot> {
        match *self {
            Op::Store(slot) => Some(slot),
            Op::CountFirst(counter, _) => Some(counter.limit),
            Op::CountNext(counter, _) => Some(counter.value),
            _ => None,
        }
    }
}

impl Bytecode {
    /// The compilers' time and memory grow with the product of the slots and the ops.
    pub fn is_too_long(&self) -> bool {
        self.frame_bytes() as usize / 4 * self.ops.len() > 1 << 25
    }

    /// The size of the copier's frame.
    pub fn frame_bytes(&self) -> i32 {
        frame::bytes(self.slots + self.max_stack)
    }

    /// Where control can go from `at`, within this variant.
    pub fn successors(&self, at: Index) -> impl Iterator<Item = Index> {
        let op = &self.ops[at];
        let fallback = match op.guard().map(|guard| &self.guards[&guard]) {
            Some(Guard::General { send, .. }) => Some(*send),
            _ => None,
        };
        [op.falls_through().then_some(at + 1), op.target(), fallback].into_iter().flatten()
    }

    /// For each index, the slots whose values may still be read from there on.
    pub fn liveness(&self) -> Vec<FixedBitSet> {
        let mut live = vec![FixedBitSet::with_capacity(self.slots); self.ops.len() + 1];
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (at, op) in self.ops.iter().enumerate().rev() {
                let mut now = FixedBitSet::with_capacity(self.slots);
                self.successors(at).for_each(|next| now.union_with(&live[next]));
                if let Some(Guard::Fast { reads, after }) = op.guard().map(|guard| &self.guards[&guard]) {
                    after.iter().for_each(|&next| now.union_with(&live[next]));
                    now.extend(reads.iter().copied());
                }
                match *op {
                    Op::Store(slot) => now.remove(slot),
                    Op::Load(slot) | Op::LoadInteger(slot) => now.insert(slot),
                    Op::CountFirst(counter, _) | Op::CountNext(counter, _) => {
                        now.extend([counter.value, counter.limit])
                    }
                    _ => {}
                }
                if matches!(self.ops[..at].last(), Some(Op::Send(message)) if message.keeps_receiver) {
                    now.insert(0);
                }
                if matches!(self.ops[..at].last(), Some(Op::Send(_) | Op::Poll(_) | Op::Branch { .. })) {
                    now.extend(self.observed.iter().flatten().copied());
                }
                changed |= now != live[at];
                live[at] = now;
            }
        }
        live
    }
}
