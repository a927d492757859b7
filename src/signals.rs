//! Ctrl-C and `kill` during a run. The first asks the run to stop; a later one ends the process where it stands.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use crate::failure::Failure;

/// `timeout` signals both its child and its group, which is one request.
const SAME_REQUEST: Duration = Duration::from_secs(1);

#[derive(Clone, Default)]
pub struct Watch {
    pub flag: Arc<AtomicBool>,
    first: Arc<Mutex<Option<(i32, Instant)>>>,
}

impl Watch {
    pub fn start(&self) -> Result<(), Failure> {
        let refused = |error| Failure::usage(format_args!("cannot watch for Ctrl-C: {error}"));
        let (mut signals, watch) = (Signals::new([SIGINT, SIGTERM]).map_err(refused)?, self.clone());
        std::thread::spawn(move || {
            for signal in &mut signals {
                let (_, first) = *watch.first().get_or_insert((signal, Instant::now()));
                if first.elapsed() > SAME_REQUEST {
                    watch.pass_on();
                }
                watch.flag.store(true, Ordering::Relaxed);
            }
        });
        Ok(())
    }

    fn first(&self) -> MutexGuard<'_, Option<(i32, Instant)>> {
        self.first.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Lets the run go on if it was Ctrl-C that came, and says so.
    pub fn forget_ctrl_c(&self) -> bool {
        self.first()
            .take_if(|(signal, _)| *signal == SIGINT)
            .inspect(|_| self.flag.store(false, Ordering::Relaxed))
            .is_some()
    }

    /// What a shell will report, if a signal has come.
    pub fn status(&self) -> Option<u8> {
        self.first().map(|(signal, _)| 128 + signal as u8)
    }

    /// Ends the process by the signal that has come, if one has, so that a script which started it stops too.
    pub fn pass_on(&self) {
        if let Some((signal, _)) = *self.first() {
            let _ = emulate_default_handler(signal);
        }
    }
}
