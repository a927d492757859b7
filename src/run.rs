//! `picmode run`. Invariant: once a program has run, its trace and figures are written however it ended.

mod konata;
mod optimising;
pub mod options;
mod program;
mod records;
mod session;
mod waves;

use std::io::{self, Write};
use std::path::Path;
use std::rc::Rc;

use picmode_bare::Executable;
use picmode_runtime::Terminal;
use picmode_sim::{Config, Engine, Machine, Options, Verilator};

use crate::choices::Target;
use crate::console::{say, while_building};
use crate::failure::{Failure, Status};
use crate::keyboard::Keyboard;
use crate::output;
use crate::report::{Report, sites_to_json};
use crate::signals::Watch;
use options::Run;
use program::{Code, Host, Program};
use records::Records;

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
    let path = arguments.file();
    let code = load(arguments, path, &config)?;
    if let (Code::Squeak(image, _), None) = (&code, &board) {
        picmode_bench::widen_ram(config_path, &mut config, image);
    }
    if board.is_some() && code.tohost().is_some() {
        return Err(Failure::usage("a board cannot watch tohost; end the program with a store to EXIT"));
    }
    let engine = choose_engine(arguments, &code)?;

    let inputs: Vec<&Path> = [path, config_path]
        .into_iter()
        .chain(arguments.optimising.dna_file())
        .chain(arguments.session.input())
        .collect();
    let outputs =
        [&arguments.stats, &arguments.sites, &arguments.trace, &arguments.vcd, &arguments.waves, &arguments.pipeline];
    outputs
        .into_iter()
        .filter_map(Option::as_deref)
        .chain(arguments.optimising.outputs())
        .chain(arguments.session.outputs())
        .try_for_each(|it| output::check(it, &inputs))?;
    let program = Program { arguments, code: &code, watch: watch.clone() };
    program.check(&config)?;
    let mut options = machine_options(arguments, &code)?;
    options.vcd = arguments.vcd.clone();
    options.replay = std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    let (records, keyboard) = (Records::attach(arguments, &mut options), Rc::new(Keyboard::new(watch.clone())));
    let mut host = Host { profiler: arguments.profiling.start()?, terminal: Some(keyboard.clone()), ..Host::default() };
    if let (Some(profiler), Target::Simulated(engine)) = (&host.profiler, engine) {
        profiler.attach(engine, &config, &mut options);
    }
    let listen = |port| crate::gdb::listen(port, &config, &mut options, board.is_some(), watch.flag.clone());
    let gdb = arguments.gdb.map(listen).transpose()?.map(Rc::new);
    host.debugger = gdb.clone().map(|gdb| gdb as _);
    host.names = (gdb.is_some() || options.watcher.is_some()).then(|| options.names.clone());
    let mut simulator;
    let machine: &mut dyn Machine = match (&mut board, engine) {
        (Some(board), _) => {
            board.machine.names = options.names;
            &mut board.machine
        }
        (None, Target::Simulated(engine)) => {
            simulator = make_machine(engine, &config, options)?;
            &mut *simulator
        }
        (None, Target::Board) => return Err(Failure::usage("--engine board needs --port")),
    };

    watch.start()?;
    let result = program.execute(&mut *machine, &mut host, (&mut io::stdout(), &mut io::stderr()));
    let counters = machine.counters();
    _ = keyboard.take_keys(false);
    // A virtual board that breaks a rule closes its port, so its complaint is the cause of the host's.
    let result = board.as_mut().map_or(Ok(()), |board| board.detach()).and(result);
    let diverged = result.as_ref().is_err_and(|failure| failure.status == Status::Divergence);
    let flushed = io::stdout().flush().map_err(Failure::output);
    let status = result.and_then(|status| flushed.map(|()| status)).unwrap_or_else(Failure::report);
    let status = watch.status().unwrap_or(status);
    gdb.inspect(|gdb| gdb.finish(status));

    // One file that fails must not cost the others, and the figures name the status that it leads to.
    let profiled = host.profiler.map_or(Ok(()), |profiler| arguments.profiling.report(&profiler.finish()));
    let sites =
        arguments.sites.as_ref().map(|path| output::write(path, &format!("{:#}\n", sites_to_json(&host.sites))));
    let written = [profiled].into_iter().chain(sites).chain(records.finish());
    let status = written.filter_map(Result::err).fold(status, |_, failure| failure.report());
    let (traffic, counted) = (board.as_ref().map(|board| board.machine.traffic()), board.is_none() || config.counters);
    let report = Report { engine, status, counters, host: host.statistics, work: host.work, traffic, counted };
    if (if counted { counters.instructions } else { counters.core_time() }) > 0 && status != Status::ClosedPipe as u8 {
        say(&report);
    }
    arguments.stats.iter().try_for_each(|path| output::write(path, &format!("{:#}\n", report.to_json())))?;
    let can_repeat = !keyboard.has_been_read.get() && !host.has_written_files && arguments.gdb.is_none();
    if let (true, None, Target::Simulated(engine), Code::Som(_) | Code::Machine(_)) =
        (diverged && can_repeat, &arguments.vcd, engine, &code)
    {
        record_divergence(&program, engine, &config, counters.core_time())?;
    }
    Ok(status)
}

