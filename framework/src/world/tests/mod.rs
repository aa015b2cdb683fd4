mod floors;
mod generated;
mod observers;
mod other_levels;
mod ready_made;

use super::*;
use crate::Rng;
use crate::fault::Fault;
use crate::generate::{Blueprint, DungeonGenerator, GenerateError, LevelSeed, Role};
use crate::grid::{Pos, Size};
use crate::los::{Line, LosAlgorithm, Range, Sight};

/// `#<.......>#`, on every floor but the third, which fails.
struct Corridor;

impl DungeonGenerator for Corridor {
    fn generate(&mut self, level: &mut Blueprint, depth: u32, _: &mut Rng) -> Result<(), GenerateError> {
        level.fill(level.interior().cells(), Role::Floor);
        level.set(cell(1), Role::StairsUp);
        level.set(cell(9), Role::StairsDown);
        if depth == 3 { Err(GenerateError::Solid) } else { Ok(()) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Smoke(u8);

impl Field for Smoke {
    fn opacity(self) -> u8 {
        self.0
    }
}

#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Coins(u32);

impl Contents for Coins {
    type Tile = Role;
    type Field = Smoke;
    fn populate(_: &mut Dungeon<Role, Smoke>, seed: LevelSeed) -> Self {
        Self(seed.rng("coins").next_u32())
    }
}

fn cell(x: i32) -> Pos {
    Pos::new(x, 1)
}

fn floors() -> Linear {
    Linear { generator: Box::new(Corridor), size: Size::new(11, 3), floors: 3 }
}

fn universe<L: IntoLevel<Coins> + 'static>(structure: impl DungeonStructure<L> + 'static) -> Universe<Coins> {
    Universe::new(Box::new(structure), Box::new(Line), 1).unwrap()
}

/// The corridor as the player knows it: `*` is smoke, `?` unknown.
fn known(universe: &Universe<Coins>) -> String {
    let symbol = |cell: DungeonCell<Role, Smoke>| if cell.fields.is_empty() { cell.tile.symbol() } else { '*' };
    (0..11).map(|x| universe.perception().cell(cell(x)).map_or('?', symbol)).collect()
}

fn go_down_and_up(universe: &mut Universe<Coins>) {
    universe.move_player(cell(9));
    assert!(universe.take_stairs().unwrap());
    assert_eq!(universe.player(), Player { level: LevelId::main(2), pos: cell(1) });
    assert!(universe.take_stairs().unwrap());
    assert_eq!(universe.player(), Player { level: LevelId::main(1), pos: cell(9) });
}

/// It compiles only if this holds for every game.
fn _a_universe_is_send_and_sync<C: Contents<Tile: Send + Sync, Field: Send + Sync> + Send + Sync>(
    universe: &Universe<C>,
) -> &(impl Send + Sync) {
    universe
}

#[test]
fn fields_add_up_and_are_remembered_as_last_seen() {
    let mut universe = universe(floors());
    let mut look_after = |x, smoke: &[Smoke]| {
        universe.level_mut().dungeon.edit_fields(cell(x), |fields| *fields = smoke.to_vec());
        universe.look(Range::UNLIMITED);
        known(&universe)
    };
    assert_eq!(look_after(6, &[Smoke(200), Smoke(200)]), "#<....*????");
    assert_eq!(look_after(3, &[Smoke(255)]), "#<.*..*????");
    assert_eq!(look_after(6, &[]), "#<.*..*????");
    assert_eq!(look_after(3, &[Smoke(200)]), "#<.*.....>#");
}

#[test]
fn darkness_hides_and_a_map_tells_only_of_tiles() {
    let mut universe = universe(floors());
    universe.level_mut().dungeon.edit_fields(cell(5), |fields| fields.push(Smoke(1)));
    universe.look_where(Range::UNLIMITED, |pos| pos.x >= 8);
    universe.reveal([cell(5), cell(99)]);
    assert_eq!(known(&universe), "?????.??.>#");
}

#[test]
fn a_fault_in_sight_teaches_the_player_nothing_and_lasts_until_the_algorithm_changes() {
    struct SeesAllAndFails;
    impl LosAlgorithm for SeesAllAndFails {
        fn has_los(&mut self, sight: &Sight, _: Pos, _: Pos) -> bool {
            sight.fail(Fault::new("brittle", "it broke"));
            true
        }
    }
    let mut universe = universe(floors());
    universe.look(Range::circle(2));
    universe.set_los(Box::new(SeesAllAndFails));
    assert_eq!(universe.try_look(Range::UNLIMITED), Err(Fault::new("brittle", "it broke")));
    assert_eq!(known(&universe), "#<..???????");
    assert_eq!(universe.perception().view.count(), 0);
    assert!(universe.try_sees(cell(1), cell(1), Range::UNLIMITED).is_err());
    universe.set_los(Box::new(Line));
    assert_eq!(universe.try_sees(cell(1), cell(9), Range::UNLIMITED), Ok(true));
}

#[test]
fn a_level_is_found_as_it_was_left() {
    let mut universe = universe(floors());
    universe.level_mut().contents = Coins(0);
    universe.look(Range::circle(2));
    go_down_and_up(&mut universe);
    assert_eq!((universe.level().contents.0, known(&universe).as_str()), (0, "#<..???????"));
}

#[test]
fn a_fresh_level_is_new_on_each_visit() {
    let mut universe = universe(Fresh(floors()));
    let first = universe.level().contents.0;
    universe.look(Range::UNLIMITED);
    go_down_and_up(&mut universe);
    assert_ne!(universe.level().contents.0, first);
    assert_eq!(known(&universe), "???????????");
}

#[test]
fn stairs_that_fail_or_lead_nowhere_change_nothing() {
    let mut universe = universe(floors());
    let start = universe.player();
    assert!(!universe.take_stairs().unwrap());
    assert!(universe.travel(Arrival { level: LevelId::main(3), on: Stairs::Up }).is_err());
    assert_eq!((universe.player(), universe.snapshot().levels().count()), (start, 1));
}

#[cfg(feature = "serde")]
#[test]
fn levels_fields_and_visits_survive_json() {
    let structures: [fn() -> Box<dyn DungeonStructure>; 2] = [|| Box::new(floors()), || Box::new(Fresh(floors()))];
    for structure in structures {
        let mut before = Universe::<Coins>::new(structure(), Box::new(Line), 1).unwrap();
        go_down_and_up(&mut before);
        before.level_mut().dungeon.edit_fields(cell(5), |fields| fields.push(Smoke(255)));
        before.look(Range::UNLIMITED);
        let saved = serde_json::to_string(before.snapshot()).unwrap();
        let mut after = Universe::restore(structure(), Box::new(Line), serde_json::from_str(&saved).unwrap()).unwrap();
        after.look(Range::UNLIMITED);
        assert_eq!(known(&after), "?????*...>#");
        assert_eq!(serde_json::to_string(after.snapshot()).unwrap(), saved);
    }
}

#[cfg(feature = "serde")]
#[test]
fn loading_stops_past_twelve_of_the_largest_levels() {
    use serde_json::json;

    let mut saved = serde_json::to_value(universe(floors()).snapshot()).unwrap();
    let mut level = saved["here"].clone();
    level["memory"]["tiles"] = json!({ "size": Size::new(4096, 4096), "palette": [null], "runs": [1 << 24] });
    let mut load = |count: u32| {
        saved["left_behind"] = (1..=count).map(|depth| json!([LevelId::main(depth), level])).collect();
        serde_json::from_value::<Snapshot<Coins>>(saved.clone()).err().map(|error| error.to_string())
    };
    assert_eq!(load(12), None);
    assert_eq!(load(13).unwrap(), "its levels are past the limit of 201326592 cells");
}
