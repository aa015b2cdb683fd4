//! Each screen, by what it shows after some keys.

use std::collections::BTreeSet;

use delve::bundled::registry;
use delve::runs::open_recording;
use delve_framework::display::{Button, Input, MemoryDisplay};
use delve_framework::grid::{Direction, Pos, Size};
use delve_game::content::{Effect, ItemKind, Tile};
use delve_game::pilot::is_hazard;
use delve_game::rules::{Knowledge, Mood, Settings};
use delve_game::ui::{Opening, Preferences};
use delve_tests::User;

use crate::stage::{after, assert_shows, drawn, sit, suspend_when, typed, watch};

fn new_run(keys: &str) -> MemoryDisplay {
    after(&User::default(), Opening::NewRun(Settings::new(1)), keys)
}

fn practice(keys: &str) -> MemoryDisplay {
    after(&User::default(), Opening::NewRun(Settings { practice: true, ..Settings::new(1) }), keys)
}

fn title(user: &User, keys: &str) -> MemoryDisplay {
    after(user, Opening::Title(Settings::new(1)), keys)
}

fn when(wanted: impl Fn(Knowledge) -> bool, keys: &str) -> MemoryDisplay {
    let user = User::default();
    after(&user, suspend_when(&user, wanted), keys)
}

/// Like [`when`], with a long pause between the two lots of keys.
fn after_letting_go(wanted: impl Fn(Knowledge) -> bool, first: &str, second: &str) -> MemoryDisplay {
    let user = User::default();
    let display = typed(first);
    for _ in 0..10 {
        display.send(Input::Timeout);
    }
    display.type_keys(second);
    sit(&user, display.clone(), Preferences::default(), suspend_when(&user, wanted));
    display
}

fn has_far_enemy(known: Knowledge) -> bool {
    known.monsters().first().is_some_and(|seen| seen.pos.distance(known.pos()) > 3 && seen.mood != Mood::Asleep)
}

fn player(display: &MemoryDisplay) -> Pos {
    display.cells().iter().find(|(_, glyph)| glyph.symbol == '@').unwrap().0
}

#[test]
fn the_title_starts_a_run_with_what_was_picked_and_then_offers_to_continue_it() {
    let user = User::default();
    let first = title(&user, "");
    let other_los = title(&user, "jhh");
    let other_generator = title(&user, "jjh");
    assert_shows(&first, &["> New run", "‹ bresenham ›", "‹ rooms ›", "@"]);
    assert_shows(&other_los, &["‹ shadowcast ›", "symmetric shadowcasting"]);
    assert_eq!(player(&other_los), player(&first));
    assert_ne!(player(&other_generator), player(&first));
    assert!(user.store().unfinished().unwrap().is_empty());

    assert_shows(&title(&user, "jhhjh\n.."), &["Floor 1/12", "Turn 2"]);
    assert_shows(&title(&user, ""), &["> Continue on floor 1", "turn 2", "shadowcast, oval"]);
    assert_shows(&title(&user, "\n"), &["Welcome back", "Turn 2"]);
}

#[test]
fn the_keys_fit_one_screen_and_an_unknown_key_points_to_them() {
    assert_shows(&new_run("!"), &["The key ! does nothing. Press ? for the keys.", "Turn 0"]);
    assert_shows(&title(&User::default(), "!"), &["? shows the keys"]);
    for keys in [new_run("?"), title(&User::default(), "?")] {
        assert_shows(
            &keys,
            &[
                "Reach the bottom",
                "o explore",
                "S suspend and leave",
                "/ arrows",
                "* bottom",
                "< stairs up",
                "' open door",
            ],
        );
    }
}

#[test]
fn chores_stop_and_say_why() {
    assert_shows(&new_run("z"), &["You are fully rested.", "Turn 0"]);
    assert_shows(&new_run(">"), &["You have not found those stairs yet. Press o to explore."]);
    assert_shows(&new_run("\t"), &["There is no enemy in view."]);
    assert_shows(&when(has_far_enemy, "o"), &["an enemy is in view", "Step away, or fight with Tab."]);
}

#[test]
fn a_monster_that_stops_a_chore_is_told_once() {
    let messages = new_run("ooo").messages();
    let first = messages.iter().position(|text| text.starts_with("You see")).unwrap();
    let next = messages[first + 1..].iter().find(|text| text.starts_with("You s")).unwrap();
    assert!(next.ends_with("fight with Tab."), "{messages:?}");
}

