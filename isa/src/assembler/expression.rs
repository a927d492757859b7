//! Expressions, evaluated straight from their tokens in 64-bit arithmetic with the precedence of GNU as.
//!
//! Invariant: a value is `None` only in the first pass, when it depends on a label that has no address yet.

use super::lexer::{Kind, Token};
use super::statement::{self, Statement};
use super::{Assembler, Result, problem};

/// How deep parentheses, signs and constants may nest. It also ends a constant that is defined by itself.
const MAX_DEPTH: usize = 200;
/// An unknown constant is tried again at each use. This bounds the tokens that are read for that.
const MAX_WASTED: usize = 1 << 24;

pub(super) type Value = Option<i64>;

/// The two parts of `value` for a `lui` or `auipc`, and the sign-extending instruction after it.
pub(super) fn split(value: i32) -> (i32, i32) {
    let low = value << 20 >> 20;
    ((value.wrapping_sub(low) as u32 >> 12) as i32, low)
}

/// The unread tokens of an expression, and what `.`, `1b` and `1f` mean in it.
struct Reader<'t> {
    tokens: &'t [Token<'t>],
    /// Where the last token read stood.
    at: usize,
    statement: usize,
    dot: Option<u32>,
}

impl<'t> Reader<'t> {
    fn next(&mut self) -> Option<&'t Kind<'t>> {
        let token = self.tokens.split_off_first()?;
        self.at = token.at;
        Some(&token.kind)
    }
}

fn precedence(token: &Token) -> Option<(char, u8)> {
    match token.kind {
        Kind::Mark(mark @ ('+' | '-')) => Some((mark, 1)),
        Kind::Mark(mark @ ('&' | '|' | '^')) => Some((mark, 2)),
        Kind::Mark(mark @ ('*' | '/' | '%' | '<' | '>')) => Some((mark, 3)),
        _ => None,
    }
}

fn apply(operator: char, a: i64, b: i64, at: usize) -> Result<i64> {
    Ok(match operator {
        '/' | '%' if b == 0 => return problem(at, "division by zero"),
        '<' | '>' if !(0..64).contains(&b) => return problem(at, format!("cannot shift by {b}")),
        '+' => a.wrapping_add(b),
        '-' => a.wrapping_sub(b),
        '*' => a.wrapping_mul(b),
        '/' => a.wrapping_div(b),
        '%' => a.wrapping_rem(b),
        '&' => a & b,
        '|' => a | b,
        '^' => a ^ b,
        '<' => a << b,
        _ => (a as u64 >> b) as i64,
    })
}

impl Assembler<'_> {
    /// The value of an operand that must fit `bits` bits, signed or unsigned.
    pub(super) fn sized(&mut self, operand: &[Token], bits: u32, statement: &Statement) -> Result<Option<i32>> {
        let reader = Reader { tokens: operand, at: statement.at, statement: statement.index, dot: Some(self.pc()) };
        match self.whole(reader, 0)? {
            Some(value) if !(-1 << (bits - 1)..1 << bits).contains(&value) => {
                problem(operand[0].at, format!("{value} does not fit in {bits} bits"))
            }
            value => Ok(value.map(|value| value as i32)),
        }
    }

    /// The value of a 32-bit operand, or 0 while it is unknown.
    pub(super) fn value(&mut self, operand: &[Token], statement: &Statement) -> Result<i32> {
        Ok(self.sized(operand, 32, statement)?.unwrap_or(0))
    }

    /// The value of an operand that decides a size.
    pub(super) fn size(&mut self, operand: &[Token], statement: &Statement) -> Result<u32> {
        match self.sized(operand, 32, statement)? {
            Some(size @ 0..) => Ok(size as u32),
            Some(_) => problem(operand[0].at, "this size is negative or too large"),
            None => problem(operand[0].at, "a size cannot depend on a label that lies further on"),
        }
    }

    /// The value of the label or constant that statement `index` defines.
    pub(super) fn definition(&mut self, index: usize, depth: usize) -> Result<Value> {
        let Statement { kind, operands, at, .. } = &self.source.statements[index];
        let dot = self.places[index];
        if *kind == statement::Kind::Label {
            return Ok(dot.map(i64::from));
        }
        if let Some(&value) = self.constants.get(&index) {
            return Ok(value);
        }
        let value = self.whole(Reader { tokens: operands[0], at: *at, statement: index, dot }, depth)?;
        self.constants.insert(index, value);
        if value.is_none() {
            self.unknown_constants.push(index);
            self.wasted += operands[0].len();
            if self.wasted > MAX_WASTED {
                return problem(*at, "this constant takes too long to work out, as it waits for a later label");
            }
        }
        Ok(value)
    }

    fn whole(&mut self, mut reader: Reader, depth: usize) -> Result<Value> {
        let value = self.binary(&mut reader, 1, depth)?;
        reader.tokens.first().map_or(Ok(value), |extra| problem(extra.at, "expected an operator or a comma"))
    }

    fn binary(&mut self, reader: &mut Reader, weakest: u8, depth: usize) -> Result<Value> {
        let mut left = self.unary(reader, depth + 1)?;
        while let Some((operator, level)) = reader.tokens.first().and_then(precedence)
            && level >= weakest
        {
            reader.next();
            let at = reader.at;
            let right = self.binary(reader, level + 1, depth)?;
            left = left.zip(right).map(|(a, b)| apply(operator, a, b, at)).transpose()?;
        }
        Ok(left)
    }

    fn unary(&mut self, reader: &mut Reader, depth: usize) -> Result<Value> {
        let (kind, at) = (reader.next(), reader.at);
        if depth > MAX_DEPTH {
            return problem(at, "this expression nests too deeply, or is defined by itself");
        }
        Ok(match kind {
            Some(&Kind::Number(number)) => Some(number),
            Some(Kind::Name(".")) => reader.dot.map(i64::from),
            Some(Kind::Name(name)) => match self.source.symbols.get(name) {
                Some(&index) => self.definition(index, depth)?,
                None => return problem(at, format!("{name} is not defined")),
            },
            Some(&Kind::Local { number, forward }) => {
                let labels = self.source.locals.get(&number).map_or(&[][..], Vec::as_slice);
                let (before, after) = labels.split_at(labels.partition_point(|&label| label < reader.statement));
                match if forward { after.first() } else { before.last() } {
                    Some(&index) => self.definition(index, depth)?,
                    None if forward => return problem(at, format!("no label {number} comes after this")),
                    None => return problem(at, format!("no label {number} comes before this")),
                }
            }
            Some(Kind::Mark('+')) => self.unary(reader, depth + 1)?,
            Some(Kind::Mark('-')) => self.unary(reader, depth + 1)?.map(i64::wrapping_neg),
            Some(Kind::Mark('~')) => self.unary(reader, depth + 1)?.map(|value| !value),
            Some(Kind::Mark('%')) => {
                let Some(Kind::Name(part @ ("hi" | "lo"))) = reader.next() else {
                    return problem(at, "expected %hi or %lo");
                };
                let parts = self.unary(reader, depth + 1)?.map(|value| split(value as i32));
                parts.map(|(high, low)| if *part == "hi" { high } else { low }.into())
            }
            Some(Kind::Mark('(')) => {
                let value = self.binary(reader, 1, depth)?;
                if reader.next() != Some(&Kind::Mark(')')) {
                    return problem(at, "this parenthesis is not closed");
                }
                value
            }
            Some(_) => return problem(at, "expected a value"),
            None => return problem(at, "expected a value after this"),
        })
    }
}
