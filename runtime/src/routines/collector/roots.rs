//! Shows a visitor the words outside the heap that may point into it, each once.

use picmode_isa::Op;

use super::objects::{END, SCAN};
use crate::abi::registers::*;
use crate::abi::{Address, Reg, TYPE, VARIABLES_BYTES, Value, Variable, frame, parked};
use crate::code::{Asm, Emit, Label, Test, segment};
use crate::memory::Map;

const TOP: Reg = SP;
const PC: Reg = Reg::TP;
const MAP: Reg = Reg::S8;
pub const BITS: Reg = Reg::S9;
pub const SLOT: Reg = Reg::S10;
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

/// Visits the statics up to `end`, or with none, all that hold values.
pub fn statics(asm: &mut Asm, map: &Map, end: Option<Address>, visit: Label) {
    asm.li(SCAN, Value::pointer(map.statics.start + VARIABLES_BYTES).0);
    match end {
        Some(end) => asm.li(END, end.0),
        None => asm.get(END, Variable::StaticsEnd),
    }
    asm.addi(END, END, -TYPE);
    asm.jal(RA, visit);
}

/// Visits the registers and frame entries that the maps name, from the top activation down. It adds the frames' bytes to
/// `depth`.
pub fn stacks(asm: &mut Asm, map: &Map, visit: Label, depth: Reg) {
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
    marked(asm, 4, visit);
    asm.lw(T0, MAP, MAP_FRAME_BYTES);
    asm.lw(T1, MAP, MAP_LENGTH);
    asm.branch(Test::Eq(T0, ZERO), frameless);
    asm.add(TOP, TOP, T0);
    if depth != ZERO {
        asm.add(depth, depth, T0);
    }
    asm.addi(GROUP, TOP, frame::entry(0) - TYPE);
    asm.mv(BITMAP, MAP);
    asm.slli(T1, T1, 2);
    asm.add(BITMAP_END, MAP, T1);
    asm.repeat_while(Test::Ne(BITMAP, BITMAP_END), |asm| {
        asm.lw(BITS, BITMAP, MAP_BITMAP);
        asm.mv(SLOT, GROUP);
        marked(asm, frame::entry(1) - frame::entry(0), visit);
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

/// Visits a word for each bit set in `BITS`. Bit 0 stands for the word at `SLOT`, and each next bit lies `step` on.
pub fn marked(asm: &mut Asm, step: i32, visit: Label) {
    asm.repeat_while(Test::Ne(BITS, ZERO), |asm| {
        let clear = asm.label();
        asm.andi(T0, BITS, 1);
        asm.srli(BITS, BITS, 1);
        asm.branch(Test::Eq(T0, ZERO), clear);
        asm.mv(SCAN, SLOT);
        asm.addi(END, SLOT, 4);
        asm.jal(RA, visit);
        asm.bind(clear);
        asm.addi(SLOT, SLOT, step);
    });
}
