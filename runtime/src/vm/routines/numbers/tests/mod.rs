//! Calls the routines directly, and compares their answers with the host's arithmetic.

mod costs;
mod doubles;
mod integers;

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::Debug;

use num_bigint::BigInt;
use picmode_sim::{Address, Config, Engine, Event, devices};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

use crate::Options;
use crate::vm::Vm;
use crate::vm::asm::Emit;
use crate::vm::host::Number;
use crate::vm::object::{self, ELEMENTS, LENGTH, TYPE, Value, types};
use crate::vm::registers::*;

/// The cases of each property, unless `PROPTEST_CASES` says otherwise.
const CASES: u32 = 4000;

/// What a routine did.
#[derive(Debug, PartialEq)]
enum Answer {
    Small(i32),
    Large(BigInt),
    /// The bits, which for every NaN are the same.
    Double(u64),
    Boolean(bool),
    /// It called the host, with its operands intact.
    Host,
}

impl From<f64> for Answer {
    fn from(double: f64) -> Answer {
        Answer::Double(if double.is_nan() { f64::NAN } else { double }.to_bits())
    }
}

impl From<BigInt> for Answer {
    fn from(integer: BigInt) -> Answer {
        match i64::try_from(&integer) {
            Ok(small @ -0x4000_0000..0x4000_0000) => Answer::Small(small as i32),
            Ok(_) => Answer::Large(integer),
            Err(_) => Answer::Host,
        }
    }
}

struct Core<'a> {
    vm: Vm<'a>,
    /// For each routine, the code that calls it on the operands in `Core::operands`.
    callers: HashMap<Address, Address>,
}

fn with_core(engine: Engine, test: impl FnOnce(Core)) {
    let mut machine = engine.machine(&Config::default(), Default::default()).unwrap();
    let (options, mut output, mut errors) = (Options::new("Object"), std::io::sink(), std::io::sink());
    let mut vm = Vm::new(&mut *machine, &options, &mut output, &mut errors).unwrap();
    vm.start().unwrap();
    // The program's first call to the host finds the fixed registers set.
    vm.memory.flush().unwrap();
    assert!(matches!(vm.memory.machine.run(100_000), Ok(Event::HostCall(_))));
    test(Core { vm, callers: HashMap::new() });
}

impl Core<'_> {
    /// Where the operands' values are kept. Their objects follow.
    fn operands(&self) -> Address {
        self.vm.memory.map.stack.start
    }

    /// Stores operand number `index`, of `count` in all.
    fn store(&mut self, index: u32, count: u32, number: &Number) -> Value {
        let value = number.encode().unwrap_or_else(|words| {
            let address = self.operands() + 4 * count + 32 * index;
            self.vm.memory.write(address, &words);
            Value::pointer(address)
        });
        self.vm.memory.write(self.operands() + 4 * index, &[value.0]);
        value
    }

    fn routine(&mut self, receiver: &Number, selector: &str) -> Address {
        let ty = receiver.encode().map_or_else(|words| picmode_isa::pic::Type(words[0]), |_| types::SMALL_INTEGER);
        let classes = &self.vm.classes;
        let method = classes.lookup(classes[ty].class, selector).unwrap();
        self.vm.primitive_routine(method, classes[method].primitive.unwrap(), ty).unwrap()
    }

    fn run(&mut self, start: Address) -> Event {
        self.vm.memory.flush().unwrap();
        self.vm.memory.machine.jump(start).unwrap();
        self.vm.memory.machine.run(1_000_000).unwrap()
    }

    fn send(&mut self, selector: &str, operands: &[Number]) -> Answer {
        let values: Vec<Value> = (0..).zip(operands).map(|(index, number)| self.store(index, 2, number)).collect();
        let (routine, table) = (self.routine(&operands[0], selector), self.operands());
        let caller = *self.callers.entry(routine).or_insert_with(|| {
            let caller = self.vm.assemble(|vm, asm| {
                asm.li(HEAP, Value::pointer(vm.memory.map.heap.start).0);
                asm.lw(A0, ZERO, table.0 as i32);
                asm.lw(A1, ZERO, table.0 as i32 + 4);
                asm.jal(RA, routine);
                asm.sw(A0, ZERO, devices::EXIT.0 as i32);
            });
            caller.unwrap()
        });
        match self.run(caller) {
            Event::Exit(word) => self.decode(Value(word)),
            Event::HostCall(_) => {
                let saved = self.vm.memory.map.statics.start + 4 * A0.index() as u32;
                let kept = self.vm.memory.read(saved, values.len()).unwrap();
                assert_eq!(kept.into_iter().map(Value).collect::<Vec<_>>(), values);
                Answer::Host
            }
            Event::Budget => panic!("{selector} does not end on {operands:?}"),
        }
    }

    fn decode(&mut self, value: Value) -> Answer {
        if let Some(small) = value.as_small() {
            return Answer::Small(small);
        }
        if let Some(index) = self.vm.services.booleans.iter().position(|&boolean| boolean == value) {
            return Answer::Boolean(index == 1);
        }
        let length = self.vm.memory.read(value.at(LENGTH), 1).unwrap()[0];
        assert_eq!(length, 8);
        let bytes: [u8; 8] = self.vm.memory.read_bytes(value.at(ELEMENTS), 8).unwrap().try_into().unwrap();
        match self.vm.memory.read(value.at(TYPE), 5).unwrap() {
            words if words == object::raw(types::DOUBLE, &bytes) => f64::from_le_bytes(bytes).into(),
            words if words == object::raw(types::LARGE_INTEGER, &bytes) => {
                Answer::Large(BigInt::from_signed_bytes_le(&bytes))
            }
            words => panic!("{words:x?} is no number"),
        }
    }

    #[track_caller]
    fn expect(&mut self, selector: &str, operands: &[Number], expected: impl Into<Answer>) {
        assert_eq!(self.send(selector, operands), expected.into(), "{selector} on {operands:?}");
    }
}

fn runner() -> TestRunner {
    let mut config = ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = CASES;
    }
    TestRunner::new(config)
}

/// Checks `property` on each of `edges`, and then on random cases.
fn check<T: Debug>(
    edges: impl IntoIterator<Item = T>,
    cases: impl Strategy<Value = T>,
    property: impl Fn(&mut Core, T),
) {
    with_core(Engine::Model, |mut core| {
        edges.into_iter().for_each(|edge| property(&mut core, edge));
        let core = RefCell::new(core);
        let outcome = runner().run(&cases, |case| {
            property(&mut core.borrow_mut(), case);
            Ok(())
        });
        outcome.unwrap_or_else(|failure| panic!("{failure}"));
    });
}

fn all_pairs<A: Clone, B: Clone>(left: &[A], right: &[B]) -> Vec<(A, B)> {
    left.iter().flat_map(|a| right.iter().map(|b| (a.clone(), b.clone()))).collect()
}

/// Words that make carries, borrows and ties likely: runs of ones, few ones, few zeros, and short random ones.
fn patterns() -> impl Strategy<Value = u64> {
    (0..7, any::<u64>(), 0..64u32, 0..64u32).prop_map(|(kind, random, first, second)| match kind {
        0 => random,
        1 => u64::MAX >> first << second,
        2 => 1 << first | 1 << second,
        3 => !(1 << first | 1 << second),
        4 => random >> first,
        5 => random << first,
        _ => (1u64 << first).wrapping_add(random % 5).wrapping_sub(2),
    })
}
