//! SOM programs on a board.

use std::path::{Path, PathBuf};
use std::sync::mpsc;

use picmode_fpga::virtual_board::Options;
use picmode_fpga::{Board, BoardMachine};
use picmode_runtime::Dispatch;
use picmode_sim::{Address, Config, Counters, Engine, Event, Hart, Machine, MachineError, Snapshot};

use crate::{RAM, board, with};

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// With no optimiser.
fn copied(program: std::path::PathBuf) -> picmode_runtime::Options {
    let mut options = picmode_runtime::Options::new(program);
    options.jit = picmode_runtime::Jit::Off;
    options
}

fn run(machine: &mut dyn Machine, options: &picmode_runtime::Options) -> Result<String, String> {
    let mut output = vec![];
    let outcome = picmode_som::run(machine, options, &mut output, &mut std::io::sink());
    outcome.result.map(|_| String::from_utf8(output).unwrap()).map_err(|error| error.to_string())
}

/// One of the runtime's test programs, and what it must print.
fn program(name: &str) -> (picmode_runtime::Options, Result<String, String>) {
    let folder = project("som/tests/programs").join(name);
    let expected = std::fs::read_to_string(folder.join("expected.txt")).unwrap();
    (copied(folder.join(name).with_extension("som")), Ok(expected))
}

#[test]
fn no_program_relies_on_what_ram_held_before() {
    let mut config = Config::default();
    config.ram_bytes = 1 << 20;
    let mut random = fastrand::Rng::with_seed(3);
    let rubbish: Vec<u8> = (0..config.ram_bytes).map(|_| random.u8(..)).collect();
    let folders = project("som/tests/programs").read_dir().unwrap().flatten().filter(|entry| entry.path().is_dir());
    for (index, folder) in folders.enumerate() {
        let (mut options, _) = program(folder.file_name().to_str().unwrap());
        options.dispatch = Some(if index % 4 == 0 { Dispatch::Software } else { Dispatch::Pic });
        let [clean, dirty] = [&[][..], &rubbish].map(|contents| {
            let mut machine = Engine::Model.machine(&config, Default::default()).unwrap();
            machine.write(RAM, contents).unwrap();
            (run(&mut *machine, &options), machine.counters().instructions)
        });
        assert_eq!(dirty, clean, "{folder:?}");
    }
}

#[test]
fn with_one_byte_in_5000_corrupted_the_output_is_the_same() {
    let mut options = Options::default();
    options.corrupt_one_in = 5000;
    with(&board("icebreaker"), options, |machine| {
        let (options, expected) = program("Queue");
        assert_eq!(run(machine, &options), expected);
        assert!(machine.traffic().retries > 0);
    });
}

/// Notes the round trips from the end of each run that ended in a PIC miss to the end of the next.
struct Watched<'a> {
    board: &'a mut BoardMachine,
    missed_at: Option<u64>,
    misses: Vec<u64>,
}

impl Machine for Watched<'_> {
    fn run(&mut self, budget: u64) -> Result<Event, MachineError> {
        let before = self.board.counters().pic_misses;
        let event = self.board.run(budget)?;
        let now = self.board.traffic().round_trips;
        self.misses.extend(self.missed_at.map(|then| now - then));
        self.missed_at = (self.board.counters().pic_misses > before).then_some(now);
        Ok(event)
    }

    fn config(&self) -> &Config {
        self.board.config()
    }

    fn read(&mut self, address: Address, bytes: &mut [u8]) -> Result<(), MachineError> {
        self.board.read(address, bytes)
    }

    fn write(&mut self, address: Address, bytes: &[u8]) -> Result<(), MachineError> {
        self.board.write(address, bytes)
    }

    fn jump(&mut self, pc: Address) -> Result<(), MachineError> {
        self.board.jump(pc)
    }

    fn step(&mut self) -> Result<Event, MachineError> {
        self.board.step()
    }

    fn pc(&mut self) -> Result<Address, MachineError> {
        self.board.pc()
    }

    fn hart(&mut self) -> Result<Hart, MachineError> {
        self.board.hart()
    }

    fn set_hart(&mut self, hart: &Hart) -> Result<(), MachineError> {
        self.board.set_hart(hart)
    }

    fn interrupt(&mut self) {
        self.board.interrupt();
    }

    fn wait(&mut self, cycles: u64) {
        self.board.wait(cycles);
    }

    fn charge(&mut self, cycles: u64) {
        self.board.charge(cycles);
    }

    fn counters(&self) -> Counters {
        self.board.counters()
    }

    fn take_console(&mut self) -> Vec<u8> {
        self.board.take_console()
    }

    fn save(&mut self) -> Result<Snapshot, MachineError> {
        self.board.save()
    }

    fn restore(&mut self, snapshot: &Snapshot) -> Result<(), MachineError> {
        self.board.restore(snapshot)
    }
}

