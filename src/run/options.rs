//! The options of `run`.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use clap::Args;

use super::optimising::Optimising;
use super::session::Session;
use crate::choices::{Axes, TARGETS, Target, one_of};

#[derive(Args)]
#[command(group(clap::ArgGroup::new("cycles").multiple(true)))]
pub struct Run {
    /// What executes the program [default: lockstep; model for a Squeak image, for repl, or if there is no Verilator]
    #[arg(long, value_parser = one_of(&TARGETS))]
    pub engine: Option<Target>,
    #[command(flatten)]
    pub cable: crate::board::Cable,
    /// default, small, no-pic, baseline, or a TOML file [default: default, or a board's own]
    #[arg(long)]
    pub config: Option<PathBuf>,
    /// Folders of SOM classes, searched after FILE's own; also written -cp
    #[arg(long, value_name = "DIR:DIR")]
    pub classpath: Vec<OsString>,
    #[command(flatten)]
    pub axes: Axes<false>,
    /// The size of the heap, such as 512K or 16M [default: all the RAM that is left]
    #[arg(long, value_name = "SIZE", value_parser = |size: &str| parse_size::Config::new().with_binary().parse_size(size))]
    pub heap: Option<u64>,
    /// When to collect garbage; `always` is at every allocation, to test the collector
    #[arg(long, value_parser = ["when-full", "always"], default_value = "when-full")]
    pub collect: String,
    /// Stop with status 4 after N cycles, which on the model are instructions
    #[arg(long, value_name = "N")]
    pub max_cycles: Option<u64>,
    /// Write the run's figures as JSON
    #[arg(long, value_name = "FILE")]
    pub stats: Option<PathBuf>,
    /// Write each send of a Smalltalk program, with the classes of its receivers, as JSON
    #[arg(long, value_name = "FILE")]
    pub sites: Option<PathBuf>,
    /// Write every step as a line of text
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Write the waves of every signal
    #[arg(long, value_name = "FILE")]
    #[arg(group = "cycles")]
    pub vcd: Option<PathBuf>,
    /// Write the waves of the signals that matter, with instructions and classes as text
    #[arg(long, value_name = "FILE", group = "cycles")]
    pub waves: Option<PathBuf>,
    /// Write each instruction's way through the pipeline, for the Konata viewer
    #[arg(long, value_name = "FILE", group = "cycles")]
    pub pipeline: Option<PathBuf>,
    /// Wait for GDB on this port of the loopback address; 0 takes any that is free
    #[arg(long, value_name = "PORT")]
    pub gdb: Option<u16>,
    #[command(flatten)]
    pub profiling: crate::profile::Profiling,
    #[command(flatten)]
    pub replay: crate::cosim::replay::Replay,
    #[command(flatten)]
    pub optimising: Optimising,
    #[command(flatten)]
    pub session: Session,
    /// The program, and then its arguments
    #[arg(help_heading = None, value_name = "FILE", trailing_var_arg = true)]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pub program: Vec<OsString>,
    /// For `picmode repl`.
    #[arg(skip)]
    pub is_interactive: bool,
}

impl Run {
    pub fn looks_at_cycles(&self) -> bool {
        self.vcd.is_some() || self.waves.is_some() || self.pipeline.is_some()
    }

    /// Empty for statements of SOM.
    pub fn file(&self) -> &Path {
        Path::new(self.program.first().map_or(OsStr::new(""), |file| file))
    }
}
