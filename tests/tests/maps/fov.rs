use std::fs::File;
use std::process::Stdio;

use delve_framework::mapfile::MAX_FILE_BYTES;
use delve_tests::words;
use serde_json::json;

use crate::user_with;

const HALL: &str = "\
#######
#@.+..#
#######
";

#[test]
fn the_view_is_from_the_viewer_unless_points_are_given() {
    let user = user_with(HALL);
    assert_eq!(user.stdout(&words("fov map.txt --radius 2")), "From 1,1: 10 cells seen\n\n###\n#@.+\n###\n");
    assert_eq!(
        user.json(&words("fov map.txt --at 0,0 --at 5,1 --radius 1 --los line --json")),
        json!([
            {"at": [0, 0], "visible": [[0, 0], [1, 0], [0, 1]]},
            {"at": [5, 1], "visible": [[5, 0], [4, 1], [5, 1], [6, 1], [5, 2]]},
        ])
    );
}

#[test]
fn a_cone_points_along_a_direction_or_at_an_offset() {
    let user = user_with(HALL);
    let seen = |cone| user.json(&words(&format!("fov map.txt --at 5,1 --radius 1 --cone {cone} --json")));
    assert_eq!(seen("w,20")[0]["visible"], json!([[4, 1], [5, 1]]));
    assert_eq!(seen("-5,1,20")[0]["visible"], json!([[5, 1]]));
    assert_eq!(seen("-5,4,110")[0]["visible"], json!([[4, 1], [5, 1], [5, 2]]));
}

#[test]
fn of_a_large_map_only_the_view_is_drawn() {
    let user = user_with(format!("{}\n", ".".repeat(300)).repeat(200));
    assert_eq!(
        user.stdout(&words("fov map.txt --at 150,199 --radius 1")),
        "From 150,199: 4 cells seen (the picture is from 149,198 to 151,199)\n\n .\n.@.\n"
    );
}

#[test]
fn utf16_gives_the_same_view() {
    let utf16: Vec<_> =
        format!("\u{feff}{}", HALL.replace('#', "█")).encode_utf16().flat_map(u16::to_be_bytes).collect();
    let view = words("fov map.txt");
    assert_eq!(user_with(utf16).stdout(&view), user_with(HALL).stdout(&view));
}

#[test]
fn a_missing_or_misplaced_viewer_is_wrong_usage() {
    let user = user_with("#.#");
    assert!(
        user.stderr(&words("fov map.txt"), 2)
            .contains("the map has no @, so say where with --at X,Y, such as --at 1,0")
    );
    assert!(user.stderr(&words("fov map.txt --at 3,0"), 2).contains("--at 3,0 is outside the map, which is 3x1"));
    assert!(user.stderr(&words("fov map.txt --at -1,0"), 2).contains("outside the map"));
}

#[test]
fn an_ambiguous_map_is_refused_with_the_flag_that_settles_it() {
    let user = user_with("---\n|@|\n---\n");
    let message = user.stderr(&words("fov map.txt"), 1);
    assert!(message.contains("map.txt: line 1, column 1: '-'") && message.contains("--walls '-|'"), "{message}");
    assert!(user.stdout(&words("fov map.txt --walls -|")).ends_with("###\n#@#\n###\n"));
}

#[test]
fn a_file_that_cannot_be_a_map_is_named_with_the_cause() {
    let user = user_with(b"#.\xff");
    assert!(user.stderr(&words("fov map.txt"), 1).contains("map.txt: line 1, column 3: a stray byte"));
    assert!(user.stderr(&words("fov absent.txt"), 1).starts_with("delve: absent.txt: "));
}

#[test]
fn a_file_may_be_as_large_as_the_limit() {
    let user = user_with([0x1f, 0x8b]);
    let message_at = |length| {
        File::options().write(true).open(user.home().join("map.txt")).unwrap().set_len(length).unwrap();
        user.stderr(&words("fov map.txt"), 1)
    };
    assert!(message_at(MAX_FILE_BYTES).contains("not a sound REXPaint image"));
    assert!(message_at(MAX_FILE_BYTES + 1).contains("past the limit of 64 MiB"));
}

#[test]
fn a_closed_pipe_ends_the_output_quietly() {
    let user = user_with(format!("{}\n", ".".repeat(200)).repeat(200));
    let mut command = user.command(&words("fov map.txt --at 0,0 --radius unlimited --json"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn a_table_of_numbers_is_read_once_its_wall_is_named() {
    for table in ["1 1 1 1 1\n1 0 1 0 1\n1 1 1 1 1\n", "[[1,1,1,1,1],\n [1,0,1,0,1],\n [1,1,1,1,1]]"] {
        let user = user_with(table);
        let said = user.stderr(&words("fov map.txt --at 1,1"), 1);
        assert!(said.contains("the numbers 1 0, and does not say which is wall"), "{said}");
        assert!(user.stdout(&words("fov map.txt --at 1,1 --walls 1")).ends_with("\n\n###\n#@#\n###\n"));
    }
}

#[test]
fn a_picture_is_named_as_one() {
    let user = user_with("");
    user.run(&words("map -o level.png")).success();
    let said = user.stderr(&words("fov level.png"), 1);
    assert!(said.contains("this is a PNG picture, which Delve does not read: save the map as text"), "{said}");
}

#[test]
fn a_bad_legend_is_wrong_usage() {
    assert!(user_with(HALL).stderr(&words("fov map.txt --legend x=lava"), 2).contains("is none of wall, floor"));
}
