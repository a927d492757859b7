//! The serial adapter's end of the two wires. It keeps its own time, so the board's rounding of the baud rate is tested.

use std::collections::VecDeque;

/// Turns bytes into levels.
pub(super) struct Transmitter {
    pub queue: VecDeque<u8>,
    bits_per_cycle: f64,
    /// The ten levels of the byte on the wire, and how many of them have passed.
    current: Option<(u16, f64)>,
}

impl Transmitter {
    pub fn new(cycles_per_bit: f64) -> Transmitter {
        Transmitter { queue: VecDeque::new(), bits_per_cycle: cycles_per_bit.recip(), current: None }
    }

    pub fn is_idle(&self) -> bool {
        self.current.is_none() && self.queue.is_empty()
    }

    /// The level in the next cycle. Bytes follow each other with no gap.
    #[inline]
    pub fn level(&mut self) -> bool {
        let passed = self.current.map_or(10.0, |(_, passed)| passed + self.bits_per_cycle);
        self.current = match self.current {
            Some((levels, _)) if passed < 10.0 => Some((levels, passed)),
            _ => self.queue.pop_front().map(|byte| (0x200 | u16::from(byte) << 1, passed - 10.0)),
        };
        self.current.is_none_or(|(levels, passed)| levels >> passed as u32 & 1 != 0)
    }
}

/// Turns levels into bytes, sampling the middle of each bit.
pub(super) struct Receiver {
    cycles_per_bit: f64,
    /// Within a byte: the levels so far, their number, and the cycles until the next.
    current: Option<(u16, u32, f64)>,
}

impl Receiver {
    pub fn new(cycles_per_bit: f64) -> Receiver {
        Receiver { cycles_per_bit, current: None }
    }

    /// Takes one cycle's level.
    #[inline]
    pub fn sample(&mut self, level: bool) -> Result<Option<u8>, &'static str> {
        let Some((levels, count, left)) = &mut self.current else {
            self.current = (!level).then_some((0, 0, self.cycles_per_bit / 2.0));
            return Ok(None);
        };
        *left -= 1.0;
        if *left > 0.0 {
            return Ok(None);
        }
        (*levels, *count, *left) = (*levels | u16::from(level) << *count, *count + 1, *left + self.cycles_per_bit);
        if *count < 10 {
            return Ok(None);
        }
        let levels = *levels;
        self.current = None;
        if levels & 0x201 == 0x200 { Ok(Some((levels >> 1) as u8)) } else { Err("a byte lacks its start or stop bit") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_is_a_low_start_bit_its_bits_from_the_lowest_and_a_high_stop_bit() {
        let mut transmitter = Transmitter::new(4.0);
        transmitter.queue.push_back(0b0000_1101);
        let levels: String = (0..44).map(|_| if transmitter.level() { '1' } else { '0' }).collect();
        assert_eq!(levels, "01011000011".chars().flat_map(|bit| [bit; 4]).collect::<String>());
    }

    #[test]
    fn a_sender_that_is_a_tenth_too_slow_is_not_understood() {
        let hear = |cycles_per_bit| {
            let (mut transmitter, mut receiver) = (Transmitter::new(cycles_per_bit), Receiver::new(20.0));
            transmitter.queue.extend([0x55, 0x00, 0xa7]);
            (0..800).filter_map(|_| receiver.sample(transmitter.level()).transpose()).collect::<Result<Vec<u8>, _>>()
        };
        assert_eq!(hear(20.4), Ok(vec![0x55, 0x00, 0xa7]));
        assert!(hear(22.0).is_err());
    }
}
