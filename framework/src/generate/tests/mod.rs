//! The carving tools and the finishing, as pictures.

mod contents;
mod keys;
mod requests;
mod steps;
mod vaults;

use super::*;
use crate::grid::{Grid, Rect};

fn rng(seed: u64) -> Rng {
    Rng::new(seed, "test", 0)
}

/// A level whose interior is these rows, which are set apart by white space. `a` is the key to `A`, and `=` is lava.
fn drawn(picture: &str) -> Blueprint {
    let rows = Vec::from_iter(picture.split_whitespace());
    let mut level = Blueprint::new(Size::new(rows[0].len() as i32 + 2, rows.len() as i32 + 2));
    for (pos, symbol) in level.interior().cells().zip(rows.concat().chars()) {
        level.set(pos, Role::from_symbol(symbol).unwrap_or(Role::Floor));
        match symbol {
            'a'..='z' => level.mark(pos, Mark::KEY, symbol as i32 - 'a' as i32 + 1),
            'A'..='Z' => level.mark(pos, Mark::LOCK, symbol as i32 - 'A' as i32 + 1),
            '=' => level.paint([pos], &LAVA),
            _ => {}
        }
    }
    level
}

#[track_caller]
fn assert_shows(level: &Blueprint, picture: &str) {
    assert!(level.roles() == drawn(picture).roles(), "\n{level}");
}

fn speckled(seed: u64) -> Blueprint {
    let mut rng = rng(seed);
    let mut level = Blueprint::new(Size::new(rng.range(3..=40), rng.range(3..=25)));
    level.noise(rng.range(10..=90), &mut rng);
    level
}

/// Hands back these roles, border and all.
struct Fixed(Grid<Role>);

impl DungeonGenerator for Fixed {
    fn generate(&mut self, level: &mut Blueprint, _: u32, _: &mut Rng) -> Result<(), GenerateError> {
        *level = Blueprint::borderless(self.0.size());
        level.roles = self.0.clone();
        Ok(())
    }
}

/// A generator from a closure.
struct Carver<F>(F);

impl<F: FnMut(&mut Blueprint, &mut Rng) + Send> DungeonGenerator for Carver<F> {
    fn generate(&mut self, level: &mut Blueprint, _: u32, rng: &mut Rng) -> Result<(), GenerateError> {
        self.0(level, rng);
        Ok(())
    }
}

const LAVA: Terrain = Terrain::new("lava", '=', Role::Water).walkable(false);

fn finish(level: Blueprint) -> Result<Layout, GenerateError> {
    Request::default().finish(level, &mut rng(1))
}

fn finished(picture: &str) -> Result<String, GenerateError> {
    let layout = build(&mut Fixed(drawn(picture).roles), Size::new(9, 9), LevelSeed::new(1, 1))?;
    assert_eq!((layout.roles[layout.up], layout.roles[layout.down]), (Role::StairsUp, Role::StairsDown));
    Ok(layout.to_string().replace(['#', '\n'], ""))
}

#[test]
fn missing_stairs_go_far_apart_and_spare_ones_go() {
    assert_eq!(finished(".<....").unwrap(), ".<...>");
    assert_eq!(finished("...>.").unwrap(), "<..>.");
    assert_eq!(finished(".<><>.").unwrap(), ".<>...");
    assert!(["<....>", ">....<"].contains(&&*finished("......").unwrap()));
}

#[test]
fn solid_and_disconnected_levels_are_refused() {
    assert_eq!(finished("###"), Err(GenerateError::Solid));
    assert_eq!(finished("#.#"), Err(GenerateError::Solid));
    assert_eq!(finished("<># ##."), Err(GenerateError::Disconnected(Pos::new(3, 2))));
    let too_large = build(&mut Rooms::default(), Size::new(4097, 20), LevelSeed::new(1, 1));
    assert_eq!(too_large, Err(SizeError::TooLarge(4097, 20).into()));
}

#[test]
fn the_border_is_wall_whatever_the_generator_did() {
    let layout = build(&mut Fixed(Grid::new(Size::new(4, 3), Role::Floor)), Size::new(9, 9), LevelSeed::new(1, 1));
    assert_eq!(layout.unwrap().to_string().replace(['<', '>'], "s"), "####\n#ss#\n####\n");
}

#[test]
fn an_ellipse_fills_its_box() {
    let mut level = Blueprint::new(Size::new(13, 7));
    level.fill(ellipse(level.interior()), Role::Floor);
    assert_shows(
        &level,
        "##.......##
         ...........
         ...........
         ...........
         ##.......##",
    );
    for size in Rect::spanning(Pos::new(1, 1), Pos::new(14, 14)).cells() {
        let mut level = Blueprint::new(Size::new(size.x + 2, size.y + 2));
        level.fill(ellipse(level.interior()), Role::Floor);
        assert_eq!(level.regions().len(), 1, "\n{level}");
    }
}

#[test]
fn a_polygon_may_be_concave() {
    let mut level = Blueprint::new(Size::new(9, 7));
    level.fill(polygon(&[[1, 1], [4, 4], [7, 1], [7, 5], [1, 5]].map(Pos::from)), Role::Floor);
    assert_shows(
        &level,
        ".#####.
         ..###..
         ...#...
         .......
         .......",
    );
}

#[test]
fn every_tunnel_can_be_walked_from_end_to_end() {
    for seed in 0..600 {
        let mut level = Blueprint::new(speckled(seed).size());
        let mut rng = rng(seed);
        let from = rng.pos_in(level.interior());
        let to = rng.pos_in(level.interior());
        level.tunnel(from, to, [Tunnel::Elbow, Tunnel::Straight, Tunnel::Winding][seed as usize % 3], &mut rng);
        assert!(level.is_open(from) && level.is_open(to) && level.regions().len() == 1, "{from} to {to}\n{level}");
    }
}

