//! How the values of one measure are spread.

use serde::Serialize;

use super::measure::Unit;

/// The most bars in a histogram.
pub const BINS: usize = 10;

/// One measure over a generator's levels.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Distribution {
    pub mean: f64,
    /// The standard deviation of the values themselves: the root of their mean squared distance from the mean.
    pub deviation: f64,
    pub least: Observation,
    pub greatest: Observation,
    #[serde(flatten)]
    pub quantiles: Quantiles,
    pub histogram: Histogram,
}

/// A value, and the seed whose level has it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Observation {
    pub value: f64,
    pub seed: u64,
}

/// Each is the least value that so many percent of the levels do not exceed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Quantiles {
    pub p5: f64,
    pub p25: f64,
    pub median: f64,
    pub p75: f64,
    pub p95: f64,
}

/// Counts of levels in bins of equal width. The last bin includes its upper end.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Histogram {
    pub start: f64,
    pub bin_width: f64,
    pub counts: Vec<usize>,
}

impl Distribution {
    /// Of equal extremes, the first is named.
    ///
    /// # Panics
    /// If there are no observations.
    pub fn new(mut observations: Vec<Observation>, unit: Unit) -> Self {
        observations.sort_by(|a, b| a.value.total_cmp(&b.value));
        let values: Vec<_> = observations.iter().map(|observation| observation.value).collect();
        let count = values.len();
        let least = observations[0];
        let greatest = observations[values.partition_point(|&value| value < values[count - 1])];
        // Summing from the least keeps the mean of equal values exact.
        let mean = least.value + values.iter().map(|value| value - least.value).sum::<f64>() / count as f64;
        let variance = values.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>() / count as f64;
        let at = |percent: usize| values[(count * percent).div_ceil(100) - 1];
        let quantiles = Quantiles { p5: at(5), p25: at(25), median: at(50), p75: at(75), p95: at(95) };
        Self { mean, deviation: variance.sqrt(), least, greatest, quantiles, histogram: Histogram::new(&values, unit) }
    }
}

impl Histogram {
    fn new(sorted: &[f64], unit: Unit) -> Self {
        let start = sorted[0];
        let span = sorted[sorted.len() - 1] - start;
        // If some bins covered more whole numbers than others, the bars would look like a comb.
        let bin_width = if unit == Unit::Count { ((span + 1.0) / BINS as f64).ceil() } else { span / BINS as f64 };
        let bin = |offset: f64| if span == 0.0 { 0 } else { ((offset / bin_width) as usize).min(BINS - 1) };
        let mut counts = vec![0; bin(span) + 1];
        for value in sorted {
            counts[bin(value - start)] += 1;
        }
        Self { start, bin_width, counts }
    }

    /// The height of each bar, from 0 to `tallest`. Only an empty bin has 0.
    pub fn heights(&self, tallest: usize) -> impl Iterator<Item = usize> {
        let most = self.counts.iter().copied().max().unwrap_or(1);
        self.counts.iter().map(move |count| (count * tallest).div_ceil(most))
    }
}
