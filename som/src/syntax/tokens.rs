//! Looking at tokens and taking them, and the error for one that does not belong.

use std::collections::BTreeSet;

use super::ast::{Name, Span};
use super::lexer::{Kind, Lexer, Token};
use super::source::{Source, SourceError};

/// The most parentheses, blocks, literal arrays and assignments that may be open at once.
pub const MAX_NESTING: usize = 100;

pub type Parsed<T> = Result<T, SourceError>;

pub struct Parser<'a> {
    pub source: &'a Source,
    pub lexer: Lexer<'a>,
    /// The next token to take.
    pub token: Token<'a>,
    /// The span of the last token taken.
    pub previous: Span,
    pub nesting: usize,
    pub rebinds: BTreeSet<String>,
}

impl<'a> Parser<'a> {
    pub fn advance(&mut self) -> Parsed<Token<'a>> {
        self.previous = self.token.span;
        Ok(std::mem::replace(&mut self.token, self.lexer.next_token()?))
    }

    /// The kind of the token after the next.
    pub fn peek(&self) -> Parsed<Kind> {
        Ok(self.lexer.clone().next_token()?.kind)
    }

    pub fn at(&self, kind: Kind) -> bool {
        self.token.kind == kind
    }

    pub fn at_operator(&self, text: &str) -> bool {
        self.at(Kind::Operator) && self.token.text == text
    }

    pub fn eat(&mut self, kind: Kind) -> Parsed<bool> {
        Ok(self.at(kind) && self.advance().map(|_| true)?)
    }

    /// Takes one `|`, even from the start of a longer operator, as in `[:a || b | ...]` or `[:a |-1]`.
    pub fn eat_bar(&mut self) -> Parsed<bool> {
        if !self.token.text.starts_with('|') {
            return Ok(false);
        }
        self.token.span.end = self.token.span.start + 1;
        self.lexer.rewind(self.token.span.end);
        self.eat(Kind::Operator)
    }

    pub fn expect(&mut self, kind: Kind, expected: &str) -> Parsed<()> {
        if self.eat(kind)? { Ok(()) } else { Err(self.unexpected(expected)) }
    }

    pub fn expect_operator(&mut self, text: &str, expected: &str) -> Parsed<()> {
        if self.at_operator(text) { self.advance().map(drop) } else { Err(self.unexpected(expected)) }
    }

    pub fn name(&mut self) -> Parsed<Name> {
        self.advance().map(|token| Name { text: token.text.into(), span: token.span })
    }

    pub fn identifier(&mut self, expected: &str) -> Parsed<Name> {
        if self.at(Kind::Identifier) { self.name() } else { Err(self.unexpected(expected)) }
    }

    pub fn unexpected(&self, expected: &str) -> SourceError {
        let Token { kind, text, span } = self.token;
        let (span, found) = match kind {
            // Point just past the last token, not at the blank lines that may follow it.
            Kind::End => (Span { start: self.previous.end, end: self.previous.end }, "the end of the file".into()),
            Kind::String => (span, "a string".into()),
            Kind::Stray if !text.bytes().all(|byte| byte.is_ascii_graphic()) => {
                (span, text.chars().map(|c| format!("the character U+{:04X}", u32::from(c))).collect())
            }
            _ if text.chars().nth(40).is_some() => (span, format!("`{text:.40}...`")),
            _ => (span, format!("`{text}`")),
        };
        SourceError::new(self.source, span, format!("expected {expected}, found {found}"))
    }

    pub fn nested<T>(&mut self, inside: fn(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting == MAX_NESTING {
            let message = format!("brackets and assignments are nested more than {MAX_NESTING} deep");
            return Err(SourceError::new(self.source, self.token.span, message));
        }
        self.nesting += 1;
        let parsed = inside(self);
        self.nesting -= 1;
        parsed
    }
}
