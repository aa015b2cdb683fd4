use delve_framework::prelude::*;
use delve_tests::oracle::assert_matches_oracle;

/// Whether the segment from 0,0 to `end`, in half cells, passes inside no wall's diamond and between no two that touch.
fn is_clear(end: Pos, walls: &[Pos]) -> bool {
    let reach = end.x.abs().max(end.y.abs());
    let length = end.distance_squared(Pos::ZERO);
    let side = |point: Pos| end.x * point.y - end.y * point.x;
    let beside = |point: Pos| (1..length).contains(&(end.x * point.x + end.y * point.y));
    let cuts = |wall: Pos| side(wall).abs() < reach && beside(wall) && wall.distance(end) > 1;
    let squeezes =
        |wall: Pos, step: Pos| side(wall + step) == 0 && beside(wall + step) && walls.contains(&(wall + step * 2));
    !walls.iter().any(|&wall| cuts(wall) || squeezes(wall, Pos::new(1, 0)) || squeezes(wall, Pos::new(0, 1)))
}

#[test]
fn decent_sees_a_floor_by_its_centre_and_a_wall_by_its_side_tips_too() {
    assert_matches_oracle("decent", |sight, from, to| {
        let walls = Rect::spanning(from, to).grown(1).cells().filter(|&cell| sight.blocks(cell));
        let walls: Vec<_> = walls.map(|wall| (wall - from) * 2).collect();
        let centre = (to - from) * 2;
        // A side tip is as many steps from the viewer as the centre is.
        let tips = centre.orthogonal_neighbours().into_iter();
        let mut tips = tips.filter(|tip| tip.distance(Pos::ZERO) == centre.distance(Pos::ZERO));
        is_clear(centre, &walls) || sight.blocks(to) && tips.any(|tip| is_clear(tip, &walls))
    });
}
