//! Writes machine code from Rust: one method for each instruction, labels, and a cold section for rare paths.
//!
//! [`Asm::finish`] widens the branches that do not reach. Its result can go at any address, once its jumps are aimed.

use std::any::Any;

use picmode_isa::csr::Csr;
use picmode_isa::{EncodeError, Instruction, Op};

use super::note::Note;
use crate::abi::{Address, GP, RA, Reg, T1, T3, Variable, ZERO};
use crate::program::{Origin, Relation};

pub fn fits_immediate(value: i32) -> bool {
    (-2048..2048).contains(&value)
}

/// Splits a word into the immediates of `lui` and of the instruction that adds to it.
pub fn split(value: i32) -> (i32, i32) {
    let low = value << 20 >> 20;
    ((value.wrapping_sub(low) as u32 >> 12) as i32, low)
}

macro_rules! instructions {
    (registers: $($r:ident $R:ident),*; immediates: $($i:ident $I:ident),*) => {
        $(fn $r(&mut self, rd: Reg, rs1: Reg, rs2: Reg) {
            self.emit(Instruction::new(Op::$R, rd, rs1, rs2, 0));
        })*
        $(fn $i(&mut self, rd: Reg, rs1: Reg, imm: i32) {
            self.emit(Instruction::new(Op::$I, rd, rs1, ZERO, imm));
        })*
    };
}

/// Straight-line code, for both routines and lines. An offset of any size works, at the cost of `T3`.
pub trait Emit {
    fn emit(&mut self, instruction: Instruction);

    instructions! {
        registers: add Add, sub Sub, and And, or Or, xor Xor, sll Sll, srl Srl, sra Sra, slt Slt, sltu Sltu,
            mul Mul, mulh Mulh, mulhsu Mulhsu, mulhu Mulhu, div Div, divu Divu, rem Rem;
        immediates: andi Andi, ori Ori, xori Xori, slli Slli, srli Srli, srai Srai, lhu Lhu, lbu Lbu, jalr Jalr
    }

    /// A base and a small offset that add up to `base + offset`.
    fn reach(&mut self, base: Reg, offset: i32) -> (Reg, i32) {
        if fits_immediate(offset) {
            return (base, offset);
        }
        let (high, low) = split(offset);
        self.emit(Instruction::new(Op::Lui, T3, ZERO, ZERO, high));
        if base != ZERO {
            self.add(T3, T3, base);
        }
        (T3, low)
    }

    fn addi(&mut self, rd: Reg, rs1: Reg, imm: i32) {
        let (base, imm) = self.reach(rs1, imm);
        self.emit(Instruction::new(Op::Addi, rd, base, ZERO, imm));
    }

    fn lw(&mut self, rd: Reg, base: Reg, offset: i32) {
        let (base, offset) = self.reach(base, offset);
        self.emit(Instruction::new(Op::Lw, rd, base, ZERO, offset));
    }

    fn sw(&mut self, value: Reg, base: Reg, offset: i32) {
        let (base, offset) = self.reach(base, offset);
        self.emit(Instruction::new(Op::Sw, ZERO, base, value, offset));
    }

    fn fld(&mut self, rd: Reg, base: Reg, offset: i32) {
        let (base, offset) = self.reach(base, offset);
        self.emit(Instruction::new(Op::Fld, rd, base, ZERO, offset));
    }

    fn fsd(&mut self, value: Reg, base: Reg, offset: i32) {
        let (base, offset) = self.reach(base, offset);
        self.emit(Instruction::new(Op::Fsd, ZERO, base, value, offset));
    }

    /// An instruction of the FPU, which rounds to the nearest.
    fn float(&mut self, op: Op, rd: Reg, rs1: Reg, rs2: Reg) {
        self.emit(Instruction::new(op, rd, rs1, rs2, 0));
    }

    fn sb(&mut self, value: Reg, base: Reg, offset: i32) {
        self.emit(Instruction::new(Op::Sb, ZERO, base, value, offset));
    }

    fn sh(&mut self, value: Reg, base: Reg, offset: i32) {
        self.emit(Instruction::new(Op::Sh, ZERO, base, value, offset));
    }

    fn mv(&mut self, rd: Reg, rs: Reg) {
        if rd != rs && rd != ZERO {
            self.addi(rd, rs, 0);
        }
    }

