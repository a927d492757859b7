//! Requests over a serial port, each sent again until its reply comes.
//!
//! Invariant: one request is under way at a time, and in it every read follows every change. So the board can answer a
//! request that it has already carried out by reading again.

use std::io::{self, ErrorKind};
use std::time::Duration;

use picmode_hdl::system::protocol::Command;
use picmode_sim::MachineError;
use serialport::{ClearBuffer, SerialPort};

use super::frame::{self, Decoder, Heard};
use super::order::Order;

/// Every board's buffer holds this much, which is more than any one order needs.
const SHORTEST_FRAME: usize = 512;
/// A board at work sends a byte every few milliseconds. This leaves time for a virtual one on a busy host.
const SILENCE: Duration = Duration::from_secs(1);
/// What each byte of a request adds to that: its time at 38,400 baud.
const BYTE_TIME: Duration = Duration::from_micros(260);
/// After damage, a line this quiet has no more to say. USB adapters hold bytes back for up to 16 ms.
const QUIET: Duration = Duration::from_millis(25);
const SILENT_TRIES: u32 = 4;
/// Before the first reply, when damage more likely means that this is no board of ours, and after it.
const FIRST_TRIES: u32 = 12;
const TRIES: u32 = 100;
/// The signs of life that an earlier host's last request may still cause.
const LEFTOVER_SIGNS: usize = 4096;

/// What has crossed the cable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traffic {
    /// Requests that were answered.
    pub round_trips: u64,
    /// Requests that were sent again.
    pub retries: u64,
    pub bytes_sent: u64,
    pub bytes_received: u64,
}

enum Attempt {
    Reply(Vec<u8>),
    Damage,
    Silence,
}

pub(super) struct Port {
    pub name: String,
    serial: Box<dyn SerialPort>,
    baud: u32,
    number: u8,
    /// The board's buffer.
    pub frame_bytes: usize,
    /// The bytes since the last retry. A long frame seldom survives a noisy line, so frames grow with this.
    clean_bytes: usize,
    pub traffic: Traffic,
    /// Once the link has failed, nobody knows what the board has done.
    broken: Option<String>,
}

fn cannot_open(name: &str, error: &serialport::Error) -> MachineError {
    let advice = match error.kind() {
        serialport::ErrorKind::Io(ErrorKind::PermissionDenied) => {
            "permission denied. Join the port's group (on Debian: sudo adduser $USER dialout), and log in again".into()
        }
        serialport::ErrorKind::Io(ErrorKind::NotFound) => "there is no such port. Is the board plugged in?".into(),
        serialport::ErrorKind::NoDevice => "another program is using it".into(),
        _ => format!("it is not a serial port that can run at this speed ({error})"),
    };
    MachineError::Link(format!("cannot open {name}: {advice}"))
}

impl Port {
    pub fn open(name: &str, baud: u32) -> Result<Port, MachineError> {
        let open = || {
            let mut serial = serialport::new(name, baud).open_native()?;
            // A lock still keeps another picmode out. The terminal's own flag would outlive us on a pseudo-terminal.
            serial.set_exclusive(false)?;
            serial.clear(ClearBuffer::All).map(|()| serial)
        };
        Ok(Port {
            name: name.into(),
            serial: Box::new(open().map_err(|error| cannot_open(name, &error))?),
            baud,
            number: 0,
            frame_bytes: SHORTEST_FRAME,
            clean_bytes: 0,
            traffic: Traffic::default(),
            broken: None,
        })
    }

    /// Has the board carry out `orders`, in as few requests as hold them, and gives all that they read.
    pub fn execute(&mut self, orders: impl IntoIterator<Item = Order>) -> Result<Vec<u8>, MachineError> {
        let (mut orders, mut answers) = (orders.into_iter().peekable(), vec![]);
        while orders.peek().is_some() {
            let room = self.clean_bytes.clamp(SHORTEST_FRAME, self.frame_bytes) - frame::OVERHEAD - 1;
            let (mut request, mut reply_bytes, mut signs) = (vec![], 0, LEFTOVER_SIGNS);
            while let Some(order) = orders
                .next_if(|order| (request.len() + order.request_bytes()).max(reply_bytes + order.reply_bytes()) <= room)
            {
                order.encode(&mut request);
                reply_bytes += order.reply_bytes();
                signs += order.signs_of_life();
            }
            request.push(Command::End as u8);
            let reply = self.broken.clone().map_or_else(|| self.exchange(&request, reply_bytes, signs), Err);
            answers.extend(reply.map_err(|problem| MachineError::Link(self.broken.insert(problem).clone()))?);
        }
        Ok(answers)
    }

