//! What is being compared, and how it is looked at.

use std::path::PathBuf;

use anyhow::Result;
use delve_framework::generate::Blueprint;
use delve_framework::grid::{Pos, Rect, Size};
use delve_framework::lab::Scene;
use delve_framework::los::Range;
use delve_framework::mapfile::Map;
use delve_framework::plugin::{Kind, Registry, Spec};

use super::eye::Eye;
use super::gallery::{Gallery, Recipe};
use super::layout;
use super::stage::Stage;
use crate::plugins::catalogue;

/// How many panes there can be.
pub const PANES: std::ops::RangeInclusive<usize> = 2..=4;

/// How a comparison starts.
pub struct Options {
    /// The sight algorithms: one for each pane, or just one if it opens on [`Opening::Levels`].
    pub algorithms: Vec<Spec>,
    /// The first map.
    pub opening: Opening,
    /// For levels.
    pub recipe: Recipe,
    /// How far the viewer sees.
    pub range: Range,
    /// Whether to show one-way sight.
    pub one_way: bool,
}

/// The first map of a comparison.
pub enum Opening {
    /// The built-in scene at this place in [`Scene::all`].
    Scene(usize),
    /// A map.
    Map {
        /// What it is called.
        name: String,
        /// Its cells.
        map: Map,
        /// A cell to say of whether it is seen, since it may be beyond the picture.
        far_cell: Option<Pos>,
    },
    /// A generator's level.
    Level(Spec),
    /// A generator in each pane.
    Levels(Vec<Spec>),
}

/// The whole state of `delve compare`.
pub struct Comparison {
    pub(super) registry: Registry,
    pub(super) eyes: Vec<Eye>,
    pub(super) gallery: Gallery,
    /// One for each generator that is, or was last, in a pane.
    pub(super) levels: Vec<Stage>,
    /// While the panes show generators, the one eye that looks at them all.
    pub(super) sole_eye: Option<usize>,
    pub(super) focus: usize,
    pub(super) recipe: Recipe,
    pub(super) range: Range,
    pub(super) one_way: bool,
    /// While drawing by keys, the cell to draw on.
    pub(super) cursor: Option<Pos>,
    /// The mouse's stroke in progress.
    pub(super) stroke: Option<Stroke>,
    pub(super) dialog: Option<Dialog>,
    /// Shown until the next key.
    pub(super) notice: Option<String>,
    pub(super) screen: Size,
}

#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub pane: usize,
    pub last: Pos,
    /// The first cell decides whether a stroke draws or erases.
    pub wall: bool,
}

pub(super) enum Dialog {
    Help,
    Spec(String),
    File(String),
    Replace(PathBuf),
}

impl Comparison {
    /// A comparison that is about to be shown on a screen of this size.
    pub fn new(registry: Registry, options: Options, screen: Size) -> Result<Self> {
        let Options { algorithms, opening, recipe, range, one_way } = options;
        let eyes = algorithms.into_iter().map(|spec| Eye::new(&registry, spec)).collect::<Result<_>>()?;
        let stages = Scene::all().into_iter().map(Stage::of_scene).collect();
        let mut gallery = Gallery { stages, current: 0, upcoming: catalogue(&registry, Kind::Generator).into() };
        let mut levels = Vec::new();
        match opening {
            Opening::Scene(place) => gallery.current = place,
            Opening::Map { name, map, far_cell } => {
                let mut stage = Stage::new(&name, &map.size().to_string(), map);
                stage.far_cell = far_cell;
                gallery.stages.insert(0, stage);
            }
            Opening::Level(generator) => gallery.stages.insert(0, recipe.level(&registry, &generator, None)?),
            Opening::Levels(generators) => {
                let size = level_size(screen, generators.len());
                levels =
                    generators.iter().map(|spec| recipe.level(&registry, spec, Some(size))).collect::<Result<_>>()?;
            }
        }
        let sole_eye = (!levels.is_empty()).then_some(0);
        let (cursor, stroke, dialog, notice) = (None, None, None, None);
        Ok(Self {
            registry,
            eyes,
            gallery,
            levels,
            sole_eye,
            focus: 0,
            recipe,
            range,
            one_way,
            cursor,
            stroke,
            dialog,
            notice,
            screen,
        })
    }

    /// Puts the viewer of every pane on a cell, once `allow` has passed it for the pane's map.
    pub fn stand_at<E>(&mut self, at: Pos, allow: impl Fn(&Map) -> Result<(), E>) -> Result<(), E> {
        self.shown_stages().iter_mut().try_for_each(|stage| allow(stage.map()).map(|()| stage.jump(at)))
    }

    /// Shows a line of text until the next key.
    pub fn announce(&mut self, text: String) {
        self.notice = Some(text);
    }

    pub(super) fn shows_levels(&self) -> bool {
        self.sole_eye.is_some()
    }

    /// What the panes differ in.
    pub(super) fn kind(&self) -> Kind {
        if self.shows_levels() { Kind::Generator } else { Kind::Los }
    }

    /// The algorithm of each pane.
    pub(super) fn specs(&self) -> Vec<Spec> {
        match self.shows_levels() {
            true => self.levels.iter().filter_map(|level| level.generator.clone()).collect(),
            false => self.eyes.iter().map(|eye| eye.spec.clone()).collect(),
        }
    }

    pub(super) fn pane_count(&self) -> usize {
        if self.shows_levels() { self.levels.len() } else { self.eyes.len() }
    }

    /// Where each pane shows its map.
    pub(super) fn panes(&self) -> Vec<Rect> {
        let map = if self.shows_levels() { layout::ROOMY } else { self.stage(0).map().size() };
        layout::panes(self.screen, self.pane_count(), map)
    }

    pub(super) fn stage(&self, pane: usize) -> &Stage {
        if self.shows_levels() { &self.levels[pane] } else { &self.gallery.stages[self.gallery.current] }
    }

    pub(super) fn stage_mut(&mut self, pane: usize) -> &mut Stage {
        if self.shows_levels() { &mut self.levels[pane] } else { &mut self.gallery.stages[self.gallery.current] }
    }

    /// Each map on the screen, once.
    pub(super) fn shown_stages(&mut self) -> &mut [Stage] {
        if self.shows_levels() { &mut self.levels } else { std::slice::from_mut(self.stage_mut(0)) }
    }
}

/// The size at which each of `count` levels fills its pane, but no less than every generator can make.
pub(super) fn level_size(screen: Size, count: usize) -> Size {
    let pane = layout::panes(screen, count, layout::ROOMY).first().map_or(layout::ROOMY, |pane| pane.size());
    Size::new(pane.width.max(Blueprint::SMALLEST.width), pane.height.max(Blueprint::SMALLEST.height))
}
