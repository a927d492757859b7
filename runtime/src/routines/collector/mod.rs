//! The garbage collector: when each generation is collected, and where the next nursery lies.
//!
//! From low to high the heap has its loans, a gap with the nursery in its middle, and the old objects. The statics follow,
//! so a value is young only if it is below `HEAP`. A nursery takes at most half of the gap, so its objects can all survive.
//! One for a large allocation lies at the top of the gap instead, where its objects become old without moving.
//!
//! Every address in a register here is tagged, as a pointer to an object at that address would be.

mod accounts;
mod full;
mod objects;
mod roots;
mod young;

use objects::{END, FROM, OLD, SCAN, SHAPES, SPAN, TABLE};
use young::DEPTH;
pub use young::remember;

use super::services::{fence_if_stale, restore_registers, save_registers, signal};
use crate::abi::registers::*;
use crate::abi::{HEAP_FULL, Reg, TYPE, Total, Value, Variable};
use crate::code::{Asm, Emit, Label, Test};
use crate::dispatch::Dispatcher;
use crate::memory::{HEADROOM_SHIFT, Map, NURSERY_STEP};

/// The bytes that the allocation needs, and those of the gap.
const NEEDED: Reg = A0;
const FREE: Reg = A1;
/// What filling an array may write beyond it.
const OVERRUN: i32 = 12;
/// The host may make a few small objects before a large one.
const BESIDES: i32 = 2 << 10;
/// Collecting always, one collection in this many is full.
const FULL_PERIOD: i32 = 4;

/// Opens the first nursery. With `always` it has no room, so the first allocation collects.
pub fn start(asm: &mut Asm, map: &Map, always: bool) {
    asm.get(OLD, Variable::Old);
    asm.li(DEPTH, 0);
    asm.set(Variable::Saved(T0), ZERO);
    open_nursery(asm, map, always);
    [HEAP, HEAP_LIMIT].into_iter().for_each(|register| asm.get(register, Variable::Saved(register)));
}

/// The one slow path of allocation. `T3` is a safepoint, and `T0` the bytes needed, or 0 for a full collection. It keeps all
/// other registers, apart from moving the pointers that the safepoint names. With `always` it leaves room for that
/// allocation alone.
pub fn collect(asm: &mut Asm, map: &Map, dispatcher: &Dispatcher, always: bool) {
    let [forward, everything, has_room, done] = [(); 4].map(|()| asm.label());
    save_registers(asm);
    accounts::open(asm);
    accounts::count(asm, Variable::Collections);
    asm.li(SHAPES, map.types.start.0);
    asm.li(TABLE, map.entry(0));
    young::collect(asm, map, forward);
    if always {
        asm.add(END, FROM, SPAN);
        poison(asm);
        asm.get(T0, Variable::Collections);
        asm.andi(T0, T0, FULL_PERIOD - 1);
        asm.branch(Test::Eq(T0, ZERO), everything);
    }
    // This is half the room that a full collection must leave, so that there is some to use up between two.
    require_room(asm, map, HEADROOM_SHIFT + 1, everything);
    asm.branch(Test::Eq(NEEDED, ZERO), everything);
    accounts::note_pause(asm);
    asm.bind(has_room);
    open_nursery(asm, map, always);
    asm.bind(done);
    accounts::close(asm);
    restore_registers(asm);
    dispatcher.sequences.services.publish_nursery(asm);
    asm.jalr(ZERO, T3, 0);
    asm.bind(forward);
    young::forward(asm);
    asm.place_cold();

    asm.bind(everything);
    full::collect(asm, map);
    if always {
        asm.mv(END, OLD);
        poison(asm);
    }
    accounts::count(asm, Variable::FullCollections);
    asm.get(T0, Variable::Low(Total::AllocatedBytes));
    asm.set(Variable::AllocatedWhenFull, T0);
    asm.set(Variable::OldWhenFull, OLD);
    asm.li(DEPTH, 0);
    // The host ends the run, or takes back the heap's loans, which moves code.
    let is_full = asm.cold(|asm| {
        asm.set(Variable::Withheld, ZERO);
        open_nursery(asm, map, always);
        asm.li(T1, HEAP_FULL);
        signal(asm, T1);
        fence_if_stale(asm);
        dispatcher.take_mask(asm);
        asm.jump(done);
    });
    require_room(asm, map, HEADROOM_SHIFT, is_full);
    asm.jump(has_room);
}

