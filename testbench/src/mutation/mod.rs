//! Measures the harness: injects faults into the core, and counts those that `cosim`'s programs catch.
//!
//! Most programs catch none of the mutants that are left, so these run together, and are told apart only when a run goes
//! wrong. Invariant: a mutant counts as caught only when it fails alone, on a program that passes without it. One mutant
//! may hide another, which can only lower the score.

mod netlist;

use std::sync::{Mutex, PoisonError};

use picmode_isa::Program;
use picmode_sim::{Config, MachineError, Options};
use serde::Serialize;

use self::netlist::{Fault, Netlist, SWITCHES};
use crate::campaign::{cycle_limit, drawn, in_parallel};
use crate::{Case, Error};

/// The version of the JSON. It rises when a key goes or changes its meaning.
const VERSION: u32 = 1;
/// After this many programs, the mutants that are left move into fewer builds.
const FIRST_ROUND: u64 = 12;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mutation {
    /// Chooses the mutants, and the programs, which are those of a [`crate::Campaign`] with this seed.
    pub seed: u64,
    /// Half of them lie in the PIC logic, if the core has any.
    pub mutants: usize,
    /// The programs that a mutant must pass to survive.
    pub programs: u64,
    pub config: Config,
    pub jobs: usize,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Mutant {
    pub number: usize,
    pub in_pic_logic: bool,
    pub description: String,
    /// The command that puts it into the netlist.
    pub yosys: String,
    /// The first program that caught it, and the check that did.
    pub caught_by: Option<u64>,
    pub check: Option<String>,
    /// Whether some program that it passed took other cycles than on the sound core.
    pub changes_timing: bool,
    /// The first that did.
    pub retimed_by: Option<u64>,
    #[serde(skip)]
    fault: Fault,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Score {
    version: u32,
    pub seed: u64,
    pub programs: u64,
    pub caught: usize,
    pub mutants: Vec<Mutant>,
}

impl Score {
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a score holds only numbers, flags and text")
    }
}

impl Mutation {
    /// A measurement on one thread.
    pub fn new(seed: u64, mutants: usize, programs: u64, config: Config) -> Mutation {
        Mutation { seed, mutants, programs, config, jobs: 1 }
    }

    /// `progress` hears the number of each program that a build has finished, and of the mutants caught so far.
    pub fn run(&self, progress: impl Fn(u64, usize) + Sync) -> Result<Score, Error> {
        drawn(&self.config, self.seed, 0)?;
        let verilog = picmode_hdl::verilog(&self.config).map_err(|error| Error::Usage(error.to_string()))?;
        let netlist = Netlist::new(&verilog)?;
        let mutants = Mutex::new(self.draw(&netlist)?);
        let mutants = || mutants.lock().unwrap_or_else(PoisonError::into_inner);
        let caught = || mutants().iter().filter(|mutant| mutant.caught_by.is_some()).count();
        for round in [0..FIRST_ROUND.min(self.programs), FIRST_ROUND..self.programs] {
            let alive: Vec<Mutant> = mutants().iter().filter(|mutant| mutant.caught_by.is_none()).cloned().collect();
            in_parallel(self.jobs, |turn| {
                let Some(batch) = alive.chunks(SWITCHES).nth(turn as usize).filter(|_| !round.is_empty()) else {
                    return Ok(false);
                };
                let faults: Vec<&Fault> = batch.iter().map(|mutant| &mutant.fault).collect();
                let (verilog, mut batch) = (netlist.with(&format!("build{turn}.v"), &faults)?, batch.to_vec());
                for index in round.clone() {
                    if batch.iter().all(|mutant| mutant.caught_by.is_some()) {
                        break;
                    }
                    Trial::new(self, index, &verilog)?.judge(&mut batch)?;
                    batch.iter().for_each(|mutant| mutants()[mutant.number] = mutant.clone());
                    progress(index, caught());
                }
                Ok(true)
            })?;
        }
        let caught = caught();
        Ok(Score { version: VERSION, seed: self.seed, programs: self.programs, caught, mutants: mutants().clone() })
    }

    fn draw(&self, netlist: &Netlist) -> Result<Vec<Mutant>, Error> {
        let in_pic = if self.config.has_xpic() { self.mutants.div_ceil(2) } else { 0 };
        let mut mutants = Vec::new();
        for (count, in_pic_logic) in [(in_pic, true), (self.mutants - in_pic, false)] {
            for fault in if count == 0 { Vec::new() } else { netlist.draw(count, self.seed, in_pic_logic)? } {
                mutants.push(Mutant {
                    number: mutants.len(),
                    in_pic_logic,
                    description: fault.describe(),
                    yosys: fault.command().to_owned(),
                    caught_by: None,
                    check: None,
                    changes_timing: false,
                    retimed_by: None,
                    fault,
                });
            }
        }
        Ok(mutants)
    }
}

/// One program against one build.
struct Trial<'a> {
    index: u64,
    case: Case,
    program: Program,
    verilog: &'a str,
    /// What the program takes with no fault switched on.
    cycles: u64,
}

impl<'a> Trial<'a> {
    fn new(mutation: &Mutation, index: u64, verilog: &'a str) -> Result<Trial<'a>, Error> {
        let (case, program) = drawn(&mutation.config, mutation.seed, index)?;
        let mut trial = Trial { index, case, program, verilog, cycles: 0 };
        trial.cycles = trial
            .run(&[])?
            .map_err(|problem| MachineError::Divergence(format!("program {index} fails with no mutant: {problem}")))?;
        Ok(trial)
    }

    /// The program's cycles with these faults switched on, or the check that failed.
    fn run(&self, switches: &[usize]) -> Result<Result<u64, String>, Error> {
        let mut options = Options::default();
        options.verilog = Some(self.verilog.to_owned());
        options.strap = switches.iter().map(|bit| 1 << bit).sum();
        let outcome = self.case.run(&self.program, options, cycle_limit(&self.case.config));
        match outcome.and_then(|outcome| Ok(outcome.ended?.then(|| outcome.counters.core_time()))) {
            Ok(cycles) => Ok(cycles.ok_or_else(|| "the program did not end".to_owned())),
            Err(error @ (MachineError::Tool(_) | MachineError::Trace(_))) => Err(error.into()),
            Err(error) => Ok(Err(error.to_string().lines().last().unwrap_or_default().to_owned())),
        }
    }

    fn judge(&self, batch: &mut [Mutant]) -> Result<(), Error> {
        let alive = (0..batch.len()).filter(|&bit| batch[bit].caught_by.is_none());
        let (slower, silent): (Vec<usize>, Vec<usize>) = alive.partition(|&bit| batch[bit].changes_timing);
        // The first program catches most, so there it saves nothing to run them together.
        let together = if self.index == 0 { 1 } else { SWITCHES };
        slower.chunks(together).chain(silent.chunks(together)).try_for_each(|group| self.split(group, batch))
    }

    /// Runs a group, and its halves if that shows anything new.
    fn split(&self, group: &[usize], batch: &mut [Mutant]) -> Result<(), Error> {
        match (self.run(group)?, group) {
            (Ok(cycles), &[first, ..]) if cycles == self.cycles || batch[first].changes_timing => {}
            (Ok(_), &[bit]) => (batch[bit].changes_timing, batch[bit].retimed_by) = (true, Some(self.index)),
            (Err(check), &[bit]) => (batch[bit].caught_by, batch[bit].check) = (Some(self.index), Some(check)),
            _ => return group.chunks(group.len().div_ceil(2)).try_for_each(|half| self.split(half, batch)),
        }
        Ok(())
    }
}
