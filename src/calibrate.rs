//! `picmode calibrate`: measures the constants of the optimiser's controller.

use std::fmt::Write as _;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use picmode_bench::{Plan, Results, Variant};
use picmode_runtime::{Compilation, Dna, HostLink, Jit, Options, Rates};
use picmode_sim::{Config, Engine};

use crate::bench::measuring::{self, Measuring};
use crate::console::say;
use crate::failure::Failure;

#[derive(Args)]
pub struct Calibrate {
    /// default, small, no-pic, baseline, or a TOML file
    #[arg(long, default_value = "default")]
    config: PathBuf,
    /// The link's round trip, in microseconds
    #[arg(long, value_name = "N", default_value_t = Dna::default().link.round_trip_microseconds as u32)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=10_000_000))]
    round_trip: u32,
    /// The link's speed
    #[arg(long, value_name = "N", default_value_t = Dna::default().link.bytes_per_second as u32)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    bytes_per_second: u32,
    #[command(flatten)]
    measuring: Measuring,
}

/// Prints the file that `--dna` reads. What else was measured is in its comments.
pub fn calibrate(arguments: &Calibrate) -> Result<u8, Failure> {
    let settings: [&[(&str, &str)]; 3] = [&[("jit", "off")], &[("level", "1")], &[("level", "2")]];
    let variants = settings.iter().map(|settings| Variant::new(&arguments.config, settings));
    let plan = arguments.measuring.plan(variants.collect::<Result<_, _>>().map_err(Failure::usage)?)?;
    let results = plan.run(arguments.measuring.manner.jobs(), |results, new| measuring::announce(&plan, results, new));
    measuring::verdict(&results)?;
    let (mut dna, mut notes) = (Dna::default(), String::new());
    dna.link = HostLink {
        round_trip_microseconds: arguments.round_trip.into(),
        bytes_per_second: arguments.bytes_per_second.into(),
    };
    (dna.level1, dna.level2) = (rates(&plan, &results, 1, &mut notes)?, rates(&plan, &results, 2, &mut notes)?);
    say("timing the compiler on ever longer methods");
    for statements in [20, 40, 100, 200] {
        let Compilation { bytecodes, host_time, .. } = compile_method_of(statements, &plan.variants[0].config)?;
        let _ = writeln!(notes, "# A method of {bytecodes} bytecodes takes {host_time:.2?} at level 2.");
    }
    write!(std::io::stdout(), "{notes}{dna}").map_err(Failure::output).map(|()| 0)
}

/// Of the variant with the number of the level.
fn rates(plan: &Plan, results: &Results, level: usize, notes: &mut String) -> Result<Rates, Failure> {
    let own = results.measurements.iter().filter(|run| *run.variant == plan.variants[level]);
    let mut compiled: Vec<&Compilation> =
        own.flat_map(|run| &run.outcome).flat_map(|phases| &phases.compilations).collect();
    compiled.sort_by_key(|compilation| compilation.host_time);
    let (Some(speed_up), Some(slowest)) = (results.summaries()[level].geometric_mean, compiled.last()) else {
        return Err(Failure::usage("nothing was optimised; let the benchmarks warm up for longer"));
    };
    let (count, median, slowest) = (compiled.len(), compiled[compiled.len() / 2].host_time, slowest.host_time);
    let _ = writeln!(
        notes,
        "# Of {count} compiles at level {level}, the median took {median:.2?} and the slowest {slowest:.2?}."
    );
    let total = |figure: fn(&Compilation) -> f64| compiled.iter().copied().map(figure).sum::<f64>();
    let (bytes, rounded) = (total(|one| one.code_bytes as f64), |figure: f64| (figure * 100.0).round() / 100.0);
    Ok(Rates {
        speed_up: rounded(speed_up),
        bytes_per_bytecode: rounded(bytes / total(|one| one.bytecodes as f64)),
        microseconds_per_byte: rounded(total(|one| one.host_time.as_secs_f64() * 1e6) / bytes),
    })
}

/// The quickest of three compiles of a method with loops, conditions, arrays and calls.
fn compile_method_of(statements: usize, config: &Config) -> Result<Compilation, Failure> {
    let kinds = [
        "x := x + (a at: 1) & 255.",
        "x > 9 ifTrue: [ a at: 2 put: x ].",
        "1 to: 2 do: [ :i | x := x bitXor: (a at: i) ].",
        "x := x + self field % 7.",
    ];
    let body: String = kinds.into_iter().cycle().take(statements).collect();
    let source = format!(
        "Long = ( | field | field = ( ^ field ) long: a = ( | x | x := 10. {body} ^ x )
            run = ( field := 1. self long: (Array new: 2 withAll: 9). self long: (Array new: 2 withAll: 9) ) )"
    );
    let folder = tempfile::tempdir().map_err(|error| Failure::unwritable(Path::new("a temporary folder"), error))?;
    let mut options = Options::new(folder.path().join("Long.som"));
    std::fs::write(&options.program, source).map_err(|error| Failure::unwritable(&options.program, error))?;
    (options.jit, options.replace) = (Jit::Eager, picmode_runtime::Replace::AtCall);
    let mut compiled = Vec::new();
    for _ in 0..3 {
        let mut machine = Engine::Model.machine(config, Default::default())?;
        let outcome = picmode_som::run(&mut *machine, &options, &mut std::io::sink(), &mut std::io::sink());
        outcome.result?;
        compiled.extend(outcome.compilations.into_iter().filter(|one| one.method == "Long>>long:"));
    }
    compiled.into_iter().min_by_key(|one| one.host_time).ok_or_else(|| Failure::usage("this core's RAM is too small"))
}
