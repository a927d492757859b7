//! How a debugger comes between a machine and whatever runs a program on it.

use std::fmt::Debug;

use crate::{Event, Hart, Machine, MachineError};

/// A machine, and what the host knows of its program.
pub trait Debuggee {
    fn machine(&mut self) -> &mut dyn Machine;

    /// The activations of a language whose frames only the host can read.
    fn backtrace(&mut self, _hart: &Hart) -> Option<String> {
        None
    }
}

pub trait Debugger: Debug {
    /// Takes the place of [`Machine::run`]. It may return [`Event::Budget`] early.
    fn run(&self, debuggee: &mut dyn Debuggee, budget: u64) -> Result<Event, MachineError>;
}
