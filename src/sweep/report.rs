//! A sweep's tables and plots, and the one page that holds them all.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use picmode_bench::{Figure, Phases, Plan, Results, Variant};
use serde_json::{Value, json};

use crate::columns::{columns, number};
use crate::cores::Core;
use crate::plot::{Plot, Series};

const STYLE: &str = "body { font: 15px sans-serif; margin: 2em; color: #111; background: #fff } \
    table { border-collapse: collapse } th, td { padding: .25em .7em; text-align: right; border-bottom: 1px solid #ddd } \
    th:first-child, td:first-child { text-align: left } svg { max-width: 100%; height: auto } div { overflow-x: auto }";

pub struct Report<'a> {
    pub plan: &'a Plan,
    pub results: &'a Results<'a>,
    /// One for each point.
    pub cores: Vec<Option<Core>>,
    /// Each varied key, and the points that differ from the baseline in it alone.
    pub lines: Vec<(&'a str, Vec<Variant>)>,
    /// Each pair of varied keys, and the points that differ from the baseline in those alone.
    pub grids: Vec<([&'a str; 2], Vec<Variant>)>,
}

type Rows = Vec<Vec<String>>;

fn table(rows: &Rows) -> Markup {
    html! { div { table {
        tr { @for cell in &rows[0] { th { (cell) } } }
        @for row in &rows[1..] { tr { @for cell in row { td { (cell) } } } }
    } } }
}

impl Report<'_> {
    fn phases(&self, benchmark: usize, point: usize) -> Option<&Phases> {
        self.results.get(benchmark, point)?.outcome.as_ref().ok()
    }

    fn speed_up(&self, benchmark: usize, point: usize) -> Option<f64> {
        self.results.speed_up(self.results.get(benchmark, point)?)
    }

    fn means(&self) -> Vec<Option<f64>> {
        self.results.summaries().iter().map(|summary| summary.geometric_mean).collect()
    }

    /// The mean over all benchmarks, so that each weighs the same.
    fn rate(&self, point: usize, scale: f64, part: Figure, whole: Figure) -> Option<f64> {
        let rate = |benchmark| {
            let phases = self.phases(benchmark, point)?;
            Some(scale * phases.steady_mean(part)? / phases.steady_mean(whole).filter(|&whole| whole > 0.0)?)
        };
        let count = self.plan.benchmarks.len();
        Some((0..count).map(rate).sum::<Option<f64>>()? / count as f64)
    }

    fn summary(&self) -> Rows {
        let mut heading = vec!["point", "speed-up", "CPI", "refills %", "type misses %", "icache ‰", "dcache ‰"];
        heading.extend(["LUT4", "flip-flops", "block RAMs", "Fmax", "speed-up in time"]);
        let (instructions, sends): (Figure, Figure) = (|sample| Some(sample.instructions), |sample| Some(sample.sends));
        let fmax = |point: usize| self.cores[point].as_ref()?.fmax_mhz;
        let row = |(point, mean): (usize, Option<f64>)| {
            let count = |part: fn(&Core) -> u32| number(self.cores[point].as_ref().map(|core| part(core).into()), 0);
            vec![
                self.plan.variants[point].name.clone(),
                number(mean, 3),
                number(self.rate(point, 1.0, |sample| sample.cycles, instructions), 2),
                number(self.rate(point, 100.0, |sample| sample.pic_cache_misses, sends), 2),
                number(self.rate(point, 100.0, |sample| sample.type_misses, sends), 2),
                number(self.rate(point, 1000.0, |sample| sample.icache_misses, instructions), 2),
                number(self.rate(point, 1000.0, |sample| sample.dcache_misses, instructions), 2),
                count(|core| core.luts),
                count(|core| core.ffs),
                count(|core| core.brams),
                number(fmax(point), 1),
                number(mean.zip(fmax(point)).zip(fmax(0)).map(|((mean, own), first)| mean * own / first), 3),
            ]
        };
        let mut rows = vec![heading.into_iter().map(String::from).collect()];
        rows.extend(self.means().into_iter().enumerate().map(row));
        let is_used: Vec<bool> =
            (0..rows[0].len()).map(|column| rows[1..].iter().any(|row| row[column] != "-")).collect();
        let used =
            |row: Vec<String>| row.into_iter().zip(&is_used).filter_map(|(cell, used)| used.then_some(cell)).collect();
        rows.into_iter().map(used).collect()
    }

    fn by_benchmark(&self, cell: impl Fn(usize, usize) -> String) -> Rows {
        let Plan { benchmarks, variants, .. } = self.plan;
        let row = |first: &str, cell: &dyn Fn(usize) -> String| {
            [first.to_owned()].into_iter().chain((0..benchmarks.len()).map(cell)).collect()
        };
        let points =
            variants.iter().enumerate().map(|(point, variant)| row(&variant.name, &|index| cell(index, point)));
        [row("point", &|index| benchmarks[index].name.clone())].into_iter().chain(points).collect()
    }

    fn time(&self, benchmark: usize, point: usize) -> String {
        let Some(phases) = self.phases(benchmark, point) else { return number(None, 0) };
        let (unsettled, scaled) =
            (if phases.settled { "" } else { "*" }, if phases.window.is_empty() { "" } else { "~" });
        format!("{unsettled}{scaled}{}", number(phases.time(), 0))
    }

    /// The mean against the first key, with a curve for each value of the second.
    fn grid(&self, keys: [&str; 2], points: &[Variant]) -> String {
        let [ticks, curves] = keys.map(|key| {
            let mut seen = std::collections::HashSet::new();
            Vec::from_iter(
                points.iter().filter_map(|point| point.value(key)).filter(|value| seen.insert(value.clone())),
            )
        });
        let means = self.means();
        let mean = |values: [&String; 2]| {
            let point =
                points.iter().find(|point| keys.map(|key| point.value(key)) == values.map(|it| Some(it.clone())))?;
            means[self.plan.variants.iter().position(|known| known == point)?]
        };
        let curve =
            |value| Series::over_ticks(format!("{} = {value}", keys[1]), ticks.iter().map(|tick| mean([tick, value])));
        Plot {
            x: keys[0],
            y: "mean speed-up over the baseline",
            ticks: &ticks,
            series: curves.iter().map(curve).collect(),
        }
        .svg()
    }

    /// Each with its name.
    fn plots(&self) -> Vec<(String, String)> {
        let grids = self.grids.iter().map(|(keys, points)| (keys.join("-by-"), self.grid(*keys, points)));
        let (means, mut plots) = (self.means(), Vec::from_iter(grids));
        for (key, line) in &self.lines {
            let index = |point| self.plan.variants.iter().position(|known| known == point);
            let points: Vec<usize> = line.iter().filter_map(index).collect();
            let ticks: Vec<String> = line.iter().filter_map(|point| point.value(key)).collect();
            let benchmarks = self.plan.benchmarks.iter().enumerate().map(|(index, benchmark)| {
                Series::over_ticks(&benchmark.name, points.iter().map(|&point| self.speed_up(index, point)))
            });
            let mean = Series::over_ticks("geometric mean", points.iter().map(|&point| means[point]));
            let series = benchmarks.chain([Series { leads: true, ..mean }]).collect();
            plots
                .push((key.to_string(), Plot { x: key, y: "speed-up over the baseline", ticks: &ticks, series }.svg()));
        }
        let points = self.plan.variants.iter().zip(&self.cores).zip(&means).filter_map(|((point, core), &mean)| {
            Some(Series { name: point.name.clone(), points: vec![(core.as_ref()?.luts.into(), mean?)], leads: false })
        });
        let series: Vec<Series> = points.collect();
        if !series.is_empty() {
            plots.push((
                "area".to_owned(),
                Plot { x: "LUT4", y: "speed-up over the baseline", ticks: &[], series }.svg(),
            ));
        }
        plots
    }

    fn page(&self, json: &Value, plots: &[(String, String)]) -> Markup {
        let Report { plan, results, .. } = self;
        let failures = results.measurements.iter().filter_map(|run| Some((run, run.outcome.as_ref().err()?)));
        let mut provenance = json.clone();
        provenance.as_object_mut().into_iter().for_each(|keys| keys.retain(|key, _| key != "measurements"));
        html! {
            (DOCTYPE)
            html lang="en" {
                head { meta charset="utf-8"; title { "picmode sweep" } style { (PreEscaped(STYLE)) } }
                body {
                    h1 { "picmode sweep" }
                    p {
                        (results.measurements.len()) " of " (plan.runs()) " runs. The baseline is " (plan.variants[0].name)
                        ". Its speed-ups are geometric means over the " (results.summaries()[0].benchmarks)
                        " benchmarks that have figures at every point. Refills of the PIC cache and type misses are "
                        "of sends, and cache misses of instructions, each as a mean over the benchmarks."
                    }
                    (table(&self.summary()))
                    @for (run, error) in failures {
                        h2 { "Failed: " (run.benchmark.name) " on " (run.variant.name) }
                        pre { (error) }
                    }
                    @for (name, svg) in plots { h2 { (name) } (PreEscaped(svg)) }
                    h2 { "Speed-up by benchmark" }
                    (table(&self.by_benchmark(|benchmark, point| number(self.speed_up(benchmark, point), 3))))
                    h2 { @if plan.method.engine == picmode_sim::Engine::Model { "Instructions" } @else { "Cycles" } " of an iteration" }
                    p { "~ is scaled from a window. * means that the host was still compiling." }
                    (table(&self.by_benchmark(|benchmark, point| self.time(benchmark, point))))
                    details { summary { "Commit, tools, method and configurations" } pre { (format!("{provenance:#}")) } }
                }
            }
        }
    }

    pub fn text(&self) -> String {
        columns(&self.summary(), |column| column == 0)
    }

    pub fn files(&self) -> Vec<(String, String)> {
        let (mut json, plots) = (self.results.to_json(), self.plots());
        json["cores"] = json!(self.cores);
        let mut files = vec![
            ("report.html".to_owned(), self.page(&json, &plots).into_string()),
            ("results.json".to_owned(), format!("{json:#}\n")),
            ("results.csv".to_owned(), self.results.to_csv()),
        ];
        files.extend(plots.into_iter().map(|(name, svg)| (format!("{name}.svg"), svg)));
        files
    }
}