fn measure_gap(asm: &mut Asm) {
    asm.get(NEEDED, Variable::Saved(T0));
    asm.get(T2, Variable::Lent);
    asm.sub(FREE, OLD, T2);
    asm.addi(FREE, FREE, -OVERRUN);
    asm.when(Test::Lt(FREE, ZERO), |asm| asm.li(FREE, 0));
}

/// Branches unless the gap can take the allocation, what is withheld, and the heap's size shifted right.
fn require_room(asm: &mut Asm, map: &Map, shift: i32, otherwise: Label) {
    measure_gap(asm);
    asm.li(T0, Value::pointer(map.heap.end).0);
    asm.sub(T0, T0, T2);
    asm.srli(T0, T0, shift);
    asm.get(T1, Variable::Withheld);
    asm.add(T0, T0, T1);
    asm.branch(Test::Ltu(FREE, T0), otherwise);
    asm.sub(T0, FREE, T0);
    asm.branch(Test::Ltu(T0, NEEDED), otherwise);
}

/// The usual place leaves room below for loans.
fn open_nursery(asm: &mut Asm, map: &Map, always: bool) {
    let (size, offset, most, placed) = (A2, A3, A4, asm.label());
    let large = asm.cold(|asm| {
        asm.addi(size, size, if always { 0 } else { BESIDES });
        asm.when(Test::Ltu(FREE, size), |asm| asm.mv(size, FREE));
        asm.sub(offset, FREE, size);
        asm.jump(placed);
    });
    asm.set(Variable::Old, OLD);
    measure_gap(asm);
    asm.srli(most, FREE, 1);
    asm.andi(most, most, !3);
    asm.when(Test::Ltu(FREE, NEEDED), |asm| asm.mv(NEEDED, FREE));
    asm.addi(size, NEEDED, 3);
    asm.andi(size, size, !3);
    asm.branch(Test::Ltu(most, size), large);
    asm.li(T1, map.nursery);
    asm.branch(Test::Ltu(T1, size), large);
    if !always {
        // A deep stack is walked by every collection, so it makes them rarer.
        asm.slli(T0, DEPTH, 1);
        asm.add(T0, T0, T1);
        asm.add(size, size, T0);
        asm.when(Test::Ltu(most, size), |asm| asm.mv(size, most));
    }
    asm.sub(most, most, size);
    asm.li(T0, !(NURSERY_STEP - 1));
    asm.and(offset, most, T0);
    // An object would otherwise be where the last one was, which hides a pointer that was missed.
    if always {
        asm.get(T0, Variable::Collections);
        asm.slli(T0, T0, 2);
        asm.andi(T0, T0, 28);
        asm.when(Test::Ltu(T0, most), |asm| asm.add(offset, offset, T0));
    }
    asm.bind(placed);
    asm.add(T2, T2, offset);
    asm.set(Variable::Young, T2);
    asm.set(Variable::Saved(HEAP), T2);
    asm.add(T2, T2, size);
    asm.set(Variable::Saved(HEAP_LIMIT), T2);
}

/// Fills the words from `FROM` up to `END` with a pointer that traps.
fn poison(asm: &mut Asm) {
    asm.li(T0, u32::MAX);
    asm.mv(SCAN, FROM);
    asm.repeat_while(Test::Ne(SCAN, END), |asm| {
        asm.sw(T0, SCAN, TYPE);
        asm.addi(SCAN, SCAN, 4);
    });
}
