//! Sends through a table that is built for one search, anywhere in RAM and with near misses in front of its entry.

use picmode_isa::{Class, pic};
use proptest::prelude::*;
use proptest::sample::select;

use super::plain::{instruction, operations, value};
use super::{Setting, Text};

/// The offset of room for two slots in each window, and in every place that could have been one.
const LINE: u32 = 288;

/// How the entries in front of the right one differ from it: what they have for a key, and the type's flipped bits.
fn decoy() -> impl Strategy<Value = (String, u32)> {
    let bit = || prop_oneof![1 => 0..2u32, 3 => 0..32u32].prop_map(|bit| 1u32 << bit);
    prop_oneof![
        3 => bit().prop_map(|bit| (format!("(site@ + 1) ^ {bit:#x}"), 0)),
        3 => bit().prop_map(|bit| ("site@ + 1".to_owned(), bit)),
        2 => bit().prop_map(|bit| (format!("{bit:#x}"), 0)),
    ]
}

/// A value for `mpictable`, and one for `mpicmask`. Two bits that are set in the first keep it clear of the windows.
fn place(setting: &Setting) -> BoxedStrategy<(u32, u32)> {
    let (base, top) = (setting.config.ram_base, setting.config.ram_bytes.ilog2() - 1);
    if top < 18 {
        return (Just(base + 0x1_4000), select(&[31, 255, 1023])).boxed();
    }
    let width = prop_oneof![2 => Just(20), 1 => 5..20u32];
    (17..top, width, any::<u32>())
        .prop_map(move |(bit, width, rest)| {
            let mask = (1 << width.min(top - 4)) - 1;
            (base | 1 << top | 1 << bit | rest & ((1 << top) - 1) & !(mask << 4 | 15), mask)
        })
        .boxed()
}

/// Every entry that the search reads is written just before it, so it finds the same line each time and needs no fence.
pub fn search(setting: &Setting) -> Text {
    let (window, longest) = (setting.window(), setting.config.pic_line_slots);
    let line =
        (9..setting.config.ram_bytes.ilog2(), 0..4u32).prop_map(move |(bit, low)| (window ^ 1 << bit) + LINE + low);
    let length = prop_oneof![4 => 1..3u32, 1 => Just(longest + 1), 2 => (6..32u32).prop_map(|bit| 1 << bit)];
    let decoys = prop_oneof![6 => 1..4u32, 1 => 4..pic::MAX_PROBES, 1 => Just(pic::MAX_PROBES - 1)];
    // A pair just past the last probe is absent. The handler then finds no free entry, and steps over the send.
    let beyond = (0..32).prop_map(|bit| (pic::MAX_PROBES, ("site@ + 1".to_owned(), 1u32 << bit)));
    let decoys = prop_oneof![7 => (decoys, decoy()), 1 => beyond];
    let slot = || instruction(operations(|op| op.class() == Class::Alu));
    (place(setting), prop_oneof![value(), any::<u32>()], decoys, (line, length, slot(), slot()))
        .prop_map(|((table, mask), ty, (decoys, (key, flip)), (line, length, first, second))| {
            let entry = "and a0, t0, t2;slli a0, a0, 4;or a0, a0, t1;sw a1, 0(a0);sw a2, 4(a0)";
            format!(
                "li t1, {table:#x};csrw mpictable, t1;li t2, {mask:#x};csrw mpicmask, t2;\
                la t0, site@;srli t0, t0, 2;li a0, {:#x};xor t0, t0, a0;\
                la a1, {key};li a2, {:#x};li a3, {decoys};\
                decoy@:;{entry};sw zero, 12(a0);addi t0, t0, 1;addi a3, a3, -1;bnez a3, decoy@;\
                la a1, site@ + 1;li a2, {ty:#x};{entry};li a1, {line:#x};sw a1, 8(a0);li a3, {length:#x};sw a3, 12(a0);\
                j copy@;slots@:;{first};{second};copy@:;\
                andi a1, a1, -4;lw a3, slots@;sw a3, 0(a1);lw a3, slots@ + 4;sw a3, 4(a1);\
                site@:;sendr a2;la t0, table;csrw mpictable, t0;li t0, ENTRIES - 1;csrw mpicmask, t0",
                ty << 3 ^ ty >> 5,
                ty ^ flip,
            )
        })
        .boxed()
}
