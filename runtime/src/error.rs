//! The ways in which a run can fail.

use std::fmt;
use std::path::PathBuf;

use picmode_isa::EncodeError;
use picmode_sim::MachineError;

/// Why a program did not reach its end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Something that the program needs is not valid in its language. The text names the place.
    #[error("{0}")]
    Source(String),
    /// The program itself cannot be found. The text says where it was sought.
    #[error("{0}")]
    Missing(String),
    #[error("cannot read {}: {source}", path.display())]
    Unreadable { path: PathBuf, source: std::io::Error },
    /// The optimiser's log or dump.
    #[error("cannot write {}: {source}", path.display())]
    Unwritable { path: PathBuf, source: std::io::Error },
    /// The flag of the `Interruption` was set.
    #[error("interrupted\n{0}")]
    Interrupted(StackTrace),
    /// The program misused a primitive, or ran out of stack or heap.
    #[error("{message}\n{backtrace}")]
    Runtime { message: String, backtrace: StackTrace },
    /// The cycle limit was reached, or one of the runtime's own regions is full.
    #[error("{0}")]
    Limit(String),
    /// The machine, the options or a replaced library class is not one that the runtime can work with.
    #[error("{0}")]
    Unsupported(String),
    #[error("cannot write the program's output: {0}")]
    Output(std::io::Error),
    #[error(transparent)]
    Machine(#[from] MachineError),
}

/// Why the host does not simply let the core go on.
#[derive(Debug)]
pub enum Stop {
    Exit(i32),
    /// A run-time error in the program, which still lacks its backtrace.
    Fail(String),
    /// A request wants a collection that leaves this many bytes, and is then made again.
    NeedHeap(u32),
    /// The code cache is full. What has been done so far can be done again once there is room.
    NoRoom(Box<Error>),
    Error(Box<Error>),
}

pub type Fallible<T> = Result<T, Stop>;

pub fn fail<T>(message: impl Into<String>) -> Fallible<T> {
    Err(Stop::Fail(message.into()))
}

/// For work that can be left undone: `None` if there was no room for it.
pub fn if_room<T>(result: Fallible<T>) -> Fallible<Option<T>> {
    if let Err(Stop::NoRoom(_)) = result { Ok(None) } else { result.map(Some) }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Stop {
        Stop::Error(Box::new(error))
    }
}

impl From<MachineError> for Stop {
    fn from(error: MachineError) -> Stop {
        Error::from(error).into()
    }
}

impl From<EncodeError> for Stop {
    fn from(error: EncodeError) -> Stop {
        Stop::NoRoom(Box::new(Error::Limit(format!("code does not fit the code cache: {error}"))))
    }
}

/// A method or block that has not returned.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Activation {
    /// As in `Array>>at:`.
    pub method: String,
    /// Whether this is a block written in that method.
    pub in_block: bool,
    pub file: PathBuf,
    pub line: u32,
}

impl fmt::Display for Activation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Activation { method, in_block, file, line } = self;
        write!(f, "{}{method} ({}:{line})", if *in_block { "a block in " } else { "" }, file.display())
    }
}

/// The Smalltalk stack. It displays one activation a line, without the middle of a deep stack.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StackTrace {
    /// The innermost first.
    pub activations: Vec<Activation>,
}

impl fmt::Display for StackTrace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN_AT_EACH_END: usize = 15;
        let line = |activation: &Activation| format!("  at {activation}");
        let (inner, rest) = self.activations.split_at(SHOWN_AT_EACH_END.min(self.activations.len()));
        let (hidden, outer) = rest.split_at(rest.len().saturating_sub(SHOWN_AT_EACH_END));
        let gap = (!hidden.is_empty()).then(|| format!("  ... {} more", hidden.len()));
        f.write_str(&inner.iter().map(line).chain(gap).chain(outer.iter().map(line)).collect::<Vec<_>>().join("\n"))
    }
}
