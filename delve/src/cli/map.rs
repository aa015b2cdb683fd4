//! `delve map`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use delve_framework::display::Interface;
use delve_framework::generate::{GenerateError, Layout, LevelSeed, Role};
use delve_framework::grid::Size;
use delve_framework::plugin::{Kind, Registry, Spec};
use indicatif::ProgressBar;

use super::context::Context;
use super::exit::{Usage, warn};
use super::output;
use super::output_file::{Format, OutputFile};
use super::range::RangeArgs;
use crate::lab::levels::{Batch, Browser, Sheet, Survey, write_colored};
use crate::plugins::catalogue;
use crate::rules::Settings;

const TEXT: Format = Format { name: "a generated level", recognises: is_generated, advice: Format::WRITE_ELSEWHERE };
const PICTURE: Format =
    Format { name: "a picture of Delve's", recognises: Sheet::recognises, advice: Format::WRITE_ELSEWHERE };

/// Print generated levels, draw them, or compare generators
#[derive(clap::Args)]
#[command(after_help = "`delve list` shows the generators and their parameters.

Examples:
  delve map --generator oval --seed 7
  delve map --generator caves:fill=45 --size 160x50 -o caves.png
  delve map --generator bsp --count 12 -o sheet.png
  delve map --stats
  delve map --stats --generator maze:braid=0 --generator maze:braid=100
  delve map --generator mine --plugin target/release --watch")]
pub struct Args {
    /// The generator (repeatable) [default: rooms, or all with --stats]
    #[arg(long = "generator", value_name = "SPEC")]
    generators: Vec<Spec>,
    /// The first seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The floor
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    depth: u32,
    /// The width and height [default: the game's, 80x20]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// How many seeds [default: 1, or up to 200 with --stats]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    count: Option<u32>,
    /// Write to a .txt or .png file
    #[arg(short, long, value_name = "FILE", group = "mode")]
    output: Option<PathBuf>,
    /// Show levels live, and reload plugin libraries when they are rebuilt
    #[arg(long, group = "mode", conflicts_with = "count")]
    watch: bool,
    /// Measure the levels instead of printing them
    #[arg(long, group = "mode", help_heading = "Statistics")]
    stats: bool,
    /// Print them as JSON
    #[arg(long, requires = "stats", conflicts_with_all = ["output", "watch"], help_heading = "Statistics")]
    json: bool,
    /// The sight algorithm for counting the cells seen
    #[arg(long, value_name = "SPEC", default_value = "bresenham", help_heading = "Statistics")]
    los: Spec,
    #[command(flatten, next_help_heading = "Statistics")]
    range: RangeArgs,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let (registry, game) = (&context.registry, Settings::new(args.seed));
    let size = args.size.unwrap_or(game.size);
    let usual_count = if args.stats { (4_000_000 / size.area()).clamp(1, 200) as u32 } else { 1 };
    let batch = Batch { size, first: LevelSeed::new(args.seed, args.depth), count: args.count.unwrap_or(usual_count) };
    let generators = match (args.generators.is_empty(), args.stats) {
        (false, _) => args.generators.clone(),
        (true, false) => vec![game.generator],
        (true, true) => catalogue(registry, Kind::Generator),
    };
    context.check_specs(Kind::Generator, &generators)?;
    context.check_specs(Kind::Los, std::slice::from_ref(&args.los))?;

    if args.stats {
        return survey(&args, registry, &generators, batch);
    }
    if args.watch {
        let (watch, browser) = (context.watch(), Browser::new(registry.clone(), generators, batch));
        return browser.run(&mut Interface::new(registry.display(&"terminal".parse()?)?), watch);
    }
    let total = batch.count as usize * generators.len();
    // Levels on stdout show their own progress, and a bar would land among them.
    let progress = if args.output.is_some() { ProgressBar::new(total as u64) } else { ProgressBar::hidden() };
    let each_level = |take: &mut dyn FnMut(Layout) -> Result<()>| {
        for spec in &generators {
            for (place, level) in batch.levels(registry, spec)?.enumerate() {
                let level = level.inspect_err(|error| {
                    if let Some(&GenerateError::Disconnected(cell)) = error.downcast_ref()
                        && let Ok(picture) = batch.picture_of_refused(registry, spec, place as u32, cell)
                    {
                        let _ = progress.suspend(|| writeln!(io::stderr(), "{picture}"));
                    }
                })?;
                if place == 0 && args.size.is_some_and(|asked| asked != level.roles.size()) {
                    progress.suspend(|| warn(&format!("`{}` keeps its own size, {}", spec.name(), level.roles.size())));
                }
                take(level)?;
                progress.inc(1);
            }
        }
        Ok(())
    };
    let write_text = |out: &mut dyn Write, color: bool| {
        let mut gap = "";
        each_level(&mut |level| {
            out.write_all(std::mem::replace(&mut gap, "\n").as_bytes())?;
            Ok(if color { write_colored(out, &level) } else { write!(out, "{level}") }?)
        })
    };
    let Some(path) = &args.output else { return output::print(|out| write_text(out, output::wants_color())) };
    let inputs = context.inputs(Kind::Generator, &generators);
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("txt") => OutputFile::new(path, TEXT, &inputs)?.write(|out| write_text(out, false)),
        Some("png") => OutputFile::new(path, PICTURE, &inputs)?.write(|out| {
            let mut sheet = Sheet::new(total);
            each_level(&mut |level| sheet.add(level))?;
            sheet.write_png(out)
        }),
        _ => bail!(Usage(format!("{}: the name must end in .txt or .png", path.display()))),
    }
}

/// Whether this text could be generated levels. Notes are not, nor is a map with a title, an `@` or no stairs.
fn is_generated(text: &[u8]) -> bool {
    let is_cell = |byte: u8| Role::from_symbol(byte.into()).is_some();
    let has = |role: Role| text.contains(&(role.symbol() as u8));
    text.iter().all(|&byte| is_cell(byte) || b"\r\n".contains(&byte)) && has(Role::StairsUp) && has(Role::StairsDown)
}

fn survey(args: &Args, registry: &Registry, generators: &[Spec], batch: Batch) -> Result<()> {
    registry.los(&args.los)?;
    let progress = ProgressBar::new(u64::from(batch.count) * generators.len() as u64);
    let mut survey = Survey::new(batch, args.los.clone(), args.range.into());
    let failures: Vec<_> = generators.iter().filter_map(|spec| survey.add(registry, spec, &progress).err()).collect();
    progress.finish_and_clear();
    if args.json {
        output::print_json(&survey.rows())?;
    } else if !survey.rows().is_empty() {
        output::print(|out| Ok(write!(out, "{survey}")?))?;
    }
    failures.iter().for_each(|error| warn(&format!("{error:#}")));
    ensure!(failures.is_empty(), "{} of {} generators could not be measured", failures.len(), generators.len());
    Ok(())
}
