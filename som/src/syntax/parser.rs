//! Tokens to a syntax tree, by recursive descent over SOM's grammar.
//!
//! Two counts keep the stack safe. `nesting` bounds the parser's own recursion. A node's `height` bounds the tree,
//! which a chain such as `1 + 1 + 1` deepens without any recursion here.

use std::collections::BTreeSet;

use super::ast::{Block, Body, Class, Expr, ExprKind, Literal, MAX_DEPTH, Method, Name, Side, Span};
use super::lexer::{Kind, Lexer};
use super::literals::array_depth;
use super::source::{MAX_SOURCE_BYTES, Source, SourceError};
use super::tokens::{Parsed, Parser};

/// The most fields or locals in one declaration.
pub const MAX_VARIABLES: usize = 1000;

/// Parses the class that `source` starts with. As in som-java, whatever follows its closing parenthesis is ignored.
pub fn parse(source: &Source) -> Parsed<Class> {
    start(source)?.class()
}

/// Parses a source that is only the inside of a method.
pub fn parse_statements(source: &Source) -> Parsed<Body> {
    Ok(start(source)?.body(Kind::End)?.0)
}

fn start(source: &Source) -> Parsed<Parser<'_>> {
    if source.is_too_large() {
        let message = format!("this file is larger than the limit of {MAX_SOURCE_BYTES} bytes");
        return Err(SourceError::new(source, Span::default(), message));
    }
    let mut lexer = Lexer::new(source);
    let token = lexer.next_token()?;
    Ok(Parser { source, lexer, token, previous: Span::default(), nesting: 0, rebinds: BTreeSet::new() })
}

/// An expression, and the number of nodes on its longest path to a leaf.
struct Node {
    expr: Box<Expr>,
    height: usize,
}

/// Declarations.
impl Parser<'_> {
    fn class(&mut self) -> Parsed<Class> {
        let name = self.identifier("a class name")?;
        self.expect_operator("=", "`=` after the class name")?;
        let superclass = if self.at(Kind::Identifier) { Some(self.name()?) } else { None };
        self.expect(Kind::OpenParen, "`(` to start the class")?;
        let instance_side = self.side()?;
        let class_side = if self.eat(Kind::Separator)? { self.side()? } else { Side::default() };
        if !self.at(Kind::CloseParen) {
            return Err(self.unexpected("a method, or `)` to end the class"));
        }
        Ok(Class { name, superclass, instance_side, class_side, rebinds: std::mem::take(&mut self.rebinds) })
    }

    fn side(&mut self) -> Parsed<Side> {
        // `|| a = ( )` could also be no fields and a method `a`; som-java reads it as the method `||`.
        let method_comes_first = self.at_operator("||") && self.peek()? == Kind::Identifier;
        let fields = if method_comes_first { Vec::new() } else { self.variables()? };
        let mut methods = Vec::new();
        while matches!(self.token.kind, Kind::Identifier | Kind::Keyword | Kind::Operator) {
            methods.push(self.method()?);
        }
        Ok(Side { fields, methods })
    }

    /// An optional `| a b |`.
    fn variables(&mut self) -> Parsed<Vec<Name>> {
        let mut names = Vec::new();
        if self.eat_bar()? {
            while self.at(Kind::Identifier) {
                if names.len() == MAX_VARIABLES {
                    let message = format!("this declares more than {MAX_VARIABLES} variables");
                    return Err(SourceError::new(self.source, self.token.span, message));
                }
                names.push(self.name()?);
            }
            if !self.eat_bar()? {
                return Err(self.unexpected("a variable name or `|`"));
            }
        }
        Ok(names)
    }

    fn method(&mut self) -> Parsed<Method> {
        let kind = self.token.kind;
        let mut selector = self.name()?;
        let mut parameters = Vec::new();
        if kind != Kind::Identifier {
            parameters.push(self.identifier("a parameter name")?);
        }
        while kind == Kind::Keyword && self.at(Kind::Keyword) {
            selector.text += self.advance()?.text;
            parameters.push(self.identifier("a parameter name")?);
        }
        self.expect_operator("=", "`=` before the method's body")?;
        let body = if self.token.text == "primitive" {
            self.advance()?;
            None
        } else {
            self.expect(Kind::OpenParen, "`(` or `primitive`")?;
            Some(self.body(Kind::CloseParen)?.0)
        };
        Ok(Method { span: selector.span.to(self.previous), selector, parameters, body })
    }

    /// Locals and statements, up to and including `close`; and the height of the tallest statement.
    fn body(&mut self, close: Kind) -> Parsed<(Body, usize)> {
        let mut body = Body { locals: self.variables()?, ..Body::default() };
        let mut height = 0;
        while !self.at(close) && body.result.is_none() {
            let returns = self.eat(Kind::Caret)?;
            let node = self.expression()?;
            height = height.max(node.height);
            if returns {
                body.result = Some(node.expr);
            } else {
                body.statements.push(*node.expr);
            }
            if !self.eat(Kind::Period)? {
                break;
            }
        }
        let expected = match (close, body.result.is_some()) {
            (Kind::CloseParen, false) => "`.`, or `)` to end the method",
            (Kind::CloseParen, true) => "`)` to end the method after its `^` statement",
            (Kind::End, false) => "`.`, or the end of the input",
            (Kind::End, true) => "the end of the input after its `^` statement",
            (_, false) => "`.`, or `]` to end the block",
            (_, true) => "`]` to end the block after its `^` statement",
        };
        self.expect(close, expected)?;
        Ok((body, height))
    }
}

