//! The memory map, for every size of RAM and heap.

use super::map::Map;
use crate::abi::Address;
use proptest::prelude::*;

const BASE: Address = Address(0x8000_0000);

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_heap_is_what_was_asked_and_lies_below_the_statics_with_a_table_for_both(ram in 17..=30u32, share in 0.0..0.2) {
        let (ram, asked) = (1 << ram, (f64::from(1 << ram) * share) as u32);
        let map = Map::new(BASE, ram, Some(asked.into()), Default::default(), 0).unwrap();
        prop_assert!(map.slots.end <= map.heap.start && map.heap.end <= map.statics.start);
        prop_assert!(map.statics.end + 2048 <= map.stack.start && map.stack.end == BASE + ram);
        prop_assert_eq!((map.heap.size(), map.heap.end.0 % 128), (asked & !3, 0));
        for map in [map, Map::new(BASE, ram, None, Default::default(), 0).unwrap()] {
            let [first, last] = [map.heap.start, map.statics.end].map(|address| map.entry(address.0));
            prop_assert!(map.slots.start.0 <= first && last + 8 == map.slots.end.0);
        }
    }
}

#[test]
fn neither_end_of_the_heap_is_on_the_cache_lines_of_the_first_statics_or_the_stack() {
    for ram in (21..=30).map(|bits| 1 << bits) {
        let map = Map::new(BASE, ram, None, Default::default(), 0).unwrap();
        let offsets = [map.statics.start, map.heap.start, map.heap.end, map.stack.end].map(|at| at.0 % 8192);
        assert_eq!(offsets, [0, 3072, 6144, 0], "{ram}");
    }
}

#[test]
fn the_two_ends_of_a_region_never_cross() {
    let mut statics = Map::new(BASE, 1 << 17, None, Default::default(), 0).unwrap().statics;
    let free = (statics.end - statics.next) as usize;
    let last = statics.take_last(free - 8).unwrap();
    assert!(statics.take(12).is_err() && statics.take_last(12).is_err());
    assert_eq!(statics.take(8).unwrap() + 8, last);
}
