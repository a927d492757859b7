//! Shared code on raw bits, installed when first needed. It never needs the host.

use std::collections::HashMap;

use picmode_isa::Op;

use super::double::{self, Done};
use super::operations::DoubleOp;
use super::{boxing, fpu, integer, product, sum};
use crate::abi::{Address, types};
use crate::code::{Asm, CodeCache, Services};
use crate::error::Fallible;
use crate::memory::Memory;

/// What a kernel does with the double that it makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// Returns it from the primitive, as an object.
    Boxed,
    /// Leaves it in `X`, and jumps to `BACK`.
    Raw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kernel {
    AnswerDouble,
    AnswerInteger,
    Less,
    Equal,
    DivideMagnitudes,
    Round(Ending),
    Add(Ending),
    Multiply(Ending),
    Divide(Ending),
    SquareRoot(Ending),
    FromInteger(Ending),
}

pub struct Kernels<'k, 'm> {
    pub services: &'k Services,
    pub cache: &'k mut CodeCache,
    pub memory: &'k mut Memory<'m>,
    pub installed: &'k mut HashMap<Kernel, Address>,
}

impl Kernels<'_, '_> {
    pub fn kernel(&mut self, kernel: Kernel) -> Fallible<Address> {
        if let Some(&address) = self.installed.get(&kernel) {
            return Ok(address);
        }
        let mut code = Asm::default();
        let asm = &mut code;
        asm.is_hot = true;
        match kernel {
            Kernel::AnswerDouble => boxing::answer_object(asm, self.services, types::DOUBLE),
            Kernel::AnswerInteger => boxing::answer_integer(asm, self.services),
            Kernel::Less => double::less(asm),
            Kernel::Equal => double::equal(asm),
            Kernel::DivideMagnitudes => integer::divide_magnitudes(asm),
            Kernel::Round(ending) => double::round(asm, self.done(ending)?),
            Kernel::Add(ending) => self.arithmetic(asm, ending, Op::FaddD, sum::add)?,
            Kernel::Multiply(ending) => self.arithmetic(asm, ending, Op::FmulD, product::multiply)?,
            Kernel::Divide(ending) => self.arithmetic(asm, ending, Op::FdivD, product::divide)?,
            Kernel::SquareRoot(ending) => self.arithmetic(asm, ending, Op::FsqrtD, product::square_root)?,
            Kernel::FromInteger(ending) => self.rounding(asm, ending, double::from_integer)?,
        }
        let address = self.cache.install(self.memory, format!("the number routine {kernel:?}"), code)?.start;
        Ok(*self.installed.entry(kernel).or_insert(address))
    }

    pub fn raw_kernel(&mut self, arithmetic: DoubleOp) -> Fallible<Address> {
        self.kernel(match arithmetic {
            DoubleOp::Add => Kernel::Add(Ending::Raw),
            DoubleOp::Multiply => Kernel::Multiply(Ending::Raw),
            DoubleOp::Divide => Kernel::Divide(Ending::Raw),
            DoubleOp::SquareRoot => Kernel::SquareRoot(Ending::Raw),
            DoubleOp::FromInteger => Kernel::FromInteger(Ending::Raw),
            DoubleOp::Less => Kernel::Less,
            DoubleOp::Equal => Kernel::Equal,
        })
    }

    fn done(&mut self, ending: Ending) -> Fallible<Done> {
        Ok(Done { boxing: (ending == Ending::Boxed).then(|| self.kernel(Kernel::AnswerDouble)).transpose()? })
    }

    fn arithmetic(
        &mut self,
        asm: &mut Asm,
        ending: Ending,
        op: Op,
        write: fn(&mut Asm, Address, Done),
    ) -> Fallible<()> {
        match self.services.has_fpu {
            true => self.done(ending).map(|done| fpu::kernel(asm, op, done)),
            false => self.rounding(asm, ending, write),
        }
    }

    /// Emits a kernel whose result may need rounding.
    fn rounding(&mut self, asm: &mut Asm, ending: Ending, write: fn(&mut Asm, Address, Done)) -> Fallible<()> {
        write(asm, self.kernel(Kernel::Round(ending))?, self.done(ending)?);
        Ok(())
    }
}
