//! `picmode verilog`: the core's Verilog, alone or with what another tool needs. `docs/hardware.md` describes those.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use picmode_sim::{Config, Region};
use serde_json::json;

use crate::console::say;
use crate::failure::Failure;
use crate::output;

/// The memory of the benches.
const BENCH_WORDS: usize = 2048;

#[derive(Args)]
pub struct Verilog {
    /// default, small, no-pic, baseline, or a TOML file
    #[arg(long, default_value = "default")]
    config: PathBuf,
    /// The folder to write to
    #[arg(long, value_name = "DIR", default_value = "verilog-out")]
    out: PathBuf,
    /// What the names of all modules start with, so that one design can hold several cores
    #[arg(long, value_name = "NAME", default_value = "picmode", value_parser = identifier)]
    prefix: String,
    /// Also write what this tool needs
    #[arg(long)]
    package: Option<Package>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Package {
    /// A CPU in DIR/picmode, for LiteX run in DIR
    Litex,
    /// A core file with the targets lint and sim
    Fusesoc,
    /// A test in Python
    Cocotb,
}

macro_rules! embedded {
    ($from:literal to $to:literal: $($name:literal)*) => {
        [$((concat!($to, $name), include_str!(concat!("../", $from, $name)))),*].map(|(name, text)| (name.into(), text.into()))
    };
}

fn identifier(name: &str) -> Result<String, &'static str> {
    let is_plain = name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
    let is_right = is_plain && name.len() <= 64 && name.starts_with(|first: char| first.is_ascii_alphabetic());
    is_right.then(|| name.to_owned()).ok_or("expected a letter, and then up to 63 letters, digits and underscores")
}

/// As LiteX's other CPUs do, it caches all of the lower half of the addresses, and starts in the ROM at 0.
fn with_litex_map(mut config: Config) -> Config {
    if config.regions.is_empty() {
        (config.ram_base, config.ram_bytes) = (1 << 30, 1 << 30);
        (config.regions, config.reset_address) = (vec![Region { base: 0, bytes: 1 << 30 }], Some(0));
    }
    config
}

/// The benches' memory, as text for `$readmemh`, and its address.
fn program(config: &Config) -> Result<(u32, String), Failure> {
    let program = picmode_isa::assemble("program.s", include_str!("../packages/program.s"), config.start());
    let (bytes, base) = (program.map_err(Failure::usage)?.bytes, config.start() & !4095);
    let mut memory = [vec![0; (config.start() - base) as usize], bytes].concat();
    memory.resize(4 * BENCH_WORDS, 0);
    Ok((base, memory.as_chunks().0.iter().map(|&word| format!("{:08x}\n", u32::from_le_bytes(word))).collect()))
}

impl Verilog {
    fn files(&self, config: &Config) -> Result<Vec<(String, String)>, Failure> {
        let (prefix, (base, hex)) = (&self.prefix, program(config)?);
        let verilog = picmode_hdl::verilog_named(config, prefix).map_err(Failure::usage)?;
        let facts = json!({
            "top": format!("{prefix}_core"), "reset_address": config.start(), "program_base": base,
            "memories": Vec::from_iter(config.memories()), "xpic": config.has_xpic(),
        });
        let facts = ("core.json".to_owned(), format!("{facts:#}\n"));
        let fill = |text: &str| {
            let text = text.replace("$VERSION", env!("CARGO_PKG_VERSION")).replace("$PREFIX", prefix);
            text.replace("$BASE", &format!("32'h{base:08x}"))
        };
        let mut files = vec![(format!("{prefix}_core.v"), verilog)];
        match self.package {
            None => {}
            Some(Package::Litex) => {
                files.extend([facts, ("config.toml".to_owned(), config.to_toml())]);
                files.extend(embedded!("packages/litex/picmode/" to "":
                    "__init__.py" "core.py" "crt0.S" "boot-helper.S" "irq.h" "system.h"
                    "demo/Makefile" "demo/link.ld" "demo/main.c"));
                files.extend(embedded!("examples/hostless/" to "demo/": "dispatch.c" "dispatch.h"));
            }
            Some(Package::Fusesoc) => files.extend([
                (format!("{prefix}.core"), fill(include_str!("../packages/fusesoc/picmode.core"))),
                (format!("{prefix}_bench.sv"), fill(include_str!("../packages/fusesoc/bench.sv"))),
                (format!("{prefix}_program.hex"), hex),
            ]),
            Some(Package::Cocotb) => {
                files.extend([facts, ("program.hex".to_owned(), hex)]);
                files.extend(embedded!("packages/cocotb/" to "": "test_core.py"));
            }
        }
        Ok(files)
    }
}

pub fn verilog(arguments: &Verilog) -> Result<u8, Failure> {
    let (mut config, mut folder) = (Config::load(&arguments.config).map_err(Failure::usage)?, arguments.out.clone());
    if arguments.package == Some(Package::Litex) {
        (config, folder) = (with_litex_map(config), folder.join("picmode"));
        output::create_folder(&folder.join("demo"))?;
    }
    let mut files = arguments.files(&config)?;
    let written = if arguments.package.is_some() { folder.clone() } else { folder.join(&files[0].0) };
    // The user's own text of the configuration stays as it is.
    files.retain(|(name, _)| !output::is_same_file(&folder.join(name), &arguments.config));
    output::write_all(&folder, files)?;
    say(format_args!("wrote {}", written.display()));
    Ok(0)
}
