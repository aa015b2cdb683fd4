use super::*;
use crate::generate::Request;

fn town_and_cellar() -> Vec<Floor<Dungeon<Role, Smoke>>> {
    let town = Dungeon::from_rows([".<>"], |_, symbol| Role::from_symbol(symbol)).unwrap();
    let borderless = Request { border: false, ..Request::default() };
    vec![Floor::ReadyMade(town), Floor::generated(Corridor, Size::new(12, 2), borderless)]
}

#[test]
fn each_floor_of_a_list_is_made_in_its_own_way() {
    let mut universe = universe(town_and_cellar());
    assert_eq!(universe.player(), Player { level: LevelId::main(1), pos: Pos::new(1, 0) });
    assert_eq!(universe.take_stairs(), Ok(false));

    universe.move_player(Pos::new(2, 0));
    assert_eq!(universe.take_stairs(), Ok(true));
    assert_eq!(universe.level().dungeon.size(), Size::new(12, 2));
    assert_eq!(universe.level().dungeon.tile(Pos::ZERO), Some(Role::Floor));

    universe.move_player(cell(9));
    assert_eq!(universe.take_stairs(), Ok(false));
    universe.move_player(cell(1));
    assert_eq!(universe.take_stairs(), Ok(true));
    assert_eq!(universe.player(), Player { level: LevelId::main(1), pos: Pos::new(2, 0) });
}

#[test]
fn a_list_has_no_floor_beyond_its_ends() {
    let mut universe = universe(town_and_cellar());
    for depth in [0, 3] {
        let error = universe.level_at(LevelId::main(depth)).unwrap_err();
        assert_eq!(error.to_string(), format!("there is no floor {depth} in branch 0"));
    }
    assert!(Universe::<Coins>::new(Box::new(Vec::<Floor>::new()), Box::new(Line), 1).is_err());
}
