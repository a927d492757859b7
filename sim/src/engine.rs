//! The choice between the machines.

use crate::rtl::Rtl;
use crate::{Config, Machine, MachineError, Model, Options};

/// What executes a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// The Verilog, with every step checked against the golden model.
    Lockstep,
    /// The Verilog alone.
    Rtl,
    /// The golden model alone.
    Model,
}

impl Engine {
    /// Makes a machine. The first one of each configuration on the Verilog takes some seconds to build.
    pub fn machine(self, config: &Config, options: Options) -> Result<Box<dyn Machine>, MachineError> {
        Ok(match self {
            Engine::Model => Box::new(Model::with_options(config, options)?),
            Engine::Rtl | Engine::Lockstep => Box::new(Rtl::new(config, options, self == Engine::Lockstep)?),
        })
    }
}
