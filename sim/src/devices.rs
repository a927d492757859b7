//! The devices of every machine. They lie in the last 2 KiB of the address space, so that `imm(zero)` reaches them.
//!
//! An address that is neither RAM nor one of these words is a bus error. A register that can only be written reads 0.

use std::collections::VecDeque;

use picmode_isa::{Instruction, Op, Reg, csr};

use crate::board::{lane_bits, merge};
use crate::{Address, Event};

/// A store halts the core before its next instruction in normal mode, and gives the host [`crate::Event::HostCall`].
pub const HOST: Address = Address(0xffff_f800);
/// A store ends the program with this exit status.
pub const EXIT: Address = Address(0xffff_f804);
/// A store prints its low byte.
pub const CONSOLE: Address = Address(0xffff_f808);
/// Bit 0 is the external interrupt's level. The host can set it too.
pub const EXTERNAL_INTERRUPT: Address = Address(0xffff_f80c);
/// Simulated time in cycles: two words, low first, which ignore stores.
pub const MTIME: Address = Address(0xffff_f810);
/// The timer interrupt is pending while `mtime` is at least this: two words, low first, all ones at the start.
pub const MTIMECMP: Address = Address(0xffff_f818);
/// The low byte lights a board's LEDs, and can be read back.
pub const LEDS: Address = Address(0xffff_f820);
/// Bit n is set while a board's button n is down, which in a simulator is never. It ignores stores.
pub const BUTTONS: Address = Address(0xffff_f824);

/// The instruction that stores a register to [`HOST`].
pub fn give(register: Reg) -> Instruction {
    Instruction::new(Op::Sw, Reg::ZERO, Reg::ZERO, register, HOST.0 as i32)
}

const MTIME_HIGH: Address = Address(MTIME.0 + 4);
const MTIMECMP_HIGH: Address = Address(MTIMECMP.0 + 4);

/// The devices' state. Their methods take `clock`, the time that the core has run, which the engine counts.
#[derive(Clone, Debug)]
pub(crate) struct Devices {
    pub external: bool,
    /// `mtime` minus the engine's clock.
    pub time_offset: u64,
    compare: u64,
    leds: u8,
    pub console: Vec<u8>,
    /// What the program has asked for and the host has not yet heard, oldest first.
    pub events: VecDeque<Event>,
    /// A hash of every store so far, by which lockstep sees that the bus carried exactly the stores that retired.
    pub history: u64,
}

impl Devices {
    pub fn new() -> Devices {
        Devices {
            external: false,
            time_offset: 0,
            compare: u64::MAX,
            leds: 0,
            console: Vec::new(),
            events: VecDeque::new(),
            history: 0,
        }
    }

    #[inline]
    pub fn time(&self, clock: u64) -> u64 {
        clock.wrapping_add(self.time_offset)
    }

    /// Lets time pass without the core.
    pub fn wait(&mut self, cycles: u64) {
        self.time_offset = self.time_offset.wrapping_add(cycles);
    }

    /// The value of `mip`.
    #[inline]
    pub fn pending(&self, clock: u64) -> u32 {
        (u32::from(self.time(clock) >= self.compare) * csr::TIMER) | (u32::from(self.external) * csr::EXTERNAL)
    }

    /// The clock at which the timer interrupt rises, if that is still to come.
    pub fn timer_due(&self, clock: u64) -> Option<u64> {
        clock.checked_add(self.compare.checked_sub(self.time(clock)).filter(|&wait| wait > 0)?)
    }

    /// The word at `address`, or `None` for a bus error.
    pub fn load(&self, address: Address, clock: u64) -> Option<u32> {
        Some(match address {
            HOST | EXIT | CONSOLE | BUTTONS => 0,
            LEDS => self.leds.into(),
            EXTERNAL_INTERRUPT => self.external.into(),
            MTIME => self.time(clock) as u32,
            MTIME_HIGH => (self.time(clock) >> 32) as u32,
            MTIMECMP => self.compare as u32,
            MTIMECMP_HIGH => (self.compare >> 32) as u32,
            _ => return None,
        })
    }

    /// Stores the `lanes` of `data`, or gives `None` for a bus error.
    pub fn store(&mut self, address: Address, lanes: u8, data: u32) -> Option<()> {
        let data = data & lane_bits(lanes);
        match address {
            HOST => self.events.push_back(Event::HostCall(data)),
            EXIT => self.events.push_back(Event::Exit(data)),
            CONSOLE if lanes & 1 != 0 => self.console.push(data as u8),
            EXTERNAL_INTERRUPT if lanes & 1 != 0 => self.external = data & 1 != 0,
            LEDS if lanes & 1 != 0 => self.leds = data as u8,
            CONSOLE | EXTERNAL_INTERRUPT | MTIME | MTIME_HIGH | LEDS | BUTTONS => {}
            MTIMECMP | MTIMECMP_HIGH => {
                let high = address == MTIMECMP_HIGH;
                self.compare = with_half(self.compare, high, merge(half(self.compare, high), lanes, data));
            }
            _ => return None,
        }
        let store = u64::from(data) << 32 | u64::from(address.0 << 4) | u64::from(lanes);
        self.history = (self.history.rotate_left(5) ^ store).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Some(())
    }

    /// The oldest event. An exit stays in the queue, so that an ended program does not run on.
    pub fn next_event(&mut self) -> Option<Event> {
        match self.events.front() {
            Some(&exit @ Event::Exit(_)) => Some(exit),
            _ => self.events.pop_front(),
        }
    }

    /// Lets an ended program run again.
    pub fn forget_exit(&mut self) {
        self.events.retain(|event| !matches!(event, Event::Exit(_)));
    }
}

/// One word of a 64-bit register.
pub(crate) fn half(value: u64, high: bool) -> u32 {
    (value >> (32 * u32::from(high))) as u32
}

/// A 64-bit register with one word replaced.
pub(crate) fn with_half(value: u64, high: bool, word: u32) -> u64 {
    value ^ (u64::from(half(value, high) ^ word) << (32 * u32::from(high)))
}
