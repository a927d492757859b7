//! The command line. Invariant: nothing after `run`'s FILE is read as an option.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, FromArgMatches, Parser};
use picmode_runtime::{Arithmetic, Dispatch, Framing, Layout};
use picmode_sim::Engine;

/// The engines by their names on the command line and in `--stats`.
pub const ENGINES: [(&str, Engine); 3] =
    [("lockstep", Engine::Lockstep), ("rtl", Engine::Rtl), ("model", Engine::Model)];

/// What `run` can run on.
#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Simulated(Engine),
    Board,
}

pub const TARGETS: [(&str, Target); 4] = [
    (ENGINES[0].0, Target::Simulated(ENGINES[0].1)),
    (ENGINES[1].0, Target::Simulated(ENGINES[1].1)),
    (ENGINES[2].0, Target::Simulated(ENGINES[2].1)),
    ("board", Target::Board),
];

pub const DISPATCHES: [(&str, Dispatch); 2] = [("pic", Dispatch::Pic), ("software", Dispatch::Software)];
pub const LAYOUTS: [(&str, Layout); 4] =
    [("method", Layout::Method), ("block", Layout::Block), ("merge", Layout::Merge), ("profile", Layout::Profile)];
const ACTIVATIONS: [(&str, Framing); 3] =
    [("eager", Framing::Eager), ("lazy", Framing::Lazy), ("cloned", Framing::Cloned)];
const ARITHMETICS: [(&str, Arithmetic); 2] = [("tagged", Arithmetic::Tagged), ("software", Arithmetic::Software)];

#[derive(Parser)]
#[command(name = "picmode", version, about)]
pub enum Command {
    /// Run a .som file, a class by name, a .s file or an RV32 ELF
    Run(Box<Run>),
    /// Write the core's Verilog to DIR/picmode_core.v
    Verilog {
        /// default, small, no-pic, or a TOML file
        #[arg(long, default_value = "default")]
        config: PathBuf,
        /// The folder to write to
        #[arg(long, value_name = "DIR", default_value = "verilog-out")]
        out: PathBuf,
    },
    /// Run random programs in lockstep, and shrink one that fails
    Cosim(crate::cosim::Cosim),
    /// Measure SOM benchmarks across options and configurations
    Bench(Box<crate::bench::Bench>),
    /// Measure benchmarks across hardware configurations, and write a report with plots
    Sweep(Box<crate::sweep::Sweep>),
    /// Inject faults into the core, and count those that the random programs catch
    Mutate(crate::cosim::mutate::Mutate),
    /// Build a bitstream for a board, or measure a core's area and clock
    Synth(crate::synth::Synth),
    /// Simulate a board on a pseudo-terminal, and print that port's name
    VirtualBoard(crate::board::Serve),
    /// Measure the cost of a send, or SOM against C
    #[command(subcommand)]
    Study(crate::study::Study),
    /// Measure the constants by which the optimiser decides, and print the file that --dna reads
    Calibrate(Box<crate::calibrate::Calibrate>),
    /// Say which outside tools were found, and how to get the missing ones
    Doctor,
    /// Print a shell's completions for this command
    Completions {
        /// The shell that will read them
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Run {
    /// What executes the program [default: lockstep, or model if there is no Verilator]
    #[arg(long, value_parser = one_of(&TARGETS))]
    pub engine: Option<Target>,
    #[command(flatten)]
    pub cable: crate::board::Cable,
    /// default, small, no-pic, or a TOML file [default: default, or a board's own]
    #[arg(long)]
    pub config: Option<PathBuf>,
    /// Folders of SOM classes, searched after FILE's own; also written -cp
    #[arg(long, value_name = "DIR:DIR")]
    pub classpath: Vec<OsString>,
    /// How sends find their method [default: pic, or software on a core without Xpic]
    #[arg(long, value_parser = one_of(&DISPATCHES))]
    pub dispatch: Option<Dispatch>,
    /// How integers are added and subtracted [default: follows --dispatch]
    #[arg(long, value_parser = one_of(&ARITHMETICS))]
    pub arith: Option<Arithmetic>,
    /// How code is laid out: whole methods, blocks as they are reached, those merged, or hot ones gathered
    #[arg(long, value_parser = one_of(&LAYOUTS), default_value = "method")]
    pub layout: Layout,
    /// When a method builds its frame: at once, only if it must, or at once from a template
    #[arg(long, value_parser = one_of(&ACTIVATIONS), default_value = "lazy")]
    pub activation: Framing,
    /// The size of the SOM heap, such as 512K or 16M [default: all the RAM that is left]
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
    /// Write each send of a SOM program, with the classes of its receivers, as JSON
    #[arg(long, value_name = "FILE")]
    pub sites: Option<PathBuf>,
    /// Write every step as a line of text
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Write the waves of every signal
    #[arg(long, value_name = "FILE")]
    pub vcd: Option<PathBuf>,
    #[command(flatten)]
    pub profiling: crate::profile::Profiling,
    #[command(flatten)]
    pub replay: crate::cosim::replay::Replay,
    #[command(flatten)]
    pub optimising: crate::jit::Optimising,
    /// The program, and then its arguments
    #[arg(help_heading = None, value_name = "FILE", required = true, trailing_var_arg = true)]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pub program: Vec<OsString>,
}

/// Takes the names in a table such as `ENGINES`.
pub fn one_of<T: Copy + Send + Sync>(table: &'static [(&str, T)]) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(table.iter().map(|(name, _)| name)).try_map(|chosen| {
        table.iter().find(|(name, _)| *name == chosen).map(|&(_, value)| value).ok_or("no such choice")
    })
}

/// Reads a command line that starts with the program's name. The error may also be the help that was asked for.
pub fn parse(mut words: Vec<OsString>) -> Result<Command, clap::Error> {
    let command = crate::help::command();
    if let Some(run) = command.find_subcommand("run").filter(|_| words.get(1).is_some_and(|word| word == "run")) {
        respell_classpath(run, &mut words[2..]);
    }
    Command::from_arg_matches(&command.try_get_matches_from(words)?)
}

/// Clap has no long options with one dash, so a `-cp` before FILE becomes `--classpath`.
fn respell_classpath(run: &clap::Command, words: &mut [OsString]) {
    let mut words = words.iter_mut();
    while let Some(word) = words.next().filter(|word| *word != "--" && word.as_encoded_bytes().starts_with(b"-")) {
        if word == "-cp" {
            *word = "--classpath".into();
        }
        let name = word.to_str().and_then(|word| word.strip_prefix("--"));
        let option = run.get_arguments().find(|option| name.is_some() && option.get_long() == name);
        if option.is_some_and(|option| option.get_action().takes_values() && !option.is_require_equals_set()) {
            words.next();
        }
    }
}
