//! The garbage collector: Cheney's copying algorithm between the two halves of the heap.
//!
//! Objects that hold values are copied to the bottom of the other half, and raw ones to its top. Every word at the
//! bottom is then a value or a type, and no type looks like a pointer into the heap, so the scan needs no object's
//! bounds and never visits raw bytes. The statics are laid out in the same way. Allocation goes on in the gap.
//!
//! Every address in a register here is tagged, as a pointer to an object at that address would be.

use picmode_isa::{Instruction, Op};

use super::accounts;
use super::services::{fence_if_stale, restore_registers, save_registers, signal};
use crate::abi::registers::*;
use crate::abi::{
    Address, HEAP_FULL, LENGTH, MAX_TYPES, Reg, SIZED_HEADER, Shape, TYPE, VARIABLES_BYTES, Value, Variable, frame,
    parked,
};
use crate::code::{Asm, Emit, Label, Test, segment};
use crate::dispatch::Dispatcher;
use crate::memory::{HEADROOM_SHIFT, Map};

// The program's registers are saved, so all but `gp` are free. These last for a whole collection.
/// The half that is being left, and its size.
const FROM: Reg = Reg::S2;
const HALF: Reg = Reg::S3;
/// The ends of the gap in the other half.
const FREE: Reg = HEAP;
const RAW: Reg = HEAP_LIMIT;
const SHAPES: Reg = Reg::S4;
const FIRST_NON_TYPE: Reg = Reg::S5;
const RAW_SHAPE: Reg = Reg::S6;
const LADDER_REACH: Reg = Reg::S7;

// The arguments of `forward_range`, and its own registers.
const SCAN: Reg = A0;
const END: Reg = A1;
const OLD: Reg = A2;
const NEW: Reg = A3;
const HEADER: Reg = A4;
const BYTES: Reg = A5;
const OLD_END: Reg = Reg::A6;
const NEW_END: Reg = Reg::A7;

// The walk of the stack.
const TOP: Reg = SP;
const PC: Reg = Reg::TP;
const MAP: Reg = Reg::S8;
const BITS: Reg = Reg::S9;
const SLOT: Reg = Reg::S10;
const BITMAP: Reg = Reg::S11;
const BITMAP_END: Reg = Reg::T4;
const GROUP: Reg = Reg::T5;
/// The program's `ra` while the walk is at the top activation, and 0 below it.
const UNSAVED_RETURN: Reg = Reg::T6;

/// Offsets in a safepoint's map.
const MAP_FRAME_BYTES: i32 = 0;
const MAP_REGISTERS: i32 = 4;
const MAP_LENGTH: i32 = 8;
const MAP_BITMAP: i32 = 12;

/// An object of up to this many pairs of words is copied by one jump into straight-line code.
const LADDER_STEPS: i32 = 8;

fn tagged(address: Address) -> u32 {
    Value::pointer(address).0
}

/// Sets up allocation in the first half. With `always` there is no room, so the first allocation collects.
pub fn start(asm: &mut Asm, map: &Map, always: bool) {
    asm.li(HEAP, tagged(map.heap.start));
    asm.li(HEAP_LIMIT, tagged(map.heap.start + map.half()));
    asm.set(Variable::Space, HEAP);
    asm.set(Variable::FirstNew, HEAP);
    asm.set(Variable::RawStart, HEAP_LIMIT);
    if always {
        asm.mv(HEAP_LIMIT, HEAP);
    }
}

