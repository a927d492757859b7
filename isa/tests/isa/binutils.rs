//! Everything but Xpic, against GNU binutils.

use std::collections::HashSet;

use picmode_isa::csr::{Csr, MCACHE};
use picmode_isa::{Format, Instruction, Op};
use proptest::prelude::*;

use crate::gnu::{PROLOGUE, assembles_alike, tool};
use crate::{draw, instruction, legal_word};

fn is_standard(op: Op) -> bool {
    op.extension().is_standard()
}

/// GNU as knows these only by number.
fn is_ours(csr: Csr) -> bool {
    csr.needs_xpic() || csr == MCACHE
}

#[test]
fn every_standard_instruction_assembles_as_gnu_as_has_it() {
    let mut instructions = draw(instruction(), 20_000);
    // GNU as has no syntax for a fence with an empty set or a reserved mode.
    let has_syntax = |imm: i32| imm < 0x100 && imm & 0xf != 0 && imm & 0xf0 != 0;
    instructions.retain(|found| is_standard(found.op) && (found.op != Op::Fence || has_syntax(found.imm)));
    // Nor for a reserved rounding mode, or for any mode where the result is exact.
    let has_mode = |op: Op, mode: i32| mode == op.usual_rounding() || mode < 5 && op.usual_rounding() != 0;
    instructions.retain(|found| !found.op.format().rounds() || has_mode(found.op, found.imm & 7));
    let text = instructions.iter().map(|found| match found.op.format() {
        Format::Csr | Format::CsrImmediate if is_ours(Csr(found.imm as u16)) => "nop".to_owned(),
        _ => found.to_string(),
    });
    assembles_alike(&text.collect::<Vec<_>>().join("\n"));
    let covered: HashSet<Op> = instructions.iter().map(|found| found.op).collect();
    assert_eq!(covered, Op::ALL.iter().copied().filter(|&op| is_standard(op)).collect());
}

#[test]
fn objdump_takes_the_same_words_for_standard_instructions() {
    let neighbour = (legal_word(), 2..32u32).prop_map(|(word, bit)| word ^ 1u32 << bit);
    let mut drawn = draw(prop_oneof![legal_word(), neighbour, any::<u32>().prop_map(|word| word | 3)], 30_000);
    // Left out: instructions longer than 32 bits, and the fences, whose reserved fields objdump does not ignore.
    drawn.retain(|word| word & 0x1f != 0x1f && word & 0x7f != Op::Fence.bits());
    // It also refuses a rounding mode where the result is exact, which the specification allows.
    drawn
        .retain(|&word| Instruction::decode(word).is_none_or(|found| found.op.usual_rounding() != 0 || found.imm == 0));
    let folder = tempfile::tempdir().unwrap();
    let text: String = drawn.iter().map(|word| format!(".insn 4, {word:#x}\n")).collect();
    std::fs::write(folder.path().join("test.s"), text).unwrap();
    tool(folder.path(), "as -march=rv32imfd_zicsr_zifencei -mabi=ilp32 -o test.o test.s");
    let listing = tool(folder.path(), "objdump -d -z -M no-aliases test.o");
    let names: Vec<_> = listing.lines().filter_map(|line| line.split('\t').nth(2)).collect();
    assert_eq!(names.len(), drawn.len());
    for (word, name) in drawn.into_iter().zip(names) {
        let ours = Instruction::decode(word).map(|found| found.op).filter(|&op| is_standard(op));
        // objdump also takes RV64's shifts by 32 or more.
        let theirs = Op::named(name.trim()).filter(|op| op.format() != Format::Shift || word >> 25 & 1 == 0);
        assert_eq!(ours, theirs, "{word:#010x}");
    }
}

#[test]
fn standard_csrs_have_the_numbers_that_gnu_as_gives_them() {
    assembles_alike(
        &Csr::all().filter(|csr| !is_ours(*csr)).map(|csr| format!("csrr a0, {csr}\n")).collect::<String>(),
    );
}

#[test]
fn pseudo_instructions_and_directives_assemble_as_gnu_as_has_them() {
    assembles_alike(include_str!("dialect.s"));
}

#[test]
fn a_section_that_is_entered_twice_is_one_block() {
    let data = ".section .rodata; .word 10; .data; .word 99; .section .rodata; .word 20";
    assembles_alike(&format!("{PROLOGUE}{data}; .text; nop; .section .text.unlikely; ebreak; .text; ret"));
}

#[test]
fn an_operator_takes_in_all_that_follows_it() {
    assembles_alike("x = 0x123457fc; lui a0, %hi(x)+4096; lui a0, %hi(x)+4; lw a0, %lo(x)+4(a0); li a0, %lo(x)*2");
}

#[test]
fn a_hexadecimal_escape_takes_every_digit() {
    assembles_alike(r#".ascii "\x41b", "\x41g", "\1014", "\18""#);
}

#[test]
fn a_branch_that_may_not_reach_goes_over_a_jump() {
    assembles_alike("beqz a0, far; bltu a0, a1, cold; .zero 4096; far: ret; .section .text.unlikely; cold: ret");
}

#[test]
fn a_weak_name_that_nothing_defines_is_zero() {
    assembles_alike(".weak w; la a0, w; lui a0, %hi(w); call w; tail w + 4; .word w + 4");
}

#[test]
fn constants_load_as_gnu_as_loads_them() {
    let edges = (0..32).flat_map(|bit| [-1, 0, 1].map(|near| (1i32 << bit).wrapping_add(near)));
    let values = edges.flat_map(|value| [value, value.wrapping_neg()]).chain(draw(any::<i32>(), 500));
    assembles_alike(&values.map(|value| format!("li a0, {value}; li a1, {:#x}\n", value as u32)).collect::<String>());
}

#[test]
fn expressions_have_the_precedence_of_gnu_as() {
    let expression = (0..1000u32).prop_map(|number| number.to_string()).prop_recursive(4, 16, 2, |inner| {
        let by_number = prop::sample::select(&["/", "%", "<<", ">>"][..]);
        prop_oneof![
            (inner.clone(), prop::sample::select(&["+", "-", "*", "&", "|", "^"][..]), inner.clone())
                .prop_map(|(a, operator, b)| format!("{a} {operator} {b}")),
            (inner.clone(), by_number, 1..9u32).prop_map(|(a, operator, b)| format!("{a} {operator} {b}")),
            (prop::sample::select(&["", "-", "~"][..]), inner).prop_map(|(sign, a)| format!("{sign}({a})")),
        ]
    });
    let lines = draw(expression, 2000).into_iter().map(|text| format!(".word ({text}) & 0xffffffff\n"));
    assembles_alike(&lines.collect::<String>());
}
