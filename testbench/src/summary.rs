//! The results of a campaign, which add up across shards, and their JSON.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use picmode_sim::{Config, Counters};
use serde::{Deserialize, Serialize};

use crate::coverage::{self, CodeCoverage, Sampler};
use crate::{Campaign, Configurations, Error, Shard};

/// The version of the JSON. It rises when a key goes or changes its meaning.
const VERSION: u32 = 1;

/// A program that failed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Failure {
    pub seed: u64,
    pub program: u64,
    /// The shrunk program, and the instructions in it.
    pub file: PathBuf,
    pub instructions: usize,
    pub waves: Option<PathBuf>,
    /// The command that replays it.
    pub replay: String,
    pub report: String,
}

/// Which programs one process was to run.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Run {
    seed: u64,
    shard: Shard,
    /// `None` for random ones.
    config: Option<Config>,
}

impl Run {
    fn overlaps(&self, other: &Run) -> bool {
        let (mut divisor, mut rest) = (self.shard.count, other.shard.count);
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        (self.seed, &self.config) == (other.seed, &other.config)
            && self.shard.index.abs_diff(other.shard.index).is_multiple_of(divisor)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    version: u32,
    pub programs: u64,
    pub instructions: u64,
    pub cycles: u64,
    pub sends: u64,
    /// Programs that diverged, or failed in another way.
    pub divergences: u64,
    /// Programs that agreed with the model until their limit of cycles. They count in nothing else.
    pub unfinished: u64,
    pub bins_hit: usize,
    pub bins_total: usize,
    pub failures: Vec<Failure>,
    runs: Vec<Run>,
    pub configurations: Vec<Config>,
    /// How often each bin of the plan was hit.
    bins: BTreeMap<String, u64>,
    code_coverage: Option<CodeCoverage>,
}

impl Summary {
    pub(crate) fn new(campaign: &Campaign) -> Summary {
        let config =
            if let Configurations::One(config) = &campaign.configurations { Some(config.clone()) } else { None };
        let bins: BTreeMap<_, _> = coverage::bins().iter().map(|name| (name.clone(), 0)).collect();
        let runs = vec![Run { seed: campaign.seed, shard: campaign.shard, config }];
        Summary { version: VERSION, bins_total: bins.len(), bins, runs, ..Summary::default() }
    }

    /// Adds one program.
    pub(crate) fn add(&mut self, config: &Config, counters: &Counters, sampler: &Sampler, code: Option<CodeCoverage>) {
        self.absorb(Summary {
            programs: 1,
            instructions: counters.instructions,
            cycles: counters.core_time(),
            sends: counters.sends,
            configurations: vec![config.clone()],
            bins: sampler.hits().map(|(name, count)| (name.to_owned(), count)).collect(),
            code_coverage: code,
            ..Summary::default()
        });
    }

    fn absorb(&mut self, other: Summary) {
        let totals =
            [&mut self.programs, &mut self.instructions, &mut self.cycles, &mut self.sends, &mut self.divergences];
        for (total, more) in
            totals.into_iter().zip([other.programs, other.instructions, other.cycles, other.sends, other.divergences])
        {
            *total = total.saturating_add(more);
        }
        self.unfinished = self.unfinished.saturating_add(other.unfinished);
        self.failures.extend(other.failures);
        self.runs.extend(other.runs);
        for config in other.configurations {
            if !self.configurations.contains(&config) {
                self.configurations.push(config);
            }
        }
        coverage::add_counts(&mut self.bins, other.bins);
        (self.bins_hit, self.bins_total) = (self.bins.values().filter(|count| **count > 0).count(), self.bins.len());
        if let Some(code) = other.code_coverage {
            self.code_coverage.get_or_insert_default().absorb(code);
        }
    }

    /// Each kind of coverage that was counted: its title, and how often each of its points was hit.
    pub fn coverage(&self) -> impl Iterator<Item = (&'static str, &BTreeMap<String, u64>)> {
        let code = self.code_coverage.iter().flat_map(|code| [("lines", &code.lines), ("toggles", &code.toggles)]);
        [("bins", &self.bins)].into_iter().chain(code.filter(|(_, counts)| !counts.is_empty()))
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self)
            .unwrap_or_else(|error| serde_json::json!({ "error": error.to_string() }).to_string())
    }

    /// Adds up files that [`Summary::to_json`] wrote. No program may be in two of them.
    pub fn merge(files: &[impl AsRef<Path>]) -> Result<Summary, Error> {
        let mut total = Summary { version: VERSION, ..Summary::default() };
        for path in files.iter().map(AsRef::as_ref) {
            let refuse = |problem: String| Err(Error::Usage(format!("cannot merge {}: {problem}", path.display())));
            let part: Summary = match serde_json::from_str(&crate::read(path)?) {
                Ok(part) => part,
                Err(error) => return refuse(format!("it is no result of picmode cosim, version {VERSION} ({error})")),
            };
            if part.version != VERSION {
                return refuse(format!("its version is {}, not {VERSION}", part.version));
            } else if !total.bins.is_empty() && !part.bins.keys().eq(total.bins.keys()) {
                return refuse("it follows another coverage plan".into());
            } else if let Some(run) = part.runs.iter().find(|run| total.runs.iter().any(|other| run.overlaps(other))) {
                return refuse(format!("shard {} of seed {} repeats programs of an earlier file", run.shard, run.seed));
            } else if let (Some(ours), Some(theirs)) = (&total.code_coverage, &part.code_coverage)
                && !ours.same_points(theirs)
            {
                return refuse("its code coverage is of another kind, or of other Verilog".into());
            }
            total.absorb(part);
        }
        Ok(total)
    }
}
