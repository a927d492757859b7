//! Source text to tokens, one at a time, so that errors come in source order and text after the class is never read.

use super::ast::Span;
use super::source::{Source, SourceError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Identifier,
    /// An identifier and its colon.
    Keyword,
    /// A run of operator characters. `|`, `=` and `-` are punctuation only where the parser expects them.
    Operator,
    Integer,
    Double,
    /// With its quotes and escapes; see [`unquote`].
    String,
    /// Four or more dashes.
    Separator,
    Assign,
    Colon,
    Period,
    Caret,
    Pound,
    OpenParen,
    CloseParen,
    OpenBracket,
    CloseBracket,
    /// A character that starts no token.
    Stray,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub span: Span,
}

#[derive(Clone)]
pub struct Lexer<'a> {
    source: &'a Source,
    offset: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(source: &'a Source) -> Self {
        Lexer { source, offset: 0 }
    }

    /// Continues from `offset`, which lets the parser take only the start of a token.
    pub fn rewind(&mut self, offset: u32) {
        self.offset = offset as usize;
    }

    pub fn next_token(&mut self) -> Result<Token<'a>, SourceError> {
        self.skip_blanks()?;
        let start = self.offset;
        let kind = self.scan()?;
        let text = &self.source.text()[start..self.offset];
        // A comment may be in any encoding, since it changes nothing.
        if let Some(at) = self.source.undecoded(text) {
            return Err(self.error(start + at, start + at, "this is not UTF-8; save the file in that encoding"));
        }
        Ok(Token { kind, text, span: Span { start: start as u32, end: self.offset as u32 } })
    }

    fn scan(&mut self) -> Result<Kind, SourceError> {
        let start = self.offset;
        if self.eat("----") {
            self.eat_while(|c| c == '-');
            return Ok(Kind::Separator);
        }
        let Some(first) = self.bump() else { return Ok(Kind::End) };
        Ok(match first {
            '\'' => self.string(start)?,
            ':' if self.eat("=") => Kind::Assign,
            ':' => Kind::Colon,
            '.' => Kind::Period,
            '^' => Kind::Caret,
            '#' => Kind::Pound,
            '(' => Kind::OpenParen,
            ')' => Kind::CloseParen,
            '[' => Kind::OpenBracket,
            ']' => Kind::CloseBracket,
            '0'..='9' => self.number(),
            c if c.is_alphabetic() => self.word(),
            c if is_operator(c) => {
                self.eat_while(is_operator);
                Kind::Operator
            }
            _ => Kind::Stray,
        })
    }

    fn word(&mut self) -> Kind {
        self.eat_while(|c| c.is_alphanumeric() || c == '_');
        // `x:=1` can only be an assignment: no argument starts with `=`.
        if !self.rest().starts_with(":=") && self.eat(":") { Kind::Keyword } else { Kind::Identifier }
    }

    fn number(&mut self) -> Kind {
        self.eat_while(|c| c.is_ascii_digit());
        if !matches!(self.rest().as_bytes(), [b'.', b'0'..=b'9', ..]) {
            return Kind::Integer;
        }
        self.bump();
        self.eat_while(|c| c.is_ascii_digit());
        Kind::Double
    }

    fn string(&mut self, start: usize) -> Result<Kind, SourceError> {
        loop {
            self.eat_while(|c| c != '\'' && c != '\\');
            let at = self.offset;
            if self.eat("'") {
                return Ok(Kind::String);
            }
            self.bump();
            match self.bump() {
                None => return Err(self.error(start, start + 1, "this string has no closing `'`")),
                Some(c) if escaped(c).is_none() => {
                    let message = r"unknown escape; a string may hold \t \b \n \r \f \0 \' and \\";
                    return Err(self.error(at, self.offset, message));
                }
                Some(_) => {}
            }
        }
    }

    fn skip_blanks(&mut self) -> Result<(), SourceError> {
        loop {
            self.eat_while(char::is_whitespace);
            let start = self.offset;
            if !self.eat("\"") {
                return Ok(());
            }
            self.eat_while(|c| c != '"');
            if !self.eat("\"") {
                return Err(self.error(start, start + 1, "this comment has no closing `\"`"));
            }
        }
    }

    fn rest(&self) -> &'a str {
        &self.source.text()[self.offset..]
    }

    fn bump(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|c| self.offset += c.len_utf8())
    }

    fn eat(&mut self, text: &str) -> bool {
        self.rest().starts_with(text).then(|| self.offset += text.len()).is_some()
    }

    fn eat_while(&mut self, wanted: impl Fn(char) -> bool) {
        let rest = self.rest();
        self.offset += rest.len() - rest.trim_start_matches(wanted).len();
    }

    fn error(&self, start: usize, end: usize, message: &str) -> SourceError {
        SourceError::new(self.source, Span { start: start as u32, end: end as u32 }, message)
    }
}

fn is_operator(c: char) -> bool {
    r"~&|*/\+=><,@%-".contains(c)
}

/// What a backslash and `c` stand for.
fn escaped(c: char) -> Option<char> {
    match c {
        't' => Some('\t'),
        'b' => Some('\u{8}'),
        'n' => Some('\n'),
        'r' => Some('\r'),
        'f' => Some('\u{c}'),
        '0' => Some('\0'),
        '\'' | '\\' => Some(c),
        _ => None,
    }
}

/// The value of a [`Kind::String`] token.
pub fn unquote(token: &str) -> String {
    let mut chars = token[1..token.len() - 1].chars();
    std::iter::from_fn(|| match chars.next()? {
        '\\' => escaped(chars.next()?),
        c => Some(c),
    })
    .collect()
}

/// The tokens of a part of a source that has been parsed.
pub fn words(source: &Source, span: Span) -> impl Iterator<Item = &str> {
    let mut lexer = Lexer::new(source);
    lexer.rewind(span.start);
    let tokens = std::iter::from_fn(move || lexer.next_token().ok());
    tokens.take_while(move |token| token.span.start < span.end).map(|token| token.text)
}
