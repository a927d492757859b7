//! Runs SOM programs on the golden model, and a few on the Verilog.

mod collector;
mod errors;
mod figures;
mod inlining;
mod machines;
mod primitives;
mod programs;
mod sources;
mod work;

use picmode_runtime::{Arithmetic, Dispatch, Error, Jit, Options, Statistics};
use picmode_sim::{Config, Counters, Engine};

const MODES: [(Dispatch, Arithmetic); 4] = [
    (Dispatch::Pic, Arithmetic::Tagged),
    (Dispatch::Software, Arithmetic::Software),
    (Dispatch::Pic, Arithmetic::Software),
    (Dispatch::Software, Arithmetic::Tagged),
];

/// With no optimiser, whose tests are apart.
fn copied(program: impl Into<std::path::PathBuf>) -> Options {
    let mut options = Options::new(program);
    options.jit = Jit::Off;
    options
}

struct Run {
    output: String,
    errors: String,
    result: Result<i32, Error>,
    statistics: Statistics,
    counters: Counters,
}

/// Runs on the model. Unless `options` choose a dispatch it runs in every mode, which must all print the same and end
/// the same way, and answers the first.
fn run_on(config: &Config, options: Options) -> Run {
    if options.dispatch.is_some() {
        return run_with(Engine::Model, config, options);
    }
    let [first, others @ ..] = MODES.map(|(dispatch, arithmetic)| {
        let mut options = options.clone();
        (options.dispatch, options.arithmetic) = (Some(dispatch), Some(arithmetic));
        run_with(Engine::Model, config, options)
    });
    let seen = |run: &Run| (run.output.clone(), run.errors.clone(), format!("{:?}", run.result));
    for (other, mode) in others.iter().zip(&MODES[1..]) {
        let source = || std::fs::read_to_string(&options.program).unwrap_or_default();
        assert_eq!(seen(other), seen(&first), "in {mode:?}: {}", source());
    }
    first
}

fn run_with(engine: Engine, config: &Config, mut options: Options) -> Run {
    options.max_cycles.get_or_insert(500_000_000);
    let (mut machine, mut output, mut errors) = (engine.machine(config, Default::default()).unwrap(), vec![], vec![]);
    let outcome = picmode_som::run(&mut *machine, &options, &mut output, &mut errors);
    let [output, errors] = [output, errors].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { output, errors, result: outcome.result, statistics: outcome.statistics, counters: machine.counters() }
}

/// Runs the first of `classes`, each of which starts with its name.
fn run_classes(config: &Config, classes: &[&str], adjust: impl FnOnce(&mut Options)) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let path = |class: &str| folder.path().join(class.split_whitespace().next().unwrap()).with_extension("som");
    classes.iter().for_each(|class| std::fs::write(path(class), class).unwrap());
    let mut options = copied(path(classes[0]));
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
