//! What is being compared, and how it is shown.

use std::fmt;

use anyhow::Result;
use delve_framework::grid::{Pos, Rect, Size};
use delve_framework::lab::Scene;
use delve_framework::los::Range;
use delve_framework::mapfile::Map;
use delve_framework::plugin::{Kind, Registry, Spec};

use super::document::Document;
use super::document_list::DocumentList;
use super::options::{FirstMap, LevelSettings, Options, PANES};
use super::panes::{self, SCENE_SIZE};
use super::view::NamedVision;
use crate::host::ComparisonHost;
use crate::plugins::default_specs;

/// The screen of `delve compare`.
pub struct Comparison {
    pub(super) host: Box<dyn ComparisonHost>,
    pub(super) registry: Registry,
    pub(super) mode: Mode,
    /// One for each pane of [`Mode::Sight`].
    pub(super) visions: Vec<NamedVision>,
    /// The maps of [`Mode::Sight`]. All panes show the current one.
    pub(super) documents: DocumentList,
    /// One for each pane of [`Mode::Levels`].
    pub(super) levels: Vec<Document>,
    /// The pane that keys act on.
    pub(super) focus: usize,
    pub(super) level_settings: LevelSettings,
    pub(super) range: Range,
    pub(super) one_way: bool,
    /// While drawing by keys, the cell to draw on.
    pub(super) cursor: Option<Pos>,
    /// The mouse's stroke in progress.
    pub(super) stroke: Option<Stroke>,
    pub(super) dialog: Option<Dialog>,
    /// Shown until the next key.
    pub(super) notice: Option<String>,
    /// The message when announcements were last taken, so that each is announced once.
    pub(super) announced: Option<String>,
    /// The size of the last frame.
    pub(super) screen_size: Size,
}

/// What differs from pane to pane. Each mode keeps its panes while the other is shown.
#[derive(Clone, Copy, Debug)]
pub(super) enum Mode {
    /// The sight algorithm.
    Sight,
    /// The generator. All levels are seen by the algorithm at this index in `visions`.
    Levels { vision: usize },
}

/// A line of wall or floor that is being drawn.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub pane: usize,
    /// The cell that it has reached.
    pub last: Pos,
    /// The first cell decides whether a stroke draws or erases.
    pub wall: bool,
}

/// What takes the keys in place of the panes.
pub(super) enum Dialog {
    Help,
    /// Asks for the SPEC of the focused pane, and holds what has been typed.
    Spec(String),
    /// Asks for a name to save under, and holds what has been typed.
    SaveAs(String),
    /// Asks whether to replace what has this name.
    Replace(String),
}

/// A map with edits that have not been saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnsavedMap {
    /// What the heading calls it. [`free_file_name`](crate::free_file_name) makes a name to save under from this.
    pub name: String,
    /// The map as text.
    pub text: String,
}

impl Comparison {
    /// A comparison that is about to be shown on a screen of this size.
    ///
    /// # Errors
    ///
    /// If an algorithm cannot start, or a generator makes no level.
    ///
    /// # Panics
    ///
    /// If the options give a number of panes outside [`PANES`], no sight algorithm, or a scene that does not exist.
    pub fn new(host: Box<dyn ComparisonHost>, registry: Registry, options: Options, screen_size: Size) -> Result<Self> {
        let visions = options.algorithms.into_iter().map(|spec| NamedVision::new(&registry, spec));
        let mut comparison = Self {
            host,
            mode: Mode::Sight,
            visions: visions.collect::<Result<_>>()?,
            documents: DocumentList::new(default_specs(&registry, Kind::Generator)),
            levels: Vec::new(),
            registry,
            focus: 0,
            level_settings: options.level_settings,
            range: options.range,
            one_way: options.one_way,
            cursor: None,
            stroke: None,
            dialog: None,
            notice: None,
            announced: None,
            screen_size,
        };
        comparison.open(options.first_map)?;
        assert!(!comparison.visions.is_empty(), "a comparison needs a sight algorithm");
        assert!(PANES.contains(&comparison.pane_count()), "a comparison has {PANES:?} panes");
        Ok(comparison)
    }

