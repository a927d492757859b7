//! An image's objects, as a graph that has no addresses.

use picmode_runtime::abi::Value;

pub const VERSION: u32 = 6502;
pub const HEADER_BYTES: usize = 64;

/// Positions in the array of special objects.
pub mod special {
    pub const NIL: usize = 0;
    pub const SCHEDULER: usize = 3;
    pub const SMALL_INTEGER: usize = 5;
    pub const STRING: usize = 6;
    pub const ARRAY: usize = 7;
    pub const FLOAT: usize = 9;
    pub const METHOD_CONTEXT: usize = 10;
    pub const BLOCK_CONTEXT: usize = 11;
    pub const POINT: usize = 12;
    pub const LARGE_POSITIVE: usize = 13;
    pub const DISPLAY: usize = 14;
    pub const MESSAGE: usize = 15;
    pub const COMPILED_METHOD: usize = 16;
    pub const LOW_SPACE_SEMAPHORE: usize = 17;
    pub const SEMAPHORE: usize = 18;
    pub const CHARACTER: usize = 19;
    pub const NOT_UNDERSTOOD: usize = 20;
    pub const CANNOT_RETURN: usize = 21;
    pub const SELECTORS: usize = 23;
    pub const CHARACTERS: usize = 24;
    pub const MUST_BE_BOOLEAN: usize = 25;
    pub const BYTE_ARRAY: usize = 26;
    pub const COMPACT_CLASSES: usize = 28;
    pub const TIMER_SEMAPHORE: usize = 29;
    pub const INTERRUPT_SEMAPHORE: usize = 30;
    /// Every image has those before this one.
    pub const REQUIRED: usize = 31;
    pub const EXTERNAL_OBJECTS: usize = 38;
    pub const FINALISATION_SEMAPHORE: usize = 41;
    pub const LARGE_NEGATIVE: usize = 42;
    pub const ABOUT_TO_RETURN: usize = 48;
}

/// The positions of the fields that a virtual machine knows.
pub mod field {
    pub const VALUE: usize = 1;
    pub const SUPERCLASS: usize = 0;
    pub const METHODS: usize = 1;
    pub const FORMAT: usize = 2;
    pub const READY_LISTS: usize = 0;
    pub const ACTIVE_PROCESS: usize = 1;
    pub const FIRST_LINK: usize = 0;
    pub const LAST_LINK: usize = 1;
    pub const EXCESS_SIGNALS: usize = 2;
    pub const NEXT_LINK: usize = 0;
    pub const SUSPENDED_CONTEXT: usize = 1;
    pub const PRIORITY: usize = 2;
    pub const MY_LIST: usize = 3;
    pub const SENDER: usize = 0;
    pub const PC: usize = 1;
    pub const STACK_POINTER: usize = 2;
    pub const METHOD: usize = 3;
    pub const ARGUMENT_COUNT: usize = 3;
    pub const START_PC: usize = 4;
    pub const RECEIVER: usize = 5;
    pub const HOME: usize = 5;
    /// A context's temporaries and stack follow this many fields.
    pub const CONTEXT: usize = 6;
}

/// What an object holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    Fields,
    Elements,
    WeakElements,
    Words,
    Bytes,
    /// A header and literals, then bytes.
    Method,
}

impl Contents {
    /// From the four bits in an object's header, or in a class's format.
    pub fn of(code: u32) -> Option<Contents> {
        Some(match code {
            0 | 1 => Contents::Fields,
            2 | 3 => Contents::Elements,
            4 => Contents::WeakElements,
            6 => Contents::Words,
            8..12 => Contents::Bytes,
            12..16 => Contents::Method,
            _ => return None,
        })
    }
}

/// What a class says of its instances.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClassFormat(pub i32);

impl ClassFormat {
    pub fn code(self) -> u32 {
        self.0 as u32 >> 7 & 15
    }

    pub fn fields(self) -> usize {
        ((self.0 >> 10 & 0xc0) + (self.0 >> 1 & 0x3f) - 1).max(0) as usize
    }

    /// From 1, or 0 for a class that is not compact.
    pub fn compact_index(self) -> u32 {
        self.0 as u32 >> 11 & 31
    }
}

/// The first word of a compiled method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header(pub i32);

impl Header {
    pub fn primitive(self) -> u32 {
        (self.0 & 0x1ff | self.0 >> 19 & 0x600) as u32
    }

    pub fn literals(self) -> usize {
        (self.0 >> 9 & 0xff) as usize
    }

    pub fn arguments(self) -> usize {
        (self.0 >> 24 & 15) as usize
    }

    /// With the arguments.
    pub fn temporaries(self) -> usize {
        ((self.0 >> 18 & 63) as usize).max(self.arguments())
    }

    /// The room of its contexts, for temporaries and stack.
    pub fn frame(self) -> usize {
        if self.0 >> 17 & 1 == 0 { 16 } else { 56 }
    }

    /// The `pc` of its first bytecode.
    pub fn first_pc(self) -> usize {
        4 * self.literals() + 5
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    pub class: usize,
    pub hash: u32,
    pub contents: Contents,
    /// Small integers, and what [`reference`] makes.
    pub pointers: Vec<Value>,
    /// Words have their low byte first.
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub objects: Vec<Object>,
    pub specials: usize,
    pub window: (u32, u32),
}

pub fn reference(index: usize) -> Value {
    Value((index as u32) << 1 | 1)
}

pub fn index_of(value: Value) -> Option<usize> {
    (value.0 & 1 == 1).then_some(value.0 as usize >> 1)
}

impl Snapshot {
    pub fn object(&self, value: Value) -> Option<&Object> {
        self.objects.get(index_of(value)?)
    }

    pub fn special(&self, position: usize) -> Option<Value> {
        self.objects[self.specials].pointers.get(position).copied()
    }

    pub fn field(&self, object: Value, position: usize) -> Option<Value> {
        self.object(object)?.pointers.get(position).copied()
    }

    /// `None` unless the object can serve as a class.
    pub fn format(&self, class: Value) -> Option<ClassFormat> {
        self.object(class).filter(|it| it.contents == Contents::Fields)?;
        self.field(class, field::FORMAT)?.as_small().map(ClassFormat)
    }

    pub fn active_process(&self) -> Option<Value> {
        self.field(self.field(self.special(special::SCHEDULER)?, field::VALUE)?, field::ACTIVE_PROCESS)
    }
}
