//! Collects the old objects in place, once the nursery is empty: marks those that are alive, and slides them up in order.
//!
//! A bit of the slot table's `MASK` marks each live word. `LINK` is first the stack of the objects that are still to be
//! scanned, and then the new end of the group's live words, from which a count of bits gives any object's new address.

use super::objects::*;
use super::roots;
use crate::abi::registers::*;
use crate::abi::slots::{ENTRY_BYTES, GROUP_BYTES, LINK, MASK};
use crate::abi::{Reg, TYPE, Value};
use crate::code::{Asm, Emit, Label, Test};
use crate::memory::Map;

/// The stack's first free entry, and its end. `LOST` is not zero if an object has found no room on it.
const UNSCANNED: Reg = HEAP_LIMIT;
const STACK_END: Reg = Reg::S6;
const LOST: Reg = Reg::S7;
/// These share registers with the walk of the stacks.
const NEXT: Reg = Reg::S8;
const HEAP_END: Reg = Reg::S9;
const STACK_START: Reg = Reg::S10;
const ENTRY: Reg = Reg::A6;
const LAST_ENTRY: Reg = Reg::A7;

/// Leaves the new lowest object in `OLD`, and the last one in `FROM`.
pub fn collect(asm: &mut Asm, map: &Map) {
    let [mark, update, done] = [(); 3].map(|()| asm.label());
    let constants = |asm: &mut Asm| {
        asm.li(HEAP_END, Value::pointer(map.heap.end).0);
        asm.li(STACK_START, map.slots.start.0);
    };
    let visit_roots = |asm: &mut Asm, visit| {
        roots::statics(asm, map, None, visit);
        roots::stacks(asm, map, visit, ZERO);
        constants(asm);
    };
    constants(asm);
    asm.mv(FROM, OLD);
    asm.sub(SPAN, HEAP_END, FROM);
    asm.mv(UNSCANNED, STACK_START);
    asm.li(STACK_END, map.slots.end.0);
    asm.li(LOST, 0);
    visit_roots(asm, mark);
    let drain = |asm: &mut Asm| {
        asm.repeat_while(Test::Ne(UNSCANNED, STACK_START), |asm| {
            asm.lw(SCAN, UNSCANNED, LINK - ENTRY_BYTES);
            asm.addi(UNSCANNED, UNSCANNED, -ENTRY_BYTES);
            visit_words(asm, mark);
        });
    };
    drain(asm);
    asm.repeat_while(Test::Ne(LOST, ZERO), |asm| {
        asm.li(LOST, 0);
        visit_live(asm, mark, drain);
    });
    plan(asm);
    asm.when(Test::Ne(OLD, FROM), |asm| {
        visit_roots(asm, update);
        visit_live(asm, update, |_| ());
        slide(asm);
    });
    clear_entries(asm, FROM, HEAP_END);
    asm.jump(done);
    asm.bind(mark);
    visitor(asm, mark_object);
    asm.bind(update);
    visitor(asm, |asm, _| update_slot(asm));
    asm.bind(done);
}

/// Puts in `rd` the marks of an address's group, from its own word up.
fn marks_from(asm: &mut Asm, rd: Reg, address: Reg) {
    entry(asm, ENTRY, address, TABLE);
    asm.lw(rd, ENTRY, MASK);
    asm.srli(T2, address, 2);
    asm.srl(rd, rd, T2);
}

fn mark_object(asm: &mut Asm, next: Label) {
    let add_marks = |asm: &mut Asm| {
        asm.lw(T0, ENTRY, MASK);
        asm.or(T0, T0, T2);
        asm.sw(T0, ENTRY, MASK);
    };
    marks_from(asm, T0, OBJECT);
    asm.branch(Test::Pointer(T0), next);
    asm.lw(HEADER, OBJECT, TYPE);
    measure(asm, OBJECT);
    asm.li(T1, u32::MAX);
    asm.sll(T2, T1, T2);
    asm.add(BYTES, OBJECT, BYTES);
    entry(asm, LAST_ENTRY, BYTES, TABLE);
    asm.repeat_while(Test::Ne(ENTRY, LAST_ENTRY), |asm| {
        add_marks(asm);
        asm.mv(T2, T1);
        asm.addi(ENTRY, ENTRY, ENTRY_BYTES);
    });
    asm.srli(BYTES, BYTES, 2);
    asm.sll(T1, T1, BYTES);
    asm.xor(T2, T2, T1);
    add_marks(asm);
    asm.branch(!holds_values(), next);
    let full = asm.cold(|asm| {
        asm.li(LOST, 1);
        asm.jump(next);
    });
    asm.branch(Test::Eq(UNSCANNED, STACK_END), full);
    asm.sw(OBJECT, UNSCANNED, LINK);
    asm.addi(UNSCANNED, UNSCANNED, ENTRY_BYTES);
}

