//! Random RV32IMFD programs that append every result to their signature, so that no later one can hide a wrong one.
//!
//! Invariant: a program ends. Its jumps go forward, except for counted loops, which do not nest.

use fastrand::Rng;
use picmode_isa::{Class, Extension, Format, Instruction, Op, Reg};
use picmode_testbench::operands;

/// Random instructions use the registers below these, which hold the loop count, the data's middle and the log's end.
const FREE_REGISTERS: u32 = 29;
const COUNT: Reg = Reg::T4;
const DATA: Reg = Reg::T5;
const LOG: Reg = Reg::T6;
const MOST_TURNS: usize = 4;
/// The most words that one step logs: a trap's two, a result's two and the FPU's flags.
const MOST_LOGGED: usize = 5;

/// Logs the cause and the place of a trap, and goes on after it.
const HANDLER: &str = "
handler:
    csrr t3, mcause; sw t3, 0(t6)
    csrr t3, mepc; sw t3, 4(t6)
    addi t6, t6, 8
    addi t3, t3, 4; csrw mepc, t3
    mret
";

/// The operations that mean the same on QEMU's board as on ours.
pub fn operations() -> impl Iterator<Item = Op> {
    Op::ALL.iter().copied().filter(|op| op.extension().is_standard() && op.extension() != Extension::Machine)
}

/// The text of a program of `steps` random instructions.
pub fn program(seed: u64, steps: usize) -> String {
    let mut writer = Writer { random: Rng::with_seed(seed), lines: Vec::new(), operations: operations().collect() };
    writer.put(format!("li t0, 0x2000; csrs mstatus, t0; la t0, handler; csrw mtvec, t0; csrw mscratch, zero; la {DATA}, data + 2048; la {LOG}, log"));
    (1..FREE_REGISTERS).for_each(|register| writer.refresh(Reg::from_field(register)));
    (0..32).for_each(|register| writer.put(format!("fld f{register}, {}({DATA})", 8 * register)));
    let mut left = steps;
    while left > 0 {
        let (length, turns) = (writer.random.usize(1..=left.min(40)), writer.random.usize(1..=MOST_TURNS));
        writer.put(format!("li {COUNT}, {turns}; 2:"));
        (0..length).for_each(|_| writer.step());
        writer.put(format!("addi {COUNT}, {COUNT}, -1; bnez {COUNT}, 2b"));
        left -= length;
    }
    writer.put(format!("tail finish\n{HANDLER}{}", include_str!("../../outside/finish.s")));
    writer.put(".data; .balign 4096; begin_signature: data:".into());
    for _ in 0..1024 {
        let word = writer.value();
        writer.put(format!(".word {word:#x}"));
    }
    writer.put(format!("log: .zero {}; end_signature:\n", 4 * MOST_LOGGED * MOST_TURNS * steps));
    writer.lines.join("\n")
}

struct Writer {
    random: Rng,
    lines: Vec<String>,
    operations: Vec<Op>,
}

impl Writer {
    fn put(&mut self, line: String) {
        self.lines.push(line);
    }

    fn register(&mut self) -> Reg {
        Reg::from_field(self.random.u32(..FREE_REGISTERS))
    }

    /// Mostly a value at which a sign, a carry or a division changes.
    fn value(&mut self) -> u32 {
        let near = self.random.u32(..3).wrapping_sub(1);
        match self.random.u32(..6) {
            0 => near,
            1 => near.wrapping_add(1 << 31),
            2 => near.wrapping_add(1 << self.random.u32(..32)),
            3 => (self.random.i32(..) >> self.random.u32(..32)) as u32,
            _ => self.random.u32(..),
        }
    }

    /// Results drift towards 0 and 1, so operands are often loaded anew.
    fn refresh(&mut self, register: Reg) {
        let value = self.value();
        self.put(format!("li {register}, {value:#x}"));
    }

    fn immediate(&mut self, format: Format) -> i32 {
        let range = format.immediates();
        let choices = [*range.start(), *range.end(), self.random.i32(range.clone()), self.random.i32(-1..=1)];
        choices[self.random.usize(..choices.len())].clamp(*range.start(), *range.end())
    }

    fn step(&mut self) {
        let op = self.operations[self.random.usize(..self.operations.len())];
        let (rd, rs1, rs2) = (self.register(), self.register(), self.register());
        for operand in [rs1, rs2] {
            if self.random.bool() {
                self.refresh(operand);
            }
        }
        let (name, imm) = (op.mnemonic(), self.immediate(op.format()));
        let log = |register: Reg| format!("sw {register}, 0({LOG}); addi {LOG}, {LOG}, 4");
        let log_float = |register: Reg| format!("fsd f{}, 0({LOG}); addi {LOG}, {LOG}, 8", register.index());
        // One jump in eight has a misaligned target, and traps.
        let astray = if self.random.u32(..8) == 0 { 2 } else { 0 };
        let passed = format!("{}; 1:", log(LOG));
        let text = match op.class() {
            Class::Branch => format!("{name} {rs1}, {rs2}, 1f + {astray}; {passed}"),
            Class::Jump if op == Op::Jal => format!("jal {rd}, 1f + {astray}; j 1f; {passed}"),
            Class::Jump => {
                let (base, odd) = (rs1.max(Reg::RA), self.random.i32(0..2));
                format!("la {base}, 1f + {}; jalr {rd}, {imm}({base}); j 1f; {passed}", astray + odd - imm)
            }
            Class::Load | Class::Store => {
                // Half of the accesses share a few words, so that loads see stores of other widths.
                let reach = if self.random.bool() { 8 } else { 2048 };
                let offset = self.random.i32(-reach..reach) & -(1 << (op.bits() >> 12 & 3));
                Instruction::new(op, rd, DATA, rs2, offset).to_string()
            }
            Class::FloatLoad | Class::FloatStore => {
                // QEMU would not trap where the core does, at an address that is no multiple of 4.
                let access = Instruction::new(op, rd, DATA, rs2, self.random.i32(-8..8) & -4);
                format!("{access}; {}", log_float(rd))
            }
            Class::Float => {
                let [x, y, z] = operands(op, &mut self.random);
                let loads = format!("jal t3, 1f; .quad {x}, {y}, {z}; 1: fld f1, 0(t3); fld f2, 8(t3); fld f3, 16(t3)");
                let (mode, dynamic) = (self.random.i32(0..5), self.random.bool());
                let rounding = if dynamic { 7 } else { mode } * i32::from(op.format().rounds());
                let it = Instruction::new(
                    op,
                    rd,
                    Reg::RA,
                    Reg::SP,
                    (3 << 3) * i32::from(op.format() == Format::Fused) + rounding,
                );
                format!(
                    "{loads}; lw x1, 0(t3); fsrmi {mode}; {it}; {}; fsflags t3, zero; {}",
                    log_float(rd),
                    log(Reg::T3)
                )
            }
            Class::Csr => Instruction::new(op, rd, rs1, rs2, picmode_isa::csr::MSCRATCH.0.into()).to_string(),
            Class::System if op == Op::Ecall && self.random.bool() => "unimp".into(),
            Class::System => name.into(),
            _ => Instruction::new(op, rd, rs1, rs2, imm).to_string(),
        };
        self.put(text);
        if op.format().writes_rd() {
            self.put(log(rd));
        }
    }
}
