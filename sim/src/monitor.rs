//! What every engine does around its core: feed the observer, watch `tohost`, raise scheduled interrupts and notice a
//! trap handler that cannot start.

use crate::devices::Devices;
use crate::{Address, CodeNames, Event, MachineError, Observer, Options, Retired, Trap};

pub(crate) struct Monitor {
    pub names: CodeNames,
    observer: Option<Observer>,
    tohost: Option<Address>,
    /// Latest first.
    interrupts: Vec<u64>,
    /// The last trap, and the number of instructions that had retired before it.
    last_trap: Option<(u64, Address, Trap)>,
}

impl Monitor {
    /// Takes its part of `options`.
    pub fn new(options: &mut Options) -> Monitor {
        let mut interrupts = std::mem::take(&mut options.interrupts);
        interrupts.sort_unstable_by(|a, b| b.cmp(a));
        Monitor {
            names: options.names.clone(),
            observer: options.observer.take(),
            tohost: options.tohost.take(),
            interrupts,
            last_trap: None,
        }
    }

    /// Whether [`Monitor::see`] does anything.
    #[inline]
    pub fn wants_steps(&self) -> bool {
        self.observer.is_some() || self.tohost.is_some()
    }

    pub fn see(&mut self, cycle: u64, step: &Retired, devices: &mut Devices) -> Result<(), MachineError> {
        if let Some(access) = step.access
            && access.store
            && Some(access.address) == self.tohost
            && access.data != 0
        {
            let value = access.data;
            devices.events.push_back(if value & 1 != 0 { Event::Exit(value >> 1) } else { Event::HostCall(value) });
        }
        self.observer.as_mut().map_or(Ok(()), |observer| observer(cycle, step).map_err(MachineError::Trace))
    }

    /// Raises the interrupts that are due, and gives the cycle of the next one.
    pub fn raise_interrupts(&mut self, clock: u64, devices: &mut Devices) -> u64 {
        while self.interrupts.pop_if(|cycle| *cycle <= clock).is_some() {
            devices.external = true;
        }
        self.interrupts.last().copied().unwrap_or(u64::MAX)
    }

    /// Notes a trap at `pc`. If nothing has retired since the last one, `pc` is the handler and will trap for ever.
    pub fn trapped(&mut self, instructions: u64, pc: Address, trap: Trap) -> Result<(), MachineError> {
        match self.last_trap {
            Some((before, origin, trap)) if before == instructions => {
                Err(MachineError::UnhandledTrap { pc: origin, trap, handler: pc })
            }
            _ => {
                self.last_trap = Some((instructions, pc, trap));
                Ok(())
            }
        }
    }

    /// The host moves the PC, so the next instruction is no handler's first, and an ended program may run again.
    pub fn jump(&mut self, pc: Address, devices: &mut Devices) -> Result<(), MachineError> {
        if !pc.0.is_multiple_of(4) {
            return Err(MachineError::MisalignedJump(pc));
        }
        self.forget_trap();
        devices.forget_exit();
        Ok(())
    }

    pub fn forget_trap(&mut self) {
        self.last_trap = None;
    }
}
