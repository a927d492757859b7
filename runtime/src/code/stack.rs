//! Walks the core's stack, by the same return addresses that have maps.

use super::cache::CodeCache;
use super::note::Place;
use crate::abi::{Address, RA, SP, frame, parked};
use crate::error::{Fallible, StackTrace, Stop};
use crate::memory::{Map, Memory};
use crate::program::Program;

/// An activation that waits for a call to return.
pub struct Caller {
    /// The word of the stack that holds its return address, unless `ra` does.
    pub word: Option<Address>,
    pub resumes_at: Address,
    /// The bottom of its frame.
    pub sp: Address,
}

/// Those below the activation at `place`, which has made the current host call. The innermost comes first.
pub fn callers(memory: &mut Memory, cache: &CodeCache, place: &Place) -> Fallible<Vec<Caller>> {
    let (sp, ra) = (Address(memory.register(SP)), Address(memory.register(RA)));
    callers_from(memory, cache, (sp, ra), place.frame_bytes)
}

/// The activations of all the stacks that are parked.
pub fn parked_callers(memory: &mut Memory, cache: &CodeCache) -> Fallible<Vec<Caller>> {
    let mut all = Vec::new();
    for record in (memory.map.parked.start.0..memory.map.parked.end.0).step_by(parked::BYTES as usize).map(Address) {
        let (word, sp) = (record + parked::RA as u32, Address(memory.word(record + parked::SP as u32)?));
        if sp.0 != 0 {
            let ra = Address(memory.word(word)?);
            let callers = callers_from(memory, cache, (sp, ra), 0)?;
            all.extend(callers.into_iter().map(|caller| Caller { word: caller.word.or(Some(word)), ..caller }));
        }
    }
    Ok(all)
}

/// The callers of an activation with a frame of this size, and these registers.
pub fn callers_from(
    memory: &mut Memory,
    cache: &CodeCache,
    (sp, ra): (Address, Address),
    mut frame_bytes: u32,
) -> Fallible<Vec<Caller>> {
    // An overflowing frame reaches below the stack, but its return address does not.
    let bottom = sp.max(memory.map.stack.start).min(memory.map.stack.end);
    let end = memory.map.top_of_stack(bottom);
    let stack = memory.read(bottom, (end - bottom) as usize / 4)?;
    let (mut callers, mut top) = (Vec::new(), sp);
    while frame_bytes != 0 || callers.is_empty() {
        top = top + frame_bytes;
        let word = (frame_bytes != 0).then(|| top + frame::RETURN_ADDRESS as u32);
        let address = word.map_or(Some(ra.0), |word| stack.get((word - bottom) as usize / 4).copied());
        let Some((resumes_at, place)) = address.and_then(|at| Some((Address(at), cache.waiting_at(Address(at))?)))
        else {
            break;
        };
        callers.push(Caller { word, resumes_at, sp: top });
        frame_bytes = place.frame_bytes;
    }
    Ok(callers)
}

pub fn backtrace(program: &Program, memory: &mut Memory, cache: &CodeCache, place: &Place) -> Fallible<StackTrace> {
    Ok(trace(program, cache, place, &callers(memory, cache, place)?))
}

pub fn trace(program: &Program, cache: &CodeCache, place: &Place, callers: &[Caller]) -> StackTrace {
    let frames = [place].into_iter().chain(callers.iter().filter_map(|caller| cache.waiting_at(caller.resumes_at)));
    let places = frames.flat_map(|frame| std::iter::successors(Some(frame), |place| place.inlined_in.as_deref()));
    StackTrace { activations: places.filter_map(|place| Some(program.activation(place.origin?))).collect() }
}

pub fn stack_overflow(map: &Map) -> Stop {
    Stop::Fail(format!("stack overflow: the stack has {} bytes", map.stack.size()))
}
