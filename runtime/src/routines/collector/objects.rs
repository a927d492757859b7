//! What both kinds of collection do with objects and with the slot table.

use crate::abi::registers::*;
use crate::abi::slots::{ENTRY_BYTES, ENTRY_SHIFT, GROUP_SHIFT, LINK, MASK};
use crate::abi::{LENGTH, Reg, SIZED_HEADER, Shape, TYPE};
use crate::code::{Asm, Emit, Label, Test};

// The program's registers are saved, so all but `gp` are free. These last for a whole collection.
/// The lowest old object.
pub const OLD: Reg = HEAP;
/// The objects that are being collected: their start and their bytes.
pub const FROM: Reg = Reg::S2;
pub const SPAN: Reg = Reg::S3;
pub const SHAPES: Reg = Reg::S4;
/// Where the slot table would have the group of address 0.
pub const TABLE: Reg = Reg::S5;

// A *visitor* is a routine that looks at each word from `SCAN` up to `END`, of which there is at least one. It may
// overwrite `A0` to `A7` and `T0` to `T3`.
pub const SCAN: Reg = A0;
pub const END: Reg = A1;
pub const OBJECT: Reg = A2;
pub const HEADER: Reg = A3;
pub const SHAPE: Reg = A4;
pub const BYTES: Reg = A5;

/// Emits a visitor. `found` gets each pointer into the span in `OBJECT`, with `SCAN` just past it, and may go to its label.
pub fn visitor(asm: &mut Asm, found: impl FnOnce(&mut Asm, Label)) {
    let (top, next, in_span) = (asm.here(), asm.label(), asm.label());
    let go_on = |asm: &mut Asm| {
        asm.branch(Test::Ne(SCAN, END), top);
        asm.ret();
    };
    asm.lw(OBJECT, SCAN, TYPE);
    asm.addi(SCAN, SCAN, 4);
    asm.sub(T0, OBJECT, FROM);
    asm.branch(Test::Ltu(T0, SPAN), in_span);
    asm.bind(next);
    go_on(asm);
    asm.bind(in_span);
    asm.branch(Test::Integer(OBJECT), next);
    found(asm, next);
    go_on(asm);
}

/// Finds `SHAPE` and `BYTES` of an object whose type is in `HEADER`. It overwrites `T0`.
pub fn measure(asm: &mut Asm, object: Reg) {
    let done = asm.label();
    let sized = asm.cold(|asm| {
        asm.lw(T0, object, LENGTH);
        asm.slli(BYTES, T0, 1);
        asm.addi(BYTES, BYTES, SIZED_HEADER as i32);
        asm.branch(Test::Eq(SHAPE, ZERO), done);
        asm.addi(BYTES, T0, SIZED_HEADER as i32 + 3);
        asm.andi(BYTES, BYTES, !3);
        asm.jump(done);
    });
    asm.slli(T0, HEADER, 2);
    asm.add(T0, T0, SHAPES);
    asm.lw(SHAPE, T0, 0);
    asm.andi(BYTES, SHAPE, !(Shape::Raw.word() as i32));
    asm.branch(Test::Eq(BYTES, ZERO), sized);
    asm.bind(done);
}

/// The test that `SHAPE` is not raw. It is the only odd one.
pub fn holds_values() -> Test {
    Test::Integer(SHAPE)
}

/// Visits the words of the object at `SCAN`, which is not raw.
pub fn visit_words(asm: &mut Asm, visit: Label) {
    asm.lw(HEADER, SCAN, TYPE);
    measure(asm, SCAN);
    asm.add(END, SCAN, BYTES);
    asm.addi(SCAN, SCAN, 4);
    asm.jal(RA, visit);
}

/// Puts in `rd` the entry of the group that an address is in.
pub fn entry(asm: &mut Asm, rd: Reg, address: Reg, table: Reg) {
    asm.srli(rd, address, GROUP_SHIFT);
    asm.slli(rd, rd, ENTRY_SHIFT);
    asm.add(rd, rd, table);
}

/// Puts in `rd` the first word of an entry's group.
pub fn group(asm: &mut Asm, rd: Reg, entry: Reg) {
    asm.sub(rd, entry, TABLE);
    asm.slli(rd, rd, GROUP_SHIFT - ENTRY_SHIFT);
    asm.addi(rd, rd, -TYPE);
}

/// Clears the entries from that of `start` to the one before that of `end`.
pub fn clear_entries(asm: &mut Asm, start: Reg, end: Reg) {
    entry(asm, T0, start, TABLE);
    entry(asm, T1, end, TABLE);
    asm.repeat_while(Test::Ne(T0, T1), |asm| {
        // A line of the cache that is written whole need not be fetched.
        [MASK, LINK].into_iter().for_each(|word| asm.sw(ZERO, T0, word));
        asm.addi(T0, T0, ENTRY_BYTES);
    });
}
