//! Each measure, on drawn levels and against a plain oracle.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use delve_framework::Rng;
use delve_framework::generate::{Blueprint, Layout, Mark, Request, Role, Terrain};
use delve_framework::grid::{Grid, Pos, Size};
use delve_framework::los::{Bresenham, Range, Vision};

use crate::lab::levels::statistics::chokepoints::{self, LEAST_CUT_OFF};
use crate::lab::levels::statistics::distribution::{Distribution, Histogram, Observation, Quantiles};
use crate::lab::levels::statistics::floor_plan::FloorPlan;
use crate::lab::levels::statistics::measure::{Measure, Unit};
use crate::lab::levels::statistics::picture;
use crate::lab::levels::statistics::sample::{Sample, cells_seen};
use crate::lab::levels::statistics::variety::{Overlay, Repeats};
use crate::lab::levels::statistics::walk::Walk;

const LAVA: Terrain = Terrain::new("lava", '=', Role::Water).walkable(false);
const WINDOW: Terrain = Terrain::new("window", '0', Role::Wall).transparent(true);

type Cells = BTreeSet<Pos>;

fn finish(level: Blueprint) -> Option<Layout> {
    Request::default().finish(level, &mut Rng::new(1, "stairs", 0)).ok()
}

/// The level inside a border. `a` to `c` are keys and `A` to `C` their locks. Any other letter is floor.
fn drawn(picture: &str) -> Layout {
    let rows: Vec<_> = picture.split_whitespace().collect();
    let mut level = Blueprint::new(Size::new(rows[0].len() as i32 + 2, rows.len() as i32 + 2));
    for (y, row) in (1..).zip(rows) {
        for (x, symbol) in (1..).zip(row.chars()) {
            let pos = Pos::new(x, y);
            level.set(pos, Role::from_symbol(symbol).unwrap_or(Role::Floor));
            match symbol {
                'a'..='c' => level.mark(pos, Mark::KEY, symbol as i32 - 'a' as i32 + 1),
                'A'..='C' => level.mark(pos, Mark::LOCK, symbol as i32 - 'A' as i32 + 1),
                '=' => level.paint([pos], &LAVA),
                '0' => level.paint([pos], &WINDOW),
                _ => {}
            }
        }
    }
    finish(level).unwrap()
}

/// Small levels of noise, with lava, and some with keys and locks.
fn seeded_levels() -> impl Iterator<Item = Layout> {
    (0..600).filter_map(|seed| {
        let mut rng = Rng::new(seed, "test", 0);
        let mut level = Blueprint::new(Size::new(rng.range(5..=16), rng.range(5..=10)));
        let percent = rng.range(55..=85);
        let noise: Cells = level.interior().cells().filter(|_| rng.percent(percent)).collect();
        let open = Vec::from_iter(pieces(&noise, Pos::orthogonal_neighbours).into_iter().max_by_key(Cells::len)?);
        let lava: Vec<_> = level.interior().cells().filter(|_| rng.one_in(4)).collect();
        level.paint(lava, &LAVA);
        level.fill(open.iter().copied(), Role::Floor);
        for value in 0..rng.range(0..=3) {
            for kind in [Mark::KEY, Mark::LOCK, Mark::LOCK, Mark::LOCK] {
                level.mark(*rng.pick(&open)?, kind, value);
            }
        }
        finish(level)
    })
}

fn open_cells(level: &Layout) -> Cells {
    level.roles.size().cells().filter(|&pos| level.is_walkable(pos)).collect()
}

/// The fewest steps to each of the `cells` that can be reached.
fn steps_from<const N: usize>(start: Pos, cells: &Cells, around: fn(Pos) -> [Pos; N]) -> BTreeMap<Pos, usize> {
    let mut steps = BTreeMap::from([(start, 0)]);
    let mut queue = VecDeque::from([start]);
    while let Some(here) = queue.pop_front() {
        for next in around(here) {
            if cells.contains(&next) && !steps.contains_key(&next) {
                steps.insert(next, steps[&here] + 1);
                queue.push_back(next);
            }
        }
    }
    steps
}

