//! Text as people type and save it.

mod doubts;
mod layouts;

use proptest::prelude::*;

use super::*;
use crate::generate::Role;
use crate::grid::{Grid, Pos, Size, SizeError};

const ROOM: &str = "\
#####..
#@.+\"~.
#<>#≈##
";

#[track_caller]
fn assert_reads(text: &str, walls: Option<&str>, expected: &str) {
    assert_eq!(parse(text, walls).unwrap().to_string(), expected, "from {text:?}");
}

#[track_caller]
fn refusal(text: &str) -> String {
    text.parse::<Map>().unwrap_err().to_string()
}

/// Asserts why a text is refused, and each reading on offer: its settings, and the map that they give.
#[track_caller]
fn assert_asks(text: &str, message: &str, expected: &[(&str, &str)]) {
    let error = text.parse::<Map>().unwrap_err();
    assert!(error.to_string().starts_with(message), "{error}");
    let MapError::Ambiguous { readings, .. } = error else { panic!("{error:?}") };
    let follow = |reading: &Reading| {
        let settings = Vec::from_iter(reading.settings().iter().map(|(name, value)| format!("{name}={value}")));
        (settings.join(" "), reading.options.parse(text).unwrap().to_string())
    };
    let found = Vec::from_iter(readings.iter().map(follow));
    assert_eq!(Vec::from_iter(found.iter().map(|(settings, map)| (&**settings, map.trim_end()))), expected);
}

#[test]
fn each_symbol_has_its_meaning() {
    let map: Map = "#.+\"~<>≈█·@g7.é!".parse().unwrap();
    let picture =
        |test: &dyn Fn(Pos) -> bool| String::from_iter(map.size().cells().map(|pos| if test(pos) { 'y' } else { '-' }));
    assert_eq!(map.to_string(), "#.+\"~<>≈#.@.....\n");
    assert_eq!(picture(&|pos| map.blocks_sight(pos)), "y-yy----y-------");
    assert_eq!(picture(&|pos| map.is_walkable(pos)), "-yyyyyy--yyyyyyy");
    assert_eq!(map.viewer, Some(Pos::new(10, 0)));
}

#[test]
fn spaces_are_rock_beside_dots_and_floor_without_them() {
    assert_reads(" #.#\n#@ \n", None, "##.#\n#@##\n");
    assert_reads(" # #\n#@\u{a0}\n", None, ".#.#\n#@.#\n");
    assert_reads("#@#\n   \n# #", None, "#@#\n...\n#.#\n");
}

#[test]
fn what_surrounds_the_map_changes_nothing() {
    let saved = [
        ROOM.replace('\n', "\r\n"),
        ROOM.replace('\n', "\r"),
        format!("\u{feff}{}", ROOM.trim_end()),
        format!("\n \t\n{ROOM}  \n\n"),
        format!("\n# Pillar room | try 2\t(@home)\n \n\n{ROOM}"),
        format!("```text\n{ROOM}```\n"),
        format!("type A\n\n{ROOM}\nSaved on Monday.\n"),
    ];
    for text in saved.iter() {
        assert_reads(text, None, ROOM);
    }
}

#[test]
fn walls_replace_the_usual_ones_so_a_hash_can_be_a_corridor() {
    assert_reads("|.##  \n", Some("|"), "#...##\n");
}

#[test]
fn nothing_settles_a_solid_map_an_empty_one_or_control_characters() {
    for walls in [None, Some("#")] {
        let message = |text| parse(text, walls).unwrap_err().to_string();
        assert!(message("###\n###").contains("no floor"));
        assert!(message(" \n\n").contains("at least one row"));
        assert!(message("#.\u{1b}[31m").starts_with(r"line 1, column 3: the control character '\u{1b}'"));
    }
}

#[test]
fn a_text_map_may_be_as_wide_or_as_high_as_the_limit() {
    let size = |text: String| text.parse::<Map>().map(|map| map.size());
    assert_eq!(size("·".repeat(4096)).unwrap(), Size::new(4096, 1));
    assert_eq!(size(format!("Tower\n\n{}\n", ".\n".repeat(4096))).unwrap(), Size::new(1, 4096));
    assert!(matches!(size(".".repeat(4097)), Err(MapError::Size(SizeError::TooLarge(4097, 1)))));
    assert!(matches!(size(".\n".repeat(4097)), Err(MapError::Size(SizeError::TooLarge(1, 4097)))));
}

