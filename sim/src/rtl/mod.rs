//! The core's Verilog under Verilator, alone or in lockstep with the golden model.
//!
//! Invariant: the core halts only for an event or when the host needs it to, never for a budget. So how a run is cut
//! into calls of `run` changes no cycle count. Cycles in which the core is halted do not count.

mod branch_tags;
mod build;
mod bus;
mod inside;
mod lockstep;
mod rvfi;
mod speed;
mod stepping;
mod stub;
mod timed;
mod verilated;

use std::ops::Range;

use picmode_isa::{Op, csr};

pub use self::build::Verilator;
use self::bus::Bus;
use self::lockstep::{History, PAGE_BYTES};
use self::rvfi::Rvfi;
use self::speed::Speed;
use self::stub::Exchange;
use self::timed::Timed;
use self::verilated::{Ports, Source, Verilated};
use crate::board::Board;
use crate::devices::HOST;
use crate::monitor::Monitor;
use crate::{
    Activity, Address, Config, Counters, Event, HardwareCounters, Hart, Machine, MachineError, Model, Options, Probe,
    Snapshot, Watcher,
};

/// Cycles after a halt or a jump in which the last steps are reported and the interrupt lines settle.
const SETTLING_CYCLES: u32 = 3;

pub(crate) struct Rtl {
    config: Config,
    core: Verilated,
    ports: Ports,
    bus: Bus,
    board: Board,
    monitor: Monitor,
    /// The follower in lockstep.
    model: Option<Model>,
    counters: Counters,
    hardware: HardwareCounters,
    history: History,
    /// The lines that stores have taken without a fetch.
    claims: u64,
    rvfi: Rvfi,
    speed: Option<Speed>,
    timed: Timed,
    /// A load from outside RAM that the bus has seen, and the next step must account for.
    device_load: Option<Address>,
    replay: Vec<String>,
    probe: Option<Probe>,
    watcher: Option<Watcher>,
    /// The program traps for ever, so its steps are no longer followed. Its registers can still be read.
    has_crashed: bool,
    activity: Activity,
    /// The cycles whose waves are written.
    window: Range<u64>,
    /// In lockstep, for each page of RAM, whether a step or the bus has stored to it.
    stored_pages: Vec<bool>,
    /// The PC of the next step.
    pc: Address,
    /// Whether the core is halted and has reported every step.
    parked: bool,
    /// For each cache set, whether it has been evicted since the core halted.
    evicted: Vec<bool>,
    stub: Option<Exchange>,
    /// The cycle of the last step.
    last_step: u64,
    /// More cycles than any instruction takes: the slowest is a `fence.i` that writes the whole data cache back.
    patience: u64,
}

impl Rtl {
    pub fn new(config: &Config, mut options: Options, lockstep: bool) -> Result<Rtl, MachineError> {
        config.validate()?;
        let source = match options.verilog.take() {
            Some(verilog) => Source::Verilog(verilog),
            None if options.check_speed && options.code_coverage.is_none() => Source::WithAssertions(config.clone()),
            None => Source::Configured(config.clone()),
        };
        let follower = Options { bus_errors: options.bus_errors.clone(), ..Options::default() };
        let way_bytes = (config.icache_bytes / config.icache_ways).max(config.dcache_bytes / config.dcache_ways);
        let slowest_word = u64::from(config.memory_latency + config.memory_row_miss + 16);
        let pages = config.memories().map(|region| (region.bytes / PAGE_BYTES) as usize).sum();
        let mut rtl = Rtl {
            config: config.clone(),
            core: Verilated::new(source, &options)?,
            ports: Ports { reset: 1, halt: 1, debug_address: options.strap, ..Ports::default() },
            bus: Bus::new(options.stalls),
            board: Board::new(config, &options.bus_errors),
            monitor: Monitor::new(&mut options),
            model: lockstep.then(|| Model::with_options(config, follower)).transpose()?,
            counters: Counters::default(),
            hardware: HardwareCounters::default(),
            history: History::default(),
            claims: 0,
            rvfi: Rvfi::default(),
            speed: options.check_speed.then(|| Speed::new(config)),
            timed: Timed::default(),
            device_load: None,
            replay: options.replay,
            probe: options.probe,
            watcher: None,
            has_crashed: false,
            activity: Activity::default(),
            window: options.vcd_window.unwrap_or(0..u64::MAX),
            stored_pages: vec![false; if lockstep { pages } else { 0 }],
            pc: Address(config.start()),
            parked: false,
            evicted: vec![true; (way_bytes / config.cache_line_bytes) as usize],
            stub: None,
            last_step: 0,
            patience: 100_000 + u64::from(config.dcache_bytes / 4 + 256) * slowest_word,
        };
        for _ in 0..4 {
            rtl.clock()?;
        }
        rtl.ports.reset = 0;
        rtl.park()?;
        rtl.watcher = options.watcher;
        rtl.timed.start(std::mem::take(&mut rtl.hardware));
        Ok(rtl)
    }

