//! Runs SOM programs on the golden model, and a few on the Verilog.

mod collector;
mod errors;
mod inlining;
mod primitives;
mod programs;
mod sources;
mod work;

use picmode_runtime::{Error, Options, Statistics};
use picmode_sim::{Config, Counters, Engine};

struct Run {
    output: String,
    result: Result<i32, Error>,
    statistics: Statistics,
    counters: Counters,
}

fn run_on(config: &Config, options: Options) -> Run {
    run_with(Engine::Model, config, options)
}

fn run_with(engine: Engine, config: &Config, mut options: Options) -> Run {
    options.max_cycles.get_or_insert(500_000_000);
    let (mut machine, mut output) = (engine.machine(config, Default::default()).unwrap(), Vec::new());
    let outcome = picmode_runtime::run(&mut *machine, &options, &mut output, &mut std::io::sink());
    let output = String::from_utf8(output).unwrap();
    Run { output, result: outcome.result, statistics: outcome.statistics, counters: machine.counters() }
}

/// Runs the first of `classes`, each of which starts with its name.
fn run_classes(config: &Config, classes: &[&str], adjust: impl FnOnce(&mut Options)) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let path = |class: &str| folder.path().join(class.split_whitespace().next().unwrap()).with_extension("som");
    classes.iter().for_each(|class| std::fs::write(path(class), class).unwrap());
    let mut options = Options::new(path(classes[0]));
    adjust(&mut options);
    run_on(config, options)
}

/// Runs a class `Test` with these members.
fn run(members: &str) -> Run {
    run_classes(&Config::default(), &[&format!("Test = ( {members} )")], |_| ())
}

impl Run {
    /// The output of a run that must have succeeded.
    #[track_caller]
    fn printed(&self) -> &str {
        assert!(matches!(self.result, Ok(0)), "{:?} after printing\n{}", self.result, self.output);
        &self.output
    }

    #[track_caller]
    fn error(&self) -> String {
        self.result.as_ref().expect_err(&self.output).to_string()
    }
}
