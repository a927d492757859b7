//! The instruction table. Encoder, decoder, assembler, disassembler, the hardware's decoder and the manual all read it.
//!
//! Invariant: no word matches two rows.

use crate::Format;

/// The part of the instruction set that defines an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extension {
    I,
    M,
    F,
    D,
    Zicsr,
    Zifencei,
    /// The privileged architecture's machine mode.
    Machine,
    Xpic,
    /// The checks, which build on Xpic.
    Xcheck,
    /// A user's own, in the opcode custom-3. See docs/extending.md.
    Custom,
}

impl Extension {
    /// Whether only a core with an FPU has it.
    pub const fn needs_fpu(self) -> bool {
        matches!(self, Extension::F | Extension::D)
    }

    /// Whether RISC-V defines it, so that outside tools know its instructions.
    pub const fn is_standard(self) -> bool {
        !matches!(self, Extension::Xpic | Extension::Xcheck | Extension::Custom)
    }
}

/// The kind of work that an instruction does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Class {
    Alu,
    Jump,
    Branch,
    Load,
    Store,
    Multiply,
    Divide,
    FloatLoad,
    FloatStore,
    /// All else that the FPU does.
    Float,
    Csr,
    /// Fences, environment calls, `mret` and `wfi`.
    System,
    Send,
    Tagged,
    Skip,
    TaggedBranch,
    /// `sendi`, `index` and `swb`.
    Check,
    /// `enter` and `leave`.
    Frame,
}

struct Row {
    mnemonic: &'static str,
    bits: u32,
    mask: u32,
    format: Format,
    class: Class,
    extension: Extension,
    summary: &'static str,
}

macro_rules! instructions {
    ($($op:ident $mnemonic:literal $bits:literal $mask:literal $format:ident $class:ident $extension:ident $summary:literal;)*) => {
        /// An operation: one row of the instruction table.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Op {
            $(#[doc = concat!("`", $summary, "`")] $op,)*
        }

        impl Op {
            /// Every operation, in the table's order.
            pub const ALL: &[Op] = &[$(Op::$op),*];
        }

        const ROWS: &[Row] = &[$(Row {
            mnemonic: $mnemonic,
            bits: $bits,
            mask: $mask,
            format: Format::$format,
            class: Class::$class,
            extension: Extension::$extension,
            summary: $summary,
        }),*];
    };
}

