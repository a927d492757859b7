//! `picmode cosim`: its options and its report. `docs/verification.md` describes it.

mod common;
pub mod mutate;
pub mod progress;
pub mod replay;

use std::fmt::Write as _;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use clap::Args;
use picmode_sim::Config;
use picmode_testbench::{Campaign, Configurations, Error, Points, Shard, Summary};

use self::common::Common;
use self::progress::Progress;
use crate::choices::one_of;
use crate::failure::{Failure, Status};

/// The holes that a report names, unless it is asked for all.
const SOME_HOLES: usize = 5;

#[derive(Args)]
pub struct Cosim {
    /// Programs to run, over all shards
    #[arg(long, value_name = "N", default_value = "200")]
    programs: NonZeroU64,
    /// default, small, no-pic, a TOML file, or random
    #[arg(long, default_value = "default")]
    config: PathBuf,
    /// How many configurations `--config random` draws
    #[arg(long, value_name = "N", default_value = "8")]
    configurations: NonZeroU64,
    /// Run only every Nth program, from the Ith
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    #[command(flatten)]
    common: Common,
    /// The folder for a failing program, its configuration and its waves
    #[arg(long, value_name = "DIR", default_value = "cosim-failures")]
    out: PathBuf,
    /// Test this Verilog in place of the configuration's own
    #[arg(long, value_name = "FILE")]
    verilog: Option<PathBuf>,
    /// Also count Verilator's line or toggle coverage
    #[arg(long, value_parser = one_of(&[("lines", Points::Lines), ("toggles", Points::Toggles)]))]
    code_coverage: Option<Points>,
    /// Name every hole in the coverage
    #[arg(long)]
    holes: bool,
    /// Run nothing, and add up these results of --json
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["programs", "config", "shard", "seed", "verilog", "code_coverage"])]
    merge: Vec<PathBuf>,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        match error {
            Error::Machine(error) => error.into(),
            _ => Failure::usage(error),
        }
    }
}

pub fn cosim(arguments: &Cosim) -> Result<u8, Failure> {
    let summary = if arguments.merge.is_empty() { campaign(arguments)? } else { Summary::merge(&arguments.merge)? };
    let shown = if arguments.holes { usize::MAX } else { SOME_HOLES };
    arguments.common.publish(&report(&summary, shown), summary.to_json())?;
    Ok(if summary.divergences == 0 { 0 } else { Status::Divergence as u8 })
}

fn campaign(arguments: &Cosim) -> Result<Summary, Failure> {
    let configurations = if arguments.config == Path::new("random") {
        Configurations::Random(arguments.configurations.get())
    } else {
        Configurations::One(Config::load(&arguments.config).map_err(Failure::usage)?)
    };
    let mut campaign =
        Campaign::new(arguments.common.seed, arguments.programs.get(), configurations, arguments.out.clone());
    campaign.shard = arguments.shard;
    campaign.jobs = arguments.common.jobs();
    campaign.verilog = arguments.verilog.clone();
    campaign.code_coverage = arguments.code_coverage;
    arguments.common.check_json()?;
    let (progress, share) = (Progress::new(), campaign.share());
    Ok(campaign.run(|Summary { programs, instructions, bins_hit, bins_total, divergences, .. }| match divergences {
        0 => progress.show(format_args!(
            "{programs} of {share} programs, {instructions} instructions, {bins_hit} of {bins_total} bins"
        )),
        _ => progress.announce("a program failed; shrinking it"),
    })?)
}

fn report(summary: &Summary, shown: usize) -> String {
    let Summary { programs, instructions, cycles, sends, divergences, .. } = summary;
    let mut text = String::new();
    for failure in &summary.failures {
        let _ = writeln!(text, "program {} of seed {}: {}", failure.program, failure.seed, failure.report);
        let _ = writeln!(text, "written to {} with {} instructions", failure.file.display(), failure.instructions);
        if let Some(waves) = &failure.waves {
            let _ = writeln!(text, "waves: {}", waves.display());
        }
        let _ = writeln!(text, "replay: {}\n", failure.replay);
    }
    let configurations = summary.configurations.len();
    let _ = writeln!(
        text,
        "programs: {programs}, configurations: {configurations}, instructions: {instructions}, sends: {sends}, \
         cycles: {cycles}, divergences: {divergences}"
    );
    if summary.unfinished != 0 {
        let _ = writeln!(text, "not counted: {} programs that agreed but did not end", summary.unfinished);
    }
    for (title, counts) in summary.coverage() {
        let holes: Vec<&String> = counts.iter().filter(|(_, count)| **count == 0).map(|(name, _)| name).collect();
        let (hit, total) = (counts.len() - holes.len(), counts.len());
        let _ = writeln!(text, "{title}: {hit} of {total} hit ({:.2}%)", 100.0 * hit as f64 / total.max(1) as f64);
        text.extend(holes.iter().take(shown).map(|hole| format!("    hole: {hole}\n")));
        if holes.len() > shown {
            let _ = writeln!(text, "    and {} more, which --holes names", holes.len() - shown);
        }
    }
    text
}
