//! Arithmetic on small integers and doubles, for the types of argument that a send has met.

use picmode_isa::Op as Machine;

use super::builder::{Answers, CallSite, GraphBuilder, Path};
use super::graph::{Inst, Kind};
use super::op::{Cond, Op, Word};
use super::types::Types;
use super::value::Value;
use crate::abi::{DOUBLE_BYTES, Type, types};
use crate::program::Relation;
use crate::routines::numbers::operations::{Binary, DoubleOp, Unary};

/// Whether the value is certainly no number.
pub fn is_no_number(b: &GraphBuilder, path: &Path, value: Value) -> bool {
    [types::SMALL_INTEGER, types::LARGE_INTEGER, types::DOUBLE].iter().all(|&ty| !b.types(path, value).contains(ty))
}

/// The types of argument to expect with this type of receiver. `None` if there is no telling.
fn arguments(b: &GraphBuilder, site: &CallSite, receiver: Type, path: &Path) -> Option<Vec<Type>> {
    let known = b.types(path, site.operands[1]);
    if let Some(only) = known.only() {
        return Some(vec![only]);
    }
    let seen = site.seen.pairs.iter().filter(|&&(first, second)| first == receiver && known.contains(second));
    let seen: Vec<Type> = seen.map(|&(_, argument)| argument).collect();
    site.guesses.then(|| if seen.is_empty() { vec![receiver] } else { seen })
}

/// Of two small integers.
pub fn compare(
    b: &mut GraphBuilder,
    site: &CallSite,
    (relation, swapped): (Relation, bool),
    path: Path,
) -> (Path, Value) {
    let operands = [site.operands[usize::from(swapped)], site.operands[usize::from(!swapped)]];
    let answer = b.boolean(&path, relation.into(), &operands);
    (path, answer)
}

/// For a receiver that is a small integer: the paths on which the argument is one too, and is not.
pub fn small_argument(b: &mut GraphBuilder, site: &CallSite, mut path: Path) -> [Option<Path>; 2] {
    if arguments(b, site, types::SMALL_INTEGER, &path).is_some_and(|expected| expected == [types::SMALL_INTEGER]) {
        b.guard(&mut path, Cond::Is(Types::integer()), &site.operands[1..], &site.before);
    }
    b.fork(path, Cond::Is(Types::integer()), &site.operands[1..])
}

/// The optimised form of an operation on a receiver of type `ty`. Returns the path that is left for its routine.
pub fn binary(
    b: &mut GraphBuilder,
    site: &CallSite,
    operation: Binary,
    ty: Type,
    path: Path,
) -> (Answers, Option<Path>) {
    let is_rare = arguments(b, site, ty, &path).is_some_and(|expected| !expected.contains(&types::SMALL_INTEGER));
    let is_plain = match operation {
        Binary::DoubleDivide | Binary::Equal | Binary::Less => false,
        Binary::And | Binary::Xor => true,
        _ => site.guesses,
    };
    let is_small = ty == types::SMALL_INTEGER && is_plain && !is_rare;
    let [small, rest] = if is_small { small_argument(b, site, path) } else { [None, Some(path)] };
    let mut answers = Answers::from_iter(small.map(|path| integer(b, site, operation, path)));
    let rest = match rest {
        Some(path) if [types::SMALL_INTEGER, types::DOUBLE].contains(&ty) => {
            on_doubles(b, site, operation, ty, path, &mut answers)
        }
        rest => rest,
    };
    (answers, rest)
}

/// As [`binary`], for the operations that make a double.
pub fn unary(b: &mut GraphBuilder, site: &CallSite, operation: Unary, ty: Type, path: &Path) -> Option<Value> {
    let halves = match (operation, ty) {
        (Unary::Sqrt, types::DOUBLE) => {
            let halves = halves(b, path, site.operands[0], ty);
            kernel(b, path, DoubleOp::SquareRoot, &halves)
        }
        (Unary::AsDouble, types::SMALL_INTEGER) => halves(b, path, site.operands[0], ty),
        _ => return None,
    };
    Some(boxed(b, site, path, halves))
}

