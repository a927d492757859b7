//! The FPU's instructions: on operands at the edges, and in runs that depend on each other and on loads.

use picmode_isa::{Class, Format, Instruction, Op, Reg};
use proptest::prelude::*;
use proptest::sample::select;

use super::plain::{self, base, destination, gap, instruction, operations, source};
use super::{FAULTY, Setting, Text, several};
use crate::operands::operands;

/// Most instructions use the first few, so that most depend on their neighbours.
fn register() -> BoxedStrategy<Reg> {
    prop_oneof![5 => 0..3u32, 1 => 0..32u32].prop_map(Reg::float).boxed()
}

fn computation() -> BoxedStrategy<Instruction> {
    let usual = select(&[Op::FaddD, Op::FmulD, Op::FsgnjD, Op::FltD, Op::FcvtDW, Op::FmvWX]);
    let operation = prop_oneof![3 => operations(|op| op.class() == Class::Float), 1 => usual];
    let rounding = prop_oneof![40 => 0..5, 20 => Just(7), 1 => 5..7];
    let build = |(it, [rd, rs1, rs2, rs3], rounding): (Instruction, [Reg; 4], i32)| {
        let (format, choose) = (it.op.format(), |own: Reg, float| if own.is_float() { float } else { own });
        let imm = if format == Format::Fused { (rs3.index() as i32) << 3 } else { 0 }
            | (rounding * i32::from(format.rounds()));
        Instruction::new(it.op, choose(it.rd, rd), choose(it.rs1, rs1), choose(it.rs2, rs2), imm)
    };
    (instruction(operation.boxed()), [(); 4].map(|()| register()), rounding).prop_map(build).boxed()
}

fn transfer() -> BoxedStrategy<&'static str> {
    select(&["fld", "fld", "fsd", "fsd", "flw", "fsw"]).boxed()
}

/// Operands that come from memory just before they are used.
pub fn extremes() -> Text {
    let build = |(it, seed, gap): (Instruction, u64, String)| {
        let values = operands(it.op, &mut fastrand::Rng::with_seed(seed));
        let registers = [it.rs1, it.rs2, Reg::float(it.imm as u32 >> 3)];
        let loads = (0..3).map(|n| match registers[n] {
            register if register.is_float() => format!("fld {register}, {}(t0);", 8 * n),
            _ => String::new(),
        });
        let integer = if it.op.format().reads_rs1() { "lw t1, 0(t0)" } else { "" };
        let it = Instruction { rs1: if it.rs1.is_float() { it.rs1 } else { Reg::T1 }, ..it };
        let [x, y, z] = values;
        format!("jal t0, past@;.quad {x:#x}, {y:#x}, {z:#x};past@:;{}{integer};{gap};{it}", String::from_iter(loads))
    };
    (computation(), any::<u64>(), gap()).prop_map(build).boxed()
}

pub fn run() -> Text {
    let offset = prop_oneof![30 => (0..4).prop_map(|n| 4 * n), 30 => (0..32).prop_map(|n| 4 * n), 1 => 0..128];
    let statement = prop_oneof![
        12 => asm!(it in computation() => "{it}"),
        12 => asm!(op in transfer(), data in register(), offset in offset, base in base() => "{op} {data}, {offset}({base})"),
        6 => plain::statement(),
        1 => asm!(a in source(), b in source(), it in computation() => "bltu {a}, {b}, . + 8;{it}"),
        1 => asm!(op in transfer(), data in register() => "sw s0, -4(sp);lw t0, -4(sp);{op} {data}, 8(t0)"),
    ];
    several(statement.boxed(), 2..10)
}

/// Its CSRs, turning it off, and accesses of which one half faults or is a device's.
pub fn system(setting: &Setting) -> Text {
    let either = prop_oneof![asm!(it in computation() => "{it}"), asm!(op in transfer() => "{op} ft0, 0(s0)")];
    prop_oneof![
        3 => asm!(mode in prop_oneof![6 => 0..5, 1 => 5..8], it in computation() => "fsrmi {mode};{it}"),
        3 => asm!(it in computation(), rd in destination() => "fsflagsi 0;{it};frflags {rd}"),
        2 => asm!(it in either, state in 1..4 =>
            "li t0, 0x6000;csrc mstatus, t0;{it};frcsr a0;li t0, {state} << 13;csrs mstatus, t0"),
        2 => asm!(address in setting.faulty(), op in transfer(), data in register() =>
            "li t0, {address:#x};{op} {data}, 0(t0);fsd {data}, 0(s0)"),
        // Some lines lie just below the faulty range, so a store there must write the zeros that it finds.
        1 => asm!(op in transfer(), data in register(), end in select(&[FAULTY.start, FAULTY.end]) =>
            "fld {data}, {} - 8(s1);{op} {data}, {end} - 4(s1);fsd {data}, 0(s0)", FAULTY.start),
        1 => asm!(data in register() => "fld {data}, MTIME(zero);fsd {data}, 0(s0)"),
    ]
    .boxed()
}
