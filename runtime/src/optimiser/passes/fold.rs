//! Constant folding, and the identities that need only an operand's own definition.

use std::collections::HashMap;

use picmode_isa::Op as Machine;

use crate::abi::types;
use crate::ir::{Cond, Graph, Inst, Kind, Op, Stage, Value, Values, Word, words_and_original};
use crate::routines::numbers::operations::{Binary, DoubleOp};

/// The highest tagged length of an array that is filled without a loop.
const SHORT_ARRAY: i32 = 2 * 8;

type Definitions = HashMap<Value, (Op, Values)>;

pub fn run(mut graph: Graph) -> Graph {
    let mut definitions = Definitions::new();
    graph.rewrite(|graph, block, mut inst, out| {
        look_through(graph, &definitions, &mut inst);
        out.extend(offset_element(graph, &definitions, &mut inst));
        if let Some(truth) = condition(graph, &inst) {
            return graph.decide(block, inst, truth, out);
        }
        if let Some(values) = results(graph, &definitions, &inst) {
            return inst.results.iter().zip(values).for_each(|(&old, new)| graph.replace(old, new));
        }
        if let [result] = inst.results[..] {
            definitions.insert(result, (inst.op.clone(), inst.operands.clone()));
        }
        out.push(inst);
    });
    graph
}

/// The condition that holds exactly when `cond` does not.
pub fn negate(cond: &Cond) -> Option<Cond> {
    let pairs = [(Cond::Eq, Cond::Ne), (Cond::Lt, Cond::Ge), (Cond::Ltu, Cond::Geu)];
    pairs.into_iter().find_map(|(a, b)| if *cond == a { Some(b) } else { (*cond == b).then_some(a) })
}

/// The operand and the constant whose sum `value` is, even if that wraps round.
fn offset_of(graph: &Graph, definitions: &Definitions, value: Value) -> Option<(Value, i32)> {
    match definitions.get(&value)? {
        (Op::Alu(Machine::Add), operands) => Some((operands[0], graph.constant(operands[1])?)),
        _ => None,
    }
}

/// Moves a small constant from an element's index into its offset. Returns the instruction that scales the rest.
fn offset_element(graph: &mut Graph, definitions: &Definitions, inst: &mut Inst) -> Option<Inst> {
    // The write barrier needs a base within the object, so a store must be of a value that needs none.
    let is_plain = inst.operands.get(2).is_none_or(|&value| graph[value].kind != Kind::Tagged);
    let (Op::Load(Word::Element(bytes)) | Op::Store(Word::Element(bytes))) = &mut inst.op else { return None };
    let (Op::Alu(Machine::Sll), shifted) = definitions.get(&inst.operands[1])? else { return None };
    let (rest, constant) = offset_of(graph, definitions, shifted[0]).filter(|(_, it)| (-256..256).contains(it))?;
    (is_plain && graph.constant(shifted[1]) == Some(1) && !graph.services.groups.index).then(|| {
        (*bytes, inst.operands[1]) = (*bytes + 2 * constant, graph.bits());
        Inst::new(Op::Alu(Machine::Sll), &[rest, shifted[1]], &[inst.operands[1]], None)
    })
}

/// Rewrites an instruction in terms of its operands' operands.
fn look_through(graph: &mut Graph, definitions: &Definitions, inst: &mut Inst) {
    let commutes = matches!(
        inst.op,
        Op::Alu(Machine::Add | Machine::And | Machine::Xor | Machine::Mul)
            | Op::Integer { operation: Binary::Add | Binary::Multiply | Binary::And | Binary::Xor, .. }
            | Op::Boolean(Cond::Eq | Cond::Ne)
            | Op::Branch(Cond::Eq | Cond::Ne)
    );
    if commutes && graph.constant(inst.operands[0]).is_some() {
        inst.operands.swap(0, 1);
    }
    if let (Op::NewArray, Some(length @ 0..=SHORT_ARRAY)) =
        (&inst.op, inst.operands.first().and_then(|&length| graph.constant(length)))
    {
        inst.op = Op::New(types::ARRAY);
        inst.operands.extend(std::iter::repeat_n(graph.nil(), length as usize / 2));
    }
    if let Op::New(ty) = inst.op
        && words_and_original(ty, &inst.operands).1.is_some_and(|&original| graph.constant(original) == Some(0))
    {
        inst.operands.pop();
    }
    let constant = inst.operands.get(1).and_then(|&value| graph.constant(value));
    match (&mut inst.op, constant) {
        (Op::Branch(cond @ (Cond::Eq | Cond::Ne)) | Op::Guard(cond @ (Cond::Eq | Cond::Ne)), Some(_)) => {
            let truth = [false, true].into_iter().find(|&truth| graph.boolean(truth) == inst.operands[1]);
            if let (Some(truth), Some((Op::Boolean(inner), operands))) = (truth, definitions.get(&inst.operands[0]))
                && let Some(new) = if truth == (*cond == Cond::Eq) { Some(inner.clone()) } else { negate(inner) }
            {
                (*cond, inst.operands) = (new, operands.clone());
            }
        }
        (Op::Alu(op @ Machine::Sub), Some(constant)) if constant & 1 == 0 => {
            (*op, inst.operands[1]) = (Machine::Add, graph.word(constant.wrapping_neg() as u32));
            look_through(graph, definitions, inst);
        }
        (Op::Alu(Machine::Add), Some(constant)) => {
            if let Some((base, offset)) = offset_of(graph, definitions, inst.operands[0]) {
                inst.operands = [base, graph.word(constant.wrapping_add(offset) as u32)][..].into();
            }
        }
        (Op::Load(Word::Element(bytes)) | Op::Store(Word::Element(bytes)), Some(constant))
            if graph.stage != Stage::High =>
        {
            (*bytes, inst.operands[1]) = (bytes.wrapping_add(constant), graph.word(0));
        }
        _ => {}
    }
}

