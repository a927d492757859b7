//! What the commands that measure share: their options, their progress and their exit status.

use std::ffi::OsString;
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use clap::Args;
use picmode_bench::{Error, Measurement, Method, Plan, Results, RunError, Subject, Suite, Variant};
use picmode_sim::{Engine, MachineError, Verilator};

use crate::choices::{ENGINES, one_of};
use crate::console::say;
use crate::failure::{Failure, Status};

const PLACEMENTS: NonZeroU32 = NonZeroU32::new(5).unwrap();

#[derive(Args)]
pub struct Measuring {
    /// A folder of benchmarks, such as an Are We Fast Yet checkout; a Squeak image; a .som file, a .s file or an ELF
    /// [default: the built-in suite]
    #[arg(value_name = "FILE")]
    folder: Option<PathBuf>,
    /// The program's arguments. Put -- before them if one starts with a dash
    #[arg(value_name = "ARGUMENT")]
    arguments: Vec<String>,
    /// Measure this expression of the image, or with no FILE, these statements of SOM
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    eval: Option<String>,
    /// The benchmarks to run [default: all; of Are We Fast Yet, the standard set]
    #[arg(long, value_name = "NAME[:SIZE],..", value_delimiter = ',', value_parser = sized)]
    only: Vec<(String, Option<u32>)>,
    #[command(flatten)]
    pub manner: Manner,
}

#[derive(Args)]
pub struct Manner {
    /// What runs the measured iterations. The model counts no cycles, so its ratios are of instructions
    #[arg(long, value_parser = one_of(&ENGINES), default_value = "rtl")]
    engine: Engine,
    /// Iterations before those that are measured [default: until compiling has settled]
    #[arg(long, value_name = "N")]
    warm_up: Option<u32>,
    /// Compiling has settled after N instructions in which the host made no code
    #[arg(long, value_name = "N", default_value_t = Method::default().quiet, conflicts_with = "warm_up")]
    quiet: u64,
    /// Warm up on the measuring engine and not on the model: slow, but it gives the warm-up's cycles
    #[arg(long, conflicts_with = "window")]
    time_warm_up: bool,
    /// Iterations that are measured [default: as many as make a million instructions]
    #[arg(long, value_name = "N")]
    iterations: Option<NonZeroU32>,
    /// Of a longer iteration, measure N instructions in eight slices, and scale their cycles
    #[arg(long, value_name = "N")]
    window: Option<NonZeroU64>,
    /// Run at N seeded placements of code and data, which gives each ratio an interval [default: 5; 1 on the model]
    #[arg(long, value_name = "N")]
    placements: Option<NonZeroU32>,
    /// Folders whose classes replace those of the built-in library
    #[arg(long, value_name = "DIR:DIR")]
    classpath: Vec<OsString>,
    /// The size of the SOM heap, such as 512K or 16M [default: all the RAM that is left]
    #[arg(long, value_name = "SIZE", value_parser = |size: &str| parse_size::Config::new().with_binary().parse_size(size))]
    heap: Option<u64>,
    /// Give up on a run after N cycles, its warm-up included
    #[arg(long, value_name = "N")]
    max_cycles: Option<u64>,
    #[command(flatten)]
    jobs: Jobs,
}

#[derive(Args)]
pub struct Jobs {
    /// Runs at a time. It changes no figure [default: one for each processor]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

fn sized(text: &str) -> Result<(String, Option<u32>), &'static str> {
    let Some((name, size)) = text.split_once(':') else { return Ok((text.to_owned(), None)) };
    let size: NonZeroU32 = size.parse().map_err(|_| "a size is a whole number from 1")?;
    Ok((name.to_owned(), Some(size.get())))
}

/// The suite, to which it fits the variants.
pub fn open(subject: Subject, variants: &mut [Variant]) -> Result<Suite, Failure> {
    let suite = Suite::of(subject).map_err(Failure::usage)?;
    variants.iter_mut().for_each(|variant| suite.fit(variant));
    variants.iter().try_for_each(|variant| suite.check(variant))?;
    Ok(suite)
}

