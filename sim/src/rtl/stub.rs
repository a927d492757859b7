//! Moves registers and CSRs out of and into the core, by running a short program that passes them through a device word.
//!
//! Invariant: while a stub runs, interrupts and bus errors are held off, and no step is counted, observed or checked.
//! The RAM under it is put back afterwards.

use std::collections::VecDeque;

use picmode_isa::csr::{self, Csr};
use picmode_isa::{Instruction, Op, Reg};

use super::Rtl;
use crate::devices::{HOST, half};
use crate::snapshot::{HartState, saved_csrs};
use crate::{Address, MachineError};

/// The register through which CSRs pass.
const CARRIER: Reg = Reg::RA;

/// What stands in for [`HOST`] while a stub runs.
#[derive(Default)]
pub(super) struct Exchange {
    pub to_core: VecDeque<u32>,
    pub from_core: Vec<u32>,
    /// The core is halted at this many stores.
    pub stores: usize,
    /// The cycles that the stub has run, in all and up to each of its instructions.
    pub cycles: u64,
    pub retired_at: Vec<u64>,
}

fn give(register: Reg) -> Instruction {
    Instruction::new(Op::Sw, Reg::ZERO, Reg::ZERO, register, HOST.0 as i32)
}

fn take(register: Reg) -> Instruction {
    Instruction::new(Op::Lw, register, Reg::ZERO, Reg::ZERO, HOST.0 as i32)
}

/// Takes `amount` off the 64-bit counter whose low half is `low`. Its high half comes just before that in `csrs`.
fn rewind(csrs: &mut [(Csr, u32)], low: Csr, amount: impl FnOnce(usize) -> u64) {
    if let Some(index) = csrs.iter().position(|&(csr, _)| csr == low) {
        let value = (u64::from(csrs[index - 1].1) << 32 | u64::from(csrs[index].1)).wrapping_sub(amount(index));
        (csrs[index - 1].1, csrs[index].1) = (half(value, true), half(value, false));
    }
}

impl Rtl {
    /// The state inside the halted core, which is left as it was.
    pub(super) fn read_hart(&mut self) -> Result<HartState, MachineError> {
        let mut code: Vec<Instruction> = Reg::all().map(give).collect();
        for csr in saved_csrs(&self.config) {
            code.extend([Instruction::new(Op::Csrrs, CARRIER, Reg::ZERO, Reg::ZERO, csr.0.into()), give(CARRIER)]);
        }
        let Exchange { from_core, retired_at, .. } = self.run_stub(&code, VecDeque::new())?;
        let csrs = saved_csrs(&self.config).zip(from_core[32..].iter().copied()).collect();
        let mut hart = HartState { pc: self.pc, registers: std::array::from_fn(|index| from_core[index]), csrs };
        if self.config.counters {
            let instructions_before = |index: usize| 32 + 2 * index;
            rewind(&mut hart.csrs, csr::MINSTRET, |index| instructions_before(index) as u64);
            rewind(&mut hart.csrs, csr::MCYCLE, |index| retired_at[instructions_before(index) - 1]);
        }
        self.write_hart(&hart, Op::Fence)?;
        Ok(hart)
    }

    /// Gives the halted core this state. The stub begins with `fence`.
    pub(super) fn write_hart(&mut self, hart: &HartState, fence: Op) -> Result<(), MachineError> {
        let mut csrs = hart.csrs.clone();
        // After its last CSR the stub loads the carrier and stores to halt.
        rewind(&mut csrs, csr::MINSTRET, |index| 2 * (hart.csrs.len() - index) as u64);
        let others = || Reg::all().filter(|&register| register != CARRIER);
        let mut code = vec![Instruction::new(fence, Reg::ZERO, Reg::ZERO, Reg::ZERO, 0)];
        code.extend(others().map(take));
        let mut values: VecDeque<u32> = others().map(|register| hart.registers[register.index()]).collect();
        for (csr, value) in csrs {
            code.extend([take(CARRIER), Instruction::new(Op::Csrrw, Reg::ZERO, CARRIER, Reg::ZERO, csr.0.into())]);
            values.push_back(value);
        }
        code.extend([take(CARRIER), give(Reg::ZERO)]);
        values.push_back(hart.registers[CARRIER.index()]);
        self.run_stub(&code, values)?;
        self.set_pc(hart.pc)
    }

    fn run_stub(&mut self, code: &[Instruction], to_core: VecDeque<u32>) -> Result<Exchange, MachineError> {
        let (base, pc) = (Address(self.config.ram_base), self.pc);
        let words = code.iter().map(|instruction| instruction.encode().expect("a stub's immediates fit"));
        let bytes: Vec<u8> = words.flat_map(u32::to_le_bytes).collect();
        let mut covered = vec![0; bytes.len()];
        self.expose(base, bytes.len())?;
        self.board.read(base, &mut covered)?;
        self.board.write(base, &bytes)?;

        let stores = code.iter().filter(|instruction| instruction.op == Op::Sw).count();
        self.stub = Some(Exchange { to_core, stores, ..Exchange::default() });
        let errors = std::mem::take(&mut self.board.errors);
        self.set_pc(base)?;
        self.resume()?;
        self.tick_until("finish moving its registers", |rtl| rtl.ports.halt != 0)?;
        self.expose(base, bytes.len())?;
        self.board.errors = errors;
        let exchange = self.stub.take().unwrap_or_default();
        self.pc = pc;
        self.board.write(base, &covered)?;
        if exchange.retired_at.len() != code.len() || exchange.from_core.len() != stores {
            return Err(self.divergence("the core did not run the program that moves its registers"));
        }
        Ok(exchange)
    }
}
