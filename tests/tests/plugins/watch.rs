//! `--watch`, on a real terminal.

use std::fs;

use delve_tests::User;

#[test]
fn a_rebuild_changes_the_picture_and_a_bad_one_leaves_the_last_good_build() {
    let user = User::default();
    let build = |source: &str| fs::read(user.compile(source)).unwrap();
    let install = |bytes: &[u8]| fs::write(user.home().join("mine.so"), bytes).unwrap();
    let near = build("tests/plugins/rebuilt/near.c");
    let far = build("tests/plugins/rebuilt/far.c");
    fs::write(user.home().join("map.txt"), ".........\n".repeat(4) + "....@....\n" + &".........\n".repeat(4)).unwrap();
    install(&near);
    let mut pty = user.start(&["compare", "mine", "line", "--map", "map.txt", "--watch", "--plugin", "mine.so"]);
    pty.wait_for("9 seen");

    install(&far[..far.len() / 2]);
    pty.wait_for("truncated");
    install(&build("tests/plugins/broken/segfault.c"));
    pty.wait_for("signal: 11");
    // The viewer moves to the edge, where fewer cells are near, and stays there through the next build.
    pty.send("hhhh").wait_for("6 seen");
    install(&far);
    pty.wait_for("15 seen");
    assert!(pty.send("q").finish().success());
}
