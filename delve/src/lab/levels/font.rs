//! A tiny font, for captions in pictures.

use delve_framework::grid::{Pos, Size};

/// The dots of a character, with the gap after it.
const PITCH: i32 = 4;
const GLYPH: Size = Size::new(3, 5);

/// Each octal digit is a row of three dots, from the top.
const LETTERS: [u16; 26] = [
    0o25755, 0o65656, 0o34443, 0o65556, 0o74647, 0o74644, 0o34553, 0o55755, 0o72227, 0o11152, 0o55655, 0o44447,
    0o57755, 0o65555, 0o25552, 0o65644, 0o25563, 0o65655, 0o34216, 0o72222, 0o55557, 0o55552, 0o55775, 0o55255,
    0o55222, 0o71247,
];
const DIGITS: [u16; 10] = [0o75557, 0o26227, 0o61247, 0o61216, 0o55711, 0o74616, 0o34757, 0o71222, 0o75757, 0o75716];
const SIGNS: [(char, u16); 10] = [
    (' ', 0),
    ('.', 0o00002),
    (',', 0o00024),
    (':', 0o02020),
    ('/', 0o11244),
    ('=', 0o07070),
    ('+', 0o02720),
    ('%', 0o51245),
    ('(', 0o12221),
    (')', 0o42224),
];
/// A dash, for whatever has no glyph.
const OTHER: u16 = 0o00700;

/// The dots of a line of text, in capitals.
pub fn dots(text: &str) -> impl Iterator<Item = Pos> {
    (0..).zip(text.chars()).flat_map(|(place, symbol)| {
        let rows = glyph(symbol);
        let is_set = move |dot: &Pos| rows >> (GLYPH.area() as i32 - 1 - dot.y * GLYPH.width - dot.x) & 1 == 1;
        GLYPH.cells().filter(is_set).map(move |dot| dot + Pos::new(place * PITCH, 0))
    })
}

fn glyph(symbol: char) -> u16 {
    match symbol.to_digit(36) {
        Some(digit @ 0..10) => DIGITS[digit as usize],
        Some(letter) => LETTERS[letter as usize - 10],
        None => SIGNS.iter().find(|&&(sign, _)| sign == symbol).map_or(OTHER, |&(_, rows)| rows),
    }
}
