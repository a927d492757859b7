//! The step that the calculator is at. It stays idle until it is started, and at the start while an operand is not
//! ready, both of which are known late.

use super::accumulator::Move;
use crate::late::MappedAlone;
use crate::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub(super) enum State {
    Idle,
    /// Until the operands are ready.
    Start,
    Multiply,
    Total,
    Fuse,
    Divide,
    Align,
    Leap,
    Add,
    Normalise,
    /// Finds how far to shift a single, a subnormal number or an integer before it is rounded.
    Narrow,
    Round,
    Finish,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Step {
    pub state: State,
    /// Each of these stands for a state, for those who need it early in the cycle.
    pub idle: Bit,
    pub third: Bit,
    pub finishing: Bit,
    pub moves: Move,
}

#[derive(LogicBlock, Default)]
pub(super) struct Progress {
    pub clock: Signal<In, Clock>,
    pub now: Signal<Out, Step>,
    pub then: Signal<In, Step>,
    pub start: Signal<In, Bit>,
    /// For each operand.
    pub needs: [Signal<In, Bit>; 2],
    pub ready: [Signal<In, Bit>; 2],
    step: DFF<Step>,
    has_operands: Signal<Local, Bit>,
    mapped_alone: MappedAlone,
}

impl Logic for Progress {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, step);
        self.now.next = self.step.q.val();
        self.has_operands.next =
            (self.ready[0].val() || !self.needs[0].val()) && (self.ready[1].val() || !self.needs[1].val());
        if self.has_operands.val() && (self.start.val() || !self.step.q.val().idle) {
            self.step.d.next = self.then.val();
        }
    }
}
