//! The options of `run` that steer the optimiser.

use std::path::{Path, PathBuf};

use clap::Args;
use picmode_runtime::{Dna, Jit, Level, Options, Replace};

use crate::arguments::one_of;
use crate::failure::Failure;

const JITS: [(&str, Jit); 3] = [("adaptive", Jit::Adaptive), ("off", Jit::Off), ("eager", Jit::Eager)];
const REPLACES: [(&str, Replace); 3] =
    [("preemptive", Replace::Preemptive), ("at-return", Replace::AtReturn), ("at-call", Replace::AtCall)];
const LEVELS: [(&str, Level); 2] = [("1", Level::One), ("2", Level::Two)];

#[derive(Args)]
#[command(next_help_heading = "The optimiser")]
pub struct Optimising {
    /// When methods are optimised: as samples say, never, or as early as possible
    #[arg(long, value_parser = one_of(&JITS), default_value = "adaptive")]
    jit: Jit,
    /// Where a running method may move to optimised code: also in loops, also when returned into, or nowhere
    #[arg(long, value_parser = one_of(&REPLACES), default_value = "preemptive")]
    replace: Replace,
    /// Optimise at this level only [default: the controller chooses; 2 with --jit eager]
    #[arg(long, value_parser = one_of(&LEVELS))]
    level: Option<Level>,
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
        (options.jit, options.replace, options.level) = (self.jit, self.replace, self.level);
        (options.jit_log, options.jit_dump) = (self.jit_log.clone(), self.jit_dump.clone());
        if let Some(path) = &self.dna {
            options.dna = Dna::load(path).map_err(Failure::usage)?;
        }
        Ok(())
    }
}
