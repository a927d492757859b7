//! The program's standard error, which it shares with the runtime's reports and with the caller's.

use std::io::{self, Write};

/// Knows whether the program has left a line unfinished.
pub(in crate::vm) struct ErrorStream<'a> {
    stream: &'a mut dyn Write,
    in_line: bool,
}

impl<'a> ErrorStream<'a> {
    pub fn new(stream: &'a mut dyn Write) -> ErrorStream<'a> {
        ErrorStream { stream, in_line: false }
    }

    /// Prints the program's own text.
    pub fn print(&mut self, text: &str) -> io::Result<()> {
        self.in_line = text.chars().last().map_or(self.in_line, |last| last != '\n');
        self.stream.write_all(text.as_bytes())
    }

    pub fn end_line(&mut self) -> io::Result<()> {
        if self.in_line { self.print("\n") } else { Ok(()) }
    }

    /// Prints the runtime's text, on lines of its own.
    pub fn report(&mut self, text: &str) -> io::Result<()> {
        self.end_line()?;
        self.print(&format!("{text}\n"))
    }
}
