//! Eight data bits, no parity and one stop bit.

use crate::prelude::*;

/// Times the bits of one byte.
#[derive(LogicBlock, Default)]
struct BitTimer {
    clock: Signal<In, Clock>,
    /// While this is high the first bit's time has yet to start.
    hold: Signal<In, Bit>,
    due: Signal<Out, Bit>,
    left: DFF<Bits<16>>,
    first: Fixed<Bits<16>>,
    period: Fixed<Bits<16>>,
    /// Lets synthesis drop the bits that no count reaches.
    used: Fixed<Bits<16>>,
}

impl BitTimer {
    /// It is first due `first` cycles after the last one with `hold`.
    fn new(first: u32, period: u32) -> Self {
        let used = fixed(period.next_power_of_two() - 1);
        BitTimer { first: fixed(first - 1), period: fixed(period - 1), used, ..Default::default() }
    }
}

impl Logic for BitTimer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, left);
        self.due.next = self.left.q.val() == 0;
        if self.hold.val() {
            self.left.d.next = self.first.val();
        } else if self.due.val() {
            self.left.d.next = self.period.val();
        } else {
            self.left.d.next = (self.left.q.val() - 1) & self.used.val();
        }
    }
}

/// A byte whose start bit is a glitch, or whose stop bit is missing, is dropped.
#[derive(LogicBlock, Default)]
pub(super) struct Receiver {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub rx: Signal<In, Bit>,
    /// For one cycle, in the stop bit.
    pub valid: Signal<Out, Bit>,
    pub data: Signal<Out, Bits<8>>,
    timer: BitTimer,
    unsettled: DFF<Bit>,
    line: DFF<Bit>,
    remaining: DFF<Bits<4>>,
    shifted: DFF<Bits<8>>,
}

impl Receiver {
    pub fn new(cycles_per_bit: u32) -> Self {
        // The start bit is seen up to a cycle late, so this samples at the middle of a bit or just before it.
        Receiver { timer: BitTimer::new((cycles_per_bit - 1) / 2, cycles_per_bit), ..Default::default() }
    }
}

impl Logic for Receiver {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, unsettled, line, remaining, shifted);
        self.timer.clock.next = self.clock.val();
        self.timer.hold.next = self.remaining.q.val() == 0;
        self.unsettled.d.next = self.rx.val();
        self.line.d.next = self.unsettled.q.val();
        self.data.next = self.shifted.q.val();
        self.valid.next = self.timer.due.val() && self.remaining.q.val() == 1 && self.line.q.val();
        if self.remaining.q.val() == 0 {
            if !self.line.q.val() {
                self.remaining.d.next = 10.into();
            }
        } else if self.timer.due.val() {
            self.shifted.d.next = (self.shifted.q.val() >> 1) | (bit_cast::<8, 1>(self.line.q.val().into()) << 7);
            self.remaining.d.next = self.remaining.q.val() - 1;
            if self.remaining.q.val() == 10 && self.line.q.val() {
                self.remaining.d.next = 0.into();
            }
        }
        if self.reset.val() {
            self.remaining.d.next = 0.into();
        }
    }
}

#[derive(LogicBlock, Default)]
pub(super) struct Transmitter {
    pub clock: Signal<In, Clock>,
    /// Takes `data`, if `ready`.
    pub start: Signal<In, Bit>,
    pub data: Signal<In, Bits<8>>,
    pub ready: Signal<Out, Bit>,
    pub tx: Signal<Out, Bit>,
    timer: BitTimer,
    remaining: DFF<Bits<4>>,
    /// The bits to come, inverted, so that the line is idle from power-up.
    shifted: DFF<Bits<9>>,
}

impl Transmitter {
    pub fn new(cycles_per_bit: u32) -> Self {
        Transmitter { timer: BitTimer::new(cycles_per_bit, cycles_per_bit), ..Default::default() }
    }
}

impl Logic for Transmitter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, remaining, shifted);
        self.timer.clock.next = self.clock.val();
        self.ready.next = self.remaining.q.val() == 0;
        self.timer.hold.next = self.ready.val();
        self.tx.next = !self.shifted.q.val().get_bit(0);
        if self.ready.val() {
            if self.start.val() {
                self.shifted.d.next = (bit_cast::<9, 8>(!self.data.val()) << 1) | 1;
                self.remaining.d.next = 10.into();
            }
        } else if self.timer.due.val() {
            self.shifted.d.next = self.shifted.q.val() >> 1;
            self.remaining.d.next = self.remaining.q.val() - 1;
        }
    }
}
