//! The filters of Scratch's plug-in, on bitmaps of 32-bit pixels, of which 0 is transparent; and its two on sounds.

use picmode_runtime::abi::Value;

use super::table::Table;
use crate::abort::{Attempt, OrFail, require};
use crate::objects::{natural, small};
use crate::vm::Vm;

/// Positions between pixels have this many bits after the point.
const FRACTION: u32 = 10;
const UNIT: i64 = 1 << FRACTION;

#[derive(Clone, Copy)]
struct Bitmap<'a> {
    pixels: &'a [u32],
    width: i64,
    height: i64,
}

/// Hue in degrees; saturation and brightness in thousandths.
#[derive(Clone, Copy)]
struct Hsv(i32, i32, i32);

pub fn declare(table: &mut Table) {
    type Shift = fn(Hsv, i32) -> Option<Hsv>;
    let shifts: [(&str, Shift); 3] = [
        ("primitiveHueShift", |Hsv(hue, saturation, brightness), by| {
            // Black and greys get a little colour, so that they change too.
            let (saturation, brightness) =
                if brightness < 110 { (1000, 110) } else { (saturation.max(90), brightness) };
            let hue = if brightness == 110 || saturation == 90 { 0 } else { hue };
            Some(Hsv((hue + by).rem_euclid(360), saturation, brightness))
        }),
        ("primitiveSaturationShift", |Hsv(hue, saturation, brightness), by| {
            (saturation > 0 && brightness > 3)
                .then(|| Hsv(hue, (saturation + 10 * by.clamp(-100, 100)).clamp(0, 1000), brightness))
        }),
        ("primitiveBrightnessShift", |Hsv(hue, saturation, brightness), by| {
            Some(Hsv(hue, saturation, (brightness + 10 * by.clamp(-100, 100)).clamp(0, 1000)))
        }),
    ];
    for (name, shift) in shifts {
        table.does(name, 3, move |vm| {
            let by = small(vm.operands[3])?;
            filter(vm, Value::small(1), |source, _, y| {
                Some(source.at(0, y)).filter(|it| *it != 0).and_then(|it| shift(Hsv::of(it), by)).map(Hsv::pixel)
            })
        });
    }
    table.does("primitiveBlur", 3, |vm| filter(vm, vm.operands[3], blur));
    table.does("primitiveFisheye", 4, |vm| {
        small(vm.operands[4]).and_then(|power| filter(vm, vm.operands[3], |it, x, y| Some(fisheye(it, x, y, power))))
    });
    table.does("primitiveWhirl", 4, |vm| {
        small(vm.operands[4]).and_then(|degrees| filter(vm, vm.operands[3], |it, x, y| whirl(it, x, y, degrees)))
    });
    table.does("primitiveWaterRipples1", 6, ripple);
    table.answers("primitiveInterpolate", 4, |vm| {
        let [_, bitmap, width, x, y] = vm.take()?;
        let pixels = vm.words(bitmap)?;
        Ok(Value::small(Bitmap::new(&pixels, width)?.between(small(x)?.into(), small(y)?.into()) as i32))
    });
    declare_sizes(table);
    declare_sounds(table);
}

/// Sets each pixel of the second argument to what `make` answers for the first, or leaves it.
fn filter(vm: &mut Vm, width: Value, make: impl Fn(Bitmap, i64, i64) -> Option<u32>) -> Attempt<()> {
    let (pixels, mut target) = (vm.o.words(vm.operands[1])?, vm.o.words(vm.operands[2])?);
    require(pixels.len() == target.len())?;
    let source = Bitmap::new(&pixels, width)?;
    for (index, pixel) in (0..source.width * source.height).zip(&mut target) {
        *pixel = make(source, index % source.width, index / source.width).unwrap_or(*pixel);
    }
    store(vm, 2, &target)
}

fn store(vm: &mut Vm, operand: usize, words: &[u32]) -> Attempt<()> {
    vm.o.data(vm.operands[operand]).and_then(|(start, _)| vm.write(start, words))
}

fn channels(pixel: u32) -> [i64; 3] {
    [16, 8, 0].map(|shift| i64::from(pixel >> shift & 255))
}