#[test]
fn on_the_ulx3s_a_pic_miss_takes_one_round_trip_as_a_rule_and_never_more_than_two() {
    with(&board("ulx3s"), Options::default(), |board| {
        let mut machine = Watched { board, missed_at: None, misses: vec![] };
        let (options, expected) = program("Inheritance");
        assert_eq!(run(&mut machine, &options), expected);
        let (misses, slow) = (&machine.misses, machine.misses.iter().filter(|&&trips| trips > 1).count());
        assert!(misses.len() > 20 && slow <= 3 && misses.iter().all(|&trips| trips <= 2), "{misses:?}");
    });
}

/// What Blink prints, and the cycle and levels of each change at the LED pins.
fn blink(board: &Board, buttons: u8, microseconds: u64) -> (String, Vec<(u64, u8)>) {
    let (sender, changes) = mpsc::channel();
    let mut options = Options::default();
    options.buttons = buttons;
    options.on_leds = Some(Box::new(move |cycle, levels| sender.send((cycle, levels)).unwrap()));
    let mut blink = copied(project("examples/Blink.som"));
    blink.arguments = vec!["3".into(), microseconds.to_string()];
    (with(board, options, |machine| run(machine, &blink).unwrap()), changes.iter().collect())
}

#[test]
fn blink_shows_at_the_pins_with_each_boards_polarity_and_for_as_long_as_it_asks() {
    // The core spins through the shorter wait, and the longer one goes through the host.
    for (name, active_low, microseconds) in [("ulx3s", 0, 900), ("icebreaker", 0b11, 20_000)] {
        let board = board(name);
        let (printed, changes) = blink(&board, 0, microseconds);
        assert_eq!(printed, "blinked 3 times\n");
        let lit: Vec<u8> = changes.iter().map(|(_, levels)| levels ^ active_low).collect();
        assert_eq!(lit, [0, 85, 170, 85, 170, 85, 170, 0]);
        let asked = microseconds * u64::from(board.config().clock_mhz);
        let lasted: Vec<u64> = changes[1..].windows(2).map(|pair| pair[1].0 - pair[0].0).collect();
        // In the first turn the host is still copying code.
        assert!(
            lasted.iter().all(|&cycles| cycles >= asked) && lasted[4] < asked + asked / 10,
            "{lasted:?} for {asked}"
        );
    }
}

#[test]
fn a_button_of_either_polarity_stops_blink() {
    for button in [0b01, 0b10] {
        assert_eq!(blink(&board("icebreaker"), button, 1).0, "blinked 0 times\n");
    }
}

#[test]
fn the_board_class_works_on_the_simulators() {
    let folder = tempfile::tempdir().unwrap();
    let run_on = |engine: Engine, body: &str| {
        std::fs::write(folder.path().join("Test.som"), format!("Test = ( run = ( | start end | {body} ) )")).unwrap();
        let mut machine = engine.machine(&Config::default(), Default::default()).unwrap();
        run(&mut *machine, &copied(folder.path().join("Test.som")))
    };
    // The first turn is also charged for the host's copying, so the second is timed.
    let body = "(Board new leds: 261) leds println. Board buttons println.
        #(900 3000000000) do: [ :time |
            2 timesRepeat: [ start := system ticks. Board new waitMicroseconds: time. end := system ticks ].
            (end - start - time / 500) println ]";
    for engine in [Engine::Model, Engine::Lockstep] {
        assert_eq!(run_on(engine, body).unwrap(), "5\n0\n0\n0\n");
    }
    for (body, complaint) in [
        ("Board waitMicroseconds: -1", "cannot wait -1 microseconds"),
        ("Board waitMicroseconds: 0.5", "Integer"),
        ("Board leds: nil", "Integer"),
        ("Board leds: 10000000000", "too large for a pattern of LEDs"),
    ] {
        let error = run_on(Engine::Model, body).unwrap_err();
        assert!(error.contains(complaint), "{body}: {error}");
    }
}
