//! Walks the core's stack, by the same return addresses that have maps.

use super::cache::CodeCache;
use super::note::Place;
use crate::abi::{Address, RA, SP, frame};
use crate::error::{Fallible, StackTrace, Stop};
use crate::memory::{Map, Memory};
use crate::program::Program;

/// An activation that waits for a call to return.
pub struct Caller {
    /// The word of the stack that holds its return address, unless `ra` does.
    pub word: Option<Address>,
    pub resumes_at: Address,
}

/// Those below the activation at `place`, which has made the current host call. The innermost comes first.
pub fn callers(memory: &mut Memory, cache: &CodeCache, place: &Place) -> Fallible<Vec<Caller>> {
    let (sp, region) = (Address(memory.register(SP)), &memory.map.stack);
    // An overflowing frame reaches below the stack, but its return address does not.
    let (bottom, end) = (sp.max(region.start).min(region.end), region.end);
    let stack = memory.read(bottom, (end - bottom) as usize / 4)?;
    let (mut callers, mut top, mut frame_bytes) = (Vec::new(), sp, place.frame_bytes);
    while frame_bytes != 0 || callers.is_empty() {
        top = top + frame_bytes;
        let word = (frame_bytes != 0).then(|| top + frame::RETURN_ADDRESS as u32);
        let address = word.map_or(Some(memory.register(RA)), |word| stack.get((word - bottom) as usize / 4).copied());
        let Some((resumes_at, place)) = address.and_then(|at| Some((Address(at), cache.waiting_at(Address(at))?)))
        else {
            break;
        };
        callers.push(Caller { word, resumes_at });
        frame_bytes = place.frame_bytes;
    }
    Ok(callers)
}

pub fn backtrace(program: &Program, memory: &mut Memory, cache: &CodeCache, place: &Place) -> Fallible<StackTrace> {
    let callers = callers(memory, cache, place)?;
    let frames = [place].into_iter().chain(callers.iter().filter_map(|caller| cache.waiting_at(caller.resumes_at)));
    let places = frames.flat_map(|frame| std::iter::successors(Some(frame), |place| place.inlined_in.as_deref()));
    Ok(StackTrace { activations: places.filter_map(|place| Some(program.activation(place.origin?))).collect() })
}

pub fn stack_overflow(map: &Map) -> Stop {
    Stop::Fail(format!("stack overflow: the stack has {} bytes", map.stack.size()))
}
