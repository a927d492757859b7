//! The figures of one run.

use picmode_isa::csr::Event;
use picmode_runtime::memory::HeapReading;
use picmode_sim::Counters;
use serde::{Deserialize, Serialize};

use crate::ratio::geometric_mean;

/// Totals since the start of a run.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reading {
    /// Of the machine that is measured, with the model's share of the warm-up added.
    pub counters: Counters,
    /// That share, in instructions.
    pub on_model: u64,
    pub host_calls: u64,
    pub installs: u64,
    /// At the last mark.
    pub heap: HeapReading,
}

/// What happened between two readings. What only the Verilog counts is `None` if the model ran any of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sample {
    pub cycles: Option<u64>,
    pub instructions: u64,
    pub sends: u64,
    /// Without those for marks.
    pub host_calls: u64,
    /// The simulated time for which the core waited for the host. It is no part of `cycles`.
    pub host_delay_cycles: u64,
    /// Pieces of code that the host installed: methods, optimised units, stubs and routines.
    pub installs: u64,
    pub pic_misses: u64,
    pub pic_cache_misses: Option<u64>,
    pub icache_misses: Option<u64>,
    pub dcache_misses: Option<u64>,
    pub branch_misses: Option<u64>,
    pub return_misses: Option<u64>,
    pub type_misses: Option<u64>,
    /// These three are of whole iterations. The pause leaves out full collections.
    #[serde(default)]
    pub collections: u64,
    #[serde(default)]
    pub allocated_bytes: u64,
    pub longest_pause_cycles: Option<u64>,
}

impl Reading {
    pub fn since(&self, earlier: &Reading) -> Sample {
        let (before, after) = (&earlier.counters, &self.counters);
        // The reading at reset is the default one, which has no counts.
        let hardware = after.hardware.map(|after| (before.hardware.unwrap_or_default(), after));
        let hardware = hardware.filter(|_| self.on_model == earlier.on_model);
        let count = |event| hardware.map(|(before, after)| after.count(event) - before.count(event));
        Sample {
            cycles: hardware.map(|(before, after)| after.cycles - before.cycles),
            instructions: after.instructions - before.instructions,
            sends: after.sends - before.sends,
            host_calls: self.host_calls - earlier.host_calls,
            host_delay_cycles: after.waited - before.waited,
            installs: self.installs - earlier.installs,
            pic_misses: after.pic_misses - before.pic_misses,
            pic_cache_misses: count(Event::PicCacheMiss),
            icache_misses: count(Event::InstructionCacheMiss),
            dcache_misses: count(Event::DataCacheMiss),
            branch_misses: count(Event::BranchMiss),
            return_misses: count(Event::ReturnMiss),
            type_misses: count(Event::TypeMiss),
            collections: self.heap.collections - earlier.heap.collections,
            allocated_bytes: self.heap.allocated_bytes - earlier.heap.allocated_bytes,
            longest_pause_cycles: hardware.map(|_| self.heap.longest_pause_cycles),
        }
    }
}

impl Sample {
    /// Whether the host made no code and no line.
    pub(crate) fn is_quiet(&self) -> bool {
        self.installs == 0 && self.pic_misses == 0
    }
}

/// Picks one figure from a sample.
pub type Figure = fn(&Sample) -> Option<u64>;

/// The figures of a run in which every result was right.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Phases {
    /// The time of a steady iteration at each further placement. All other figures are of the usual one.
    #[serde(default)]
    pub other_placements: Vec<f64>,
    /// From reset to the first iteration.
    pub start: Sample,
    /// All the iterations before the steady ones, together.
    pub warm_up: Sample,
    pub warm_up_iterations: u32,
    /// One for each iteration.
    pub steady: Vec<Sample>,
    /// The slices of those that the Verilog ran, if it did not run them whole.
    pub window: Vec<Sample>,
    /// Whether compiling ended before the steady iterations.
    pub settled: bool,
    /// Of the whole run, as are all that follow.
    pub collections: u64,
    pub methods_compiled: u64,
    /// Of those, the ones in which no path builds a frame, and the ones in which only some do.
    pub methods_never_framed: u64,
    pub methods_sometimes_framed: u64,
    pub code_bytes: u64,
    #[serde(skip)]
    pub compilations: Vec<picmode_runtime::Compilation>,
    pub template_bytes: u64,
}

impl Phases {
    /// The mean over the steady iterations. A figure that only a window has is scaled by instructions.
    pub fn steady_mean(&self, figure: Figure) -> Option<f64> {
        let sum = |samples: &[Sample], figure: Figure| {
            samples.iter().map(figure).sum::<Option<u64>>().filter(|_| !samples.is_empty()).map(|sum| sum as f64)
        };
        let instructions = |samples| sum(samples, |sample| Some(sample.instructions));
        let scaled = || Some(sum(&self.window, figure)? * instructions(&self.steady)? / instructions(&self.window)?);
        Some(sum(&self.steady, figure).or_else(scaled)? / self.steady.len() as f64)
    }

    /// The instructions of all slices.
    pub fn window_instructions(&self) -> Option<u64> {
        self.window.iter().map(|slice| slice.instructions).reduce(|sum, more| sum + more)
    }

    /// The time of a steady iteration at each placement: in cycles, or on the model in instructions.
    pub fn times(&self) -> Vec<f64> {
        let usual = self.steady_mean(|sample| sample.cycles).or_else(|| self.steady_mean(|it| Some(it.instructions)));
        usual.into_iter().chain(self.other_placements.iter().copied()).collect()
    }

    /// The geometric mean of those.
    pub fn time(&self) -> Option<f64> {
        if self.other_placements.is_empty() { self.times().pop() } else { geometric_mean(&self.times()) }
    }

    /// The same, if the Verilog has counted it.
    pub fn cycles(&self) -> Option<f64> {
        self.steady_mean(|sample| sample.cycles).and(self.time())
    }
}
