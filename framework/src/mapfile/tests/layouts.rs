//! Cutting a text into cells.

use super::*;

const CLEAN: &str = "#####\n#@.\"#\n#.#.#\n#####\n";
const GRID: &str = "###\n#..\n";

/// `CLEAN` with something between its cells, and something round each row.
fn laid_out(separator: &str, before: &str, after: &str) -> String {
    let row = |row: &str| format!("{before}{}{after}\n", Vec::from_iter(row.matches(|_| true)).join(separator));
    CLEAN.lines().map(row).collect()
}

#[test]
fn separators_quotes_and_brackets_are_not_cells() {
    for separator in ["", " ", "  ", "\t", ",", ", ", ";"] {
        for (before, after) in [("", ""), ("\"", "\""), ("  \"", "\","), ("'", "',"), ("[", "]"), ("\"", "\\n\" +")] {
            assert_reads(&laid_out(separator, before, after), None, CLEAN);
        }
    }
    assert_reads(&laid_out(",", "", ",,"), None, CLEAN);
    assert_reads(&laid_out(" ", "   ", " "), None, CLEAN);
}

#[test]
fn arrays_of_strings_and_of_characters_are_maps() {
    let arrays = [
        r####"["###", "#.\""]"####,
        "level = [\n  '###',\n  '#.\"',\n]",
        "const MAP: [&str; 2] = [\n    \"###\",\n    \"#.\\\"\",\n];",
        "[['#', '#', '#'],\n ['#', '.', '\"']]",
        "\"#\",\"#\",\"#\",\"\"\n\"#\",\".\",\"\"\"\",\"\"",
    ];
    for array in arrays {
        assert_reads(array, None, "###\n#.\"\n");
    }
}

#[test]
fn a_cell_that_is_set_apart_may_be_a_space() {
    assert_reads("# # # #\n# @   #\n# # #", None, "####\n#@.#\n####\n");
    assert_reads(",,,\n#,#,#,#\n#,@,,\n,,,", None, "####\n#@..\n");
    assert_reads("1;1;1\n1;;", Some("1"), GRID);
}

#[test]
fn a_maze_with_floors_of_spaces_is_not_set_apart() {
    assert_reads("#######\n#   # #\n# # # #\n# #   #\n", None, "#######\n#...#.#\n#.#.#.#\n#.#...#\n");
    assert_reads("#   #\n# @ #\n#   #", None, "#...#\n#.@.#\n#...#\n");
}

#[test]
fn grids_of_numbers_read_as_programs_write_them() {
    let one = "1.000000000000000000e+00";
    let zero = "0.000000000000000000e+00";
    let grids = [
        "1,1,1,\n1,0,0",
        "1\t1\t1\n1\t0\t0",
        "1,0;1,0;1,0\n1,0;0,0;0,5",
        " 1  1  1\n 1 -1 10",
        &format!("{one} {one} {one}\n{one} {zero} {zero}"),
        "[[1 1 1]\n [1 0 0]]",
        "[[1. 1.\n  1.]\n [1. 0.\n  0.]]",
        "array([[1, 1, 1],\n       [1, 0, 0]], dtype=int8)",
        "[[1,1,1],[1,0,0]]",
        "[\n [\n  1,\n  1,\n  1\n ],\n [\n  1,\n  0,\n  0\n ]\n]",
        "int map[2][3] = {\n  {1, 1, 1},\n  {1, 0, 0},\n};",
        "let map = vec![vec![1, 1, 1], vec![1, 0, 0]];",
        "(1, 1, 1),\n(1, 0, 0)",
        "[[ True  True  True]\n [ True False False]]",
        "111\n100",
    ];
    for grid in grids {
        assert_reads(grid, Some("1"), GRID);
        assert!(refusal(grid).contains("does not say which is wall"), "{grid}");
    }
}

#[test]
fn walls_are_numbers_where_cells_are_set_apart() {
    let grid = "12,1,2,-1\n0,12,0,2147483660";
    assert_reads(grid, Some("12"), "#...\n.#..\n");
    assert_reads(grid, Some("1,2"), ".##.\n....\n");
    assert_reads(grid, Some("-1, 2147483660"), "...#\n...#\n");
    assert_reads("120\n021", Some("12"), "##.\n.##\n");
    assert!(parse("1,2\n0,1", Some("12")).unwrap_err().to_string().contains("none of them is named as a wall"));
}

