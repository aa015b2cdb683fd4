//! [`Decent`]: line of sight by exact segments.

mod segments;

use delve_framework::los::Reads;
use delve_framework::los::sweep::Sweep;
use delve_framework::prelude::*;

use segments::Segments;

/// Line of sight by exact segments, from point to point. Delve's own.
///
/// A cell is seen when the segment from the viewer's centre to its centre is clear, so sight is symmetric between
/// floors. A wall is also seen when the segment to one of its two side tips is clear, so a room shows all its walls.
///
/// ```text
/// ######w     the segment to the centre of w cuts a wall before it,
/// @......     but the one to its lower tip does not
/// ```
///
/// A wall is the diamond that joins the middles of its cell's sides. A segment may graze it, but not pass where two
/// diamonds touch. Shadows on a diagonal are thin, and leave the pinholes that `delve_patchy::Patchy` fills.
///
/// ```
/// # use delve_framework::prelude::*;
/// use delve_decent::Decent;
///
/// let map = SightMap::from_fn(Size::new(5, 3), |pos| pos.x == 2);
/// let mut vision = Vision::new(Decent::default());
/// let view = vision.view(&map, Pos::new(0, 1), Range::circle(8));
/// assert!(view.contains(Pos::new(2, 1)) && !view.contains(Pos::new(3, 1)));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Decent(Sweep<Segments>);

/// Whether `target` is seen from 0,0, if it lies at least as far along `y` as along `x`.
fn sees_along_y(target: Pos, blocks: impl Fn(Pos) -> bool) -> bool {
    let depth = target.y.abs();
    if target.x.abs() > depth {
        return false;
    }
    if is_clear(2 * target.x, target.y, &blocks) {
        return true;
    }
    let tips = [2 * target.x - 1, 2 * target.x + 1];
    blocks(target) && tips.into_iter().any(|tip| tip.abs() < 2 * depth && is_clear(tip, target.y, &blocks))
}

/// Whether the segment from 0,0 is clear that ends in row `end_y`, at `end_x` half cells.
///
/// It is steep, so it meets a diamond only where it crosses the middle of a row.
#[inline]
fn is_clear(end_x: i32, end_y: i32, blocks: impl Fn(Pos) -> bool) -> bool {
    let depth = end_y.abs();
    let cell_width = 2 * depth;
    for row in 1..depth {
        // Where it crosses, from the left tip of column 0, in the units of `cell_width`.
        let crossing = end_x * row + depth;
        let cell = Pos::new(crossing.div_euclid(cell_width), row * end_y.signum());
        if blocks(cell) {
            let grazes_left_tip = crossing % cell_width == 0;
            if !grazes_left_tip || blocks(cell + Direction::West) {
                return false;
            }
        }
    }
    true
}

impl LosAlgorithm for Decent {
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        sees_along_y(to - from, |offset| sight.blocks(from + offset))
            || sees_along_y((to - from).transposed(), |offset| sight.blocks(from + offset.transposed()))
    }

    /// The same answers, without asking about every cell in range.
    fn compute_fov(&mut self, sight: &Sight, from: Pos, view: &mut Fov) {
        self.0.compute_fov(sight, from, view);
    }

    fn reads(&self) -> Reads {
        Reads::Reached
    }
}

fn plugin() -> Plugin {
    use Property::*;
    Plugin::los("decent", "Exact segments from point to point; sees every wall of a room", |_| Ok(Decent::default()))
        .claims([
            Symmetric,
            ExpansiveWalls,
            ExpandingShadows,
            NoBlindCorners,
            ConnectedShadows,
            NoLeaks,
            Isotropic,
            Consistent,
        ])
}

export_plugin!(plugin());
