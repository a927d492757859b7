//! Coverage: the plan of functional bins, the sampler that counts them, and Verilator's counts.

mod code;
mod lines;
mod plan;
mod sampler;

use std::collections::BTreeMap;

pub(crate) use self::code::CodeCoverage;
pub(crate) use self::plan::bins;
pub(crate) use self::sampler::Sampler;

pub(crate) fn add_counts(totals: &mut BTreeMap<String, u64>, counts: BTreeMap<String, u64>) {
    for (name, count) in counts {
        let total = totals.entry(name).or_default();
        *total = total.saturating_add(count);
    }
}
