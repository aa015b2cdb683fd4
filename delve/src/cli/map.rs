//! `delve map`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, bail};
use delve_framework::display::Interface;
use delve_framework::generate::{GenerateError, Layout, LevelSeed, Role};
use delve_framework::grid::Size;
use delve_framework::plugin::{Kind, Registry, Spec};
use delve_game::rules::Settings;
use delve_lab::default_specs;
use delve_lab::levels::LevelBrowser;
use indicatif::ProgressBar;

use super::context::Context;
use super::exit::{Usage, warn};
use super::map_statistics::{self, StatisticsArgs};
use super::map_steps;
use super::output;
use super::output_file::{Format, OutputFile};
use crate::lab::levels::{ContactSheet, LevelJson, LevelSeries, plain_rows, write_colored};

const TEXT: Format = Format { name: "a generated level", recognises: is_generated, advice: Format::WRITE_ELSEWHERE };
pub(super) const PICTURE: Format =
    Format { name: "a picture of Delve's", recognises: ContactSheet::recognises, advice: Format::WRITE_ELSEWHERE };

/// Without `--count`, statistics cover as many levels as have this many cells, but no more than `MOST_STATS_LEVELS`.
const STATS_CELLS: usize = 4_000_000;
const MOST_STATS_LEVELS: usize = 200;

/// Print generated levels, draw them, or compare generators
#[derive(clap::Args)]
#[command(after_help = "`delve list` shows the generators and their parameters.

Examples:
  delve map --generator oval --seed 7
  delve map --generator caves:fill=45 --size 160x50 -o caves.png
  delve map --generator bsp --count 12 -o sheet.png
  delve map --generator accretion --json
  delve map --generator caves --steps -o making.png
  delve map --generator maze --steps --watch
  delve map --stats --html generators.html
  delve map --stats --generator caves --count 1000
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
    /// Print JSON: the levels with their rooms, marks and terrain, or the statistics
    #[arg(long, conflicts_with_all = ["output", "watch"])]
    json: bool,
    /// Show levels live, and reload plugin libraries when they are rebuilt
    #[arg(long, group = "mode", conflicts_with = "count")]
    watch: bool,
    /// Show how the level is made, step by step: as text or JSON, live with --watch, or animated with -o FILE.png
    #[arg(long, conflicts_with_all = ["count", "stats"])]
    steps: bool,
    /// Measure the levels instead of printing them
    #[arg(long, group = "mode", help_heading = "Statistics")]
    stats: bool,
    #[command(flatten, next_help_heading = "Statistics")]
    statistics: StatisticsArgs,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let registry = &context.registry;
    let game = Settings::new(args.seed);
    let size = args.size.unwrap_or(game.size);
    let count = match args.count {
        Some(count) => count,
        None if args.stats => (STATS_CELLS / size.area()).clamp(1, MOST_STATS_LEVELS) as u32,
        None => 1,
    };
    let series = LevelSeries { size, first: LevelSeed::new(args.seed, args.depth), count };
    let generators = if !args.generators.is_empty() {
        args.generators.clone()
    } else if args.stats {
        default_specs(registry, Kind::Generator)
    } else {
        vec![game.generator]
    };
    context.check_specs(Kind::Generator, &generators)?;
    context.check_specs(Kind::Los, std::slice::from_ref(&args.statistics.los))?;

    if args.stats {
        return map_statistics::run(&args.statistics, context, &generators, series, args.json);
    }
    if args.watch {
        return browse(context, generators, series, args.steps);
    }
    if args.steps {
        return map_steps::write(context, &generators, series, args.output.as_deref(), args.json);
    }
    let mut writer =
        LevelWriter { registry, generators, series, asked_size: args.size, progress: ProgressBar::hidden() };
    match &args.output {
        None if args.json => writer.print_json(),
        // Levels on stdout show their own progress, and a bar would land among them.
        None => output::print(|out| writer.write_text(out, output::wants_color())),
        Some(path) => {
            writer.progress = ProgressBar::new(writer.level_count() as u64);
            writer.write_file(path, &context.inputs(Kind::Generator, &writer.generators))
        }
    }
}

