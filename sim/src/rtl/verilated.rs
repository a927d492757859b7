//! The boundary to a Verilated core in a shared library: the only `unsafe` code in the project.
//!
//! Invariant: one list of ports declares both the Rust structure and the C++ one, so their layouts cannot differ.

#![allow(unsafe_code)]

use std::collections::HashMap;
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};

use libloading::Library;

use super::build::{self, Instrument};
use super::inside::WIRES;
use crate::{Config, MachineError, Options};

macro_rules! ports {
    ($($list:ident: $($port:ident)*;)*) => {
        /// The core's ports in one cycle. Those from `RETIREMENT` on change only in a cycle that reports a step, or while it is halted.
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
        rvfi_mem_wdata pic_in_line pic_slot pic_annulled pic_sent pic_type trap_cause trap_value rvfi_order rvfi_intr
        rvfi_halt rvfi_mode rvfi_ixl;
    HIGH_HALVES: rvfi_order_high;
}

/// The functions of `shim.cpp` in one build.
#[derive(Clone, Copy)]
struct Functions {
    new: unsafe extern "C" fn(*const c_char) -> *mut c_void,
    tick: unsafe extern "C" fn(*mut c_void, *mut Ports) -> *const c_char,
    look: unsafe extern "C" fn(*mut c_void, *mut u32),
    record: unsafe extern "C" fn(*mut c_void, bool, u64),
    flush: unsafe extern "C" fn(*mut c_void) -> c_int,
    delete: unsafe extern "C" fn(*mut c_void),
}

const ASSERT: &str =
    "`define PICMODE_ASSERT(name, holds) always @(posedge clock) if (!holds) $c(`\"throw VL_STRINGIFY(name);`\");\n";

/// What a build is made from.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Source {
    Configured(Config),
    WithAssertions(Config),
    Verilog(String),
}

/// With whether it shows the wires inside.
type Build = (Source, Instrument, bool);

/// The builds that this process has loaded. Finding one on disk takes longer than a short program runs.
static LOADED: LazyLock<Mutex<HashMap<Build, Functions>>> = LazyLock::new(Mutex::default);

impl Functions {
    fn of(key: Build) -> Result<Functions, MachineError> {
        let loaded = || LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&functions) = loaded().get(&key) {
            return Ok(functions);
        }
        let verilog = match &key.0 {
            Source::Verilog(verilog) => Ok(verilog.clone()),
            Source::Configured(config) => picmode_hdl::verilog(config),
            Source::WithAssertions(config) => picmode_hdl::verilog_with_assertions(config),
        };
        let mut verilog = verilog.map_err(|error| MachineError::Tool(error.to_string()))?;
        if verilog.contains("`PICMODE_ASSERT") {
            verilog.insert_str(0, ASSERT);
        }
        let mut shim = SHIM.to_owned();
        if key.2 {
            let keep = |wire| format!("public_flat_rd -module \"picmode_core\" -var \"{wire}\"\n");
            verilog += &format!("\n`verilator_config\n{}", WIRES.map(keep).concat());
            shim = format!("#define INSIDE(EACH){}\n{SHIM}", WIRES.map(|wire| format!(" EACH({wire})")).concat());
        }
        let path = build::library(&verilog, &shim, key.1)?;
        // SAFETY: the library's name is a hash that covers `SHIM`, which defines these functions with these types.
        let load = || unsafe {
            // It is never unloaded: Verilator leaves thread-local destructors behind, and we keep its functions.
            let library = std::mem::ManuallyDrop::new(Library::new(&path)?);
            Ok(Functions {
                new: *library.get(b"picmode_new")?,
                tick: *library.get(b"picmode_tick")?,
                look: *library.get(b"picmode_look")?,
                record: *library.get(b"picmode_record")?,
                flush: *library.get(b"picmode_flush")?,
                delete: *library.get(b"picmode_delete")?,
            })
        };
        let functions = load().map_err(|error: libloading::Error| {
            MachineError::Tool(format!("cannot load {} ({error}); delete it to have it rebuilt", path.display()))
        })?;
        loaded().insert(key, functions);
        Ok(functions)
    }
}

pub(super) struct Verilated {
    core: *mut c_void,
    functions: Functions,
    /// What its instrument writes.
    file: PathBuf,
}

fn unwritable(file: &Path, error: io::Error) -> MachineError {
    MachineError::Trace(io::Error::new(error.kind(), format!("{}: {error}", file.display())))
}

impl Verilated {
    /// Builds the core unless it is cached, and makes an instance with the instrument that `options` ask for.
    pub fn new(source: Source, options: &Options) -> Result<Verilated, MachineError> {
        let (instrument, file) = match (&options.vcd, &options.code_coverage) {
            (Some(file), _) => (Instrument::Waves, file.as_path()),
            (None, Some(file)) => {
                // Verilator aborts the process if it cannot write its counts.
                File::create(file).map_err(|error| unwritable(file, error))?;
                (if options.toggles { Instrument::Toggles } else { Instrument::Lines }, file.as_path())
            }
            (None, None) => (Instrument::None, Path::new("")),
        };
        let name = CString::new(file.as_os_str().as_encoded_bytes()).map_err(|error| unwritable(file, error.into()))?;
        let functions = Functions::of((source, instrument, options.watcher.is_some()))?;
        // SAFETY: `name` is a C string, which the function copies.
        let mut core = Verilated { core: unsafe { (functions.new)(name.as_ptr()) }, functions, file: file.to_owned() };
        core.flush()?;
        Ok(core)
    }

    /// Starts or stops the waves, if there are any.
    pub fn record(&mut self, recording: bool, cycle: u64) {
        // SAFETY: `core` lives until `drop`.
        unsafe { (self.functions.record)(self.core, recording, cycle) }
    }

    /// Ends a cycle with the inputs in `ports`, and leaves the outputs of the next there. An error names an assertion.
    #[inline]
    pub fn tick(&mut self, ports: &mut Ports) -> Result<(), &'static CStr> {
        // SAFETY: `core` lives until `drop`, and `Ports` has the layout of its C++ twin.
        let failed = unsafe { (self.functions.tick)(self.core, ports) };
        // SAFETY: it is a string literal of the library, which is never unloaded.
        if failed.is_null() { Ok(()) } else { Err(unsafe { CStr::from_ptr(failed) }) }
    }

    /// The values of `WIRES`, which are zero unless the core has a watcher.
    pub fn look(&mut self) -> [u32; WIRES.len()] {
        let mut wires = [0; WIRES.len()];
        // SAFETY: `core` lives until `drop`, and the function writes at most a word for each wire.
        unsafe { (self.functions.look)(self.core, wires.as_mut_ptr()) };
        wires
    }

    /// Writes out the waves, if there are any.
    pub fn flush(&mut self) -> Result<(), MachineError> {
        // SAFETY: `core` lives until `drop`.
        match unsafe { (self.functions.flush)(self.core) } {
            0 => Ok(()),
            errno => Err(unwritable(&self.file, io::Error::from_raw_os_error(errno))),
        }
    }
}

impl Drop for Verilated {
    fn drop(&mut self) {
        // SAFETY: `core` came from `picmode_new`, and nothing uses it after this.
        unsafe { (self.functions.delete)(self.core) }
    }
}