fn moving_ai(height: i64, width: i64, rows: &str) -> String {
    format!("type octile\nheight {height}\nwidth {width}\nmap\n{rows}")
}

#[test]
fn moving_ai_terrain_has_its_own_legend() {
    assert_reads(&moving_ai(2, 4, ".GS.\r\n@OTW  \r\n\r\n"), None, "....\n###≈\n");
    assert_reads("Trees\n\nType Octile\nwidth\t3\n\nheight 1\nmap\n@T.", Some("@"), "#..\n");
}

#[test]
fn a_legend_applies_to_a_moving_ai_map() {
    let options = Options { legend: "W=water,T=grass,S=viewer".parse().unwrap(), ..Options::default() };
    assert_eq!(options.parse(&moving_ai(1, 5, "@TWS.")).unwrap().to_string(), "#\"~@.\n");
}

#[test]
fn a_damaged_moving_ai_map_is_refused_at_the_damage() {
    assert_eq!(refusal(&moving_ai(2, 2, "..\n")), "line 6, column 1: the file ends after 1 of its 2 rows");
    assert_eq!(refusal(&moving_ai(1, 2, "...\n")), "line 5, column 3: this row has 3 cells, but the width is 2");
    assert_eq!(refusal(&moving_ai(1, 2, "..\n..")), "line 6, column 1: more rows than the height, which is 1");
    assert_eq!(refusal(&moving_ai(1, 2, ".#")), "line 5, column 2: '#' is none of . G S @ O T W");
    assert!(refusal("type octile\nheight two\n").starts_with("line 2, column 1: after `type octile` come"));
}

#[test]
fn a_moving_ai_header_is_held_to_the_limit() {
    assert!(moving_ai(1, 4096, &".".repeat(4096)).parse::<Map>().is_ok());
    assert_eq!(refusal(&moving_ai(1, 4097, "")), "4097x1 is past the limit of 4096x4096 cells");
    assert!(refusal(&moving_ai(-1, 5, "")).contains("at least one row"));
}

#[test]
fn scenarios_are_split_at_tabs_or_spaces() {
    let expected = Scenario { size: Size::new(49, 30), from: Pos::new(1, 11), to: Pos::new(48, 29), length: 6.24264 };
    let text =
        "\u{feff}version 1\r\n0\tmy maps/a.map\t49\t30\t1\t11\t48\t29\t6.24264\r\n\r\n1 a 49 30  1 11 48 29 6.24264 ";
    assert_eq!(parse_scenarios(text).unwrap(), [expected; 2]);
    assert!(expected.agrees_with(6.242_640_7) && !expected.agrees_with(6.25));
}

#[test]
fn a_damaged_scenario_is_refused_at_the_damage() {
    let message = |line: &str| parse_scenarios(&format!("version 1\n{line}")).unwrap_err().to_string();
    assert_eq!(message("0 a 9 9 1 1 2 2 1,4"), "line 2, column 17: expected a number for the length, not \"1,4\"");
    assert_eq!(message("0 a 9 9 1 1 9 2 1"), "line 2, column 1: 9,2 is outside a map of 9x9");
    assert!(message("0 a 9 9 1 1 2 2 NaN").contains("the length"));
    assert!(message("0 a 9 9 1 1 2 2").contains("expected bucket, map, width"));
    assert!(message("0 a 4097 9 1 1 2 2 1").contains("past the limit"));
    assert!(parse_scenarios("type octile").unwrap_err().to_string().contains("`version 1`"));
}

proptest! {
    #[test]
    fn a_printed_map_reads_back(width in 1..7, roles in prop::collection::vec(0..7_usize, 36), at in 0..36_usize) {
        let size = Size::new(width, 36 / width);
        let viewer = size.pos(at % size.area());
        let mut map = Map::new(&Grid::from_fn(size, |pos| Role::ALL[roles[size.index(pos).unwrap()]]), Some(viewer));
        map.set(viewer, Role::Floor);
        prop_assert_eq!(map.to_string().parse::<Map>().unwrap(), map);
    }
}
