//! `picmode doctor`: which outside tools there are. It fails only if the Verilog cannot be run.

use std::io::Write;
use std::process::Command;

use picmode_fpga::Family;
use picmode_fpga::synth::Tools;
use picmode_sim::{MachineError, Verilator};

use crate::failure::{Failure, Status};

/// Tools that the command itself never starts: program, its option for the version, its use, and the Debian packages.
const OPTIONAL: [(&str, &str, &str, &str); 4] = [
    (
        "riscv64-unknown-elf-gcc",
        "--version",
        "C programs and the RISC-V tests",
        "gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf",
    ),
    ("yosys", "-V", "the tests of the Verilog", "yosys"),
    ("openFPGALoader", "-V", "loading a bitstream", "openfpgaloader"),
    ("iverilog", "-V", "the tests of the Verilog", "iverilog"),
];

fn version(mut program: Command, option: &str) -> Option<String> {
    let output = program.arg(option).output().ok()?;
    Some(String::from_utf8_lossy(&output.stdout).lines().next()?.to_owned())
}

pub fn doctor() -> Result<u8, Failure> {
    let needed: [(&str, Result<String, MachineError>); 3] = [
        (
            "verilator",
            Verilator::find().map(|found| format!("Verilator {} in {}", found.version, found.root.display())),
        ),
        ("C++ compiler", Verilator::compiler().map(|compiler| version(compiler, "--version").unwrap_or_default())),
        ("cache folder", Verilator::cache().map(|folder| folder.display().to_string())),
    ];
    let status = if needed.iter().all(|(_, found)| found.is_ok()) { 0 } else { Status::Usage as u8 };
    let needed = needed
        .map(|(name, found)| (name, found.map_err(|error| format!("{error}. Only --engine model runs without it"))));
    let optional = OPTIONAL.map(|(name, option, purpose, packages)| {
        (name, version(Command::new(name), option).ok_or(format!("only for {purpose} (apt install {packages})")))
    });
    let synthesis = [("yosys for synth", "yosys")].into_iter();
    let synthesis =
        synthesis.chain([Family::Ecp5, Family::Ice40].into_iter().flat_map(Family::programs).map(|name| (name, name)));
    let synthesis = synthesis.map(|(name, program)| {
        let found = Tools::Any.find(program).map(|tool| tool.path().display().to_string());
        (name, found.map_err(|_| "only for picmode synth (picmode synth --install)".to_owned()))
    });
    for (name, found) in needed.into_iter().chain(optional).chain(synthesis) {
        let (verdict, detail) = found.map_or_else(|advice| ("missing", advice), |version| ("found", version));
        writeln!(std::io::stdout(), "{verdict:<8} {name:<24} {detail}").map_err(Failure::output)?;
    }
    Ok(status)
}
