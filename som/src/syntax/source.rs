//! A SOM source file, and errors that point into it.
//!
//! A source's text has no byte-order mark and only `\n` line ends, so how a file was saved changes nothing after it.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use picmode_runtime::error::Stop;

use super::ast::Span;

/// The largest source file.
pub const MAX_SOURCE_BYTES: usize = 4 << 20;

#[derive(Clone, Debug)]
pub struct Source {
    path: PathBuf,
    text: String,
    line_starts: Vec<usize>,
    /// As it was saved, as far as it was read.
    saved_bytes: usize,
    /// Otherwise a U+FFFD in the text may stand for other bytes.
    is_utf8: bool,
}

/// A line and a column, both from 1. A column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Source {
    pub fn new(path: impl Into<PathBuf>, text: &str) -> Source {
        let saved_bytes = text.len();
        let text = text.strip_prefix('\u{feff}').unwrap_or(text).replace("\r\n", "\n").replace('\r', "\n");
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Source { path: path.into(), text, line_starts, saved_bytes, is_utf8: true }
    }

    /// Reads no further than it takes to know that the file is too large.
    pub fn read(path: &Path) -> io::Result<Source> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        let source = Source::new(path, &String::from_utf8_lossy(&bytes));
        Ok(Source { saved_bytes: bytes.len(), is_utf8: str::from_utf8(&bytes).is_ok(), ..source })
    }

    pub fn is_too_large(&self) -> bool {
        self.saved_bytes > MAX_SOURCE_BYTES
    }

    /// The offset in `part`, a part of the text, of the first character that could not be decoded.
    pub fn undecoded(&self, part: &str) -> Option<usize> {
        if self.is_utf8 { None } else { part.find(char::REPLACEMENT_CHARACTER) }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Unlike `position`, this takes no longer in a long line.
    pub fn line(&self, offset: u32) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset as usize) as u32
    }

    pub fn position(&self, offset: u32) -> Position {
        let (line, offset) = (self.line(offset) as usize, self.text.floor_char_boundary(offset as usize));
        Position { line, column: self.text[self.line_starts[line - 1]..offset].chars().count() + 1 }
    }
}

/// A fault in a source file. It displays as `file:line:column: message`, then the line with the place marked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SourceError(String);

impl SourceError {
    pub fn new(source: &Source, span: Span, message: impl std::fmt::Display) -> SourceError {
        let Position { line, column } = source.position(span.start);
        let line_start = source.line_starts[line - 1];
        let text = source.text[line_start..].lines().next().unwrap_or("");
        let within = |offset: u32| text.floor_char_boundary((offset as usize).saturating_sub(line_start));
        let marked = AnnotationKind::Primary.span(within(span.start)..within(span.end.max(span.start)));
        let excerpt = annotate_snippets::Group::with_level(Level::ERROR)
            .element(Snippet::source(text).line_start(line).annotation(marked));
        let excerpt = Renderer::plain().render(&[excerpt]);
        SourceError(format!("{}:{line}:{column}: {message}\n{excerpt}", source.path().display()))
    }
}

impl From<SourceError> for Stop {
    fn from(error: SourceError) -> Stop {
        picmode_runtime::Error::Source(error.0).into()
    }
}
