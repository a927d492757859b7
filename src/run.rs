//! `picmode run`. Invariant: once a program has run, its trace and figures are written however it ended.

mod optimising;
pub mod options;
mod program;
mod session;
mod trace;

use std::io::{self, Write};
use std::path::Path;

use picmode_sim::{Config, Engine, Machine, Options, Verilator};

use crate::choices::Target;
use crate::console::{say, while_building};
use crate::failure::{Failure, Status};
use crate::image::Image;
use crate::output;
use crate::report::{Report, sites_to_json};
use crate::signals::Watch;
use options::Run;
use program::{Code, Host, Program};
use trace::Trace;

const DIVERGENCE_WAVES: &str = "picmode-divergence.vcd";

pub fn run(arguments: &Run) -> Result<u8, Failure> {
    let watch = Watch::default();
    let status = run_and_report(arguments, &watch).unwrap_or_else(Failure::report);
    watch.pass_on();
    Ok(status)
}

fn run_and_report(arguments: &Run, watch: &Watch) -> Result<u8, Failure> {
    check_board_options(arguments)?;
    let mut board = arguments.cable.attach(arguments.config.as_deref())?;
    let config_path = arguments.config.as_deref().unwrap_or(Path::new("default"));
    let mut config = match &board {
        Some(board) => board.machine.config().clone(),
        None => Config::load(config_path).map_err(Failure::usage)?,
    };
    let path = Path::new(&arguments.program[0]);
    let code = load(arguments, path, &config)?;
    let image = code.machine_code();
    if let (Code::Squeak(image, _), None) = (&code, &board) {
        picmode_bench::widen_ram(config_path, &mut config, image);
    }
    if board.is_some() && image.is_some_and(|image| image.tohost.is_some()) {
        return Err(Failure::usage("a board cannot watch tohost; end the program with a store to EXIT"));
    }
    let engine = choose_engine(arguments, &code)?;

    let inputs: Vec<&Path> = [path, config_path]
        .into_iter()
        .chain(arguments.optimising.dna_file())
        .chain(arguments.session.input())
        .collect();
    let outputs = [&arguments.stats, &arguments.sites, &arguments.trace, &arguments.vcd].map(Option::as_deref);
    outputs
        .into_iter()
        .flatten()
        .chain(arguments.optimising.outputs())
        .chain(arguments.session.outputs())
        .try_for_each(|it| output::check(it, &inputs))?;
    let program = Program { arguments, code: &code, watch: watch.clone() };
    program.check(&config)?;
    let mut options = machine_options(arguments, image)?;
    options.vcd = arguments.vcd.clone();
    options.replay = std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    let trace = arguments.trace.as_deref().map(|path| Trace::attach(path, &mut options));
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

    watch.start()?;
    let result = program.execute(&mut *machine, &mut host, (&mut io::stdout(), &mut io::stderr()));
    let counters = machine.counters();
    // A virtual board that breaks a rule closes its port, so its complaint is the cause of the host's.
    let result = board.as_mut().map_or(Ok(()), |board| board.detach()).and(result);
    let diverged = result.as_ref().is_err_and(|failure| failure.status == Status::Divergence);
    let flushed = io::stdout().flush().map_err(Failure::output);
    let status = result.and_then(|status| flushed.map(|()| status)).unwrap_or_else(Failure::report);
    let status = watch.status().unwrap_or(status);

    // One file that fails must not cost the others, and the figures name the status that it leads to.
    let profiled = host.profiler.map_or(Ok(()), |profiler| arguments.profiling.report(&profiler.finish()));
    let sites =
        arguments.sites.as_ref().map(|path| output::write(path, &format!("{:#}\n", sites_to_json(&host.sites))));
    let written = [Some(profiled), sites, trace.map(Trace::finish)].into_iter().flatten();
    let status = written.filter_map(Result::err).fold(status, |_, failure| failure.report());
    let (traffic, counted) = (board.as_ref().map(|board| board.machine.traffic()), board.is_none() || config.counters);
    let report = Report { engine, status, counters, host: host.statistics, work: host.work, traffic, counted };
    if (if counted { counters.instructions } else { counters.core_time() }) > 0 && status != Status::ClosedPipe as u8 {
        say(&report);
    }
    arguments.stats.iter().try_for_each(|path| output::write(path, &format!("{:#}\n", report.to_json())))?;
    if let (true, None, Target::Simulated(engine), Code::Som | Code::Machine(_)) =
        (diverged, &arguments.vcd, engine, &code)
    {
        record_divergence(&program, engine, &config, counters.core_time())?;
    }
    Ok(status)
}

