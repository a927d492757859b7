//! Floats. The core does arithmetic, comparisons and conversions, with the FPU or the runtime's kernels; the host does the rest.

use std::rc::Rc;

use picmode_runtime::abi::registers::*;
use picmode_runtime::abi::{ELEMENTS, Value, types};
use picmode_runtime::code::{Asm, Emit, Label, Test};
use picmode_runtime::error::Fallible;
use picmode_runtime::ir::{Machine, doubles};
use picmode_runtime::primitive::Routine;
use picmode_runtime::program::Relation;
use picmode_runtime::routines::numbers::boxing::{load_known, require_type};
use picmode_runtime::routines::numbers::kernels::{Ending, Kernel};
use picmode_runtime::routines::numbers::operations::{OnDoubles, Unary};
use picmode_runtime::routines::numbers::pair::{BACK, Pair, X, Y};
use picmode_runtime::routines::numbers::{fpu, routine};

use super::table::{Row, Table, fail};
use crate::objects::small;

/// `<`, `>`, `<=`, `>=`, `=` and `~=`, each with whether its argument is on the left.
pub const COMPARISONS: [(Relation, bool); 6] = [
    (Relation::Lt, false),
    (Relation::Lt, true),
    (Relation::Ge, true),
    (Relation::Ge, false),
    (Relation::Eq, false),
    (Relation::Ne, false),
];

pub fn declare(table: &mut Table) {
    let arithmetic =
        [(41, OnDoubles::Add), (42, OnDoubles::Subtract), (49, OnDoubles::Multiply), (50, OnDoubles::Divide)];
    let comparisons = (43..).zip(COMPARISONS.map(|(relation, swapped)| OnDoubles::Compare(relation, swapped)));
    for (number, operation) in arithmetic.into_iter().chain(comparisons) {
        with_routine(table.on_core(number, 1), operation).forms.optimised = Some(Rc::new(move |b, site, ty, path| {
            let (mut answers, refuses_zero) = (Vec::new(), operation == OnDoubles::Divide);
            let rest = match ty {
                types::DOUBLE => doubles::binary(b, site, (operation, refuses_zero), ty, path, &mut answers),
                _ => Some(path),
            };
            (answers, rest)
        }));
    }
    table
        .on_core(40, 0)
        .routine_with_kernels(|asm, it, _| match it.ty {
            types::SMALL_INTEGER => routine::unary(&mut it.kernels, asm, Unary::AsDouble, it.ty, it.host),
            _ => Ok(()),
        })
        .optimised(|b, site, ty, path, _| doubles::unary(b, site, Unary::AsDouble, ty, path));
    // The high word, without its sign, must be that of less than 2^30; with its sign, that of no negative number.
    for (number, operation, shift, limit) in
        [(51, Unary::AsInteger, 1, 0x41d0_0000 << 1), (55, Unary::Sqrt, 0, 0x7ff0_0001)]
    {
        table.on_core(number, 0).routine_with_kernels(move |asm, it, _| {
            let failed = asm.cold(|asm| fail(asm, it));
            if it.ty == types::DOUBLE {
                asm.lw(T0, A0, ELEMENTS + 4);
                asm.slli(T0, T0, shift);
                asm.li(T1, limit);
                asm.branch(Test::Geu(T0, T1), failed);
                routine::unary(&mut it.kernels, asm, operation, it.ty, failed)?;
            }
            Ok(())
        });
    }
    type Function = fn(f64) -> f64;
    let functions: [(u32, Function); 5] =
        [(52, fraction), (56, f64::sin), (57, f64::atan), (58, f64::ln), (59, f64::exp)];
    for (number, function) in functions {
        table.answers(number, 0, move |vm| vm.o.float(vm.operands[0]).and_then(|float| vm.new_float(function(float))));
    }
    table.answers(53, 0, |vm| vm.o.float(vm.operands[0]).map(|float| Value::small(exponent(float))));
    table.answers(54, 1, |vm| {
        let (float, power) = (vm.o.float(vm.operands[0])?, small(vm.operands[1])?);
        vm.new_float(times_two_to(float, power))
    });
}

/// As C's `modf`.
fn fraction(float: f64) -> f64 {
    (if float.is_infinite() { 0.0 } else { float.fract() }).copysign(float)
}

/// One less than C's `frexp` gives.
fn exponent(float: f64) -> i32 {
    match (float.to_bits() >> 52 & 0x7ff) as i32 {
        _ if float == 0.0 || !float.is_finite() => -1,
        0 => exponent(float * 2f64.powi(64)) - 64,
        biased => biased - 1023,
    }
}

