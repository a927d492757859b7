//! Loans from the heap to what grows with a program: its code, and its symbols.
//!
//! A loan comes off the top of one half, and both halves are then as small as the smaller. Invariant: what the half in
//! use holds, and may yet allocate, fits the other. The core must be at a trap or a request, with its registers saved.

use super::access::Memory;
use super::map::Map;
use crate::abi::{Address, HEAP, HEAP_LIMIT, SP, Value, Variable, object};
use crate::error::{Fallible, Stop};

/// The size of every loan.
pub const LOAN: u32 = 1 << 20;

/// A sixteenth of a half stays free of live data, or a program would do little but collect.
pub const HEADROOM_SHIFT: i32 = 4;

pub fn live_limit(half: u32) -> u32 {
    half - (half >> HEADROOM_SHIFT)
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
    let (map, next) = (&memory.map, memory.register(HEAP));
    let (start, whole, lent) = (map.heap.start, map.half(), map.lent);
    if whole < lent[0].min(lent[1]) + 2 * LOAN {
        return Ok(Loan::Refused);
    }
    let (space, in_use) = (memory.get(Variable::Space)?, memory.get(Variable::HalfInUse)?);
    let raw = space + in_use - memory.get(Variable::RawStart)?;
    let (live, used) = (memory.get(Variable::FirstNew)? - space + raw, next - space + raw);
    let current = usize::from(space != Value::pointer(start).0);
    let mut loan = Loan::Refused;
    for side in if lent[1 - current] <= lent[current] { [1 - current, current] } else { [current, 1 - current] } {
        let top = (whole - lent[side]).saturating_sub(LOAN);
        let half = top.min(whole - lent[1 - side]);
        let is_vacated = side != current || top >= in_use;
        // The program keeps room to grow, so that it does not soon need the loan back.
        if half < LOAN || half / 2 < live || !is_vacated && raw != 0 {
            continue;
        }
        if used > live_limit(half) {
            loan = Loan::AfterCollection;
            continue;
        }
        if !is_vacated {
            memory.set(Variable::HalfInUse, top);
            memory.set(Variable::RawStart, space + top);
        }
        memory.map.lent[side] += LOAN;
        if for_good {
            memory.map.given[side] = memory.map.lent[side];
        }
        memory.set(Variable::Half, half);
        let withheld = withhold(memory, 0)?;
        memory.set_register(HEAP_LIMIT, memory.register(HEAP_LIMIT).min(next + (half - used)));
        withhold(memory, withheld)?;
        return Ok(Loan::At(start + side as u32 * whole + top));
    }
    Ok(loan)
}

/// The bytes that can be allocated without a collection, if none are withheld.
pub fn free_bytes(memory: &mut Memory) -> Fallible<u32> {
    Ok(memory.register(HEAP_LIMIT).wrapping_sub(memory.register(HEAP)) + memory.get(Variable::Withheld)?)
}

/// Has collections come while this much is still free, and the heap count as full that much earlier. Returns the last amount.
pub fn withhold(memory: &mut Memory, bytes: u32) -> Fallible<u32> {
    let (free, before) = (free_bytes(memory)?, memory.get(Variable::Withheld)?);
    let bytes = bytes.min(free) & !3;
    memory.set(Variable::Withheld, bytes);
    memory.set_register(HEAP_LIMIT, memory.register(HEAP) + free - bytes);
    Ok(before)
}

/// Whether [`recall`] would make the heap larger.
pub fn is_short(map: &Map) -> bool {
    map.lent != map.given
}

/// Takes back the loans, which must be out of use. The next allocation collects, into a larger half.
pub fn recall(memory: &mut Memory) {
    memory.map.lent = memory.map.given;
    memory.set(Variable::Half, memory.map.usable_half());
    memory.set_register(HEAP_LIMIT, memory.register(HEAP));
}

/// Every word that may point to a live object, in no order. It first has the core collect, if that has allocated since.
pub fn live_words(memory: &mut Memory) -> Fallible<Vec<u32>> {
    let (next, space) = (Value(memory.register(HEAP)), Value(memory.get(Variable::FirstCopy)?));
    if memory.get(Variable::Collections)? == 0 || memory.get(Variable::FirstNew)? != next.0 {
        return Err(Stop::NeedHeap(0));
    }
    let Map { statics, stack, .. } = &memory.map;
    let roots = [(statics.start, statics.next), (Address(memory.register(SP)), stack.end)];
    let ranges = roots.into_iter().chain([(space.at(object::TYPE), next.at(object::TYPE))]);
    Ok(ranges
        .map(|(start, end)| memory.read(start, (end - start) as usize / 4))
        .collect::<Fallible<Vec<_>>>()?
        .concat())
}