/// The one slow path of allocation. `T3` is a safepoint, and `T0` the bytes needed. It keeps all other registers,
/// apart from moving the pointers that the safepoint names. With `always` it leaves room for that allocation alone.
pub fn collect(asm: &mut Asm, map: &Map, dispatcher: &Dispatcher, always: bool) {
    let forward = asm.label();
    save_registers(asm);
    accounts::open(asm);
    flip(asm, map, always);
    asm.set(Variable::FirstCopy, FREE);

    asm.li(SCAN, tagged(map.statics.start + VARIABLES_BYTES));
    asm.get(END, Variable::StaticsEnd);
    asm.addi(END, END, -TYPE);
    asm.jal(RA, forward);
    forward_stack(asm, map, forward);
    asm.get(SCAN, Variable::FirstCopy);
    asm.repeat_while(Test::Ne(SCAN, FREE), |asm| {
        asm.mv(END, FREE);
        asm.jal(RA, forward);
    });
    if always {
        poison(asm);
    }

    let done = asm.label();
    // The host ends the run, or takes back the heap's loans, which moves code.
    let full = asm.cold(|asm| {
        if map.polls() {
            asm.set(Variable::Withheld, ZERO);
        }
        asm.li(T1, HEAP_FULL);
        signal(asm, T1);
        fence_if_stale(asm);
        dispatcher.take_mask(asm);
        asm.jump(done);
    });
    asm.set(Variable::RawStart, RAW);
    asm.set(Variable::Saved(HEAP_LIMIT), RAW);
    asm.set(Variable::Saved(HEAP), FREE);
    asm.get(T0, Variable::Saved(T0));
    asm.sub(T1, RAW, FREE);
    asm.branch(Test::Ltu(T1, T0), full);
    asm.sub(T1, T1, T0);
    asm.get(T2, Variable::Half);
    asm.srli(T2, T2, HEADROOM_SHIFT);
    asm.branch(Test::Ltu(T1, T2), full);
    // Only a language with processes can act on low space.
    if map.polls() {
        asm.sub(T1, T1, T2);
        asm.get(T2, Variable::Withheld);
        asm.branch(Test::Ltu(T1, T2), full);
        asm.sub(T2, RAW, T2);
        asm.set(Variable::Saved(HEAP_LIMIT), T2);
    }
    if always {
        asm.add(T0, FREE, T0);
        asm.set(Variable::Saved(HEAP_LIMIT), T0);
    }
    asm.bind(done);
    accounts::close(asm, FREE);
    restore_registers(asm);
    asm.jalr(ZERO, T3, 0);

    asm.bind(forward);
    forward_range(asm);
}

/// Makes the other half the current one, and loads the constants.
fn flip(asm: &mut Asm, map: &Map, always: bool) {
    let constants = [
        (SHAPES, map.types.start.0),
        (FIRST_NON_TYPE, MAX_TYPES),
        (RAW_SHAPE, Shape::Raw.word()),
        (LADDER_REACH, 8 * LADDER_STEPS as u32),
        (FREE, tagged(map.heap.start).wrapping_add(tagged(map.heap.start + map.half()))),
    ];
    constants.into_iter().for_each(|(register, word)| asm.li(register, word));
    asm.get(FROM, Variable::Space);
    asm.get(T0, Variable::Collections);
    asm.sub(FREE, FREE, FROM);
    asm.get(HALF, Variable::HalfInUse);
    asm.get(T1, Variable::Half);
    asm.set(Variable::HalfInUse, T1);
    asm.add(RAW, FREE, T1);
    asm.set(Variable::Space, FREE);
    asm.addi(T0, T0, 1);
    asm.set(Variable::Collections, T0);
    // An object would otherwise be back at its address after two collections, which hides a pointer that was missed.
    const SKEW: u32 = 28;
    if always && map.half() >> HEADROOM_SHIFT >= 2 * SKEW {
        asm.slli(T0, T0, 1);
        asm.andi(T0, T0, SKEW as i32);
        asm.add(FREE, FREE, T0);
        asm.sub(RAW, RAW, T0);
    }
}

/// Fills what was in use of the old half with a pointer that traps.
fn poison(asm: &mut Asm) {
    let fill = |asm: &mut Asm| {
        asm.repeat_while(Test::Ne(SCAN, END), |asm| {
            asm.sw(T0, SCAN, TYPE);
            asm.addi(SCAN, SCAN, 4);
        });
    };
    asm.li(T0, u32::MAX);
    asm.mv(SCAN, FROM);
    asm.get(END, Variable::Saved(HEAP));
    fill(asm);
    asm.get(SCAN, Variable::RawStart);
    asm.add(END, FROM, HALF);
    fill(asm);
}

