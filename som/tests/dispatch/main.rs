//! Both kinds of dispatch and of arithmetic, the PIC manager, and the copier's options.

mod activation;
mod cycles;
mod groups;
mod layout;
mod manager;
mod sends;
mod size;
mod sums;

use picmode_runtime::{Arithmetic, Dispatch, Jit, Options, Outcome};
use picmode_sim::{Config, Counters, Engine};

type Mode = (Dispatch, Arithmetic);

const PIC: Mode = (Dispatch::Pic, Arithmetic::Tagged);
const SOFTWARE: Mode = (Dispatch::Software, Arithmetic::Software);
const MODES: [Mode; 4] =
    [PIC, SOFTWARE, (Dispatch::Pic, Arithmetic::Software), (Dispatch::Software, Arithmetic::Tagged)];

#[derive(Clone)]
struct Setup {
    engine: Engine,
    config: Config,
    options: Options,
}

struct Run {
    output: String,
    outcome: Outcome,
    counters: Counters,
}

impl Setup {
    /// On the model of the default core.
    fn new((dispatch, arithmetic): Mode) -> Setup {
        let mut options = Options::default();
        (options.dispatch, options.arithmetic) = (Some(dispatch), Some(arithmetic));
        (options.jit, options.max_cycles) = (Jit::Off, Some(200_000_000));
        Setup { engine: Engine::Model, config: Config::default(), options }
    }

    fn with(mut self, change: impl FnOnce(&mut Setup)) -> Setup {
        change(&mut self);
        self
    }

    /// Runs the first of `classes`, each of which starts with its name.
    fn run(&self, classes: &[impl AsRef<str>]) -> Run {
        let (folder, mut options, mut output) = (tempfile::tempdir().unwrap(), self.options.clone(), Vec::new());
        for class in classes.iter().rev().map(AsRef::as_ref) {
            options.program = folder.path().join(format!("{}.som", class.split(' ').next().unwrap()));
            std::fs::write(&options.program, class).unwrap();
        }
        let mut instruments = picmode_sim::Options::default();
        options.profiler.iter().for_each(|profiler| profiler.attach(self.engine, &self.config, &mut instruments));
        let mut machine = self.engine.machine(&self.config, instruments).unwrap();
        let outcome = picmode_som::run(&mut *machine, &options, &mut output, &mut std::io::sink());
        Run { output: String::from_utf8(output).unwrap(), outcome, counters: machine.counters() }
    }
}

impl Run {
    /// The words that a successful run printed.
    #[track_caller]
    fn words(&self) -> Vec<&str> {
        assert!(matches!(self.outcome.result, Ok(0)), "{:?} after printing\n{}", self.outcome.result, self.output);
        self.output.split_whitespace().collect()
    }
}

fn no_pic() -> Config {
    Config::named("no-pic").unwrap()
}

/// `item` for each number below `count`, joined.
fn each(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}
