//! Instructions and pseudo-instructions. An instruction's operands follow from its format in the table.

use super::expression::{Base, split};
use super::layout::Assembler;
use super::lexer::{self, Kind, Operand, Token, name};
use super::operand::{Part, based, fence_set, float_register, register, rounding_mode};
use super::statement::Statement;
use super::{Result, problem};
use crate::{Class, Format, Instruction, Op, Reg, pic};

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
    ("fmv.s", Op::FsgnjS, "$1 $2 $2"),
    ("fmv.d", Op::FsgnjD, "$1 $2 $2"),
    ("fneg.s", Op::FsgnjnS, "$1 $2 $2"),
    ("fneg.d", Op::FsgnjnD, "$1 $2 $2"),
    ("fabs.s", Op::FsgnjxS, "$1 $2 $2"),
    ("fabs.d", Op::FsgnjxD, "$1 $2 $2"),
    ("fgt.s", Op::FltS, "$1 $3 $2"),
    ("fgt.d", Op::FltD, "$1 $3 $2"),
    ("fge.s", Op::FleS, "$1 $3 $2"),
    ("fge.d", Op::FleD, "$1 $3 $2"),
    ("fmv.x.s", Op::FmvXW, "$1 $2"),
    ("fmv.s.x", Op::FmvWX, "$1 $2"),
    ("frcsr", Op::Csrrs, "$1 fcsr zero"),
    ("fscsr", Op::Csrrw, "zero fcsr $1"),
    ("fscsr", Op::Csrrw, "$1 fcsr $2"),
    ("frrm", Op::Csrrs, "$1 frm zero"),
    ("fsrm", Op::Csrrw, "zero frm $1"),
    ("fsrm", Op::Csrrw, "$1 frm $2"),
    ("fsrmi", Op::Csrrwi, "zero frm $1"),
    ("fsrmi", Op::Csrrwi, "$1 frm $2"),
    ("frflags", Op::Csrrs, "$1 fflags zero"),
    ("fsflags", Op::Csrrw, "zero fflags $1"),
    ("fsflags", Op::Csrrw, "$1 fflags $2"),
    ("fsflagsi", Op::Csrrwi, "zero fflags $1"),
    ("fsflagsi", Op::Csrrwi, "$1 fflags $2"),
];

/// The bit that turns a branch into its opposite.
const OPPOSITE: u32 = Op::Beq.bits() ^ Op::Bne.bits();

