//! What the user can say about a map file.

use std::fmt;
use std::str::FromStr;

use super::Legend;

/// How to read a map. The default reads what is plain, and refuses what is [ambiguous](super::MapError::Ambiguous).
///
/// ```
/// use delve_framework::mapfile::Options;
///
/// let mut options = Options::default();
/// options.legend = "1=wall,0=floor,12=door".parse()?;
/// assert_eq!(options.parse("1,12,1\n1,0,1")?.to_string(), "#+#\n#.#\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// All the characters that are walls, in place of the usual ones. Unknown characters are then floor. Where cells
    /// are set apart, it may list numbers with commas between.
    pub walls: Option<String>,
    /// What single characters or numbers stand for. It overrides all else.
    pub legend: Legend,
    /// How rows are cut into cells.
    pub cells: Cells,
    /// Takes things for floor, and spaces beside dots for rock, whatever they seem to draw.
    pub trusting: bool,
}

impl Options {
    /// The default, with these [`walls`](Self::walls).
    #[must_use]
    pub fn with_walls(walls: Option<&str>) -> Self {
        Self { walls: walls.map(Into::into), ..Self::default() }
    }
}

/// How the rows of a text are cut into cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cells {
    /// As the text suggests. Rulers, words and blank lines among the rows are refused.
    #[default]
    Auto,
    /// Every character is a cell, even a comma or a quote.
    Characters,
    /// Spaces, tabs, commas or semicolons set the cells apart.
    Separated,
}

impl Cells {
    /// Every way, with the default first.
    pub const ALL: [Self; 3] = [Self::Auto, Self::Characters, Self::Separated];

    /// The word that it parses from.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Characters => "characters",
            Self::Separated => "separated",
        }
    }
}

impl FromStr for Cells {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = Self::ALL.into_iter().find(|cells| cells.name().eq_ignore_ascii_case(text));
        named.ok_or("expected auto, characters or separated")
    }
}

impl fmt::Display for Cells {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
