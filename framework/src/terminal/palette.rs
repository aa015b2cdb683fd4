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
/// The levels of each channel in colours 16 to 231.
const CUBE: [u8; 6] = [0, 95, 135, 175, 215, 255];
/// The ways to say "every colour", and the terminals that have had them all for as long as they have had their name.
const TRUE_COLOR_WORDS: [&str; 10] =
    ["truecolor", "24bit", "direct", "alacritty", "contour", "foot", "ghostty", "kitty", "rio", "wezterm"];

impl ColorDepth {
    /// What `NO_COLOR`, `COLORTERM` and `TERM` say.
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
        let each = |fit: fn(Color) -> Color| Glyph {
            foreground: fit(glyph.foreground),
            background: fit(glyph.background),
            ..glyph
        };
        match self {
            Self::None => each(|_| Color::Default),
            Self::Basic => basic(glyph),
            Self::Indexed => each(|color| match color {
                Color::Rgb(red, green, blue) => Color::Indexed(nearest_indexed([red, green, blue])),
                other => other,
            }),
            Self::True => glyph,
        }
    }
}

/// `None` for the colours that the user chooses.
fn rgb(color: Color) -> Option<Rgb> {
    match color {
        Color::Default | Color::Indexed(..16) => None,
        Color::Indexed(index @ 16..232) => Some([36, 6, 1].map(|place| CUBE[usize::from((index - 16) / place % 6)])),
        Color::Indexed(index) => Some([8 + 10 * (index - 232); 3]),
        Color::Rgb(red, green, blue) => Some([red, green, blue]),
    }
}

fn nearest_indexed(wanted: Rgb) -> u8 {
    let level = |channel: u8| (0..6).min_by_key(|&level| CUBE[usize::from(level)].abs_diff(channel)).unwrap_or(0);
    let in_cube = 16 + wanted.into_iter().fold(0, |index, channel| 6 * index + level(channel));
    let mean = wanted.into_iter().map(u16::from).sum::<u16>() / 3;
    let grey = 232 + (mean.saturating_sub(3) / 10).min(23) as u8;
    let error = |index| -> u32 {
        let channels = rgb(Color::Indexed(index)).into_iter().flatten().zip(wanted);
        channels.map(|(got, wanted)| u32::from(got.abs_diff(wanted)).pow(2)).sum()
    };
    if error(grey) < error(in_cube) { grey } else { in_cube }
}

/// Goes by hue and brightness: by distance, most muted colours would come out grey or black.
fn nearest_basic(rgb @ [red, green, blue]: Rgb, darkest: u8) -> u8 {
    let (low, high) = (red.min(green).min(blue), red.max(green).max(blue));
    match high {
        ..100 => darkest,
        _ if high - low > high / 3 => {
            let hue = rgb.iter().rev().fold(0, |bits, &channel| 2 * bits + u8::from(channel > low.midpoint(high)));
            if high < 200 { hue } else { hue + 8 }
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
    let mut foreground = fit(glyph.foreground, if on_black { DARK_GREY } else { BLACK });
    if foreground == background && glyph.foreground != glyph.background {
        foreground = Color::Indexed(if on_black { DARK_GREY } else { BLACK });
    }
    // Any dimmer, and it would be black.
    glyph.emphasis.dim &= foreground != Color::Indexed(DARK_GREY);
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
        fn nothing_vanishes_in_sixteen_colours([a, b, c]: Rgb, [x, y, z]: Rgb) {
            let glyph = Glyph::new('#', Color::Rgb(a, b, c));
            prop_assert_ne!(basic(glyph).foreground, Color::Indexed(BLACK));
            let fitted = basic(glyph.on(Color::Rgb(x, y, z)));
            prop_assert!(fitted.foreground != fitted.background || [a, b, c] == [x, y, z]);
        }
    }
}
