//! Board files. Invariant: a `Board` has been checked, so its names and pins are safe in Verilog, scripts and commands.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use picmode_hdl::Config;
use picmode_hdl::system::{Identity, Sdram, Settings};
use serde::Deserialize;

use crate::Error;

/// The version of the board file format.
const VERSION: u32 = 1;
const BUILT_IN: [(&str, &str); 2] =
    [("ulx3s", include_str!("../boards/ulx3s.toml")), ("icebreaker", include_str!("../boards/icebreaker.toml"))];
/// A receiver finds the stop bit until the two ends are about 5% apart. The other end and the sampling need the rest.
const MAX_BAUD_ERROR: f64 = 0.025;

/// A family of FPGAs, which decides the tools.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Family {
    Ecp5,
    Ice40,
}

impl Family {
    fn devices(self) -> &'static [&'static str] {
        match self {
            Family::Ecp5 => &["12f", "25f", "45f", "85f"],
            Family::Ice40 => &["up5k"],
        }
    }
}

/// The pin of an LED or a button. A file writes `!` before one that is active low.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "String")]
pub(crate) struct Switched {
    pub site: String,
    pub active_low: bool,
}

impl From<String> for Switched {
    fn from(text: String) -> Switched {
        let site = text.strip_prefix('!');
        Switched { active_low: site.is_some(), site: site.unwrap_or(&text).to_owned() }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pins {
    pub oscillator: String,
    pub uart_tx: String,
    pub uart_rx: String,
    #[serde(default)]
    pub leds: Vec<Switched>,
    #[serde(default)]
    pub buttons: Vec<Switched>,
    #[serde(default)]
    pub pulled_up: Vec<String>,
    pub sdram: Option<SdramPins>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SdramPins {
    pub clk: String,
    /// Some boards tie these two.
    pub cke: Option<String>,
    pub cs_n: Option<String>,
    pub ras_n: String,
    pub cas_n: String,
    pub we_n: String,
    pub ba: [String; 2],
    pub a: Vec<String>,
    pub dqm: [String; 2],
    pub dq: [String; 16],
}

/// `docs/boards.md` describes each key.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct File {
    #[serde(rename = "version")]
    _version: u32,
    pub name: String,
    pub loader: String,
    pub family: Family,
    pub devices: Vec<String>,
    pub package: String,
    pub speed: Option<u32>,
    config: PathBuf,
    pub oscillator_mhz: u32,
    pub clock_mhz: u32,
    pub baud: u32,
    frame_bytes: u32,
    ram_bytes: u32,
    pub pins: Pins,
    sdram: Option<Sdram>,
}

/// A board, and the core that goes on it.
#[derive(Clone, Debug)]
pub struct Board {
    pub(crate) file: File,
    pub(crate) settings: Settings,
}

impl Board {
    /// The names of the built-in boards.
    pub const NAMES: [&str; 2] = [BUILT_IN[0].0, BUILT_IN[1].0];

    /// The built-in board of this name, or else the TOML file at this path, with `config` in place of its own core.
    pub fn load(name_or_path: &Path, config: Option<&Config>) -> Result<Board, Error> {
        let shown = name_or_path.display();
        let text = match BUILT_IN.iter().find(|(name, _)| name_or_path == Path::new(name)) {
            Some((_, text)) => (*text).to_owned(),
            None => std::fs::read_to_string(name_or_path).map_err(|error| {
                let names = Board::NAMES.join(", ");
                Error::Invalid(format!(
                    "the board {shown} is not one of {names}, and cannot be read as a file: {error}"
                ))
            })?,
        };
        let folder = name_or_path.parent().unwrap_or(Path::new(""));
        Board::parse(&text, folder, config)
            .map_err(|problem| Error::Invalid(format!("{shown}: {}", problem.trim_end())))
    }

    fn parse(text: &str, folder: &Path, config: Option<&Config>) -> Result<Board, String> {
        // A later format may have other keys, and its version is the better complaint.
        let table: toml::Table = toml::from_str(text).map_err(|error| error.to_string())?;
        if let Some(version) = table.get("version").filter(|version| version.as_integer() != Some(VERSION.into())) {
            return Err(format!(
                "version is {version}, but must be {VERSION}, the only format that this picmode knows"
            ));
        }
        let file: File = toml::from_str(text).map_err(|error| error.to_string())?;
        file.check()?;
        let mut config = match config.cloned().or_else(|| Config::named(file.config.to_str()?)) {
            Some(config) => config,
            None => Config::load(&folder.join(&file.config)).map_err(|error| error.to_string())?,
        };
        (config.clock_mhz, config.ram_bytes) = (file.clock_mhz, config.ram_bytes.min(file.ram_bytes));
        let active_low =
            |pins: &[Switched]| pins.iter().rev().fold(0, |mask, pin| mask << 1 | u8::from(pin.active_low));
        let settings = Settings {
            identity: Identity { board: file.name.clone(), frame_bytes: file.frame_bytes, config },
            cycles_per_bit: file.cycles_per_bit().round() as u32,
            sdram: file.sdram.clone(),
            leds_active_low: active_low(&file.pins.leds),
            buttons_active_low: active_low(&file.pins.buttons),
        };
        settings.validate().map_err(|error| error.to_string())?;
        let error = (f64::from(settings.cycles_per_bit) / file.cycles_per_bit() - 1.0).abs();
        if error > MAX_BAUD_ERROR {
            let (baud, clock, percent) = (file.baud, file.clock_mhz, 100.0 * error);
            return Err(format!(
                "a clock of {clock} MHz misses {baud} baud by {percent:.1}%; choose a baud that divides it"
            ));
        }
        Ok(Board { file, settings })
    }

    pub fn name(&self) -> &str {
        &self.file.name
    }

    pub fn family(&self) -> Family {
        self.file.family
    }

    pub fn baud(&self) -> u32 {
        self.file.baud
    }

    /// The core, with the board's clock and no more RAM than the board has.
    pub fn config(&self) -> &Config {
        &self.settings.identity.config
    }

    /// The words of the command that loads `bitstream`.
    pub fn load_command(&self, bitstream: &Path) -> Vec<String> {
        ["openFPGALoader", "-b", &self.file.loader, &bitstream.to_string_lossy()].map(String::from).into()
    }

    /// The Verilog of the system, after the macros that fit its memories to the family.
    pub(crate) fn system_verilog(&self, settings: &Settings) -> Result<String, Error> {
        Ok(format!("{}{}", self.family().macros(), picmode_hdl::system::verilog(settings)?))
    }
}

fn is_word(text: &str, others: &[char]) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphanumeric())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || others.contains(&c))
}

