//! Turns a method's syntax into a [`Scope`]: binds each name and recognises the control messages.
//!
//! Every error that a method can have beyond its syntax is found here, so later passes cannot fail.

use std::rc::Rc;

use picmode_runtime::abi::Value;
use picmode_runtime::error::Fallible;
use picmode_runtime::program::{GlobalId, GuardId, MAX_ARGUMENTS, Message, Relation, Special};

use super::tree::{Choose, Constant, Count, Inlined, Node, Scope, Var, While};
use crate::syntax::ast::{self, Expr, ExprKind, Literal, Name, Span};
use crate::syntax::source::{Source, SourceError};

/// The program around a method.
pub trait Surroundings {
    /// A bound global stays bound, so reading it needs neither a check nor `self`. `nil`, `true` and `false` become
    /// constants, so for them this must be false if the program rebinds them.
    fn is_bound(&self, name: &str) -> bool;
    /// Whether a message has the methods that its inlined form stands for.
    fn is_standard(&self, selector: &str) -> bool;
    fn may_halt(&self) -> bool {
        false
    }
    fn global(&mut self, name: &str) -> Fallible<GlobalId>;
    fn literal(&mut self, literal: &Literal) -> Fallible<Value>;
}

/// For finding a method's errors, which make nothing and depend on no other class.
pub struct Nowhere;

impl Surroundings for Nowhere {
    fn is_bound(&self, _: &str) -> bool {
        true
    }

    fn is_standard(&self, _: &str) -> bool {
        true
    }

    fn global(&mut self, _: &str) -> Fallible<GlobalId> {
        Ok(GlobalId(0))
    }

    fn literal(&mut self, _: &Literal) -> Fallible<Value> {
        Ok(Value(0))
    }
}

/// What the sums and comparisons do to two small integers, as long as their methods are standard.
fn special(selector: &str) -> Option<Special> {
    let (relation, swapped) = match selector {
        "+" | "-" => return Some(Special::Sum { subtract: selector == "-" }),
        "=" => (Relation::Eq, false),
        "<>" | "~=" => (Relation::Ne, false),
        "<" | ">" => (Relation::Lt, selector == ">"),
        ">=" | "<=" => (Relation::Ge, selector == "<="),
        _ => return None,
    };
    Some(Special::Compare { relation, swapped })
}

/// Whether a block may be the very next activation. The sender then keeps its `self`, for `escapedBlock:`.
fn may_run_block(selector: &str) -> bool {
    matches!(selector, "value" | "value:" | "value:with:" | "invokeOn:with:") || selector.starts_with("perform:")
}

/// A primitive resolves as if its body were empty.
pub fn resolve(
    method: &ast::Method,
    source: &Source,
    (class, fields): (&str, &[Rc<str>]),
    around: &mut dyn Surroundings,
) -> Fallible<Rc<Scope>> {
    let empty = ast::Body::default();
    let body = method.body.as_ref().unwrap_or(&empty);
    let mut resolver = Resolver {
        source,
        class,
        fields,
        around,
        open: Vec::new(),
        names: Vec::new(),
        variables: Var::HOME.0 + 1,
        guards: 0,
    };
    resolver.check_arity(method.parameters.len(), method.selector.span)?;
    resolver.scope(&method.parameters, body, method.span)
}

struct Resolver<'a> {
    source: &'a Source,
    /// The method's own, and its fields with the inherited ones first.
    class: &'a str,
    fields: &'a [Rc<str>],
    around: &'a mut dyn Surroundings,
    open: Vec<OpenScope<'a>>,
    names: Vec<(Var, &'a str)>,
    variables: u32,
    guards: u32,
}

struct OpenScope<'a> {
    names: std::collections::HashMap<&'a str, Var>,
    scope: Scope,
}

impl<'a> Resolver<'a> {
    fn line(&self, span: Span) -> u32 {
        self.source.line(span.start)
    }

    fn check_arity(&self, arguments: usize, span: Span) -> Fallible<()> {
        if arguments <= MAX_ARGUMENTS {
            return Ok(());
        }
        let message = format!("this takes {arguments} arguments; the limit is {MAX_ARGUMENTS}");
        Err(SourceError::new(self.source, span, message).into())
    }

    fn fresh(&mut self) -> Var {
        self.variables += 1;
        Var(self.variables - 1)
    }

