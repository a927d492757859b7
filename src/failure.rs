//! Why the command ends early, and with which exit status.

use std::fmt::Display;
use std::io;
use std::path::Path;

use picmode_runtime::Error;
use picmode_sim::MachineError;

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    /// An error in the program's source, or while it ran.
    Program = 1,
    /// Wrong usage, or a missing tool.
    Usage = 2,
    Divergence = 3,
    Limit = 4,
    /// What a shell reports for a command that Ctrl-C ended.
    Interrupted = 130,
    /// What a shell reports for a command that `SIGPIPE` ended.
    ClosedPipe = 141,
}

pub struct Failure {
    pub status: Status,
    message: String,
}

impl Failure {
    pub fn new(status: Status, message: impl Display) -> Failure {
        Failure { status, message: message.to_string() }
    }

    pub fn usage(message: impl Display) -> Failure {
        Failure::new(Status::Usage, message)
    }

    pub fn unwritable(path: &Path, error: io::Error) -> Failure {
        Failure::usage(format_args!("cannot write {}: {error}", path.display()))
    }

    /// Standard output could not be written.
    pub fn output(error: io::Error) -> Failure {
        let status = if error.kind() == io::ErrorKind::BrokenPipe { Status::ClosedPipe } else { Status::Usage };
        Failure::new(status, format_args!("cannot write to standard output: {error}"))
    }

    /// Prints the message, and gives the exit status. A reader that has seen enough needs no message.
    pub fn report(self) -> u8 {
        if self.status != Status::ClosedPipe {
            let prefix = if self.message.starts_with("error") { "" } else { "error: " };
            crate::console::say(format_args!("{prefix}{}", self.message.trim_end()));
        }
        self.status as u8
    }
}

impl From<MachineError> for Failure {
    fn from(error: MachineError) -> Failure {
        let status = match error {
            MachineError::Divergence(_) => Status::Divergence,
            MachineError::Tool(_) | MachineError::Link(_) | MachineError::Config(_) | MachineError::Trace(_) => {
                Status::Usage
            }
            MachineError::Killed => Status::Interrupted,
            _ => Status::Program,
        };
        Failure::new(status, error)
    }
}

impl From<picmode_bare::Error> for Failure {
    fn from(error: picmode_bare::Error) -> Failure {
        match error {
            picmode_bare::Error::Usage(_) => Failure::usage(error),
            picmode_bare::Error::Program(_) => Failure::new(Status::Program, error),
            picmode_bare::Error::Interrupted(_) => Failure::new(Status::Interrupted, error),
            picmode_bare::Error::Run(error) => error.into(),
        }
    }
}

impl From<picmode_fpga::Error> for Failure {
    fn from(error: picmode_fpga::Error) -> Failure {
        let status = match error {
            picmode_fpga::Error::Design(_) => Status::Program,
            picmode_fpga::Error::Violation(_) => Status::Divergence,
            _ => Status::Usage,
        };
        Failure::new(status, error)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        match error {
            Error::Machine(error) => error.into(),
            Error::Output(error) => Failure::output(error),
            Error::Limit(_) => Failure::new(Status::Limit, error),
            Error::Interrupted(_) => Failure::new(Status::Interrupted, error),
            Error::Unwritable { path, source } => Failure::unwritable(&path, source),
            Error::Missing(_) | Error::Unreadable { .. } | Error::Unsupported(_) => Failure::usage(error),
            _ => Failure::new(Status::Program, error),
        }
    }
}