#[test]
fn the_stairs_key_travels_and_then_descends_with_a_one_liner() {
    let user = User::default();
    let start = || {
        Opening::NewRun(Settings {
            generator: drawn(&user, "###### #<..># ######").parse().unwrap(),
            ..Settings::new(1)
        })
    };
    assert_shows(&after(&user, start(), ">"), &["Press > again", "#<..@#"]);
    let messages = after(&user, start(), ">>").messages();
    let arrival = messages.iter().position(|message| message == "Floor 2: the Old Drains.").unwrap();
    assert!(messages[arrival + 1].len() > 15 && !messages[arrival + 1].starts_with("In view"), "{messages:?}");
}

#[test]
fn a_click_travels() {
    let user = User::default();
    let settings = Settings { generator: drawn(&user, "###### #<..># ######").parse().unwrap(), ..Settings::new(1) };
    let goal = player(&after(&user, Opening::NewRun(settings.clone()), "")) + Pos::new(3, 0);
    let display = typed("");
    display.send(Input::Click(goal, Button::Left));
    sit(&user, display.clone(), Preferences::default(), Opening::NewRun(settings));
    assert_eq!(player(&display), goal);
}

#[test]
fn looking_tells_how_a_fight_would_go_and_nothing_of_the_unseen() {
    assert_shows(&when(has_far_enemy, "x"), &["health", "kill it in about", "can kill you in"]);
    assert_shows(&new_run(&format!("x{}", "HK".repeat(20))), &["You have not seen that place."]);
}

#[test]
fn aiming_shows_its_line() {
    let is_armed = |known: Knowledge| has_far_enemy(known) && known.arrows().is_ok();
    let aiming = when(is_armed, "f");
    assert_shows(&aiming, &["Aiming at the", "shot"]);
    assert!(aiming.text().matches('•').count() >= 2, "{}", aiming.text());
    assert!(when(is_armed, "ff").messages().iter().any(|text| text.starts_with("You shoot") || text.contains("arrow")));

    let has_fire =
        |known: Knowledge| known.monsters().is_empty() && known.hero().pack.find(ItemKind::FireFlask).is_some();
    let only_fire = |known: Knowledge| {
        has_fire(known)
            && known.hero().pack.iter().filter(|(_, item)| matches!(item.effect(), Effect::Burst(_))).count() == 1
    };
    assert_shows(
        &when(only_fire, "t"),
        &["Aiming a flask of fire at the spot where you stand", "the fire may reach you"],
    );
    assert_shows(&when(only_fire, "t\n"), &["A flask of fire shatters.", "You burn"]);
}

#[test]
fn the_inventory_shows_what_equipping_would_change() {
    let has_upgrade = |known: Knowledge| known.hero().pack.best_upgrade().is_some();
    assert_shows(&when(has_upgrade, "i"), &["a dagger Equipped: +1 power.", "Equip for +"]);
    assert_shows(&when(has_upgrade, "e"), &["You equip"]);
    assert_shows(&new_run("i\tb"), &["You drop a potion of healing."]);
    assert_shows(&new_run("dag"), &["You pick up a dagger (a).", "Power 3"]);
}

#[test]
fn a_lone_door_closes_without_a_question() {
    let by_one_door = |known: Knowledge| {
        let is_door = |pos| known.map().tile(pos) == Some(Tile::OpenDoor);
        known.monsters().is_empty() && known.pos().neighbours().into_iter().filter(|&pos| is_door(pos)).count() == 1
    };
    assert_shows(&when(by_one_door, "c"), &["You close the door."]);
}

#[test]
fn fighting_and_waiting_stop_once_at_low_health() {
    let is_desperate = |known: Knowledge| {
        known.hero().health * 3 < known.hero().max_health
            && known.monsters().iter().any(|seen| seen.pos.distance(known.pos()) == 1)
    };
    assert_shows(&when(is_desperate, "\t\t\t"), &["You are close to death!"]);
    assert_shows(&when(is_desperate, "..."), &["You are close to death!", "press . again to wait"]);
    let struck = |display: MemoryDisplay| {
        display.messages().iter().any(|text| text.starts_with("You hit") || text.starts_with("You kill"))
    };
    assert!(!struck(when(is_desperate, "\t\t\t")) && struck(after_letting_go(is_desperate, "\t", "\t")));
}

#[test]
fn a_step_into_fire_is_questioned_once() {
    let user = User::default();
    let is_by_fire = |known: Knowledge| {
        let east = known.pos() + Direction::East;
        is_hazard(known, east) && !is_hazard(known, known.pos()) && known.monster_at(east).is_none()
    };
    let start = after(&user, suspend_when(&user, is_by_fire), "");
    let held = when(is_by_fire, "lll");
    assert_shows(&held, &["That would hurt."]);
    assert_eq!(player(&held).x, player(&start).x);
    assert_eq!(player(&after_letting_go(is_by_fire, "l", "l")).x, player(&start).x + 1);
}

