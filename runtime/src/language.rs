//! What a front end supplies: its classes, its primitives, its bytecode, and what happens in its unusual cases.

use crate::abi::{Address, RA, Type, Value};
use crate::code::{Asm, CodeCache, Place, stack};
use crate::dispatch::{Keyed, Sequences};
use crate::error::{Fallible, StackTrace};
use crate::memory::Memory;
use crate::outcome::Statistics;
use crate::primitive::Primitive;
use crate::program::{FunctionId, Message, MethodId, PrimitiveId, Program, Variant};

/// The send with which a program starts. The run ends when that returns.
pub struct FirstSend {
    pub message: Message,
    /// The receiver, then the arguments. None of them moves.
    pub operands: Vec<Value>,
}

/// What a front end makes classes and code with.
pub struct Image<'i, 'm> {
    pub program: &'i mut Program,
    pub memory: &'i mut Memory<'m>,
    pub sequences: &'i Sequences,
}

/// What a front end has at hand while the core waits for it.
pub struct Host<'h, 'm> {
    pub program: &'h mut Program,
    pub memory: &'h mut Memory<'m>,
    pub statistics: &'h Statistics,
    pub(crate) cache: &'h CodeCache,
    pub(crate) place: &'h Place,
}

impl Host<'_, '_> {
    pub fn backtrace(&mut self) -> Fallible<StackTrace> {
        stack::backtrace(self.program, self.memory, self.cache, self.place)
    }

    /// The activation that `ra` returns to.
    pub fn caller(&self) -> Option<&Place> {
        self.cache.waiting_at(Address(self.memory.register(RA)))
    }
}

pub trait Language {
    /// The forms of its primitives, by their numbers.
    fn primitives(&self) -> Vec<Primitive>;

    /// Makes the classes and objects that a run starts with, and gives the built-in types their classes.
    fn load(&mut self, image: Image) -> Fallible<FirstSend>;

    /// Defines a variant that has no bytecode yet. The compilers do not ask: a method that has none is expected to be
    /// too long for a line, and is not inlined. So a front end does well to define short methods unasked.
    fn translate(&mut self, image: Image, function: FunctionId, variant: Variant) -> Fallible<()>;

    /// A routine that is called in place of the method which a type lacks.
    fn not_understood(&mut self, image: Image, message: &Message, ty: Type) -> Fallible<Asm>;

    /// The code that one of its keyed sites leaves for.
    fn on_key(&mut self, image: Image, site: &Keyed, key: Value) -> Fallible<Asm>;

    /// Emits what a non-local return does if its home has returned. The op's operands are in the argument registers.
    fn home_has_returned(&self, asm: &mut Asm, sequences: &Sequences);

    /// Does what the primitive's forms have left undone.
    fn run_primitive(&mut self, host: Host, method: MethodId, id: PrimitiveId, operands: &[Value]) -> Fallible<Value>;

    /// Answers `Request::Caller`.
    fn inspect_caller(&mut self, host: Host) -> Fallible<Value>;
}
