//! `picmode study`: measurements that bring their own programs. `docs/results.md` has their methods.

mod xpic;

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, Subcommand};
use picmode_bench::{MOST_TYPES, Method, Plan, Results, Suite, TWIN_FLAGS, TWINS, Variant, twin_compiler, twin_cycles};
use picmode_sim::Verilator;
use serde_json::{Value, json};

use crate::bench::measuring::{self, Jobs};
use crate::columns::{columns, number};
use crate::failure::Failure;
use crate::output::{create_folder, write_all};
use crate::plot::{Plot, Series};

#[derive(Subcommand)]
pub enum Study {
    /// The cycles of one send, by the number of classes that its site meets
    #[command(mut_arg("variant", |variant| variant.default_values(["no-pic,jit=off", "default,jit=off"])))]
    Sends {
        /// The numbers of classes
        #[arg(long, value_name = "N,..", value_delimiter = ',', default_value = "1,2,3,4,6,8,12,16,32,64")]
        #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_TYPES)))]
        types: Vec<u32>,
        #[command(flatten)]
        common: Common,
    },
    /// The cycles of five SOM programs over those of their twins in C at -O2, on the same core
    #[command(mut_arg("variant", |variant| variant.default_values(["default"])))]
    C(Common),
    /// What Xpic and Xcheck buy: `default` against `baseline` in cycles, clock and area
    Xpic(xpic::Xpic),
}

#[derive(Args)]
pub struct Common {
    /// CONFIG[,KEY=VALUE].., as for bench. Repeat it
    #[arg(long)]
    variant: Vec<Variant>,
    /// Write the figures as JSON, and any plots, to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
}

/// What a study makes of its results.
struct Findings {
    rows: Vec<Vec<String>>,
    json: Value,
    plots: Vec<(String, String)>,
}

pub fn study(study: &Study) -> Result<u8, Failure> {
    match study {
        Study::Sends { types, common } => {
            let plan = Plan::sends(types, common.variant.clone());
            carry_out("sends", common, plan, |plan, results| Ok(sends(plan, results, types)))
        }
        Study::C(common) => {
            let plan = twin_compiler().and_then(|_| {
                let suite = Suite::open(None)?;
                let benchmarks = TWINS.iter().map(|name| suite.benchmark(name, None)).collect::<Result<_, _>>()?;
                Ok(Plan { suite, benchmarks, variants: common.variant.clone(), method: Method::default() })
            });
            carry_out("c", common, plan, against_c)
        }
        Study::Xpic(arguments) => xpic::study(arguments),
    }
}

fn carry_out(
    name: &str,
    common: &Common,
    plan: Result<Plan, picmode_bench::Error>,
    conclude: impl FnOnce(&Plan, &Results) -> Result<Findings, picmode_bench::Error>,
) -> Result<u8, Failure> {
    Verilator::find()?;
    common.out.iter().try_for_each(|folder| create_folder(folder))?;
    let plan = plan.map_err(Failure::usage)?;
    let results = plan.run(common.jobs.count(), |results, new| measuring::announce(&plan, results, new));
    let findings = conclude(&plan, &results).map_err(Failure::usage)?;
    let table = columns(&findings.rows, |column| column < 2);
    std::io::stdout().write_all(table.as_bytes()).map_err(Failure::output)?;
    if let Some(folder) = &common.out {
        let mut json = results.to_json();
        json[name] = findings.json;
        write_all(folder, [(format!("{name}.json"), format!("{json:#}\n"))].into_iter().chain(findings.plots))?;
    }
    measuring::verdict(&results)
}

fn sends(plan: &Plan, results: &Results, types: &[u32]) -> Findings {
    let (costs, ticks) = (plan.send_costs(results), types.iter().map(u32::to_string).collect::<Vec<_>>());
    let mut rows = vec![[&["send".to_owned(), "variant".to_owned()], &ticks[..]].concat()];
    for cost in &costs {
        let cycles = cost.cycles.iter().map(|&cycles| number(cycles, 1));
        rows.push([cost.send, cost.variant].map(String::from).into_iter().chain(cycles).collect());
    }
    let plot = |kind: &str| {
        let chosen = costs.iter().filter(|cost| cost.send.starts_with(kind));
        let series =
            chosen.map(|cost| Series::over_ticks(format!("{}: {}", cost.variant, cost.send), cost.cycles.clone()));
        let plot = Plot { x: "classes at the site", y: "cycles a send", ticks: &ticks, series: series.collect() };
        (format!("sends-{kind}.svg"), plot.svg())
    };
    Findings { rows, json: json!({ "types": types, "costs": costs }), plots: ["getter", "call"].map(plot).to_vec() }
}

fn against_c(plan: &Plan, results: &Results) -> Result<Findings, picmode_bench::Error> {
    let mut rows = vec![["benchmark", "variant", "SOM cycles", "C cycles", "SOM / C"].map(String::from).to_vec()];
    let mut variants = Vec::new();
    for (point, variant) in plan.variants.iter().enumerate() {
        let (mut twins, mut logarithms) = (Vec::new(), Vec::new());
        for (index, name) in TWINS.into_iter().enumerate() {
            let (som, c) = (results.get(index, point).and_then(|run| run.time()), twin_cycles(name, &variant.config)?);
            let ratio = som.map(|som| som / c as f64);
            rows.push(vec![name.to_owned(), variant.name.clone(), number(som, 0), c.to_string(), number(ratio, 2)]);
            twins.push(json!({ "benchmark": name, "som_cycles": som, "c_cycles": c, "ratio": ratio }));
            logarithms.push(ratio.map(f64::ln));
        }
        let mean = logarithms.into_iter().sum::<Option<f64>>().map(|sum| (sum / TWINS.len() as f64).exp());
        rows.push(["geometric mean", &variant.name, "", "", &number(mean, 2)].map(String::from).to_vec());
        variants.push(json!({ "variant": variant.name, "twins": twins, "geometric_mean": mean }));
    }
    let json = json!({ "gcc": twin_compiler()?, "flags": TWIN_FLAGS, "variants": variants });
    Ok(Findings { rows, json, plots: Vec::new() })
}
