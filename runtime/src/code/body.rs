//! A method as straight-line code on a site's own registers.
//!
//! A body changes nothing but scratch registers before its last requirement, so when one fails the method can simply
//! be called. It writes its result last.

use picmode_isa::{Instruction, Op};

use super::asm::{Asm, Emit, Label, Test};
use crate::abi::{BOOLEAN_SHIFT, FALSE, Reg, TRUE, ZERO};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Do(Instruction),
    /// Goes on only if the test holds.
    Require(Test),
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

    pub fn requirements(&self) -> usize {
        self.steps.iter().filter(|step| matches!(step, Step::Require(_))).count()
    }

    /// Whether no requirement follows a store.
    pub fn can_restart(&self) -> bool {
        let stores = |step: &&Step| matches!(step, Step::Do(instruction) if [Op::Sw, Op::Sb].contains(&instruction.op));
        self.steps.iter().skip_while(|step| !stores(step)).all(|step| matches!(step, Step::Do(_)))
    }

    /// Emits the body as ordinary code.
    pub fn write(&self, asm: &mut Asm, failed: Label) {
        for step in &self.steps {
            match *step {
                Step::Do(instruction) => asm.emit(instruction),
                Step::Require(test) => asm.branch(!test, failed),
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
