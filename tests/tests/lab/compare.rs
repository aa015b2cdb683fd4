use delve_framework::display::{Button, Input};
use delve_framework::lab::Scene;
use delve_framework::prelude::*;
use delve_lab::compare::FirstMap;
use delve_tests::User;

use crate::tester::Tester;

const PAIR: &[&str] = &["line", "shadowcast"];
const ROW: &str = "@.....";

#[test]
fn disputed_cells_have_their_own_characters() {
    Tester::on_map(&["sound", "one-way"], ROW)
        .shows("@..*..")
        .shows("@..x..")
        .shows("6 seen")
        .shows("5 seen")
        .shows("1 differ");
    Tester::on_map(&["sound", "leaking"], "@#.#.#").shows("@# X ░").shows("@# % ░");
    Tester::on_map(PAIR, "@~+~+.").shows("@~+ ░ ");
}

#[test]
fn the_overlay_tells_who_sees_whom() {
    Tester::on_map(&["sound", "one-way"], "...@...").keys("o").shows("...@...").shows("?..@..!").shows("2 one-way");
}

#[test]
fn the_viewer_moves_by_keys_and_mouse_but_not_into_walls() {
    let mut screen = Tester::on_map(PAIR, "@..#..");
    screen.keys("llll").shows("@ 2,0").send(Input::Key(Key::Arrow(Direction::West))).shows("@ 1,0");
    let viewer = screen.viewer();
    screen.send(Input::Click(viewer + Pos::new(2, 0), Button::Left)).shows("@ 1,0");
    screen.send(Input::Drag(viewer + Pos::new(4, 0), Button::Left)).shows("@ 5,0").shows("#.@");
}

#[test]
fn walls_are_drawn_and_erased_by_keys_and_mouse() {
    let mut screen = Tester::on_map(PAIR, ROW);
    screen.keys("ell ").shows("@.# ").shows("(edited)").keys(" \x1b").shows(ROW);
    let at = |x| screen.viewer() + Pos::new(x, 0);
    let two = at(2);
    let three = at(3);
    let five = at(5);
    screen.send(Input::Click(two, Button::Right)).send(Input::Drag(five, Button::Right)).shows("@.#░░░");
    screen.send(Input::Click(three, Button::Right)).send(Input::Drag(two, Button::Right)).shows("@...#░");
}

#[test]
fn the_range_changes() {
    let mut screen = Tester::on_map(PAIR, &format!("{}\n", ".".repeat(41)).repeat(41));
    screen.shows("197 seen").keys("c").shows("289 seen").keys("c").shows("145 seen");
    screen.keys("-").shows("diamond 7").keys("++").shows("diamond 9").keys("r").shows("1681 seen");
    screen.keys("rccv").shows("square 8 90°").shows("81 seen").keys("vv").shows("289 seen");
}

#[test]
fn panes_change_their_algorithm_and_come_and_go() {
    let mut screen = Tester::on_map(PAIR, ROW);
    screen.keys("\ta").shows(" sound ").keys("A").shows(" shadowcast ");
    screen.keys("\nbresenham:walls=raw\n").shows(" bresenham:walls=raw ");
    screen.keys("\nlien\n").shows("the nearest is `line`").shows(" bresenham:walls=raw ");
    screen.keys("ppp").shows("4 panes are the most").keys("PPP").shows("2 panes are the fewest");
}

#[test]
fn one_key_steps_through_scenes_and_levels_and_edits_stay() {
    let mut screen = Tester::on_map(PAIR, ROW);
    screen.keys("el \x1b");
    for scene in Scene::all() {
        screen.keys(" ").shows(scene.name);
    }
    screen.keys(" ").shows("accretion  seed 1, 80x20").keys(">").shows("accretion  seed 2");
    while !screen.display.text().contains("mine.txt") {
        screen.keys(" ");
    }
    screen.shows("@# ");
}

