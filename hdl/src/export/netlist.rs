//! What a block's code becomes: expressions of known width, and statements that assign whole nets.
//!
//! Invariant: the operands of an operator are as wide as its result, or stand in braces, so Verilog widens nothing.

use std::fmt;

/// An expression and its width.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Expr {
    pub width: usize,
    pub form: Form,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Form {
    Number(u64),
    /// A `localparam` and its value.
    Named(String, u64),
    Net(String),
    /// Part of a net, from this bit up.
    Slice(String, usize),
    /// Zero extension.
    Widen(Box<Expr>),
    Unary(&'static str, Box<Expr>),
    Binary(Box<Expr>, &'static str, Box<Expr>),
}

impl Expr {
    pub fn number(width: usize, value: u64) -> Expr {
        Expr { width, form: Form::Number(value) }
    }

    pub fn binary(width: usize, left: Expr, operator: &'static str, right: Expr) -> Expr {
        Expr { width, form: Form::Binary(Box::new(left), operator, Box::new(right)) }
    }

    pub fn widen(self, width: usize) -> Expr {
        if width == self.width { self } else { Expr { width, form: Form::Widen(Box::new(self)) } }
    }

    /// The value, if this is a number or a named constant.
    pub fn constant(&self) -> Option<u64> {
        match self.form {
            Form::Number(value) | Form::Named(_, value) => Some(value),
            _ => None,
        }
    }

    /// Whether it reads a net that `is_it` accepts.
    pub fn reads(&self, is_it: &dyn Fn(&str) -> bool) -> bool {
        match &self.form {
            Form::Number(_) | Form::Named(..) => false,
            Form::Net(name) | Form::Slice(name, _) => is_it(name),
            Form::Widen(inner) | Form::Unary(_, inner) => inner.reads(is_it),
            Form::Binary(left, _, right) => left.reads(is_it) || right.reads(is_it),
        }
    }

    /// The text of this expression as an operand of `outer`. Only a run of one associative operator goes unbracketed.
    fn operand(&self, outer: &str) -> String {
        match self.form {
            Form::Binary(_, inner, _) if inner == outer && ["&&", "||", "&", "|", "^"].contains(&outer) => {
                self.to_string()
            }
            Form::Unary("!" | "~", _) if !outer.is_empty() => self.to_string(),
            Form::Binary(..) | Form::Unary(..) => format!("({self})"),
            _ => self.to_string(),
        }
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.form {
            Form::Number(value) if *value < 64 => write!(f, "{}'d{value}", self.width),
            Form::Number(value) => write!(f, "{}'h{value:x}", self.width),
            Form::Named(name, _) | Form::Net(name) => f.write_str(name),
            Form::Slice(name, low) if self.width == 1 => write!(f, "{name}[{low}]"),
            Form::Slice(name, low) => write!(f, "{name}[{}:{low}]", low + self.width - 1),
            Form::Widen(inner) => write!(f, "{{{}'d0, {inner}}}", self.width - inner.width),
            Form::Unary(operator, inner) => write!(f, "{operator}{}", inner.operand("")),
            Form::Binary(left, operator, right) => {
                write!(f, "{} {operator} {}", left.operand(operator), right.operand(operator))
            }
        }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Statement {
    Assign(String, Expr),
    If(Expr, Vec<Statement>, Vec<Statement>),
    /// The subject, the labelled arms, and the default.
    Case(Expr, Vec<(Expr, Vec<Statement>)>, Vec<Statement>),
}

/// The part of `statements` that assigns the nets that `keep` accepts.
pub(super) fn select(statements: &[Statement], keep: &dyn Fn(&str) -> bool) -> Vec<Statement> {
    let part = |statement: &Statement| match statement {
        Statement::Assign(net, _) => keep(net).then(|| statement.clone()),
        Statement::If(test, then, otherwise) => {
            let (then, otherwise) = (select(then, keep), select(otherwise, keep));
            (!then.is_empty() || !otherwise.is_empty()).then(|| Statement::If(test.clone(), then, otherwise))
        }
        Statement::Case(subject, arms, default) => {
            let default = select(default, keep);
            let arms = arms.iter().map(|(label, body)| (label.clone(), select(body, keep)));
            let arms: Vec<_> = arms.filter(|(_, body)| !body.is_empty() || !default.is_empty()).collect();
            (!arms.is_empty() || !default.is_empty()).then(|| Statement::Case(subject.clone(), arms, default))
        }
    };
    statements.iter().filter_map(part).collect()
}

/// Whether a value or a test in `statements` reads a net that `is_it` accepts.
pub(super) fn reads(statements: &[Statement], is_it: &dyn Fn(&str) -> bool) -> bool {
    statements.iter().any(|statement| match statement {
        Statement::Assign(_, value) => value.reads(is_it),
        Statement::If(test, then, otherwise) => test.reads(is_it) || reads(then, is_it) || reads(otherwise, is_it),
        Statement::Case(subject, arms, default) => {
            subject.reads(is_it) || reads(default, is_it) || arms.iter().any(|(_, body)| reads(body, is_it))
        }
    })
}

/// Whether every path through `statement`, which assigns one net only, assigns it.
pub(super) fn always_assigns(statement: &Statement) -> bool {
    let any = |statements: &[Statement]| statements.iter().any(always_assigns);
    match statement {
        Statement::Assign(..) => true,
        Statement::If(_, then, otherwise) => any(then) && any(otherwise),
        Statement::Case(_, arms, default) => any(default) && arms.iter().all(|(_, body)| any(body)),
    }
}
