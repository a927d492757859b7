//! What the command says on standard error.

use std::fmt::Display;
use std::io::Write;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// Prints a line on standard error. If that is closed, there is nowhere left to complain.
pub fn say(message: impl Display) {
    let _ = writeln!(std::io::stderr(), "{message}");
}

/// Does `work`, and explains the wait if there is one.
pub fn while_building<T>(what: &'static str, work: impl FnOnce() -> T) -> T {
    let (_done, waiting) = mpsc::channel::<()>();
    std::thread::spawn(move || {
        if waiting.recv_timeout(Duration::from_secs(2)) == Err(RecvTimeoutError::Timeout) {
            say(format_args!("building {what} with Verilator, once for this configuration"));
        }
    });
    work()
}
