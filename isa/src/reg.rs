//! The 32 integer and 32 floating-point registers, and their ABI names.

use std::fmt;

/// An integer register, `x0` to `x31`, or a floating-point one, `f0` to `f31`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Reg(u8);

macro_rules! registers {
    ($($number:literal $constant:ident $name:literal),*) => {
        impl Reg {
            $(pub const $constant: Reg = Reg($number);)*
        }
        const NAMES: [&str; 32] = [$($name),*];
    };
}

registers!(
    0 ZERO "zero", 1 RA "ra", 2 SP "sp", 3 GP "gp", 4 TP "tp", 5 T0 "t0", 6 T1 "t1", 7 T2 "t2",
    8 S0 "s0", 9 S1 "s1", 10 A0 "a0", 11 A1 "a1", 12 A2 "a2", 13 A3 "a3", 14 A4 "a4", 15 A5 "a5",
    16 A6 "a6", 17 A7 "a7", 18 S2 "s2", 19 S3 "s3", 20 S4 "s4", 21 S5 "s5", 22 S6 "s6", 23 S7 "s7",
    24 S8 "s8", 25 S9 "s9", 26 S10 "s10", 27 S11 "s11", 28 T3 "t3", 29 T4 "t4", 30 T5 "t5", 31 T6 "t6"
);

#[rustfmt::skip]
const FLOAT_NAMES: [&str; 32] = [
    "ft0", "ft1", "ft2", "ft3", "ft4", "ft5", "ft6", "ft7", "fs0", "fs1", "fa0", "fa1", "fa2", "fa3", "fa4", "fa5",
    "fa6", "fa7", "fs2", "fs3", "fs4", "fs5", "fs6", "fs7", "fs8", "fs9", "fs10", "fs11", "ft8", "ft9", "ft10", "ft11",
];

impl Reg {
    /// The integer register that the low five bits of `field` name.
    #[inline]
    pub const fn from_field(field: u32) -> Reg {
        Reg((field & 31) as u8)
    }

    /// The floating-point register that the low five bits of `field` name.
    #[inline]
    pub const fn float(field: u32) -> Reg {
        Reg((field & 31) as u8 | 32)
    }

    #[inline]
    pub const fn is_float(self) -> bool {
        self.0 >= 32
    }

    /// The register's number among those of its kind, below 32.
    #[inline]
    pub const fn index(self) -> usize {
        (self.0 & 31) as usize
    }

    /// All integer registers, from `x0` up.
    pub fn all() -> impl Iterator<Item = Reg> {
        (0..32).map(Reg)
    }

    /// The integer register called `name`: an ABI name, `fp`, or `x0` to `x31`.
    pub fn named(name: &str) -> Option<Reg> {
        if name == "fp" {
            return Some(Reg::S0);
        }
        Reg::all().find(|reg| NAMES[reg.index()] == name || name.strip_prefix('x') == Some(&reg.0.to_string()))
    }

    /// The floating-point register called `name`: an ABI name, or `f0` to `f31`.
    pub fn float_named(name: &str) -> Option<Reg> {
        let is_called = |&n: &u32| FLOAT_NAMES[n as usize] == name || name.strip_prefix('f') == Some(&n.to_string());
        (0..32).find(is_called).map(Reg::float)
    }
}

impl fmt::Display for Reg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if self.is_float() { FLOAT_NAMES } else { NAMES }[self.index()])
    }
}
