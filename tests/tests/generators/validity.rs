//! Every generator gives a valid level for any seed, size and parameters. `DELVE_SEEDS=10000` tries more seeds.

use delve_framework::Rng;
use delve_framework::generate::{Blueprint, GenerateError, Layout, Role};
use delve_framework::grid::{Pos, Rect, Size};
use delve_framework::plugin::{Param, ParamKind};
use rayon::prelude::*;

use crate::{GAME_SIZE, generators, maker};

fn seeds() -> u64 {
    std::env::var("DELVE_SEEDS").map_or(300, |count| count.parse().expect("DELVE_SEEDS is a number"))
}

fn count(level: &Layout, role: Role) -> usize {
    level.roles.values().iter().filter(|&&cell| cell == role).count()
}

/// Checks a level with none of the host's code.
#[track_caller]
fn valid(made: Result<Layout, GenerateError>, size: Size, case: &str) -> Layout {
    let level = made.unwrap_or_else(|error| panic!("{case} at {size}: {error}"));
    assert_eq!(level.roles.size(), size, "{case}");
    assert!(size.rect().edge().all(|pos| level.roles[pos] == Role::Wall), "{case}\n{level}");
    assert_eq!((count(&level, Role::StairsUp), count(&level, Role::StairsDown)), (1, 1), "{case}\n{level}");
    let mut left = level.roles.clone();
    let mut stack = vec![level.up];
    while let Some(pos) = stack.pop() {
        if std::mem::replace(&mut left[pos], Role::Wall).is_open() {
            stack.extend(pos.orthogonal_neighbours());
        }
    }
    assert!(left.values().iter().all(|role| !role.is_open()), "{case}\n{level}");
    level
}

#[test]
fn every_seed_gives_a_valid_level_with_room_to_play() {
    generators().par_iter().for_each(|plugin| {
        let mut make = maker(&plugin.name);
        for seed in 0..seeds() {
            let case = format!("{} with seed {seed}", plugin.name);
            let level = valid(make(GAME_SIZE, seed, seed as u32 % 12 + 1), GAME_SIZE, &case);
            assert!(count(&level, Role::Wall) < GAME_SIZE.area() * 9 / 10, "{case}\n{level}");
        }
    });
}

/// A parameter at one of its extremes, or else anywhere in its range.
fn setting(param: &Param, rng: &mut Rng) -> String {
    let value = match &param.kind {
        ParamKind::Int(range) => {
            [*range.start(), *range.end(), rng.range(range.clone())][rng.below(3) as usize].to_string()
        }
        ParamKind::Choice(words) => rng.pick(words).unwrap().clone(),
        _ => param.default.clone(),
    };
    format!("{}={value}", param.name)
}

#[test]
fn any_parameters_give_a_valid_level_at_any_size() {
    generators().par_iter().for_each(|plugin| {
        for seed in 0..seeds() {
            let mut rng = Rng::new(seed, "case", 0);
            let settings: Vec<_> = plugin.params.iter().map(|param| setting(param, &mut rng)).collect();
            let spec = format!("{}:{}", plugin.name, settings.join(","));
            let mut side = |least| least + [0, 1, rng.range(0..=12), rng.range(0..=90)][rng.below(4) as usize];
            let size = Size::new(side(Blueprint::SMALLEST.width), side(Blueprint::SMALLEST.height));
            valid(maker(&spec)(size, seed, 1), size, &format!("{spec} with seed {seed}"));
        }
    });
}

#[test]
fn long_and_large_levels_are_filled_from_end_to_end() {
    generators().par_iter().for_each(|plugin| {
        for size in [Size::new(4096, 10), Size::new(20, 4096), Size::new(301, 200)] {
            let level = valid(maker(&plugin.name)(size, 1, 1), size, &plugin.name);
            let quarter = Size::new(size.width / 2, size.height / 2);
            for corner in Size::new(2, 2).cells().map(|at| Pos::new(at.x * quarter.width, at.y * quarter.height)) {
                let open = Rect::new(corner, quarter).cells().filter(|&pos| level.roles[pos].is_open()).count();
                assert!(open * 20 > quarter.area(), "{} leaves the quarter at {corner} of {size} bare", plugin.name);
            }
        }
    });
}

#[test]
fn a_size_that_cannot_be_filled_is_named() {
    for plugin in generators() {
        for size in [Size::new(19, 10), Size::new(20, 9), Size::new(1, 1)] {
            let error = maker(&plugin.name)(size, 1, 1).unwrap_err();
            assert_eq!(error.to_string(), format!("a level of {size} is too small; the least is 20x10"));
        }
    }
}

#[test]
fn levels_are_furnished_unless_the_parameters_say_not() {
    for plugin in generators().iter().filter(|plugin| plugin.params.iter().any(|param| param.name == "doors")) {
        let furniture = |spec: &str| {
            let mut make = maker(spec);
            let levels: Vec<_> = (0..20).map(|seed| make(GAME_SIZE, seed, 1).unwrap()).collect();
            [Role::Door, Role::Water, Role::Grass]
                .map(|role| levels.iter().filter(|level| count(level, role) > 0).count())
        };
        let [doors, water, grass] = furniture(&plugin.name);
        let is_natural = ["caves", "walk"].contains(&&*plugin.name);
        assert!((doors >= 18 || is_natural) && water >= 8 && grass >= 8, "{}: {doors} {water} {grass}", plugin.name);
        let own = match &*plugin.name {
            "accretion" => ",lakes=0",
            "cyclic" => ",locks=0",
            _ => "",
        };
        assert_eq!(furniture(&format!("{}:doors=0,vaults=0,water=0,grass=0{own}", plugin.name)), [0; 3]);
    }
}

#[test]
fn every_parameter_changes_something() {
    for plugin in generators() {
        for param in &plugin.params {
            let ParamKind::Int(range) = &param.kind else { continue };
            let [mut low, mut high] =
                [range.start(), range.end()].map(|value| maker(&format!("{}:{}={value}", plugin.name, param.name)));
            let differs = (0..50).any(|seed| low(GAME_SIZE, seed, 3) != high(GAME_SIZE, seed, 3));
            assert!(differs, "`{}` of `{}` does nothing", param.name, plugin.name);
        }
    }
}

#[test]
fn an_unbraided_maze_is_a_tree_and_a_fully_braided_one_has_no_dead_end() {
    for seed in 0..20 {
        let tree = Blueprint::from(maker("maze:braid=0,rooms=0")(GAME_SIZE, seed, 1).unwrap().roles);
        let open: Vec<_> = GAME_SIZE.cells().filter(|&pos| tree.is_open(pos)).collect();
        let sides =
            open.iter().flat_map(|pos| pos.orthogonal_neighbours()).filter(|&pos| tree.is_open(pos)).count() / 2;
        assert_eq!((open.len(), sides), (2 * 39 * 9 - 1, 2 * 39 * 9 - 2));
        let braided = Blueprint::from(maker("maze:braid=100,vaults=0")(GAME_SIZE, seed, 1).unwrap().roles);
        assert_eq!(braided.dead_ends(), [], "\n{braided}");
    }
}

#[test]
fn mixed_changes_style_with_depth() {
    let mut mixed = maker("mixed:top=maze,middle=(caves:fill=45,steps=4),floors=2");
    let styles = [(1, "maze"), (2, "maze"), (3, "caves:fill=45,steps=4"), (5, "caves"), (u32::MAX, "caves")];
    for (depth, style) in styles {
        assert_eq!(mixed(GAME_SIZE, 1, depth), maker(style)(GAME_SIZE, 1, depth), "depth {depth}");
    }
}
