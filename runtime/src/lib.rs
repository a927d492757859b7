//! Runs Smalltalk on the picmode core: the method copier, the optimiser, the code cache and the server of traps.
//!
//! It knows no language. A front end implements [`language::Language`], and builds on the public modules.
//! `docs/architecture.md` draws the layers; each module imports only from those that come before it there.

pub mod abi;
mod adaptive;
mod call;
mod choices;
pub mod code;
mod copier;
pub mod dispatch;
mod dna;
pub mod error;
mod experiments;
mod feedback;
pub mod files;
pub mod ir;
pub mod language;
mod linker;
pub mod memory;
#[cfg(test)]
mod number_tests;
pub mod numeric;
mod optimiser;
mod options;
mod outcome;
pub mod primitive;
pub mod profile;
pub mod program;
pub mod routines;
mod server;
mod terminal;

use picmode_sim::Machine;

pub use choices::{Arithmetic, Dispatch, Framing, Groups, Jit, Layout, Level, Replace};
pub use dna::{Dna, HostLink, Rates};
pub use error::{Activation, Error, StackTrace};
use experiments::select::copying;
use language::Language;
pub use options::{HeapGauge, Interruption, Options};
pub use outcome::{Compilation, Outcome, SendSite, Statistics};
use server::run::refusal;
use server::start::start;
pub use terminal::Terminal;

/// Loads a program into a new machine, to find what would keep it from starting. It runs nothing and writes no file.
pub fn check(machine: &mut dyn Machine, options: &Options, language: &mut dyn Language) -> Result<(), Error> {
    let options = Options { jit_log: None, jit_dump: None, ..options.clone() };
    start(machine, &options, language, copying(&options)).map(drop).map_err(refusal)
}

/// Runs a program on a new machine.
pub fn run(machine: &mut dyn Machine, options: &Options, language: &mut dyn Language) -> Outcome {
    start(machine, options, language, copying(options)).map_or_else(
        |stop| Outcome {
            result: Err(refusal(stop)),
            statistics: Statistics::default(),
            sites: vec![],
            compilations: vec![],
        },
        server::run::run,
    )
}
