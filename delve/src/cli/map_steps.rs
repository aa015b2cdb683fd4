//! `delve map --steps`

use std::path::Path;

use anyhow::{Result, bail};
use delve_framework::plugin::{Kind, Spec};
use delve_lab::levels::record_level;

use super::context::Context;
use super::exit::{Usage, warn};
use super::map::PICTURE;
use super::output;
use super::output_file::{Format, OutputFile};
use crate::lab::levels::{LevelSeries, STEPS_TEXT_START, write_animation, write_steps_json, write_steps_text};

const TEXT: Format = Format {
    name: "the steps of a level",
    recognises: |text| text.starts_with(STEPS_TEXT_START.as_bytes()),
    advice: Format::WRITE_ELSEWHERE,
};

/// Writes the steps of the first level of a series. If the level fails, its error follows the steps that led to it.
pub fn write(
    context: &Context,
    generators: &[Spec],
    series: LevelSeries,
    path: Option<&Path>,
    json: bool,
) -> Result<()> {
    let [spec] = generators else { bail!(Usage("--steps takes one generator, unless you add --watch".into())) };
    let (mut steps, level) = record_level(&mut context.registry.generator(spec)?, spec, series.size, series.first);
    let inputs = context.inputs(Kind::Generator, generators);
    match path {
        Some(_) if steps.step_count() == 0 => {}
        Some(path) if level.is_err() && path.is_file() => {
            warn(&format!("{} is left as it was; name a new file for the steps up to the failure", path.display()));
        }
        Some(path) => match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("txt") => OutputFile::new(path, TEXT, &inputs)?.write(|out| write_steps_text(out, &mut steps))?,
            Some("png") => OutputFile::new(path, PICTURE, &inputs)?.write(|out| write_animation(out, &mut steps))?,
            _ => bail!(Usage(format!("{}: the name must end in .txt, or in .png for an animation", path.display()))),
        },
        None if json => output::print(|out| write_steps_json(out, &mut steps))?,
        None => output::print(|out| write_steps_text(out, &mut steps))?,
    }
    level?;
    Ok(())
}
