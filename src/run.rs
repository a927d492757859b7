//! `picmode run`. Invariant: once a program has run, its trace and figures are written however it ended.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::rc::Rc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use picmode_runtime::profile::Profiler;
use picmode_runtime::{SendSite, Statistics};
use picmode_sim::{Config, Engine, Event, Machine, Options, Verilator};

use crate::arguments::Run;
use crate::failure::{Failure, Status};
use crate::image::Image;
use crate::report::{Report, sites_to_json};
use crate::say;

/// The cycles between two looks at the console.
const SLICE: u64 = 200_000;
const DIVERGENCE_WAVES: &str = "picmode-divergence.vcd";

pub fn run(arguments: &Run) -> Result<u8, Failure> {
    let config = Config::load(&arguments.config).map_err(Failure::usage)?;
    let path = Path::new(&arguments.program[0]);
    let image = Image::load(path, &config)?;
    if image.is_some() && (arguments.program.len() > 1 || arguments.heap.is_some() || !arguments.classpath.is_empty()) {
        return Err(Failure::usage(
            "only a SOM program takes --heap, --classpath or arguments; options go before FILE",
        ));
    }
    if image.is_some() && arguments.sites.is_some() {
        return Err(Failure::usage("only a SOM program has sites for --sites to list"));
    }
    let engine = choose_engine(arguments)?;

    let create = |output: &Path| create_output(output, [path, &arguments.config]);
    let stats = arguments.stats.as_deref().map(|path| create(path).map(|file| (path, file))).transpose()?;
    let sites = arguments.sites.as_deref().map(|path| create(path).map(|file| (path, file))).transpose()?;
    let trace =
        arguments.trace.as_deref().map(create).transpose()?.map(|file| Rc::new(RefCell::new(BufWriter::new(file))));
    arguments.vcd.as_deref().map(create).transpose()?;
    let mut options = machine_options(arguments, image.as_ref())?;
    options.vcd = arguments.vcd.clone();
    options.replay = std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    if let Some(trace) = trace.clone() {
        let names = options.names.clone();
        options.observer =
            Some(Box::new(move |cycle, step| writeln!(trace.borrow_mut(), "{}", names.describe(cycle, step))));
    }
    let mut host = Host { profiler: arguments.profiling.start(image.is_none())?, ..Host::default() };
    host.profiler.iter().for_each(|profiler| profiler.attach(engine, &mut options));
    let mut machine = make_machine(engine, &config, options)?;

    let result = execute(&mut *machine, arguments, image.as_ref(), &mut host, (&mut io::stdout(), &mut io::stderr()));
    let diverged = result.as_ref().is_err_and(|failure| failure.status == Status::Divergence);
    let flushed = io::stdout().flush().map_err(Failure::output);
    let status = result.and_then(|status| flushed.map(|()| status)).unwrap_or_else(Failure::report);

    if let Some(profiler) = host.profiler {
        arguments.profiling.report(&profiler.finish())?;
    }
    let report = Report { engine, status, counters: machine.counters(), host: host.statistics };
    if report.counters.instructions > 0 && status != Status::ClosedPipe as u8 {
        say(&report);
    }
    for (output, json) in [(stats, report.to_json()), (sites, sites_to_json(&host.sites))] {
        if let Some((path, mut file)) = output {
            file.write_all(format!("{json:#}\n").as_bytes()).map_err(|error| Failure::unwritable(path, error))?;
        }
    }
    if let (Some(path), Some(trace)) = (&arguments.trace, trace) {
        trace.borrow_mut().flush().map_err(|error| Failure::unwritable(path, error))?;
    }
    let cycle = report.counters.core_time();
    if diverged && arguments.vcd.is_none() {
        let mut options = machine_options(arguments, image.as_ref())?;
        options.vcd = Some(DIVERGENCE_WAVES.into());
        options.vcd_window = Some(cycle.saturating_sub(1000)..u64::MAX);
        say(format_args!("running again, to write the waves of the last 1000 cycles to {DIVERGENCE_WAVES}"));
        let again = make_machine(engine, &config, options).map_err(Failure::report);
        if let Ok(mut machine) = again {
            let _ = execute(
                &mut *machine,
                arguments,
                image.as_ref(),
                &mut Host::default(),
                (&mut io::sink(), &mut io::sink()),
            );
        }
    }
    Ok(status)
}

fn machine_options(arguments: &Run, image: Option<&Image>) -> Result<Options, Failure> {
    let mut options = arguments.replay.options()?;
    options.tohost = image.and_then(|image| image.tohost);
    Ok(options)
}

