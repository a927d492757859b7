//! The picmode core in rust-hdl, its configuration and its export to Verilog.

mod config;

pub use config::{Config, ConfigError};
