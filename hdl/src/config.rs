//! What a core is built with: sizes, optional parts and the memory map.
//!
//! Invariant: everything that builds hardware or a machine from a `Config` calls [`Config::validate`] first.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// The version of the configuration file format.
const VERSION: u32 = 1;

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
    pub type_predictor_entries: u32,
    pub branch_predictor_entries: u32,
    pub return_stack_entries: u32,
    pub serial_arithmetic: bool,
    pub counters: bool,
    /// Cycles from a bus request to its first word, when the row is open.
    pub memory_latency: u32,
    /// Further cycles when the request has to open another row.
    pub memory_row_miss: u32,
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
            icache_bytes: 8 << 10,
            icache_ways: 1,
            dcache_bytes: 8 << 10,
            dcache_ways: 1,
            pic_entries: 256,
            pic_ways: 2,
            pic_line_slots: 16,
            type_predictor_entries: 512,
            branch_predictor_entries: 512,
            return_stack_entries: 16,
            serial_arithmetic: false,
            counters: true,
            memory_latency: 5,
            memory_row_miss: 3,
        }
    }
}

impl Config {
    /// The names of the built-in configurations.
    pub const NAMES: &[&str] = &["default", "small", "no-pic"];

    /// The built-in configuration called `name`.
    pub fn named(name: &str) -> Option<Config> {
        let default = Config::default();
        match name {
            "default" => Some(default),
            "no-pic" => Some(Config { pic_entries: 0, ..default }),
            "small" => Some(Config {
                clock_mhz: 12,
                ram_bytes: 128 << 10,
                cache_line_bytes: 16,
                icache_bytes: 2 << 10,
                dcache_bytes: 0,
                pic_entries: 16,
                pic_ways: 1,
                type_predictor_entries: 0,
                branch_predictor_entries: 0,
                return_stack_entries: 0,
                serial_arithmetic: true,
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
        let config: Config = toml::from_str(&text).map_err(|error| in_file(error.to_string().trim_end().to_owned()))?;
        config.validate().map_err(|error| in_file(error.to_string()))?;
        Ok(config)
    }

    /// The text of a file that [`Config::load`] reads back as this configuration.
    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("a configuration holds only integers and flags")
    }

    /// Whether the core has Xpic.
    pub fn has_xpic(&self) -> bool {
        self.pic_entries != 0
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
        check!(version, self.version == VERSION, "{VERSION}, the only format that this picmode knows");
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
        power_of_two!(pic_entries, 2 * self.pic_ways, 2048, or 0);
        within!(pic_line_slots, 12, 32);
        power_of_two!(type_predictor_entries, 2, 8192, or 0);
        power_of_two!(branch_predictor_entries, 2, 8192, or 0);
        power_of_two!(return_stack_entries, 2, 64, or 0);
        within!(memory_latency, 1, 200);
        within!(memory_row_miss, 0, 200);
        Ok(())
    }
}
