//! What a run of SOM is given besides the runtime's options.

use std::path::PathBuf;

#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// Statements that take the program's place. What they answer is printed.
    pub eval: Option<String>,
    /// The same for each line of the terminal, with an error ending only that line.
    pub is_interactive: bool,
    /// Further folders in which it may write.
    pub writable: Vec<PathBuf>,
}
