//! Instructions and pseudo-instructions. An instruction's operands follow from its format in the table.

use super::expression::split;
use super::lexer::{self, Kind, Token};
use super::statement::Statement;
use super::{Assembler, Result, problem};
use crate::csr::Csr;
use crate::disassemble::FENCE_LETTERS;
use crate::{Class, Format, Instruction, Op, Reg};

/// Pseudo-instructions that are one instruction: name, operation and its operands, where `$n` is the nth one given.
const ALIASES: &[(&str, Op, &str)] = &[
    ("nop", Op::Addi, "zero zero 0"),
    ("mv", Op::Addi, "$1 $2 0"),
    ("not", Op::Xori, "$1 $2 0xffffffff"),
    ("neg", Op::Sub, "$1 zero $2"),
    ("seqz", Op::Sltiu, "$1 $2 1"),
    ("snez", Op::Sltu, "$1 zero $2"),
    ("sltz", Op::Slt, "$1 $2 zero"),
    ("sgtz", Op::Slt, "$1 zero $2"),
    ("sgt", Op::Slt, "$1 $3 $2"),
    ("sgtu", Op::Sltu, "$1 $3 $2"),
    ("zext.b", Op::Andi, "$1 $2 255"),
    ("beqz", Op::Beq, "$1 zero $2"),
    ("bnez", Op::Bne, "$1 zero $2"),
    ("blez", Op::Bge, "zero $1 $2"),
    ("bgez", Op::Bge, "$1 zero $2"),
    ("bltz", Op::Blt, "$1 zero $2"),
    ("bgtz", Op::Blt, "zero $1 $2"),
    ("bgt", Op::Blt, "$2 $1 $3"),
    ("ble", Op::Bge, "$2 $1 $3"),
    ("bgtu", Op::Bltu, "$2 $1 $3"),
    ("bleu", Op::Bgeu, "$2 $1 $3"),
    ("j", Op::Jal, "zero $1"),
    ("jal", Op::Jal, "ra $1"),
    ("jr", Op::Jalr, "zero $1"),
    ("jalr", Op::Jalr, "ra $1"),
    ("ret", Op::Jalr, "zero ra"),
    ("fence", Op::Fence, "iorw iorw"),
    ("fence.tso", Op::Fence, "0x833"),
    ("unimp", Op::Csrrw, "zero cycle zero"),
    ("csrr", Op::Csrrs, "$1 $2 zero"),
    ("csrw", Op::Csrrw, "zero $1 $2"),
    ("csrs", Op::Csrrs, "zero $1 $2"),
    ("csrc", Op::Csrrc, "zero $1 $2"),
    ("csrwi", Op::Csrrwi, "zero $1 $2"),
    ("csrsi", Op::Csrrsi, "zero $1 $2"),
    ("csrci", Op::Csrrci, "zero $1 $2"),
    ("rdcycle", Op::Csrrs, "$1 cycle zero"),
    ("rdcycleh", Op::Csrrs, "$1 cycleh zero"),
    ("rdinstret", Op::Csrrs, "$1 instret zero"),
    ("rdinstreth", Op::Csrrs, "$1 instreth zero"),
];

fn name<'a>(operand: &[Token<'a>]) -> Option<&'a str> {
    if let [Token { kind: Kind::Name(name), .. }] = operand { Some(name) } else { None }
}

fn register(operand: &[Token]) -> Result<Reg> {
    name(operand).and_then(Reg::named).map_or_else(|| problem(operand[0].at, "expected a register"), Ok)
}

