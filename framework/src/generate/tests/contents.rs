//! Marks, rooms and terrain.

use super::*;

fn boxed(left: i32, top: i32, right: i32, bottom: i32) -> Rect {
    Rect::spanning(Pos::new(left, top), Pos::new(right, bottom))
}

#[test]
fn terrain_is_judged_by_the_truth_and_shown_to_other_games_by_its_fallback() {
    assert_eq!(finish(drawn("<.=.>")), Err(GenerateError::Disconnected(Pos::new(4, 1))));

    let mut level = drawn("=#<==.>");
    level.join_regions(Tunnel::Straight, &mut rng(1));
    level.paint([Pos::new(7, 1)], &LAVA);
    let level = finish(level).unwrap();
    assert_eq!(level.to_string().lines().nth(1), Some("#=#<..>=#"));
    let [sealed, lava] = [1, 7].map(|x| Pos::new(x, 1));
    assert_eq!([level.roles[sealed], level.roles[lava]], [Role::Wall, Role::Water]);
    assert!(level.terrain(lava) == Some(&LAVA) && !level.is_walkable(lava) && !level.blocks_sight(sealed));
    assert_eq!(finish(level.clone().into()), Ok(level));
}

#[test]
fn furnishing_and_pruning_leave_marks_and_terrain_alone() {
    const MOSS: Terrain = Terrain::new("moss", ',', Role::Floor);
    for seed in 0..100 {
        let mut level = speckled(seed);
        let mut rng = rng(seed);
        let marked: Vec<_> = (0..9).map(|_| rng.pos_in(level.interior())).collect();
        for &pos in &marked {
            level.set(pos, Role::Floor);
            level.mark(pos, "altar", 0);
        }
        level.fill_pockets(20);
        level.prune_dead_ends();
        let moss: Vec<_> = level.interior().cells().filter(|&pos| pos.x > 20 && level.is_open(pos)).collect();
        level.paint(moss.iter().copied(), &MOSS);
        level.add_pillars(level.interior().cells());
        Decor { doors: 100, pillars: 100, vaults: 100, water: 100, grass: 100 }.furnish_anywhere(&mut level, &mut rng);
        assert!(marked.iter().chain(&moss).all(|&pos| level.get(pos) == Role::Floor), "\n{level}");
        assert!(moss.iter().all(|&pos| level.terrain(pos) == Some(&MOSS)), "\n{level}");
    }
}

#[test]
fn rooms_are_linked_where_a_walk_joins_them() {
    let mut level = drawn(
        "<.#..#..#..
         .....#.....
         ..#.......>",
    );
    let west = level.add_room(boxed(-5, 1, 2, 3));
    level.add_room(Room::from_iter([boxed(4, 1, 5, 3), boxed(4, 3, 6, 3)]));
    level.add_room(Room::from_iter(boxed(7, 1, 8, 3).cells()).tagged("crypt"));
    let east = level.add_room(boxed(10, 1, 11, 3));
    level.add_room(boxed(11, 1, 11, 1));
    level.add_link(west, east);
    level.mark(Pos::new(10, 1), Mark::TRAP, 0);
    let level = finish(level).unwrap();
    assert_eq!(level.links(), [vec![1, 3], vec![0, 2], vec![1, 3], vec![0, 2, 4], vec![3]]);
    assert_eq!([3, 6, 11].map(|x| level.room_at(Pos::new(x, 3))), [None, Some(1), Some(3)]);
    assert_eq!(level.free_cells(east), [[10, 2], [11, 2], [10, 3]].map(Pos::from));
    assert!(level.rooms[2].has_tag("crypt"));
}

#[test]
fn a_room_has_its_cells_in_whatever_order_they_come() {
    for seed in 0..50 {
        let mut rng = rng(seed);
        let mut cells: Vec<_> = (0..40).map(|_| rng.pos_in(boxed(0, 0, 9, 3))).collect();
        let room = Room::from_iter(cells.iter().copied());
        cells.sort();
        cells.dedup();
        assert_eq!(room.cells(), cells);
        assert_eq!(room, Room::from_iter(cells));
    }
}

#[test]
fn what_breaks_a_rule_is_named() {
    const HERE: Pos = Pos::new(2, 2);
    let refusal = |change: fn(&mut Blueprint), reason: &str| {
        let mut level = drawn("<..> ....");
        change(&mut level);
        let error = finish(level).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    };
    refusal(|level| level.mark(Pos::new(9, -1), "altar", 0), "the mark `altar` at 9,-1 is off the level");
    refusal(|level| level.mark(HERE, "\x1b[m", 0), r#""\u{1b}[m" cannot name a kind of mark"#);
    refusal(|level| (0..1025).for_each(|key| level.mark(HERE, Mark::LOCK, key)), "more than 1024 locks");
    refusal(|level| _ = level.add_room(boxed(50, 50, i32::MAX, 60)), "room 0 has no cell");
    refusal(|level| _ = level.add_room(Room::from(level.interior()).tagged("")), "cannot name a tag");
    refusal(|level| _ = level.add_room(Room::from_iter([level.interior(); 999])), "64 times over");
    refusal(|level| level.add_link(0, 3), "there is no room 3");
    refusal(|level| level.paint([HERE], &Terrain::new("mist", '*', Role::Wall).walkable(true)), "fall back to wall");
    refusal(|level| level.paint([HERE], &Terrain::new("pit", '*', Role::StairsDown)), "fall back to stairs");
    refusal(|level| level.paint([HERE], &Terrain::new("sea", '~', Role::Water)), "cannot have the symbol '~'");
    refusal(|level| [LAVA, LAVA.walkable(true)].iter().for_each(|it| level.paint([HERE], it)), "called `lava`");
    refusal(
        |level| ('ÿ'..'ɏ').for_each(|symbol| level.paint([HERE], &Terrain { symbol, ..LAVA })),
        "more than 64 kinds of terrain",
    );
}
