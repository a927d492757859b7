//! Comparing, hashing and copying strings. The receiver, in `A0`, is known to be a string or a symbol.
//!
//! A character takes two bytes, so a tagged length or index is also a count of bytes.

use picmode_runtime::abi::{A0, A1, A2, A3, A4, A5, ELEMENTS, FALSE, LENGTH, Reg, T0, T1, T2, TRUE, TYPE, ZERO, types};
use picmode_runtime::code::{Asm, Emit, Label, Safepoint, Services, Test};
use picmode_runtime::routines::numbers::boxing::answer_word;

fn require_text(asm: &mut Asm, value: Reg, otherwise: Label) {
    asm.branch(Test::Integer(value), otherwise);
    asm.lw(T0, value, TYPE);
    asm.li(T1, types::SYMBOL.0 - types::STRING.0);
    asm.addi(T0, T0, -(types::STRING.0 as i32));
    asm.branch(Test::Ltu(T1, T0), otherwise);
}

/// Runs `body` with each character in `T0`, for `bytes` bytes. `cursor` starts as the string, and advances.
fn each_character(asm: &mut Asm, cursor: Reg, bytes: Reg, body: impl FnOnce(&mut Asm)) {
    asm.add(T2, cursor, bytes);
    asm.repeat_while(Test::Ne(cursor, T2), |asm| {
        asm.lhu(T0, cursor, ELEMENTS);
        asm.addi(cursor, cursor, 2);
        body(asm);
    });
}

/// Both cursors advance.
fn copy(asm: &mut Asm, to: Reg, from: Reg, bytes: Reg) {
    each_character(asm, from, bytes, |asm| {
        asm.addi(to, to, 2);
        asm.sh(T0, to, ELEMENTS - 2);
    });
}

pub fn equal(asm: &mut Asm) {
    let different = asm.label();
    require_text(asm, A1, different);
    asm.lw(A2, A0, LENGTH);
    asm.lw(A3, A1, LENGTH);
    asm.branch(Test::Ne(A2, A3), different);
    each_character(asm, A0, A2, |asm| {
        asm.lhu(T1, A1, ELEMENTS);
        asm.addi(A1, A1, 2);
        asm.branch(Test::Ne(T0, T1), different);
    });
    asm.mv(A0, TRUE);
    asm.ret();
    asm.bind(different);
    asm.mv(A0, FALSE);
    asm.ret();
}

/// The polynomial in 31, as a signed number of 32 bits.
pub fn hash(asm: &mut Asm, services: &Services) {
    asm.lw(A2, A0, LENGTH);
    asm.li(A1, 0);
    each_character(asm, A0, A2, |asm| {
        asm.slli(T1, A1, 5);
        asm.sub(A1, T1, A1);
        asm.add(A1, A1, T0);
    });
    answer_word(asm, services, A1);
}

pub fn concatenate(asm: &mut Asm, services: &Services, safepoint: &Safepoint, host: Label) {
    require_text(asm, A1, host);
    asm.lw(A2, A0, LENGTH);
    asm.lw(A3, A1, LENGTH);
    asm.add(A4, A2, A3);
    services.allocate_sized(asm, A5, types::STRING, A4, safepoint);
    asm.mv(A4, A5);
    copy(asm, A4, A0, A2);
    copy(asm, A4, A1, A3);
    asm.mv(A0, A5);
    asm.ret();
}

pub fn duplicate(asm: &mut Asm, services: &Services, safepoint: &Safepoint) {
    asm.lw(A2, A0, LENGTH);
    services.allocate_sized(asm, A3, types::STRING, A2, safepoint);
    asm.mv(A1, A0);
    asm.mv(A0, A3);
    copy(asm, A3, A1, A2);
    asm.ret();
}

/// Whether there are characters, and each lies in one of `ranges`. The host knows those beyond ASCII.
pub fn all_within(asm: &mut Asm, ranges: &[(char, char)], host: Label) {
    let no = asm.label();
    asm.lw(A2, A0, LENGTH);
    asm.mv(A1, A0);
    asm.branch(Test::Eq(A2, ZERO), no);
    each_character(asm, A1, A2, |asm| {
        let within = asm.label();
        for &(first, last) in ranges {
            asm.addi(T1, T0, -(first as i32));
            asm.li(A3, last as u32 - first as u32);
            asm.branch(Test::Geu(A3, T1), within);
        }
        asm.srli(T1, T0, 7);
        asm.branch(Test::Ne(T1, ZERO), host);
        asm.jump(no);
        asm.bind(within);
    });
    asm.mv(A0, TRUE);
    asm.ret();
    asm.bind(no);
    asm.mv(A0, FALSE);
    asm.ret();
}

/// From index `A1` to index `A2`, which may be one less.
pub fn substring(asm: &mut Asm, services: &Services, safepoint: &Safepoint, host: Label) {
    asm.lw(T1, A0, LENGTH);
    asm.or(T0, A1, A2);
    asm.branch(Test::Pointer(T0), host);
    asm.addi(A3, A1, -2);
    asm.branch(Test::Ltu(T1, A2), host);
    asm.branch(Test::Ltu(A2, A3), host);
    asm.sub(A4, A2, A3);
    services.allocate_sized(asm, A5, types::STRING, A4, safepoint);
    asm.add(A1, A0, A3);
    asm.mv(A0, A5);
    copy(asm, A5, A1, A4);
    asm.ret();
}
