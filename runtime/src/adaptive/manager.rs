//! Serves the optimiser's events: a full buffer of samples, a point that is reached, a check that fails.

use picmode_isa::Op;

use super::controller::{Controller, Pending};
use super::journal::Journal;
use super::sampler::Sampler;
use super::units::Units;
use super::{deoptimise, frames};
use crate::abi::{Address, RA, SP, Type, Value, types};
use crate::choices::{Jit, Level, Replace};
use crate::code::CodeCache;
use crate::copier::OsrPoint;
use crate::dispatch::Dispatcher;
use crate::error::{Fallible, Stop, if_room};
use crate::ir::Cause;
use crate::language::Frame;
use crate::linker::Linker;
use crate::memory::{LOAN, Memory};
use crate::optimiser::{Compiled, Exit, OsrStart, Plan, Return, Status, can_optimise, pipeline};
use crate::options::Options;
use crate::outcome::Compilation;
use crate::program::{Change, FunctionId, Variant};

/// How often a function's code may give up before it is no longer optimised.
const MAX_FAILURES: u32 = 24;
/// Under `Jit::Eager`, the visit to a point at which it compiles: the first that has feedback to go by.
const EAGER_VISIT: u32 = 2;
/// Under `Jit::Eager` no samples say what is worth its room, so code that has been evicted this often is not made again.
const EAGER_EVICTIONS: u32 = 4;

pub struct Adaptive<'a> {
    options: &'a Options,
    /// Only under `Jit::Adaptive`.
    pub sampler: Option<Sampler>,
    controller: Controller,
    units: Units,
    journal: Journal,
    /// Code has found no room. The server makes some at the next trap.
    pub wants_room: bool,
    /// When it may next ask. Each wait is longer, so that code which cannot all fit is not shuffled for ever.
    may_ask_at: u64,
    pub compilations: Vec<Compilation>,
}

fn may_compile(linker: &Linker, function: FunctionId) -> bool {
    linker.feedback.history(function).failures < MAX_FAILURES
        && can_optimise(&linker.program, &linker.feedback, function)
}

/// Whether the code cache would keep some of its room for the copier.
fn has_room_for(cache: &CodeCache, bytes: usize) -> bool {
    bytes < cache.room().saturating_sub(cache.capacity().min(LOAN) / 4) as usize
}

