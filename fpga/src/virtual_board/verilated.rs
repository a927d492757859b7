//! The boundary to a Verilated system in a shared library.
//!
//! Invariant: one list of pins declares both the Rust structure and the C++ one, so their layouts cannot differ.

#![allow(unsafe_code)]

use std::ffi::c_void;

use libloading::Library;
use picmode_sim::Verilator;

use crate::Error;

macro_rules! pins {
    (INPUTS: $($input:ident)*; OUTPUTS: $($output:ident)*;) => {
        /// The system's ports in one cycle.
        #[derive(Default)]
        #[repr(C)]
        pub(super) struct Pins {
            $(pub $input: u32,)*
            $(pub $output: u32,)*
        }

        const SHIM: &str = concat!(
            "#define INPUTS(EACH)", $(" EACH(", stringify!($input), ")",)*
            "\n#define OUTPUTS(EACH)", $(" EACH(", stringify!($output), ")",)*
            "\n", include_str!("shim.cpp")
        );
    };
}

pins! {
    INPUTS: locked uart_rx buttons sdram_dq_in;
    OUTPUTS: uart_tx leds idle sdram_clk sdram_ras_n sdram_cas_n sdram_we_n sdram_ba sdram_a sdram_dqm sdram_dq_out
        sdram_dq_drive;
}

/// The functions of `shim.cpp` in one build.
#[derive(Clone, Copy)]
pub(super) struct Build {
    power_up: unsafe extern "C" fn() -> *mut c_void,
    cycle: unsafe extern "C" fn(*mut c_void, *mut Pins),
    power_down: unsafe extern "C" fn(*mut c_void),
}

impl Build {
    /// Builds the system unless it is cached.
    pub fn of(verilog: &str) -> Result<Build, Error> {
        let path =
            Verilator::library(verilog, "picmode_system", SHIM).map_err(|error| Error::Tool(error.to_string()))?;
        // SAFETY: the file is named by a hash that covers `SHIM`, which gives these functions these types.
        let load = || unsafe {
            // Verilator leaves destructors of thread-local data behind, so its code has to stay.
            let library = Box::leak(Box::new(Library::new(&path)?));
            Ok(Build {
                power_up: *library.get(b"picmode_power_up")?,
                cycle: *library.get(b"picmode_cycle")?,
                power_down: *library.get(b"picmode_power_down")?,
            })
        };
        load().map_err(|error: libloading::Error| Error::Tool(format!("cannot load {}: {error}", path.display())))
    }
}

pub(super) struct System {
    instance: *mut c_void,
    build: Build,
}

impl System {
    pub fn power_up(build: Build) -> System {
        // SAFETY: the function takes nothing.
        System { instance: unsafe { (build.power_up)() }, build }
    }

    /// Finishes a cycle with the inputs in `pins`, and leaves the outputs of the next there.
    #[inline]
    pub fn cycle(&mut self, pins: &mut Pins) {
        // SAFETY: `instance` lives until `drop`, and `Pins` has the layout of its C++ twin.
        unsafe { (self.build.cycle)(self.instance, pins) }
    }
}

impl Drop for System {
    fn drop(&mut self) {
        // SAFETY: `instance` came from `picmode_power_up`, and this is its last use.
        unsafe { (self.build.power_down)(self.instance) }
    }
}
