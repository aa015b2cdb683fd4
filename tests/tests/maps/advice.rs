//! What a refusal advises is pasted into a shell as it is.

use std::process::Command;

use delve_tests::{User, words};

use crate::user_with;

/// Each map with what the first advice makes of it, and the further readings on offer.
const CASES: [(&str, &str, usize); 8] = [
    ("+-+-+\n|@  |\n+-+-+\n", "#####\n#@..#\n#####\n", 1),
    ("#####\n#@ .#\n#####\n", "#####\n#@..#\n#####\n", 1),
    ("%%%%%\n%@..%\n%%#%%\n", "#####\n#@..#\n#####\n", 1),
    ("xxxxx\nx@ .x\nxxxxx\n", "#####\n#@..#\n#####\n", 3),
    ("11111\n1@001\n11111\n", "#####\n#@..#\n#####\n", 1),
    ("-1,-1,-1,-1,-1,\n-1,@,12,12,-1,\n-1,-1,-1,-1,-1\n", "#####\n#@..#\n#####\n", 1),
    ("#####\n#@..#\t\n#####\n", "########\n#@..####\n########\n", 0),
    ("\\`_=\\\n|@..|\n=====\n", "#####\n#@..#\n#####\n", 1),
];

/// What follows `use:` on each line of the refusal.
fn advice(user: &User, line: &str) -> Vec<String> {
    let refusal = user.stderr(&words(line), 1);
    refusal.lines().filter_map(|line| Some(line.split_once(", use: ")?.1.into())).collect()
}

fn in_shell(user: &User, line: &str) -> String {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("\"$0\" {line}")]).arg(User::binary());
    let output = shell.current_dir(user.home()).env("DELVE_HOME", user.home()).output().unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The whole map as `delve path` draws it, with nothing but the `@` on it.
fn drawn(user: &User, flags: &str) -> String {
    let picture = in_shell(user, &format!("path map.txt --from 1,1 --to 1,1 {flags}"));
    picture.split_once("\n\n").unwrap().1.replace('X', "@")
}

#[test]
fn advised_flags_give_the_map() {
    for (text, expected, further) in CASES {
        let user = user_with(text);
        let advice = advice(&user, "fov map.txt");
        assert_eq!(advice.len(), 1 + further, "{advice:?}");
        let maps = Vec::from_iter(advice.iter().map(|flags| drawn(&user, flags)));
        assert_eq!(maps[0], expected, "{advice:?}");
        assert!(!maps[1..].contains(&maps[0]), "{advice:?}");
    }
}

#[test]
fn an_advised_spec_gives_the_level() {
    for (text, expected, _) in CASES {
        let user = user_with(text);
        let spec = &advice(&user, "map --generator file:path=map.txt")[0];
        assert_eq!(in_shell(&user, &format!("map --generator {spec}")), expected.replace("@..", "<.>"), "{spec}");
    }
}

#[test]
fn commas_quotes_and_brackets_survive_the_shell_and_the_spec() {
    let user = user_with("(((((\n,@..'\n,###'\n,###'\n,###'\n");
    let walled = "#####\n#@..#\n#####\n#####\n#####\n";
    assert_eq!(drawn(&user, advice(&user, "fov map.txt").last().unwrap()), walled);
    let specs = advice(&user, "map --generator file:path=map.txt,islands=fill");
    let spec = specs.last().unwrap();
    assert!(spec.ends_with(",islands=fill'"), "{spec}");
    assert_eq!(in_shell(&user, &format!("map --generator {spec}")), walled.replace("@..", "<.>"));
}

#[test]
fn advice_can_be_added_to_the_flags_that_were_given() {
    let user = user_with("xxxxx\nx@ .2\nxxxxx\n");
    let given = "--walls x --legend 2=door";
    let advice = advice(&user, &format!("fov map.txt {given}"));
    assert_eq!(drawn(&user, &format!("{given} {}", advice[0])), "#####\n#@..+\n#####\n");
}
