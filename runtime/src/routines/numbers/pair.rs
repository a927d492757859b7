//! 64-bit words in two registers. Every operation here may overwrite `T0` and `T1`.

use crate::abi::{A0, A2, A3, A4, A5, ELEMENTS, IMMEDIATE, Reg, T0, T1, ZERO};
use crate::code::{Asm, Emit, Label, Test, select_boolean};

#[derive(Clone, Copy)]
pub struct Pair {
    pub high: Reg,
    pub low: Reg,
}

impl Pair {
    /// The unsigned value of one register, to be read only.
    pub fn of(low: Reg) -> Pair {
        Pair { high: ZERO, low }
    }

    /// Loads the first eight bytes of a raw object.
    pub fn load(self, asm: &mut Asm, object: Reg) {
        asm.lw(self.high, object, ELEMENTS + 4);
        asm.lw(self.low, object, ELEMENTS);
    }

    pub fn set(self, asm: &mut Asm, other: Pair) {
        asm.mv(self.high, other.high);
        asm.mv(self.low, other.low);
    }

    pub fn add(self, asm: &mut Asm, other: Pair) {
        asm.add(self.low, self.low, other.low);
        asm.sltu(T0, self.low, other.low);
        if other.high != ZERO {
            asm.add(self.high, self.high, other.high);
        }
        asm.add(self.high, self.high, T0);
    }

    pub fn subtract(self, asm: &mut Asm, other: Pair) {
        asm.sltu(T0, self.low, other.low);
        asm.sub(self.low, self.low, other.low);
        if other.high != ZERO {
            asm.sub(self.high, self.high, other.high);
        }
        asm.sub(self.high, self.high, T0);
    }

    /// Sets `self` to the low 64 bits of `a * b`. It shares no register with them.
    pub fn product(self, asm: &mut Asm, a: Pair, b: Pair) {
        let crosses = [(a.high, b.low, T0), (a.low, b.high, T1)];
        let crosses = crosses.iter().filter(|(left, right, _)| *left != ZERO && *right != ZERO);
        asm.mulhu(self.high, a.low, b.low);
        crosses.clone().for_each(|&(left, right, cross)| asm.mul(cross, left, right));
        asm.mul(self.low, a.low, b.low);
        crosses.for_each(|&(.., cross)| asm.add(self.high, self.high, cross));
    }

    /// Negates `self` if `sign` is negative.
    pub fn negate_if(self, asm: &mut Asm, sign: Reg) {
        asm.when(Test::Lt(sign, ZERO), |asm| self.negate(asm));
    }

    pub fn negate(self, asm: &mut Asm) {
        asm.sltu(T0, ZERO, self.low);
        asm.sub(self.low, ZERO, self.low);
        asm.add(self.high, self.high, T0);
        asm.sub(self.high, ZERO, self.high);
    }

    /// `bits` is from 1 to 31.
    pub fn left_by(self, asm: &mut Asm, bits: i32) {
        self.high_after_left(asm, self.high, bits);
        asm.slli(self.low, self.low, bits);
    }

    /// Puts in `rd` the high word of `self << bits`.
    pub fn high_after_left(self, asm: &mut Asm, rd: Reg, bits: i32) {
        asm.srli(T0, self.low, 32 - bits);
        asm.slli(rd, self.high, bits);
        asm.or(rd, rd, T0);
    }

    /// `bits` is from 1 to 31.
    pub fn right_by(self, asm: &mut Asm, bits: i32) {
        asm.slli(T0, self.high, 32 - bits);
        asm.srli(self.low, self.low, bits);
        asm.or(self.low, self.low, T0);
        asm.srli(self.high, self.high, bits);
    }

    /// `count` is below 32.
    pub fn left_within_word(self, asm: &mut Asm, count: Reg) {
        // Two steps, because a shift by 32 is one by 0.
        asm.xori(T1, count, 31);
        asm.srli(T0, self.low, 1);
        asm.srl(T0, T0, T1);
        asm.sll(self.high, self.high, count);
        asm.or(self.high, self.high, T0);
        asm.sll(self.low, self.low, count);
    }

    /// `count` is below 64.
    pub fn left(self, asm: &mut Asm, count: Reg) {
        asm.andi(T0, count, 32);
        asm.when(Test::Ne(T0, ZERO), |asm| self.set(asm, Pair { high: self.low, low: ZERO }));
        self.left_within_word(asm, count);
    }

