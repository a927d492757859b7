//! Sends and sums through Xpic, and the manager of the PIC table.
//!
//! The host keeps a copy of the table's keys, so adding a line reads nothing from the core.

use std::collections::HashMap;

use picmode_isa::pic::{self, Entry, Type};
use picmode_isa::{Instruction, Op, csr};
use picmode_sim::Address;

use super::{Arithmetic, Dispatch, Exit, Key, Line, Operand, Sum};
use crate::vm::asm::{Asm, Emit, Test};
use crate::vm::code::Note;
use crate::vm::link::{Body, Site, Step};
use crate::vm::memory::{Memory, Region, Variable};
use crate::vm::registers::{T0, ZERO};
use crate::vm::{Fallible, object};

pub(in crate::vm) struct PicDispatch {
    table: Address,
    mask: u32,
    line_slots: usize,
    /// The entries in use, by index.
    entries: HashMap<u32, Entry>,
    /// Lines with the same instructions share their memory.
    lines: HashMap<Vec<u32>, Address>,
    evictions: usize,
}

impl PicDispatch {
    /// `table` is aligned to its size, a power of two.
    pub fn new(table: &Region, line_slots: u32) -> PicDispatch {
        let (mask, line_slots) = (table.size() / pic::ENTRY_BYTES - 1, line_slots as usize);
        PicDispatch {
            table: table.start,
            mask,
            line_slots,
            entries: HashMap::new(),
            lines: HashMap::new(),
            evictions: 0,
        }
    }

    /// An entry for a new pair. If all that a search would visit are taken, one of those lines goes.
    fn free_entry(&mut self, memory: &mut Memory, pc: Address, key: Type) -> u32 {
        let probes: Vec<u32> = pic::probes(pc.0, key, self.mask).collect();
        probes.iter().copied().find(|index| !self.entries.contains_key(index)).unwrap_or_else(|| {
            self.evictions += 1;
            memory.set(Variable::StaleLines, 1);
            probes[self.evictions % probes.len()]
        })
    }
}

fn skip(test: Test) -> Instruction {
    let (op, a, b, mask) = match test {
        Test::Eq(a, b) => (Op::Skeq, a, b, 0),
        Test::Ne(a, b) => (Op::Skne, a, b, 0),
        Test::Lt(a, b) => (Op::Sklt, a, b, 0),
        Test::Ge(a, b) => (Op::Skge, a, b, 0),
        Test::Ltu(a, b) => (Op::Skltu, a, b, 0),
        Test::Geu(a, b) => (Op::Skgeu, a, b, 0),
        Test::Integer(a) => (Op::Skz, a, ZERO, 1),
        Test::Pointer(a) => (Op::Sknz, a, ZERO, 1),
    };
    Instruction::new(op, ZERO, a, b, mask)
}

fn slots(line: &Line, pc: Address) -> Vec<Instruction> {
    let jump = |exit: &Exit| Instruction::new(Op::Jal, exit.link, ZERO, ZERO, (exit.to - pc) as i32);
    match line {
        Line::Leave(exit) => vec![jump(exit)],
        Line::Inline(body, exit) => {
            let step = |step: &Step| match *step {
                Step::Do(instruction) => [Some(instruction), None],
                Step::Require(test) => [Some(skip(test)), exit.as_ref().map(jump)],
            };
            body.steps.iter().flat_map(step).flatten().collect()
        }
    }
}

fn one_instruction_site(asm: &mut Asm, site: Site, instruction: Instruction) {
    asm.note(Note::Site(site));
    asm.emit(instruction);
    asm.note(Note::Resume);
}

impl Dispatch for PicDispatch {
    fn start(&self, asm: &mut Asm) {
        for (csr, value) in [(csr::MPICTABLE, self.table.0), (csr::MPICMASK, self.mask)] {
            asm.li(T0, value);
            asm.csrw(csr, T0);
        }
    }

    fn site(&self, asm: &mut Asm, key: Key, site: Site) {
        let send = match key {
            Key::TypeOf(receiver) => Instruction::new(Op::Send, ZERO, receiver, ZERO, object::TYPE),
            Key::Word(word) => Instruction::new(Op::Sendr, ZERO, word, ZERO, 0),
        };
        one_instruction_site(asm, site, send);
    }

    fn after_miss(&self, asm: &mut Asm) {
        let fresh = asm.label();
        asm.get(T0, Variable::StaleLines);
        asm.branch(Test::Eq(T0, ZERO), fresh);
        asm.set(Variable::StaleLines, ZERO);
        asm.bare(Op::FenceI);
        asm.bind(fresh);
    }

    fn fits(&self, body: &Body) -> bool {
        body.steps.len() + body.requirements() <= self.line_slots
    }

    fn add_line(&mut self, memory: &mut Memory, pc: Address, key: Type, line: &Line) -> Fallible<()> {
        let words = slots(line, pc).into_iter().map(Instruction::encode).collect::<Result<Vec<u32>, _>>()?;
        let length = words.len() as u32;
        let line = match self.lines.get(&words) {
            Some(&line) => line,
            None => {
                let line = memory.map.lines.take(4 * words.len())?;
                memory.write(line, &words);
                *self.lines.entry(words).or_insert(line)
            }
        };
        let (index, entry) =
            (self.free_entry(memory, pc, key), Entry { key: pic::key(pc.0), ty: key, line: line.0, length });
        self.entries.insert(index, entry);
        memory.write(Address(pic::entry_address(self.table.0, index)), &entry.to_words());
        Ok(())
    }
}

/// One tagged instruction. Its line, made at its first failure, jumps to a stub that holds the send.
pub(in crate::vm) struct TaggedArithmetic;

impl Arithmetic for TaggedArithmetic {
    fn sum(&self, asm: &mut Asm, _: &dyn Dispatch, sum: Sum) {
        let (op, right, immediate) = match (sum.right, sum.subtract) {
            (Operand::Register(right), false) => (Op::Tadd, right, 0),
            (Operand::Register(right), true) => (Op::Tsub, right, 0),
            (Operand::Immediate(value), false) => (Op::Taddi, ZERO, value.0 as i32),
            (Operand::Immediate(value), true) => (Op::Tsubi, ZERO, value.0 as i32),
        };
        let instruction = Instruction::new(op, sum.send.result, sum.send.operands[0], right, immediate);
        one_instruction_site(asm, Site::Sum(sum), instruction);
    }
}
