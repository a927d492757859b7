//! The combination rules, each of a word of the source and one of the destination.

use super::colours::{ColourMap, rescale};

pub const STORE: u32 = 3;
pub const PAINT: u32 = 25;
pub const BLEND_SCALED: u32 = 34;
pub const COMPONENT_ALPHA: u32 = 41;

/// A rule, with its arguments and what it has counted.
#[derive(Default)]
pub struct Rule {
    pub number: u32,
    /// Of the destination.
    pub depth: u32,
    pub alpha: u32,
    pub colour: u32,
    /// To linear light, and back.
    pub gamma: [Option<Vec<u8>>; 2],
    pub count: u64,
}

/// Applies `combine` to the fields of `bits` bits at these shifts. It also gets a field's largest value.
fn by_fields(
    shifts: impl Iterator<Item = u32>,
    bits: u32,
    [a, b]: [u32; 2],
    mut combine: impl FnMut(u64, u64, u64) -> u64,
) -> u32 {
    let most = (1 << bits) - 1;
    shifts.fold(0, |word, shift| {
        word | ((combine(u64::from(a >> shift) & most, u64::from(b >> shift) & most, most) & most) << shift) as u32
    })
}

fn by_bytes(words: [u32; 2], combine: impl FnMut(u64, u64, u64) -> u64) -> u32 {
    by_fields((0..32).step_by(8), 8, words, combine)
}

fn weighted(source: u64, destination: u64, alpha: u32) -> u64 {
    (source * u64::from(alpha) + destination * u64::from(255 - alpha)).div_ceil(255)
}

/// For a source whose colours have been multiplied by its alpha.
pub fn blend_scaled(source: u32, destination: u32) -> u32 {
    by_bytes([source, destination], |s, d, most| (s + ((d * u64::from(255 - (source >> 24))) >> 8)).min(most))
}

impl Rule {
    pub fn exists(number: u32) -> bool {
        number <= COMPONENT_ALPHA && !(16..=17).contains(&number)
    }

    pub fn ignores_source(&self) -> bool {
        [0, 5, 10, 15].contains(&self.number)
    }

    pub fn counts(&self) -> bool {
        [22, 32].contains(&self.number)
    }

    /// Whether, at a depth below 32, a pixel of the source bears on its neighbours.
    pub fn mixes_pixels(&self) -> bool {
        [18, 19, 22, 24, BLEND_SCALED, 35, 36].contains(&self.number)
    }

    pub fn tallies(&self) -> bool {
        [23, 33].contains(&self.number)
    }

    fn pixels(&self) -> impl Iterator<Item = u32> + use<> {
        (0..32).step_by(self.depth as usize)
    }

    fn by_pixels(&self, words: [u32; 2], combine: impl FnMut(u64, u64, u64) -> u64) -> u32 {
        by_fields(self.pixels(), self.depth, words, combine)
    }

    /// A pixel of up to 8 bits is one channel.
    fn by_channels(&self, words: [u32; 2], combine: impl FnMut(u64, u64, u64) -> u64) -> u32 {
        match self.depth {
            16 => by_fields([0, 5, 10, 16, 21, 26].into_iter(), 5, words, combine),
            32 => by_bytes(words, combine),
            _ => self.by_pixels(words, combine),
        }
    }

