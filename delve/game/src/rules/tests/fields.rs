use super::*;

#[test]
fn smoke_spreads_blocks_sight_and_clears() {
    let mut game = corridor("@.......", &[]);
    game.lay(at(5), FieldKind::Smoke, 6);
    game.keys(".");
    assert_eq!(game.row(1), "#@..%%%..#");
    assert!(!game.knowledge().map().view.contains(at(7)));
    game.keys(&".".repeat(40));
    assert_eq!(game.row(1), "#@.......#");
    assert!(game.knowledge().map().view.contains(at(7)));
}

#[test]
fn a_closed_door_holds_gas_back() {
    let mut game = corridor("@+...", &[]);
    game.lay(at(3), FieldKind::Gas, 9);
    assert_eq!((game.keys("...."), game.row(1)), (vec![], "#@+:::#".into()));
}

#[test]
fn fire_runs_through_grass_and_stops_at_water() {
    let mut game = corridor("@..\"\"\"\"~\">", &[]);
    game.lay(at(3), FieldKind::Fire, 6);
    game.keys(&".".repeat(40));
    assert_eq!(game.row(1), "#@..,,,,~\".#");
}

#[test]
fn several_fields_lie_on_one_cell() {
    let mut game = corridor("@..", &[]);
    for kind in [FieldKind::Blood, FieldKind::Gas, FieldKind::Web] {
        game.lay(at(3), kind, 1);
    }
    let kinds: Vec<_> = game.knowledge().map().cell(at(3)).unwrap().fields.iter().map(|field| field.kind).collect();
    assert_eq!(kinds, [FieldKind::Gas, FieldKind::Web, FieldKind::Blood]);
}

#[test]
fn a_creature_in_thin_smoke_is_seen_only_from_next_to_it() {
    let mut game = corridor("@...1", &[Breed::Bear]);
    game.lay(at(5), FieldKind::Smoke, 1);
    assert!(game.knowledge().map().view.contains(at(5)) && game.knowledge().monsters().is_empty());
    game.universe.move_player(at(4));
    game.observe().unwrap();
    assert_eq!(game.knowledge().monsters().len(), 1);
}

#[test]
fn an_unseen_death_tells_nothing() {
    let mut game = corridor("@+.1", &[Breed::Rat]);
    for x in [3, 4] {
        game.lay(at(x), FieldKind::Fire, 6);
    }
    assert_eq!(game.keys("...."), []);
    assert!(game.contents().monsters.is_empty() && game.knowledge().hero().experience == 0);
}
