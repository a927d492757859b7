//! `run --gdb`. `docs/debugging.md` describes it.
//!
//! The protocol has a thread of its own, which asks the thread that runs the program to do all that touches the machine.

mod control;
mod monitor;
mod registers;
mod stub;
mod wishes;

use std::net::{Ipv4Addr, TcpListener};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, mpsc};

use picmode_sim::{Config, Options};

pub use self::control::Control;
use self::stub::Stub;
use crate::console::say;
use crate::failure::Failure;

/// Listens on the loopback address, since GDB's protocol has no authentication. A board has no `instruments`.
pub fn listen(
    port: u16,
    config: &Config,
    instruments: &mut Options,
    is_board: bool,
    quit: Arc<AtomicBool>,
) -> Result<Control, Failure> {
    let refused = |error| Failure::usage(format_args!("cannot listen for GDB on port {port}: {error}"));
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(refused)?;
    say(format_args!("waiting for GDB: target remote {}", listener.local_addr().map_err(refused)?));
    let ((wishes, wished), (stops, stopped), interrupt) =
        (mpsc::channel(), mpsc::channel(), Arc::<AtomicBool>::default());
    let stub = Stub { config: config.clone(), wishes, stopped, interrupt: interrupt.clone(), can_watch: !is_board };
    std::thread::spawn(move || stub.serve(listener));
    Ok(Control::new(wished, stops, [interrupt, quit], instruments))
}
