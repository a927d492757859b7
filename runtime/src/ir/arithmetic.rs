//! Arithmetic on numbers, for the types of argument that a send has met.

use super::builder::{Answers, CallSite, GraphBuilder, Path};
use super::doubles;
use super::op::{Cond, Op};
use super::types::Types;
use super::value::Value;
use crate::abi::{Type, types};
use crate::program::Relation;
use crate::routines::numbers::operations::{Binary, OnDoubles};

/// Whether the value is certainly no number.
pub fn is_no_number(b: &GraphBuilder, path: &Path, value: Value) -> bool {
    [types::SMALL_INTEGER, types::LARGE_INTEGER, types::DOUBLE].iter().all(|&ty| !b.types(path, value).contains(ty))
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
    if b.expected_arguments(site, types::SMALL_INTEGER, &path)
        .is_some_and(|expected| expected == [types::SMALL_INTEGER])
    {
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
    let is_rare =
        b.expected_arguments(site, ty, &path).is_some_and(|expected| !expected.contains(&types::SMALL_INTEGER));
    let is_plain = match operation {
        Binary::DoubleDivide | Binary::Equal | Binary::Less => false,
        Binary::And | Binary::Xor => true,
        _ => site.guesses,
    };
    let is_small = ty == types::SMALL_INTEGER && is_plain && !is_rare;
    let [small, rest] = if is_small { small_argument(b, site, path) } else { [None, Some(path)] };
    let mut answers = Answers::from_iter(small.map(|path| integer(b, site, operation, path)));
    let rest = match (rest, OnDoubles::of(operation)) {
        (Some(path), _) if operation == Binary::Equal && is_no_number(b, &path, site.operands[1]) => {
            answers.push((path, b.graph.boolean(false)));
            None
        }
        (Some(path), Some(operation)) => doubles::binary(b, site, (operation, false), ty, path, &mut answers),
        (rest, _) => rest,
    };
    (answers, rest)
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
