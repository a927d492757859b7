//! What to measure, under which variants, and how.

use std::fmt::Debug;
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use picmode_runtime::profile::Profiler;
use picmode_sim::Engine;
use serde::{Serialize, Serializer};
use serde_json::json;

use crate::suite::Workload;
use crate::{Benchmark, Error, Measurement, Results, Store, Suite, Variant, meter};

/// An option's value as the command line spells it.
pub(crate) fn spelling(choice: impl Debug) -> String {
    format!("{choice:?}").to_lowercase()
}

fn spelt<S: Serializer>(choice: &impl Debug, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&spelling(choice))
}

/// What all runs have in common. The default warms up on the model until compiling has settled, and then measures
/// whole iterations on the Verilog.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Method {
    /// What runs the steady iterations.
    #[serde(serialize_with = "spelt")]
    pub engine: Engine,
    /// A number of iterations, in place of waiting for compiling to settle.
    pub warm_up: Option<u32>,
    /// Compiling has settled after whole iterations of this many instructions in which the host made no code or line.
    pub quiet: u64,
    pub warm_up_on_model: bool,
    /// `None` for as many as make a million instructions.
    pub iterations: Option<NonZeroU32>,
    /// Of a longer iteration, the Verilog measures only this many instructions. It needs a warm-up on the model.
    pub window: Option<NonZeroU64>,
    /// How many placements of code and data each benchmark runs at. The first is the usual one.
    pub placements: NonZeroU32,
    /// Folders whose classes replace those of the built-in library.
    #[serde(skip)]
    pub library: Vec<PathBuf>,
    pub heap_bytes: Option<u64>,
    /// For each run. An instruction on the model counts as a cycle.
    pub max_cycles: Option<u64>,
    /// Whether what is measured is also profiled. It changes no figure.
    #[serde(skip)]
    pub profile: bool,
}

impl Default for Method {
    fn default() -> Method {
        Method {
            engine: Engine::Rtl,
            warm_up: None,
            quiet: 10_000_000,
            warm_up_on_model: true,
            iterations: None,
            window: None,
            placements: NonZeroU32::MIN,
            library: Vec::new(),
            heap_bytes: None,
            max_cycles: None,
            profile: false,
        }
    }
}

impl Method {
    pub(crate) fn hands_over(&self) -> bool {
        self.warm_up_on_model && self.engine != Engine::Model
    }
}

/// Each benchmark under each variant. The first variant is the baseline.
#[derive(Debug)]
pub struct Plan {
    pub suite: Suite,
    pub benchmarks: Vec<Benchmark>,
    pub variants: Vec<Variant>,
    pub method: Method,
}

impl Plan {
    pub fn runs(&self) -> usize {
        self.benchmarks.len() * self.variants.len()
    }

    /// Has every variant measure as many iterations, so that their totals can be compared.
    pub fn count_same_iterations(&mut self) {
        if self.benchmarks.iter().any(|benchmark| !self.suite.runs_once(benchmark, &self.method)) {
            self.method.iterations.get_or_insert(NonZeroU32::MIN);
        }
    }

    /// Makes all runs, `jobs` at a time. After each, `progress` gets the results so far and the new one among them.
    pub fn run(&self, jobs: NonZeroUsize, progress: impl FnMut(&Results, &Measurement)) -> Results<'_> {
        self.complete(Results::new(self), &(0..self.runs()).collect::<Vec<_>>(), jobs, progress)
    }

    /// As [`Plan::run`], but takes what it can from `store`, and saves each run that succeeds there. Of the rest it
    /// runs only the variants whose places `is_mine` picks.
    pub fn resume(
        &self,
        store: &Store,
        is_mine: impl Fn(usize) -> bool,
        jobs: NonZeroUsize,
        mut progress: impl FnMut(&Results, &Measurement),
    ) -> Result<Results<'_>, Error> {
        let sources = self.suite.fingerprint(&self.method.library)?;
        let key = |index| {
            let (benchmark, Variant { config, options, .. }) = self.pair(index);
            json!({
                "benchmark": benchmark, "config": config, "options": options, "method": self.method, "sources": sources
            })
        };
        let (mut results, mut missing, mut saved) = (Results::new(self), Vec::new(), Ok(()));
        for index in 0..self.runs() {
            let (benchmark, variant) = self.pair(index);
            if let Some(phases) = store.get(&key(index)) {
                results.add(Measurement { index, benchmark, variant, outcome: Ok(phases), profile: None });
            } else if is_mine(index % self.variants.len()) {
                missing.push(index);
            }
        }
        let results = self.complete(results, &missing, jobs, |results, new| {
            if let (Ok(phases), Ok(())) = (&new.outcome, &saved) {
                saved = store.put(&key(new.index), phases);
            }
            progress(results, new);
        });
        saved.map(|()| results)
    }

    fn complete<'a>(
        &'a self,
        mut results: Results<'a>,
        missing: &[usize],
        jobs: NonZeroUsize,
        mut progress: impl FnMut(&Results, &Measurement),
    ) -> Results<'a> {
        let next = &AtomicUsize::new(0);
        std::thread::scope(|scope| {
            let (sender, finished) = mpsc::channel();
            for sender in std::iter::repeat_n(sender, jobs.get().min(missing.len())) {
                let mine = std::iter::from_fn(|| missing.get(next.fetch_add(1, Ordering::Relaxed)));
                scope.spawn(move || mine.map(|&index| self.measure(index)).try_for_each(|run| sender.send(run).ok()));
            }
            for measurement in finished {
                let place = results.add(measurement);
                progress(&results, &results.measurements[place]);
            }
        });
        results
    }

    fn pair(&self, index: usize) -> (&Benchmark, &Variant) {
        (&self.benchmarks[index / self.variants.len()], &self.variants[index % self.variants.len()])
    }

    fn measure(&self, index: usize) -> Measurement<'_> {
        let ((benchmark, variant), method) = (self.pair(index), &self.method);
        let (mut program, workload) = (self.suite.program(benchmark, method), self.suite.workload(benchmark));
        variant.apply(&mut program);
        (program.heap_bytes, program.max_cycles) = (method.heap_bytes, method.max_cycles);
        program.profiler = method.profile.then(Profiler::default);
        let once = Method {
            warm_up: Some(0),
            warm_up_on_model: false,
            iterations: Some(NonZeroU32::MIN),
            window: None,
            ..method.clone()
        };
        let is_whole = self.suite.runs_once(benchmark, method);
        let measure =
            |program: &_| meter::measure(program, &workload, variant, if is_whole { &once } else { method }, is_whole);
        // Only a runtime can place a program elsewhere.
        let placements = if matches!(workload, Workload::Executable) { 1 } else { method.placements.get() };
        let outcome = measure(&program).and_then(|mut phases| {
            for seed in 1..placements {
                let mut moved = program.clone();
                (moved.placement, moved.profiler) = (seed.into(), None);
                let other = measure(&moved)?;
                phases.other_placements.extend(other.time());
                phases.settled &= other.settled;
            }
            Ok(phases)
        });
        let profile = program.profiler.filter(|_| outcome.is_ok()).map(Profiler::finish);
        Measurement { index, benchmark, variant, outcome, profile }
    }
}
