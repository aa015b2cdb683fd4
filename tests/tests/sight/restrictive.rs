//! `restrictive`, octant by octant and cell by cell.

use std::collections::BTreeSet;

use delve_framework::prelude::*;
use delve_tests::oracle::assert_matches_view_oracle;

/// The angle of a point, as the fraction `x / y`.
type Angle = Pos;

fn less(a: Angle, b: Angle) -> bool {
    a.x * b.y < b.x * a.y
}

/// The light between two shadows.
#[derive(Clone, Copy)]
struct Gap {
    start: Angle,
    end: Angle,
    nearest_axis: bool,
}

/// Adds the cells seen in `gap` from `depth` on. `floors` are those seen in it a row nearer.
fn shine(sight: &Sight, cell: &dyn Fn(i32, i32) -> Pos, depth: i32, gap: Gap, floors: &[i32], view: &mut Vec<Pos>) {
    let angle = |x: i32, side: i32| Pos::new(2 * x + side, 2 * depth);
    let blocks = |x: i32| sight.blocks(cell(x, depth));
    let lit = |x: i32| {
        let past_start = less(gap.start, angle(x, 1));
        if blocks(x) {
            past_start && less(angle(x, -1), gap.end)
        } else {
            (gap.nearest_axis && past_start || !less(angle(x, 0), gap.start)) && !less(gap.end, angle(x, 0))
        }
    };
    let seen: Vec<_> = (0..=depth).filter(|&x| (floors.contains(&x) || floors.contains(&(x - 1))) && lit(x)).collect();
    view.extend(seen.iter().map(|&x| cell(x, depth)));
    let wall_at = |x: i32| seen.contains(&x) && blocks(x);
    for (index, run) in seen.split(|&x| blocks(x)).filter(|run| !run.is_empty()).enumerate() {
        let first = run[0];
        let last = run[run.len() - 1];
        let part = Gap {
            start: if wall_at(first - 1) { angle(first, -1) } else { gap.start },
            end: if wall_at(last + 1) { angle(last, 1) } else { gap.end },
            nearest_axis: gap.nearest_axis && index == 0,
        };
        shine(sight, cell, depth + 1, part, run, view);
    }
}

#[test]
fn restrictive_sees_lit_cells_that_follow_a_seen_floor() {
    assert_matches_view_oracle("restrictive", |sight, from| {
        let mut view = Vec::new();
        for along in Direction::ORTHOGONAL {
            for across in [along.turned(-2), along.turned(2)] {
                let cell = |x, depth| from + across.offset() * x + along.offset() * depth;
                let octant = Gap { start: Pos::new(0, 1), end: Pos::new(1, 1), nearest_axis: true };
                shine(sight, &cell, 1, octant, &[0], &mut view);
            }
        }
        BTreeSet::from_iter(view)
    });
}
