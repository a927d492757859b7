//! `picmode study xpic`: `default` against `baseline`, in one table and one plot.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use picmode_bench::{Plan, Ratio, Results, START_UP, Store, Subject, Variant};
use picmode_sim::Engine;
use serde_json::{Value, json};

use crate::bench::measuring::{self, Manner};
use crate::columns::columns;
use crate::cores::{self, Core, Effort};
use crate::failure::Failure;
use crate::output::write_all;
use crate::plot::{Intervals, Row};

/// Each tier has the baseline, and then the core with Xpic.
const VARIANTS: [&str; 4] = ["baseline,jit=off", "default,jit=off", "baseline", "default"];
const TIERS: [(&str, [usize; 2]); 2] = [("copier", [0, 1]), ("optimised", [2, 3])];

#[derive(Args)]
pub struct Xpic {
    /// Folders of benchmarks and Squeak images [default: the built-in suite]
    #[arg(value_name = "SUITE")]
    suites: Vec<PathBuf>,
    /// Leave out the clock and the area, which take YoWASP most of an hour
    #[arg(long)]
    no_synth: bool,
    /// The folder for the table, the plot and the saved runs, from which the study resumes
    #[arg(long, value_name = "DIR", default_value = "build/xpic")]
    out: PathBuf,
    #[command(flatten)]
    manner: Manner,
}

/// The baseline, and then the core with Xpic.
struct Cores {
    whole: [Core; 2],
    without_fpu: [Core; 2],
}

impl Cores {
    fn measure(store: &Store, out: &Path) -> Result<Cores, Failure> {
        let pair = |settings: &str, effort| {
            let [baseline, xpic] = ["baseline", "default"].map(|name| {
                let variant: Variant = format!("{name}{settings}").parse().map_err(Failure::usage)?;
                Ok::<_, Failure>(cores::core(&variant, Some(effort), store, out)?.expect("an effort was given"))
            });
            Ok::<_, Failure>([baseline?, xpic?])
        };
        Ok(Cores { without_fpu: pair(",fpu=false", Effort::Area)?, whole: pair("", Effort::Fmax)? })
    }

    fn clock(&self) -> Option<Ratio> {
        let [baseline, xpic] = self.whole.each_ref().map(|core| Ratio::of(&core.seeds_mhz));
        Some(xpic?.over(baseline?))
    }

    fn rows(&self) -> [Vec<String>; 3] {
        let ([baseline, xpic], [fewer, more]) = (&self.whole, self.without_fpu.each_ref().map(|core| core.luts));
        let mhz = |core: &Core| Ratio::of(&core.seeds_mhz).map_or(f64::NAN, |ratio| ratio.mean);
        [
            vec![format!("Fmax: {:.1} MHz over {:.1}", mhz(xpic), mhz(baseline)), shown(self.clock())],
            vec![
                format!("LUT4 without the FPU: {more} over {fewer}"),
                format!("{:.2}", f64::from(more) / f64::from(fewer)),
            ],
            vec![
                format!("Block RAMs: {} over {}", xpic.brams, baseline.brams),
                format!("{:.2}", f64::from(xpic.brams) / f64::from(baseline.brams)),
            ],
        ]
    }
}

fn shown(ratio: Option<Ratio>) -> String {
    ratio.map_or("-".to_owned(), |ratio| ratio.to_string())
}

fn plan(path: Option<&Path>, manner: &Manner) -> Result<(String, Plan), Failure> {
    let mut variants = Vec::from_iter(VARIANTS.map(|name| name.parse::<Variant>().expect("it is built in")));
    let suite = measuring::open(Subject { path, ..Subject::default() }, &mut variants)?;
    let benchmarks = suite.usual().into_iter().filter(|benchmark| benchmark.name != START_UP).collect();
    let name = path.map_or("built-in".into(), |path| path.file_stem().unwrap_or(path.as_os_str()).to_string_lossy());
    Ok((name.into_owned(), Plan { suite, benchmarks, variants, method: manner.method()? }))
}

