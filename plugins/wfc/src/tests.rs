use std::collections::BTreeSet;

use delve_framework::generate::{Layout, LevelSeed, build};
use delve_framework::mapfile::Map;

use super::*;
use crate::patterns::ROCK;
use crate::wave::{MOST_TO_TELL, Wave};

const GAME_SIZE: Size = Size::new(80, 20);

fn sample(drawing: &str) -> Sample {
    Sample::new(&drawing.parse().unwrap()).unwrap()
}

fn noise(size: Size, roles: &[Role], rng: &mut Rng) -> Sample {
    Sample::new(&Map::new(&Grid::from_fn(size, |_| *rng.pick(roles).unwrap()), None)).unwrap()
}

fn level(sample: Sample, size: Size, seed: u64) -> Result<Layout, GenerateError> {
    build(&mut Wfc { sample, ..Wfc::default() }, size, LevelSeed::new(seed, 1))
}

/// Each window that touches a box, with its place in a grid.
fn windows(area: Rect, side: i32, grid: Size, tile: impl Fn(Pos) -> u8) -> BTreeSet<(i32, i32, Vec<u8>)> {
    let window = |corner: Pos| {
        let tiles = Rect::new(corner, Size::new(side, side)).cells().map(&tile).collect();
        (corner.x.rem_euclid(grid.width), corner.y.rem_euclid(grid.height), tiles)
    };
    area.grown(side).cells().map(window).collect()
}

/// Returns whether the collapse is more than rock, which would pass too easily.
#[track_caller]
fn check_windows(sample: &Sample, side: i32, symmetry: Symmetry, size: Size, rng: &mut Rng) -> bool {
    let grid = sample.grid();
    let last = sample.size().rect().max;
    let mut flips = vec![(false, false)];
    if symmetry != Symmetry::None {
        flips.extend([(true, false), (false, true), (true, true)]);
    }
    let mut known = BTreeSet::new();
    for (flip_x, flip_y) in flips {
        let flipped = |pos: Pos| {
            let x = if flip_x { last.x - pos.x } else { pos.x };
            let y = if flip_y { last.y - pos.y } else { pos.y };
            sample.tile(Pos::new(x, y))
        };
        let bounds = sample.size().rect().grown(Sample::LONGEST_GRID);
        known.extend(windows(bounds, side, grid, flipped));
        if symmetry == Symmetry::All && grid.width == grid.height {
            let bounds = Rect { min: bounds.min, max: bounds.max.transposed() };
            known.extend(windows(bounds, side, grid, |pos| flipped(pos.transposed())));
        }
    }
    let area = sample.area_of(&Blueprint::new(size));
    let tiles = collapse(&Patterns::learn(sample, side, symmetry).unwrap(), area, None, rng);
    let made = windows(area, side, grid, |pos| tiles.get(pos - area.min).copied().unwrap_or(0));
    assert_eq!(made.difference(&known).next(), None, "{side}x{side}, {symmetry:?}, {size}");
    made.len() > grid.area()
}

#[test]
fn every_window_of_a_collapse_is_in_the_sample() {
    let mut rng = Rng::new(1, "windows", 0);
    for sample in Sample::names().map(|name| Sample::named(name).unwrap()) {
        for side in PATTERN.range {
            for symmetry in [Symmetry::None, Symmetry::Mirror, Symmetry::All] {
                let is_carved = check_windows(&sample, side, symmetry, GAME_SIZE, &mut rng);
                assert!(is_carved || side > 3);
            }
        }
        assert!(check_windows(&sample, 3, Symmetry::Mirror, Size::new(230, 120), &mut rng));
    }
}

#[test]
fn that_holds_where_choices_are_taken_back_and_blocks_fail() {
    let mut rng = Rng::new(1, "noise", 0);
    let mut carved = 0;
    for side in 8..20 {
        let sample = noise(Size::new(side, side), &[Role::Wall, Role::Floor], &mut rng);
        carved += i32::from(check_windows(&sample, 3, Symmetry::None, Size::new(130, 20), &mut rng));
    }
    assert!(carved >= 6);
}

/// Drops each pattern that no option of some neighbour overlaps, until there is none.
fn narrow_plainly(patterns: &Patterns, options: &mut Grid<Vec<usize>>) {
    let square = Size::new(patterns.side, patterns.side);
    let tile = |cell, pattern, pos| patterns.tables[patterns.place(cell)].tile(pattern, pos);
    loop {
        let before = options.clone();
        for cell in before.size().cells() {
            for step in Direction::ORTHOGONAL.map(Direction::offset) {
                let Some(others) = before.get(cell + step) else { continue };
                let agree = |pattern, other| {
                    let mut overlap = square.cells().filter(|&pos| square.contains(pos - step));
                    overlap.all(|pos| tile(cell, pattern, pos) == tile(cell + step, other, pos - step))
                };
                options[cell].retain(|&pattern| others.iter().any(|&other| agree(pattern, other)));
            }
        }
        if *options == before {
            return;
        }
    }
}

