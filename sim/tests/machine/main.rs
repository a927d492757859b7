//! The machine trait on every engine, and the instruments.

mod host;
mod instruments;

use picmode_isa::{Program, assemble};
use picmode_sim::{Address, Config, Engine, Machine, Options};

const ENGINES: [Engine; 3] = [Engine::Model, Engine::Rtl, Engine::Lockstep];
const BUDGET: u64 = 100_000;

const DEVICES: &str = ".equ HOST, -2048; .equ EXIT, -2044; .equ CONSOLE, -2040; .equ IRQ, -2036
    .equ MTIME, -2032; .equ MTIMECMP, -2024\n";

/// A machine of the default configuration that is about to run `source`.
fn load_with(engine: Engine, source: &str, options: Options) -> (Box<dyn Machine>, Program) {
    let config = Config::default();
    let program = assemble("test", &[DEVICES, source].concat(), config.ram_base).unwrap();
    let mut machine = engine.machine(&config, options).unwrap();
    machine.write(Address(program.origin), &program.bytes).unwrap();
    (machine, program)
}

fn load(engine: Engine, source: &str) -> (Box<dyn Machine>, Program) {
    load_with(engine, source, Options::default())
}

fn at(program: &Program, label: &str) -> Address {
    Address(program.symbol(label).unwrap())
}
