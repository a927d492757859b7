//! The text assembler, which `docs/assembler.md` describes.
//!
//! The source is cut into statements, which are sorted by section and then run twice: once to place them, and once,
//! with every label known, to make their bytes. Invariant: a statement has the same size in both passes.

mod directive;
mod expression;
mod instruction;
mod lexer;
mod statement;

use std::collections::{BTreeMap, HashMap, HashSet};

use self::directive::Line;
use self::statement::{Kind, Source, Statement};

/// The largest image, which keeps a mistyped size from filling the host's memory.
const MAX_BYTES: usize = 256 << 20;

/// An assembled program: one block of memory.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Program {
    /// The address of the first byte.
    pub origin: u32,
    pub bytes: Vec<u8>,
    /// The named labels and constants.
    pub symbols: BTreeMap<String, u32>,
}

impl Program {
    pub fn symbol(&self, name: &str) -> Option<u32> {
        self.symbols.get(name).copied()
    }

    /// Where the program starts: at `_start`, or else at its first byte.
    pub fn entry(&self) -> u32 {
        self.symbol("_start").unwrap_or(self.origin)
    }
}

/// A mistake in assembly text. It prints with its source line, and a caret under the place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}:{line}:{column}: {message}\n{text}\n{}^", self.indent())]
#[non_exhaustive]
pub struct AssembleError {
    pub file: String,
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    pub message: String,
    /// The source line.
    pub text: String,
}

impl AssembleError {
    fn indent(&self) -> String {
        self.text.chars().take(self.column - 1).map(|c| if c == '\t' { c } else { ' ' }).collect()
    }
}

/// A mistake at a byte offset of the source.
struct Problem {
    at: usize,
    message: String,
}

type Result<T, E = Problem> = std::result::Result<T, E>;

fn problem<T>(at: usize, message: impl Into<String>) -> Result<T> {
    Err(Problem { at, message: message.into() })
}

/// Assembles `text` for the address `origin`. Errors call it `file`.
pub fn assemble(file: &str, text: &str, origin: u32) -> Result<Program, AssembleError> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let assembled = lexer::tokens(text).and_then(|tokens| Assembler::new(&Source::parse(&tokens)?, origin).run());
    assembled.map_err(|Problem { at, message }| {
        let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        AssembleError {
            file: file.to_owned(),
            line: text[..start].lines().count() + 1,
            column: text[start..at].trim_end_matches('\r').chars().count() + 1,
            message,
            text: text[start..].lines().next().unwrap_or_default().to_owned(),
        }
    })
}

struct Assembler<'a> {
    source: &'a Source<'a>,
    origin: u32,
    /// Whether this is the second pass.
    placed: bool,
    bytes: Vec<u8>,
    /// The address of each statement that a pass has reached.
    places: Vec<Option<u32>>,
    /// The constants evaluated so far, by statement. The first pass keeps an unknown one for one statement only.
    constants: HashMap<usize, Option<i64>>,
    unknown_constants: Vec<usize>,
    /// The tokens read for constants that turned out to be unknown.
    wasted: usize,
    /// The `li` statements whose value the first pass did not know, and which therefore take two instructions.
    long_loads: HashSet<usize>,
    /// The line being assembled.
    line: Option<Line>,
    /// The finished lines that belong in the table.
    lines: Vec<Line>,
    /// The table's offset in `bytes`, and its number of entries.
    table: Option<(usize, u32)>,
}

impl<'a> Assembler<'a> {
    fn new(source: &'a Source<'a>, origin: u32) -> Assembler<'a> {
        Assembler {
            source,
            origin,
            placed: false,
            bytes: Vec::new(),
            places: vec![None; source.statements.len()],
            constants: HashMap::new(),
            unknown_constants: Vec::new(),
            wasted: 0,
            long_loads: HashSet::new(),
            line: None,
            lines: Vec::new(),
            table: None,
        }
    }

    fn run(mut self) -> Result<Program> {
        let mut order: Vec<&Statement> = self.source.statements.iter().collect();
        order.sort_by_key(|statement| statement.section);
        for placed in [false, true] {
            self.placed = placed;
            self.bytes.clear();
            self.lines.clear();
            self.table = None;
            for section in order.chunk_by(|a, b| a.section == b.section) {
                self.align(4, section[0].at)?;
                section.iter().try_for_each(|statement| self.statement(statement))?;
            }
        }
        self.fill_table()?;
        let mut symbols = BTreeMap::new();
        for (&name, &index) in &self.source.symbols {
            symbols.extend(self.definition(index, 0)?.map(|value| (name.to_owned(), value as u32)));
        }
        Ok(Program { origin: self.origin, bytes: self.bytes, symbols })
    }

    fn statement(&mut self, statement: &Statement<'a>) -> Result<()> {
        self.places[statement.index] = Some(self.address());
        for index in self.unknown_constants.drain(..) {
            self.constants.remove(&index);
        }
        match statement.kind {
            Kind::Label | Kind::Constant => Ok(()),
            Kind::TableAlignment => self.align_table(statement),
            Kind::Operation(name) if name.starts_with('.') => self.directive(name, statement),
            Kind::Operation(name) => self.instruction(&name.to_ascii_lowercase(), statement),
        }?;
        // Instructions and data are appended unchecked, and this applies the limits to them.
        self.fill(0, 0, statement.at)
    }

    /// The address of the next byte.
    fn address(&self) -> u32 {
        self.origin.wrapping_add(self.bytes.len() as u32)
    }

    /// The PC that the next instruction will see.
    fn pc(&self) -> u32 {
        self.line.as_ref().map_or(self.address(), |line| line.site)
    }

    /// Appends `count` copies of `byte`.
    fn fill(&mut self, count: u64, byte: u8, at: usize) -> Result<()> {
        let length = count.saturating_add(self.bytes.len() as u64);
        if length > MAX_BYTES as u64 || u64::from(self.origin) + length > 1 << 32 {
            return problem(at, format!("the program grows past {} MiB or the end of memory", MAX_BYTES >> 20));
        }
        self.bytes.resize(length as usize, byte);
        Ok(())
    }

    fn align(&mut self, bytes: u32, at: usize) -> Result<()> {
        self.fill((self.address().wrapping_neg() % bytes).into(), 0, at)
    }
}