    fn open(&mut self, first_map: FirstMap) -> Result<()> {
        match first_map {
            FirstMap::Scene(index) => {
                assert!(index < Scene::all().len(), "there is no scene {index}");
                self.documents.select(index);
            }
            FirstMap::Custom { name, map, far_cell } => {
                let mut document = Document::new(&name, &map.size().to_string(), map);
                document.far_cell = far_cell;
                self.documents.open_first(document);
            }
            FirstMap::Level(generator) => self.documents.open_first(self.generate(&generator, None)?),
            FirstMap::Levels(generators) => {
                let size = panes::level_size(self.screen_size, generators.len());
                for generator in &generators {
                    self.levels.push(self.generate(generator, Some(size))?);
                }
                self.mode = Mode::Levels { vision: 0 };
            }
        }
        Ok(())
    }

    /// The map of each pane.
    pub fn maps(&self) -> impl Iterator<Item = &Map> {
        (0..self.pane_count()).map(|pane| self.document(pane).map())
    }

    /// Puts the viewer of every pane on a cell, which may be a wall.
    ///
    /// # Panics
    ///
    /// If the cell is outside one of the [`maps`](Self::maps).
    pub fn place_viewer(&mut self, at: Pos) {
        for document in self.shown_documents() {
            assert!(document.map().size().contains(at), "{at} is outside the map");
            document.force_viewer(at);
        }
    }

    /// The edits that would be lost with this comparison. The help promises that the host keeps them.
    #[must_use]
    pub fn unsaved_maps(&self) -> Vec<UnsavedMap> {
        let documents = self.documents.all().iter().chain(&self.levels);
        documents
            .filter(|document| document.unsaved)
            .map(|document| UnsavedMap { name: document.name.clone(), text: document.text() })
            .collect()
    }

    pub(super) fn generate(&self, generator: &Spec, pane: Option<Size>) -> Result<Document> {
        Document::generate(&self.registry, generator, self.level_settings, pane)
    }

    pub(super) fn shows_levels(&self) -> bool {
        matches!(self.mode, Mode::Levels { .. })
    }

    /// The kind of algorithm that the panes differ in.
    pub(super) fn kind(&self) -> Kind {
        if self.shows_levels() { Kind::Generator } else { Kind::Los }
    }

    /// The algorithm of each pane.
    pub(super) fn specs(&self) -> Vec<Spec> {
        match self.mode {
            Mode::Sight => self.visions.iter().map(|vision| vision.spec.clone()).collect(),
            Mode::Levels { .. } => self.levels.iter().filter_map(|level| level.generator.clone()).collect(),
        }
    }

    pub(super) fn pane_count(&self) -> usize {
        if self.shows_levels() { self.levels.len() } else { self.visions.len() }
    }

    /// Where on the screen each pane shows its map.
    pub(super) fn map_areas(&self) -> Vec<Rect> {
        let map = if self.shows_levels() { SCENE_SIZE } else { self.documents.current().map().size() };
        panes::map_areas(self.screen_size, self.pane_count(), map)
    }

    pub(super) fn document(&self, pane: usize) -> &Document {
        if self.shows_levels() { &self.levels[pane] } else { self.documents.current() }
    }

    pub(super) fn document_mut(&mut self, pane: usize) -> &mut Document {
        if self.shows_levels() { &mut self.levels[pane] } else { self.documents.current_mut() }
    }

    /// Each map on the screen, once.
    pub(super) fn shown_documents(&mut self) -> &mut [Document] {
        if self.shows_levels() { &mut self.levels } else { std::slice::from_mut(self.documents.current_mut()) }
    }
}

impl fmt::Debug for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Comparison")
            .field("mode", &self.mode)
            .field("panes", &self.specs())
            .field("range", &self.range)
            .finish_non_exhaustive()
    }
}
