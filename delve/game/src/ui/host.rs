//! What the screens need from the program that shows them.

use anyhow::Result;
use delve_framework::plugin::Registry;

use crate::rules::Settings;
use crate::runs::{Listing, Run, Score};

/// The algorithms, the chance and the storage behind a [`Session`](super::Session).
pub trait Host {
    /// The algorithms that the player can choose from.
    fn registry(&self) -> &Registry;

    /// The seed of a new dungeon: the one thing in a run that its settings and actions do not decide.
    fn random_seed(&mut self) -> u64;

    /// Starts a run, with a [`Saver`](crate::runs::Saver) of its own.
    fn start(&mut self, settings: Settings) -> Result<Run>;

    /// Continues the run with this id, or the latest. One that cannot be played is left as it is.
    fn resume(&mut self, id: Option<&str>) -> Result<Run>;

    /// The unfinished runs, latest first.
    fn unfinished(&self) -> Result<Vec<Listing>>;

    /// The scores of finished runs, best first.
    fn scores(&self) -> Result<Vec<Score>>;
}
