//! `+` and `-`. Either way a sum is a site, whose one line leads to a stub with an ordinary send.

use picmode_isa::{Instruction, Op};

use super::site::{Operand, Sum};
use crate::abi::{Reg, T0, ZERO};
use crate::code::{Asm, Emit, Label, Note, Services, Test};

pub fn tagged(sum: &Sum) -> Instruction {
    let (op, right, immediate) = match (sum.right, sum.subtract) {
        (Operand::Register(right), false) => (Op::Tadd, right, 0),
        (Operand::Register(right), true) => (Op::Tsub, right, 0),
        (Operand::Immediate(value), false) => (Op::Taddi, ZERO, value.0 as i32),
        (Operand::Immediate(value), true) => (Op::Tsubi, ZERO, value.0 as i32),
    };
    Instruction::new(op, sum.send.result, sum.send.operands[0], right, immediate)
}

pub fn plain(asm: &mut Asm, services: &Services, sum: &Sum, trap: &[Note]) {
    let plain = Plain { sum, services, trap, send: asm.label() };
    match sum.right {
        Operand::Immediate(value) => plain.with_constant(asm, value.0 as i32 * if sum.subtract { -1 } else { 1 }),
        Operand::Register(right) => plain.with_register(asm, right),
    }
}

/// A sum in plain instructions. Where one overwrites an operand before it knows that it may, the cold path undoes that.
struct Plain<'s> {
    sum: &'s Sum,
    services: &'s Services,
    trap: &'s [Note],
    send: Label,
}

impl Plain<'_> {
    /// The cold path: what `first` emits, then the word that traps, or later jumps to the send.
    fn cold(&self, asm: &mut Asm, first: impl FnOnce(&mut Asm)) -> Label {
        asm.cold(|asm| {
            first(asm);
            asm.bind(self.send);
            self.trap.iter().for_each(|note| asm.note(note.clone()));
            asm.bare(Op::Ebreak);
        })
    }

    fn expect_integers(&self, asm: &mut Asm, values: &[Reg]) {
        let unknown: Vec<Reg> = values.iter().copied().filter(|&value| !self.sum.send.is_integer(value)).collect();
        self.services.expect_integers(asm, &unknown, self.send);
    }

    fn with_constant(&self, asm: &mut Asm, addend: i32) {
        let (left, result) = (self.sum.send.operands[0], self.sum.send.result);
        match self.services.floor {
            // A pointer stays below the floor, and a sum that overflows lands there.
            Some(floor) if addend >= 0 => {
                let undo = self.cold(asm, |asm| {
                    if result == left {
                        asm.addi(left, left, -addend);
                    }
                });
                asm.addi(result, left, addend);
                asm.branch(Test::Lt(result, floor), undo);
            }
            // Nothing above the floor is near enough to overflow.
            Some(floor) => {
                self.cold(asm, |_| ());
                asm.branch(Test::Lt(left, floor), self.send);
                asm.addi(result, left, addend);
            }
            None => {
                self.cold(asm, |_| ());
                let out = if result == left { T0 } else { result };
                self.expect_integers(asm, &[left]);
                asm.addi(out, left, addend);
                asm.branch(if addend < 0 { Test::Lt(left, out) } else { Test::Lt(out, left) }, self.send);
                asm.mv(result, out);
            }
        }
    }

    /// The sign of one operand says on which side of the other, which is `kept`, the result must lie.
    fn with_register(&self, asm: &mut Asm, right: Reg) {
        let Sum { subtract, ref send, .. } = *self.sum;
        let (left, result) = (send.operands[0], send.result);
        let swap = !subtract && result != right && (result == left || send.is_integer(right));
        let (kept, signed) = if swap { (right, left) } else { (left, right) };
        let out = if result == kept { T0 } else { result };
        let operate = |asm: &mut Asm| if subtract { asm.sub(out, left, right) } else { asm.add(out, left, right) };
        let as_if_negative = if subtract { Test::Lt(kept, out) } else { Test::Lt(out, kept) };
        // With a floor, pointers are negative, so the test of the sign is one of the tag too.
        let both = [kept, signed];
        let (at_once, if_negative) = both.split_at(if self.services.floor.is_some() { 1 } else { 2 });

        let (undo, done) = (asm.label(), asm.label());
        let negative = self.cold(asm, |asm| {
            self.expect_integers(asm, if_negative);
            operate(asm);
            asm.branch(as_if_negative, done);
            asm.bind(undo);
            match (out == signed, subtract) {
                (false, _) => {}
                (true, false) => asm.sub(signed, out, kept),
                (true, true) => asm.sub(signed, kept, out),
            }
        });
        self.expect_integers(asm, at_once);
        asm.branch(Test::Lt(signed, ZERO), negative);
        operate(asm);
        asm.branch(as_if_negative, undo);
        asm.bind(done);
        asm.mv(result, out);
    }
}
