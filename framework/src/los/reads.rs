//! What an algorithm needs to know of a map.

/// The cells that an algorithm's answers depend on. A view from a closure takes all others to block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reads {
    /// The cells that light could get to: those in the box between the viewer and the target, by steps that lead away
    /// from the viewer and only through open cells. So nothing out of range is read, and little behind walls.
    Reached,
    /// The whole box between the viewer and the target. So nothing out of range is read.
    Between,
    /// The box between the viewer and the target, and one more cell all round, as when a wall's shape depends on its
    /// neighbours.
    Neighbours,
    /// The whole [window](super::Sight::window), and one more cell all round.
    Window,
}
