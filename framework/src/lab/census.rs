//! Counting who sees whom on a map.

use std::iter::Sum;

use super::budget::TimeBudget;
use super::call_log::{CallLog, LoggedVision};
use super::check::judge_of;
use super::question::{ask_has_los, ask_view};
use super::search::Search;
use super::sparse_map::SparseMap;
use super::trial::{Trial, choose, sample};
use super::{Counterexample, Unanswered, Verdict};
use crate::Rng;
use crate::grid::Pos;
use crate::los::{Property, Range, SightMap, Vision};

/// A count of the ordered pairs of open cells in which the first sees the second, at unlimited range.
///
/// [`count`](Self::count) does it all on one thread. To share the work, call [`count_from`](Self::count_from) for each
/// of the [`viewers`](Self::viewers) on any thread, and then [`total`](Self::total).
#[derive(Debug)]
pub struct Census<'a> {
    map: &'a SightMap,
    viewers: Vec<Pos>,
    open_cells: usize,
}

/// One viewer's part of a [`Census`].
#[derive(Debug)]
pub struct ViewerCount(Seen);

#[derive(Debug)]
enum Seen {
    /// Where every open cell is a viewer: a bit for each of them, set if it is seen. Their own bits say who sees back.
    Viewers(Vec<u64>),
    /// Where the viewers are a sample, some of the cells seen are asked at once whether they see back.
    Sample(Tally),
}

#[derive(Clone, Debug)]
struct Tally {
    /// The number of open cells seen.
    seen: usize,
    /// How many of them were asked whether they see the viewer.
    asked: usize,
    /// Those that do not.
    blind: Vec<Pos>,
}

impl ViewerCount {
    /// Whether the viewer with this index is seen. A sample does not know.
    fn sees(&self, index: usize) -> bool {
        match &self.0 {
            Seen::Viewers(bits) => bits[index / 64] >> (index % 64) & 1 == 1,
            Seen::Sample(_) => false,
        }
    }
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
    #[must_use]
    pub fn new(map: &'a SightMap) -> Self {
        let viewers = sample(map, (BUDGET / map.size().area().max(1)).max(FEWEST_VIEWERS));
        Self { map, viewers, open_cells: map.open_count() }
    }

    /// The whole census, on this thread.
    pub fn count(&self, vision: &mut Vision) -> Result<Pairs, Unanswered> {
        let mut counts = Vec::new();
        for &viewer in &self.viewers {
            counts.push(self.count_from(vision, viewer)?);
        }
        Ok(self.total(&counts))
    }

    /// The map being counted.
    #[must_use]
    pub fn map(&self) -> &SightMap {
        self.map
    }

    /// The cells to count from.
    #[must_use]
    pub fn viewers(&self) -> &[Pos] {
        &self.viewers
    }

    /// Looks from one of the viewers.
    pub fn count_from(&self, vision: &mut Vision, viewer: Pos) -> Result<ViewerCount, Unanswered> {
        let view = ask_view(vision, self.map, viewer, Range::UNLIMITED)?;
        if self.viewers.len() == self.open_cells {
            let mut bits = vec![0; self.viewers.len().div_ceil(64)];
            for (index, &cell) in self.viewers.iter().enumerate() {
                bits[index / 64] |= u64::from(view.contains(cell)) << (index % 64);
            }
            return Ok(ViewerCount(Seen::Viewers(bits)));
        }

        let open_cells_seen = || view.iter().filter(|&cell| !self.map.blocks(cell));
        let seen = open_cells_seen().count();
        let mut rng = Rng::new(viewer.x as u64, "looks back", viewer.y as u64);
        let asked = choose(open_cells_seen(), seen, LOOKS_BACK, &mut rng);
        let mut blind = Vec::new();
        for &cell in &asked {
            if !ask_has_los(vision, self.map, cell, viewer, Range::UNLIMITED)? {
                blind.push(cell);
            }
        }
        Ok(ViewerCount(Seen::Sample(Tally { seen, asked: asked.len(), blind })))
    }

    /// Adds up the counts, which must be one for each of the [`viewers`](Self::viewers), in their order.
    ///
    /// # Panics
    /// It may, if they are not.
    #[must_use]
    pub fn total(&self, counts: &[ViewerCount]) -> Pairs {
        let mut visible = 0.0;
        let mut one_way = 0.0;
        let mut example = None;
        for (index, &viewer) in self.viewers.iter().enumerate() {
            let Tally { seen, asked, blind } = self.tally(counts, index);
            visible += seen as f64;
            one_way += (blind.len() * seen) as f64 / asked.max(1) as f64;
            if example.is_none() {
                example = blind.first().map(|&cell| [viewer, cell]);
            }
        }
        let open_cells = self.open_cells;
        let viewers = self.viewers.len();
        let for_all_cells = |count: f64| (count * open_cells as f64 / viewers.max(1) as f64).round() as u64;
        Pairs { visible: for_all_cells(visible), one_way: for_all_cells(one_way), open_cells, viewers, example }
    }

    /// What the viewer with this index sees, and who does not see them back.
    fn tally(&self, counts: &[ViewerCount], index: usize) -> Tally {
        let own = &counts[index];
        if let Seen::Sample(tally) = &own.0 {
            return tally.clone();
        }
        let mut seen = 0;
        let mut blind = Vec::new();
        for (other_index, other) in counts.iter().enumerate() {
            if own.sees(other_index) {
                seen += 1;
                if !other.sees(index) {
                    blind.push(self.viewers[other_index]);
                }
            }
        }
        Tally { seen, asked: seen, blind }
    }

    /// The one-way pair that the census came across, shrunk: it may have looked where [`check`](super::check) did not.
    pub fn counterexample(
        &self,
        vision: &mut Vision,
        pairs: &Pairs,
    ) -> Result<Option<Box<Counterexample>>, Unanswered> {
        let Some(pair) = pairs.example else { return Ok(None) };
        let trial = Trial::new(SparseMap::of(self.map), pair.to_vec());
        let log = CallLog::default();
        let judge = judge_of(Property::Symmetric, LoggedVision::new(vision, &log));
        match Search::run(judge, &log, TimeBudget::USUAL, |search| search.try_each([trial]))? {
            Verdict::Holds(_) => Ok(None),
            Verdict::Fails(counterexample) => Ok(Some(counterexample)),
        }
    }
}

impl Pairs {
    /// Whether every open cell was looked from.
    #[must_use]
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
