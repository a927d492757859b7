//! Sums samples into the times of functions and calls, and decides what to compile, after Jikes RVM's adaptive system
//! (Arnold and others, 2000).
//!
//! A function is expected to run as long again as it has. Each level would stall the core while its code is installed,
//! and speed up what is left of that time once the host is done. The level with the least total wins, if it beats waiting.

use std::collections::{BTreeSet, HashMap, VecDeque};

use super::sampler::Sample;
use crate::abi::Address;
use crate::choices::Level;
use crate::copier::Copied;
use crate::dna::Dna;
use crate::linker::Linker;
use crate::optimiser::{Compiled, Unit};
use crate::program::{FunctionId, Index, Op, Variant};

/// Code that the host is, in simulated time, still compiling.
pub struct Pending {
    pub compiled: Compiled,
    pub ready_at: u64,
    /// The point that asked for it.
    pub point: Option<Address>,
}

#[derive(Clone, Copy, Default)]
pub struct Times {
    /// Since its code last retired.
    pub total: u64,
    /// The part in the copier's code that activations have spent there although better code exists.
    pub left_behind: u64,
}

#[derive(Default)]
pub struct Controller {
    pub times: HashMap<FunctionId, Times>,
    /// The functions whose time has grown since they were last weighed.
    pub risen: BTreeSet<FunctionId>,
    pub queue: VecDeque<Pending>,
    pub busy_until: u64,
    visits: HashMap<FunctionId, HashMap<Index, u32>>,
}

/// What compiling would make of a function's future, in cycles.
pub struct Estimate {
    pub function: FunctionId,
    pub level: Level,
    future: f64,
    stall: f64,
    wait: f64,
    total: f64,
}

impl Estimate {
    pub fn gain(&self) -> f64 {
        self.future - self.total
    }
}

impl std::fmt::Display for Estimate {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Estimate { level, future, stall, wait, total, .. } = self;
        write!(f, "{future:.0} cycles are to come; ")?;
        write!(f, "level {level} would take {total:.0} (stall {stall:.0}, ready after {wait:.0})")
    }
}

/// Whether a send can have called `function`. After `leave`, `ra` is some return address of the activation that has left.
fn may_call(
    linker: &Linker,
    bytecode @ (caller, variant, at): (FunctionId, Variant, Index),
    function: FunctionId,
) -> bool {
    let program = &linker.program;
    if program[function].captures.is_some() {
        return linker.feedback.receivers(bytecode).iter().any(|&ty| program[ty].block == Some(function));
    }
    let op = program[caller].code(variant).and_then(|code| code.ops.get(at));
    matches!(op, Some(Op::Send(message)) if message.selector == program[program[function].method].selector)
}

impl Controller {
    pub fn start_again(&mut self, function: FunctionId) {
        self.times.remove(&function);
        self.visits.remove(&function);
    }

    /// Counts a visit to a point.
    pub fn visit(&mut self, function: FunctionId, at: Index) -> u32 {
        let visits = self.visits.entry(function).or_default().entry(at).or_default();
        *visits += 1;
        *visits
    }

    /// A stub or a routine counts for the function that it returns to. Half of a function's time also counts for its
    /// caller, and of a block's for the method that it is written in, since those could inline it.
    pub fn organise(&mut self, linker: &mut Linker, &Sample { pc, ra, weight }: &Sample) {
        let owner = |address| {
            let start = linker.cache.blob_at(address)?.start;
            let copied = linker.cache.tag::<Copied>(start).map(|copied| (copied.0, true));
            copied.or_else(|| Some((linker.cache.tag::<Unit>(start)?.function, false)))
        };
        let (running, call) = (owner(pc), linker.cache.waiting_at(ra).and_then(|place| place.origin?.bytecode));
        let caller = owner(ra).or(call.map(|(function, ..)| (function, false)));
        linker.feedback.all_cycles += weight;
        let Some((function, is_copied)) = running.or(caller) else { return };
        let is_fresh = call.is_some_and(|call| may_call(linker, call, function));
        self.credit(linker, function, weight, is_copied);
        if let Some((caller, is_copied)) = caller.filter(|&(caller, _)| caller != function && is_fresh) {
            self.credit(linker, caller, weight / 2, is_copied);
            if let Some((site, _, at)) = call {
                *linker.feedback.call_cycles.entry((site, at)).or_default() += weight;
            }
        }
        let home = linker.program.function_of(linker.program[function].method);
        home.filter(|&home| home != function).into_iter().for_each(|home| self.credit(linker, home, weight / 2, false));
    }

    fn credit(&mut self, linker: &mut Linker, function: FunctionId, cycles: u64, is_copied: bool) {
        let (code, times) = (linker.entries.of(function), self.times.entry(function).or_default());
        code.renew(&linker.cache);
        times.total += cycles;
        times.left_behind += if is_copied && code.optimised.is_some() { cycles } else { 0 };
        self.risen.insert(function);
    }

    /// The best of `levels` for a function that has run for `time` at the level `from`.
    pub fn weigh(
        &self,
        linker: &Linker,
        dna: &Dna,
        (function, time): (FunctionId, u64),
        from: Option<Level>,
        levels: &[Level],
    ) -> Option<Estimate> {
        // Each two failures halve the trust in a function's future.
        let future = (time >> (linker.feedback.history(function).failures / 2).min(8)) as f64;
        let (memory, bytecodes) = (&linker.memory, linker.program[function].code(Variant::Fast)?.ops.len() as f64);
        let queued = self.busy_until.saturating_sub(memory.now()) as f64;
        let estimates = levels.iter().filter(|&&level| Some(level) > from).map(|&level| {
            let bytes = bytecodes * dna.level(level).bytes_per_bytecode;
            let (stall, wait) =
                (memory.cycles(dna.stall(bytes)), queued + memory.cycles(dna.compile_time(level, bytes)));
            let speed_up = dna.level(level).speed_up / from.map_or(1.0, |from| dna.level(from).speed_up);
            let total = stall + future.min(wait) + (future - future.min(wait)) / speed_up;
            Estimate { function, level, future, stall, wait, total }
        });
        estimates.min_by(|a, b| a.total.total_cmp(&b.total))
    }
}
