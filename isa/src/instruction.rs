//! An instruction with its operands, to and from its 32-bit word.

use crate::{Format, Op, Reg, pic};

/// An operation and its operands. Operands that its [`Format`] lacks are zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Instruction {
    pub op: Op,
    pub rd: Reg,
    pub rs1: Reg,
    pub rs2: Reg,
    /// The immediate, as the [`Format`] describes it.
    pub imm: i32,
}

/// An immediate that its instruction cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EncodeError {
    #[error("{} takes {} to {}, not {imm}", op.mnemonic(), op.format().immediates().start(), op.format().immediates().end())]
    OutOfRange { op: Op, imm: i32 },
    #[error("{} needs {}, not {imm}", op.mnemonic(), if op.format().alignment() == 2 { "an even offset" } else { "an offset of whole words" })]
    OddOffset { op: Op, imm: i32 },
}

impl Instruction {
    /// Builds an instruction, dropping the registers that the operation's format lacks. Only their numbers count.
    pub const fn new(op: Op, rd: Reg, rs1: Reg, rs2: Reg, imm: i32) -> Instruction {
        const fn operand(given: Reg, is_integer: bool, is_float: bool) -> Reg {
            let number = given.index() as u32;
            if is_float { Reg::float(number) } else { Reg::from_field(number * is_integer as u32) }
        }
        let (format, floats) = (op.format(), op.format().floats());
        Instruction {
            op,
            rd: operand(rd, format.writes_rd(), floats[0]),
            rs1: operand(rs1, format.reads_rs1() || matches!(format, Format::CsrImmediate), floats[1]),
            rs2: operand(rs2, format.reads_rs2(), floats[2]),
            imm,
        }
    }

    /// `sendi`, for one of [`pic::NAMED_TYPES`] and up to [`pic::MAX_SKIPPED`] words.
    pub const fn expecting(receiver: Reg, ty: pic::Type, words: u32) -> Instruction {
        Instruction::new(Op::Sendi, Reg::ZERO, receiver, Reg::ZERO, (ty.0 + words * pic::NAMED_TYPES) as i32)
    }

    /// The type and the words of `sendi`.
    pub const fn expectation(self) -> (pic::Type, u32) {
        (pic::Type(self.imm as u32 % pic::NAMED_TYPES), self.imm as u32 / pic::NAMED_TYPES)
    }

    /// The instruction that `word` encodes, if any.
    pub fn decode(word: u32) -> Option<Instruction> {
        let op = Op::ALL.iter().copied().find(|op| op.matches(word))?;
        let [rd, rs1, rs2] = [7, 15, 20].map(|low| Reg::from_field(word >> low));
        Some(Instruction::new(op, rd, rs1, rs2, op.format().gather(word)))
    }

    /// The instruction's word.
    pub fn encode(self) -> Result<u32, EncodeError> {
        let Instruction { op, rd, rs1, rs2, imm } = Instruction::new(self.op, self.rd, self.rs1, self.rs2, self.imm);
        let format = op.format();
        if !format.immediates().contains(&imm) {
            return Err(EncodeError::OutOfRange { op, imm });
        }
        if imm % format.alignment() != 0 {
            return Err(EncodeError::OddOffset { op, imm });
        }
        let registers = rd.index() << 7 | rs1.index() << 15 | rs2.index() << 20;
        Ok(op.bits() | registers as u32 | format.scatter(imm))
    }
}
