//! How likely each pattern is to be chosen next.
//!
//! Counts alone do not give a level its sample's proportions. A pattern that is seldom possible, such as the corner
//! of a pool, may never come up, and one that can follow itself, such as rock, runs on for ever. So a pattern grows
//! less likely each time that it is used, and the more so the rarer it is in the sample.

use delve_framework::Rng;

use crate::patterns::Tally;

/// The odds of the patterns of one table.
pub struct Odds<'a> {
    tallies: &'a [Tally],
    uses: Vec<u64>,
    odds: Vec<u64>,
}

impl<'a> Odds<'a> {
    pub fn new(tallies: &'a [Tally]) -> Self {
        Self { tallies, uses: vec![0; tallies.len()], odds: tallies.iter().map(|&tally| odds(tally, 0)).collect() }
    }

    /// Picks one of the options, of which there must be some, and counts it as used.
    pub fn pick(&mut self, options: impl Iterator<Item = usize> + Clone, rng: &mut Rng) -> usize {
        let total: u64 = options.clone().map(|pattern| self.odds[pattern]).sum();
        let mut roll = rng.next_u64() % total;
        for pattern in options {
            if roll < self.odds[pattern] {
                self.set_uses(pattern, self.uses[pattern] + 1);
                return pattern;
            }
            roll -= self.odds[pattern];
        }
        unreachable!("the roll is less than the sum of the odds")
    }

    pub fn take_back(&mut self, pattern: usize) {
        self.set_uses(pattern, self.uses[pattern] - 1);
    }

    fn set_uses(&mut self, pattern: usize, uses: u64) {
        self.uses[pattern] = uses;
        self.odds[pattern] = odds(self.tallies[pattern], uses);
    }
}

/// The count, times the cube of a share that falls with use. It is never 0.
fn odds(tally: Tally, uses: u64) -> u64 {
    let count = u64::from(tally.count);
    let share = (count << 12) / (count + uses).max(1);
    (count * share.pow(3)).max(1)
}