fn integer(b: &mut GraphBuilder, site: &CallSite, operation: Binary, mut path: Path) -> (Path, Value) {
    let (&[x, y], zero, bits) = (&[site.operands[0], site.operands[1]], b.graph.small(0), b.graph.small(32));
    let mut require = |cond, operands: [Value; 2]| b.guard(&mut path, cond, &operands, &site.before);
    match operation {
        Binary::Divide | Binary::Modulo | Binary::Remainder => require(Cond::Lt, [zero, y]),
        Binary::ShiftLeft => require(Cond::Ltu, [y, bits]),
        Binary::ShiftRight => {
            require(Cond::Ltu, [y, bits]);
            require(Cond::Ge, [x, zero]);
        }
        _ => {}
    }
    let checked = matches!(operation, Binary::Add | Binary::Subtract | Binary::Multiply | Binary::ShiftLeft);
    let (op, state) = (Op::Integer { operation, checked, natural: false }, checked.then(|| site.before.clone()));
    let answer = b.compute(&path, op, &[x, y], Types::integer(), state);
    (path, answer)
}

/// An operation that has a double for an operand or a result. Gives the path back if it is some other.
fn on_doubles(
    b: &mut GraphBuilder,
    site: &CallSite,
    operation: Binary,
    ty: Type,
    path: Path,
    answers: &mut Answers,
) -> Option<Path> {
    let receiver = site.operands[0];
    let arithmetic = match operation {
        Binary::Equal if is_no_number(b, &path, site.operands[1]) => {
            answers.push((path, b.graph.boolean(false)));
            return None;
        }
        Binary::Add | Binary::Subtract => DoubleOp::Add,
        Binary::Multiply => DoubleOp::Multiply,
        Binary::DoubleDivide => DoubleOp::Divide,
        Binary::Less => DoubleOp::Less,
        Binary::Equal => DoubleOp::Equal,
        _ => return Some(path),
    };
    let converts = ty == types::DOUBLE || arithmetic == DoubleOp::Divide;
    let is_handled = |&other: &Type| other == types::DOUBLE || other == types::SMALL_INTEGER && converts;
    let Some(expected) = arguments(b, site, ty, &path).filter(|expected| expected.iter().all(is_handled)) else {
        return Some(path);
    };
    let (argument, last) = (site.operands[1], expected.iter().copied().max().unwrap_or(ty));
    let [small, mut rest] =
        if expected.len() > 1 { b.fork(path, Cond::Is(Types::integer()), &[argument]) } else { [None, Some(path)] };
    rest.iter_mut().for_each(|path| b.guard(path, Cond::Is(Types::one(last)), &[argument], &site.before));
    let cases = [(small, types::SMALL_INTEGER), (rest, last)].into_iter().filter_map(|(path, ty)| Some((path?, ty)));
    answers.extend(cases.map(|(path, other)| {
        let (x, mut y) = (halves(b, &path, receiver, ty), halves(b, &path, argument, other));
        if operation == Binary::Subtract {
            y[1] = b.alu(&path, Machine::Xor, y[1], 1 << 31);
        }
        let operands = [x, y].concat();
        if matches!(arithmetic, DoubleOp::Less | DoubleOp::Equal) {
            let answer = b.graph.value(Kind::Bits, Types::booleans());
            b.push(&path, Inst::new(Op::Double(arithmetic), &operands, &[answer], None));
            return (path, answer);
        }
        let halves = kernel(b, &path, arithmetic, &operands);
        let answer = boxed(b, site, &path, halves);
        (path, answer)
    }));
    None
}

fn kernel(b: &mut GraphBuilder, path: &Path, arithmetic: DoubleOp, operands: &[Value]) -> [Value; 2] {
    let halves = [b.graph.bits(), b.graph.bits()];
    b.push(path, Inst::new(Op::Double(arithmetic), operands, &halves, None));
    halves
}

/// Of a double, or of the double that a small integer stands for.
fn halves(b: &mut GraphBuilder, path: &Path, number: Value, ty: Type) -> [Value; 2] {
    if ty == types::SMALL_INTEGER {
        let integer = [1, 31].map(|places| b.alu(path, Machine::Sra, number, places));
        return kernel(b, path, DoubleOp::FromInteger, &integer);
    }
    [0, 1].map(|half| b.bits(path, Op::Load(Word::Half(half)), &[number]))
}

fn boxed(b: &mut GraphBuilder, site: &CallSite, path: &Path, [low, high]: [Value; 2]) -> Value {
    let words = [b.graph.word(DOUBLE_BYTES), low, high];
    b.new_object(path, types::DOUBLE, &words, &site.after)
}
