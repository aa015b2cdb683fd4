//! The making of a level as text and as JSON.

use std::io::Write;

use anyhow::Result;
use delve_framework::generate::Recording;
use delve_framework::grid::Pos;
use serde::Serialize;

use super::json::MarkJson;
use super::rows::plain_rows_so_far;

/// How the text starts.
pub const STEPS_TEXT_START: &str = "step 0/";
/// Each step is written as a whole map, so steps are merged until all the maps have at most this many cells.
const MOST_CELLS: usize = 1 << 27;

#[derive(Serialize)]
struct StepJson<'a> {
    step: usize,
    label: &'a str,
    rows: Vec<String>,
    changed: Vec<Pos>,
    marks: Vec<MarkJson>,
}

/// Writes the map after each step under a heading, with a blank line between steps.
pub fn write_steps_text(out: &mut dyn Write, steps: &mut Recording) -> Result<()> {
    for_each_step(steps, |steps| {
        if steps.position() > 0 {
            writeln!(out)?;
        }
        let changed = steps.changed().len();
        writeln!(out, "step {}/{}: {} ({changed} changed)", steps.position(), steps.step_count(), steps.label())?;
        for row in plain_rows_so_far(steps.level()) {
            writeln!(out, "{row}")?;
        }
        Ok(())
    })
}

/// Writes a list with an object for each step, one to a line.
pub fn write_steps_json(out: &mut dyn Write, steps: &mut Recording) -> Result<()> {
    for_each_step(steps, |steps| {
        let step = StepJson {
            step: steps.position(),
            label: steps.label(),
            rows: plain_rows_so_far(steps.level()).collect(),
            changed: steps.changed(),
            marks: steps.level().marks().iter().cloned().map(MarkJson::from).collect(),
        };
        let opening = if step.step == 0 { '[' } else { ',' };
        Ok(write!(out, "{opening}\n{}", serde_json::to_string(&step)?)?)
    })?;
    Ok(writeln!(out, "\n]")?)
}

fn for_each_step(steps: &mut Recording, mut visit: impl FnMut(&Recording) -> Result<()>) -> Result<()> {
    steps.merge_to(MOST_CELLS / steps.level().size().area().max(1));
    for position in 0..=steps.step_count() {
        steps.seek(position);
        visit(steps)?;
    }
    Ok(())
}