/// The weighted sum of some pixels, divided by `total`.
fn mix(weighted: impl IntoIterator<Item = (u32, i64)> + Clone, total: i64) -> u32 {
    let channel = |index: usize| {
        weighted.clone().into_iter().map(|(pixel, weight)| channels(pixel)[index] * weight).sum::<i64>() / total
    };
    (0..3).fold(0, |pixel, index| pixel << 8 | channel(index) as u32 & 255)
}

impl<'a> Bitmap<'a> {
    fn new(pixels: &'a [u32], width: Value) -> Attempt<Bitmap<'a>> {
        let width = natural(width)?;
        Ok(Bitmap { pixels, width: width as i64, height: pixels.len().checked_div(width).or_fail()? as i64 })
    }

    /// With its alpha. Beyond an edge, the nearest.
    fn whole(self, x: i64, y: i64) -> u32 {
        self.pixels.get((y.min(self.height - 1) * self.width + x.min(self.width - 1)) as usize).copied().unwrap_or(0)
    }

    fn at(self, x: i64, y: i64) -> u32 {
        self.whole(x, y) & 0xff_ffff
    }

    /// A transparent neighbour takes no part.
    fn between(self, x: i64, y: i64) -> u32 {
        let (column, row) = (x >> FRACTION, y >> FRACTION);
        if x < 0 || y < 0 || column >= self.width || row >= self.height {
            return 0;
        }
        let blend = |first: u32, second: u32, position: i64| match (first, second, position & (UNIT - 1)) {
            (only, _, 0) | (only, 0, _) | (0, only, _) => only,
            (.., weight) => mix([(first, UNIT - weight), (second, weight)], UNIT).max(1),
        };
        let [upper, lower] = [row, row + 1].map(|row| blend(self.at(column, row), self.at(column + 1, row), x));
        blend(upper, lower, y)
    }
}

impl Hsv {
    fn of(pixel: u32) -> Hsv {
        let [red, green, blue] = channels(pixel).map(|channel| channel as i32);
        let (most, span) = (red.max(green).max(blue), red.max(green).max(blue) - red.min(green).min(blue));
        let (base, lead) = if most == red {
            (0, green - blue)
        } else if most == green {
            (120, blue - red)
        } else {
            (240, red - green)
        };
        let hue = (60 * lead).checked_div(span).map_or(0, |turn| (base + turn).rem_euclid(360));
        Hsv(hue, (1000 * span).checked_div(most).unwrap_or(0), 1000 * most / 255)
    }