fn pieces<const N: usize>(cells: &Cells, around: fn(Pos) -> [Pos; N]) -> Vec<Cells> {
    let mut pieces: Vec<Cells> = Vec::new();
    for &cell in cells {
        if !pieces.iter().any(|piece| piece.contains(&cell)) {
            pieces.push(steps_from(cell, cells, around).into_keys().collect());
        }
    }
    pieces
}

fn exits(pos: Pos, open: &Cells) -> usize {
    pos.orthogonal_neighbours().iter().filter(|side| open.contains(side)).count()
}

fn sample(seed: u64, level: &Layout) -> Sample {
    Sample::new(seed, level, &FloorPlan::of(level), 0.0, Duration::ZERO)
}

#[test]
fn a_level_is_measured_by_what_can_really_be_walked() {
    let level = drawn(
        "<...#.....
         .==.#.#...
         ..........
         ###.######
         ###>######",
    );
    let sample = sample(1, &level);
    assert_eq!(sample.get(Measure::Open), 27.0 / 84.0);
    let measures = [Measure::Loops, Measure::DeadEnds, Measure::Chokepoints, Measure::Stairs, Measure::Walk];
    assert_eq!(measures.map(|measure| sample.get(measure)), [1.0, 1.0, 1.0, 5.0, 5.0]);
}

#[test]
fn views_go_through_windows() {
    let seen = |picture| {
        let level = drawn(picture);
        let range = Range { radius: "2".parse().unwrap(), shape: "square".parse().unwrap(), cone: None };
        cells_seen(&level, &FloorPlan::of(&level), &mut Vision::new(Bresenham::default()), range).unwrap()
    };
    assert_eq!(seen("<>0#"), seen("<>=#"));
    assert!(seen("<>0#") > seen("<>##"));
}

#[test]
fn loops_and_dead_ends_match_plain_counts() {
    let mut all_loops = 0;
    for level in seeded_levels() {
        let open = open_cells(&level);
        let rock = level.roles.size().cells().filter(|pos| !open.contains(pos)).collect();
        let loops = pieces(&rock, Pos::neighbours).iter().filter(|piece| piece.len() > 1).count() - 1;
        let plan = FloorPlan::of(&level);
        assert_eq!(plan.loops(), loops, "\n{level}");
        assert_eq!(plan.dead_ends(), open.iter().filter(|&&pos| exits(pos, &open) == 1).count(), "\n{level}");
        all_loops += loops;
    }
    assert!(all_loops > 100);
}

#[test]
fn chokepoints_match_walling_up_each_cell() {
    let mut all = 0;
    for level in seeded_levels() {
        let open = open_cells(&level);
        let is_cut = |pos: &Pos| {
            let rest = &open - &Cells::from([*pos]);
            let largest = pieces(&rest, Pos::orthogonal_neighbours).iter().map(Cells::len).max().unwrap();
            rest.len() - largest >= LEAST_CUT_OFF as usize
        };
        let cuts: Cells = open.iter().copied().filter(is_cut).collect();
        let plan = FloorPlan::of(&level);
        assert_eq!(Cells::from_iter(chokepoints::cut_cells(&plan)), cuts, "\n{level}");

        let (narrow, wide): (Cells, Cells) = cuts.iter().partition(|&&pos| exits(pos, &open) == 2);
        let mut gaps = pieces(&wide, Pos::orthogonal_neighbours);
        gaps.retain(|gap| gap.iter().all(|&pos| exits(pos, &narrow) == 0));
        let count = pieces(&narrow, Pos::orthogonal_neighbours).len() + gaps.len();
        assert_eq!(chokepoints::count(&plan), count, "\n{level}");
        all += count;
    }
    assert!(all > 100);
}

