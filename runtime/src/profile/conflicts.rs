//! Finds the lines of a cache that keep displacing each other.
//!
//! A miss is a conflict if its line was used before, and the cache has since fetched fewer lines than it holds: one whose
//! lines could go anywhere would have kept it. The last other line that its set fetched takes the blame.

use std::collections::HashMap;

use picmode_sim::{Address, Config};

/// Two pieces of code or data that displace each other, or one that displaces itself.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict {
    pub in_data_cache: bool,
    /// In the order of the alphabet.
    pub names: [String; 2],
    /// The two addresses that did so most often.
    pub example: [Address; 2],
    pub misses: u64,
}

#[derive(Debug, Default)]
pub(super) struct Cache {
    line_bytes: u32,
    lines: u64,
    misses: u64,
    /// For each set: the address of its last miss, and that miss's number.
    last_missed: Vec<(Address, u64)>,
    /// For each line, the misses before its last use.
    last_used: HashMap<u32, u64>,
    latest: Option<(u32, u64)>,
    pairs: HashMap<[Address; 2], u64>,
}

impl Cache {
    /// The instruction cache and the data cache.
    pub fn both(config: &Config) -> [Cache; 2] {
        let line_bytes = config.cache_line_bytes;
        [(config.icache_bytes, config.icache_ways), (config.dcache_bytes, config.dcache_ways)].map(|(bytes, ways)| {
            Cache {
                line_bytes,
                lines: (bytes / line_bytes).into(),
                last_missed: vec![Default::default(); (bytes / ways / line_bytes) as usize],
                ..Cache::default()
            }
        })
    }

    pub fn access(&mut self, address: Address, missed: bool, counts: bool) {
        let (line, sets) = (address.0 / self.line_bytes.max(1), self.last_missed.len());
        if missed && sets != 0 {
            self.misses += 1;
            let (other, when) = std::mem::replace(&mut self.last_missed[line as usize % sets], (address, self.misses));
            if self.last_used.get(&line).is_some_and(|&used| when > used && self.misses - used <= self.lines) {
                *self.pairs.entry([address.min(other), address.max(other)]).or_default() += u64::from(counts);
            }
        }
        if sets != 0 && self.latest.replace((line, self.misses)) != self.latest {
            self.last_used.insert(line, self.misses);
        }
    }

    pub fn conflicts(&self, in_data_cache: bool, name: impl Fn(Address) -> String) -> Vec<Conflict> {
        let mut pairs = Vec::from_iter(self.pairs.iter().filter(|(_, misses)| **misses > 0));
        pairs.sort_by_key(|&(pair, &misses)| (std::cmp::Reverse(misses), pair));
        let mut by_names = HashMap::new();
        for (pair, misses) in pairs {
            let mut named = pair.map(|address| (name(address), address));
            named.sort();
            let (example, names) = (named.each_ref().map(|(_, address)| *address), named.map(|(name, _)| name));
            by_names.entry(names.clone()).or_insert(Conflict { in_data_cache, names, example, misses: 0 }).misses +=
                misses;
        }
        by_names.into_values().collect()
    }
}