    #[inline(always)]
    fn clock(&mut self) -> Result<(), MachineError> {
        let ticked = self.core.tick(&mut self.ports);
        ticked.map_err(|name| self.divergence(&format!("the assertion {} fails", name.to_string_lossy())))
    }

    /// One clock cycle: answers the core's outputs, and takes in those of the next cycle.
    #[inline(always)]
    fn tick(&mut self) -> Result<(), MachineError> {
        if !self.bus.is_quiet(&self.ports) {
            self.serve_bus()?;
        }
        let ran = u64::from(self.ports.halted == 0);
        let pending = if self.stub.is_none() { self.board.devices.pending(self.hardware.cycles) } else { 0 };
        if pending != self.timed.levels {
            self.ports.timer_interrupt = u32::from(pending & csr::TIMER != 0);
            self.ports.external_interrupt = u32::from(pending & csr::EXTERNAL != 0);
            if pending & !self.timed.levels != 0 {
                self.activity.interrupt_raised = Some(self.hardware.cycles);
            }
            self.timed.drive(pending, self.hardware.cycles);
        }
        self.clock()?;

        let stepped = self.ports.rvfi_valid | self.ports.interrupt_taken != 0;
        if let Some(stub) = &mut self.stub {
            stub.cycles += ran;
            stub.retired_at.extend(stepped.then_some(stub.cycles));
            self.timed.unseen.add(self.ports.events);
            self.timed.mcycle = None;
            return if stepped && !self.has_crashed { self.follow_rvfi() } else { Ok(()) };
        }
        self.hardware.cycles += ran;
        self.activity.events |= self.ports.events;
        self.hardware.add(self.ports.events);
        if self.watcher.is_some() && ran != 0 {
            self.show_cycle()?;
        }
        if stepped && !self.has_crashed {
            self.last_step = self.hardware.cycles;
            self.retire().inspect_err(|error| self.note_failure(error))?;
        }
        Ok(())
    }

    #[cold]
    fn note_failure(&mut self, error: &MachineError) {
        if matches!(error, MachineError::UnhandledTrap { .. }) {
            (self.has_crashed, self.model) = (true, None);
        }
    }

    fn serve_bus(&mut self) -> Result<(), MachineError> {
        (self.ports.wb_ack, self.ports.wb_err) = (0, 0);
        // A core that takes data without an acknowledge must not find the right word there.
        self.ports.wb_dat_r = 0xdead_beef;
        match self.bus.answers(&self.ports, &self.config) {
            Ok(true) => {}
            Ok(false) => return Ok(()),
            Err(rule) => return Err(self.divergence(&format!("on the bus at {}, {rule}", Address(self.ports.wb_adr)))),
        }
        let (address, store) = (Address(self.ports.wb_adr), self.ports.wb_we != 0);
        if store {
            self.activity.wrote_back |= self.ports.wb_cti != 0;
            self.note_store(address);
        }
        let ports = &mut self.ports;
        let answer = match self.stub.as_mut().filter(|_| address == HOST) {
            Some(stub) if store => {
                stub.from_core.push(ports.wb_dat_w);
                ports.halt |= u32::from(stub.from_core.len() == stub.stores);
                Some(0)
            }
            Some(stub) => stub.to_core.pop_front(),
            None if store => {
                let events = self.board.devices.events.len();
                let stored = self.board.store(address, ports.wb_sel as u8, ports.wb_dat_w);
                ports.halt |= u32::from(self.board.devices.events.len() > events);
                stored.map(|()| 0)
            }
            None => {
                self.device_load = self.board.offset(address).is_none().then_some(address);
                self.board.load(address, self.hardware.cycles)
            }
        };
        match answer {
            Some(word) => (ports.wb_ack, ports.wb_dat_r) = (1, word),
            None => {
                ports.wb_err = 1;
                self.bus.failed();
            }
        }
        Ok(())
    }

