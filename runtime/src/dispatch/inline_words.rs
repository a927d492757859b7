//! The words of a site that holds a line: an inline cache, or a site that starts with `sendi`.
//!
//! They hold the test and the line of one key, and branch for anything else to one cold word. That traps until there is
//! a stub for it to jump to. An inline cache has no tag test until it meets an integer: loading the type of one is
//! misaligned, and traps too.
//!
//! Invariant: a call among a site's own words is the last of them, so they can be rewritten under any activation.

use picmode_isa::{Format, Instruction, Op};

use super::site::{Key, Line, PlacedSite};
use crate::abi::{Address, T0, T1, Type, ZERO, object};
use crate::code::{Asm, Body, Emit, Label, Services, Step, Test};

pub fn write_body(asm: &mut Asm, services: &Services, body: &Body, failed: Label) {
    for step in &body.steps {
        match *step {
            Step::Do(instruction) => asm.emit(instruction),
            Step::Check(instruction) => {
                asm.escape(failed);
                asm.emit(instruction);
            }
            Step::Require(Test::Integer(value)) => services.expect_integers(asm, &[value], failed),
            Step::Require(test) => asm.branch(!test, failed),
            Step::Store(..) => unreachable!("no line has one"),
        }
    }
}

/// How a site knows the key whose line it holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Head {
    Compare,
    Sendi,
}

/// The test and the line of one key. Every branch in it gives up.
fn fast_path(services: &Services, (head, by): (Head, Key), key: Type, line: &Line) -> Asm {
    let mut asm = Asm::default();
    let other = asm.label();
    match by {
        // Its words are not known yet.
        _ if head == Head::Sendi => asm.nop(),
        Key::Integer => {}
        Key::TypeOf(receiver) if by.means_integer(key) => services.expect_integers(&mut asm, &[receiver], other),
        Key::TypeOf(receiver) => match by.only_instance(key) {
            Some(test) => asm.branch(!test, other),
            None => {
                asm.lw(T0, receiver, object::TYPE);
                asm.li(T1, key.0);
                asm.branch(Test::Ne(T0, T1), other);
            }
        },
        Key::Word(word) => {
            asm.li(T1, key.0);
            asm.branch(Test::Ne(word, T1), other);
        }
    }
    match line {
        Line::Leave(exit) => asm.jal(exit.rd, exit.to),
        Line::Inline(body, _) => write_body(&mut asm, services, body, other),
    }
    asm.bind(other);
    asm
}

/// The words that a site needs for a receiver of type `ty` and this body, or with none, for a jump.
pub fn room_for(services: &Services, test: (Head, Key), ty: Type, body: Option<Body>) -> usize {
    let words = |body| fast_path(services, test, ty, &Line::Inline(body, None)).size() / 4;
    body.map_or(0, words).max(words(Body::default()) + 1)
}

/// The site's own words for `case`, if they fit. For any other key they go to `other`, by way of the cold word if a
/// branch does not reach it.
pub fn words(
    services: &Services,
    (head, site): (Head, &PlacedSite),
    key: Type,
    line: &Line,
    other: Address,
) -> Option<Vec<u32>> {
    let path = fast_path(services, (head, site.site.key()), key, line).finish().ok()?;
    let mut code: Vec<Instruction> = path.words.into_iter().map(Instruction::decode).collect::<Option<_>>()?;
    path.jumps.into_iter().for_each(|(offset, jump)| code[offset as usize / 4] = jump.at(site.pc + offset));
    let spare = ((site.resume - site.pc) as usize / 4).checked_sub(code.len()).filter(|_| site.other != site.pc)?;
    let offset = |to: Address, index: usize| (to - site.pc) as i32 - 4 * index as i32;
    let plain = |op, imm| Instruction::new(op, ZERO, ZERO, ZERO, imm);
    let is_branch = |instruction: &Instruction| instruction.op.format() == Format::Branch;

    // The spare words follow the first test, which branches over them if it passes, so they take no time.
    let test = code.iter().position(is_branch).filter(|_| spare > 0);
    let gap = test.map_or(usize::from(head == Head::Sendi), |test| test + 1);
    let spare = if test.is_none() && matches!(line, Line::Leave(exit) if exit.rd == ZERO) { 0 } else { spare };
    code[gap..].iter_mut().filter(|jump| jump.op == Op::Jal).for_each(|jump| jump.imm -= 4 * spare as i32);
    let first = match (test, spare) {
        (Some(_), _) => plain(Op::Jal, offset(other, gap)),
        (None, 1) => plain(Op::Addi, 0),
        (None, _) => plain(Op::Jal, 4 * spare as i32),
    };
    code.splice(gap..gap, std::iter::once(first).chain(std::iter::repeat(plain(Op::Ebreak, 0))).take(spare));
    for (index, branch) in code.iter_mut().enumerate().filter(|(_, instruction)| is_branch(instruction)) {
        if test == Some(index) {
            (branch.op, branch.imm) = (opposite(branch.op), 4 * (spare as i32 + 1));
        } else {
            let reaches = Format::Branch.immediates().contains(&offset(other, index));
            branch.imm = offset(if reaches { other } else { site.other }, index);
        }
    }
    code.into_iter().map(|instruction| instruction.encode().ok()).collect()
}

fn opposite(branch: Op) -> Op {
    let pairs = [(Op::Beq, Op::Bne), (Op::Blt, Op::Bge), (Op::Bltu, Op::Bgeu)];
    let mut both_ways = pairs.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
    both_ways.find(|(op, _)| *op == branch).expect("it is a branch").1
}