/// A routine that updates each word from `SCAN` up to `END`, of which there is at least one. An object that it meets
/// for the first time is copied, and its new address replaces its type.
fn forward_range(asm: &mut Asm) {
    let [top, next, in_range, moved, sized, raw, gap_bottom, copy, long, ladder] = [(); 10].map(|()| asm.label());
    let go_on = |asm: &mut Asm| {
        asm.branch(Test::Ne(SCAN, END), top);
        asm.ret();
    };
    asm.bind(top);
    asm.lw(OLD, SCAN, TYPE);
    asm.addi(SCAN, SCAN, 4);
    asm.sub(T0, OLD, FROM);
    asm.branch(Test::Ltu(T0, HALF), in_range);
    asm.bind(next);
    go_on(asm);

    asm.bind(in_range);
    asm.branch(Test::Integer(OLD), next);
    asm.lw(HEADER, OLD, TYPE);
    asm.branch(Test::Geu(HEADER, FIRST_NON_TYPE), moved);
    asm.slli(T0, HEADER, 2);
    asm.add(T0, T0, SHAPES);
    asm.lw(BYTES, T0, 0);
    asm.branch(Test::Geu(RAW_SHAPE, BYTES), sized);
    asm.bind(gap_bottom);
    asm.mv(NEW, FREE);
    asm.add(FREE, FREE, BYTES);
    asm.bind(copy);
    asm.sw(NEW, SCAN, TYPE - 4);
    asm.sw(HEADER, NEW, TYPE);
    asm.add(OLD_END, OLD, BYTES);
    asm.add(NEW_END, NEW, BYTES);
    asm.branch(Test::Ltu(LADDER_REACH, BYTES), long);
    asm.bind(ladder);
    copy_last_pairs(asm);
    asm.sw(NEW, OLD, TYPE);
    go_on(asm);

    asm.bind(moved);
    asm.sw(HEADER, SCAN, TYPE - 4);
    go_on(asm);

    asm.bind(sized);
    asm.lw(T0, OLD, LENGTH);
    asm.branch(Test::Eq(BYTES, RAW_SHAPE), raw);
    asm.slli(BYTES, T0, 1);
    asm.addi(BYTES, BYTES, SIZED_HEADER as i32);
    asm.jump(gap_bottom);

    asm.bind(raw);
    asm.addi(BYTES, T0, SIZED_HEADER as i32 + 3);
    asm.andi(BYTES, BYTES, !3);
    asm.sub(RAW, RAW, BYTES);
    asm.mv(NEW, RAW);
    asm.jump(copy);

    // The first word of the last `BYTES` is always copied already, as it is when that word is the type.
    asm.bind(long);
    asm.sub(T0, OLD_END, BYTES);
    asm.sub(HEADER, NEW_END, BYTES);
    (0..4).for_each(|pair| copy_pair(asm, HEADER, T0, TYPE + 4 + 8 * pair));
    asm.addi(BYTES, BYTES, -32);
    asm.branch(Test::Ltu(LADDER_REACH, BYTES), long);
    asm.jump(ladder);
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
    (1..=LADDER_STEPS).rev().for_each(|pairs| copy_pair(asm, NEW_END, OLD_END, TYPE - 8 * pairs));
}

