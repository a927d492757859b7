//! Turns a failure into files that replay it: the program as it was drawn, a short one, and that one's waves.

use picmode_sim::{MachineError, Options};

use crate::campaign::{cycle_limit, drawn};
use crate::case::Outcome;
use crate::shrink::{instructions, shrink};
use crate::{Campaign, Case, Error, Failure};

/// The cycles before a divergence whose waves are kept.
const WAVES: u64 = 1000;
/// A program of no more instructions than this can be taken in at a glance.
const SHORT_ENOUGH: usize = 12;
/// The later programs that are tried for a shorter result, and how many of them are shrunk at most.
const OTHERS: u64 = 32;
const OTHERS_SHRUNK: usize = 8;

pub(crate) struct Inquiry<'a> {
    pub campaign: &'a Campaign,
    pub verilog: Option<String>,
}

/// The cycle in which a run diverged.
fn diverged(outcome: &Outcome) -> Option<u64> {
    matches!(outcome.ended, Err(MachineError::Divergence(_))).then(|| outcome.counters.core_time())
}

impl Inquiry<'_> {
    fn run(&self, case: &Case, mut options: Options, limit: u64) -> Option<Outcome> {
        options.verilog = self.verilog.clone();
        case.run(&case.assemble().ok()?, options, limit).ok()
    }

    /// A short case, and the cycle in which it diverges. Deleting lines can end in a program that is long only because
    /// it reaches the fault by a detour, so the next programs that fail get their chance too.
    fn shortest(&self, index: u64, case: Case, cycle: u64) -> (Case, u64) {
        let fails = |case: &Case, limit| diverged(&self.run(case, Options::default(), limit)?);
        let config = case.config.clone();
        let others = (1..=OTHERS).filter_map(|later| {
            let (case, _) = drawn(&config, self.campaign.seed, index.wrapping_add(later)).ok()?;
            fails(&case, cycle_limit(&config)).map(|cycle| (case, cycle))
        });
        let (mut best, mut others) = (shrink(case, cycle, fails), others.take(OTHERS_SHRUNK));
        while instructions(&best.0) > SHORT_ENOUGH
            && let Some((case, cycle)) = others.next()
        {
            best = std::cmp::min_by_key(best, shrink(case, cycle, fails), |(case, _)| instructions(case));
        }
        best
    }

    pub fn explain(&self, index: u64, mut case: Case, mut outcome: Outcome) -> Result<Failure, Error> {
        let Campaign { seed, folder, verilog, .. } = self.campaign;
        let mut more: Vec<String> =
            verilog.iter().flat_map(|path| ["--verilog".into(), path.display().to_string()]).collect();
        let stem = folder.join(format!("seed{seed}-program{index}"));
        let mut failure = Failure { seed: *seed, program: index, ..Failure::default() };
        if let Some(mut cycle) = diverged(&outcome) {
            case.save(&folder.join(format!("seed{seed}-program{index}-whole")), &more)?;
            (case, cycle) = self.shortest(index, case, cycle);
            // The shrunk program may never end once the core is mended.
            more.extend(["--max-cycles".into(), (2 * cycle + 1000).to_string()]);
            let mut options = Options::default();
            options.vcd = Some(stem.with_extension("vcd"));
            options.vcd_window = Some(cycle.saturating_sub(WAVES)..u64::MAX);
            if let Some(traced) = self.run(&case, options, cycle + 1000).filter(|traced| diverged(traced).is_some()) {
                (outcome, failure.waves) = (traced, Some(stem.with_extension("vcd")));
            }
        }
        failure.replay = case.save(&stem, &more)?;
        failure.file = stem.with_extension("s");
        failure.instructions = instructions(&case);
        failure.report = outcome.ended.err().map(|error| error.to_string()).unwrap_or_default();
        Ok(failure)
    }
}
