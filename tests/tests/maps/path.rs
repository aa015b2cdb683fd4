use std::fs;

use delve_tests::words;
use serde_json::{Value, json};

use crate::user_with;

const FORD: &str = "\
@.~..#.
..~..#.
.#~#.#.
.....#.
";

fn length(flags: &str) -> Value {
    user_with(FORD).json(&words(&format!("path map.txt --json {flags}")))[0]["length"].clone()
}

#[test]
fn a_path_is_drawn_on_the_map() {
    let expected = "\
From 0,0 to 4,0: length 10

@.~.X#.
*.~.*#.
*#~#*#.
*****#.
";
    assert_eq!(user_with(FORD).stdout(&words("path map.txt --to 4,0 --cost ~=9")), expected);
}

#[test]
fn moves_decide_what_a_diagonal_costs_and_whether_it_cuts_a_corner() {
    assert_eq!(length("--from 0,0 --to 4,2 --moves 4"), 6.0);
    assert_eq!(length("--from 0,0 --to 4,2 --moves 8"), 4.0);
    assert!((length("--from 0,0 --to 4,2").as_f64().unwrap() - (4.0 + 2_f64.sqrt())).abs() < 1e-9);
}

#[test]
fn there_is_no_length_past_a_wall_from_inside_one_or_beyond_the_limit() {
    assert_eq!(length("--to 4,0 --limit 4"), 4.0);
    for flags in ["--to 6,0", "--to 5,0", "--from 5,0 --to 4,0", "--to 4,0 --limit 3"] {
        assert_eq!(length(flags), Value::Null, "{flags}");
    }
    let said = user_with(FORD).stdout(&words("path map.txt --to 5,0"));
    assert_eq!(said, "From 0,0 to 5,0: no path, since 5,0 cannot be walked\n");
}

#[test]
fn the_corner_rule_is_apart_from_the_cost_of_a_diagonal() {
    assert_eq!(length("--from 0,0 --to 4,2 --moves 8 --corners avoid"), 5.0);
    assert!((length("--from 0,0 --to 4,2 --corners cut").as_f64().unwrap() - (2.0 + 8_f64.sqrt())).abs() < 1e-9);
    let pinched = |corners| {
        let line = format!("path map.txt --to 1,1 --moves 8 --json --corners {corners}");
        user_with("@#\n#.\n").json(&words(&line))[0]["length"].clone()
    };
    assert_eq!(["squeeze", "cut"].map(pinched), [json!(1.0), Value::Null]);
}

#[test]
fn closest_goes_as_near_as_can_be() {
    let expected = "\
From 0,0 to 6,0: no path; the closest cell is 4,0, at length 4

@****#X
..~..#.
.#~#.#.
.....#.
";
    assert_eq!(user_with(FORD).stdout(&words("path map.txt --to 6,0 --closest")), expected);
    let results = user_with(FORD).json(&words("path map.txt --to 6,0 --to 1,0 --limit 2 --closest --json"));
    let expected = json!([
        {"from": [0, 0], "to": [6, 0], "closest": [2, 0], "length": 2.0, "steps": [[1, 0], [2, 0]]},
        {"from": [0, 0], "to": [1, 0], "closest": [1, 0], "length": 1.0, "steps": [[1, 0]]},
    ]);
    assert_eq!(results, expected);
}

#[test]
fn distances_are_to_the_nearest_goal() {
    let expected = "\
The last digit of each distance, of which the greatest is 3

X1233#.
12332#.
2#3#1#.
3321X#.
";
    let line = "path map.txt --to 0,0 --to 4,3 --moves 4 --distances";
    assert_eq!(user_with(FORD).stdout(&words(line)), expected);
    let rows = user_with(".~#\n...").json(&words("path map.txt --to 0,0 --moves 8 --limit 1 --distances --json"));
    assert_eq!(rows, json!([[0.0, 1.0, null], [1.0, 1.0, null]]));
}

#[test]
fn scenarios_are_answered_in_order_and_held_against_their_lengths() {
    let user = user_with(FORD);
    fs::write(user.home().join("s.scen"), "version 1\n0 m 7 4 0 0 4 0 4\n0 m 7 4 0 0 6 0 6\n").unwrap();
    let failing = |line| String::from_utf8(user.run(&words(line)).code(1).get_output().stdout.clone()).unwrap();
    assert_eq!(
        failing("path map.txt --scenarios s.scen --json").parse::<Value>().unwrap(),
        json!([
            {"from": [0, 0], "to": [4, 0], "length": 4.0, "published": 4.0},
            {"from": [0, 0], "to": [6, 0], "length": null, "published": 6.0},
        ])
    );
    let said = failing("path map.txt --scenarios s.scen");
    assert!(said.ends_with("no path (published: 6)\n1 of 2 lengths are the published ones\n"), "{said}");
    user.run(&words("path map.txt --scenarios s.scen --moves 4")).success();

    fs::write(user.home().join("s.scen"), "version 1\n0 m 4 7 0 0 1 0 1\n").unwrap();
    assert!(user.stderr(&words("path map.txt --scenarios s.scen"), 1).contains("for a map of 4x7, but map.txt is 7x4"));
}

#[test]
fn wrong_flags_are_wrong_usage() {
    let user = user_with(FORD);
    assert_eq!(length("--to 1,0 --cost .=100"), 100.0);
    for flags in ["--from 0,0", "--to 7,0", "--to 1,0 --moves 6", "--to 1,0 --cost .=101", "--to 1,0 --cost .=0"] {
        assert!(!user.stderr(&words(&format!("path map.txt {flags}")), 2).is_empty());
    }
}

#[test]
fn the_map_may_be_named_with_a_flag() {
    let user = user_with(FORD);
    for command in ["path --to 1,0", "fov"] {
        let [bare, flagged] = ["map.txt", "--map map.txt"].map(|map| user.stdout(&words(&format!("{command} {map}"))));
        assert_eq!(bare, flagged);
        user.run(&words(command)).code(2);
    }
}
