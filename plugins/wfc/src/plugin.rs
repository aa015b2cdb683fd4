//! The plugin: a SPEC's parameters as the fields of [`Wfc`], and the reading of a sample from a file.

use delve_framework::mapfile::{Cells, Options, Reading};
use delve_framework::plugin::SetupError;
use delve_framework::prelude::*;

use crate::patterns::Patterns;
use crate::{PATTERN, Sample, Symmetry, USUAL_PATTERN, Wfc};

/// The default is first, as a plugin declares it.
const SYMMETRIES: [(&str, Symmetry); 3] =
    [("mirror", Symmetry::Mirror), ("none", Symmetry::None), ("all", Symmetry::All)];

pub fn plugin() -> Plugin {
    let samples: Vec<_> = Sample::names().collect();
    Plugin::generator("wfc", "Wave function collapse: levels in the style of a sample map", make)
        .param(Param::choice("sample", "A built-in sample", &samples))
        .param(Param::text("path", "A text, Moving AI or REXPaint map to use as the sample instead", ""))
        .param(Param::text("grid", "How far apart the lines are of the grid that the map is drawn on: 6x4", ""))
        .param(PATTERN.with_default(USUAL_PATTERN))
        .param(Param::choice(
            "symmetry",
            "Which images of the sample are learnt too",
            &SYMMETRIES.map(|(name, _)| name),
        ))
        .param(Param::text("walls", "All the characters or numbers that are walls, where the map leaves a doubt", ""))
        .param(Param::text("legend", "What characters or numbers stand for: (x=wall,space=floor)", ""))
        .param(Param::choice("cells", "How rows are cut into cells", &Cells::ALL.map(Cells::name)))
}

fn make(setup: &Setup) -> Result<Wfc, SetupError> {
    const DECLARED: &str = "the host allows only the declared words";
    let (_, symmetry) = SYMMETRIES.into_iter().find(|(name, _)| *name == setup.text("symmetry")).expect(DECLARED);
    let pattern = setup.int(PATTERN.name);
    let path = setup.text("path");
    let sample = if path.is_empty() {
        if !setup.text("grid").is_empty() {
            return Err("`grid` describes the map of `path`; a built-in sample has its own".into());
        }
        Sample::named(setup.text("sample")).expect(DECLARED)
    } else {
        read(setup, pattern, symmetry).map_err(|error| format!("{path}: {error}"))?
    };
    Ok(Wfc { sample, pattern, symmetry })
}

/// The file is read once, so every floor has the same style whatever becomes of it.
fn read(setup: &Setup, pattern: i32, symmetry: Symmetry) -> Result<Sample, SetupError> {
    let mut options = Options::with_walls(Some(setup.text("walls")).filter(|walls| !walls.is_empty()));
    options.legend = setup.text("legend").parse().map_err(|error| format!("in the legend, {error}"))?;
    options.cells = setup.text("cells").parse()?;
    let grid = match setup.text("grid") {
        "" => Size::new(1, 1),
        text => text.parse().map_err(|error| format!("in the grid, {error}"))?,
    };
    let map = options.read(setup.text("path")).map_err(|error| error.with_advice(params_for))?;
    let sample = Sample::new(&map)?.on_grid(grid)?;
    // A sample that is too varied is refused now, and not on the first floor that uses it.
    Patterns::learn(&sample, pattern, symmetry)?;
    Ok(sample)
}

/// The parameters that ask for a reading.
fn params_for(reading: &Reading) -> String {
    let params: Vec<_> = reading.settings().into_iter().map(|(name, value)| format!("{name}=({value})")).collect();
    params.join(",")
}
