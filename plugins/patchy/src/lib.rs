//! [`Patchy`]: a compound that patches the pinholes in another algorithm's view.

use delve_framework::grid::ones;
use delve_framework::los::Memoized;
use delve_framework::los::Property::*;
use delve_framework::los::Reads;
use delve_framework::prelude::*;

/// An experimental compound that patches the pinholes in another algorithm's view. Delve's own.
///
/// It sees all that `inner` sees. A hidden cell is shown too when its orthogonal neighbours toward the viewer (two, or
/// one on an axis) are open and in `inner`'s view. There is one pass: a patched cell patches no others.
///
/// ```text
/// @....
/// .#.a.
/// ..bt.     t is shown if `inner` sees a and b, and both are open
/// ```
///
/// The shape of a wall and the rule for grazing are `inner`'s. Patching does not keep symmetry.
///
/// The plugin's default is `Patchy<delve_decent::Decent>`.
///
/// ```
/// # use delve_framework::prelude::*;
/// use delve_framework::los::Line;
/// use delve_patchy::Patchy;
///
/// let map = SightMap::from_fn(Size::new(5, 3), |pos| pos.x == 2);
/// let mut vision = Vision::new(Patchy::new(Line));
/// let view = vision.view(&map, Pos::new(0, 1), Range::circle(8));
/// assert!(view.contains(Pos::new(2, 1)) && !view.contains(Pos::new(3, 1)));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Patchy<L>(Memoized<Patching<L>>);

impl<L> Patchy<L> {
    /// The compound over `inner`.
    #[must_use]
    pub fn new(inner: L) -> Self {
        Self(Memoized::new(Patching { inner, unpatched: Fov::default() }))
    }
}

impl<L: LosAlgorithm> LosAlgorithm for Patchy<L> {
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        self.0.has_los(sight, from, to)
    }

    fn compute_fov(&mut self, sight: &Sight, from: Pos, view: &mut Fov) {
        self.0.compute_fov(sight, from, view);
    }

    fn reads(&self) -> Reads {
        self.0.reads()
    }
}

#[derive(Clone, Debug, Default)]
struct Patching<L> {
    inner: L,
    unpatched: Fov,
}

/// The orthogonal neighbours of `cell` that are nearer to `viewer`.
fn nearer_neighbours(viewer: Pos, cell: Pos) -> impl Iterator<Item = Pos> + Clone {
    let step = (viewer - cell).signum();
    [cell + Pos::new(step.x, 0), cell + Pos::new(0, step.y)].into_iter().filter(move |&near| near != cell)
}

impl<L: LosAlgorithm> LosAlgorithm for Patching<L> {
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

    fn reads(&self) -> Reads {
        self.inner.reads()
    }
}

export_plugin!(
    Plugin::los("patchy", "Experimental: patches the pinholes in another LOS", |setup| {
        Ok(Patchy::new(setup.los("inner")?))
    })
    .param(Param::los("inner", "The LOS to patch", "decent"))
    .claims([ExpansiveWalls, ExpandingShadows, NoBlindCorners, NoLeaks, Isotropic, Consistent])
);
