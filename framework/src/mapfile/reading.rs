//! The ways to read an ambiguous map, which a refusal offers.

use super::{Cells, Map, MapError, Options};

/// One way to read an [ambiguous](MapError::Ambiguous) map.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// When it is the right one, such as "spaces are floor".
    pub condition: String,
    /// Options with which the map is read that way, and not refused again.
    pub options: Options,
}

impl Reading {
    pub(super) fn new(condition: impl Into<String>, options: Options) -> Self {
        Self { condition: condition.into(), options }
    }

    /// The given options, with the cells cut in another way.
    pub(super) fn with_cells(condition: &str, cells: Cells, given: &Options) -> Self {
        Self::new(condition, Options { cells, ..given.clone() })
    }

    /// Each option that is not at its default, by the name of its flag or parameter, with its value.
    #[must_use]
    pub fn settings(&self) -> Vec<(&'static str, String)> {
        let mut settings = Vec::new();
        if self.options.cells != Cells::Auto {
            settings.push(("cells", self.options.cells.to_string()));
        }
        if let Some(walls) = &self.options.walls {
            settings.push(("walls", walls.clone()));
        }
        if !self.options.legend.is_empty() {
            settings.push(("legend", self.options.legend.to_string()));
        }
        settings
    }
}

/// Calls `read`. If the map is ambiguous, tries each reading on offer, so that advice never leads to another refusal:
/// one that fails is dropped, and one that meets a further doubt is replaced by the answers to that.
///
/// It ends because each reading sets the option whose absence raised the doubt.
pub(super) fn with_tried_readings(
    options: &Options,
    read: &impl Fn(&Options) -> Result<Map, MapError>,
) -> Result<Map, MapError> {
    let mut outcome = read(options);
    if let Err(MapError::Ambiguous { readings, .. }) = &mut outcome {
        for reading in std::mem::take(readings) {
            match with_tried_readings(&reading.options, read) {
                Ok(_) => readings.push(reading),
                Err(MapError::Ambiguous { readings: further, .. }) => {
                    for Reading { condition, options } in further {
                        readings.push(Reading::new(format!("{}, and {condition}", reading.condition), options));
                    }
                }
                Err(_) => {}
            }
        }
    }
    outcome
}