fn condition(graph: &Graph, inst: &Inst) -> Option<bool> {
    let (Op::Branch(cond) | Op::Guard(cond) | Op::Boolean(cond), &[a, b]) = (&inst.op, &inst.operands[..]) else {
        return None;
    };
    let (a, b) = if a == b { (0, 0) } else { (graph.constant(a)?, graph.constant(b)?) };
    Some(match cond {
        Cond::Eq => a == b,
        Cond::Ne => a != b,
        Cond::Lt => a < b,
        Cond::Ge => a >= b,
        Cond::Ltu => (a as u32) < b as u32,
        Cond::Geu => a as u32 >= b as u32,
        Cond::Is(_) | Cond::Index => return None,
    })
}

fn results(graph: &mut Graph, definitions: &Definitions, inst: &Inst) -> Option<Vec<Value>> {
    let constants: Option<Vec<i32>> = inst.operands.iter().map(|&value| graph.constant(value)).collect();
    let last = inst.operands.last().and_then(|&value| graph.constant(value));
    let value = match (&inst.op, constants.as_deref()) {
        (&Op::Load(word), _) if !word.is_mutable() => match definitions.get(&inst.operands[0]) {
            Some((Op::New(ty), words)) => *words.get(word.position_in(*ty)?)?,
            Some((Op::NewArray, length)) if word == Word::Length => length[0],
            _ => *graph.fixed_words.get(&(inst.operands[0], word))?,
        },
        (&Op::Alu(op), Some(&[a, b])) => graph.word(alu(op, a, b)? as u32),
        (&Op::Integer { operation, .. }, Some(&[a, b])) => graph.word(integer(operation, a, b)? as u32),
        (Op::Double(DoubleOp::FromInteger), Some(&[low, high])) => {
            let bits = ((i64::from(high) << 32 | i64::from(low as u32)) as f64).to_bits();
            return Some(vec![graph.word(bits as u32), graph.word((bits >> 32) as u32)]);
        }
        (Op::Alu(Machine::Add | Machine::Or | Machine::Xor | Machine::Sll | Machine::Srl | Machine::Sra), _)
        | (Op::Integer { operation: Binary::Add | Binary::Subtract | Binary::Xor, .. }, _)
            if last == Some(0) =>
        {
            inst.operands[0]
        }
        _ => return None,
    };
    Some(vec![value])
}

fn alu(op: Machine, a: i32, b: i32) -> Option<i32> {
    Some(match op {
        Machine::Add => a.wrapping_add(b),
        Machine::And => a & b,
        Machine::Or => a | b,
        Machine::Xor => a ^ b,
        Machine::Sltu => ((a as u32) < b as u32).into(),
        Machine::Mul => a.wrapping_mul(b),
        Machine::Sll => a.wrapping_shl(b as u32),
        Machine::Sra => a.wrapping_shr(b as u32),
        Machine::Srl => (a as u32).wrapping_shr(b as u32) as i32,
        _ => return None,
    })
}

/// On tagged words. `None` if the result is no small integer, or a guard before the operation fails.
fn integer(operation: Binary, a: i32, b: i32) -> Option<i32> {
    let (a, b) = (i64::from(a >> 1), i64::from(b >> 1));
    let result = match operation {
        Binary::Add => a + b,
        Binary::Subtract => a - b,
        Binary::Multiply => a * b,
        Binary::And => a & b,
        Binary::Xor => a ^ b,
        Binary::Divide if b > 0 => a / b,
        Binary::Remainder if b > 0 => a % b,
        Binary::Modulo if b > 0 => a.rem_euclid(b),
        Binary::ShiftLeft if (0..32).contains(&b) => a << b,
        Binary::ShiftRight if (0..32).contains(&b) && a >= 0 => a >> b,
        _ => return None,
    };
    i32::try_from(result * 2).ok()
}
