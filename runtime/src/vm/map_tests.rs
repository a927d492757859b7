//! Checks that what lies in the core's memory is enough to move every object.
//!
//! The test plays a copying collector. It reads only the maps, the shapes and the core's variables, and wipes the old
//! space, so a pointer that a map misses, or a word that it wrongly names, changes the program's output.

use picmode_isa::Reg;
use picmode_sim::{Address, Config, Event, Model};

use super::memory::{VARIABLES_BYTES, Variable};
use super::object::{LENGTH, MAX_TYPES, SIZED_HEADER, Shape, TYPE, Value};
use super::registers::{HEAP, HEAP_LIMIT, LINK, RA, SP, T0};
use super::routines::HEAP_FULL;
use super::{Stop, Vm, frame};
use crate::Options;

const SPACE: u32 = 8 << 20;
const EVERY_ALLOCATION: u32 = 100;

struct Collector<'v, 'm> {
    vm: &'v mut Vm<'m>,
    from: std::ops::Range<Address>,
    free: Address,
}

impl Collector<'_, '_> {
    fn word(&mut self, address: Address) -> u32 {
        self.vm.memory.read(address, 1).unwrap()[0]
    }

    fn variable(&self, variable: Variable) -> Address {
        self.vm.memory.map.statics.start + 4 * variable.index() as u32
    }

    fn get(&mut self, variable: Variable) -> u32 {
        self.word(self.variable(variable))
    }

    /// The object's size, and whether it holds values.
    fn measure(&mut self, object: Value) -> (u32, bool) {
        let ty = self.word(object.at(TYPE));
        match self.word(self.vm.memory.map.types.start + 4 * ty) {
            shape if shape == Shape::Values.word() => (SIZED_HEADER + 2 * self.word(object.at(LENGTH)), true),
            shape if shape == Shape::Raw.word() => {
                (SIZED_HEADER + self.word(object.at(LENGTH)).next_multiple_of(4), false)
            }
            bytes => (bytes, true),
        }
    }

    fn update(&mut self, slot: Address) {
        let value = Value(self.word(slot));
        let (old, statics) = (value.at(TYPE), &self.vm.memory.map.statics);
        if value.as_small().is_some() || (statics.start..statics.next).contains(&old) {
            return;
        }
        assert!(self.from.contains(&old), "{slot} holds {value:x?}, which is no object");
        if self.word(old) < MAX_TYPES {
            let bytes = self.measure(value).0;
            let words = self.vm.memory.read(old, bytes as usize / 4).unwrap();
            self.vm.memory.write(self.free, &words);
            self.vm.memory.write(old, &[Value::pointer(self.free).0]);
            self.free = self.free + bytes;
        }
        let moved = self.word(old);
        self.vm.memory.write(slot, &[moved]);
    }

    /// Returns the address of the next object.
    fn scan(&mut self, object: Address) -> Address {
        let (bytes, has_values) = self.measure(Value::pointer(object));
        (4..bytes).step_by(4).filter(|_| has_values).for_each(|offset| self.update(object + offset));
        object + bytes
    }

    fn scan_stack(&mut self) {
        let start = self.vm.memory.map.safepoints.start;
        let words = (Address(self.get(Variable::SafepointsEnd)) - start) as usize / 4;
        let table = self.vm.memory.read(start, words).unwrap();
        let table = table.as_chunks::<2>().0;
        let (mut pc, mut top) = (self.get(Variable::Saved(LINK)), Address(self.get(Variable::Saved(SP))));
        for depth in 0.. {
            let map = Address(table[table.binary_search_by_key(&pc, |entry| entry[0]).expect("a map")][1]);
            let [bytes, registers, length] = [0, 4, 8].map(|offset| self.word(map + offset));
            assert!(depth == 0 || registers == 0, "no register survives a call");
            for register in Reg::all().filter(|register| registers >> register.index() & 1 != 0) {
                self.update(self.variable(Variable::Saved(register)));
            }
            top = top + bytes;
            for entry in 0..32 * length {
                if self.word(map + 12 + entry / 32 * 4) >> (entry % 32) & 1 != 0 {
                    self.update(top + frame::entry(entry as usize) as u32);
                }
            }
            pc = match (bytes, depth) {
                (0, 0) => self.get(Variable::Saved(RA)),
                (0, _) => return assert_eq!(top, self.vm.memory.map.stack.end),
                _ => self.word(top + frame::RETURN_ADDRESS as u32),
            };
        }
    }
}

/// Moves everything to the other space, and leaves room for the waiting allocation and `slack` bytes more.
fn collect(vm: &mut Vm, count: u32, slack: u32) {
    let [from, to] = [count, count + 1].map(|turn| vm.memory.map.heap.start + turn % 2 * SPACE);
    let mut collector = Collector { vm, from: from..from, free: to };
    collector.from.end = Value(collector.get(Variable::Saved(HEAP))).at(TYPE);
    collector.scan_stack();
    let mut next = collector.vm.memory.map.statics.start + VARIABLES_BYTES;
    while next.0 < collector.get(Variable::StaticsEnd) {
        next = collector.scan(next);
    }
    next = to;
    while next < collector.free {
        next = collector.scan(next);
    }
    let (heap, used, needed) =
        (Value::pointer(collector.free).0, collector.from.end - from, collector.get(Variable::Saved(T0)));
    vm.memory.write(from, &vec![u32::MAX; used as usize / 4]);
    vm.memory.set(Variable::Saved(HEAP), heap);
    vm.memory.set(Variable::Saved(HEAP_LIMIT), heap + needed + slack);
}

#[test]
fn programs_print_the_same_when_every_object_moves_at_their_allocations() {
    let programs = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs")).unwrap();
    let mut total = 0;
    for folder in programs.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()) {
        let options = Options { heap_bytes: Some(0), ..Options::new(folder.join(folder.file_name().unwrap())) };
        let (mut machine, mut output, mut errors) = (Model::new(&Config::default()).unwrap(), Vec::new(), Vec::new());
        let mut vm = Vm::new(&mut machine, &options, &mut output, &mut errors).unwrap();
        vm.start().unwrap();
        let mut collections = 0;
        let stop = loop {
            vm.memory.flush().unwrap();
            match vm.memory.machine.run(100_000_000).unwrap() {
                Event::HostCall(HEAP_FULL) => {
                    // At each of the first allocations, and then ever more rarely, which keeps the test short.
                    collect(&mut vm, collections, collections.saturating_sub(EVERY_ALLOCATION).pow(3) * 4);
                    collections += 1;
                }
                Event::HostCall(reason) => match vm.serve(reason) {
                    Ok(()) => {}
                    Err(stop) => break stop,
                },
                event => panic!("{}: {event:?}", folder.display()),
            }
        };
        drop(vm);
        assert!(matches!(stop, Stop::Exit(_)), "{}: {stop:?}", folder.display());
        assert_eq!(String::from_utf8(output).unwrap(), std::fs::read_to_string(folder.join("expected.txt")).unwrap());
        total += collections;
    }
    assert!(total > 10 * EVERY_ALLOCATION);
}
