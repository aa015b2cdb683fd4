use std::fs;

use delve::lab::report::{self, Report};
use delve_framework::los::Range;
use delve_framework::mapfile::Map;
use delve_tests::{User, rust_library, words};
use indicatif::ProgressBar;
use serde_json::{Value, json};

use crate::faulty;

const HALL: &str = "#######\n#.....#\n#@.#..#\n#.....#\n#######\n";

fn grade(specs: &[&str], map_name: &str, bar: &ProgressBar) -> Report {
    let specs: Vec<_> = specs.iter().map(|spec| spec.parse().unwrap()).collect();
    let maps = vec![(map_name.into(), HALL.parse::<Map>().unwrap())];
    Report::new(&faulty::registry(), &specs, maps, Range::circle(8), bar)
}

#[test]
fn each_planted_fault_is_caught_and_flagged_as_a_false_claim() {
    let bar = ProgressBar::hidden();
    let report = grade(&["sound", "one-way", "leaking", "octant"], "hall", &bar);
    let grades = serde_json::to_value(report::json(&report)).unwrap();
    let holds =
        |grade: &Value| ["symmetric", "no_leaks", "isotropic"].map(|name| grade["properties"][name]["holds"] == true);
    let verdicts: Vec<_> = grades.as_array().unwrap().iter().map(holds).collect();
    assert_eq!(verdicts, [[true, true, true], [false, true, false], [true, false, true], [true, true, false]]);
    assert_eq!(grades[1]["properties"]["symmetric"]["counterexample"]["map"], "...@\n");
    assert!(grades[0]["properties"]["symmetric"]["tried"]["viewpoints"].as_u64().unwrap() > 10_000);
    assert_eq!(Some(bar.position()), bar.length());

    let mut text = Vec::new();
    report::text(&report, &mut text).unwrap();
    assert!(String::from_utf8(text).unwrap().contains("\none-way  NO!  "));
}

#[test]
fn a_failing_plugin_does_not_stop_the_rest_and_no_text_becomes_markup() {
    let report = grade(&["crashing", "sound:note=<script>\x1b"], faulty::MARKUP, &ProgressBar::hidden());
    assert!(
        format!("{:#}", report.failures[0]).starts_with("`crashing` cannot be graded: the plugin `crashing` failed")
    );
    let page = report::html(&report);
    let mut text = Vec::new();
    report::text(&report, &mut text).unwrap();
    assert!(page.contains("&lt;script&gt;alert(1)") && !page.contains("<script"));
    assert!(!page.contains('\x1b') && !text.contains(&0x1b));
}

#[test]
fn the_command_counts_pairs_and_writes_a_page_and_counterexamples() {
    let user = User::default();
    fs::write(user.home().join("pillar.txt"), ".#.\n@..\n").unwrap();
    let flags = ["--map", "pillar.txt", "--html", "report.html", "--counterexamples", "flaws", "--json"];
    let grade = &user.json(&[&["report", "line"], &flags[..]].concat())[0];
    assert_eq!(
        (&grade["los"], &grade["visible_pairs"], &grade["one_way_pairs"]),
        (&json!("line"), &json!(21), &json!(2))
    );
    assert!(grade["ns_per_view"].as_u64().unwrap() > 0);

    let page = fs::read_to_string(user.home().join("report.html")).unwrap();
    assert!(!page.contains("src=") && !page.contains("url("));
    for link in page.split("href=\"").skip(1).map(|rest| rest.split('"').next().unwrap()) {
        assert!(page.contains(&format!("id=\"{}\"", link.strip_prefix('#').unwrap())), "{link}");
    }

    let found = &grade["properties"]["symmetric"]["counterexample"];
    let sees = |from: &Value, to: &Value| {
        let at = format!("{},{}", from[0], from[1]);
        let views = user.json(&["fov", "flaws/line-symmetric.txt", "--los", "line", "--at", &at, "--json"]);
        views[0]["visible"].as_array().unwrap().contains(to)
    };
    assert!(sees(&found["at"], &found["cell"]) && !sees(&found["cell"], &found["at"]));
    let picture = user.stdout(&["compare", "line", "shadowcast", "--map", "flaws/line-symmetric.txt", "--one-way"]);
    assert!(picture.contains(".#?") && picture.contains("1 one-way") && picture.contains("0 one-way"), "{picture}");
}

#[test]
fn a_large_map_gets_a_stated_sample() {
    let user = User::default();
    fs::write(user.home().join("cells.txt"), format!("{}\n{}\n", "..#".repeat(100), "#".repeat(300)).repeat(150))
        .unwrap();
    let text = user.stdout(&["report", "shadowcast", "--map", "cells.txt"]);
    assert!(text.contains("~60,000") && text.contains("a seeded sample of 745 of 30,000 open cells"), "{text}");
}

#[test]
fn mistakes_are_named() {
    let user = User::default();
    assert!(user.stderr(&["report", "lien"], 2).contains("the nearest is `line`"));
    assert!(user.stderr(&["report", "--map", "missing.txt"], 1).contains("missing.txt"));
    assert!(user.stderr(&["report", "shadowcast", "--html", "no/page.html"], 1).contains("cannot write no/page.html"));
}

#[test]
fn no_output_replaces_an_input() {
    let user = User::default();
    fs::write(user.home().join("line-symmetric.txt"), HALL).unwrap();
    for output in ["--html ./line-symmetric.txt", "--counterexamples ."] {
        let said = user.stderr(&words(&format!("report line --map line-symmetric.txt {output}")), 2);
        assert!(said.contains("line-symmetric.txt is also an input"), "{said}");
    }
    assert_eq!(fs::read_to_string(user.home().join("line-symmetric.txt")).unwrap(), HALL);
}

#[test]
fn counterexamples_come_with_a_command_and_stale_ones_are_pointed_out() {
    let user = User::default();
    let library = rust_library("delve_haze");
    fs::write(user.home().join("line-no_leaks.txt"), HALL).unwrap();
    let done = user.run(&["report", "line", "haze", "--counterexamples", ".", "--plugin", &library]).success();
    let [text, said] = [&done.get_output().stdout, &done.get_output().stderr].map(|out| String::from_utf8_lossy(out));
    assert!(said.contains("line-no_leaks.txt is out of date") && said.lines().count() == 1, "{said}");

    let commands =
        Vec::from_iter(text.lines().filter_map(|line| line.strip_prefix("To see it, with that as map.txt: delve ")));
    assert!(commands[0].ends_with("--radius unlimited --los line"), "{text}");
    assert!(commands.last().unwrap().ends_with(&format!("--los haze --plugin {library}")), "{text}");
    fs::rename(user.home().join("line-symmetric.txt"), user.home().join("map.txt")).unwrap();
    assert_eq!(user.stdout(&words(commands[0])).matches("From ").count(), 2);
}
