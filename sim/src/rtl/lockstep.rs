//! Checks each step of the core against the golden model.
//!
//! Invariant: the core leads, and the model has taken exactly the steps that the core has reported.

use std::fmt::Write;

use picmode_isa::{Cause, Op, Reg, csr};

use super::Rtl;
use super::rvfi::reported;
use crate::{Access, Address, Counters, MachineError, Model, Retired};

/// The steps that a report shows.
const HISTORY: usize = 16;

/// The unit in which RAM is compared at the end of a program.
pub(super) const PAGE_BYTES: u32 = 4096;

/// The last steps of the core, with their cycles.
#[derive(Default)]
pub(super) struct History {
    steps: [(u64, Retired); HISTORY],
    pub count: usize,
}

/// One line for each field in which two steps differ.
#[cold]
fn differences(core: &Retired, model: &Retired) -> String {
    let lines = core.fields().into_iter().zip(model.fields()).filter(|(core, model)| core != model);
    let lines =
        lines.map(|((name, core), (_, model))| format!("{name} differs: the core has {core}, the model {model}"));
    lines.collect::<Vec<_>>().join("\n")
}

impl Rtl {
    /// Takes in the step on the retirement port.
    #[inline]
    pub(super) fn retire(&mut self) -> Result<(), MachineError> {
        let ports = &self.ports;
        let Some(step) = reported(ports) else {
            let cause = ports.trap_cause;
            return Err(self.divergence(&format!("a trap of cause {cause:#x} is unknown")));
        };
        self.history.steps[self.history.count % HISTORY] = (self.hardware.cycles, step);
        self.history.count += 1;
        self.pc = step.next_pc;
        if self.monitor.wants_steps() {
            self.monitor.see(self.hardware.cycles, &step, &mut self.board.devices)?;
        }
        if let Some(probe) = &mut self.probe {
            let activity = &mut self.activity;
            (activity.cycle, activity.stalled) = (self.hardware.cycles, std::mem::take(&mut self.bus.stalled));
            probe(&step, activity);
        }
        self.compare(&step)?;
        self.follow_rvfi()?;
        let may_claim = self.model.as_ref().is_none_or(Model::claims);
        if self.activity.saw(csr::Event::DataCacheMiss) && may_claim && step.access.is_some_and(|access| access.store) {
            self.claims += 1;
        }
        if let Some(Err(problem)) = self.speed.as_mut().map(|speed| speed.check(&step, &self.activity, may_claim)) {
            return Err(self.divergence(problem));
        }
        (self.activity.events, self.activity.wrote_back) = (0, false);
        match step.trap {
            Some(trap) => {
                self.counters.pic_misses += u64::from(trap.cause == Cause::PicMiss);
                self.monitor.trapped(self.counters.instructions, step.pc, trap)?;
            }
            None => self.counters.instructions += u64::from(step.counts()),
        }
        self.counters.sends += u64::from(step.sent.is_some());
        Ok(())
    }

    #[inline]
    pub(super) fn follow_rvfi(&mut self) -> Result<(), MachineError> {
        let followed = self.rvfi.follow(&self.ports);
        followed.map_err(|rule| self.divergence(&format!("on the retirement port, {rule}")))
    }

    #[inline]
    fn compare(&mut self, step: &Retired) -> Result<(), MachineError> {
        let Some(model) = &mut self.model else { return Ok(()) };
        if let Err(problem) = self.timed.before(step, model, self.hardware.cycles) {
            return Err(self.divergence(&problem));
        }
        let (expected, operands) = match model.follow(step) {
            Ok(followed) => followed,
            Err(error) if step.trap.is_none() && matches!(*error, MachineError::UnhandledTrap { .. }) => {
                return Err(self.divergence("trap differs: the model traps here, and the core does not"));
            }
            Err(error) => return Err(*error),
        };
        if expected != *step {
            return Err(self.divergence(&differences(step, &expected)));
        }
        if step.word & 0x7f == Op::Ecall.bits()
            && let Err(problem) = self.timed.after(step, model, &self.hardware, self.config.counters)
        {
            return Err(self.divergence(&problem));
        }
        // A send may find its table or its line among the devices.
        if let Some(address) = self.device_load.take()
            && step.access.is_none_or(|access| access.address != address)
            && (step.trap, step.sent) == (None, None)
        {
            return Err(
                self.divergence(&format!("the core read {address} on the bus, and no instruction asked for it"))
            );
        }
        let ports = &self.ports;
        let read =
            [("rs1", ports.rvfi_rs1_addr, ports.rvfi_rs1_rdata), ("rs2", ports.rvfi_rs2_addr, ports.rvfi_rs2_rdata)];
        for ((name, number, value), (register, expected)) in read.into_iter().zip(operands) {
            let core = Reg::from_field(number);
            // An illegal word may show any register, with its true value. A trap has changed none.
            let (register, expected) = match step.trap {
                Some(_) if register == Reg::ZERO => (core, model.register(core)),
                _ => (register, expected),
            };
            if register != Reg::ZERO && (core, value) != (register, expected) {
                return Err(self.divergence(&format!(
                    "{name} differs: the core has {core} = {value:#010x}, the model {register} = {expected:#010x}"
                )));
            }
        }
        if let Some(Access { store: true, address, .. }) = step.access {
            self.note_store(address);
        }
        self.counters.checked += 1;
        Ok(())
    }

