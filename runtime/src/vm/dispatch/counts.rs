//! Sends in plain RV32IM: the order of a site's cases.
//!
//! The first key that a site meets is often its rarest. So a site that gains a case counts its keys for a while, in a
//! stub, and is then written again with the commonest first. Afterwards it pays nothing for having counted.

use std::cmp::Reverse;

use picmode_isa::pic::Type;
use picmode_sim::Address;

use super::cache::Cache;
use crate::vm::asm::{Asm, Emit, Label, Test};
use crate::vm::registers::{T1, ZERO};
use crate::vm::{Fallible, Stop, Vm};

/// A count ends when one key has come this often.
const USES: u32 = 256;
/// Or at the first host call this many instructions after the site last grew, so that a warm program has no count left
/// to end.
const PATIENCE: u64 = 50_000;
/// Each count leaves two whole stubs behind.
const MAX_CASES: usize = 24;

/// Counts down, and goes to `ended` at zero.
pub(in crate::vm) fn count(asm: &mut Asm, counter: Address, ended: Label) {
    let (base, offset) = asm.reach(ZERO, counter.0 as i32);
    asm.lw(T1, base, offset);
    asm.addi(T1, T1, -1);
    asm.sw(T1, base, offset);
    asm.branch(Test::Eq(T1, ZERO), ended);
}

impl Vm<'_> {
    /// Has a site that has just grown count its keys, if there is room to spare. Says whether it did not count before.
    pub(super) fn start_count(&mut self, pc: Address, cache: &mut Cache) -> bool {
        let code = &self.memory.map.code;
        if !(2..=MAX_CASES).contains(&cache.cases.len()) || code.end - code.next < code.size() / 4 * 3 {
            return false;
        }
        for case in cache.cases.iter_mut().filter(|case| case.counter.is_none()) {
            case.counter = self.memory.map.lines.take(4).ok();
            case.counter.into_iter().for_each(|counter| self.memory.write(counter, &[USES]));
        }
        self.dispatch.counting.insert(pc, self.memory.machine.counters().instructions).is_none()
    }

    /// Whether the site has trapped only because it has met `key` often enough.
    pub(in crate::vm) fn count_is_complete(&mut self, pc: Address, key: Type) -> Fallible<bool> {
        match self.dispatch.caches.get(&pc).and_then(|cache| cache.case(key)?.counter) {
            Some(counter) => Ok(self.memory.read(counter, 1)? == [0]),
            None => Ok(false),
        }
    }

    pub(in crate::vm) fn end_count(&mut self, pc: Address) -> Fallible<()> {
        self.dispatch.counting.remove(&pc);
        let Some(mut cache) = self.dispatch.caches.remove(&pc) else { return Ok(()) };
        for case in &mut cache.cases {
            if let Some(counter) = case.counter.take() {
                case.uses += USES.saturating_sub(self.memory.read(counter, 1)?[0]);
            }
        }
        cache.cases.sort_by_key(|case| Reverse(case.uses));
        let written = self.rewrite_site(&self.notes.sites[&pc].clone(), &mut cache);
        self.dispatch.caches.insert(pc, cache);
        written
    }

    /// The core must not have stopped among a site's own words, unless it will go on from the first.
    pub(in crate::vm) fn end_old_counts(&mut self) -> Fallible<()> {
        if self.dispatch.counting.is_empty() {
            return Ok(());
        }
        let now = self.memory.machine.counters().instructions;
        let old = self.dispatch.counting.iter().filter(|(_, since)| now - **since >= PATIENCE);
        for pc in old.map(|(pc, _)| *pc).collect::<Vec<_>>() {
            match self.end_count(pc) {
                // The counting stub still works, and its trap will be served as a miss.
                Ok(()) | Err(Stop::NoRoom(_)) => {}
                Err(stop) => return Err(stop),
            }
        }
        Ok(())
    }
}
