//! What one send costs as the number of classes at its site grows.

use include_dir::{Dir, include_dir};
use serde::Serialize;

use crate::{Benchmark, Error, Measurement, Method, Plan, Results, Suite, Variant};

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/sends");

pub const MOST_TYPES: u32 = 64;
/// As `Benchmark.som` has it.
const SENDS_AN_ITERATION: f64 = 8.0 * 512.0;
const LOOP_ALONE: &str = "NoSend";
const LOOPS: [(&str, &str); 4] = [
    ("Getter", "getter, shuffled"),
    ("GetterStreak", "getter, streaks of 8"),
    ("Call", "call, shuffled"),
    ("CallStreak", "call, streaks of 8"),
];

/// Each class has methods of its own. The branch keeps `call` out of a line.
fn kind(number: u32) -> (String, String) {
    let methods = "know = ( me := self ) me = ( ^ me ) call = ( 1 = 2 ifTrue: [ ^ nil ]. ^ me )";
    (format!("Kind{number}.som"), format!("Kind{number} = ( | me | {methods} )"))
}

/// The cycles that one kind of send adds to a turn of a loop.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct SendCost<'a> {
    pub send: &'static str,
    pub variant: &'a str,
    /// One for each number of types; `None` where a run failed.
    pub cycles: Vec<Option<f64>>,
}

impl Plan {
    /// Each loop with each number of `types`, which are from 1 to [`MOST_TYPES`].
    pub fn sends(types: &[u32], variants: Vec<Variant>) -> Result<Plan, Error> {
        let suite = Suite::unpack(&SOURCES, (1..=MOST_TYPES).map(kind))?;
        let names = [LOOP_ALONE].into_iter().chain(LOOPS.map(|(name, _)| name));
        let sized = |name: &'static str| types.iter().map(move |&size| Benchmark { name: name.to_owned(), size });
        let method = Method { quiet: 200_000, iterations: 2.try_into().ok(), ..Method::default() };
        Ok(Plan { suite, benchmarks: names.flat_map(sized).collect(), variants, method })
    }

    /// Reads the results of a plan from [`Plan::sends`].
    pub fn send_costs(&self, results: &Results) -> Vec<SendCost<'_>> {
        let times = |name: &str, variant: &Variant| -> Vec<Option<f64>> {
            let chosen = |run: &&Measurement| run.benchmark.name == name && std::ptr::eq(run.variant, variant);
            results.measurements.iter().filter(chosen).map(Measurement::time).collect()
        };
        let mut costs = Vec::new();
        for (name, send) in LOOPS {
            for variant in &self.variants {
                let pairs = times(name, variant).into_iter().zip(times(LOOP_ALONE, variant));
                let cycles = pairs.map(|(with, without)| Some((with? - without?) / SENDS_AN_ITERATION)).collect();
                costs.push(SendCost { send, variant: &variant.name, cycles });
            }
        }
        costs
    }
}
