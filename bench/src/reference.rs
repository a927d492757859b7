//! The results of Are We Fast Yet's NBody and Mandelbrot at any size, in the host's arithmetic.
//!
//! The benchmarks know their results at a few sizes only. Every bit has to agree, so the order of each sum and product
//! is theirs, as are the planets' data (github.com/smarr/are-we-fast-yet, after the Computer Language Benchmarks Game).

use std::array::from_fn;
use std::f64::consts::PI;

type Vector = [f64; 3];

/// The sun and the four outer planets: position in astronomical units, velocity in those a day, and mass in suns.
#[rustfmt::skip]
#[expect(clippy::excessive_precision, reason = "the digits are the benchmark's")]
const BODIES: [(Vector, Vector, f64); 5] = [
    ([0.0; 3], [0.0; 3], 1.0),
    ([4.8414314424647209, -1.16032004402742839, -0.103622044471123109],
     [0.00166007664274403694, 0.00769901118419740425, -0.0000690460016972063023], 0.000954791938424326609),
    ([8.34336671824457987, 4.12479856412430479, -0.403523417114321381],
     [-0.00276742510726862411, 0.00499852801234917238, 0.0000230417297573763929], 0.000285885980666130812),
    ([12.894369562139131, -15.1111514016986312, -0.223307578892655734],
     [0.00296460137564761618, 0.0023784717395948095, -0.0000296589568540237556], 0.0000436624404335156298),
    ([15.3796971148509165, -25.9193146099879641, 0.179258772950371181],
     [0.00268067772490389322, 0.00162824170038242295, -0.000095159225451971587], 0.0000515138902046611451),
];
const SUN: f64 = 4.0 * PI * PI;
const DAYS_A_YEAR: f64 = 365.24;
const YEARS_A_STEP: f64 = 0.01;

fn square(vector: Vector) -> f64 {
    vector.iter().map(|part| part * part).sum()
}

/// The system's energy after so many steps.
pub(crate) fn n_body(steps: u32) -> f64 {
    let mut places = BODIES.map(|(place, ..)| place);
    let mut speeds = BODIES.map(|(_, speed, _)| speed.map(|part| part * DAYS_A_YEAR));
    let masses = BODIES.map(|(.., mass)| mass * SUN);
    speeds[0] = from_fn(|axis| -(speeds.iter().zip(masses).map(|(speed, mass)| speed[axis] * mass).sum::<f64>() / SUN));
    let later = |body: usize| body + 1..BODIES.len();
    let between = |a: Vector, b: Vector| from_fn(|axis| a[axis] - b[axis]);
    for _ in 0..steps {
        for (a, b) in (0..BODIES.len()).flat_map(|a| later(a).map(move |b| (a, b))) {
            let gap = between(places[a], places[b]);
            let pull = YEARS_A_STEP / (square(gap) * square(gap).sqrt());
            speeds[a] = from_fn(|axis| speeds[a][axis] - gap[axis] * masses[b] * pull);
            speeds[b] = from_fn(|axis| speeds[b][axis] + gap[axis] * masses[a] * pull);
        }
        places = from_fn(|body| from_fn(|axis| places[body][axis] + YEARS_A_STEP * speeds[body][axis]));
    }
    (0..BODIES.len()).fold(0.0, |energy, a| {
        let bond = |b: usize| masses[a] * masses[b] / square(between(places[a], places[b])).sqrt();
        later(a).fold(energy + 0.5 * masses[a] * square(speeds[a]), |energy, b| energy - bond(b))
    })
}

/// The exclusive or of the bytes of a square picture with a bit for each point that escapes, each row padded to bytes.
pub(crate) fn mandelbrot(size: u32) -> u8 {
    let scaled = |index: u32| 2.0 * f64::from(index) / f64::from(size);
    let escapes = |column, row| {
        let (mut real, mut imaginary) = (0.0, 0.0);
        (0..50).any(|_| {
            // The imaginary part uses the new real part, as the benchmark's does.
            real = real * real - imaginary * imaginary + (scaled(column) - 1.5);
            imaginary = 2.0 * real * imaginary + (scaled(row) - 1.0);
            real * real + imaginary * imaginary > 4.0
        })
    };
    let points = (0..size).flat_map(|row| (0..size).map(move |column| (column, row)));
    points.filter(|&(column, row)| escapes(column, row)).fold(0, |sum, (column, _)| sum ^ 0x80 >> (column % 8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_references_give_the_results_that_the_benchmarks_publish() {
        assert_eq!([1, 250_000].map(n_body), [-0.16907495402506745, -0.1690859889909308]);
        assert_eq!([1, 500, 750].map(mandelbrot), [128, 191, 50]);
    }
}
