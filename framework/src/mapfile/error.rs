use std::io;

use super::Reading;
use crate::grid::SizeError;

/// Why a map or a list of scenarios could not be read. Lines and columns count from 1.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    /// The file could not be opened or read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The map is empty, or past the limit.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// The text could mean more than one map.
    #[error("line {line}, column {column}: {problem}")]
    Ambiguous {
        /// The line.
        line: usize,
        /// The column.
        column: usize,
        /// What is unclear.
        problem: String,
        /// The ways to read it, with the likeliest first. There are none if only editing the file helps.
        readings: Vec<Reading>,
    },
    /// The text breaks the rules of its format.
    #[error("line {line}, column {column}: {problem}")]
    Malformed {
        /// The line.
        line: usize,
        /// The column.
        column: usize,
        /// What is wrong.
        problem: String,
    },
    /// The file is of a format that Delve does not read.
    #[error("this is {format}, which Delve does not read: {advice}")]
    Foreign {
        /// What it is.
        format: &'static str,
        /// How to make a map of it.
        advice: &'static str,
    },
    /// A REXPaint image is damaged.
    #[error("not a sound REXPaint image: {0}")]
    Image(String),
}

impl MapError {
    /// The message, and under it a line for each reading of an ambiguous map. `spell` says how the user asks for one.
    #[must_use]
    pub fn with_advice(&self, spell: impl Fn(&Reading) -> String) -> String {
        let mut message = self.to_string();
        if let Self::Ambiguous { readings, .. } = self {
            for reading in readings {
                message += &format!("\n  If {}, use: {}", reading.condition, spell(reading));
            }
        }
        message
    }

    pub(super) fn ambiguous(
        (line, column): (usize, usize),
        problem: impl Into<String>,
        readings: Vec<Reading>,
    ) -> Self {
        Self::Ambiguous { line, column, problem: problem.into(), readings }
    }

    pub(super) fn malformed(line: usize, column: usize, problem: impl Into<String>) -> Self {
        Self::Malformed { line, column, problem: problem.into() }
    }
}
