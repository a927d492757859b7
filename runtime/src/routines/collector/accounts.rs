//! The totals that the collector keeps for `system gcStats`. The code overwrites `T0` and `T1`.

use picmode_sim::devices::MTIME;

use crate::abi::{HEAP, Reg, T0, T1, Total, Variable, ZERO};
use crate::code::{Asm, Emit, Test};

/// Adds how far `now` is beyond `since`.
fn add(asm: &mut Asm, total: Total, now: Reg, since: Variable) {
    asm.get(T1, since);
    asm.sub(T0, now, T1);
    asm.get(T1, Variable::Low(total));
    asm.add(T1, T1, T0);
    asm.set(Variable::Low(total), T1);
    asm.sltu(T0, T1, T0);
    asm.get(T1, Variable::High(total));
    asm.add(T1, T1, T0);
    asm.set(Variable::High(total), T1);
}

/// At a collection's start.
pub fn open(asm: &mut Asm) {
    asm.lw(T0, ZERO, MTIME.0 as i32);
    asm.set(Variable::CollectionStart, T0);
    add(asm, Total::AllocatedBytes, HEAP, Variable::Young);
}

pub fn count(asm: &mut Asm, variable: Variable) {
    asm.get(T0, variable);
    asm.addi(T0, T0, 1);
    asm.set(variable, T0);
}

/// At the end of one that was not full.
pub fn note_pause(asm: &mut Asm) {
    asm.lw(T0, ZERO, MTIME.0 as i32);
    asm.get(T1, Variable::CollectionStart);
    asm.sub(T0, T0, T1);
    asm.get(T1, Variable::LongestPause);
    asm.when(Test::Ltu(T1, T0), |asm| asm.set(Variable::LongestPause, T0));
}

/// At the end of any.
pub fn close(asm: &mut Asm) {
    asm.lw(T0, ZERO, MTIME.0 as i32);
    add(asm, Total::CollectorCycles, T0, Variable::CollectionStart);
}
