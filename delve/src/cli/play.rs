//! `delve` with no command: play.

use std::ffi::OsString;

use anyhow::{Result, ensure};
use delve_framework::display::printable_lines;
use delve_framework::grid::Size;
use delve_framework::los::{Radius, Shape};
use delve_framework::plugin::{Kind, Registry, Spec};

use super::context::Context;
use super::exit::Usage;
use super::output;
use super::screen::ScreenArgs;
use crate::config::Config;
use crate::rules::{Levels, Settings};
use crate::runs::{Store, run_id};
use crate::ui::{Opening, Session, random_seed};

pub const EXAMPLES: &str = "Examples:
  delve                                     The title screen
  delve --los shadowcast --generator oval   Straight into a new run
  delve --practice                          Try the algorithms, on any floor
  delve --resume                            Continue the latest run";

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Playing")]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    new: NewRun,
    /// Continue that run, or the latest
    #[arg(long, value_name = "ID", conflicts_with = "NewRun")]
    resume: Option<Option<OsString>>,
    #[command(flatten)]
    screen: ScreenArgs,
}

#[derive(clap::Args, Default, PartialEq)]
struct NewRun {
    /// The sight algorithm [default: bresenham]
    #[arg(long, value_name = "SPEC")]
    los: Option<Spec>,
    /// The dungeon generator [default: rooms]
    #[arg(long, value_name = "SPEC")]
    generator: Option<Spec>,
    /// The same seed gives the same dungeon [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The size of each floor [default: 80x20]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// What becomes of a floor that you leave [default: persistent]
    #[arg(long, value_name = "persistent|fresh", hide_possible_values = true)]
    levels: Option<Levels>,
    /// How far everyone sees [default: 8]
    #[arg(long, value_name = "N|unlimited")]
    radius: Option<Radius>,
    /// How that distance is measured [default: circle]
    #[arg(long, value_name = "circle|square|diamond")]
    shape: Option<Shape>,
    /// An unscored run, with keys to switch sight and jump between floors
    #[arg(long)]
    practice: bool,
}

impl Args {
    /// Fails if any is given, rather than let it pass for a flag of the command that follows.
    pub fn refuse(&self) -> Result<()> {
        let advice = "flags before a command are for playing; put the command first, and its flags after it";
        ensure!(*self == Self::default(), Usage(advice.into()));
        Ok(())
    }
}

impl NewRun {
    /// A flag comes before the config, and that before the default.
    fn settings(self, registry: &Registry, config: &Config) -> Result<Settings> {
        let usual = Settings::new(self.seed.unwrap_or_else(random_seed));
        let choose = |kind, flag: Option<Spec>, usual| -> Result<Spec> {
            let spec = if flag.is_some() { flag } else { config.algorithm(registry, kind)? }.unwrap_or(usual);
            registry.ingredients(kind, &spec)?;
            Ok(spec)
        };
        Ok(Settings {
            seed: usual.seed,
            los: choose(Kind::Los, self.los, usual.los)?,
            generator: choose(Kind::Generator, self.generator, usual.generator)?,
            size: self.size.unwrap_or(usual.size),
            radius: self.radius.unwrap_or(usual.radius),
            shape: self.shape.unwrap_or(usual.shape),
            levels: self.levels.unwrap_or(usual.levels),
            practice: self.practice,
        })
    }
}

pub fn run(Args { new, resume, screen }: Args, context: Context) -> Result<()> {
    let Context { home, registry, plugin_paths } = context;
    let config = Config::read(&home.config)?;
    let opening = match resume {
        Some(id) => Opening::Resume(id.as_deref().map(run_id)),
        None if new == NewRun::default() && screen.display.is_none() => {
            Opening::Title(new.settings(&registry, &config)?)
        }
        None => Opening::NewRun(new.settings(&registry, &config)?),
    };
    // The display comes first, so that without one no run is started or consumed.
    let console = screen.open(&registry, &config)?;
    let farewell = Session { console, registry, store: Store::new(&home), libraries: plugin_paths }.play(opening)?;
    // The run is safe, so a terminal that has closed is no failure.
    let _ = output::print(|out| farewell.map_or(Ok(()), |words| Ok(writeln!(out, "{}", printable_lines(&words))?)));
    Ok(())
}