    /// Runs until the core has done `what`.
    fn tick_until(&mut self, what: &str, done: impl Fn(&Rtl) -> bool) -> Result<(), MachineError> {
        for _ in 0..self.patience {
            if done(self) {
                return Ok(());
            }
            self.tick()?;
        }
        Err(self.divergence(&format!("the core did not {what} within {} cycles", self.patience)))
    }

    fn settle(&mut self) -> Result<(), MachineError> {
        (0..SETTLING_CYCLES).try_for_each(|_| self.tick())
    }

    fn park(&mut self) -> Result<(), MachineError> {
        if !self.parked {
            self.ports.halt = 1;
            self.tick_until("halt", |rtl| rtl.ports.halted & rtl.ports.debug_ready != 0)?;
            self.settle()?;
            self.parked = true;
            if Address(self.ports.rvfi_pc_rdata) != self.pc && self.model.is_some() && self.stub.is_none() {
                return Err(self.divergence("rvfi_pc_rdata is not the PC at which the core has halted"));
            }
            self.compare_halted()?;
        }
        Ok(())
    }

    fn resume(&mut self) -> Result<(), MachineError> {
        if std::mem::take(&mut self.parked) {
            if let Some(speed) = self.speed.as_mut().filter(|_| self.evicted.contains(&true)) {
                speed.forget();
            }
            self.evicted.fill(false);
            self.ports.halt = 0;
            self.tick_until("resume", |rtl| rtl.ports.halted == 0)?;
        }
        Ok(())
    }

    /// Gives the halted core one pulse of a debug input, and waits until it has done the work.
    fn debug(&mut self, address: Address, input: fn(&mut Ports) -> &mut u32) -> Result<(), MachineError> {
        self.ports.debug_address = address.0;
        *input(&mut self.ports) = 1;
        self.tick()?;
        *input(&mut self.ports) = 0;
        self.tick_until("finish a debug request", |rtl| rtl.ports.debug_ready != 0)
    }

    fn set_pc(&mut self, pc: Address) -> Result<(), MachineError> {
        self.pc = pc;
        self.debug(pc, |ports| &mut ports.debug_jump)?;
        self.settle()
    }

    /// Halts the core and takes these bytes out of its caches, so that the host can use them in RAM.
    fn expose(&mut self, address: Address, length: usize) -> Result<(), MachineError> {
        self.board.span(address, length)?;
        self.park()?;
        let span = address.0 as usize..address.0 as usize + length;
        let (line_bytes, sets) = (self.config.cache_line_bytes as usize, self.evicted.len());
        for line in (span.start / line_bytes..span.end.div_ceil(line_bytes)).take(sets) {
            if !std::mem::replace(&mut self.evicted[line % sets], true) {
                self.debug(Address((line * line_bytes) as u32), |ports| &mut ports.debug_evict)?;
            }
        }
        Ok(())
    }

    fn expose_everything(&mut self) -> Result<(), MachineError> {
        let regions = Vec::from_iter(self.config.memories());
        regions.into_iter().try_for_each(|region| self.expose(Address(region.base), region.bytes as usize))
    }

    fn run_until(&mut self, deadline: u64) -> Result<(), MachineError> {
        while self.hardware.cycles < deadline && self.board.devices.events.is_empty() {
            let clock = self.hardware.cycles;
            if clock.saturating_sub(self.last_step) >= self.patience {
                return Err(self.divergence(&format!("the core retired nothing for {} cycles", self.patience)));
            }
            let interrupt = self.monitor.raise_interrupts(clock, &mut self.board.devices);
            self.core.record(self.window.contains(&clock), clock);
            let window_edge = [self.window.start, self.window.end].into_iter().find(|&edge| edge > clock);
            self.resume()?;
            for _ in self.hardware.cycles
                ..deadline.min(interrupt).min(window_edge.unwrap_or(u64::MAX)).min(clock + self.patience)
            {
                self.tick()?;
                if !self.board.devices.events.is_empty() {
                    return self.park();
                }
            }
            if self.hardware.cycles == clock {
                return Err(self.divergence("the core halted without being asked to"));
            }
        }
        Ok(())
    }
}

