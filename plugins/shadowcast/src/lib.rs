//! The shadowcasting family of field-of-view algorithms. Each is only geometry: the nearest rows are done in
//! vector lanes, and the rest by a [`Sweep`](delve_framework::los::sweep::Sweep).
//!
//! | Algorithm | A wall is | A floor is seen by |
//! |---|---|---|
//! | `shadowcast` | a diamond | its centre |
//! | `diamond` | a diamond | any part of its diamond |
//! | `beveled` | a square, less the corners that face open floor | any part of its inner square |
//! | `recursive` | a square | any part of its square |

// The algorithms.
mod beveled;
mod diamond;
mod recursive;
mod symmetric;

// What they share. `caster` is the place to start reading.
mod caster;
mod geometry;
mod near;
mod octants;
mod slivers;

use std::fmt::Debug;

use delve_framework::los::LosAlgorithm;

/// Albert Ford's symmetric shadowcasting, for a program that needs no registry.
#[must_use]
pub fn shadowcast() -> impl LosAlgorithm + Debug {
    caster::Shadowcaster::<symmetric::Symmetric>::default()
}

delve_framework::export_plugin!(symmetric::plugin(), recursive::plugin(), diamond::plugin(), beveled::plugin());
