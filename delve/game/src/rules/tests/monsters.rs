use super::*;

#[test]
fn a_monster_hunts_to_where_it_last_saw_the_player_and_then_idles() {
    let mut game = corridor("1......@.\"......", &[Breed::Rat]);
    game.keys("l");
    assert_eq!(game.row(1), "#.r......@\"......#");
    game.keys("lll............");
    assert_eq!(game.row(1), "#........r\".@....#");
    assert_eq!(game.contents().monsters[&at(9)].mood(), Mood::Unaware);
}

#[test]
fn a_queue_moves_up_as_one_and_a_fighter_pushes_past_an_archer() {
    let mut game = corridor("@.....112", &[Breed::Rat, Breed::Rat]).hardy();
    game.keys("..");
    assert_eq!(game.row(1), "#@...rrr..#");

    let mut game = corridor("@...12", &[Breed::Slinger, Breed::Rat]).hardy();
    game.keys("..........");
    assert!(game.row(1).starts_with("#@r"), "{}", game.row(1));
}

#[test]
fn two_that_meet_head_on_pass() {
    let mut game = corridor("@\"....1...2....", &[Breed::Rat, Breed::Kobold]);
    for (from, to) in [(7, 14), (11, 4)] {
        game.contents_mut().monsters.get_mut(&at(from)).unwrap().mind = monster::Mind::Hunting(at(to));
    }
    game.keys("............");
    assert_eq!(game.row(1), "#@\".k.........r.#");
}

#[test]
fn a_pack_spreads_out_to_attack() {
    let mut game = Game::staged(
        "#######
         #.....#
         #@..11#
         #######",
        &[Breed::Jackal],
    )
    .hardy();
    game.keys("....");
    assert_eq!(hits_on_hero(&game.keys(".")), 2);
}

#[test]
fn a_coward_runs_when_hurt() {
    let mut game = corridor("@1..........", &[Breed::Kobold]).hardy();
    game.contents_mut().monsters.get_mut(&at(2)).unwrap().health = 1;
    game.keys("......");
    let coward = game.knowledge().monsters()[0];
    assert!(coward.mood == Mood::Fleeing && coward.pos.x > 3, "{coward:?}");
}

#[test]
fn an_ambusher_waits_unseen_in_grass() {
    let mut game = corridor("@..\"..", &[]).hardy();
    game.contents_mut().place(at(4), Breed::Adder);
    assert_eq!((game.keys("...l"), game.knowledge().monsters()), (vec![], &[][..]));
    assert_eq!(hits_on_hero(&game.keys("l")), 1);
    assert_eq!(game.knowledge().monsters().len(), 1);
}

#[test]
fn a_sleeper_wakes_only_when_the_player_is_near() {
    let mut game = corridor("@..1", &[Breed::Bear]).hardy();
    assert_eq!(game.keys(&".".repeat(50)), []);
    assert!(game.keys(&format!("l{}", ".".repeat(30))).contains(&Event::Woke(Breed::Bear)));
}

#[test]
fn a_slow_monster_strikes_every_other_turn() {
    assert_eq!(hits_on_hero(&corridor("@1", &[Breed::Zombie]).hardy().keys("..........")), 5);
}

#[test]
fn a_spinner_webs_the_player_who_must_tear_free() {
    let mut game = corridor(".@......", &[]).hardy();
    while !game.keys(".").contains(&Event::Webbed(Breed::Spider)) {
        game.contents_mut().monsters.clear();
        game.contents_mut().place(at(7), Breed::Spider);
    }
    game.contents_mut().monsters.clear();
    assert_eq!(game.keys("h"), [Event::Struggled]);
    game.keys("h");
    assert_eq!(game.hero_pos(), at(1));
}

#[test]
fn a_smoker_hides_its_trail() {
    let mut game = corridor("@......1", &[Breed::SootImp]);
    game.keys("..");
    assert!(game.row(1).ends_with("%%#"), "{}", game.row(1));
}

#[test]
fn the_guardian_keeps_to_its_post() {
    let mut game = corridor("......@..1>", &[Breed::Warden]).hardy();
    assert!(hits_on_hero(&game.keys("....")) > 0);
    game.keys("hhhhhh..........");
    assert_eq!(game.row(1), "#@.........X#");
}

#[test]
fn a_monster_opens_doors() {
    let mut game = corridor("@.+1", &[Breed::Rat]);
    game.contents_mut().monsters.get_mut(&at(4)).unwrap().mind = monster::Mind::Hunting(at(2));
    game.keys("..");
    assert_eq!(game.row(1), "#@r'.#");
}
