//! What the copier says of addresses in its code.

use super::state::State;
use crate::program::{FunctionId, GuardId, Index};

/// The start of a copy.
pub struct Copied(pub FunctionId);

/// The instruction that traps when a guard of a fast variant first fails.
pub struct FailedGuard {
    pub function: FunctionId,
    pub guard: GuardId,
    pub state: State,
}

/// A spare word, at which an activation can leave for optimised code. It does nothing, or traps, or jumps there.
pub struct OsrPoint {
    pub function: FunctionId,
    /// 0 at the function's start.
    pub at: Index,
    pub state: State,
}
