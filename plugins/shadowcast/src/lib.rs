//! The shadowcasting family of field-of-view algorithms. Each is only geometry: the nearest rows are done in
//! vector lanes, and the rest by a [`Sweep`](delve_framework::los::sweep::Sweep).
//!
//! | Algorithm | A wall is | A floor is seen by |
//! |---|---|---|
//! | [`Shadowcast`] | a diamond | its centre |
//! | [`Diamond`] | a diamond | any part of its diamond |
//! | [`Beveled`] | a square, less the corners that face open floor | any part of its inner square |
//! | [`Recursive`] | a square | any part of its square |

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

pub use beveled::Beveled;
pub use diamond::Diamond;
pub use recursive::Recursive;
pub use symmetric::Shadowcast;

delve_framework::export_plugin!(symmetric::plugin(), recursive::plugin(), diamond::plugin(), beveled::plugin());
