//! What a core's bus reaches: memory and the devices. Every engine has its own instance of this one implementation.
//!
//! Invariant: the core's accesses obey the bus-error ranges, and the host's do not.

use std::ops::{Range, RangeInclusive};

use crate::devices::Devices;
use crate::{Address, Config, MachineError, Region};

pub(crate) struct Board {
    main: Region,
    /// Each further region, and the byte of `ram` at which it starts.
    regions: Vec<(Region, usize)>,
    /// RAM, and then those. Allocated zeroed, so that the operating system supplies only the pages that are touched.
    pub ram: Vec<u32>,
    pub errors: Vec<RangeInclusive<Address>>,
    pub devices: Devices,
}

/// The bits of a word that lie in `lanes`.
#[inline]
pub(crate) fn lane_bits(lanes: u8) -> u32 {
    (u32::from(lanes & 15).wrapping_mul(0x0020_4081) & 0x0101_0101) * 0xff
}

/// `old` with its `lanes` taken from `data`.
#[inline]
pub(crate) fn merge(old: u32, lanes: u8, data: u32) -> u32 {
    old ^ ((old ^ data) & lane_bits(lanes))
}

impl Board {
    pub fn new(config: &Config, bus_errors: &[Range<Address>]) -> Board {
        // A cache fetches whole lines, so a finer range would fault differently on each configuration.
        let within_line = config.cache_line_bytes - 1;
        let errors = bus_errors
            .iter()
            .filter(|range| !range.is_empty())
            .map(|range| Address(range.start.0 & !within_line)..=Address((range.end.0 - 1) | within_line))
            .collect();
        let (main, mut bytes) = (Region { base: config.ram_base, bytes: config.ram_bytes }, config.ram_bytes as usize);
        let place = |&region: &Region| {
            bytes += region.bytes as usize;
            (region, bytes - region.bytes as usize)
        };
        let regions = config.regions.iter().map(place).collect();
        Board { main, regions, ram: vec![0; bytes / 4], errors, devices: Devices::new() }
    }

    fn placed(&self) -> impl Iterator<Item = (Region, usize)> {
        std::iter::once((self.main, 0)).chain(self.regions.iter().copied())
    }

    /// The byte of `ram` that `address` names.
    #[inline]
    pub fn offset(&self, address: Address) -> Option<usize> {
        match self.main.contains(address.0) {
            true => Some((address.0 - self.main.base) as usize),
            false => self.span(address, 1).ok().map(|span| span.start),
        }
    }

    /// The address of `ram[index]`.
    pub fn address(&self, index: usize) -> Address {
        let (region, start) = self.placed().filter(|&(_, start)| start <= 4 * index).last().unwrap_or((self.main, 0));
        Address(region.base) + (4 * index - start) as u32
    }

    #[inline]
    fn fails(&self, address: Address) -> bool {
        self.errors.iter().any(|range| range.contains(&address))
    }

    /// The index in `ram` of the word that holds `address`, if the core can reach it there.
    #[inline]
    pub fn ram_index(&self, address: Address) -> Option<usize> {
        self.offset(address).filter(|_| !self.fails(address)).map(|offset| offset / 4)
    }

    /// The core's load of the word at `address`, or `None` for a bus error.
    pub fn load(&self, address: Address, clock: u64) -> Option<u32> {
        match self.ram_index(address) {
            Some(index) => Some(self.ram[index]),
            None => self.devices.load(address, clock).filter(|_| !self.fails(address)),
        }
    }

    /// The core's store to the word at `address`, or `None` for a bus error.
    pub fn store(&mut self, address: Address, lanes: u8, data: u32) -> Option<()> {
        match self.ram_index(address) {
            Some(index) => self.ram[index] = merge(self.ram[index], lanes, data),
            None if self.fails(address) => return None,
            None => self.devices.store(address, lanes, data)?,
        }
        Some(())
    }

    /// The bytes of `ram` that a host's access names. It must lie in one region.
    pub fn span(&self, address: Address, length: usize) -> Result<Range<usize>, MachineError> {
        let within = |(region, start): (Region, usize)| {
            let offset = (address - Address(region.base)) as usize;
            (offset.checked_add(length)? <= region.bytes as usize).then(|| start + offset..start + offset + length)
        };
        self.placed().find_map(within).ok_or(MachineError::OutsideRam { address, length })
    }

    pub fn read(&self, address: Address, bytes: &mut [u8]) -> Result<(), MachineError> {
        for (offset, byte) in self.span(address, bytes.len())?.zip(bytes) {
            *byte = self.ram[offset / 4].to_le_bytes()[offset % 4];
        }
        Ok(())
    }

    pub fn write(&mut self, address: Address, bytes: &[u8]) -> Result<(), MachineError> {
        for (offset, &byte) in self.span(address, bytes.len())?.zip(bytes) {
            let word = &mut self.ram[offset / 4];
            *word = merge(*word, 1 << (offset % 4), u32::from_le_bytes([byte; 4]));
        }
        Ok(())
    }
}
