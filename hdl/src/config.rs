//! What a core is built with: sizes, optional parts and the memory map.
//!
//! Invariant: everything that builds hardware or a machine from a `Config` calls [`Config::validate`] first.

use std::path::{Path, PathBuf};

use picmode_isa::csr::Csr;
use picmode_isa::{Extension, Op};
use serde::{Deserialize, Deserializer, Serialize};

use crate::region::Region;

/// The version of the configuration file format.
const VERSION: u32 = 2;

/// A core and the memory around it. `docs/configuration.md` describes each key.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Config {
    pub version: u32,
    pub clock_mhz: u32,
    pub ram_base: u32,
    pub ram_bytes: u32,
    pub cache_line_bytes: u32,
    pub icache_bytes: u32,
    pub icache_ways: u32,
    /// Zero leaves the data cache out.
    pub dcache_bytes: u32,
    pub dcache_ways: u32,
    /// Zero leaves Xpic out.
    pub pic_entries: u32,
    pub pic_ways: u32,
    pub pic_line_slots: u32,
    /// Xcheck, on a core with Xpic.
    pub checks: bool,
    pub type_predictor_entries: u32,
    pub branch_predictor_entries: u32,
    pub history_entries: u32,
    pub return_stack_entries: u32,
    pub second_alu: bool,
    pub serial_arithmetic: bool,
    pub fpu: bool,
    pub counters: bool,
    /// Cycles from a bus request to its first word, when the row is open.
    pub memory_latency: u32,
    /// Further cycles when the request has to open another row.
    pub memory_row_miss: u32,
    /// `None` for `ram_base`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reset_address: Option<u32>,
    /// What is cached and executable besides RAM.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub regions: Vec<Region>,
}

/// A configuration that cannot be read or built.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ConfigError {
    #[error("the configuration {} is not one of {}, and cannot be read as a file: {source}", path.display(), Config::NAMES.join(", "))]
    Unreadable { path: PathBuf, source: std::io::Error },
    #[error("{}: {message}", path.display())]
    InFile { path: PathBuf, message: String },
    #[error("{key} is {value}, but must be {rule}")]
    Invalid { key: &'static str, value: u32, rule: String },
}

impl Default for Config {
    fn default() -> Config {
        Config {
            version: VERSION,
            clock_mhz: 70,
            ram_base: 0x8000_0000,
            ram_bytes: 32 << 20,
            cache_line_bytes: 32,
            icache_bytes: 16 << 10,
            icache_ways: 1,
            dcache_bytes: 16 << 10,
            dcache_ways: 1,
            pic_entries: 1024,
            pic_ways: 2,
            pic_line_slots: 16,
            checks: true,
            type_predictor_entries: 1024,
            branch_predictor_entries: 1024,
            history_entries: 8192,
            return_stack_entries: 16,
            second_alu: true,
            serial_arithmetic: false,
            fpu: true,
            counters: true,
            memory_latency: 5,
            memory_row_miss: 3,
            reset_address: None,
            regions: Vec::new(),
        }
    }
}

impl Config {
    /// The names of the built-in configurations.
    pub const NAMES: &[&str] = &["default", "small", "no-pic", "baseline"];

    /// The built-in configuration called `name`.
    pub fn named(name: &str) -> Option<Config> {
        let default = Config::default();
        match name {
            "default" => Some(default),
            "no-pic" => Some(Config { pic_entries: 0, ..default }),
            "baseline" => Some(Config {
                pic_entries: 0,
                branch_predictor_entries: 2048,
                type_predictor_entries: 4096,
                history_entries: 16384,
                ..default
            }),
            "small" => Some(Config {
                clock_mhz: 12,
                ram_bytes: 128 << 10,
                cache_line_bytes: 16,
                icache_bytes: 2 << 10,
                dcache_bytes: 0,
                pic_entries: 256,
                pic_ways: 1,
                checks: false,
                type_predictor_entries: 0,
                branch_predictor_entries: 0,
                history_entries: 0,
                return_stack_entries: 0,
                second_alu: false,
                serial_arithmetic: true,
                fpu: false,
                counters: false,
                memory_latency: 1,
                memory_row_miss: 0,
                ..default
            }),
            _ => None,
        }
    }

    /// The built-in configuration of this name, or else the TOML file at this path.
    pub fn load(name_or_path: &Path) -> Result<Config, ConfigError> {
        if let Some(config) = name_or_path.to_str().and_then(Config::named) {
            return Ok(config);
        }
        let path = name_or_path.to_owned();
        let text =
            std::fs::read_to_string(&path).map_err(|source| ConfigError::Unreadable { path: path.clone(), source })?;
        let in_file = |message: String| ConfigError::InFile { path: path.clone(), message };
        let parsed = toml::from_str::<Config>(&text).and_then(|config| Ok(config.migrated(&text.parse()?)));
        let config = parsed.map_err(|error| in_file(error.to_string().trim_end().to_owned()))?;
        config.validate().map_err(|error| in_file(error.to_string()))?;
        Ok(config)
    }

    /// Reads a configuration of any version that is part of another file.
    pub(crate) fn embedded<'de, D: Deserializer<'de>>(source: D) -> Result<Config, D::Error> {
        let given = toml::Table::deserialize(source)?;
        Ok(given.clone().try_into::<Config>().map_err(serde::de::Error::custom)?.migrated(&given))
    }

