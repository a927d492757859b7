//! Tokens to statements: labels, sections, repetition and the brackets of lines. Nothing is evaluated here.
//!
//! Invariant: statements are numbered in source order, which is what `1b` and `1f` refer to, and no operand is empty.

use std::collections::{BTreeMap, HashMap};

use super::lexer::{Kind as Lexeme, Token};
use super::{Result, problem};

/// How many tokens all `.rept`s together may make.
const MAX_REPEATED: usize = 1 << 22;

pub(super) type Operand<'a> = &'a [Token<'a>];

/// In the order of their place in memory.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Section {
    #[default]
    Text,
    Data,
    Lines,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind<'a> {
    Label,
    /// Its one operand is the value.
    Constant,
    /// The padding of a `.pictable`, which goes before the labels of the table.
    TableAlignment,
    /// An instruction or a directive.
    Operation(&'a str),
}

#[derive(Clone)]
pub(super) struct Statement<'a> {
    pub index: usize,
    pub section: Section,
    pub kind: Kind<'a>,
    pub operands: Vec<Operand<'a>>,
    pub at: usize,
    /// The name or number that a label or constant defines.
    defines: Option<&'a Lexeme<'a>>,
}

#[derive(Default)]
pub(super) struct Source<'a> {
    pub statements: Vec<Statement<'a>>,
    /// The statement that defines each name.
    pub symbols: BTreeMap<&'a str, usize>,
    /// The statements that define each numeric label, in order.
    pub locals: HashMap<i64, Vec<usize>>,
    section: Section,
    /// Where the open `.line` stands.
    line: Option<usize>,
    repeats: Vec<Repeat>,
    /// The tokens that `.rept`s have made so far.
    repeated: usize,
}

/// An open `.rept`.
struct Repeat {
    at: usize,
    /// Its first statement.
    start: usize,
    count: usize,
    /// The section and the open line, which every turn must find the same.
    place: (Section, Option<usize>),
}

impl<'a> Source<'a> {
    pub fn parse(tokens: &'a [Token<'a>]) -> Result<Source<'a>> {
        let mut source = Source::default();
        tokens.split(|token| token.kind == Lexeme::End).try_for_each(|tokens| source.add(tokens))?;
        if let Some(at) = source.line {
            return problem(at, "this .line has no .endline");
        }
        if let Some(&Repeat { at, .. }) = source.repeats.last() {
            return problem(at, "this .rept has no .endr");
        }
        for (index, statement) in source.statements.iter_mut().enumerate() {
            statement.index = index;
            match statement.defines {
                Some(Lexeme::Number(number)) => source.locals.entry(*number).or_default().push(index),
                Some(Lexeme::Name(name)) if source.symbols.insert(name, index).is_some() => {
                    return problem(statement.at, format!("{name} is already defined"));
                }
                _ => {}
            }
        }
        Ok(source)
    }

    fn push(&mut self, kind: Kind<'a>, token: &'a Token<'a>, operands: Vec<Operand<'a>>) {
        let section = if self.line.is_some() { Section::Lines } else { self.section };
        let defines = matches!(kind, Kind::Label | Kind::Constant).then_some(&token.kind);
        self.statements.push(Statement { index: 0, section, kind, operands, at: token.at, defines });
    }

    fn add(&mut self, mut tokens: &'a [Token<'a>]) -> Result<()> {
        while let [label, colon, rest @ ..] = tokens
            && colon.kind == Lexeme::Mark(':')
            && matches!(label.kind, Lexeme::Name(_) | Lexeme::Number(_))
        {
            self.push(Kind::Label, label, Vec::new());
            tokens = rest;
        }
        let [first, rest @ ..] = tokens else { return Ok(()) };
        let (Lexeme::Name(name), at) = (&first.kind, first.at) else {
            return problem(first.at, "expected a label, an instruction or a directive");
        };
        if let [Token { kind: Lexeme::Mark('='), .. }, _, ..] = rest {
            self.push(Kind::Constant, first, vec![&rest[1..]]);
            return Ok(());
        }
        let operands = split_operands(rest)?;
        match (*name, &operands[..]) {
            (".equ" | ".set", [[name @ Token { kind: Lexeme::Name(_), .. }], value]) => {
                self.push(Kind::Constant, name, vec![value]);
            }
            (".equ" | ".set", _) => return problem(at, format!("{name} takes a name and a value")),
            (".globl" | ".global" | ".type" | ".size" | ".option" | ".file" | ".attribute" | ".ident", _) => {}
            (".text", []) => self.section = Section::Text,
            (".data" | ".bss", []) => self.section = Section::Data,
            (".section", [[Token { kind: Lexeme::Name(section), .. }, ..], ..]) => {
                self.section = if section.starts_with(".text") { Section::Text } else { Section::Data };
            }
            (".text" | ".data" | ".bss" | ".endr", [_, ..]) => return problem(at, format!("{name} takes no operands")),
            (".section", _) => return problem(at, ".section takes a name"),
            (".rept", [[Token { kind: Lexeme::Number(count @ 0..), .. }]]) => {
                let place = (self.section, self.line);
                self.repeats.push(Repeat { at, start: self.statements.len(), count: *count as usize, place });
            }
            (".rept", _) => return problem(at, ".rept takes a plain number"),
            (".endr", []) => self.repeat(at)?,
            (".line", _) if self.line.is_some() => return problem(at, "the .line before this one has no .endline"),
            (".endline", _) if self.line.is_none() => return problem(at, "this .endline has no .line"),
            _ => {
                if *name == ".line" {
                    self.line = Some(at);
                } else if *name == ".pictable" {
                    let labels = self.statements.iter().rev().take_while(|before| before.kind == Kind::Label).count();
                    self.push(Kind::TableAlignment, first, operands.clone());
                    let start = self.statements.len() - 1 - labels;
                    self.statements[start..].rotate_right(1);
                }
                self.push(Kind::Operation(name), first, operands);
                self.line.take_if(|_| *name == ".endline");
            }
        }
        Ok(())
    }

    fn repeat(&mut self, end: usize) -> Result<()> {
        let Some(Repeat { at, start, count, place }) = self.repeats.pop() else {
            return problem(end, "this .endr has no .rept");
        };
        if place != (self.section, self.line) {
            return problem(end, "a .rept must end in the section or line that it began in");
        }
        let body = self.statements.split_off(start);
        let operands = body.iter().flat_map(|statement| &statement.operands);
        let tokens = body.len() + operands.map(|operand| operand.len()).sum::<usize>();
        self.repeated = self.repeated.saturating_add(tokens.saturating_mul(count));
        if self.repeated > MAX_REPEATED {
            return problem(at, format!("this .rept repeats too much: all together may make {MAX_REPEATED} tokens"));
        }
        self.statements.extend(body.iter().cycle().take(body.len() * count).cloned());
        Ok(())
    }
}

fn split_operands<'a>(tokens: &'a [Token<'a>]) -> Result<Vec<Operand<'a>>> {
    let is_comma = |token: &Token| token.kind == Lexeme::Mark(',');
    let doubled = tokens.windows(2).find(|pair| pair.iter().all(is_comma)).map(|pair| &pair[1]);
    if let Some(comma) = [tokens.first(), doubled, tokens.last()].into_iter().flatten().find(|token| is_comma(token)) {
        return problem(comma.at, "an operand is missing beside this comma");
    }
    Ok(tokens.split(is_comma).filter(|operand| !operand.is_empty()).collect())
}
