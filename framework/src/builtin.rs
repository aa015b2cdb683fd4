//! The framework's own algorithms, described as plugins.

use crate::generate::{Decor, Rooms};
use crate::los::Property::*;
use crate::los::{Bresenham, Line};
use crate::plugin::{Param, Plugin, Registry};
#[cfg(feature = "terminal")]
use crate::terminal::{ColorDepth, Terminal};

/// The algorithms and displays that come with the framework.
impl Default for Registry {
    fn default() -> Self {
        let mut registry = Self::empty();
        registry.bundle([bresenham(), line(), rooms()]);
        #[cfg(feature = "terminal")]
        registry.bundle([terminal()]);
        registry
    }
}

fn bresenham() -> Plugin {
    Plugin::los("bresenham", "A Bresenham ray to every cell on the edge of the view", |setup| {
        Ok(if setup.text("walls") == "raw" { Bresenham::with_raw_walls() } else { Bresenham::default() })
    })
    .param(Param::choice("walls", "Whether walls that the rays skip are filled in", &["filled", "raw"]))
    .claims([ExpansiveWalls, ExpandingShadows, ConnectedView, NoLeaks, Isotropic, Consistent])
}

fn line() -> Plugin {
    Plugin::los("line", "One Bresenham line to each target: the simplest rule", |_| Ok(Line))
        .claims([NoLeaks, Isotropic, Consistent])
}

fn rooms() -> Plugin {
    let usual = Rooms::default();
    let plugin = Plugin::generator("rooms", "Rectangular rooms joined by L-shaped tunnels", |setup| {
        Ok(Rooms {
            count: setup.int(Rooms::COUNT.name),
            loops: setup.int(Rooms::LOOPS.name),
            decor: Decor::from_setup(setup),
        })
    })
    .param(Rooms::COUNT.with_default(usual.count))
    .param(Rooms::LOOPS.with_default(usual.loops));
    usual.decor.declare(plugin)
}

#[cfg(feature = "terminal")]
fn terminal() -> Plugin {
    Plugin::display("terminal", "Full screen, with colour and mouse", |setup| {
        let colors = match setup.text("colors") {
            "true" => ColorDepth::True,
            "256" => ColorDepth::Indexed,
            "16" => ColorDepth::Basic,
            "none" => ColorDepth::None,
            _ => ColorDepth::detect(),
        };
        let open = if setup.flag("paste") { Terminal::open } else { Terminal::open_ignoring_pastes };
        Ok(open(colors, setup.flag("mouse"))?)
    })
    .param(Param::choice("colors", "How many colours the terminal has", &["auto", "true", "256", "16", "none"]))
    .param(Param::flag("mouse", "Whether clicks go to the program instead of selecting text", true))
    .param(Param::flag("paste", "Whether pasted text is taken for keys", false))
}
