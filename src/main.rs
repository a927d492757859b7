//! The `picmode` command: argument parsing and printing. `docs/cli.md` describes it.
//!
//! Invariant: standard output carries only what was asked for, and nothing here panics when a stream is closed.

mod arguments;
mod bench;
mod board;
mod calibrate;
mod choices;
mod columns;
mod console;
mod cores;
mod cosim;
mod doctor;
mod failure;
mod help;
mod image;
mod output;
mod plot;
mod profile;
mod report;
mod run;
mod signals;
mod study;
mod sweep;
mod synth;

use std::path::Path;
use std::process::ExitCode;

use picmode_sim::Config;

use crate::arguments::Command;
use crate::console::say;
use crate::failure::Failure;

fn main() -> ExitCode {
    let result = match arguments::parse(std::env::args_os().collect()).unwrap_or_else(|error| error.exit()) {
        Command::Run(arguments) => run::run(&arguments),
        Command::Verilog { config, out } => write_verilog(&config, &out),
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

fn write_verilog(config: &Path, folder: &Path) -> Result<u8, Failure> {
    let verilog = picmode_hdl::verilog(&Config::load(config).map_err(Failure::usage)?).map_err(Failure::usage)?;
    let path = folder.join("picmode_core.v");
    let written = std::fs::create_dir_all(folder).and_then(|()| std::fs::write(&path, verilog));
    written.map_err(|error| Failure::unwritable(&path, error))?;
    say(format_args!("wrote {}", path.display()));
    Ok(0)
}
