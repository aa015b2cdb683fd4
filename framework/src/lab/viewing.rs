//! The brackets that end a counterexample's title, which tell a program how to look at its map.

use std::fmt;

use super::Counterexample;
use crate::grid::Pos;
use crate::los::{Range, Shape};

/// How to look at a counterexample. Written `radius 2, shape square`, with more parts where they are needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewing {
    /// How far.
    pub range: Range,
    /// The viewer, if they stand in a blocking cell, where the map can have no `@`.
    pub at: Option<Pos>,
    /// The cell in question, if it is too far away to be on a screen with the viewer.
    pub cell: Option<Pos>,
}

impl Viewing {
    pub(super) fn of(counterexample: &Counterexample) -> Self {
        const FAR: i32 = 32;
        let Counterexample { at, cell, range, .. } = *counterexample;
        let mut viewing = Self { range, at: None, cell: None };
        if counterexample.map.blocks(at) {
            viewing.at = Some(at);
        }
        if cell.distance(at) > FAR {
            viewing.cell = Some(cell);
        }
        viewing
    }

    /// Reads the end of a map's title. `None` if that is not a counterexample's.
    ///
    /// ```
    /// # use delve_framework::{lab::Viewing, prelude::*};
    /// assert_eq!(Viewing::in_title("0,0 sees too much (radius 40)").unwrap().range, Range::circle(40));
    /// assert_eq!(Viewing::in_title("The crypt (second floor)"), None);
    /// ```
    #[must_use]
    pub fn in_title(title: &str) -> Option<Self> {
        let (_, brackets) = title.strip_suffix(')')?.rsplit_once('(')?;
        let mut parts = brackets.split(", ");
        let radius = parts.next()?.strip_prefix("radius ")?.parse().ok()?;
        let mut viewing = Self { range: Range { radius, ..Range::UNLIMITED }, at: None, cell: None };
        for part in parts {
            match part.split_once(' ')? {
                ("shape", shape) => viewing.range.shape = shape.parse().ok()?,
                ("cone", cone) => viewing.range.cone = Some(cone.parse().ok()?),
                ("viewer", at) => viewing.at = Some(at.parse().ok()?),
                ("cell", cell) => viewing.cell = Some(cell.parse().ok()?),
                _ => return None,
            }
        }
        Some(viewing)
    }
}

impl fmt::Display for Viewing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Range { radius, shape, cone } = self.range;
        write!(f, "radius {radius}")?;
        if shape != Shape::Circle {
            write!(f, ", shape {shape}")?;
        }
        if let Some(cone) = cone {
            write!(f, ", cone {cone}")?;
        }
        if let Some(at) = self.at {
            write!(f, ", viewer {at}")?;
        }
        if let Some(cell) = self.cell {
            write!(f, ", cell {cell}")?;
        }
        Ok(())
    }
}
