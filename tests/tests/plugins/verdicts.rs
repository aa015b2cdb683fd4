//! What `check`, `report` and `diff` find wrong with a plugin shows again from what they print.

use std::fs;
use std::process::{Command, Output};

use delve_tests::{User, words};
use serde_json::{Value, json};

use crate::assert_has;

/// Someone with the library of planted faults.
struct Author {
    user: User,
    library: String,
}

impl Author {
    fn new() -> Self {
        let user = User::default();
        Self { library: user.compile("tests/plugins/broken/faults.c"), user }
    }

    fn run(&self, line: &str) -> Output {
        self.user.command(&words(line)).args(["--plugin", &self.library]).output().unwrap()
    }

    fn findings(&self, spec: &str) -> Vec<Value> {
        serde_json::from_slice(&self.user.command(&["check", &self.library, spec, "--json"]).output().unwrap().stdout)
            .unwrap()
    }

    fn finding(&self, spec: &str, check: &str) -> Value {
        self.findings(spec).into_iter().find(|finding| finding["check"] == check).unwrap()
    }

    /// Saves the maps of a reproduction, and runs its command with `--json` in a new process.
    fn reproduce(&self, how: &Value) -> Output {
        fs::write(self.user.home().join("map.txt"), how["map"].as_str().unwrap()).unwrap();
        for (name, map) in how["other_maps"].as_object().into_iter().flatten() {
            fs::write(self.user.home().join(name), map.as_str().unwrap()).unwrap();
        }
        let line = how["command"].as_str().unwrap().replacen("delve", "exec \"$0\"", 1) + " --json";
        let mut shell = Command::new("sh");
        shell.args(["-c", &line]).arg(User::binary()).current_dir(self.user.home()).env("DELVE_HOME", self.user.home());
        shell.output().unwrap()
    }

