//! What a reset leaves as the last program had it, and how the host clears that.

use picmode_isa::csr::{self, Csr};
use picmode_isa::{Instruction, Op, Reg};
use picmode_sim::{Config, devices};

/// The start of RAM that is cleared: all that the smallest board has. A virtual ULX3S would take minutes over all of its own.
const CLEARED_BYTES: u32 = 128 << 10;

pub(super) fn cleared_bytes(config: &Config) -> usize {
    config.ram_bytes.min(CLEARED_BYTES) as usize
}

/// A program that clears the registers and every CSR that can be written, and then calls the host with 0.
pub(super) fn clearing_program(config: &Config) -> Vec<u8> {
    let on_zeros = |op, rd, imm| Instruction::new(op, rd, Reg::ZERO, Reg::ZERO, imm);
    let registers = Reg::all().map(|register| on_zeros(Op::Addi, register, 0));
    // The FPU is on until `mstatus` is cleared, which comes after its own CSRs.
    let turn_on = [
        on_zeros(Op::Lui, Reg::RA, (csr::MSTATUS_FS >> 12) as i32),
        Instruction::new(Op::Csrrw, Reg::ZERO, Reg::RA, Reg::ZERO, csr::MSTATUS.0.into()),
    ];
    let floats = turn_on.into_iter().chain(Reg::all().map(|register| on_zeros(Op::FcvtDW, register, 0)));
    let mut csrs = Vec::from_iter(Csr::all().filter(|&csr| !csr.is_read_only() && config.has_csr(csr)));
    csrs.sort_by_key(|csr| !csr.needs_fpu());
    let csrs = csrs.into_iter().map(|csr| on_zeros(Op::Csrrw, Reg::ZERO, csr.0.into()));
    let steps = floats.filter(|_| config.fpu).chain(registers).chain(csrs);
    let steps = steps.chain([on_zeros(Op::Sw, Reg::ZERO, devices::HOST.0 as i32)]);
    let words = steps.map(|step| step.encode().expect("its immediates fit"));
    words.flat_map(u32::to_le_bytes).collect()
}
