//! What the copier's code would hold at a point of optimised code: a frame for each inlined activation.

use std::ops::Range;
use std::rc::Rc;

use super::value::Value;
use crate::program::{FunctionId, Index, Position};

#[derive(Debug)]
pub struct Frame {
    pub function: FunctionId,
    /// The op that is about to run, or with `awaits`, the send whose answer is still to come.
    pub at: Index,
    pub awaits: bool,
    /// If so, its first value is the number of its home.
    pub is_home: bool,
    /// For each slot and stack position, whether it has a value.
    pub live: Vec<bool>,
    pub caller: Option<Rc<Frame>>,
}

impl Frame {
    /// The outermost first.
    pub fn chain(&self) -> Vec<&Frame> {
        let mut frames: Vec<&Frame> = std::iter::successors(Some(self), |frame| frame.caller.as_deref()).collect();
        frames.reverse();
        frames
    }

    pub fn values(&self) -> usize {
        usize::from(self.is_home) + self.live.iter().filter(|live| **live).count()
    }
}

/// Why optimised code would give up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// A send had never run.
    Unreached,
    /// A guess about a send's operands, made when this many things were known of them.
    Guess(usize),
    /// The receiver of an inlined control message was not what that needs.
    Control,
    /// A guard that was moved to the start of a loop or of the code.
    Early,
    /// The code has become invalid during a call.
    Invalid,
    /// A poll has gone off, which is no fault of the code.
    Poll,
}

#[derive(Clone, Debug)]
pub struct State {
    pub frame: Rc<Frame>,
    pub cause: Cause,
    /// The op that needs the check, wherever the check has moved to. `None` if it was made for no op.
    pub made_for: Option<Position>,
    /// Those of the frames, the outermost first, and then the words of `objects`. Empty where only a backtrace needs
    /// the frames.
    pub values: Vec<Value>,
    /// The objects that were never made, and where their words are in `values`.
    pub objects: Vec<(Value, Range<usize>)>,
}

impl State {
    pub fn because(&self, cause: Cause) -> State {
        State { cause, ..self.clone() }
    }

    /// For a check that had the state `own`, and moves here.
    pub fn in_place_of(&self, own: &State) -> State {
        State { made_for: own.made_for, ..self.because(Cause::Early) }
    }

    pub fn for_backtrace(&self) -> State {
        State { frame: self.frame.clone(), values: Vec::new(), objects: Vec::new(), ..*self }
    }
}