/// The offset's tokens and the register of `imm(rs1)`.
fn based<'t>(operand: &'t [Token<'t>]) -> Option<(&'t [Token<'t>], Reg)> {
    let (offset, [open, base, close]) = operand.split_last_chunk()?;
    let base = register(std::slice::from_ref(base)).ok()?;
    (open.kind == Kind::Mark('(') && close.kind == Kind::Mark(')')).then_some((offset, base))
}

fn fence_set(operand: &[Token]) -> Result<i32> {
    let letters = if let [Token { kind: Kind::Number(0), .. }] = operand { Some("") } else { name(operand) };
    let set = letters.and_then(|set| set.chars().try_fold(0, |bits, c| Some(bits | 8 >> FENCE_LETTERS.find(c)?)));
    set.map_or_else(|| problem(operand[0].at, "expected some of the letters iorw, or 0"), Ok)
}

impl Assembler<'_> {
    pub(super) fn instruction(&mut self, mnemonic: &str, statement: &Statement) -> Result<()> {
        let (operands, at) = (&statement.operands[..], statement.at);
        if !self.address().is_multiple_of(4) {
            return problem(at, "this instruction is not aligned: put .balign 4 before it");
        }
        let wrong_count = |count: usize| {
            problem(at, format!("{mnemonic} takes {count} operand{}", ["s", ""][usize::from(count == 1)]))
        };
        match (mnemonic, operands) {
            ("li", [rd, value]) => return self.load_immediate(register(rd)?, value, statement),
            ("la" | "lla", [rd, target]) => return self.far(Op::Addi, register(rd)?, register(rd)?, target, statement),
            ("call", [target]) => return self.far(Op::Jalr, Reg::RA, Reg::RA, target, statement),
            ("tail", [target]) => return self.far(Op::Jalr, Reg::ZERO, Reg::T1, target, statement),
            ("li" | "la" | "lla", _) => return wrong_count(2),
            ("call" | "tail", _) => return wrong_count(1),
            _ => {}
        }
        let op = Op::named(mnemonic);
        if let Some(&(_, alias, template)) = ALIASES.iter().find(|(alias, ..)| *alias == mnemonic) {
            let count = template.matches('$').count();
            if count == operands.len() {
                let expand = |word: &'static str| match word.strip_prefix('$').and_then(|n| n.parse::<usize>().ok()) {
                    Some(n) => Ok(operands[n - 1].to_vec()),
                    None => Ok(vec![Token { kind: lexer::word(word, at)?, at }]),
                };
                let expanded = template.split(' ').map(expand).collect::<Result<Vec<_>>>()?;
                return self.operation(alias, &expanded.iter().map(Vec::as_slice).collect::<Vec<_>>(), statement);
            } else if op.is_none() {
                return wrong_count(count);
            }
        }
        match op {
            Some(op) => self.operation(op, operands, statement),
            None => problem(at, format!("unknown instruction {mnemonic}")),
        }
    }

    fn operation(&mut self, op: Op, operands: &[&[Token]], statement: &Statement) -> Result<()> {
        // As in GNU as, `add a0, a0, 1` is `addi`.
        if let Some(last) = operands.last()
            && matches!(op.format(), Format::Register | Format::Csr | Format::Compare)
            && name(last).is_none_or(|name| self.source.symbols.contains_key(name) && Reg::named(name).is_none())
            && let Some(twin) = Op::named(&format!("{}i", op.mnemonic()).replace("ui", "iu"))
        {
            return self.operation(twin, operands, statement);
        }
        let none = Reg::ZERO;
        let (rd, rs1, rs2, imm) = match (op.format(), operands) {
            (Format::Register, [rd, rs1, rs2]) => (register(rd)?, register(rs1)?, register(rs2)?, 0),
            (Format::Immediate | Format::Shift, [rd, rs1, imm]) => {
                (register(rd)?, register(rs1)?, none, self.value(imm, statement)?)
            }
            (Format::Load, [rd, rs1, imm]) if op == Op::Jalr => {
                (register(rd)?, register(rs1)?, none, self.value(imm, statement)?)
            }
            (Format::Load, [rd, rs1]) if op == Op::Jalr && based(rs1).is_none() => {
                (register(rd)?, register(rs1)?, none, 0)
            }
            (Format::Load, [rd, symbol]) if op.class() == Class::Load && based(symbol).is_none() => {
                return self.far(op, register(rd)?, register(rd)?, symbol, statement);
            }
            (Format::Store, [rs2, symbol, temporary]) => {
                return self.far(op, register(rs2)?, register(temporary)?, symbol, statement);
            }
            (Format::Load | Format::Store, [data, address]) => {
                let (data, (imm, base)) = (register(data)?, self.memory_operand(address, statement)?);
                (data, base, data, imm)
            }
            (Format::Address, [address]) => {
                let (imm, base) = self.memory_operand(address, statement)?;
                (none, base, none, imm)
            }
            (Format::Branch, [rs1, rs2, target]) => {
                (none, register(rs1)?, register(rs2)?, self.offset(target, statement)?)
            }
            (Format::Jump, [rd, target]) => (register(rd)?, none, none, self.offset(target, statement)?),
            (Format::Upper, [rd, imm]) => (register(rd)?, none, none, self.value(imm, statement)?),
            (Format::Csr, [rd, csr, rs1]) => (register(rd)?, register(rs1)?, none, self.csr(csr, statement)?),
            (Format::CsrImmediate, [rd, csr, imm]) => match self.value(imm, statement)? {
                value @ 0..32 => (register(rd)?, Reg::from_field(value as u32), none, self.csr(csr, statement)?),
                value => return problem(imm[0].at, format!("{} takes 0 to 31, not {value}", op.mnemonic())),
            },
            (Format::Fence, [before, after]) => (none, none, none, fence_set(before)? << 4 | fence_set(after)?),
            (Format::Fence, [fields]) => (none, none, none, self.value(fields, statement)?),
            (Format::Bare, []) => (none, none, none, 0),
            (Format::Source, [rs1]) => (none, register(rs1)?, none, 0),
            (Format::Compare, [rs1, rs2]) => (none, register(rs1)?, register(rs2)?, 0),
            (Format::CompareImmediate, [rs1, imm]) => (none, register(rs1)?, none, self.value(imm, statement)?),
            (Format::Bare, _) => return problem(statement.at, format!("{} takes no operands", op.mnemonic())),
            (format, _) => return problem(statement.at, format!("expected {} {}", op.mnemonic(), format.syntax())),
        };
        let at = statement.operands.last().map_or(statement.at, |operand| operand[0].at);
        self.emit(Instruction::new(op, rd, rs1, rs2, imm), at)
    }

    fn emit(&mut self, instruction: Instruction, at: usize) -> Result<()> {
        let word = match instruction.encode() {
            Ok(word) => word,
            Err(error) if self.placed => return problem(at, error.to_string()),
            Err(_) => 0,
        };
        self.bytes.extend(word.to_le_bytes());
        Ok(())
    }

    fn memory_operand(&mut self, operand: &[Token], statement: &Statement) -> Result<(i32, Reg)> {
        match based(operand) {
            Some(([], base)) => Ok((0, base)),
            Some((offset, base)) => Ok((self.value(offset, statement)?, base)),
            None => problem(operand[0].at, "expected an address such as 4(a0)"),
        }
    }

    fn offset(&mut self, target: &[Token], statement: &Statement) -> Result<i32> {
        Ok(self.value(target, statement)?.wrapping_sub(self.pc() as i32))
    }

    fn csr(&mut self, operand: &[Token], statement: &Statement) -> Result<i32> {
        match name(operand).and_then(Csr::named) {
            Some(csr) => Ok(csr.0.into()),
            None => self.value(operand, statement),
        }
    }

    /// `auipc base`, then `op` on `data` with the rest of the distance to `target`.
    fn far(&mut self, op: Op, data: Reg, base: Reg, target: &[Token], statement: &Statement) -> Result<()> {
        let (high, low) = split(self.offset(target, statement)?);
        self.emit(Instruction::new(Op::Auipc, base, base, base, high), statement.at)?;
        self.emit(Instruction::new(op, data, base, data, low), statement.at)
    }

    fn load_immediate(&mut self, rd: Reg, value: &[Token], statement: &Statement) -> Result<()> {
        let value = self.sized(value, 32, statement)?;
        if value.is_none() {
            self.long_loads.insert(statement.index);
        }
        let long = self.long_loads.contains(&statement.index);
        let (high, low) = split(value.unwrap_or(0));
        let mut base = Reg::ZERO;
        if long || high != 0 {
            self.emit(Instruction::new(Op::Lui, rd, rd, rd, high), statement.at)?;
            base = rd;
        }
        if long || low != 0 || high == 0 {
            self.emit(Instruction::new(Op::Addi, rd, base, base, low), statement.at)?;
        }
        Ok(())
    }
}
