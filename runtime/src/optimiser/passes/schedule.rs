//! Fills the cycles that an instruction would wait for a load or a multiplication with a later one that need not wait.
//!
//! Checks, stores and calls keep their order. Nothing passes a check of one of its operands, which it may rely on.

use picmode_isa::Op as Machine;

use crate::ir::{Graph, Inst, Op, Value, Word};

/// How far ahead it looks. Moving an instruction further would cost registers.
const WINDOW: usize = 6;

/// The cycles that a use right after the instruction would wait, or be left to the second ALU.
fn latency(op: &Op) -> usize {
    match op {
        Op::Alu(Machine::Mulh) | Op::Load(Word::Double) => 2,
        Op::Alu(Machine::Mul) | Op::Load(_) | Op::TypeOf => 1,
        _ => 0,
    }
}

fn waits(done: &[Inst], inst: &Inst) -> bool {
    let feeds = |earlier: &Inst| earlier.results.iter().any(|result| inst.operands.contains(result));
    done.iter().rev().take(2).enumerate().any(|(distance, earlier)| latency(&earlier.op) > distance && feeds(earlier))
}

/// Whether `late` may run before `early`. `tested` are the values of whose types `early` may tell.
fn may_pass(late: &Inst, early: &Inst, tested: &[Value]) -> bool {
    if early.op.calls() || early.op.may_collect() || late.uses().any(|value| early.results.contains(&value)) {
        return false;
    }
    let checks = early.state.is_some();
    match (&late.op, &early.op) {
        (Op::Alu(_) | Op::AluImmediate(..), _) => true,
        (Op::Load(word), _) if checks && word.takes_index() => false,
        (Op::Load(Word::Element(_)), Op::Store(Word::Element(_)) | Op::PlainStore(Word::Element(_))) => false,
        (Op::Load(word), Op::Store(stored) | Op::PlainStore(stored)) => word != stored,
        (Op::Load(_), _) => !checks || late.operands.iter().all(|operand| !tested.contains(operand)),
        (Op::Guard(_) | Op::Sum { .. } | Op::SumImmediate { .. } | Op::TypeOf, _) => {
            // A check that comes first resumes at its own state, which is only right if nothing was left unchecked.
            !checks && early.is_optional()
        }
        _ => false,
    }
}

pub fn run(mut graph: Graph) -> Graph {
    let loads = graph.insts().filter(|inst| inst.op == Op::TypeOf);
    let owners: std::collections::HashMap<Value, Value> =
        loads.map(|inst| (inst.results[0], inst.operands[0])).collect();
    let tested = |inst: &Inst| -> Vec<Value> {
        inst.operands.iter().map(|operand| *owners.get(operand).unwrap_or(operand)).collect()
    };
    for block in &mut graph.blocks {
        let insts = &mut block.insts;
        for at in 1..insts.len() {
            if !waits(&insts[..at], &insts[at]) {
                continue;
            }
            let can_fill = |&later: &usize| {
                !waits(&insts[..at], &insts[later])
                    && insts[at..later].iter().all(|early| may_pass(&insts[later], early, &tested(early)))
            };
            if let Some(later) = (at + 1..insts.len().min(at + WINDOW)).find(can_fill) {
                insts[at..=later].rotate_right(1);
            } else if at >= 2 && !waits(&insts[..at - 2], &insts[at - 1]) {
                // Or the load goes up by one.
                let (early, late) = (&insts[at - 2], &insts[at - 1]);
                let still_waits =
                    latency(&early.op) > 0 && insts[at].operands.iter().any(|v| early.results.contains(v));
                if !still_waits && may_pass(late, early, &tested(early)) {
                    insts.swap(at - 2, at - 1);
                }
            }
        }
    }
    graph
}