impl Assembler<'_> {
    pub(super) fn instruction(&mut self, mnemonic: &str, statement: &Statement) -> Result<()> {
        let (operands, at) = (&statement.operands[..], statement.at);
        if !self.address().is_multiple_of(4) {
            self.values.doubt(at, "this instruction is not aligned: put .balign 4 before it");
        }
        let wrong_count = |count: usize| {
            problem(at, format!("{mnemonic} takes {count} operand{}", ["s", ""][usize::from(count == 1)]))
        };
        match (mnemonic, operands) {
            (".insn", _) => return self.insn(statement),
            ("li", [rd, value]) => return self.load_immediate(register(rd)?, value, statement),
            ("la" | "lla", [rd, target]) => return self.load_address(register(rd)?, target, statement),
            ("call", [target]) => return self.call(Reg::RA, Reg::RA, target, statement),
            ("call", [link, target]) => return self.call(register(link)?, Reg::T1, target, statement),
            ("tail", [target]) => return self.call(Reg::ZERO, Reg::T1, target, statement),
            ("jump", [target, temporary]) => return self.call(Reg::ZERO, register(temporary)?, target, statement),
            ("li" | "la" | "lla" | "jump", _) => return wrong_count(2),
            ("call" | "tail", _) => return wrong_count(1),
            _ => {}
        }
        let op = Op::named(mnemonic);
        let count = |template: &str| (1..=3).filter(|n| template.contains(&format!("${n}"))).count();
        let aliases = ALIASES.iter().filter(|(alias, ..)| *alias == mnemonic);
        if let Some(&(_, alias, template)) = aliases.min_by_key(|(.., template)| count(template) != operands.len()) {
            let count = count(template);
            if count == operands.len() {
                let expand = |word: &'static str| match word.strip_prefix('$').and_then(|n| n.parse::<usize>().ok()) {
                    Some(n) => Ok(operands[n - 1].to_vec()),
                    None => Ok(vec![Token { kind: lexer::word(word, at)?, at, text: word }]),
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

    /// `op`, or what GNU as takes its mnemonic for with such operands.
    fn operation(&mut self, op: Op, operands: &[Operand], statement: &Statement) -> Result<()> {
        // `add a0, a0, 1` is `addi`.
        if let Some(last) = operands.last()
            && matches!(op.format(), Format::Register | Format::Csr | Format::Compare)
            && name(last).is_none_or(|name| self.source.symbols.contains_key(name) && Reg::named(name).is_none())
            && let Some(twin) = Op::named(&format!("{}i", op.mnemonic()).replace("ui", "iu"))
        {
            return self.exactly(twin, operands, statement);
        }
        let (data, base, symbol) = match (op.class(), operands) {
            (Class::Load, [rd, symbol]) if based(symbol).is_none() => (register(rd)?, register(rd)?, symbol),
            (Class::Store, [rs2, symbol, temporary]) => (register(rs2)?, register(temporary)?, symbol),
            (Class::FloatLoad | Class::FloatStore, [data, symbol, temporary]) => {
                (float_register(data)?, register(temporary)?, symbol)
            }
            (Class::Float, _) => return self.float(op, operands, statement),
            _ => return self.exactly(op, operands, statement),
        };
        let target = self.number(symbol, statement)?;
        self.far(op, data, base, target, statement.at);
        Ok(())
    }

    /// Registers of the kinds that the format's syntax names, and perhaps a rounding mode.
    fn float(&mut self, op: Op, operands: &[Operand], statement: &Statement) -> Result<()> {
        let format = op.format();
        let kinds = Vec::from_iter(format.syntax().split(", ").filter(|&kind| kind != "rm"));
        let rounding = match operands.get(kinds.len()..) {
            Some([]) => op.usual_rounding() * i32::from(format.rounds()),
            Some([mode]) if format.rounds() => rounding_mode(mode)?,
            _ => return problem(statement.at, format!("expected {} {}", op.mnemonic(), format.syntax())),
        };
        let mut given = [Reg::ZERO; 4];
        for ((kind, operand), place) in kinds.iter().zip(operands).zip(&mut given) {
            *place = if kind.starts_with('f') { float_register(operand)? } else { register(operand)? };
        }
        let [rd, rs1, rs2, rs3] = given;
        self.emit(Instruction::new(op, rd, rs1, rs2, (rs3.index() as i32) << 3 | rounding), statement.at);
        Ok(())
    }

    /// `op` itself.
    pub(super) fn exactly(&mut self, op: Op, operands: &[Operand], statement: &Statement) -> Result<()> {
        let none = Reg::ZERO;
        let at = statement.operands.last().map_or(statement.at, |operand| operand[0].at);
        let (rd, rs1, rs2, imm) = match (op.format(), operands) {
            (Format::Register, [rd, rs1, rs2]) => (register(rd)?, register(rs1)?, register(rs2)?, 0),
            (Format::Shift | Format::Popping, [rd, rs1, imm]) => {
                (register(rd)?, register(rs1)?, none, self.number(imm, statement)?)
            }
            (Format::Indexed, [rd, rs1, rs2, imm]) => {
                (register(rd)?, register(rs1)?, register(rs2)?, self.number(imm, statement)?)
            }
            (Format::Expect, [rs1, ty, words]) => {
                let ty = pic::Type(self.up_to(pic::NAMED_TYPES - 1, op, ty, statement)?);
                let words = self.up_to(pic::MAX_SKIPPED, op, words, statement)?;
                (none, register(rs1)?, none, Instruction::expecting(none, ty, words).imm)
            }
            // Its line belongs to its address, so it is never lengthened.
            (Format::TaggedBranch, [rs1, rs2, target]) => {
                self.end_stretch();
                let target = self.number(target, statement)?;
                (none, register(rs1)?, register(rs2)?, self.distance(target))
            }
            (format, [rd, rs1, imm]) if format == Format::Immediate || op == Op::Jalr => {
                (register(rd)?, register(rs1)?, none, self.immediate(imm, Part::Low, statement)?)
            }
            (Format::Load, [rd, rs1]) if op == Op::Jalr && based(rs1).is_none() => {
                (register(rd)?, register(rs1)?, none, 0)
            }
            (Format::Load | Format::Store, [data, address]) => {
                let (data, (imm, base)) = (register(data)?, self.memory_operand(address, statement)?);
                (data, base, data, imm)
            }
            (Format::FloatLoad | Format::FloatStore, [data, address]) => {
                let (data, (imm, base)) = (float_register(data)?, self.memory_operand(address, statement)?);
                (data, base, data, imm)
            }
            (Format::Address, [address]) => {
                let (imm, base) = self.memory_operand(address, statement)?;
                (none, base, none, imm)
            }
            (Format::Branch, [rs1, rs2, target]) => {
                return self.branch(Instruction::new(op, none, register(rs1)?, register(rs2)?, 0), target, statement);
            }
            (Format::Jump, [rd, target]) => {
                self.end_stretch();
                let (rd, target) = (register(rd)?, self.number(target, statement)?);
                (rd, none, none, self.distance(target))
            }
            (Format::Upper, [rd, imm]) => (register(rd)?, none, none, self.immediate(imm, Part::High, statement)?),
            (Format::Csr, [rd, csr, rs1]) => (register(rd)?, register(rs1)?, none, self.csr(csr, statement)?),
            (Format::CsrImmediate, [rd, csr, imm]) => {
                let value = self.up_to(31, op, imm, statement)?;
                (register(rd)?, Reg::from_field(value), none, self.csr(csr, statement)?)
            }
            (Format::Fence, [before, after]) => (none, none, none, fence_set(before)? << 4 | fence_set(after)?),
            (Format::Fence, [fields]) => (none, none, none, self.number(fields, statement)?),
            (Format::Bare, []) => (none, none, none, 0),
            (Format::Source, [rs1]) => (none, register(rs1)?, none, 0),
            (Format::Compare, [rs1, rs2]) => (none, register(rs1)?, register(rs2)?, 0),
            (Format::CompareImmediate, [rs1, imm]) => {
                (none, register(rs1)?, none, self.immediate(imm, Part::Low, statement)?)
            }
            (Format::Bare, _) => return problem(statement.at, format!("{} takes no operands", op.mnemonic())),
            (format, _) => return problem(statement.at, format!("expected {} {}", op.mnemonic(), format.syntax())),
        };
        self.emit(Instruction::new(op, rd, rs1, rs2, imm), at);
        Ok(())
    }

    /// An operand of `op` that goes from 0 to `most`.
    fn up_to(&mut self, most: u32, op: Op, operand: Operand, statement: &Statement) -> Result<u32> {
        let value = self.number(operand, statement)?;
        if value as u32 > most {
            self.values.doubt(operand[0].at, format!("{} takes 0 to {most}, not {value}", op.mnemonic()));
        }
        Ok(most.min(value as u32))
    }

    fn encode(&mut self, instruction: Instruction, at: usize) -> u32 {
        instruction.encode().inspect_err(|error| self.values.doubt(at, error)).unwrap_or(0)
    }

    fn emit(&mut self, instruction: Instruction, at: usize) {
        let word = self.encode(instruction, at);
        self.put(&word.to_le_bytes(), at);
        if instruction.op.format() == Format::Upper {
            self.end_stretch();
        }
    }

    /// A branch, or the opposite branch over a jump if the target may be out of its reach.
    fn branch(&mut self, branch: Instruction, target: Operand, statement: &Statement) -> Result<()> {
        let (value, at) = (self.sized(target, 32, statement)?, target[0].at);
        let imm = self.distance(value.number as i32);
        let elsewhere = match value.base {
            Base::Address { section, weak, .. } => weak || section != statement.section,
            Base::Missing => true,
            Base::Number | Base::Mixed => false,
        };
        self.end_stretch();
        // A slot of a line cannot jump over another.
        if self.line.is_some() || !(elsewhere || self.is_lengthened(statement, imm)) {
            self.emit(Instruction { imm, ..branch }, at);
        } else {
            let word = self.encode(Instruction { imm: 8, ..branch }, at) ^ OPPOSITE;
            self.put(&word.to_le_bytes(), at);
            self.emit(Instruction::new(Op::Jal, Reg::ZERO, Reg::ZERO, Reg::ZERO, imm.wrapping_sub(4)), at);
        }
        Ok(())
    }

    /// `auipc base`, then `op` on `data` with the rest of the distance to `target`.
    fn far(&mut self, op: Op, data: Reg, base: Reg, target: i32, at: usize) {
        let (high, low) = split(self.distance(target));
        self.emit(Instruction::new(Op::Auipc, base, base, base, high), at);
        self.emit(Instruction::new(op, data, base, data, low), at);
    }

    fn call(&mut self, link: Reg, base: Reg, target: Operand, statement: &Statement) -> Result<()> {
        let target = match target {
            [symbol @ .., Token { text: "@", .. }, Token { kind: Kind::Name("plt"), .. }] if !symbol.is_empty() => {
                symbol
            }
            _ => target,
        };
        let (target, at) = (self.sized(target, 32, statement)?, statement.at);
        if target.base == Base::Missing {
            // ld makes this call absolute, as address 0 may be out of reach.
            self.emit(Instruction::new(Op::Auipc, base, base, base, 0), at);
            self.emit(Instruction::new(Op::Jalr, link, Reg::ZERO, link, target.number as i32), at);
        } else {
            self.far(Op::Jalr, link, base, target.number as i32, at);
        }
        Ok(())
    }

    fn load_address(&mut self, rd: Reg, target: Operand, statement: &Statement) -> Result<()> {
        let target = self.sized(target, 32, statement)?;
        if target.is_plain_at(statement) && self.line.is_none() {
            self.load(rd, target.number as i32, false, statement.at);
        } else {
            self.far(Op::Addi, rd, rd, target.number as i32, statement.at);
        }
        Ok(())
    }

    fn load_immediate(&mut self, rd: Reg, operand: Operand, statement: &Statement) -> Result<()> {
        if let Some(low) = self.part(operand, Part::Low, statement)? {
            self.emit(Instruction::new(Op::Addi, rd, Reg::ZERO, Reg::ZERO, low), operand[0].at);
        } else {
            let value = self.sized(operand, 32, statement)?;
            let long = !self.may_decide_size(value, statement);
            self.load(rd, value.number as i32, long, statement.at);
        }
        Ok(())
    }

    fn load(&mut self, rd: Reg, value: i32, long: bool, at: usize) {
        let (high, low) = split(value);
        let mut base = Reg::ZERO;
        if long || high != 0 {
            self.emit(Instruction::new(Op::Lui, rd, rd, rd, high), at);
            base = rd;
        }
        if long || low != 0 || base == Reg::ZERO {
            self.emit(Instruction::new(Op::Addi, rd, base, base, low), at);
        }
    }
}
