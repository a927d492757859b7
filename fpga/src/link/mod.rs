//! A board at the end of a serial cable, as a [`Machine`].
//!
//! A round trip takes milliseconds, so changes wait until the host reads or runs, and a run brings back the bytes that
//! the host read first after the last host call. A host call that needs nothing else then takes one round trip.
//!
//! Invariant: the core runs only inside [`Machine::run`], and `mtime` advances only there.

mod frame;
mod hart;
#[cfg(target_os = "linux")]
mod latency;
mod limit;
mod order;
mod port;
mod request;
mod start;

use std::collections::VecDeque;
use std::ops::Range;

use picmode_hdl::system::Identity;
use picmode_hdl::system::protocol::{self, Command, window};
use picmode_isa::csr;
use picmode_sim::{
    Address, CodeNames, Config, Counters, Event, HardwareCounters, Hart, Machine, MachineError, Snapshot, devices,
};

use self::limit::Limit;
use self::order::Order;
use self::port::Port;
pub use self::port::Traffic;

/// The speed of both built-in boards.
pub const DEFAULT_BAUD: u32 = 3_000_000;

/// The bounds of one run on the board. In fewer cycles the core might halt again before its first instruction.
const SHORTEST_RUN: u64 = 64;
const LONGEST_RUN: u64 = 1 << 24;
/// More cycles than any instruction takes.
const PATIENCE: u32 = 1 << 20;
/// A sleep cannot be cut short, so a new host may have to wait this long for the last one's.
const LONGEST_SLEEP_US: u64 = 250_000;
const LONGEST_PREFETCH: usize = 256;
/// The part of a log entry that means something.
const ENTRY_BYTES: usize = 5;

/// Unlike a simulator's, its RAM past the first 128 KiB starts with any contents, and it cannot save or restore its state.
pub struct BoardMachine {
    /// Replace it with a clone of your own to see the names that the host gives to code.
    pub names: CodeNames,
    port: Port,
    identity: Identity,
    /// Changes that the board has yet to hear of.
    pending: Vec<Order>,
    pending_sleep: u64,
    /// The first read after a host call, and whether the next read is that one.
    mailbox: Option<(Address, usize)>,
    called: bool,
    prefetched: Option<(Address, Vec<u8>)>,
    events: VecDeque<Event>,
    console: Vec<u8>,
    /// The board's counters and time as last read, and their totals without the sleeps.
    last_seen: [u32; 10],
    totals: [u64; 10],
    waited: u64,
    /// Where the host has sent the core since it last ran.
    jumped: Option<Address>,
    /// Whether the bitstream's window has the PC.
    tells_pc: bool,
    /// Whether the last run has retired an instruction.
    has_retired: bool,
}

/// Places in `last_seen` and `totals`, after the events.
const INSTRUCTIONS: usize = csr::Event::ALL.len();
const TIME: usize = INSTRUCTIONS + 1;
const _: () = assert!(window::TIME == window::COUNTERS + 4 * TIME as u32 && window::STATUS == window::TIME + 4);

impl BoardMachine {
    /// Opens the port, reads what the bitstream says of itself, and clears what the last program left.
    pub fn connect(port: &str, baud: u32) -> Result<BoardMachine, MachineError> {
        let mut port = Port::open(port, baud)?;
        let identity = identify(&mut port)?;
        port.limit = Limit::new(identity.frame_bytes as usize);
        let mut machine = BoardMachine {
            names: CodeNames::default(),
            port,
            identity,
            pending: vec![],
            pending_sleep: 0,
            mailbox: None,
            called: false,
            prefetched: None,
            events: VecDeque::new(),
            console: vec![],
            last_seen: [0; 10],
            totals: [0; 10],
            waited: 0,
            jumped: None,
            tells_pc: false,
            has_retired: false,
        };
        machine.start_afresh()?;
        Ok(machine)
    }

    /// The name in the board file that the bitstream was built from.
    pub fn board(&self) -> &str {
        &self.identity.board
    }

    pub fn traffic(&self) -> Traffic {
        self.port.traffic
    }

    /// Running a program to clear the core shows too that the core and RAM work.
    fn start_afresh(&mut self) -> Result<(), MachineError> {
        let base = Address(self.config().ram_base);
        self.port.execute([Order::plain(Command::Reset, 0)])?;
        let program = start::clearing_program(self.config());
        self.write(base, &program)?;
        if self.run(PATIENCE.into()).is_ok_and(|event| event == Event::HostCall(0)) {
            self.tells_pc = self.halted_at()? == base + program.len() as u32;
            self.port.execute([Order::plain(Command::Reset, 0)])?;
            (self.last_seen[TIME], self.totals, self.called) = (0, [0; 10], false);
            return self.write(base, &vec![0; start::cleared_bytes(self.config())]);
        }
        // If the link was at fault, this says so.
        self.port.execute(Order::peek(window::STATUS, 1))?;
        let port = &self.port.name;
        Err(MachineError::Link(format!("the board on {port} answers, but its core cannot run a program from its RAM")))
    }

