//! Takes one instruction through the FPU's parts, a step a cycle. A sum or product of normal doubles takes six.
//!
//! A fused instruction is a product that then becomes the first operand of a sum, with all its 106 bits.

use super::Computed;
use super::accumulator::{Accumulator, Move, Wide};
use super::finisher::{Finisher, Order};
use super::operand::{Exponent, FloatOperand, Number};
use super::operation::{Operation, OperationDecoder};
use super::plan::Plan;
use super::product::SignificandProduct;
use super::progress::{Progress, State};
use super::quotient::Quotient;
use super::rounder::{Facts, Rounder};
use crate::late::Select;
use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub(super) struct Calculator {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub abort: Signal<In, Bit>,
    pub word: Signal<In, Word>,
    pub rounding: Signal<In, Bits<3>>,
    /// The registers. With `wants_third`, `second` is to be the third.
    pub first: Signal<In, Bits<64>>,
    pub second: Signal<In, Bits<64>>,
    pub wants_third: Signal<Out, Bit>,
    /// The integer operand, from the cycle after `start`.
    pub whole_number: Signal<In, Word>,
    /// The last cycle; of an instruction that writes a floating-point register.
    pub done: Signal<Out, Bit>,
    pub makes_float: Signal<Out, Bit>,
    pub computed: Signal<Out, Computed>,
    /// What `second` was in the cycle before, if that was an idle one.
    pub second_bits: Signal<Out, Bits<64>>,

    decoder: OperationDecoder,
    x: FloatOperand,
    y: FloatOperand,
    plan: Plan,
    multiplier: SignificandProduct,
    divider: Quotient,
    accumulator: Accumulator,
    rounder: Rounder,
    finisher: Finisher,
    progress: Progress,
    operation: DFF<Operation>,
    facts: DFF<Facts>,
    /// The bits of `x` beyond its significand.
    tail: DFF<Bits<53>>,
    order: DFF<Order>,
    ordered: DFF<Bit>,
    subtracts: DFF<Bit>,
    /// The shift to the right, in bits and in leaps of 16; it is the one before rounding.
    distance: DFF<Bits<4>>,
    leaps: DFF<Bits<3>>,
    narrowed: DFF<Bit>,
    result: DFF<Computed>,
    outcome: Signal<Local, Computed>,
    value: Select<64>,
    doing: Signal<Local, Operation>,
    then: Signal<Local, State>,
    prepares: Signal<Local, Bit>,
    inspects: Signal<Local, Bit>,
    copies: Signal<Local, Bit>,
    special: Signal<Local, Bit>,
    shift: Signal<Local, Exponent>,
    /// The exponent of the least normal number, and the places by which the precision is less than a double's.
    least: Signal<Local, Exponent>,
    narrower: Signal<Local, Exponent>,
    wide_x: Signal<Local, Wide>,
    wide_y: Signal<Local, Wide>,
    x_magnitude: Signal<Local, Bits<66>>,
    y_magnitude: Signal<Local, Bits<66>>,
    product: Signal<Local, Number>,
    no_facts: Fixed<Facts>,
}

impl Calculator {
    pub fn new() -> Self {
        Calculator { decoder: OperationDecoder::new(), ..Default::default() }
    }
}