    fn answers(&self, how: &Value) -> Vec<Value> {
        serde_json::from_slice(&self.reproduce(how).stdout).unwrap()
    }
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

fn cells_seen(view: &Value) -> usize {
    view["visible"].as_array().unwrap().len()
}

#[test]
fn a_leak_from_19_cells_on_fails_check_and_report() {
    let author = Author::new();
    let finding = author.finding("leaks", "no_leaks");
    assert_eq!(finding["outcome"], "fail");
    assert_eq!(finding["reproduce"]["map"].as_str().unwrap().replace('\n', "").len(), 20);
    let grades: Value = serde_json::from_slice(&author.run("report leaks --json").stdout).unwrap();
    let found = &grades[0]["properties"]["no_leaks"];
    assert_eq!(found["holds"], false);
    let [view] = &author.answers(&found["reproduce"])[..] else { panic!("one view shows it") };
    assert!(view["visible"].as_array().unwrap().contains(&found["counterexample"]["cell"]));
}

#[test]
fn one_way_sight_on_a_long_diagonal_is_a_short_text_that_shows_both_answers() {
    let author = Author::new();
    let how = &author.finding("one-way", "symmetric")["reproduce"];
    assert_eq!(how["map"], "size 151x151\nviewer 150,0\n");
    let [there, back] = &author.answers(how)[..] else { panic!("two answers show it") };
    assert_eq!((&there["seen"], &back["seen"]), (&json!(true), &json!(false)));
    assert_eq!((&there["at"], &there["to"]), (&back["to"], &back["at"]));
}

#[test]
fn a_change_on_turning_comes_with_the_turned_map() {
    let author = Author::new();
    let how = &author.finding("lopsided", "isotropic")["reproduce"];
    let [first, turned] = &author.answers(how)[..] else { panic!("two views show it") };
    assert_eq!(cells_seen(first).abs_diff(cells_seen(turned)), 1);
}

#[test]
fn a_stale_answer_comes_with_the_few_small_questions_that_show_it() {
    let author = Author::new();
    for spec in ["unwiped", "cached"] {
        let findings = author.findings(spec);
        let finding = findings.iter().find(|finding| finding["outcome"] == "fail").unwrap();
        assert_eq!(finding["check"], "deterministic");
        assert_eq!(findings.last().unwrap()["outcome"], "skipped");

        let how = &finding["reproduce"];
        assert!(how["map"].as_str().unwrap().len() <= 12, "{how}");
        let answers = author.answers(how);
        assert!(answers.len() <= 3, "{how}");
        // The last question, by itself.
        let command = how["command"].as_str().unwrap();
        let (asked, plugin) = command.split_once(" --los ").unwrap();
        let step = asked.trim_start_matches("delve fov ").rsplit(" --then '").next().unwrap().trim_end_matches('\'');
        let file = step.split(' ').next().unwrap();
        let at = step.rsplit("--at ").next().unwrap();
        let mut alone = how.clone();
        alone["command"] = format!("delve fov {file} --at {at} --los {plugin}").into();
        assert_ne!(author.answers(&alone).last(), answers.last(), "{how}");

        for line in [format!("report {spec}"), format!("diff line {spec}")] {
            let refused = author.run(&line);
            assert_eq!(refused.status.code(), Some(1));
            assert_has(&text(&refused.stderr), "depend on earlier questions");
            assert_has(&text(&refused.stderr), asked);
        }
    }
}

#[test]
fn a_fault_in_a_call_comes_with_its_smallest_map_in_every_command() {
    let author = Author::new();
    let how = &author.finding("fails", "consistent")["reproduce"];
    assert_eq!(how["map"].as_str().unwrap().matches(['@', '.', '#']).count(), 201, "{how}");
    assert_has(&text(&author.reproduce(how).stderr), "too far");
    for line in ["report fails:from=3", "diff line fails:from=3"] {
        let said = text(&author.run(line).stderr);
        assert_has(&said, "too far\nTo see it: delve fov map.txt --at ");
        assert_eq!(
            said.split("map.txt:\n\n").nth(1).unwrap().split("delve:").next().unwrap().replace('\n', "").len(),
            4
        );
    }
}

#[test]
fn a_crash_in_the_midst_of_a_property_comes_with_its_question() {
    use std::os::unix::process::ExitStatusExt;
    let author = Author::new();
    let finding = author.finding("crashes", "consistent");
    assert_eq!(finding["outcome"], "crash");
    assert_eq!(author.reproduce(&finding["reproduce"]).status.signal(), Some(6));
    assert_has(finding["whole_check"].as_str().unwrap(), "--only consistent");
}

#[test]
fn shared_scratch_space_and_a_fear_of_haze_are_named() {
    let author = Author::new();
    for (spec, check, reason) in
        [("racing", "deterministic", "two instances run at once"), ("no-haze", "hazy_maps", "what is this?")]
    {
        assert_has(&author.user.stderr(&["check", "--only", check, &author.library, spec], 1), reason);
    }
}

#[test]
fn a_page_names_what_could_not_be_graded_and_is_not_replaced_by_an_empty_one() {
    let author = Author::new();
    author.run("report shadowcast fails:from=3 --html page.html");
    let page = || fs::read_to_string(author.user.home().join("page.html")).unwrap();
    let first = page();
    assert_has(&first, "`fails:from=3` cannot be graded");
    assert_eq!(author.run("report fails:from=2 --html page.html").status.code(), Some(1));
    assert_eq!(page(), first);
}

#[test]
fn claims_that_a_spec_sets_aside_are_listed_as_skipped() {
    let author = Author::new();
    let said = author.user.stdout(&["check", &author.library, "leaks:from=4096"]);
    assert_has(&said, "skipped  no_leaks: it is claimed for the default parameters only");
    assert!(said.ends_with("8 of 11 checks pass, and 3 were skipped.\n"), "{said}");
    assert_eq!(author.finding("leaks:from=19", "no_leaks")["outcome"], "fail");
}

#[test]
fn report_searches_a_map_from_its_viewer_and_every_floor() {
    let author = Author::new();
    let wall = "#".repeat(23);
    for row in ["#..................@#.#", "#@..................#.#"] {
        fs::write(author.user.home().join("own.txt"), format!("{wall}\n{row}\n{wall}\n")).unwrap();
        let said = text(&author.run("report rare --map own.txt").stdout);
        assert_has(&said, "rare fails no_leaks: 19,1 is sealed in");
        assert_has(&said, "Your maps were searched from all 20 open cells.");
    }
}

#[test]
fn compare_and_fov_open_a_far_difference_at_its_own_range() {
    let author = Author::new();
    for (spec, shown) in [("leaks:from=19", " 1 differ "), ("one-way:from=300", " hidden; 0 differ within 128 ")] {
        let found = author.run(&format!("diff leaks:from=4096 {spec}")).stdout;
        fs::write(author.user.home().join("found.txt"), found).unwrap();
        let picture = text(&author.run(&format!("compare leaks:from=4096 {spec} --map found.txt")).stdout);
        assert_has(&picture, shown);
        let views = |spec| author.run(&format!("fov found.txt --los {spec}")).stdout;
        assert_ne!(views("leaks:from=4096"), views(spec));
    }
}