    fn halted_at(&mut self) -> Result<Address, MachineError> {
        let bytes = self.port.execute(Order::peek(window::PC, 4))?;
        let shared = self.config().ram_base & !window::pc_bits(self.config());
        Ok(Address(shared | u32::from_le_bytes(std::array::from_fn(|index| bytes[index]))))
    }

    /// Runs exactly one instruction, or takes one trap.
    fn let_one_pass(&mut self) -> Result<(), MachineError> {
        let (pc, time) = (self.pc()?, self.totals[TIME]);
        for pulse in protocol::step_pulses() {
            self.run_once(pulse)?;
            if self.has_retired || self.halted_at()? != pc {
                return Ok(());
            }
        }
        Err(MachineError::Stalled(self.totals[TIME] - time))
    }

    fn check(&self, address: Address, length: usize) -> Result<(), MachineError> {
        let (start, config) = ((address - Address(self.config().ram_base)) as usize, self.config());
        match start.checked_add(length) {
            Some(end) if end <= config.ram_bytes as usize => Ok(()),
            _ => Err(MachineError::OutsideRam { address, length }),
        }
    }

    /// Lets the time pass that the host has asked for, but for a last part, which goes with the next request.
    fn sleep(&mut self) -> Result<(), MachineError> {
        while self.pending_sleep > 0 {
            let cycles = self.pending_sleep.min(LONGEST_SLEEP_US * u64::from(self.config().clock_mhz)).min(1 << 31);
            self.pending_sleep -= cycles;
            self.last_seen[TIME] = self.last_seen[TIME].wrapping_add(cycles as u32);
            self.pending.push(Order::timed(Command::Sleep, cycles as u32));
            if self.pending_sleep > 0 {
                self.port.execute(self.pending.drain(..))?;
            }
        }
        Ok(())
    }

    /// One run on the board, with all that waited for it.
    fn run_once(&mut self, cycles: u32) -> Result<(), MachineError> {
        self.sleep()?;
        (self.prefetched, self.jumped) = (None, None);
        let first = if self.config().counters { 0 } else { TIME };
        let words = 4 * (TIME + 1 - first);
        let mut orders = std::mem::take(&mut self.pending);
        orders.push(Order::timed(Command::Run, cycles));
        orders.extend(Order::peek(window::COUNTERS + 4 * first as u32, words + 1));
        orders.extend(Order::peek(window::LOG, ENTRY_BYTES));
        orders.extend(self.mailbox.iter().flat_map(|&(address, length)| Order::read(address, length)));
        let reply = self.port.execute(orders)?;

        let (counts, status, rest) = (&reply[..words], reply[words], &reply[words + 1..]);
        let before = self.totals[TIME];
        for (index, &word) in (first..).zip(counts.as_chunks().0) {
            let now = u32::from_le_bytes(word);
            self.totals[index] += u64::from(now.wrapping_sub(std::mem::replace(&mut self.last_seen[index], now)));
        }
        self.prefetched = self.mailbox.map(|(address, _)| (address, rest[ENTRY_BYTES..].to_vec()));
        let log = match usize::from(status & !window::RETIRED) {
            0 => vec![],
            1 => rest[..ENTRY_BYTES].to_vec(),
            entries => self.port.execute(Order::peek(window::LOG, entries * window::LOG_ENTRY_BYTES))?,
        };
        log.chunks(window::LOG_ENTRY_BYTES).for_each(|entry| self.hear(entry));
        self.has_retired = status & window::RETIRED != 0;
        match self.totals[TIME] - before {
            ran if !self.has_retired && ran >= u64::from(PATIENCE) => Err(MachineError::Stalled(ran)),
            _ => Ok(()),
        }
    }

    fn hear(&mut self, entry: &[u8]) {
        let (device, lanes) = (devices::HOST + 4 * u32::from(entry[4] >> 4), entry[4] & 15);
        let word = u32::from_le_bytes(std::array::from_fn(|lane| entry[lane] * (lanes >> lane & 1)));
        match device {
            devices::HOST => self.events.push_back(Event::HostCall(word)),
            devices::EXIT => self.events.push_back(Event::Exit(word)),
            _ => self.console.extend((lanes & 1 != 0).then_some(entry[0])),
        }
    }

    fn no_snapshots(&self) -> MachineError {
        MachineError::Link(format!("the board on {} cannot save or restore its state", self.port.name))
    }
}

/// The first request only reads, since its number may be that of the last host's last one.
fn identify(port: &mut Port) -> Result<Identity, MachineError> {
    let head = protocol::MAGIC.len() + 1;
    let start = port.execute(Order::peek(window::IDENTITY, head))?;
    let name = port.name.clone();
    let unusable = |problem: String| {
        MachineError::Link(format!("the bitstream on {name} {problem}; build it again with this picmode's `synth`"))
    };
    match start.strip_prefix(protocol::MAGIC) {
        Some([protocol::VERSION]) => {}
        Some([other]) => {
            return Err(unusable(format!("speaks version {other} of the link, and not {}", protocol::VERSION)));
        }
        _ => return Err(MachineError::Link(format!("what answers on {name} is not a picmode board"))),
    }
    let bytes = port.execute(Order::peek(window::IDENTITY + head as u32, window::IDENTITY_BYTES - head))?;
    let text = String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next().unwrap_or_default());
    let unknown = |problem: &str| unusable(format!("has a configuration that this picmode cannot use ({problem})"));
    let identity: Identity = toml::from_str(&text).map_err(|error| unknown(error.message()))?;
    identity.validate().map_err(|error| unknown(&error.to_string()))?;
    Ok(identity)
}

