//! Stairs and validation among locks.

use super::*;

/// What can be reached, by sweeping the level until nothing is new.
fn reachable(level: &Blueprint, start: Pos) -> Vec<Pos> {
    let mut reached = vec![start];
    loop {
        let has_key = |value| {
            level.marks().iter().any(|key| key.kind == Mark::KEY && key.value == value && reached.contains(&key.at))
        };
        let is_shut = |pos| level.marks().iter().any(|it| it.kind == Mark::LOCK && it.at == pos && !has_key(it.value));
        let is_new = |&pos: &Pos| level.is_open(pos) && !reached.contains(&pos) && !is_shut(pos);
        match reached.iter().flat_map(|pos| pos.orthogonal_neighbours()).find(is_new) {
            Some(next) => reached.push(next),
            None => return reached,
        }
    }
}

#[test]
fn missing_stairs_go_before_the_keys_and_behind_the_locks() {
    let stairs = |picture| finish(drawn(picture)).map(|level| (level.up.x, level.down.x));
    assert_eq!(stairs("..B.bA..a"), Ok((8, 1)));
    assert_eq!(stairs(">A.a.."), Ok((6, 1)));
    assert_eq!(stairs("a.<..A.A"), Ok((3, 7)));
}

#[test]
fn a_lock_whose_key_is_out_of_reach_is_named() {
    let refusal = |picture| finish(drawn(picture)).unwrap_err().to_string();
    assert_eq!(refusal("<.Aa>"), "the lock at 3,1 cannot be opened: no key 1 can be reached before it");
    assert_eq!(finish(drawn("bA<Ba.")), Err(GenerateError::Locked { at: Pos::new(2, 1), value: 1 }));
    assert_eq!(finish(drawn(".#<aA.")), Err(GenerateError::Disconnected(Pos::new(1, 1))));

    let mut level = drawn("<aA>");
    level.set(Pos::new(3, 1), Role::Floor);
    assert!(finish(level).unwrap_err().to_string().contains("the lock at 3,1 is on a cell that is not a door"));
    let mut level = drawn("a<A>");
    level.paint([Pos::new(1, 1)], &LAVA);
    assert!(finish(level).unwrap_err().to_string().contains("the key at 1,1 is on a cell that cannot be walked"));
}

#[test]
fn a_level_is_accepted_exactly_if_some_start_solves_it() {
    let mut accepted = 0;
    for seed in 0..1500 {
        let mut rng = rng(seed);
        let symbols: Vec<_> = "......##=abAABB".chars().collect();
        let mut row = || String::from_iter((0..5).map(|_| rng.pick(&symbols).unwrap()));
        let level = drawn(&[row(), row()].join(" "));
        let open = level.size().cells().filter(|&pos| level.is_open(pos)).count();
        let is_free = |&pos: &Pos| level.is_open(pos) && level.marks().iter().all(|mark| mark.at != pos);
        let free: Vec<_> = level.size().cells().filter(is_free).collect();
        let solves = |&start: &Pos| reachable(&level, start).len() == open;
        match finish(level.clone()) {
            Ok(Layout { up, down, roles, .. }) => {
                assert!(up != down && is_free(&up) && is_free(&down) && solves(&up), "seed {seed}");
                assert_eq!(Blueprint::from(roles).regions().len(), 1, "the fallbacks of seed {seed}");
                accepted += 1;
            }
            Err(error) => assert!(free.len() < 2 || !free.iter().any(solves), "seed {seed}: {error}"),
        }
    }
    assert!((100..1400).contains(&accepted), "{accepted}");
}
