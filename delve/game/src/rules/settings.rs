//! What is chosen when a run starts.

use delve_framework::grid::Size;
use delve_framework::los::{Radius, Range, Shape};
use delve_framework::plugin::Spec;
use serde::{Deserialize, Serialize};
use strum::{EnumMessage, IntoStaticStr, VariantArray};

/// Everything that decides a dungeon and how it is seen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub seed: u64,
    pub los: Spec,
    pub generator: Spec,
    pub size: Size,
    pub radius: Radius,
    pub shape: Shape,
    pub levels: Levels,
    /// An unscored run, in which the player may switch LOS and jump between floors.
    pub practice: bool,
}

/// What becomes of a floor that the player leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Levels {
    /// It stays as it was left
    Persistent,
    /// The next visit makes a new one
    Fresh,
}

impl Settings {
    /// The defaults, with this seed.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        let spec = |name: &str| name.parse().expect("a plain name");
        Self {
            seed,
            los: spec("bresenham"),
            generator: spec("rooms"),
            size: Size::new(80, 20),
            radius: Radius::Cells(8),
            shape: Shape::Circle,
            levels: Levels::Persistent,
            practice: false,
        }
    }

    /// How far everyone sees.
    #[must_use]
    pub fn range(&self) -> Range {
        Range { radius: self.radius, shape: self.shape, cone: None }
    }

    /// How far the player's torch shines: as far as they see, but short enough that it visibly fades.
    #[must_use]
    pub fn torch_radius(&self) -> u16 {
        self.range().max_distance().min(40) as u16
    }
}
