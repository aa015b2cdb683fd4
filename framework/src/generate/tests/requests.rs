//! Levels with no border, no stairs or sealed parts, and rejected ones.

use super::*;

#[test]
fn every_tool_works_up_to_the_edge_of_a_level_without_a_border() {
    let request = Request { border: false, ..Request::default() };
    let mut open_on_edge = 0;
    for seed in 0..300 {
        let mut generator = Carver(|level: &mut Blueprint, rng: &mut Rng| {
            level.noise(35, rng);
            level.cellular_step(|wall, around| around + u8::from(wall) >= 6);
            level.fill_pockets(3);
            level.dig([Pos::ZERO, level.interior().max]);
            level.join_regions(Tunnel::Winding, rng);
            level.add_loops(50, 6, rng);
            level.add_patch(Pos::ZERO, 30, Role::Grass, rng);
            Decor::default().furnish_anywhere(level, rng);
        });
        let size = Size::new(rng(seed).range(2..=30), seed as i32 % 15 + 1);
        let level = request.build(&mut generator, size, LevelSeed::new(seed, 1)).unwrap();
        open_on_edge += size.rect().edge().filter(|&pos| level.is_walkable(pos)).count();

        // Within a border it is still one region, so no step went round from one side to the other.
        let role = |pos| level.roles.get(pos - Pos::new(1, 1)).copied().unwrap_or(Role::Wall);
        let bordered = Blueprint::from(Grid::from_fn(size.rect().grown(1).size(), role));
        assert_eq!(bordered.regions().len(), 1, "\n{level}");
    }
    assert!(open_on_edge > 3000, "{open_on_edge}");
}

#[test]
fn sealed_parts_are_kept_if_asked_but_the_way_down_is_never_in_one() {
    let request = Request { connected: false, stairs: false, ..Request::default() };
    let ends = |picture| request.finish(drawn(picture), &mut rng(1)).map(|level| [level.up.x, level.down.x]);
    assert_eq!(ends("..#....#.A."), Ok([7, 4]));
    assert_eq!(ends(">.#...."), Ok([2, 1]));
    assert_eq!(ends("<.#.>"), Err(GenerateError::Disconnected(Pos::new(5, 1))));
    let level = request.finish(drawn("<>#."), &mut rng(1)).unwrap();
    assert_eq!(level.to_string(), "######\n#..#.#\n######\n");
}

#[test]
fn a_bottom_floor_has_only_the_way_up() {
    let request = Request { down_stairs: false, ..Request::default() };
    let level = request.finish(drawn("<.>"), &mut rng(1)).unwrap();
    assert_eq!(level.to_string(), "#####\n#<..#\n#####\n");
}

#[test]
fn a_rejected_level_is_followed_by_others_until_the_tries_run_out() {
    let size = Size::new(40, 15);
    let seed = LevelSeed::new(3, 1);
    let offered = || {
        let mut levels = Vec::new();
        let outcome = Request { tries: 5, ..Request::default() }.build_until(&mut Rooms::default(), size, seed, |it| {
            levels.push(it.clone());
            false
        });
        assert_eq!(outcome, Err(GenerateError::Rejected { tries: 5 }));
        levels
    };
    let levels = offered();
    assert_eq!(levels, offered());
    assert_eq!(build(&mut Rooms::default(), size, seed).as_ref(), Ok(&levels[0]));
    assert!(levels.len() == 5 && levels.windows(2).all(|pair| pair[0] != pair[1]));
    let third = Request::default().build_until(&mut Rooms::default(), size, seed, |level| *level == levels[2]);
    assert_eq!(third.as_ref(), Ok(&levels[2]));
}
