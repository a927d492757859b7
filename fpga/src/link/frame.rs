//! Frames as bytes on the wire: a number, the contents and a CRC, escaped, and then a flag.

use crc::{CRC_16_IBM_3740, Crc};
use picmode_hdl::system::protocol::{ALIVE, ESCAPE, ESCAPE_BIT, FLAG, is_reserved};

const CRC: Crc<u16> = Crc::<u16>::new(&CRC_16_IBM_3740);
/// The number and the CRC.
pub(super) const OVERHEAD: usize = 3;

/// A request. It ends with two flags, so that the loss of one costs no timeout.
pub(super) fn encode(number: u8, contents: &[u8]) -> Vec<u8> {
    let mut plain = [&[number], contents].concat();
    plain.extend(CRC.checksum(&plain).to_be_bytes());
    let mut wire = Vec::with_capacity(plain.len() + 16);
    for byte in plain {
        if is_reserved(byte) { wire.extend([ESCAPE, byte ^ ESCAPE_BIT]) } else { wire.push(byte) }
    }
    wire.extend([FLAG; 2]);
    wire
}

/// What a byte from the board turned out to be.
#[derive(Debug, PartialEq)]
pub(super) enum Heard {
    Alive,
    Part,
    /// The end of the awaited reply, and its contents.
    Reply(Vec<u8>),
    /// The end of anything else: a damaged reply, a refusal, or the reply to an earlier request.
    Other,
}

/// Looks for the reply to one request. It knows the length, so it does not depend on the closing flag.
pub(super) struct Decoder {
    number: u8,
    length: usize,
    plain: Vec<u8>,
    escaped: bool,
}

impl Decoder {
    pub fn new(number: u8, length: usize) -> Decoder {
        Decoder { number, length, plain: vec![], escaped: false }
    }

    pub fn push(&mut self, byte: u8) -> Heard {
        match byte {
            ALIVE => return Heard::Alive,
            ESCAPE => self.escaped = true,
            FLAG => {
                self.escaped = false;
                if !std::mem::take(&mut self.plain).is_empty() {
                    return Heard::Other;
                }
            }
            _ => {
                self.plain.push(if std::mem::take(&mut self.escaped) { byte ^ ESCAPE_BIT } else { byte });
                if self.plain.len() == self.length + OVERHEAD {
                    let good = self.plain[0] == self.number && CRC.checksum(&self.plain) == 0;
                    return if good { Heard::Reply(self.plain[1..=self.length].to_vec()) } else { Heard::Other };
                }
            }
        }
        Heard::Part
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(wire: &[u8], number: u8, length: usize) -> Option<Vec<u8>> {
        let mut decoder = Decoder::new(number, length);
        wire.iter()
            .find_map(|&byte| if let Heard::Reply(contents) = decoder.push(byte) { Some(contents) } else { None })
    }

    #[test]
    fn every_byte_value_survives_with_signs_of_life_anywhere() {
        let contents: Vec<u8> = (0..=255).collect();
        let wire: Vec<u8> = encode(FLAG, &contents).into_iter().flat_map(|byte| [ALIVE, byte]).collect();
        assert_eq!(decode(&wire, FLAG, 256), Some(contents));
    }

    #[test]
    fn no_changed_or_dropped_byte_gives_other_contents() {
        let contents = [0, 0x7e, 0x5e, 0x7d, 0, 0, 0xff, 0x7c, 0];
        let wire = encode(5, &contents);
        let end = wire.len() - 2;
        for at in 0..end {
            assert_eq!(decode(&[&wire[..at], &wire[at + 1..]].concat(), 5, contents.len()), None);
            for flip in 1..=255 {
                let mut damaged = wire.clone();
                damaged[at] ^= flip;
                assert!(decode(&damaged, 5, contents.len()).is_none_or(|found| found == contents));
            }
        }
    }

    #[test]
    fn the_reply_to_an_earlier_request_is_passed_over() {
        let wire = [encode(6, &[1, 2]), encode(7, &[3, 4])].concat();
        assert_eq!(decode(&wire, 7, 2), Some(vec![3, 4]));
    }
}
