use super::*;

const FIRST: LevelId = LevelId::main(1);
const SECOND: LevelId = LevelId::main(2);

#[test]
fn a_level_made_ahead_is_the_one_that_arrival_would_make() {
    let mut ahead = universe(Fresh(floors()));
    let mut plain = universe(Fresh(floors()));
    for level in [SECOND, FIRST, SECOND, FIRST] {
        assert!(ahead.existing_level(level).is_none());
        let coins = ahead.level_at(level).unwrap().contents.0;
        ahead.teleport(level, cell(4)).unwrap();
        plain.teleport(level, cell(4)).unwrap();
        assert_eq!(coins, plain.level().contents.0);
    }
}

#[test]
fn a_change_to_a_fresh_level_lasts_until_the_player_has_left_it() {
    let mut universe = universe(Fresh(Linear { floors: 4, ..floors() }));
    universe.level_at(SECOND).unwrap().dungeon.set_tile(cell(3), Role::Door);
    universe.teleport(LevelId::main(4), cell(1)).unwrap();
    assert_eq!(universe.level_ids(), [LevelId::main(4), SECOND]);
    universe.teleport(SECOND, cell(2)).unwrap();
    universe.look(Range::UNLIMITED);
    assert_eq!(known(&universe), "#<.+???????");
    universe.teleport(FIRST, cell(1)).unwrap();
    assert_eq!(universe.level_ids(), [FIRST]);
}

#[test]
fn a_change_to_a_level_left_behind_reaches_its_sight_but_not_memory_or_an_earlier_snapshot() {
    let mut universe = universe(floors());
    universe.look(Range::UNLIMITED);
    universe.teleport(SECOND, cell(1)).unwrap();
    let earlier = universe.snapshot().clone();
    let (level, vision) = universe.level_and_vision_at(FIRST).unwrap();
    level.dungeon.set_tile(cell(3), Role::Door);
    assert!(!vision.sees(level.dungeon.sight_map(), cell(1), cell(9), Range::UNLIMITED));
    assert!(universe.sees(cell(1), cell(9), Range::UNLIMITED));
    let level = universe.existing_level(FIRST).unwrap();
    assert_eq!(level.dungeon.tile(cell(3)), Some(Role::Door));
    assert_eq!(level.remembered(cell(3)).unwrap().tile, Role::Floor);
    assert!(earlier.levels().all(|(_, level)| level.dungeon.tile(cell(3)) == Some(Role::Floor)));
}

#[test]
fn the_players_level_is_one_of_any() {
    let mut universe = universe(floors());
    universe.level_at(FIRST).unwrap().contents = Coins(7);
    assert_eq!(universe.level().contents.0, 7);
    assert_eq!(universe.existing_level(FIRST).unwrap().contents.0, 7);
    assert_eq!(universe.level_ids(), [FIRST]);
}

#[test]
fn a_level_or_cell_that_cannot_be_had_changes_nothing() {
    let mut universe = universe(floors());
    let start = universe.player();
    assert_eq!(universe.level_at(LevelId::main(3)).unwrap_err(), GenerateError::Solid);
    for level in [FIRST, SECOND] {
        let error = universe.teleport(level, cell(11)).unwrap_err();
        assert_eq!(error.to_string(), "the player's cell, 11,1, is outside a level of 11x3");
    }
    assert_eq!(universe.player(), start);
    assert_eq!(universe.level_ids(), [FIRST]);
}

#[test]
fn a_floor_that_the_structure_lacks_is_not_made() {
    let below_the_last = LevelId::main(floors().floors + 1);
    let mut universe = universe(Fresh(floors()));
    for id in [LevelId::main(0), below_the_last] {
        let refusal = universe.level_at(id).unwrap_err().to_string();
        assert_eq!(refusal, format!("there is no floor {} in branch 0", id.depth));
        assert!(universe.teleport(id, cell(1)).is_err());
        assert!(universe.existing_level(id).is_none());
    }
}
