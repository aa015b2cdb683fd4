//! What a plugin's factory is given.

use std::fmt;

use super::Kind;
use super::describe::Instance;
use crate::generate::DungeonGenerator;
use crate::los::LosAlgorithm;

/// Why a factory could not make an instance. Any error or string converts with `?` or `into`.
pub type SetupError = Box<dyn std::error::Error + Send + Sync>;

/// The checked value of each parameter, with defaults filled in.
///
/// Asking for a parameter that the plugin did not declare, or as another type, is a bug and panics.
pub struct Setup<'a> {
    /// Each parameter's name and the canonical spelling of its value.
    pub(crate) values: Vec<(String, String)>,
    /// Asks the host for an inner algorithm, which may live in another library.
    pub(crate) make_inner: &'a dyn Fn(Kind, &str) -> Result<Instance, SetupError>,
}

impl fmt::Debug for Setup<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Setup").field("values", &self.values).finish_non_exhaustive()
    }
}

impl Setup<'_> {
    /// The value of a text or choice parameter.
    ///
    /// # Panics
    /// If the plugin declares no such parameter.
    #[track_caller]
    #[must_use]
    pub fn text(&self, name: &str) -> &str {
        let value = self.values.iter().find(|(param, _)| param == name);
        let Some((_, value)) = value else { panic!("no parameter `{name}` was declared") };
        value
    }

    /// The value of a number parameter.
    ///
    /// # Panics
    /// If the plugin declares no such parameter.
    #[track_caller]
    #[must_use]
    pub fn int(&self, name: &str) -> i32 {
        self.text(name).parse().unwrap_or_else(|_| panic!("the parameter `{name}` is not a number"))
    }

    /// The value of a yes-or-no parameter.
    ///
    /// # Panics
    /// If the plugin declares no such parameter.
    #[track_caller]
    #[must_use]
    pub fn flag(&self, name: &str) -> bool {
        self.text(name) == "yes"
    }

    /// A new instance of the sight algorithm that a parameter names.
    ///
    /// # Panics
    /// If the plugin declares no such parameter.
    #[track_caller]
    pub fn los(&self, name: &str) -> Result<Box<dyn LosAlgorithm>, SetupError> {
        match (self.make_inner)(Kind::Los, self.text(name))? {
            Instance::Los(los) => Ok(los),
            _ => unreachable!("asked for a LOS"),
        }
    }

    /// A new instance of the generator that a parameter names.
    ///
    /// # Panics
    /// If the plugin declares no such parameter.
    #[track_caller]
    pub fn generator(&self, name: &str) -> Result<Box<dyn DungeonGenerator>, SetupError> {
        match (self.make_inner)(Kind::Generator, self.text(name))? {
            Instance::Generator(generator) => Ok(generator),
            _ => unreachable!("asked for a generator"),
        }
    }
}
