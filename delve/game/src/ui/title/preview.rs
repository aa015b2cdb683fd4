//! A level from the chosen generator, seen by the chosen sight algorithm.

use anyhow::Result;
use delve_framework::generate::{Blueprint, Layout, LevelSeed, Role, build};
use delve_framework::grid::{self, Grid, Pos, Size};
use delve_framework::light::{Light, LightMap};
use delve_framework::los::{Line, SightMap, Vision};
use delve_framework::plugin::Registry;
use delve_framework::world::{self, DungeonCell, Viewport};
use ratatui::layout::Rect;

use crate::content::Tile;
use crate::journal::Ink;
use crate::rules::Settings;
use crate::ui::canvas::{Canvas, cells_of};
use crate::ui::palette::Shade;
use crate::ui::text::wrap;

/// How many spots are tried for the one that shows sight off best.
const SPOTS: usize = 40;

/// Its seed is never that of a run, so it spoils nothing.
pub struct Preview {
    seed: u64,
    /// Where the player has put the viewer.
    viewer: Option<Pos>,
    /// The last picture, and what it was made from.
    made: Option<(Settings, Result<Picture>)>,
    /// Where it was last painted.
    area: Rect,
    viewport: Option<Viewport>,
}

struct Picture {
    viewer: Pos,
    /// Rock far from any floor is left out.
    cells: Grid<Option<(Tile, Shade)>>,
}

impl Preview {
    pub fn new(seed: u64) -> Self {
        Self { seed, viewer: None, made: None, area: Rect::default(), viewport: None }
    }

    pub fn next_level(&mut self) {
        *self = Self::new(self.seed.wrapping_add(1));
    }

    /// Moves the viewer to a screen cell, if that is in the preview.
    pub fn click(&mut self, at: Pos) {
        if cells_of(self.area).contains(at) {
            self.viewer = self.viewport.and_then(|viewport| viewport.to_map(at));
            self.made = None;
        }
    }

    pub fn paint(&mut self, canvas: &mut Canvas, area: Rect, registry: &Registry, chosen: Settings) {
        self.area = area;
        let room = cells_of(area).size();
        let least = Blueprint::SMALLEST;
        let size = Size::new(room.width.max(least.width), room.height.max(least.height));
        let wanted = Settings { seed: self.seed, size, ..chosen };
        if self.made.as_ref().is_some_and(|(settings, _)| *settings != wanted) {
            self.made = None;
        }
        let (_, made) = self.made.get_or_insert_with(|| {
            let picture = picture(registry, &wanted, self.viewer);
            (wanted, picture)
        });
        let theme = canvas.theme;
        let Picture { viewer, cells } = match made {
            Ok(picture) => picture,
            Err(error) => {
                let text = theme.span(Ink::Warning, format!("There is no preview: {error:#}"));
                return canvas.rows(area, &wrap([text], area.width));
            }
        };
        let viewport = Viewport::following(*viewer, cells.size(), cells_of(area));
        self.viewport = Some(viewport);
        for at in cells_of(area).cells() {
            if let Some(&Some((tile, shade))) = viewport.to_map(at).and_then(|pos| cells.get(pos)) {
                canvas.frame.put(at, theme.terrain(1, DungeonCell { tile, fields: &[] }, shade));
            }
        }
        viewport.put(canvas.frame, *viewer, theme.hero());
    }
}

fn picture(registry: &Registry, settings: &Settings, viewer: Option<Pos>) -> Result<Picture> {
    let seed = LevelSeed::new(settings.seed, 1);
    let layout = build(&mut registry.generator(&settings.generator)?, settings.size, seed)?;
    let roles = &layout.roles;
    let is_open = |pos| roles.get(pos).is_some_and(|role| role.is_open());
    let map = SightMap::from_fn(roles.size(), |pos| roles[pos].blocks_sight());
    let viewer = viewer.filter(|&pos| is_open(pos)).unwrap_or_else(|| best_spot(&layout, &map, settings));

    let mut vision = Vision::from(registry.los(&settings.los)?);
    let mut light = LightMap::default();
    let radius = settings.torch_radius();
    light.try_cast(&mut vision, &map, [Light { pos: viewer, color: [255; 3], radius }])?;
    let view = vision.try_view(&map, viewer, settings.range())?;
    let cells = Grid::from_fn(roles.size(), |pos| {
        let shade = if view.contains(pos) { Shade::lit_by(light.color(pos)) } else { Shade::Remembered };
        let is_near_floor = grid::Rect::around(pos, 1).cells().any(is_open);
        is_near_floor.then(|| (world::Tile::from_role(roles[pos]), shade))
    });
    Ok(Picture { viewer, cells })
}

/// A spot that sees much. It is judged by one algorithm, so that the viewer stays put while the player tries others.
fn best_spot(layout: &Layout, map: &SightMap, settings: &Settings) -> Pos {
    let mut vision = Vision::new(Line);
    let mut rng = LevelSeed::new(settings.seed, 1).rng("preview");
    let spots = (0..SPOTS).map(|_| rng.pos_in(map.size().rect())).filter(|&pos| layout.roles[pos] == Role::Floor);
    spots.max_by_key(|&pos| vision.view(map, pos, settings.range()).count()).unwrap_or(layout.up)
}
