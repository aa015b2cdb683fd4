use delve_framework::prelude::*;
use delve_tests::oracle::assert_matches_oracle;

#[test]
fn line_visits_the_cells_nearest_to_the_segment() {
    assert_matches_oracle("line", |sight, from, to| {
        let offset = to - from;
        let steps = from.distance(to);
        // Rounds `step / steps` of the way, with halves toward the viewer.
        let part = |whole: i32, step: i32| whole.signum() * ((2 * whole.abs() * step + steps - 1) / (2 * steps));
        (1..steps).all(|step| !sight.blocks(from + Pos::new(part(offset.x, step), part(offset.y, step))))
    });
}