    fn li(&mut self, rd: Reg, word: u32) {
        let (high, low) = split(word as i32);
        if high != 0 {
            self.emit(Instruction::new(Op::Lui, rd, ZERO, ZERO, high));
        }
        if high == 0 || low != 0 {
            self.addi(rd, if high == 0 { ZERO } else { rd }, low);
        }
    }

    /// Loads the word at a fixed address, through `gp` if that reaches it.
    fn load_static(&mut self, rd: Reg, address: Address, gp: Address) {
        match (address - gp) as i32 {
            near if fits_immediate(near) => self.lw(rd, GP, near),
            _ => self.lw(rd, ZERO, address.0 as i32),
        }
    }

    fn get(&mut self, rd: Reg, variable: Variable) {
        self.lw(rd, GP, variable.offset());
    }

    fn set(&mut self, variable: Variable, value: Reg) {
        self.sw(value, GP, variable.offset());
    }

    fn csrr(&mut self, rd: Reg, csr: Csr) {
        self.emit(Instruction::new(Op::Csrrs, rd, ZERO, ZERO, csr.0.into()));
    }

    fn csrw(&mut self, csr: Csr, value: Reg) {
        self.emit(Instruction::new(Op::Csrrw, ZERO, value, ZERO, csr.0.into()));
    }

    fn bare(&mut self, op: Op) {
        self.emit(Instruction::new(op, ZERO, ZERO, ZERO, 0));
    }

    fn nop(&mut self) {
        self.bare(Op::Addi);
    }

    fn ret(&mut self) {
        self.jalr(ZERO, RA, 0);
    }
}

/// A condition on registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Eq(Reg, Reg),
    Ne(Reg, Reg),
    Lt(Reg, Reg),
    Ge(Reg, Reg),
    Ltu(Reg, Reg),
    Geu(Reg, Reg),
    Integer(Reg),
    Pointer(Reg),
}

impl std::ops::Not for Test {
    type Output = Test;

    fn not(self) -> Test {
        match self {
            Test::Eq(a, b) => Test::Ne(a, b),
            Test::Ne(a, b) => Test::Eq(a, b),
            Test::Lt(a, b) => Test::Ge(a, b),
            Test::Ge(a, b) => Test::Lt(a, b),
            Test::Ltu(a, b) => Test::Geu(a, b),
            Test::Geu(a, b) => Test::Ltu(a, b),
            Test::Integer(a) => Test::Pointer(a),
            Test::Pointer(a) => Test::Integer(a),
        }
    }
}

impl Test {
    pub fn of(relation: Relation, a: Reg, b: Reg) -> Test {
        match relation {
            Relation::Eq => Test::Eq(a, b),
            Relation::Ne => Test::Ne(a, b),
            Relation::Lt => Test::Lt(a, b),
            Relation::Ge => Test::Ge(a, b),
        }
    }

    /// The branch that is taken if the test holds. A test of a tag expects the tag bit in `T3`.
    fn branch(self, offset: i32, tagged: bool) -> Instruction {
        let (op, a, b) = match self {
            Test::Eq(a, b) if tagged => (Op::Tbeq, a, b),
            Test::Ne(a, b) if tagged => (Op::Tbne, a, b),
            Test::Lt(a, b) if tagged => (Op::Tblt, a, b),
            Test::Ge(a, b) if tagged => (Op::Tbge, a, b),
            Test::Eq(a, b) => (Op::Beq, a, b),
            Test::Ne(a, b) => (Op::Bne, a, b),
            Test::Lt(a, b) => (Op::Blt, a, b),
            Test::Ge(a, b) => (Op::Bge, a, b),
            Test::Ltu(a, b) => (Op::Bltu, a, b),
            Test::Geu(a, b) => (Op::Bgeu, a, b),
            Test::Integer(_) => (Op::Beq, T3, ZERO),
            Test::Pointer(_) => (Op::Bne, T3, ZERO),
        };
        Instruction::new(op, ZERO, a, b, offset)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Label(Label),
    Address(Address),
}

impl From<Label> for Target {
    fn from(label: Label) -> Target {
        Target::Label(label)
    }
}

impl From<Address> for Target {
    fn from(address: Address) -> Target {
        Target::Address(address)
    }
}

enum Item {
    Plain(Instruction),
    Bind(Label),
    Branch { test: Test, to: Label, wide: bool, tagged: bool },
    Escape(Label),
    Jal(Reg, Target),
    Note(Note),
}

fn least_bytes(items: &[Item]) -> usize {
    4 * items.iter().filter(|item| !matches!(item, Item::Bind(_) | Item::Note(_) | Item::Escape(_))).count()
}

#[derive(Default)]
pub struct Asm {
    /// Whether the code is expected to run much.
    pub is_hot: bool,
    items: Vec<Item>,
    cold: Vec<Item>,
    labels: usize,
    /// The instructions among `items`.
    hot: usize,
    /// The bytecode in hand, and those that wait for an instruction to be noted at.
    origin: Option<Origin>,
    unnoted: Vec<Origin>,
}

/// A `jal` out of some code. With `ra` for `rd` it is a call.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jump {
    pub rd: Reg,
    pub to: Address,
}

