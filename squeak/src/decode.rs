//! Squeak's bytecodes, from before closures. A position here counts from a method's first bytecode.

use std::collections::HashSet;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variable {
    Field(usize),
    Temporary(usize),
    /// The value of the association that is this literal.
    Shared(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Variable(Variable),
    Literal(usize),
    Receiver,
    Boolean(bool),
    Nil,
    Integer(i32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Instruction {
    Push(Source),
    Store {
        to: Variable,
        pops: bool,
    },
    Pop,
    Dup,
    ThisContext,
    /// From the method, with this or else the top of the stack.
    Return(Option<Source>),
    BlockReturn,
    Send {
        literal: usize,
        arguments: usize,
        to_super: bool,
    },
    /// A position among the special selectors.
    Special(usize),
    /// `thisContext blockCopy: arguments` and the jump around the block's bytecodes.
    Block {
        arguments: usize,
        body: usize,
    },
    Jump(usize),
    Branch {
        sense: bool,
        target: usize,
    },
    Invalid,
}

/// What bytecodes from 112 on push, and what primitives from 256 on answer.
const CONSTANTS: [Source; 8] = {
    use Source::{Boolean, Integer, Nil, Receiver};
    [Receiver, Boolean(true), Boolean(false), Nil, Integer(-1), Integer(0), Integer(1), Integer(2)]
};

/// What a method answers, if its primitive says that and it needs no bytecodes.
pub fn quick_answer(primitive: u32) -> Option<Source> {
    let index = (256..520).contains(&primitive).then(|| primitive as usize - 256)?;
    Some(CONSTANTS.get(index).copied().unwrap_or_else(|| Source::Variable(Variable::Field(index - CONSTANTS.len()))))
}

#[derive(Clone, Copy)]
pub struct Bytecodes<'a> {
    pub bytes: &'a [u8],
    /// For each literal, its value if it is a small integer.
    pub integers: &'a [Option<i32>],
}

/// What can be reached from some position, in the blocks too.
#[derive(Clone, Copy, Default)]
pub struct Survey {
    /// It makes a block, or asks for its context.
    pub is_shared: bool,
    pub sends: bool,
    pub sends_to_super: bool,
    pub returns_from_block: bool,
    /// A bit for each temporary that a block assigns.
    pub assigned_in_blocks: u64,
}

impl Bytecodes<'_> {
    /// The instruction at `at`, and the position that follows it.
    pub fn decode(&self, at: usize) -> (Instruction, usize) {
        self.block(at).or_else(|| self.single(at)).unwrap_or((Instruction::Invalid, at + 1))
    }

    fn block(&self, at: usize) -> Option<(Instruction, usize)> {
        let (count, at) = self.single(at + 1).filter(|_| self.bytes[at] == 137)?;
        let arguments = match count {
            Instruction::Push(Source::Integer(count)) => count,
            Instruction::Push(Source::Literal(literal)) => (*self.integers.get(literal)?)?,
            _ => return None,
        };
        let (&[200, 160..168], Instruction::Jump(end)) = (self.bytes.get(at..at + 2)?, self.single(at + 1)?.0) else {
            return None;
        };
        (0..16)
            .contains(&arguments)
            .then_some((Instruction::Block { arguments: arguments as usize, body: at + 3 }, end))
    }

    fn single(&self, at: usize) -> Option<(Instruction, usize)> {
        use Instruction::{Branch, Jump, Push, Send, Store};
        use Variable::{Field, Shared, Temporary};
        let byte = |index: usize| self.bytes.get(at + index).map(|&byte| usize::from(byte));
        let (code, read) = (byte(0)?, |variable| Push(Source::Variable(variable)));
        let next = at + 1 + usize::from(matches!(code, 128..=134 | 160..=175)) + usize::from(code == 132);
        let instruction = match code {
            0..16 => read(Field(code)),
            16..32 => read(Temporary(code & 15)),
            32..64 => Push(Source::Literal(code & 31)),
            64..96 => read(Shared(code & 31)),
            96..104 => Store { to: Field(code & 7), pops: true },
            104..112 => Store { to: Temporary(code & 7), pops: true },
            112..120 => Push(CONSTANTS[code & 7]),
            120..124 => Instruction::Return(Some(CONSTANTS[code & 3])),
            124 => Instruction::Return(None),
            125 => Instruction::BlockReturn,
            128..=130 => {
                let index = byte(1)? & 63;
                match (code, [Some(Field(index)), Some(Temporary(index)), None, Some(Shared(index))][byte(1)? >> 6]) {
                    (128, variable) => variable.map_or(Push(Source::Literal(index)), read),
                    (_, variable) => Store { to: variable?, pops: code == 130 },
                }
            }
            131 | 133 => Send { literal: byte(1)? & 31, arguments: byte(1)? >> 5, to_super: code == 133 },
            132 => match (byte(1)? >> 5, byte(2)?) {
                (kind @ (0 | 1), literal) => Send { literal, arguments: byte(1)? & 31, to_super: kind == 1 },
                (2, index) => read(Field(index)),
                (3, index) => Push(Source::Literal(index)),
                (4, index) => read(Shared(index)),
                (kind @ (5 | 6), index) => Store { to: Field(index), pops: kind == 6 },
                (_, index) => Store { to: Shared(index), pops: false },
            },
            134 => Send { literal: byte(1)? & 63, arguments: byte(1)? >> 6, to_super: false },
            135 => Instruction::Pop,
            136 => Instruction::Dup,
            137 => Instruction::ThisContext,
            144..152 => Jump(next + (code & 7) + 1),
            152..160 => Branch { sense: false, target: next + (code & 7) + 1 },
            160..168 => Jump((next + 256 * (code & 7) + byte(1)?).checked_sub(1024)?),
            168..176 => Branch { sense: code < 172, target: next + 256 * (code & 3) + byte(1)? },
            176..208 => Instruction::Special(code - 176),
            208.. => Send { literal: code & 15, arguments: (code >> 4) - 13, to_super: false },
            _ => return None,
        };
        Some((instruction, next))
    }

    pub fn survey(&self, start: usize, in_block: bool) -> Survey {
        let (mut survey, mut seen, mut waiting) = (Survey::default(), HashSet::new(), vec![(start, in_block)]);
        while let Some((at, in_block)) = waiting.pop() {
            let (instruction, next) = self.decode(at);
            let (mut onward, mut other) = (Some(next), None);
            match instruction {
                Instruction::Store { to: Variable::Temporary(index), .. } if in_block => {
                    survey.assigned_in_blocks |= 1 << index
                }
                Instruction::ThisContext => (survey.is_shared, survey.sends) = (true, true),
                Instruction::Return(_) => {
                    (onward, survey.returns_from_block) = (None, survey.returns_from_block || in_block)
                }
                Instruction::BlockReturn | Instruction::Invalid => onward = None,
                Instruction::Send { to_super, .. } => {
                    (survey.sends, survey.sends_to_super) = (true, survey.sends_to_super || to_super)
                }
                Instruction::Special(_) => survey.sends = true,
                Instruction::Block { body, .. } => (survey.is_shared, other) = (true, Some((body, true))),
                Instruction::Jump(target) => (onward, other) = (None, Some((target, in_block))),
                Instruction::Branch { target, .. } => other = Some((target, in_block)),
                _ => {}
            }
            // Only a jump can lead to a place twice.
            waiting.extend(other.filter(|place| seen.insert(*place)));
            waiting.extend(onward.map(|next| (next, in_block)).filter(|place| !seen.contains(place)));
        }
        survey
    }
}
