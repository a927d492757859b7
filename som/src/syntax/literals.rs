//! Numbers, strings, symbols and literal arrays.

use super::ast::Literal;
use super::lexer::{Kind, Token, unquote};
use super::source::SourceError;
use super::tokens::{Parsed, Parser};

/// The longest integer literal; converting one takes time quadratic in its length.
pub const MAX_DIGITS: usize = 10_000;

impl Parser<'_> {
    pub fn literal(&mut self, expected: &str) -> Parsed<Literal> {
        match self.token.kind {
            Kind::String => Ok(Literal::String(unquote(self.advance()?.text))),
            Kind::Integer | Kind::Double => self.number(false),
            Kind::Operator if self.at_operator("-") => {
                self.advance()?;
                self.number(true)
            }
            Kind::Pound => {
                self.advance()?;
                if self.at(Kind::OpenParen) { self.nested(Self::array) } else { self.symbol().map(Literal::Symbol) }
            }
            _ => Err(self.unexpected(expected)),
        }
    }

    fn number(&mut self, negative: bool) -> Parsed<Literal> {
        let Token { kind, text, span } = self.token;
        let literal = match kind {
            Kind::Integer if text.len() > MAX_DIGITS => {
                let message = format!("this integer has {} digits; the limit is {MAX_DIGITS}", text.len());
                return Err(SourceError::new(self.source, span, message));
            }
            Kind::Integer => {
                text.parse().ok().map(|n: num_bigint::BigInt| Literal::Integer(if negative { -n } else { n }))
            }
            // Subtracting makes `-0.0` a positive zero, as it is in som-java.
            Kind::Double => text.parse().ok().map(|x: f64| Literal::Double(if negative { 0.0 - x } else { x })),
            _ => None,
        };
        let literal = literal.ok_or_else(|| self.unexpected("a number after `-`"))?;
        self.advance()?;
        Ok(literal)
    }

    fn array(&mut self) -> Parsed<Literal> {
        self.advance()?;
        let mut elements = Vec::new();
        while !self.eat(Kind::CloseParen)? {
            elements.push(self.literal("a number, a string, a symbol, `#(` or `)`")?);
        }
        Ok(Literal::Array(elements))
    }

    fn symbol(&mut self) -> Parsed<String> {
        match self.token.kind {
            Kind::String => Ok(unquote(self.advance()?.text)),
            Kind::Identifier | Kind::Operator => Ok(self.name()?.text),
            Kind::Keyword => {
                let mut text = self.name()?.text;
                while matches!(self.token.kind, Kind::Keyword | Kind::Identifier)
                    && self.token.span.start == self.previous.end
                {
                    text += self.advance()?.text;
                }
                Ok(text)
            }
            _ => Err(self.unexpected("a selector, a string or `(` after `#`")),
        }
    }
}

pub fn array_depth(literal: &Literal) -> usize {
    match literal {
        Literal::Array(elements) => elements.iter().map(|element| 1 + array_depth(element)).max().unwrap_or(0),
        _ => 0,
    }
}
