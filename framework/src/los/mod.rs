//! Line of sight: the [`LosAlgorithm`] trait, what an algorithm reads and writes, and the rules that the host adds.
//!
//! A game asks a [`Vision`] about a closure or a [`SightMap`]; an algorithm reads a [`Sight`] and marks a [`Fov`].

mod bresenham;
mod cone;
mod excerpt;
mod fov;
mod line;
mod memo;
mod property;
mod range;
mod reads;
mod sight;
pub mod sweep;
mod vision;

pub use bresenham::Bresenham;
pub use cone::Cone;
pub use fov::{Cells, Fov};
pub use line::Line;
pub use memo::Memoized;
pub use property::Property;
pub use range::{Radius, Range, Shape};
pub use reads::Reads;
pub use sight::{Opacity, Sight, SightMap};
pub use vision::{Vision, in_view};

use crate::grid::Pos;

/// A rule for what can be seen from where.
///
/// The host sees to range, bounds, clearing and the viewer's own cell: `from` is always the viewer of `sight`, and `to`
/// is another cell of [`Sight::window`]. An algorithm keeps only scratch space between calls.
///
/// One that cannot answer calls [`Sight::fail`], and returns.
pub trait LosAlgorithm: Send {
    /// Whether `to` is seen from `from`. True exactly when `to` is in the view that `compute_fov` gives.
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool;

    /// Marks every cell seen from `from` in `view`, which starts with only `from` marked.
    /// Fast algorithms override this; those that have only this get `has_los` from [`in_view`].
    fn compute_fov(&mut self, sight: &Sight, from: Pos, view: &mut Fov) {
        for to in sight.window().cells() {
            if to != from && self.has_los(sight, from, to) {
                view.mark(to);
            }
        }
    }

    /// The cells that its answers depend on. A view from a closure asks about no others.
    fn reads(&self) -> Reads {
        Reads::Window
    }
}

impl<L: LosAlgorithm + ?Sized> LosAlgorithm for Box<L> {
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        (**self).has_los(sight, from, to)
    }

    fn compute_fov(&mut self, sight: &Sight, from: Pos, view: &mut Fov) {
        (**self).compute_fov(sight, from, view);
    }

    fn reads(&self) -> Reads {
        (**self).reads()
    }
}
