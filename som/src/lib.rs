//! SOM Smalltalk, as a front end of the picmode runtime: its compiler, its primitives and its class library.

mod compiler;
mod escaped;
mod fingerprint;
mod front_end;
mod inspector;
mod library;
mod loader;
mod number;
mod primitives;
mod settings;
mod standard;
mod streams;
mod symbols;
mod syntax;
mod translate;
mod values;
mod workspace;
mod world;

use std::io::Write;

use picmode_runtime::{Error, Options, Outcome};
use picmode_sim::Machine;

use front_end::Som;
pub use settings::Settings;

#[non_exhaustive]
pub struct Ending {
    pub outcome: Outcome,
    pub has_written_files: bool,
}

/// Loads a program into a new machine, to find what would keep it from starting. It runs nothing and writes no file.
pub fn check(machine: &mut dyn Machine, options: &Options, settings: &Settings) -> Result<(), Error> {
    picmode_runtime::check(
        machine,
        options,
        &mut Som::new(options, settings, &mut std::io::sink(), &mut std::io::sink()),
    )
}

/// Runs a program on a new machine. `options.program` is a `.som` file or the bare name of a class, and the class path is
/// searched after its folder and before the built-in library.
///
/// `output` and `errors` are the program's standard output and standard error. A last line that it leaves unfinished on
/// `errors` is ended, so that the caller can report there.
pub fn run(machine: &mut dyn Machine, options: &Options, output: &mut dyn Write, errors: &mut dyn Write) -> Outcome {
    run_with(machine, options, &Settings::default(), output, errors).outcome
}

pub fn run_with(
    machine: &mut dyn Machine,
    options: &Options,
    settings: &Settings,
    output: &mut dyn Write,
    errors: &mut dyn Write,
) -> Ending {
    let mut som = Som::new(options, settings, output, errors);
    let (mut outcome, flushed) = (picmode_runtime::run(machine, options, &mut som), som.flush());
    outcome.result = outcome.result.and_then(|status| flushed.map(|()| status).map_err(Error::Output));
    Ending { outcome, has_written_files: som.world.outside.has_written_files }
}