#[test]
fn linked_rooms_are_left_squarely_by_the_course_that_spoils_least() {
    let mut level = drawn(
        "...#########...
         ...#########...
         ...#########...
         #######.#######",
    );
    let courses = |from: Exit, to: Exit| [4, 1].map(|y| vec![from.porch, Pos::new(6, y), Pos::new(10, y), to.porch]);
    level.link_rooms(&[Pos::new(2, 2), Pos::new(14, 2)], 0, &mut rng(1), courses);
    assert_shows(
        &level,
        "...##......#...
         ......####.....
         ...#########...
         #######.#######",
    );
}

#[test]
fn a_cellular_step_counts_as_a_plain_loop_does() {
    let rule = |wall, around| if wall { around >= 3 } else { around == 2 || around > 5 };
    for before in (0..50).map(speckled) {
        let mut after = before.clone();
        after.cellular_step(rule);
        for pos in before.size().cells() {
            let around = pos.neighbours().into_iter().filter(|&near| !before.is_open(near)).count() as u8;
            assert_eq!(!after.is_open(pos), !before.interior().contains(pos) || rule(!before.is_open(pos), around));
        }
    }
}

#[test]
fn regions_are_found_filled_and_joined_where_they_are_closest() {
    let mut level = drawn(
        "..####..#.
         ...##...##",
    );
    assert_eq!(Vec::from_iter(level.regions().iter().map(Vec::len)), [5, 5, 1]);
    level.fill_pockets(2);
    level.join_regions(Tunnel::Straight, &mut rng(1));
    assert_shows(
        &level,
        "..####..##
         ........##",
    );
}

#[test]
fn joining_leaves_one_region_and_no_later_tool_splits_it() {
    for seed in 0..300 {
        let mut level = speckled(seed);
        let mut rng = rng(seed);
        level.set(Pos::new(1, 1), Role::StairsUp);
        level.join_regions(Tunnel::Winding, &mut rng);
        assert_eq!(level.regions().len(), 1, "\n{level}");
        level.add_loops(50, 6, &mut rng);
        level.add_pillars(level.interior().cells());
        Decor { doors: 100, pillars: 100, vaults: 100, water: 100, grass: 100 }.furnish_anywhere(&mut level, &mut rng);
        level.prune_dead_ends();
        assert_eq!(level.regions().len(), 1, "\n{level}");
        assert!(level.dead_ends().iter().all(|&pos| pos == Pos::new(1, 1)), "\n{level}");
    }
}

#[test]
fn a_shortcut_is_dug_only_where_it_saves_a_long_walk() {
    let hairpin = drawn(".......... #########. ..........");
    let shortcuts = |detour| {
        let mut level = hairpin.clone();
        level.add_loops(5000, detour, &mut rng(1));
        Vec::from_iter((1..=9).filter(|&x| level.is_open(Pos::new(x, 2))))
    };
    assert_eq!((shortcuts(19), shortcuts(20)), (vec![1], vec![]));
}

#[test]
fn dead_ends_are_pruned_unless_they_lead_to_stairs() {
    let mut level = drawn(
        "....#...
         #.....#.
         #.#..##>",
    );
    level.prune_dead_ends();
    assert_shows(
        &level,
        "#...#...
         #.....#.
         ###..##>",
    );
}

#[test]
fn doors_go_where_a_passage_meets_a_room_and_not_at_a_junction() {
    let mut level = drawn(
        "...###.#
         ........
         ...###.#",
    );
    level.add_doors(100, &mut rng(1));
    assert_shows(
        &level,
        "...###.#
         ...+....
         ...###.#",
    );
}

#[test]
fn a_patch_has_its_area_and_stops_at_walls_and_doors() {
    let mut level = drawn("...#.. ...+..");
    level.add_patch(Pos::new(1, 1), 99, Role::Water, &mut rng(1));
    assert_shows(&level, "~~~#.. ~~~+..");
    level.add_patch(Pos::new(5, 1), 3, Role::Grass, &mut rng(1));
    assert_eq!(level.to_string().matches('"').count(), 3);
}

#[test]
fn vaults_turn_and_mirror_and_their_spaces_change_nothing() {
    let vault: Vault = "\n#+~\n #".parse().unwrap();
    let mut level = drawn("......... ......... .........");
    level.stamp(&vault, Pos::new(1, 1));
    level.stamp(&vault.turned(), Pos::new(4, 1));
    level.stamp(&vault.mirrored(), Pos::new(7, 2));
    assert_shows(
        &level,
        "#+~.#....
         .#.#+.~+#
         ....~..#.",
    );
    assert_eq!("#?".parse::<Vault>().unwrap_err().to_string(), "a vault has '?' at 1,0, which is no role");
}

#[test]
fn a_network_joins_all_points_and_has_loops_only_if_asked() {
    for seed in 0..60 {
        let mut level = Blueprint::new(Size::new(90, 40));
        let mut rng = rng(seed);
        let points: Vec<_> = (0..=seed).map(|_| rng.pos_in(level.interior())).collect();
        let tree = network(&points, 0, &mut rng);
        level.dig(points.iter().copied());
        for &(from, to) in tree.iter() {
            level.tunnel_through([points[from], points[to]]);
        }
        assert_eq!((tree.len(), level.regions().len()), (points.len() - 1, 1));
    }
    let square = [[0, 0], [20, 0], [0, 10], [20, 10]].map(Pos::from);
    assert_eq!(network(&square, 100, &mut rng(1)).len(), 4, "the sides, and no diagonal");
}
