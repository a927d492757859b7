//! Operands, and the instructions that are legal both in a line and outside one and never jump.

use std::ops::Range;

use picmode_isa::{Class, Format, Instruction, Op, Reg};
use proptest::prelude::*;
use proptest::sample::select;

use super::{Text, several};

/// Most instructions use these few, so that most depend on their neighbours.
const BUSY: &[Reg] = &[Reg::A0, Reg::A1, Reg::A2];
pub const VALUES: &[Reg] = &[
    Reg::A0,
    Reg::A1,
    Reg::A2,
    Reg::A3,
    Reg::A4,
    Reg::A5,
    Reg::A6,
    Reg::A7,
    Reg::T3,
    Reg::T4,
    Reg::T5,
    Reg::T6,
    Reg::S9,
    Reg::S10,
    Reg::S11,
];

pub fn destination() -> BoxedStrategy<Reg> {
    prop_oneof![12 => select(BUSY), 6 => select(VALUES), 1 => Just(Reg::ZERO)].boxed()
}

pub fn source() -> BoxedStrategy<Reg> {
    let others = &[Reg::ZERO, Reg::RA, Reg::T0, Reg::T1, Reg::S5, Reg::S6];
    prop_oneof![5 => select(BUSY), 3 => select(VALUES), 1 => select(others)].boxed()
}

/// A loop's count, which changes at every turn or only now and then.
pub fn count() -> BoxedStrategy<Reg> {
    select(&[Reg::S6, Reg::S6, Reg::S6, Reg::S5]).boxed()
}

pub fn value() -> BoxedStrategy<u32> {
    let near =
        |centre: BoxedStrategy<u32>| (centre, -2..=2).prop_map(|(centre, step)| centre.wrapping_add_signed(step));
    prop_oneof![
        4 => near(select(&[0, 0x8000_0000]).boxed()),
        1 => near((0..32u32).prop_map(|bit| 1 << bit).boxed()),
        1 => near((0..32u32).prop_map(|bit| u32::MAX << bit).boxed()),
        4 => any::<u32>(),
    ]
    .boxed()
}

pub fn operations(wanted: impl Fn(Op) -> bool) -> BoxedStrategy<Op> {
    select(Op::ALL.iter().copied().filter(|&op| wanted(op)).collect::<Vec<_>>()).boxed()
}

/// One of `operations`, with any operands that it can hold.
pub fn instruction(operations: BoxedStrategy<Op>) -> BoxedStrategy<Instruction> {
    let immediate = prop_oneof![2 => -2..=2, 1 => select(&[-2048, 2047, 31]), 3 => any::<i32>()];
    let build = |(op, rd, rs1, rs2, imm): (Op, Reg, Reg, Reg, i32)| {
        let (least, most) = op.format().immediates().into_inner();
        let imm = least + imm.wrapping_sub(least).rem_euclid(most - least + 1);
        Instruction::new(op, rd, rs1, rs2, imm & -op.format().alignment())
    };
    (operations, destination(), source(), source(), immediate).prop_map(build).boxed()
}

pub fn of_class(class: Class) -> Text {
    asm!(instruction in instruction(operations(|op| op.class() == class)) => "{instruction}")
}

/// A load or store at `base`, within 128 bytes above it and mostly within one cache line.
fn access(base: BoxedStrategy<Reg>) -> Text {
    let operation =
        prop_oneof![select(&[Op::Lw, Op::Sw]), operations(|op| matches!(op.class(), Class::Load | Class::Store))];
    let operands =
        (operation, destination(), base, source(), prop_oneof![0..4, 0..16, 0..128], prop::bool::weighted(0.985));
    let build = |(op, rd, base, data, offset, aligned): (Op, Reg, Reg, Reg, i32, bool)| {
        let bytes = 1 << (op.bits() >> 12 & 3);
        Instruction::new(op, rd, base, data, if aligned { offset & -bytes } else { offset }).to_string()
    };
    operands.prop_map(build).boxed()
}

pub fn base() -> BoxedStrategy<Reg> {
    prop_oneof![12 => Just(Reg::S0), 4 => Just(Reg::S1), 1 => select(&[Reg::S2, Reg::S8])].boxed()
}

pub fn memory() -> Text {
    access(base())
}

pub fn statement() -> Text {
    prop_oneof![
        60 => of_class(Class::Alu),
        6 => asm!(rd in destination(), rs in source(), count in count() => "add {rd}, {rs}, {count}"),
        36 => memory(),
        7 => of_class(Class::Multiply),
        1 => of_class(Class::Divide),
    ]
    .boxed()
}

pub fn run(length: Range<usize>) -> Text {
    several(statement(), length)
}

/// The instructions between a producer and its consumer: none, or enough for each forwarding path.
pub fn gap() -> Text {
    prop_oneof![2 => Just(String::new()), 3 => run(1..4)].boxed()
}

/// Accesses that meet in one word, or in one set, or whose address was just computed or loaded.
pub fn memory_chain() -> Text {
    let through_t0 = || several(access(Just(Reg::T0).boxed()), 1..5);
    let part = || select(&[("b", 0), ("b", 1), ("b", 2), ("b", 3), ("h", 0), ("h", 2), ("w", 0)]);
    let pair = || {
        asm!(value in source(), rd in destination(), stored in part(), loaded in part(), distance in 0..3usize =>
            "s{} {value}, {}(s0);{}l{} {rd}, {}(s0)", stored.0, stored.1, "nop;".repeat(distance), loaded.0, loaded.1)
    };
    prop_oneof![
        several(pair(), 2..7),
        several(access(Just(Reg::S0).boxed()), 2..7),
        several(access(select(&[Reg::S1, Reg::S2, Reg::S8]).boxed()), 2..5),
        asm!(index in source(), base in base(), gap in gap(), accesses in through_t0() =>
            "andi t0, {index}, 124;add t0, t0, {base};{gap};{accesses}"),
        asm!(base in base(), gap in gap(), accesses in through_t0() =>
            "sw {base}, -4(sp);lw t0, -4(sp);{gap};{accesses}"),
    ]
    .boxed()
}

/// Arithmetic on values at the edges.
pub fn extremes() -> Text {
    let operation = prop_oneof![
        operations(|op| op.format() == Format::Register && op.class() == Class::Alu),
        operations(|op| matches!(op.class(), Class::Multiply | Class::Divide)),
    ];
    let operands = prop_oneof![4 => (value(), value()), 1 => Just((0x8000_0000, u32::MAX))];
    asm!(values in operands, op in operation, rd in destination() =>
        "li a0, {:#x};li a1, {:#x};{} {rd}, a0, a1", values.0, values.1, op.mnemonic())
}
