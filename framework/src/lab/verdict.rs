//! What a check finds.

use std::fmt;

use super::question::{self, Question};
use super::{Unanswered, Viewing};
use crate::grid::Pos;
use crate::los::{Range, SightMap, Vision};

/// The outcome of a search for a flaw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// None was found in this much trying.
    Holds(Effort),
    /// Here is one.
    Fails(Box<Counterexample>),
}

/// How much was tried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    /// The number of maps.
    pub maps: usize,
    /// The number of places looked from, on all maps together.
    pub viewpoints: usize,
    /// How many of those were on the caller's own maps.
    pub own_viewpoints: usize,
    /// How long the maps got in every direction: the map limit, unless the algorithm was too slow for that.
    /// It is 0 if only short ranges were asked for.
    pub reach: i32,
    /// How long they got for whole views. On longer maps only `has_los` was asked.
    pub view_reach: i32,
}

/// A map that shows a flaw. It is shrunk until no wall, row or column can go, or if it is large, for a few seconds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    /// The map.
    pub map: SightMap,
    /// Where the viewer stands.
    pub at: Pos,
    /// The cell that is wrongly seen or hidden.
    pub cell: Pos,
    /// How far the viewer looks.
    pub range: Range,
    /// What is wrong, in one line.
    pub reason: String,
    /// The answers that show it, such as the views from both ends.
    pub evidence: Vec<Evidence>,
}

/// What an algorithm said of one cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Evidence {
    /// What it was asked.
    pub question: Question,
    /// The cell, on the question's map.
    pub cell: Pos,
    /// Whether it was seen.
    pub seen: bool,
}

impl Verdict {
    /// Whether no flaw was found.
    #[must_use]
    pub fn holds(&self) -> bool {
        self.counterexample().is_none()
    }

    /// The flaw, if one was found.
    #[must_use]
    pub fn counterexample(&self) -> Option<&Counterexample> {
        match self {
            Self::Holds(_) => None,
            Self::Fails(counterexample) => Some(counterexample),
        }
    }
}

impl Counterexample {
    /// The map as text. A viewer inside a blocking cell stands in a closed door, `+`, and the map has no `@`.
    /// A map that is too large to read is a list of its walls.
    #[must_use]
    pub fn map_text(&self) -> String {
        question::map_text(&self.map, self.at)
    }

    /// The questions of the evidence.
    #[must_use]
    pub fn questions(&self) -> Vec<Question> {
        self.evidence.iter().map(|evidence| evidence.question.clone()).collect()
    }

    /// Whether this algorithm gives the answers of the evidence.
    pub fn shows_in(&self, vision: &mut Vision) -> Result<bool, Unanswered> {
        for Evidence { question, cell, seen } in &self.evidence {
            if question.ask(vision)?.contains(cell) != *seen {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} viewpoints on {} maps", self.viewpoints, self.maps)?;
        if self.reach > 0 {
            write!(f, ", up to {} cells long", self.reach)?;
        }
        if self.view_reach < self.reach {
            write!(f, " (past {} by has_los alone, since whole views were too slow)", self.view_reach)?;
        }
        Ok(())
    }
}

/// The reason as a title, then the map: a text map that every command reads.
impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ({})\n\n{}", self.reason, Viewing::of(self), self.map_text())
    }
}
