//! Runs a SOM program, a Squeak image or machine code on a machine, until it ends or is stopped.

use std::io::Write;
use std::num::NonZeroU32;
use std::sync::atomic::Ordering;

use picmode_runtime::profile::Profiler;
use picmode_runtime::{Interruption, Options, SendSite, Statistics};
use picmode_sim::{Config, Engine, Event, Machine};
use picmode_squeak::{Settings, Work};

use super::options::Run;
use crate::choices::Target;
use crate::console::say;
use crate::failure::{Failure, Status};
use crate::image::Image;
use crate::signals::Watch;

/// The cycles between two looks at the console and for Ctrl-C.
const SLICE: NonZeroU32 = NonZeroU32::new(200_000).unwrap();
/// A board's core stands still during a look, which takes milliseconds.
const BOARD_SLICE: NonZeroU32 = NonZeroU32::new(1 << 22).unwrap();

pub enum Code {
    /// The runtime finds its files.
    Som,
    Squeak(picmode_squeak::Image, Box<Settings>),
    Machine(Image),
}

impl Code {
    pub fn machine_code(&self) -> Option<&Image> {
        if let Code::Machine(image) = self { Some(image) } else { None }
    }
}

pub struct Program<'a> {
    pub arguments: &'a Run,
    pub code: &'a Code,
    pub watch: Watch,
}

/// What the host knows at the end of a run.
#[derive(Default)]
pub struct Host {
    pub statistics: Statistics,
    pub sites: Vec<SendSite>,
    pub profiler: Option<Profiler>,
    /// For a Squeak image.
    pub work: Option<Work>,
}

/// The program's standard output and standard error.
type Streams<'a> = (&'a mut dyn Write, &'a mut dyn Write);

/// A status that a process cannot have must not turn into success.
fn exit_status(status: impl TryInto<u8>) -> u8 {
    status.try_into().unwrap_or(u8::MAX)
}

impl Program<'_> {
    /// Finds wrong usage, such as a mistyped name, before any file is touched. The run reports other errors.
    pub fn check(&self, config: &Config) -> Result<(), Failure> {
        let model = || Engine::Model.machine(config, Default::default());
        let checked = match self.code {
            Code::Som => picmode_som::check(&mut *model()?, &self.options()?),
            Code::Squeak(image, _) => image.check(&mut *model()?, &self.options()?),
            Code::Machine(_) => Ok(()),
        };
        match checked.map_err(Failure::from) {
            Err(failure) if failure.status == Status::Usage => Err(failure),
            _ => Ok(()),
        }
    }

    pub fn execute(&self, machine: &mut dyn Machine, host: &mut Host, streams: Streams) -> Result<u8, Failure> {
        if let Code::Machine(image) = self.code {
            return self.run_image(machine, image, &mut host.statistics, streams.0);
        }
        let mut options = self.options()?;
        options.profiler = host.profiler.clone();
        let outcome = if let Code::Squeak(image, settings) = self.code {
            let ending = image.run(machine, &options, settings, streams.0);
            if let Some(path) = ending.refused {
                say(format_args!(
                    "the image was not allowed to write {}; --allow-write DIR allows more",
                    path.display()
                ));
            }
            host.work = Some(ending.work);
            ending.outcome
        } else {
            picmode_som::run(machine, &options, streams.0, streams.1)
        };
        (host.statistics, host.sites) = (outcome.statistics, outcome.sites);
        Ok(exit_status(outcome.result?))
    }

    fn slice(&self) -> NonZeroU32 {
        if self.arguments.engine == Some(Target::Board) { BOARD_SLICE } else { SLICE }
    }

    fn options(&self) -> Result<Options, Failure> {
        let arguments = self.arguments;
        let mut options = Options::new(&arguments.program[0]);
        options.arguments = arguments.program[1..].iter().map(|word| word.to_string_lossy().into_owned()).collect();
        options.classpath = arguments.classpath.iter().flat_map(std::env::split_paths).collect();
        options.heap_bytes = arguments.heap;
        arguments.axes.apply(&mut options).map_err(Failure::usage)?;
        options.collect_always = arguments.collect == "always";
        options.max_cycles = arguments.max_cycles;
        options.interruption = Some(Interruption { flag: self.watch.flag.clone(), period: self.slice() });
        options.dna.link = arguments.cable.link().unwrap_or(options.dna.link);
        arguments.optimising.apply(&mut options)?;
        Ok(options)
    }

    fn run_image(
        &self,
        machine: &mut dyn Machine,
        image: &Image,
        host: &mut Statistics,
        output: &mut dyn Write,
    ) -> Result<u8, Failure> {
        image.blocks.iter().try_for_each(|(address, bytes)| machine.write(*address, bytes))?;
        machine.jump(image.entry)?;
        let limit = self.arguments.max_cycles.unwrap_or(u64::MAX);
        while !self.watch.flag.load(Ordering::Relaxed) {
            let event =
                machine.run(limit.saturating_sub(machine.counters().core_time()).min(self.slice().get().into()));
            output.write_all(&machine.take_console()).and_then(|()| output.flush()).map_err(Failure::output)?;
            match event? {
                Event::Exit(status) => {
                    if status != 0 && image.tohost.is_some() {
                        say(format_args!("test {status} failed"));
                    }
                    return Ok(exit_status(status));
                }
                Event::HostCall(request) if image.tohost.is_some() => {
                    let problem =
                        format_args!("the program asked the host for {request:#x}, but tohost can only end it");
                    return Err(Failure::new(Status::Program, problem));
                }
                Event::HostCall(_) => host.host_calls += 1,
                Event::Budget if machine.counters().core_time() < limit => {}
                Event::Budget => {
                    let problem = format_args!("reached the limit of {limit} cycles{}", whereabouts(machine));
                    return Err(Failure::new(Status::Limit, problem));
                }
            }
        }
        Err(Failure::new(Status::Interrupted, format_args!("interrupted{}", whereabouts(machine))))
    }
}

/// As much of a backtrace as an image has. A board cannot tell.
fn whereabouts(machine: &mut dyn Machine) -> String {
    machine.save().map_or(String::new(), |state| format!("\n  at {}", state.pc()))
}
