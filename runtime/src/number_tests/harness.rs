//! A core with the routines on it, and the runner of properties.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::Debug;
use std::path::Path;

use num_bigint::BigInt;
use picmode_sim::{Config, Engine, Event, devices};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

use crate::abi::registers::*;
use crate::abi::{Address, ELEMENTS, LENGTH, TYPE, Type, Value, object, types};
use crate::code::{Asm, CodeCache, Emit, Services};
use crate::dispatch::{Dispatcher, Sequences};
use crate::linker::routines::Routines;
use crate::memory::{Map, Memory};
use crate::numeric;
use crate::options::Options;
use crate::primitive::{Context, Primitive};
use crate::program::{ClassId, Implementation, Method, PrimitiveId, Program};
use crate::routines::numbers::operations::{Binary, Unary};
use crate::routines::services;

/// The cases of each property, unless `PROPTEST_CASES` says otherwise.
const CASES: u32 = 4000;

/// What a routine did.
#[derive(Debug, PartialEq)]
pub enum Answer {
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

#[derive(Clone, Debug)]
pub enum Number {
    Integer(BigInt),
    Double(f64),
}

impl Number {
    pub fn encode(&self) -> Result<Value, Vec<u32>> {
        match self {
            Number::Double(double) => Err(object::raw(types::DOUBLE, &double.to_le_bytes())),
            Number::Integer(integer) => object::integer(&integer.to_signed_bytes_le()),
        }
    }
}

/// The tests name operations by their usual selectors.
pub fn primitive(selector: &str) -> Primitive {
    use Binary::*;
    let binary = [
        Add,
        Subtract,
        Multiply,
        Divide,
        DoubleDivide,
        Modulo,
        Remainder,
        And,
        Xor,
        ShiftLeft,
        ShiftRight,
        Equal,
        Less,
    ];
    let binary = "+ - * / // % rem: & bitXor: << >>> = <".split(' ').zip(binary.map(numeric::binary));
    let unary = [Unary::Sqrt, Unary::Round, Unary::AsInteger, Unary::AsDouble, Unary::Signed32, Unary::Unsigned32];
    let unary = "sqrt round asInteger asDouble as32BitSignedValue as32BitUnsignedValue"
        .split(' ')
        .zip(unary.map(numeric::unary));
    binary.chain(unary).find(|(known, _)| *known == selector).unwrap().1
}

pub struct Core<'a> {
    pub memory: Memory<'a>,
    program: Program,
    cache: CodeCache,
    sequences: Sequences,
    routines: Routines,
    /// For each selector and type of receiver, the code that calls its routine on the operands in `Core::operands`.
    callers: HashMap<(String, Type), Address>,
}

pub fn with_core(engine: Engine, has_fpu: bool, test: impl FnOnce(Core)) {
    let mut config = Config::default();
    config.fpu = has_fpu;
    let mut machine = engine.machine(&config, Default::default()).unwrap();
    let mut memory = Memory::new(
        &mut *machine,
        Map::new(Address(config.ram_base), config.ram_bytes, None, Default::default(), 0).unwrap(),
    );
    let (program, cache) = (Program::new(&mut memory, false).unwrap(), CodeCache::new(&mut memory));
    // The heap never fills, so any address will do for the collector.
    let (Program { nil, booleans, .. }, start, gp) = (&program, memory.map.code.start, memory.map.global_pointer());
    let (nil, booleans) = (*nil, *booleans);
    let services = Services { nil, booleans, gp, has_fpu, host: start, collect: start, ..Services::default() };
    let sequences = Sequences::new(&config, &Options::default(), services).unwrap();
    let dispatcher = Dispatcher::new(&mut memory, sequences);
    let mut core = Core { memory, program, cache, sequences, routines: Routines::default(), callers: HashMap::new() };
    core.assemble(|asm| services::host(asm, &dispatcher));
    let start = core.assemble(|asm| {
        let fixed =
            [(GP, gp.0), (FALSE, services.booleans[0].0), (TRUE, services.booleans[1].0), (HEAP_LIMIT, u32::MAX)];
        fixed.into_iter().for_each(|(register, word)| asm.li(register, word));
        services::start_fpu(asm, &services);
        asm.sw(ZERO, ZERO, devices::EXIT.0 as i32);
    });
    core.run(start);
    test(core);
}

