//! Seeded gaps between the regions of RAM and between pieces of code.
//!
//! What competes for a line of a cache or a row of a predictor depends on addresses. A benchmark is repeated over
//! placements, so that its figure is not one placement's luck.

use crate::abi::slots::GROUP_BYTES;

/// As large as a cache, so that a region may start anywhere in one.
const WIDEST: u32 = 32 << 10;
/// Code stays nearly as dense as it really is: one piece in this many gets a gap, and that a narrow one.
const CODE_ODDS: u32 = 16;

/// The default has no gaps.
#[derive(Debug, Default)]
pub struct Placement {
    random: Option<fastrand::Rng>,
    widest: u32,
}

impl Placement {
    /// With a `seed` of 0 there are no gaps.
    pub fn new(seed: u64, ram: u32) -> Placement {
        Placement { random: (seed != 0).then(|| fastrand::Rng::with_seed(seed)), widest: WIDEST.min(ram / 256) }
    }

    pub fn before_region(&mut self) -> u32 {
        self.random.as_mut().map_or(0, |random| GROUP_BYTES * random.u32(..self.widest / GROUP_BYTES))
    }

    pub fn before_code(&mut self) -> u32 {
        let Some(random) = &mut self.random else { return 0 };
        if random.u32(..CODE_ODDS) == 0 { 4 * random.u32(..self.widest / 128) } else { 0 }
    }
}
