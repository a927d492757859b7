//! The host's write barrier: it notes the slots that get a pointer, and enters them in the slot table before the core runs.

use std::collections::BTreeMap;

use super::access::Memory;
use crate::abi::slots::{ENTRY_BYTES, GROUP_BYTES, LINK, MASK};
use crate::abi::{Address, HEAP, Value, Variable};
use crate::error::Fallible;

impl Memory<'_> {
    /// As [`Memory::write`], for slots of objects that may be old.
    pub fn store(&mut self, address: Address, values: &[u32]) {
        self.write(address, values);
        self.remember(address, values);
    }

    /// For values that have been written in another way.
    pub fn remember(&mut self, address: Address, values: &[u32]) {
        let heap = self.map.heap.start.0..self.map.heap.end.0;
        let slots = (0..).map(|index| address + 4 * index).zip(values.iter().copied().map(Value));
        self.stored.extend(slots.filter(|(_, value)| value.as_small().is_none() && heap.contains(&value.0)));
    }

    /// Sends all that waits, when the core is to go on after a call.
    pub fn settle(&mut self) -> Fallible<()> {
        let mut masks = BTreeMap::<Address, u32>::new();
        for (slot, value) in std::mem::take(&mut self.stored) {
            let next = self.register(HEAP);
            if value.0 < next && (next..self.map.statics.end.0).contains(&slot.0) {
                *masks.entry(Address(self.map.entry(slot.0))).or_default() |= 1 << (slot.0 % GROUP_BYTES / 4);
            }
        }
        if !masks.is_empty() {
            let before = self.gather(&Vec::from_iter(masks.keys().map(|&entry| (entry + MASK as u32, 4))))?;
            let mut first = self.get(Variable::Remembered)?;
            for ((entry, mask), &before) in masks.into_iter().zip(before.as_chunks().0) {
                self.write(entry + MASK as u32, &[mask | u32::from_le_bytes(before)]);
                if before == [0; 4] {
                    self.write(entry + LINK as u32, &[std::mem::replace(&mut first, entry.0)]);
                }
            }
            self.set(Variable::Remembered, first);
        }
        self.flush()
    }

    /// Takes room for values from the start of the statics.
    pub fn take_static_values(&mut self, bytes: usize) -> Fallible<Address> {
        let start = self.map.statics.take(bytes)?;
        self.cover_statics(start);
        Ok(start)
    }

    pub(super) fn cover_statics(&mut self, start: Address) {
        let end = self.map.statics.next.0;
        self.set(Variable::StaticsEnd, end);
        for group in (start.0.next_multiple_of(GROUP_BYTES)..end).step_by(GROUP_BYTES as usize) {
            self.write(Address(self.map.entry(group)), &[0; ENTRY_BYTES as usize / 4]);
        }
    }
}
