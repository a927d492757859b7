//! A method as straight-line code on a site's own registers.
//!
//! A body changes nothing but scratch registers before its last requirement, so when one fails the method can simply
//! be called. It writes its result last.

use picmode_isa::{Instruction, Op};

use super::asm::{Asm, Emit, Label, Test};
use super::services::Services;
use crate::abi::{BOOLEAN_SHIFT, FALSE, HEAP, Reg, T0, T1, T2, T3, TRUE, ZERO};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Do(Instruction),
    /// Goes on only if the test holds.
    Require(Test),
    /// A value, a base and an offset, as for [`Services::store_in_object`]. No line has one.
    Store(Reg, Reg, i32),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Body {
    pub steps: Vec<Step>,
}

impl Emit for Body {
    fn emit(&mut self, instruction: Instruction) {
        self.steps.push(Step::Do(instruction));
    }
}

impl Body {
    pub fn require(&mut self, test: Test) {
        self.steps.push(Step::Require(test));
    }

    pub fn store_in_object(&mut self, value: Reg, base: Reg, offset: i32) {
        self.steps.push(Step::Store(value, base, offset));
    }

    /// The body for a line, which leaves the stores that have to be remembered to the method itself.
    pub fn without_barriers(self, is_never_young: impl Fn(Reg) -> bool) -> Option<Body> {
        let names = |step: &Step, register| match *step {
            Step::Do(it) => [it.rd, it.rs1, it.rs2].contains(&register),
            Step::Store(value, base, _) => [value, base].contains(&register),
            Step::Require(_) => false,
        };
        let spare = [T2, T1, T0].into_iter().find(|&register| !self.steps.iter().any(|step| names(step, register)));
        let mut body = Body::default();
        for step in self.steps {
            let Step::Store(value, base, offset) = step else {
                body.steps.push(step);
                continue;
            };
            if !is_never_young(value) {
                body.slt(T3, value, HEAP);
                body.slt(spare?, base, HEAP);
                body.require(Test::Geu(spare?, T3));
            }
            body.sw(value, base, offset);
        }
        Some(body)
    }

    pub fn requirements(&self) -> usize {
        self.steps.iter().filter(|step| matches!(step, Step::Require(_))).count()
    }

    /// Whether no requirement follows a store.
    pub fn can_restart(&self) -> bool {
        let stores = |step: &&Step| match step {
            Step::Do(instruction) => [Op::Sw, Op::Sb].contains(&instruction.op),
            other => matches!(other, Step::Store(..)),
        };
        self.steps.iter().skip_while(|step| !stores(step)).skip(1).all(|step| matches!(step, Step::Do(_)))
    }

    /// Emits the body as ordinary code.
    pub fn write(&self, asm: &mut Asm, services: &Services, failed: Label) {
        for step in &self.steps {
            match *step {
                Step::Do(instruction) => asm.emit(instruction),
                Step::Require(test) => asm.branch(!test, failed),
                Step::Store(value, base, offset) => services.store_in_object(asm, value, base, offset),
            }
        }
    }
}

/// Puts `true` or `false` in `rd`, without a branch.
pub fn select_boolean(out: &mut impl Emit, rd: Reg, test: Test, scratch: Reg) {
    match test {
        Test::Lt(a, b) | Test::Ge(a, b) => out.slt(scratch, a, b),
        Test::Ltu(a, b) | Test::Geu(a, b) => out.sltu(scratch, a, b),
        Test::Pointer(a) | Test::Integer(a) => out.andi(scratch, a, 1),
        Test::Ne(a, ZERO) | Test::Eq(a, ZERO) => out.sltu(scratch, ZERO, a),
        Test::Ne(a, b) | Test::Eq(a, b) => {
            out.xor(scratch, a, b);
            out.sltu(scratch, ZERO, scratch);
        }
    }
    out.slli(scratch, scratch, BOOLEAN_SHIFT);
    match test {
        Test::Lt(..) | Test::Ltu(..) | Test::Pointer(_) | Test::Ne(..) => out.add(rd, FALSE, scratch),
        _ => out.sub(rd, TRUE, scratch),
    }
}
