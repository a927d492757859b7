//! Arithmetic on the *parts* of doubles: one value each for the FPU, and without one two halves for the kernels.

use picmode_isa::Op as Machine;

use super::builder::{Answers, CallSite, GraphBuilder, Path};
use super::graph::{Inst, Kind};
use super::op::{Cond, Op};
use super::types::Types;
use super::value::Value;
use crate::abi::{Type, types};
use crate::program::Relation;
use crate::routines::numbers::fpu::ZEROS;
use crate::routines::numbers::operations::{DoubleOp, OnDoubles, Unary};

/// An operation that has a double for an operand or a result, and that may refuse zero as its argument. Gives the path
/// back if it is some other.
pub fn binary(
    b: &mut GraphBuilder,
    site: &CallSite,
    (operation, refuses_zero): (OnDoubles, bool),
    ty: Type,
    path: Path,
    answers: &mut Answers,
) -> Option<Path> {
    let has_fpu = b.graph.services.has_fpu;
    let needs_fpu = refuses_zero || matches!(operation, OnDoubles::Compare(Relation::Ge | Relation::Ne, _));
    if ![types::SMALL_INTEGER, types::DOUBLE].contains(&ty) || needs_fpu && !has_fpu || refuses_zero && !site.guesses {
        return Some(path);
    }
    let converts = ty == types::DOUBLE || operation == OnDoubles::Divide;
    let is_handled = |&other: &Type| other == types::DOUBLE || other == types::SMALL_INTEGER && converts;
    let Some(expected) = b.expected_arguments(site, ty, &path).filter(|expected| expected.iter().all(is_handled))
    else {
        return Some(path);
    };
    let (argument, last) = (site.operands[1], expected.iter().copied().max().unwrap_or(ty));
    let [small, mut rest] =
        if expected.len() > 1 { b.fork(path, Cond::Is(Types::integer()), &[argument]) } else { [None, Some(path)] };
    rest.iter_mut().for_each(|path| b.guard(path, Cond::Is(Types::one(last)), &[argument], &site.before));
    let cases = [(small, types::SMALL_INTEGER), (rest, last)].into_iter().filter_map(|(path, ty)| Some((path?, ty)));
    answers.extend(cases.map(|(mut path, other)| {
        let operands = [parts(b, &path, site.operands[0], ty), parts(b, &path, argument, other)];
        if refuses_zero {
            let class = b.bits(&path, Op::Fpu(Machine::FclassD), &operands[1]);
            let compared = [b.alu(&path, Machine::And, class, ZEROS), b.graph.word(0)];
            b.guard(&mut path, Cond::Eq, &compared, &site.before);
        }
        let answer = if has_fpu { on_fpu } else { by_kernel }(b, site, &path, operation, operands);
        (path, answer)
    }));
    None
}

/// The operations that make a double of one number.
pub fn unary(b: &mut GraphBuilder, site: &CallSite, operation: Unary, ty: Type, path: &Path) -> Option<Value> {
    let result = match (operation, ty) {
        (Unary::Sqrt, types::DOUBLE) => {
            let op = if b.graph.services.has_fpu { Op::Fpu(Machine::FsqrtD) } else { Op::Double(DoubleOp::SquareRoot) };
            let operand = parts(b, path, site.operands[0], ty);
            compute(b, path, op, &operand)
        }
        (Unary::AsDouble, types::SMALL_INTEGER) => parts(b, path, site.operands[0], ty),
        _ => return None,
    };
    Some(boxed(b, site, path, &result))
}

fn on_fpu(b: &mut GraphBuilder, site: &CallSite, path: &Path, operation: OnDoubles, parts: [Vec<Value>; 2]) -> Value {
    let (op, swapped) = operation.instruction();
    let operands = [parts[usize::from(swapped)][0], parts[usize::from(!swapped)][0]];
    if let OnDoubles::Compare(relation, _) = operation {
        let compared = [b.bits(path, Op::Fpu(op), &operands), b.graph.word(0)];
        return b.boolean(path, if relation == Relation::Ne { Cond::Eq } else { Cond::Ne }, &compared);
    }
    let result = compute(b, path, Op::Fpu(op), &operands);
    boxed(b, site, path, &result)
}

fn by_kernel(
    b: &mut GraphBuilder,
    site: &CallSite,
    path: &Path,
    operation: OnDoubles,
    [x, mut y]: [Vec<Value>; 2],
) -> Value {
    let kernel = match operation {
        OnDoubles::Add => DoubleOp::Add,
        OnDoubles::Subtract => {
            y[1] = b.alu(path, Machine::Xor, y[1], 1 << 31);
            DoubleOp::Add
        }
        OnDoubles::Multiply => DoubleOp::Multiply,
        OnDoubles::Divide => DoubleOp::Divide,
        OnDoubles::Compare(relation, swapped) => {
            let kernel = if relation == Relation::Lt { DoubleOp::Less } else { DoubleOp::Equal };
            let (operands, answer) =
                (if swapped { [y, x] } else { [x, y] }.concat(), b.graph.value(Kind::Bits, Types::booleans()));
            b.push(path, Inst::new(Op::Double(kernel), &operands, &[answer], None));
            return answer;
        }
    };
    let result = compute(b, path, Op::Double(kernel), &[x, y].concat());
    boxed(b, site, path, &result)
}

fn compute(b: &mut GraphBuilder, path: &Path, op: Op, operands: &[Value]) -> Vec<Value> {
    let parts = Vec::from_iter(b.graph.parts_of_double().into_iter().map(|(_, part)| part));
    b.push(path, Inst::new(op, operands, &parts, None));
    parts
}

/// Of a double, or of the double that a small integer stands for.
fn parts(b: &mut GraphBuilder, path: &Path, number: Value, ty: Type) -> Vec<Value> {
    if ty == types::DOUBLE {
        let parts = b.graph.parts_of_double();
        parts.iter().for_each(|&(word, part)| b.push(path, Inst::new(Op::Load(word), &[number], &[part], None)));
        return parts.into_iter().map(|(_, part)| part).collect();
    }
    let low = b.alu(path, Machine::Sra, number, 1);
    if b.graph.services.has_fpu {
        return compute(b, path, Op::Fpu(Machine::FcvtDW), &[low]);
    }
    let high = b.alu(path, Machine::Sra, number, 31);
    compute(b, path, Op::Double(DoubleOp::FromInteger), &[low, high])
}

fn boxed(b: &mut GraphBuilder, site: &CallSite, path: &Path, parts: &[Value]) -> Value {
    let words = b.graph.words_of_double(parts);
    b.new_object(path, types::DOUBLE, &words, &site.after)
}
