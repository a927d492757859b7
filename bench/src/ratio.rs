//! A ratio that has been measured several times, and how well it is known.

use distrs::StudentsT;
use serde::Serialize;

pub fn geometric_mean(values: &[f64]) -> Option<f64> {
    // Relative to the first, so that a single value comes back exactly.
    let first = values.first()?;
    Some(first * (values.iter().map(|value| (value / first).ln()).sum::<f64>() / values.len() as f64).exp())
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Ratio {
    /// The geometric mean.
    pub mean: f64,
    /// Its 95% confidence interval, by Student's t on the logarithms. One measurement has none.
    pub interval: Option<[f64; 2]>,
}

impl Ratio {
    /// From independent measurements.
    pub fn of(ratios: &[f64]) -> Option<Ratio> {
        let (mean, count) = (geometric_mean(ratios)?, ratios.len() as f64);
        let squares: f64 = ratios.iter().map(|ratio| (ratio / mean).ln().powi(2)).sum();
        let factor = || (StudentsT::ppf(0.975, count - 1.0) * (squares / (count - 1.0) / count).sqrt()).exp();
        Some(Ratio { mean, interval: (ratios.len() > 1).then(factor).map(|factor| [mean / factor, mean * factor]) })
    }

    /// From pairs of a numerator and a denominator.
    pub fn between(numerators: &[f64], denominators: &[f64]) -> Option<Ratio> {
        Ratio::of(&Vec::from_iter(numerators.iter().zip(denominators).map(|(above, below)| above / below)))
    }

    /// Those of the interval, or without one the mean twice.
    pub fn ends(self) -> [f64; 2] {
        self.interval.unwrap_or([self.mean; 2])
    }

    /// The quotient of two means that were measured apart.
    pub fn over(self, other: Ratio) -> Ratio {
        self.times(Ratio {
            mean: 1.0 / other.mean,
            interval: other.interval.map(|[low, high]| [1.0 / high, 1.0 / low]),
        })
    }

    /// The product of two ratios that were measured apart. The widths of their intervals add as squares.
    pub fn times(self, other: Ratio) -> Ratio {
        let width = |ratio: Ratio| ratio.interval.map(|[_, high]| (high / ratio.mean).ln());
        let (mean, factor) = (self.mean * other.mean, width(self).zip(width(other)).map(|(a, b)| a.hypot(b).exp()));
        Ratio { mean, interval: factor.map(|factor| [mean / factor, mean * factor]) }
    }
}

impl std::fmt::Display for Ratio {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:.2}", self.mean)?;
        self.interval.map_or(Ok(()), |[low, high]| write!(f, " ({low:.2} to {high:.2})"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interval_is_that_of_the_logarithms() {
        // Their mean is 0.2 and its standard error 0.0707; with four degrees of freedom t is 2.776.
        let ratio = Ratio::of(&[0.0, 0.1, 0.2, 0.3, 0.4].map(f64::exp)).unwrap();
        assert_eq!(ratio.to_string(), "1.22 (1.00 to 1.49)");
        assert_eq!(ratio.over(ratio).to_string(), "1.00 (0.76 to 1.32)");
        assert_eq!(ratio.times(ratio).to_string(), "1.49 (1.13 to 1.97)");
    }

    #[test]
    fn one_measurement_has_no_interval_and_none_no_ratio() {
        assert_eq!(Ratio::between(&[3.0], &[2.0]).unwrap().to_string(), "1.50");
        assert_eq!(Ratio::of(&[]), None);
    }
}
