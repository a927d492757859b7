//! The golden model: `docs/isa.md` as a program. It shares the instruction table with the core, and no execution logic.
//!
//! Invariant: events and interrupts are looked at only in normal mode, and only once `attention` is reached. Whatever
//! could make one due sets `attention` to zero.

mod csrs;
mod execute;
mod float;
mod ieee;
mod memory;
mod witness;

use std::ops::Range;

use picmode_isa::pic::Type;
use picmode_isa::{Cause, Reg, csr};

use self::csrs::Csrs;
use self::memory::Memory;
use self::witness::{Operands, Recorder, Unobserved};
use crate::board::Board;
use crate::monitor::Monitor;
use crate::{Address, Config, Counters, Event, Hart, Machine, MachineError, Options, Retired, Snapshot};

/// A machine that executes instructions by the specification, one a cycle.
pub struct Model {
    config: Config,
    pc: Address,
    registers: [u32; 32],
    floats: [u64; 32],
    /// The low word of an `fld` or `fsd` whose first half has been the last step.
    halfway: Option<u32>,
    line: Line,
    csrs: Csrs,
    memory: Memory,
    monitor: Monitor,
    counters: Counters,
    /// The count of instructions at which free running must pause.
    attention: u64,
}

/// The running line, as indices of decoded slots. The model is in normal mode when `next == end`.
#[derive(Default)]
struct Line {
    ty: Type,
    start: u32,
    next: u32,
    end: u32,
    /// Where normal mode goes on after it.
    resume: Address,
    annul_next: bool,
}

impl Model {
    pub fn new(config: &Config) -> Result<Model, MachineError> {
        Model::with_options(config, Options::default())
    }

    pub fn with_options(config: &Config, mut options: Options) -> Result<Model, MachineError> {
        config.validate()?;
        Ok(Model {
            config: config.clone(),
            pc: Address(config.start()),
            registers: [0; 32],
            floats: [0; 32],
            halfway: None,
            line: Line::default(),
            csrs: Csrs::default(),
            memory: Memory::new(config, Board::new(config, &options.bus_errors)),
            monitor: Monitor::new(&mut options),
            counters: Counters::default(),
            attention: 0,
        })
    }

    #[inline]
    fn in_line(&self) -> bool {
        self.line.next != self.line.end
    }

    /// Whether the next step follows without an interrupt or a halt: in a line, or after the first half of an access.
    #[inline]
    pub(crate) fn must_go_on(&self) -> bool {
        self.in_line() || self.halfway.is_some()
    }

    /// The bits of `mip` that would be taken as an interrupt.
    fn enabled_interrupts(&self) -> u32 {
        if self.csrs.status & csr::MSTATUS_MIE != 0 { self.csrs.enabled } else { 0 }
    }

    fn due_interrupt(&self) -> Option<Cause> {
        match self.memory.board.devices.pending(self.counters.instructions) & self.enabled_interrupts() {
            0 => None,
            csr::TIMER => Some(Cause::TimerInterrupt),
            _ => Some(Cause::ExternalInterrupt),
        }
    }

    fn run_unobserved(&mut self) -> Result<(), Box<MachineError>> {
        while self.counters.instructions < self.attention {
            self.step_normal(&mut Unobserved)?;
            while self.in_line() {
                self.step_slot(&mut Unobserved)?;
            }
        }
        Ok(())
    }

    /// Takes one step, or else `interrupt`, and shows it to the monitor.
    fn step_observed(&mut self, interrupt: Option<Cause>) -> Result<(), MachineError> {
        let clock = self.counters.instructions;
        let mut recorder = Recorder::new(None);
        self.take_step(interrupt, &mut recorder).map_err(|error| *error)?;
        self.monitor.see(clock, &recorder.step, &mut self.memory.board.devices)
    }

    /// Whether a core in this state may take the interrupt `cause`.
    pub(crate) fn accepts(&self, cause: Cause) -> bool {
        !self.must_go_on() && self.enabled_interrupts() & 1 << (cause.code() & 31) != 0
    }

    /// Takes the step that a core reported as `leader`. From that come only an interrupt's arrival and the values of
    /// counters, `mip` and devices.
    #[inline]
    pub(crate) fn follow(&mut self, leader: &Retired) -> Result<(Retired, Operands), Box<MachineError>> {
        let mut recorder = Recorder::new(Some(leader));
        self.take_step(leader.trap.map(|trap| trap.cause).filter(|cause| cause.is_interrupt()), &mut recorder)?;
        Ok((recorder.step, recorder.operands))
    }