impl Jump {
    pub fn to(to: Address) -> Jump {
        Jump { rd: ZERO, to }
    }

    pub fn at(self, pc: Address) -> Instruction {
        Instruction::new(Op::Jal, self.rd, ZERO, ZERO, (self.to - pc) as i32)
    }
}

/// Jumps and notes come with their offsets in bytes, in order. The word of a jump is a trap so far.
#[derive(Clone, Default)]
pub struct Assembled {
    pub is_hot: bool,
    pub words: Vec<u32>,
    pub jumps: Vec<(u32, Jump)>,
    pub notes: Vec<(u32, Note)>,
}

impl Emit for Asm {
    fn emit(&mut self, instruction: Instruction) {
        self.push(Item::Plain(instruction));
    }
}

impl Asm {
    fn push(&mut self, instruction: Item) {
        self.items.extend(self.unnoted.drain(..).map(|origin| Item::Note(Note::Source(origin))));
        self.items.push(instruction);
        self.hot += 1;
    }

    /// Tells profiles which bytecode the next instructions stand for. It changes no code.
    pub fn stands_for(&mut self, origin: Origin) {
        if self.origin.replace(origin).is_none_or(|last| last.bytecode != origin.bytecode) {
            self.unnoted.push(origin);
        }
    }

    pub fn label(&mut self) -> Label {
        self.labels += 1;
        Label(self.labels - 1)
    }

    pub fn bind(&mut self, label: Label) {
        if matches!(self.items.last(), Some(Item::Jal(ZERO, to)) if *to == label.into()) {
            self.items.pop();
            self.hot -= 1;
        }
        self.items.push(Item::Bind(label));
    }

    pub fn here(&mut self) -> Label {
        let label = self.label();
        self.bind(label);
        label
    }

    /// Attaches `note` to the address of the next instruction.
    pub fn note(&mut self, note: Note) {
        self.items.push(Item::Note(note));
    }

    /// Emits an instruction that traps, and that the host knows by `tag`.
    pub fn trap(&mut self, tag: impl Any) {
        self.note(Note::tag(tag));
        self.bare(Op::Ebreak);
    }

    pub fn branch(&mut self, test: Test, to: Label) {
        if let Test::Integer(value) | Test::Pointer(value) = test {
            self.andi(T3, value, 1);
        }
        self.push(Item::Branch { test, to, wide: false, tagged: false });
    }

    /// A signed comparison or one for equality, which fails unless both operands are small integers.
    pub fn tagged_branch(&mut self, test: Test, to: Label) {
        self.push(Item::Branch { test, to, wide: false, tagged: true });
    }

    /// Has the next instruction go to `failed` if its check fails. The code there must be right for any operands, since
    /// a full PIC table makes the instruction a jump. It does not get `T0`.
    pub fn escape(&mut self, failed: Label) {
        self.items.push(Item::Escape(failed));
    }

    pub fn jal(&mut self, rd: Reg, to: impl Into<Target>) {
        self.push(Item::Jal(rd, to.into()));
    }

    pub fn jump(&mut self, to: impl Into<Target>) {
        self.jal(ZERO, to);
    }

    /// Counts a word down, and goes to `ended` at zero.
    pub fn count_down(&mut self, counter: Address, ended: Label) {
        let (base, offset) = self.reach(ZERO, counter.0 as i32);
        self.lw(T1, base, offset);
        self.addi(T1, T1, -1);
        self.sw(T1, base, offset);
        self.branch(Test::Eq(T1, ZERO), ended);
    }

