//! The register in which every result is aligned, added and normalised, and the register that is added to it.
//!
//! From the top it has a bit for a carry, the leading one, 105 bits that hold the rest of any product, and three more. Bits
//! that are shifted out to the right stick to the lowest.

use crate::late::Select;
use crate::prelude::*;

pub(super) type Wide = Bits<110>;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub(super) enum Move {
    Hold,
    /// Takes `loaded` and `addend`.
    Load,
    /// Right by `distance`; by 16.
    Align,
    Leap,
    /// Adds it to, or takes it from, the addend, which becomes zero.
    Add,
    /// One step toward having the leading one in its place.
    Normalise,
}

#[derive(LogicBlock, Default)]
pub(super) struct Accumulator {
    pub clock: Signal<In, Clock>,
    pub order: Signal<In, Move>,
    pub loaded: Signal<In, Wide>,
    pub addend: Signal<In, Wide>,
    /// Takes `alternative` in the place of `loaded`. This may come late.
    pub swaps: Signal<In, Bit>,
    pub alternative: Signal<In, Wide>,
    pub distance: Signal<In, Bits<4>>,
    pub subtracts: Signal<In, Bit>,
    pub value: Signal<Out, Wide>,
    /// A subtraction has borrowed. A step of normalising then does nothing.
    pub is_negative: Signal<Out, Bit>,
    /// What a step of normalising adds to the exponent, and whether it is the last.
    pub step: Signal<Out, Bits<13>>,
    pub last_step: Signal<Out, Bit>,
    held: DFF<Wide>,
    other: DFF<Wide>,
    choice: Select<110>,
    moved: Signal<Local, Wide>,
    term: Signal<Local, Wide>,
    lost: Signal<Local, Bits<16>>,
}

impl Logic for Accumulator {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, held, other);
        self.value.next = self.held.q.val();
        self.is_negative.next = self.subtracts.val() && self.held.q.val().get_bit(109);
        self.last_step.next = self.held.q.val().get_bits::<4>(106).any();
        self.lost.next = self.held.q.val().get_bits::<16>(0) & !(bits::<16>(0xffff) << self.distance.val());
        self.step.next = 0.into();
        self.term.next = self.held.q.val();
        if self.subtracts.val() {
            self.term.next = !self.held.q.val();
        }
        self.moved.next = self.held.q.val();
        match self.order.val() {
            Move::Hold => {}
            Move::Load => {
                self.moved.next = self.loaded.val();
                self.other.d.next = self.addend.val();
            }
            Move::Align => {
                self.moved.next =
                    (self.held.q.val() >> self.distance.val()) | bit_cast::<110, 1>(self.lost.val().any().into());
            }
            Move::Leap => {
                self.moved.next =
                    (self.held.q.val() >> 16) | bit_cast::<110, 1>(self.held.q.val().get_bits::<16>(0).any().into());
            }
            Move::Add => {
                self.moved.next = self.other.q.val() + self.term.val() + self.subtracts.val();
                self.other.d.next = 0.into();
            }
            Move::Normalise => {
                if self.is_negative.val() {
                    self.moved.next = self.held.q.val();
                } else if self.held.q.val().get_bit(109) {
                    self.moved.next =
                        (self.held.q.val() >> 1) | bit_cast::<110, 1>(self.held.q.val().get_bit(0).into());
                    self.step.next = 1.into();
                } else if self.held.q.val().get_bits::<8>(101) == 0 {
                    self.moved.next = self.held.q.val() << 8;
                    self.step.next = 0x1ff8.into();
                } else if self.held.q.val().get_bits::<2>(107) == 0 {
                    self.moved.next = self.held.q.val() << 2;
                    self.step.next = 0x1ffe.into();
                } else if !self.held.q.val().get_bit(108) {
                    self.moved.next = self.held.q.val() << 1;
                    self.step.next = 0x1fff.into();
                }
            }
        }
        self.choice.when.next = self.swaps.val();
        self.choice.then.next = self.alternative.val();
        self.choice.otherwise.next = self.moved.val();
        self.held.d.next = self.choice.chosen.val();
    }
}
