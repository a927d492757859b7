//! Timer samples. The core's handler notes the PC and `ra` in a buffer, and calls the host only when that is full.
//!
//! Samples come more slowly the longer nothing has come of them, down to one host call in two million cycles.

use picmode_isa::{Op, csr};
use picmode_sim::{Address, devices};

use crate::Jit;
use crate::vm::asm::{Asm, Emit, Test};
use crate::vm::memory::Variable;
use crate::vm::registers::{RA, T0, T1, T2, ZERO};
use crate::vm::{Fallible, Vm};

/// What the core stores to the host's device when the buffer is full.
pub const SAMPLED: u32 = 2;

const CAPACITY: u32 = 64;
const SAMPLE_BYTES: u32 = 8;
/// In cycles.
const SHORTEST: u32 = 1_500;
const LONGEST: u32 = 32_000;

#[derive(Default)]
pub struct Sampler {
    /// The buffer is filled up to here.
    end: Address,
    wanted: u32,
    period: u32,
}

pub struct Sample {
    pub pc: Address,
    pub link: Address,
    /// The cycles that it stands for.
    pub weight: u64,
}

impl Sampler {
    /// The cycles until the host next hears of samples.
    pub fn window(&self) -> u64 {
        u64::from(self.wanted * self.period)
    }
}

/// Sets the timer to one period from now, and a little more by the low bits of `T2`, so that no loop keeps step with it.
fn set_timer(asm: &mut Asm) {
    asm.get(T1, Variable::SamplePeriod);
    asm.andi(T2, T2, 0xf8);
    asm.add(T1, T1, T2);
    asm.lw(T2, ZERO, (devices::MTIME + 4).0 as i32);
    asm.lw(T0, ZERO, devices::MTIME.0 as i32);
    asm.add(T0, T0, T1);
    asm.sltu(T1, T0, T1);
    asm.add(T2, T2, T1);
    asm.sw(T0, ZERO, devices::MTIMECMP.0 as i32);
    asm.sw(T2, ZERO, (devices::MTIMECMP + 4).0 as i32);
}

impl Vm<'_> {
    pub(in crate::vm) fn prepare_sampling(&mut self) -> Fallible<()> {
        if self.options.jit == Jit::Adaptive {
            let buffer = self.memory.map.statics.take_last((CAPACITY * SAMPLE_BYTES) as usize)?;
            self.jit.sampler = Sampler { end: buffer + CAPACITY * SAMPLE_BYTES, wanted: 0, period: SHORTEST };
            self.ask_for_samples(None);
        }
        Ok(())
    }

    /// Emits the part of the program's start that turns the timer on.
    pub(in crate::vm) fn start_sampling(&self, asm: &mut Asm) {
        if self.options.jit == Jit::Adaptive {
            set_timer(asm);
            for (register, bit) in [(csr::MIE, csr::TIMER), (csr::MSTATUS, csr::MSTATUS_MIE)] {
                asm.li(T0, bit);
                asm.csrw(register, T0);
            }
        }
    }

    /// Emits the start of the trap handler, which only an exception gets past. An interrupt finds every register in use,
    /// and the mailbox too.
    pub(in crate::vm) fn sample_on_interrupt(&self, asm: &mut Asm) {
        if self.options.jit != Jit::Adaptive {
            return;
        }
        let saved = [T0, T1, T2].into_iter().zip((0..).map(Variable::Interrupted));
        let interrupt = asm.cold(|asm| {
            saved.clone().skip(1).for_each(|(register, variable)| asm.set(variable, register));
            asm.get(T2, Variable::NextSample);
            asm.csrr(T0, csr::MEPC);
            asm.sw(T0, T2, 0);
            asm.sw(RA, T2, 4);
            asm.addi(T2, T2, SAMPLE_BYTES as i32);
            asm.set(Variable::NextSample, T2);
            asm.li(T1, self.jit.sampler.end.0);
            asm.when(Test::Eq(T1, T2), |asm| {
                asm.li(T0, SAMPLED);
                asm.sw(T0, ZERO, devices::HOST.0 as i32);
                crate::vm::routines::fence_if_stale(asm);
                self.dispatch.take_mask(asm);
            });
            set_timer(asm);
            saved.clone().for_each(|(register, variable)| asm.get(register, variable));
            asm.bare(Op::Mret);
        });
        asm.set(Variable::Interrupted(0), T0);
        asm.csrr(T0, csr::MCAUSE);
        asm.branch(Test::Lt(T0, ZERO), interrupt);
        asm.get(T0, Variable::Interrupted(0));
    }

    pub(super) fn take_samples(&mut self) -> Fallible<Vec<Sample>> {
        let Sampler { end, wanted, period } = self.jit.sampler;
        let words = self.memory.read(Address(end.0 - wanted * SAMPLE_BYTES), 2 * wanted as usize)?;
        let sample = |&[pc, link]: &[u32; 2]| Sample { pc: Address(pc), link: Address(link), weight: period.into() };
        Ok(words.as_chunks().0.iter().map(sample).collect())
    }

    /// Empties the buffer. The host has work to hand over in `due` cycles, if it has any.
    pub(super) fn ask_for_samples(&mut self, due: Option<u64>) {
        let sampler = &mut self.jit.sampler;
        let grown = if due.is_some() { sampler.period } else { sampler.period + sampler.period / 8 };
        sampler.period = grown.min(LONGEST);
        let usual = (sampler.period / 100).min(CAPACITY);
        sampler.wanted = due.map_or(usual, |due| (due / u64::from(sampler.period) + 1).min(usual.into()) as u32);
        self.memory.set(Variable::NextSample, sampler.end.0 - sampler.wanted * SAMPLE_BYTES);
        self.memory.set(Variable::SamplePeriod, sampler.period);
    }

    /// To be called when the program has shown something new.
    pub(in crate::vm) fn sample_sooner(&mut self) {
        if self.options.jit == Jit::Adaptive {
            let sampler = &mut self.jit.sampler;
            sampler.period = (sampler.period / 2).max(SHORTEST);
            self.memory.set(Variable::SamplePeriod, sampler.period);
        }
    }
}
