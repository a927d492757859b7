//! Arithmetic that takes more than one cycle: the pipelined multiplier, and the units that the sequencer waits for.

mod divider;
pub(crate) mod multiplier;
mod serial_multiplier;
mod serial_shifter;

use divider::Divider;
use serial_multiplier::SerialMultiplier;
use serial_shifter::SerialShifter;

use crate::prelude::*;

/// An instruction and its operands, which hold from `start` until the answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Problem {
    pub word: Word,
    pub a: Word,
    pub b: Word,
}

/// `done` holds from some cycles after `start` until the next `start`.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Answer {
    pub done: Bit,
    pub value: Word,
}

/// Starts every serial unit that the core has, and picks the answer of the one that the instruction means.
#[derive(LogicBlock, Default)]
pub(crate) struct SerialArithmetic {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub problem: Signal<In, Problem>,
    pub answer: Signal<Out, Answer>,
    divider: Divider,
    multiplier: Vec<SerialMultiplier>,
    shifter: Vec<SerialShifter>,
}

impl SerialArithmetic {
    pub fn new(config: &Config) -> Self {
        SerialArithmetic {
            divider: Divider::new(config),
            multiplier: optional(config.serial_arithmetic, SerialMultiplier::default),
            shifter: optional(config.serial_arithmetic, SerialShifter::default),
            ..Default::default()
        }
    }
}

impl Logic for SerialArithmetic {
    #[hdl_gen]
    fn update(&mut self) {
        self.divider.clock.next = self.clock.val();
        self.divider.start.next = self.start.val();
        self.divider.problem.next = self.problem.val();
        self.answer.next = self.divider.answer.val();
        for i in 0..self.multiplier.len() {
            self.multiplier[i].clock.next = self.clock.val();
            self.multiplier[i].start.next = self.start.val();
            self.multiplier[i].problem.next = self.problem.val();
            if !self.problem.val().word.get_bit(14) {
                self.answer.next = self.multiplier[i].answer.val();
            }
        }
        for i in 0..self.shifter.len() {
            self.shifter[i].clock.next = self.clock.val();
            self.shifter[i].start.next = self.start.val();
            self.shifter[i].problem.next = self.problem.val();
            // Bit 25 marks the M extension, and is clear in every shift.
            if !self.problem.val().word.get_bit(25) {
                self.answer.next = self.shifter[i].answer.val();
            }
        }
    }
}
