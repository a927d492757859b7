//! A program in no language in particular: classes that can change, methods in one bytecode, globals and constants.

pub mod analysis;
mod bytecode;
mod changes;
mod entities;
mod ids;
mod numbering;
mod print;
mod tables;

pub use analysis::Analysis;
pub use bytecode::{
    Bytecode, Counter, Guard, GuardId, Index, MAX_ARGUMENTS, Message, Op, Relation, Slot, Special, Variant,
};
pub use changes::{Assumption, Change};
pub use entities::{
    Callee, Capture, Class, Constant, Function, Global, Implementation, Lookup, Method, Origin, Position,
};
pub use ids::{ClassId, FunctionId, GlobalId, MethodId, PrimitiveId};
pub use tables::Program;