instructions! {
    //      mnemonic  bits        mask        format           class    extension
    Lui     "lui"     0x0000_0037 0x0000_007f Upper            Alu      I        "rd = imm << 12";
    Auipc   "auipc"   0x0000_0017 0x0000_007f Upper            Alu      I        "rd = pc + (imm << 12)";
    Jal     "jal"     0x0000_006f 0x0000_007f Jump             Jump     I        "rd = pc + 4; jump to target";
    Jalr    "jalr"    0x0000_0067 0x0000_707f Load             Jump     I        "rd = pc + 4; jump to (rs1 + imm) & ~1";
    Beq     "beq"     0x0000_0063 0x0000_707f Branch           Branch   I        "branch if rs1 == rs2";
    Bne     "bne"     0x0000_1063 0x0000_707f Branch           Branch   I        "branch if rs1 != rs2";
    Blt     "blt"     0x0000_4063 0x0000_707f Branch           Branch   I        "branch if rs1 < rs2";
    Bge     "bge"     0x0000_5063 0x0000_707f Branch           Branch   I        "branch if rs1 >= rs2";
    Bltu    "bltu"    0x0000_6063 0x0000_707f Branch           Branch   I        "branch if rs1 < rs2, unsigned";
    Bgeu    "bgeu"    0x0000_7063 0x0000_707f Branch           Branch   I        "branch if rs1 >= rs2, unsigned";
    Lb      "lb"      0x0000_0003 0x0000_707f Load             Load     I        "load a signed byte";
    Lh      "lh"      0x0000_1003 0x0000_707f Load             Load     I        "load a signed halfword";
    Lw      "lw"      0x0000_2003 0x0000_707f Load             Load     I        "load a word";
    Lbu     "lbu"     0x0000_4003 0x0000_707f Load             Load     I        "load an unsigned byte";
    Lhu     "lhu"     0x0000_5003 0x0000_707f Load             Load     I        "load an unsigned halfword";
    Sb      "sb"      0x0000_0023 0x0000_707f Store            Store    I        "store a byte";
    Sh      "sh"      0x0000_1023 0x0000_707f Store            Store    I        "store a halfword";
    Sw      "sw"      0x0000_2023 0x0000_707f Store            Store    I        "store a word";
    Addi    "addi"    0x0000_0013 0x0000_707f Immediate        Alu      I        "rd = rs1 + imm";
    Slti    "slti"    0x0000_2013 0x0000_707f Immediate        Alu      I        "rd = rs1 < imm";
    Sltiu   "sltiu"   0x0000_3013 0x0000_707f Immediate        Alu      I        "rd = rs1 < imm, unsigned";
    Xori    "xori"    0x0000_4013 0x0000_707f Immediate        Alu      I        "rd = rs1 xor imm";
    Ori     "ori"     0x0000_6013 0x0000_707f Immediate        Alu      I        "rd = rs1 or imm";
    Andi    "andi"    0x0000_7013 0x0000_707f Immediate        Alu      I        "rd = rs1 and imm";
    Slli    "slli"    0x0000_1013 0xfe00_707f Shift            Alu      I        "rd = rs1 << shamt";
    Srli    "srli"    0x0000_5013 0xfe00_707f Shift            Alu      I        "rd = rs1 >> shamt, unsigned";
    Srai    "srai"    0x4000_5013 0xfe00_707f Shift            Alu      I        "rd = rs1 >> shamt";
    Add     "add"     0x0000_0033 0xfe00_707f Register         Alu      I        "rd = rs1 + rs2";
    Sub     "sub"     0x4000_0033 0xfe00_707f Register         Alu      I        "rd = rs1 - rs2";
    Sll     "sll"     0x0000_1033 0xfe00_707f Register         Alu      I        "rd = rs1 << rs2";
    Slt     "slt"     0x0000_2033 0xfe00_707f Register         Alu      I        "rd = rs1 < rs2";
    Sltu    "sltu"    0x0000_3033 0xfe00_707f Register         Alu      I        "rd = rs1 < rs2, unsigned";
    Xor     "xor"     0x0000_4033 0xfe00_707f Register         Alu      I        "rd = rs1 xor rs2";
    Srl     "srl"     0x0000_5033 0xfe00_707f Register         Alu      I        "rd = rs1 >> rs2, unsigned";
    Sra     "sra"     0x4000_5033 0xfe00_707f Register         Alu      I        "rd = rs1 >> rs2";
    Or      "or"      0x0000_6033 0xfe00_707f Register         Alu      I        "rd = rs1 or rs2";
    And     "and"     0x0000_7033 0xfe00_707f Register         Alu      I        "rd = rs1 and rs2";
    Fence   "fence"   0x0000_000f 0x0000_707f Fence            System   I        "no effect: accesses are in order";
    Ecall   "ecall"   0x0000_0073 0xffff_ffff Bare             System   I        "trap with cause 11";
    Ebreak  "ebreak"  0x0010_0073 0xffff_ffff Bare             System   I        "trap with cause 3";
    Mret    "mret"    0x3020_0073 0xffff_ffff Bare             System   Machine  "return from a trap";
    Wfi     "wfi"     0x1050_0073 0xffff_ffff Bare             System   Machine  "no effect";
    FenceI  "fence.i" 0x0000_100f 0x0000_707f Bare             System   Zifencei "make stores visible to fetch and to sends";
    Csrrw   "csrrw"   0x0000_1073 0x0000_707f Csr              Csr      Zicsr    "rd = csr; write csr from rs1";
    Csrrs   "csrrs"   0x0000_2073 0x0000_707f Csr              Csr      Zicsr    "rd = csr; set bits of csr from rs1";
    Csrrc   "csrrc"   0x0000_3073 0x0000_707f Csr              Csr      Zicsr    "rd = csr; clear bits of csr from rs1";
    Csrrwi  "csrrwi"  0x0000_5073 0x0000_707f CsrImmediate     Csr      Zicsr    "rd = csr; write csr from uimm5";
    Csrrsi  "csrrsi"  0x0000_6073 0x0000_707f CsrImmediate     Csr      Zicsr    "rd = csr; set bits of csr from uimm5";
    Csrrci  "csrrci"  0x0000_7073 0x0000_707f CsrImmediate     Csr      Zicsr    "rd = csr; clear bits of csr from uimm5";
    Mul     "mul"     0x0200_0033 0xfe00_707f Register         Multiply M        "rd = low word of rs1 * rs2";
    Mulh    "mulh"    0x0200_1033 0xfe00_707f Register         Multiply M        "rd = high word of rs1 * rs2";
    Mulhsu  "mulhsu"  0x0200_2033 0xfe00_707f Register         Multiply M        "rd = high word of rs1 * unsigned rs2";
    Mulhu   "mulhu"   0x0200_3033 0xfe00_707f Register         Multiply M        "rd = high word of rs1 * rs2, unsigned";
    Div     "div"     0x0200_4033 0xfe00_707f Register         Divide   M        "rd = rs1 / rs2";
    Divu    "divu"    0x0200_5033 0xfe00_707f Register         Divide   M        "rd = rs1 / rs2, unsigned";
    Rem     "rem"     0x0200_6033 0xfe00_707f Register         Divide   M        "rd = rs1 % rs2";
    Remu    "remu"    0x0200_7033 0xfe00_707f Register         Divide   M        "rd = rs1 % rs2, unsigned";
    Flw     "flw"       0x0000_2007 0x0000_707f FloatLoad      FloatLoad  F      "load a single";
    Fsw     "fsw"       0x0000_2027 0x0000_707f FloatStore     FloatStore F      "store a single";
    FmaddS  "fmadd.s"   0x0000_0043 0x0600_007f Fused          Float      F      "fd = fs1 * fs2 + fs3";
    FmsubS  "fmsub.s"   0x0000_0047 0x0600_007f Fused          Float      F      "fd = fs1 * fs2 - fs3";
    FnmsubS "fnmsub.s"  0x0000_004b 0x0600_007f Fused          Float      F      "fd = -(fs1 * fs2) + fs3";
    FnmaddS "fnmadd.s"  0x0000_004f 0x0600_007f Fused          Float      F      "fd = -(fs1 * fs2) - fs3";
    FaddS   "fadd.s"    0x0000_0053 0xfe00_007f FloatBinary    Float      F      "fd = fs1 + fs2";
    FsubS   "fsub.s"    0x0800_0053 0xfe00_007f FloatBinary    Float      F      "fd = fs1 - fs2";
    FmulS   "fmul.s"    0x1000_0053 0xfe00_007f FloatBinary    Float      F      "fd = fs1 * fs2";
    FdivS   "fdiv.s"    0x1800_0053 0xfe00_007f FloatBinary    Float      F      "fd = fs1 / fs2";
    FsqrtS  "fsqrt.s"   0x5800_0053 0xfff0_007f FloatUnary     Float      F      "fd = the square root of fs1";
    FsgnjS  "fsgnj.s"   0x2000_0053 0xfe00_707f FloatPair      Float      F      "fd = fs1, with the sign of fs2";
    FsgnjnS "fsgnjn.s"  0x2000_1053 0xfe00_707f FloatPair      Float      F      "fd = fs1, with the opposite sign of fs2";
    FsgnjxS "fsgnjx.s"  0x2000_2053 0xfe00_707f FloatPair      Float      F      "fd = fs1, negated if fs2 is negative";
    FminS   "fmin.s"    0x2800_0053 0xfe00_707f FloatPair      Float      F      "fd = the lesser of fs1 and fs2";
    FmaxS   "fmax.s"    0x2800_1053 0xfe00_707f FloatPair      Float      F      "fd = the greater of fs1 and fs2";
    FeqS    "feq.s"     0xa000_2053 0xfe00_707f FloatTest      Float      F      "rd = fs1 == fs2";
    FltS    "flt.s"     0xa000_1053 0xfe00_707f FloatTest      Float      F      "rd = fs1 < fs2";
    FleS    "fle.s"     0xa000_0053 0xfe00_707f FloatTest      Float      F      "rd = fs1 <= fs2";
    FclassS "fclass.s"  0xe000_1053 0xfff0_707f ToBits         Float      F      "rd = a bit for the kind of fs1";
    FcvtWS  "fcvt.w.s"  0xc000_0053 0xfff0_007f ToInteger      Float      F      "rd = fs1";
    FcvtSW  "fcvt.s.w"  0xd000_0053 0xfff0_007f FromInteger    Float      F      "fd = rs1";
    FcvtWuS "fcvt.wu.s" 0xc010_0053 0xfff0_007f ToInteger      Float      F      "rd = fs1, unsigned";
    FcvtSWu "fcvt.s.wu" 0xd010_0053 0xfff0_007f FromInteger    Float      F      "fd = rs1, unsigned";
    FcvtSD  "fcvt.s.d"  0x4010_0053 0xfff0_007f FloatUnary     Float      F      "fd = fs1, as a single";
    FmvXW   "fmv.x.w"   0xe000_0053 0xfff0_707f ToBits         Float      F      "rd = the low word of fs1";
    FmvWX   "fmv.w.x"   0xf000_0053 0xfff0_707f FromBits       Float      F      "fd = the single with the bits of rs1";
    Fld     "fld"       0x0000_3007 0x0000_707f FloatLoad      FloatLoad  D      "load a double";
    Fsd     "fsd"       0x0000_3027 0x0000_707f FloatStore     FloatStore D      "store a double";
    FmaddD  "fmadd.d"   0x0200_0043 0x0600_007f Fused          Float      D      "fd = fs1 * fs2 + fs3";
    FmsubD  "fmsub.d"   0x0200_0047 0x0600_007f Fused          Float      D      "fd = fs1 * fs2 - fs3";
    FnmsubD "fnmsub.d"  0x0200_004b 0x0600_007f Fused          Float      D      "fd = -(fs1 * fs2) + fs3";
    FnmaddD "fnmadd.d"  0x0200_004f 0x0600_007f Fused          Float      D      "fd = -(fs1 * fs2) - fs3";
    FaddD   "fadd.d"    0x0200_0053 0xfe00_007f FloatBinary    Float      D      "fd = fs1 + fs2";
    FsubD   "fsub.d"    0x0a00_0053 0xfe00_007f FloatBinary    Float      D      "fd = fs1 - fs2";
    FmulD   "fmul.d"    0x1200_0053 0xfe00_007f FloatBinary    Float      D      "fd = fs1 * fs2";
    FdivD   "fdiv.d"    0x1a00_0053 0xfe00_007f FloatBinary    Float      D      "fd = fs1 / fs2";
    FsqrtD  "fsqrt.d"   0x5a00_0053 0xfff0_007f FloatUnary     Float      D      "fd = the square root of fs1";
    FsgnjD  "fsgnj.d"   0x2200_0053 0xfe00_707f FloatPair      Float      D      "fd = fs1, with the sign of fs2";
    FsgnjnD "fsgnjn.d"  0x2200_1053 0xfe00_707f FloatPair      Float      D      "fd = fs1, with the opposite sign of fs2";
    FsgnjxD "fsgnjx.d"  0x2200_2053 0xfe00_707f FloatPair      Float      D      "fd = fs1, negated if fs2 is negative";
    FminD   "fmin.d"    0x2a00_0053 0xfe00_707f FloatPair      Float      D      "fd = the lesser of fs1 and fs2";
    FmaxD   "fmax.d"    0x2a00_1053 0xfe00_707f FloatPair      Float      D      "fd = the greater of fs1 and fs2";
    FeqD    "feq.d"     0xa200_2053 0xfe00_707f FloatTest      Float      D      "rd = fs1 == fs2";
    FltD    "flt.d"     0xa200_1053 0xfe00_707f FloatTest      Float      D      "rd = fs1 < fs2";
    FleD    "fle.d"     0xa200_0053 0xfe00_707f FloatTest      Float      D      "rd = fs1 <= fs2";
    FclassD "fclass.d"  0xe200_1053 0xfff0_707f ToBits         Float      D      "rd = a bit for the kind of fs1";
    FcvtWD  "fcvt.w.d"  0xc200_0053 0xfff0_007f ToInteger      Float      D      "rd = fs1";
    FcvtDW  "fcvt.d.w"  0xd200_0053 0xfff0_007f FromInteger    Float      D      "fd = rs1";
    FcvtWuD "fcvt.wu.d" 0xc210_0053 0xfff0_007f ToInteger      Float      D      "rd = fs1, unsigned";
    FcvtDWu "fcvt.d.wu" 0xd210_0053 0xfff0_007f FromInteger    Float      D      "fd = rs1, unsigned";
    FcvtDS  "fcvt.d.s"  0x4200_0053 0xfff0_007f FloatUnary     Float      D      "fd = fs1, as a double";
    Send    "send"    0x0000_000b 0x0000_7fff Address          Send     Xpic     "send with type 0 if rs1 is even, else with the word at rs1 + imm";
    Sendr   "sendr"   0x0000_100b 0xfff0_7fff Source           Send     Xpic     "send with type rs1";
    Taddi   "taddi"   0x0000_200b 0x0000_707f Immediate        Tagged   Xpic     "rd = rs1 + imm, or send with type 0";
    Tsubi   "tsubi"   0x0000_300b 0x0000_707f Immediate        Tagged   Xpic     "rd = rs1 - imm, or send with type 0";
    Tadd    "tadd"    0x0000_400b 0xfe00_707f Register         Tagged   Xpic     "rd = rs1 + rs2, or send with type 0";
    Tsub    "tsub"    0x0000_500b 0xfe00_707f Register         Tagged   Xpic     "rd = rs1 - rs2, or send with type 0";
    Sendi   "sendi"   0x0000_600b 0x0000_707f Expect           Check    Xcheck   "as send -1(rs1), unless that supplies type; a line skips words";
    Tbeq    "tbeq"    0x0000_015b 0x0000_717f TaggedBranch     TaggedBranch Xcheck "branch if rs1 == rs2, or send with type 0";
    Tbne    "tbne"    0x0000_115b 0x0000_717f TaggedBranch     TaggedBranch Xcheck "branch if rs1 != rs2, or send with type 0";
    Tblt    "tblt"    0x0000_415b 0x0000_717f TaggedBranch     TaggedBranch Xcheck "branch if rs1 < rs2, or send with type 0";
    Tbge    "tbge"    0x0000_515b 0x0000_717f TaggedBranch     TaggedBranch Xcheck "branch if rs1 >= rs2, or send with type 0";
    Index   "index"   0x0000_202b 0x8000_707f Indexed          Check    Xcheck   "rd = rs1 + 2 * rs2, within the length at rs1 + imm, or fail";
    Swb     "swb"     0x0000_700b 0x0000_707f Store            Check    Xcheck   "store a word, or fail for a young pointer in an old object";
    Enter   "enter"   0x0000_302b 0x8000_707f Indexed          Frame    Xcheck   "rd = rs1 with rs2 and imm more words pushed, or send with type 0";
    Leave   "leave"   0x8000_302b 0x81f0_707f Popping          Frame    Xcheck   "rd = rs1 with imm words and one more popped; jump to that one";
    Skeq    "skeq"    0x0000_002b 0xfe00_7fff Compare          Skip     Xpic     "skip if rs1 == rs2";
    Skne    "skne"    0x0000_102b 0xfe00_7fff Compare          Skip     Xpic     "skip if rs1 != rs2";
    Sklt    "sklt"    0x0000_402b 0xfe00_7fff Compare          Skip     Xpic     "skip if rs1 < rs2";
    Skge    "skge"    0x0000_502b 0xfe00_7fff Compare          Skip     Xpic     "skip if rs1 >= rs2";
    Skltu   "skltu"   0x0000_602b 0xfe00_7fff Compare          Skip     Xpic     "skip if rs1 < rs2, unsigned";
    Skgeu   "skgeu"   0x0000_702b 0xfe00_7fff Compare          Skip     Xpic     "skip if rs1 >= rs2, unsigned";
    Skeqi   "skeqi"   0x0000_005b 0x0000_7fff CompareImmediate Skip     Xpic     "skip if rs1 == imm";
    Sknei   "sknei"   0x0000_105b 0x0000_7fff CompareImmediate Skip     Xpic     "skip if rs1 != imm";
    Sklti   "sklti"   0x0000_405b 0x0000_7fff CompareImmediate Skip     Xpic     "skip if rs1 < imm";
    Skgei   "skgei"   0x0000_505b 0x0000_7fff CompareImmediate Skip     Xpic     "skip if rs1 >= imm";
    Skltiu  "skltiu"  0x0000_605b 0x0000_7fff CompareImmediate Skip     Xpic     "skip if rs1 < imm, unsigned";
    Skgeiu  "skgeiu"  0x0000_705b 0x0000_7fff CompareImmediate Skip     Xpic     "skip if rs1 >= imm, unsigned";
    Skz     "skz"     0x0000_205b 0x0000_7fff CompareImmediate Skip     Xpic     "skip if (rs1 and imm) == 0";
    Sknz    "sknz"    0x0000_305b 0x0000_7fff CompareImmediate Skip     Xpic     "skip if (rs1 and imm) != 0";
}

