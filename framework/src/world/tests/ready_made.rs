use super::*;
use crate::grid::{Grid, SizeError};

fn try_drawing(rows: &[&str]) -> Result<Dungeon<Role, Smoke>, GenerateError> {
    Dungeon::from_rows(rows.iter().copied(), |_, symbol| Role::from_symbol(symbol))
}

fn drawing(rows: &[&str]) -> Dungeon<Role, Smoke> {
    try_drawing(rows).unwrap()
}

#[test]
fn a_town_persists_above_fresh_floors() {
    let town = Level::new(drawing(&["~~~~", "..>."]), Coins(7));
    let mut universe = universe(FirstLevel { level: town, start: cell(2), rest: Fresh(floors()) });
    universe.level_mut().contents.0 += 1;
    assert!(universe.take_stairs().unwrap());
    assert_eq!(universe.level().dungeon.size(), floors().size);
    assert!(universe.take_stairs().unwrap());
    universe.look(Range::UNLIMITED);
    assert_eq!(known(&universe), "..>.???????");
    assert_eq!(universe.level().contents.0, 8);
    assert_eq!(universe.level_ids(), [LevelId::main(1)]);
}

#[test]
fn a_bare_dungeon_is_populated_from_the_seed_of_its_place() {
    let second = LevelId::main(2);
    let mut generated = universe(floors());
    let mut given = universe(FirstLevel { level: drawing(&["."]), start: Pos::ZERO, rest: () });
    assert!(given.insert_level(second, drawing(&["."])).unwrap().is_none());
    for id in given.level_ids() {
        assert_eq!(given.level_at(id).unwrap().contents.0, generated.level_at(id).unwrap().contents.0);
    }
    let error = given.level_at(LevelId::main(3)).unwrap_err();
    assert_eq!(error.to_string(), "the level at depth 3 is not ready-made, and the structure has no generator");
}

#[test]
fn a_structure_supplies_levels_and_the_start() {
    const START: Player = Player { level: LevelId { branch: 2, depth: 0 }, pos: Pos::new(1, 0) };
    struct Fields;
    impl DungeonStructure<Level<Coins>> for Fields {
        fn ready_made(&mut self, seed: LevelSeed) -> Result<Option<Level<Coins>>, GenerateError> {
            Ok(Some(Level::new(drawing(&[".."]), Coins(seed.visit.into()))))
        }
        fn start(&self) -> Option<Player> {
            Some(START)
        }
    }
    let mut universe = universe(Fresh(Fields));
    assert_eq!(universe.player(), START);
    universe.teleport(LevelId::main(1), Pos::ZERO).unwrap();
    assert_eq!(universe.level_at(START.level).unwrap().contents.0, 1);
}

#[test]
fn a_start_outside_the_first_level_is_refused() {
    let first = FirstLevel { level: drawing(&["."]), start: cell(0), rest: () };
    assert!(Universe::<Coins>::new(Box::new(first), Box::new(Line), 1).is_err());
}

#[test]
fn the_players_level_is_replaced_only_by_one_that_has_their_cell() {
    let here = LevelId::main(1);
    let mut universe = universe(floors());
    universe.look(Range::UNLIMITED);
    assert!(universe.insert_level(here, drawing(&["."])).is_err());
    assert_eq!(known(&universe), "#<.......>#");
    let old = universe.insert_level(here, drawing(&["..", "~~"])).unwrap().unwrap();
    assert_eq!(old.dungeon.size(), floors().size);
    assert_eq!(known(&universe), "???????????");
    assert_eq!(universe.perception().view.count(), 0);
}

#[test]
fn a_dungeon_of_another_size_is_remembered_afresh_and_can_be_saved() {
    let mut universe = universe(FirstLevel { level: drawing(&["."]), start: Pos::ZERO, rest: () });
    universe.level_mut().dungeon = drawing(&["...", "~~~"]);
    #[cfg(feature = "serde")]
    reloaded(&universe);
    universe.look(Range::UNLIMITED);
    assert_eq!(known(&universe), "~~~????????");
}

#[test]
fn a_bad_drawing_is_refused_with_the_place() {
    let error = |rows| try_drawing(rows).unwrap_err().to_string();
    assert_eq!(error(&["..", "."]), "row 1 has 1 cells, but row 0 has 2");
    assert_eq!(error(&["..", ".é"]), "the 'é' at 1,1 stands for no tile");
    assert_eq!(error(&[">>"]), "the '>' at 1,0 is the level's second; add further stairs with `place_stairs`");
    assert_eq!(try_drawing(&[]).unwrap_err(), SizeError::Empty.into());
    let size_error = |size| Dungeon::<_, ()>::new(Grid::new(size, Role::Floor)).unwrap_err();
    assert_eq!(size_error(Size::new(0, 3)), SizeError::Empty);
    assert_eq!(size_error(Size::new(4097, 1)), SizeError::TooLarge(4097, 1));
}

#[cfg(feature = "serde")]
fn reloaded(universe: &Universe<Coins>) -> Universe<Coins> {
    let saved = serde_json::to_string(universe.snapshot()).unwrap();
    Universe::restore(Box::new(()), Box::new(Line), serde_json::from_str(&saved).unwrap()).unwrap()
}

#[cfg(all(feature = "serde", feature = "interface"))]
#[test]
fn a_level_without_a_border_is_seen_saved_and_drawn_from_every_cell() {
    use crate::display::{Color, Glyph, Interface, MemoryDisplay};

    for rows in [&["~"][..], &["~.."], &["~", ".", "."], &["~..", "..~", "~.~"]] {
        let level = drawing(rows);
        for start in level.size().cells() {
            let mut universe = universe(FirstLevel { level: level.clone(), start, rest: () });
            universe.look(Range::circle(5));
            assert_eq!(universe.perception().view.count(), level.size().area());
            let universe = reloaded(&universe);
            let known = universe.perception();
            let display = MemoryDisplay::new(Size::new(7, 7));
            let paint = |frame: &mut crate::display::Frame| {
                let map = Viewport::following(known.player, known.size(), frame.size().rect());
                map.draw(frame, known, |_, cell, _| Glyph::new(cell.tile.symbol(), Color::Default));
            };
            Interface::new(Box::new(display.clone())).draw(paint).unwrap();
            assert_eq!(Vec::from_iter(display.text().split_whitespace()), rows);
        }
    }
}
