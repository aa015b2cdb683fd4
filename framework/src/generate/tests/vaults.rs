//! Vaults stay whole.

use super::*;

const SHRINE: &str = "###+###\n#.~~~.#\n#######";

/// Fails unless every vault is as it was drawn, with open ground before its doors.
#[track_caller]
fn assert_whole(level: &Blueprint, vault: &Vault, room: usize) {
    let corner = level.rooms()[room].bounds().min;
    for (pos, role) in vault.cells.iter() {
        let here = corner + pos;
        let is_stairs = matches!(level.get(here), Role::StairsUp | Role::StairsDown);
        assert!(is_stairs || Some(level.get(here)) == *role, "{here} has changed\n{level}");
        assert!(level.porches(here).all(|porch| level.is_open(porch)), "{here} faces rock\n{level}");
    }
}

#[test]
fn the_recipe_of_the_manual_keeps_its_shrine_whole() {
    let shrine: Vault = SHRINE.parse().unwrap();
    let mut grottoes = Carver(|level: &mut Blueprint, rng: &mut Rng| {
        let mut grottoes = Vec::new();
        for _ in 0..level.size().area() / 150 {
            let bounds = rng.rect_in(level.interior(), Size::new(11, 5));
            level.fill(ellipse(bounds), Role::Floor);
            grottoes.push(bounds);
        }
        level.stamp(&shrine, rng.rect_in(level.interior(), shrine.size()).min);
        level.join_regions(Tunnel::Winding, rng);
        level.add_loops(50, 30, rng);
        Decor::default().furnish(level, &grottoes, rng);
    });
    for seed in 0..200 {
        let level = build(&mut grottoes, Size::new(80, 20), LevelSeed::new(seed, 1)).unwrap();
        assert_whole(&level.into(), &shrine, 0);
    }
}

#[test]
fn no_tool_breaches_a_vault() {
    for seed in 0..300 {
        let mut rng = rng(seed);
        let mut vault: Vault = "##+##\n#...#\n#.#.+\n#####".parse().unwrap();
        for _ in 0..seed % 4 {
            vault = vault.turned();
        }
        let mut level = if seed % 5 == 0 { Blueprint::borderless } else { Blueprint::new }(Size::new(40, 16));
        level.noise(rng.range(40..=100), &mut rng);
        for left in [2, 22] {
            level.stamp(&vault, rng.rect_in(Rect::new(Pos::new(left, 2), Size::new(16, 12)), vault.size()).min);
        }
        level.fill_pockets(12);
        let course = [Tunnel::Elbow, Tunnel::Straight, Tunnel::Winding][seed as usize % 3];
        let inside = Vec::from_iter(level.rooms().iter().map(|room| room.bounds().min + Pos::new(1, 1)));
        level.tunnel(rng.pos_in(level.interior()), inside[0], course, &mut rng);
        level.link_rooms(&inside, 0, &mut rng, |from, to| [vec![from.porch, to.porch]]);
        assert!(level.regions().iter().any(|cells| inside.iter().all(|pos| cells.contains(pos))), "\n{level}");
        level.join_regions(course, &mut rng);
        level.add_loops(200, 4, &mut rng);
        level.prune_dead_ends();
        Decor { doors: 100, pillars: 100, vaults: 100, water: 100, grass: 100 }.furnish_anywhere(&mut level, &mut rng);
        assert_eq!(level.regions().len(), 1, "\n{level}");
        assert_whole(&level, &vault, 0);
        assert_whole(&level, &vault, 1);
    }
}

#[test]
fn a_vault_without_a_way_in_stays_sealed_and_is_named() {
    let mut level = drawn("<#####> ####### ####### #######");
    level.stamp(&"###\n#.#\n###".parse().unwrap(), Pos::new(3, 1));
    level.tunnel_through([Pos::new(1, 1), Pos::new(4, 2)]);
    assert_shows(&level, "<#####> ###.### ####### #######");
    level.join_regions(Tunnel::Straight, &mut rng(1));
    assert_eq!(finish(level), Err(GenerateError::SealedVault(Pos::new(4, 2))));
}

#[test]
fn stairs_keep_off_a_vaults_doors() {
    let vault: Vault = "#####\n+...+\n#####".parse().unwrap();
    for has_marks in [false, true] {
        // The only ground is the vault, so its doors are the cells farthest apart.
        let mut level = Blueprint::new(Size::new(20, 10));
        level.stamp(&vault, Pos::new(5, 3));
        if has_marks {
            level.mark(Pos::new(7, 4), "altar", 0);
        }
        let (up, down) = level.place_stairs(&mut Rng::new(1, "stairs", 0)).unwrap();
        assert_eq!([up.min(down), up.max(down)], [Pos::new(6, 4), Pos::new(8, 4)]);
    }
}

#[test]
fn a_vault_reads_the_same_however_it_was_saved() {
    let saved = format!("\u{feff}{}\r\n", SHRINE.replace('\n', " \t\r\n"));
    assert_eq!(saved.parse::<Vault>(), SHRINE.parse());
}
