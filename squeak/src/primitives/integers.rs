//! Small integers. A result that is no small integer is left to the image's own methods.

use std::rc::Rc;

use num_bigint::BigInt;
use picmode_runtime::abi::registers::*;
use picmode_runtime::abi::{Type, types};
use picmode_runtime::code::{Asm, Body, Emit, Test, select_boolean};
use picmode_runtime::ir::{self, CallSite, Cond, GraphBuilder, Machine, Op, Path, Types, arithmetic};
use picmode_runtime::numeric;
use picmode_runtime::primitive::Inline;
use picmode_runtime::program::Relation;
use picmode_runtime::routines::numbers::operations::{Binary, OnDoubles};

use super::floats::{self, COMPARISONS};
use super::table::{Row, Table, require_types};
use crate::layout::{COUNT, DATA, offset};
use crate::objects::count;

pub fn declare(table: &mut Table) {
    for (number, operation, on_doubles) in [
        (1, Binary::Add, OnDoubles::Add),
        (2, Binary::Subtract, OnDoubles::Subtract),
        (9, Binary::Multiply, OnDoubles::Multiply),
    ] {
        floats::with_routine(shared(table.on_core(number, 1), operation), on_doubles);
    }
    for (number, (relation, swapped)) in (3..).zip(COMPARISONS) {
        let row = table.on_core(number, 1);
        let row = if number == 3 { shared(row, Binary::Less) } else { row };
        let row = row.line(move |body, it, _| {
            let [a, b] = [usize::from(swapped), usize::from(!swapped)].map(|index| it.operands[index]);
            on_integers(body, it).map(|()| select_boolean(body, it.result, Test::of(relation, a, b), T0))
        });
        let row = floats::with_routine(row, OnDoubles::Compare(relation, swapped));
        if number >= 7 {
            compare_words(row, relation);
        }
    }
    let exact = table.on_core(10, 1).line(|body, it, _| {
        on_integers(body, it)?;
        body.rem(T0, it.operands[0], it.operands[1]);
        body.require(Test::Eq(T0, ZERO));
        body.steps.extend(numeric::binary(Binary::Divide).body(it)?.steps.into_iter().skip(1));
        Some(())
    });
    floats::with_routine(exact, OnDoubles::Divide);
    shared(table.on_core(11, 1), Binary::Modulo);
    table
        .on_core(12, 1)
        .line(|body, it, _| floor_divide(body, it))
        .optimised(|b, site, ty, path, _| floor_divide_optimised(b, site, ty, path));
    shared(table.on_core(13, 1), Binary::Divide);
    declare_bits(table);
    table
        .on_core(18, 1)
        .routine(|asm, it, model| {
            it.sequences.services.allocate(
                asm,
                A2,
                model.known.get().point,
                (offset(2) + 1) as u32,
                it.safepoint.clone(),
            );
            [A0, A1].into_iter().enumerate().for_each(|(field, value)| asm.sw(value, A2, offset(field)));
            asm.mv(A0, A2);
            asm.ret();
        })
        .for_any_type()
        .optimised(|b, site, _, path, model| {
            Some(b.new_object(path, model.known.get().point, &site.operands, &site.after))
        });
}

/// Equality also takes large integers of four bytes, normalised or not.
fn compare_words(row: Row, relation: Relation) {
    let otherwise = row.forms.routine.clone();
    row.routine_with_kernels(move |asm, it, model| {
        let (other, large) = (asm.label(), model.known.get().large_positive);
        if ![types::SMALL_INTEGER, large].contains(&it.ty) {
            return otherwise.iter().try_for_each(|routine| routine(asm, it));
        }
        for (value, word) in [(A0, A2), (A1, A3)] {
            let done = asm.label();
            asm.when(Test::Integer(value), |asm| {
                asm.branch(Test::Lt(value, ZERO), other);
                asm.srli(word, value, 1);
                asm.jump(done);
            });
            require_types(asm, value, &[large], other);
            asm.lw(T0, value, COUNT);
            asm.li(T1, count(4).0);
            asm.branch(Test::Ne(T0, T1), other);
            asm.lw(word, value, DATA);
            asm.bind(done);
        }
        select_boolean(asm, A0, Test::of(relation, A2, A3), T0);
        asm.ret();
        asm.bind(other);
        otherwise.iter().try_for_each(|routine| routine(asm, it))
    });
}

/// These also serve large integers, on the host.
fn declare_bits(table: &mut Table) {
    let mut on_host = |number, operate: fn(BigInt, BigInt) -> BigInt| {
        table.answers(number, 1, move |vm| super::large::binary(vm, |a, b| Some(operate(a, b)))).forms.ignores_type =
            false;
        table.forms.len() - 1
    };
    let [and, or, xor] = [on_host(14, |a, b| a & b), on_host(15, |a, b| a | b), on_host(16, |a, b| a ^ b)];
    for (row, operation) in [(and, Binary::And), (xor, Binary::Xor)] {
        let forms = numeric::binary(operation);
        (table.forms[row].line, table.forms[row].optimised) = (forms.line, forms.optimised);
    }
    table.forms[or]
        .line(|body, it| on_integers(body, it).map(|()| body.or(it.result, it.operands[0], it.operands[1])))
        .optimised(|b, site, ty, path| {
            guard_integer(b, site, ty, path)
                .map(|()| b.compute(path, Op::Alu(Machine::Or), &site.operands, Types::integer(), None))
        });
    table
        .answers(17, 1, |vm| super::large::binary(vm, super::large::shift))
        .routine(|asm, it, _| {
            if it.ty == types::SMALL_INTEGER {
                shift(asm, it.host);
            }
        })
        .optimised(|b, site, ty, path, _| shift_optimised(b, site, ty, path));
}

