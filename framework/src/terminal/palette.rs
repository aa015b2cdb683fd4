//! Fitting colours to what a terminal has.

use std::env;

use crate::display::{Color, Glyph};

/// The colours that a terminal can show, from fewest to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ColorDepth {
    /// None: only bold, dim, underline and reverse.
    None,
    /// The 16 of the user's palette.
    Basic,
    /// 256.
    Indexed,
    /// Any mix of red, green and blue.
    True,
}

type Rgb = [u8; 3];

const BLACK: u8 = 0;
const GREY: u8 = 7;
const DARK_GREY: u8 = 8;
const WHITE: u8 = 15;
/// What to add to one of the first 8 colours for its bright form.
const BRIGHT: u8 = 8;
/// From here on, an index counts red, green and blue as three digits in base 6.
const FIRST_OF_CUBE: u8 = 16;
/// From here on come 24 shades of grey.
const FIRST_GREY: u8 = 232;
/// The level of a channel that each digit stands for.
const CUBE: [u8; 6] = [0, 95, 135, 175, 215, 255];
/// The ways to say "every colour", and the terminals that have had them all for as long as they have had their name.
const TRUE_COLOR_WORDS: [&str; 10] =
    ["truecolor", "24bit", "direct", "alacritty", "contour", "foot", "ghostty", "kitty", "rio", "wezterm"];

impl ColorDepth {
    /// What `NO_COLOR`, `COLORTERM` and `TERM` say.
    #[must_use]
    pub fn detect() -> Self {
        let variable = |name| env::var_os(name).unwrap_or_default().to_string_lossy().into_owned();
        let term = variable("TERM");
        if term == "dumb" || !variable("NO_COLOR").is_empty() {
            return Self::None;
        }
        // A Windows console sets no variables. It has every colour if it takes escape codes at all.
        #[cfg(windows)]
        if crossterm::ansi_support::supports_ansi() {
            return Self::True;
        }
        // Either may know more: ssh passes on only `TERM`, and some terminals put just their name in `COLORTERM`.
        Self::named(&term).max(Self::named(&variable("COLORTERM")))
    }

    /// What a name such as `xterm-256color` or `xterm-kitty` tells.
    fn named(name: &str) -> Self {
        if name.split(['-', '+', '.']).any(|word| TRUE_COLOR_WORDS.contains(&word)) {
            Self::True
        } else if name.contains("256") {
            Self::Indexed
        } else {
            Self::Basic
        }
    }

    /// The nearest glyph that can be shown, and still read.
    pub(super) fn fit(self, glyph: Glyph) -> Glyph {
        match self {
            Self::None => Glyph { foreground: Color::Default, background: Color::Default, ..glyph },
            Self::Basic => basic(glyph),
            Self::Indexed => {
                Glyph { foreground: indexed(glyph.foreground), background: indexed(glyph.background), ..glyph }
            }
            Self::True => glyph,
        }
    }
}

/// `None` for the colours that the user chooses.
fn rgb(color: Color) -> Option<Rgb> {
    match color {
        Color::Default | Color::Indexed(..FIRST_OF_CUBE) => None,
        Color::Indexed(index @ FIRST_OF_CUBE..FIRST_GREY) => {
            let digits = usize::from(index - FIRST_OF_CUBE);
            Some([CUBE[digits / 36], CUBE[digits / 6 % 6], CUBE[digits % 6]])
        }
        Color::Indexed(index) => Some([grey_level(index - FIRST_GREY); 3]),
        Color::Rgb(red, green, blue) => Some([red, green, blue]),
    }
}

fn grey_level(shade: u8) -> u8 {
    8 + 10 * shade
}

fn indexed(color: Color) -> Color {
    match color {
        Color::Rgb(red, green, blue) => Color::Indexed(nearest_indexed([red, green, blue])),
        other => other,
    }
}

