//! Instruction formats: which operands an instruction has, and where their bits lie.

use std::ops::RangeInclusive;

/// The operands of an instruction, in the order that assembly text gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    /// `rd, rs1, rs2`
    Register,
    /// `rd, rs1, imm`
    Immediate,
    /// `rd, rs1, shamt`
    Shift,
    /// `rd, imm(rs1)`, which `jalr` has too
    Load,
    /// `rs2, imm(rs1)`
    Store,
    /// `rs1, rs2, target`; the immediate is the offset from the PC
    Branch,
    /// `rd, imm20`; the immediate is the 20-bit field, not yet shifted
    Upper,
    /// `rd, target`; the immediate is the offset from the PC
    Jump,
    /// `rd, csr, rs1`; the immediate is the CSR's number
    Csr,
    /// `rd, csr, uimm5`; as `Csr`, with the five-bit value in the place of `rs1`
    CsrImmediate,
    /// `pred, succ`; the immediate is the `fm`, `pred` and `succ` fields
    Fence,
    /// No operands
    Bare,
    /// `imm(rs1)`
    Address,
    /// `rs1`
    Source,
    /// `rs1, rs2`
    Compare,
    /// `rs1, imm`
    CompareImmediate,
    /// `rs1, type, words`; the immediate is the type, plus 4096 times the words
    Expect,
    /// As `Branch`, with an offset that is a multiple of 4
    TaggedBranch,
    /// `rd, rs1, rs2, imm`
    Indexed,
    /// `rd, rs1, imm`, with the immediate where `Indexed` has it
    Popping,
    /// `fd, imm(rs1)`
    FloatLoad,
    /// `fs2, imm(rs1)`
    FloatStore,
    /// `fd, fs1, fs2, fs3, rm`; the immediate is the rounding mode, plus 8 times the number of `fs3`
    Fused,
    /// `fd, fs1, fs2, rm`; here and below, the immediate is the rounding mode
    FloatBinary,
    /// `fd, fs1, rm`
    FloatUnary,
    /// `rd, fs1, rm`
    ToInteger,
    /// `fd, rs1, rm`
    FromInteger,
    /// `fd, fs1, fs2`
    FloatPair,
    /// `rd, fs1, fs2`
    FloatTest,
    /// `rd, fs1`
    ToBits,
    /// `fd, rs1`
    FromBits,
}

/// The rounding modes by their numbers. 5 and 6 are reserved, and 7 stands for the one in `frm`.
pub const ROUNDING_MODES: [&str; 8] = ["rne", "rtz", "rdn", "rup", "rmm", "5", "6", "dyn"];

use Format::*;