#[test]
fn a_corridor_is_one_chokepoint_and_a_niche_is_none() {
    let worked_example = "
        ....####...###
        ...xxxxxx..###
        ....####..x...
        #.########....
        #.########....";
    let fork = "
        ...#####...
        ...xxxxx...
        ...##x##...
        ####.x.####
        ####...####
        ####...####
        ####...####";
    let ring = "
        ...........
        ...#####...
        ...........";
    for (picture, count) in [(worked_example, 2), (fork, 3), (ring, 0)] {
        let plan = FloorPlan::of(&drawn(picture));
        let rows: Vec<_> = picture.split_whitespace().collect();
        let is_x = |pos: &Pos| rows[pos.y as usize - 1].as_bytes()[pos.x as usize - 1] == b'x';
        let expected: Cells = plan.size().rect().grown(-1).cells().filter(is_x).collect();
        assert_eq!(Cells::from_iter(chokepoints::cut_cells(&plan)), expected, "{picture}");
        assert_eq!(chokepoints::count(&plan), count, "{picture}");
    }
}

/// One corridor that winds through the whole level.
fn winding(side: i32) -> Layout {
    let mut level = Blueprint::new(Size::new(side, side));
    let is_open = |pos: &Pos| pos.y % 2 == 1 || pos.x == if pos.y % 4 == 0 { 1 } else { side - 2 };
    level.fill(level.interior().cells().filter(is_open), Role::Floor);
    finish(level).unwrap()
}

#[test]
fn a_very_long_corridor_needs_no_deep_stack() {
    assert_eq!(chokepoints::count(&FloorPlan::of(&winding(1001))), 1);
}

#[test]
fn the_walk_fetches_keys_only_until_the_way_is_open() {
    for (picture, direct_steps, steps, keys) in [
        ("a.<.A>", 3, 7, 1),
        ("bA.<aB>", 3, 11, 2),
        ("Cc<.>", 2, 2, 0),
        // The key that fits no lock is left.
        ("a..<cA>", 3, 9, 1),
    ] {
        assert_eq!(Walk::of(&drawn(picture)), Walk { direct_steps, steps, keys }, "{picture}");
    }
}

#[test]
fn the_walk_matches_a_plain_one() {
    let mut all_keys = 0;
    for level in seeded_levels() {
        let open = open_cells(&level);
        let direct_steps = steps_from(level.up, &open, Pos::neighbours)[&level.down];
        let mut expected = Walk { direct_steps, steps: 0, keys: 0 };
        let mut locks: Vec<_> = level.marks_of(Mark::LOCK).collect();
        let mut here = level.up;
        expected.steps += loop {
            let steps = steps_from(here, &(&open - &locks.iter().map(|lock| lock.at).collect()), Pos::neighbours);
            if let Some(&rest) = steps.get(&level.down) {
                break rest;
            }
            let mut keys: Vec<_> = level.marks_of(Mark::KEY).collect();
            keys.retain(|key| steps.contains_key(&key.at) && locks.iter().any(|lock| lock.value == key.value));
            let key = keys.into_iter().min_by_key(|key| (steps[&key.at], key.at, key.value)).unwrap();
            locks.retain(|lock| lock.value != key.value);
            here = key.at;
            expected.keys += 1;
            expected.steps += steps[&here];
        };
        assert_eq!(Walk::of(&level), expected, "\n{level}{:?}", level.marks);
        all_keys += expected.keys;
    }
    assert!(all_keys > 30);
}

fn variety(levels: &[Layout]) -> Option<f64> {
    let mut overlay = Overlay::default();
    for level in levels {
        overlay.add(&FloorPlan::of(level));
    }
    overlay.variety()
}