    fn scope(&mut self, parameters: &'a [Name], body: &'a ast::Body, span: Span) -> Fallible<Rc<Scope>> {
        let mut names = std::collections::HashMap::new();
        let mut declare = |declared: &'a [Name]| -> Vec<Var> {
            let variables: Vec<Var> = declared.iter().map(|_| self.fresh()).collect();
            names.extend(declared.iter().map(|name| name.text.as_str()).zip(variables.iter().copied()));
            variables
        };
        let (parameters, locals) = (declare(parameters), declare(&body.locals));
        let scope = Scope { parameters, locals, line: self.line(span), ..Scope::default() };
        self.names.extend(names.iter().map(|(&name, &var)| (var, name)));
        self.open.push(OpenScope { names, scope });
        if self.around.may_halt() {
            self.mention(Var::SELF, 0, false);
        }
        let mut statements = self.nodes(&body.statements)?;
        if let Some(result) = &body.result {
            statements.push(Node::Return(Box::new(self.node(result)?), self.line(result.span)));
            self.mention(Var::HOME, 0, false);
        }
        let open = self.open.pop().expect("pushed above");
        let names = self.names.iter().copied().chain([(Var::SELF, "self")]).map(|(var, name)| (var, name.into()));
        let names = if self.open.is_empty() && self.around.may_halt() { names.collect() } else { Default::default() };
        Ok(Rc::new(Scope { statements, names, ..open.scope }))
    }

    /// Notes a use of a variable that the scope at `level` declares.
    fn mention(&mut self, var: Var, level: usize, assigns: bool) {
        for inner in &mut self.open[level + 1..] {
            inner.scope.free.insert(var);
            if assigns {
                inner.scope.assigned.insert(var);
            }
        }
    }

    fn variable(&mut self, name: &str, assigns: bool) -> Option<Var> {
        let mut scopes = self.open.iter().enumerate().rev();
        let (level, var) = scopes.find_map(|(level, open)| Some((level, *open.names.get(name)?)))?;
        self.mention(var, level, assigns);
        Some(var)
    }

    fn field(&mut self, name: &str) -> Option<u32> {
        let index = self.fields.iter().rposition(|field| **field == *name)?;
        self.mention(Var::SELF, 0, false);
        Some(index as u32)
    }

    fn nodes(&mut self, expressions: impl IntoIterator<Item = &'a Expr>) -> Fallible<Vec<Node>> {
        expressions.into_iter().map(|expression| self.node(expression)).collect()
    }

    fn node(&mut self, expression: &'a Expr) -> Fallible<Node> {
        Ok(match &expression.kind {
            ExprKind::Variable(name) => self.read(name, expression.span)?,
            ExprKind::Literal(literal) => Node::Constant(Constant::Literal(self.around.literal(literal)?)),
            ExprKind::Block(block) => Node::Block(self.block(block, expression.span)?),
            ExprKind::Send { receiver, selector, arguments } => self.send(receiver, selector, arguments)?,
            ExprKind::Assign { target, value } => {
                let value = Box::new(self.node(value)?);
                if let Some(var) = self.variable(&target.text, true) {
                    Node::Assign(var, value)
                } else if let Some(field) = self.field(&target.text) {
                    Node::AssignField(field, value)
                } else {
                    let message = format!("cannot assign to `{}`: it is no local, argument or field", target.text);
                    return Err(SourceError::new(self.source, target.span, message).into());
                }
            }
        })
    }

    fn block(&mut self, block: &'a ast::Block, span: Span) -> Fallible<Rc<Scope>> {
        self.check_arity(block.parameters.len(), span)?;
        self.scope(&block.parameters, &block.body, span)
    }

    fn read(&mut self, name: &str, span: Span) -> Fallible<Node> {
        if let Some(var) = self.variable(name, false) {
            return Ok(Node::Read(var));
        }
        if let Some(field) = self.field(name) {
            return Ok(Node::Field(field));
        }
        let bound = self.around.is_bound(name);
        Ok(match name {
            "nil" if bound => Node::Constant(Constant::Nil),
            "true" | "false" if bound => Node::Constant(Constant::Boolean(name == "true")),
            "self" | "super" => {
                self.mention(Var::SELF, 0, false);
                Node::Read(Var::SELF)
            }
            _ if bound => Node::Global(self.around.global(name)?),
            _ => {
                self.mention(Var::SELF, 0, false);
                let (global, name) =
                    (self.around.global(name)?, self.around.literal(&Literal::Symbol(name.to_owned()))?);
                Node::Unbound { global, name, line: self.line(span) }
            }
        })
    }

    fn send(&mut self, receiver: &'a Expr, selector: &Name, arguments: &'a [Expr]) -> Fallible<Node> {
        self.check_arity(arguments.len(), selector.span)?;
        let receiver_is = |name: &str| matches!(&receiver.kind, ExprKind::Variable(text) if text == name);
        let to_super = receiver_is("super");
        if selector.text == "restart" && receiver_is("self") && self.class == "Block" && self.open.len() == 1 {
            return Ok(Node::Restart);
        }
        // If a `^` in an inlined block escapes, it is the control message's receiver that has run the block.
        let may_escape =
            self.open.len() > 1 && !["escapedBlock:", "error:"].into_iter().all(|it| self.around.is_standard(it));
        let is_standard = !to_super && self.around.is_standard(&selector.text);
        if is_standard
            && !may_escape
            && let Some(node) = self.control(receiver, selector, arguments)?
        {
            return Ok(node);
        }
        let (special, keeps_receiver) =
            (special(&selector.text).filter(|_| is_standard), may_run_block(&selector.text));
        let message = Message { to_super, special, keeps_receiver, ..Message::new(&*selector.text, arguments.len()) };
        if keeps_receiver {
            self.mention(Var::SELF, 0, false);
        }
        let operands = self.nodes(std::iter::once(receiver).chain(arguments))?;
        Ok(Node::Send { message, operands, line: self.line(selector.span) })
    }

    /// The inlined form of a control message, if its blocks are written in place and take the right arguments.
    fn control(&mut self, receiver: &'a Expr, selector: &Name, arguments: &'a [Expr]) -> Fallible<Option<Node>> {
        let plain = arguments.iter().all(|argument| is_block(argument, 0));
        let name = selector.text.as_str();
        let choice = match name {
            "ifTrue:" | "ifTrue:ifFalse:" => Some((true, Constant::Nil)),
            "ifFalse:" => Some((false, Constant::Nil)),
            "and:" | "&&" => Some((true, Constant::Boolean(false))),
            "or:" | "||" => Some((false, Constant::Boolean(true))),
            _ => None,
        };
        if let Some((sense, otherwise)) = choice.filter(|_| plain) {
            let condition = self.node(receiver)?;
            let message = self.message(selector, arguments)?;
            return Ok(Some(Node::Choose(Box::new(Choose { message, condition, sense, otherwise }))));
        }
        let (operands, step) = match name {
            "whileTrue:" | "whileFalse:" if plain && is_block(receiver, 0) => {
                return self.repeat(receiver, selector, arguments).map(Some);
            }
            "to:do:" | "downTo:do:" if is_block(&arguments[1], 1) => {
                (self.nodes([receiver, &arguments[0]])?, if name == "to:do:" { 1 } else { -1 })
            }
            "timesRepeat:" if plain => (self.nodes([receiver])?, 1),
            _ => return Ok(None),
        };
        let message = self.message(selector, &arguments[arguments.len() - 1..])?;
        Ok(Some(Node::Count(Box::new(Count { message, operands, step }))))
    }

    fn repeat(&mut self, receiver: &'a Expr, selector: &Name, arguments: &'a [Expr]) -> Fallible<Node> {
        let mut message = self.message(selector, [receiver, &arguments[0]])?;
        let (condition, body) = (message.blocks[0].clone(), message.blocks[1].clone());
        let stop = self.fresh();
        let statements = vec![Node::Assign(stop, Box::new(Node::Constant(Constant::Boolean(true))))];
        let (free, assigned) = ([stop].into(), [stop].into());
        message.blocks = vec![Rc::new(Scope { statements, free, assigned, line: message.line, ..Scope::default() })];
        message.selector = "ifFalse:".into();
        Ok(Node::While(Box::new(While { message, condition, sense: selector.text == "whileTrue:", body, stop })))
    }

    fn message(&mut self, selector: &Name, arguments: impl IntoIterator<Item = &'a Expr>) -> Fallible<Inlined> {
        let mut blocks = Vec::new();
        for argument in arguments {
            if let ExprKind::Block(block) = &argument.kind {
                blocks.push(self.block(block, argument.span)?);
            }
        }
        self.guards += 1;
        let line = self.line(selector.span);
        Ok(Inlined { guard: GuardId(self.guards), selector: selector.text.as_str().into(), blocks, line })
    }
}

fn is_block(expression: &Expr, arity: usize) -> bool {
    matches!(&expression.kind, ExprKind::Block(block) if block.parameters.len() == arity)
}
