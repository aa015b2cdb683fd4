//! How each theme shows the map: the floors' own colours, and light.

use delve_framework::display::{Color, Glyph};
use delve_framework::world::DungeonCell;

use super::theme::{Theme, hex};
use crate::content::{Breed, Field, FieldKind, ItemKind, Tile, floor_row};
use crate::journal::Ink;

/// How bright floors and far walls are, in percent of their stone.
const DIM: u32 = 72;
const NEAR: Brightness = Brightness { ground: 19, wall: 100, behind_wall: 36 };
const FAR: Brightness = Brightness { ground: 9, wall: DIM, behind_wall: 19 };
const FIRELIGHT: [u8; 3] = [255, 150, 70];
// Most steps paint these, and an indexed colour takes half the bytes of an RGB one.
const SLATE: Color = Color::Indexed(60);
const CHARCOAL: Color = Color::Indexed(234);
const WHITE: Color = Color::Indexed(231);

/// How bright each part of a band of light is, in percent of the floor's stone.
struct Brightness {
    /// The background of an open cell.
    ground: u32,
    wall: u32,
    behind_wall: u32,
}

/// How well a cell is seen. Light comes in two bands, so that a step repaints only their edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shade {
    Remembered,
    Far,
    Near,
    Firelit,
}

impl Shade {
    /// The band of a cell in view with this light on it.
    pub fn lit_by([red, _, blue]: [u8; 3]) -> Self {
        match blue {
            _ if red.saturating_sub(blue) > 70 => Self::Firelit,
            185.. => Self::Near,
            _ => Self::Far,
        }
    }
}

fn scaled(color: [u8; 3], percent: u32) -> Color {
    let [red, green, blue] = color.map(|channel| (u32::from(channel) * percent / 100) as u8);
    Color::Rgb(red, green, blue)
}

fn is_landmark(tile: Tile) -> bool {
    matches!(tile, Tile::StairsUp | Tile::StairsDown | Tile::Bottom)
}

/// The field that is drawn in place of the tile. Stains hide only bare floor, and nothing hides stairs.
fn covering(cell: DungeonCell<Tile, Field>) -> Option<FieldKind> {
    let kind = cell.fields.first()?.kind;
    let is_stain = matches!(kind, FieldKind::Blood | FieldKind::Ash);
    let hides_tile = if is_stain { cell.tile == Tile::Floor } else { !is_landmark(cell.tile) };
    hides_tile.then_some(kind)
}

impl Theme {
    pub(super) fn terrain(self, depth: u32, cell: DungeonCell<Tile, Field>, shade: Shade) -> Glyph {
        let field = covering(cell);
        let symbol = field.map_or(cell.tile.row(), FieldKind::row).symbol;
        let is_harmful = field.is_some_and(FieldKind::is_harmful);
        match (self, shade) {
            _ if is_landmark(cell.tile) && shade == Shade::Remembered => self.glyph(Ink::Accent, symbol).bold(),
            _ if is_landmark(cell.tile) => self.glyph(Ink::Accent, symbol).bold().reverse(),
            (Self::Default, Shade::Remembered) => self.remembered(symbol, cell.tile, field),
            (Self::Default, _) => torchlit(symbol, depth, cell.tile, field, shade),
            (Self::HighContrast, Shade::Remembered) => Glyph::new(symbol, hex(0x6888ff)).on(self.paper()),
            (Self::HighContrast, _) if is_harmful => self.glyph(Ink::Danger, symbol),
            (Self::HighContrast, _) => self.glyph(Ink::Text, symbol),
            (Self::Monochrome, Shade::Remembered) => self.glyph(Ink::Faint, symbol),
            (Self::Monochrome, _) => self.glyph(if is_harmful { Ink::Danger } else { Ink::Text }, symbol),
        }
    }

    /// Memory is cold and dim, and keeps only a trace of colour.
    fn remembered(self, symbol: char, tile: Tile, field: Option<FieldKind>) -> Glyph {
        let (foreground, background) = match (field, tile) {
            (Some(kind), _) => (scaled(kind.row().color, 48), self.paper()),
            (None, Tile::Wall) => (SLATE, CHARCOAL),
            (None, Tile::Floor) => (SLATE, self.paper()),
            (None, Tile::Door | Tile::OpenDoor) => (scaled(tile.row().color, 70), self.paper()),
            (None, _) => (scaled(tile.row().color, 52), self.paper()),
        };
        Glyph::new(symbol, foreground).on(background)
    }

    pub(super) fn hero(self) -> Glyph {
        match self {
            Self::Monochrome => self.glyph(Ink::Accent, '@'),
            _ => Glyph::new('@', WHITE).on(self.paper()).bold(),
        }
    }

    /// Monsters never fade with distance.
    pub(super) fn monster(self, breed: Breed) -> Glyph {
        let appearance = &breed.row().appearance;
        match self {
            Self::Default => Glyph::new(appearance.symbol, scaled(appearance.color, 100)).on(self.paper()).bold(),
            _ => self.glyph(Ink::Danger, appearance.symbol),
        }
    }

    pub(super) fn item(self, kind: ItemKind) -> Glyph {
        let appearance = &kind.row().appearance;
        match self {
            Self::Default => Glyph::new(appearance.symbol, scaled(appearance.color, 100)).on(self.paper()).bold(),
            _ => self.glyph(Ink::Accent, appearance.symbol),
        }
    }
}

/// Each change of colour costs a terminal some 17 bytes, so the two bands share all the colours that they can: the
/// ground fades in its background only, and a far wall has the colours of near ground.
fn torchlit(symbol: char, depth: u32, tile: Tile, field: Option<FieldKind>, shade: Shade) -> Glyph {
    let stone = if shade == Shade::Firelit { FIRELIGHT } else { floor_row(depth).stone };
    let Brightness { ground, wall, behind_wall } = if shade == Shade::Far { FAR } else { NEAR };
    let (foreground, background) = match (field, tile) {
        (Some(kind @ (FieldKind::Fire | FieldKind::Gas | FieldKind::Smoke)), _) => {
            (scaled(kind.row().color, 100), scaled(kind.row().color, 32))
        }
        (Some(kind), _) => (scaled(kind.row().color, 100), scaled(stone, ground)),
        (None, Tile::Wall) => (scaled(stone, wall), scaled(stone, behind_wall)),
        (None, Tile::Floor) => (scaled(stone, DIM), scaled(stone, ground)),
        (None, Tile::Water) => (scaled(tile.row().color, 100), scaled(tile.row().color, 15 + ground)),
        (None, _) => (scaled(tile.row().color, 100), scaled(stone, ground)),
    };
    Glyph::new(symbol, foreground).on(background)
}
