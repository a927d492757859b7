//! Runs SOM programs under the optimiser, on the golden model, and a few on the Verilog.

mod controller;
mod deoptimising;
mod generate;
mod identity;
mod optimising;
mod random;
mod replaced;
mod stopping;

use picmode_runtime::{Dispatch, Dna, Jit, Options, Outcome};
use picmode_sim::{Config, Counters, Engine};

struct Run {
    output: String,
    errors: String,
    outcome: Outcome,
    counters: Counters,
    log: String,
}

/// Classes in files. Each starts with its name, and the first is the program.
struct Program {
    folder: tempfile::TempDir,
    config: Config,
}

impl Program {
    fn new(classes: &[&str]) -> Program {
        let folder = tempfile::tempdir().unwrap();
        for class in classes {
            std::fs::write(folder.path().join(class.split_whitespace().next().unwrap()).with_extension("som"), class)
                .unwrap();
        }
        Program { folder, config: Config::default() }
    }

    fn of(members: &str) -> Program {
        Program::new(&[&format!("Test = ( {members} )")])
    }

    fn run_on(&self, engine: Engine, adjust: impl FnOnce(&mut Options)) -> Run {
        let (mut options, log) = (Options::new(self.folder.path().join("Test.som")), self.folder.path().join("log"));
        (options.max_cycles, options.jit_log) = (Some(300_000_000), Some(log.clone()));
        options.jit = Jit::Off;
        adjust(&mut options);
        let (mut machine, mut output) = (engine.machine(&self.config, Default::default()).unwrap(), Vec::new());
        let mut errors = Vec::new();
        let outcome = picmode_som::run(&mut *machine, &options, &mut output, &mut errors);
        let (output, log) = (String::from_utf8(output).unwrap(), std::fs::read_to_string(log).unwrap_or_default());
        Run { output, errors: String::from_utf8(errors).unwrap(), outcome, counters: machine.counters(), log }
    }

    fn run(&self, adjust: impl FnOnce(&mut Options)) -> Run {
        self.run_on(Engine::Model, adjust)
    }

    /// Runs eagerly under each dispatch. Both must do what the copier does.
    #[track_caller]
    fn eagerly(&self) -> [Run; 2] {
        let plain = self.run(|_| ());
        [Dispatch::Pic, Dispatch::Software].map(|dispatch| {
            let run = self.run(|options| (options.jit, options.dispatch) = (Jit::Eager, Some(dispatch)));
            assert_eq!((run.seen(), &run.errors), (plain.seen(), &plain.errors), "{dispatch:?}\n{}", run.log);
            run
        })
    }
}

impl Run {
    /// What a user sees, apart from standard error.
    fn seen(&self) -> (&str, Result<i32, String>) {
        (&self.output, self.outcome.result.as_ref().copied().map_err(ToString::to_string))
    }
}

/// Constants by which every compile pays at once.
fn free_compiles() -> Dna {
    let mut dna = Dna::default();
    (dna.link.round_trip_microseconds, dna.link.bytes_per_second) = (0.0, 1e12);
    (dna.level1.microseconds_per_byte, dna.level2.microseconds_per_byte) = (0.01, 0.1);
    dna
}
