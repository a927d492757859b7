//! The host's view of the heap: its room, and its loans to what grows with a program, which are its code and its symbols.
//!
//! The core must be at a trap or a request, with its registers saved.

use std::ops::Range;

use super::access::Memory;
use super::map::{Map, NURSERY_STEP};
use crate::abi::{Address, HEAP, HEAP_LIMIT, SP, TYPE, Total, Value, Variable};
use crate::error::{Fallible, Stop};

/// The size of every loan.
pub const LOAN: u32 = 1 << 20;

/// A sixteenth of the heap stays free of live data, or a program would do little but collect.
pub const HEADROOM_SHIFT: i32 = 4;

/// What a request stops with to have everything collected.
pub const FULL_COLLECTION: Stop = Stop::NeedHeap(0);

pub fn live_limit(size: u32) -> u32 {
    size - (size >> HEADROOM_SHIFT)
}

pub enum Loan {
    At(Address),
    /// Only garbage is in the way.
    AfterCollection,
    Refused,
}

/// A loan that is not `for_good` ends with [`recall`].
pub fn borrow(memory: &mut Memory, for_good: bool) -> Fallible<Loan> {
    if let Some(spare) = &mut memory.map.spare {
        return Ok(spare.take(LOAN as usize).map_or(Loan::Refused, Loan::At));
    }
    let (start, left) = (memory.map.heap.start + memory.map.lent, memory.map.usable_heap().saturating_sub(LOAN));
    let live = memory.map.heap.end - Value(memory.get(Variable::OldWhenFull)?).at(TYPE);
    // The program keeps room to grow, so that it does not soon need the loan back.
    if left < 2 * LOAN || left / 2 < live {
        return Ok(Loan::Refused);
    }
    if start + LOAN > occupied(memory)?[0].start {
        let would_fit = (left + LOAN - live) / 2 >= memory.map.nursery + LOAN + NURSERY_STEP;
        return Ok(if would_fit && !is_collected(memory)? { Loan::AfterCollection } else { Loan::Refused });
    }
    let given = if for_good { memory.map.lent + LOAN } else { memory.map.given };
    lend(memory, memory.map.lent + LOAN, given);
    Ok(Loan::At(start))
}

fn lend(memory: &mut Memory, lent: u32, given: u32) {
    (memory.map.lent, memory.map.given) = (lent, given);
    memory.set(Variable::Lent, Value::pointer(memory.map.heap.start + lent).0);
}

/// Whether [`recall`] would make the heap larger.
pub fn is_short(map: &Map) -> bool {
    map.lent != map.given
}

/// Takes back the loans, which must be out of use. The next allocation collects, and so looks at the room again.
pub fn recall(memory: &mut Memory) {
    lend(memory, memory.map.given, memory.map.given);
    memory.set_register(HEAP_LIMIT, memory.register(HEAP));
}

/// The young objects and the old ones, dead or alive.
pub fn occupied(memory: &mut Memory) -> Fallible<[Range<Address>; 2]> {
    let [young, next, old] = [memory.get(Variable::Young)?, memory.register(HEAP), memory.get(Variable::Old)?];
    Ok([Value(young).at(TYPE)..Value(next).at(TYPE), Value(old).at(TYPE)..memory.map.heap.end])
}

/// The bytes that no object takes.
pub fn free_bytes(memory: &mut Memory) -> Fallible<u32> {
    Ok(memory.map.usable_heap() - occupied(memory)?.iter().map(|range| range.end - range.start).sum::<u32>())
}

/// The bytes that have become old since the last full collection.
pub fn aged_bytes(memory: &mut Memory) -> Fallible<u32> {
    Ok(memory.get(Variable::OldWhenFull)? - memory.get(Variable::Old)?)
}

pub fn total(memory: &mut Memory, of: Total) -> Fallible<u64> {
    Ok(u64::from(memory.get(Variable::High(of))?) << 32 | u64::from(memory.get(Variable::Low(of))?))
}

/// Since the start.
pub fn allocated_bytes(memory: &mut Memory) -> Fallible<u64> {
    let recent = memory.register(HEAP) - memory.get(Variable::Young)?;
    Ok(total(memory, Total::AllocatedBytes)? + u64::from(recent))
}

/// Whether nothing has been allocated since the last full collection.
pub fn is_collected(memory: &mut Memory) -> Fallible<bool> {
    Ok(allocated_bytes(memory)? as u32 == memory.get(Variable::AllocatedWhenFull)?)
}

/// Has the heap count as full while this much is still free.
pub fn withhold(memory: &mut Memory, bytes: u32) {
    memory.set(Variable::Withheld, bytes.min(memory.map.usable_heap()));
}

/// Every word that may point to a live object, in no order. It first has the core collect, if that has allocated since.
pub fn live_words(memory: &mut Memory) -> Fallible<Vec<u32>> {
    if !is_collected(memory)? {
        return Err(FULL_COLLECTION);
    }
    let [_, old] = occupied(memory)?;
    let Map { statics, stack, .. } = &memory.map;
    let ranges = [statics.start..statics.next, Address(memory.register(SP))..stack.end, old];
    let read = |range: Range<Address>| memory.read(range.start, (range.end - range.start) as usize / 4);
    Ok(ranges.into_iter().map(read).collect::<Fallible<Vec<_>>>()?.concat())
}
