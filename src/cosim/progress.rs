//! Progress on standard error: one line that is rewritten on a terminal, and a line now and then in a log.

use std::fmt::Display;
use std::io::{IsTerminal, Write, stderr};
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// Takes the cursor to the start of its line, and clears that.
const ERASE: &str = "\r\x1b[K";

pub struct Progress {
    shown: Mutex<Instant>,
    terminal: bool,
}

impl Progress {
    pub fn new() -> Progress {
        Progress { shown: Mutex::new(Instant::now()), terminal: stderr().is_terminal() }
    }

    /// Shows `state`, unless another was shown a moment ago.
    pub fn show(&self, state: impl Display) {
        let pause = Duration::from_millis(if self.terminal { 200 } else { 10_000 });
        if let Ok(mut shown) = self.shown.lock()
            && shown.elapsed() >= pause
        {
            *shown = Instant::now();
            self.announce(state);
        }
    }

    pub fn announce(&self, state: impl Display) {
        let _ = if self.terminal { write!(stderr(), "{ERASE}{state}") } else { writeln!(stderr(), "{state}") };
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.terminal {
            self.announce("");
        }
    }
}