/// As C's `ldexp`: only the last product can round.
fn times_two_to(float: f64, power: i32) -> f64 {
    if float == 0.0 || !float.is_finite() {
        return float;
    }
    let two_to = |power: i32| f64::from_bits(((power + 1023) as u64) << 52);
    let scale = |float: f64, power: i32| float * two_to(power / 2) * two_to(power - power / 2);
    scale(scale(float, -exponent(float)), (exponent(float) + power).clamp(-1100, 1100))
}

/// Gives a row the routine for a float with a number, and for a small integer with a float.
pub fn with_routine(row: Row<'_>, operation: OnDoubles) -> Row<'_> {
    row.routine_with_kernels(move |asm, it, _| {
        let failed = asm.label();
        let is_number = [types::SMALL_INTEGER, types::DOUBLE].contains(&it.ty);
        if is_number && it.kernels.services.has_fpu {
            fpu::load_operands(asm, it.ty, it.ty == types::DOUBLE, failed);
            if operation == OnDoubles::Divide {
                asm.float(Machine::FclassD, T0, F1, ZERO);
                asm.andi(T0, T0, fpu::ZEROS as i32);
                asm.branch(Test::Ne(T0, ZERO), failed);
            }
            fpu::operate(asm, it.kernels.services, operation);
        } else if is_number {
            load_operands(asm, it, failed)?;
            operate(asm, it, operation, failed)?;
        }
        asm.bind(failed);
        fail(asm, it);
        Ok(())
    })
}

/// Leaves the receiver in `X`, and the argument in `Y`.
fn load_operands(asm: &mut Asm, it: &mut Routine, failed: Label) -> Fallible<()> {
    let (convert, loaded) = (it.kernels.kernel(Kernel::FromInteger(Ending::Raw))?, asm.label());
    let integer = asm.cold(|asm| {
        load_known(asm, X, A1, types::SMALL_INTEGER, failed);
        asm.jal(BACK, convert);
        Y.set(asm, X);
        asm.jump(loaded);
    });
    asm.branch(Test::Integer(A1), if it.ty == types::DOUBLE { integer } else { failed });
    require_type(asm, A1, types::DOUBLE, failed);
    Y.load(asm, A1);
    asm.bind(loaded);
    load_known(asm, X, A0, it.ty, failed);
    if it.ty != types::DOUBLE {
        asm.jal(BACK, convert);
    }
    Ok(())
}

fn operate(asm: &mut Asm, it: &mut Routine, operation: OnDoubles, failed: Label) -> Fallible<()> {
    let kernel = match operation {
        OnDoubles::Multiply => Kernel::Multiply(Ending::Boxed),
        OnDoubles::Divide => {
            asm.slli(T0, Y.high, 1);
            asm.or(T0, T0, Y.low);
            asm.branch(Test::Eq(T0, ZERO), failed);
            Kernel::Divide(Ending::Boxed)
        }
        OnDoubles::Add | OnDoubles::Subtract => {
            asm.li(T0, u32::from(operation == OnDoubles::Subtract) << 31);
            asm.xor(Y.high, Y.high, T0);
            Kernel::Add(Ending::Boxed)
        }
        OnDoubles::Compare(relation, swapped) => return compare(asm, it, relation, swapped),
    };
    asm.jump(it.kernels.kernel(kernel)?);
    Ok(())
}

fn compare(asm: &mut Asm, it: &mut Routine, relation: Relation, swapped: bool) -> Fallible<()> {
    let kernel = it.kernels.kernel(if matches!(relation, Relation::Eq | Relation::Ne) {
        Kernel::Equal
    } else {
        Kernel::Less
    })?;
    if swapped {
        let spare = Pair { high: T0, low: T1 };
        [(spare, X), (X, Y), (Y, spare)].into_iter().for_each(|(to, from)| to.set(asm, from));
    }
    if matches!(relation, Relation::Eq | Relation::Lt) {
        asm.jump(kernel);
        return Ok(());
    }
    asm.mv(A0, FALSE);
    asm.li(T2, 0xffe0_0000);
    for operand in [X, Y].into_iter().filter(|_| relation == Relation::Ge) {
        // Not a number is in no order.
        asm.slli(T0, operand.high, 1);
        asm.sltu(T1, ZERO, operand.low);
        asm.or(T0, T0, T1);
        asm.when(Test::Ltu(T2, T0), Asm::ret);
    }
    asm.mv(A1, RA);
    asm.jal(RA, kernel);
    asm.mv(RA, A1);
    asm.sub(A0, TRUE, A0);
    asm.add(A0, A0, FALSE);
    asm.ret();
    Ok(())
}