#[test]
fn variety_matches_comparing_every_pair() {
    let levels: Vec<_> = seeded_levels().take(40).collect();
    let width = levels.iter().map(|level| level.roles.size().width).max().unwrap();
    let height = levels.iter().map(|level| level.roles.size().height).max().unwrap();
    let area = f64::from((width - 2) * (height - 2));
    let plans: Vec<_> = levels.iter().map(open_cells).collect();
    let mut differing = 0.0;
    let mut by_chance = 0.0;
    for (index, a) in plans.iter().enumerate() {
        for b in &plans[..index] {
            differing += a.symmetric_difference(b).count() as f64;
            by_chance += (a.len() + b.len()) as f64 - 2.0 * (a.len() * b.len()) as f64 / area;
        }
    }
    assert!((variety(&levels).unwrap() - differing / by_chance).abs() < 1e-9);
}

#[test]
fn variety_is_not_openness() {
    assert_eq!(variety(&[drawn("<..>")]), None);
    assert_eq!(variety(&[drawn("<..>"), drawn(">..<")]), Some(0.0));
    for percent in [10, 50, 90] {
        let mut rng = Rng::new(1, "test", 0);
        let mut overlay = Overlay::default();
        for _ in 0..20 {
            let size = Size::new(40, 40);
            let is_open = Grid::from_fn(size, |pos| size.rect().grown(-1).contains(pos) && rng.percent(percent));
            let open_cells = (0..size.area()).filter(|&cell| is_open.values()[cell]).collect();
            overlay.add(&FloorPlan { is_open, open_cells });
        }
        assert!((overlay.variety().unwrap() - 1.0).abs() < 0.02, "{percent}");
    }
}

#[test]
fn a_repeat_has_the_same_floor_plan_whatever_stands_on_it() {
    let pictures = ["<.>#", "#<.>", ">~<=", "#<>.", "<..>"];
    let samples: Vec<_> = (1..).zip(pictures).map(|(seed, picture)| sample(seed, &drawn(picture))).collect();
    assert_eq!(Repeats::among(&samples), Repeats { count: 2, first: Some([1, 3]) });
}

fn distribution(values: &[f64], unit: Unit) -> Distribution {
    Distribution::new((1..).zip(values).map(|(seed, &value)| Observation { value, seed }).collect(), unit)
}

#[test]
fn a_distribution_names_the_first_seed_at_each_extreme() {
    let expected = Distribution {
        mean: 5.0,
        deviation: 10_f64.sqrt(),
        least: Observation { value: 1.0, seed: 2 },
        greatest: Observation { value: 9.0, seed: 3 },
        quantiles: Quantiles { p5: 1.0, p25: 1.0, median: 3.0, p75: 7.0, p95: 9.0 },
        histogram: Histogram { start: 1.0, bin_width: 1.0, counts: vec![2, 0, 2, 0, 0, 0, 2, 0, 2] },
    };
    let actual = distribution(&[3.0, 1.0, 9.0, 7.0, 9.0, 1.0, 3.0, 7.0], Unit::Count);
    assert_eq!(actual, expected);
}

#[test]
fn bins_are_even_and_hold_every_level() {
    let values: Vec<_> = (0..=20).map(f64::from).collect();
    assert_eq!(distribution(&values, Unit::Count).histogram.counts, [3; 7]);
    assert_eq!(distribution(&values, Unit::Mean).histogram.counts, [2, 2, 2, 2, 2, 2, 2, 2, 2, 3]);
    assert_eq!(distribution(&[0.1; 3], Unit::Share).histogram.counts, [3]);
}

#[test]
fn a_picture_shows_marks_and_terrain() {
    let svg = picture::svg(&drawn("<a==A> ......"), &[], "").into_string();
    for part in [r#"class="barrier" d="M0 1m3 2h2""#, "<title>lava</title>==<", "<title>lock 1</title>A<", "&lt;"] {
        assert!(svg.contains(part), "{part} in {svg}");
    }
}

#[test]
fn a_large_level_is_drawn_round_its_way_up() {
    let level = winding(1001);
    let window = picture::window(&level);
    assert!(window.contains(level.up) && window.intersection(level.roles.size().rect()) == window);
    assert!(picture::svg(&level, &chokepoints::cut_cells(&FloorPlan::of(&level)), "").into_string().len() < 60_000);
}
