use std::fs;

use delve_tests::{User, words};

#[test]
fn fov_shows_the_difference_on_the_map_that_diff_prints() {
    let user = User::default();
    let found = user.json(&["diff", "line", "shadowcast", "--json"]);
    let text = user.stdout(&["diff", "line", "shadowcast"]);
    assert!(text.ends_with(found["map"].as_str().unwrap()));
    assert_eq!(found["map"].as_str().unwrap().replace('\n', "").len(), 6);
    fs::write(user.home().join("found.txt"), text).unwrap();
    let sees = |los| {
        let views = user.json(&["fov", "found.txt", "--los", los, "--json"]);
        assert_eq!(views[0]["at"], found["at"]);
        views[0]["visible"].as_array().unwrap().contains(&found["cell"])
    };
    assert_ne!(sees("line"), sees("shadowcast"));
}

#[test]
fn equal_algorithms_give_null_or_how_much_was_tried() {
    let user = User::default();
    assert!(user.json(&["diff", "shadowcast", "shadowcast", "--radius", "5", "--json"]).is_null());
    let command = words("diff line shadowcast --radius 1");
    assert_eq!(user.stdout(&command), "");
    let text = user.stderr(&command, 0);
    assert!(text.contains("No difference was found from") && text.contains("viewpoints"), "{text}");
}

#[test]
fn a_difference_names_its_shape_and_compare_shows_its_title() {
    let user = User::default();
    let command = "diff bresenham line --shape square --radius 2";
    assert_eq!(user.json(&words(&format!("{command} --json")))["shape"], "square");
    let text = user.stdout(&words(command));
    let title = text.lines().next().unwrap();
    assert!(title.ends_with("(radius 2, shape square)"), "{title}");
    fs::write(user.home().join("found.txt"), &text).unwrap();
    assert!(user.stdout(&words("compare bresenham line --map found.txt")).contains(title));
}
