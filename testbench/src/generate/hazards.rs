//! Each kind of producer against each kind of consumer, at each distance: outside a line, across its start, and within it.
//!
//! The value handed on is the address after the producer. Every producer can make that, and every consumer can take it.

use picmode_isa::{Class, Instruction, Op, Reg};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::plain::{destination, instruction, of_class, operations, source};
use super::{Setting, Text};

const PRODUCERS: [&str; 11] = [
    "addi t1, t0, 0",
    "sw t0, -4(sp);lw t2, -4(sp);xori t1, t2, 0",
    "sw t0, -4(sp);mulhu t1, t0, zero;add t1, t1, t0",
    "sw t0, -4(sp);lw t1, -4(sp)",
    "li t2, 1;mul t1, t0, t2",
    "li t2, 1;divu t1, t0, t2",
    "csrw mscratch, t0;csrr t1, mscratch",
    "jal t1, made@",
    "fmv.w.x ft0, t0;fmv.x.w t1, ft0",
    "taddi t1, t0, 0",
    "sub t2, t0, sp;addi t2, t2, 4;srli t2, t2, 1;sw t2, -4(sp);addi t1, sp, -4;index t1, t1, t2, 0",
];

/// An instruction of one of `classes` that reads `register`.
fn reader(classes: &'static [Class], register: Reg) -> Text {
    let reader = instruction(operations(|op| classes.contains(&op.class()) && op.format().reads_rs1()));
    asm!(reader in reader, second in any::<bool>() => "{}", match second && reader.op.format().reads_rs2() {
        true => Instruction { rs2: register, ..reader },
        false => Instruction { rs1: register, ..reader },
    })
}

pub fn dependence(setting: &Setting) -> Text {
    let config = &setting.config;
    let optional = [("taddi", config.has_xpic()), ("index", config.has_checks()), ("fmv", config.fpu)];
    let has = |it: &&str| optional.iter().all(|(op, is_there)| *is_there || !it.contains(op));
    let producers = Vec::from_iter(PRODUCERS.into_iter().filter(has));
    let fit_for_a_line = |it: &&str| !["csr", "jal", "taddi"].iter().any(|op| it.contains(op));
    let producers_in_line = Vec::from_iter(producers.iter().copied().filter(fit_for_a_line));
    let in_line = prop_oneof![reader(&[Class::Skip], Reg::T1), reader(&[Class::Alu], Reg::T1)].boxed();
    let anywhere = prop_oneof![
        2 => reader(&[Class::Alu], Reg::T1),
        2 => reader(&[Class::Multiply, Class::Divide], Reg::T1),
        1 => asm!(it in select(&["swb t1, 0(s0)", "index t2, t1, a0, 0"]) => "{it}"),
        2 => asm!(it in select(&["fld ft0, 0(t1)", "fcvt.d.w ft1, t1"]) => "{it}"),
        1 => asm!(rd in destination() => "lw {rd}, 0(t1)"),
        1 => asm!(word in 0..8 => "sw t1, {}(s0)", 4 * word),
        1 => asm!(other in source(), op in select(&["beq", "bltu", "bge"]) => "{op} t1, {other}, out@;nop"),
        1 => asm!(link in destination() => "jalr {link}, out@ - made@(t1);nop"),
    ]
    .boxed();
    let consumer = prop_oneof![
        11 => anywhere.clone(),
        2 => reader(&[Class::Send, Class::Tagged], Reg::T1),
        1 => Just("sendr t1".to_owned()),
        1 => asm!(it in select(&["enter t2, s0, t1, 0", "tbne t1, a0, out@;nop"]) => "{it}"),
        1 => asm!(rd in destination() => "csrrw {rd}, mscratch, t1"),
        2 => asm!(slot in in_line.clone(), last in of_class(Class::Alu) => "site@:;sendr zero;.line site@, 0;{slot};{last};.endline"),
    ];
    let between = || vec(of_class(Class::Alu), 0..3).prop_map(|statements| statements.join(";"));
    let pair = prop_oneof![
        4 => asm!(producer in select(producers), between in between(), consumer in consumer =>
            "{producer};made@:;{between};{consumer}"),
        1 => asm!(producer in select(producers_in_line), between in between(), consumer in prop_oneof![8 => anywhere, 1 => in_line] =>
            "site@:;sendr zero;made@:;.line site@, 0;{producer};{between};{consumer};.endline"),
    ];
    asm!(pair in pair => "li t0, 0x2000;csrs mstatus, t0;la t0, made@;{pair};out@:")
}

/// The first slots of a line: any instruction at all is annulled, and a later slot reads what it would have written.
pub fn annulled() -> Text {
    let writers = operations(|op| op.format().writes_rd() && op.class() != Class::Alu);
    let victim = instruction(prop_oneof![select(Op::ALL), writers].boxed());
    asm!(victim in victim, between in vec(of_class(Class::Alu), 0..3), reader in reader(&[Class::Alu], Reg::A3) =>
        "skeq a0, a0;{};{};{reader}", Instruction::new(victim.op, Reg::A3, victim.rs1, victim.rs2, victim.imm), between.join(";"))
}