    /// Checks what can be compared only when nothing is in flight.
    pub(super) fn compare_halted(&mut self) -> Result<(), MachineError> {
        let Some(model) = &mut self.model else { return Ok(()) };
        if model.must_go_on() {
            return Err(self.divergence("the core halted inside a line or an access"));
        }
        if model.drain_devices() != self.board.devices.history {
            return Err(self.divergence("the stores that reached the devices are not those that retired"));
        }
        let Counters { sends, pic_misses, .. } = self.counters;
        if [csr::Event::Send, csr::Event::PicTableMiss].map(|event| self.hardware.count(event)) != [sends, pic_misses] {
            return Err(self.divergence("the events port did not count the sends and PIC misses that were reported"));
        }
        let fills = [csr::Event::InstructionCacheMiss, csr::Event::DataCacheMiss];
        if fills.map(|event| self.hardware.count(event) + self.timed.unseen.count(event)).iter().sum::<u64>()
            != self.bus.fills + self.claims
        {
            return Err(self.divergence("the events port did not count the cache lines that the bus fetched"));
        }
        Ok(())
    }

    #[inline]
    pub(super) fn note_store(&mut self, address: Address) {
        let page = self.board.offset(address).map(|offset| offset / PAGE_BYTES as usize);
        if let Some(stored) = page.and_then(|page| self.stored_pages.get_mut(page)) {
            *stored = true;
        }
    }

    /// Checks that the stores of a program have all reached RAM, and nothing else has.
    pub(super) fn compare_stored_pages(&mut self) -> Result<(), MachineError> {
        if self.stored_pages.contains(&true) {
            self.expose_everything()?;
        }
        let Some(model) = &self.model else { return Ok(()) };
        let words = PAGE_BYTES as usize / 4;
        let pages = (0..self.stored_pages.len()).filter(|&page| self.stored_pages[page]);
        let (core, model) = (&self.board.ram, model.ram());
        match pages.flat_map(|page| page * words..(page + 1) * words).find(|&index| core[index] != model[index]) {
            None => Ok(()),
            Some(index) => {
                self.compare_memory(self.board.address(index), &core[index].to_le_bytes(), &model[index].to_le_bytes())
            }
        }
    }

    /// Checks bytes of the core's RAM against the model's.
    pub(super) fn compare_memory(&self, address: Address, core: &[u8], model: &[u8]) -> Result<(), MachineError> {
        match core.iter().zip(model).zip(0..).find(|((core, model), _)| core != model) {
            None => Ok(()),
            Some(((core, model), offset)) => Err(self.divergence(&format!(
                "the byte at {} differs: the core has {core:#04x}, the model {model:#04x}",
                address + offset
            ))),
        }
    }

    /// The whole report of a core that went wrong.
    #[cold]
    pub(super) fn divergence(&self, problem: &str) -> MachineError {
        let History { steps, count } = &self.history;
        let mut report = format!("the core went wrong in cycle {}. Its last steps:\n", self.hardware.cycles);
        for (cycle, step) in (count.saturating_sub(HISTORY)..*count).map(|index| &steps[index % HISTORY]) {
            let _ = writeln!(report, "{}", self.monitor.names.describe(*cycle, step));
        }
        report += problem;
        if !self.replay.is_empty() {
            let quoter = shlex::Quoter::new().allow_nul(true);
            let command = quoter.join(self.replay.iter().map(String::as_str)).unwrap_or_default();
            let _ = write!(report, "\nreplay: {command}");
        }
        MachineError::Divergence(report)
    }
}
