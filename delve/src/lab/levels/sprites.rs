//! How cells look in a PNG picture.

use std::sync::LazyLock;

use delve_framework::generate::Mark;
use delve_framework::grid::{Pos, Size};
use delve_lab::levels::{LevelPicture, Shown};

/// Cells shrink so that a picture stays near this many pixels wide.
const GOOD_WIDTH: i32 = 1700;
/// The widths in pixels that a cell can have. A cell is twice as tall as it is wide, as in a terminal.
const CELL_WIDTHS: [i32; 6] = [10, 5, 4, 3, 2, 1];
/// A sprite's pattern has this many dots.
const PATTERN: Size = Size::new(5, 10);

/// How a cell is drawn: a pattern of dots on a background. Each row of the pattern is five bits.
#[derive(Clone, Copy)]
struct Sprite {
    background: u32,
    foreground: u32,
    dots: [u8; PATTERN.sides().height as usize],
}

/// Buried rock, and then each role in the order of its enum.
const ROLES: [Sprite; 8] = [
    Sprite { background: 0x15161d, foreground: 0, dots: [0; 10] },
    Sprite { background: 0x474a5c, foreground: 0, dots: [0; 10] },
    Sprite { background: 0xd9d2bf, foreground: 0xb3ab96, dots: [0, 0, 0, 0, 0, 0b00100, 0, 0, 0, 0] },
    Sprite { background: 0xc9792b, foreground: 0x5c3410, dots: [0, 0, 0, 0, 0b00100, 0b01110, 0b00100, 0, 0, 0] },
    Sprite { background: 0x4a8fdc, foreground: 0x9cc8f5, dots: [0, 0, 0, 0, 0b01100, 0b00011, 0, 0, 0, 0] },
    Sprite { background: 0x62a850, foreground: 0x33702e, dots: [0, 0, 0b01000, 0b01000, 0, 0, 0b00010, 0b00010, 0, 0] },
    Sprite {
        background: 0x8b3fd1,
        foreground: 0xffffff,
        dots: [0, 0, 0b00010, 0b00100, 0b01000, 0b01000, 0b00100, 0b00010, 0, 0],
    },
    Sprite {
        background: 0xd42f3c,
        foreground: 0xffffff,
        dots: [0, 0, 0b01000, 0b00100, 0b00010, 0b00010, 0b00100, 0b01000, 0, 0],
    },
];

const KINDS_OF_MARK: [&str; 3] = [Mark::MONSTER, Mark::TREASURE, Mark::TRAP];
/// Each of the [`KINDS_OF_MARK`], and then any other.
const MARKS: [Sprite; 4] = [
    Sprite { background: 0x7a1020, foreground: 0xffffff, dots: [0, 0, 0, 0b01010, 0, 0, 0b01110, 0b01010, 0, 0] },
    Sprite {
        background: 0x1fb58f,
        foreground: 0xffffff,
        dots: [0, 0, 0, 0b00100, 0b01110, 0b11111, 0b01110, 0b00100, 0, 0],
    },
    Sprite { background: 0xf08fb4, foreground: 0x5a0f2c, dots: [0, 0, 0, 0b00100, 0b01010, 0b10001, 0, 0, 0, 0] },
    Sprite { background: 0xffffff, foreground: 0x15161d, dots: [0, 0, 0, 0b01010, 0b00100, 0b01010, 0, 0, 0, 0] },
];

/// A key and its locks have the colour of their value, from 1 on and then round again.
const KEY_COLORS: [u32; 8] = [0xffe14d, 0x5ce1ff, 0xff7ad9, 0x9dff5c, 0xff9a3d, 0xffffff, 0xb79cff, 0xff6b6b];
const BEHIND_LOCK: u32 = 0x221e10;
const KEY: [u8; 10] = [0, 0b01110, 0b01010, 0b01110, 0b00100, 0b00100, 0b00110, 0b00100, 0b00110, 0];
const LOCK: [u8; 10] = [0, 0, 0b01110, 0b01010, 0b01010, 0b11111, 0b11011, 0b11111, 0, 0];

/// Terrain has the dark and the light colour that its symbol picks, so it looks the same in every level.
const TERRAIN_COLORS: [[u32; 2]; 7] = [
    [0x5d5a1c, 0xc4bd5a],
    [0x2c3f7a, 0x8296d9],
    [0x2e2340, 0x7d68a3],
    [0x7a2a16, 0xe8834f],
    [0x6b4a3a, 0xc2a878],
    [0x1f5f6b, 0x58a9b5],
    [0x6b2450, 0xcf7fae],
];
const HATCHING: [u8; 10] = [0b00001, 0b00010, 0b00100, 0b01000, 0b10000, 0b00001, 0b00010, 0b00100, 0b01000, 0b10000];
const SPECKS: [u8; 10] = [0, 0b01000, 0, 0, 0b00010, 0, 0, 0b01000, 0, 0];

