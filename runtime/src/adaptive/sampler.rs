//! Timer samples. The core's handler notes the PC and `ra` in a buffer, and calls the host only when that is full.
//!
//! Samples come more slowly the longer nothing has come of them, down to one host call in two million cycles.

use picmode_isa::{Op, csr};
use picmode_sim::devices;

use crate::abi::{Address, RA, SAMPLED, STACK_LIMIT, T0, T1, T2, Variable, ZERO};
use crate::code::{Asm, Emit, Test};
use crate::dispatch::Dispatcher;
use crate::error::Fallible;
use crate::memory::{Map, Memory};
use crate::routines::services::fence_if_stale;

const CAPACITY: u32 = 64;
const SAMPLE_BYTES: u32 = 8;
/// In cycles.
const SHORTEST: u32 = 1_500;
const LONGEST: u32 = 32_000;

pub struct Sampler {
    /// The buffer is filled up to here.
    end: Address,
    wanted: u32,
    period: u32,
}

pub struct Sample {
    pub pc: Address,
    pub ra: Address,
    /// The cycles that it stands for.
    pub weight: u64,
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

/// Raises the stack's limit if the alarm is due. In a collection that register may hold an address of code, and is left.
fn sound_alarm(asm: &mut Asm, map: &Map) {
    asm.lw(T0, ZERO, devices::MTIME.0 as i32);
    asm.get(T1, Variable::Alarm);
    asm.sub(T0, T0, T1);
    asm.when(Test::Ge(T0, ZERO), |asm| {
        asm.li(T0, map.stack.start.0);
        asm.li(T1, map.raised_limit().0);
        asm.when(Test::Geu(STACK_LIMIT, T0), |asm| asm.mv(STACK_LIMIT, T1));
    });
}

impl Sampler {
    pub fn new(memory: &mut Memory) -> Fallible<Sampler> {
        let buffer = memory.map.statics.take_last((CAPACITY * SAMPLE_BYTES) as usize)?;
        let mut sampler = Sampler { end: buffer + CAPACITY * SAMPLE_BYTES, wanted: 0, period: SHORTEST };
        sampler.restart(memory, None);
        Ok(sampler)
    }

    /// The cycles until the host next hears of samples.
    pub fn window(&self) -> u64 {
        u64::from(self.wanted * self.period)
    }

    /// Emits the part of the program's start that turns the timer on.
    pub fn start(asm: &mut Asm) {
        set_timer(asm);
        for (register, bit) in [(csr::MIE, csr::TIMER), (csr::MSTATUS, csr::MSTATUS_MIE)] {
            asm.li(T0, bit);
            asm.csrw(register, T0);
        }
    }

    /// Emits the start of the trap handler, which only an exception gets past. An interrupt finds every register in use,
    /// and the mailbox too.
    pub fn on_interrupt(sampler: Option<&Sampler>, asm: &mut Asm, dispatcher: &Dispatcher, map: &Map) {
        let saved = [T0, T1, T2].into_iter().zip((0..).map(Variable::Interrupted));
        let interrupt = asm.cold(|asm| {
            saved.clone().skip(1).for_each(|(register, variable)| asm.set(variable, register));
            if map.polls() {
                sound_alarm(asm, map);
            }
            sampler.into_iter().for_each(|sampler| sampler.note(asm, dispatcher));
            set_timer(asm);
            saved.clone().for_each(|(register, variable)| asm.get(register, variable));
            asm.bare(Op::Mret);
        });
        asm.set(Variable::Interrupted(0), T0);
        asm.csrr(T0, csr::MCAUSE);
        asm.branch(Test::Lt(T0, ZERO), interrupt);
        asm.get(T0, Variable::Interrupted(0));
    }

    fn note(&self, asm: &mut Asm, dispatcher: &Dispatcher) {
        asm.get(T2, Variable::NextSample);
        asm.csrr(T0, csr::MEPC);
        asm.sw(T0, T2, 0);
        asm.sw(RA, T2, 4);
        asm.addi(T2, T2, SAMPLE_BYTES as i32);
        asm.set(Variable::NextSample, T2);
        asm.li(T1, self.end.0);
        asm.when(Test::Eq(T1, T2), |asm| {
            asm.li(T0, SAMPLED);
            asm.sw(T0, ZERO, devices::HOST.0 as i32);
            fence_if_stale(asm);
            dispatcher.take_mask(asm);
        });
    }

    /// Keeps the timer going for the alarm, where there is no sampler.
    pub fn tick_only(memory: &mut Memory) {
        memory.set(Variable::SamplePeriod, LONGEST);
    }

    pub fn take(&self, memory: &mut Memory) -> Fallible<Vec<Sample>> {
        let Sampler { end, wanted, period } = *self;
        let words = memory.read(Address(end.0 - wanted * SAMPLE_BYTES), 2 * wanted as usize)?;
        let sample = |&[pc, ra]: &[u32; 2]| Sample { pc: Address(pc), ra: Address(ra), weight: period.into() };
        Ok(words.as_chunks().0.iter().map(sample).collect())
    }

    /// Empties the buffer. The host has work to hand over in `due` cycles, if it has any.
    pub fn restart(&mut self, memory: &mut Memory, due: Option<u64>) {
        let grown = if due.is_some() { self.period } else { self.period + self.period / 8 };
        self.period = grown.min(LONGEST);
        let usual = (self.period / 100).min(CAPACITY);
        self.wanted = due.map_or(usual, |due| (due / u64::from(self.period) + 1).min(usual.into()) as u32);
        memory.set(Variable::NextSample, self.end.0 - self.wanted * SAMPLE_BYTES);
        memory.set(Variable::SamplePeriod, self.period);
    }

    /// To be called when the program has shown something new.
    pub fn hurry(&mut self, memory: &mut Memory) {
        self.period = (self.period / 2).max(SHORTEST);
        memory.set(Variable::SamplePeriod, self.period);
    }
}