    /// Runs `body` if `test` holds.
    pub fn when(&mut self, test: Test, body: impl FnOnce(&mut Asm)) {
        let skip = self.label();
        self.branch(!test, skip);
        body(self);
        self.bind(skip);
    }

    /// Runs `body` while `test` holds, testing at the bottom.
    pub fn repeat_while(&mut self, test: Test, body: impl FnOnce(&mut Asm)) {
        let done = self.label();
        self.branch(!test, done);
        let top = self.here();
        body(self);
        self.branch(test, top);
        self.bind(done);
    }

    /// Puts what `write` emits after all the hot code, and returns its label. It must not run off its end.
    /// If it is only a jump to a label, that label is returned instead.
    pub fn cold(&mut self, write: impl FnOnce(&mut Asm)) -> Label {
        let (hot, unnoted, origin) = (std::mem::take(&mut self.items), std::mem::take(&mut self.unnoted), self.origin);
        let (size, label) = (self.hot, self.here());
        write(self);
        self.hot = size;
        let mut path = std::mem::replace(&mut self.items, hot);
        (self.unnoted, self.origin) = (unnoted, origin);
        if let [_, Item::Jal(ZERO, Target::Label(to))] = path[..] {
            return to;
        }
        self.cold.extend(origin.map(|origin| Item::Note(Note::Source(origin))));
        self.cold.append(&mut path);
        label
    }

    pub fn finish(mut self) -> Result<Assembled, EncodeError> {
        self.items.append(&mut self.cold);
        let (labels, mut code) =
            (self.place_labels(Address(0)), Assembled { is_hot: self.is_hot, ..Assembled::default() });
        for item in self.items {
            let pc = Address(4 * code.words.len() as u32);
            let mut push = |instruction: Instruction| instruction.encode().map(|word| code.words.push(word));
            match item {
                Item::Plain(instruction) => push(instruction)?,
                Item::Bind(_) => {}
                Item::Branch { test, to, wide: false, tagged } => {
                    push(test.branch((labels[to.0] - pc) as i32, tagged))?
                }
                Item::Branch { test, to, wide: true, tagged } => {
                    push((!test).branch(8, tagged))?;
                    push(Jump::to(labels[to.0]).at(pc + 4))?;
                }
                Item::Jal(rd, Target::Label(to)) => push(Jump { rd, to: labels[to.0] }.at(pc))?,
                Item::Jal(rd, Target::Address(to)) => {
                    code.words.push(Op::Ebreak.bits());
                    code.jumps.push((pc.0, Jump { rd, to }));
                }
                Item::Escape(to) => code.notes.push((pc.0, Note::Escape(labels[to.0] - pc))),
                Item::Note(note) => code.notes.push((pc.0, note)),
            }
        }
        Ok(code)
    }

    /// Takes out the instructions so far, if they are a straight line.
    pub fn take_straight(&mut self) -> Option<Vec<Instruction>> {
        self.items.drain(..).map(|item| if let Item::Plain(plain) = item { Some(plain) } else { None }).collect()
    }

    /// A lower bound on the code's size in bytes.
    pub fn size(&self) -> usize {
        self.hot_size() + least_bytes(&self.cold)
    }

    /// The same, without the cold section.
    pub fn hot_size(&self) -> usize {
        4 * self.hot
    }

    /// Puts the cold code so far here, which control must not run into.
    pub fn place_cold(&mut self) {
        self.hot += least_bytes(&self.cold) / 4;
        self.items.append(&mut self.cold);
        self.origin = None;
    }

    fn place_labels(&mut self, start: Address) -> Vec<Address> {
        let mut labels = vec![start; self.labels];
        loop {
            let (mut pc, mut narrow) = (start, Vec::new());
            for item in &mut self.items {
                pc = pc
                    + match item {
                        Item::Bind(label) => {
                            labels[label.0] = pc;
                            0
                        }
                        Item::Note(_) | Item::Escape(_) => 0,
                        Item::Branch { wide: true, .. } => 8,
                        Item::Branch { to, wide, .. } => {
                            narrow.push((pc, *to, wide));
                            4
                        }
                        Item::Plain(_) | Item::Jal(..) => 4,
                    };
            }
            narrow.retain(|(pc, to, _)| !Op::Beq.format().immediates().contains(&((labels[to.0] - *pc) as i32)));
            if narrow.is_empty() {
                return labels;
            }
            narrow.into_iter().for_each(|(.., wide)| *wide = true);
        }
    }
}
