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

mod check;
#[cfg(feature = "loader")]
pub mod conformance;
mod diff;
mod far;
mod flaws;
mod joined;
mod look;
mod measure;
mod near;
mod orientation;
mod own;
mod pace;
mod pairs;
mod question;
mod scene;
mod search;
mod shrink;
mod sparse_map;
#[cfg(test)]
mod tests;
mod timed;
mod trial;
mod verdict;
mod viewing;
mod watched;

pub use check::{assert_claims, assert_properties, check};
pub use diff::diff;
pub use measure::{DiagonalGap, SceneFigures, ViewCost};
pub use pairs::{Census, Pairs, Survey};
pub use question::Question;
pub use scene::Scene;
pub use verdict::{Counterexample, Effort, Evidence, Verdict};
pub use viewing::Viewing;
