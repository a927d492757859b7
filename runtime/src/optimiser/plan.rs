//! What to compile, and how bold that may be after what its function has been through.

use crate::abi::Type;
use crate::choices::Level;
use crate::feedback::{Feedback, History};
use crate::optimiser::passes::hoist::Guards;
use crate::program::{FunctionId, Index, Program, Variant};

/// After this many failures, code has the paths that have never run too, and after more it guesses no type.
const STOPS_PRUNING: u32 = 12;
const STOPS_GUESSING: u32 = 18;

/// The middle of a function, at which code takes over an activation.
pub struct OsrStart {
    pub at: Index,
    /// For each slot and stack position, the type to expect there.
    pub types: Vec<Option<Type>>,
}

pub struct Plan {
    pub function: FunctionId,
    pub start: Option<OsrStart>,
    pub level: Level,
    pub prunes: bool,
    pub speculates: bool,
    /// Whether the short test of a tag will do, which fails for the lowest integers too.
    pub trusts_floor: bool,
    pub guards: Guards,
    /// The functions whose blocks escape with a `^`, so that each needs a frame of its own.
    pub real_homes: Vec<FunctionId>,
}

impl Plan {
    pub fn new(function: FunctionId, mut start: Option<OsrStart>, level: Level, history: History) -> Plan {
        start.iter_mut().filter(|_| history.early_failures > 0).for_each(|start| start.types.fill(None));
        Plan {
            function,
            start,
            level,
            prunes: history.failures < STOPS_PRUNING,
            speculates: history.failures < STOPS_GUESSING,
            trusts_floor: history.control_failures == 0,
            guards: [Guards::Likely, Guards::Certain, Guards::None][history.early_failures.min(2) as usize],
            real_homes: Vec::new(),
        }
    }
}

pub fn can_optimise(program: &Program, feedback: &Feedback, function: FunctionId) -> bool {
    let is_translated = program[function].code(Variant::Fast).is_some_and(|code| !code.is_too_long());
    is_translated && !feedback.history(function).is_unfit && program[function].analysed(Variant::Fast).1.loops_nest
}
