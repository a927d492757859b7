//! From HIR to LIR: spells out tags, type words, bounds and the checks of integer arithmetic.

use std::collections::HashMap;

use picmode_isa::Op as Machine;

use crate::abi::{object, types};
use crate::ir::{BlockId, Cond, Flow, Graph, Inst, Op, Stage, State, Types, Value, Word};
use crate::routines::numbers::operations::Binary;

struct Lowering<'a> {
    graph: &'a mut Graph,
    out: &'a mut Vec<Inst>,
    state: Option<State>,
}

/// With `guards_name_types` a guard takes less than a comparison of a type that is loaded already.
pub fn run(mut graph: Graph, guards_name_types: bool) -> Graph {
    let is_length = |inst: &&Inst| graph.services.groups.index && matches!(inst.op, Op::Load(Word::Length | Word::Raw));
    let lengths: HashMap<Value, Inst> = graph.insts().filter(is_length).map(|it| (it.results[0], it.clone())).collect();
    let flow = Flow::of(&graph);
    // The blocks that load each value's type.
    let mut typed: HashMap<Value, Vec<BlockId>> = HashMap::new();
    graph.stage = Stage::Low;
    graph.rewrite(|graph, block, inst, out| {
        if let (Op::Guard(Cond::Index), &[index, length]) = (&inst.op, &inst.operands[..])
            && let Some(Inst { op: Op::Load(word), operands, .. }) = lengths.get(&length)
            && graph.constant(index).is_none()
        {
            return out.push(Inst::new(Op::Bound(*word), &[operands[0], index], &[], inst.state));
        }
        let (before, mut lowering) = (out.len(), Lowering { graph, out, state: inst.state.clone() });
        let loads = inst.operands.first().and_then(|value| typed.get(value)).filter(|_| !guards_name_types);
        lowering.inst(inst, loads.is_some_and(|blocks| blocks.iter().any(|&at| flow.dominates(at, block))));
        for load in out[before..].iter().filter(|inst| inst.op == Op::TypeOf) {
            typed.entry(load.operands[0]).or_default().push(block);
        }
    });
    graph
}

