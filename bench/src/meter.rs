//! Runs one program, and reads the counters at each mark that its driver prints.
//!
//! The runtime sees one machine. Behind it the model and the Verilog hand the program to each other.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::io::{self, Write};
use std::ops::Range;

use picmode_runtime::memory::HeapReading;
use picmode_runtime::profile::Profiler;
use picmode_runtime::{Compilation, HeapGauge, Options, Outcome, Statistics};
use picmode_sim::{Address, Config, Counters, Engine, Event, Hart, Machine, MachineError, Snapshot};

use crate::sample::Reading;
use crate::schedule::{Schedule, Stage};
use crate::suite::{Workload, executable};
use crate::{Method, Phases, RunError, Variant};

/// What the driver prints on standard error, in one host call.
pub(crate) const MARK: &str = "\u{1}mark";
/// How much of a program's output is kept, to explain a failure.
const KEPT_BYTES: usize = 1000;

/// Both of the program's streams.
#[derive(Default)]
struct Console {
    marked: Cell<bool>,
    tail: RefCell<VecDeque<u8>>,
}

impl Write for &Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes == MARK.as_bytes() {
            self.marked.set(true);
        } else {
            let mut tail = self.tail.borrow_mut();
            tail.extend(bytes);
            let excess = tail.len().saturating_sub(KEPT_BYTES);
            tail.drain(..excess);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Meter<'a> {
    machine: Box<dyn Machine>,
    /// The machine that is not running, if there are two.
    resting: Option<Box<dyn Machine>>,
    method: &'a Method,
    console: &'a Console,
    schedule: Schedule,
    profiler: Option<&'a Profiler>,
    host_calls: u64,
    installs: u64,
    gauge: HeapGauge,
    heap: HeapReading,
}

impl Meter<'_> {
    /// No count ever falls, whichever machine is running.
    fn reading(&self) -> Reading {
        let mut counters = self.machine.counters();
        let mut model = self.resting.as_ref().map(|resting| resting.counters()).unwrap_or_default();
        if model.hardware.is_some() {
            std::mem::swap(&mut counters, &mut model);
        }
        counters.instructions += model.instructions;
        counters.sends += model.sends;
        counters.pic_misses += model.pic_misses;
        counters.waited += model.waited;
        counters.hardware.iter_mut().for_each(|hardware| hardware.cycles += model.instructions);
        let Meter { host_calls, installs, heap, .. } = *self;
        Reading { counters, on_model: model.instructions, host_calls, installs, heap }
    }
}

impl Machine for Meter<'_> {
    fn run(&mut self, budget: u64) -> Result<Event, MachineError> {
        if self.console.marked.take() {
            self.host_calls = self.host_calls.saturating_sub(1);
            self.heap = self.gauge.read(&mut *self.machine)?;
            self.schedule.mark(self.reading(), self.method);
        }
        if self.schedule.stage == Stage::Done {
            return Ok(Event::Exit(0));
        }
        if self.schedule.cue(self.reading())
            && let Some(resting) = &mut self.resting
        {
            resting.restore(&self.machine.save()?)?;
            std::mem::swap(resting, &mut self.machine);
            self.profiler.inspect(|profiler| profiler.forget_callers());
        }
        if let Some(profiler) = self.profiler {
            profiler.pause(!self.schedule.is_measuring());
        }
        let event = self.machine.run(budget.min(self.schedule.budget(self.reading())))?;
        self.host_calls += u64::from(matches!(event, Event::HostCall(_)));
        Ok(event)
    }

    fn config(&self) -> &Config {
        self.machine.config()
    }

    fn read(&mut self, address: Address, bytes: &mut [u8]) -> Result<(), MachineError> {
        self.machine.read(address, bytes)
    }

    fn write(&mut self, address: Address, bytes: &[u8]) -> Result<(), MachineError> {
        self.machine.write(address, bytes)
    }

    fn jump(&mut self, pc: Address) -> Result<(), MachineError> {
        self.machine.jump(pc)
    }

    fn step(&mut self) -> Result<Event, MachineError> {
        self.machine.step()
    }

    fn pc(&mut self) -> Result<Address, MachineError> {
        self.machine.pc()
    }

    fn hart(&mut self) -> Result<Hart, MachineError> {
        self.machine.hart()
    }

    fn set_hart(&mut self, hart: &Hart) -> Result<(), MachineError> {
        self.machine.set_hart(hart)
    }

    fn interrupt(&mut self) {
        self.machine.interrupt();
    }

    fn wait(&mut self, cycles: u64) {
        self.machine.wait(cycles);
    }

    /// A mark is no part of the benchmark.
    fn charge(&mut self, cycles: u64) {
        if !self.console.marked.get() {
            self.machine.charge(cycles);
        }
    }

    fn counters(&self) -> Counters {
        self.reading().counters
    }

    fn name_code(&mut self, code: Range<Address>, name: &str) {
        self.installs += 1;
        self.resting.iter_mut().for_each(|resting| resting.name_code(code.clone(), name));
        self.machine.name_code(code, name);
    }

    fn take_console(&mut self) -> Vec<u8> {
        self.machine.take_console()
    }

    fn save(&mut self) -> Result<Snapshot, MachineError> {
        self.machine.save()
    }

    fn restore(&mut self, snapshot: &Snapshot) -> Result<(), MachineError> {
        self.machine.restore(snapshot)
    }
}

