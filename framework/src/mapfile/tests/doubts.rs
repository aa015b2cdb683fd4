//! What is read with no question, what is asked, and what each answer gives.

use super::*;

#[test]
fn monsters_and_items_scattered_over_the_floor_are_floor() {
    let screen = "\
#########
#.ooo.!'#######
#@..%.}.+jjjjj.
#)[..gk.#######
#########";
    assert_reads(screen, None, "###############\n#.......#######\n#@......+......\n#.......#######\n###############\n");
    assert_reads(".g..\n.@.!", None, "....\n.@..\n");
}

#[test]
fn things_that_draw_something_could_be_walls() {
    let drawn = "is drawn like terrain";
    assert_asks(
        "#.xxxx.",
        &format!("line 1, column 3: 'x' {drawn}"),
        &[("walls=#x", "#.####."), ("walls=#", "#......")],
    );
    assert_asks(
        "#T..\n..TT\n.T..",
        &format!("line 1, column 2: 'T' {drawn}"),
        &[("walls=#T", "##..\n..##\n.#.."), ("walls=#", "#...\n....\n....")],
    );
    assert_asks(
        "#.%:%:.g",
        &format!("line 1, column 3: '%' {drawn}"),
        &[("walls=#%:", "#.####.."), ("walls=#", "#.......")],
    );
    assert_asks("#@.# 9", "line 1, column 6: 9 is off the floor", &[("walls=#", "#@.##."), ("walls=#9", "#@.###")]);
    for no_other_walls in ["..x.", ".@xx"] {
        assert!(refusal(no_other_walls).starts_with("line 1, column 3: 'x' could be a wall, since"));
    }
}

#[test]
fn a_frame_of_stars_or_pluses_is_offered_as_wall_first() {
    assert_asks("****\n*@ *", "line 1, column 1: '*'", &[("walls=*", "####\n#@.#"), ("walls=#", "....\n.@..")]);
    assert_asks("++++\n+@ +", "line 1, column 1: '+'", &[("walls=+", "####\n#@.#"), ("walls=#", "++++\n+@.+")]);
}

#[test]
fn heaps_of_treasure_are_offered_as_floor_before_wall() {
    let expected = [("walls=%", "####.....#"), ("walls=#", ".........."), ("walls=%$", "####.#####")];
    assert_asks("%%%%.$$$$%", "line 1, column 1: '%'", &expected);
}

#[test]
fn an_unknown_character_could_be_wall_or_floor() {
    assert_asks(
        "#@†.",
        "line 1, column 3: '†' could be a wall or a floor",
        &[("walls=#†", "#@#."), ("walls=#", "#@..")],
    );
    let nethack = [("walls=#|", "#.+##"), ("walls=|", "#.+.."), ("walls=#", "..+##")];
    assert_asks("|.+##", "line 1, column 1: '|'", &nethack);
}

#[test]
fn a_plus_is_a_post_at_a_corner_and_a_door_in_a_wall() {
    assert_asks("+-+\n|@|", "line 1, column 2", &[("walls=-|+", "###\n#@#"), ("walls=#", "+.+\n.@.")]);
    assert_asks("-+-\n|@|", "line 1, column 1", &[("walls=-|", "#+#\n#@#"), ("walls=#", ".+.\n.@.")]);
}

#[test]
fn a_second_viewer_could_be_a_wall() {
    assert_asks("#@.@", "line 1, column 4: '@' is here a second time", &[("walls=#@", "##.#"), ("walls=#", "#@..")]);
}

#[test]
fn numbers_do_not_say_which_is_wall() {
    let message = "line 1, column 1: the map is drawn in the";
    assert_asks("11\n@0", &format!("{message} digits 1 0,"), &[("walls=1", "##\n@."), ("walls=0", "..\n@#")]);
    let tiles = [("walls=17", "#.\n.."), ("walls=0", ".#\n.#"), ("walls=3", "..\n#."), ("walls=17,3", "#.\n#.")];
    assert_asks("17,0\n3,0", &format!("{message} numbers 17 0 3,"), &tiles);
}

