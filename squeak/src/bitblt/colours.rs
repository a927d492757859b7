//! How a source's pixels become a destination's.

use picmode_runtime::abi::{Address, Value};

use crate::abort::{Attempt, OrFail, require};
use crate::layout::Kind;
use crate::objects::Objects;

#[derive(Default)]
pub struct ColourMap {
    /// For up to four channels, a mask and how far left it moves.
    channels: Option<[(u32, i32); 4]>,
    /// Looked up with what the channels make. Its length is a power of two, or 0.
    pub table: Vec<u32>,
    pub address: Address,
    /// It is an object that has channels of its own.
    pub is_explicit: bool,
    pub is_given: bool,
}

/// Keeps the highest bits of red, green and blue. A colour stays one, and does not turn transparent.
pub fn rescale(pixel: u32, from: u32, to: u32) -> u32 {
    let channel = |index: u32| (((pixel >> (index * from)) & ((1 << from) - 1)) << to >> from) << (index * to);
    ((0..3).map(channel).sum::<u32>()).max(u32::from(pixel != 0 && to < from))
}

impl ColourMap {
    pub fn load(o: &mut Objects, object: Value) -> Attempt<ColourMap> {
        let mut map = ColourMap { is_given: object != o.nil(), ..ColourMap::default() };
        let mut table = object;
        if map.is_given && o.kind(object)? != Kind::Words {
            let &[shifts, masks, colours, ..] = &o.fields(object)?[..] else { return None.or_fail() };
            (table, map.is_explicit) = (colours, true);
            if shifts != o.nil() && masks != o.nil() {
                let [shifts, masks]: [[u32; 4]; 2] =
                    [o.words(shifts)?.try_into().or_fail()?, o.words(masks)?.try_into().or_fail()?];
                map.channels = Some(std::array::from_fn(|index| (masks[index], shifts[index] as i32)));
            }
        }
        if table != o.nil() {
            (map.table, map.address) = (o.words(table)?, o.data(table)?.0);
        }
        require(map.table.len().count_ones() <= 1).map(|()| map)
    }

    /// The bits for each of red, green and blue in an index of the table, if it is one of colours.
    pub fn bits_per_colour(&self) -> Option<u32> {
        [3, 4, 5].into_iter().find(|bits| self.table.len() == 1 << (3 * bits))
    }

    /// Has it narrow or widen the colours of a source, unless it says itself what to do.
    pub fn fit(&mut self, source_depth: u32, destination_depth: u32) {
        let bits = |depth| [(16, 5), (32, 8)].into_iter().find(|it| it.0 == depth).map(|it| it.1);
        if let Some((from, to)) =
            bits(source_depth).zip(self.bits_per_colour().or(bits(destination_depth))).filter(|_| !self.is_explicit)
        {
            let (kept, step) = ((1 << from.min(to)) - 1, to as i32 - from as i32);
            let channel = |index: usize| {
                if index < 3 {
                    (kept << (index as u32 * from + from.saturating_sub(to)), step * (index as i32 + 1))
                } else {
                    (0, 0)
                }
            };
            self.channels = (from != to).then(|| std::array::from_fn(channel));
        }
    }

    pub fn is_identity(&self) -> bool {
        !self.is_given && self.channels.is_none()
    }

    pub fn apply(&self, pixel: u32) -> u32 {
        let moved = |&(mask, by): &(u32, i32)| {
            if by < 0 {
                (pixel & mask).unbounded_shr(by.unsigned_abs())
            } else {
                (pixel & mask).unbounded_shl(by as u32)
            }
        };
        let index = self.channels.map_or(pixel, |channels| {
            channels.iter().map(moved).fold(0, |all, it| all | it).max(u32::from(pixel != 0))
        });
        if self.table.is_empty() { index } else { self.table[index as usize & (self.table.len() - 1)] }
    }
}