pub const BURIED_ROCK: u8 = 0;
const FIRST_MARK: usize = ROLES.len();
const FIRST_KEY: usize = FIRST_MARK + MARKS.len();
const FIRST_TERRAIN: usize = FIRST_KEY + 2 * KEY_COLORS.len();

/// The roles; the marks; a key and a lock in each colour; and in each colour, terrain that cannot be walked and that can.
static SPRITES: LazyLock<Vec<Sprite>> = LazyLock::new(|| {
    let mut sprites = [ROLES.as_slice(), &MARKS].concat();
    for color in KEY_COLORS {
        sprites.push(Sprite { background: color, foreground: BEHIND_LOCK, dots: KEY });
        sprites.push(Sprite { background: BEHIND_LOCK, foreground: color, dots: LOCK });
    }
    for [dark, light] in TERRAIN_COLORS {
        sprites.push(Sprite { background: dark, foreground: light, dots: HATCHING });
        sprites.push(Sprite { background: light, foreground: dark, dots: SPECKS });
    }
    sprites
});

/// The width in pixels of each of so many cells in a row.
pub fn cell_width(cells: i32) -> i32 {
    CELL_WIDTHS.into_iter().find(|width| width * cells <= GOOD_WIDTH).unwrap_or(1)
}

/// Row `y` of levels that stand side by side, each `width` cells wide, as indices in [`SPRITES`].
pub fn sprite_row(levels: &[LevelPicture], width: i32, y: i32) -> Vec<u8> {
    let mut sprites = Vec::new();
    for level in levels {
        sprites.extend((0..width).map(|x| sprite(level.at(Pos::new(x, y)))));
    }
    sprites
}

fn sprite(shown: Shown) -> u8 {
    let key_color = |mark: &Mark| (i64::from(mark.value) - 1).rem_euclid(KEY_COLORS.len() as i64) as usize;
    let index = match shown {
        Shown::Nothing => BURIED_ROCK.into(),
        Shown::Role(role) => role as usize + 1,
        Shown::Terrain(terrain) => {
            FIRST_TERRAIN + 2 * (terrain.symbol as usize % TERRAIN_COLORS.len()) + usize::from(terrain.walkable)
        }
        Shown::Mark(mark) if mark.kind == Mark::KEY => FIRST_KEY + 2 * key_color(mark),
        Shown::Mark(mark) if mark.kind == Mark::LOCK => FIRST_KEY + 2 * key_color(mark) + 1,
        Shown::Mark(mark) => {
            FIRST_MARK + KINDS_OF_MARK.iter().position(|&kind| kind == mark.kind).unwrap_or(KINDS_OF_MARK.len())
        }
    };
    index as u8
}

/// Whether a picture's palette starts with the colours of the roles, as ours has in every release.
pub fn has_our_colors(colors: &[u8]) -> bool {
    colors.starts_with(&palette()[..6 * ROLES.len()])
}

/// The red, green and blue of each sprite's background and then its foreground. So sprite `n` has colours `2n` and `2n + 1`.
pub fn palette() -> Vec<u8> {
    let colors = SPRITES.iter().flat_map(|sprite| [sprite.background, sprite.foreground]);
    colors.flat_map(|color| color.to_be_bytes().into_iter().skip(1)).collect()
}

/// One row of pixels across a row of sprites, as indices in the palette.
pub fn scanline(sprites: &[u8], cell_width: i32, pixel_row: i32) -> Vec<u8> {
    let dot_size = cell_width / PATTERN.width;
    if dot_size == 0 {
        // The cells are too small for a pattern.
        return sprites.iter().flat_map(|sprite| std::iter::repeat_n(2 * sprite, cell_width as usize)).collect();
    }
    let table = SPRITES.as_slice();
    let mut pixels = Vec::with_capacity(sprites.len() * cell_width as usize);
    for &sprite in sprites {
        let dots = table[usize::from(sprite)].dots[(pixel_row / dot_size) as usize];
        for from_right in (0..cell_width).rev() {
            let is_dot = (dots >> (from_right / dot_size)) & 1;
            pixels.push(2 * sprite + is_dot);
        }
    }
    pixels
}
