//! `picmode sweep`. `docs/measuring.md` describes it.
//!
//! Invariant: each figure is saved as it is measured, and the report is made from all that has been saved.

mod report;

use std::io::Write;
use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::Args;
use picmode_bench::{Error, Store, Variant};
use picmode_testbench::Shard;

use crate::bench::measuring::{self, Measuring};
use crate::console::say;
use crate::cores::{self, Effort};
use crate::failure::Failure;
use report::Report;

const WINDOW: Option<NonZeroU64> = NonZeroU64::new(2_000_000);

#[derive(Args)]
pub struct Sweep {
    /// A key of the configuration or an option of the runtime, and its values. Repeat it; the first values are the
    /// baseline
    #[arg(long, value_name = "KEY=VALUE,..", required = true, value_parser = key)]
    vary: Vec<Key>,
    /// Change one key at a time from the baseline [default: every combination]
    #[arg(long)]
    one_at_a_time: bool,
    /// What all points have in common
    #[arg(long, value_name = "CONFIG[,KEY=VALUE]..", default_value = "default")]
    base: String,
    /// Measure whole iterations [default: --window 2000000]
    #[arg(long, conflicts_with = "window")]
    whole: bool,
    /// Also measure each core alone on an ECP5-85F, which takes minutes a core
    #[arg(long)]
    synth: Option<Effort>,
    /// Measure only every Nth point, from the Ith
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// The folder for the report, the plots and the saved runs, from which a sweep resumes
    #[arg(long, value_name = "DIR", default_value = "build/sweep")]
    out: PathBuf,
    #[command(flatten)]
    measuring: Measuring,
}

type Key = (String, Vec<String>);

fn key(text: &str) -> Result<Key, &'static str> {
    let (key, values) = text.split_once('=').ok_or("expected KEY=VALUE,.., such as pic_entries=64,256")?;
    Ok((key.to_owned(), values.split(',').map(String::from).collect()))
}

impl Sweep {
    /// The points at which the keys that `moves` picks take all their values, and the others their first.
    fn points_along(&self, moves: impl Fn(&Key) -> bool) -> Result<Vec<Variant>, Error> {
        let (base, fixed) = Variant::split(&self.base)?;
        let fixed = fixed.into_iter().map(|(key, value)| (key.to_owned(), vec![value.to_owned()]));
        let varied =
            self.vary.iter().map(|key| if moves(key) { key.clone() } else { (key.0.clone(), key.1[..1].to_vec()) });
        Variant::product(base, &fixed.chain(varied).collect::<Vec<_>>())
    }

    fn points(&self) -> Result<Vec<Variant>, Error> {
        if let Some((key, _)) =
            self.vary.iter().find(|key| self.vary.iter().filter(|other| other.0 == key.0).count() > 1)
        {
            return Err(Error::Setting(format!("{key} is varied twice; give all its values to one --vary")));
        }
        // The baseline has to exist, and to come first.
        let mut lines = vec![self.points_along(|_| false)?];
        if self.one_at_a_time {
            for key in &self.vary {
                lines.push(self.points_along(|other| other == key)?);
            }
        } else {
            lines.push(self.points_along(|_| true)?);
        }
        let mut seen = std::collections::HashSet::new();
        Ok(lines.into_iter().flatten().filter(|point| seen.insert(point.name.clone())).collect())
    }
}

pub fn sweep(arguments: &Sweep) -> Result<u8, Failure> {
    let mut plan = arguments.measuring.plan(arguments.points().map_err(Failure::usage)?)?;
    plan.method.window = plan.method.window.or(WINDOW.filter(|_| !arguments.whole && plan.method.warm_up_on_model));
    let store = Store::open(&arguments.out.join("saved")).map_err(Failure::usage)?;
    let is_mine = |point: usize| arguments.shard.contains(point as u64);
    let results = plan.resume(&store, is_mine, arguments.measuring.manner.jobs(), |results, new| {
        measuring::announce(&plan, results, new);
    });
    let results = results.map_err(Failure::usage)?;

    // A core that the tools refuse costs the other figures nothing.
    let (mut cores, mut refused) = (Vec::new(), Ok(()));
    for (index, point) in plan.variants.iter().enumerate() {
        let effort = arguments.synth.filter(|_| is_mine(index));
        cores.push(cores::core(point, effort, &store, &arguments.out).unwrap_or_else(|failure| {
            refused = Err(failure);
            None
        }));
    }
    let mut lines = Vec::new();
    for key in arguments.vary.iter().filter(|(_, values)| values.len() > 1) {
        lines.push((&*key.0, arguments.points_along(|other| other == key).map_err(Failure::usage)?));
    }
    let mut grids = Vec::new();
    let varied = Vec::from_iter(arguments.vary.iter().filter(|key| key.1.len() > 1 && !arguments.one_at_a_time));
    for (index, first) in varied.iter().enumerate() {
        for second in &varied[index + 1..] {
            let points = arguments.points_along(|key| key == *first || key == *second).map_err(Failure::usage)?;
            grids.push(([&*first.0, &*second.0], points));
        }
    }
    let report = Report { plan: &plan, results: &results, cores, lines, grids };
    crate::output::write_all(&arguments.out, report.files())?;
    std::io::stdout().write_all(report.text().as_bytes()).map_err(Failure::output)?;
    let (done, all) = (results.measurements.len(), plan.runs());
    say(format_args!("wrote {}, with {done} of {all} runs", arguments.out.join("report.html").display()));
    refused?;
    measuring::verdict(&results)
}
