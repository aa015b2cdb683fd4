//! The range of a generator's numeric field, shared by its type and its plugin.

use std::ops::RangeInclusive;

use super::GenerateError;

/// The name and range of a generator's numeric field. The generator [checks](Self::check) its field against it, and
/// its plugin [declares](Self::with_default) the parameter from it, so the two cannot disagree.
///
/// ```
/// use delve_framework::generate::IntParam;
///
/// const FILL: IntParam = IntParam::new("fill", "Percentage of rock", 20..=60);
/// assert!(FILL.check(45).is_ok());
/// assert_eq!(FILL.check(99).unwrap_err().to_string(), "`fill` must be 20 to 60, not 99");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IntParam {
    /// The name of the field, and of the parameter in a SPEC.
    pub name: &'static str,
    /// One line on what it changes.
    pub summary: &'static str,
    /// The values that it takes.
    pub range: RangeInclusive<i32>,
}

impl IntParam {
    /// A parameter that takes the values in `range`.
    #[must_use]
    pub const fn new(name: &'static str, summary: &'static str, range: RangeInclusive<i32>) -> Self {
        Self { name, summary, range }
    }

    /// Checks a value of the field.
    ///
    /// # Errors
    /// [`GenerateError::OutOfRange`] if the value is outside the range.
    pub fn check(&self, value: i32) -> Result<(), GenerateError> {
        if !self.range.contains(&value) {
            return Err(GenerateError::OutOfRange { name: self.name, range: self.range.clone(), value });
        }
        Ok(())
    }
}