/// Visits the words of each marked object that holds values, and runs `then` after each.
fn visit_live(asm: &mut Asm, visit: Label, then: impl FnOnce(&mut Asm)) {
    let [top, done] = [(); 2].map(|()| asm.label());
    let dead_group = asm.cold(|asm| {
        asm.ori(NEXT, NEXT, GROUP_BYTES as i32 - 1);
        asm.addi(NEXT, NEXT, 1 - TYPE);
        asm.jump(top);
    });
    asm.mv(NEXT, FROM);
    asm.bind(top);
    asm.branch(Test::Eq(NEXT, HEAP_END), done);
    marks_from(asm, T0, NEXT);
    asm.branch(Test::Eq(T0, ZERO), dead_group);
    asm.repeat_while(Test::Integer(T0), |asm| {
        asm.srli(T0, T0, 1);
        asm.addi(NEXT, NEXT, 4);
    });
    asm.lw(HEADER, NEXT, TYPE);
    measure(asm, NEXT);
    asm.addi(SCAN, NEXT, 4);
    asm.add(NEXT, NEXT, BYTES);
    asm.branch(!holds_values(), top);
    asm.mv(END, NEXT);
    asm.jal(RA, visit);
    then(asm);
    asm.jump(top);
    asm.bind(done);
}

/// Turns the marks in `T0` into the bytes that they stand for. It overwrites `T1` and `T2`.
fn bytes_marked(asm: &mut Asm) {
    for (width, fields) in [(1, 0x5555_5555), (2, 0x3333_3333), (4, 0x0f0f_0f0f)] {
        asm.li(T2, fields);
        asm.srli(T1, T0, width);
        asm.and(T1, T1, T2);
        asm.and(T0, T0, T2);
        asm.add(T0, T0, T1);
    }
    asm.li(T2, 0x0404_0404);
    asm.mul(T0, T0, T2);
    asm.srli(T0, T0, 24);
}

/// Gives each group its new end, and `OLD` the new start. It takes the groups at the top that are all alive off `SPAN`.
fn plan(asm: &mut Asm) {
    asm.mv(OLD, HEAP_END);
    entry(asm, ENTRY, HEAP_END, TABLE);
    entry(asm, LAST_ENTRY, FROM, TABLE);
    let has_gap = asm.label();
    asm.repeat_while(Test::Ne(ENTRY, LAST_ENTRY), |asm| {
        asm.lw(T0, ENTRY, MASK - ENTRY_BYTES);
        asm.addi(T0, T0, 1);
        asm.branch(Test::Ne(T0, ZERO), has_gap);
        asm.addi(ENTRY, ENTRY, -ENTRY_BYTES);
        asm.addi(OLD, OLD, -(GROUP_BYTES as i32));
    });
    asm.bind(has_gap);
    asm.sub(SPAN, OLD, FROM);
    asm.repeat_while(Test::Ne(ENTRY, LAST_ENTRY), |asm| {
        asm.lw(T0, ENTRY, MASK - ENTRY_BYTES);
        asm.addi(ENTRY, ENTRY, -ENTRY_BYTES);
        asm.when(Test::Ne(T0, ZERO), |asm| {
            asm.sw(OLD, ENTRY, LINK);
            bytes_marked(asm);
            asm.sub(OLD, OLD, T0);
        });
    });
}

fn update_slot(asm: &mut Asm) {
    marks_from(asm, T0, OBJECT);
    asm.lw(OBJECT, ENTRY, LINK);
    bytes_marked(asm);
    asm.sub(OBJECT, OBJECT, T0);
    asm.sw(OBJECT, SCAN, TYPE - 4);
}

/// Moves the marked words of the span, from the top down.
fn slide(asm: &mut Asm) {
    let (source, target) = (SCAN, END);
    asm.add(target, FROM, SPAN);
    entry(asm, ENTRY, target, TABLE);
    entry(asm, LAST_ENTRY, FROM, TABLE);
    asm.repeat_while(Test::Ne(ENTRY, LAST_ENTRY), |asm| {
        asm.lw(T0, ENTRY, MASK - ENTRY_BYTES);
        group(asm, source, ENTRY);
        asm.addi(ENTRY, ENTRY, -ENTRY_BYTES);
        asm.repeat_while(Test::Ne(T0, ZERO), |asm| {
            asm.when(Test::Lt(T0, ZERO), |asm| {
                asm.lw(T1, source, TYPE - 4);
                asm.addi(target, target, -4);
                asm.sw(T1, target, TYPE);
            });
            asm.slli(T0, T0, 1);
            asm.addi(source, source, -4);
        });
    });
}
