//! The timing of the Wishbone slave, and the check of its master.
//!
//! RAM answers like an SDRAM with one open row in each bank, and then gives a word each cycle of a burst. Anything else
//! answers in the next cycle. Invariant: this file moves no data; it only says in which cycle a word is answered.

use super::verilated::Ports;
use crate::Config;

const ROW_BYTES: u32 = 1024;
const BANKS: usize = 4;
const SINGLE: u32 = 0;
const BURST: u32 = 2;
const END_OF_BURST: u32 = 7;

/// What the master must hold steady until it is answered.
#[derive(Clone, Copy, PartialEq)]
struct Request {
    address: u32,
    store: Option<u32>,
    lanes: u32,
    kind: u32,
}

#[derive(Clone, Copy)]
enum State {
    Idle,
    /// The cycle after a transfer, in which `wb_cyc` must be low.
    Ended,
    Waiting {
        request: Request,
        cycles: u32,
    },
    /// The cycle after this word of a burst was acknowledged.
    Bursting(Request),
}

pub(super) struct Bus {
    state: State,
    open_rows: [Option<u32>; BANKS],
    stalls: Option<fastrand::Rng>,
    /// Set by a random stall.
    pub stalled: bool,
    /// The bursts that began to read.
    pub fills: u64,
}

impl Bus {
    pub fn new(stall_seed: Option<u64>) -> Bus {
        Bus {
            state: State::Idle,
            open_rows: [None; BANKS],
            stalls: stall_seed.map(fastrand::Rng::with_seed),
            stalled: false,
            fills: 0,
        }
    }

    /// Whether neither side has anything to do in this cycle.
    #[inline]
    pub fn is_quiet(&self, ports: &Ports) -> bool {
        ports.wb_cyc | ports.wb_stb == 0 && matches!(self.state, State::Idle)
    }

    /// Whether the slave answers in this cycle. The error is the rule that the master broke.
    pub fn answers(&mut self, ports: &Ports, config: &Config) -> Result<bool, &'static str> {
        let store = (ports.wb_we != 0).then_some(ports.wb_dat_w);
        let request = Request { address: ports.wb_adr, store, lanes: ports.wb_sel, kind: ports.wb_cti };
        let cycles = match (self.state, ports.wb_cyc != 0, ports.wb_stb != 0) {
            (_, false, true) | (_, true, false) => return Err("wb_stb differs from wb_cyc"),
            (State::Ended, true, _) => return Err("wb_cyc stayed high after a transfer ended"),
            (State::Idle | State::Ended, _, false) => {
                self.state = State::Idle;
                return Ok(false);
            }
            (_, _, false) => return Err("wb_stb fell in the middle of a transfer"),
            (State::Waiting { request: held, cycles }, ..) if held == request => cycles,
            (State::Waiting { .. }, ..) => return Err("a request changed before it was answered"),
            (State::Bursting(last), ..) => {
                let follows = request.address == last.address.wrapping_add(4) && request.kind != SINGLE;
                if !follows || request.store.is_some() != last.store.is_some() {
                    return Err("a burst did not go on with its next word");
                }
                self.stall()
            }
            (State::Idle, ..) => {
                if request.kind != SINGLE && !request.address.is_multiple_of(config.cache_line_bytes) {
                    return Err("a burst did not start at its line's first word");
                }
                self.fills += u64::from(request.kind != SINGLE && store.is_none());
                self.latency(request.address, config) + self.stall()
            }
        };
        if !request.address.is_multiple_of(4) || ports.wb_bte != 0 {
            return Err("wb_adr is not a word's address, or wb_bte is not 0");
        }
        let ends_line = request.address.wrapping_add(4) & (config.cache_line_bytes - 1) == 0;
        if request.kind != SINGLE && request.kind != if ends_line { END_OF_BURST } else { BURST } {
            return Err("wb_cti does not end a burst exactly at the end of its cache line");
        }
        if request.kind != SINGLE && request.lanes != 15 {
            return Err("wb_sel leaves out bytes of a burst");
        }
        self.state = match cycles {
            0 if request.kind == BURST => State::Bursting(request),
            0 => State::Ended,
            _ => State::Waiting { request, cycles: cycles - 1 },
        };
        Ok(cycles == 0)
    }

    /// The answer was an error, which ends a burst too.
    pub fn failed(&mut self) {
        self.state = State::Ended;
    }

    fn latency(&mut self, address: u32, config: &Config) -> u32 {
        if !config.is_memory(address) {
            return 1;
        }
        let row = address / ROW_BYTES;
        let was_open = self.open_rows[row as usize % BANKS].replace(row) == Some(row);
        config.memory_latency + if was_open { 0 } else { config.memory_row_miss }
    }

    /// With stalls on, one word in four waits for up to eight more cycles.
    fn stall(&mut self) -> u32 {
        let cycles = self.stalls.as_mut().map_or(0, |random| random.u32(0..32).saturating_sub(23));
        self.stalled |= cycles != 0;
        cycles
    }
}