impl Format {
    /// The operands as assembly text writes them.
    pub const fn syntax(self) -> &'static str {
        match self {
            Register => "rd, rs1, rs2",
            Immediate | Popping => "rd, rs1, imm",
            Expect => "rs1, type, words",
            Indexed => "rd, rs1, rs2, imm",
            Shift => "rd, rs1, shamt",
            Load => "rd, imm(rs1)",
            Store => "rs2, imm(rs1)",
            Branch | TaggedBranch => "rs1, rs2, target",
            Upper => "rd, imm",
            Jump => "rd, target",
            Csr => "rd, csr, rs1",
            CsrImmediate => "rd, csr, uimm5",
            Fence => "pred, succ",
            Bare => "",
            Address => "imm(rs1)",
            Source => "rs1",
            Compare => "rs1, rs2",
            CompareImmediate => "rs1, imm",
            FloatLoad => "fd, imm(rs1)",
            FloatStore => "fs2, imm(rs1)",
            Fused => "fd, fs1, fs2, fs3, rm",
            FloatBinary => "fd, fs1, fs2, rm",
            FloatUnary => "fd, fs1, rm",
            ToInteger => "rd, fs1, rm",
            FromInteger => "fd, rs1, rm",
            FloatPair => "fd, fs1, fs2",
            FloatTest => "rd, fs1, fs2",
            ToBits => "rd, fs1",
            FromBits => "fd, rs1",
        }
    }

    /// Whether the instruction writes the integer register `rd`.
    pub const fn writes_rd(self) -> bool {
        matches!(self, Register | Immediate | Shift | Load | Upper | Jump | Csr | CsrImmediate)
            || matches!(self, Indexed | Popping | ToInteger | FloatTest | ToBits)
    }

    /// Whether the instruction reads the integer register `rs1`.
    pub const fn reads_rs1(self) -> bool {
        !matches!(self, Upper | Jump | CsrImmediate | Fence | Bare) && !self.floats()[1]
    }

    /// Whether the instruction reads the integer register `rs2`.
    pub const fn reads_rs2(self) -> bool {
        matches!(self, Register | Store | Branch | Compare | TaggedBranch | Indexed)
    }

    /// Which of the fields `rd`, `rs1` and `rs2` name a floating-point register.
    pub const fn floats(self) -> [bool; 3] {
        match self {
            FloatLoad | FromInteger | FromBits => [true, false, false],
            FloatStore => [false, false, true],
            Fused | FloatBinary | FloatPair => [true, true, true],
            FloatUnary => [true, true, false],
            ToInteger | ToBits => [false, true, false],
            FloatTest => [false, true, true],
            _ => [false; 3],
        }
    }

    /// Whether the instruction has a rounding mode.
    pub const fn rounds(self) -> bool {
        matches!(self, Fused | FloatBinary | FloatUnary | ToInteger | FromInteger)
    }

    /// What the immediate must be a multiple of.
    pub const fn alignment(self) -> i32 {
        match self {
            Branch | Jump => 2,
            TaggedBranch => 4,
            _ => 1,
        }
    }

    /// The values that the immediate can take, with its [`Format::alignment`].
    pub const fn immediates(self) -> RangeInclusive<i32> {
        match self {
            Immediate | Load | Store | Address | CompareImmediate | FloatLoad | FloatStore => -2048..=2047,
            Shift => 0..=31,
            Branch => -4096..=4094,
            TaggedBranch => -4096..=4092,
            Expect => 0..=0x1_ffff,
            Indexed | Popping => 0..=63,
            Upper => 0..=0xf_ffff,
            Jump => -0x10_0000..=0xf_fffe,
            Csr | CsrImmediate | Fence => 0..=0xfff,
            Fused => 0..=0xff,
            FloatBinary | FloatUnary | ToInteger | FromInteger => 0..=7,
            Register | Bare | Source | Compare | FloatPair | FloatTest | ToBits | FromBits => 0..=0,
        }
    }

    pub(crate) const fn scatter(self, immediate: i32) -> u32 {
        let value = immediate as u32;
        match self {
            Immediate | Load | Address | CompareImmediate | Shift | Csr | CsrImmediate | Fence | FloatLoad => {
                value << 20
            }
            Fused | FloatBinary | FloatUnary | ToInteger | FromInteger => field(value, 3, 5) << 27 | (value & 7) << 12,
            Store | FloatStore => field(value, 5, 7) << 25 | field(value, 0, 5) << 7,
            Expect => value << 20 | field(value, 12, 5) << 7,
            Indexed | Popping => value << 25,
            Branch | TaggedBranch => {
                field(value, 12, 1) << 31
                    | field(value, 5, 6) << 25
                    | field(value, 1, 4) << 8
                    | field(value, 11, 1) << 7
            }
            Upper => value << 12,
            Jump => {
                field(value, 20, 1) << 31
                    | field(value, 1, 10) << 21
                    | field(value, 11, 1) << 20
                    | field(value, 12, 8) << 12
            }
            Register | Bare | Source | Compare | FloatPair | FloatTest | ToBits | FromBits => 0,
        }
    }

    pub(crate) const fn gather(self, word: u32) -> i32 {
        let sign = (word as i32 >> 31) as u32;
        (match self {
            Immediate | Load | Address | CompareImmediate | FloatLoad => sign << 12 | word >> 20,
            Shift => field(word, 20, 5),
            Csr | CsrImmediate | Fence => word >> 20,
            Fused => field(word, 27, 5) << 3 | field(word, 12, 3),
            FloatBinary | FloatUnary | ToInteger | FromInteger => field(word, 12, 3),
            Store | FloatStore => sign << 12 | field(word, 25, 7) << 5 | field(word, 7, 5),
            Branch => sign << 12 | field(word, 7, 1) << 11 | field(word, 25, 6) << 5 | field(word, 8, 4) << 1,
            TaggedBranch => Branch.gather(word) as u32 & !3,
            Expect => word >> 20 | field(word, 7, 5) << 12,
            Indexed | Popping => field(word, 25, 6),
            Upper => word >> 12,
            Jump => sign << 20 | field(word, 12, 8) << 12 | field(word, 20, 1) << 11 | field(word, 21, 10) << 1,
            Register | Bare | Source | Compare | FloatPair | FloatTest | ToBits | FromBits => 0,
        }) as i32
    }
}

const fn field(word: u32, low: u32, width: u32) -> u32 {
    (word >> low) & ((1 << width) - 1)
}
