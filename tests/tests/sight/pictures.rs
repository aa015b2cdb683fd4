//! How the algorithms differ, as pictures. Hidden cells are blank.

use delve_framework::mapfile::Map;
use delve_framework::prelude::*;
use delve_tests::oracle::vision;

/// The views of these algorithms, side by side.
fn views(map: &str, specs: &[&str]) -> String {
    let map: Map = map.parse().unwrap();
    let sight = map.sight_map();
    let from = map.viewer.unwrap();
    let views: Vec<_> = specs.iter().map(|spec| vision(spec).view(&sight, from, Range::UNLIMITED).clone()).collect();
    let row = |y| {
        let symbol = |view: &Fov, pos| match view.contains(pos) {
            true if pos == from => '@',
            true => map.symbol(pos),
            false => ' ',
        };
        let pane = |view| (0..sight.size().width).map(|x| symbol(view, Pos::new(x, y))).collect::<String>();
        format!("|{}|\n", views.iter().map(pane).collect::<Vec<_>>().join("|"))
    };
    (0..sight.size().height).map(row).collect()
}

const FAMILY: [&str; 4] = ["shadowcast", "beveled", "diamond", "recursive"];

#[test]
fn a_pillar_casts_a_widening_shadow() {
    let map = "..........\n..........\n..........\n@#........\n..........\n..........\n..........";
    insta::assert_snapshot!(views(map, &FAMILY), @r"
    |.......   |.......   |.......   |.....     |
    |.....     |.....     |.....     |....      |
    |...       |...       |...       |...       |
    |@#        |@#        |@#        |@#        |
    |...       |...       |...       |...       |
    |.....     |.....     |.....     |....      |
    |.......   |.......   |.......   |.....     |
    ");
}

#[test]
fn diagonal_walls_pass_a_cone_or_a_line() {
    let map = "@#......\n#.......\n........\n........\n........\n........";
    insta::assert_snapshot!(views(map, &FAMILY), @r"
    |@#      |@#      |@#      |@#      |
    |#..     |#..     |#..     |#..     |
    | ....   | ....   | ....   | ...    |
    |  ..... |  ..... |  ..... |  ...   |
    |  ......|  ......|  ......|   ...  |
    |   .....|   .....|   .....|    ... |
    ");
}

#[test]
fn bresenham_fills_in_the_walls_that_its_rays_skip() {
    let map = "................\n................\n################\n@...............\n################";
    insta::assert_snapshot!(views(map, &["bresenham:walls=raw", "bresenham"]), @r"
    |                |                |
    |                |                |
    |#####   #       |################|
    |@...............|@...............|
    |#########       |################|
    ");
}
