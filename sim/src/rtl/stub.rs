//! Moves registers and CSRs out of and into the core, by running a short program that passes them through a device word.
//!
//! Invariant: while a stub runs, interrupts and bus errors are held off, and no step is counted, observed or checked.
//! The RAM under it is put back afterwards.

use std::collections::VecDeque;

use picmode_isa::csr::{self, Csr};
use picmode_isa::{Instruction, Op, Reg};

use super::Rtl;
use crate::devices::{HOST, give, half};
use crate::{Address, Hart, MachineError};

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
    /// The floating-point registers, which pass through the RAM before the stub.
    pub floats: [u64; 32],
}

fn take(register: Reg) -> Instruction {
    Instruction::new(Op::Lw, register, Reg::ZERO, Reg::ZERO, HOST.0 as i32)
}

/// Turns the FPU on, and moves its registers from or to the start of RAM. Its stores must not claim lines, since nobody
/// counts those.
fn move_floats(op: Op, base: u32) -> impl Iterator<Item = Instruction> {
    let upper = |word: u32| Instruction::new(Op::Lui, CARRIER, Reg::ZERO, Reg::ZERO, (word >> 12) as i32);
    let prologue = [
        upper(csr::MSTATUS_FS),
        access(Op::Csrrs, csr::MSTATUS),
        upper(0),
        access(Op::Csrrw, csr::MCACHE),
        upper(base),
    ];
    let each = move |n| Instruction::new(op, Reg::float(n), CARRIER, Reg::float(n), 8 * n as i32);
    prologue.into_iter().chain((0..32).map(each))
}

fn access(op: Op, csr: Csr) -> Instruction {
    Instruction::new(op, Reg::ZERO, CARRIER, Reg::ZERO, csr.0.into())
}

fn read(csr: Csr) -> [Instruction; 2] {
    [Instruction::new(Op::Csrrs, CARRIER, Reg::ZERO, Reg::ZERO, csr.0.into()), give(CARRIER)]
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
    pub(super) fn read_hart(&mut self) -> Result<Hart, MachineError> {
        let mut code: Vec<Instruction> = Reg::all().map(give).collect();
        code.extend(Hart::csrs_of(&self.config).flat_map(read));
        if self.config.fpu {
            code.extend(move_floats(Op::Fsd, self.config.ram_base).chain(read(csr::FCSR)));
        }
        let Exchange { from_core, retired_at, floats, .. } = self.run_stub(&code, VecDeque::new(), [0; 32])?;
        let fcsr = if self.config.fpu { from_core[from_core.len() - 1] } else { 0 };
        let csrs = Hart::csrs_of(&self.config).zip(from_core[32..].iter().copied()).collect();
        let mut hart =
            Hart { pc: self.pc, registers: std::array::from_fn(|index| from_core[index]), csrs, floats, fcsr };
        if self.config.counters {
            let instructions_before = |index: usize| 32 + 2 * index;
            rewind(&mut hart.csrs, csr::MINSTRET, |index| instructions_before(index) as u64);
            rewind(&mut hart.csrs, csr::MCYCLE, |index| retired_at[instructions_before(index) - 1]);
        }
        self.write_hart(&hart, Op::Fence)?;
        Ok(hart)
    }

    /// Gives the halted core this state. The stub begins with `fence`.
    pub(super) fn write_hart(&mut self, hart: &Hart, fence: Op) -> Result<(), MachineError> {
        let mut csrs = hart.csrs.clone();
        // After its last CSR the stub loads the carrier and stores to halt.
        rewind(&mut csrs, csr::MINSTRET, |index| 2 * (hart.csrs.len() - index) as u64);
        let others = || Reg::all().filter(|&register| register != CARRIER);
        let mut code = vec![Instruction::new(fence, Reg::ZERO, Reg::ZERO, Reg::ZERO, 0)];
        let mut values = VecDeque::new();
        if self.config.fpu {
            code.extend(
                move_floats(Op::Fld, self.config.ram_base).chain([take(CARRIER), access(Op::Csrrw, csr::FCSR)]),
            );
            values.push_back(hart.fcsr);
        }
        code.extend(others().map(take));
        values.extend(others().map(|register| hart.registers[register.index()]));
        for (csr, value) in csrs {
            code.extend([take(CARRIER), access(Op::Csrrw, csr)]);
            values.push_back(value);
        }
        code.extend([take(CARRIER), give(Reg::ZERO)]);
        values.push_back(hart.registers[CARRIER.index()]);
        self.run_stub(&code, values, hart.floats)?;
        self.set_pc(hart.pc)
    }

    fn run_stub(
        &mut self,
        code: &[Instruction],
        to_core: VecDeque<u32>,
        floats: [u64; 32],
    ) -> Result<Exchange, MachineError> {
        let (base, pc) = (Address(self.config.ram_base), self.pc);
        let words = code.iter().map(|instruction| instruction.encode().expect("a stub's immediates fit"));
        let mut data = floats.map(u64::to_le_bytes);
        let bytes = Vec::from_iter(data.into_iter().flatten().chain(words.flat_map(u32::to_le_bytes)));
        let mut covered = vec![0; bytes.len()];
        self.expose(base, bytes.len())?;
        self.board.read(base, &mut covered)?;
        self.board.write(base, &bytes)?;

        let stores = code.iter().filter(|instruction| instruction.op == Op::Sw).count();
        self.stub = Some(Exchange { to_core, stores, ..Exchange::default() });
        let errors = std::mem::take(&mut self.board.errors);
        self.set_pc(base + size_of_val(&data) as u32)?;
        self.resume()?;
        self.tick_until("finish moving its registers", |rtl| rtl.ports.halt != 0)?;
        self.expose(base, bytes.len())?;
        self.board.errors = errors;
        self.board.read(base, data.as_flattened_mut())?;
        let exchange = Exchange { floats: data.map(u64::from_le_bytes), ..self.stub.take().unwrap_or_default() };
        let steps = code.len() + code.iter().filter(|instruction| matches!(instruction.op, Op::Fld | Op::Fsd)).count();
        self.pc = pc;
        self.board.write(base, &covered)?;
        if exchange.retired_at.len() != steps || exchange.from_core.len() != stores {
            return Err(self.divergence("the core did not run the program that moves its registers"));
        }
        Ok(exchange)
    }
}
