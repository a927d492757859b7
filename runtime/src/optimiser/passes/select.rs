//! From LIR to MIR: chooses immediates, folds tag tests into sums, and chooses how each type is guarded.
//!
//! A guard of types that stays one instruction is a send with an empty line for each or a chain of compares, as the dispatch
//! module chooses.

use picmode_isa::Op as Machine;

use crate::abi::types;
use crate::code::fits_immediate;
use crate::ir::{Cond, Graph, Inst, Op, Stage, Types};

pub fn run(mut graph: Graph) -> Graph {
    graph.stage = Stage::Machine;
    graph.rewrite(|graph, _, mut inst, out| {
        let constant = inst.operands.get(1).and_then(|&value| graph.constant(value));
        match inst.op.clone() {
            Op::Alu(op) => {
                if let Some((op, immediate)) = constant.and_then(|constant| immediate_form(op, constant)) {
                    inst.op = Op::AluImmediate(op, immediate);
                    inst.operands.pop();
                }
            }
            Op::Sum { subtract, .. } => {
                let known = absorb_tag_tests(&mut inst, out);
                let addend = constant.map(|constant| if subtract { constant.saturating_neg() } else { constant });
                inst.op = match addend.filter(|&addend| fits_immediate(addend) && fits_immediate(-addend)) {
                    Some(addend) => {
                        inst.operands.pop();
                        Op::SumImmediate { addend, known: known[0] }
                    }
                    None => Op::Sum { subtract, known },
                };
            }
            Op::Guard(Cond::Is(set)) if !graph.services.groups.guards => {
                if let Some(ty) = set.only().filter(|&ty| ty != types::SMALL_INTEGER) {
                    let loaded = graph.bits();
                    out.push(Inst::new(Op::TypeOf, &inst.operands, &[loaded], inst.state.clone()));
                    inst = Inst::new(Op::Guard(Cond::Eq), &[loaded, graph.word(ty.0)], &[], inst.state);
                }
            }
            _ => {}
        }
        out.push(inst);
    });
    graph
}

fn immediate_form(op: Machine, constant: i32) -> Option<(Machine, i32)> {
    let form = match op {
        Machine::Add => (Machine::Addi, constant),
        Machine::And => (Machine::Andi, constant),
        Machine::Xor => (Machine::Xori, constant),
        Machine::Sll => (Machine::Slli, constant & 31),
        Machine::Srl => (Machine::Srli, constant & 31),
        Machine::Sra => (Machine::Srai, constant & 31),
        _ => return None,
    };
    fits_immediate(form.1).then_some(form)
}

/// Takes away the tests of its operands' tags that come just before a sum, and returns which operands had none.
fn absorb_tag_tests(sum: &mut Inst, out: &mut Vec<Inst>) -> [bool; 2] {
    let (tests_tag, mut known) = (Op::Guard(Cond::Is(Types::integer())), [true; 2]);
    while let Some(test) = out.pop_if(|last| last.op == tests_tag && sum.operands.contains(&last.operands[0])) {
        (0..2).for_each(|index| known[index] &= sum.operands[index] != test.operands[0]);
        sum.state = test.state;
    }
    known
}
