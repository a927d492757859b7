//! `run --engine board`, and `picmode virtual-board`. `docs/boards.md` describes them.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use picmode_fpga::virtual_board::{Options, VirtualBoard};
use picmode_fpga::{Board, BoardMachine, DEFAULT_BAUD};
use picmode_runtime::HostLink;
use picmode_sim::{Config, Machine};

use crate::console::say;
use crate::console::while_building;
use crate::failure::Failure;

/// A port with this before a board's name is a virtual board that lasts for one run.
const VIRTUAL: &str = "virtual:";

#[derive(Args)]
pub struct Cable {
    /// The serial port of --engine board, or virtual:BOARD to simulate one, such as virtual:ulx3s
    #[arg(long, value_name = "DEVICE", required_if_eq("engine", "board"))]
    pub port: Option<String>,
    /// The port's speed, if the board file has changed it [default: 3000000]
    #[arg(long, value_name = "N", requires = "port", value_parser = clap::value_parser!(u32).range(1..))]
    baud: Option<u32>,
}

#[derive(Args)]
pub struct Serve {
    /// ulx3s, icebreaker, or a TOML file
    #[arg(long)]
    board: PathBuf,
    /// default, small, no-pic, baseline, or a TOML file [default: the board's]
    #[arg(long)]
    config: Option<PathBuf>,
    /// Simulate the bitstream's baud rate, and not four cycles a bit
    #[arg(long)]
    true_baud: bool,
    /// Change one byte in N at random, in each direction
    #[arg(long, value_name = "N")]
    corrupt: Option<u32>,
    /// Lose one byte in N at random, in each direction
    #[arg(long, value_name = "N")]
    drop: Option<u32>,
    /// The seed of --corrupt and --drop
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Hold button n down if bit n is set
    #[arg(long, value_name = "BITS", default_value_t = 0)]
    buttons: u8,
    /// Write the cycle and the levels of the LED pins, LED 0 last, whenever they change
    #[arg(long, value_name = "FILE")]
    leds: Option<PathBuf>,
}

/// A board that is connected.
pub struct Attached {
    pub machine: BoardMachine,
    simulation: Option<VirtualBoard>,
}

fn load_config(config: Option<&Path>) -> Result<Option<Config>, Failure> {
    config.map(Config::load).transpose().map_err(Failure::usage)
}

pub fn load(board: &Path, config: Option<&Path>) -> Result<Board, Failure> {
    Ok(Board::load(board, load_config(config)?.as_ref())?)
}

impl Cable {
    /// What the optimiser reckons with over a cable: ten bits a byte, and a USB adapter's millisecond each way.
    pub fn link(&self) -> Option<HostLink> {
        let bytes_per_second = (f64::from(self.baud.unwrap_or(DEFAULT_BAUD)) / 10.0).max(1.0);
        self.port.as_ref().map(|_| HostLink { round_trip_microseconds: 2000.0, bytes_per_second })
    }

    /// Connects, if there is a port. A virtual board is built with `config`, and a real one must have been.
    pub fn attach(&self, config: Option<&Path>) -> Result<Option<Attached>, Failure> {
        let Some(port) = &self.port else { return Ok(None) };
        let wanted = load_config(config)?;
        let start = |name: &str| {
            let board = Board::load(name.as_ref(), wanted.as_ref())?;
            while_building("the board", || VirtualBoard::start(&board, Options::default()))
        };
        let simulation = port.strip_prefix(VIRTUAL).map(start).transpose()?;
        let device = simulation.as_ref().map_or(port.as_str(), VirtualBoard::port);
        let machine = match BoardMachine::connect(device, self.baud.unwrap_or(DEFAULT_BAUD)) {
            Ok(machine) => machine,
            Err(error) => {
                simulation.map(VirtualBoard::stop).transpose()?;
                return Err(error.into());
            }
        };
        if let Some(difference) = wanted.and_then(|wanted| difference(&wanted, machine.config())) {
            return Err(Failure::usage(format_args!(
                "--config does not match the bitstream on {port}, which has {difference}"
            )));
        }
        Ok(Some(Attached { machine, simulation }))
    }
}

/// The first setting of `actual` that makes it another core than `wanted`. The clock and the memory are the board's.
fn difference(wanted: &Config, actual: &Config) -> Option<String> {
    let mut wanted = wanted.clone();
    (wanted.clock_mhz, wanted.ram_bytes) = (actual.clock_mhz, actual.ram_bytes);
    (wanted.memory_latency, wanted.memory_row_miss) = (actual.memory_latency, actual.memory_row_miss);
    let wanted = wanted.to_toml();
    actual.to_toml().lines().zip(wanted.lines()).find(|(ours, theirs)| ours != theirs).map(|(line, _)| line.to_owned())
}

impl Attached {
    /// Stops a virtual board, and fails if that has broken a rule.
    pub fn detach(&mut self) -> Result<(), Failure> {
        self.simulation.take().map(VirtualBoard::stop).transpose()?;
        Ok(())
    }
}

pub fn serve(arguments: &Serve) -> Result<u8, Failure> {
    let board = load(&arguments.board, arguments.config.as_deref())?;
    let mut options = Options::default();
    options.true_baud = arguments.true_baud;
    (options.corrupt_one_in, options.drop_one_in) = (arguments.corrupt.unwrap_or(0), arguments.drop.unwrap_or(0));
    (options.seed, options.buttons) = (arguments.seed, arguments.buttons);
    if let Some(path) = arguments.leds.clone() {
        let mut file = Some(File::create(&path).map_err(|error| Failure::unwritable(&path, error))?);
        options.on_leds = Some(Box::new(move |cycle, levels| {
            let line = format!("{cycle} {levels:08b}\n");
            if let Some(Err(error)) = file.as_mut().map(|file| file.write_all(line.as_bytes())) {
                Failure::unwritable(&path, error).report();
                file = None;
            }
        }));
    }
    let simulation = while_building("the board", || VirtualBoard::start(&board, options))?;
    writeln!(std::io::stdout(), "{}", simulation.port()).map_err(Failure::output)?;
    say(format_args!(
        "a virtual {} is on, until Ctrl-C: picmode run --engine board --port {} FILE",
        board.name(),
        simulation.port()
    ));
    while simulation.is_running() {
        std::thread::sleep(Duration::from_millis(100));
    }
    simulation.stop()?;
    Ok(0)
}
