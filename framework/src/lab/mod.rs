//! Grading sight algorithms: [`check`] a property, [`diff`] two algorithms, and measure what is a matter of taste.
//!
//! Every map is seeded, so a result can be repeated. Only how far out a slow algorithm is tried depends on the machine,
//! and the verdict says how far that was. In a plugin's own tests, one line is enough:
//!
//! ```
//! use delve_framework::lab::assert_properties;
//! use delve_framework::los::{Line, Property};
//!
//! assert_properties(Line, [Property::NoLeaks, Property::Isotropic]);
//! ```
//!
//! An algorithm from a library can fail in a call. That comes back as [`Unanswered`], with the question that it was on.

// How a check goes. A `Trial` is a map with places to look from; they come from `small_maps`, `user_maps` and
// `long_maps`. A `Search` has `viewpoint` or `cross_check` judge each, until one shows a `Violation`. `shrink` then
// turns that into the smallest `Counterexample`.

mod assertions;
mod budget;
mod call_log;
mod census;
mod check;
#[cfg(feature = "loader")]
pub mod conformance;
mod connectivity;
mod cross_check;
mod diff;
mod long_maps;
mod measure;
mod orientation;
mod question;
mod scene;
mod search;
mod shrink;
mod small_maps;
mod sparse_map;
#[cfg(test)]
mod tests;
mod trial;
mod user_maps;
mod verdict;
mod viewing;
mod viewpoint;
mod violation;

pub use assertions::{assert_claims, assert_properties};
pub use census::{Census, Pairs, ViewerCount};
pub use check::{check, try_check};
pub use diff::{diff, try_diff};
pub use measure::{DiagonalGap, SceneFigures, ViewCost};
pub use question::{Question, Unanswered, ask_view};
pub use scene::Scene;
pub use verdict::{Counterexample, Effort, Evidence, Verdict};
pub use viewing::Viewing;
