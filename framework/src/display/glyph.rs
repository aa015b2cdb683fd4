//! What one screen cell shows.

/// A colour. A display that has fewer colours picks its nearest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Color {
    /// The display's own foreground or background.
    #[default]
    Default,
    /// One of the 256 terminal colours; the first 16 are the user's palette.
    Indexed(u8),
    /// Red, green and blue.
    Rgb(u8, u8, u8),
}

/// The ways to stand out that need no colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Emphasis {
    /// Heavier or brighter.
    pub bold: bool,
    /// Fainter.
    pub dim: bool,
    /// Underlined.
    pub underline: bool,
    /// Foreground and background exchanged.
    pub reverse: bool,
}

/// A character with its colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Glyph {
    /// The character.
    pub symbol: char,
    /// Its colour.
    pub foreground: Color,
    /// The colour behind it.
    pub background: Color,
    /// Its weight.
    pub emphasis: Emphasis,
}

impl Glyph {
    /// An empty cell.
    pub const BLANK: Self = Self::new(' ', Color::Default);

    /// A plain character on the display's own background.
    #[must_use]
    pub const fn new(symbol: char, foreground: Color) -> Self {
        let emphasis = Emphasis { bold: false, dim: false, underline: false, reverse: false };
        Self { symbol, foreground, background: Color::Default, emphasis }
    }

    /// The same on another background.
    #[must_use]
    pub const fn on(self, background: Color) -> Self {
        Self { background, ..self }
    }

    /// The same, bold.
    #[must_use]
    pub const fn bold(mut self) -> Self {
        self.emphasis.bold = true;
        self
    }

    /// The same, faint.
    #[must_use]
    pub const fn dim(mut self) -> Self {
        self.emphasis.dim = true;
        self
    }

    /// The same, with foreground and background exchanged.
    #[must_use]
    pub const fn reverse(mut self) -> Self {
        self.emphasis.reverse = true;
        self
    }
}