    /// `count` is below 64. Zeros come in.
    pub fn right(self, asm: &mut Asm, count: Reg) {
        asm.andi(T0, count, 32);
        asm.when(Test::Ne(T0, ZERO), |asm| {
            asm.mv(self.low, self.high);
            asm.li(self.high, 0);
        });
        asm.xori(T1, count, 31);
        asm.slli(T0, self.high, 1);
        asm.sll(T0, T0, T1);
        asm.srl(self.low, self.low, count);
        asm.or(self.low, self.low, T0);
        asm.srl(self.high, self.high, count);
    }

    /// The test that `self` is zero, which holds until `T0` changes.
    pub fn is_zero(self, asm: &mut Asm) -> Test {
        asm.or(T0, self.high, self.low);
        Test::Eq(T0, ZERO)
    }

    /// Compares without signs.
    pub fn branch_if_below(self, asm: &mut Asm, other: Pair, to: Label) {
        asm.branch(Test::Ltu(self.high, other.high), to);
        asm.when(Test::Eq(self.high, other.high), |asm| asm.branch(Test::Ltu(self.low, other.low), to));
    }

    /// Returns a Boolean from the routine. `less` compares the high words, with or without signs.
    pub fn answer_less(self, asm: &mut Asm, other: Pair, less: fn(Reg, Reg) -> Test) {
        asm.when(Test::Ne(self.high, other.high), |asm| answer(asm, less(self.high, other.high)));
        answer(asm, Test::Ltu(self.low, other.low));
    }
}

/// Returns a Boolean from the routine.
pub fn answer(asm: &mut Asm, test: Test) {
    select_boolean(asm, A0, test, T0);
    asm.ret();
}

/// Shifts `word`, which is not zero, left until its top bit is set, and puts the distance in `count`.
pub fn left_align(asm: &mut Asm, word: Reg, count: Reg) {
    asm.li(count, 0);
    for bits in [16, 8, 4] {
        asm.srli(T0, word, 32 - bits);
        asm.when(Test::Eq(T0, ZERO), |asm| {
            asm.slli(word, word, bits);
            asm.addi(count, count, bits);
        });
    }
    // A table in a register: two bits for each value of the top four.
    asm.li(T1, (1..16u32).map(|top| (top << 28).leading_zeros() << (2 * top)).sum());
    asm.srli(T0, word, 28);
    asm.slli(T0, T0, 1);
    asm.srl(T1, T1, T0);
    asm.andi(T1, T1, 3);
    asm.sll(word, word, T1);
    asm.add(count, count, T1);
}

/// A constant with one bit before the point, to the 20 bits that `lui` loads. A bit that does not fit is dropped.
pub fn fixed_point(value: f64) -> u32 {
    ((value * f64::from(1 << 19)).round() as u32) << 12
}

/// For a `word` whose top bit is set, puts in `rd` at most 2^63 / (`word` + 1), and less by under one part in 2^28.
pub fn reciprocal(asm: &mut Asm, rd: Reg, word: Reg) {
    // The best straight line is right to 4 bits, and each of Newton's steps doubles them, from below.
    asm.li(T0, fixed_point(32.0 / 17.0));
    asm.mulhu(T0, word, T0);
    asm.li(rd, fixed_point(48.0 / 17.0));
    asm.sub(rd, rd, T0);
    for _ in 0..3 {
        asm.mulhu(T0, word, rd);
        asm.xori(T0, T0, -1);
        asm.mulhu(rd, rd, T0);
        asm.slli(rd, rd, 1);
    }
    asm.addi(rd, rd, -2);
}

/// The receiver's bits, and then the result's.
pub const X: Pair = Pair { high: A3, low: A2 };
/// The argument's bits.
pub const Y: Pair = Pair { high: A5, low: A4 };
/// The return address of a kernel that gives raw bits back.
pub const BACK: Reg = IMMEDIATE;
/// Free for each kernel to name.
pub const TEMPORARIES: [Reg; 8] = [Reg::S3, Reg::S4, Reg::S5, Reg::S6, Reg::S7, Reg::S8, Reg::T5, Reg::T6];
