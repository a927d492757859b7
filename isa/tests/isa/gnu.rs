//! GNU as and ld as the judge of what a source means.

use std::fs;
use std::path::Path;
use std::process::Command;

use picmode_isa::disassemble;

use crate::{ORIGIN, assemble, words};

/// After this, sections lie in memory in the order in which GNU as creates them, if each gets something at once.
pub const PROLOGUE: &str = ".text; nop; .data; .byte 1; .bss; .zero 1; .text\n";

/// What the tool prints, or its complaints.
fn try_tool(folder: &Path, command: &str) -> Result<String, String> {
    let (name, arguments) = command.split_once(' ').unwrap();
    let name = format!("riscv64-unknown-elf-{name}");
    let output = Command::new(&name).args(arguments.split_whitespace()).current_dir(folder).output();
    let output =
        output.unwrap_or_else(|error| panic!("cannot start {name}: {error} (apt install gcc-riscv64-unknown-elf)"));
    let complaints = String::from_utf8_lossy(&output.stderr);
    // GNU as only warns when it has lost track of the quotes, and takes the following lines for a string.
    match output.status.success() && !complaints.contains("unterminated string") {
        true => Ok(String::from_utf8(output.stdout).unwrap()),
        false => Err(format!("{name}: {complaints}")),
    }
}

pub fn tool(folder: &Path, command: &str) -> String {
    try_tool(folder, command).unwrap_or_else(|complaints| panic!("{complaints}"))
}

/// A linker script that places the sections of an `objdump -hw` as docs/assembler.md says.
fn script(headers: &str) -> String {
    let is_note = |name: &str| name.starts_with(".debug") || [".comment", ".riscv.attributes"].contains(&name);
    let rows = headers.lines().filter(|row| row.contains(" 2**")).map(|row| row.split_whitespace().collect());
    let mut names: Vec<&str> = rows.map(|row: Vec<_>| row[1]).filter(|name| !is_note(name)).collect();
    names.sort_by_key(|name| !name.starts_with(".text"));
    let place = |name: &str| {
        let gap = if name.starts_with(".text") { "0x13000000" } else { "0" };
        format!("FILL(0) . = ALIGN(4); FILL({gap}) *(\"{name}\")\n")
    };
    format!("SECTIONS {{ .image {ORIGIN:#x} : {{ {} }} }}", names.into_iter().map(place).collect::<String>())
}

/// The image that GNU's tools make of `text`, or their complaints.
pub fn image(text: &str) -> Result<Vec<u8>, String> {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("test.s"), format!("{text}\n")).unwrap();
    try_tool(folder, "as -march=rv32imfd_zicsr_zifencei -mabi=ilp32 -mno-relax -o test.o test.s")?;
    fs::write(folder.join("test.ld"), script(&tool(folder, "objdump -hw test.o"))).unwrap();
    try_tool(folder, "ld -m elf32lriscv --no-relax -T test.ld -o test.elf test.o")?;
    tool(folder, "objcopy -O binary test.elf test.bin");
    Ok(fs::read(folder.join("test.bin")).unwrap())
}

/// Where two images first differ.
pub fn difference(ours: &[u8], theirs: &[u8]) -> Option<String> {
    let mut pairs = words(ours).into_iter().zip(words(theirs)).zip((ORIGIN..).step_by(4));
    match pairs.find(|((ours, theirs), _)| ours != theirs) {
        Some(((ours, theirs), pc)) => {
            Some(format!("{pc:#x}: {}, but GNU has {}", disassemble(ours, pc), disassemble(theirs, pc)))
        }
        None => {
            (ours != theirs).then(|| format!("the ends differ, with {} bytes to GNU's {}", ours.len(), theirs.len()))
        }
    }
}

#[track_caller]
pub fn assembles_alike(text: &str) {
    let theirs = image(text).unwrap_or_else(|complaints| panic!("{complaints}"));
    assert_eq!(difference(&assemble(text).bytes, &theirs), None, "{text:.400}");
}