impl File {
    pub fn cycles_per_bit(&self) -> f64 {
        f64::from(self.clock_mhz) * 1e6 / f64::from(self.baud)
    }

    fn check(&self) -> Result<(), String> {
        for (key, text) in [("name", &self.name), ("loader", &self.loader), ("package", &self.package)] {
            if !is_word(text, &['_', '-']) {
                return Err(format!(
                    "{key} is {text:?}, but must be letters and digits, with any _ or - after the first"
                ));
            }
        }
        let known = self.family.devices();
        if self.devices.is_empty() || self.devices.iter().any(|device| !known.contains(&device.as_str())) {
            return Err(format!("devices is {:?}, but must be one or more of {}", self.devices, known.join(", ")));
        }
        match (self.family, self.speed) {
            (Family::Ecp5, Some(6..=8)) | (Family::Ice40, None) => {}
            _ => return Err("speed must be 6, 7 or 8 for an ECP5, and absent for an iCE40".into()),
        }
        if self.baud == 0 {
            return Err("baud is 0, but must be a rate that the board's serial adapter has".into());
        }
        if !self.ram_bytes.is_power_of_two() {
            return Err(format!("ram_bytes is {}, but must be a power of two", self.ram_bytes));
        }
        self.family.pll(self.oscillator_mhz, self.clock_mhz)?;

        for (key, pins) in [("leds", &self.pins.leds), ("buttons", &self.pins.buttons)] {
            if pins.len() > 8 {
                return Err(format!("pins.{key} has {} pins, but may have at most 8", pins.len()));
            }
        }
        match (&self.sdram, &self.pins.sdram) {
            (Some(chip), Some(pins)) if pins.a.len() != chip.row_bits as usize => {
                return Err(format!("pins.sdram.a has {} pins, but row_bits is {}", pins.a.len(), chip.row_bits));
            }
            (Some(_), None) | (None, Some(_)) => return Err("[sdram] and [pins.sdram] must come together".into()),
            _ => {}
        }
        let mut taken = HashSet::new();
        for port in self.pins.ports() {
            if !is_word(port.site, &[]) {
                return Err(format!("the pin of {} is {:?}, but must be letters and digits", port.name, port.site));
            }
            if !taken.insert(port.site) {
                return Err(format!("pin {} is used twice, the second time for {}", port.site, port.name));
            }
        }
        Ok(())
    }
}