    fn pixel(self) -> u32 {
        let Hsv(hue, saturation, brightness) = self;
        let level = |sixtieths: i32| ((1000 - saturation * sixtieths / 60) * brightness / 3922) as u32;
        let [top, falling, rising, bottom] = [0, hue % 60, 60 - hue % 60, 60].map(level);
        let sectors = [
            [top, rising, bottom],
            [falling, top, bottom],
            [bottom, top, rising],
            [bottom, falling, top],
            [rising, bottom, top],
            [top, bottom, falling],
        ];
        sectors[hue as usize / 60].iter().fold(0, |pixel, channel| pixel << 8 | channel).max(1)
    }
}

fn blur(source: Bitmap, x: i64, y: i64) -> Option<u32> {
    let around =
        (0..9).map(|index| (source.at(x + index % 3 - 1, y + index / 3 - 1), 1)).filter(|(pixel, _)| *pixel != 0);
    let is_inside = (1..source.width - 1).contains(&x) && (1..source.height - 1).contains(&y);
    is_inside.then(|| mix(around.clone(), around.count().max(1) as i64))
}

fn fixed(position: f64) -> i64 {
    (UNIT as f64 * position) as i64
}

fn fisheye(source: Bitmap, x: i64, y: i64, power: i32) -> u32 {
    let [middle_x, middle_y] = [source.width, source.height].map(|extent| (extent / 2) as f64);
    let (dx, dy) = ((x as f64 - middle_x) / middle_x, (y as f64 - middle_y) / middle_y);
    match ((dx * dx + dy * dy).sqrt().powf(f64::from(power) / 100.0), dy.atan2(dx)) {
        (radius, angle) if radius <= 1.0 => source.between(
            fixed(middle_x + radius * angle.cos() * middle_x),
            fixed(middle_y + radius * angle.sin() * middle_y),
        ),
        _ => source.at(x, y),
    }
}

fn whirl(source: Bitmap, x: i64, y: i64, degrees: i32) -> Option<u32> {
    let [middle_x, middle_y] = [source.width, source.height].map(|extent| (extent / 2) as f64);
    let (radius, scale_x, scale_y) =
        (middle_x.min(middle_y), (middle_y / middle_x).max(1.0), (middle_x / middle_y).max(1.0));
    let (dx, dy) = (scale_x * (x as f64 - middle_x), scale_y * (y as f64 - middle_y));
    let nearness = Some(dx * dx + dy * dy)
        .filter(|square| *square < radius * radius)
        .map(|square| 1.0 - square.sqrt() / radius)?;
    let (sine, cosine) = (-std::f64::consts::PI * f64::from(degrees) / 180.0 * (nearness * nearness)).sin_cos();
    Some(source.between(
        fixed((cosine * dx - sine * dy) / scale_x + middle_x),
        fixed((sine * dx + cosine * dy) / scale_y + middle_y),
    ))
}

/// The last two arguments hold the water's height at each pixel, now and a step before. Some drops fall, the waves move on
/// a step, and the picture is seen through their slopes.
fn ripple(vm: &mut Vm) -> Attempt<()> {
    let [_, bitmap, _, width, drops, now, before] = vm.take()?;
    let mut heights =
        |of| vm.bytes(of).map(|it| Vec::from_iter(it.as_chunks().0.iter().map(|&it| f64::from_le_bytes(it))));
    let (mut now, before, row) = (heights(now)?, heights(before)?, natural(width)?);
    require(row > 0 && now.len() > row && [before.len(), vm.data(bitmap)?.1 / 4] == [now.len(); 2])?;
    let (size, seed) = (now.len(), now.iter().fold(0, |seed: u64, height| seed.rotate_left(7) ^ height.to_bits()));
    let mut random = fastrand::Rng::with_seed(seed);
    (0..natural(drops)?.min(size)).for_each(|_| now[random.usize(..size)] += 16.0 * random.f64());
    let around = |index: usize| [size - 1, 1, size - row, row].map(|away| now[(index + away) % size]);
    let next = Vec::from_iter((0..size).map(|index| 0.9 * (around(index).iter().sum::<f64>() / 2.0 - before[index])));
    filter(vm, width, |source, x, y| {
        let [left, right, up, down] = around((y * source.width + x) as usize);
        let shifted = |at: i64, slope: f64, extent: i64| (at as f64 + slope).clamp(0.0, (extent - 1) as f64) as i64;
        Some(source.whole(shifted(x, left - right, source.width), shifted(y, up - down, source.height)))
    })?;
    let words = |heights: &[f64]| {
        Vec::from_iter(heights.iter().flat_map(|it| [it.to_bits() as u32, (it.to_bits() >> 32) as u32]))
    };
    store(vm, 5, &words(&next)).and_then(|()| store(vm, 6, &words(&now)))
}

/// A pixel is transparent if nearly half of what it covers is. Otherwise neighbours stand in for the transparent ones.
fn scaled(source: Bitmap, x: i64, y: i64) -> u32 {
    let (right, down) = (x & (UNIT - 1), y & (UNIT - 1));
    let weights = [(UNIT - right) * (UNIT - down), right * (UNIT - down), (UNIT - right) * down, right * down];
    let corners = [0, 1, 2, 3].map(|corner| source.whole((x >> FRACTION) + corner % 2, (y >> FRACTION) + corner / 2));
    let stand_in = |corner: usize| {
        [0, 1, 2, 3].map(|away| corners[corner ^ away]).into_iter().find(|pixel| *pixel != 0).unwrap_or(0)
    };
    let missing: i64 = (0..4).filter(|&corner| corners[corner] == 0).map(|corner| weights[corner]).sum();
    if missing < 500_000 {
        mix((0..4).map(|corner| (stand_in(corner), weights[corner])), UNIT * UNIT).max(1)
    } else {
        0
    }
}

/// Fills a rectangle of the fourth argument from the first. Each bitmap is followed by its width and height, and `place`
/// gets all the numbers after those.
fn resize(
    vm: &mut Vm,
    place: fn(&[i64], [i64; 2]) -> Option<[i64; 4]>,
    make: fn(Bitmap, &[i64], [i64; 2]) -> u32,
) -> Attempt<()> {
    let (pixels, mut target) = (vm.o.words(vm.operands[1])?, vm.o.words(vm.operands[4])?);
    let numbers =
        vm.operands[5..].iter().map(|&number| natural(number).map(|it| it as i64)).collect::<Attempt<Vec<_>>>()?;
    let source = Bitmap::new(&pixels, vm.operands[2])?;
    let [left, top, width, height] = place(&numbers, [source.width, source.height]).or_fail()?;
    require(natural(vm.operands[3])? as i64 == source.height && numbers[0] * numbers[1] == target.len() as i64)?;
    require(left + width <= numbers[0] && top + height <= numbers[1])?;
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        target[((top + y) * numbers[0] + left + x) as usize] = make(source, &numbers, [x, y]);
    }
    store(vm, 4, &target)
}