impl Measuring {
    pub fn plan(&self, mut variants: Vec<Variant>) -> Result<Plan, Failure> {
        let subject = Subject { path: self.folder.as_deref(), arguments: &self.arguments, eval: self.eval.as_deref() };
        let suite = open(subject, &mut variants)?;
        let chosen = self.only.iter().map(|(name, size)| suite.benchmark(name, *size).map_err(Failure::usage));
        let benchmarks = if self.only.is_empty() { suite.usual() } else { chosen.collect::<Result<_, _>>()? };
        Ok(Plan { suite, benchmarks, variants, method: self.manner.method()? })
    }
}

impl Manner {
    pub fn method(&self) -> Result<Method, Failure> {
        let mut method = Method::default();
        (method.engine, method.iterations, method.window) = (self.engine, self.iterations, self.window);
        (method.warm_up, method.quiet, method.warm_up_on_model) = (self.warm_up, self.quiet, !self.time_warm_up);
        (method.heap_bytes, method.max_cycles) = (self.heap, self.max_cycles);
        method.placements =
            self.placements.unwrap_or(if self.engine == Engine::Model { NonZeroU32::MIN } else { PLACEMENTS });
        method.library = self.classpath.iter().flat_map(std::env::split_paths).collect();
        // The results name the library, so a mistyped folder must not pass for it.
        for path in &method.library {
            path.read_dir().map_err(|source| Failure::usage(Error::Unreadable { path: path.clone(), source }))?;
        }
        if self.engine != Engine::Model {
            Verilator::find().map_err(|missing| Failure::usage(format_args!("{missing}, or use --engine model")))?;
        }
        Ok(method)
    }

    pub fn names_placements(&self) -> bool {
        self.placements.is_some()
    }

    pub fn jobs(&self) -> NonZeroUsize {
        self.jobs.count()
    }
}

impl Jobs {
    pub fn count(&self) -> NonZeroUsize {
        self.jobs.or(std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
    }
}

/// Says how a run has ended.
pub fn announce(plan: &Plan, results: &Results, new: &Measurement) {
    let unit = if plan.method.engine == Engine::Model { "instructions" } else { "cycles" };
    let verdict = match &new.outcome {
        Ok(phases) => format!("{:.0} {unit}", phases.time().unwrap_or(0.0)),
        Err(error) => format!("FAILED: {}", error.to_string().trim_end()),
    };
    let (done, all) = (results.measurements.len(), plan.runs());
    say(format_args!("[{done}/{all}] {} on {}: {verdict}", new.benchmark.name, new.variant.name));
}

/// The status of the worst failure, if any run failed.
pub fn verdict(results: &Results) -> Result<u8, Failure> {
    let errors = results.measurements.iter().filter_map(|measurement| measurement.outcome.as_ref().err());
    let (statuses, runs) = (errors.map(status).collect::<Vec<_>>(), results.measurements.len());
    let worst = [Status::Divergence, Status::Program, Status::Usage, Status::Limit];
    match worst.into_iter().find(|status| statuses.contains(status)) {
        Some(status) => Err(Failure::new(status, format_args!("{} of {runs} runs failed", statuses.len()))),
        None => Ok(0),
    }
}

fn status(error: &RunError) -> Status {
    use picmode_runtime::Error::{Limit, Machine, Unsupported};
    match error {
        RunError::Runtime(error) | RunError::Bare(picmode_bare::Error::Run(error)) => match error {
            Machine(MachineError::Divergence(_)) => Status::Divergence,
            Machine(MachineError::Tool(_)) | Unsupported(_) => Status::Usage,
            Limit(_) => Status::Limit,
            _ => Status::Program,
        },
        _ => Status::Program,
    }
}