impl Logic for Calculator {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, operation, facts, tail, order, ordered);
        dff_setup!(self, clock, subtracts, distance, leaps, narrowed, result);
        clock!(self, clock, x, y, multiplier, divider, accumulator, progress);
        self.doing.next = self.operation.q.val();
        self.done.next = self.progress.now.val().finishing;
        self.makes_float.next = self.progress.now.val().finishing && self.doing.val().makes_float;
        self.wants_third.next = self.progress.now.val().third;
        self.computed.next = self.result.q.val();
        self.second_bits.next = self.y.whole.val();
        self.decoder.word.next = self.word.val();
        self.decoder.rounding.next = self.rounding.val();

        self.copies.next = self.doing.val().copy_sign || self.doing.val().to_bits || self.doing.val().from_bits;
        self.prepares.next = self.progress.now.val().state == State::Start && !self.copies.val();
        self.product.next.negative = self.facts.q.val().negative;
        self.product.next.exponent = self.facts.q.val().exponent;
        if self.facts.q.val().zero {
            self.product.next.exponent = 0.into();
        }
        self.product.next.significand = self.accumulator.value.val().get_bits::<53>(56);
        if self.facts.q.val().nan || self.facts.q.val().infinite {
            self.product.next.significand = self.accumulator.value.val().get_bits::<53>(56) | 0x10_0000_0000_0000_u64;
        }
        self.product.next.zero = self.facts.q.val().zero && !self.facts.q.val().nan;
        self.product.next.infinite = self.facts.q.val().infinite && !self.facts.q.val().nan;
        self.product.next.nan = self.facts.q.val().nan;
        self.product.next.signalling = self.facts.q.val().invalid;
        self.product.next.subnormal = false;
        self.x.load.next = self.progress.now.val().idle;
        self.x.register.next = self.first.val();
        self.x.replace.next = self.progress.now.val().state == State::Fuse;
        self.x.replacement.next = self.product.val();
        self.x.prepare.next = self.prepares.val();
        self.x.single.next = self.doing.val().single_source;
        self.y.load.next = self.progress.now.val().idle || self.progress.now.val().third;
        self.y.register.next = self.second.val();
        self.y.replace.next = false;
        self.y.replacement.next = self.product.val();
        self.y.prepare.next = self.prepares.val();
        self.y.single.next = self.doing.val().single_source;

        self.plan.operation.next = self.doing.val();
        self.plan.x.next = self.x.number.val();
        self.plan.y.next = self.y.number.val();
        self.plan.below.next = self.finisher.below.val();
        self.multiplier.enable.next = self.progress.now.val().third;
        self.multiplier.a.next = self.x.number.val().significand;
        self.multiplier.b.next = self.y.number.val().significand;
        self.divider.start.next = self.progress.now.val().state != State::Divide;
        self.divider.a.next = self.x.number.val().significand;
        self.divider.b.next = self.y.number.val().significand;
        self.divider.root.next = self.doing.val().root;
        self.divider.doubled.next = !self.x.number.val().exponent.get_bit(0);
        self.rounder.operation.next = self.doing.val();
        self.rounder.facts.next = self.facts.q.val();
        self.rounder.significand.next = self.accumulator.value.val();
        self.finisher.operation.next = self.doing.val();
        self.finisher.facts.next = self.facts.q.val();
        self.finisher.x.next = self.x.number.val();
        self.finisher.y.next = self.y.number.val();
        self.finisher.order.next = self.order.q.val();
        self.finisher.whole.next = self.x.whole.val();
        self.finisher.unboxed.next = self.x.unboxed.val();
        self.finisher.other_sign.next = self.y.whole.val().get_bit(63);
        if self.doing.val().single {
            self.finisher.other_sign.next = self.y.unboxed.val().get_bit(31);
        }
        self.finisher.whole_number.next = self.whole_number.val();
        self.finisher.rounded.next = self.rounder.rounded.val();
        self.finisher.magnitude.next = self.result.q.val();

        self.accumulator.order.next = self.progress.now.val().moves;
        self.accumulator.distance.next = self.distance.q.val();
        self.accumulator.subtracts.next = self.subtracts.q.val();
        self.accumulator.loaded.next = 0.into();
        self.accumulator.addend.next = 0.into();
        self.wide_x.next = (bit_cast::<110, 53>(self.x.number.val().significand) << 56)
            | (bit_cast::<110, 53>(self.tail.q.val()) << 3);
        self.wide_y.next = bit_cast::<110, 53>(self.y.number.val().significand) << 56;
        self.accumulator.swaps.next = false;
        self.accumulator.alternative.next = self.wide_y.val();
        self.x_magnitude.next = (bit_cast::<66, 13>(self.x.number.val().exponent) << 53)
            | bit_cast::<66, 53>(self.x.number.val().significand);
        self.y_magnitude.next = (bit_cast::<66, 13>(self.y.number.val().exponent) << 53)
            | bit_cast::<66, 53>(self.y.number.val().significand);
        self.special.next = self.facts.q.val().zero || self.facts.q.val().infinite || self.facts.q.val().nan;
        self.least.next = 4097.into();
        self.narrower.next = 0.into();
        if self.doing.val().single {
            self.least.next = 4993.into();
            self.narrower.next = 29.into();
        }
        self.shift.next = self.plan.distance.val();
        self.then.next = self.progress.now.val().state;
        self.outcome.next = self.result.q.val();
        match self.progress.now.val().state {
            State::Idle => {
                self.operation.d.next = self.decoder.operation.val();
                self.tail.d.next = 0.into();
                self.ordered.d.next = false;
                self.narrowed.d.next = false;
                self.then.next = State::Start;
            }
            State::Start => {
                self.facts.d.next = self.plan.facts.val();
                self.subtracts.d.next = self.doing.val().add && self.plan.subtracts.val();
                self.order.d.next.less = self.x_magnitude.val() < self.y_magnitude.val();
                self.order.d.next.equal = self.x_magnitude.val() == self.y_magnitude.val();
                self.ordered.d.next = self.x.ready.val() && self.y.ready.val();
                if self.doing.val().from_integer {
                    // A negative one is taken from zero. Its top bit has the exponent 5150.
                    self.facts.d.next = self.no_facts.val();
                    self.facts.d.next.exponent = 5150.into();
                    self.subtracts.d.next = !self.doing.val().natural && self.whole_number.val().get_bit(31);
                    self.accumulator.loaded.next = (bit_cast::<110, 32>(self.whole_number.val()) << 77)
                        | (bit_cast::<110, 1>(
                            (!self.doing.val().natural && self.whole_number.val().get_bit(31)).into(),
                        ) << 109);
                } else {
                    self.accumulator.addend.next = self.wide_x.val();
                    if self.plan.leads.val() {
                        self.accumulator.addend.next = self.wide_y.val();
                    }
                    if self.doing.val().add {
                        self.accumulator.loaded.next = self.wide_x.val();
                        self.accumulator.swaps.next = !self.plan.leads.val();
                    }
                }
                if self.copies.val() {
                    self.then.next = State::Finish;
                } else if self.doing.val().from_integer {
                    self.facts.d.next.negative = !self.doing.val().natural && self.whole_number.val().get_bit(31);
                    self.then.next = State::Add;
                } else if self.doing.val().choose && !self.ordered.q.val() {
                    self.then.next = State::Start;
                } else if self.doing.val().compare || self.doing.val().classify {
                    self.then.next = State::Finish;
                } else if self.doing.val().add && !self.x.number.val().zero && !self.y.number.val().zero {
                    self.then.next = State::Align;
                } else if self.doing.val().multiply && !self.doing.val().add {
                    self.then.next = State::Multiply;
                } else if self.doing.val().divide || self.doing.val().root {
                    self.then.next = State::Divide;
                } else {
                    self.then.next = State::Add;
                }
            }
            State::Multiply => self.then.next = State::Total,
            State::Total => {
                self.accumulator.loaded.next = bit_cast::<110, 106>(self.multiplier.product.val()) << 4;
                self.then.next = State::Normalise;
            }
            State::Fuse => {
                self.operation.d.next.add = true;
                self.operation.d.next.fused = false;
                self.tail.d.next = self.accumulator.value.val().get_bits::<53>(3);
                self.then.next = State::Start;
            }
            State::Divide => {
                self.accumulator.loaded.next = (bit_cast::<110, 55>(self.divider.digits.val()) << 54)
                    | bit_cast::<110, 1>(self.divider.inexact.val().into());
                if self.divider.done.val() || self.special.val() {
                    self.then.next = State::Normalise;
                }
            }
            State::Add => self.then.next = State::Normalise,
            State::Normalise => {
                self.facts.d.next.exponent = self.facts.q.val().exponent + self.accumulator.step.val();
                if self.special.val() || self.accumulator.last_step.val() {
                    self.then.next = State::Finish;
                    if self.doing.val().fused {
                        self.then.next = State::Fuse;
                    } else if self.doing.val().single
                        || self.doing.val().to_integer
                        || self.facts.q.val().exponent < 4104
                    {
                        self.then.next = State::Narrow;
                    }
                } else if self.accumulator.value.val() == 0 {
                    self.facts.d.next.zero = true;
                    if self.subtracts.q.val() {
                        self.facts.d.next.negative = self.doing.val().rounding == 2;
                    }
                    self.then.next = State::Finish;
                }
                if self.accumulator.is_negative.val() && !self.special.val() {
                    self.facts.d.next.negative = !self.facts.q.val().negative;
                    self.then.next = State::Add;
                }
            }
            State::Narrow => {
                self.narrowed.d.next = true;
                if self.doing.val().to_integer {
                    // An integer's last place has the exponent 5171, and from 5151 on it has more than 32 bits.
                    self.shift.next = bits::<13>(5171) - self.facts.q.val().exponent;
                    self.facts.d.next.infinite =
                        self.facts.q.val().infinite || (!self.facts.q.val().zero && self.facts.q.val().exponent > 5150);
                } else if self.facts.q.val().exponent < self.least.val() {
                    self.shift.next = (self.least.val() + self.narrower.val()) - self.facts.q.val().exponent;
                    self.facts.d.next.subnormal = true;
                    self.facts.d.next.exponent = 4096.into();
                } else {
                    self.shift.next = self.narrower.val();
                    self.facts.d.next.exponent = self.facts.q.val().exponent - (self.least.val() - 4097);
                }
                self.then.next = State::Align;
            }
            State::Round => {
                self.outcome.next = self.rounder.rounded.val();
                self.then.next = State::Finish;
            }
            State::Finish => {
                self.outcome.next = self.finisher.finished.val();
                self.then.next = State::Idle;
            }
            _ => {
                if self.leaps.q.val().any() && !self.special.val() {
                    self.then.next = State::Leap;
                } else if !self.narrowed.q.val() {
                    self.then.next = State::Add;
                } else if self.doing.val().to_integer {
                    self.then.next = State::Round;
                } else {
                    self.then.next = State::Finish;
                }
            }
        }
        self.rounder.wanted.next = self.progress.now.val().state == State::Round
            || (self.progress.now.val().finishing
                && !(self.copies.val() || self.doing.val().compare || self.doing.val().classify)
                && !self.doing.val().to_integer);
        self.value.when.next = self.rounder.raises.val();
        self.value.then.next = self.rounder.raised.val();
        self.value.otherwise.next = self.outcome.val().value;
        self.result.d.next.value = self.value.chosen.val();
        self.result.d.next.flags = self.outcome.val().flags;
        self.distance.d.next = self.shift.val().get_bits::<4>(0);
        self.leaps.d.next = self.shift.val().get_bits::<3>(4);
        if self.progress.now.val().state == State::Align || self.progress.now.val().state == State::Leap {
            self.leaps.d.next = self.leaps.q.val() - 1;
        } else if self.shift.val().get_bits::<6>(7).any() {
            self.leaps.d.next = 7.into();
        }

        self.progress.start.next = self.start.val() || self.abort.val();
        self.progress.ready[0].next = self.x.ready.val();
        self.progress.ready[1].next = self.y.ready.val();
        self.inspects.next = self.prepares.val() && !self.doing.val().from_integer && !self.abort.val();
        self.progress.needs[0].next = self.inspects.val();
        self.progress.needs[1].next = self.inspects.val() && self.doing.val().binary;
        if self.abort.val() {
            self.then.next = State::Idle;
        }
        self.progress.then.next.state = self.then.val();
        self.progress.then.next.idle = self.then.val() == State::Idle;
        self.progress.then.next.third = self.then.val() == State::Multiply;
        self.progress.then.next.finishing = self.then.val() == State::Finish;
        match self.then.val() {
            State::Start => self.progress.then.next.moves = Move::Load,
            State::Total => self.progress.then.next.moves = Move::Load,
            State::Divide => self.progress.then.next.moves = Move::Load,
            State::Align => self.progress.then.next.moves = Move::Align,
            State::Leap => self.progress.then.next.moves = Move::Leap,
            State::Add => self.progress.then.next.moves = Move::Add,
            State::Normalise => self.progress.then.next.moves = Move::Normalise,
            _ => self.progress.then.next.moves = Move::Hold,
        }
    }
}
