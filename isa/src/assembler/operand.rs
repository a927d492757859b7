//! The operands of instructions and directives: registers, addresses, and values that must fit their place.

use super::expression::{Base, Value, split};
use super::layout::Assembler;
use super::lexer::{Kind, Operand, Token, name};
use super::statement::Statement;
use super::{Result, problem};
use crate::csr::Csr;
use crate::disassemble::FENCE_LETTERS;
use crate::{ROUNDING_MODES, Reg};

/// The part of an address that an immediate can hold.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    High,
    Low,
}

pub(super) fn register(operand: &[Token]) -> Result<Reg> {
    name(operand).and_then(Reg::named).map_or_else(|| problem(operand[0].at, "expected a register"), Ok)
}

pub(super) fn float_register(operand: &[Token]) -> Result<Reg> {
    let register = name(operand).and_then(Reg::float_named);
    register.map_or_else(|| problem(operand[0].at, "expected a floating-point register"), Ok)
}

pub(super) fn rounding_mode(operand: &[Token]) -> Result<i32> {
    let mode = (0..).zip(ROUNDING_MODES).find(|(_, mode)| matches!(operand, [token] if token.text == *mode));
    mode.map_or_else(|| problem(operand[0].at, "expected rne, rtz, rdn, rup, rmm or dyn"), |(number, _)| Ok(number))
}

/// The offset's tokens and the register of `imm(rs1)`.
pub(super) fn based<'t>(operand: &'t [Token<'t>]) -> Option<(&'t [Token<'t>], Reg)> {
    let (offset, [open, base, close]) = operand.split_last_chunk()?;
    let base = register(std::slice::from_ref(base)).ok()?;
    (open.kind == Kind::Mark('(') && close.kind == Kind::Mark(')')).then_some((offset, base))
}

pub(super) fn fence_set(operand: &[Token]) -> Result<i32> {
    let letters = if let [Token { kind: Kind::Number(0), .. }] = operand { Some("") } else { name(operand) };
    let set = letters.and_then(|set| set.chars().try_fold(0, |bits, c| Some(bits | 8 >> FENCE_LETTERS.find(c)?)));
    set.map_or_else(|| problem(operand[0].at, "expected some of the letters iorw, or 0"), Ok)
}

/// The name of the one `%` operator that opens `operand`, and the expression that the operand is without it.
fn without_operator<'a>(operand: Operand<'a>) -> Option<(&'a str, Operand<'a>)> {
    let (opening, rest) = operand.split_at(operand.iter().position(|token| token.kind != Kind::Mark('('))?);
    let [Token { kind: Kind::Mark('%'), .. }, Token { kind: Kind::Name(operator), .. }, rest @ ..] = rest else {
        return None;
    };
    let (inner, closing) = rest.split_at_checked(rest.len().checked_sub(opening.len())?)?;
    let mut depth = 0;
    for (index, token) in inner.iter().enumerate() {
        match token.kind {
            Kind::Mark('(') => depth += 1,
            Kind::Mark(')') if depth == 0 => return None,
            Kind::Mark(')') => depth -= 1,
            Kind::Mark('%') if index == 0 || matches!(inner[index - 1].kind, Kind::Mark(mark) if mark != ')') => {
                return None;
            }
            _ => {}
        }
    }
    let closed = closing.iter().all(|token| token.kind == Kind::Mark(')'));
    (closed && !inner.is_empty()).then_some((operator, inner))
}

impl Assembler<'_> {
    /// The value of an operand that must fit `bits` bits, signed or unsigned.
    pub(super) fn sized(&mut self, operand: Operand, bits: u32, statement: &Statement) -> Result<Value> {
        let value = self.values.of(operand, statement, self.here())?;
        if !(-1 << (bits - 1)..1 << bits).contains(&i128::from(value.number)) {
            self.values.doubt(operand[0].at, format_args!("{} does not fit in {bits} bits", value.number));
        }
        Ok(value)
    }

    pub(super) fn number(&mut self, operand: Operand, statement: &Statement) -> Result<i32> {
        Ok(self.sized(operand, 32, statement)?.number as i32)
    }

    /// Whether the size of `statement` can follow from `value`, because that does not in turn follow from the size.
    pub(super) fn may_decide_size(&mut self, value: Value, statement: &Statement) -> bool {
        if !value.is_plain_at(statement) {
            self.end_stretch();
        }
        value.is_plain_at(statement) || value.lies_behind(statement)
    }

    /// The value of an operand that decides a size.
    pub(super) fn size(&mut self, operand: Operand, statement: &Statement) -> Result<u32> {
        let value = self.sized(operand, 32, statement)?;
        let mistake = match value.number as i32 {
            _ if !self.may_decide_size(value, statement) => "a size cannot depend on a label that lies further on",
            size @ 0.. => return Ok(size as u32),
            _ => "this size is negative or too large",
        };
        self.values.doubt(operand[0].at, mistake);
        Ok(0)
    }

    /// The immediate, if `operand` is `%hi` or the like in a place and form that GNU as takes. The operator then
    /// applies to all that follows it: `%hi(x)+4` is `%hi(x+4)`.
    pub(super) fn part(&mut self, operand: Operand, part: Part, statement: &Statement) -> Result<Option<i32>> {
        let (relative, expression) = match (without_operator(operand), part) {
            (Some(("hi", expression)), Part::High) | (Some(("lo", expression)), Part::Low) => (false, expression),
            (Some(("pcrel_hi", expression)), Part::High) | (Some(("pcrel_lo", expression)), Part::Low) => {
                (true, expression)
            }
            _ => return Ok(None),
        };
        let value = self.values.of(expression, statement, self.here())?;
        let is_wide = value.base == Base::Number && !(-1 << 31..1 << 32).contains(&value.number);
        if !relative && (value.base == Base::Mixed || is_wide) {
            return Ok(None);
        }
        let number = self.number(expression, statement)?;
        Ok(Some(match (part, relative) {
            (Part::High, false) => split(number).0,
            (Part::Low, false) => split(number).1,
            (Part::High, true) => {
                let distance = self.distance(number);
                self.distances.insert(self.address(), distance);
                split(distance).0
            }
            (Part::Low, true) => self.relative_low(value, operand[0].at),
        }))
    }

    /// `%pcrel_lo(label + offset)`: what the `%pcrel_hi` at the label left over, plus the offset.
    fn relative_low(&mut self, value: Value, at: usize) -> i32 {
        if let Base::Address { label: Some(address), .. } = value.base
            && let Some(&distance) = self.distances.get(&address).or(self.earlier.distances.get(&address))
        {
            return split(distance).1.wrapping_add((value.number as u32).wrapping_sub(address) as i32);
        }
        self.values.doubt(at, "%pcrel_lo takes the label of an instruction with %pcrel_hi");
        0
    }

    pub(super) fn immediate(&mut self, operand: Operand, part: Part, statement: &Statement) -> Result<i32> {
        self.part(operand, part, statement)?.map_or_else(|| self.number(operand, statement), Ok)
    }

    pub(super) fn memory_operand(&mut self, operand: Operand, statement: &Statement) -> Result<(i32, Reg)> {
        match based(operand) {
            Some(([], base)) => Ok((0, base)),
            Some((offset, base)) => Ok((self.immediate(offset, Part::Low, statement)?, base)),
            None => problem(operand[0].at, "expected an address such as 4(a0)"),
        }
    }

    pub(super) fn csr(&mut self, operand: Operand, statement: &Statement) -> Result<i32> {
        match name(operand).and_then(Csr::named) {
            Some(csr) => Ok(csr.0.into()),
            None => self.number(operand, statement),
        }
    }
}
