//! Instructions as text.
//!
//! Invariant: the assembler reads the text back as the same instruction. No pseudo-instruction is printed.

use std::fmt;

use crate::csr::Csr;
use crate::{Format, Instruction, ROUNDING_MODES, Reg};

/// The letters of a fence's sets, from bit 3 down.
pub(crate) const FENCE_LETTERS: &str = "iorw";

/// The instruction `word` at `pc` as text, or a `.word` directive if it is none.
pub fn disassemble(word: u32, pc: u32) -> String {
    match Instruction::decode(word) {
        Some(instruction) => instruction.at(pc).to_string(),
        None => format!(".word {word:#010x}"),
    }
}

impl Instruction {
    /// The instruction as it stands at `pc`: its target is shown as an address, not as an offset from `.`.
    pub fn at(self, pc: u32) -> impl fmt::Display {
        self.text(format_args!("{:#010x}", pc.wrapping_add_signed(self.imm)))
    }

    fn text(self, target: fmt::Arguments<'_>) -> String {
        let Instruction { op, rd, rs1, rs2, imm } = self;
        let operands = match op.format() {
            Format::Bare => return op.mnemonic().to_owned(),
            Format::Register | Format::FloatBinary | Format::FloatPair | Format::FloatTest => {
                format!("{rd}, {rs1}, {rs2}")
            }
            Format::Indexed => format!("{rd}, {rs1}, {rs2}, {imm}"),
            Format::Expect => format!("{rs1}, {}, {}", self.expectation().0.0, self.expectation().1),
            Format::Immediate | Format::Shift | Format::Popping => format!("{rd}, {rs1}, {imm}"),
            Format::Load | Format::FloatLoad => format!("{rd}, {imm}({rs1})"),
            Format::Store | Format::FloatStore => format!("{rs2}, {imm}({rs1})"),
            Format::Branch | Format::TaggedBranch => format!("{rs1}, {rs2}, {target}"),
            Format::Upper => format!("{rd}, {imm:#x}"),
            Format::Jump => format!("{rd}, {target}"),
            Format::Csr => format!("{rd}, {}, {rs1}", Csr(imm as u16)),
            Format::CsrImmediate => format!("{rd}, {}, {}", Csr(imm as u16), rs1.index()),
            Format::Fence if imm > 0xff => format!("{imm:#x}"),
            Format::Fence => format!("{}, {}", fence_set(imm >> 4), fence_set(imm)),
            Format::Address => format!("{imm}({rs1})"),
            Format::Source => rs1.to_string(),
            Format::Compare => format!("{rs1}, {rs2}"),
            Format::CompareImmediate => format!("{rs1}, {imm}"),
            Format::Fused => format!("{rd}, {rs1}, {rs2}, {}", Reg::float(imm as u32 >> 3)),
            Format::FloatUnary | Format::ToInteger | Format::FromInteger | Format::ToBits | Format::FromBits => {
                format!("{rd}, {rs1}")
            }
        };
        match op.format().rounds() && imm & 7 != op.usual_rounding() {
            true => format!("{} {operands}, {}", op.mnemonic(), ROUNDING_MODES[imm as usize & 7]),
            false => format!("{} {operands}", op.mnemonic()),
        }
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text(format_args!(".{:+}", self.imm)))
    }
}

fn fence_set(bits: i32) -> String {
    let set: String = FENCE_LETTERS.char_indices().filter(|(n, _)| bits & (8 >> n) != 0).map(|(_, c)| c).collect();
    if set.is_empty() { "0".to_owned() } else { set }
}
