//! Operands that aim an instruction of the FPU at its edges: ties, carries, cancellation, and the ends of the range.

use fastrand::Rng;
use picmode_isa::{Extension, Format, Op};

/// The widths of a format's exponent and fraction.
#[derive(Clone, Copy)]
struct Widths(u32, u32);

const SINGLE: Widths = Widths(8, 23);
const DOUBLE: Widths = Widths(11, 52);

/// Bits in long runs, which make carries run far and results exact.
fn pattern(random: &mut Rng) -> u64 {
    let run = |random: &mut Rng| u64::MAX >> random.u32(..64);
    match random.u32(..8) {
        0 => 0,
        1 => u64::MAX,
        2 => run(random),
        3 => run(random) ^ run(random),
        4 => !(run(random) ^ run(random)),
        5 => random.u64(..) & !run(random),
        6 => 1 << random.u32(..64) | 1 << random.u32(..64),
        _ => random.u64(..),
    }
}

impl Widths {
    fn bias(self) -> i64 {
        (1 << (self.0 - 1)) - 1
    }

    /// An exponent at which a format or an integer ends, or any.
    fn edge(self, random: &mut Rng) -> i64 {
        let (bias, any) = (self.bias(), random.i64(0..1 << self.0));
        let edges = [0, 0, 2 * bias + 1, 2 * bias, bias, bias, bias + 31, bias + 127, bias - 126, bias - 149, any, any];
        edges[random.usize(..edges.len())] + self.offset(random)
    }

    fn offset(self, random: &mut Rng) -> i64 {
        let precision = i64::from(self.1) + 1;
        let offsets = [0, 0, 0, 1, 2, precision + random.i64(-2..=2), random.i64(0..=2 * precision + 8)];
        offsets[random.usize(..offsets.len())] * if random.bool() { 1 } else { -1 }
    }

    fn number(self, random: &mut Rng, exponent: i64) -> u64 {
        let field = exponent.clamp(0, 2 * self.bias() + 1) as u64;
        (u64::from(random.bool()) << self.0 | field) << self.1 | pattern(random) >> (64 - self.1)
    }

    fn value(self, bits: u64) -> f64 {
        if self.0 == SINGLE.0 { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits) }
    }

    /// The number nearest to `value`, or one of its neighbours.
    fn near(self, random: &mut Rng, value: f64) -> u64 {
        let bits = if self.0 == SINGLE.0 { (value as f32).to_bits().into() } else { value.to_bits() };
        bits.wrapping_add_signed(random.i64(-2..=2) / 2 * random.i64(1..=2))
    }
}

/// The registers `fs1` to `fs3`. An integer operand is the low word of the first.
pub fn operands(op: Op, random: &mut Rng) -> [u64; 3] {
    use Op::*;
    if matches!(op.format(), Format::FromInteger | Format::FromBits) {
        let integer = (pattern(random) as u32) >> (random.u32(..32) * random.u32(..2));
        return [if random.bool() { integer } else { integer.wrapping_neg() }.into(); 3];
    }
    let is_single = (op.extension() == Extension::F) != matches!(op, FcvtSD | FcvtDS);
    let widths = if is_single { SINGLE } else { DOUBLE };
    let (first, aim, bias) = (widths.edge(random), widths.edge(random), widths.bias());
    let multiplies = op.format() == Format::Fused || matches!(op, FmulS | FmulD);
    let second = match op {
        _ if random.u32(..4) == 0 => widths.edge(random),
        _ if multiplies => aim + bias - first,
        FdivS | FdivD => first + bias - aim,
        _ => first + widths.offset(random),
    };
    let third = if random.u32(..4) == 0 { widths.edge(random) } else { aim + widths.offset(random) };
    let [mut x, mut y, mut z, result] = [first, second, third, aim].map(|exponent| widths.number(random, exponent));
    // Work back from a result.
    let (a, b, sign) = (widths.value(x), widths.value(y), if random.bool() { 1.0 } else { -1.0 });
    match op {
        _ if random.u32(..3) != 0 => {}
        _ if op.format() == Format::Fused && random.bool() => z = widths.near(random, sign * a * b),
        _ if multiplies => y = widths.near(random, widths.value(result) / a),
        FdivS | FdivD => x = widths.near(random, widths.value(result) * b),
        FsqrtS | FsqrtD => x = widths.near(random, a * a),
        _ if op.format() == Format::ToInteger => {
            let halves = (pattern(random) >> random.u32(30..64)) as f64;
            x = widths.near(random, sign * halves / 2.0);
        }
        _ => y = widths.near(random, sign * a),
    }
    let mut upper = || if random.u32(..64) == 0 { !(1 << random.u32(32..64)) } else { u64::MAX } >> 32 << 32;
    [x, y, z].map(|bits| if is_single { bits & 0xffff_ffff | upper() } else { bits })
}
