//! `picmode compare`. `docs/measuring.md` describes it.

mod difference;

use std::io::Write;
use std::num::NonZeroU32;
use std::path::PathBuf;

use clap::Args;
use picmode_bench::{Measurement, Variant};

use self::difference::{Difference, Side};
use crate::bench::measuring::{self, Measuring};
use crate::console::say;
use crate::failure::Failure;
use crate::output;

#[derive(Args)]
#[command(mut_args(|option| {
    let is_unused = ["placements", "window"].contains(&option.get_id().as_str());
    option.hide(is_unused)
}))]
pub struct Compare {
    /// CONFIG[,KEY=VALUE].., as for bench. Give it twice
    #[arg(long, required = true)]
    variant: Vec<Variant>,
    #[command(flatten)]
    measuring: Measuring,
    /// The folder for the plot, the figures as JSON, and both profiles
    #[arg(long, value_name = "DIR", default_value = "build/compare")]
    out: PathBuf,
}

fn side<'a>(run: &'a Measurement) -> Option<Side<'a>> {
    let steady = &run.outcome.as_ref().ok()?.steady;
    let total = steady.iter().map(|sample| sample.cycles.unwrap_or(sample.instructions)).sum();
    let host_calls = steady.iter().map(|sample| sample.host_calls).sum();
    Some(Side { name: &run.variant.name, total, host_calls, profile: run.profile.as_ref()? })
}

pub fn compare(arguments: &Compare) -> Result<u8, Failure> {
    let mut plan = arguments.measuring.plan(arguments.variant.clone())?;
    let problem = match (plan.variants.len(), plan.benchmarks.len(), &plan.method) {
        (..=1 | 3.., ..) => Some("compare takes --variant twice"),
        (_, 2.., _) => Some("compare takes one program: name its file, or choose with --only or --eval"),
        (.., method) if method.window.is_some() || arguments.measuring.manner.names_placements() => {
            Some("compare counts every cycle of one placement, so it takes no --window or --placements")
        }
        _ => None,
    };
    problem.map_or(Ok(()), |problem| Err(Failure::usage(problem)))?;
    (plan.method.profile, plan.method.placements) = (true, NonZeroU32::MIN);
    plan.count_same_iterations();
    output::create_folder(&arguments.out)?;
    let results = plan.run(arguments.measuring.manner.jobs(), |results, new| measuring::announce(&plan, results, new));
    let [Some(first), Some(second)] = [0, 1].map(|index| results.get(0, index).and_then(side)) else {
        return measuring::verdict(&results);
    };
    for (side, folder) in [(&first, "first"), (&second, "second")] {
        crate::profile::write_files(side.profile, &arguments.out.join(folder))?;
    }
    let difference = Difference::new([first, second]);
    let mut json = results.to_json();
    json["comparison"] = difference.json();
    output::write_all(&arguments.out, [("compare.svg", difference.svg()), ("compare.json", format!("{json:#}\n"))])?;
    std::io::stdout().write_all(difference.text().as_bytes()).map_err(Failure::output)?;
    say(format_args!("wrote {}", arguments.out.join("compare.svg").display()));
    Ok(0)
}
