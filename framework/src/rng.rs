//! Seeded random streams that are the same on every machine.

use std::convert::Infallible;
use std::ops::RangeInclusive;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng as _, SeedableRng, TryRng};

use crate::grid::{Pos, Rect, Size};

/// A ChaCha8 stream. The sampling is our own and pinned by a test, so that a seed never changes its meaning.
///
/// It is also a generator for `rand` 0.10 and the crates built on it. What they make of its bits is up to them, and may
/// change with their versions.
///
/// ```
/// use delve_framework::Rng;
/// use rand::RngExt;
/// use rand::seq::IndexedRandom;
///
/// let mut rng = Rng::new(42, "loot", 1);
/// let weight: f64 = rng.random_range(0.5..2.0);
/// let metal = ["iron", "silver", "gold"].choose(&mut rng);
/// assert!((0.5..2.0).contains(&weight) && metal.is_some());
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "RngState", into = "RngState"))]
pub struct Rng(ChaCha8Rng);

/// A stream and the place reached in it.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct RngState {
    pub key: [u8; 32],
    pub position: u64,
}

impl Rng {
    /// The stream that `seed` gives for one purpose, such as `"monsters"`, and one index, such as a depth.
    /// Streams are independent: drawing from one never changes another.
    #[must_use]
    pub fn new(seed: u64, purpose: &str, index: u64) -> Self {
        let words = [seed, fnv1a(purpose), index, 0].map(u64::to_le_bytes);
        let mut key = [0; 32];
        key.copy_from_slice(words.as_flattened());
        Self::from_seed(key)
    }

    /// 32 random bits.
    #[inline]
    pub fn next_u32(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// 64 random bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 up to but excluding `bound`; 0 if `bound` is 0. The bias is under `bound` in 2³².
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    /// A number in the range, ends included; its start if it is empty.
    #[inline]
    pub fn range(&mut self, range: RangeInclusive<i32>) -> i32 {
        let (low, high) = range.into_inner();
        let choices = high.max(low).abs_diff(low).saturating_add(1);
        low.wrapping_add_unsigned(self.below(choices))
    }

    /// True once in `times`.
    #[inline]
    pub fn one_in(&mut self, times: u32) -> bool {
        self.below(times) == 0
    }

    /// True `percent` times in a hundred.
    #[inline]
    pub fn percent(&mut self, percent: i32) -> bool {
        (self.below(100) as i32) < percent
    }

    /// A cell of the box.
    #[inline]
    pub fn pos_in(&mut self, rect: Rect) -> Pos {
        Pos::new(self.range(rect.min.x..=rect.max.x), self.range(rect.min.y..=rect.max.y))
    }

    /// A box of `size` somewhere in `bounds`, cut down if it is too large for them.
    #[inline]
    pub fn rect_in(&mut self, bounds: Rect, size: Size) -> Rect {
        let corners = Rect { min: bounds.min, max: bounds.max - Pos::new(size.width - 1, size.height - 1) };
        Rect::new(self.pos_in(corners), size).intersection(bounds)
    }

    /// One of the items, or `None` if there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    /// One of the items with a chance in proportion to its weight, or `None` if no item has any.
    ///
    /// # Panics
    /// With overflow checks on, if the weights add up to more than `u32::MAX`.
    pub fn pick_weighted<'a, T>(&mut self, items: &'a [T], weight: impl Fn(&T) -> u32) -> Option<&'a T> {
        let chosen = self.below(items.iter().map(&weight).sum());
        let mut passed = 0;
        for item in items {
            passed += weight(item);
            if passed > chosen {
                return Some(item);
            }
        }
        None
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

/// The FNV-1a hash. Unlike the standard library's, it is the same in every version.
fn fnv1a(text: &str) -> u64 {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x100_0000_01b3;
    text.bytes().fold(OFFSET_BASIS, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(PRIME))
}

/// With an error that cannot happen, this also gives `rand::Rng` and `rand::RngExt`.
impl TryRng for Rng {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    #[inline]
    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}

impl SeedableRng for Rng {
    type Seed = [u8; 32];

    fn from_seed(key: [u8; 32]) -> Self {
        Self(ChaCha8Rng::from_seed(key))
    }
}

impl From<Rng> for RngState {
    fn from(rng: Rng) -> Self {
        Self { key: rng.0.get_seed(), position: rng.0.get_word_pos() as u64 }
    }
}

impl From<RngState> for Rng {
    fn from(state: RngState) -> Self {
        let mut stream = ChaCha8Rng::from_seed(state.key);
        stream.set_word_pos(state.position.into());
        Self(stream)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_keeps_its_meaning() {
        let mut rng = Rng::new(1, "level", 2);
        let mut order = [1, 2, 3, 4, 5];
        let drawn = (rng.next_u32(), rng.below(1000), rng.range(-50..=50));
        rng.shuffle(&mut order);
        assert_eq!((drawn, order), ((3_428_379_758, 444, 25), [1, 4, 3, 2, 5]));
    }

    #[test]
    fn rand_draws_from_the_same_stream() {
        use rand::RngExt;

        let mut own = Rng::new(1, "level", 2);
        let mut through_rand = own.clone();
        assert_eq!(through_rand.random::<u32>(), own.next_u32());
        assert_eq!(through_rand.random::<u64>(), own.next_u64());
        let mut bytes = [0_u8; 4];
        through_rand.fill(&mut bytes);
        assert_eq!(bytes, own.next_u32().to_le_bytes());
    }

    #[test]
    fn a_stream_continues_from_its_state() {
        let mut rng = Rng::new(7, "level", 0);
        for _ in 0..100 {
            rng.next_u32();
            assert_eq!(Rng::from(RngState::from(rng.clone())).next_u64(), rng.next_u64());
        }
    }
}
