//! The `picmode` command: argument parsing and printing. `docs/cli.md` describes it.
//!
//! Invariant: standard output carries only what was asked for, and nothing here panics when a stream is closed.

mod arguments;
mod bench;
mod board;
mod calibrate;
mod choices;
mod columns;
mod compare;
mod console;
mod cores;
mod cosim;
mod doctor;
mod failure;
mod gdb;
mod help;
mod keyboard;
mod output;
mod plot;
mod profile;
mod report;
mod run;
mod signals;
mod study;
mod sweep;
mod synth;
mod verilog;

use std::process::ExitCode;

use crate::arguments::Command;
use crate::failure::Failure;

fn main() -> ExitCode {
    let result = match arguments::parse(std::env::args_os().collect()).unwrap_or_else(|error| error.exit()) {
        Command::Run(arguments) => run::run(&arguments),
        Command::Repl(arguments) => run::run(&run::options::Run { is_interactive: true, ..*arguments }),
        Command::Compare(arguments) => compare::compare(&arguments),
        Command::Verilog(arguments) => verilog::verilog(&arguments),
        Command::Cosim(arguments) => cosim::cosim(&arguments),
        Command::Bench(arguments) => bench::bench(&arguments),
        Command::Sweep(arguments) => sweep::sweep(&arguments),
        Command::Mutate(arguments) => cosim::mutate::mutate(&arguments),
        Command::Synth(arguments) => synth::synth(&arguments),
        Command::VirtualBoard(arguments) => board::serve(&arguments),
        Command::Study(arguments) => study::study(&arguments),
        Command::Calibrate(arguments) => calibrate::calibrate(&arguments),
        Command::Doctor => doctor::doctor(),
        Command::Completions { shell } => help::completions(arguments::command(), shell),
    };
    ExitCode::from(result.unwrap_or_else(Failure::report))
}
