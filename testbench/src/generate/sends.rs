//! Send sites and their lines. A pair with no line here gets one of the stock lines from the trap handler.

use std::collections::BTreeMap;

use picmode_isa::{Class, Op, pic};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::control::branch_out;
use super::frame::LEAVES;
use super::plain::{self, count, destination, gap, instruction, of_class, operations, run, source, value};
use super::{Setting, Text, checks, hazards, several, system};

/// A slot that does not depend on its site.
pub fn portable_slot() -> Text {
    let forbidden = instruction(operations(|op| !op.legal_in_line()));
    prop_oneof![
        140 => plain::statement(),
        50 => of_class(Class::Skip),
        10 => checks::in_line(),
        2 => asm!(instruction in forbidden => "{instruction}"),
        1 => system::illegal(),
        1 => of_class(Class::Load),
        1 => system::stray_jump(),
        1 => asm!(value in source(), device in select(&["HOST", "IRQ", "UNMAPPED"]) => "sw {value}, {device}(zero)"),
    ]
    .boxed()
}

/// A line that may leave for `out@`. `own` adds the slots that only its site can allow.
pub fn line(setting: &Setting, own: Text) -> BoxedStrategy<Vec<String>> {
    let longest = setting.config.pic_line_slots as usize;
    let leave = prop_oneof![
        3 => branch_out(),
        2 => asm!(link in destination() => "jal {link}, out@"),
        // A skip before this must not annul the `auipc`.
        1 => asm!(link in destination() => "nop;auipc t2, 0;jalr {link}, 4(t2)"),
    ];
    let slot = prop_oneof![
        20 => portable_slot(),
        6 => own,
        3 => asm!(skip in of_class(Class::Skip), leave in prop_oneof![2 => Just("j out@".to_owned()), 1 => branch_out()] =>
            "{skip};{leave}"),
        1 => leave,
    ];
    let straight = prop_oneof![4 => plain::statement(), 1 => of_class(Class::Skip)];
    prop_oneof![
        40 => several(slot.clone().boxed(), 0..5),
        8 => asm!(first in plain::memory(), rest in several(slot.clone().boxed(), 0..3) => "{first};{rest}"),
        4 => several(slot.boxed(), 5..10),
        3 => hazards::annulled(),
        2 => several(straight.boxed(), longest - 2..longest + 2),
    ]
    .prop_map(|slots| slots.split(';').filter(|slot| !slot.is_empty()).map(str::to_owned).collect())
    .boxed()
}

/// The lines of the site `label` for most of `types`.
pub fn lines(label: &'static str, types: Vec<u32>, line: BoxedStrategy<Vec<String>>) -> Text {
    let chosen = vec(prop::option::weighted(0.9, line), types.len());
    chosen
        .prop_map(move |lines| {
            let lines: BTreeMap<_, _> = types.iter().zip(lines).filter_map(|(ty, line)| Some((ty, line?))).collect();
            lines.iter().map(|(ty, slots)| format!(".line {label}, {ty:#x};{};.endline;", slots.join(";"))).collect()
        })
        .boxed()
}

pub fn call() -> Text {
    asm!(leaf in 0..LEAVES => "jal leaf{leaf}")
}

/// Leaves a number below `choices`, a power of two, in `t0`. It changes at each turn, in runs, or with the data.
fn choose(choices: usize) -> Text {
    let mask = choices - 1;
    prop_oneof![
        3 => asm!(count in count() => "andi t0, {count}, {mask}"),
        3 => asm!(count in count(), shift in 1..4 => "srli t0, {count}, {shift};andi t0, t0, {mask}"),
        1 => asm!(data in source() => "andi t0, {data}, {mask}"),
    ]
    .boxed()
}

fn polymorphism() -> impl Strategy<Value = usize> {
    prop_oneof![4 => Just(1), 6 => Just(2), 3 => Just(4), 1 => Just(8), 1 => Just(16)]
}

/// `sendi` with the words that its lines skip. It names the low bits of one of `types`, or nearly those.
fn expecting(types: &[u32]) -> Text {
    let flipped = prop_oneof![6 => Just(0), 1 => (0..12u32).prop_map(|bit| 1 << bit)];
    let words = prop_oneof![6 => 0..4usize, 1 => 0..=pic::MAX_SKIPPED as usize];
    let body = words.prop_flat_map(|words| vec(prop_oneof![12 => plain::statement(), 1 => call()], words));
    asm!(ty in select(types.to_vec()), flipped in flipped, body in body =>
        "sendi t1, {}, {};{}", (ty % pic::NAMED_TYPES) ^ flipped, body.len(), body.join(";"))
}

