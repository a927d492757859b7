//! Runs many random programs on all cores, until one fails.
//!
//! Invariant: a program depends only on the seed, its number and its configuration, so neither threads nor shards
//! change what is run.

use std::cell::RefCell;
use std::fmt;
use std::path::PathBuf;
use std::rc::Rc;
use std::str::FromStr;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use picmode_isa::Program;
use picmode_sim::{Config, Options};

use crate::coverage::{CodeCoverage, Sampler};
use crate::inquiry::Inquiry;
use crate::{Case, Error, Summary, generate};

/// The cores that a campaign runs on.
#[derive(Clone, Debug)]
pub enum Configurations {
    One(Config),
    /// This many, drawn from the seed. The programs take turns on them.
    Random(u64),
}

/// Every `count`th program, written `I/N`. Shards may be numbered from 0 or from 1, since shard N is shard 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Shard {
    pub(crate) index: u64,
    pub(crate) count: u64,
}

impl Shard {
    pub fn contains(&self, number: u64) -> bool {
        number % self.count == self.index
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, &'static str> {
        match text.split_once('/').map(|(index, count)| (index.parse::<u64>(), count.parse())) {
            Some((Ok(index), Ok(count @ 1..))) if index <= count => Ok(Shard { index: index % count, count }),
            _ => Err("expected I/N with I at most N, such as 1/4"),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", if self.index == 0 { self.count } else { self.index }, self.count)
    }
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Campaign {
    pub seed: u64,
    /// Over all shards.
    pub programs: u64,
    pub configurations: Configurations,
    pub shard: Shard,
    pub jobs: usize,
    /// Where the files of a failure go.
    pub folder: PathBuf,
    /// A file of Verilog to run in place of the configuration's own.
    pub verilog: Option<PathBuf>,
    pub code_coverage: Option<Points>,
}

/// What Verilator counts. Each makes a run slower, and toggles far slower.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Points {
    Lines,
    Toggles,
}

/// Calls `work` with 0, 1 and so on, on `jobs` threads, until each has had `false` or one an error.
pub(crate) fn in_parallel(jobs: usize, work: impl Fn(u64) -> Result<bool, Error> + Sync) -> Result<(), Error> {
    let (next, broken) = (AtomicU64::new(0), AtomicBool::new(false));
    let worker = || {
        let mut more = true;
        while more && !broken.load(Relaxed) {
            more = work(next.fetch_add(1, Relaxed)).inspect_err(|_| broken.store(true, Relaxed))?;
        }
        Ok(())
    };
    std::thread::scope(|scope| {
        // With fewer threads than were asked for, the work still gets done.
        let others: Vec<_> =
            (1..jobs).map_while(|_| std::thread::Builder::new().spawn_scoped(scope, worker).ok()).collect();
        let own = worker();
        others
            .into_iter()
            .map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .fold(own, Result::and)
    })
}

/// Program `index` of `seed`, assembled. A rare draw is too long, or has more colliding lines than a search can
/// reach, and is redrawn.
pub(crate) fn drawn(config: &Config, seed: u64, index: u64) -> Result<(Case, Program), Error> {
    let mut problem = "it is too long".to_owned();
    for attempt in 0..16 {
        let case = generate::case(config, seed, index ^ attempt << 60)?;
        match case.assemble() {
            Ok(program) if program.bytes.len() <= generate::MOST_BYTES => return Ok((case, program)),
            Ok(_) => continue,
            Err(error) => problem = error.to_string(),
        }
        if !problem.contains(".pictable") {
            break;
        }
    }
    Err(Error::Usage(format!("program {index} of seed {seed} does not assemble: {problem}")))
}

/// More cycles than any random program takes.
pub(crate) fn cycle_limit(config: &Config) -> u64 {
    let miss = config.memory_latency + config.memory_row_miss + config.cache_line_bytes / 4;
    500_000 * u64::from(miss + if config.serial_arithmetic { 16 } else { 4 })
}

impl Campaign {
    /// A campaign on one thread, whose failures go to `folder`.
    pub fn new(seed: u64, programs: u64, configurations: Configurations, folder: PathBuf) -> Campaign {
        let shard = Shard { index: 0, count: 1 };
        Campaign { seed, programs, configurations, shard, jobs: 1, folder, verilog: None, code_coverage: None }
    }

    /// The programs of this shard.
    pub fn share(&self) -> u64 {
        self.programs.saturating_sub(self.shard.index).div_ceil(self.shard.count)
    }

    fn configuration(&self, index: u64) -> Config {
        match &self.configurations {
            Configurations::One(config) => config.clone(),
            Configurations::Random(count) => {
                generate::draw(generate::configuration(), [self.seed, index % count.max(&1), 4])
            }
        }
    }

    /// Runs until the programs are done or one fails. `progress` hears of each, before a failure is shrunk.
    pub fn run(&self, progress: impl Fn(&Summary) + Sync) -> Result<Summary, Error> {
        if matches!(self.configurations, Configurations::Random(_))
            && (self.verilog.is_some() || self.code_coverage.is_some())
        {
            return Err(Error::Usage("--verilog and --code-coverage need one configuration, not random ones".into()));
        }
        let verilog = self.verilog.as_deref().map(crate::read).transpose()?;
        let scratch = self.code_coverage.map(|_| crate::scratch_folder()).transpose()?;
        let state = Mutex::new((Summary::new(self), Vec::new()));
        let state = || state.lock().unwrap_or_else(PoisonError::into_inner);
        in_parallel(self.jobs, |turn| {
            if turn >= self.share() || !state().1.is_empty() {
                return Ok(false);
            }
            let index = self.shard.index + turn * self.shard.count;
            let (case, program) = drawn(&self.configuration(index), self.seed, index)?;
            let sampler = Rc::new(RefCell::new(Sampler::new(&case.config)));
            let mut options = Options::default();
            options.verilog = verilog.clone();
            options.code_coverage = scratch.as_ref().map(|folder| folder.path().join(index.to_string()));
            options.toggles = self.code_coverage == Some(Points::Toggles);
            let (sink, counts) = (sampler.clone(), options.code_coverage.clone());
            options.probe = Some(Box::new(move |step, activity| sink.borrow_mut().sample(step, activity)));
            let outcome = case.run(&program, options, cycle_limit(&case.config))?;
            let code = counts.as_deref().map(CodeCoverage::take).transpose()?;

            let (summary, failed) = &mut *state();
            if matches!(outcome.ended, Ok(false)) {
                // The model agreed at every step, so the program is at fault. Its endless loop must not swell the totals.
                summary.unfinished += 1;
                return Ok(true);
            }
            summary.add(&case.config, &outcome.counters, &sampler.borrow(), code);
            if outcome.ended.is_err() {
                summary.divergences += 1;
                failed.push((index, case, outcome));
            }
            progress(summary);
            Ok(true)
        })?;
        let (summary, failed) = &mut *state();
        if let Some((index, case, outcome)) = failed.drain(..).min_by_key(|(index, ..)| *index) {
            summary.failures.push(Inquiry { campaign: self, verilog }.explain(index, case, outcome)?);
        }
        Ok(summary.clone())
    }
}
