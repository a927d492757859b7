//! How Squeak's objects lie in the core's memory, and what the host and the primitives' forms both know of that.
//!
//! An object that has two kinds of contents is a head of fixed size, which points to hidden parts.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use picmode_runtime::abi::{Address, ELEMENTS, Part, Shape, Type, Value, object, parked};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Kind {
    #[default]
    Integer,
    /// This many fields, as in the next two.
    Fixed(usize),
    /// A class. Its type is its own, so a send to it knows what to make.
    Class(usize),
    Process(usize),
    Values,
    /// Fields, and then a pointer to its elements.
    Mixed {
        fields: usize,
        is_weak: bool,
    },
    /// Raw: the tagged number of bytes, and then those.
    Bytes,
    /// The same for words.
    Words,
    Float,
    /// See [`method`].
    Method,
    /// See [`context`], for both.
    Context,
    Block,
    /// This many temporaries; see [`home`].
    Home(usize),
    /// Hidden values that keep nothing alive.
    WeakParts,
}

impl Kind {
    /// The fields that lie in the object itself, and that programs see.
    pub fn fields(self) -> usize {
        match self {
            Kind::Fixed(fields) | Kind::Class(fields) | Kind::Process(fields) | Kind::Mixed { fields, .. } => fields,
            _ => 0,
        }
    }

    pub fn shape(self) -> Shape {
        Shape::Fixed(object::fixed_bytes(match self {
            Kind::Values | Kind::WeakParts => return Shape::Values,
            Kind::Integer | Kind::Bytes | Kind::Words | Kind::Float => return Shape::Raw,
            Kind::Mixed { fields, .. } => fields + 1,
            Kind::Method => method::FIELDS,
            Kind::Context | Kind::Block => context::FIELDS,
            Kind::Home(temporaries) => home::TEMPORARIES + temporaries,
            _ => self.fields(),
        }))
    }
}

pub fn offset(field: usize) -> i32 {
    object::offset(Part::Field(field as u32))
}

/// The offsets in an object of bytes or words.
pub const COUNT: i32 = ELEMENTS;
pub const DATA: i32 = ELEMENTS + 4;

/// The word for the hash is even, and 0 in a new object. Above the hash lie a bit that says that there is one, and the
/// handle: a number by which the host knows a class or a selector wherever it moves.
pub mod hash {
    pub const BITS: i32 = 12;
    pub const IS_SET: u32 = 2 << BITS;
    pub const HANDLE_SHIFT: i32 = BITS + 2;
}

/// The fields of a compiled method.
pub mod method {
    /// The header, then the literals.
    pub const LITERALS: usize = 0;
    pub const BYTES: usize = 1;
    /// Its number from 1 in the mirror, or 0.
    pub const CODE: usize = 2;
    pub const FIELDS: usize = 3;
}

/// The fields of a context of either class. What the image sees of one is its body.
pub mod context {
    /// Where the temporaries are, or `nil` if a method's are in its body.
    pub const HOME: usize = 0;
    /// The number that a non-local return looks for, or 0.
    pub const SERIAL: usize = 1;
    pub const RECEIVER: usize = 2;
    /// A method's is `true` while it has a frame. A block's is `false` until it first runs and `nil` after a run; while
    /// it is `true`, only the host can tell whether the block is running.
    pub const MARK: usize = 3;
    /// The fields and the stack, which are stale while it has a frame. A block has none until the host needs one, and
    /// loses it when it runs.
    pub const BODY: usize = 4;
    pub const FIELDS: usize = 5;
}

/// The fields of a home: the temporaries of an activation that has blocks. Its context is made only on demand.
pub mod home {
    /// That context, or `nil`.
    pub const OWNER: usize = 0;
    /// As [`super::method::CODE`].
    pub const CODE: usize = 1;
    pub const RECEIVER: usize = 2;
    pub const TEMPORARIES: usize = 3;
}

/// The offsets in a stack's record, after the runtime's own.
pub mod stack {
    use super::parked::OWN;

    pub const COUNT: u32 = 32;
    /// While it is parked: its newest home, the answer that it is to get, and its process.
    pub const HOME: i32 = OWN;
    pub const ANSWER: i32 = OWN + 4;
    pub const PROCESS: i32 = OWN + 8;
    pub const LIMIT: i32 = OWN + 12;
    /// The context whose frame is the outermost, or `nil`.
    pub const MARRIED: i32 = OWN + 16;
    /// The context that goes on when the stack is empty, and whether that takes an answer.
    pub const CALLER: i32 = OWN + 20;
    pub const TAKES: i32 = OWN + 24;
}

/// The virtual machine's own variables.
#[derive(Clone, Copy)]
pub enum Global {
    Specials,
    Characters,
    /// The context that the answer of `--eval` returns to.
    Evaluation,
    /// The record of the running stack.
    Stack,
    /// The return address of every outermost frame.
    Base,
    /// The low word of `mtime` at a whole millisecond, and that millisecond.
    ClockCycles,
    ClockMilliseconds,
    /// The first of `ENUMERATIONS` lists of objects, which `nextInstance` and `nextObject` go through.
    Enumerations,
}

pub const ENUMERATIONS: usize = 8;

/// What the loader has found. A type is that of its class's plain instances.
#[derive(Clone, Copy, Default)]
pub struct Known {
    pub globals: Address,
    pub cycles_per_millisecond: u32,
    pub string: Type,
    pub byte_array: Type,
    pub point: Type,
    pub character: Type,
    pub large_positive: Type,
    /// The oldest images do not name it.
    pub large_negative: Option<Type>,
    pub message: Type,
    pub semaphore: Type,
    pub method: Type,
    pub context: Type,
    /// Of the blocks that the host has made or changed, and that have not run since.
    pub block: Type,
    pub parts: Type,
    pub weak_parts: Type,
    pub byte_parts: Type,
}

#[derive(Default)]
pub struct Model {
    pub known: Cell<Known>,
    kinds: RefCell<Vec<Kind>>,
    /// For the type of a class that has made an instance, the type of that.
    pub makes: RefCell<HashMap<Type, Type>>,
    /// For each class, the word that points to it.
    pub class_words: RefCell<Vec<Address>>,
}

impl Model {
    pub fn kind(&self, ty: Type) -> Kind {
        self.kinds.borrow().get(ty.0 as usize).copied().unwrap_or_default()
    }

    pub fn set_kind(&self, ty: Type, kind: Kind) {
        let mut kinds = self.kinds.borrow_mut();
        let length = kinds.len().max(ty.0 as usize + 1);
        kinds.resize(length, Kind::Integer);
        kinds[ty.0 as usize] = kind;
    }

    pub fn types_of(&self, kind: Kind) -> Vec<Type> {
        (0..).zip(&*self.kinds.borrow()).filter(|(_, other)| **other == kind).map(|(ty, _)| Type(ty)).collect()
    }

    pub fn address(&self, global: Global) -> Address {
        self.known.get().globals + 4 * global as u32
    }
}

/// The words of a new object of the shape `Values`.
pub fn values(ty: Type, elements: &[Value]) -> Vec<u32> {
    let mut words = object::array(elements);
    words[0] = ty.0;
    words
}

/// The same for one of bytes or words, which has `count` of them.
pub fn raw(ty: Type, count: usize, bytes: &[u8]) -> Vec<u32> {
    let mut contents = [&Value::small(count as i32).0.to_le_bytes(), bytes].concat();
    contents.resize(contents.len().next_multiple_of(4), 0);
    object::raw(ty, &contents)
}
