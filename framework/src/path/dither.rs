//! Rounding that comes out right on average, for a creature that plans again at every step.
//!
//! If 1 step in 4 should go south, then rounding the first step always gives east, and the walk becomes a dog-leg. So
//! the step goes south if a threshold falls below a quarter, and the threshold changes with the number of steps left.

/// A threshold below `steps_left`. As that goes down by ones, the thresholds spread evenly over their ranges, since
/// reversing its bits gives van der Corput's sequence of fractions: 1/2, 1/4, 3/4, 1/8 and so on.
#[inline]
pub(super) fn dither(steps_left: u32) -> u32 {
    let fraction = u64::from(steps_left.reverse_bits());
    ((fraction * u64::from(steps_left)) >> 32) as u32
}
