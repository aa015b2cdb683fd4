//! `delve compare`

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::builder::PossibleValuesParser;
use delve_framework::display::{Interface, printable};
use delve_framework::generate::LevelSeed;
use delve_framework::grid::{Pos, Size};
use delve_framework::lab::{Scene, Viewing};
use delve_framework::mapfile::Map;
use delve_framework::plugin::{Kind, Spec};
use delve_framework::terminal::Terminal;
use delve_game::rules::Settings;
use delve_lab::Reloadable;
use delve_lab::compare::{Comparison, FirstMap, LevelSettings, Options, PANES};

use super::context::Context;
use super::exit::{self, Usage};
use super::map_file::{MapFileArgs, on_map};
use super::output;
use super::range::RangeArgs;
use crate::lab::host::{MapFolder, keep_unsaved};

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
    #[arg(long, value_name = "FILE", group = "first_map")]
    map: Option<PathBuf>,
    /// Start on this built-in scene
    #[arg(long, value_name = "NAME", group = "first_map", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(scene_names()))]
    scene: Option<String>,
    /// Start on this generator's level; two to four of them are compared, under one sight algorithm
    #[arg(long = "generator", value_name = "SPEC", group = "first_map")]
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

impl Args {
    fn pane_count(&self) -> usize {
        self.specs.len().max(self.generators.len())
    }
}

/// The map of `--map`.
struct MapFile {
    name: String,
    map: Map,
    title: Option<String>,
    /// How the title says to look at it, if it is a counterexample.
    viewing: Option<Viewing>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let watch = if args.watch { Some(context.watch()) } else { None };
    let file = match &args.map {
        Some(path) => Some(read_map(&args, path)?),
        None => None,
    };
    let title = file.as_ref().and_then(|file| file.title.clone());
    check_algorithms(&args, context)?;

    if args.display.is_none() && !Terminal::is_available() {
        let mut comparison = start(&args, file, context, Comparison::still_screen_size(args.pane_count()))?;
        return print_picture(title, &comparison.still_picture()?);
    }
    let display_spec = match &args.display {
        Some(spec) => spec.clone(),
        None => "terminal:paste=yes".parse()?,
    };
    let mut display = context.registry.display(&display_spec)?;
    let mut comparison = start(&args, file, context, display.size())?;
    if let Some(title) = title {
        comparison.show_notice(title);
    }
    let mut interface = Interface::new(display);
    let outcome = match watch {
        Some(watch) => interface.run(&mut watch.wrap(&mut comparison)),
        None => interface.run(&mut comparison),
    };
    // The terminal is given back before anything is printed. Edits are kept even if the display has failed.
    drop(interface);
    keep_edits(&comparison, &context.home.maps)?;
    Ok(outcome?)
}

fn read_map(args: &Args, path: &Path) -> Result<MapFile> {
    let (map, title) = args.map_file.read_titled(path)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy().into();
    let title = title.map(|title| printable(&title));
    let viewing = title.as_deref().and_then(Viewing::in_title);
    Ok(MapFile { name, map, title, viewing })
}

fn check_algorithms(args: &Args, context: &Context) -> Result<()> {
    context.check_specs(Kind::Los, &args.specs)?;
    context.check_specs(Kind::Generator, &args.generators)?;
    let varies_both = args.specs.len() > 1 && args.generators.len() > 1;
    if varies_both || !PANES.contains(&args.pane_count()) {
        bail!(Usage("name two to four sight algorithms; or one, with two to four of --generator".into()));
    }
    Ok(())
}

fn start(args: &Args, file: Option<MapFile>, context: &Context, screen_size: Size) -> Result<Comparison> {
    let viewing = file.as_ref().and_then(|file| file.viewing);
    let seed = LevelSeed::new(args.seed.unwrap_or(1), args.depth.unwrap_or(1));
    let game = Settings::new(seed.seed);
    let options = Options {
        algorithms: args.specs.clone(),
        first_map: first_map(args, file, game.generator),
        level_settings: LevelSettings { seed, chosen_size: args.size, default_size: game.size },
        range: args.range.or(viewing.map(|viewing| viewing.range)),
        one_way: args.one_way,
    };
    let working_folder = Path::new("");
    let host = Box::new(MapFolder::new(working_folder));
    let mut comparison = Comparison::new(host, context.registry.clone(), options, screen_size)?;
    if let Some(at) = args.at.or(viewing.and_then(|viewing| viewing.at)) {
        for map in comparison.maps() {
            on_map(map, "--at", at)?;
        }
        comparison.place_viewer(at);
    }
    Ok(comparison)
}

fn first_map(args: &Args, file: Option<MapFile>, default_generator: Spec) -> FirstMap {
    if let Some(MapFile { name, map, viewing, .. }) = file {
        return FirstMap::Custom { name, map, far_cell: viewing.and_then(|viewing| viewing.cell) };
    }
    if let Some(scene) = &args.scene {
        let index = scene_names().iter().position(|name| name.eq_ignore_ascii_case(scene));
        return FirstMap::Scene(index.expect("clap allows only these names"));
    }
    let has_level_flags = args.seed.is_some() || args.depth.is_some() || args.size.is_some();
    match &args.generators[..] {
        [] if has_level_flags => FirstMap::Level(default_generator),
        [] => FirstMap::Scene(0),
        [generator] => FirstMap::Level(generator.clone()),
        generators => FirstMap::Levels(generators.to_vec()),
    }
}

fn print_picture(title: Option<String>, picture: &str) -> Result<()> {
    output::print(|out| {
        if let Some(title) = title {
            writeln!(out, " {title}")?;
        }
        Ok(out.write_all(picture.as_bytes())?)
    })
}

/// Writes each map with unsaved edits to a new file in `folder`, and says where.
fn keep_edits(comparison: &Comparison, folder: &Path) -> Result<()> {
    // All are written before anything is printed, since a write to a stopped terminal can block.
    let outcomes: Vec<_> = comparison.unsaved_maps().iter().map(|map| keep_unsaved(map, folder)).collect();
    for outcome in &outcomes {
        match outcome {
            Ok(path) => exit::warn(&format!("unsaved edits are kept in {}", path.display())),
            Err(error) => exit::warn(&format!("{error:#}")),
        }
    }
    if outcomes.iter().any(Result::is_err) {
        bail!("not all edits could be kept");
    }
    Ok(())
}
