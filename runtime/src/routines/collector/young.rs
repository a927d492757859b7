//! Empties the nursery: copies what the stacks and the remembered slots reach to just below the old objects.
//!
//! An object that has been copied has the new address in place of its type. While its copy is still to be scanned, its next
//! word chains it to the others, so the copies lie in depth-first order and need no room but their own.

use picmode_isa::{Instruction, Op};

use super::objects::*;
use super::roots::{self, BITS, SLOT};
use crate::abi::registers::*;
use crate::abi::slots::{LINK, MASK};
use crate::abi::{MAX_TYPES, Reg, TYPE, Variable};
use crate::code::{Asm, Emit, Label, Test};
use crate::memory::Map;

const UNSCANNED: Reg = HEAP_LIMIT;
/// The bytes of the frames that were walked.
pub const DEPTH: Reg = Reg::S6;
const ENTRY: Reg = Reg::S7;
const OBJECT_END: Reg = Reg::A6;
const COPY_END: Reg = Reg::A7;

/// An object of up to this many pairs of words is copied by one jump into straight-line code.
const LADDER_STEPS: i32 = 8;

/// Emits the routine of the write barrier, which remembers the slot at the address in `T0` and returns to `T3`. It
/// overwrites `T1`.
pub fn remember(asm: &mut Asm, map: &Map) {
    let (entry_of_slot, mask, done) = (T1, T2, asm.label());
    asm.set(Variable::Spare, T2);
    // An integer may look like a young address, and may go into a raw object.
    asm.lw(T1, T0, 0);
    asm.andi(T1, T1, 1);
    asm.branch(Test::Eq(T1, ZERO), done);
    asm.li(T2, map.entry(0));
    entry(asm, entry_of_slot, T0, T2);
    asm.srli(T0, T0, 2);
    asm.li(T2, 1);
    asm.sll(T0, T2, T0);
    asm.lw(mask, entry_of_slot, MASK);
    asm.or(T0, T0, mask);
    asm.sw(T0, entry_of_slot, MASK);
    asm.branch(Test::Ne(mask, ZERO), done);
    asm.get(T0, Variable::Remembered);
    asm.sw(T0, entry_of_slot, LINK);
    asm.set(Variable::Remembered, entry_of_slot);
    asm.bind(done);
    asm.get(T2, Variable::Spare);
    asm.jalr(ZERO, T3, 0);
}

/// `forward` is the label of [`forward`].
pub fn collect(asm: &mut Asm, map: &Map, forward: Label) {
    asm.get(FROM, Variable::Young);
    asm.sub(SPAN, HEAP, FROM);
    asm.get(OLD, Variable::Old);
    // With no room for their copies, the objects are old where they are.
    asm.sub(T0, OLD, FROM);
    asm.sub(T0, T0, SPAN);
    asm.when(Test::Ltu(T0, SPAN), |asm| {
        asm.mv(OLD, FROM);
        asm.li(SPAN, 0);
    });
    [UNSCANNED, DEPTH].into_iter().for_each(|register| asm.li(register, 0));
    // The core stores to the records of stacks without the barrier.
    if map.polls() {
        roots::statics(asm, map, Some(map.parked.end), forward);
    }
    roots::stacks(asm, map, forward, DEPTH);
    asm.get(ENTRY, Variable::Remembered);
    asm.set(Variable::Remembered, ZERO);
    asm.repeat_while(Test::Ne(ENTRY, ZERO), |asm| {
        asm.lw(BITS, ENTRY, MASK);
        asm.sw(ZERO, ENTRY, MASK);
        group(asm, SLOT, ENTRY);
        asm.lw(ENTRY, ENTRY, LINK);
        roots::marked(asm, 4, forward);
    });
    asm.repeat_while(Test::Ne(UNSCANNED, ZERO), |asm| {
        asm.lw(SCAN, UNSCANNED, TYPE);
        asm.lw(UNSCANNED, UNSCANNED, TYPE + 4);
        visit_words(asm, forward);
    });
    asm.get(END, Variable::Old);
    clear_entries(asm, OLD, END);
}

/// Emits the visitor that copies.
pub fn forward(asm: &mut Asm) {
    visitor(asm, |asm, next| {
        let ladder = asm.label();
        let moved = asm.cold(|asm| {
            asm.sw(HEADER, SCAN, TYPE - 4);
            asm.jump(next);
        });
        // The first word of the last `BYTES` is always copied already, as it is when that word is the type.
        let long = asm.cold(|asm| {
            let again = asm.here();
            asm.sub(T3, OBJECT_END, BYTES);
            asm.sub(HEADER, COPY_END, BYTES);
            (0..4).for_each(|pair| copy_pair(asm, HEADER, T3, TYPE + 4 + 8 * pair));
            asm.addi(BYTES, BYTES, -32);
            asm.branch(Test::Ltu(T0, BYTES), again);
            asm.jump(ladder);
        });
        asm.lw(HEADER, OBJECT, TYPE);
        asm.srli(T0, HEADER, MAX_TYPES.ilog2() as i32);
        asm.branch(Test::Ne(T0, ZERO), moved);
        measure(asm, OBJECT);
        asm.add(OBJECT_END, OBJECT, BYTES);
        asm.mv(COPY_END, OLD);
        asm.sub(OLD, OLD, BYTES);
        asm.sw(OLD, SCAN, TYPE - 4);
        asm.sw(HEADER, OLD, TYPE);
        asm.li(T0, 8 * LADDER_STEPS as u32);
        asm.branch(Test::Ltu(T0, BYTES), long);
        asm.bind(ladder);
        copy_last_pairs(asm);
        asm.sw(OLD, OBJECT, TYPE);
        asm.branch(!holds_values(), next);
        asm.sw(UNSCANNED, OBJECT, TYPE + 4);
        asm.mv(UNSCANNED, OBJECT);
    });
}

/// Two loads and then two stores, so that no store waits for its load.
fn copy_pair(asm: &mut Asm, to: Reg, from: Reg, offset: i32) {
    asm.lw(T1, from, offset);
    asm.lw(T2, from, offset + 4);
    asm.sw(T1, to, offset);
    asm.sw(T2, to, offset + 4);
}

/// Copies the whole pairs of words among the last `BYTES` of the object. Each takes 16 bytes of code.
fn copy_last_pairs(asm: &mut Asm) {
    asm.andi(T1, BYTES, !7);
    asm.slli(T1, T1, 1);
    asm.emit(Instruction::new(Op::Auipc, T2, ZERO, ZERO, 0));
    asm.sub(T2, T2, T1);
    asm.jalr(ZERO, T2, 12 + 16 * LADDER_STEPS);
    (1..=LADDER_STEPS).rev().for_each(|pairs| copy_pair(asm, COPY_END, OBJECT_END, TYPE - 8 * pairs));
}
