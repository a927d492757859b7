//! The machines that run picmode programs: golden model, Verilator and lockstep.

mod address;
pub mod devices;
mod machine;
mod retired;

pub use address::Address;
pub use machine::{Counters, Event, HardwareCounters, Machine, MachineError};
pub use picmode_hdl::{Config, ConfigError};
pub use retired::{Access, Retired, Slot, Trap};
