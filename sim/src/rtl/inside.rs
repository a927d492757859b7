//! Reads what each stage holds from the wires of the top module.

use super::Rtl;
use super::rvfi::reported;
use crate::{Address, Bus, Cycle, MachineError, Occupant};

/// Four for each stage, and then the others.
#[rustfmt::skip]
pub(super) const WIRES: [&str; 21] = [
    "fetch_fetched_valid", "fetch_fetched_step_pc", "fetch_fetched_step_word", "fetch_fetched_step_in_line",
    "decode_decoded_valid", "decode_decoded_step_pc", "decode_decoded_step_word", "decode_decoded_step_in_line",
    "execute_executed_valid", "execute_executed_outcome_step_pc", "execute_executed_outcome_step_word", "execute_executed_outcome_step_in_line",
    "memory_accessed_valid", "memory_accessed_outcome_step_pc", "memory_accessed_outcome_step_word", "memory_accessed_outcome_step_in_line",
    "fetch_guessed_pc", "fetch_fetched_missed", "decode_stall", "sequencer_busy", "memory_correction_valid",
];

impl Rtl {
    #[cold]
    pub(super) fn show_cycle(&mut self) -> Result<(), MachineError> {
        if !self.window.contains(&self.hardware.cycles) {
            return Ok(());
        }
        let ([stages @ .., fetch_pc, fetch_missed, stalls, busy, corrects], ports) = (self.core.look(), &self.ports);
        let stage = |index: usize| {
            let [valid, pc, word, in_line] = stages.as_chunks().0[index];
            // The instruction in commit is valid for one cycle, and stays while the sequencer works.
            let is_there = valid != 0 || index == 3 && busy != 0;
            is_there.then_some(Occupant { pc: Address(pc), word, in_line: in_line != 0 })
        };
        let bus = Bus { address: Address(ports.wb_adr), writes: ports.wb_we != 0 };
        let cycle = Cycle {
            number: self.hardware.cycles,
            fetch_pc: Address(fetch_pc),
            stages: std::array::from_fn(stage),
            fetch_missed: fetch_missed != 0,
            stalls: stalls != 0,
            enters_commit: stages[12] != 0,
            busy: busy != 0,
            corrects: corrects != 0,
            step: (ports.rvfi_valid | ports.interrupt_taken != 0).then(|| reported(ports)).flatten(),
            bus: (ports.wb_cyc != 0).then_some(bus),
            events: ports.events,
        };
        self.watcher.as_mut().map_or(Ok(()), |watcher| watcher(&cycle).map_err(MachineError::Trace))
    }
}
