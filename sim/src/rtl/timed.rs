//! Checks what the model takes on trust from the core because it depends on time: interrupts, `mip` and the counters.
//!
//! Invariant: each check allows the core `SLACK` cycles or steps, so it holds for any sensible pipeline.

use picmode_isa::csr::{self, Csr};
use picmode_isa::{Cause, Class, Instruction, Op, Reg};

use crate::devices::{half, with_half};
use crate::{HardwareCounters, Model, Retired};

const SLACK: u64 = 8;
const LINES: [(u32, Cause); 2] = [(csr::TIMER, Cause::TimerInterrupt), (csr::EXTERNAL, Cause::ExternalInterrupt)];

#[derive(Default)]
pub(super) struct Timed {
    /// The interrupt lines, as bits of `mip`, and the cycle in which each of `LINES` last changed.
    pub levels: u32,
    changed: [u64; 2],
    /// Steps in a row that the core has retired in place of an interrupt.
    ignored: u64,
    /// `mcycle` minus the cycles run, and by how much that may be off. `None` once it cannot be told.
    pub mcycle: Option<(u64, u64)>,
    /// Events that the core has counted and the host has not.
    pub unseen: HardwareCounters,
}

impl Timed {
    /// The core's reset has taken `before`, which the host does not count.
    pub fn start(&mut self, before: HardwareCounters) {
        (self.mcycle, self.unseen) = (Some((before.cycles, SLACK)), before);
    }

    pub fn drive(&mut self, levels: u32, cycle: u64) {
        for ((bit, _), changed) in LINES.into_iter().zip(&mut self.changed) {
            if (self.levels ^ levels) & bit != 0 {
                *changed = cycle;
            }
        }
        self.levels = levels;
    }

    /// The lines that have held their level for long enough that the core must have seen it.
    fn steady(&self, cycle: u64) -> u32 {
        LINES
            .into_iter()
            .zip(self.changed)
            .filter(|(_, changed)| changed + SLACK < cycle)
            .map(|((bit, _), _)| bit)
            .sum()
    }

    /// Checks a step that the model is about to take.
    #[inline]
    pub fn before(&mut self, step: &Retired, model: &Model, cycle: u64) -> Result<(), String> {
        let taken = step.trap.map(|trap| trap.cause).filter(|cause| cause.is_interrupt());
        if self.levels == 0 && taken.is_none() {
            self.ignored = 0;
            return Ok(());
        }
        let steady = self.steady(cycle);
        let due = LINES.into_iter().rev().find(|&(bit, cause)| self.levels & steady & bit != 0 && model.accepts(cause));
        match (taken, due.map(|(_, cause)| cause)) {
            (Some(cause), _) if !model.accepts(cause) => {
                Err(format!("the core took a {cause} that was disabled, or inside a line"))
            }
            (Some(cause), _) if steady & !self.levels & 1 << (cause.code() & 31) != 0 => {
                Err(format!("the core took a {cause} that was not pending"))
            }
            (Some(Cause::TimerInterrupt), Some(Cause::ExternalInterrupt)) => {
                Err("the core took the timer interrupt before the external one".to_owned())
            }
            (None, Some(cause)) if self.ignored == SLACK => Err(format!("the core does not take a pending {cause}")),
            (None, Some(_)) => {
                self.ignored += 1;
                Ok(())
            }
            _ if model.must_go_on() => Ok(()),
            _ => {
                self.ignored = 0;
                Ok(())
            }
        }
    }

    /// Checks the value that a CSR instruction read, after the model has taken its step.
    #[cold]
    pub fn after(
        &mut self,
        step: &Retired,
        model: &Model,
        counted: &HardwareCounters,
        counters: bool,
    ) -> Result<(), String> {
        let executed = step.trap.is_none() && step.slot.is_none();
        let Some(access) = Instruction::decode(step.word).filter(|access| executed && access.op.class() == Class::Csr)
        else {
            return Ok(());
        };
        let (number, read) = (Csr(access.imm as u16), step.write.map(|(_, value)| value));
        let expected = if number == csr::MIP {
            let steady = self.steady(counted.cycles);
            read.map(|read| read & !steady | self.levels & steady)
        } else if !counters {
            None
        } else if matches!(number, csr::MCYCLE | csr::CYCLE | csr::MCYCLEH | csr::CYCLEH) {
            self.follow_mcycle(access, read, model, counted.cycles)
        } else {
            let event = csr::Event::ALL.iter().find(|event| event.counter() == number);
            event.map(|&event| (counted.count(event) + self.unseen.count(event)) as u32)
        };
        match (read, expected) {
            (Some(read), Some(expected)) if read != expected => {
                Err(format!("{number} differs: the core has {read:#010x}, its ports imply {expected:#010x}"))
            }
            _ => Ok(()),
        }
    }

    /// The value that `access` should have read, which is `read` itself if that is near enough.
    fn follow_mcycle(&mut self, access: Instruction, read: Option<u32>, model: &Model, cycle: u64) -> Option<u32> {
        let (offset, slack) = self.mcycle?;
        let number = Csr(access.imm as u16);
        let (now, high) = (cycle.wrapping_add(offset), matches!(number, csr::MCYCLEH | csr::CYCLEH));
        let mut near = (0..=2 * slack).map(|step| half(now.wrapping_sub(slack).wrapping_add(step), high));
        let expected = near.find(|&value| Some(value) == read).unwrap_or(half(now, high));
        let replaces = matches!(access.op, Op::Csrrw | Op::Csrrwi);
        if replaces || access.rs1 != Reg::ZERO {
            let may_carry = half(now.wrapping_sub(slack), true) != half(now.wrapping_add(slack), true);
            let written = model.read_csr(number).filter(|_| !may_carry && (replaces || read.is_some()));
            // A write to the high half may stop the low one for a cycle.
            let slack = if high { slack + 1 } else { SLACK };
            self.mcycle = written.map(|written| (with_half(now, high, written).wrapping_sub(cycle), slack));
        }
        Some(expected)
    }
}