    /// `mask` has the bits that will be stored.
    pub fn merge(&mut self, source: u32, destination: u32, mask: u32, map: &mut ColourMap) -> u32 {
        let words = [source, destination];
        match self.number {
            STORE => source,
            15 => destination,
            // The four bits of the number are a truth table.
            number @ ..16 => {
                let cases =
                    [source & destination, source & !destination, !source & destination, !source & !destination];
                (0..4).filter(|bit| number >> bit & 1 == 1).fold(0, |word, bit| word | cases[bit])
            }
            18 => source.wrapping_add(destination),
            19 => source.wrapping_sub(destination),
            20 => self.by_channels(words, |s, d, most| (s + d).min(most)),
            21 => self.by_channels(words, |s, d, _| s.abs_diff(d)),
            22 | 32 => self.count_difference(words, if self.number == 22 { u32::MAX } else { mask }),
            23 | 33 => self.tally(destination, if self.number == 23 { u32::MAX } else { mask }, map),
            24 => by_bytes([source | 255 << 24, destination], |s, d, _| weighted(s, d, source >> 24)),
            PAINT if self.depth == 32 => {
                if source == 0 {
                    destination
                } else {
                    source
                }
            }
            PAINT => self.by_pixels(words, |s, d, _| if s == 0 { d } else { s }),
            26 => self.by_pixels(words, |s, d, _| if s == 0 { d } else { 0 }),
            27 => self.by_channels(words, |s, d, _| s.max(d)),
            28 => self.by_channels(words, |s, d, _| s.min(d)),
            29 => self.by_channels([!source, destination], |s, d, _| s.min(d)),
            30 | 31 => self.blend_constant(words),
            BLEND_SCALED..=36 => blend_scaled(source, destination),
            // Squeak multiplies no more than four pixels of a word, and clears the others.
            37 => {
                self.by_channels(words, |s, d, most| ((s + 1) * (d + 1) - 1) / (most + 1))
                    & !u32::MAX.unbounded_shl(4 * self.depth)
            }
            38 => self.pixels().fold(0, |word, shift| {
                word | (destination >> shift & u32::MAX >> (32 - self.depth)) << (32 - self.depth - shift)
            }),
            39 => self.by_pixels(words, |s, d, _| if s == d { 0 } else { d }),
            40 if self.depth == 32 && destination != 0 && destination >> 24 == 0 => destination | source & 255 << 24,
            COMPONENT_ALPHA if self.depth == 32 => self.component_alpha(source, destination),
            _ => destination,
        }
    }

    fn blend_constant(&self, words @ [_, destination]: [u32; 2]) -> u32 {
        let blended = self.by_channels(words, |s, d, _| weighted(s, d, self.alpha));
        let skipped = self.by_pixels(words, |s, _, most| if s == 0 && self.number == 31 { most } else { 0 });
        if self.depth < 16 { destination } else { blended & !skipped | destination & skipped }
    }

    fn count_difference(&mut self, [source, destination]: [u32; 2], mask: u32) -> u32 {
        let (counted, mut sum) = (if self.depth == 32 { mask & 0xff_ffff } else { mask }, 0);
        self.by_channels([source & counted, destination & counted], |s, d, _| {
            sum += if self.depth < 16 { u64::from(s != d) } else { s.abs_diff(d) };
            0
        });
        self.count += sum;
        destination
    }

    fn tally(&self, destination: u32, mask: u32, map: &mut ColourMap) -> u32 {
        let (bits, last) = (map.bits_per_colour().unwrap_or(0), map.table.len().wrapping_sub(1));
        self.by_pixels([destination, mask], |pixel, is_counted, _| {
            let index =
                if self.depth < 16 { pixel as u32 } else { rescale(pixel as u32, self.depth / 16 * 3 + 2, bits) };
            map.table
                .get_mut(index as usize & last)
                .filter(|_| is_counted != 0)
                .into_iter()
                .for_each(|count| *count = count.wrapping_add(1));
            0
        });
        destination
    }

    /// Each byte of the source says how much of the rule's colour that channel gets.
    pub fn component_alpha(&self, source: u32, destination: u32) -> u32 {
        let through =
            |table: usize, value: u32| self.gamma[table].as_ref().map_or(value, |table| table[value as usize].into());
        let channel = |shift: u32| {
            let [share, old, new] = [source, destination, self.colour].map(|word| word >> shift & 255);
            let share = if self.alpha == 255 { share } else { (share * self.alpha) >> 8 };
            match shift {
                24 => (((old * (255 - share)) >> 8) + share).min(255),
                _ => through(1, (((through(0, old) * (255 - share)) >> 8) + ((through(0, new) * share) >> 8)).min(255)),
            }
        };
        if source == 0 { destination } else { (0..32).step_by(8).fold(0, |word, shift| word | channel(shift) << shift) }
    }
}
