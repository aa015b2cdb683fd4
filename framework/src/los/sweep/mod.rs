//! Fast machinery for any algorithm whose light spreads outward from the viewer, row by row.
//!
//! Each of the four quadrants starts as one [`Beam`], which moves outward a [`Row`] at a time. The cells that it
//! touches are read as one word, and each run of open cells among them passes a narrower beam to the next row.
//!
//! # A worked example
//!
//! This is the northern quadrant, with one pillar. A beam is the directions between two [`Slope`]s, which are counted
//! in columns for each row of depth. *Low* and *high* always speak of columns, never of depth: here, left and right.
//!
//! ```text
//! column   -3 -2 -1  0  1  2  3
//! depth 3   .  .  .     .  .  .
//! depth 2      .  .  #  .  .
//! depth 1         .  .  .
//!                    @
//! ```
//!
//! 1. The first beam spans the slopes -1 to 1. At depth 1 it touches the columns -1 to 1. All are open, so it goes on.
//! 2. At depth 2 it touches -2 to 2, and finds two gaps: -2 to -1, and 1 to 2. The pillar's sides are half a column
//!    from the middle and two rows away, at the slopes -1/4 and 1/4. So the beams that pass are -1 to -1/4, and 1/4
//!    to 1.
//! 3. The right beam goes on at once, and the left waits on a stack. At depth 3 the right spans 3/4 to 3, and so
//!    touches the columns 1 to 3. The left will touch -3 to -1. Neither touches column 0, which is hidden.
//!
//! An algorithm supplies only its geometry, as [`Optics`], and [`Sweep`] makes a
//! [`LosAlgorithm`](super::LosAlgorithm) of it. This is the geometry of the example:
//!
//! ```
//! use delve_framework::los::sweep::{Beam, Optics, Row, Slope, Span, Sweep};
//! use delve_framework::prelude::*;
//!
//! struct Diamonds;
//!
//! impl Optics for Diamonds {
//!     fn touched(&self, row: Row, beam: Beam) -> Span {
//!         beam.columns(row.depth())
//!     }
//!
//!     fn through(&self, row: Row, gap: Span) -> Beam {
//!         // Points are given in half cells, so that the side of a cell is at a whole number.
//!         let low = Slope::through(2 * gap.first - 1, 2 * row.depth());
//!         let high = Slope::through(2 * gap.last + 1, 2 * row.depth());
//!         Beam::between(low, high)
//!     }
//! }
//!
//! let map = SightMap::from_fn(Size::new(7, 4), |pos| pos == Pos::new(3, 1));
//! let mut vision = Vision::new(Sweep::new(Diamonds));
//! let view = vision.view(&map, Pos::new(3, 3), Range::UNLIMITED);
//! let hidden: Vec<_> = map.size().cells().filter(|&pos| !view.contains(pos)).collect();
//! assert_eq!(hidden, [Pos::new(3, 0)]);
//! ```
//!
//! An algorithm whose beams hold more than two slopes implements [`Advance`] instead, and keeps a [`BeamTracer`].
//! A view costs a step for each beam in each row, and for each 64 cells of a wide one.

// The terms: rows of cells, directions, and an algorithm's rules for how they meet.
mod optics;
mod row;
mod slope;

// The work: `algorithm` hands a view to `tracer`, which has each beam taken to its end by `follow`, and what it shows
// marked by `span_writer`.
mod algorithm;
mod follow;
mod span_writer;
mod tracer;

pub use algorithm::Sweep;
pub use optics::{Advance, Optics};
pub use row::{Axis, Row, Span};
pub use slope::{Beam, Slope};
pub use tracer::BeamTracer;
