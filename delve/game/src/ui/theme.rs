//! The themes, and how each one writes text.

use std::borrow::Cow;
use std::iter;

use delve_framework::display::{Color, Glyph};
use ratatui::style::Style;
use ratatui::text::Span;
use strum::{EnumMessage, IntoStaticStr, VariantArray};

use crate::journal::Ink;

/// A way to colour every screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Theme {
    /// Torchlight, and a palette for each floor
    #[default]
    Default,
    /// Bright, and safe for colour blindness
    HighContrast,
    /// Bold, dim and reverse only
    Monochrome,
}

/// How full a bar is.
pub(super) struct Gauge {
    pub value: i32,
    pub most: i32,
    /// How much more there was a moment ago.
    pub lost: i32,
}

/// `0xRRGGBB`.
pub(super) const fn hex(color: u32) -> Color {
    let [_, red, green, blue] = color.to_be_bytes();
    Color::Rgb(red, green, blue)
}

impl Theme {
    /// The background of every screen. The colours are chosen for black, so it is black even on a light terminal.
    pub(super) fn paper(self) -> Color {
        if self == Self::Monochrome { Color::Default } else { Color::Indexed(16) }
    }

    pub(super) fn glyph(self, ink: Ink, symbol: char) -> Glyph {
        let colored = |color| Glyph::new(symbol, hex(color)).on(self.paper());
        let plain = Glyph::new(symbol, Color::Default);
        match (self, ink) {
            (Self::Default, Ink::Text) => Glyph::new(symbol, Color::Indexed(254)).on(self.paper()),
            (Self::Default, Ink::Faint) => Glyph::new(symbol, Color::Indexed(246)).on(self.paper()),
            (Self::Default, Ink::Accent) => colored(0xffcc66),
            (Self::Default, Ink::Good) => colored(0x70d080),
            (Self::Default, Ink::Warning) => colored(0xffb040),
            (Self::Default, Ink::Danger) => colored(0xff6058),
            (Self::Default, Ink::Flavour) => colored(0xb898f0),
            // Blue against orange and yellow, after Okabe and Ito: nothing depends on telling red from green.
            (Self::HighContrast, Ink::Text | Ink::Flavour) => colored(0xffffff),
            (Self::HighContrast, Ink::Faint) => colored(0xc0c0c0),
            (Self::HighContrast, Ink::Accent | Ink::Warning) => colored(0xf0e442),
            (Self::HighContrast, Ink::Good) => colored(0x56b4e9),
            (Self::HighContrast, Ink::Danger) => colored(0xff8020).bold(),
            (Self::Monochrome, Ink::Text | Ink::Good | Ink::Flavour) => plain,
            (Self::Monochrome, Ink::Faint) => plain.dim(),
            (Self::Monochrome, Ink::Accent | Ink::Warning | Ink::Danger) => plain.bold(),
        }
    }

    pub(super) fn style(self, ink: Ink) -> Style {
        style_of(self.glyph(ink, ' '))
    }

    pub(super) fn span<'a>(self, ink: Ink, text: impl Into<Cow<'a, str>>) -> Span<'a> {
        Span::styled(text, self.style(ink))
    }

    /// Keys with what they do, as at the foot of a screen.
    pub(super) fn hints(self, hints: &[(impl ToString, &str)]) -> Vec<Span<'static>> {
        let mut spans = Vec::new();
        for (place, (key, what)) in hints.iter().enumerate() {
            let gap = if place + 1 < hints.len() { "   " } else { "" };
            spans.push(self.span(Ink::Accent, key.to_string()));
            spans.push(self.span(Ink::Faint, format!(" {what}{gap}")));
        }
        spans
    }

    /// A bar with a label in it.
    pub(super) fn bar(self, label: &str, width: usize, ink: Ink, gauge: Gauge) -> Vec<Span<'static>> {
        let cells = |amount: i32| (amount.max(0) as usize * width).div_ceil(gauge.most.max(1) as usize);
        let filled = cells(gauge.value);
        let before = cells(gauge.value + gauge.lost);
        let empty = match self {
            Self::Default => self.style(Ink::Text).bg(hex(0x34343c).into()),
            _ => self.style(Ink::Text).underlined(),
        };
        let just_lost = if self == Self::Monochrome { empty } else { self.style(Ink::Text).reversed() };
        let mut label = label.chars().chain(iter::repeat(' ')).take(width);
        let parts = [(filled, self.style(ink).reversed()), (before.saturating_sub(filled), just_lost), (width, empty)];
        parts.map(|(cells, style)| Span::styled(label.by_ref().take(cells).collect::<String>(), style)).into()
    }
}

fn style_of(glyph: Glyph) -> Style {
    Style::new().fg(glyph.foreground.into()).bg(glyph.background.into()).add_modifier(glyph.emphasis.into())
}

/// A map symbol within a line of text.
pub(super) fn span_of(glyph: Glyph) -> Span<'static> {
    Span::styled(glyph.symbol.to_string(), style_of(glyph))
}
