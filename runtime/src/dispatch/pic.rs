//! Sends through Xpic: the instruction of a site, and the slots of its lines.

use picmode_isa::{EncodeError, Instruction, Op};

use super::site::{Key, Line};
use crate::abi::{Address, T1, ZERO, object};
use crate::choices::Groups;
use crate::code::{Asm, Emit, Jump, Step, Test};

pub fn send(by: Key) -> Instruction {
    match by {
        Key::TypeOf(receiver) => Instruction::new(Op::Send, ZERO, receiver, ZERO, object::TYPE),
        Key::Word(word) => Instruction::new(Op::Sendr, ZERO, word, ZERO, 0),
        Key::Integer => Instruction::new(Op::Sendr, ZERO, ZERO, ZERO, 0),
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

/// The slots that count a line's runs down in a word.
pub fn counting(counter: Address) -> Result<Vec<u32>, EncodeError> {
    let mut asm = Asm::default();
    let (base, offset) = asm.reach(ZERO, counter.0 as i32);
    asm.lw(T1, base, offset);
    asm.addi(T1, T1, -1);
    asm.sw(T1, base, offset);
    asm.take_straight().into_iter().flatten().map(Instruction::encode).collect()
}

/// The line for the send at `pc`. Without an exit it does not depend on `pc`, so sites can share it.
pub fn words(line: &Line, pc: Address) -> Result<Vec<u32>, EncodeError> {
    let jump = |exit: &Jump| exit.at(pc);
    let slots: Vec<Instruction> = match line {
        Line::Leave(exit) => vec![jump(exit)],
        Line::Inline(body, exit) => {
            let give_up = exit.as_ref().map_or(Instruction::new(Op::Ebreak, ZERO, ZERO, ZERO, 0), jump);
            let step = |step: &Step| match *step {
                Step::Do(instruction) | Step::Check(instruction) => [Some(instruction), None],
                Step::Require(test) => [Some(skip(test)), Some(give_up)],
                Step::Store(..) => unreachable!("no line has one"),
            };
            // A check that fails in a line can only trap.
            let plain = exit.map(|_| body.spelt_out(Groups::default()).expect("it fits a line"));
            plain.as_ref().unwrap_or(body).steps.iter().flat_map(step).flatten().collect()
        }
    };
    slots.into_iter().map(Instruction::encode).collect()
}
