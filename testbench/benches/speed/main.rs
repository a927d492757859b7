//! How fast our three engines simulate, beside VexRiscv under the same Verilator and C++ optimisation.
//!
//! All four run CoreMark from the same sources and flags, and must pass its checksums. They take turns, and each ratio
//! is the median over the rounds of CPU times from one round, so that a busy host moves both sides alike.

#[path = "../../tests/outside/image.rs"]
mod image;
#[path = "../../tests/outside/tools.rs"]
mod tools;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use cpu_time::ThreadTime;
use picmode_sim::{Config, Engine, Options, Verilator};

use crate::image::Image;

const ROUNDS: usize = 7;
/// CoreMark's iterations, chosen so that each run takes about a second.
const ITERATIONS_ON_VERILOG: u32 = 4;
const ITERATIONS_ON_MODEL: u32 = 200;

const NAMES: [&str; 4] = ["VexRiscv", "rtl", "lockstep", "model"];
/// The places in `NAMES` of a dividend and a divisor, and the least ratio that we accept.
const TARGETS: [(usize, usize, f64); 3] = [(2, 1, 0.7), (1, 0, 0.5), (3, 0, 25.0)];

fn coremark(ram_base: u32, iterations: u32) -> Image {
    let suite = tools::suite("eembc_coremark");
    let ours = ["examples/c/start.S", "examples/c/board.c", "testbench/benches/speed/clock.c"];
    let theirs = ["core_list_join", "core_main", "core_matrix", "core_state", "core_util", "simple/core_portme"];
    let mut arguments = vec![
        "-O2".into(),
        "--specs=picolibc.specs".into(),
        format!("-Wl,--defsym=ram_base={ram_base:#x}"),
        "-T../../examples/c/link.ld".into(),
        format!("-DITERATIONS={iterations}"),
        "-DFLAGS_STR=\"-O2\"".into(),
        format!("-I{}", suite.display()),
        format!("-I{}/simple", suite.display()),
    ];
    arguments.extend(ours.map(|file| format!("../../{file}")));
    arguments.extend(theirs.map(|file| format!("{}/{file}.c", suite.display())));
    Image::compile(arguments)
}

fn validate(output: &str) {
    assert!(output.contains("Correct operation validated"), "CoreMark failed:\n{output}");
}

/// Cycles a second, which on the model are instructions.
fn our_speed(engine: Engine, image: &Image) -> f64 {
    let mut machine = image.load(engine, &Config::default(), Options::default());
    let start = ThreadTime::now();
    image::finish(&mut *machine, 1 << 30).unwrap();
    let seconds = start.elapsed().as_secs_f64();
    validate(&String::from_utf8_lossy(&machine.take_console()));
    machine.counters().core_time() as f64 / seconds
}

/// Builds VexRiscv and its program, and gives their folder.
fn build_peer() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("vexriscv");
    let mut verilator = Command::new("verilator");
    verilator.args("--cc --exe --build -O3 --x-assign fast --x-initial fast -Wno-fatal -o vexriscv".split(' '));
    verilator.args(["-MAKEFLAGS", "OPT_FAST=-O2 OPT_GLOBAL=-O2 VM_PARALLEL_BUILDS=0"]);
    verilator.args(["-CFLAGS", "-fno-stack-protector", "--Mdir"]).arg(&folder);
    verilator.arg(tools::installed("pythondata_cpu_vexriscv/verilog/VexRiscv.v"));
    tools::run(verilator.arg(tools::project().join("testbench/benches/speed/vexriscv.cpp")), "verilator");
    // VexRiscv caches only the lower half of the address space.
    std::fs::write(folder.join("image"), coremark(0, ITERATIONS_ON_VERILOG).bytes).unwrap();
    folder
}

fn peer_speed(folder: &Path) -> f64 {
    let mut peer = Command::new(folder.join("vexriscv"));
    peer.arg(folder.join("image")).arg(Config::default().memory_latency.to_string());
    let output = tools::run(&mut peer, "verilator");
    validate(&output);
    let (cycles, seconds) = output.lines().last().unwrap().split_once(' ').unwrap();
    cycles.parse::<f64>().unwrap() / seconds.parse::<f64>().unwrap()
}

/// The least, the median and the most.
fn spread(rounds: &[[f64; 4]; ROUNDS], figure: impl Fn([f64; 4]) -> f64) -> [f64; 3] {
    let mut figures = rounds.map(figure);
    figures.sort_by(f64::total_cmp);
    [0, ROUNDS / 2, ROUNDS - 1].map(|place| figures[place])
}

fn main() -> ExitCode {
    // `cargo test --all-targets` runs a benchmark too, without this argument and without optimisation.
    if !std::env::args().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    let verilator = Verilator::find().unwrap_or_else(|error| panic!("{error}"));
    let peer = build_peer();
    let [short, long] = [ITERATIONS_ON_VERILOG, ITERATIONS_ON_MODEL].map(|n| coremark(Config::default().ram_base, n));
    let rounds = [(); ROUNDS].map(|()| {
        let peer = peer_speed(&peer);
        [peer, our_speed(Engine::Rtl, &short), our_speed(Engine::Lockstep, &short), our_speed(Engine::Model, &long)]
    });

    println!("CoreMark, Verilator {}, {ROUNDS} rounds: median (least to most)\n", verilator.version);
    for (index, name) in NAMES.iter().enumerate() {
        let [least, median, most] = spread(&rounds, |speeds| speeds[index] / 1e6);
        let unit = if *name == "model" { "instructions" } else { "cycles" };
        println!("{name:<17} {median:7.2} ({least:.2} to {most:.2}) million {unit} a CPU-second");
    }
    println!();
    let met = TARGETS.map(|(above, below, target)| {
        let [least, median, most] = spread(&rounds, |speeds| speeds[above] / speeds[below]);
        let name = format!("{} / {}", NAMES[above], NAMES[below]);
        let verdict = if median >= target { "met" } else { "MISSED" };
        println!("{name:<17} {median:7.2} ({least:.2} to {most:.2}), target {target}: {verdict}");
        median >= target
    });
    if met == [true; 3] { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