fn ended(outcome: Outcome) -> Result<(i32, Statistics, Vec<Compilation>), RunError> {
    Ok((outcome.result?, outcome.statistics, outcome.compilations))
}

/// Runs the driver in `program`, or in an image's settings, which goes on until the meter stops it. A program that
/// `is_whole` may have no driver, and is then one iteration from its first instruction to its last.
pub(crate) fn measure(
    program: &Options,
    workload: &Workload,
    variant @ Variant { config, .. }: &Variant,
    method: &Method,
    is_whole: bool,
) -> Result<Phases, RunError> {
    let (profiler, mut instruments) = (program.profiler.as_ref(), picmode_sim::Options::default());
    profiler.inspect(|profiler| profiler.attach(method.engine, config, &mut instruments));
    let executable = matches!(workload, Workload::Executable).then(|| executable(program, variant)).transpose()?;
    instruments.tohost = executable.as_ref().and_then(|executable| executable.tohost());
    let make = |engine: Engine, options| engine.machine(config, options).map_err(picmode_runtime::Error::from);
    let (machine, resting) = match make(method.engine, instruments)? {
        measured if method.hands_over() => (make(Engine::Model, Default::default())?, Some(measured)),
        measured => (measured, None),
    };
    let console = &Console::default();
    let mut meter = Meter {
        machine,
        resting,
        method,
        console,
        schedule: Schedule::default(),
        profiler,
        host_calls: 0,
        installs: 0,
        gauge: HeapGauge::default(),
        heap: HeapReading::default(),
    };
    let program = &mut program.clone();
    program.gauge = Some(meter.gauge.clone());
    let has_no_driver = is_whole && !matches!(workload, Workload::Image(..));
    if has_no_driver {
        meter.schedule.mark(meter.reading(), method);
    }
    let streams = (&mut { console }, &mut { console });
    let (status, host, compilations) = match (workload, executable) {
        (_, Some(executable)) => {
            (executable.run(&mut meter, program, streams.0).result? as i32, Default::default(), vec![])
        }
        (Workload::Image(image, settings), _) => ended(image.run(&mut meter, program, settings, streams.0).outcome)?,
        (Workload::Som(settings), _) => {
            ended(picmode_som::run_with(&mut meter, program, settings, streams.0, streams.1).outcome)?
        }
        (Workload::Executable, None) => unreachable!("it was loaded above"),
    };
    if has_no_driver && status == 0 {
        meter.heap = meter.gauge.read(&mut *meter.machine).map_err(picmode_runtime::Error::from)?;
        meter.schedule.mark(meter.reading(), method);
        // Compiling is a part of what it measures.
        meter.schedule.phases.settled = true;
    }
    let Schedule { stage, phases, .. } = meter.schedule;
    if stage != Stage::Done {
        let output = String::from_utf8_lossy(console.tail.borrow_mut().make_contiguous()).trim().to_owned();
        let iterations = phases.warm_up_iterations as usize + phases.steady.len();
        return Err(RunError::Ended { status, iterations, output });
    }
    Ok(Phases {
        collections: host.collections,
        methods_compiled: host.methods_compiled,
        methods_never_framed: host.methods_never_framed,
        methods_sometimes_framed: host.methods_sometimes_framed,
        code_bytes: host.code_bytes,
        compilations,
        template_bytes: host.template_bytes,
        ..phases
    })
}
