//! Methods as straight-line code on a site's own registers, and the primitives that have that form.
//!
//! A body changes nothing but scratch registers before its last requirement, so when one fails the method can simply
//! be called. It writes its result last.

use picmode_isa::pic::Type;
use picmode_isa::{Instruction, Op, Reg};

use crate::vm::asm::{Asm, Emit, Label, Test};
use crate::vm::object::{BOOLEAN_SHIFT, ELEMENTS, LENGTH, Value, types};
use crate::vm::primitive::{Binary, Primitive, Unary};
use crate::vm::registers::{FALSE, T0, T1, T2, TRUE, ZERO};
use crate::vm::{Fallible, Vm};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::vm) enum Step {
    Do(Instruction),
    /// Goes on only if the test holds.
    Require(Test),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::vm) struct Body {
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
        let stores = |step: &&Step| matches!(step, Step::Do(instruction) if instruction.op == Op::Sw);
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

/// The test that a comparison selector makes of two small integers.
pub(in crate::vm) fn comparison(selector: &str) -> Option<fn(Reg, Reg) -> Test> {
    Some(match selector {
        "=" => Test::Eq,
        "<>" | "~=" => Test::Ne,
        "<" => Test::Lt,
        ">=" => Test::Ge,
        ">" => |a, b| Test::Lt(b, a),
        "<=" => |a, b| Test::Ge(b, a),
        _ => return None,
    })
}

/// Puts `true` or `false` in `rd`, without a branch.
pub(in crate::vm) fn select_boolean(out: &mut impl Emit, rd: Reg, test: Test, scratch: Reg) {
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

impl Primitive {
    /// Whether it has a body for its usual receiver.
    pub(super) fn has_body(self) -> bool {
        use Primitive::*;
        match self {
            Binary(operation) => operation != self::Binary::DoubleDivide,
            Unary(operation) => matches!(operation, self::Unary::Signed32 | self::Unary::Unsigned32),
            _ => matches!(self, Class | Identical | At | AtPut | ArrayLength | StringLength),
        }
    }
}

impl Vm<'_> {
    pub(in crate::vm) fn primitive_body(
        &mut self,
        primitive: Primitive,
        ty: Type,
        operands: &[Reg],
        result: Reg,
    ) -> Fallible<Option<Body>> {
        let (mut body, receiver, info) = (Body::default(), operands[0], self.classes[ty]);
        let (services, class_object) = (self.services, |vm: &Vm, class| vm.classes.object_or(class, vm.services.nil));
        match (primitive, ty, info.describes) {
            (Primitive::Class, ..) => services.load(&mut body, result, class_object(self, info.class)),
            (Primitive::Superclass, _, Some(class)) => {
                services.load(&mut body, result, class_object(self, self.classes[class].superclass));
            }
            (Primitive::Name, _, Some(class)) => body.li(result, self.symbol(&self.classes[class].name.clone())?.0),
            (Primitive::Identical, ..) => select_boolean(&mut body, result, Test::Eq(receiver, operands[1]), T0),
            (Primitive::Hash | Primitive::Unary(Unary::Signed32), types::SMALL_INTEGER, _) => body.mv(result, receiver),
            (Primitive::Unary(Unary::Unsigned32), types::SMALL_INTEGER, _) => {
                body.require(Test::Ge(receiver, ZERO));
                body.mv(result, receiver);
            }
            (Primitive::ArrayLength, types::ARRAY, _) | (Primitive::StringLength, types::STRING | types::SYMBOL, _) => {
                body.lw(result, receiver, LENGTH);
            }
            (Primitive::At, types::ARRAY, _) => {
                element(&mut body, receiver, operands[1]);
                body.lw(result, T1, ELEMENTS);
            }
            (Primitive::AtPut, types::ARRAY, _) => {
                element(&mut body, receiver, operands[1]);
                body.store_in_object(operands[2], T1, ELEMENTS);
                body.mv(result, receiver);
            }
            (Primitive::Binary(operation), types::SMALL_INTEGER, _) => {
                return Ok(integer_operation(operation, receiver, operands[1], result));
            }
            _ => return Ok(None),
        }
        Ok(Some(body))
    }
}

/// Checks an index, and leaves in `T1` a base from which `ELEMENTS` reaches its element.
fn element(body: &mut Body, array: Reg, index: Reg) {
    body.lw(T0, array, LENGTH);
    body.addi(T1, index, Value::small(-1).0 as i32);
    // A pointer fails this test too: RAM starts at a multiple of its size, and not at 0.
    body.require(Test::Ltu(T1, T0));
    body.slli(T1, T1, 1);
    body.add(T1, T1, array);
}

/// The case in which the argument and the result are small integers too.
fn integer_operation(operation: Binary, a: Reg, b: Reg, result: Reg) -> Option<Body> {
    let mut body = Body::default();
    body.require(Test::Integer(b));
    match operation {
        Binary::DoubleDivide => return None,
        Binary::And => body.and(result, a, b),
        Binary::Xor => body.xor(result, a, b),
        Binary::Equal => select_boolean(&mut body, result, Test::Eq(a, b), T0),
        Binary::Less => select_boolean(&mut body, result, Test::Lt(a, b), T0),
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
            shift_count(&mut body, b);
            body.sll(T0, a, T1);
            body.sra(T1, T0, T1);
            body.require(Test::Eq(T1, a));
            body.mv(result, T0);
        }
        Binary::ShiftRight => {
            shift_count(&mut body, b);
            body.require(Test::Ge(a, ZERO));
            body.srl(T0, a, T1);
            body.andi(result, T0, !1);
        }
    }
    Some(body)
}

/// Leaves a count below 32 in `T1`.
fn shift_count(body: &mut Body, count: Reg) {
    body.srli(T1, count, 1);
    body.srli(T0, T1, 5);
    body.require(Test::Eq(T0, ZERO));
}
