//! The two rules that blend a source of 32 bits in its own depth, whatever the destination's.

use super::colours::{ColourMap, rescale};
use super::rules::{BLEND_SCALED, COMPONENT_ALPHA, Rule, blend_scaled};
use crate::picture::palette;

const OPAQUE: u32 = 255 << 24;
/// Bayer's matrix.
const THRESHOLDS: [[u32; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

pub fn applies(rule: &Rule, map: &ColourMap) -> bool {
    rule.number == COMPONENT_ALPHA && rule.depth >= 8
        || rule.number == BLEND_SCALED && (rule.depth > 8 || rule.depth == 8 && map.is_given)
}

fn dither(colour: u32, threshold: u32) -> u32 {
    let channel = |index: u32| {
        let byte = colour >> (8 * index) & 255;
        let sixteenths = 2 * ((byte & 7) + u32::from(byte & 7 > 4));
        ((byte >> 3).saturating_sub(1) + u32::from(threshold < sixteenths)) << (5 * index)
    };
    (0..3).map(channel).sum::<u32>().max(1)
}

/// The destination's new pixel. The position is in the source's columns and the destination's rows; `is_odd` alternates
/// as the squares of a chessboard do.
pub fn pixel(rule: &Rule, map: &ColourMap, [source, old]: [u32; 2], [x, y]: [i64; 2], is_odd: bool) -> u32 {
    let is_scaled = rule.number == BLEND_SCALED;
    let blend = |source, old| if is_scaled { blend_scaled(source, old) } else { rule.component_alpha(source, old) };
    if rule.depth == 8 {
        let source = source | if is_odd { 0x1f1f_1f1f } else { 0 };
        let old_colour = if old == 0 { 0 } else { palette(old).max(1) | OPAQUE };
        return match if is_scaled {
            source >> 24
        } else {
            source.to_le_bytes()[..3].iter().map(|&it| u32::from(it)).sum::<u32>() / 3
        } {
            ..32 => old,
            224.. if is_scaled => map.apply(source),
            225.. => map.apply(blend(u32::MAX, old_colour)),
            _ => map.apply(blend(source, old_colour)),
        };
    }
    match rule.depth {
        _ if source & if is_scaled { OPAQUE } else { !OPAQUE } == 0 => old,
        16 => dither(blend(source, rescale(old, 5, 8) | OPAQUE), THRESHOLDS[y as usize & 3][x as usize & 3]),
        _ => blend(source, old),
    }
}
