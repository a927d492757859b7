//! Tagged values and the layout of objects. No other file knows an offset.
//!
//! An object's first word is its type. Every later word is a tagged value, unless the type's [`Shape`] is raw.
//! Types are below [`MAX_TYPES`], so the collector can forward an object by storing a pointer over its type.

use std::ops::Range;

use picmode_isa::pic::Type;
use picmode_sim::Address;

/// The integers that fit beside a tag bit.
pub const SMALL_INTEGERS: Range<i32> = -(1 << 30)..1 << 30;

/// An integer shifted left by one, or an object's address plus one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Value(pub u32);

impl Value {
    pub fn small(integer: i32) -> Value {
        debug_assert!(SMALL_INTEGERS.contains(&integer));
        Value((integer << 1) as u32)
    }

    pub fn pointer(address: Address) -> Value {
        Value(address.0 | 1)
    }

    pub fn as_small(self) -> Option<i32> {
        (self.0 & 1 == 0).then_some(self.0 as i32 >> 1)
    }

    /// The address of the word at `offset`, one of this file's constants.
    pub fn at(self, offset: i32) -> Address {
        Address(self.0.wrapping_add_signed(offset))
    }
}

// Offsets from a tagged pointer.
pub const TYPE: i32 = -1;
/// The identity hash, a tagged integer that is 0 until first asked for. Cells have none.
pub const HASH: i32 = 3;
/// Tagged: an array's elements, or the 16-bit units of a raw object. Untagged, the latter is a count of bytes.
pub const LENGTH: i32 = 7;
pub const ELEMENTS: i32 = 11;
/// The same for an index that counts from 1.
pub const FROM_ONE: i32 = ELEMENTS - 4;

/// The highest tagged length. Its bytes still fit a word.
pub const MAX_LENGTH: u32 = (1 << 30) - 2;
/// The raw bytes of a double.
pub const DOUBLE_BYTES: u32 = 8;
pub const CELL_BYTES: u32 = 8;
/// Type and hash.
pub const FIXED_HEADER: u32 = 8;
/// Type, hash and length.
pub const SIZED_HEADER: u32 = 12;
/// `true` lies this many bytes after `false`, as a power of two, so a comparison's bit selects one without a branch.
pub const BOOLEAN_SHIFT: i32 = FIXED_HEADER.ilog2() as i32;

/// A word of an object that bytecode reaches by position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// An instance's field, or a closure's capture.
    Field(u32),
    /// A cell's content.
    Content,
}

pub fn offset(part: Part) -> i32 {
    match part {
        Part::Field(index) => TYPE + (FIXED_HEADER + 4 * index) as i32,
        Part::Content => TYPE + 4,
    }
}

pub fn fixed_bytes(fields: usize) -> u32 {
    FIXED_HEADER + 4 * fields as u32
}

pub const MAX_TYPES: u32 = 1 << 16;

/// The types that exist before any class does. Each class and each block literal gets a further one.
pub mod types {
    use super::Type;

    pub const SMALL_INTEGER: Type = Type::SMALL_INTEGER;
    pub const CELL: Type = Type(1);
    pub const ARRAY: Type = Type(2);
    /// UTF-16 units. `SYMBOL` follows, so one range check accepts both.
    pub const STRING: Type = Type(3);
    pub const SYMBOL: Type = Type(4);
    /// Eight raw bytes.
    pub const DOUBLE: Type = Type(5);
    /// Two's complement, low byte first, in the fewest 64-bit words. Never a value that fits a small integer.
    pub const LARGE_INTEGER: Type = Type(6);
    pub const NIL: Type = Type(7);
    pub const FALSE: Type = Type(8);
    pub const TRUE: Type = Type(9);
    pub const METACLASS: Type = Type(10);

    /// Whether it is one of the three types of number.
    pub fn is_number(ty: Type) -> bool {
        [SMALL_INTEGER, LARGE_INTEGER, DOUBLE].contains(&ty)
    }

    pub fn boolean(truth: bool) -> Type {
        if truth { TRUE } else { FALSE }
    }

    /// Whether the type's shape is [`super::Shape::Raw`].
    pub fn is_raw(ty: Type) -> bool {
        (STRING.0..=LARGE_INTEGER.0).contains(&ty.0)
    }
}

/// How to size and scan the objects of a type.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// This many bytes, all values after the type.
    Fixed(u32),
    /// A length, then that many values.
    Values,
    /// A length, then that many 16-bit units, padded to a word.
    Raw,
}

impl Shape {
    /// The word in the core's table of types.
    pub fn word(self) -> u32 {
        match self {
            Shape::Fixed(bytes) => bytes,
            Shape::Values => 0,
            Shape::Raw => 1,
        }
    }
}

/// The words of a new object with a fixed shape.
pub fn fixed(ty: Type, fields: impl IntoIterator<Item = Value>) -> Vec<u32> {
    [ty.0, 0].into_iter().chain(fields.into_iter().map(|value| value.0)).collect()
}

pub fn array(elements: &[Value]) -> Vec<u32> {
    fixed(types::ARRAY, std::iter::once(Value::small(elements.len() as i32)).chain(elements.iter().copied()))
}

/// `bytes` has an even length.
pub fn raw(ty: Type, bytes: &[u8]) -> Vec<u32> {
    let words = bytes.chunks(4).map(|chunk| chunk.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte)));
    [ty.0, 0, bytes.len() as u32].into_iter().chain(words).collect()
}

pub fn text(ty: Type, units: impl IntoIterator<Item = u16>) -> Vec<u32> {
    raw(ty, &units.into_iter().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
}

/// An integer, given in two's complement with the low byte first and no byte to spare: small, or else an object's words.
pub fn integer(bytes: &[u8]) -> Result<Value, Vec<u32>> {
    let mut wide = bytes.to_vec();
    wide.resize(
        bytes.len().max(1).next_multiple_of(8),
        if bytes.last().is_some_and(|high| *high >= 0x80) { 0xff } else { 0 },
    );
    let small = wide[..].try_into().ok().and_then(|word| i32::try_from(i64::from_le_bytes(word)).ok());
    small
        .filter(|small| SMALL_INTEGERS.contains(small))
        .map(Value::small)
        .ok_or_else(|| raw(types::LARGE_INTEGER, &wide))
}
