//! Our core beside VexRiscv on CoreMark: the work done in a cycle, and how fast each engine simulates.
//! The argument `coremark` leaves out the second.

mod coremark;
#[path = "../../tests/outside/image.rs"]
mod image;
#[path = "../../tests/outside/tools.rs"]
mod tools;

use std::process::ExitCode;

use picmode_sim::{Config, Engine, Verilator};

use crate::coremark::{Peer, Run, on_ours};

const ROUNDS: usize = 7;
/// CoreMark's iterations, chosen so that each run takes about a second.
const ITERATIONS_ON_VERILOG: u32 = 4;
const ITERATIONS_ON_MODEL: u32 = 200;

const NAMES: [&str; 4] = ["VexRiscv", "rtl", "lockstep", "model"];
/// The places in `NAMES` of a dividend and a divisor, and the least ratio that we accept.
const TARGETS: [(usize, usize, f64); 3] = [(2, 1, 0.7), (2, 0, 0.62), (3, 0, 25.0)];

/// Ten iterations are taken from twenty, which leaves out the start and the report.
fn per_megahertz(run: impl Fn(u32) -> Run) -> f64 {
    10e6 / (run(20).cycles - run(10).cycles)
}

fn compare_work(peer: &Peer) {
    println!("CoreMark/MHz, by the cycles to memory's first word\n\nlatency  default  VexRiscv  ratio");
    for memory_latency in [8, 1] {
        let mut config = Config::default();
        (config.memory_latency, config.memory_row_miss) = (memory_latency, 0);
        let ours = per_megahertz(|iterations| on_ours(Engine::Rtl, &config, iterations));
        let theirs = per_megahertz(|iterations| peer.run(memory_latency, iterations));
        println!("{memory_latency:7}  {ours:7.3}  {theirs:8.3}  {:5.3}", ours / theirs);
    }
    println!();
}

/// The least, the median and the most.
fn spread(rounds: &[[f64; 4]; ROUNDS], figure: impl Fn([f64; 4]) -> f64) -> [f64; 3] {
    let mut figures = rounds.map(figure);
    figures.sort_by(f64::total_cmp);
    [0, ROUNDS / 2, ROUNDS - 1].map(|place| figures[place])
}

/// The simulators take turns, and each ratio is the median over the rounds of CPU times from one round, so that a busy
/// host moves both sides alike. Tells whether every target is met.
fn compare_simulators(peer: &Peer, verilator: &Verilator) -> bool {
    let config = Config::default();
    let rounds = [(); ROUNDS].map(|()| {
        let runs = [
            peer.run(config.memory_latency, ITERATIONS_ON_VERILOG),
            on_ours(Engine::Rtl, &config, ITERATIONS_ON_VERILOG),
            on_ours(Engine::Lockstep, &config, ITERATIONS_ON_VERILOG),
            on_ours(Engine::Model, &config, ITERATIONS_ON_MODEL),
        ];
        runs.map(|run| run.cycles / run.cpu_seconds)
    });

    println!("Simulation, Verilator {}, {ROUNDS} rounds: median (least to most)\n", verilator.version);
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
    met == [true; 3]
}

fn main() -> ExitCode {
    // `cargo test --all-targets` runs a benchmark too, without this argument and without optimisation.
    if !std::env::args().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    let verilator = Verilator::find().unwrap_or_else(|error| panic!("{error}"));
    let peer = Peer::build();
    compare_work(&peer);
    let is_done = std::env::args().any(|argument| argument == "coremark");
    if is_done || compare_simulators(&peer, &verilator) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
