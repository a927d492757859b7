//! The system on chip: a core, its RAM, its devices and the link to a host. `docs/boards.md` describes it.

mod bus;
mod devices;
mod link;
mod onchip;
pub mod protocol;
mod sdram;
mod settings;
mod top;
mod window;

pub use settings::{Identity, MIN_CYCLES_PER_BIT, Sdram, Settings};

use crate::{ExportError, export};

/// One self-contained Verilog file for a system and its core. Its top module is `picmode_system`.
pub fn verilog(settings: &Settings) -> Result<String, ExportError> {
    settings.validate()?;
    let modules = export::export(&top::System::new(settings), "picmode", "system", export::Assertions::Dropped)?;
    Ok(format!(
        "// A picmode system on chip, written by `picmode synth`. Edit hdl/, not this file.\n\n\
         `default_nettype none\n{modules}\n\
         `default_nettype wire\n"
    ))
}
