//! Measurements, their ratios and where they come from, as JSON and CSV.

use std::path::Path;
use std::process::Command;

use picmode_runtime::profile::Profile;
use picmode_sim::{Engine, Verilator};
use serde::Serialize;
use serde_json::{Value, json};

use crate::plan::spelling;
use crate::ratio::geometric_mean;
use crate::{AXES, Benchmark, Phases, Plan, Ratio, RunError, Variant};

/// The version of the JSON and the CSV. It rises when a key or a column goes or changes its meaning.
const VERSION: u32 = 1;

/// One benchmark under one variant.
#[derive(Debug)]
pub struct Measurement<'a> {
    /// Its place in the plan.
    pub(crate) index: usize,
    pub benchmark: &'a Benchmark,
    pub variant: &'a Variant,
    pub outcome: Result<Phases, RunError>,
    pub profile: Option<Profile>,
}

impl Measurement<'_> {
    /// The time of a steady iteration: in cycles, or on the model in instructions.
    pub fn time(&self) -> Option<f64> {
        self.outcome.as_ref().ok()?.time()
    }
}

/// A variant's speed-up over the baseline, on the benchmarks that have figures under every variant.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Summary<'a> {
    pub variant: &'a str,
    pub benchmarks: usize,
    pub geometric_mean: Option<f64>,
    /// As [`Ratio::interval`], over the placements.
    pub interval: Option<[f64; 2]>,
}

#[derive(Debug)]
pub struct Results<'a> {
    plan: &'a Plan,
    suite_commit: Option<String>,
    verilator: Option<String>,
    /// In the plan's order.
    pub measurements: Vec<Measurement<'a>>,
}

pub(crate) const COMMIT: Option<&str> = option_env!("PICMODE_COMMIT");
const RUSTC: Option<&str> = option_env!("PICMODE_RUSTC");

fn commit_of(folder: &Path) -> Option<String> {
    let ran = Command::new("git").args(["rev-parse", "--short=12", "HEAD"]).current_dir(folder).output().ok()?;
    ran.status.success().then(|| String::from_utf8_lossy(&ran.stdout).trim().to_owned())
}

impl<'a> Results<'a> {
    pub(crate) fn new(plan: &'a Plan) -> Results<'a> {
        let verilator = (plan.method.engine != Engine::Model).then(Verilator::find).and_then(Result::ok);
        let suite_commit = plan.suite.folder.as_deref().and_then(commit_of);
        Results { plan, suite_commit, verilator: verilator.map(|found| found.version), measurements: Vec::new() }
    }

    pub(crate) fn add(&mut self, measurement: Measurement<'a>) -> usize {
        let place = self.measurements.partition_point(|earlier| earlier.index < measurement.index);
        self.measurements.insert(place, measurement);
        place
    }

    pub(crate) fn at(&self, index: usize) -> Option<&Measurement<'a>> {
        let place = self.measurements.binary_search_by_key(&index, |measurement| measurement.index).ok()?;
        Some(&self.measurements[place])
    }