/// The nearest colour of the cube or the nearest grey, whichever is nearer.
fn nearest_indexed(wanted: Rgb) -> u8 {
    let digits = wanted.map(nearest_cube_digit);
    let in_cube = digits.map(|digit| CUBE[usize::from(digit)]);
    let mean = wanted.into_iter().map(u16::from).sum::<u16>() / 3;
    let shade = (mean.saturating_sub(3) / 10).min(23) as u8;
    if distance_squared([grey_level(shade); 3], wanted) < distance_squared(in_cube, wanted) {
        return FIRST_GREY + shade;
    }
    let [red, green, blue] = digits;
    FIRST_OF_CUBE + 36 * red + 6 * green + blue
}

/// A level halfway between two goes to the lower.
fn nearest_cube_digit(level: u8) -> u8 {
    CUBE.windows(2).filter(|pair| level > pair[0].midpoint(pair[1])).count() as u8
}

fn distance_squared(a: Rgb, b: Rgb) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

/// Goes by hue and brightness: by distance, most muted colours would come out grey or black.
fn nearest_basic([red, green, blue]: Rgb, darkest: u8) -> u8 {
    let low = red.min(green).min(blue);
    let high = red.max(green).max(blue);
    let has_hue = high - low > high / 3;
    match high {
        ..100 => darkest,
        _ if has_hue => {
            // The index of a basic colour has a bit for each channel that is on.
            let bit = |channel: u8| u8::from(channel > low.midpoint(high));
            let hue = bit(red) | bit(green) << 1 | bit(blue) << 2;
            if high < 200 { hue } else { hue + BRIGHT }
        }
        100..140 => DARK_GREY,
        140..225 => GREY,
        225.. => WHITE,
    }
}

fn basic(mut glyph: Glyph) -> Glyph {
    let fit = |color, darkest| rgb(color).map_or(color, |rgb| Color::Indexed(nearest_basic(rgb, darkest)));
    let background = fit(glyph.background, BLACK);
    let on_black = matches!(background, Color::Default | Color::Indexed(BLACK));
    let darkest_readable = if on_black { DARK_GREY } else { BLACK };
    let mut foreground = fit(glyph.foreground, darkest_readable);
    if foreground == background && glyph.foreground != glyph.background {
        foreground = Color::Indexed(darkest_readable);
    }
    if foreground == Color::Indexed(DARK_GREY) {
        // Any dimmer, and it would be black.
        glyph.emphasis.dim = false;
    }
    Glyph { foreground, background, ..glyph }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn indexed_colours_are_their_own_nearest() {
        for index in 16..=255 {
            assert_eq!(nearest_indexed(rgb(Color::Indexed(index)).unwrap()), index);
        }
    }

    #[test]
    fn sixteen_colours_keep_the_hue() {
        let fitted = [[170, 40, 40], [60, 220, 70], [150, 110, 50], [80, 120, 255], [50, 50, 70], [180, 175, 160]];
        assert_eq!(fitted.map(|rgb| nearest_basic(rgb, DARK_GREY)), [1, 10, 3, 12, DARK_GREY, GREY]);
    }

    proptest! {
        #[test]
        fn a_fitted_glyph_stays_as_it_is([a, b, c]: Rgb, background: u8) {
            let glyph = Glyph::new('#', Color::Rgb(a, b, c)).on(Color::Indexed(background)).dim();
            for depth in [ColorDepth::None, ColorDepth::Basic, ColorDepth::Indexed, ColorDepth::True] {
                prop_assert_eq!(depth.fit(depth.fit(glyph)), depth.fit(glyph));
            }
        }

        #[test]
        fn nothing_vanishes_in_sixteen_colours([a, b, c]: Rgb, [x, y, z]: Rgb) {
            let glyph = Glyph::new('#', Color::Rgb(a, b, c));
            prop_assert_ne!(basic(glyph).foreground, Color::Indexed(BLACK));
            let fitted = basic(glyph.on(Color::Rgb(x, y, z)));
            prop_assert!(fitted.foreground != fitted.background || [a, b, c] == [x, y, z]);
        }
    }
}
