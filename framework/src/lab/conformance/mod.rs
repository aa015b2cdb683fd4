//! The named checks that a plugin must pass to be of use to any host. They run its code in this process.

mod candidate;
mod display;
mod generator;
mod history;
mod los;

use std::error::Error;
use std::fmt;
use std::sync::Arc;

pub use candidate::Candidate;

use super::Question;
use crate::generate::LevelSeed;
use crate::grid::{Pos, Size};
use crate::los::Property;
use crate::plugin::{Kind, Plugin, Registry, Spec};

/// A cell outside its window that a library has marked on this thread, since the last time of asking.
#[must_use]
pub fn stray_mark() -> Option<Pos> {
    crate::plugin::take_stray_mark()
}

/// One thing that is asked of a plugin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    /// An instance can be made, and gets through one ordinary view, level or frame.
    Starts,
    /// A LOS gets through tiny, borderless and non-square maps, from any cell and at any radius.
    OddMaps,
    /// A LOS gets through maps with haze, whose opacity is between clear and blocking.
    HazyMaps,
    /// A LOS marks only cells of its window.
    MarksInRange,
    /// A generator's levels are valid across seeds, depths and sizes.
    ValidLevels,
    /// A generator makes a valid level of a tiny or narrow size, or refuses it.
    OddSizes,
    /// The same question gets the same answer from another instance, in another order and beside another thread.
    Deterministic,
    /// A LOS has this property.
    Holds(Property),
    /// A display's wait for input ends when its timeout has passed.
    Input,
}

/// What a plugin was asked: enough to ask it again.
#[derive(Clone, Debug)]
pub enum Case {
    /// Views and single answers, of one instance and in this order.
    Questions(Vec<Question>),
    /// A level.
    Level {
        /// The size asked for.
        size: Size,
        /// Its seed and depth.
        seed: LevelSeed,
    },
}

/// Why a plugin did not pass.
#[derive(Clone, Debug)]
pub struct Failure {
    /// What is wrong, in one line.
    pub reason: String,
    /// What shows it in a new process. Without one, only the whole check does.
    pub case: Option<Case>,
}

impl<E: Into<Box<dyn Error>>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self { reason: error.into().to_string(), case: None }
    }
}

/// Follows a check from outside, so that there is a record even of one that ends the process or never ends.
pub trait Monitor: Send + Sync {
    /// The plugin is about to be asked this.
    fn trying(&self, case: &Case);
    /// The plugin has come to the next of many calls.
    fn still_going(&self);
    /// Whether to hear of each question to a sight algorithm as a case. There can be a million.
    fn wants_each_question(&self) -> bool;
}

impl Check {
    /// The checks for a plugin, the most basic first, and last the properties that it claims.
    #[must_use]
    pub fn all_for(plugin: &Plugin) -> Vec<Self> {
        match plugin.kind() {
            Kind::Los => {
                let mut checks = vec![
                    Self::Starts,
                    Self::OddMaps,
                    Self::HazyMaps,
                    Self::MarksInRange,
                    Self::Deterministic,
                    Self::Holds(Property::Consistent),
                ];
                for property in Property::ALL {
                    let check = Self::Holds(property);
                    if check.is_claim() && plugin.claims.contains(&property) {
                        checks.push(check);
                    }
                }
                checks
            }
            Kind::Generator => vec![Self::Starts, Self::ValidLevels, Self::OddSizes, Self::Deterministic],
            Kind::Display => vec![Self::Starts, Self::Input],
        }
    }

    /// Whether it is asked only of a plugin that claims it, and so only with the default parameters.
    #[must_use]
    pub fn is_claim(self) -> bool {
        matches!(self, Self::Holds(property) if property != Property::Consistent)
    }

    /// Runs one of the checks that [`all_for`](Self::all_for) gives. A pass says what the plugin was too slow for.
    pub fn run(
        self,
        registry: &Registry,
        kind: Kind,
        spec: &Spec,
        monitor: Arc<dyn Monitor>,
    ) -> Result<Option<String>, Failure> {
        match kind {
            Kind::Los => los::run(self, &Candidate::new(registry, spec).with_monitor(monitor)),
            Kind::Generator => generator::run(self, registry, spec, &*monitor).map(|()| None),
            Kind::Display => display::run(self, registry.display(spec)?).map(|()| None),
        }
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Starts => "starts",
            Self::OddMaps => "odd_maps",
            Self::HazyMaps => "hazy_maps",
            Self::MarksInRange => "marks_in_range",
            Self::ValidLevels => "valid_levels",
            Self::OddSizes => "odd_sizes",
            Self::Deterministic => "deterministic",
            Self::Holds(property) => property.name(),
            Self::Input => "input",
        })
    }
}
