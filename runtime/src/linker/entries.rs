//! Each function's code, and the calls that lead to it.
//!
//! With an optimiser, the copier's code starts with a spare word, which becomes a jump to the optimised code.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use picmode_isa::Op;

use crate::abi::{Address, Type, ZERO};
use crate::call::Call;
use crate::code::{Blob, CodeCache, Jump, Moves};
use crate::copier::{FrameUse, Points};
use crate::memory::Memory;
use crate::program::FunctionId;

/// A function that keeps coming back outlives at most this many reclaims without having to.
const LONGEST_LEASE: u64 = 16;

#[derive(Default)]
pub struct FunctionCode {
    pub copied: Option<Address>,
    pub optimised: Option<Address>,
    /// All the copier's code for it.
    pub copies: Vec<Rc<Blob>>,
    /// The sites and keys whose lines have been made to call it.
    pub lines: BTreeSet<(Address, Type)>,
    calls: BTreeSet<Address>,
    pub frame_use: Option<FrameUse>,
    /// How often a reclaim has taken its best code.
    pub evictions: u32,
    /// It counts as hot until the code cache reaches this epoch.
    lease: u64,
}

impl FunctionCode {
    /// What a new call should run.
    pub fn best(&self) -> Option<Address> {
        self.optimised.or(self.copied)
    }

    /// Has the code outlive the next reclaim, and twice as many for each time that it has been needed after one.
    pub fn renew(&mut self, cache: &CodeCache) {
        self.lease = self.lease.max(cache.epoch + LONGEST_LEASE.min(1 << self.evictions.min(63)));
    }
}

#[derive(Default)]
pub struct Entries {
    pub functions: HashMap<FunctionId, FunctionCode>,
    /// Each word that the linker aims, and the function that it leads to now.
    calls: HashMap<Address, (Rc<Call>, Option<FunctionId>)>,
}

impl Entries {
    pub fn of(&mut self, function: FunctionId) -> &mut FunctionCode {
        self.functions.entry(function).or_default()
    }

    pub fn call_at(&self, pc: Address) -> Option<Rc<Call>> {
        self.calls.get(&pc).map(|(call, _)| call.clone())
    }

    /// Has the word at `pc` make a call, and follow `function` if that is what it calls.
    pub fn set_call(&mut self, pc: Address, call: Rc<Call>, function: Option<FunctionId>) {
        self.forget_call(pc);
        function.into_iter().for_each(|function| _ = self.of(function).calls.insert(pc));
        self.calls.insert(pc, (call, function));
    }

    /// Leaves the word alone from now on.
    pub fn forget_call(&mut self, pc: Address) {
        if let Some((_, Some(function))) = self.calls.remove(&pc) {
            self.of(function).calls.remove(&pc);
        }
    }

    /// Points all that leads to a function at its best code. Each change is of one word, and none needs room.
    pub fn redirect(
        &mut self,
        cache: &mut CodeCache,
        memory: &mut Memory,
        function: FunctionId,
        points: Option<Points>,
    ) {
        let Some(code) = self.functions.get(&function) else { return };
        let entry = code.copied.zip(points).map(|(pc, points)| (pc, ZERO, code.optimised, points.resting));
        let calls = code.calls.iter().map(|pc| (*pc, self.calls[pc].0.rd, code.best(), Op::Ebreak));
        for (pc, rd, to, otherwise) in entry.into_iter().chain(calls) {
            if to.is_none_or(|to| cache.patch_jump(memory, pc, Jump { rd, to }).is_err()) {
                memory.write(pc, &[otherwise.bits()]);
            }
        }
    }

    /// The best code of each function that is hot: the optimised first, and the oldest first.
    pub fn hot(&self, cache: &CodeCache) -> Vec<Address> {
        let hot = self.functions.values().filter(|code| code.lease > cache.epoch);
        let ranked = BTreeSet::from_iter(hot.filter_map(|code| Some((code.optimised.is_none(), code.best()?))));
        ranked.into_iter().map(|(_, entry)| entry).collect()
    }

    /// Forgets all but the entries that have stayed.
    pub fn after_reclaim(&mut self, moves: &Moves) {
        self.calls.clear();
        for code in self.functions.values_mut() {
            let [copied, optimised] = [code.copied, code.optimised].map(|entry| moves.of(entry?));
            let evictions = code.evictions + u32::from(code.best().is_some_and(|best| moves.of(best).is_none()));
            let (frame_use, lease) = (code.frame_use, code.lease);
            *code = FunctionCode { copied, optimised, frame_use, evictions, lease, ..FunctionCode::default() };
        }
    }
}