    /// Drops a follower's events and output, for which the leader's stand, and gives the hash of its device stores.
    pub(crate) fn drain_devices(&mut self) -> u64 {
        let devices = &mut self.memory.board.devices;
        devices.events.clear();
        devices.console.clear();
        devices.history
    }

    /// Whether a store that misses takes its line without fetching it.
    #[inline]
    pub(crate) fn claims(&self) -> bool {
        self.csrs.cache & csr::MCACHE_CLAIM != 0
    }

    pub(crate) fn register(&self, register: Reg) -> u32 {
        self.registers[register.index()]
    }

    pub(crate) fn ram(&self) -> &[u32] {
        &self.memory.board.ram
    }

    fn hart_state(&self) -> Hart {
        let csrs = Hart::csrs_of(&self.config).filter_map(|csr| Some((csr, self.read_csr(csr)?))).collect();
        Hart { pc: self.pc, registers: self.registers, csrs, floats: self.floats, fcsr: self.csrs.float }
    }
}

impl Machine for Model {
    fn config(&self) -> &Config {
        &self.config
    }

    fn read(&mut self, address: Address, bytes: &mut [u8]) -> Result<(), MachineError> {
        self.memory.board.read(address, bytes)
    }

    fn write(&mut self, address: Address, bytes: &[u8]) -> Result<(), MachineError> {
        self.memory.host_write(address, bytes)
    }

    fn jump(&mut self, pc: Address) -> Result<(), MachineError> {
        self.monitor.jump(pc, &mut self.memory.board.devices)?;
        self.pc = pc;
        self.line = Line::default();
        Ok(())
    }

    fn run(&mut self, budget: u64) -> Result<Event, MachineError> {
        let deadline = self.counters.instructions.saturating_add(budget);
        loop {
            while self.must_go_on() {
                self.step_observed(None)?;
            }
            let clock = self.counters.instructions;
            let devices = &mut self.memory.board.devices;
            if let Some(event) = devices.next_event() {
                return Ok(event);
            }
            if clock >= deadline {
                return Ok(Event::Budget);
            }
            let scheduled = self.monitor.raise_interrupts(clock, devices);
            self.attention = deadline.min(scheduled).min(devices.timer_due(clock).unwrap_or(u64::MAX));
            let interrupt = self.due_interrupt();
            if interrupt.is_some() || self.monitor.wants_steps() {
                self.step_observed(interrupt)?;
            } else {
                self.run_unobserved().map_err(|error| *error)?;
            }
        }
    }

    fn step(&mut self) -> Result<Event, MachineError> {
        if self.memory.board.devices.events.is_empty() {
            self.monitor.raise_interrupts(self.counters.instructions, &mut self.memory.board.devices);
            self.step_observed(self.due_interrupt())?;
        }
        self.run(0)
    }

    fn pc(&mut self) -> Result<Address, MachineError> {
        Ok(self.pc)
    }

    fn hart(&mut self) -> Result<Hart, MachineError> {
        Ok(self.hart_state())
    }

    fn set_hart(&mut self, hart: &Hart) -> Result<(), MachineError> {
        self.monitor.forget_trap();
        (self.pc, self.line) = (hart.pc, Line::default());
        (self.registers, self.floats, self.csrs.float) = (hart.registers, hart.floats, hart.fcsr);
        for &(csr, value) in &hart.csrs {
            self.write_csr(csr, value, self.counters.instructions);
        }
        Ok(())
    }

    fn interrupt(&mut self) {
        self.memory.board.devices.external = true;
    }

    fn wait(&mut self, cycles: u64) {
        self.charge(cycles);
        self.memory.board.devices.wait(cycles);
    }

    fn charge(&mut self, cycles: u64) {
        self.counters.waited = self.counters.waited.saturating_add(cycles);
    }

    fn counters(&self) -> Counters {
        self.counters
    }

    fn name_code(&mut self, code: Range<Address>, name: &str) {
        self.monitor.names.insert(code, name);
    }

    fn take_console(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.memory.board.devices.console)
    }

    fn save(&mut self) -> Result<Snapshot, MachineError> {
        Ok(Snapshot::new(&self.config, &self.memory.board, self.counters.instructions, self.hart_state()))
    }

    fn restore(&mut self, snapshot: &Snapshot) -> Result<(), MachineError> {
        snapshot.restore_board(&self.config, &mut self.memory.board, self.counters.instructions)?;
        self.memory.forget_everything();
        self.set_hart(&snapshot.hart)
    }
}
