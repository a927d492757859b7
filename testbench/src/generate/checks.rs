//! The instructions of Xcheck but `sendi`. Each check fails never, always, in turn or in runs, and is often near its limit.

use picmode_isa::Class;
use proptest::prelude::*;
use proptest::sample::select;

use super::plain::{self, base, count, destination, gap, operations, run, source, value};
use super::{Setting, Text, sends};

/// `instruction` as a site with a line for its failure, between `before` and `after`.
fn site(setting: &Setting, before: Text, instruction: Text, after: Text) -> Text {
    let own = prop_oneof![2 => plain::statement(), 2 => plain::memory(), 1 => sends::call()];
    let lines = sends::lines("site@", vec![0], sends::line(setting, own.boxed()));
    asm!(before in before, gap in gap(), instruction in instruction, after in after, lines in lines =>
        "{before};{gap};site@:;{instruction};{after};out@:;{lines}")
}

/// Leaves a few bits of a loop's count, or of the data, in `t0`.
fn wobble(masks: &'static [u32]) -> Text {
    asm!(from in prop_oneof![4 => count(), 1 => source()], shift in prop_oneof![Just(0), 0..3], mask in select(masks) =>
        "srli t0, {from}, {shift};andi t0, t0, {mask}")
}

/// Has `register` come from a load, half of the time.
fn perhaps_loaded(register: &'static str) -> Text {
    select(vec![String::new(), format!("sw {register}, -4(sp);lw {register}, -4(sp)")]).boxed()
}

pub fn branch(setting: &Setting) -> Text {
    let before = asm!(wobble in wobble(&[0, 1, 2, 2, 3, 6]), first in value(), bit in 1..32, late in perhaps_loaded("a1") =>
        "{wobble};li a0, {:#x};xor a1, a0, t0;andi t0, s5, 1;slli t0, t0, {bit};xor a1, a1, t0;{late}", first & !1);
    let branch = asm!(op in operations(|op| op.class() == Class::TaggedBranch), swap in 0..2 =>
        "{} a{swap}, a{}, out@", op.mnemonic(), 1 - swap);
    site(setting, before, branch, run(0..3))
}

/// The length lies among the random data, and may have been stored just before.
pub fn index(setting: &Setting) -> Text {
    let length = prop_oneof![3 => 0..8u32, 2 => value()];
    (length, base(), 0..16u32, 0..4u32)
        .prop_flat_map({
            let setting = setting.clone();
            move |(length, base, word, tag)| {
                let before = asm!(wobble in wobble(&[0, 1, 2, 6, 7]), below in select(vec![0, 2, 4, length & !1]), late in perhaps_loaded("t2") =>
                    "{wobble};addi t1, {base}, -{tag};li t2, {:#x};add t2, t2, t0;{late};li t0, {length:#x};sw t0, {}({base})",
                    (length & !1).wrapping_sub(below), 4 * word);
                let index = asm!(rd in destination() => "index {rd}, t1, t2, {}", 4 * word + tag);
                site(&setting, before, index, run(0..3))
            }
        })
        .boxed()
}

/// The base and the value each lie just below `mold`, at it or just above, or differ from it in one bit.
pub fn barrier(setting: &Setting) -> Text {
    (base(), 0..8u32)
        .prop_flat_map({
            let setting = setting.clone();
            move |(base, word)| {
                let flipped = prop_oneof![2 => Just(0), 1 => (0..32u32).prop_map(|bit| 1u32 << bit)];
                let before = asm!(old in prop_oneof![2 => -4..1, 1 => -4..4], wobble in wobble(&[0, 1, 2, 3, 7]), flipped in flipped,
                    late in perhaps_loaded("t2") =>
                    "addi t1, {base}, {old};csrw mold, t1;{wobble};sub t2, t1, t0;li t0, {flipped:#x};xor t2, t2, t0;{late}");
                let after = asm!(gap in gap(), rd in destination() => "{gap};lw {rd}, {}({base})", 4 * word);
                site(&setting, before, Just(format!("swb t2, {}({base})", 4 * word)).boxed(), after)
            }
        })
        .boxed()
}

/// A call of a function with a frame among the random data. Its `leave` goes to the link, or to a word beyond.
pub fn frame(setting: &Setting) -> Text {
    let setting = setting.clone();
    (prop_oneof![4 => 0..4i32, 1 => 0..64i32], base(), 1..8i32, prop::bool::weighted(0.3))
        .prop_flat_map(move |(words, base, top, strays)| {
            let flipped = prop_oneof![4 => Just(0), 1 => (0..32u32).prop_map(|bit| 1u32 << bit)];
            let before = asm!(wobble in wobble(&[0, 0, 1, 2, 3]), flipped in flipped, slack in 0..3 =>
                "{wobble};addi t1, {base}, {};add t2, t1, t0;addi t2, t2, -{};li t0, {flipped:#x};xor t2, t2, t0;csrw mstack, t2",
                4 * top, 4 * words + 4 + slack);
            let enter = site(&setting, before, Just(format!("enter t2, t1, ra, {words}")).boxed(), gap());
            // The line, and what follows it, may have changed the frame and the registers.
            let target = if strays { "andi t0, s6, 7;add t0, t0, t2" } else { "mv t0, t2" };
            // A load 32 KiB on takes the word's place in a direct-mapped cache.
            let evict = if top == 7 { format!("li t0, 0x8000;add t0, t0, {base};lw t0, {}(t0)", 4 * top - 4) } else { String::new() };
            asm!(enter in enter, gap in several_sums(), rd in destination(), skipped in plain::statement() =>
                "jal frame@;back@:;{skipped};j end@;frame@:;{enter};la t2, back@;{target};sw t0, {}({base});{evict};\
                addi t1, {base}, {};{gap};leave {rd}, t1, {words};end@:", 4 * top - 4, 4 * (top - 1 - words))
        })
        .boxed()
}

fn several_sums() -> Text {
    super::several(plain::of_class(Class::Alu), 0..4)
}

/// A slot that checks, with whatever the registers and `mold` hold.
pub fn in_line() -> Text {
    let offset = || prop_oneof![30 => (0..16).prop_map(|word| 4 * word), 1 => 0..64];
    prop_oneof![
        asm!(rd in destination(), base in base(), index in prop_oneof![3 => count(), 1 => source()], offset in offset() =>
            "index {rd}, {base}, {index}, {offset}"),
        asm!(value in source(), base in base(), offset in offset() => "swb {value}, {offset}({base})"),
    ]
    .boxed()
}

/// Each access at an address that is misaligned or gives a bus error.
pub fn fault(setting: &Setting) -> Text {
    let access =
        select(&["sendi t1, 0, 0", "index a0, t0, a1, 0", "swb a0, 0(t0)", "enter a0, t2, a1, 3", "leave a0, t0, 0"]);
    asm!(address in setting.faulty(), offset in select(&[0, 0, 1, 2]), access in access, after in gap() =>
        "li t0, {address:#x} + {offset};addi t1, t0, 1;addi t2, t0, 4;{access};{after}")
}