pub fn study(arguments: &Xpic) -> Result<u8, Failure> {
    let paths = arguments.suites.iter().map(|path| Some(&**path)).chain(arguments.suites.is_empty().then_some(None));
    let plans: Vec<_> = paths.map(|path| plan(path, &arguments.manner)).collect::<Result<_, _>>()?;
    let store = Store::open(&arguments.out.join("saved")).map_err(Failure::usage)?;
    let mut suites = Vec::new();
    for (name, plan) in &plans {
        let results = plan.resume(
            &store,
            |_| true,
            arguments.manner.jobs(),
            |results, new| {
                measuring::announce(plan, results, new);
            },
        );
        suites.push((&**name, plan, results.map_err(Failure::usage)?));
    }
    let cores = (!arguments.no_synth).then(|| Cores::measure(&store, &arguments.out)).transpose()?;

    let (mut table, mut plotted) =
        (vec![["default over baseline", "copier", "optimised"].map(String::from).to_vec()], Vec::new());
    for (name, plan, results) in &suites {
        let benchmarks = benchmarks(plan, results);
        let means = TIERS.map(|(_, pair)| results.compare(&results.complete(), pair));
        let unit = if plan.method.engine == Engine::Model { "instructions" } else { "cycles" };
        let row = |title: String, cells: [String; 2]| [title].into_iter().chain(cells).collect();
        table.push(row(format!("{name}: speed in {unit}, mean of {}", benchmarks.len()), means.map(shown)));
        if let Some(clock) = cores.as_ref().and_then(Cores::clock).filter(|_| plan.method.engine != Engine::Model) {
            table.push(row(format!("{name}: speed in time"), means.map(|mean| shown(mean.map(|it| it.times(clock))))));
        }
        table.push(row(format!("{name}: the worst benchmark"), [0, 1].map(|tier| worst(&benchmarks, tier))));
        plotted.extend(benchmarks);
        plotted.push(Row { name: format!("{name}, mean"), ratios: means.to_vec(), leads: true });
    }
    table.extend(cores.iter().flat_map(Cores::rows));

    let text = columns(&table, |_| true);
    std::io::stdout().write_all(text.as_bytes()).map_err(Failure::output)?;
    let plot = Intervals { x: "speed of default over baseline", series: &TIERS.map(|(name, _)| name), rows: &plotted };
    let json = json!({
        "version": 1,
        "suites": Vec::from_iter(suites.iter().map(|(_, _, results)| results.to_json())),
        "ratios": Vec::from_iter(plotted.iter().map(|row| json!({ "name": row.name, "copier": row.ratios[0], "optimised": row.ratios[1] }))),
        "cores": cores.map_or(Value::Null, |cores| json!({ "whole": cores.whole, "without_fpu": cores.without_fpu })),
    });
    write_all(&arguments.out, [("xpic.txt", text), ("xpic.svg", plot.svg()), ("xpic.json", format!("{json:#}\n"))])?;
    suites.iter().try_fold(0, |_, (_, _, results)| measuring::verdict(results))
}

/// A row for each benchmark that has all its figures.
fn benchmarks(plan: &Plan, results: &Results) -> Vec<Row> {
    let ratios = |index: usize| TIERS.map(|(_, pair)| results.compare(&[index], pair)).to_vec();
    let row = |index: usize| Row { name: plan.benchmarks[index].name.clone(), ratios: ratios(index), leads: false };
    results.complete().into_iter().map(row).collect()
}

/// The benchmark whose interval ends lowest, and so is most surely slow.
fn worst(benchmarks: &[Row], tier: usize) -> String {
    let ratios = benchmarks.iter().filter_map(|row| Some((&row.name, row.ratios[tier]?)));
    let worst = ratios.min_by(|(_, a), (_, b)| a.ends()[1].total_cmp(&b.ends()[1]));
    worst.map_or("-".to_owned(), |(name, ratio)| format!("{name}, {ratio}"))
}