#[test]
fn a_row_that_breaks_the_layout_is_refused_even_with_walls() {
    let cases = [
        ("1,1,1\n1,n/a,1\n1,1,1", "line 2, column 1: the cells are set apart, but \"n/a\""),
        ("1,1,1 // top\n1,0,1 // end", "line 1, column 1: the cells are set apart, but \"1 // top\""),
        ("3 2\n1 1 1\n1 0 1", "line 1, column 1: this row has 2 of the 3 numbers"),
        ("1,1,1\n\n1,0,1\n1,1,1", "line 3, column 1: a blank line sets this row off"),
        ("\"111\",\n\n\"101\",\n\"111\"", "line 3, column 1: a blank line sets this row off"),
        ("1,1\n1,0\n\n1,1\n0,1", "line 3, column 1: a blank line, so this looks like several maps"),
        ("1,1,1\n1,,0", "line 2, column 2: the grid has both zeros and empty cells"),
        ("Level one\n1,1,1\n1,0,1", "line 1, column 1: words"),
        ("[[1 0]\n ...\n [0 1]]", "line 2, column 1: expected the next row"),
        ("[[1 0]]\n[[0 1]]", "line 2, column 1: more follows the array"),
        ("\"111\"\n101\n\"111\"", "line 2, column 1: the other rows are in quotes"),
    ];
    for (text, message) in cases {
        let error = parse(text, Some("1")).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn rulers_are_named_even_with_walls() {
    let ruled = [
        " 01234\n #####\n #@..#",
        "          1\n01234567890\n#@........#",
        "#@........#\n0    5    10",
        " 9 ###\n10 #@#\n11 ###",
        "1#.#\n2#@#\n3#.#",
        "  0 1 2\n0 # # #\n1 # @ #",
        ",0,1,2\n0,1,1,1\n1,1,0,1",
    ];
    for text in ruled {
        for walls in [None, Some("#1")] {
            assert!(parse(text, walls).unwrap_err().to_string().contains("a ruler"), "{text}");
        }
    }
}

#[test]
fn the_cells_can_be_forced_either_way() {
    let read = |cells, text| Options { cells, ..Options::with_walls(Some("#1")) }.parse(text).unwrap().to_string();
    assert_eq!(read(Cells::Characters, "#,#\n#,#"), "#.#\n#.#\n");
    assert_eq!(read(Cells::Characters, "\"#.\"\n\"..\""), "\"#.\"\n\"..\"\n");
    assert_eq!(read(Cells::Separated, "1,2,3\n4,5,1"), "#..\n..#\n");
}

#[test]
fn separated_cells_are_held_to_the_limits() {
    let size = |text: String| parse(&text, Some("1")).map(|map| map.size()).map_err(|error| error.to_string());
    assert_eq!(size("0,".repeat(4096)), Ok(Size::new(4096, 1)));
    assert_eq!(size("0,".repeat(4097)).unwrap_err(), "4097x1 is past the limit of 4096x4096 cells");
    assert_eq!(size(format!("[{}]", "[0,1],".repeat(4096))), Ok(Size::new(2, 4096)));
    assert!(size(format!("[{}]", "[0,1],".repeat(4097))).unwrap_err().contains("limit of 4096 rows"));

    let distinct = |count: usize| {
        let cell =
            |index: usize| format!("{}{}", index * 2 % (count * 2) + 1, if index % 256 == 255 { "\n" } else { "," });
        String::from_iter((0..65_536).map(cell))
    };
    assert_eq!(size(distinct(65_535)), Ok(Size::new(256, 256)));
    assert!(size(distinct(65_536)).unwrap_err().contains("up to 65535 different"));
}

#[test]
fn a_format_that_is_not_read_is_named() {
    let cases = [
        ("<?xml version=\"1.0\"?>\n<map width=\"1\">\n1,0\n</map>", "a Tiled map (TMX)"),
        ("{ \"height\":2,\n \"tilewidth\":8 }", "a Tiled map (JSON)"),
        ("{\n\"__header__\": {\"app\": \"LDtk\"}}", "an LDtk project"),
        ("{\"rows\": [\"#.\"]}", "a JSON object"),
        ("<html>\n#.\n</html>", "XML or HTML"),
        ("type octile-corner\nheight 1\nwidth 1\nmap\n0\nG", "a Moving AI map of another type"),
        ("version 1\n0 a 9 9 1 1 2 2 1", "a Moving AI scenario file"),
        ("P1\n2 1\n0 1", "a Netpbm picture"),
    ];
    for (text, format) in cases {
        let error = parse(text, Some("1")).unwrap_err().to_string();
        assert!(error.starts_with(&format!("this is {format}")), "{error}");
    }
}

#[test]
fn fences_and_escapes_change_nothing() {
    let room = "#####\n#@..#\n#####\n";
    for (opening, closing) in
        [("~~~", "~~~"), ("\"\"\"", "\"\"\""), ("MAP = '''\\", "'''"), ("# Level 1\n\n```text", "```")]
    {
        assert_reads(&format!("{opening}\n{room}{closing}\n"), None, room);
    }
    assert_reads(r#"["\u2588\u2588\u2588", "\u2588@."]"#, None, "###\n#@.\n");
    assert_reads("~~~\n.@.\n~~~", None, "~~~\n.@.\n~~~\n");
}

#[test]
fn the_marks_of_a_quotation_are_refused() {
    for (text, cause) in [
        ("> ####\n> #@.#\n> ####", "every row starts with \"> \""),
        ("# ####\n# #@.#\n# ####", "every row starts with \"# \""),
        (".....,\n.@.#.,", "every row ends with a comma"),
        ("\"####\n#@.#\n####\"", "the text starts and ends with a quote"),
    ] {
        assert!(refusal(text).contains(cause), "{text}");
    }
}
