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

use crate::arguments::{Run, Target};
use crate::failure::{Failure, Status};
use crate::image::Image;
use crate::report::{Report, sites_to_json};
use crate::say;

/// The cycles between two looks at the console.
const SLICE: u64 = 200_000;
/// A board's core stands still during a look, which takes milliseconds.
const BOARD_SLICE: u64 = 1 << 22;
const DIVERGENCE_WAVES: &str = "picmode-divergence.vcd";

pub fn run(arguments: &Run) -> Result<u8, Failure> {
    check_board_options(arguments)?;
    let mut board = arguments.cable.attach(arguments.config.as_deref())?;
    let config_path = arguments.config.as_deref().unwrap_or(Path::new("default"));
    let config = match &board {
        Some(board) => board.machine.config().clone(),
        None => Config::load(config_path).map_err(Failure::usage)?,
    };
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
    if board.is_some() && image.as_ref().is_some_and(|image| image.tohost.is_some()) {
        return Err(Failure::usage("a board cannot watch tohost; end the program with a store to EXIT"));
    }
    let engine = choose_engine(arguments)?;

    let inputs: Vec<&Path> = [path, config_path].into_iter().chain(arguments.optimising.dna_file()).collect();
    let create = |output: &Path| create_output(output, &inputs);
    arguments.optimising.outputs().try_for_each(|path| create(path).map(drop))?;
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
    if let (Some(profiler), Target::Simulated(engine)) = (&host.profiler, engine) {
        profiler.attach(engine, &mut options);
    }
    let mut simulator;
    let machine: &mut dyn Machine = match (&mut board, engine) {
        (Some(board), _) => &mut board.machine,
        (None, Target::Simulated(engine)) => {
            simulator = make_machine(engine, &config, options)?;
            &mut *simulator
        }
        (None, Target::Board) => return Err(Failure::usage("--engine board needs --port")),
    };

    let result = execute(&mut *machine, arguments, image.as_ref(), &mut host, (&mut io::stdout(), &mut io::stderr()));
    let counters = machine.counters();
    // A virtual board that breaks a rule closes its port, so its complaint is the cause of the host's.
    let result = board.as_mut().map_or(Ok(()), |board| board.detach()).and(result);
    let diverged = result.as_ref().is_err_and(|failure| failure.status == Status::Divergence);
    let flushed = io::stdout().flush().map_err(Failure::output);
    let status = result.and_then(|status| flushed.map(|()| status)).unwrap_or_else(Failure::report);

    if let Some(profiler) = host.profiler {
        arguments.profiling.report(&profiler.finish())?;
    }
    let (traffic, counted) = (board.as_ref().map(|board| board.machine.traffic()), board.is_none() || config.counters);
    let report = Report { engine, status, counters, host: host.statistics, traffic, counted };
    if (if counted { counters.instructions } else { counters.core_time() }) > 0 && status != Status::ClosedPipe as u8 {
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
    if diverged
        && arguments.vcd.is_none()
        && let Target::Simulated(engine) = engine
    {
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
        Some(image) => run_image(machine, image, arguments, &mut host.statistics, streams.0),
        None => run_som(machine, arguments, host, streams),
    }
}

fn check_board_options(arguments: &Run) -> Result<(), Failure> {
    let looks_inside = arguments.trace.is_some() || arguments.vcd.is_some() || arguments.profiling.is_wanted();
    match arguments.engine {
        Some(Target::Board) if looks_inside || arguments.replay.disturbs() => Err(Failure::usage(
            "a board cannot be traced, profiled or disturbed; use --engine rtl with the same --config",
        )),
        Some(Target::Simulated(_)) | None if arguments.cable.port.is_some() => {
            Err(Failure::usage("--port needs --engine board"))
        }
        _ => Ok(()),
    }
}

fn choose_engine(arguments: &Run) -> Result<Target, Failure> {
    let needs_verilog = arguments.vcd.is_some() || arguments.replay.needs_verilog();
    match arguments.engine {
        Some(Target::Simulated(Engine::Model)) if needs_verilog => {
            Err(Failure::usage("--vcd, --stalls and --verilog need --engine lockstep or rtl"))
        }
        Some(engine) => Ok(engine),
        None => match Verilator::find() {
            Err(missing) if !needs_verilog => {
                say(format_args!("{missing}. Running on the model, which counts no cycles."));
                Ok(Target::Simulated(Engine::Model))
            }
            _ => Ok(Target::Simulated(Engine::Lockstep)),
        },
    }
}

/// Creates a file before the run, so that a wrong path costs no time. It never replaces one of `inputs`.
fn create_output(path: &Path, inputs: &[&Path]) -> Result<File, Failure> {
    let is_source = path.extension().is_some_and(|extension| extension == "som" || extension == "s");
    if let Ok(existing) = path.canonicalize()
        && (is_source || inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == existing)))
    {
        return Err(Failure::usage(format_args!("{} is an input, and will not be overwritten", path.display())));
    }
    File::create(path).map_err(|error| Failure::unwritable(path, error))
}

fn make_machine(engine: Engine, config: &Config, options: Options) -> Result<Box<dyn Machine>, Failure> {
    Ok(while_building("the core", || engine.machine(config, options))?)
}

/// Does `work`, and explains the wait if there is one.
pub fn while_building<T>(what: &'static str, work: impl FnOnce() -> T) -> T {
    let (_done, waiting) = mpsc::channel::<()>();
    std::thread::spawn(move || {
        if waiting.recv_timeout(Duration::from_secs(2)) == Err(RecvTimeoutError::Timeout) {
            say(format_args!("building {what} with Verilator, once for this configuration"));
        }
    });
    work()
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
    (options.layout, options.activation) = (arguments.layout, arguments.activation);
    options.collect_always = arguments.collect == "always";
    options.max_cycles = arguments.max_cycles;
    options.dna.link = arguments.cable.link().unwrap_or(options.dna.link);
    arguments.optimising.apply(&mut options)?;
    options.profiler = host.profiler.clone();
    let outcome = picmode_runtime::run(machine, &options, streams.0, streams.1);
    (host.statistics, host.sites) = (outcome.statistics, outcome.sites);
    Ok(exit_status(outcome.result?))
}

fn run_image(
    machine: &mut dyn Machine,
    image: &Image,
    arguments: &Run,
    host: &mut Statistics,
    output: &mut dyn Write,
) -> Result<u8, Failure> {
    image.blocks.iter().try_for_each(|(address, bytes)| machine.write(*address, bytes))?;
    machine.jump(image.entry)?;
    let limit = arguments.max_cycles.unwrap_or(u64::MAX);
    let slice = if arguments.engine == Some(Target::Board) { BOARD_SLICE } else { SLICE };
    loop {
        let event = machine.run(limit.saturating_sub(machine.counters().core_time()).min(slice));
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
