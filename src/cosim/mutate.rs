//! `picmode mutate`: its options and its report. `docs/verification.md` describes it.

use std::fmt::Write;
use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::Args;
use picmode_sim::Config;
use picmode_testbench::{Mutation, Score};

use super::common::Common;
use super::progress::Progress;
use crate::failure::Failure;

#[derive(Args)]
pub struct Mutate {
    /// Faults to draw, half of them in the PIC logic
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u16).range(1..))]
    mutants: u16,
    /// Programs that a mutant must pass to survive
    #[arg(long, value_name = "N", default_value = "200")]
    programs: NonZeroU64,
    /// default, small, no-pic, baseline, or a TOML file
    #[arg(long, default_value = "default")]
    config: PathBuf,
    #[command(flatten)]
    common: Common,
}

pub fn mutate(arguments: &Mutate) -> Result<u8, Failure> {
    let Mutate { mutants, programs, config, common } = arguments;
    let config = Config::load(config).map_err(Failure::usage)?;
    let mut mutation = Mutation::new(common.seed, usize::from(*mutants), programs.get(), config);
    mutation.jobs = common.jobs();
    common.check_json()?;
    let progress = Progress::new();
    progress.announce("drawing mutants with Yosys, and building them with Verilator");
    let score = mutation.run(|program, caught| {
        progress.show(format_args!("{caught} of {mutants} mutants caught, at program {program} of {programs}"))
    })?;
    drop(progress);
    common.publish(&report(&score), score.to_json())?;
    Ok(0)
}

fn report(score: &Score) -> String {
    let mut text = String::new();
    for mutant in score.mutants.iter().filter(|mutant| mutant.caught_by.is_none()) {
        let timing = if mutant.changes_timing { "changes timing" } else { "changes no cycle" };
        let _ = writeln!(text, "survivor {} ({timing}): {}", mutant.number, mutant.description);
    }
    for (title, in_pic_logic) in [("in the PIC logic", true), ("elsewhere", false)] {
        let part = score.mutants.iter().filter(|mutant| mutant.in_pic_logic == in_pic_logic);
        let caught = part.clone().filter(|mutant| mutant.caught_by.is_some()).count();
        let _ = writeln!(text, "{title}: {caught} of {} caught", part.count());
    }
    let _ = writeln!(text, "mutants: {}, programs: {}, caught: {}", score.mutants.len(), score.programs, score.caught);
    text
}
