//! What the command says about itself: the examples of `--help`, and shell completions.

use std::io::Write;

use clap_complete::Shell;

use crate::failure::Failure;

/// What each example does, and its words after `picmode`. A command's help shows those that start with its name.
pub const EXAMPLES: &[(&str, &str)] = &[
    ("Run a class on the Verilog, and check every step against the model", "run Hello.som"),
    ("Run fast, with more classes and two arguments", "run --engine model -cp lib:more Main.som one two"),
    ("See where the cycles go", "run --engine rtl --profile Hello.som"),
    ("Run the same program on the core without PIC mode", "run --engine rtl --config no-pic Hello.som"),
    ("Write the waves of a thousand cycles", "run --vcd waves.vcd --vcd-window 5000..6000 Hello.som"),
    ("Run on a simulated board", "run --engine board --port virtual:ulx3s Hello.som"),
    ("Open a Squeak image in a window", "run Scratch.image"),
    ("Have a Squeak image evaluate an expression", "run --eval 3+4 Scratch.image"),
    ("Evaluate statements of SOM", "run --eval 6*7"),
    ("Wait for GDB", "run --gdb 3333 primes.elf"),
    ("Show a thousand cycles in Konata", "run --pipeline run.kanata --vcd-window 5000..6000 Hello.som"),
    ("Try out the classes of a folder", "repl -cp examples"),
    ("Write the small core to rtl/picmode_core.v", "verilog --config small --out rtl"),
    ("Make a CPU for LiteX run in this folder", "verilog --package litex --out ."),
    ("Check 1000 random programs on random configurations", "cosim --programs 1000 --config random"),
    ("Run half of a campaign", "cosim --programs 20000 --shard 1/2 --json first.json"),
    ("Add up both halves", "cosim --merge first.json second.json"),
    ("Compare the cores without and with PIC mode", "bench"),
    ("Compare the copier with the optimiser on two benchmarks", "bench --only Calls,Trees --jit off,adaptive"),
    ("Measure a program of your own", "bench --variant baseline --variant default Main.som 100"),
    (
        "See what a smaller data cache costs, and why",
        "compare --variant default --variant default,dcache_bytes=1024 primes.elf",
    ),
    ("Plot speed against the size of the PIC cache", "sweep --vary pic_entries=256,16,64,1024"),
    ("Measure the optimiser's constants for a 3 Mbaud cable", "calibrate --round-trip 2000 --bytes-per-second 300000"),
    ("Inject 25 faults", "mutate --mutants 25"),
    ("Install the tools, and build a bitstream", "synth --install --board ulx3s"),
    ("Measure a core alone", "synth --core --config no-pic"),
    ("Simulate a board whose cable loses bytes", "virtual-board --board icebreaker --drop 1000"),
    ("Measure a send at sites of 1, 4 and 16 classes", "study sends --types 1,4,16"),
    ("Print the completions for Bash", "completions bash"),
];

/// The commands whose first example is also in the main help.
const FOREMOST: [&str; 3] = ["run", "bench", "verilog"];

fn examples_of(name: &str) -> impl Iterator<Item = String> {
    let own = EXAMPLES.iter().filter(move |(_, words)| words.split(' ').next() == Some(name));
    own.map(|(purpose, words)| format!("\n  # {purpose}\n  picmode {words}\n"))
}

fn with_examples(command: clap::Command, examples: String) -> clap::Command {
    let style = *command.get_styles().get_header();
    if examples.is_empty() { command } else { command.after_help(format!("{style}Examples:{style:#}{examples}")) }
}

pub fn with_all_examples(command: clap::Command) -> clap::Command {
    let command = command.mut_subcommands(|command| {
        let examples = examples_of(command.get_name()).collect();
        with_examples(command, examples)
    });
    with_examples(command, FOREMOST.into_iter().filter_map(|name| examples_of(name).next()).collect())
}

pub fn completions(mut command: clap::Command, shell: Shell) -> Result<u8, Failure> {
    // The generator panics if it cannot write, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "picmode", &mut script);
    std::io::stdout().write_all(&script).map_err(Failure::output)?;
    Ok(0)
}