    /// A core of version 1 has smaller arrays, and none of the parts that version 2 has added, unless its file says so.
    fn migrated(mut self, given: &toml::Table) -> Config {
        if self.version == 1 || !given.contains_key("version") {
            self.version = VERSION;
            self.history_entries *= u32::from(given.contains_key("history_entries"));
            self.second_alu &= given.contains_key("second_alu");
            self.fpu &= given.contains_key("fpu");
            self.checks &= given.contains_key("checks");
            let sizes = [
                ("icache_bytes", &mut self.icache_bytes, 8 << 10),
                ("dcache_bytes", &mut self.dcache_bytes, 8 << 10),
                ("type_predictor_entries", &mut self.type_predictor_entries, 512),
                ("branch_predictor_entries", &mut self.branch_predictor_entries, 512),
            ];
            sizes.into_iter().filter(|(key, ..)| !given.contains_key(*key)).for_each(|(_, size, old)| *size = old);
        }
        self
    }

    /// The text of a file that [`Config::load`] reads back as this configuration.
    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("a configuration holds only integers and flags")
    }

    /// RAM, and then the further regions.
    pub fn memories(&self) -> impl Iterator<Item = Region> + Clone {
        std::iter::once(Region { base: self.ram_base, bytes: self.ram_bytes }).chain(self.regions.iter().copied())
    }

    /// Whether `address` is cached and executable.
    pub fn is_memory(&self, address: u32) -> bool {
        self.memories().any(|region| region.contains(address))
    }

    /// The address of the first instruction after reset.
    pub fn start(&self) -> u32 {
        self.reset_address.unwrap_or(self.ram_base)
    }

    /// Whether the core has Xpic.
    pub fn has_xpic(&self) -> bool {
        self.pic_entries != 0
    }

    /// Whether the core has Xcheck.
    pub fn has_checks(&self) -> bool {
        self.has_xpic() && self.checks
    }

    /// Whether fetch guesses which line a send will run.
    pub fn predicts_lines(&self) -> bool {
        self.has_xpic() && self.branch_predictor_entries != 0 && self.type_predictor_entries != 0
    }

    /// The sets of the PIC cache. A way has room for the longest line, however few entries were asked for.
    pub fn pic_sets(&self) -> u32 {
        if self.has_xpic() {
            (self.pic_entries / self.pic_ways).max(self.pic_line_slots.next_power_of_two())
        } else {
            0
        }
    }

    /// Whether the core has this instruction.
    pub fn has_op(&self, op: Op) -> bool {
        match op.extension() {
            Extension::Xpic => self.has_xpic(),
            Extension::Xcheck => self.has_checks(),
            other => self.fpu || !other.needs_fpu(),
        }
    }

    /// Whether the core has this one of [`Csr::all`].
    pub fn has_csr(&self, csr: Csr) -> bool {
        (self.has_xpic() || !csr.needs_xpic())
            && (self.has_checks() || !csr.needs_checks())
            && (self.fpu || !csr.needs_fpu())
    }

    /// Checks that a core can be built with these values.
    pub fn validate(&self) -> Result<(), ConfigError> {
        macro_rules! check {
            ($key:ident, $holds:expr, $($rule:tt)*) => {
                if !$holds {
                    return Err(ConfigError::Invalid { key: stringify!($key), value: self.$key, rule: format!($($rule)*) });
                }
            };
        }
        macro_rules! within {
            ($key:ident, $low:expr, $high:expr) => {
                check!($key, ($low..=$high).contains(&self.$key), "from {} to {}", $low, $high)
            };
        }
        macro_rules! power_of_two {
            ($key:ident, $low:expr, $high:expr $(, or $none:literal)?) => {
                let fits = self.$key.is_power_of_two() && ($low..=$high).contains(&self.$key) $(|| self.$key == $none)?;
                check!($key, fits, concat!("a power of two from {} to {}" $(, ", or ", $none)?), $low, $high)
            };
        }
        check!(version, self.version == VERSION, "1 or {VERSION}, the formats that this picmode knows");
        within!(clock_mhz, 1, 10_000);
        power_of_two!(ram_bytes, 16 << 10, 1 << 30);
        check!(ram_base, self.ram_base.is_multiple_of(self.ram_bytes), "a multiple of ram_bytes");
        check!(ram_base, self.ram_base.checked_add(self.ram_bytes).is_some(), "lower: devices end the address space");
        power_of_two!(cache_line_bytes, 8, 64);
        power_of_two!(icache_ways, 1, 4);
        power_of_two!(dcache_ways, 1, 4);
        power_of_two!(icache_bytes, 2 * self.cache_line_bytes * self.icache_ways, 128 << 10);
        power_of_two!(dcache_bytes, 2 * self.cache_line_bytes * self.dcache_ways, 128 << 10, or 0);
        power_of_two!(pic_ways, 1, 4);
        power_of_two!(pic_entries, 2 * self.pic_ways, 8192, or 0);
        within!(pic_line_slots, 12, 32);
        power_of_two!(type_predictor_entries, 2, 8192, or 0);
        power_of_two!(branch_predictor_entries, 2, 8192, or 0);
        power_of_two!(history_entries, 2, 16384, or 0);
        power_of_two!(return_stack_entries, 2, 64, or 0);
        within!(memory_latency, 1, 200);
        within!(memory_row_miss, 0, 200);
        crate::region::validate(self)
    }
}
