//! The text that names an algorithm with its parameters.

use std::fmt;
use std::str::FromStr;

/// An algorithm's name with optional parameters: `shadowcast`, `permissive:level=4`, `caves:fill=45,steps=4`.
///
/// A value may be a SPEC itself (`mutual:inner=permissive:level=4`). Brackets keep a value's commas to itself:
/// `mixed:deep=(caves:fill=45,steps=4)`. Names ignore case.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "String", into = "String"))]
pub struct Spec {
    name: String,
    params: Vec<(String, String)>,
}

/// Text that is not a SPEC.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SpecError {
    /// A name is empty or has other characters than it may.
    #[error("{0:?} is not a name; expected NAME or NAME:PARAMETER=VALUE, such as permissive:level=4")]
    Name(String),
    /// A parameter has no `=`.
    #[error("{0:?} has no value; expected PARAMETER=VALUE")]
    NoValue(String),
    /// A parameter is set twice.
    #[error("`{0}` is set twice")]
    Repeated(String),
    /// A bracket has no partner.
    #[error("the brackets do not match")]
    Brackets,
    /// The text is longer than [`Spec::MAX_LENGTH`].
    #[error("a SPEC may be up to {} bytes long", Spec::MAX_LENGTH)]
    TooLong,
}

impl Spec {
    /// The greatest length of the text, in bytes.
    pub const MAX_LENGTH: usize = 4096;

    /// The algorithm's name, in lower case.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The parameters that are set, with their values.
    pub fn params(&self) -> impl Iterator<Item = (&str, &str)> {
        self.params.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }
}

pub(crate) fn is_name(text: &str) -> bool {
    let allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_');
    !text.is_empty() && text.bytes().all(allowed)
}

fn name(text: &str) -> Result<String, SpecError> {
    let name = text.trim().to_ascii_lowercase();
    if is_name(&name) { Ok(name) } else { Err(SpecError::Name(text.into())) }
}

/// Splits at the commas outside brackets.
fn split(text: &str) -> Result<Vec<&str>, SpecError> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    for (place, symbol) in text.char_indices() {
        match symbol {
            '(' => depth += 1,
            ')' if depth == 0 => return Err(SpecError::Brackets),
            ')' => depth -= 1,
            ',' if depth == 0 => {
                parts.push(&text[start..place]);
                start = place + 1;
            }
            _ => {}
        }
    }
    if depth > 0 {
        return Err(SpecError::Brackets);
    }
    parts.push(&text[start..]);
    Ok(parts)
}

/// What is inside, if one pair of brackets encloses all of `value`.
fn bracketed(value: &str) -> Option<&str> {
    value.strip_prefix('(')?.strip_suffix(')').filter(|inside| split(inside).is_ok())
}

impl FromStr for Spec {
    type Err = SpecError;
    fn from_str(text: &str) -> Result<Self, SpecError> {
        if text.len() > Self::MAX_LENGTH {
            return Err(SpecError::TooLong);
        }
        let (head, tail) = text.split_once(':').unwrap_or((text, ""));
        let mut spec = Self { name: name(head)?, params: Vec::new() };
        for param in split(tail)?.into_iter().filter(|param| !param.trim().is_empty()) {
            let (key, value) = param.split_once('=').ok_or_else(|| SpecError::NoValue(param.into()))?;
            let value = value.trim();
            let value = bracketed(value).unwrap_or(value).trim();
            spec.params.push((name(key)?, value.into()));
        }
        // A recording can hold thousands of SPECs with a thousand parameters each, too many to compare pair by pair.
        let mut keys = Vec::from_iter(spec.params().map(|(key, _)| key));
        keys.sort_unstable();
        if let Some(pair) = keys.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(SpecError::Repeated(pair[0].into()));
        }
        Ok(spec)
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = self.name.clone();
        for (place, (key, value)) in self.params().enumerate() {
            text.push(if place == 0 { ':' } else { ',' });
            let needs_brackets = bracketed(value).is_some() || split(value).is_ok_and(|parts| parts.len() > 1);
            text += &if needs_brackets { format!("{key}=({value})") } else { format!("{key}={value}") };
        }
        f.pad(&text)
    }
}

impl TryFrom<String> for Spec {
    type Error = SpecError;
    fn try_from(text: String) -> Result<Self, SpecError> {
        text.parse()
    }
}

impl From<Spec> for String {
    fn from(spec: Spec) -> Self {
        spec.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_nest_and_names_ignore_case() {
        let spec: Spec = "Mixed: Top = bsp:size=4 , deep=(caves:fill=45,steps=4)".parse().unwrap();
        assert_eq!(spec.name(), "mixed");
        assert!(spec.params().eq([("top", "bsp:size=4"), ("deep", "caves:fill=45,steps=4")]));
        assert_eq!(spec.to_string().parse(), Ok(spec));
    }

    #[test]
    fn mistakes_are_named() {
        assert_eq!("a:b".parse::<Spec>(), Err(SpecError::NoValue("b".into())));
        assert_eq!("a:b=1,B=2".parse::<Spec>(), Err(SpecError::Repeated("b".into())));
        assert_eq!("a:b=)(".parse::<Spec>(), Err(SpecError::Brackets));
        assert_eq!("a b".parse::<Spec>(), Err(SpecError::Name("a b".into())));
    }
}
