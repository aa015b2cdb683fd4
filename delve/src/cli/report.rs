//! `delve report`

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail};
use delve_framework::los::Property;
use delve_framework::plugin::{Kind, Spec};
use delve_lab::default_specs;
use indicatif::{ProgressBar, ProgressStyle};

use super::context::Context;
use super::map_file::MapFileArgs;
use super::output_file::{Format, OutputFile};
use super::range::RangeArgs;
use super::{exit, output};
use crate::lab::page::Page;
use crate::lab::report::{self, Report};

const PAGE: Format = Format {
    name: "a report of Delve's",
    recognises: |old| Page::is_made_by(report::COMMAND, old),
    advice: "--map reads a map, and --html takes a name for the page, such as report.html",
};

const COUNTEREXAMPLE: Format = Format {
    name: "a counterexample of Delve's",
    recognises: |old| String::from_utf8_lossy(old).lines().next().is_some_and(|title| title.contains("(radius ")),
    advice: Format::WRITE_ELSEWHERE,
};

/// Grade sight algorithms: their properties, with counterexamples, and their figures
///
/// Properties and pairs are always judged at unlimited range. --radius and --shape set the view that is counted and
/// timed.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  delve report
  delve report shadowcast permissive:level=4 --map cave.txt
  delve report --html report.html
  delve report line --counterexamples flaws")]
pub struct Args {
    /// The algorithms to grade [default: all]
    #[arg(value_name = "SPEC")]
    specs: Vec<Spec>,
    /// Measure on this map instead of the built-in scenes, and search it for flaws too (repeatable)
    #[arg(long = "map", value_name = "FILE")]
    maps: Vec<PathBuf>,
    /// Also write the report as one self-contained web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Also write each counterexample to this folder, as a map for `fov` and `compare`
    #[arg(long, value_name = "FOLDER")]
    counterexamples: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    range: RangeArgs,
    #[command(flatten)]
    map_file: MapFileArgs,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let registry = &context.registry;
    context.check_specs(Kind::Los, &args.specs)?;
    let specs = if args.specs.is_empty() { default_specs(registry, Kind::Los) } else { args.specs };
    let mut maps = Vec::new();
    for path in &args.maps {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        maps.push((name, args.map_file.read(path)?));
    }
    let inputs = [args.maps, context.inputs(Kind::Los, &specs)].concat();
    let page = match &args.html {
        Some(path) => {
            let file = OutputFile::new(path, PAGE, &inputs)?;
            file.check()?;
            Some(file)
        }
        None => None,
    };
    let counterexamples = match &args.counterexamples {
        Some(folder) => Some(CounterexampleFiles::new(folder, &specs, &inputs)?),
        None => None,
    };

    let bar = ProgressBar::no_length().with_style(ProgressStyle::with_template("Grading {wide_bar} {percent:>3}%")?);
    let report = Report::new(registry, &specs, maps, args.range.into(), &bar);
    bar.finish_and_clear();

    // Every output is tried before any error is returned, so that one failure does not lose the others.
    let page_written = match page {
        Some(file) if !report.grades.is_empty() => {
            file.write(|out| Ok(out.write_all(report::html(&report).as_bytes())?))
        }
        _ => Ok(()),
    };
    let counterexamples_written = match counterexamples {
        Some(files) => files.write(&report),
        None => Ok(()),
    };
    let printed = if args.json {
        output::print_json(&report::json(&report))
    } else if report.grades.is_empty() {
        Ok(())
    } else {
        output::print(|out| Ok(report::text(&report, out)?))
    };
    for error in &report.failures {
        exit::warn(&format!("{error:#}"));
    }
    page_written?;
    counterexamples_written?;
    if !report.failures.is_empty() {
        bail!("{} of {} algorithms could not be graded", report.failures.len(), specs.len());
    }
    printed
}

/// The file for each property of each algorithm, should it fail.
struct CounterexampleFiles<'a> {
    folder: &'a Path,
    files: HashMap<(&'a Spec, &'static str), OutputFile>,
}

impl<'a> CounterexampleFiles<'a> {
    fn new(folder: &'a Path, specs: &'a [Spec], inputs: &[PathBuf]) -> Result<Self> {
        let mut files = HashMap::new();
        for spec in specs {
            let name = spec.to_string().replace(|symbol: char| !symbol.is_ascii_alphanumeric() && symbol != '_', "-");
            for property in Property::ALL {
                let file = OutputFile::new(&folder.join(format!("{name}-{property}.txt")), COUNTEREXAMPLE, inputs)?;
                files.insert((spec, property.name()), file);
            }
        }
        Ok(Self { folder, files })
    }

    fn write(&self, report: &Report) -> Result<()> {
        fs::create_dir_all(self.folder).with_context(|| format!("cannot create {}", self.folder.display()))?;
        for grade in &report.grades {
            for property in Property::ALL {
                let file = &self.files[&(&grade.spec, property.name())];
                match grade.counterexamples().find(|(failed, _)| *failed == property) {
                    Some((_, counterexample)) => file.write(|out| Ok(write!(out, "{counterexample}")?))?,
                    // The user may have edited it, or want it as a test, so it is theirs to remove.
                    None if file.path().exists() => {
                        exit::warn(&format!("{} is out of date: {property} now holds", file.path().display()));
                    }
                    None => {}
                }
            }
        }
        Ok(())
    }
}
