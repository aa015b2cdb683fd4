//! Figures that are neither right nor wrong.

use std::fmt;
use std::time::{Duration, Instant};

use super::trial::sample;
use super::{Scene, Unanswered, ask_view};
use crate::grid::Pos;
use crate::los::{Range, SightMap, Vision};

/// How an algorithm behaves in three of the built-in scenes, at unlimited range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SceneFigures {
    /// The floor cells of a crossing corridor 35 long that are seen from one step before a T-junction.
    pub peek: usize,
    /// The width of the beam ten cells past a doorway, for a viewer two steps before it.
    pub beam: usize,
    /// What is seen between two diagonal walls, from next to them.
    pub diagonal_gap: DiagonalGap,
}

/// What passes between two walls that touch at a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiagonalGap {
    /// No floor beyond them is seen.
    Nothing,
    /// Only floor on the diagonal is seen.
    Line,
    /// More than that.
    Cone,
}

impl SceneFigures {
    /// Measures an algorithm.
    pub fn of(vision: &mut Vision) -> Result<Self, Unanswered> {
        let beyond_gap = seen_floor(vision, &Scene::diagonal_gap(), |at| at.x > 0 && at.y > 0)?;
        let diagonal_gap = if beyond_gap.is_empty() {
            DiagonalGap::Nothing
        } else if beyond_gap.iter().all(|at| at.x == at.y) {
            DiagonalGap::Line
        } else {
            DiagonalGap::Cone
        };
        let peek = seen_floor(vision, &Scene::t_junction(), |at| at.y == -1)?.len();
        let beam = seen_floor(vision, &Scene::doorway(), |at| at.x == 12)?.len();
        Ok(Self { peek, beam, diagonal_gap })
    }
}

/// Those of the floor cells seen that are `wanted`, as offsets from the viewer.
fn seen_floor(vision: &mut Vision, scene: &Scene, wanted: fn(&Pos) -> bool) -> Result<Vec<Pos>, Unanswered> {
    let view = ask_view(vision, &scene.map, scene.viewer, Range::UNLIMITED)?;
    let floor = view.iter().filter(|&pos| !scene.map.blocks(pos));
    Ok(floor.map(|pos| pos - scene.viewer).filter(wanted).collect())
}

impl fmt::Display for DiagonalGap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Nothing => "nothing",
            Self::Line => "line",
            Self::Cone => "cone",
        })
    }
}

/// The average view from seeded places.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ViewCost {
    /// The cells in it, walls included.
    pub cells_seen: f64,
    /// The time it takes, in the best of a few rounds.
    pub time: Duration,
}

impl ViewCost {
    /// Looks from up to 200 places on each map; from fewer where a view can span a large map.
    pub fn of(vision: &mut Vision, maps: &[SightMap], range: Range) -> Result<Self, Unanswered> {
        const MOST_ROUNDS: usize = 5;
        /// No round starts after this.
        const TIME_LIMIT: Duration = Duration::from_millis(50);
        let mut places = Vec::new();
        for map in maps {
            for viewer in sample(map, viewer_count(map, range)) {
                places.push((map, viewer));
            }
        }
        let mut cells = 0;
        for &(map, viewer) in &places {
            cells += ask_view(vision, map, viewer, range)?.count();
        }

        let start = Instant::now();
        let mut best = Duration::MAX;
        for _ in 0..MOST_ROUNDS {
            let round = Instant::now();
            for &(map, viewer) in &places {
                std::hint::black_box(ask_view(vision, map, viewer, range)?);
            }
            best = best.min(round.elapsed());
            if start.elapsed() >= TIME_LIMIT {
                break;
            }
        }
        let views = places.len().max(1);
        Ok(Self { cells_seen: cells as f64 / views as f64, time: best / views as u32 })
    }
}

/// As many viewers as have about four million cells in range together, but from 2 to 200.
fn viewer_count(map: &SightMap, range: Range) -> usize {
    let window_side = 2 * range.max_distance() as usize + 1;
    let window_area = map.size().area().min(window_side.pow(2));
    ((1 << 22) / window_area.max(1)).clamp(2, 200)
}
