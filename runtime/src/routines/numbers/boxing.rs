//! Between values and the raw bits in a pair of registers.

use super::pair::{Pair, X};
use crate::abi::{A0, ELEMENTS, LENGTH, Reg, SIZED_HEADER, T0, T1, TYPE, Type, types};
use crate::code::{Asm, Emit, Label, Safepoint, Services, Test};

/// The raw bytes of a double, and of the large integers that the core handles.
const RAW_BYTES: u32 = 8;

/// Branches unless the object has type `ty`.
pub fn require_type(asm: &mut Asm, object: Reg, ty: Type, otherwise: Label) {
    asm.lw(T0, object, TYPE);
    asm.li(T1, ty.0);
    asm.branch(Test::Ne(T0, T1), otherwise);
}

/// Loads a value that is known to have `ty`, one of the three types of number. Beyond 64 bits it goes to `host`.
pub fn load_known(asm: &mut Asm, to: Pair, value: Reg, ty: Type, host: Label) {
    if ty == types::SMALL_INTEGER {
        asm.srai(to.high, value, 31);
        asm.srai(to.low, value, 1);
        return;
    }
    if ty == types::LARGE_INTEGER {
        asm.lw(T0, value, LENGTH);
        asm.li(T1, RAW_BYTES);
        asm.branch(Test::Ne(T0, T1), host);
    }
    to.load(asm, value);
}

/// Loads any integer of up to 64 bits. A longer one goes to `host`, and any other object to `other`.
pub fn load_integer(asm: &mut Asm, to: Pair, value: Reg, other: Label, host: Label) {
    let loaded = asm.label();
    asm.when(Test::Pointer(value), |asm| {
        require_type(asm, value, types::LARGE_INTEGER, other);
        load_known(asm, to, value, types::LARGE_INTEGER, host);
        asm.jump(loaded);
    });
    load_known(asm, to, value, types::SMALL_INTEGER, host);
    asm.bind(loaded);
}

/// Returns the integer in `X` from the routine, as a small one if it fits.
pub fn answer_integer(asm: &mut Asm, services: &Services) {
    let large = asm.label();
    asm.slli(A0, X.low, 1);
    for word in [X.low, A0] {
        asm.srai(T0, word, 31);
        asm.branch(Test::Ne(T0, X.high), large);
    }
    asm.ret();
    asm.bind(large);
    answer_object(asm, services, types::LARGE_INTEGER);
}

/// As `answer_integer`, for a signed word.
pub fn answer_word(asm: &mut Asm, services: &Services, word: Reg) {
    asm.mv(X.low, word);
    asm.srai(X.high, X.low, 31);
    answer_integer(asm, services);
}

/// Returns `X` from the routine in a new object.
pub fn answer_object(asm: &mut Asm, services: &Services, ty: Type) {
    // The collector keeps the registers that hold no value as they are.
    services.allocate(asm, A0, ty, SIZED_HEADER + RAW_BYTES, Safepoint::leaf(None, 0));
    asm.li(T0, RAW_BYTES);
    for (word, offset) in [(T0, LENGTH), (X.low, ELEMENTS), (X.high, ELEMENTS + 4)] {
        asm.sw(word, A0, offset);
    }
    asm.ret();
}
