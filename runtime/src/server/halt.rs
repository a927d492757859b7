//! Ends a run from outside, with a backtrace.
//!
//! The stack can be walked only where the place of the innermost activation is known: at a send, at a return address
//! and in each turn of a loop. All of those become traps, and the core runs on to the first that it meets.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;

use picmode_isa::Op;
use picmode_sim::Event;

use super::calls::Server;
use crate::abi::{Address, TRAPPED, Variable};
use crate::code::{Place, stack};
use crate::error::{Error, Fallible, StackTrace, Stop};
use crate::linker::Linker;
use crate::memory::Memory;

/// The longest stretch without such a place is a collection, which takes fewer cycles than this for each byte of RAM.
const CYCLES_PER_BYTE: u64 = 32;

/// The activations at the current host call.
pub fn backtrace(Server { linker, stopped_at, .. }: &mut Server) -> Fallible<StackTrace> {
    stack::backtrace(&linker.program, &mut linker.memory, &linker.cache, stopped_at)
}

/// The cycles for which the core may run before this is asked again.
pub fn budget(server: &mut Server) -> Fallible<u64> {
    let limit = server.options.max_cycles.unwrap_or(u64::MAX);
    let left = limit.saturating_sub(server.linker.memory.machine.counters().core_time());
    match &server.options.interruption {
        Some(interruption) if interruption.flag.load(Ordering::Relaxed) => {
            Err(Error::Interrupted(halt(server)?).into())
        }
        _ if left == 0 => {
            let message = format!("the program did not end within {limit} cycles\n{}", halt(server)?);
            Err(Error::Limit(message.trim_end().to_owned()).into())
        }
        interruption => Ok(left.min(interruption.as_ref().map_or(u32::MAX, |it| it.period.get()).into())),
    }
}

/// The backtrace is empty if the program ends first.
fn halt(server: &mut Server) -> Fallible<StackTrace> {
    match run_to_a_known_place(server) {
        Ok(()) | Err(Stop::Fail(_)) => backtrace(server),
        Err(Stop::Exit(_)) => Ok(StackTrace::default()),
        Err(stop) => Err(stop),
    }
}

fn run_to_a_known_place(server: &mut Server) -> Fallible<()> {
    let budget = CYCLES_PER_BYTE * u64::from(server.linker.memory.machine.config().ram_bytes);
    loop {
        // Serving a call may have added code, or moved it.
        let places = known_places(&server.linker);
        let event = with_traps_at(&places, &mut server.linker.memory, budget)?;
        let Event::HostCall(reason) = event else { return Err(Stop::Exit(0)) };
        server.linker.memory.read_mailbox()?;
        match places.get(&Address(server.linker.memory.mail(Variable::TrapPc))) {
            Some(place) if reason == TRAPPED => {
                server.stopped_at = place.clone();
                return Ok(());
            }
            _ => server.serve(reason)?,
        }
    }
}

fn known_places(Linker { cache, .. }: &Linker) -> BTreeMap<Address, Place> {
    let notes = cache.blobs().flat_map(|blob| blob.notes().filter(|(pc, _)| *pc - blob.start < blob.bytes()));
    notes.filter_map(|(pc, note)| Some((pc, note.place().filter(|place| place.origin.is_some())?.clone()))).collect()
}

/// Runs the core, and leaves the code as it was.
fn with_traps_at(places: &BTreeMap<Address, Place>, memory: &mut Memory, budget: u64) -> Fallible<Event> {
    let words = memory.gather(&Vec::from_iter(places.keys().map(|&pc| (pc, 4))))?;
    places.keys().for_each(|&pc| memory.write(pc, &[Op::Ebreak.bits()]));
    memory.flush()?;
    let event = memory.machine.run(budget)?;
    places.keys().zip(words.as_chunks().0).for_each(|(&pc, &word)| memory.write(pc, &[u32::from_le_bytes(word)]));
    memory.flush().map(|()| event)
}