/// Expressions.
impl Parser<'_> {
    fn expression(&mut self) -> Parsed<Node> {
        if self.at(Kind::Identifier) && self.peek()? == Kind::Assign {
            return self.nested(Self::assignment);
        }
        let receiver = self.formula()?;
        if self.at(Kind::Keyword) { self.keyword_send(receiver) } else { Ok(receiver) }
    }

    fn assignment(&mut self) -> Parsed<Node> {
        let target = self.name()?;
        self.advance()?;
        let (start, value) = (target.span, self.expression()?);
        self.node(ExprKind::Assign { target, value: value.expr }, start, value.height)
    }

    fn keyword_send(&mut self, receiver: Node) -> Parsed<Node> {
        let mut selector = Name { text: String::new(), span: self.token.span };
        let mut arguments = Vec::new();
        while self.at(Kind::Keyword) {
            selector.text += self.advance()?.text;
            arguments.push(self.formula()?);
        }
        if let ("global:put:", ExprKind::Literal(Literal::Symbol(name))) = (&*selector.text, &arguments[0].expr.kind)
            && matches!(&**name, "nil" | "true" | "false")
        {
            self.rebinds.insert(name.clone());
        }
        self.send(receiver, selector, arguments)
    }

    /// Operands joined by binary messages.
    fn formula(&mut self) -> Parsed<Node> {
        let mut node = self.operand()?;
        while self.at(Kind::Operator) {
            let (selector, argument) = (self.name()?, self.operand()?);
            node = self.send(node, selector, vec![argument])?;
        }
        Ok(node)
    }

    /// A primary and its unary messages.
    fn operand(&mut self) -> Parsed<Node> {
        let mut node = match self.token.kind {
            Kind::OpenParen => self.nested(Self::parenthesised),
            Kind::OpenBracket => self.nested(Self::block),
            _ => self.leaf(),
        }?;
        while self.at(Kind::Identifier) {
            let selector = self.name()?;
            node = self.send(node, selector, Vec::new())?;
        }
        Ok(node)
    }

    fn parenthesised(&mut self) -> Parsed<Node> {
        let open = self.advance()?.span;
        let mut node = self.expression()?;
        self.expect(Kind::CloseParen, "a message or `)`")?;
        node.expr.span = open.to(self.previous);
        if matches!(&node.expr.kind, ExprKind::Variable(name) if name == "super") {
            node.expr.kind = ExprKind::Variable("self".into());
        }
        Ok(node)
    }

    fn block(&mut self) -> Parsed<Node> {
        let open = self.advance()?.span;
        let mut parameters = Vec::new();
        while self.eat(Kind::Colon)? {
            parameters.push(self.identifier("a parameter name")?);
        }
        if !parameters.is_empty() && !self.eat_bar()? {
            return Err(self.unexpected("`|` after the block's parameters"));
        }
        let (body, height) = self.body(Kind::CloseBracket)?;
        self.node(ExprKind::Block(Box::new(Block { parameters, body })), open, height)
    }

    fn leaf(&mut self) -> Parsed<Node> {
        let start = self.token.span;
        if self.at(Kind::Identifier) {
            let name = self.name()?.text;
            return self.node(ExprKind::Variable(name), start, 0);
        }
        let literal = self.literal("an expression")?;
        let height = array_depth(&literal);
        self.node(ExprKind::Literal(literal), start, height)
    }

    fn send(&self, receiver: Node, selector: Name, arguments: Vec<Node>) -> Parsed<Node> {
        let height = arguments.iter().map(|argument| argument.height).fold(receiver.height, usize::max);
        let arguments = arguments.into_iter().map(|argument| *argument.expr).collect();
        let start = receiver.expr.span;
        self.node(ExprKind::Send { receiver: receiver.expr, selector, arguments }, start, height)
    }

    /// A node that runs from `start` to the last token taken, above children at most `below` high.
    fn node(&self, kind: ExprKind, start: Span, below: usize) -> Parsed<Node> {
        if below >= MAX_DEPTH {
            let message = format!("this expression is more than {MAX_DEPTH} messages deep; split it into statements");
            return Err(SourceError::new(self.source, self.previous, message));
        }
        Ok(Node { expr: Box::new(Expr { kind, span: start.to(self.previous) }), height: below + 1 })
    }
}

#[cfg(test)]
mod tests;
