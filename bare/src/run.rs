//! Runs a program until it ends or is stopped, and gives it its arguments and its input.

use std::io::Write;

use picmode_isa::{Cause, Reg};
use picmode_runtime::{Error as RunError, Options};
use picmode_sim::{Address, Debuggee, Event, Machine, MachineError};

use crate::{Error, Executable};

/// The symbols of two buffers. The first word of each is the number of bytes after it.
const ARGUMENTS: &str = "picmode_arguments";
const INPUT: &str = "picmode_input";

pub struct Ending {
    /// The program's exit status.
    pub result: Result<u32, Error>,
    pub host_calls: u64,
}

struct Bare<'m>(&'m mut dyn Machine);

impl Debuggee for Bare<'_> {
    fn machine(&mut self) -> &mut dyn Machine {
        self.0
    }
}

impl Executable {
    /// The address after the first word of the buffer `name`, and its bytes.
    fn buffer(&self, name: &str) -> Option<(Address, usize)> {
        let address = self.symbols.address(name)?;
        let word =
            |(start, bytes): &(Address, Vec<u8>)| bytes.get((address - *start) as usize..)?.first_chunk().copied();
        Some((address + 4, u32::from_le_bytes(self.blocks.iter().rev().find_map(word)?) as usize))
    }

    /// `argc`, then `argv` with its null pointer, then the strings.
    fn arguments(&self, options: &Options) -> Result<Option<(Address, Vec<u8>)>, Error> {
        let Some((start, room)) = self.buffer(ARGUMENTS) else {
            let problem =
                format!("the program takes no arguments, since it defines no {ARGUMENTS}; options go before FILE");
            return if options.arguments.is_empty() { Ok(None) } else { Err(Error::Usage(problem)) };
        };
        let name = options.program.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let (count, mut strings) = (options.arguments.len() as u32 + 1, Vec::new());
        let mut words = vec![count];
        for word in std::iter::once(&name).chain(&options.arguments) {
            words.push((start + 4 * (count + 2) + strings.len() as u32).0);
            strings.extend(word.bytes().chain([0]));
        }
        let bytes = Vec::from_iter(words.into_iter().chain([0]).flat_map(u32::to_le_bytes).chain(strings));
        match bytes.len() {
            needed if needed > room => {
                Err(Error::Usage(format!("the arguments need {needed} bytes, and {ARGUMENTS} has {room}")))
            }
            _ => Ok(Some((start, bytes))),
        }
    }

    /// Finds what would keep the program from starting.
    pub fn check(&self, options: &Options) -> Result<(), Error> {
        self.arguments(options).map(drop)
    }

    /// Of `options`, it uses the program's name, the arguments, the limit, the terminal and the instruments.
    pub fn run(&self, machine: &mut dyn Machine, options: &Options, output: &mut dyn Write) -> Ending {
        let mut host_calls = 0;
        let result = self.start(machine, options).and_then(|()| self.serve(machine, options, output, &mut host_calls));
        Ending { result, host_calls }
    }

    fn start(&self, machine: &mut dyn Machine, options: &Options) -> Result<(), Error> {
        for symbol in &self.symbols.spans {
            let (range, name) = (|| symbol.range.clone(), &symbol.name);
            if symbol.is_code {
                machine.name_code(range(), name);
                options.profiler.iter().for_each(|profiler| profiler.name_function(range(), name));
            }
            options.profiler.iter().filter(|_| symbol.is_data).for_each(|profiler| profiler.name_data(range(), name));
        }
        let arguments = self.arguments(options)?;
        self.blocks.iter().chain(&arguments).try_for_each(|(address, bytes)| machine.write(*address, bytes))?;
        Ok(machine.jump(self.entry)?)
    }

    fn serve(
        &self,
        machine: &mut dyn Machine,
        options: &Options,
        output: &mut dyn Write,
        calls: &mut u64,
    ) -> Result<u32, Error> {
        let (limit, input) = (options.max_cycles.unwrap_or(u64::MAX), self.buffer(INPUT));
        let slice = options.interruption.as_ref().map_or(1 << 20, |it| it.period.get().into());
        while !options.is_interrupted() {
            let budget = limit.saturating_sub(machine.counters().core_time()).min(slice);
            let event = match &options.debugger {
                Some(debugger) => debugger.run(&mut Bare(machine), budget),
                None => machine.run(budget),
            };
            output.write_all(&machine.take_console()).and_then(|()| output.flush()).map_err(RunError::Output)?;
            match event.map_err(|error| self.locate(machine, error))? {
                Event::Exit(status) => return Ok(status),
                Event::HostCall(request) if self.tohost().is_some() => {
                    let problem = format!("the program asked the host for {request:#x}, but tohost can only end it");
                    return Err(Error::Program(problem));
                }
                Event::HostCall(request) => {
                    *calls += 1;
                    if let Some(buffer) = input.filter(|&(start, _)| start == Address(request) + 4) {
                        read_input(machine, options, buffer)?;
                    }
                }
                Event::Budget if machine.counters().core_time() < limit => {}
                Event::Budget => {
                    let problem = format!("reached the limit of {limit} cycles{}", self.whereabouts(machine));
                    return Err(RunError::Limit(problem).into());
                }
            }
        }
        Err(Error::Interrupted(self.whereabouts(machine)))
    }

    fn whereabouts(&self, machine: &mut dyn Machine) -> String {
        machine.pc().map_or(String::new(), |pc| format!("\n  at {pc}{}", self.symbols.describe(pc)))
    }

    /// Adds the function and the line of a fault.
    fn locate(&self, machine: &mut dyn Machine, error: MachineError) -> Error {
        let place = match error {
            MachineError::UnhandledTrap { trap, .. } if trap.cause == Cause::FetchFault => {
                let link = machine.hart().map(|hart| Address(hart.registers[Reg::RA.index()].wrapping_sub(4)));
                link.map_or(String::new(), |call| self.symbols.describe(call).replacen("at", "after the call at", 1))
            }
            MachineError::UnhandledTrap { pc, .. } | MachineError::Software { pc, .. } => self.symbols.describe(pc),
            _ => return error.into(),
        };
        Error::Program(format!("{error}{place}"))
    }
}

/// Leaves a count in the buffer, and then so many bytes.
fn read_input(machine: &mut dyn Machine, options: &Options, (start, room): (Address, usize)) -> Result<(), Error> {
    let line = options.ask(|terminal| terminal.read_line(room.saturating_sub(4)))?;
    Ok(machine.write(start, &[&(line.len() as u32).to_le_bytes()[..], &line].concat())?)
}