impl Op {
    #[inline]
    const fn row(self) -> &'static Row {
        &ROWS[self as usize]
    }

    /// The operation that assembly text calls `mnemonic`.
    pub fn named(mnemonic: &str) -> Option<Op> {
        Op::ALL.iter().copied().find(|op| op.mnemonic() == mnemonic)
    }

    pub const fn mnemonic(self) -> &'static str {
        self.row().mnemonic
    }

    /// A word is this operation when `word & mask() == bits()`.
    pub const fn bits(self) -> u32 {
        self.row().bits
    }

    /// The bits that identify the operation.
    pub const fn mask(self) -> u32 {
        self.row().mask
    }

    #[inline]
    pub const fn format(self) -> Format {
        self.row().format
    }

    #[inline]
    pub const fn class(self) -> Class {
        self.row().class
    }

    pub const fn extension(self) -> Extension {
        self.row().extension
    }

    /// What the operation does, in a phrase.
    pub const fn summary(self) -> &'static str {
        self.row().summary
    }

    /// Whether the operation may stand in a PIC line.
    pub const fn legal_in_line(self) -> bool {
        let is_apart = self.may_send() || matches!(self.class(), Class::Frame | Class::Csr | Class::System);
        !is_apart && !self.extension().needs_fpu() || matches!(self, Op::Index | Op::Swb)
    }

    /// Whether the operation can enter PIC mode: always, or when its check fails.
    pub const fn may_send(self) -> bool {
        matches!(self.class(), Class::Send | Class::Tagged | Class::TaggedBranch | Class::Check)
            || matches!(self, Op::Enter)
    }

    /// Whether `word` is this operation.
    #[inline]
    pub const fn matches(self, word: u32) -> bool {
        word & self.mask() == self.bits()
    }

    /// The rounding mode that assembly text leaves out: `dyn`, or `rne` where the result is always exact.
    pub const fn usual_rounding(self) -> i32 {
        if matches!(self, Op::FcvtDS | Op::FcvtDW | Op::FcvtDWu) { 0 } else { 7 }
    }

    /// Whether the operation may execute in normal mode.
    pub const fn legal_outside_line(self) -> bool {
        !matches!(self.class(), Class::Skip)
    }
}
