//! WarpBlt: fills a rectangle from any quadrilateral of the source.

use picmode_runtime::abi::Value;

use super::blit::{Blit, FIELDS};
use super::colours::rescale;
use super::form::{Patch, coordinate};
use super::rules::PAINT;
use crate::abort::{Attempt, OrFail, require};
use crate::objects::{Objects, natural};

/// Positions in the source have this many bits after the point.
const FRACTION: u32 = 14;
const MAX_SMOOTHING: usize = 64;

/// A position that moves in equal steps.
#[derive(Clone, Copy)]
struct Walk {
    start: i64,
    step: i64,
}

impl Walk {
    /// Through `count` points, each in another of as many equal parts of the way.
    fn new(from: i64, to: i64, count: i64) -> Walk {
        let steps = (count - 1).max(1);
        let step = (to - from).signum() * (((to - from).abs() + (1 << FRACTION)) / (steps + 1) + 1);
        Walk { start: if step < 0 { to - steps * step } else { from }, step }
    }

    fn at(self, index: i64) -> i64 {
        self.start + index * self.step
    }
}

fn sample(source: &Option<Patch>, position: [i64; 2]) -> u32 {
    let [x, y] = position.map(|it| it >> FRACTION);
    source.as_ref().filter(|it| (0..it.form.width).contains(&x) && it.rows.contains(&y)).map_or(0, |it| it.pixel(x, y))
}

/// `operands` are the WarpBlt, and maybe the side of a square of samples with a table of the source's colours.
pub fn warp(o: &mut Objects, blit: &mut Blit, operands: &[Value]) -> Attempt<()> {
    let (Some(form), Some(area)) = (blit.source, blit.area(None)) else { return Ok(()) };
    let fields = o.fields(operands[0])?.get(FIELDS..FIELDS + 12).map(Vec::from).or_fail()?;
    let mut corner =
        |index: usize| Attempt::Ok([coordinate(o, fields[3 * index])?, coordinate(o, fields[3 * index + 1])?]);
    let (corners, at, extent) = ([corner(0)?, corner(1)?, corner(2)?, corner(3)?], blit.at, blit.extent);
    let [left, right] = [(0, 1), (3, 2)]
        .map(|(from, to)| [0, 1].map(|axis| Walk::new(corners[from][axis], corners[to][axis], extent[1])));
    let (side, colours) = match *operands {
        [_, side, colours] => (natural(side)?, if colours == o.nil() { Vec::new() } else { o.words(colours)? }),
        _ => (1, Vec::new()),
    };
    require(
        (1..=MAX_SMOOTHING).contains(&side)
            && (operands.len() != 3 || form.depth > 8 || colours.len() >> form.depth > 0),
    )?;
    let rows = Vec::from_iter(
        area[1]
            .clone()
            .map(|y| [0, 1].map(|axis| Walk::new(left[axis].at(y - at[1]), right[axis].at(y - at[1]), extent[0]))),
    );
    // What the samples can reach.
    let [xs, ys] = [(0, form.width), (1, form.height)].map(|(axis, limit)| {
        let ends = || rows.iter().flat_map(|row| [area[0].start, area[0].end].map(|x| row[axis].at(x - at[0])));
        let margin = left[axis].step.abs() + (1 << FRACTION);
        ((ends().min().unwrap_or(0) - margin) >> FRACTION).max(0)
            ..(((ends().max().unwrap_or(0) + margin) >> FRACTION) + 1).min(limit)
    });
    let source = (!xs.is_empty() && !ys.is_empty()).then(|| form.read(o, xs, ys)).transpose()?;
    if side > 1 {
        blit.map.fit(32, blit.destination.depth);
    }
    let (paints, side) = (blit.rule.number == PAINT, side as i64);
    let part = |step: i64| if side == 2 { step >> 1 } else { step / side };
    blit.combine_pixels(o, &area, |map, x, y| {
        let row = rows[(y - area[1].start) as usize];
        let position = |across: i64, down: i64| {
            [0, 1].map(|axis| row[axis].at(x - at[0]) + across * part(row[axis].step) + down * part(left[axis].step))
        };
        if side == 1 {
            return map.apply(sample(&source, position(0, 0)));
        }
        let (mut sums, mut count) = ([0; 4], 0);
        for pixel in (0..side * side)
            .map(|index| sample(&source, position(index % side, index / side)))
            .filter(|pixel| !paints || *pixel != 0)
        {
            let colour = match form.depth {
                32 => pixel,
                16 => rescale(pixel, 5, 8),
                _ => colours[pixel as usize],
            };
            sums.iter_mut().zip(colour.to_le_bytes()).for_each(|(sum, byte)| *sum += i64::from(byte));
            count += 1;
        }
        if count == 0 || paints && count < side * side / 2 {
            0
        } else {
            map.apply(u32::from_le_bytes(sums.map(|sum| (sum / count) as u8)))
        }
    })
}
