//! The ways to the host, and non-local return.

use picmode_isa::{Instruction, Op, csr};
use picmode_sim::devices;

use crate::abi::registers::*;
use crate::abi::{Reg, Variable, frame};
use crate::code::{Asm, Emit, Services, Test};
use crate::dispatch::Dispatcher;

fn saved_registers() -> impl Iterator<Item = Reg> {
    Reg::all().filter(|register| ![ZERO, GP].contains(register))
}

pub fn save_registers(asm: &mut Asm) {
    saved_registers().for_each(|register| asm.set(Variable::Saved(register), register));
}

pub fn restore_registers(asm: &mut Asm) {
    saved_registers().for_each(|register| asm.get(register, Variable::Saved(register)));
}

pub fn start_fpu(asm: &mut Asm, services: &Services) {
    if services.has_fpu {
        asm.li(T0, csr::MSTATUS_FS);
        asm.emit(Instruction::new(Op::Csrrs, ZERO, T0, ZERO, csr::MSTATUS.0.into()));
    }
}

pub fn signal(asm: &mut Asm, reason: Reg) {
    asm.sw(reason, ZERO, devices::HOST.0 as i32);
}

/// Shows the host every register, and takes back what it has changed. `reason` gives the word to store.
fn halt(asm: &mut Asm, dispatcher: &Dispatcher, reason: impl FnOnce(&mut Asm) -> Reg) {
    save_registers(asm);
    let reason = reason(asm);
    signal(asm, reason);
    fence_if_stale(asm);
    dispatcher.take_mask(asm);
    restore_registers(asm);
}

/// Emits a fence that runs if the host has removed a line. It overwrites `T0`.
pub fn fence_if_stale(asm: &mut Asm) {
    let fresh = asm.label();
    asm.get(T0, Variable::StaleLines);
    asm.branch(Test::Eq(T0, ZERO), fresh);
    asm.set(Variable::StaleLines, ZERO);
    asm.bare(Op::FenceI);
    asm.bind(fresh);
}

/// Emits the routine that [`Services::ask_host`] calls. Code may have moved by the time that it returns.
pub fn host(asm: &mut Asm, dispatcher: &Dispatcher) {
    halt(asm, dispatcher, |_| T3);
    asm.jalr(ZERO, T3, 0);
}

/// Emits the part of the trap handler that every exception takes. The host chooses where the core goes on.
pub fn trap_handler(asm: &mut Asm, dispatcher: &Dispatcher) {
    halt(asm, dispatcher, |asm| {
        let causes =
            [(csr::MCAUSE, Variable::TrapCause), (csr::MEPC, Variable::TrapPc), (csr::MTVAL, Variable::TrapValue)];
        for (csr, variable) in causes {
            asm.csrr(T0, csr);
            asm.set(variable, T0);
        }
        for register in doubles().filter(|_| dispatcher.sequences.services.has_fpu) {
            asm.fsd(register, GP, Variable::SavedDouble(register, 0).offset());
        }
        ZERO
    });
    // No scratch register is live at a trap.
    asm.get(T0, Variable::TrapPc);
    asm.csrw(csr::MEPC, T0);
    asm.bare(Op::Mret);
}

/// Emits code that returns `A0` from the home numbered `A1`. If that has ended, it runs on past its own end.
pub fn return_to_home(asm: &mut Asm) {
    let escaped = asm.label();
    asm.get(T0, Variable::Home);
    let search = asm.here();
    asm.branch(Test::Eq(T0, ZERO), escaped);
    asm.mv(T2, T0);
    asm.lw(T1, T2, frame::HOME_SERIAL);
    asm.lw(T0, T2, frame::OUTER_HOME);
    asm.branch(Test::Ne(T1, A1), search);
    asm.lw(RA, T2, frame::RETURN_ADDRESS);
    asm.set(Variable::Home, T0);
    asm.mv(SP, T2);
    asm.ret();
    asm.bind(escaped);
}
