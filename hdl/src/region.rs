//! The ranges of addresses that are cached and executable, and the logic that recognises one.

use serde::{Deserialize, Serialize};

use crate::ConfigError;
use crate::prelude::*;

const MOST_REGIONS: usize = 4;

/// `bytes` is a power of two, and `base` a multiple of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Region {
    pub base: u32,
    pub bytes: u32,
}

impl Region {
    pub fn contains(self, address: u32) -> bool {
        address.wrapping_sub(self.base) < self.bytes
    }
}

pub(crate) fn validate(config: &Config) -> Result<(), ConfigError> {
    let check = |holds: bool, key, value, rule: &str| {
        if holds { Ok(()) } else { Err(ConfigError::Invalid { key, value, rule: rule.to_owned() }) }
    };
    let count = config.regions.len();
    check(count <= MOST_REGIONS, "the number of regions", count as u32, &format!("at most {MOST_REGIONS}"))?;
    for (index, &region @ Region { base, bytes }) in config.regions.iter().enumerate() {
        let fits = bytes.is_power_of_two() && (4 << 10..=1 << 30).contains(&bytes);
        check(fits, "a region's bytes", bytes, "a power of two from 4096 to 1073741824")?;
        let overlaps = |other: Region| other.contains(base) || region.contains(other.base);
        [
            (base.is_multiple_of(bytes), "a multiple of its bytes"),
            (base.checked_add(bytes).is_some(), "lower: devices end the address space"),
            (!config.memories().take(index + 1).any(overlaps), "clear of RAM and of the other regions"),
        ]
        .into_iter()
        .try_for_each(|(holds, rule)| check(holds, "a region's base", base, rule))?;
    }
    let start = config.start();
    check(start.is_multiple_of(4) && config.is_memory(start), "reset_address", start, "a word of RAM or of a region")
}

/// The bits in which the addresses of two instructions can differ.
pub(crate) fn varying_bits(config: &Config) -> u32 {
    config.memories().fold(0, |bits, region| bits | (region.bytes - 1) | (region.base ^ config.ram_base))
}

/// Whether an address lies in one of the regions besides RAM.
#[derive(LogicBlock, Default)]
pub(crate) struct RegionTest {
    pub address: Signal<In, Word>,
    pub yes: Signal<Out, Bit>,
    base: Fixed<Word>,
    mask: Fixed<Word>,
}

impl RegionTest {
    pub fn for_each(config: &Config) -> Vec<RegionTest> {
        let test =
            |it: &Region| RegionTest { base: fixed(it.base), mask: fixed(!(it.bytes - 1)), ..Default::default() };
        config.regions.iter().map(test).collect()
    }
}

impl Logic for RegionTest {
    #[hdl_gen]
    fn update(&mut self) {
        self.yes.next = (self.address.val() & self.mask.val()) == self.base.val();
    }
}
