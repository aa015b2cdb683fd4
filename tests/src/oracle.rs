//! Tests a sight algorithm against an oracle: its definition, written as plainly as possible.

use std::collections::BTreeSet;

use delve_framework::los::{Radius, Shape};
use delve_framework::prelude::*;

/// One viewer on one map.
#[derive(Clone, Copy)]
pub struct OracleCase<'a> {
    /// The map.
    pub map: &'a SightMap,
    /// The viewer, whose cell may be one that blocks.
    pub from: Pos,
    /// A square, so that the host masks nothing.
    pub range: Range,
}

impl<'a> OracleCase<'a> {
    /// The map as the viewer has it.
    pub fn sight(self) -> Sight<'a> {
        self.map.sight(self.from, self.range.max_distance())
    }

    /// Panics with a picture unless the view and `has_los` both give `expected`, of which only the window counts.
    pub fn assert_view(self, name: &str, vision: &mut Vision, expected: impl Fn(Pos) -> bool) {
        let Self { map, from, range } = self;
        let window = self.sight().window();
        let expected = Grid::from_fn(map.size(), |to| to == from || (window.contains(to) && expected(to)));
        let view = vision.view(map, from, range);
        let in_view = Grid::from_fn(map.size(), |to| view.contains(to));
        self.assert_same(name, "view", &expected, &in_view);
        let has_los = Grid::from_fn(map.size(), |to| vision.sees(map, from, to, range));
        self.assert_same(name, "has_los", &expected, &has_los);
    }

    fn assert_same(self, name: &str, method: &str, expected: &Grid<bool>, actual: &Grid<bool>) {
        let glyph = |pos| {
            if pos == self.from {
                return '@';
            }
            let (floor, wall) = match (expected[pos], actual[pos]) {
                (true, true) => ('.', '#'),
                (false, false) => ('-', '='),
                (true, false) => ('m', 'M'),
                (false, true) => ('x', 'X'),
            };
            if self.map.blocks(pos) { wall } else { floor }
        };
        assert!(
            expected == actual,
            "the {method} of `{name}` is wrong from {} (blocking: {}) at radius {}\n{}\
             floor and wall: .# seen, -= hidden, mM missed, xX extra",
            self.from,
            self.map.blocks(self.from),
            self.range.radius,
            Grid::from_fn(self.map.size(), glyph).rows().map(|row| String::from_iter(row) + "\n").collect::<String>(),
        );
    }
}

/// Sight by the bundled algorithm that a SPEC names.
pub fn vision(spec: &str) -> Vision {
    Vision::from(delve::bundled::registry().los(&spec.parse().unwrap()).unwrap())
}

/// Asserts that `spec` sees what `sees(sight, from, to)` does, in every [small](small_cases) and
/// [seeded](seeded_cases) case. The oracle is asked only about other cells of the window, as an algorithm is.
pub fn assert_matches_oracle(spec: &str, sees: impl Fn(&Sight, Pos, Pos) -> bool) {
    let mut vision = vision(spec);
    let mut check = |case: OracleCase| case.assert_view(spec, &mut vision, |to| sees(&case.sight(), case.from, to));
    small_cases(&mut check);
    seeded_cases(&mut check);
}

/// [`assert_matches_oracle`] for an oracle that gives a whole view: `view(sight, from)`.
pub fn assert_matches_view_oracle(spec: &str, view: impl Fn(&Sight, Pos) -> BTreeSet<Pos>) {
    let mut vision = vision(spec);
    let mut check = |case: OracleCase| {
        let expected = view(&case.sight(), case.from);
        case.assert_view(spec, &mut vision, |to| expected.contains(&to));
    };
    small_cases(&mut check);
    seeded_cases(&mut check);
}

/// Visits every map of 4×3 cells and some thinner sizes, from every cell, at unlimited range.
pub fn small_cases(mut visit: impl FnMut(OracleCase)) {
    for size in [(1, 1), (5, 1), (1, 5), (2, 4), (4, 3)].map(|(width, height)| Size::new(width, height)) {
        // Each bit of `walls` is one cell.
        for walls in 0..1 << size.area() {
            let map = SightMap::from_fn(size, |pos| walls >> (pos.y * size.width + pos.x) & 1 == 1);
            for from in size.cells() {
                visit(OracleCase { map: &map, from, range: Range::UNLIMITED });
            }
        }
    }
}

/// Visits random borderless maps, smallest first, from nearly empty to crowded, at radii from 0 to unlimited.
/// The last sizes take several words to a row or a column.
pub fn seeded_cases(mut visit: impl FnMut(OracleCase)) {
    let mut rng = Rng::new(1, "scenes", 0);
    for (width, height, maps) in [(7, 6, 300), (11, 14, 120), (27, 22, 30), (140, 7, 6), (7, 140, 6), (75, 70, 2)] {
        for percent in [1, 4, 10, 20, 30, 45].into_iter().cycle().take(maps) {
            let map = SightMap::from_fn(Size::new(width, height), |_| rng.percent(percent));
            let limited = Radius::Cells(rng.range(0..=width.max(height) / 2) as u16);
            for radius in [limited, Radius::Unlimited, Radius::Unlimited] {
                let range = Range { radius, shape: Shape::Square, cone: None };
                visit(OracleCase { map: &map, from: rng.pos_in(map.size().rect()), range });
            }
        }
    }
}