#[test]
fn spaces_inside_a_map_with_dots_could_be_floor_or_rock() {
    let asks = |text, floor, rock| {
        assert_asks(text, "line ", &[("legend=space=floor", floor), ("legend=space=wall", rock)]);
        assert!(parse(text, Some("#")).unwrap_err().to_string().contains("both dots and spaces"));
    };
    asks("####\n#@ .\n####", "####\n#@..\n####", "####\n#@#.\n####");
    asks("####\n#. .\n####", "####\n#...\n####", "####\n#.#.\n####");
    asks("#######\n#@.   #\n#### ##", "#######\n#@....#\n####.##", "#######\n#@.####\n#######");
}

#[test]
fn spaces_outside_the_walls_or_out_of_sight_are_rock() {
    assert_reads("###  ###\n#.####.#\n#......#", None, "########\n#.####.#\n#......#\n");
    assert_reads("####  .\n#@.#  .\n#......", None, "######.\n#@.###.\n#......\n");
    assert_reads("|.|   #\n|..#@##\n|.|    ", Some("|"), "#.####.\n#...@..\n#.#####\n");
}

#[test]
fn advice_settles_every_doubt_at_once() {
    let expected = [
        ("walls=x legend=space=floor", "####\n#..#"),
        ("walls=x legend=space=wall", "####\n#.##"),
        ("walls=# legend=space=floor", "....\n...."),
        ("walls=# legend=space=wall", "....\n..#."),
    ];
    assert_asks("xxxx\nx. x", "line 1, column 1: 'x'", &expected);
}

#[test]
fn tabs_blank_lines_and_words_are_cells_only_on_request() {
    let characters = |map| [("cells=characters", map)];
    assert_asks("#.\n#·\t", "line 2, column 3: a tab", &characters("#.######\n#.######"));
    assert_asks("A map\n\n#.\n\n.#", "line 4, column 1: a blank line", &characters("#.\n##\n.#"));
    assert_asks("#.\n\n.#", "line 2, column 1: a blank line", &characters("#.\n##\n.#"));
    assert_asks("Map\n#.@#", "line 1, column 1: words, not a row", &characters("...#\n#.@#"));
    assert_asks("#.@#\nMap", "line 2, column 1: words, not a row", &characters("#.@#\n...#"));
    assert_reads("#.\n\n#·\t.", Some("#"), "#.#######\n#########\n#.######.\n");
}

#[test]
fn a_legend_can_give_any_character_any_meaning() {
    let legend = r#"space=water,+=wall,"=floor,~=deep-water,.=grass,,=door,==stairs-up,(=stairs-down,@=wall,P=viewer"#;
    let options = Options { legend: legend.parse().unwrap(), ..Options::default() };
    assert_eq!(options.parse("# +\"~.,=(@P").unwrap().to_string(), "#~#.≈\"+<>#@\n");
    assert_eq!(options.legend.to_string(), legend.replace(",,", ",comma").replace('(', "open-bracket"));
    assert_eq!(options.legend.to_string().parse(), Ok(options.legend));
}

#[test]
fn a_mistake_in_a_legend_is_named() {
    let message = |legend: &str| legend.parse::<Legend>().unwrap_err().to_string();
    assert!(message("x").starts_with("\"x\" is not CHARACTER=TERRAIN"));
    assert!(message("xy=wall").starts_with("\"xy\" is not one character"));
    assert!(message("x=lava").starts_with("\"lava\" is none of wall, floor,"));
    assert_eq!(message("1=wall, 1.0=floor"), "\"1\" is named twice");
    assert_eq!(message("k=key:one"), "\"key:one\" is invalid: the value of a mark is a whole number");
    assert!(message("k=mark:a b").contains("cannot name a kind of mark"));
    assert!(message("k=wall+lock").contains("a lock is on a door"));
    assert!(message("k=wall+floor").contains("one terrain"));
    assert!(message("x=terrain:lava").contains("write terrain:NAME:FALLBACK"));
    assert!(message("x=terrain:lava:water:hot").contains("none of solid, clear, opaque"));
    assert!(message("x=terrain:pit:stairs-down").contains("cannot fall back to stairs"));
}