fn declare_sizes(table: &mut Table) {
    table.does("primitiveScale", 6, |vm| {
        let make = |source: Bitmap, to: &[i64], [x, y]: [i64; 2]| {
            scaled(source, x * (UNIT * source.width / to[0]), y * (UNIT * source.height / to[1]))
        };
        resize(vm, |to, _| Some([0, 0, to[0], to[1]]), make)
    });
    table.does("primitiveDoubleSize", 8, |vm| {
        resize(
            vm,
            |to, [width, height]| Some([to[2], to[3], 2 * width, 2 * height]),
            |source, _, [x, y]| source.whole(x / 2, y / 2),
        )
    });
    let half = |to: &[i64], [width, height]: [i64; 2]| {
        (to[2] + 2 * to[6] <= width && to[3] + 2 * to[7] <= height).then(|| [to[4], to[5], to[6], to[7]])
    };
    table.does("primitiveHalfSizeAverage", 12, move |vm| {
        resize(vm, half, |source, to, [x, y]| {
            mix((0..4).map(|it| (source.at(to[2] + 2 * x + it % 2, to[3] + 2 * y + it / 2), 1)), 4)
        })
    });
    table.does("primitiveHalfSizeDiagonal", 12, move |vm| {
        resize(vm, half, |source, to, [x, y]| {
            mix((0..2).map(|it| (source.at(to[2] + 2 * x + it, to[3] + 2 * y + it), 1)), 2)
        })
    });
}

/// Writes the samples that `make` answers for those of the first argument into the second.
fn resample(vm: &mut Vm, make: impl Fn(&[i16]) -> Vec<i16>) -> Attempt<()> {
    let samples =
        Vec::from_iter(vm.o.words(vm.operands[1])?.into_iter().flat_map(|word| [word as i16, (word >> 16) as i16]));
    let (made, (start, room)) = (make(&samples), vm.o.data(vm.operands[2])?);
    require(2 * made.len() <= room)?;
    Ok(vm.memory.write_bytes(start, &Vec::from_iter(made.into_iter().flat_map(i16::to_le_bytes)))?)
}

fn declare_sounds(table: &mut Table) {
    table.does("primitiveCondenseSound", 3, |vm| {
        let factor = natural(vm.operands[3]).ok().filter(|factor| *factor > 0).or_fail()?;
        let loudest = |run: &[i16]| run.iter().map(|sample| sample.unsigned_abs()).max().unwrap_or(0) as i16;
        resample(vm, |samples| samples.chunks_exact(factor).map(loudest).collect())
    });
    table.does("primitiveExtractChannel", 3, |vm| {
        let first = usize::from(vm.operands[3] == vm.boolean(true));
        resample(vm, |samples| samples.iter().skip(first).step_by(2).copied().collect())
    });
}
