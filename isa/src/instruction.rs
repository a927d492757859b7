//! An instruction with its operands, to and from its 32-bit word.

use crate::{Format, Op, Reg};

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
    #[error("{} needs an even offset, not {imm}", op.mnemonic())]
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

    /// The instruction that `word` encodes, if any.
    pub fn decode(word: u32) -> Option<Instruction> {
        let op = Op::ALL.iter().copied().find(|op| word & op.mask() == op.bits())?;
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
        if matches!(format, Format::Branch | Format::Jump) && imm % 2 != 0 {
            return Err(EncodeError::OddOffset { op, imm });
        }
        let registers = rd.index() << 7 | rs1.index() << 15 | rs2.index() << 20;
        Ok(op.bits() | registers as u32 | format.scatter(imm))
    }
}
