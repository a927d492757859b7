//! Gives each of rust-hdl's expressions the width and the meaning that it has in Rust.

use rust_hdl_core::prelude::ast::{VerilogExpression as Source, VerilogOp, VerilogOpUnary};

use super::netlist::{Expr, Form};
use super::scope::{Net, Place, Role, Scope, literal_bits, number};
use super::{Assertions, Problem};

/// The state of translating one block's code.
pub(super) struct Lowering<'a> {
    pub scope: &'a Scope,
    pub assertions: Assertions,
    /// The variables of the loops being unrolled.
    pub indices: Vec<(String, usize)>,
    /// Expressions that are sliced, which Verilog allows only through a wire. Each is called [`term_name`].
    pub terms: Vec<Expr>,
}

pub(super) fn term_name(index: usize) -> String {
    format!("term_{index}")
}

/// An integer literal has no width until it meets an operand or a target, as in Rust.
enum Value {
    Integer(u64),
    Bits(Expr),
}

impl Value {
    fn fit(self, width: usize) -> Result<Expr, Problem> {
        match self {
            Value::Integer(value) if width >= 64 || value >> width == 0 => Ok(Expr::number(width, value)),
            Value::Integer(value) => Err(format!("{value} does not fit in {width} bits")),
            Value::Bits(expr) if expr.width == width => Ok(expr),
            Value::Bits(expr) => Err(format!("{expr} has {} bits where {width} are needed", expr.width)),
        }
    }

    fn sized(self) -> Result<Expr, Problem> {
        match self {
            Value::Integer(value) => Err(format!("nothing gives the literal {value} a width")),
            Value::Bits(expr) => Ok(expr),
        }
    }
}

impl<'a> Lowering<'a> {
    /// `source` as an expression of `width` bits.
    pub fn expression(&mut self, source: &Source, width: usize) -> Result<Expr, Problem> {
        self.value(source)?.fit(width)
    }

    /// `source` as an expression of its own width.
    pub fn sized(&mut self, source: &Source) -> Result<Expr, Problem> {
        self.value(source)?.sized()
    }

