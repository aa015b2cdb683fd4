//! `delve` with no command: play.

use std::ffi::OsString;

use anyhow::{Error, Result, bail, ensure};
use delve_framework::display::printable_lines;
use delve_framework::grid::Size;
use delve_framework::los::{Radius, Shape};
use delve_framework::plugin::{Kind, Spec};
use delve_game::rules::{Levels, Settings};
use delve_game::ui::{Farewell, Host, LastRun, Opening, Session};

use super::context::Context;
use super::exit::Usage;
use super::output;
use super::screen::ScreenArgs;
use crate::choice::NamedVariants;
use crate::config::Config;
use crate::runs::{DiskHost, Store, run_id};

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
    #[arg(long, value_name = "persistent|fresh", hide_possible_values = true, value_parser = Levels::parser())]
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
    /// Fails if any of these flags is given. Before a command, one would look like that command's flag and do nothing.
    pub fn ensure_unset(&self) -> Result<()> {
        let advice = "flags before a command are for playing; put the command first, and its flags after it";
        ensure!(*self == Self::default(), Usage(advice.into()));
        Ok(())
    }
}

impl NewRun {
    /// A flag overrides the settings file, which overrides the default.
    fn settings(self, host: &mut impl Host, config: &Config) -> Result<Settings> {
        let usual = Settings::new(self.seed.unwrap_or_else(|| host.random_seed()));
        let registry = host.registry();
        let choose = |kind, flag: Option<Spec>, usual| -> Result<Spec> {
            let spec = match flag {
                Some(spec) => spec,
                None => config.algorithm(registry, kind)?.unwrap_or(usual),
            };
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
    let mut host = DiskHost::new(Store::new(&home), registry, &plugin_paths);
    let opening = match resume {
        Some(id) => Opening::Resume(id.as_deref().map(run_id)),
        None if new == NewRun::default() && screen.display.is_none() => {
            Opening::Title(new.settings(&mut host, &config)?)
        }
        None => Opening::NewRun(new.settings(&mut host, &config)?),
    };
    // The display comes first, so that without one no run is started or consumed.
    let (mut interface, preferences) = screen.open(host.registry(), &config)?;
    let mut session = Session::new(host, preferences, opening)?;
    let shown = interface.run(&mut session);
    let Farewell { failure, last_run } = session.close();
    drop(interface);

    // An error here means that the last run could not be saved.
    let words = last_run.map(|run| run.map(closing_message));
    let failure = failure.or(shown.err().map(Error::from));
    match (failure, words) {
        (Some(failure), Ok(Some(words))) => bail!("{failure:#}\n{words}"),
        (Some(failure), Err(unsaved)) => bail!("{failure:#}\n{unsaved:#}"),
        (Some(error), Ok(None)) | (None, Err(error)) => return Err(error),
        (None, Ok(Some(words))) => {
            // The run is safe, so a terminal that has closed is no failure.
            let _ = output::print(|out| Ok(writeln!(out, "{}", printable_lines(&words))?));
        }
        (None, Ok(None)) => {}
    }
    Ok(())
}

fn closing_message(LastRun { id, ending }: LastRun) -> String {
    match ending {
        None => format!("The run is suspended. `delve --resume {id}` continues it."),
        Some(ending) => {
            let score = &ending.score;
            let command = &ending.same_dungeon;
            format!("The run is over: {} on floor {}. The same dungeon:\n{command}", score.cause, score.depth)
        }
    }
}
