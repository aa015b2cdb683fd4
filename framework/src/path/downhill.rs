//! Choosing one of several equally good steps, so that a walk which chooses anew at each cell looks straight.
//!
//! In the open, the cheapest ways to a goal fill a parallelogram, and mix two neighbouring directions. How far each
//! direction stays good tells how many steps of it are needed:
//!
//! ```text
//!   @ - - - - - -      East is good for 6 steps and south for 2,
//!   | . . . . . .      so 6 in 8 steps should go east.
//!   | . . . . . >
//! ```
//!
//! The choice between the two is then [`dither`]ed.

use super::directions::DirectionSet;
use super::dither::dither;
use crate::grid::{Direction, Pos};

/// No direction is followed for more steps than this, so that a choice takes a bounded time.
const LOOK_AHEAD: u32 = 256;

/// The step to take from `from`, where `good_steps` gives the equally good ones from any cell that they lead to.
pub(super) fn straightest(from: Pos, good_steps: impl Fn(Pos) -> DirectionSet) -> Option<Direction> {
    let good = good_steps(from);
    let Some((first, second)) = neighbouring_pair(good) else { return good.iter().next() };
    let run = |direction: Direction| {
        let mut length = 1;
        while length < LOOK_AHEAD && good_steps(from + direction.offset() * length as i32).contains(direction) {
            length += 1;
        }
        length
    };
    let first_run = run(first);
    let steps_left = first_run + run(second);
    Some(if dither(steps_left) < first_run { first } else { second })
}

/// Two of the directions that are an eighth of a turn apart, or else a quarter.
fn neighbouring_pair(directions: DirectionSet) -> Option<(Direction, Direction)> {
    for eighths in [1, 2] {
        for direction in directions.iter() {
            let other = direction.turned(eighths);
            if directions.contains(other) {
                return Some((direction, other));
            }
        }
    }
    None
}