impl Core<'_> {
    pub fn assemble(&mut self, write: impl FnOnce(&mut Asm)) -> Address {
        let mut asm = Asm::default();
        write(&mut asm);
        self.cache.install(&mut self.memory, "a test", asm).unwrap().start
    }

    /// Where the operands' values are kept. Their objects follow.
    pub fn operands(&self) -> Address {
        self.memory.map.stack.start
    }

    /// Stores operand number `index`, of `count` in all.
    pub fn store(&mut self, index: u32, count: u32, number: &Number) -> Value {
        let value = number.encode().unwrap_or_else(|words| {
            let address = self.operands() + 4 * count + 32 * index;
            self.memory.write(address, &words);
            Value::pointer(address)
        });
        self.memory.write(self.operands() + 4 * index, &[value.0]);
        value
    }

    pub fn routine(&mut self, receiver: &Number, selector: &str) -> Address {
        let (id, arguments) = (PrimitiveId(0), usize::from(!selector.ends_with(char::is_alphabetic)));
        let (holder, implementation, file) = (ClassId(0), Implementation::Primitive(id), Path::new("").into());
        let method = self.program.new_method(Method {
            holder,
            selector: selector.into(),
            arguments,
            implementation,
            file,
            source_line: 0,
        });
        let context =
            Context { program: &self.program, primitives: &[primitive(selector)], sequences: &self.sequences };
        let (asm, _) =
            self.routines.make(context, (&mut self.cache, &mut self.memory), (method, id, type_of(receiver))).unwrap();
        self.assemble(|empty| *empty = asm)
    }

    pub fn run(&mut self, start: Address) -> Event {
        self.memory.flush().unwrap();
        self.memory.machine.jump(start).unwrap();
        self.memory.machine.run(1_000_000).unwrap()
    }

    pub fn send(&mut self, selector: &str, operands: &[Number]) -> Answer {
        let values: Vec<Value> = (0..).zip(operands).map(|(index, number)| self.store(index, 2, number)).collect();
        let (key, table, heap) =
            ((selector.to_owned(), type_of(&operands[0])), self.operands(), self.memory.map.heap.start);
        let caller = self.callers.get(&key).copied().unwrap_or_else(|| {
            let routine = self.routine(&operands[0], selector);
            self.assemble(|asm| {
                asm.li(HEAP, Value::pointer(heap).0);
                asm.lw(A0, ZERO, table.0 as i32);
                asm.lw(A1, ZERO, table.0 as i32 + 4);
                asm.jal(RA, routine);
                asm.sw(A0, ZERO, devices::EXIT.0 as i32);
            })
        });
        self.callers.insert(key, caller);
        match self.run(caller) {
            Event::Exit(word) => self.decode(Value(word)),
            Event::HostCall(_) => {
                let saved = self.memory.map.statics.start + 4 * A0.index() as u32;
                let kept = self.memory.read(saved, values.len()).unwrap();
                assert_eq!(kept.into_iter().map(Value).collect::<Vec<_>>(), values);
                Answer::Host
            }
            Event::Budget => panic!("{selector} does not end on {operands:?}"),
        }
    }

    pub fn decode(&mut self, value: Value) -> Answer {
        if let Some(small) = value.as_small() {
            return Answer::Small(small);
        }
        if let Some(index) = self.program.booleans.iter().position(|&boolean| boolean == value) {
            return Answer::Boolean(index == 1);
        }
        let length = self.memory.read(value.at(LENGTH), 1).unwrap()[0];
        assert_eq!(length, 8);
        let bytes: [u8; 8] = self.memory.read_bytes(value.at(ELEMENTS), 8).unwrap().try_into().unwrap();
        match self.memory.read(value.at(TYPE), 5).unwrap() {
            words if words == object::raw(types::DOUBLE, &bytes) => f64::from_le_bytes(bytes).into(),
            words if words == object::raw(types::LARGE_INTEGER, &bytes) => {
                Answer::Large(BigInt::from_signed_bytes_le(&bytes))
            }
            words => panic!("{words:x?} is no number"),
        }
    }

    #[track_caller]
    pub fn expect(&mut self, selector: &str, operands: &[Number], expected: impl Into<Answer>) {
        assert_eq!(self.send(selector, operands), expected.into(), "{selector} on {operands:?}");
    }
}

pub fn type_of(number: &Number) -> Type {
    number.encode().map_or_else(|words| Type(words[0]), |_| types::SMALL_INTEGER)
}

pub fn runner() -> TestRunner {
    let mut config = ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = CASES;
    }
    TestRunner::new(config)
}

/// Checks `property` on each of `edges`, and then on random cases, without the FPU and with it.
pub fn check<T: Clone + Debug>(
    edges: impl IntoIterator<Item = T>,
    cases: impl Strategy<Value = T>,
    property: impl Fn(&mut Core, T),
) {
    let edges = Vec::from_iter(edges);
    let test = |mut core: Core| {
        edges.iter().for_each(|edge| property(&mut core, edge.clone()));
        let core = RefCell::new(core);
        let outcome = runner().run(&cases, |case| {
            property(&mut core.borrow_mut(), case);
            Ok(())
        });
        outcome.unwrap_or_else(|failure| panic!("{failure}"));
    };
    [false, true].into_iter().for_each(|has_fpu| with_core(Engine::Model, has_fpu, test));
}

pub fn all_pairs<A: Clone, B: Clone>(left: &[A], right: &[B]) -> Vec<(A, B)> {
    left.iter().flat_map(|a| right.iter().map(|b| (a.clone(), b.clone()))).collect()
}

/// Words that make carries, borrows and ties likely: runs of ones, few ones, few zeros, and short random ones.
pub fn patterns() -> impl Strategy<Value = u64> {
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
