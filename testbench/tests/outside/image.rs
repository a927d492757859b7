//! Programs as one block of memory, built by GCC or by our assembler, and their runs on our machines.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::process::Command;

use object::{Object, ObjectSection, ObjectSymbol, SectionKind};
use picmode_sim::{Address, Config, Engine, Event, Machine, Options};

use crate::tools;

#[derive(Clone)]
pub struct Image {
    pub origin: Address,
    pub bytes: Vec<u8>,
    pub symbols: BTreeMap<String, u32>,
}

impl Image {
    /// Runs GCC in `testbench/outside`.
    pub fn compile(arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Image {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("program.elf");
        let mut gcc = Command::new("riscv64-unknown-elf-gcc");
        gcc.current_dir(tools::project().join("testbench/outside"));
        gcc.args(["-march=rv32im", "-misa-spec=2.2", "-mabi=ilp32", "-nostartfiles", "-o"]).arg(&path);
        tools::run(gcc.args(arguments), "gcc-riscv64-unknown-elf");

        let file = std::fs::read(path).unwrap();
        let elf = object::File::parse(&*file).unwrap();
        let loaded = [SectionKind::Text, SectionKind::Data, SectionKind::ReadOnlyData, SectionKind::Tls];
        let sections: Vec<_> = elf.sections().filter(|section| loaded.contains(&section.kind())).collect();
        let origin = sections[0].address();
        let mut bytes = Vec::new();
        for section in sections {
            bytes.resize((section.address() - origin) as usize, 0);
            bytes.extend(section.data().unwrap());
        }
        let symbols = elf.symbols().map(|symbol| (symbol.name().unwrap().to_owned(), symbol.address() as u32));
        Image { origin: Address(origin as u32), bytes, symbols: symbols.collect() }
    }

    pub fn address(&self, symbol: &str) -> Option<Address> {
        self.symbols.get(symbol).copied().map(Address)
    }

    /// A machine fresh from reset, with this program in its RAM.
    pub fn load(&self, engine: Engine, config: &Config, mut options: Options) -> Box<dyn Machine> {
        options.tohost = self.address("tohost");
        let mut machine = engine.machine(config, options).unwrap_or_else(|error| panic!("{error}"));
        machine.write(self.origin, &self.bytes).unwrap();
        machine
    }
}

/// Runs a program that must end with status 0 within `budget` cycles.
pub fn finish(machine: &mut dyn Machine, budget: u64) -> Result<(), String> {
    match machine.run(budget).map_err(|error| error.to_string())? {
        Event::Exit(0) => Ok(()),
        Event::Exit(case) => Err(format!("case {case} failed")),
        event => Err(format!("it did not end: {event:?}")),
    }
}
