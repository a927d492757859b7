//! Which PCs the branch predictor may take for a branch or a send. A return at one of them can be mispredicted.

use std::collections::VecDeque;

use crate::Address;

const TAG_BITS: u32 = 11;
/// The part of a tag that lies in its row's lowest lane, which is all that an untaken branch rewrites.
const REWRITTEN: usize = 3;
/// No more instructions than this retire between the read of a branch's row and that branch.
const IN_FLIGHT: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Transfer {
    Taken,
    Untaken,
    Return,
}

pub(super) struct BranchTags {
    /// For each tag, whether a row may have it as that of a send, or of a transfer that is no return.
    written: Vec<bool>,
    /// For each of the latest instructions, its tag if it may have written a row. One that goes to the next
    /// instruction may have been taken.
    latest: VecDeque<Option<usize>>,
}

fn tag(pc: Address) -> usize {
    (pc.0 >> 2 ^ pc.0 >> (2 + TAG_BITS)) as usize % (1 << TAG_BITS)
}

impl BranchTags {
    pub fn new() -> BranchTags {
        BranchTags { written: vec![false; 1 << TAG_BITS], latest: [None; IN_FLIGHT].into() }
    }

    pub fn may_match(&self, pc: Address) -> bool {
        self.written[tag(pc)]
    }

    /// Notes an instruction of normal mode.
    pub fn note(&mut self, pc: Address, transfer: Option<Transfer>) {
        let own = tag(pc);
        self.written[own] |= transfer.is_some_and(|transfer| transfer != Transfer::Return);
        if transfer == Some(Transfer::Untaken) {
            // A branch just ahead may have taken over the row, which is then left with a part of each tag.
            for other in self.latest.iter().flatten() {
                self.written[other & !REWRITTEN | own & REWRITTEN] = true;
            }
        }
        self.latest.pop_front();
        self.latest.push_back(transfer.map(|_| own));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether the PC with a part of each tag matches, after a jump, `gap` other instructions and a branch.
    fn mixed_tag_matches(gap: usize, branch: Transfer) -> bool {
        let mut tags = BranchTags::new();
        tags.note(Address(0x01c2_0384), Some(Transfer::Taken));
        (0..gap).for_each(|_| tags.note(Address(0x01c2_00bc), None));
        tags.note(Address(0x01c2_00c0), Some(branch));
        assert!(tags.may_match(Address(0x01c2_0384)) && tags.may_match(Address(0x01c2_00c0)));
        assert!(!tags.may_match(Address(0x01c2_00bc)));
        tags.may_match(Address(0x01c2_0380))
    }

    #[test]
    fn tags_mix_only_when_an_untaken_branch_closely_follows_another() {
        assert!(mixed_tag_matches(0, Transfer::Untaken) && mixed_tag_matches(IN_FLIGHT - 1, Transfer::Untaken));
        assert!(!mixed_tag_matches(IN_FLIGHT, Transfer::Untaken) && !mixed_tag_matches(0, Transfer::Taken));
    }
}
