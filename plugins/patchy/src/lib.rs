//! An experimental compound that patches the pinholes in another algorithm's view. Delve's own.
//!
//! It sees all that `inner` sees. A hidden cell is shown too when its orthogonal neighbours toward the viewer (two, or
//! one on an axis) are open and in `inner`'s view. There is one pass: a patched cell patches no others.
//!
//! ```text
//! @....
//! .#.a.
//! ..bt.     t is shown if `inner` sees a and b, and both are open
//! ```
//!
//! The shape of a wall and the rule for grazing are `inner`'s. Patching does not keep symmetry.

use delve_framework::grid::ones;
use delve_framework::los::Memoized;
use delve_framework::los::Property::*;
use delve_framework::prelude::*;

struct Patchy {
    inner: Box<dyn LosAlgorithm>,
    unpatched: Fov,
}

/// The orthogonal neighbours of `cell` that are nearer to `viewer`.
fn nearer_neighbours(viewer: Pos, cell: Pos) -> impl Iterator<Item = Pos> + Clone {
    let step = (viewer - cell).signum();
    [cell + Pos::new(step.x, 0), cell + Pos::new(0, step.y)].into_iter().filter(move |&near| near != cell)
}

impl LosAlgorithm for Patchy {
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        let mut seen = |cell| cell == from || self.inner.has_los(sight, from, cell);
        if seen(to) {
            return true;
        }
        // The cheap test comes first.
        let mut nearer = nearer_neighbours(from, to);
        nearer.clone().all(|near| !sight.blocks(near)) && nearer.all(seen)
    }

    fn compute_fov(&mut self, sight: &Sight, from: Pos, view: &mut Fov) {
        sight.view(&mut self.inner, &mut self.unpatched);
        let seen_open = |cell| self.unpatched.contains(cell) && !sight.blocks(cell);
        let mut patch = |cell| {
            if !self.unpatched.contains(cell) && nearer_neighbours(from, cell).all(seen_open) {
                view.mark(cell);
            }
        };
        for (start, seen) in self.unpatched.chunks() {
            // A cell to patch lies beside a seen one, or above or below one in the viewer's column.
            let cell = |bit| start + Pos::new(bit, 0);
            let run_starts = seen & !(seen << 1);
            let run_ends = seen & !(seen >> 1);
            for bit in ones(run_starts) {
                patch(cell(bit - 1));
            }
            for bit in ones(run_ends) {
                patch(cell(bit + 1));
            }
            if seen != 0 && (start.x..start.x + 64).contains(&from.x) {
                patch(Pos::new(from.x, start.y - 1));
                patch(Pos::new(from.x, start.y + 1));
            }
        }
        // `for_each` runs this nested iterator as nested loops, which a `for` would not.
        self.unpatched.chunks().for_each(|(start, seen)| view.mark_bits(start, seen));
    }
}

export_plugin!(
    Plugin::los("patchy", "Experimental: patches the pinholes in another LOS", |setup| {
        Ok(Memoized::new(Patchy { inner: setup.los("inner")?, unpatched: Fov::default() }))
    })
    .param(Param::los("inner", "The LOS to patch", "decent"))
    .claims([ExpansiveWalls, ExpandingShadows, NoBlindCorners, NoLeaks, Isotropic, Consistent])
);
