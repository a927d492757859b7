//! The memory map, for every size of RAM and heap.

use super::map::Map;
use crate::abi::Address;
use proptest::prelude::*;

const BASE: Address = Address(0x8000_0000);

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_heap_is_two_aligned_halves_within_ram_and_nearly_what_was_asked(ram in 17..=30u32, share in 0.0..0.2) {
        let (ram, asked) = (1 << ram, (f64::from(1 << ram) * share) as u32);
        let map = Map::new(BASE, ram, Some(asked.into()), Default::default()).unwrap();
        prop_assert!(map.statics.end <= map.heap.start && map.heap.end <= map.data.start);
        prop_assert!(map.heap.end + 2048 <= map.stack.start && map.stack.end == BASE + ram);
        prop_assert_eq!((map.half() % 4, 2 * map.half()), (0, map.heap.end - map.heap.start));
        prop_assert!(asked - map.heap.size() < 8.max(asked / 30));
    }
}

#[test]
fn neither_half_of_the_heap_starts_on_the_cache_lines_of_the_first_statics_or_the_stack() {
    for ram in (21..=30).map(|bits| 1 << bits) {
        let map = Map::new(BASE, ram, None, Default::default()).unwrap();
        let offsets =
            [map.statics.start, map.heap.start, map.heap.start + map.half(), map.stack.end].map(|at| at.0 % 8192);
        assert_eq!(offsets, [0, 3072, 4096, 0], "{ram}");
    }
}

#[test]
fn the_two_ends_of_a_region_never_cross() {
    let mut statics = Map::new(BASE, 1 << 17, None, Default::default()).unwrap().statics;
    let free = (statics.end - statics.next) as usize;
    let last = statics.take_last(free - 8).unwrap();
    assert!(statics.take(12).is_err() && statics.take_last(12).is_err());
    assert_eq!(statics.take(8).unwrap() + 8, last);
}
