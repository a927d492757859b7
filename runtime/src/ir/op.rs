//! The operations of all three stages, and what passes may assume of each.

use picmode_isa::Op as Machine;

use super::types::Types;
use crate::abi::{Address, Part, Type, object};
use crate::program::{FunctionId, Lookup, Message, MethodId, Relation};
use crate::routines::numbers::operations::{Binary, DoubleOp};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Smalltalk's values: types, tagged integers, arrays.
    High,
    /// Words and addresses, for any core.
    Low,
    /// What this core and dispatch mode will run.
    Machine,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Cond {
    Eq,
    Ne,
    Lt,
    Ge,
    Ltu,
    Geu,
    /// A branch tests one type. Unless that is `nil`, a Boolean or small integers, its operand is no small integer.
    Is(Types),
    /// index, length
    Index,
}

impl From<Relation> for Cond {
    fn from(relation: Relation) -> Cond {
        match relation {
            Relation::Eq => Cond::Eq,
            Relation::Ne => Cond::Ne,
            Relation::Lt => Cond::Lt,
            Relation::Ge => Cond::Ge,
        }
    }
}

/// A word of memory. Different ones never overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Word {
    Field(u32),
    Content,
    Global(Address),
    /// Takes an index from 1 in HIR. Later it takes an offset in bytes, to which this is added.
    Element(i32),
    Capture(u32),
    Length,
    /// The first word of a raw object that is no double.
    Raw,
    /// A double's bits: all of them for the FPU, and without one the low or the high half.
    Double,
    Half(u32),
    /// The 16 bits of a string at an index from 1.
    Character,
    /// A byte at an index from 1, in a raw object whose first word is their number.
    Byte,
}

impl Word {
    pub fn is_mutable(self) -> bool {
        matches!(self, Word::Field(_) | Word::Content | Word::Global(_) | Word::Element(_) | Word::Byte)
    }

    pub fn takes_index(self) -> bool {
        matches!(self, Word::Element(_) | Word::Character | Word::Byte)
    }

    /// Which operand of [`Op::New`] it starts as.
    fn position(self) -> Option<usize> {
        match self {
            Word::Field(index) | Word::Capture(index) => Some(index as usize),
            Word::Content | Word::Length => Some(0),
            Word::Raw | Word::Double => Some(1),
            Word::Half(half) => Some(1 + half as usize),
            Word::Global(_) | Word::Element(_) | Word::Character | Word::Byte => None,
        }
    }

    /// As [`Word::position`], for an object of type `ty`. Code that can never run may ask one for any word.
    pub fn position_in(self, ty: Type) -> Option<usize> {
        self.position().filter(|_| match self {
            Word::Length => true,
            Word::Double | Word::Half(_) => ty == object::types::DOUBLE,
            _ => ty != object::types::DOUBLE && (self == Word::Raw) == object::types::is_raw(ty),
        })
    }

    /// From the object's tagged pointer.
    pub fn offset(self) -> i32 {
        match self {
            Word::Field(index) | Word::Capture(index) => object::offset(Part::Field(index)),
            Word::Content => object::offset(Part::Content),
            Word::Length => object::LENGTH,
            Word::Raw | Word::Double => object::ELEMENTS,
            Word::Half(half) => object::ELEMENTS + 4 * half as i32,
            Word::Element(bytes) => object::ELEMENTS + bytes,
            Word::Character => object::ELEMENTS - 2,
            Word::Byte => object::ELEMENTS + 3,
            Word::Global(_) => 0,
        }
    }
}

/// Splits the operands of [`Op::New`] into the object's words and any original.
pub fn words_and_original<T>(ty: Type, operands: &[T]) -> (&[T], Option<&T>) {
    match operands.split_at_checked(3) {
        Some((words, [original])) if ty == object::types::DOUBLE => (words, Some(original)),
        _ => (operands, None),
    }
}

