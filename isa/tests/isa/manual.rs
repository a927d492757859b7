//! The manual agrees with the code.

use std::process::Command;

use picmode_isa::{Extension, Op};

const MARKER: &str = "<!-- The instruction table: a test compares it with isa/src/table.rs. -->";

fn page(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../docs/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn row(op: Op) -> String {
    let syntax = format!("{} {}", op.mnemonic(), op.format().syntax());
    let place = match (op.legal_outside_line(), op.legal_in_line()) {
        (true, true) => "yes",
        (true, false) => "no",
        (false, _) => "only",
    };
    let (bits, mask, extension, summary) = (op.bits(), op.mask(), op.extension(), op.summary());
    format!("| `{}` | `{bits:08x}` | `{mask:08x}` | {extension:?} | {place} | `{summary}` |\n", syntax.trim_end())
}

#[test]
fn the_specification_lists_the_instructions_beyond_the_standard() {
    let heading = "| Instruction | Bits | Mask | Extension | In a line | Effect |\n|---|---|---|---|---|---|\n";
    let ours =
        Op::ALL.iter().filter(|op| matches!(op.extension(), Extension::Xpic | Extension::Xcheck | Extension::Custom));
    let table = heading.to_owned() + &ours.copied().map(row).collect::<String>();
    let page = page("isa.md");
    let written = page.split_once(MARKER).unwrap().1.trim_start().split("\n\n").next().unwrap();
    assert!(written.trim_end() == table.trim_end(), "docs/isa.md must have this table after its marker:\n\n{table}");
}

#[test]
fn the_examples_in_the_manual_assemble() {
    for (name, context, count) in [("isa.md", "slow:", 2), ("assembler.md", "", 1)] {
        let page = page(name);
        let blocks: Vec<_> = page.split("```").skip(1).step_by(2).filter(|block| block.contains("    lw ")).collect();
        assert_eq!(blocks.len(), count, "{name}");
        assert!(blocks.iter().all(|block| !crate::assemble(&format!("{block}{context}")).bytes.is_empty()));
    }
}

#[test]
fn the_example_of_a_new_instruction_still_applies() {
    let mut git = Command::new("git");
    git.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/..")).args(["apply", "--check"]);
    git.args(Op::named("hdist").map(|_| "--reverse")).arg("examples/extend/hdist.patch");
    let output = git.output().expect("git is installed");
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{complaints}mend the patch, and run examples/extend/try.sh");
}
