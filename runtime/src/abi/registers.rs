//! What each register is for. No value register survives a call.

use picmode_isa::Reg;

pub const ZERO: Reg = Reg::ZERO;
pub const RA: Reg = Reg::RA;
pub const SP: Reg = Reg::SP;
/// Reaches the core's variables and the first globals with one instruction.
pub const GP: Reg = Reg::GP;
pub const STACK_LIMIT: Reg = Reg::TP;
/// The next object, already tagged.
pub const HEAP: Reg = Reg::S0;
/// The highest value that `HEAP` may have.
pub const HEAP_LIMIT: Reg = Reg::S1;
pub const NIL: Reg = Reg::S9;
pub const FALSE: Reg = Reg::S10;
pub const TRUE: Reg = Reg::S11;

// Any template or line may overwrite these three. None holds a pointer at a safepoint.
pub const T0: Reg = Reg::T0;
pub const T1: Reg = Reg::T1;
pub const T2: Reg = Reg::T2;
/// The return address of the host and of the collector, which leave `ra` alone. Otherwise the scratch of the
/// assembler and of veneers.
pub const T3: Reg = Reg::T3;
/// The immediate of a failed tagged instruction, as the argument of the send that follows.
pub const IMMEDIATE: Reg = Reg::T4;

pub const A0: Reg = Reg::A0;
pub const A1: Reg = Reg::A1;
pub const A2: Reg = Reg::A2;
pub const A3: Reg = Reg::A3;
pub const A4: Reg = Reg::A4;
pub const A5: Reg = Reg::A5;

/// The registers that hold values, in the order that receiver and arguments take them. The answer comes in the first.
#[rustfmt::skip]
pub const VALUES: [Reg; 17] = [
    A0, A1, A2, A3, A4, A5, Reg::A6, Reg::A7,
    Reg::S2, Reg::S3, Reg::S4, Reg::S5, Reg::S6, Reg::S7, Reg::S8, Reg::T5, Reg::T6,
];

/// The FPU's scratch registers, and how many after them hold the optimiser's doubles. A call keeps none, a collection all.
pub const F0: Reg = Reg::float(0);
pub const F1: Reg = Reg::float(1);
pub const DOUBLES: usize = 16;

pub fn doubles() -> impl Iterator<Item = Reg> {
    (2..2 + DOUBLES as u32).map(Reg::float)
}

/// A bit for each register.
pub fn mask(registers: impl IntoIterator<Item = Reg>) -> u32 {
    registers.into_iter().fold(0, |mask, register| mask | 1 << register.index())
}
