//! Moves a board's registers and CSRs through the start of its RAM, by running short programs there.
//!
//! Invariant: the program under test runs no instruction meanwhile, and finds that RAM as it left it.

use picmode_isa::csr::{self, Csr};
use picmode_isa::{Instruction, Op, Reg};
use picmode_sim::devices::give;
use picmode_sim::{Address, Event, Hart, Machine, MachineError};

use super::{BoardMachine, PATIENCE};

/// Offsets from the start of RAM. The registers come first.
const FLOATS: u32 = 128;
const CSRS: u32 = FLOATS + 256;
const CODE: u32 = 512;
const BYTES: usize = 1152;

/// `ra` points to the start of RAM, and CSRs pass through `sp`.
const BASE: Reg = Reg::RA;
const CARRIER: Reg = Reg::SP;

fn upper(register: Reg, word: u32) -> Instruction {
    Instruction::new(Op::Lui, register, Reg::ZERO, Reg::ZERO, (word >> 12) as i32)
}

fn moved(op: Op, register: Reg, offset: u32) -> Instruction {
    Instruction::new(op, register, BASE, register, offset as i32)
}

fn access(op: Op, rd: Reg, csr: Csr, rs1: Reg) -> Instruction {
    Instruction::new(op, rd, rs1, Reg::ZERO, csr.0.into())
}

fn allow_interrupts(op: Op, rd: Reg) -> Instruction {
    access(op, rd, csr::MSTATUS, Reg::from_field(csr::MSTATUS_MIE))
}

fn registers(op: Op) -> impl Iterator<Item = Instruction> {
    Reg::all().skip(2).map(move |register| moved(op, register, 4 * register.index() as u32))
}

fn floats(op: Op) -> impl Iterator<Item = Instruction> {
    let turn_on = [upper(CARRIER, csr::MSTATUS_FS), access(Op::Csrrs, Reg::ZERO, csr::MSTATUS, CARRIER)];
    turn_on.into_iter().chain((0..32).map(move |number| moved(op, Reg::float(number), FLOATS + 8 * number)))
}

impl BoardMachine {
    /// Gives the state that the core had, and leaves it with `new`, or else with the same.
    pub(super) fn exchange_hart(&mut self, new: Option<&Hart>) -> Result<Hart, MachineError> {
        let (base, pc, mut covered) = (Address(self.config().ram_base), self.pc()?, [0; BYTES]);
        let kept = (std::mem::take(&mut self.called), std::mem::take(&mut self.events), self.totals);
        self.read(base, &mut covered)?;
        let old = self.take_hart(pc)?;
        self.put_hart(new.unwrap_or(&old))?;
        self.write(base, &covered)?;
        (self.called, self.events, self.totals) = kept;
        Ok(old)
    }

    /// The CSRs in the order of their words in RAM. `fcsr` is written while the FPU is still on.
    fn moved_csrs(&self) -> Vec<(Csr, u32)> {
        let csrs = self.config().fpu.then_some(csr::FCSR).into_iter().chain(Hart::csrs_of(self.config()));
        csrs.zip((CSRS..).step_by(4)).collect()
    }