impl Lowering<'_> {
    fn inst(&mut self, mut inst: Inst, type_is_loaded: bool) {
        let operands = inst.operands.clone();
        match &mut inst.op {
            Op::Assume | Op::Checkpoint => return,
            &mut Op::Integer { operation, checked, natural } => {
                let result = self.integer(operation, checked, natural, operands[0], operands[1]);
                return self.graph.replace(inst.results[0], result);
            }
            Op::Guard(cond @ Cond::Index) => {
                // A pointer fails this test too: RAM starts at a multiple of its size, and not at 0.
                (*cond, inst.operands[0]) = (Cond::Ltu, self.with(Machine::Add, operands[0], -tagged(1)));
            }
            Op::Load(Word::Element(bytes)) | Op::Store(Word::Element(bytes)) => {
                (*bytes, inst.operands[1]) = (-4, self.with(Machine::Sll, operands[1], 1));
            }
            Op::Load(Word::Byte) | Op::Store(Word::Byte) => inst.operands[1] = self.with(Machine::Sra, operands[1], 1),
            Op::Guard(Cond::Is(set)) if *set == Types::integer().complement() => {
                inst = Inst::new(Op::TypeOf, &operands, &[self.graph.bits()], inst.state);
            }
            Op::Guard(Cond::Is(set)) if *set == Types::booleans() => {
                let offset = self.alu(Machine::Sub, operands[0], self.graph.boolean(false));
                let (rest, zero) = (self.with(Machine::And, offset, !(1 << object::BOOLEAN_SHIFT)), self.graph.word(0));
                return self.guard(Cond::Eq, rest, zero);
            }
            op @ (Op::Guard(Cond::Is(_)) | Op::Branch(Cond::Is(_))) => {
                let may_load = type_is_loaded || matches!(op, Op::Branch(_));
                let (Op::Guard(cond) | Op::Branch(cond)) = op else { unreachable!("matched above") };
                if let Some((new, compared)) = self.type_test(cond, operands[0], may_load) {
                    (*cond, inst.operands) = (new, compared[..].into());
                }
            }
            _ => {}
        }
        self.out.push(inst);
    }

    /// A test of types as a comparison. The guards that stay are left to [`super::select`].
    fn type_test(&mut self, cond: &Cond, value: Value, may_load: bool) -> Option<(Cond, [Value; 2])> {
        let Cond::Is(set) = cond else { return None };
        let (cond, ty) = set.only().map(|ty| (Cond::Eq, ty)).or_else(|| Some((Cond::Ne, set.complement().only()?)))?;
        if let Some(sole) = self.graph.sole(ty) {
            return Some((cond, [value, sole]));
        }
        (may_load && ty != types::SMALL_INTEGER).then(|| {
            let loaded = self.graph.bits();
            self.out.push(Inst::new(Op::TypeOf, &[value], &[loaded], None));
            (cond, [loaded, self.graph.word(ty.0)])
        })
    }

    fn alu(&mut self, op: Machine, a: Value, b: Value) -> Value {
        let result = self.graph.bits();
        self.out.push(Inst::new(Op::Alu(op), &[a, b], &[result], None));
        result
    }

    fn with(&mut self, op: Machine, a: Value, constant: i32) -> Value {
        let constant = self.graph.word(constant as u32);
        self.alu(op, a, constant)
    }

    fn guard(&mut self, cond: Cond, a: Value, b: Value) {
        self.out.push(Inst::new(Op::Guard(cond), &[a, b], &[], self.state.clone()));
    }

    fn integer(&mut self, operation: Binary, checked: bool, natural: bool, a: Value, b: Value) -> Value {
        let positive = self.graph.constant(b).map(|word| word >> 1).filter(|&integer| integer > 0);
        match operation {
            Binary::Add | Binary::Subtract if checked => {
                let (result, subtract) = (self.graph.bits(), operation == Binary::Subtract);
                self.out.push(Inst::new(Op::Sum { subtract, known: [true; 2] }, &[a, b], &[result], self.state.take()));
                result
            }
            Binary::Add => self.alu(Machine::Add, a, b),
            Binary::Subtract => self.alu(Machine::Sub, a, b),
            Binary::And => self.alu(Machine::And, a, b),
            Binary::Xor => self.alu(Machine::Xor, a, b),
            Binary::Multiply => self.multiply(a, b, positive, checked),
            Binary::ShiftLeft => {
                let count = self.with(Machine::Sra, b, 1);
                let result = self.alu(Machine::Sll, a, count);
                if checked {
                    let back = self.alu(Machine::Sra, result, count);
                    self.guard(Cond::Eq, back, a);
                }
                result
            }
            Binary::ShiftRight => {
                let count = self.with(Machine::Sra, b, 1);
                let shifted = self.alu(Machine::Srl, a, count);
                self.with(Machine::And, shifted, !1)
            }
            Binary::Divide => {
                let quotient = self.quotient(a, b, positive, natural);
                self.with(Machine::Sll, quotient, 1)
            }
            Binary::Modulo | Binary::Remainder => self.rest(a, b, positive, natural, operation == Binary::Modulo),
            Binary::DoubleDivide | Binary::Equal | Binary::Less => unreachable!("these give no integer"),
        }
    }

    fn multiply(&mut self, a: Value, b: Value, positive: Option<i32>, checked: bool) -> Value {
        if let Some(factor) = positive.filter(|&factor| factor > 1) {
            if checked {
                let most = i32::MAX / factor;
                let (shifted, span) = (self.with(Machine::Add, a, most), self.graph.word(2 * most as u32 + 1));
                self.guard(Cond::Ltu, shifted, span);
            }
            return match factor.count_ones() {
                1 => self.with(Machine::Sll, a, factor.ilog2() as i32),
                _ => self.with(Machine::Mul, a, factor),
            };
        }
        let plain = self.with(Machine::Sra, b, 1);
        let product = self.alu(Machine::Mul, a, plain);
        if checked {
            let (high, sign) = (self.alu(Machine::Mulh, a, plain), self.with(Machine::Sra, product, 31));
            self.guard(Cond::Eq, high, sign);
        }
        product
    }

    /// Untagged, and rounded towards zero. A constant divisor takes a multiplication (Granlund and Montgomery, 1994).
    fn quotient(&mut self, a: Value, b: Value, positive: Option<i32>, natural: bool) -> Value {
        let Some(divisor) = positive else { return self.alu(Machine::Div, a, b) };
        let bits = (divisor as u32).next_power_of_two().ilog2() as i32;
        if divisor == 1 || divisor == 1 << bits && natural {
            return self.with(Machine::Sra, a, bits + 1);
        }
        let high = self.with(Machine::Mulh, a, ((1i64 << (30 + bits)) / i64::from(divisor) + 1) as i32);
        let floor = self.with(Machine::Sra, high, bits - 1);
        if natural {
            return floor;
        }
        let negative = self.with(Machine::Srl, a, 31);
        self.alu(Machine::Add, floor, negative)
    }

    fn rest(&mut self, a: Value, b: Value, positive: Option<i32>, natural: bool, is_modulo: bool) -> Value {
        let remainder = match positive {
            Some(divisor) if divisor.count_ones() == 1 && (natural || is_modulo) => {
                return self.with(Machine::And, a, tagged(divisor - 1));
            }
            Some(_) => {
                let quotient = self.quotient(a, b, positive, natural);
                let product = self.alu(Machine::Mul, quotient, b);
                self.alu(Machine::Sub, a, product)
            }
            None => self.alu(Machine::Rem, a, b),
        };
        if natural || !is_modulo {
            return remainder;
        }
        let sign = self.with(Machine::Sra, remainder, 31);
        let correction = self.alu(Machine::And, sign, b);
        self.alu(Machine::Add, remainder, correction)
    }
}

fn tagged(integer: i32) -> i32 {
    object::Value::small(integer).0 as i32
}
