//! What a front end supplies: its classes, its primitives, its bytecode, and what happens in its unusual cases.

use crate::abi::{Address, RA, Type, Value};
use crate::code::{Asm, CodeCache, Place, stack};
use crate::dispatch::{Keyed, Sequences};
use crate::error::{Error, Fallible, StackTrace, Stop};
use crate::memory::{Memory, Needs};
use crate::outcome::Statistics;
use crate::primitive::Primitive;
use crate::program::{Callee, FunctionId, Index, Lookup, Message, MethodId, PrimitiveId, Program, Variant};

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

/// An activation as the bytecode has it, whichever code runs it.
pub struct Frame {
    pub function: FunctionId,
    /// The op that it waits in, whose operands are gone. In [`Reply::Resume`], the op that runs next.
    pub at: Index,
    pub variant: Variant,
    /// The slots, then the stack. A slot that is not live is `nil`.
    pub values: Vec<Value>,
    /// The number of its home, if it opens one.
    pub home: Option<Value>,
}

/// How the core goes on after a request. The front end may have set its registers, `sp` and `ra` among them.
pub enum Reply {
    Answer(Value),
    /// The same request is made again.
    Again,
    /// Jumps to a function, or to a primitive for this type. The operands are in their registers.
    Call(Callee, Type),
    /// Runs an activation in a new frame below `sp`, which returns to `ra`.
    Resume(Frame),
}

/// A stack whose innermost activation waits at the return address `ra`.
#[derive(Clone, Copy)]
pub struct Waiting {
    pub sp: Address,
    pub ra: Address,
}

type ReadFrames = fn(&Program, &mut Memory, &CodeCache, &[Waiting], u32) -> Fallible<Vec<Vec<Frame>>>;

#[derive(Clone, Copy)]
pub struct StackReader<'h> {
    pub(crate) cache: &'h CodeCache,
    pub(crate) read: ReadFrames,
}

impl StackReader<'_> {
    /// The activations of each stack, the innermost first. Objects that optimised code has left out are made, so the
    /// stacks must not run again if those are kept. If it asks for a collection it has changed nothing; otherwise the heap still has `room`
    /// bytes for each activation, and as many for each stack. Only observed bytecode is seen.
    pub fn take(
        self,
        program: &Program,
        memory: &mut Memory,
        stacks: &[Waiting],
        room: u32,
    ) -> Fallible<Vec<Vec<Frame>>> {
        (self.read)(program, memory, self.cache, stacks, room)
    }
}

/// What a front end has at hand while the core waits for it.
pub struct Host<'h, 'm> {
    pub program: &'h mut Program,
    pub memory: &'h mut Memory<'m>,
    pub statistics: &'h Statistics,
    pub stacks: StackReader<'h>,
    pub(crate) place: &'h Place,
}

impl Host<'_, '_> {
    pub fn backtrace(&mut self) -> Fallible<StackTrace> {
        stack::backtrace(self.program, self.memory, self.stacks.cache, self.place)
    }

    /// The activation that `ra` returns to.
    pub fn caller(&self) -> Option<&Place> {
        self.stacks.cache.waiting_at(Address(self.memory.register(RA)))
    }
}

pub trait Language {
    fn needs(&self) -> Needs {
        Needs::default()
    }

    /// The forms of its primitives, by their numbers.
    fn primitives(&self) -> Vec<Primitive>;

    /// Makes the classes and objects that a run starts with, and gives the built-in types their classes.
    fn load(&mut self, image: Image) -> Fallible<FirstSend>;

    /// Defines a variant that has no bytecode yet. The compilers do not ask: a method that has none is expected to be
    /// too long for a line, and is not inlined. So a front end does well to define short methods unasked.
    fn translate(&mut self, image: Image, function: FunctionId, variant: Variant) -> Fallible<()>;

    /// A routine that is called in place of the method which a type lacks.
    fn not_understood(&mut self, image: Image, message: &Message, lookup: Lookup, ty: Type) -> Fallible<Asm>;

    /// The code that one of its keyed sites leaves for.
    fn on_key(&mut self, image: Image, site: &Keyed, key: Value) -> Fallible<Asm>;

    /// Emits what a non-local return does if its home has returned. The op's operands are in the argument registers.
    fn home_has_returned(&self, asm: &mut Asm, sequences: &Sequences);

    /// Does what the primitive's forms have left undone.
    fn run_primitive(&mut self, host: Host, method: MethodId, id: PrimitiveId, operands: &[Value]) -> Fallible<Reply>;

    /// Answers `Request::Caller`.
    fn inspect_caller(&mut self, host: Host) -> Fallible<Value> {
        Ok(host.program.nil)
    }

    /// The first send, or whatever else was given its return address, has answered.
    fn finished(&mut self, _host: Host, _answer: Value) -> Fallible<Reply> {
        Err(Stop::Exit(0))
    }

    /// The program has failed, or was interrupted. Says whether to drop its stack and make the first send again.
    fn starts_again(&mut self, _error: &Error) -> bool {
        false
    }

    /// A collection has left too little room. Says whether the program may use up what is left.
    fn heap_is_low(&mut self, _host: Host) -> bool {
        false
    }
}
