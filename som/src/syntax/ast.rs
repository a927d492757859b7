//! The syntax tree of one SOM class, as written: no name is resolved and no message is special.
//!
//! No method's tree is deeper than [`MAX_DEPTH`], so a pass may recurse over it.

use std::collections::BTreeSet;

use num_bigint::BigInt;

/// The most expressions and literal arrays that lie on one path from a method's statement to a leaf.
pub const MAX_DEPTH: usize = 256;

/// Bytes `start..end` of a source's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// From the start of `self` to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }
}

/// An identifier or a selector. A keyword selector is joined (`at:put:`) and has the span of its first keyword.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Class {
    pub name: Name,
    /// `None` when left out, which means `Object`. The root class names `nil`.
    pub superclass: Option<Name>,
    pub instance_side: Side,
    pub class_side: Side,
    /// Which of `nil`, `true` and `false` it rebinds, as in `system global: #nil put: 1`.
    pub rebinds: BTreeSet<String>,
}

/// What a class declares for its instances or, below `----`, for itself; in source order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Side {
    pub fields: Vec<Name>,
    pub methods: Vec<Method>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Method {
    pub selector: Name,
    pub parameters: Vec<Name>,
    /// `None` for a method declared `primitive`.
    pub body: Option<Body>,
    pub span: Span,
}

/// The inside of a method or a block.
///
/// Without a `result`, a method answers `self`, and a block its last statement's value, or `nil` if it has none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Body {
    pub locals: Vec<Name>,
    pub statements: Vec<Expr>,
    /// The closing `^ expression`, which the grammar allows nowhere else. In a block it is a non-local return.
    pub result: Option<Box<Expr>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub parameters: Vec<Name>,
    pub body: Body,
}

/// Parentheses leave no node, but widen the span.
#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    /// Any identifier, including `self`, `super`, `nil`, `true` and `false`.
    /// `(super)` is parsed as `self`: only a bare `super` makes a super send.
    Variable(String),
    /// `a := b := c` nests to the right.
    Assign {
        target: Name,
        value: Box<Expr>,
    },
    /// A unary, binary or keyword message.
    Send {
        receiver: Box<Expr>,
        selector: Name,
        arguments: Vec<Expr>,
    },
    Block(Box<Block>),
    Literal(Literal),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Integer(BigInt),
    Double(f64),
    /// With its escapes replaced.
    String(String),
    /// Without the `#`.
    Symbol(String),
    Array(Vec<Literal>),
}
