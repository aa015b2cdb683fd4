//! Typed parameters, with defaults and ranges.

use std::fmt;
use std::ops::RangeInclusive;

use super::Spec;
use crate::generate::IntParam;

/// Something that a SPEC may set, as `level` in `permissive:level=4`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Param {
    /// Lower-case letters, digits, `-` and `_`.
    pub name: String,
    /// One line on what it changes.
    pub summary: String,
    /// The values it takes.
    pub kind: ParamKind,
    /// Its value when a SPEC leaves it out, as a SPEC would write it.
    pub default: String,
}

/// The values that a parameter takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ParamKind {
    /// A whole number in this range.
    Int(RangeInclusive<i32>),
    /// Yes or no.
    Flag,
    /// One of these words.
    Choice(Vec<String>),
    /// Any text.
    Text,
    /// The SPEC of a sight algorithm.
    Los,
    /// The SPEC of a generator.
    Generator,
}

impl Param {
    /// A whole number.
    #[must_use]
    pub fn int(name: &str, summary: &str, default: i32, range: RangeInclusive<i32>) -> Self {
        Self::new(name, summary, ParamKind::Int(range), &default.to_string())
    }

    /// Yes or no.
    #[must_use]
    pub fn flag(name: &str, summary: &str, default: bool) -> Self {
        Self::new(name, summary, ParamKind::Flag, if default { "yes" } else { "no" })
    }

    /// One of `words`; the first is the default.
    #[must_use]
    pub fn choice(name: &str, summary: &str, words: &[&str]) -> Self {
        let kind = ParamKind::Choice(words.iter().map(|&word| word.into()).collect());
        Self::new(name, summary, kind, words.first().unwrap_or(&""))
    }

    /// Any text.
    #[must_use]
    pub fn text(name: &str, summary: &str, default: &str) -> Self {
        Self::new(name, summary, ParamKind::Text, default)
    }

    /// A sight algorithm for a compound to wrap.
    #[must_use]
    pub fn los(name: &str, summary: &str, default: &str) -> Self {
        Self::new(name, summary, ParamKind::Los, default)
    }

    /// A generator for a compound to wrap.
    #[must_use]
    pub fn generator(name: &str, summary: &str, default: &str) -> Self {
        Self::new(name, summary, ParamKind::Generator, default)
    }

    fn new(name: &str, summary: &str, kind: ParamKind, default: &str) -> Self {
        Self { name: name.into(), summary: summary.into(), kind, default: default.into() }
    }
}

impl IntParam {
    /// The parameter for a plugin to declare.
    #[must_use]
    pub fn with_default(&self, default: i32) -> Param {
        Param::int(self.name, self.summary, default, self.range.clone())
    }
}

impl ParamKind {
    /// The one spelling of `value`, or `None` if it is not of this kind.
    pub(crate) fn canonical(&self, value: &str) -> Option<String> {
        match self {
            Self::Int(range) => match value.parse::<i32>() {
                Ok(number) if range.contains(&number) => Some(number.to_string()),
                _ => None,
            },
            Self::Flag => match value.to_ascii_lowercase().as_str() {
                "yes" | "true" | "on" | "1" => Some("yes".into()),
                "no" | "false" | "off" | "0" => Some("no".into()),
                _ => None,
            },
            Self::Choice(words) => words.iter().find(|word| word.eq_ignore_ascii_case(value)).cloned(),
            Self::Text => Some(value.into()),
            Self::Los | Self::Generator => value.parse::<Spec>().ok().map(|spec| spec.to_string()),
        }
    }
}

impl fmt::Display for ParamKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Int(range) => write!(f, "{} to {}", range.start(), range.end()),
            Self::Flag => f.write_str("yes or no"),
            Self::Choice(words) => f.write_str(&words.join(" or ")),
            Self::Text => f.write_str("text"),
            Self::Los => f.write_str("a LOS"),
            Self::Generator => f.write_str("a generator"),
        }
    }
}
