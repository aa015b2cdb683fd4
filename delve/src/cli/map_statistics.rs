//! `delve map --stats`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use delve_framework::plugin::{Kind, Spec};
use indicatif::{ProgressBar, ProgressStyle};

use super::context::Context;
use super::exit::{Usage, warn};
use super::output;
use super::output_file::{Format, OutputFile};
use super::range::RangeArgs;
use crate::lab::levels::LevelSeries;
use crate::lab::levels::statistics::{self, Method, Statistics};
use crate::lab::page::Page;

const PAGE: Format = Format {
    name: "a page of Delve's statistics",
    recognises: |old| Page::is_made_by(statistics::COMMAND, old),
    advice: Format::WRITE_ELSEWHERE,
};

/// The figures of each level are kept, for the quantiles.
const MOST_LEVELS: u32 = 1_000_000;

#[derive(clap::Args)]
pub struct StatisticsArgs {
    /// Also write the statistics as one self-contained web page, with the levels at each extreme drawn
    #[arg(long, value_name = "FILE", requires = "stats", conflicts_with_all = ["output", "watch"])]
    html: Option<PathBuf>,
    /// The sight algorithm for counting the cells seen
    #[arg(long, value_name = "SPEC", default_value = "bresenham")]
    pub los: Spec,
    #[command(flatten)]
    range: RangeArgs,
}

pub fn run(args: &StatisticsArgs, context: &Context, specs: &[Spec], series: LevelSeries, json: bool) -> Result<()> {
    ensure!(series.count <= MOST_LEVELS, Usage(format!("with --stats, the limit is --count {MOST_LEVELS}")));
    let registry = &context.registry;
    // A sight algorithm that cannot start is reported once, and not for every generator.
    registry.los(&args.los)?;
    let inputs = [context.inputs(Kind::Generator, specs), context.inputs(Kind::Los, std::slice::from_ref(&args.los))];
    let page = args.html.as_ref().map(|path| OutputFile::new(path, PAGE, &inputs.concat())).transpose()?;
    if let Some(file) = &page {
        file.check()?;
    }

    let style = ProgressStyle::with_template("Measuring {wide_bar} {pos}/{len}")?;
    let progress = ProgressBar::new(u64::from(series.count) * specs.len() as u64).with_style(style);
    let method = Method { series, los: args.los.clone(), range: args.range.into() };
    let statistics = Statistics::new(registry, specs, method, &progress);
    let has_figures = !statistics.generators.is_empty();

    // Every output is tried before any error is returned, so that one failure does not lose the others.
    let page_written = match page {
        Some(file) if has_figures => {
            file.write(|out| Ok(out.write_all(statistics::html(&statistics, registry, &progress)?.as_bytes())?))
        }
        Some(file) => {
            progress.suspend(|| warn(&format!("no level was made, so {} is not written", file.path().display())));
            Ok(())
        }
        None => Ok(()),
    };
    progress.finish_and_clear();
    let plugins: Vec<_> = context.plugin_paths.iter().map(|path| path.display().to_string()).collect();
    let printed = if json {
        output::print_json(&statistics::json(&statistics, &plugins))
    } else if has_figures {
        output::print(|out| Ok(statistics::text(&statistics, &plugins, out)?))
    } else {
        Ok(())
    };
    for error in &statistics.failures {
        warn(&format!("{error:#}"));
    }
    page_written?;
    ensure!(statistics.failures.is_empty(), "{} of {} generators failed", statistics.failures.len(), specs.len());
    printed
}