#[test]
fn a_legend_gives_marks_and_terrain_to_maps_and_vaults_alike() {
    use crate::generate::{Blueprint, Vault};

    let legend = "O=terrain:window:wall:clear,W=terrain:mist:floor:opaque+trap,G=water+mark:altar:-3,T=lock:2";
    let options = Options { legend: legend.parse().unwrap(), ..Options::default() };
    assert_eq!(options.legend.to_string().parse().as_ref(), Ok(&options.legend));
    let map = options.parse("OWGT.").unwrap();
    assert_eq!(options.parse("type octile\nheight 1\nwidth 5\nmap\nOWGT.").unwrap(), map);
    assert_eq!(map.to_string(), "OW~+.\n");
    let truth = |x| [map.is_walkable(Pos::new(x, 0)), map.blocks_sight(Pos::new(x, 0))];
    assert_eq!([truth(0), truth(1)], [[false, false], [true, true]]);

    let vault = options.legend.vault("OWGT.").unwrap();
    assert_eq!(vault, Vault::from(&map));
    let mut level = Blueprint::borderless(crate::grid::Size::new(1, 5));
    level.stamp(&vault.mirrored().turned(), Pos::ZERO);
    assert_eq!(level.to_string(), ".\n+\n~\nW\nO\n");
    let marks = level.marks().iter().map(|mark| (mark.at.y, mark.kind.as_str(), mark.value));
    assert!(marks.eq([(3, "trap", 0), (2, "altar", -3), (1, "lock", 2)]));
}

proptest! {
    #[test]
    fn every_reading_on_offer_gives_a_map(text in r#"[#.x1 0,"@|(\t\n]{0,40}"#) {
        if let Err(MapError::Ambiguous { readings, .. }) = text.parse::<Map>() {
            for reading in readings {
                prop_assert!(reading.options.parse(&text).is_ok());
            }
        }
    }
}

#[test]
fn a_short_wall_of_letters_and_a_box_that_hides_the_floor_are_asked_about() {
    assert!(refusal("#######\n#@.X..#\n#..X..#\n#..X..#\n#######").contains("'X' is drawn like terrain"));
    assert!(refusal("######\n#@$ .#\n######").contains("could be floor or rock"));
}

#[test]
fn each_of_a_few_unknown_characters_is_offered_as_the_only_wall() {
    let all_floor = ("walls=#", "...\n...");
    assert_asks("⬛⬛⬛\n⬛⬜⬜", "line 1", &[("walls=⬛", "###\n#.."), ("walls=⬜", "...\n.##"), all_floor]);
}

#[test]
fn a_mistyped_character_in_a_legend_is_noticed() {
    let read = |legend: &str| Options { legend: legend.parse().unwrap(), ..Options::default() }.parse("#<kL.>#");
    let message = read("k=key:1,l=lock:1").unwrap_err().to_string();
    assert!(
        message.ends_with("the legend names 'l', which the map lacks, and not 'L': mend it, or add L=floor"),
        "{message}"
    );
    assert_eq!(read("k=key:1,l=lock:1,L=floor").unwrap().marks().len(), 1);
    assert_eq!(read("k=key:1").unwrap().marks().len(), 1);
}

#[test]
fn spaces_past_the_right_wall_change_nothing() {
    for clean in ["#####\n#<.>#\n#####\n", "#####\n#@  #\n#  >#\n#####\n"] {
        assert_eq!(clean.replacen('\n', "  \n", 1).parse::<Map>().unwrap(), clean.parse().unwrap());
    }
    assert_eq!("#@  \n#   \n".parse::<Map>().unwrap().size(), Size::new(4, 2));
}