/// What the host knows at the end of a run.
#[derive(Default)]
struct Host {
    statistics: Statistics,
    sites: Vec<SendSite>,
    profiler: Option<Profiler>,
}

/// The program's standard output and standard error.
type Streams<'a> = (&'a mut dyn Write, &'a mut dyn Write);

fn execute(
    machine: &mut dyn Machine,
    arguments: &Run,
    image: Option<&Image>,
    host: &mut Host,
    streams: Streams,
) -> Result<u8, Failure> {
    match image {
        Some(image) => run_image(machine, image, arguments.max_cycles, &mut host.statistics, streams.0),
        None => run_som(machine, arguments, host, streams),
    }
}

fn choose_engine(arguments: &Run) -> Result<Engine, Failure> {
    let needs_verilog = arguments.vcd.is_some() || arguments.replay.needs_verilog();
    match arguments.engine {
        Some(Engine::Model) if needs_verilog => {
            Err(Failure::usage("--vcd, --stalls and --verilog need --engine lockstep or rtl"))
        }
        Some(engine) => Ok(engine),
        None => match Verilator::find() {
            Err(missing) if !needs_verilog => {
                say(format_args!("{missing}. Running on the model, which counts no cycles."));
                Ok(Engine::Model)
            }
            _ => Ok(Engine::Lockstep),
        },
    }
}

/// Creates a file before the run, so that a wrong path costs no time. It never replaces one of `inputs`.
fn create_output(path: &Path, inputs: [&Path; 2]) -> Result<File, Failure> {
    let is_source = path.extension().is_some_and(|extension| extension == "som" || extension == "s");
    if let Ok(existing) = path.canonicalize()
        && (is_source || inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == existing)))
    {
        return Err(Failure::usage(format_args!("{} is an input, and will not be overwritten", path.display())));
    }
    File::create(path).map_err(|error| Failure::unwritable(path, error))
}

/// Makes the machine, and explains the wait if there is one.
fn make_machine(engine: Engine, config: &Config, options: Options) -> Result<Box<dyn Machine>, Failure> {
    let (_done, waiting) = mpsc::channel::<()>();
    std::thread::spawn(move || {
        if waiting.recv_timeout(Duration::from_secs(2)) == Err(RecvTimeoutError::Timeout) {
            say("building the core with Verilator, once for this configuration");
        }
    });
    Ok(engine.machine(config, options)?)
}

/// A status that a process cannot have must not turn into success.
fn exit_status(status: impl TryInto<u8>) -> u8 {
    status.try_into().unwrap_or(u8::MAX)
}

fn run_som(machine: &mut dyn Machine, arguments: &Run, host: &mut Host, streams: Streams) -> Result<u8, Failure> {
    let mut options = picmode_runtime::Options::new(&arguments.program[0]);
    options.arguments = arguments.program[1..].iter().map(|word| word.to_string_lossy().into_owned()).collect();
    options.classpath = arguments.classpath.iter().flat_map(std::env::split_paths).collect();
    options.heap_bytes = arguments.heap;
    options.dispatch = arguments.dispatch;
    options.arithmetic = arguments.arith;
    options.collect_always = arguments.collect == "always";
    options.max_cycles = arguments.max_cycles;
    options.profiler = host.profiler.clone();
    let outcome = picmode_runtime::run(machine, &options, streams.0, streams.1);
    (host.statistics, host.sites) = (outcome.statistics, outcome.sites);
    Ok(exit_status(outcome.result?))
}

fn run_image(
    machine: &mut dyn Machine,
    image: &Image,
    limit: Option<u64>,
    host: &mut Statistics,
    output: &mut dyn Write,
) -> Result<u8, Failure> {
    image.blocks.iter().try_for_each(|(address, bytes)| machine.write(*address, bytes))?;
    machine.jump(image.entry)?;
    let limit = limit.unwrap_or(u64::MAX);
    loop {
        let event = machine.run(limit.saturating_sub(machine.counters().core_time()).min(SLICE));
        output.write_all(&machine.take_console()).and_then(|()| output.flush()).map_err(Failure::output)?;
        match event? {
            Event::Exit(status) => {
                if status != 0 && image.tohost.is_some() {
                    say(format_args!("test {status} failed"));
                }
                return Ok(exit_status(status));
            }
            Event::HostCall(request) if image.tohost.is_some() => {
                let problem = format_args!("the program asked the host for {request:#x}, but tohost can only end it");
                return Err(Failure::new(Status::Program, problem));
            }
            Event::HostCall(_) => host.host_calls += 1,
            Event::Budget if machine.counters().core_time() < limit => {}
            Event::Budget => {
                return Err(Failure::new(Status::Limit, format_args!("reached the limit of {limit} cycles")));
            }
        }
    }
}
