//! Makes room in the code cache: by a loan from the heap, or by evicting what is cold.
//!
//! A function is hot if it has been sampled, optimised or needed again since an earlier reclaim. Its code stays with its
//! lines, and so does the code that activations are in. The return addresses on the stack move with it.

use super::install::{Linker, Links};
use super::lines;
use crate::abi::{Address, RA};
use crate::call::Call;
use crate::code::{Caller, Place, stack};
use crate::error::{Fallible, if_room};
use crate::memory::{LOAN, Loan, heap};

/// What stays besides the code that is running.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    Hot,
    Nothing,
    /// Not even the heap's loans.
    NoLoans,
}

/// Adds a segment, if the heap can lend one now.
pub fn grow(linker: &mut Linker) -> Fallible<Loan> {
    let loan = heap::borrow(&mut linker.memory, false)?;
    if let Loan::At(start) = loan {
        linker.cache.extend(&mut linker.memory, start, LOAN);
    }
    Ok(loan)
}

/// Reclaims under the activation that has stopped at `pc`, and returns where that instruction is now.
pub fn reclaim(linker: &mut Linker, pc: Address, place: &Place, keep: Keep) -> Fallible<Address> {
    let Linker { memory, cache, entries, .. } = linker;
    linker.statistics.code_reclaims += 1;
    let mut callers = stack::callers(memory, cache, place)?;
    callers.extend(stack::parked_callers(memory, cache)?);
    let needed = callers.iter().map(|caller| caller.resumes_at).chain([pc]);
    let hot = (&entries.hot(cache)[..], if keep == Keep::Hot { cache.capacity() / 8 * 3 } else { 0 });
    let pairs = linker.dispatcher.clear(memory);
    let moves = cache.compact(memory, needed, hot, keep == Keep::NoLoans)?;
    let moved = |address| moves.of(address).expect("what is needed stays");
    for Caller { word, resumes_at, .. } in callers {
        match word {
            Some(word) => memory.write(word, &[moved(resumes_at).0]),
            None => memory.set_register(RA, moved(resumes_at).0),
        }
    }
    entries.after_reclaim(&moves);
    linker.routines.after_reclaim(&moves);
    linker.links = Links::default();
    let blobs = Vec::from_iter(linker.cache.blobs().cloned());
    blobs.iter().for_each(|blob| linker.adopt(blob));

    // All of this would otherwise cost a trap each.
    let has_room = |linker: &Linker| keep == Keep::Hot && linker.cache.room() > linker.cache.capacity() / 2;
    for (pc, call) in blobs.iter().flat_map(|blob| blob.tags::<Call>()) {
        if has_room(linker) && linker.function_called(&call).is_none_or(|it| linker.entries.of(it).best().is_some()) {
            if_room(linker.aim(pc, &call))?;
        }
    }
    for (pair, complete) in pairs.into_iter().filter_map(|((pc, key), complete)| Some(((moves.of(pc)?, key), complete)))
    {
        if has_room(linker) && lines::is_at_hand(linker, pair) {
            if_room(lines::fill(linker, pair, complete))?;
        }
    }
    Ok(moved(pc))
}