impl<'a> Adaptive<'a> {
    pub fn new(options: &'a Options, journal: Journal, sampler: Option<Sampler>) -> Adaptive<'a> {
        let (controller, units, compilations) = Default::default();
        Adaptive { options, sampler, controller, units, journal, wants_room: false, may_ask_at: 0, compilations }
    }

    /// To be called when the program has shown something new.
    pub fn sample_sooner(&mut self, memory: &mut Memory) {
        self.sampler.iter_mut().for_each(|sampler| sampler.hurry(memory));
    }

    fn forget_ended(&mut self) {
        self.units.ended.drain(..).for_each(|function| self.controller.start_again(function));
    }

    /// Serves the call by which the core says that its buffer is full.
    pub fn sampled(&mut self, linker: &mut Linker) -> Fallible<()> {
        let Some(sampler) = &self.sampler else { return Ok(()) };
        let (now, window) = (linker.memory.now(), sampler.window());
        sampler.take(&mut linker.memory)?.iter().for_each(|sample| self.controller.organise(linker, sample));
        while let Some(pending) = self.controller.queue.pop_front_if(|pending| pending.ready_at <= now) {
            self.install(linker, pending)?;
        }
        self.decide(linker, now + window)?;
        let due = self.controller.queue.front().map(|pending| pending.ready_at.saturating_sub(now));
        self.sampler.iter_mut().for_each(|sampler| sampler.restart(&mut linker.memory, due));
        Ok(())
    }

    /// Starts the compiles that pay, as far as the host is free before it next hears of samples.
    fn decide(&mut self, linker: &mut Linker, next_samples: u64) -> Fallible<()> {
        let Options { dna, level, replace, .. } = self.options;
        let (levels, mut estimates) = (level.map_or(vec![Level::One, Level::Two], |level| vec![level]), Vec::new());
        for function in std::mem::take(&mut self.controller.risen) {
            let is_queued = self.controller.queue.iter().any(|pending| pending.compiled.unit.function == function);
            let (Some(&times), false) = (self.controller.times.get(&function), is_queued) else { continue };
            if linker.entries.of(function).best().is_none() || !may_compile(linker, function) {
                continue;
            }
            let from = self.units.level(function, None);
            estimates.extend(self.controller.weigh(linker, dna, (function, times.total), from, &levels));
            // An activation is worth moving by the same rule, applied to the time that it has been left behind.
            let moving =
                self.controller.weigh(linker, dna, (function, times.left_behind), None, &levels[levels.len() - 1..]);
            if let Some(estimate) = moving.filter(|estimate| estimate.gain() > 0.0 && *replace != Replace::AtCall) {
                self.controller.times.entry(function).or_default().left_behind = 0;
                self.journal.log(linker, function, format_args!("replace its activation: {estimate}"))?;
                self.units.set_points(linker, function, Op::Ebreak);
            }
        }
        estimates.sort_by(|a, b| b.gain().total_cmp(&a.gain()));
        for (rank, estimate) in estimates.into_iter().enumerate() {
            let (function, pays) = (estimate.function, estimate.gain() > 0.0);
            if self.controller.busy_until > next_samples {
                self.controller.risen.extend(pays.then_some(function));
            } else if pays {
                self.journal.log(linker, function, format_args!("compile: {estimate}"))?;
                self.compile(linker, (function, None), estimate.level, None)?;
            } else if rank == 0 {
                self.journal.log(linker, function, format_args!("wait: {estimate}"))?;
            }
        }
        Ok(())
    }

    /// Lets the time of a compile pass: beside the core's, or under `Jit::Eager` while the core waits.
    fn compile(
        &mut self,
        linker: &mut Linker,
        (function, start): (FunctionId, Option<OsrStart>),
        level: Level,
        point: Option<Address>,
    ) -> Fallible<()> {
        if !has_room_for(&linker.cache, 0) {
            return self.lacks_room(linker, function);
        }
        let (plan, mut dump) =
            (Plan::new(function, start, level, linker.feedback.history(function)), self.journal.new_dump());
        let compiled = pipeline::compile(linker.context(), &linker.feedback, plan, dump.as_mut());
        self.journal.dump(dump)?;
        let compiled = compiled?;
        if level == Level::Two && compiled.unit.start.is_none() {
            linker.feedback.history_mut(function).size = Some(compiled.size);
        }
        let cycles =
            linker.memory.cycles(self.options.dna.compile_time(level, compiled.report.code_bytes as f64)) as u64;
        linker.statistics.optimizer_cycles += cycles;
        let pending =
            Pending { compiled, ready_at: self.controller.busy_until.max(linker.memory.now()) + cycles, point };
        if self.options.jit == Jit::Eager {
            linker.delay(cycles);
            return self.install(linker, pending);
        }
        self.controller.busy_until = pending.ready_at;
        self.controller.queue.push_back(pending);
        Ok(())
    }

    fn install(&mut self, linker: &mut Linker, Pending { compiled, point, .. }: Pending) -> Fallible<()> {
        let Compiled { unit, asm, report, .. } = compiled;
        let (function, &Compilation { ref method, level, code_bytes, inlined, .. }) = (unit.function, &report);
        let name = format!("{method}, optimised at level {level}");
        let blob = has_room_for(&linker.cache, code_bytes).then(|| if_room(linker.install(name, asm))).transpose()?;
        let Some(blob) = blob.flatten() else { return self.lacks_room(linker, function) };
        linker.statistics.optimized_methods += 1;
        linker.statistics.optimized_bytes += code_bytes as u64;
        let from = if unit.start.is_some() { format!(" for {method}") } else { String::new() };
        self.journal.log(
            linker,
            function,
            format_args!("installed level {level}{from}: {code_bytes} bytes, {inlined} inlined"),
        )?;
        self.compilations.push(report);
        linker.entries.of(function).renew(&linker.cache);
        self.units.add(linker, unit, blob);
        point.map_or(Ok(()), |point| self.units.switch(linker, point))
    }

    /// Code cannot move at an interrupt, so the function is made to trap.
    fn lacks_room(&mut self, linker: &mut Linker, function: FunctionId) -> Fallible<()> {
        let now = linker.memory.now();
        if self.wants_room || now >= self.may_ask_at {
            (self.wants_room, self.may_ask_at) = (true, now + now / 4);
            linker.entries.of(function).renew(&linker.cache);
            self.units.set_points(linker, function, Op::Ebreak);
        } else {
            self.controller.start_again(function);
        }
        self.journal.log(linker, function, format_args!("the code cache has no room for it"))
    }

    /// Serves a point's trap, and returns where the core goes on.
    pub fn reached(&mut self, linker: &mut Linker, pc: Address, point: &OsrPoint) -> Fallible<Address> {
        let (&OsrPoint { function, at, .. }, is_eager) = (point, self.options.jit == Jit::Eager);
        if is_eager && self.controller.visit(function, at) < EAGER_VISIT {
            return Ok(pc + 4);
        }
        match is_eager {
            true => linker.memory.write(pc, &[Op::Addi.bits()]),
            false => self.units.set_points(linker, function, Op::Addi),
        }
        let (start, level) = ((at != 0).then_some(at), self.options.level.unwrap_or(Level::Two));
        if self.units.level(function, start).is_some() {
            return self.units.switch(linker, pc).map(|()| pc);
        }
        let is_unwelcome =
            is_eager && self.units.evictions.get(&function).is_some_and(|&count| count >= EAGER_EVICTIONS);
        let can_start = || at == 0 || !linker.program[function].analysed(Variant::Fast).1.loops_share_a_head;
        if !is_unwelcome && may_compile(linker, function) && can_start() {
            let osr = start.map(|_| start_at(linker, point)).transpose()?;
            self.compile(linker, (function, osr), level, start.map(|_| pc))?;
        }
        Ok(pc)
    }

    /// Serves the trap at an exit, and returns where the core goes on.
    pub fn leave_by(&mut self, linker: &mut Linker, pc: Address, exit: &Exit) -> Fallible<Address> {
        let missed = Dispatcher::missed_in_table(&linker.memory).filter(|_| exit.unit.status.get() != Status::Invalid);
        if let Some(ty) = missed.filter(|ty| exit.allowed.contains(ty)) {
            return linker.dispatcher.allow(&mut linker.cache, &mut linker.memory, (pc, ty)).map(|()| pc);
        }
        match self.rebuild(linker, exit) {
            Err(Stop::NeedHeap(_)) => deoptimise::collect_first(linker, exit),
            result => result,
        }
    }

    /// Makes the activation that `ra` returns to one of the copier's. There is no frame above it.
    pub fn deoptimise_caller(&mut self, linker: &mut Linker) -> Fallible<()> {
        if let Some(waiting) = linker.cache.tag::<Return>(linker.cache.onward(Address(linker.memory.register(RA)))) {
            let resume = self.rebuild(linker, &waiting.0)?;
            linker.memory.set_register(RA, resume.0);
        }
        Ok(())
    }

    /// Returns where the activation goes on.
    pub fn resume(&mut self, linker: &mut Linker, activation: &Frame) -> Fallible<Address> {
        frames::resume(linker, &mut self.units, activation)
    }

    fn rebuild(&mut self, linker: &mut Linker, exit: &Exit) -> Fallible<Address> {
        let is_current = exit.unit.status.get() == Status::Current && exit.cause != Cause::Poll;
        let resume = deoptimise::rebuild(linker, &mut self.units, &mut self.journal, exit)?;
        // A poll has thrown the activations out of code that is still good, so each goes back at its loop's next turn.
        for frame in exit.frame.chain().into_iter().filter(|_| exit.cause == Cause::Poll) {
            let loops = &linker.program[frame.function].analysed(Variant::Fast).1.loops;
            let head = loops.range(..=frame.at).rev().find(|(_, end)| frame.at <= **end).map(|(head, _)| *head);
            head.into_iter().for_each(|head| self.units.arm(linker, (frame.function, head)));
        }
        if is_current {
            self.sample_sooner(&mut linker.memory);
        }
        self.forget_ended();
        Ok(resume)
    }

    /// Invalidates all code, installed or not, that a change makes wrong.
    pub fn invalidate(&mut self, linker: &mut Linker, change: &Change) -> Fallible<()> {
        self.controller.queue.retain(|pending| !pending.compiled.unit.is_broken_by(&linker.program, change));
        for function in self.units.invalidate(linker, change) {
            let reason = linker.program.describe_change(change);
            self.journal.log(linker, function, format_args!("its code is invalid, since {reason}"))?;
        }
        self.forget_ended();
        Ok(())
    }

    pub fn after_reclaim(&mut self, linker: &mut Linker) {
        self.controller.queue.iter_mut().for_each(|pending| pending.point = None);
        self.units.after_reclaim(linker);
        self.forget_ended();
    }
}

/// Expects the numbers and blocks that the activation has now.
fn start_at(Linker { program, memory, .. }: &mut Linker, point: &OsrPoint) -> Fallible<OsrStart> {
    let frame = memory.read(Address(memory.register(SP)), point.state.place().frame_bytes as usize / 4)?;
    let is_worth_it = |ty: &Type| [types::SMALL_INTEGER, types::DOUBLE].contains(ty) || program[*ty].block.is_some();
    let values = point.state.values(|register| Value(memory.register(register)), &frame);
    let expected =
        |value: Option<Value>| Ok(value.map(|it| memory.header(it)).transpose()?.map(|it| it.0).filter(is_worth_it));
    Ok(OsrStart { at: point.at, types: values.into_iter().map(expected).collect::<Fallible<_>>()? })
}
