//! A program's standard input.

use std::fmt::Debug;
use std::io;

/// A wait ends early, with no input, once the run has been interrupted.
pub trait Terminal: Debug {
    /// Waits for a line, and gives at most `most` bytes of it, its end included. At the end of the input it gives none.
    fn read_line(&self, most: usize) -> io::Result<Vec<u8>>;

    /// Asks the user for a line, which can be edited on a terminal. `None` at the end of the input.
    fn prompt(&self, prompt: &str) -> io::Result<Option<String>>;

    /// The next character, if one has been typed.
    fn read_key(&self) -> io::Result<Option<char>>;

    /// While this is on, keys come without Enter and are not shown. It goes off when the run ends.
    fn take_keys(&self, on: bool) -> io::Result<()>;

    /// Ctrl-C has ended what the user had asked for, and is not to end the run. Says whether it was Ctrl-C.
    fn forget_interruption(&self) -> bool;
}