/// What is called without a send.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direct {
    Function(FunctionId),
    /// A primitive's routine for a type, which may run any Smalltalk.
    Routine(MethodId, Type),
    /// One that may allocate, but changes no variable and makes no code invalid.
    Quiet(MethodId, Type),
    ReturnToHome,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// Passes its operands to the parameters of its one successor.
    Jump,
    /// To the first successor if the condition holds.
    Branch(Cond),
    Return,
    /// Ends a block with `^`: value, home, and two more.
    ReturnToHome,
    Deoptimise,

    /// Deoptimises unless the condition holds.
    Guard(Cond),
    /// Deoptimises if the stack is at its limit.
    Poll,
    Boolean(Cond),
    /// Operands: the object unless it is a global, any index, and for a store the value.
    Load(Word),
    Store(Word),
    /// Takes the words that follow the header. A double may also take an original, which is the result unless it is zero.
    /// A value of the FPU stands for two words, and so is given twice.
    New(Type),
    NewArray,
    /// Gives the number by which blocks know this function's activation. Only the outermost can have a real one.
    OpenHome {
        function: FunctionId,
        outermost: bool,
    },
    /// The same for an activation that is taken over with its home open.
    Home,
    CloseHome,
    Send(Message, Lookup),
    Call(Direct),
    /// Takes and gives halves of doubles.
    Double(DoubleOp),
    Fpu(Machine),
    Alu(Machine),

    /// On small integers. With `checked` it deoptimises on overflow; `natural` says that no operand is negative.
    Integer {
        operation: Binary,
        checked: bool,
        natural: bool,
    },
    /// The first operand is known to be at most the second.
    Assume,
    /// Holds the state before a loop, for the guards that leave the loop.
    Checkpoint,

    /// With a state, it deoptimises for a small integer. Without one its operand is known to be none.
    TypeOf,
    /// Deoptimises on overflow, and for an operand that is no small integer unless `known` says that it is one.
    Sum {
        subtract: bool,
        known: [bool; 2],
    },
    /// Deoptimises unless the second operand is an index within this length of the first. It may give what `Locate` does.
    Bound(Word),

    /// An array plus four bytes for each count of an index that is known to be within it.
    Locate,
    /// A store that needs no write barrier.
    PlainStore(Word),
    AluImmediate(Machine, i32),
    SumImmediate {
        addend: i32,
        known: bool,
    },
}

impl Op {
    pub fn is_legal(&self, stage: Stage) -> bool {
        match self {
            Op::Integer { .. } | Op::Assume | Op::Checkpoint | Op::Guard(Cond::Index) => stage == Stage::High,
            Op::TypeOf | Op::Sum { .. } | Op::Bound(_) => stage >= Stage::Low,
            Op::Locate | Op::PlainStore(_) | Op::AluImmediate(..) | Op::SumImmediate { .. } => stage == Stage::Machine,
            _ => true,
        }
    }

    /// `None` unless it ends a block.
    pub fn successors(&self) -> Option<usize> {
        match self {
            Op::Return | Op::ReturnToHome | Op::Deoptimise => Some(0),
            Op::Jump => Some(1),
            Op::Branch(_) => Some(2),
            _ => None,
        }
    }

    /// Whether it can leave for the copier's code in place of going on.
    pub fn checks(&self) -> bool {
        matches!(
            self,
            Op::Guard(_) | Op::Bound(_) | Op::Integer { checked: true, .. } | Op::Sum { .. } | Op::SumImmediate { .. }
        )
    }

    /// Whether doing it again with the same operands changes nothing and gives the same.
    pub fn is_repeatable(&self) -> bool {
        match self {
            Op::Load(word) => !word.is_mutable(),
            Op::Boolean(_) | Op::Double(_) | Op::Fpu(_) | Op::Alu(_) | Op::AluImmediate(..) => true,
            Op::Integer { .. } | Op::TypeOf => true,
            _ => self.checks(),
        }
    }

    /// Whether doing it again costs no more than loading its result from the frame.
    pub fn is_cheap(&self) -> bool {
        matches!(self, Op::AluImmediate(..) | Op::Alu(Machine::Add | Machine::Sll | Machine::Sra))
    }

    /// Whether it may change any mutable word.
    pub fn runs_smalltalk(&self) -> bool {
        matches!(self, Op::Send(..) | Op::Call(Direct::Function(_) | Direct::Routine(..) | Direct::ReturnToHome))
    }

    /// Whether no register survives it.
    pub fn calls(&self) -> bool {
        matches!(self, Op::Send(..) | Op::Call(_) | Op::Double(_))
    }

    pub fn may_collect(&self) -> bool {
        matches!(self, Op::Send(..) | Op::Call(_) | Op::New(_) | Op::NewArray)
    }
}
