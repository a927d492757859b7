//! The picmode core in rust-hdl, its configuration, a system on chip around it, and their export to Verilog.
//!
//! `docs/core.md` describes the design; `top.rs` is the place to start reading it.

// Clippy would turn an `if` inside a `match` into a guard, which rust-hdl drops.
#![allow(clippy::collapsible_match)]

mod arithmetic;
mod cache;
mod config;
mod control;
mod export;
mod float;
mod late;
mod matcher;
mod pic;
mod pipeline;
mod predict;
mod prelude;
mod primitives;
mod region;
pub mod system;
mod top;

use export::Assertions;

pub use config::{Config, ConfigError};
pub use export::ExportError;
pub use region::Region;

/// One self-contained Verilog file for the core that `config` describes. Its top module is `picmode_core`.
pub fn verilog(config: &Config) -> Result<String, ExportError> {
    verilog_named(config, "picmode")
}

/// The same, with `prefix`, an identifier, in place of `picmode` at the start of each module's name.
pub fn verilog_named(config: &Config, prefix: &str) -> Result<String, ExportError> {
    core(config, prefix, Assertions::Dropped)
}

/// [`verilog`] with the assertions of each block. Whoever reads it defines the macro `PICMODE_ASSERT(name, holds)`.
pub fn verilog_with_assertions(config: &Config) -> Result<String, ExportError> {
    core(config, "picmode", Assertions::Kept)
}

fn core(config: &Config, prefix: &str, assertions: Assertions) -> Result<String, ExportError> {
    config.validate()?;
    let modules = export::export(&top::Core::new(config), prefix, "core", assertions)?;
    let toml = config.to_toml();
    let settings: String = toml.lines().filter(|line| !line.is_empty()).map(|line| format!("//   {line}\n")).collect();
    Ok(format!(
        "// The picmode core, written by `picmode verilog`. Edit hdl/, not this file.\n\
         // docs/ports.md describes the ports of the top module, {prefix}_core.\n\
         //\n\
         // Configuration:\n{settings}\n\
         // The core has no delays. It sets no timescale, which would reach the files after it, and suits any.\n\
         // verilator lint_save\n\
         // verilator lint_off TIMESCALEMOD\n\
         `default_nettype none\n{modules}\n\
         `default_nettype wire\n\
         // verilator lint_restore\n"
    ))
}
