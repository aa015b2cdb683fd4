//! `delve compare`

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::builder::PossibleValuesParser;
use delve_framework::display::{Interface, printable};
use delve_framework::generate::LevelSeed;
use delve_framework::grid::{Pos, Size};
use delve_framework::lab::{Scene, Viewing};
use delve_framework::mapfile::Map;
use delve_framework::plugin::{Kind, Spec, guard};
use delve_framework::terminal::Terminal;

use super::context::Context;
use super::exit::{self, Usage};
use super::map_file::{MapFileArgs, on_map};
use super::output;
use super::range::RangeArgs;
use crate::lab::compare::{Comparison, Opening, Options, PANES, Recipe};
use crate::rules::Settings;

/// Show two to four sight algorithms side by side, live
///
/// Move the viewer, draw walls and step through scenes; ? lists the keys. Into a pipe it prints one still picture.
/// A counterexample from `report` or `diff` opens at the range that its title gives.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  delve compare shadowcast permissive
  delve compare bresenham recursive digital --generator caves --seed 7
  delve compare bresenham shadowcast --scene forest --one-way > picture.txt
  delve compare shadowcast --generator rooms --generator oval
  delve compare mine shadowcast --plugin target/release --watch")]
pub struct Args {
    /// The sight algorithms, one for each pane
    #[arg(value_name = "SPEC", required = true)]
    specs: Vec<Spec>,
    /// Start on this map
    #[arg(long, value_name = "FILE", group = "opening")]
    map: Option<PathBuf>,
    /// Start on this built-in scene
    #[arg(long, value_name = "NAME", group = "opening", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(scene_names()))]
    scene: Option<String>,
    /// Start on this generator's level; two to four of them are compared, under one sight algorithm
    #[arg(long = "generator", value_name = "SPEC", group = "opening")]
    generators: Vec<Spec>,
    /// The seed of levels; like --depth and --size, it starts on a level if no map or scene is named [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The floor of levels [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// The size of levels [default: the game's, or a pane's where generators are compared]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// Where the viewer starts [default: the map's @, or the middle]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    at: Option<Pos>,
    /// Start with one-way sight shown
    #[arg(long)]
    one_way: bool,
    /// Reload plugin libraries when they are rebuilt
    #[arg(long)]
    watch: bool,
    /// The display to run on, even into a pipe [default: terminal]
    #[arg(long, value_name = "NAME")]
    display: Option<Spec>,
    #[command(flatten)]
    range: RangeArgs,
    #[command(flatten)]
    map_file: MapFileArgs,
}

fn scene_names() -> Vec<&'static str> {
    Scene::all().into_iter().map(|scene| scene.name).collect()
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let watch = args.watch.then(|| context.watch());
    let (map, title) = args.map.as_deref().map(|path| args.map_file.read_titled(path)).transpose()?.unzip();
    let title = title.flatten().map(|title| printable(&title));
    let viewing = title.as_deref().and_then(Viewing::in_title);
    let options = options(&args, map, viewing, context)?;
    let at = args.at.or(viewing.and_then(|viewing| viewing.at));
    let start = |screen| {
        let mut comparison = Comparison::new(context.registry.clone(), options, screen)?;
        at.map_or(Ok(()), |at| comparison.stand_at(at, |map| on_map(map, "--at", at)))?;
        anyhow::Ok(comparison)
    };
    if args.display.is_none() && !Terminal::is_available() {
        let picture = start(Comparison::still_screen(args.specs.len().max(args.generators.len())))?.still()?;
        return output::print(|out| {
            title.iter().try_for_each(|title| writeln!(out, " {title}"))?;
            Ok(out.write_all(picture.as_bytes())?)
        });
    }
    let mut display = context.registry.display(&args.display.map_or_else(|| "terminal:paste=yes".parse(), Ok)?)?;
    let mut comparison = start(display.size())?;
    title.into_iter().for_each(|title| comparison.announce(title));
    // The display is gone before anything is said, and a failing one costs no edits.
    let outcome = guard(|| comparison.run(&mut Interface::new(display), watch));
    let kept = comparison.keep_edits(&context.home.maps);
    for map in &kept {
        exit::warn(
            &map.as_ref().map_or_else(
                |error| format!("{error:#}"),
                |path| format!("unsaved edits are kept in {}", path.display()),
            ),
        );
    }
    if kept.iter().any(Result::is_err) {
        bail!("not all edits could be kept");
    }
    outcome?
}

fn options(args: &Args, map: Option<Map>, viewing: Option<Viewing>, context: &Context) -> Result<Options> {
    context.check_specs(Kind::Los, &args.specs)?;
    context.check_specs(Kind::Generator, &args.generators)?;
    let (many, few) = (args.specs.len().max(args.generators.len()), args.specs.len().min(args.generators.len()));
    if !PANES.contains(&many) || few > 1 {
        bail!(Usage("name two to four sight algorithms; or one, with two to four of --generator".into()));
    }
    let seed = LevelSeed::new(args.seed.unwrap_or(1), args.depth.unwrap_or(1));
    let wants_level = args.scene.is_none() && (args.seed.is_some() || args.depth.is_some() || args.size.is_some());
    let opening = match (args.map.as_ref().zip(map), &args.generators[..]) {
        (Some((path, map)), _) => {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into();
            Opening::Map { name, map, far_cell: viewing.and_then(|viewing| viewing.cell) }
        }
        (None, []) if wants_level => Opening::Level(Settings::new(seed.seed).generator),
        (None, []) => {
            let wanted = |name: &&str| args.scene.as_ref().is_some_and(|scene| scene.eq_ignore_ascii_case(name));
            Opening::Scene(scene_names().iter().position(wanted).unwrap_or(0))
        }
        (None, [generator]) => Opening::Level(generator.clone()),
        (None, generators) => Opening::Levels(generators.to_vec()),
    };
    let recipe = Recipe { seed, size: args.size };
    let range = args.range.or(viewing.map(|viewing| viewing.range));
    Ok(Options { algorithms: args.specs.clone(), opening, recipe, range, one_way: args.one_way })
}