/// Updates the registers and frame entries that the maps name, from the top activation down.
fn forward_stack(asm: &mut Asm, map: &Map, forward: Label) {
    let [search, activation, frameless] = [(); 3].map(|()| asm.label());
    if map.polls() {
        asm.li(T0, map.parked.start.0);
        asm.set(Variable::NextStack, T0);
    }
    asm.get(TOP, Variable::Saved(SP));
    asm.get(UNSAVED_RETURN, Variable::Saved(RA));
    asm.get(T0, Variable::Saved(T3));
    asm.bind(search);
    asm.mv(PC, T0);
    find_map(asm, map);

    asm.bind(activation);
    asm.lw(BITS, MAP, MAP_REGISTERS);
    asm.addi(SLOT, GP, Variable::Saved(ZERO).offset() - TYPE);
    forward_marked(asm, 4, forward);
    asm.lw(T0, MAP, MAP_FRAME_BYTES);
    asm.lw(T1, MAP, MAP_LENGTH);
    asm.branch(Test::Eq(T0, ZERO), frameless);
    asm.add(TOP, TOP, T0);
    asm.addi(GROUP, TOP, frame::entry(0) - TYPE);
    asm.mv(BITMAP, MAP);
    asm.slli(T1, T1, 2);
    asm.add(BITMAP_END, MAP, T1);
    asm.repeat_while(Test::Ne(BITMAP, BITMAP_END), |asm| {
        asm.lw(BITS, BITMAP, MAP_BITMAP);
        asm.mv(SLOT, GROUP);
        forward_marked(asm, frame::entry(1) - frame::entry(0), forward);
        asm.addi(GROUP, GROUP, frame::entry(32) - frame::entry(0));
        asm.addi(BITMAP, BITMAP, 4);
    });
    asm.lw(T0, TOP, frame::RETURN_ADDRESS);
    asm.mv(UNSAVED_RETURN, ZERO);
    // Direct recursion needs no new search.
    asm.branch(Test::Eq(T0, PC), activation);
    asm.jump(search);

    asm.bind(frameless);
    asm.mv(T0, UNSAVED_RETURN);
    asm.mv(UNSAVED_RETURN, ZERO);
    asm.branch(Test::Ne(T0, ZERO), search);
    if map.polls() {
        next_parked_stack(asm, map, search);
    }
}

/// Goes to `search` for the next stack that is parked, if there is one.
fn next_parked_stack(asm: &mut Asm, map: &Map, search: Label) {
    asm.get(T1, Variable::NextStack);
    asm.li(T2, map.parked.end.0);
    asm.repeat_while(Test::Ne(T1, T2), |asm| {
        asm.lw(TOP, T1, parked::SP);
        asm.lw(T0, T1, parked::RA);
        asm.addi(T1, T1, parked::BYTES as i32);
        asm.set(Variable::NextStack, T1);
        asm.branch(Test::Ne(TOP, ZERO), search);
    });
}

/// Leaves in `MAP` the map of `PC`, by a binary search of its segment's safepoints. An address that has none is a fault in the
/// runtime, and traps.
fn find_map(asm: &mut Asm, map: &Map) {
    let (low, count, half, middle) = (A0, A1, A2, A3);
    let (missing, found) = (asm.cold(|asm| asm.bare(Op::Ebreak)), asm.label());
    asm.li(count, segment::first_description(map).0);
    asm.repeat_while(Test::Ne(count, ZERO), |asm| {
        asm.lw(T0, count, segment::START);
        asm.lw(low, count, segment::SAFEPOINTS);
        asm.when(Test::Geu(PC, T0), |asm| asm.branch(Test::Ltu(PC, low), found));
        asm.lw(count, count, segment::NEXT);
    });
    asm.jump(missing);
    asm.bind(found);
    asm.sub(count, count, low);
    asm.srli(count, count, 3);
    asm.srli(half, count, 1);
    asm.repeat_while(Test::Ne(half, ZERO), |asm| {
        let below = asm.label();
        asm.slli(middle, half, 3);
        asm.add(middle, middle, low);
        asm.lw(T0, middle, 0);
        asm.sub(count, count, half);
        asm.srli(half, count, 1);
        asm.branch(Test::Ltu(T0, PC), below);
        asm.mv(low, middle);
        asm.bind(below);
    });
    asm.lw(T0, low, 0);
    asm.lw(MAP, low, 4);
    asm.branch(Test::Ne(T0, PC), missing);
}

/// Updates a word for each bit set in `BITS`. Bit 0 stands for the word at `SLOT`, and each next bit lies `step` on.
fn forward_marked(asm: &mut Asm, step: i32, forward: Label) {
    asm.repeat_while(Test::Ne(BITS, ZERO), |asm| {
        let clear = asm.label();
        asm.andi(T0, BITS, 1);
        asm.srli(BITS, BITS, 1);
        asm.branch(Test::Eq(T0, ZERO), clear);
        asm.mv(SCAN, SLOT);
        asm.addi(END, SLOT, 4);
        asm.jal(RA, forward);
        asm.bind(clear);
        asm.addi(SLOT, SLOT, step);
    });
}
