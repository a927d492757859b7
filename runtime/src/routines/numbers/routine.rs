//! The routines of the primitives on numbers.

use picmode_isa::Op;

use super::boxing::{load_integer, load_known, require_type};
use super::kernels::{Ending, Kernel, Kernels};
use super::operations::{Binary, OnDoubles, Unary};
use super::pair::{self, BACK, X, Y};
use super::{double, fpu, integer};
use crate::abi::{A0, A1, F0, FALSE, T0, T1, Type, ZERO, types};
use crate::code::{Asm, Emit, Label, Test};
use crate::error::Fallible;

/// Emits an operation on a receiver of type `ty`. Where the core cannot do it, the code goes or runs on to `host`.
pub fn binary(kernels: &mut Kernels, asm: &mut Asm, operation: Binary, ty: Type, host: Label) -> Fallible<()> {
    let no_number = match operation {
        Binary::Equal => asm.cold(|asm| {
            asm.mv(A0, FALSE);
            asm.ret();
        }),
        _ => host,
    };
    let integers_convert = ty == types::DOUBLE || operation == Binary::DoubleDivide;
    if !integers_convert {
        let no_integer = asm.label();
        load_integer(asm, Y, A1, no_integer, host);
        load_known(asm, X, A0, ty, host);
        on_integers(kernels, asm, operation, host)?;
        asm.bind(no_integer);
    }
    if let Some(on_doubles) =
        OnDoubles::of(operation).filter(|_| kernels.services.has_fpu && ty != types::LARGE_INTEGER)
    {
        let otherwise = asm.label();
        fpu::load_operands(asm, ty, integers_convert, otherwise);
        fpu::operate(asm, kernels.services, on_doubles);
        asm.bind(otherwise);
    }
    let kernel = kernels.kernel(match operation {
        Binary::Add | Binary::Subtract => Kernel::Add(Ending::Boxed),
        Binary::Multiply => Kernel::Multiply(Ending::Boxed),
        Binary::DoubleDivide => Kernel::Divide(Ending::Boxed),
        Binary::Divide => Kernel::Divide(Ending::Raw),
        Binary::Less => Kernel::Less,
        Binary::Equal => Kernel::Equal,
        _ => return Ok(()),
    })?;
    let (convert, loaded) = (kernels.kernel(Kernel::FromInteger(Ending::Raw))?, asm.label());
    let mut no_double = no_number;
    if integers_convert {
        no_double = asm.cold(|asm| {
            load_integer(asm, X, A1, no_number, host);
            asm.jal(BACK, convert);
            Y.set(asm, X);
            asm.jump(loaded);
        });
        asm.branch(Test::Integer(A1), no_double);
    }
    require_type(asm, A1, types::DOUBLE, no_double);
    Y.load(asm, A1);
    asm.bind(loaded);
    load_known(asm, X, A0, ty, host);
    if ty != types::DOUBLE {
        asm.jal(BACK, convert);
    }
    if operation == Binary::Subtract {
        asm.li(T0, double::TOP_BIT);
        asm.xor(Y.high, Y.high, T0);
    }
    if operation == Binary::Divide {
        asm.jal(BACK, kernel);
        return answer_as_integer(kernels, asm, false, host);
    }
    asm.jump(kernel);
    Ok(())
}

fn on_integers(kernels: &mut Kernels, asm: &mut Asm, operation: Binary, host: Label) -> Fallible<()> {
    match operation {
        Binary::Less => {
            X.answer_less(asm, Y, Test::Lt);
            return Ok(());
        }
        Binary::Equal => {
            asm.xor(T0, X.high, Y.high);
            asm.xor(T1, X.low, Y.low);
            asm.or(T0, T0, T1);
            pair::answer(asm, Test::Eq(T0, ZERO));
            return Ok(());
        }
        Binary::Add | Binary::Subtract => integer::add_or_subtract(asm, operation == Binary::Subtract, host),
        Binary::Multiply => integer::multiply(asm, host),
        Binary::Divide | Binary::Modulo | Binary::Remainder => {
            integer::divide(asm, operation, kernels.kernel(Kernel::DivideMagnitudes)?, host);
        }
        Binary::And | Binary::Xor => {
            let combine = if operation == Binary::And { Asm::and } else { Asm::xor };
            combine(asm, X.high, X.high, Y.high);
            combine(asm, X.low, X.low, Y.low);
        }
        Binary::ShiftLeft => integer::shift_left(asm, host),
        Binary::ShiftRight => integer::shift_right(asm, host),
        Binary::DoubleDivide => unreachable!("its operands become doubles"),
    }
    asm.jump(kernels.kernel(Kernel::AnswerInteger)?);
    Ok(())
}

fn answer_as_integer(kernels: &mut Kernels, asm: &mut Asm, nearest: bool, host: Label) -> Fallible<()> {
    double::to_integer(asm, nearest, host);
    asm.jump(kernels.kernel(Kernel::AnswerInteger)?);
    Ok(())
}

/// As [`binary`].
pub fn unary(kernels: &mut Kernels, asm: &mut Asm, operation: Unary, ty: Type, host: Label) -> Fallible<()> {
    let is_direct = matches!((operation, ty), (Unary::Sqrt, types::DOUBLE) | (Unary::AsDouble, types::SMALL_INTEGER));
    if is_direct && kernels.services.has_fpu {
        fpu::load(asm, F0, A0, ty);
        if operation == Unary::Sqrt {
            asm.float(Op::FsqrtD, F0, F0, ZERO);
        }
        fpu::answer(asm, kernels.services);
        return Ok(());
    }
    load_known(asm, X, A0, ty, host);
    match (operation, ty == types::DOUBLE) {
        (Unary::Round | Unary::AsInteger, true) => answer_as_integer(kernels, asm, operation == Unary::Round, host)?,
        (Unary::Sqrt, true) => asm.jump(kernels.kernel(Kernel::SquareRoot(Ending::Boxed))?),
        (Unary::Sqrt, false) => {
            asm.jal(BACK, kernels.kernel(Kernel::FromInteger(Ending::Raw))?);
            asm.jal(BACK, kernels.kernel(Kernel::SquareRoot(Ending::Raw))?);
            let answer_double = kernels.kernel(Kernel::AnswerDouble)?;
            let fractional = asm.cold(|asm| asm.jump(answer_double));
            double::require_whole(asm, fractional);
            // From 2^26 on, a root that is not whole may have been rounded to one that is.
            asm.li(T0, ((1u64 << 26) as f64).to_bits().wrapping_shr(32) as u32);
            asm.branch(Test::Geu(X.high, T0), host);
            answer_as_integer(kernels, asm, false, host)?;
        }
        (Unary::AsDouble, false) => asm.jump(kernels.kernel(Kernel::FromInteger(Ending::Boxed))?),
        (Unary::Signed32 | Unary::Unsigned32, false) => {
            asm.srai(X.high, if operation == Unary::Signed32 { X.low } else { ZERO }, 31);
            asm.jump(kernels.kernel(Kernel::AnswerInteger)?);
        }
        _ => {}
    }
    Ok(())
}
