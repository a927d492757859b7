//! What each register is for. No value register survives a call.

use picmode_isa::Reg;

pub(super) const ZERO: Reg = Reg::ZERO;
pub(super) const RA: Reg = Reg::RA;
pub(super) const SP: Reg = Reg::SP;
/// Reaches the core's variables and the first globals with one instruction.
pub(super) const GP: Reg = Reg::GP;
pub(super) const STACK_LIMIT: Reg = Reg::TP;
/// The next object, already tagged.
pub(super) const HEAP: Reg = Reg::S0;
/// The highest value that `HEAP` may have.
pub(super) const HEAP_LIMIT: Reg = Reg::S1;
pub(super) const NIL: Reg = Reg::S9;
pub(super) const FALSE: Reg = Reg::S10;
pub(super) const TRUE: Reg = Reg::S11;

// Any template or line may overwrite these three. None holds a pointer at a safepoint.
pub(super) const T0: Reg = Reg::T0;
pub(super) const T1: Reg = Reg::T1;
pub(super) const T2: Reg = Reg::T2;
/// The return address of the host and of the collector, which leave `ra` alone. Otherwise the assembler's scratch.
pub(super) const LINK: Reg = Reg::T3;
/// The immediate of a failed tagged instruction, as the argument of the send that follows.
pub(super) const IMMEDIATE: Reg = Reg::T4;

pub(super) const A0: Reg = Reg::A0;
pub(super) const A1: Reg = Reg::A1;
pub(super) const A2: Reg = Reg::A2;
pub(super) const A3: Reg = Reg::A3;
pub(super) const A4: Reg = Reg::A4;
pub(super) const A5: Reg = Reg::A5;

/// The registers that hold values, in the order that receiver and arguments take them. The answer comes in the first.
#[rustfmt::skip]
pub(super) const VALUES: [Reg; 17] = [
    A0, A1, A2, A3, A4, A5, Reg::A6, Reg::A7,
    Reg::S2, Reg::S3, Reg::S4, Reg::S5, Reg::S6, Reg::S7, Reg::S8, Reg::T5, Reg::T6,
];

/// A bit for each register.
pub(super) fn mask(registers: impl IntoIterator<Item = Reg>) -> u32 {
    registers.into_iter().fold(0, |mask, register| mask | 1 << register.index())
}
