//! Reads the core's objects into Rust values, checking their types, and makes new ones in the heap.

use std::collections::HashMap;
use std::rc::Rc;

use num_bigint::BigInt;
use picmode_runtime::abi::{HEAP, Type, Value, object, types};
use picmode_runtime::error::{Fallible, fail};
use picmode_runtime::language::Host;
use picmode_runtime::memory::Memory;
use picmode_runtime::program::{ClassId, MethodId, Program};

use crate::loader::Statics;
use crate::number::Number;
use crate::world::World;

/// A primitive's call to the host. Reflection can hand any primitive any receiver, so each checks all its operands.
pub struct Invocation<'c, 'm, 'w> {
    pub host: Host<'c, 'm>,
    pub world: &'c mut World<'w>,
    pub method: MethodId,
    pub operands: &'c [Value],
}

pub fn wrong_type<T>(program: &Program, memory: &mut Memory, value: Value, expected: &str) -> Fallible<T> {
    fail(format!("expected {expected}, not an instance of {}", program.name_of(memory.header(value)?.0)))
}

pub fn out_of_bounds<T>(index: &BigInt, length: usize) -> Fallible<T> {
    fail(format!("index {index} is out of bounds: the length is {length}"))
}

/// What the host knows a symbol, a class or a method by.
pub fn meaning<T: Clone>(
    program: &Program,
    memory: &mut Memory,
    known: &HashMap<Value, T>,
    value: Value,
    what: &str,
) -> Fallible<T> {
    known.get(&value).cloned().map_or_else(|| wrong_type(program, memory, value, what), Ok)
}

impl<'m> Invocation<'_, 'm, '_> {
    pub fn statics(&mut self) -> Statics<'_, 'm> {
        Statics { program: self.host.program, memory: self.host.memory, symbols: &mut self.world.symbols }
    }

    pub fn boolean(&self, truth: bool) -> Value {
        self.host.program.booleans[usize::from(truth)]
    }

    /// Operands go by their positions, with the receiver at 0.
    pub fn header(&mut self, operand: usize) -> Fallible<(Type, usize)> {
        self.host.memory.header(self.operands[operand])
    }

    pub fn wrong_type<T>(&mut self, operand: usize, expected: &str) -> Fallible<T> {
        wrong_type(self.host.program, self.host.memory, self.operands[operand], expected)
    }

    /// The type and the bytes of an object of one of the raw types `accepted`.
    fn raw(&mut self, value: Value, accepted: [Type; 2]) -> Fallible<Option<(Type, Vec<u8>)>> {
        let (ty, bytes) = self.host.memory.header(value)?;
        accepted
            .contains(&ty)
            .then(|| Ok((ty, self.host.memory.read_bytes(value.at(object::ELEMENTS), bytes)?)))
            .transpose()
    }

    pub fn units_of(&mut self, value: Value) -> Fallible<Option<Vec<u16>>> {
        let text = self.raw(value, [types::STRING, types::SYMBOL])?;
        Ok(text.map(|(_, bytes)| bytes.as_chunks().0.iter().map(|&unit| u16::from_le_bytes(unit)).collect()))
    }

    pub fn expect_units(&mut self, operand: usize) -> Fallible<Vec<u16>> {
        self.units_of(self.operands[operand])?.map_or_else(|| self.wrong_type(operand, "a String"), Ok)
    }

    pub fn expect_text(&mut self, operand: usize) -> Fallible<String> {
        Ok(String::from_utf16_lossy(&self.expect_units(operand)?))
    }

    pub fn number(&mut self, operand: usize) -> Fallible<Option<Number>> {
        self.number_of(self.operands[operand])
    }

    pub fn number_of(&mut self, value: Value) -> Fallible<Option<Number>> {
        if let Some(small) = value.as_small() {
            return Ok(Some(Number::Integer(small.into())));
        }
        Ok(self.raw(value, [types::DOUBLE, types::LARGE_INTEGER])?.map(|(ty, bytes)| match (ty, bytes.first_chunk()) {
            (types::DOUBLE, Some(&bits)) => Number::Double(f64::from_le_bytes(bits)),
            _ => Number::Integer(BigInt::from_signed_bytes_le(&bytes)),
        }))
    }

    pub fn expect_number(&mut self, operand: usize) -> Fallible<Number> {
        self.number(operand)?.map_or_else(|| self.wrong_type(operand, "a number"), Ok)
    }

    pub fn expect_integer(&mut self, operand: usize) -> Fallible<BigInt> {
        match self.number(operand)? {
            Some(Number::Integer(integer)) => Ok(integer),
            _ => self.wrong_type(operand, "an Integer"),
        }
    }

    pub fn expect_symbol(&mut self, operand: usize) -> Fallible<Rc<str>> {
        meaning(self.host.program, self.host.memory, &self.world.symbols.names, self.operands[operand], "a Symbol")
    }

    /// The receiver.
    pub fn expect_class(&mut self) -> Fallible<ClassId> {
        meaning(self.host.program, self.host.memory, &self.world.loader.by_object, self.operands[0], "a class")
    }

    pub fn expect_method(&mut self) -> Fallible<MethodId> {
        meaning(
            self.host.program,
            self.host.memory,
            &self.world.method_objects,
            self.operands[0],
            "a method of a class",
        )
    }

    pub fn new_string(&mut self, text: &str) -> Fallible<Value> {
        self.host.memory.new_object(&object::text(types::STRING, text.encode_utf16()))
    }

    pub fn new_number(&mut self, number: Number) -> Fallible<Value> {
        number.encode().or_else(|words| self.host.memory.new_object(&words))
    }

    /// The array and its large integers take one allocation, so that one collection makes room for all.
    pub fn new_integers(&mut self, integers: &[u64]) -> Fallible<Value> {
        let (mut elements, mut large) = (vec![Value(0); integers.len()], Vec::new());
        let first = self.host.memory.register(HEAP) + 4 * object::array(&elements).len() as u32;
        for (element, &integer) in elements.iter_mut().zip(integers) {
            *element = Number::Integer(integer.into()).encode().unwrap_or_else(|words| {
                let object = Value(first + 4 * large.len() as u32);
                large.extend(words);
                object
            });
        }
        self.host.memory.new_object(&[object::array(&elements), large].concat())
    }
}
