//! Counting who sees whom on a map.

use std::iter::Sum;

use super::pace::Patience;
use super::search::Search;
use super::sparse_map::SparseMap;
use super::timed::{Stopwatch, Timed};
use super::trial::{Trial, choose, sample};
use super::{Counterexample, Verdict, flaws};
use crate::Rng;
use crate::grid::Pos;
use crate::los::{Property, Range, SightMap, Vision};

/// A count of the ordered pairs of open cells in which the first sees the second, at unlimited range.
///
/// It comes in three steps so that the middle one, [`survey`](Self::survey) for each viewer, can be shared between
/// threads; [`count`](Self::count) takes them all.
pub struct Census<'a> {
    map: &'a SightMap,
    viewers: Vec<Pos>,
    open_cells: usize,
}

/// What one viewer of a [`Census`] sees.
pub struct Survey(Seen);

enum Seen {
    /// A bit for each viewer, where every open cell is one.
    Viewers(Vec<u64>),
    /// The number of open cells seen, how many of them were asked to look back, and those that could not.
    Sample { count: usize, asked: usize, blind: Vec<Pos> },
}

/// The result of a [`Census`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pairs {
    /// Pairs (a, b) where a sees b, a = b included.
    pub visible: u64,
    /// Those of them where b does not see a.
    pub one_way: u64,
    /// The number of open cells.
    pub open_cells: usize,
    /// How many of them were looked from. If that is not all, the counts are estimates.
    pub viewers: usize,
    /// One of the one-way pairs.
    pub example: Option<[Pos; 2]>,
}

/// The number of viewers times the map's area stays below this, since some algorithms visit every cell for a view.
const BUDGET: usize = 1 << 26;
const FEWEST_VIEWERS: usize = 16;
/// In a sample, how many of the cells that a viewer sees are asked to look back.
const LOOKS_BACK: usize = 64;

impl<'a> Census<'a> {
    /// Chooses the viewers: every open cell of a small map, or a seeded sample of a large one.
    pub fn new(map: &'a SightMap) -> Self {
        let viewers = sample(map, (BUDGET / map.size().area().max(1)).max(FEWEST_VIEWERS));
        Self { map, viewers, open_cells: map.open_count() }
    }

    /// The whole census, on this thread.
    pub fn count(&self, vision: &mut Vision) -> Pairs {
        self.total(&self.viewers.iter().map(|&viewer| self.survey(vision, viewer)).collect::<Vec<_>>())
    }

    /// The map being counted.
    pub fn map(&self) -> &SightMap {
        self.map
    }

    /// The cells to survey from.
    pub fn viewers(&self) -> &[Pos] {
        &self.viewers
    }

    /// Looks from one of the viewers.
    pub fn survey(&self, vision: &mut Vision, viewer: Pos) -> Survey {
        let view = vision.view(self.map, viewer, Range::UNLIMITED);
        if self.viewers.len() == self.open_cells {
            let word = |cells: &[Pos]| cells.iter().rfold(0, |word, &cell| word << 1 | u64::from(view.contains(cell)));
            return Survey(Seen::Viewers(self.viewers.chunks(64).map(word).collect()));
        }
        let open = || view.iter().filter(|&cell| !self.map.blocks(cell));
        let count = open().count();
        let mut seen = choose(open(), count, LOOKS_BACK, &mut Rng::new(viewer.x as u64, "looks back", viewer.y as u64));
        let asked = seen.len();
        seen.retain(|&cell| !vision.sees(self.map, cell, viewer, Range::UNLIMITED));
        Survey(Seen::Sample { count, asked, blind: seen })
    }

    /// Adds up the surveys, which must be in the order of [`viewers`](Self::viewers).
    pub fn total(&self, surveys: &[Survey]) -> Pairs {
        let sees =
            |a: usize, b: usize| matches!(&surveys[a].0, Seen::Viewers(bits) if bits[b / 64] >> (b % 64) & 1 == 1);
        let (mut visible, mut one_way, mut example) = (0.0, 0.0, None);
        for (a, (Survey(seen), &viewer)) in surveys.iter().zip(&self.viewers).enumerate() {
            let (count, asked, blind) = match seen {
                Seen::Sample { count, asked, blind } => (*count, *asked, blind),
                Seen::Viewers(_) => {
                    let seen: Vec<_> = (0..surveys.len()).filter(|&b| sees(a, b)).collect();
                    let blind = seen.iter().filter(|&&b| !sees(b, a)).map(|&b| self.viewers[b]);
                    (seen.len(), seen.len(), &blind.collect())
                }
            };
            visible += count as f64;
            one_way += (blind.len() * count) as f64 / asked.max(1) as f64;
            example = example.or(blind.first().map(|&cell| [viewer, cell]));
        }
        let scaled = |count: f64| (count * self.open_cells as f64 / self.viewers.len().max(1) as f64).round() as u64;
        let (open_cells, viewers) = (self.open_cells, self.viewers.len());
        Pairs { visible: scaled(visible), one_way: scaled(one_way), open_cells, viewers, example }
    }

    /// The one-way pair that the census came across, shrunk: it may have looked where [`check`](super::check) did not.
    pub fn counterexample(&self, vision: &mut Vision, pairs: &Pairs) -> Option<Box<Counterexample>> {
        let trial = Trial::new(SparseMap::of(self.map), pairs.example?.to_vec());
        let stopwatch = Stopwatch::default();
        let find = flaws::finder(Property::Symmetric, Timed { vision, stopwatch: &stopwatch });
        match Search::run(find, &stopwatch, Patience::USUAL, |search| search.try_each([trial])) {
            Verdict::Holds(_) => None,
            Verdict::Fails(counterexample) => Some(counterexample),
        }
    }
}

impl Pairs {
    /// Whether every open cell was looked from.
    pub fn is_exact(&self) -> bool {
        self.viewers == self.open_cells
    }
}

/// The counts of several maps together. The example is dropped, since it belongs to one map.
impl Sum for Pairs {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        counts.fold(Self::default(), |sum, pairs| Self {
            visible: sum.visible + pairs.visible,
            one_way: sum.one_way + pairs.one_way,
            open_cells: sum.open_cells + pairs.open_cells,
            viewers: sum.viewers + pairs.viewers,
            example: None,
        })
    }
}