    /// Leaves interrupts off.
    fn take_hart(&mut self, pc: Address) -> Result<Hart, MachineError> {
        let (base, has_fpu, csrs) = (self.config().ram_base, self.config().fpu, self.moved_csrs());
        let mut was_interrupted = self.step_through(give(BASE))?;
        let link = self.given()?;
        was_interrupted |= self.step_through(allow_interrupts(Op::Csrrci, BASE))?;
        let status = self.run_through([give(BASE)])? | if was_interrupted { csr::MSTATUS_MIE } else { 0 };
        let save = |&(csr, offset)| [access(Op::Csrrs, CARRIER, csr, Reg::ZERO), moved(Op::Sw, CARRIER, offset)];
        let code = [upper(BASE, base)].into_iter().chain(registers(Op::Sw)).chain(floats(Op::Fsd).filter(|_| has_fpu));
        self.run_through(code.chain(csrs.iter().flat_map(save)).chain([give(Reg::ZERO)]))?;

        let mut bytes = [0; CODE as usize];
        self.read(Address(base), &mut bytes)?;
        let word = |offset: u32| u32::from_le_bytes(bytes.as_chunks().0[offset as usize / 4]);
        let float = |number: usize| u64::from_le_bytes(bytes.as_chunks().0[FLOATS as usize / 8 + number]);
        let value = |&(csr, offset)| (csr, if csr == csr::MSTATUS { status } else { word(offset) });
        let mut registers = std::array::from_fn(|index| word(4 * index as u32));
        (registers[0], registers[BASE.index()]) = (0, link);
        Ok(Hart {
            pc,
            registers,
            csrs: csrs[usize::from(has_fpu)..].iter().map(value).collect(),
            floats: if has_fpu { std::array::from_fn(float) } else { [0; 32] },
            fcsr: if has_fpu { word(CSRS) } else { 0 },
        })
    }

    fn put_hart(&mut self, hart: &Hart) -> Result<(), MachineError> {
        let (base, has_fpu, csrs) = (self.config().ram_base, self.config().fpu, self.moved_csrs());
        let value = |&(csr, _): &(Csr, u32)| match hart.csr(csr) {
            Some(status) if csr == csr::MSTATUS => status & !csr::MSTATUS_MIE,
            other => other.unwrap_or(hart.fcsr),
        };
        let doubles = hart.floats.into_iter().flat_map(|float| [float as u32, (float >> 32) as u32]);
        let words = hart.registers.into_iter().chain(doubles).chain(csrs.iter().map(value));
        self.write(Address(base), &Vec::from_iter(words.flat_map(u32::to_le_bytes)))?;
        let load = |&(csr, offset)| [moved(Op::Lw, CARRIER, offset), access(Op::Csrrw, Reg::ZERO, csr, CARRIER)];
        let code = [upper(BASE, base)].into_iter().chain(floats(Op::Fld).filter(|_| has_fpu));
        let code = code.chain(csrs.iter().flat_map(load)).chain(registers(Op::Lw));
        self.run_through(code.chain([moved(Op::Lw, BASE, 4), give(Reg::ZERO)]))?;
        if hart.csr(csr::MSTATUS).is_some_and(|status| status & csr::MSTATUS_MIE != 0) {
            self.step_through(allow_interrupts(Op::Csrrsi, Reg::ZERO))?;
        }
        self.jump(hart.pc)
    }

    fn start(&mut self, code: impl IntoIterator<Item = Instruction>) -> Result<Address, MachineError> {
        let start = Address(self.config().ram_base) + CODE;
        let words = code.into_iter().map(|instruction| instruction.encode().expect("its immediates fit"));
        self.write(start, &Vec::from_iter(words.flat_map(u32::to_le_bytes)))?;
        self.jump(start).map(|()| start)
    }

    /// Runs one instruction, and says whether an interrupt came first. That has turned interrupts off and is still
    /// pending, and has changed only CSRs that a program cannot rely on while they are on.
    fn step_through(&mut self, instruction: Instruction) -> Result<bool, MachineError> {
        let start = self.start([instruction])?;
        self.let_one_pass()?;
        let was_interrupted = !self.has_retired;
        if was_interrupted {
            self.jump(start)?;
            self.let_one_pass()?;
        }
        Ok(was_interrupted)
    }

    /// Runs code that ends by giving the host a word.
    fn run_through(&mut self, code: impl IntoIterator<Item = Instruction>) -> Result<u32, MachineError> {
        self.start(code)?;
        self.run_once(PATIENCE)?;
        self.given()
    }

    fn given(&mut self) -> Result<u32, MachineError> {
        match self.events.pop_front() {
            Some(Event::HostCall(word)) => Ok(word),
            _ => Err(MachineError::Link(format!("the core on {} did not hand over its registers", self.port.name))),
        }
    }
}