/// Reads the program, and refuses the options that are for another kind.
fn load(arguments: &Run, path: &Path, config: &Config) -> Result<Code, Failure> {
    let (session, has_classpath) = (&arguments.session, !arguments.classpath.is_empty());
    let som = || session.for_som(arguments.is_interactive).map(Code::Som);
    let code = match () {
        _ if arguments.is_interactive && (!arguments.program.is_empty() || session.evaluates()) => {
            return Err(Failure::usage("repl takes no FILE and no --eval; -cp DIR lets it find classes"));
        }
        _ if arguments.program.is_empty() => som()?,
        _ if picmode_squeak::is_image(path) => {
            Code::Squeak(picmode_squeak::Image::read(path)?, session.settings()?.into())
        }
        _ => Executable::load(path, config)?.map_or_else(som, |program| Ok(Code::Machine(program)))?,
    };
    if matches!(&code, Code::Machine(program) if program.is_compressed) {
        say("warning: the ELF may use compressed instructions, which trap on this core");
    }
    Err(Failure::usage(match code {
        Code::Machine(_) if arguments.heap.is_some() || has_classpath || session.allows_writes() => {
            "only a SOM program or a Squeak image takes --heap, --classpath or --allow-write"
        }
        Code::Machine(_) if arguments.sites.is_some() => {
            "only a SOM program or a Squeak image has sites for --sites to list"
        }
        Code::Som(_) | Code::Machine(_) if session.needs_image() => {
            "only a Squeak image takes --screenshot, --record or --replay"
        }
        Code::Som(_) | Code::Machine(_) if session.evaluates() && !arguments.program.is_empty() => {
            "only a Squeak image takes --eval; for statements of SOM leave FILE out, and let -cp DIR find its classes"
        }
        Code::Squeak(..) if has_classpath || arguments.collect == "always" => {
            "a Squeak image takes no --classpath or --collect always"
        }
        _ => return Ok(code),
    }))
}

fn record_divergence(program: &Program, engine: Engine, config: &Config, cycle: u64) -> Result<(), Failure> {
    let mut options = machine_options(program.arguments, program.code)?;
    options.vcd = Some(DIVERGENCE_WAVES.into());
    options.vcd_window = Some(cycle.saturating_sub(1000)..u64::MAX);
    say(format_args!("running again, to write the waves of the last 1000 cycles to {DIVERGENCE_WAVES}"));
    if let Ok(mut machine) = make_machine(engine, config, options).map_err(Failure::report) {
        let _ = program.execute(&mut *machine, &mut Host::default(), (&mut io::sink(), &mut io::sink()));
    }
    Ok(())
}

fn machine_options(arguments: &Run, code: &Code) -> Result<Options, Failure> {
    let mut options = arguments.replay.options()?;
    options.tohost = code.tohost();
    Ok(options)
}

fn check_board_options(arguments: &Run) -> Result<(), Failure> {
    let looks_inside = arguments.trace.is_some() || arguments.looks_at_cycles() || arguments.profiling.is_wanted();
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
    let needs_verilog = arguments.looks_at_cycles() || arguments.replay.needs_verilog();
    match arguments.engine {
        Some(Target::Simulated(Engine::Model)) if needs_verilog => {
            Err(Failure::usage("--vcd, --waves, --pipeline, --stalls and --verilog need --engine lockstep or rtl"))
        }
        Some(engine) => Ok(engine),
        None if !needs_verilog && matches!(code, Code::Squeak(..)) => {
            say("Running the image on the model, which counts no cycles; --engine chooses another.");
            Ok(Target::Simulated(Engine::Model))
        }
        None if !needs_verilog && arguments.is_interactive => Ok(Target::Simulated(Engine::Model)),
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
