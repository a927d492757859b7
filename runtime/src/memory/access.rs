//! The host's access to a halted core: its RAM, its registers and its time.
//!
//! Writes wait until the core is about to run or the host reads, and then go out as a few contiguous runs. Registers
//! are read from where the core has saved them, all in one access.

use std::collections::BTreeMap;

use picmode_sim::Machine;

use super::map::Map;
use crate::abi::{
    Address, HEAP, HEAP_LIMIT, MAILBOX_WORDS, Reg, Type, VARIABLES_BYTES, Value, Variable, object, types,
};
use crate::error::{Fallible, Stop};

pub struct Memory<'a> {
    pub machine: &'a mut dyn Machine,
    pub map: Map,
    pending: BTreeMap<Address, u32>,
    /// The slots that have got pointers into the heap during this call.
    pub(super) stored: Vec<(Address, Value)>,
    /// The registers and the trap at the current host call.
    mailbox: Vec<u32>,
    /// Read and written, in all.
    pub bytes_moved: u64,
}

impl<'a> Memory<'a> {
    pub fn new(machine: &'a mut dyn Machine, map: Map) -> Memory<'a> {
        let (pending, stored, mailbox) = Default::default();
        let mut memory = Memory { machine, map, pending, stored, mailbox, bytes_moved: 0 };
        // A board's RAM starts with any contents.
        memory.write(memory.map.statics.start, &[0; VARIABLES_BYTES as usize / 4]);
        let end = Value::pointer(memory.map.heap.end);
        [Variable::Old, Variable::OldWhenFull].into_iter().for_each(|variable| memory.set(variable, end.0));
        memory.set(Variable::Lent, Value::pointer(memory.map.heap.start).0);
        memory.cover_statics(memory.map.statics.start);
        memory
    }

    pub fn write(&mut self, address: Address, words: &[u32]) {
        self.pending.extend(words.iter().enumerate().map(|(index, &word)| (address + 4 * index as u32, word)));
    }

    pub fn set(&mut self, variable: Variable, word: u32) {
        self.mailbox.get_mut(variable.index()).into_iter().for_each(|known| *known = word);
        self.write(self.address(variable), &[word]);
    }

    pub fn get(&mut self, variable: Variable) -> Fallible<u32> {
        self.word(self.address(variable))
    }

    fn address(&self, variable: Variable) -> Address {
        variable.address(self.map.statics.start)
    }

    pub fn flush(&mut self) -> Fallible<()> {
        let words: Vec<_> = std::mem::take(&mut self.pending).into_iter().collect();
        for run in words.chunk_by(|first, second| first.0 + 4 == second.0) {
            let bytes: Vec<u8> = run.iter().flat_map(|(_, word)| word.to_le_bytes()).collect();
            self.machine.write(run[0].0, &bytes)?;
            self.bytes_moved += bytes.len() as u64;
        }
        Ok(())
    }

    /// For long runs, which go out at once.
    pub fn write_bytes(&mut self, address: Address, bytes: &[u8]) -> Fallible<()> {
        self.flush()?;
        self.bytes_moved += bytes.len() as u64;
        Ok(self.machine.write(address, bytes)?)
    }

    pub fn read_bytes(&mut self, address: Address, length: usize) -> Fallible<Vec<u8>> {
        self.flush()?;
        let mut bytes = vec![0; length];
        self.machine.read(address, &mut bytes)?;
        self.bytes_moved += length as u64;
        Ok(bytes)
    }

    /// As [`Machine::gather`].
    pub fn gather(&mut self, ranges: &[(Address, usize)]) -> Fallible<Vec<u8>> {
        self.flush()?;
        Ok(self.machine.gather(ranges).inspect(|bytes| self.bytes_moved += bytes.len() as u64)?)
    }

    pub fn read(&mut self, address: Address, words: usize) -> Fallible<Vec<u32>> {
        Ok(self.read_bytes(address, 4 * words)?.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect())
    }

    pub fn word(&mut self, address: Address) -> Fallible<u32> {
        Ok(self.read(address, 1)?[0])
    }

    pub fn read_mailbox(&mut self) -> Fallible<()> {
        self.mailbox = self.read(self.map.statics.start, MAILBOX_WORDS)?;
        Ok(())
    }

    /// One of the variables that came with the call.
    pub fn mail(&self, variable: Variable) -> u32 {
        self.mailbox[variable.index()]
    }

    pub fn register(&self, register: Reg) -> u32 {
        self.mail(Variable::Saved(register))
    }

    pub fn set_register(&mut self, register: Reg, word: u32) {
        self.set(Variable::Saved(register), word);
    }

    /// The type, and the word that is the tagged length in an object that has one.
    pub fn header(&mut self, value: Value) -> Fallible<(Type, usize)> {
        if value.as_small().is_some() {
            return Ok((types::SMALL_INTEGER, 0));
        }
        let words = self.read(value.at(object::TYPE), object::SIZED_HEADER as usize / 4)?;
        Ok((Type(words[0]), words[(object::LENGTH - object::TYPE) as usize / 4] as usize))
    }

    /// The type of what a register holds.
    pub fn type_in(&mut self, register: Reg) -> Fallible<Type> {
        Ok(self.header(Value(self.register(register)))?.0)
    }

    /// If there is no room the primitive runs again after a collection, so it allocates before it changes anything.
    pub fn new_object(&mut self, words: &[u32]) -> Fallible<Value> {
        let (object, bytes) = (Value(self.register(HEAP)), u32::try_from(4 * words.len()).unwrap_or(u32::MAX));
        if bytes > Address(self.register(HEAP_LIMIT)) - Address(object.0) {
            return Err(Stop::NeedHeap(bytes));
        }
        self.write(object.at(object::TYPE), words);
        self.set_register(HEAP, object.0 + bytes);
        Ok(object)
    }

    /// In cycles, with the host's delays.
    pub fn now(&self) -> u64 {
        let counters = self.machine.counters();
        counters.core_time().saturating_add(counters.waited)
    }

    pub fn cycles(&self, seconds: f64) -> f64 {
        seconds * 1e6 * f64::from(self.machine.config().clock_mhz)
    }
}
