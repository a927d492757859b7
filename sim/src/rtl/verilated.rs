//! The boundary to a Verilated core in a shared library: the only `unsafe` code in the project.
//!
//! Invariant: one list of ports declares both the Rust structure and the C++ one, so their layouts cannot differ.

#![allow(unsafe_code)]

use std::ffi::{CString, c_char, c_int, c_void};
use std::io;
use std::path::Path;

use libloading::Library;

use super::build;
use crate::MachineError;

macro_rules! ports {
    ($($list:ident: $($port:ident)*;)*) => {
        /// The core's ports in one cycle. Those of `RETIREMENT` change only in a cycle that reports a step.
        #[derive(Default)]
        #[repr(C)]
        pub(super) struct Ports {
            $($(pub $port: u32,)*)*
        }

        const SHIM: &str = concat!(
            $("#define ", stringify!($list), "(EACH)", $(" EACH(", stringify!($port), ")",)* "\n",)*
            include_str!("shim.cpp")
        );
    };
}

ports! {
    INPUTS: reset timer_interrupt external_interrupt halt debug_evict debug_jump debug_address wb_ack wb_err wb_dat_r;
    OUTPUTS: halted debug_ready wb_cyc wb_stb wb_we wb_adr wb_sel wb_dat_w wb_cti wb_bte events rvfi_valid
        interrupt_taken;
    RETIREMENT: rvfi_insn rvfi_trap rvfi_rs1_addr rvfi_rs2_addr rvfi_rs1_rdata rvfi_rs2_rdata rvfi_rd_addr
        rvfi_rd_wdata rvfi_pc_rdata rvfi_pc_wdata rvfi_mem_addr rvfi_mem_rmask rvfi_mem_wmask rvfi_mem_rdata
        rvfi_mem_wdata pic_in_line pic_slot pic_annulled pic_sent pic_type trap_cause trap_value;
}

pub(super) struct Verilated {
    core: *mut c_void,
    tick: unsafe extern "C" fn(*mut c_void, *mut Ports),
    flush: unsafe extern "C" fn(*mut c_void) -> c_int,
    delete: unsafe extern "C" fn(*mut c_void),
}

impl Verilated {
    /// Builds `verilog` unless it is cached, and makes an instance that writes its waves to `vcd`.
    pub fn new(verilog: &str, vcd: Option<&Path>) -> Result<Verilated, MachineError> {
        let path = build::library(verilog, SHIM, vcd.is_some())?;
        let vcd = CString::new(vcd.map_or(&[][..], |path| path.as_os_str().as_encoded_bytes()))
            .map_err(|error| MachineError::Trace(error.into()))?;
        // SAFETY: the library's name is a hash that covers `SHIM`, which defines these functions with these types.
        let load = || unsafe {
            // It is never unloaded: Verilator leaves thread-local destructors behind, and we keep its functions.
            let library = std::mem::ManuallyDrop::new(Library::new(&path)?);
            let new = *library.get::<unsafe extern "C" fn(*const c_char) -> *mut c_void>(b"picmode_new")?;
            let tick = *library.get(b"picmode_tick")?;
            let flush = *library.get(b"picmode_flush")?;
            let delete = *library.get(b"picmode_delete")?;
            Ok(Verilated { core: new(vcd.as_ptr()), tick, flush, delete })
        };
        let mut core = load().map_err(|error: libloading::Error| {
            MachineError::Tool(format!("cannot load {} ({error}); delete it to have it rebuilt", path.display()))
        })?;
        core.flush()?;
        Ok(core)
    }

    /// Ends a cycle with the inputs in `ports`, and leaves the outputs of the next there.
    #[inline]
    pub fn tick(&mut self, ports: &mut Ports) {
        // SAFETY: `core` lives until `drop`, and `Ports` has the layout of its C++ twin.
        unsafe { (self.tick)(self.core, ports) }
    }

    /// Writes out the waves, if there are any.
    pub fn flush(&mut self) -> Result<(), MachineError> {
        // SAFETY: `core` lives until `drop`.
        match unsafe { (self.flush)(self.core) } {
            0 => Ok(()),
            errno => Err(MachineError::Trace(io::Error::from_raw_os_error(errno))),
        }
    }
}

impl Drop for Verilated {
    fn drop(&mut self) {
        // SAFETY: `core` came from `picmode_new`, and nothing uses it after this.
        unsafe { (self.delete)(self.core) }
    }
}
