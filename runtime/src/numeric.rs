//! The forms of the primitives on numbers, for any front end to put in its table.

use std::rc::Rc;

use crate::abi::{Reg, T0, T1, T2, ZERO, types};
use crate::code::{Body, Emit, Test, select_boolean};
use crate::ir::{Types, arithmetic, doubles};
use crate::primitive::{Meaning, Primitive};
use crate::routines::numbers::operations::{Binary, Unary};
use crate::routines::numbers::routine;

pub fn binary(operation: Binary) -> Primitive {
    let is_test = matches!(operation, Binary::Equal | Binary::Less);
    let mut primitive = Primitive {
        routine: Some(Rc::new(move |asm, it| match types::is_number(it.ty) {
            true => routine::binary(&mut it.kernels, asm, operation, it.ty, it.host),
            false => Ok(()),
        })),
        optimised: Some(Rc::new(move |b, site, ty, path| arithmetic::binary(b, site, operation, ty, path))),
        meaning: (operation == Binary::Equal).then_some(Meaning::NumericEquality),
        ..Primitive::default()
    };
    primitive.quiet(if is_test { Types::booleans() } else { Types::any() }).line(move |body, it| {
        (it.ty == types::SMALL_INTEGER)
            .then(|| on_small_integers(body, operation, it.operands[0], it.operands[1], it.result))?
    });
    primitive
}

pub fn unary(operation: Unary) -> Primitive {
    let mut primitive = Primitive {
        routine: Some(Rc::new(move |asm, it| match types::is_number(it.ty) {
            true => routine::unary(&mut it.kernels, asm, operation, it.ty, it.host),
            false => Ok(()),
        })),
        ..Primitive::default()
    };
    primitive.quiet(Types::any()).optimised(move |b, site, ty, path| match (operation, ty) {
        (Unary::Signed32, types::SMALL_INTEGER) => Some(site.operands[0]),
        _ => doubles::unary(b, site, operation, ty, path),
    });
    primitive.line(move |body, it| {
        if operation == Unary::Unsigned32 {
            body.require(Test::Ge(it.operands[0], ZERO));
        }
        body.mv(it.result, it.operands[0]);
        (it.ty == types::SMALL_INTEGER && matches!(operation, Unary::Signed32 | Unary::Unsigned32)).then_some(())
    });
    primitive
}

/// The case in which the argument and the result are small integers too.
fn on_small_integers(body: &mut Body, operation: Binary, a: Reg, b: Reg, result: Reg) -> Option<()> {
    body.require(Test::Integer(b));
    match operation {
        Binary::DoubleDivide => return None,
        Binary::And => body.and(result, a, b),
        Binary::Xor => body.xor(result, a, b),
        Binary::Equal => select_boolean(body, result, Test::Eq(a, b), T0),
        Binary::Less => select_boolean(body, result, Test::Lt(a, b), T0),
        Binary::Add | Binary::Subtract => {
            // Without overflow, the result lies on the side of `a` that the sign of `b` says.
            if operation == Binary::Add {
                body.add(T0, a, b);
                body.slt(T1, T0, a);
            } else {
                body.sub(T0, a, b);
                body.slt(T1, a, T0);
            }
            body.slt(T2, b, ZERO);
            body.require(Test::Eq(T1, T2));
            body.mv(result, T0);
        }
        Binary::Multiply => {
            body.srai(T1, a, 1);
            body.mul(T0, T1, b);
            body.mulh(T1, T1, b);
            body.srai(T2, T0, 31);
            body.require(Test::Eq(T1, T2));
            body.mv(result, T0);
        }
        Binary::Divide => {
            body.require(Test::Ne(b, ZERO));
            body.div(T1, a, b);
            body.slli(T0, T1, 1);
            body.xor(T1, T1, T0);
            body.require(Test::Ge(T1, ZERO));
            body.mv(result, T0);
        }
        Binary::Remainder => {
            body.require(Test::Ne(b, ZERO));
            body.rem(result, a, b);
        }
        Binary::Modulo => {
            body.require(Test::Lt(ZERO, b));
            body.rem(T0, a, b);
            body.srai(T1, T0, 31);
            body.and(T1, T1, b);
            body.add(result, T0, T1);
        }
        Binary::ShiftLeft => {
            shift_count(body, b);
            body.sll(T0, a, T1);
            body.sra(T1, T0, T1);
            body.require(Test::Eq(T1, a));
            body.mv(result, T0);
        }
        Binary::ShiftRight => {
            shift_count(body, b);
            body.require(Test::Ge(a, ZERO));
            body.srl(T0, a, T1);
            body.andi(result, T0, !1);
        }
    }
    Some(())
}

/// Leaves a count below 32 in `T1`.
fn shift_count(body: &mut Body, count: Reg) {
    body.srli(T1, count, 1);
    body.srli(T0, T1, 5);
    body.require(Test::Eq(T0, ZERO));
}
