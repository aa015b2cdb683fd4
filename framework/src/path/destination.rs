//! What a path can be asked to lead to.

use crate::grid::Pos;

/// Where a path is to end.
///
/// | Give | For a cheapest path to |
/// |---|---|
/// | A [`Pos`] | That cell, which must be passable |
/// | [`Closest`]`(pos)` | That cell if it can be reached, and else the one nearest to it that can |
/// | A closure from `Pos` to `bool` | Whichever cell it is true for that is cheapest to reach |
///
/// A [large creature](super::Search::footprint) arrives at a cell when it covers it. A closure is given its position.
#[diagnostic::on_unimplemented(
    message = "a path cannot lead to a `{Self}`",
    note = "give a `Pos`, `Closest(pos)`, or a closure such as `|pos: Pos| pos.x > 3`"
)]
pub trait Destination: sealed::IntoTarget {}

impl Destination for Pos {}

impl Destination for Closest {}

#[diagnostic::do_not_recommend]
impl<F: FnMut(Pos) -> bool> Destination for F {}

/// A cell to get as near to as can be, within the search's limit. It may be impassable, or off the map.
///
/// Nearness is by straight line. Of equally near cells, the path goes to one that is cheapest to reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Closest(pub Pos);

pub(super) mod sealed {
    use super::*;

    #[derive(Debug)]
    pub enum Target<F> {
        Cell(Pos),
        Closest(Pos),
        Any(F),
    }

    pub trait IntoTarget {
        fn into_target(self) -> Target<impl FnMut(Pos) -> bool>;
    }

    type NoTest = fn(Pos) -> bool;

    impl IntoTarget for Pos {
        #[inline]
        fn into_target(self) -> Target<impl FnMut(Pos) -> bool> {
            Target::<NoTest>::Cell(self)
        }
    }

    impl IntoTarget for Closest {
        #[inline]
        fn into_target(self) -> Target<impl FnMut(Pos) -> bool> {
            Target::<NoTest>::Closest(self.0)
        }
    }

    impl<F: FnMut(Pos) -> bool> IntoTarget for F {
        #[inline]
        fn into_target(self) -> Target<impl FnMut(Pos) -> bool> {
            Target::Any(self)
        }
    }
}
