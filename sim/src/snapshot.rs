//! The state that a program can see, in a form that moves between engines.
//!
//! Invariant: a snapshot is taken in normal mode, so it holds nothing of a line, a cache or a predictor.

use picmode_isa::Reg;
use picmode_isa::csr::{self, Csr};

use crate::board::Board;
use crate::devices::{Devices, half};
use crate::{Address, Config, Hart, MachineError, Region};

/// RAM, devices, PC, registers and the CSRs that software can write.
#[derive(Clone)]
pub struct Snapshot {
    memories: Vec<Region>,
    fpu: bool,
    pub(crate) ram: Vec<u32>,
    /// As they would be with the engine's clock at zero.
    devices: Devices,
    pub(crate) hart: Hart,
}

impl Snapshot {
    pub(crate) fn new(config: &Config, board: &Board, clock: u64, hart: Hart) -> Snapshot {
        let mut devices = board.devices.clone();
        devices.time_offset = devices.time(clock);
        devices.console.clear();
        Snapshot { memories: config.memories().collect(), fpu: config.fpu, ram: board.ram.clone(), devices, hart }
    }

    /// Puts RAM and devices back. Console output belongs to the machine that printed it, and stays as it is.
    pub(crate) fn restore_board(&self, config: &Config, board: &mut Board, clock: u64) -> Result<(), MachineError> {
        let same_csrs = Hart::csrs_of(config).eq(self.hart.csrs.iter().map(|&(csr, _)| csr));
        if !config.memories().eq(self.memories.iter().copied()) || self.fpu != config.fpu || !same_csrs {
            return Err(MachineError::ForeignSnapshot);
        }
        board.ram.copy_from_slice(&self.ram);
        board.devices.console = std::mem::replace(&mut board.devices, self.devices.clone()).console;
        board.devices.time_offset = self.devices.time_offset.wrapping_sub(clock);
        Ok(())
    }

    /// The first word that differs from `other`'s, counters and devices aside: its name and both values.
    pub(crate) fn difference(&self, other: &Snapshot, board: &Board) -> Option<(String, u32, u32)> {
        let registers = Reg::all().map(|reg| (reg.to_string(), self.register(reg), other.register(reg)));
        let csrs = self.hart.csrs.iter().zip(&other.hart.csrs).filter(|((csr, _), _)| !csr.is_counter());
        let csrs = csrs.map(|(&(csr, ours), &(_, theirs))| (csr.to_string(), ours, theirs));
        let floats = (0..64).map(|word| {
            let [ours, theirs] = [self, other].map(|it| half(it.hart.floats[word / 2], word % 2 == 1));
            (format!("word {} of {}", word % 2, Reg::float(word as u32 / 2)), ours, theirs)
        });
        let floats = floats.chain([(csr::FCSR.to_string(), self.hart.fcsr, other.hart.fcsr)]);
        registers.chain(csrs).chain(floats).find(|(_, ours, theirs)| ours != theirs).or_else(|| {
            let index = self.ram.iter().zip(&other.ram).position(|(ours, theirs)| ours != theirs)?;
            Some((format!("the word at {}", board.address(index)), self.ram[index], other.ram[index]))
        })
    }

    /// The address of the next instruction.
    pub fn pc(&self) -> Address {
        self.hart.pc
    }

    pub fn register(&self, register: Reg) -> u32 {
        self.hart.registers[register.index()]
    }

    /// The value of a CSR that software can write.
    pub fn csr(&self, csr: Csr) -> Option<u32> {
        self.hart.csr(csr)
    }
}