impl Machine for BoardMachine {
    fn config(&self) -> &Config {
        &self.identity.config
    }

    fn read(&mut self, address: Address, bytes: &mut [u8]) -> Result<(), MachineError> {
        self.check(address, bytes.len())?;
        if std::mem::take(&mut self.called) && bytes.len() <= LONGEST_PREFETCH {
            self.mailbox = Some((address, bytes.len()));
        }
        let known = self.prefetched.as_ref().and_then(|(start, known)| known.get((address - *start) as usize..));
        match known.and_then(|known| known.get(..bytes.len())) {
            Some(known) => bytes.copy_from_slice(known),
            None => bytes
                .copy_from_slice(&self.port.execute(self.pending.drain(..).chain(Order::read(address, bytes.len())))?),
        }
        Ok(())
    }

    fn gather(&mut self, ranges: &[(Address, usize)]) -> Result<Vec<u8>, MachineError> {
        ranges.iter().try_for_each(|&(address, length)| self.check(address, length))?;
        let reads = ranges.iter().flat_map(|&(address, length)| Order::read(address, length));
        self.port.execute(self.pending.drain(..).chain(reads))
    }

    fn write(&mut self, address: Address, bytes: &[u8]) -> Result<(), MachineError> {
        self.check(address, bytes.len())?;
        if let Some((start, known)) = &mut self.prefetched {
            for (offset, byte) in (0..).zip(known) {
                *byte = bytes.get((*start + offset - address) as usize).copied().unwrap_or(*byte);
            }
        }
        self.pending.extend(Order::write(address, bytes));
        Ok(())
    }

    fn jump(&mut self, pc: Address) -> Result<(), MachineError> {
        if !pc.0.is_multiple_of(4) {
            return Err(MachineError::MisalignedJump(pc));
        }
        self.events.retain(|event| !matches!(event, Event::Exit(_)));
        self.pending.push(Order::plain(Command::Jump, pc.0));
        self.jumped = Some(pc);
        Ok(())
    }

    fn run(&mut self, budget: u64) -> Result<Event, MachineError> {
        let deadline = self.totals[TIME].saturating_add(budget);
        while self.events.is_empty() && self.totals[TIME] < deadline {
            self.run_once((deadline - self.totals[TIME]).clamp(SHORTEST_RUN, LONGEST_RUN) as u32)?;
        }
        let event = self.events.front().copied().unwrap_or(Event::Budget);
        self.called = matches!(event, Event::HostCall(_));
        self.events.pop_front_if(|_| self.called);
        Ok(event)
    }

    fn step(&mut self) -> Result<Event, MachineError> {
        if self.events.is_empty() {
            self.let_one_pass()?;
        }
        self.run(0)
    }

    fn pc(&mut self) -> Result<Address, MachineError> {
        if !self.tells_pc {
            let advice = "build it again with this picmode's `synth`";
            return Err(MachineError::Link(format!(
                "the bitstream on {} cannot tell its PC; {advice}",
                self.port.name
            )));
        }
        self.jumped.map_or_else(|| self.halted_at(), Ok)
    }

    fn hart(&mut self) -> Result<Hart, MachineError> {
        self.exchange_hart(None)
    }

    fn set_hart(&mut self, hart: &Hart) -> Result<(), MachineError> {
        self.exchange_hart(Some(hart)).map(drop)
    }

    fn interrupt(&mut self) {
        self.pending.push(Order::plain(Command::Interrupt, 0));
    }

    fn wait(&mut self, cycles: u64) {
        self.charge(cycles);
        self.pending_sleep = self.pending_sleep.saturating_add(cycles);
    }

    fn charge(&mut self, cycles: u64) {
        self.waited = self.waited.saturating_add(cycles);
    }

    /// A bitstream whose core has no `counters` counts only cycles.
    fn counters(&self) -> Counters {
        let hardware = HardwareCounters::new(self.totals[TIME], std::array::from_fn(|event| self.totals[event]));
        let mut counters = Counters::default();
        counters.instructions = self.totals[INSTRUCTIONS];
        counters.sends = hardware.count(csr::Event::Send);
        counters.pic_misses = hardware.count(csr::Event::PicTableMiss);
        counters.waited = self.waited;
        counters.hardware = Some(hardware);
        counters
    }

    fn name_code(&mut self, code: Range<Address>, name: &str) {
        self.names.insert(code, name);
    }

    fn take_console(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.console)
    }

    fn save(&mut self) -> Result<Snapshot, MachineError> {
        Err(self.no_snapshots())
    }

    fn restore(&mut self, _: &Snapshot) -> Result<(), MachineError> {
        Err(self.no_snapshots())
    }
}