#[test]
fn a_key_interrupts_a_chore_unless_it_was_typed_ahead() {
    let user = User::default();
    let corridor = format!("{0} #<{1}># {0}", "#".repeat(70), ".".repeat(66));
    let settings = Settings { generator: drawn(&user, &corridor).parse().unwrap(), ..Settings::new(1) };
    let walked = |quiet_pauses| {
        let display = typed("L");
        for _ in 0..quiet_pauses {
            display.send(Input::Timeout);
        }
        display.type_keys("\x1b");
        let preferences = Preferences { animate: true, ..Preferences::default() };
        sit(&user, display.clone(), preferences, Opening::NewRun(settings.clone()));
        player(&display).x - player(&after(&user, Opening::NewRun(settings.clone()), "")).x
    };
    assert_eq!(walked(2), 2);
    assert!(walked(0) > 2);
}

#[test]
fn the_history_collapses_repeats_and_outlasts_suspending() {
    let user = User::default();
    after(&user, Opening::NewRun(Settings::new(1)), "gggS");
    assert_shows(&after(&user, Opening::Resume(None), "m"), &["Messages", "Welcome to Delve", "to pick up. (x3)"]);
}

#[test]
fn one_liners_do_not_repeat_across_suspending() {
    let user = User::default();
    after(&user, Opening::NewRun(Settings { practice: true, ..Settings::new(1) }), "");
    let remark = |_| {
        let messages = after(&user, Opening::Resume(None), "][").messages();
        messages[messages.iter().position(|text| text.starts_with("Floor 2")).unwrap() + 1].clone()
    };
    assert_eq!((0..15).map(remark).collect::<BTreeSet<_>>().len(), 15);
}

#[test]
fn only_practice_switches_sight_and_jumps_floors() {
    assert_shows(&practice("]]]["), &["Floor 3/12", "Practice"]);
    assert_shows(&practice("]]]]]]]]"), &["Practice brings you up", "a halberd and a plate harness"]);
    let user = User::default();
    after(&user, Opening::NewRun(Settings { practice: true, ..Settings::new(1) }), "]");
    assert_shows(&title(&user, ""), &["Continue practice, floor 2"]);
    assert_shows(&practice("va"), &["Everyone now sees by beveled."]);
    assert_shows(&new_run("]v"), &["Floor 1/12", "Only in practice mode. (x2)"]);
    assert_shows(&practice("Qy"), &["Practice, not scored"]);
}

#[test]
fn abandoning_asks_first_and_ends_in_a_summary_that_leads_on() {
    assert_shows(&new_run("Qn."), &["Turn 1"]);
    let command = "delve --seed 1 --los bresenham --generator rooms";
    assert_shows(&new_run(".Qyhjkl\to"), &["Gave up on floor 1", "after 1 turn.", "Seed 1", command]);
    let stray_keys = new_run("Qy\x1b\n\x1b ");
    assert_shows(&stray_keys, &["Space summary"]);
    assert_eq!(new_run("Qy").text().matches("q quit").count(), 1);
    assert_shows(&new_run("Qyt"), &["> New run"]);
    assert_eq!(new_run("..Qyr").text(), new_run("").text());
    assert_ne!(new_run("..Qya").text(), new_run("").text());
    assert_shows(&title(&User::default(), "\nQytjjjj\n"), &["Scores", "gave up"]);
}

#[test]
fn a_small_window_says_so_and_a_large_one_has_a_side_panel() {
    for (size, expected) in
        [(Size::new(49, 24), "too small"), (Size::new(80, 15), "too small"), (Size::new(120, 40), "Pack")]
    {
        let display = MemoryDisplay::new(size);
        sit(&User::default(), display.clone(), Preferences::default(), Opening::NewRun(Settings::new(1)));
        assert_shows(&display, &[expected]);
    }
}

#[test]
fn a_replay_pauses_steps_and_changes_speed() {
    let user = User::default();
    after(&user, Opening::NewRun(Settings::new(1)), ".....Qy");
    let watched = |timeouts, keys| {
        let display = typed(keys);
        for _ in 0..timeouts {
            display.send(Input::Timeout);
        }
        let playback = open_recording(&registry(), &user.store().finished().unwrap()[0].replay).unwrap();
        watch(display.clone(), Preferences::default(), playback);
        display
    };
    assert_shows(&watched(3, ""), &["10/s 3/6", "Turn 3"]);
    assert_shows(&watched(0, " "), &["Paused 0/6"]);
    assert_shows(&watched(0, ".."), &["Paused 2/6", "Turn 2"]);
    assert_shows(&watched(1, "+++"), &["200/s 4/6"]);
    assert_shows(&watched(0, "e"), &["The end 6/6", "You abandon the run."]);
}
