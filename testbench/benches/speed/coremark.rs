//! Runs CoreMark on our core and on VexRiscv, from the same sources and flags. Every run must pass its checksums.

use std::path::{Path, PathBuf};
use std::process::Command;

use cpu_time::ThreadTime;
use picmode_sim::{Config, Engine, Options};

use crate::image::{self, Image};
use crate::tools;

pub struct Run {
    /// On the model, instructions.
    pub cycles: f64,
    pub cpu_seconds: f64,
}

fn compile(ram_base: u32, iterations: u32) -> Image {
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

pub fn on_ours(engine: Engine, config: &Config, iterations: u32) -> Run {
    let mut machine = compile(config.ram_base, iterations).load(engine, config, Options::default());
    let start = ThreadTime::now();
    image::finish(&mut *machine, 1 << 30).unwrap();
    let cpu_seconds = start.elapsed().as_secs_f64();
    validate(&String::from_utf8_lossy(&machine.take_console()));
    Run { cycles: machine.counters().core_time() as f64, cpu_seconds }
}

/// VexRiscv, built by Verilator with the C++ optimisation that our core gets.
pub struct Peer {
    folder: PathBuf,
}

impl Peer {
    pub fn build() -> Peer {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("vexriscv");
        let mut verilator = Command::new("verilator");
        verilator.args("--cc --exe --build -O3 --x-assign fast --x-initial fast -Wno-fatal -o vexriscv".split(' '));
        verilator.args(["-MAKEFLAGS", "OPT_FAST=-O2 OPT_GLOBAL=-O2 VM_PARALLEL_BUILDS=0"]);
        verilator.args(["-CFLAGS", "-fno-stack-protector", "--Mdir"]).arg(&folder);
        verilator.arg(tools::installed("pythondata_cpu_vexriscv/verilog/VexRiscv.v"));
        tools::run(verilator.arg(tools::project().join("testbench/benches/speed/vexriscv.cpp")), "verilator");
        Peer { folder }
    }

    pub fn run(&self, memory_latency: u32, iterations: u32) -> Run {
        let image = self.folder.join("image");
        // VexRiscv caches only the lower half of the address space.
        std::fs::write(&image, compile(0, iterations).bytes).unwrap();
        let mut peer = Command::new(self.folder.join("vexriscv"));
        let output = tools::run(peer.arg(image).arg(memory_latency.to_string()), "verilator");
        validate(&output);
        let (cycles, seconds) = output.lines().last().unwrap().split_once(' ').unwrap();
        Run { cycles: cycles.parse().unwrap(), cpu_seconds: seconds.parse().unwrap() }
    }
}
