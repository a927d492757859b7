//! Runs one instruction, by lowering `halt` for just as long as that takes to pass decode.

use picmode_hdl::system::protocol::step_pulses;

use super::Rtl;
use crate::MachineError;

/// The cycles from the fall of `halt` to that of `halted`.
const RESUMING_CYCLES: u32 = 2;

impl Rtl {
    pub(super) fn let_one_pass(&mut self) -> Result<(), MachineError> {
        let (clock, before) = (self.hardware.cycles, self.history.count);
        self.monitor.raise_interrupts(clock, &mut self.board.devices);
        self.core.record(self.window.contains(&clock), clock);
        for pulse in step_pulses() {
            self.resume()?;
            (RESUMING_CYCLES..pulse).try_for_each(|_| self.tick())?;
            self.park()?;
            if self.history.count != before {
                return Ok(());
            }
        }
        Err(self.divergence("the core did not take a single step"))
    }
}
