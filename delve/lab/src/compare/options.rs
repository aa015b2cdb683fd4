//! How a comparison starts.

use std::ops::RangeInclusive;

use delve_framework::generate::LevelSeed;
use delve_framework::grid::{Pos, Size};
use delve_framework::los::Range;
use delve_framework::mapfile::Map;
use delve_framework::plugin::Spec;

/// How many panes there can be.
pub const PANES: RangeInclusive<usize> = 2..=4;

/// How a comparison starts.
#[derive(Clone, Debug)]
pub struct Options {
    /// The sight algorithms: one for each pane, or just one with [`FirstMap::Levels`].
    pub algorithms: Vec<Spec>,
    /// What the panes show first.
    pub first_map: FirstMap,
    /// How levels are generated.
    pub level_settings: LevelSettings,
    /// How far the viewer sees.
    pub range: Range,
    /// Whether to show one-way sight.
    pub one_way: bool,
}

/// The map that a comparison starts on.
#[derive(Clone, Debug)]
pub enum FirstMap {
    /// The built-in scene at this index in [`Scene::all`](delve_framework::lab::Scene::all).
    Scene(usize),
    /// The user's own map.
    Custom {
        /// What it is called.
        name: String,
        /// Its cells.
        map: Map,
        /// A cell that may be beyond the picture. Each pane says in words whether it is seen.
        far_cell: Option<Pos>,
    },
    /// A generator's level.
    Level(Spec),
    /// A generator in each pane.
    Levels(Vec<Spec>),
}

/// Everything but the generator that decides a level.
#[derive(Clone, Copy, Debug)]
pub struct LevelSettings {
    /// The seed and the depth.
    pub seed: LevelSeed,
    /// The size of every level, if the user chose one.
    pub chosen_size: Option<Size>,
    /// Otherwise, the size of a level that all panes share. One that has a pane to itself fills that pane.
    pub default_size: Size,
}
