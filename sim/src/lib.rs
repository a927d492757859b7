//! The machines that run picmode programs: golden model, Verilator and lockstep.

mod address;
mod board;
mod debugger;
pub mod devices;
mod engine;
mod hart;
mod machine;
mod model;
mod monitor;
mod names;
mod options;
mod retired;
mod rtl;
mod snapshot;
mod stages;

pub use address::Address;
pub use debugger::{Debuggee, Debugger};
pub use engine::Engine;
pub use hart::Hart;
pub use machine::{Counters, Event, HardwareCounters, Machine, MachineError};
pub use model::Model;
pub use names::CodeNames;
pub use options::{Activity, Observer, Options, Probe};
pub use picmode_hdl::{Config, ConfigError, Region};
pub use retired::{Access, Computed, Retired, Slot, Trap};
pub use rtl::Verilator;
pub use snapshot::Snapshot;
pub use stages::{Bus, Cycle, Occupant, Watcher};
