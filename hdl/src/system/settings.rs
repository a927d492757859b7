//! What a system on chip is built with, beside its core.

use serde::{Deserialize, Serialize};

use super::protocol::{self, window};
use crate::{Config, ConfigError};

/// The fewest cycles in which the receiver can find the middle of a bit.
pub const MIN_CYCLES_PER_BIT: u32 = 4;

/// An SDR SDRAM of four banks and 16 bits, by the names of its data sheet.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sdram {
    pub row_bits: u32,
    pub column_bits: u32,
    pub cas_latency: u32,
    /// The fastest clock at that latency.
    pub max_mhz: u32,
    pub t_rcd_ns: u32,
    pub t_rp_ns: u32,
    pub t_ras_ns: u32,
    pub t_rc_ns: u32,
    pub t_rfc_ns: u32,
    pub t_rrd_ns: u32,
    pub t_wr_ns: u32,
    /// The refresh period divided by the number of rows.
    pub t_refi_ns: u32,
    pub power_up_us: u32,
}

/// All that a host learns from a bitstream.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub board: String,
    /// The size of the link's buffer: the longest request, before escaping.
    pub frame_bytes: u32,
    /// Its `clock_mhz` is the system's clock.
    #[serde(deserialize_with = "Config::embedded")]
    pub config: Config,
}

/// A system on chip.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub identity: Identity,
    /// Of the UART.
    pub cycles_per_bit: u32,
    /// `None` for RAM on the chip.
    pub sdram: Option<Sdram>,
    /// The LEDs that light, and the buttons that are pressed, when their pin is low.
    pub leds_active_low: u8,
    pub buttons_active_low: u8,
}

fn within(key: &'static str, value: u32, low: u32, high: u32) -> Result<(), ConfigError> {
    if (low..=high).contains(&value) {
        return Ok(());
    }
    Err(ConfigError::Invalid { key, value, rule: format!("from {low} to {high}") })
}

impl Sdram {
    /// The chip's size.
    pub fn bytes(&self) -> u32 {
        8 << (self.row_bits + self.column_bits)
    }

    fn validate(&self, config: &Config) -> Result<(), ConfigError> {
        within("row_bits", self.row_bits, 11, 13)?;
        within("column_bits", self.column_bits, 8, 10)?;
        within("cas_latency", self.cas_latency, 2, 3)?;
        within("max_mhz", self.max_mhz, 12, 200)?;
        let delays = [
            ("t_rcd_ns", self.t_rcd_ns),
            ("t_rp_ns", self.t_rp_ns),
            ("t_ras_ns", self.t_ras_ns),
            ("t_rc_ns", self.t_rc_ns),
            ("t_rfc_ns", self.t_rfc_ns),
            ("t_rrd_ns", self.t_rrd_ns),
            ("t_wr_ns", self.t_wr_ns),
        ];
        delays.into_iter().try_for_each(|(key, delay)| within(key, delay, 1, 150))?;
        within("t_refi_ns", self.t_refi_ns, 7_000, 20_000)?;
        within("power_up_us", self.power_up_us, 1, 1000)?;
        // Any slower, and a refresh could fall due twice during one burst.
        within("clock_mhz", config.clock_mhz, 12, self.max_mhz)?;
        within("ram_bytes", config.ram_bytes, 16 << 10, self.bytes())
    }
}

impl Identity {
    /// Checks that a bitstream can have been built with these values.
    pub fn validate(&self) -> Result<(), ConfigError> {
        within("the length of the board's name", self.board.len() as u32, 1, 64)?;
        if !self.frame_bytes.is_power_of_two() || !(512..=32768).contains(&self.frame_bytes) {
            let rule = "a power of two from 512 to 32768".into();
            return Err(ConfigError::Invalid { key: "frame_bytes", value: self.frame_bytes, rule });
        }
        within("the number of regions on a board", self.config.regions.len() as u32, 0, 0)?;
        within("reset_address on a board", self.config.start(), self.config.ram_base, self.config.ram_base)?;
        self.config.validate()
    }

    /// As the host reads it.
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let text = toml::to_string(self).expect("an identity holds only a name, integers and flags");
        let mut bytes = [protocol::MAGIC, &[protocol::VERSION][..], text.as_bytes()].concat();
        bytes.resize(window::IDENTITY_BYTES, 0);
        bytes
    }
}

impl Settings {
    /// Checks that a system can be built with these values.
    pub fn validate(&self) -> Result<(), ConfigError> {
        self.identity.validate()?;
        within("the number of cycles in a UART bit", self.cycles_per_bit, MIN_CYCLES_PER_BIT, 0xffff)?;
        self.sdram.as_ref().map_or(Ok(()), |sdram| sdram.validate(&self.identity.config))
    }
}
