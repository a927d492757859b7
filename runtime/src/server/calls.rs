//! Serves the calls by which the core halts, and makes the room that they need.

use super::traps;
use crate::abi::{A0, Address, HEAP, HEAP_FULL, HEAP_LIMIT, SAMPLED, SP, T0, T3, TRAPPED, VALUES, Value, Variable};
use crate::adaptive::{Adaptive, frames};
use crate::code::{Asked, Asm, COLLECT_AND_RETRY, Emit, Place, Request, stack_overflow};
use crate::error::{Fallible, Stop, fail, if_room};
use crate::language::{Host, Language, Reply, StackReader};
use crate::linker::{Keep, Linker, reclaim};
use crate::memory::{LOAN, Loan, heap};
use crate::options::Options;
use crate::outcome::Statistics;

pub struct Server<'a> {
    pub options: &'a Options,
    pub linker: Linker<'a>,
    pub adaptive: Adaptive<'a>,
    /// The activation that has made the current call.
    pub stopped_at: Place,
    /// The code that makes the first send, and its operands.
    pub first: (Address, Vec<Value>),
}

fn compiles(statistics: &Statistics) -> u64 {
    statistics.methods_compiled + statistics.blocks_copied + statistics.regions_copied + statistics.optimized_methods
}

impl Server<'_> {
    /// Serves a call, and charges it a round trip of the link and the bytes that cross it either way.
    pub fn serve(&mut self, reason: u32) -> Fallible<()> {
        let (bytes, before) = (self.linker.memory.bytes_moved, self.linker.statistics);
        let served = self.answer(reason).and_then(|()| self.apply_changes());
        let Server { linker, adaptive, .. } = self;
        (before.methods_compiled..linker.statistics.methods_compiled)
            .for_each(|_| adaptive.sample_sooner(&mut linker.memory));
        linker.dispatcher.expect_types(&mut linker.memory, linker.program.type_count());
        let served = served.and_then(|()| linker.memory.settle());
        let cycles =
            linker.memory.cycles(self.options.dna.stall((linker.memory.bytes_moved - bytes) as f64)).round() as u64;
        linker.delay(cycles);
        if compiles(&linker.statistics) > compiles(&before) {
            linker.statistics.install_cycles = linker.statistics.install_cycles.saturating_add(cycles);
        }
        served
    }

    /// Ends the current call by making the first send again, on an empty stack.
    pub fn start_again(&mut self) -> Fallible<()> {
        self.apply_changes()?;
        let ((code, operands), memory) = (&self.first, &mut self.linker.memory);
        operands.iter().zip(VALUES).for_each(|(value, register)| memory.set_register(register, value.0));
        memory.set_register(SP, memory.map.stack.end.0);
        memory.set(Variable::Home, 0);
        [Variable::TrapPc, Variable::Saved(T3)].into_iter().for_each(|next| memory.set(next, code.0));
        memory.settle()
    }

    fn answer(&mut self, reason: u32) -> Fallible<()> {
        self.linker.statistics.host_calls += 1;
        self.linker.memory.read_mailbox()?;
        let back = Address(self.linker.memory.register(T3));
        let (variable, next) = match reason {
            SAMPLED => return self.end_old_counts(true).and_then(|()| self.adaptive.sampled(&mut self.linker)),
            TRAPPED => (Variable::TrapPc, self.trapped()?),
            HEAP_FULL => (Variable::Saved(T3), self.heap_is_full(back)?),
            _ => (Variable::Saved(T3), self.request(back)?),
        };
        if next.0 != self.linker.memory.mail(variable) {
            self.linker.memory.set(variable, next.0);
        }
        Ok(())
    }

    fn end_old_counts(&mut self, only_lines: bool) -> Fallible<()> {
        let Linker { dispatcher, cache, memory, feedback, .. } = &mut self.linker;
        dispatcher.end_old_counts(cache, memory, only_lines)?;
        feedback.uses.extend(dispatcher.counted.drain(..));
        Ok(())
    }

    fn apply_changes(&mut self) -> Fallible<()> {
        self.linker.program.take_changes().iter().try_for_each(|change| {
            self.linker.invalidate(change);
            self.adaptive.invalidate(&mut self.linker, change)
        })
    }

    fn trapped(&mut self) -> Fallible<Address> {
        self.stopped_at = Place::default();
        let Linker { dispatcher, cache, memory, .. } = &mut self.linker;
        if let Some(next) = dispatcher.escape(cache, memory, Address(memory.mail(Variable::TrapPc)))? {
            return Ok(next);
        }
        let (need, mut pc, place) = traps::diagnose(&mut self.linker)?;
        self.stopped_at = place;
        if std::mem::take(&mut self.adaptive.wants_room) && !matches!(reclaim::grow(&mut self.linker)?, Loan::At(_)) {
            pc = self.reclaim(pc, Keep::Hot)?;
        }
        let next = self.with_room(pc, |server, pc, has_reclaimed| {
            traps::satisfy(&mut server.linker, &mut server.adaptive, pc, &need, has_reclaimed)
        })?;
        self.end_old_counts(false)?;
        self.grow_early(next)
    }

    /// Does `work` for the instruction at `pc`, and while it finds no room, makes more at ever greater cost.
    fn with_room<T>(&mut self, mut pc: Address, work: impl Fn(&mut Self, Address, bool) -> Fallible<T>) -> Fallible<T> {
        let mut result = work(self, pc, false);
        if matches!(result, Err(Stop::NoRoom(_))) && matches!(reclaim::grow(&mut self.linker)?, Loan::At(_)) {
            result = work(self, pc, false);
        }
        for keep in [Keep::Hot, Keep::Nothing] {
            if let Err(Stop::NoRoom(_)) = result {
                pc = self.reclaim(pc, keep)?;
                result = work(self, pc, true);
            }
        }
        result
    }

    fn reclaim(&mut self, pc: Address, keep: Keep) -> Fallible<Address> {
        let pc = reclaim::reclaim(&mut self.linker, pc, &self.stopped_at, keep)?;
        self.adaptive.after_reclaim(&mut self.linker);
        Ok(pc)
    }

    /// Borrows before the code cache is full, while there is room for the code of a collection that may have to come
    /// first. Returns where the core goes on.
    fn grow_early(&mut self, next: Address) -> Fallible<Address> {
        let linker = &mut self.linker;
        if linker.cache.room() >= linker.cache.capacity().min(LOAN) / 3
            || !matches!(reclaim::grow(linker)?, Loan::AfterCollection)
        {
            return Ok(next);
        }
        let (Some(placed), mut asm) = (linker.dispatcher.site(next), Asm::default()) else { return Ok(next) };
        asm.li(T0, 0);
        linker.services().collect_and_retry(&mut asm, placed.site.safepoint(), next);
        Ok(if_room(linker.install("a routine", asm))?.map_or(next, |blob| blob.start))
    }

    fn heap_is_full(&mut self, back: Address) -> Fallible<Address> {
        self.stopped_at = self.linker.cache.waiting_at(back).cloned().unwrap_or_default();
        if heap::is_short(&self.linker.memory.map) {
            let back = self.reclaim(back, Keep::NoLoans)?;
            heap::recall(&mut self.linker.memory);
            return Ok(back);
        }
        let [limit, next, needed] = [HEAP_LIMIT, HEAP, T0].map(|register| self.linker.memory.register(register));
        if limit - next >= needed && self.ask(|language, host| language.heap_is_low(host)) {
            return Ok(back);
        }
        let size = self.linker.memory.map.usable_heap();
        let (live, limit) = (size - heap::free_bytes(&mut self.linker.memory)?, heap::live_limit(size));
        fail(format!(
            "the heap is full: {live} bytes are live and {needed} more are needed; a heap of {size} holds {limit}"
        ))
    }

    /// Returns where the core goes on.
    fn request(&mut self, back: Address) -> Fallible<Address> {
        let Some(asked) = self.linker.cache.tag::<Asked>(Address(back.0.wrapping_sub(4))) else {
            return fail(format!("internal error: no request at {back}"));
        };
        self.stopped_at = asked.1.clone();
        self.end_old_counts(false)?;
        let answer = match asked.0 {
            Request::Primitive(method, id) => {
                let registers = &VALUES[..=self.linker.program[method].arguments];
                let operands =
                    Vec::from_iter(registers.iter().map(|&register| Value(self.linker.memory.register(register))));
                self.ask(|language, host| language.run_primitive(host, method, id, &operands))
            }
            // Only permanent code asks this, so `back` stays where it is.
            Request::Caller => self
                .with_room(back, |server, _, _| server.adaptive.deoptimise_caller(&mut server.linker))
                .and_then(|()| self.ask(|language, host| language.inspect_caller(host)))
                .map(Reply::Answer),
            Request::StackOverflow => Err(stack_overflow(&self.linker.memory.map)),
            Request::Fail(ref message) => fail(&**message),
            Request::Finished => {
                let answer = Value(self.linker.memory.register(A0));
                self.ask(|language, host| language.finished(host, answer))
            }
        };
        let (register, word, next) = match answer {
            Err(Stop::NeedHeap(bytes)) => (T0, bytes, back + COLLECT_AND_RETRY),
            Err(stop) => return Err(stop),
            Ok(Reply::Answer(answer)) => (A0, answer.0, back),
            Ok(Reply::Again) => return Ok(Address(back.0 - 4)),
            Ok(Reply::Call(callee, ty)) => return self.with_room(back, |it, _, _| it.linker.entry_of(callee, ty)),
            Ok(Reply::Resume(frame)) => {
                return self.with_room(back, |it, _, _| it.adaptive.resume(&mut it.linker, &frame));
            }
        };
        self.linker.memory.set_register(register, word);
        Ok(next)
    }

    fn ask<T>(&mut self, question: impl FnOnce(&mut dyn Language, Host) -> T) -> T {
        let Linker { language, program, memory, statistics, cache, .. } = &mut self.linker;
        let stacks = StackReader { cache, read: frames::read };
        question(*language, Host { program, memory, statistics, stacks, place: &self.stopped_at })
    }
}
