//! Assembly text to tokens. Comments vanish, and both a newline and `;` become [`Kind::End`].

use super::{Result, problem};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind<'a> {
    Name(&'a str),
    Number(i64),
    /// `1b` or `1f`.
    Local {
        number: i64,
        forward: bool,
    },
    Text(Vec<u8>),
    /// Punctuation. `<` and `>` stand for the shifts.
    Mark(char),
    End,
}

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind<'a>,
    /// The byte offset in the source.
    pub at: usize,
}

fn in_word(c: char) -> bool {
    c.is_alphanumeric() || "_.$".contains(c)
}

/// The tokens of `text`, the last being an `End`.
pub(super) fn tokens(text: &str) -> Result<Vec<Token<'_>>> {
    let mut tokens = Vec::new();
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let (kind, length) = match first {
            '\n' | ';' => (Some(Kind::End), 1),
            _ if first.is_whitespace() => (None, first.len_utf8()),
            _ if first == '#' || rest.starts_with("//") => (None, rest.find('\n').unwrap_or(rest.len())),
            _ if rest.starts_with("/*") => match rest[2..].find("*/") {
                Some(end) => (None, end + 4),
                None => return problem(at, "this comment never ends"),
            },
            '"' | '\'' => match (first, quoted(rest, at)?) {
                ('"', (bytes, length)) => (Some(Kind::Text(bytes)), length),
                (_, (bytes, length)) if bytes.len() == 1 => (Some(Kind::Number(bytes[0].into())), length),
                _ => return problem(at, "a character constant holds one byte"),
            },
            _ if in_word(first) => {
                let text = &rest[..rest.find(|c| !in_word(c)).unwrap_or(rest.len())];
                (Some(word(text, at)?), text.len())
            }
            _ if rest.starts_with("<<") || rest.starts_with(">>") => (Some(Kind::Mark(first)), 2),
            _ if ",:()+-*/%&|^~=@".contains(first) => (Some(Kind::Mark(first)), 1),
            _ => return problem(at, format!("unexpected character {first:?}")),
        };
        tokens.extend(kind.map(|kind| Token { kind, at }));
        at += length;
    }
    tokens.push(Token { kind: Kind::End, at });
    Ok(tokens)
}

/// A name, a number or a reference to a numeric label.
pub(super) fn word(text: &str, at: usize) -> Result<Kind<'_>> {
    if !text.starts_with(|c: char| c.is_ascii_digit()) {
        return Ok(Kind::Name(text));
    }
    if let Some(Ok(number)) = text.strip_suffix(['b', 'f']).map(str::parse) {
        return Ok(Kind::Local { number, forward: text.ends_with('f') });
    }
    let (digits, radix) = match text.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (digits, 16),
        Some(("0b" | "0B", digits)) => (digits, 2),
        _ => (text, if text.starts_with('0') { 8 } else { 10 }),
    };
    match u64::from_str_radix(digits, radix) {
        Ok(number) => Ok(Kind::Number(number as i64)),
        Err(_) => problem(at, format!("{text} is not a number of at most 64 bits")),
    }
}

/// The bytes of the quotation that starts `text`, and its length in the source.
fn quoted(text: &str, at: usize) -> Result<(Vec<u8>, usize)> {
    let source = text.as_bytes();
    let mut bytes = Vec::new();
    let mut next = 1;
    loop {
        let (byte, length) = match source[next..] {
            [] | [b'\n', ..] => return problem(at, "this quotation never ends"),
            [quote, ..] if quote == source[0] => return Ok((bytes, next + 1)),
            [b'\\', ..] => match escape(&text[next + 1..]) {
                Some((byte, length)) => (byte, length + 1),
                None => return problem(at + next, "unknown escape sequence"),
            },
            [byte, ..] => (byte, 1),
        };
        bytes.push(byte);
        next += length;
    }
}

/// The byte that the text after a backslash stands for, and the length of that text.
fn escape(text: &str) -> Option<(u8, usize)> {
    let number = |skip: usize, radix: u32, most: usize| {
        let end = skip + text[skip..].chars().take(most).take_while(|c| c.is_digit(radix)).count();
        Some((u8::from_str_radix(&text[skip..end], radix).ok()?, end))
    };
    match text.bytes().next()? {
        b'n' => Some((b'\n', 1)),
        b't' => Some((b'\t', 1)),
        b'r' => Some((b'\r', 1)),
        b'b' => Some((8, 1)),
        b'f' => Some((12, 1)),
        byte @ (b'\\' | b'"' | b'\'') => Some((byte, 1)),
        b'x' => number(1, 16, 2),
        _ => number(0, 8, 3),
    }
}
