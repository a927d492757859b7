//! The constants by which the optimiser's controller weighs a compile, and their file. `picmode calibrate` measures them.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::choices::Level;
use crate::error::Error;

const VERSION: u32 = 1;

/// What each level gains and costs, over one link between host and core.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dna {
    version: u32,
    pub link: HostLink,
    pub level1: Rates,
    pub level2: Rates,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HostLink {
    pub round_trip_microseconds: f64,
    pub bytes_per_second: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rates {
    /// Over the copier's code.
    pub speed_up: f64,
    /// The code made for each bytecode of the function itself, with all that is inlined in it.
    pub bytes_per_bytecode: f64,
    /// The host's time for each byte of code.
    pub microseconds_per_byte: f64,
}

impl Default for Dna {
    fn default() -> Dna {
        Dna::parse(include_str!("dna.toml")).expect("a test reads the built-in constants")
    }
}

impl Dna {
    pub fn load(path: &Path) -> Result<Dna, Error> {
        let text =
            std::fs::read_to_string(path).map_err(|source| Error::Unreadable { path: path.to_owned(), source })?;
        Dna::parse(&text).map_err(|problem| Error::Unsupported(format!("{}: {}", path.display(), problem.trim_end())))
    }

    fn parse(text: &str) -> Result<Dna, String> {
        let dna: Dna = toml::from_str(text).map_err(|error| error.to_string())?;
        dna.check().map(|()| dna)
    }

    /// Says which constant is out of range, if one is.
    pub(crate) fn check(&self) -> Result<(), String> {
        if self.version != VERSION {
            return Err(format!("version is {}, but this picmode reads only {VERSION}", self.version));
        }
        let mut figures = vec![
            ("round_trip_microseconds", self.link.round_trip_microseconds, 0.0, 1e7),
            ("bytes_per_second", self.link.bytes_per_second, 1.0, 1e12),
        ];
        for rates in [self.level1, self.level2] {
            figures.push(("speed_up", rates.speed_up, 0.01, 1e3));
            figures.push(("bytes_per_bytecode", rates.bytes_per_bytecode, 0.0, 1e6));
            figures.push(("microseconds_per_byte", rates.microseconds_per_byte, 0.0, 1e6));
        }
        match figures.into_iter().find(|&(_, value, least, most)| !(least..=most).contains(&value)) {
            Some((key, value, least, most)) => Err(format!("{key} is {value}, but must be from {least} to {most}")),
            None => Ok(()),
        }
    }

    pub fn level(&self, level: Level) -> Rates {
        if level == Level::One { self.level1 } else { self.level2 }
    }

    /// The seconds for which the core stands still in a host call that moves this many bytes.
    pub fn stall(&self, bytes: f64) -> f64 {
        self.link.round_trip_microseconds / 1e6 + bytes / self.link.bytes_per_second
    }

    /// In seconds.
    pub fn compile_time(&self, level: Level, bytes: f64) -> f64 {
        bytes * self.level(level).microseconds_per_byte / 1e6
    }
}

/// As the text of its file.
impl std::fmt::Display for Dna {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&toml::to_string(self).map_err(|_| std::fmt::Error)?)
    }
}
