//! The flags of every command that shows the game.

use anyhow::Result;
use delve_framework::display::Interface;
use delve_framework::plugin::{Kind, Registry, Spec};
use delve_framework::terminal::ColorDepth;
use delve_game::ui::{Preferences, Theme};

use crate::choice::NamedVariants;
use crate::config::Config;

#[derive(clap::Args, Default, PartialEq)]
pub struct ScreenArgs {
    /// Where to show the game: terminal, plain, or a plugin [default: terminal]
    #[arg(long, value_name = "NAME")]
    pub display: Option<Spec>,
    /// The colours: default, high-contrast or monochrome
    #[arg(long, value_name = "NAME", hide_possible_values = true, value_parser = Theme::parser())]
    theme: Option<Theme>,
}

impl ScreenArgs {
    /// Takes over the display, and fits the preferences to it.
    pub fn open(self, registry: &Registry, config: &Config) -> Result<(Interface, Preferences)> {
        let display = match self.display {
            Some(display) => display,
            None => config.algorithm(registry, Kind::Display)?.unwrap_or("terminal".parse()?),
        };
        let has_colors = match display.params().find(|&(name, _)| name == "colors") {
            None | Some((_, "auto")) => ColorDepth::detect() != ColorDepth::None,
            Some((_, colors)) => colors != "none",
        };
        let wanted = config.preferences.clone();
        let preferences = Preferences {
            theme: if has_colors { self.theme.unwrap_or(wanted.theme) } else { Theme::Monochrome },
            animate: wanted.animate && display.name() != "plain",
            ..wanted
        };
        Ok((Interface::new(registry.display(&display)?), preferences))
    }
}
