//! Runs a SOM program, a Squeak image or machine code on a machine, until it ends or is stopped.

use std::io::Write;
use std::num::NonZeroU32;
use std::rc::Rc;

use picmode_bare::Executable;
use picmode_runtime::profile::Profiler;
use picmode_runtime::{Interruption, Options, SendSite, Statistics, Terminal};
use picmode_sim::{Address, CodeNames, Config, Debugger, Engine, Machine};
use picmode_squeak::{Settings, Work};

use super::options::Run;
use crate::choices::Target;
use crate::console::say;
use crate::failure::{Failure, Status};
use crate::signals::Watch;

/// The cycles between two looks at the console and for Ctrl-C.
const SLICE: NonZeroU32 = NonZeroU32::new(200_000).unwrap();
/// A board's core stands still during a look, which takes milliseconds.
const BOARD_SLICE: NonZeroU32 = NonZeroU32::new(1 << 22).unwrap();

pub enum Code {
    /// The runtime finds its files.
    Som(picmode_som::Settings),
    Squeak(picmode_squeak::Image, Box<Settings>),
    Machine(Executable),
}

impl Code {
    pub fn tohost(&self) -> Option<Address> {
        if let Code::Machine(program) = self { program.tohost() } else { None }
    }
}

pub struct Program<'a> {
    pub arguments: &'a Run,
    pub code: &'a Code,
    pub watch: Watch,
}

/// What the host has for a run, and knows at its end.
#[derive(Default)]
pub struct Host {
    pub statistics: Statistics,
    pub sites: Vec<SendSite>,
    pub profiler: Option<Profiler>,
    pub debugger: Option<Rc<dyn Debugger>>,
    pub names: Option<CodeNames>,
    pub terminal: Option<Rc<dyn Terminal>>,
    pub has_written_files: bool,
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
            Code::Som(settings) => picmode_som::check(&mut *model()?, &self.options()?, settings),
            Code::Squeak(image, _) => image.check(&mut *model()?, &self.options()?),
            Code::Machine(program) => return Ok(program.check(&self.options()?)?),
        };
        match checked.map_err(Failure::from) {
            Err(failure) if failure.status == Status::Usage => Err(failure),
            _ => Ok(()),
        }
    }

    pub fn execute(&self, machine: &mut dyn Machine, host: &mut Host, streams: Streams) -> Result<u8, Failure> {
        let mut options = self.options()?;
        (options.profiler, options.debugger) = (host.profiler.clone(), host.debugger.clone());
        (options.names, options.terminal) = (host.names.clone(), host.terminal.clone());
        let outcome = match self.code {
            Code::Machine(program) => {
                let ending = program.run(machine, &options, streams.0);
                host.statistics.host_calls = ending.host_calls;
                let status = ending.result?;
                if status != 0 && program.tohost().is_some() {
                    say(format_args!("test {status} failed"));
                }
                return Ok(exit_status(status));
            }
            Code::Squeak(image, settings) => {
                let ending = image.run(machine, &options, settings, streams.0);
                if let Some(path) = ending.refused {
                    let advice = "--allow-write DIR allows more";
                    say(format_args!("the image was not allowed to write {}; {advice}", path.display()));
                }
                host.work = Some(ending.work);
                ending.outcome
            }
            Code::Som(settings) => {
                let ending = picmode_som::run_with(machine, &options, settings, streams.0, streams.1);
                host.has_written_files = ending.has_written_files;
                ending.outcome
            }
        };
        (host.statistics, host.sites) = (outcome.statistics, outcome.sites);
        Ok(exit_status(outcome.result?))
    }

    fn slice(&self) -> NonZeroU32 {
        if self.arguments.engine == Some(Target::Board) { BOARD_SLICE } else { SLICE }
    }

    fn options(&self) -> Result<Options, Failure> {
        let arguments = self.arguments;
        let mut options = Options::new(arguments.file());
        options.arguments = arguments.program.iter().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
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
}