/// Reads the program, and refuses the options that are for another kind.
fn load(arguments: &Run, path: &Path, config: &Config) -> Result<Code, Failure> {
    let code = match picmode_squeak::is_image(path) {
        true => Code::Squeak(picmode_squeak::Image::read(path)?, arguments.session.settings()?.into()),
        false => Image::load(path, config)?.map_or(Code::Som, Code::Machine),
    };
    let has_classpath = !arguments.classpath.is_empty();
    Err(Failure::usage(match code {
        Code::Machine(_) if arguments.program.len() > 1 || arguments.heap.is_some() || has_classpath => {
            "only a SOM program or a Squeak image takes --heap, --classpath or arguments; options go before FILE"
        }
        Code::Machine(_) if arguments.sites.is_some() => {
            "only a SOM program or a Squeak image has sites for --sites to list"
        }
        Code::Som | Code::Machine(_) if arguments.session.is_wanted() => {
            "only a Squeak image takes --eval, --screenshot, --record, --replay or --allow-write"
        }
        Code::Squeak(..) if has_classpath || arguments.collect == "always" => {
            "a Squeak image takes no --classpath or --collect always"
        }
        _ => return Ok(code),
    }))
}

fn record_divergence(program: &Program, engine: Engine, config: &Config, cycle: u64) -> Result<(), Failure> {
    let mut options = machine_options(program.arguments, program.code.machine_code())?;
    options.vcd = Some(DIVERGENCE_WAVES.into());
    options.vcd_window = Some(cycle.saturating_sub(1000)..u64::MAX);
    say(format_args!("running again, to write the waves of the last 1000 cycles to {DIVERGENCE_WAVES}"));
    if let Ok(mut machine) = make_machine(engine, config, options).map_err(Failure::report) {
        let _ = program.execute(&mut *machine, &mut Host::default(), (&mut io::sink(), &mut io::sink()));
    }
    Ok(())
}

fn machine_options(arguments: &Run, image: Option<&Image>) -> Result<Options, Failure> {
    let mut options = arguments.replay.options()?;
    options.tohost = image.and_then(|image| image.tohost);
    Ok(options)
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

fn choose_engine(arguments: &Run, code: &Code) -> Result<Target, Failure> {
    let needs_verilog = arguments.vcd.is_some() || arguments.replay.needs_verilog();
    match arguments.engine {
        Some(Target::Simulated(Engine::Model)) if needs_verilog => {
            Err(Failure::usage("--vcd, --stalls and --verilog need --engine lockstep or rtl"))
        }
        Some(engine) => Ok(engine),
        None if !needs_verilog && matches!(code, Code::Squeak(..)) => {
            say("Running the image on the model, which counts no cycles; --engine chooses another.");
            Ok(Target::Simulated(Engine::Model))
        }
        None => match Verilator::find() {
            Err(missing) if !needs_verilog => {
                say(format_args!("{missing}. Running on the model, which counts no cycles."));
                Ok(Target::Simulated(Engine::Model))
            }
            _ => Ok(Target::Simulated(Engine::Lockstep)),
        },
    }
}

fn make_machine(engine: Engine, config: &Config, options: Options) -> Result<Box<dyn Machine>, Failure> {
    Ok(while_building("the core", || engine.machine(config, options))?)
}