#[test]
fn propagation_and_undoing_agree_with_a_plain_search() {
    let size = Size::new(9, 8);
    let mut contradictions = 0;
    for seed in 0..60 {
        let mut rng = Rng::new(seed, "wave", 0);
        let grid = Size::new(rng.range(1..=2), rng.range(1..=2));
        let sample = noise(Size::new(5, 5), &[Role::Wall, Role::Floor, Role::Floor, Role::Water], &mut rng);
        let symmetry = if seed % 3 == 0 { Symmetry::All } else { Symmetry::None };
        let patterns = Patterns::learn(&sample.on_grid(grid).unwrap(), rng.range(2..=3), symmetry).unwrap();
        let count = |pos| patterns.tables[patterns.place(pos)].tallies.len();
        let options = |wave: &Wave| Grid::from_fn(size, |pos| Vec::from_iter(wave.options(pos)));

        let mut wave = Wave::new(&patterns);
        wave.reset(size.rect(), |_| ROCK).unwrap();
        let is_inside = |pos| size.rect().grown(-1).contains(pos);
        let mut expected =
            Grid::from_fn(size, |pos| if is_inside(pos) { (0..count(pos)).collect() } else { vec![ROCK] });
        narrow_plainly(&patterns, &mut expected);
        assert_eq!(options(&wave), expected, "seed {seed}");
        // Larger sets are narrowed lazily.
        if expected.values().iter().any(|set| set.len() > MOST_TO_TELL as usize) {
            continue;
        }

        for _ in 0..20 {
            let pos = rng.pos_in(size.rect());
            let pattern = *rng.pick(&expected[pos]).unwrap();
            let mut narrowed = expected.clone();
            narrowed[pos] = vec![pattern];
            narrow_plainly(&patterns, &mut narrowed);
            let checkpoint = wave.checkpoint();
            let outcome = wave.choose(pos, pattern);
            assert_eq!(outcome.is_err(), narrowed[pos].is_empty(), "seed {seed}");
            if outcome.is_ok() {
                expected = narrowed;
            } else {
                contradictions += 1;
                wave.undo(checkpoint);
            }
            assert_eq!(options(&wave), expected, "seed {seed}");
        }
    }
    assert!(contradictions > 0);
}

#[test]
fn built_in_samples_fill_the_level_and_need_little_joining() {
    for name in Sample::names() {
        let sample = Sample::named(name).unwrap();
        let patterns = Patterns::learn(&sample, 3, Symmetry::Mirror).unwrap();
        let mut dug = 0;
        for seed in 0..50 {
            let mut rng = Rng::new(seed, "level", 0);
            let mut level = Blueprint::new(GAME_SIZE);
            sample.lay(&collapse(&patterns, sample.area_of(&level), None, &mut rng), &mut level);
            let open = |level: &Blueprint| GAME_SIZE.cells().filter(|&pos| level.is_open(pos)).count();
            let collapsed = open(&level);
            assert!(collapsed * 3 > GAME_SIZE.area(), "{name}\n{level}");
            joining::join(&mut level, Role::Door, &mut rng);
            dug += open(&level) - collapsed;
            for door in GAME_SIZE.cells().filter(|&pos| level.get(pos) == Role::Door) {
                let [north, east, south, west] = Direction::ORTHOGONAL.map(|side| level.is_open(door + side));
                assert!(north == south && east == west && north != east, "{name} at {door}\n{level}");
            }
        }
        assert!(dug < 50 * 12, "{name} has {dug} cells dug");
    }
}

#[test]
fn a_sample_smaller_than_a_pattern_or_without_walls_gives_a_level() {
    for drawing in ["..\n..", ".....\n.....\n.....", "#..#..\n..#..#\n.#..#."] {
        level(sample(drawing), GAME_SIZE, 1).unwrap();
    }
}

#[test]
fn a_level_smaller_than_the_grid_does_without_it() {
    let hall = Map::new(&Grid::new(Size::new(31, 31), Role::Floor), None);
    level(Sample::new(&hall).unwrap().on_grid(Size::new(16, 16)).unwrap(), Blueprint::SMALLEST, 1).unwrap();
}

#[test]
fn a_hopeless_sample_is_refused_with_the_cause() {
    let filled = |side, role| Sample::new(&Map::new(&Grid::new(Size::new(side, side), role), None));
    assert_eq!(filled(9, Role::Wall), Err(SampleError::Solid));
    assert_eq!(filled(1, Role::Floor), Err(SampleError::Solid));
    assert_eq!(filled(513, Role::Floor), Err(SampleError::TooLarge(Size::new(513, 513))));
    for grid in [Size::new(0, 1), Size::new(1, 17)] {
        assert_eq!(Sample::default().on_grid(grid), Err(SampleError::Grid(grid)));
    }

    let refusal = |sample, size| level(sample, size, 1).unwrap_err().to_string();
    let mut rng = Rng::new(1, "noise", 0);
    let roles = [Role::Wall, Role::Floor, Role::Water];
    assert!(refusal(sample(".#.#\n#.#.\n.#.#"), GAME_SIZE).contains("nearly solid"));
    assert!(refusal(noise(Size::new(99, 99), &roles, &mut rng), GAME_SIZE).contains("8192 different patterns of 3x3"));
    assert!(refusal(noise(Size::new(20, 20), &roles, &mut rng), Size::new(999, 999)).contains("too large"));
}

#[test]
fn a_sample_too_small_to_continue_gives_no_empty_hall() {
    let two_rooms = "\
###############
#.....#.......#
#.~~..+...~~..#
#.~~..#...~~..#
#.....#.......#
###############";
    for seed in 1..=10 {
        let level = level(sample(two_rooms), GAME_SIZE, seed).unwrap();
        let is_feature = |pos| matches!(level.roles[pos], Role::Wall | Role::Water);
        assert!(GAME_SIZE.rect().grown(-1).cells().any(is_feature), "{level}");
    }
}

#[test]
fn a_samples_stairs_are_floor() {
    assert_eq!(sample("#<.>#"), sample("#...#"));
}