#[test]
fn roles_swap_to_one_los_and_the_levels_of_one_seed() {
    let mut screen = Tester::new(PAIR, FirstMap::Scene(0));
    screen.keys("\tg").shows("levels under shadowcast  seed 1").shows(" accretion ").shows(" bsp ");
    let walls = |screen: &mut Tester| screen.display.text().replace(|symbol| !"#░".contains(symbol), "");
    let first = walls(&mut screen);
    assert_ne!(walls(screen.keys(" ").shows("seed 2")), first);
    assert_eq!(walls(screen.keys("<")), first);
    screen.keys("\noval\n").shows(" oval ").keys("g").shows("pillar-near").shows(" line ");
}

#[test]
fn a_large_map_scrolls_and_says_how_far_it_lets_one_see() {
    let mut screen = Tester::on_map(&["shadowcast", "shadowcast"], &format!("{}\n", ".".repeat(300)).repeat(300));
    let start = screen.viewer();
    assert_eq!(screen.keys("L").send(Input::Scroll(1)).viewer(), start - Pos::new(4, 4));
    assert_eq!(screen.keys("l").viewer(), start);
    screen.keys("r").shows("circle 128 (the most here)");
}

#[test]
fn a_failing_plugin_spoils_only_its_own_pane() {
    Tester::on_map(&["crashing", "line"], ROW)
        .shows("the plugin `crashing` failed")
        .shows(ROW)
        .keys("a")
        .shows("0 differ");
}

#[test]
fn a_small_window_says_so_and_help_fits_a_usual_one() {
    let mut screen = Tester::on_map(PAIR, ROW);
    screen
        .keys("?")
        .shows("Move the viewer")
        .shows("unsaved edits are kept in a file")
        .keys("xx")
        .shows("? lists the keys");
    screen.display.resize(Size::new(39, 12));
    screen.keys("").shows("too small");
}

#[test]
fn each_question_and_notice_is_announced_once() {
    let mut screen = Tester::on_map(PAIR, ROW);
    screen.keys("xx").keys("\nli\x1b");
    let expected = ["that key does nothing here; ? lists the keys", "SPEC of this pane's LOS (Esc cancels):"];
    assert_eq!(screen.display.messages(), expected);
}

#[test]
fn a_pipe_gets_one_plain_picture_of_80_columns() {
    let user = User::default();
    let picture = user.stdout(&["compare", "line", "shadowcast", "bresenham", "--scene", "forest"]);
    assert!(!picture.contains('\x1b') && picture.lines().all(|line| line.chars().count() <= 80), "{picture}");
    assert_eq!(picture.matches(" differ").count(), 3);
    let levels = user.stdout(&["compare", "line", "--generator", "rooms", "--generator", "oval", "--seed", "7"]);
    assert!(levels.contains("seed 7") && levels.contains(" oval "), "{levels}");
}

#[test]
fn mistakes_are_named() {
    let user = User::default();
    assert!(user.stderr(&["compare", "line"], 2).contains("two to four"));
    assert!(user.stderr(&["compare", "line", "line", "line", "line", "line"], 2).contains("two to four"));
    assert!(user.stderr(&["compare", "line", "lien"], 2).contains("the nearest is `line`"));
    assert!(user.stderr(&["compare", "line", "line", "--at", "99,0"], 2).contains("outside the map"));
    assert!(user.stderr(&["compare", "line", "line", "--map", "missing.txt"], 1).contains("missing.txt"));
}

#[test]
fn a_flag_for_levels_starts_on_a_level() {
    let picture = |flags: &[&str]| User::default().stdout(&[&["compare", "line", "decent"], flags].concat());
    assert!(picture(&["--seed", "5"]).starts_with(" rooms  seed 5, 80x20"));
    assert!(picture(&["--depth", "3"]).starts_with(" rooms  seed 1, 80x20"));
    assert!(picture(&["--size", "40x20"]).starts_with(" rooms  seed 1, 40x20"));
    assert!(picture(&["--seed", "5", "--scene", "forest"]).starts_with(" forest"));
}
