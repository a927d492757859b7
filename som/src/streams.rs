//! The program's standard output and standard error. It shares the second with the runtime's reports and the caller's.

use std::io::{self, Write};

const HIGH_SURROGATES: std::ops::Range<u16> = 0xd800..0xdc00;

pub struct Stream<'a> {
    stream: &'a mut dyn Write,
    /// Whether the program has left a line unfinished.
    is_unfinished: bool,
    /// The first half of a pair, whose second may be printed next.
    half: Option<u16>,
}

impl<'a> Stream<'a> {
    pub fn new(stream: &'a mut dyn Write) -> Stream<'a> {
        Stream { stream, is_unfinished: false, half: None }
    }

    /// Prints the program's own text.
    pub fn print(&mut self, units: impl IntoIterator<Item = u16>) -> io::Result<()> {
        let mut units: Vec<u16> = self.half.into_iter().chain(units).collect();
        self.half = units.pop_if(|last| HIGH_SURROGATES.contains(last));
        self.write(&units)
    }

    fn write(&mut self, units: &[u16]) -> io::Result<()> {
        self.is_unfinished = units.last().map_or(self.is_unfinished, |&last| last != b'\n'.into());
        self.stream.write_all(String::from_utf16_lossy(units).as_bytes())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        let half = self.half.take();
        self.write(half.as_slice())?;
        self.stream.flush()
    }

    pub fn end_line(&mut self) -> io::Result<()> {
        if self.is_unfinished || self.half.is_some() { self.print("\n".encode_utf16()) } else { Ok(()) }
    }

    /// Prints the runtime's text, on lines of its own.
    pub fn report(&mut self, text: &str) -> io::Result<()> {
        self.end_line()?;
        self.print(format!("{text}\n").encode_utf16())
    }
}