    /// The signal or field that `source` names, if it names one.
    pub fn place(&mut self, source: &Source) -> Result<Option<&'a Place>, Problem> {
        match source {
            Source::Signal(path) if self.index(path).is_none() => self.scope.find(&self.resolve(path)).map(Some),
            Source::Paren(inner) => self.place(inner),
            Source::Slice(base, width, offset) => match self.place(base)? {
                Some(Place::Struct(fields)) => self.field(fields, *width, offset).map(Some),
                _ => Ok(None),
            },
            _ => Ok(None),
        }
    }

    /// rust-hdl refers to a struct's field by its bits.
    pub fn field(&mut self, fields: &[(String, usize)], width: usize, offset: &Source) -> Result<&'a Place, Problem> {
        let wanted = (self.offset(offset)?, width);
        let mut low = 0;
        for (name, width) in fields {
            if (low, *width) == wanted {
                return self.scope.find(name);
            }
            low += width;
        }
        Err("a slice of a struct is none of its fields".into())
    }

    pub fn read(net: &Net) -> Result<Expr, Problem> {
        let form = match net.role {
            Role::Constant(value) => Form::Named(net.name.clone(), value),
            Role::RegisterInput | Role::RegisterClock | Role::ChildInput(..) => {
                return Err(format!("the input {} of a child is read back; use a local", net.name));
            }
            _ => Form::Net(net.name.clone()),
        };
        Ok(Expr { width: net.width, form })
    }

    fn index(&self, name: &str) -> Option<usize> {
        self.indices.iter().rev().find(|(index, _)| index == name).map(|&(_, value)| value)
    }

    /// Turns `ways[i]$tag$val()$set` into `ways$1$tag$set`.
    fn resolve(&self, path: &str) -> String {
        let parts =
            path.split(['$', '.', '[', ']']).map(str::trim).filter(|part| !["", "val()", "next"].contains(part));
        let parts: Vec<_> = parts.map(|part| self.index(part).map_or(part.to_owned(), |i| i.to_string())).collect();
        parts.join("$")
    }

    fn offset(&mut self, source: &Source) -> Result<usize, Problem> {
        match self.value(source)? {
            Value::Integer(value) => Ok(value as usize),
            Value::Bits(expr) => match expr.constant() {
                Some(value) => Ok(value as usize),
                None => Err(format!("the bit position {expr} is not constant; shift instead")),
            },
        }
    }

    fn value(&mut self, source: &Source) -> Result<Value, Problem> {
        match self.place(source)? {
            Some(Place::Net(net)) => return Self::read(net).map(Value::Bits),
            Some(Place::Struct(_)) => return Err("a struct can only be assigned or have a field read".into()),
            None => {}
        }
        let expr = match source {
            Source::Signal(name) => return Ok(Value::Integer(self.index(name).unwrap_or_default() as u64)),
            Source::Literal(literal) => return number(literal_bits(literal).into_iter()).map(Value::Integer),
            Source::Paren(inner) => return self.value(inner),
            Source::Binary(left, operator, right) => return self.binary(left, operator, right),
            Source::Unary(operator, inner) => unary(operator, self.sized(inner)?)?,
            Source::Cast(inner, width) => match self.value(inner)? {
                Value::Bits(expr) if expr.width > *width => self.slice(expr, 0, *width)?,
                Value::Bits(expr) => expr.widen(*width),
                integer => integer.fit(*width)?,
            },
            Source::Index(base, position) => {
                let (base, low) = (self.sized(base)?, self.offset(position)?);
                self.slice(base, low, 1)?
            }
            Source::Slice(base, width, position) => {
                let (base, low) = (self.sized(base)?, self.offset(position)?);
                self.slice(base, low, *width)?
            }
            Source::IndexReplace(base, position, bit) => {
                let (base, low, bit) = (self.sized(base)?, self.offset(position)?, self.expression(bit, 1)?);
                replace_bit(base, low, bit)?
            }
            Source::Signed(_) | Source::Unsigned(_) => return Err("signed casts; use Bits and test the top bit".into()),
        };
        Ok(Value::Bits(expr))
    }

    fn slice(&mut self, base: Expr, low: usize, width: usize) -> Result<Expr, Problem> {
        if low + width > base.width {
            return Err(format!("bits {}:{low} lie outside {base}", low + width - 1));
        }
        let form = match base.form {
            _ if width == base.width => base.form,
            Form::Net(name) | Form::Named(name, _) => Form::Slice(name, low),
            Form::Slice(name, first) => Form::Slice(name, first + low),
            _ => {
                let known = self.terms.iter().position(|term| *term == base);
                let index = known.unwrap_or(self.terms.len());
                self.terms.extend(known.is_none().then_some(base));
                Form::Slice(term_name(index), low)
            }
        };
        Ok(Expr { width, form })
    }

    fn binary(&mut self, left: &Source, operator: &VerilogOp, right: &Source) -> Result<Value, Problem> {
        use VerilogOp::*;
        let (left, right) = match (self.value(left)?, operator, self.value(right)?) {
            (Value::Integer(a), Add, Value::Integer(b)) => return Ok(Value::Integer(a + b)),
            (Value::Integer(a), Mul, Value::Integer(b)) => return Ok(Value::Integer(a * b)),
            (left, Shl | Shr, Value::Integer(amount)) => (left.sized()?, Expr::number(32, amount)),
            (left, Shl | Shr, amount) => (left.sized()?, amount.sized()?),
            (Value::Bits(a), Add, Value::Bits(carry)) if carry.width == 1 => (a.clone(), carry.widen(a.width)),
            (Value::Bits(a), Mul, b) => (a.clone().widen(2 * a.width), b.fit(a.width)?.widen(2 * a.width)),
            (Value::Bits(a), _, b) => (a.clone(), b.fit(a.width)?),
            (a, _, b) => b.sized().and_then(|b| Ok((a.fit(b.width)?, b)))?,
        };
        let (width, symbol) = match operator {
            Add => (left.width, "+"),
            Sub => (left.width, "-"),
            Mul => (left.width, "*"),
            BitXor => (left.width, "^"),
            BitAnd => (left.width, "&"),
            BitOr => (left.width, "|"),
            Shl => (left.width, "<<"),
            Shr => (left.width, ">>"),
            LogicalAnd => (1, "&&"),
            LogicalOr => (1, "||"),
            Eq => (1, "=="),
            Ne => (1, "!="),
            Lt => (1, "<"),
            Le => (1, "<="),
            Gt => (1, ">"),
            Ge => (1, ">="),
        };
        Ok(Value::Bits(Expr::binary(width, left, symbol, right)))
    }
}

fn unary(operator: &VerilogOpUnary, operand: Expr) -> Result<Expr, Problem> {
    let (width, symbol) = match operator {
        VerilogOpUnary::Not if operand.width == 1 => (1, "!"),
        VerilogOpUnary::Not => (operand.width, "~"),
        VerilogOpUnary::All => (1, "&"),
        VerilogOpUnary::Any => (1, "|"),
        VerilogOpUnary::Xor => (1, "^"),
        VerilogOpUnary::Neg => return Err("negation; subtract from 0".into()),
    };
    Ok(Expr { width, form: Form::Unary(symbol, Box::new(operand)) })
}

fn replace_bit(base: Expr, position: usize, bit: Expr) -> Result<Expr, Problem> {
    let width = base.width;
    if position >= width.min(64) {
        return Err(format!("bit {position} lies outside {base}"));
    }
    let others = unary(&VerilogOpUnary::Not, Expr::number(width, 1 << position))?;
    let placed = Expr::binary(width, bit.widen(width), "<<", Expr::number(32, position as u64));
    Ok(Expr::binary(width, Expr::binary(width, base, "&", others), "|", placed))
}
