//! The command line. Invariant: nothing after `run`'s FILE is read as an option.

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::help;
use crate::run::options::Run;

#[derive(Parser)]
#[command(name = "picmode", version, about)]
pub enum Command {
    /// Run a .som file, a class by name, a Squeak image, a .s file or an RV32 ELF
    #[command(mut_arg("program", |program| program.required_unless_present("eval")))]
    Run(Box<Run>),
    /// Read SOM statements a line at a time, and print what they answer
    #[command(mut_args(for_repl))]
    Repl(Box<Run>),
    /// Write the core's Verilog, alone or as a package for LiteX, FuseSoC or cocotb
    Verilog(crate::verilog::Verilog),
    /// Run random programs in lockstep, and shrink one that fails
    Cosim(crate::cosim::Cosim),
    /// Measure programs across options and configurations
    Bench(Box<crate::bench::Bench>),
    /// Run one program on two variants, and say where the difference in cycles comes from
    Compare(Box<crate::compare::Compare>),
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

fn for_repl(option: clap::Arg) -> clap::Arg {
    let is_foreign = ["program", "eval", "screenshot", "record", "replay"].contains(&option.get_id().as_str());
    option.hide(is_foreign)
}

/// The whole command line, with its examples.
pub fn command() -> clap::Command {
    help::with_all_examples(Command::command())
}

/// Reads a command line that starts with the program's name. The error may also be the help that was asked for.
pub fn parse(mut words: Vec<OsString>) -> Result<Command, clap::Error> {
    let command = command();
    let name = words.get(1).filter(|word| *word == "run" || *word == "repl");
    if let Some(run) = name.and_then(|name| command.find_subcommand(name)) {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_is_a_valid_command_line() {
        for (_, words) in help::EXAMPLES {
            let words = ["picmode"].into_iter().chain(words.split(' ')).map(Into::into).collect();
            parse(words).unwrap_or_else(|error| panic!("{error}"));
        }
    }
}