    fn exchange(&mut self, request: &[u8], reply_bytes: usize, signs: usize) -> Result<Vec<u8>, String> {
        self.number = self.number.wrapping_add(1);
        let (wire, connected) = (frame::encode(self.number, request), self.traffic.round_trips > 0);
        let (tries, mut silences) = (if connected { TRIES } else { FIRST_TRIES }, 0);
        for _ in 0..tries {
            match self.attempt(&wire, reply_bytes, signs) {
                Ok(Attempt::Reply(reply)) => {
                    self.traffic.round_trips += 1;
                    self.clean_bytes = self.clean_bytes.saturating_add(request.len() + reply_bytes);
                    return Ok(reply);
                }
                Ok(Attempt::Damage) => silences = 0,
                Ok(Attempt::Silence) => silences += 1,
                Err(error) => return Err(format!("lost the board on {}: {error}. Is the cable still in?", self.name)),
            }
            if silences == SILENT_TRIES {
                break;
            }
            self.traffic.retries += 1;
            self.clean_bytes = 0;
        }
        let (name, baud) = (&self.name, self.baud);
        Err(match (connected, silences == SILENT_TRIES) {
            (false, true) => {
                format!("nothing answers on {name}. Is this the board's port, and is the bitstream loaded?")
            }
            (false, false) => format!("what answers on {name} is not a picmode board at {baud} baud"),
            (true, true) => format!("the board on {name} has stopped answering. Check its cable and its power"),
            (true, false) => format!("the line to the board on {name} damaged {tries} requests in a row"),
        })
    }

    /// Sends a request once, and listens. Whatever is at the other end, the number of bytes that it can take is bounded.
    fn attempt(&mut self, wire: &[u8], reply_bytes: usize, mut signs: usize) -> io::Result<Attempt> {
        let mut patience = SILENCE + BYTE_TIME * wire.len() as u32;
        self.serial.set_timeout(patience)?;
        match self.serial.write_all(wire) {
            Err(error) if error.kind() == ErrorKind::TimedOut => return Ok(Attempt::Silence),
            result => result?,
        }
        self.traffic.bytes_sent += wire.len() as u64;

        let (mut decoder, mut buffer) = (Decoder::new(self.number, reply_bytes), [0; 4096]);
        // An earlier reply may come first, and any byte may be escaped.
        let (mut allowance, mut heard) = (2 * (self.frame_bytes + reply_bytes), false);
        loop {
            let length = match self.serial.read(&mut buffer) {
                Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
                Ok(length) => length,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) if error.kind() == ErrorKind::TimedOut => {
                    return Ok(if heard { Attempt::Damage } else { Attempt::Silence });
                }
                Err(error) => return Err(error),
            };
            self.traffic.bytes_received += length as u64;
            for &byte in &buffer[..length] {
                let left = match decoder.push(byte) {
                    Heard::Reply(reply) => return Ok(Attempt::Reply(reply)),
                    Heard::Alive => {
                        patience = SILENCE;
                        &mut signs
                    }
                    Heard::Part => &mut allowance,
                    Heard::Other => {
                        (patience, heard) = (QUIET, true);
                        &mut allowance
                    }
                };
                let Some(fewer) = left.checked_sub(1) else { return Ok(Attempt::Damage) };
                *left = fewer;
            }
            self.serial.set_timeout(patience)?;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_port_without_permission_is_explained_by_its_group() {
        let refusal = serialport::Error::from(io::Error::from(ErrorKind::PermissionDenied));
        let message = cannot_open("/dev/ttyUSB0", &refusal).to_string();
        assert!(message.contains("/dev/ttyUSB0: permission denied") && message.contains("dialout"), "{message}");
    }
}
