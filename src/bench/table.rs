//! Results as text.

use picmode_bench::{Measurement, Results};

use crate::columns::{columns, number};

/// The baseline has none to show.
fn interval(interval: Option<[f64; 2]>) -> Option<String> {
    interval.filter(|&ends| ends != [1.0; 2]).map(|[low, high]| format!("{low:.2} to {high:.2}"))
}

fn row(results: &Results, measurement: &Measurement) -> Vec<String> {
    let Measurement { benchmark, variant, outcome, .. } = measurement;
    let mut row = vec![benchmark.name.clone(), variant.name.clone(), benchmark.size.to_string()];
    let Ok(phases) = outcome else { return [row, vec!["FAILED".to_owned()]].concat() };
    let flag = |raised: bool, sign| if raised { sign } else { "" };
    row.extend([
        format!("{}{}", flag(!phases.settled, "*"), phases.warm_up_iterations),
        format!("{}{}", flag(!phases.window.is_empty(), "~"), number(phases.cycles(), 0)),
        number(phases.steady_mean(|sample| Some(sample.instructions)), 0),
        // Rounded up, so that a rare call shows.
        number(phases.steady_mean(|sample| Some(sample.host_calls)).map(f64::ceil), 0),
        number(results.speed_up(measurement), 2),
    ]);
    row.extend(results.ratio(measurement).and_then(|ratio| interval(ratio.interval)));
    row
}

pub fn table(results: &Results) -> String {
    let heading = ["benchmark", "variant", "size", "warm-ups", "cycles", "instructions", "host calls", "speed-up"];
    let mut rows = vec![heading.map(String::from).to_vec()];
    rows.extend(results.measurements.iter().map(|measurement| row(results, measurement)));
    for summary in results.summaries().iter().skip(1) {
        let mut row = vec![format!("geometric mean of {}", summary.benchmarks), summary.variant.to_owned()];
        row.resize(heading.len() - 1, String::new());
        row.push(number(summary.geometric_mean, 2));
        row.extend(interval(summary.interval));
        rows.push(row);
    }
    if rows.iter().any(|row| row.len() > heading.len()) {
        rows[0].push("95% interval".to_owned());
    }
    let mut text = columns(&rows, |column| column < 2);
    let phases = || results.measurements.iter().filter_map(|measurement| measurement.outcome.as_ref().ok());
    if phases().any(|phases| !phases.settled) {
        text += "* the host was still compiling\n";
    }
    if phases().any(|phases| !phases.window.is_empty()) {
        text += "~ scaled from a window\n";
    }
    text
}
