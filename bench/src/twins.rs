//! The C twins of five built-in benchmarks: compiles one with GCC, and counts its cycles on the Verilog.

use std::path::Path;
use std::process::Command;

use include_dir::{Dir, include_dir};
use picmode_sim::{Address, Config, Engine, Event};

use crate::Error;

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/twins");

pub const TWINS: [&str; 5] = ["Calls", "Expressions", "Sorting", "StackMachine", "Trees"];
pub const TWIN_FLAGS: &str = "-O2 -march=rv32im -mabi=ilp32 -ffreestanding -nostdlib -Wall -Wextra";

const PREFIX: &str = "riscv64-unknown-elf-";
/// The last is measured. The others fill the caches.
const ITERATIONS: usize = 3;
const MOST_CYCLES: u64 = 200_000_000;

fn tool(name: &str, folder: &Path, arguments: &str) -> Result<String, Error> {
    let ran = Command::new(format!("{PREFIX}{name}")).args(arguments.split(' ')).current_dir(folder).output();
    let ran = ran.map_err(|error| {
        Error::Tool(format!(
            "{PREFIX}{name} cannot be started: {error}; install it (apt install gcc-riscv64-unknown-elf)"
        ))
    })?;
    if !ran.status.success() {
        return Err(Error::Tool(format!("{PREFIX}{name} failed:\n{}", String::from_utf8_lossy(&ran.stderr))));
    }
    Ok(String::from_utf8_lossy(&ran.stdout).trim().to_owned())
}

/// The version of the compiler.
pub fn twin_compiler() -> Result<String, Error> {
    tool("gcc", Path::new("."), "-dumpfullversion")
}

fn compile(name: &str, config: &Config) -> Result<Vec<u8>, Error> {
    let folder = tempfile::tempdir().map_err(Error::Unpack)?;
    SOURCES.extract(&folder).map_err(Error::Unpack)?;
    let ram = format!("-Wl,--defsym=ram_base={},--defsym=ram_bytes={}", config.ram_base, config.ram_bytes);
    tool("gcc", folder.path(), &format!("{TWIN_FLAGS} {ram} -T link.ld harness.c {name}.c -o twin.elf"))?;
    tool("objcopy", folder.path(), "-O binary twin.elf twin.bin")?;
    let path = folder.path().join("twin.bin");
    std::fs::read(&path).map_err(|source| Error::Unreadable { path, source })
}

/// The cycles of one warm iteration of the twin of `name`, whose result was right.
pub fn twin_cycles(name: &str, config: &Config) -> Result<u64, Error> {
    if !TWINS.contains(&name) {
        return Err(Error::Unknown { name: name.to_owned(), known: TWINS.map(String::from).to_vec() });
    }
    let (image, mut machine) = (compile(name, config)?, Engine::Rtl.machine(config, Default::default())?);
    machine.write(Address(config.ram_base), &image)?;
    let (mut before, mut after) = (0, 0);
    for _ in 0..ITERATIONS {
        match machine.run(MOST_CYCLES)? {
            Event::HostCall(_) => (before, after) = (after, machine.counters().core_time()),
            Event::Exit(result) => return Err(Error::Twin(format!("{name}.c gave the wrong result {result}"))),
            Event::Budget => return Err(Error::Twin(format!("{name}.c did not end within {MOST_CYCLES} cycles"))),
        }
    }
    Ok(after - before)
}
