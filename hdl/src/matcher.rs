//! Recognises a set of bit patterns. The patterns come from the instruction table, and are widened as far as they can be
//! without taking in a word that must be refused, so the logic is small and nobody minimises it by hand.

use crate::prelude::*;

/// The words for which `word & mask == bits`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pattern {
    pub mask: u32,
    pub bits: u32,
}

impl Pattern {
    /// How many words match both patterns.
    fn shared(self, other: Pattern) -> u64 {
        let disjoint = (self.bits ^ other.bits) & self.mask & other.mask != 0;
        if disjoint { 0 } else { 1 << (self.mask | other.mask).count_zeros() }
    }

    fn size(self) -> u64 {
        self.shared(self)
    }
}

/// Frees bits of each pattern, from the top down, while `allowed` agrees, and drops the patterns that others then cover.
fn widen(patterns: &[Pattern], allowed: impl Fn(Pattern) -> bool) -> Vec<Pattern> {
    let mut widened: Vec<Pattern> = vec![];
    for &pattern in patterns {
        if widened.iter().any(|wide| wide.shared(pattern) == pattern.size()) {
            continue;
        }
        let wide = (0..32).rev().fold(pattern, |pattern, bit| {
            let wider = Pattern { mask: pattern.mask & !(1 << bit), bits: pattern.bits & !(1 << bit) };
            if allowed(wider) { wider } else { pattern }
        });
        widened.retain(|narrow| wide.shared(*narrow) != narrow.size());
        widened.push(wide);
    }
    widened
}

#[derive(LogicBlock, Default)]
pub(crate) struct Matcher {
    pub word: Signal<In, Word>,
    pub yes: Signal<Out, Bit>,
    mask: Vec<Fixed<Word>>,
    pattern: Vec<Fixed<Word>>,
}

impl Matcher {
    /// Matches `accept` and nothing else. The patterns must not overlap.
    pub fn exactly(accept: &[Pattern]) -> Matcher {
        Matcher::of(widen(accept, |wide| accept.iter().map(|one| one.shared(wide)).sum::<u64>() == wide.size()))
    }

    /// Matches `accept`, never `refuse`, and whatever else makes the logic smaller.
    pub fn separating(accept: &[Pattern], refuse: &[Pattern]) -> Matcher {
        Matcher::of(widen(accept, |wide| refuse.iter().all(|one| one.shared(wide) == 0)))
    }

    fn of(patterns: Vec<Pattern>) -> Matcher {
        Matcher {
            mask: patterns.iter().map(|pattern| fixed(pattern.mask)).collect(),
            pattern: patterns.iter().map(|pattern| fixed(pattern.bits)).collect(),
            ..Default::default()
        }
    }
}

impl Logic for Matcher {
    #[hdl_gen]
    fn update(&mut self) {
        self.yes.next = false;
        for i in 0..self.mask.len() {
            if (self.word.val() & self.mask[i].val()) == self.pattern[i].val() {
                self.yes.next = true;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn exact(words: impl Iterator<Item = u32>) -> Vec<Pattern> {
        words.map(|bits| Pattern { mask: u32::MAX, bits }).collect()
    }

    fn accepts(matcher: &Matcher, word: u32) -> bool {
        let mut patterns = matcher.mask.iter().zip(&matcher.pattern);
        patterns.any(|(mask, pattern)| word & mask.val().to_u32() == pattern.val().to_u32())
    }

    #[test]
    fn an_exact_matcher_merges_patterns_and_accepts_no_other_word() {
        let matcher = Matcher::exactly(&exact(3..32));
        assert!((0..4096).all(|word| accepts(&matcher, word) == (3..32).contains(&word)));
        assert_eq!(matcher.mask.len(), 4);
    }

    #[test]
    fn a_separating_matcher_looks_only_at_the_bits_that_tell_the_sets_apart() {
        let matcher = Matcher::separating(&exact([4, 5, 22].into_iter()), &exact([0, 1, 18].into_iter()));
        assert!((0..64).all(|word| accepts(&matcher, word) == (word & 4 != 0)));
    }
}