/// Gives a row the runtime's own line and optimised form.
fn shared(row: Row<'_>, operation: Binary) -> Row<'_> {
    row.forms.line = numeric::binary(operation).line;
    row.forms.optimised = Some(Rc::new(move |b, site, ty, path| match ty {
        types::SMALL_INTEGER => arithmetic::binary(b, site, operation, ty, path),
        _ => (Vec::new(), Some(path)),
    }));
    row
}

fn on_integers(body: &mut Body, it: &Inline) -> Option<()> {
    (it.ty == types::SMALL_INTEGER).then(|| body.require(Test::Integer(it.operands[1])))
}

fn floor_divide(body: &mut Body, it: &Inline) -> Option<()> {
    let (a, b) = (it.operands[0], it.operands[1]);
    on_integers(body, it)?;
    body.require(Test::Lt(ZERO, b));
    // For a negative number, the quotient of its complement is the complement of the one that is wanted.
    body.srai(T1, a, 31);
    body.xor(T0, a, T1);
    body.divu(T0, T0, b);
    body.xor(T0, T0, T1);
    body.slli(it.result, T0, 1);
    Some(())
}

fn shift(asm: &mut Asm, host: picmode_runtime::code::Label) {
    asm.branch(Test::Pointer(A1), host);
    asm.srai(T1, A1, 1);
    asm.li(T2, 31);
    asm.when(Test::Lt(T1, ZERO), |asm| {
        asm.sub(T1, ZERO, T1);
        asm.when(Test::Lt(T2, T1), |asm| asm.mv(T1, T2));
        asm.sra(A0, A0, T1);
        asm.andi(A0, A0, !1);
        asm.ret();
    });
    asm.branch(Test::Lt(T2, T1), host);
    asm.sll(T0, A0, T1);
    asm.sra(T1, T0, T1);
    asm.branch(Test::Ne(T1, A0), host);
    asm.mv(A0, T0);
    asm.ret();
}

fn guard_integer(b: &mut GraphBuilder, site: &CallSite, ty: Type, path: &mut Path) -> Option<()> {
    let has_met_others = site.seen.pairs.iter().any(|&(first, second)| first == ty && second != types::SMALL_INTEGER);
    (ty == types::SMALL_INTEGER && site.guesses && !has_met_others)
        .then(|| b.guard(path, Cond::Is(Types::integer()), &site.operands[1..], &site.before))
}

fn shift_right(b: &mut GraphBuilder, path: &Path, value: ir::Value, places: u32) -> ir::Value {
    let (shifted, mask) = (b.alu(path, Machine::Sra, value, places.min(31)), b.graph.word(!1));
    b.compute(path, Op::Alu(Machine::And), &[shifted, mask], Types::integer(), None)
}

fn integer(b: &mut GraphBuilder, site: &CallSite, path: &Path, operation: Binary, operands: &[ir::Value]) -> ir::Value {
    let checked = matches!(operation, Binary::Subtract | Binary::ShiftLeft);
    b.compute(
        path,
        Op::Integer { operation, checked, natural: false },
        operands,
        Types::integer(),
        checked.then(|| site.before.clone()),
    )
}

fn floor_divide_optimised(b: &mut GraphBuilder, site: &CallSite, ty: Type, path: &mut Path) -> Option<ir::Value> {
    let (dividend, divisor, zero) = (site.operands[0], site.operands[1], b.graph.small(0));
    guard_integer(b, site, ty, path)?;
    if let Some(word) = b.graph.constant(divisor).filter(|&word| word > 1 && word.count_ones() == 1) {
        return Some(shift_right(b, path, dividend, word.ilog2() - 1));
    }
    b.guard(path, Cond::Lt, &[zero, divisor], &site.before);
    let rest = integer(b, site, path, Binary::Modulo, &site.operands);
    let multiple = integer(b, site, path, Binary::Subtract, &[dividend, rest]);
    Some(integer(b, site, path, Binary::Divide, &[multiple, divisor]))
}

fn shift_optimised(b: &mut GraphBuilder, site: &CallSite, ty: Type, path: &mut Path) -> Option<ir::Value> {
    match b.graph.constant(site.operands[1]).filter(|word| word & 1 == 0 && ty == types::SMALL_INTEGER)? >> 1 {
        places @ ..0 => Some(shift_right(b, path, site.operands[0], places.unsigned_abs())),
        0..31 if site.guesses => Some(integer(b, site, path, Binary::ShiftLeft, &site.operands)),
        _ => None,
    }
}
