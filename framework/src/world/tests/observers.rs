use std::collections::BTreeSet;

use super::*;
use crate::grid::{Direction, Grid};

#[test]
fn observers_share_one_view_and_one_memory() {
    let mut universe = universe(floors());
    universe.look([(cell(1), Range::circle(1)), (cell(7), Range::circle(2).facing(Direction::East, 90))]);
    assert_eq!(known(&universe), "#<.????..>?");
    universe.look([(cell(4), Range::circle(0)), (cell(99), Range::UNLIMITED)]);
    assert_eq!(known(&universe), "#<.?.??..>?");
    assert!(universe.perception().view.iter().eq([cell(4)]));
    universe.look(Vec::<(Pos, Range)>::new());
    assert_eq!(universe.perception().view.count(), 0);
}

#[test]
fn a_party_sees_the_lit_cells_that_any_of_them_has_in_sight() {
    let mut rng = Rng::new(1, "party", 0);
    for _ in 0..100 {
        let size = Size::new(rng.range(1..=140), rng.range(1..=8));
        let tiles = Grid::from_fn(size, |_| if rng.one_in(8) { Role::Wall } else { Role::Floor });
        let mut universe = universe(FirstLevel { level: Dungeon::new(tiles).unwrap(), start: Pos::ZERO, rest: () });
        let mut remembered = BTreeSet::new();
        for _ in 0..3 {
            let is_lit = |pos: Pos| pos.x % 5 != 1;
            let party = [2, 9, 70].map(|radius| (rng.pos_in(size.rect()), Range::circle(radius)));
            universe.look_where(party, is_lit);
            for pos in size.cells() {
                let is_seen = is_lit(pos) && party.iter().any(|&(from, range)| universe.sees(from, pos, range));
                if is_seen {
                    remembered.insert(pos);
                }
                assert_eq!(universe.perception().view.contains(pos), is_seen);
                assert_eq!(universe.perception().tile(pos).is_some(), remembered.contains(&pos));
            }
        }
    }
}

#[test]
fn a_fault_for_a_later_observer_undoes_the_whole_look() {
    struct FailsOnTheRight;
    impl LosAlgorithm for FailsOnTheRight {
        fn has_los(&mut self, sight: &Sight, from: Pos, _: Pos) -> bool {
            if from.x > 5 {
                sight.fail(Fault::new("brittle", "it broke"));
            }
            true
        }
    }
    let mut universe = universe(floors());
    universe.set_los(Box::new(FailsOnTheRight));
    assert!(universe.try_look([(cell(1), Range::circle(1)), (cell(9), Range::circle(1))]).is_err());
    assert_eq!(known(&universe), "???????????");
    assert_eq!(universe.perception().view.count(), 0);
}
