//! One case for all eight directions in which a target can lie.

use delve_framework::prelude::*;

/// The map turned and mirrored so that the viewer is at 0,0 and the target has `0 ≤ x ≤ y`.
pub struct Octant {
    viewer: Pos,
    x_step: Pos,
    y_step: Pos,
    pub target: Pos,
}

impl Octant {
    #[inline]
    pub fn toward(viewer: Pos, target: Pos) -> Self {
        let offset = target - viewer;
        let x_step = Pos::new(offset.x.signum(), 0);
        let y_step = Pos::new(0, offset.y.signum());
        let target = Pos::new(offset.x.abs(), offset.y.abs());
        if target.x <= target.y {
            Self { viewer, x_step, y_step, target }
        } else {
            Self { viewer, x_step: y_step, y_step: x_step, target: target.transposed() }
        }
    }

    /// Whether the cell blocks and is not the target.
    #[inline]
    pub fn is_obstacle(&self, sight: &Sight, cell: Pos) -> bool {
        cell != self.target && sight.blocks(self.viewer + self.x_step * cell.x + self.y_step * cell.y)
    }
}
