//! Where a copy can be made to differ. By default it holds all that can be reached, and builds its frame lazily.

use super::state::State;
use crate::code::{Asm, Label};
use crate::program::{FunctionId, Index, Program, Slot};

/// Which basic blocks a copy holds, and in what order.
pub trait Arrangement {
    /// If not, every branch ends a block, and a block that control leads on to comes next.
    fn is_whole(&self) -> bool {
        true
    }

    /// At a block's first address.
    fn mark(&mut self, _asm: &mut Asm, _at: Index, _state: &State) {}

    /// Before the block's first op.
    fn begin(&mut self, _asm: &mut Asm) {}

    /// Whether the copy holds the block at `start`. `leader` is the op before it, if that leads there with no branch.
    fn takes_in(&mut self, _start: Index, _leader: Option<Index>) -> bool {
        true
    }

    /// Emits the code at `label` that leaves for a block which it does not hold.
    fn leave_for(&mut self, _asm: &mut Asm, _label: Label, _start: Index, _leader: Option<Index>, _state: &State) {}

    /// Whether the target of the branch at `at`, which is in the block at `start`, should follow it.
    fn inverts(&mut self, _start: Index, _at: Index, _target: Index) -> bool {
        false
    }

    /// The state in which paths meet at an op, given the one that this copy would choose.
    fn join(&mut self, _at: Index, own: State) -> State {
        own
    }
}

/// What an activation does at its start.
pub trait Prologue {
    fn emit(&mut self, _asm: &mut Asm, _state: &mut State, _function: FunctionId, _program: &Program) {}

    /// After the op at `at` has assigned a slot.
    fn assigned(&mut self, _state: &mut State, _at: Index, _slot: Slot) {}
}

pub struct Usual;

impl Arrangement for Usual {}
impl Prologue for Usual {}
