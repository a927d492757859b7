//! One program with all that decides how it runs. Invariant: `picmode run` with [`Case::save`]'s options repeats it
//! cycle for cycle, because each run has a new machine and loads the program as that command does.

use std::fmt;
use std::num::ParseIntError;
use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

use picmode_isa::{AssembleError, Program};
use picmode_sim::{Address, Config, Counters, Engine, Event, MachineError, Options};

use crate::Error;

/// The cycles at which the external interrupt is raised, written `FIRST` or `FIRST:STEP:COUNT`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pulses {
    pub(crate) first: u64,
    pub(crate) step: u64,
    pub(crate) count: u64,
}

impl Pulses {
    const MOST: u64 = 1 << 20;
}

impl FromStr for Pulses {
    type Err = String;

    fn from_str(text: &str) -> Result<Pulses, String> {
        match text.split(':').map(str::parse).collect::<Result<Vec<u64>, ParseIntError>>().as_deref() {
            Ok(&[first]) => Ok(Pulses { first, step: 0, count: 1 }),
            Ok(&[first, step, count @ ..=Pulses::MOST]) => Ok(Pulses { first, step, count }),
            _ => Err(format!("expected CYCLE, or FIRST:STEP:COUNT with a count up to {}", Pulses::MOST)),
        }
    }
}

impl fmt::Display for Pulses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.first, self.step, self.count)
    }
}

/// What is done to a core from outside while it runs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Disturbances {
    pub interrupts: Vec<Pulses>,
    /// The seed of random stalls on the bus.
    pub stalls: Option<u64>,
    pub bus_errors: Vec<Range<Address>>,
}

impl Disturbances {
    pub fn apply(&self, options: &mut Options) {
        let cycles =
            |&Pulses { first, step, count }| (0..count).map(move |n| step.saturating_mul(n).saturating_add(first));
        options.interrupts = self.interrupts.iter().flat_map(cycles).collect();
        options.stalls = self.stalls;
        options.bus_errors = self.bus_errors.clone();
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub config: Config,
    /// Assembly text, one statement to a line.
    pub source: String,
    pub disturbances: Disturbances,
}

/// How a run ended.
pub(crate) struct Outcome {
    pub counters: Counters,
    /// Whether the program ended within its limit.
    pub ended: Result<bool, MachineError>,
}

impl Case {
    pub(crate) fn assemble(&self) -> Result<Program, AssembleError> {
        picmode_isa::assemble("the random program", &self.source, self.config.ram_base)
    }

    /// Runs `program`, which is this case's source, in lockstep.
    pub(crate) fn run(&self, program: &Program, mut options: Options, limit: u64) -> Result<Outcome, MachineError> {
        self.disturbances.apply(&mut options);
        options.check_speed = true;
        let mut machine = Engine::Lockstep.machine(&self.config, options)?;
        let mut run = || {
            machine.write(Address(program.origin), &program.bytes)?;
            machine.jump(Address(program.entry()))?;
            loop {
                match machine.run(limit.saturating_sub(machine.counters().core_time()))? {
                    Event::HostCall(_) => {}
                    Event::Exit(_) => return Ok(true),
                    Event::Budget => return Ok(false),
                }
            }
        };
        Ok(Outcome { ended: run(), counters: machine.counters() })
    }

    /// Writes `stem.s` and `stem.toml`, and gives the command that replays them. `more` are further options.
    pub(crate) fn save(&self, stem: &Path, more: &[String]) -> Result<String, Error> {
        let [source, config] = ["s", "toml"].map(|extension| stem.with_extension(extension));
        let Disturbances { interrupts, stalls, bus_errors } = &self.disturbances;
        let mut options = vec![("--config", config.display().to_string()), ("--check", "speed".to_owned())];
        options.extend(interrupts.iter().map(|pulses| ("--interrupts", pulses.to_string())));
        options.extend(stalls.map(|seed| ("--stalls", seed.to_string())));
        options.extend(bus_errors.iter().map(|range| ("--bus-errors", format!("{}..{}", range.start, range.end))));
        let mut words = vec!["picmode".to_owned(), "run".to_owned()];
        words.extend(options.into_iter().flat_map(|(option, value)| [option.to_owned(), value]));
        words.extend(more.iter().cloned().chain([source.display().to_string()]));
        let command = shlex::Quoter::new().allow_nul(true).join(words.iter().map(String::as_str)).unwrap_or_default();
        crate::write(&config, &self.config.to_toml())?;
        crate::write(&source, &format!("# {}\n\n{}", command.replace('\n', " "), self.source))?;
        Ok(command)
    }
}
