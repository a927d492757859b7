//! Branches, calls and returns.

use picmode_isa::{Class, Reg};
use proptest::prelude::*;
use proptest::sample::select;

use super::Text;
use super::frame::LEAVES;
use super::plain::{count, destination, gap, operations, run, source, value};

/// A branch to `out@`.
pub fn branch_out() -> Text {
    asm!(op in operations(|op| op.class() == Class::Branch), a in source(), b in source() =>
        "{} {a}, {b}, out@", op.mnemonic())
}

pub fn branch() -> Text {
    let decision = prop_oneof![
        4 => branch_out(),
        3 => asm!(count in count(), mask in 1..8, gap in gap(), op in select(&["beqz", "bnez"]) =>
            "andi t0, {count}, {mask};{gap};{op} t0, out@"),
        2 => asm!(a in value(), bit in 0..32, op in operations(|op| op.class() == Class::Branch) =>
            "li a0, {a:#x};andi t0, s6, 1;slli t0, t0, {bit};xor a1, a0, t0;{} a0, a1, out@", op.mnemonic()),
        1 => asm!(link in destination() => "jal {link}, out@"),
        1 => asm!(link in destination(), offset in prop_oneof![Just(0), -2048..2048], odd in 0..2, gap in gap() =>
            "la t0, out@ - ({offset}) + {odd};{gap};jalr {link}, {offset}(t0)"),
    ];
    asm!(decision in decision, skipped in run(0..4), after in gap() => "{decision};{skipped};out@:;{after}")
}

pub fn call() -> Text {
    prop_oneof![
        4 => asm!(leaf in 0..LEAVES => "jal leaf{leaf}"),
        3 => asm!(count in count(), mask in select(&[1, 2, 3, 4, 8]), gap in gap() =>
            "la t0, leaves;andi t1, {count}, {mask};andi t1, t1, {};slli t1, t1, 2;add t0, t0, t1;lw t0, 0(t0);{gap};jalr t0",
            LEAVES - 1),
        1 => asm!(skipped in run(1..2) => "jal return_late;{skipped}"),
        1 => asm!(leaf in 0..LEAVES => "la ra, out@;j leaf{leaf};out@:"),
    ]
    .boxed()
}

/// Calls that nest, now and then deeper than any return stack.
pub fn recursion() -> Text {
    asm!(depth in prop_oneof![4 => 1..6, 2 => 6..20, 1 => 60..70] => "li t2, {depth};jal descend")
}

/// Calls of the functions in the windows, whose PCs differ in one bit.
pub fn far_call() -> Text {
    let call = asm!(window in select(&[Reg::S1, Reg::S2, Reg::S8]) => "jalr 256({window})");
    asm!(count in count(), mask in 0..3, calls in super::several(call, 1..4) => "andi t0, {count}, {mask};{calls}")
}
