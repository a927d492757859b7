//! A method as straight-line code on a site's own registers.
//!
//! A body changes nothing but scratch registers before its last requirement, so when one fails the method can simply
//! be called. It writes its result last.

use picmode_isa::{Instruction, Op};

use super::asm::{Asm, Emit, Label, Test, fits_immediate};
use super::services::Services;
use crate::abi::{BOOLEAN_SHIFT, FALSE, HEAP, Reg, T0, T1, T2, T3, TRUE, Value, ZERO};
use crate::choices::Groups;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Do(Instruction),
    /// Goes on only if the test holds.
    Require(Test),
    /// A value, a base and an offset, as for [`Services::store_in_object`]. No line has one.
    Store(Reg, Reg, i32),
    /// `index` or `swb`, which are requirements too.
    Check(Instruction),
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

    /// Requires that `index` counts from 1 to the tagged length at `length` in `object`. It overwrites `T0` and `T1`.
    pub fn require_index(&mut self, object: Reg, index: Reg, length: i32) {
        self.steps.push(Step::Check(Instruction::new(Op::Index, ZERO, object, index, length)));
    }

    /// The same, and leaves in `T1` the object plus four bytes for each of that count.
    pub fn locate(&mut self, object: Reg, index: Reg, length: i32) {
        self.steps.push(Step::Check(Instruction::new(Op::Index, T1, object, index, length)));
    }

    /// The body for a line, which leaves the stores that have to be remembered to the method itself.
    pub fn without_barriers(mut self, is_never_young: impl Fn(Reg) -> bool) -> Option<Body> {
        for step in &mut self.steps {
            if let Step::Store(value, base, offset) = *step {
                let store = |op| fits_immediate(offset).then(|| Instruction::new(op, ZERO, base, value, offset));
                *step = if is_never_young(value) { Step::Do(store(Op::Sw)?) } else { Step::Check(store(Op::Swb)?) };
            }
        }
        Some(self)
    }

    /// With plain instructions for the checks that are not of `groups`. `None` if that takes too many registers.
    pub fn spelt_out(&self, groups: Groups) -> Option<Body> {
        let names = |step: &Step, register| match *step {
            Step::Do(it) | Step::Check(it) => [it.rd, it.rs1, it.rs2].contains(&register),
            Step::Store(value, base, _) => [value, base].contains(&register),
            Step::Require(_) => false,
        };
        let mut body = Body::default();
        for (at, &step) in self.steps.iter().enumerate() {
            match step {
                Step::Check(Instruction { op: Op::Index, rd, rs1, rs2, imm }) if !groups.index => {
                    body.lw(T0, rs1, imm);
                    body.addi(T1, rs2, Value::small(-1).0 as i32);
                    // A pointer fails this test too: RAM starts at a multiple of its size, and not at 0.
                    body.require(Test::Ltu(T1, T0));
                    if rd != ZERO {
                        body.slli(rd, rs2, 1);
                        body.add(rd, rd, rs1);
                    }
                }
                Step::Check(Instruction { op: Op::Swb, rs1, rs2, imm, .. }) if !groups.barrier => {
                    let is_spare = |&register: &Reg| !self.steps[at..].iter().any(|step| names(step, register));
                    let spare = [T2, T1, T0].into_iter().find(is_spare)?;
                    body.slt(T3, rs2, HEAP);
                    body.slt(spare, rs1, HEAP);
                    body.require(Test::Geu(spare, T3));
                    body.sw(rs2, rs1, imm);
                }
                other => body.steps.push(other),
            }
        }
        Some(body)
    }

    pub fn requirements(&self) -> usize {
        self.steps.iter().filter(|step| matches!(step, Step::Require(_) | Step::Check(_))).count()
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
        for step in self.spelt_out(services.groups).expect("only a line has `swb`, and that can be spelt out").steps {
            match step {
                Step::Do(instruction) => asm.emit(instruction),
                Step::Check(instruction) => {
                    asm.escape(failed);
                    asm.emit(instruction);
                }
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
