//! What GDB's thread asks of the program's.

use std::collections::BTreeSet;
use std::ops::Range;

use gdbstub::stub::SingleThreadStopReason;
use gdbstub::target::ext::breakpoints::WatchKind;
use picmode_sim::{Address, CodeNames, Debuggee, Hart, MachineError};

pub type Stop = SingleThreadStopReason<u32>;

pub enum Wish {
    Do(Box<dyn FnOnce(&mut Stopped) + Send>),
    Continue,
    Step,
    Kill,
}

/// Where the program is to stop.
#[derive(Debug, Default)]
pub struct Points {
    /// These replace an instruction while the core runs. For the others it goes step by step.
    pub planted: BTreeSet<Address>,
    pub compared: BTreeSet<Address>,
    pub watched: Vec<(Range<u64>, WatchKind)>,
}

/// A program that stands still.
pub struct Stopped<'a> {
    pub debuggee: &'a mut dyn Debuggee,
    pub points: &'a mut Points,
    pub names: &'a CodeNames,
    /// Once it has been read, which takes the core a program of its own.
    pub hart: Option<Hart>,
}

impl Stopped<'_> {
    pub fn hart(&mut self) -> Result<Hart, MachineError> {
        let hart = self.hart.take().map_or_else(|| self.debuggee.machine().hart(), Ok)?;
        Ok(self.hart.insert(hart).clone())
    }

    pub fn word(&mut self, address: Address) -> Result<u32, MachineError> {
        let mut bytes = [0; 4];
        self.debuggee.machine().read(address, &mut bytes).map(|()| u32::from_le_bytes(bytes))
    }
}
