//! The files that the optimiser reads and writes.

use std::path::{Path, PathBuf};

use clap::Args;
use picmode_runtime::{Dna, Options};

use crate::failure::Failure;

#[derive(Args)]
#[command(next_help_heading = "The optimiser")]
pub struct Optimising {
    /// The controller's constants, from `picmode calibrate` [default: built in]
    #[arg(long, value_name = "FILE")]
    dna: Option<PathBuf>,
    /// Write each decision, installation and deoptimisation, with its reason
    #[arg(long, value_name = "FILE")]
    jit_log: Option<PathBuf>,
    /// Write the HIR, LIR or MIR after each pass, and verify it
    #[arg(long, value_name = "FILE")]
    jit_dump: Option<PathBuf>,
}

impl Optimising {
    pub fn outputs(&self) -> impl Iterator<Item = &Path> {
        [&self.jit_log, &self.jit_dump].into_iter().filter_map(Option::as_deref)
    }

    pub fn dna_file(&self) -> Option<&Path> {
        self.dna.as_deref()
    }

    pub fn apply(&self, options: &mut Options) -> Result<(), Failure> {
        (options.jit_log, options.jit_dump) = (self.jit_log.clone(), self.jit_dump.clone());
        if let Some(path) = &self.dna {
            options.dna = Dna::load(path).map_err(Failure::usage)?;
        }
        Ok(())
    }
}
