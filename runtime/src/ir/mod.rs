//! One control-flow graph in SSA form serves HIR, LIR and MIR, which differ in the operations that they allow.
//!
//! Invariants: a block comes after its predecessors, but for the back edges of loops. A loop's header has one other
//! predecessor. Only a jump leads to a block with parameters or with several predecessors. Constants belong to no block.

pub mod arithmetic;
mod builder;
pub mod doubles;
mod facts;
mod flow;
mod graph;
mod op;
mod print;
mod state;
mod types;
mod value;
mod verify;

pub use builder::{Answers, CallSite, GraphBuilder, Path};
pub use facts::{Fact, Facts};
pub use flow::{Flow, Loop};
pub use graph::{Block, BlockId, Graph, Inst, Kind, Location, Placement};
pub use op::{Cond, Direct, Op, Stage, Word, words_and_original};
pub use picmode_isa::Op as Machine;
pub use state::{Cause, Frame, State};
pub use types::Types;
pub use value::{Value, Values};
pub use verify::verify;
