//! Legal configurations, drawn over the whole range of each key and biased to the small sizes, which conflict most.

use picmode_sim::{Config, Region};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::{LEAST_RAM, WINDOW};

/// A power of two from `least` to `most`.
fn size(least: u32, most: u32) -> impl Strategy<Value = u32> {
    let exponent = least.ilog2()..=most.ilog2();
    (exponent.clone(), exponent, any::<bool>()).prop_map(|(a, b, small)| 1 << if small { a.min(b) } else { a })
}

/// Leaves a part out one time in `odds`.
fn optional(odds: u32, size: impl Strategy<Value = u32>) -> impl Strategy<Value = u32> {
    prop_oneof![1 => Just(0), odds - 1 => size]
}

pub(crate) fn configuration() -> impl Strategy<Value = Config> {
    let ways = || select(&[1, 2, 4]);
    let caches = (select(&[8, 16, 32, 64]), size(64, 128 << 10), ways(), optional(6, size(16, 128 << 10)), ways());
    let lines = (optional(10, size(2, 8192)), ways(), prop_oneof![Just(12), Just(16), Just(32), 12..=32u32]);
    let predictors = (optional(6, size(2, 8192)), optional(6, size(2, 8192)), optional(5, size(2, 64)));
    let memory =
        (size(LEAST_RAM, 64 << 20), prop_oneof![Just(0), Just(0x8000_0000), any::<u32>()], size(1, 8), 0..4u32);
    let mostly = || prop::bool::weighted(0.75);
    let options = (prop::bool::weighted(0.25), mostly(), mostly(), mostly(), optional(4, size(2, 16384)), mostly());
    // Each region mirrors the first window but for one bit, which is all that tells their PCs apart.
    let regions = prop_oneof![Just(vec![]), vec((prop_oneof![26..32u32, 30..32u32], size(4 << 10, 1 << 20)), 1..4)];
    (caches, lines, predictors, memory, options, regions).prop_filter_map(
        "illegal",
        |(caches, lines, predictors, memory, options, regions)| {
            let mut config = Config::default();
            (
                config.cache_line_bytes,
                config.icache_bytes,
                config.icache_ways,
                config.dcache_bytes,
                config.dcache_ways,
            ) = caches;
            (config.pic_entries, config.pic_ways, config.pic_line_slots) = lines;
            (config.type_predictor_entries, config.branch_predictor_entries, config.return_stack_entries) = predictors;
            (config.ram_bytes, config.ram_base, config.memory_latency, config.memory_row_miss) = memory;
            (
                config.serial_arithmetic,
                config.counters,
                config.second_alu,
                config.fpu,
                config.history_entries,
                config.checks,
            ) = options;
            config.ram_base &= !(config.ram_bytes - 1);
            let window = config.ram_base + WINDOW;
            config.regions = Vec::from_iter(
                regions.into_iter().map(|(bit, bytes)| Region { base: (window ^ 1 << bit) & !(bytes - 1), bytes }),
            );
            config.reset_address = config.regions.last().map(|region| region.base + 4);
            config.validate().is_ok().then_some(config)
        },
    )
}