fn browse(context: &Context, generators: Vec<Spec>, series: LevelSeries, plays: bool) -> Result<()> {
    let watch = context.watch();
    let mut interface = Interface::new(context.registry.display(&"terminal".parse()?)?);
    let mut browser = LevelBrowser::new(context.registry.clone(), generators, series.size, series.first);
    if plays {
        browser.play();
    }
    Ok(interface.run(&mut watch.wrap(&mut browser))?)
}

/// Makes a series of levels with each generator, and writes them out.
struct LevelWriter<'a> {
    registry: &'a Registry,
    generators: Vec<Spec>,
    series: LevelSeries,
    /// The size given with `--size`.
    asked_size: Option<Size>,
    progress: ProgressBar,
}

impl LevelWriter<'_> {
    fn level_count(&self) -> usize {
        self.series.count as usize * self.generators.len()
    }

    fn write_file(&self, path: &Path, inputs: &[PathBuf]) -> Result<()> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("txt") => OutputFile::new(path, TEXT, inputs)?.write(|out| self.write_text(out, false)),
            Some("png") => OutputFile::new(path, PICTURE, inputs)?.write(|out| self.write_png(out)),
            _ => bail!(Usage(format!("{}: the name must end in .txt or .png", path.display()))),
        }
    }

    fn write_text(&self, out: &mut dyn Write, color: bool) -> Result<()> {
        let mut is_first = true;
        self.for_each_level(|level, _, _| {
            if !is_first {
                writeln!(out)?;
            }
            is_first = false;
            if color {
                write_colored(out, &level)?;
            } else {
                for row in plain_rows(&level) {
                    writeln!(out, "{row}")?;
                }
            }
            Ok(())
        })
    }

    fn write_png(&self, out: &mut dyn Write) -> Result<()> {
        let mut sheet = ContactSheet::new(self.level_count());
        self.for_each_level(|level, _, _| sheet.add(level))?;
        sheet.write_png(out)
    }

    fn print_json(&self) -> Result<()> {
        // Nothing is printed until every level is made, so that a failure leaves no half of a list.
        let mut levels = Vec::new();
        self.for_each_level(|level, spec, seed| {
            levels.push(LevelJson::new(level, spec, seed));
            Ok(())
        })?;
        output::print_json(&levels)
    }

    fn for_each_level(&self, mut take: impl FnMut(Layout, &Spec, LevelSeed) -> Result<()>) -> Result<()> {
        for spec in &self.generators {
            let mut generator = self.registry.generator(spec)?;
            for index in 0..self.series.count {
                let level = self.series.level(&mut generator, spec, index);
                let level = level.inspect_err(|error| self.show_if_disconnected(error, spec, index))?;
                let size = level.roles.size();
                if index == 0 && self.asked_size.is_some_and(|asked| asked != size) {
                    self.progress.suspend(|| warn(&format!("`{}` keeps its own size, {size}", spec.name())));
                }
                take(level, spec, self.series.seed(index))?;
                self.progress.inc(1);
            }
        }
        Ok(())
    }

    /// Draws a refused level on stderr, if it was refused for a cell that cannot be reached.
    fn show_if_disconnected(&self, error: &Error, spec: &Spec, index: u32) {
        use GenerateError::{Disconnected, Locked, SealedVault};
        if let Some(&(Disconnected(cell) | SealedVault(cell) | Locked { at: cell, .. })) = error.downcast_ref()
            && let Ok(picture) = self.series.picture_of_disconnected(self.registry, spec, index, cell)
        {
            let _ = self.progress.suspend(|| writeln!(io::stderr(), "{picture}"));
        }
    }
}

/// Whether this text could be generated levels. A map with a title, with an `@` or without stairs could not.
fn is_generated(text: &[u8]) -> bool {
    let is_cell = |byte: u8| Role::from_symbol(byte.into()).is_some();
    let has = |role: Role| text.contains(&(role.symbol() as u8));
    let has_only_cells = text.iter().all(|&byte| is_cell(byte) || b"\r\n".contains(&byte));
    has_only_cells && has(Role::StairsUp) && has(Role::StairsDown)
}