impl Machine for Rtl {
    fn config(&self) -> &Config {
        &self.config
    }

    fn read(&mut self, address: Address, bytes: &mut [u8]) -> Result<(), MachineError> {
        self.expose(address, bytes.len())?;
        self.board.read(address, bytes)?;
        let Some(model) = &mut self.model else { return Ok(()) };
        let mut expected = vec![0; bytes.len()];
        model.read(address, &mut expected)?;
        self.compare_memory(address, bytes, &expected)
    }

    fn write(&mut self, address: Address, bytes: &[u8]) -> Result<(), MachineError> {
        self.expose(address, bytes.len())?;
        self.board.write(address, bytes)?;
        self.model.as_mut().map_or(Ok(()), |model| model.write(address, bytes))
    }

    fn jump(&mut self, pc: Address) -> Result<(), MachineError> {
        self.park()?;
        self.monitor.jump(pc, &mut self.board.devices)?;
        self.set_pc(pc)?;
        self.model.as_mut().map_or(Ok(()), |model| model.jump(pc))
    }

    fn run(&mut self, budget: u64) -> Result<Event, MachineError> {
        self.run_until(self.hardware.cycles.saturating_add(budget))?;
        let event = self.board.devices.next_event().unwrap_or(Event::Budget);
        if matches!(event, Event::Exit(_)) {
            self.compare_stored_pages()?;
        }
        self.core.flush()?;
        Ok(event)
    }

    fn step(&mut self) -> Result<Event, MachineError> {
        self.park()?;
        if self.board.devices.events.is_empty() {
            self.let_one_pass()?;
        }
        self.run(0)
    }

    fn pc(&mut self) -> Result<Address, MachineError> {
        self.park().map(|()| self.pc)
    }

    fn hart(&mut self) -> Result<Hart, MachineError> {
        self.park()?;
        self.read_hart()
    }

    fn set_hart(&mut self, hart: &Hart) -> Result<(), MachineError> {
        self.park()?;
        self.monitor.forget_trap();
        self.model.as_mut().map_or(Ok(()), |model| model.set_hart(hart))?;
        self.write_hart(hart, Op::Fence)
    }

    fn interrupt(&mut self) {
        self.board.devices.external = true;
    }

    fn wait(&mut self, cycles: u64) {
        self.charge(cycles);
        self.board.devices.wait(cycles);
    }

    fn charge(&mut self, cycles: u64) {
        self.counters.waited = self.counters.waited.saturating_add(cycles);
    }

    fn counters(&self) -> Counters {
        Counters { hardware: Some(self.hardware), ..self.counters }
    }

    fn name_code(&mut self, code: Range<Address>, name: &str) {
        self.monitor.names.insert(code, name);
    }

    fn take_console(&mut self) -> Vec<u8> {
        if let Some(model) = &mut self.model {
            model.drain_devices();
        }
        std::mem::take(&mut self.board.devices.console)
    }

    fn save(&mut self) -> Result<Snapshot, MachineError> {
        self.expose_everything()?;
        let hart = self.read_hart()?;
        let snapshot = Snapshot::new(&self.config, &self.board, self.hardware.cycles, hart);
        let expected = self.model.as_mut().map(Model::save).transpose()?;
        match expected.and_then(|expected| snapshot.difference(&expected, &self.board)) {
            Some((name, core, model)) => {
                Err(self.divergence(&format!("{name} differs: the core has {core:#010x}, the model {model:#010x}")))
            }
            None => Ok(snapshot),
        }
    }

    fn restore(&mut self, snapshot: &Snapshot) -> Result<(), MachineError> {
        self.expose_everything()?;
        snapshot.restore_board(&self.config, &mut self.board, self.hardware.cycles)?;
        self.monitor.forget_trap();
        self.model.as_mut().map_or(Ok(()), |model| model.restore(snapshot))?;
        self.write_hart(&snapshot.hart, Op::FenceI)
    }
}