    /// By the places of the benchmark and the variant in the plan.
    pub fn get(&self, benchmark: usize, variant: usize) -> Option<&Measurement<'a>> {
        self.at(benchmark * self.plan.variants.len() + variant)
    }

    /// One for each placement.
    fn times(&self, benchmark: usize, variant: usize) -> Option<Vec<f64>> {
        Some(self.get(benchmark, variant)?.outcome.as_ref().ok()?.times())
    }

    /// How much faster the second of two variants is than the first, over these benchmarks. All count by their places.
    pub fn compare(&self, benchmarks: &[usize], [first, second]: [usize; 2]) -> Option<Ratio> {
        let means = |variant| {
            let times: Vec<Vec<f64>> = benchmarks.iter().map(|&it| self.times(it, variant)).collect::<Option<_>>()?;
            let at = |placement| geometric_mean(&Vec::from_iter(times.iter().map(|times| times[placement])));
            (0..times.iter().map(Vec::len).min()?).map(at).collect::<Option<Vec<f64>>>()
        };
        Ratio::between(&means(first)?, &means(second)?)
    }

    /// The baseline's time on the same benchmark, divided by this one.
    pub fn ratio(&self, measurement: &Measurement) -> Option<Ratio> {
        let count = self.plan.variants.len();
        self.compare(&[measurement.index / count], [0, measurement.index % count])
    }

    /// The same without its interval.
    pub fn speed_up(&self, measurement: &Measurement) -> Option<f64> {
        self.ratio(measurement).map(|ratio| ratio.mean)
    }

    /// The places of the benchmarks that have figures under every variant.
    pub fn complete(&self) -> Vec<usize> {
        let has_all = |&benchmark: &usize| (0..self.plan.variants.len()).all(|it| self.times(benchmark, it).is_some());
        (0..self.plan.benchmarks.len()).filter(has_all).collect()
    }

    /// One for each variant.
    pub fn summaries(&self) -> Vec<Summary<'a>> {
        let complete = self.complete();
        let summary = |(index, variant): (usize, &'a Variant)| {
            let ratio = self.compare(&complete, [0, index]);
            let (geometric_mean, interval) = (ratio.map(|it| it.mean), ratio.and_then(|it| it.interval));
            Summary { variant: &variant.name, benchmarks: complete.len(), geometric_mean, interval }
        };
        self.plan.variants.iter().enumerate().map(summary).collect()
    }

    fn suite(&self) -> String {
        self.plan.suite.folder.as_ref().map_or("built-in".into(), |folder| folder.display().to_string())
    }

    /// Where the library's classes were looked for, in order.
    fn library(&self) -> Vec<String> {
        self.plan.method.library.iter().map(|folder| folder.display().to_string()).chain(["built-in".into()]).collect()
    }

    pub fn to_json(&self) -> Value {
        let measurements = self.measurements.iter().map(|measurement| {
            json!({
                "benchmark": measurement.benchmark.name,
                "size": measurement.benchmark.size,
                "variant": measurement.variant.name,
                "speed_up": self.speed_up(measurement),
                "interval": self.ratio(measurement).and_then(|ratio| ratio.interval),
                "phases": measurement.outcome.as_ref().ok(),
                "error": measurement.outcome.as_ref().err().map(RunError::to_string),
            })
        });
        json!({
            "version": VERSION,
            "complete": self.measurements.len() == self.plan.runs(),
            "commit": COMMIT,
            "tools": { "picmode": env!("CARGO_PKG_VERSION"), "rustc": RUSTC, "verilator": self.verilator },
            "suite": self.suite(),
            "suite_commit": self.suite_commit,
            "arguments": self.plan.suite.arguments,
            "eval": self.plan.suite.eval,
            "library": self.library(),
            "method": self.plan.method,
            "variants": self.plan.variants,
            "measurements": measurements.collect::<Vec<_>>(),
            "summaries": self.summaries(),
        })
    }

    /// A heading, and a row for each measurement that can stand alone.
    pub fn to_csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for (number, measurement) in self.measurements.iter().enumerate() {
            let (heading, cells): (Vec<_>, Vec<_>) = self.columns(measurement).into_iter().unzip();
            if number == 0 {
                writer.write_record(heading).expect("memory takes any write");
            }
            writer.write_record(cells).expect("all rows have the same columns");
        }
        String::from_utf8_lossy(&writer.into_inner().expect("memory takes any write")).into_owned()
    }

    fn columns(&self, measurement: &Measurement) -> Vec<(&'static str, String)> {
        fn cell(value: Option<impl ToString>) -> String {
            value.map(|value| value.to_string()).unwrap_or_default()
        }
        let (Measurement { benchmark, variant, outcome, .. }, method) = (measurement, &self.plan.method);
        let phases = outcome.as_ref().ok();
        let steady = |figure| cell(phases.and_then(|phases| phases.steady_mean(figure)));
        let figures = [
            ("version", VERSION.to_string()),
            ("benchmark", benchmark.name.clone()),
            ("size", benchmark.size.to_string()),
            ("variant", variant.name.clone()),
            ("cycles", cell(phases.and_then(Phases::cycles))),
            ("instructions", steady(|sample| Some(sample.instructions))),
            ("sends", steady(|sample| Some(sample.sends))),
            ("host_calls", steady(|sample| Some(sample.host_calls))),
            ("speed_up", cell(self.speed_up(measurement))),
            ("pic_cache_misses", steady(|sample| sample.pic_cache_misses)),
            ("type_misses", steady(|sample| sample.type_misses)),
            ("icache_misses", steady(|sample| sample.icache_misses)),
            ("dcache_misses", steady(|sample| sample.dcache_misses)),
            ("branch_misses", steady(|sample| sample.branch_misses)),
            ("iterations", cell(phases.map(|phases| phases.steady.len()))),
            ("window", cell(phases.and_then(Phases::window_instructions))),
            ("settled", cell(phases.map(|phases| phases.settled))),
            ("warm_up_iterations", cell(phases.map(|phases| phases.warm_up_iterations))),
            ("warm_up_instructions", cell(phases.map(|phases| phases.warm_up.instructions))),
            ("warm_up_cycles", cell(phases.and_then(|phases| phases.warm_up.cycles))),
            ("error", cell(outcome.as_ref().err())),
        ];
        let options = AXES.iter().map(|axis| (axis.name, cell(variant.options.get(axis.name))));
        let bound = |end: usize| cell(self.ratio(measurement).and_then(|ratio| Some(ratio.interval?[end])));
        let spread =
            [("placements", method.placements.to_string()), ("speed_up_low", bound(0)), ("speed_up_high", bound(1))];
        let provenance = [
            ("memory_latency", variant.config.memory_latency.to_string()),
            ("config", variant.config.to_toml().trim().replace(" = ", "=").replace('\n', " ")),
            ("engine", spelling(method.engine)),
            ("heap_bytes", cell(method.heap_bytes)),
            ("suite", self.suite()),
            ("suite_commit", cell(self.suite_commit.as_ref())),
            ("library", self.library().join(":")),
            ("commit", cell(COMMIT)),
            ("rustc", cell(RUSTC)),
            ("verilator", cell(self.verilator.as_ref())),
        ];
        figures.into_iter().chain(options).chain(provenance).chain(spread).collect()
    }
}