/// `send` to an object in `t1`, whose pointer or type may just have been computed, loaded or stored.
/// With `expects` it is a `sendi`, which may name one of the types.
pub fn to_object(setting: &Setting, expects: bool) -> Text {
    // A receiver that is no object makes these misaligned, so the store is safe.
    let own = prop_oneof![
        3 => asm!(rd in destination(), field in select(&[7, 11]) => "lw {rd}, {field}(t1)"),
        2 => asm!(value in source(), field in select(&[7, 11]) => "sw {value}, {field}(t1)"),
        1 => call(),
    ];
    let (line, types) = (line(setting, own.boxed()), setting.types.clone());
    let receiver = prop_oneof![
        3 => Just("addi t1, t0, 1".to_owned()),
        3 => Just("lw t1, 4(t0)".to_owned()),
        1 => asm!(other in 0..4 => "addi t1, t0, 1;lw t2, {}(s7);sw t2, 0(t0)", 16 * other),
    ]
    .boxed();
    polymorphism()
        .prop_flat_map(move |choices| {
            let known: Vec<u32> = types[..choices].iter().copied().chain([0]).collect();
            let send = if expects { expecting(&known) } else { Just("send -1(t1)".to_owned()).boxed() };
            asm!(choose in choose(choices), receiver in receiver.clone(), gap in gap(), send in send, after in run(0..3),
                lines in lines("site@", known, line.clone()) =>
                "{choose};slli t0, t0, 4;add t0, t0, s7;{receiver};{gap};site@:;{send};{after};out@:;{lines}")
        })
        .boxed()
}

/// `sendr`, once or twice in a row, with types that differ in a few neighbouring bits. In a leaf its lines may return.
pub fn by_register(setting: &Setting, may_call: bool) -> Text {
    let line = line(
        setting,
        prop_oneof![2 => plain::statement(), 1 => if may_call { call() } else { Just("ret".to_owned()).boxed() }]
            .boxed(),
    );
    let spread = prop_oneof![Just((0, 0)), (0..32u32, Just(0)), (0..32u32, value()), (24..28u32, value())];
    (prop_oneof![12 => polymorphism(), 1 => Just(32)], spread, prop::bool::weighted(0.3))
        .prop_flat_map(move |(choices, (shift, base), twice)| {
            // Types that differ only in high bits all start at one table entry, and 16 of them would leave no room.
            let known: Vec<u32> = (0..choices.min(if shift > 2 { 4 } else { 16 }) as u32).map(|n| n << shift ^ base).collect();
            let shifted = if shift == 0 { String::new() } else { format!("slli t0, t0, {shift}") };
            let mixed = if base == 0 { String::new() } else { format!("li t1, {base:#x};xor t0, t0, t1") };
            let second = asm!(lines in lines("second@", known.clone(), line.clone()) => "second@:;sendr t0;{lines}");
            let second = if twice { second } else { Just(String::new()).boxed() };
            asm!(choose in choose(choices), gap in gap(), lines in lines("site@", known, line.clone()), second in second,
                after in run(0..3) =>
                "{choose};{shifted};{mixed};{gap};site@:;sendr t0;{second};{after};out@:;{lines}")
        })
        .boxed()
}

/// Tagged arithmetic that succeeds, meets a pointer, or overflows by little.
pub fn tagged(setting: &Setting) -> Text {
    let edge = || select(&[0, 2, -2, i32::MAX - 1, i32::MAX - 3, i32::MIN, i32::MIN + 2, 1 << 30, -1 << 30]);
    let operands = prop_oneof![
        2 => Just(String::new()),
        4 => asm!(a in source(), b in source() => "slli a0, {a}, 1;andi a1, {b}, -2"),
        3 => asm!(a in edge(), b in edge() => "li a0, {a};li a1, {b}"),
        2 => asm!(a in edge(), mask in select(&[1, 2, 3, 6]) => "li a0, {a};andi a1, s6, {mask}"),
    ];
    let operation = prop_oneof![
        3 => asm!(op in select(&[Op::Tadd, Op::Tsub]), rd in destination(), swap in 0..2 =>
            "{} {rd}, a{swap}, a{}", op.mnemonic(), 1 - swap),
        2 => asm!(op in select(&[Op::Taddi, Op::Tsubi]), rd in destination(), imm in prop_oneof![2 => -2..3, 1 => -1024..1024] =>
            "{} {rd}, a0, {}", op.mnemonic(), 2 * imm),
        2 => of_class(Class::Tagged),
    ];
    let line = line(setting, prop_oneof![2 => plain::statement(), 1 => call()].boxed());
    asm!(operands in operands, gap in gap(), operation in operation, after in run(0..3), lines in lines("site@", vec![0], line) =>
        "{operands};{gap};site@:;{operation};{after};out@:;{lines}")
}
