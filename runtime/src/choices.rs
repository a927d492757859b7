//! The ways in which the runtime can be asked to work.

/// How a send finds its method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dispatch {
    /// By the core's PIC mode.
    Pic,
    /// By inline caches in plain RV32IM.
    Software,
}

/// How small integers are added and subtracted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    /// By the tagged instructions.
    Tagged,
    /// By plain instructions, with tests of the tags and of overflow.
    Software,
}

/// For each further group of instructions, whether code uses it in place of plain RV32IM.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Groups<T = bool> {
    /// Sends as the optimiser's guards of types. The other groups need Xcheck.
    pub guards: T,
    /// The tagged branches.
    pub compare: T,
    pub index: T,
    /// `swb`.
    pub barrier: T,
    /// `enter` and `leave`.
    pub frames: T,
}

/// How the copier arranges a function's code. `docs/runtime.md` describes each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// All at once, at its first call.
    #[default]
    Method,
    /// Each basic block when it is first reached.
    Block,
    /// As `Block`, and then blocks that lead on to each other are copied again, side by side.
    Merge,
    /// As `Block`, and then a block that a counter finds hot is copied again with its neighbours.
    Profile,
}

/// When and how an activation of the copier's code gets its frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Framing {
    /// At its start, with the receiver and the arguments.
    Eager,
    /// On the first path that needs one.
    #[default]
    Lazy,
    /// As `Eager`, and from the second call on its local variables are copied from a template.
    Cloned,
}

/// Whether functions are optimised after they are copied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Jit {
    Off,
    /// When timer samples say that it will pay.
    #[default]
    Adaptive,
    /// At the second call, turn of a loop or return, while the core waits.
    Eager,
}

/// Where an activation may move to optimised code. Each allows those before it too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Replace {
    AtCall,
    AtReturn,
    /// At the head of a loop.
    #[default]
    Preemptive,
}

/// How hard the optimiser works.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Inlines blocks and the shortest methods, and drops the objects and checks that this makes needless.
    One,
    Two,
}

impl std::fmt::Display for Level {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (*self as u8 + 1).fmt(f)
    }
}
