//! A plugin's description, and the factory that makes its instances.

use std::fmt;
use std::sync::Arc;

use super::{Param, Setup, SetupError, Spec};
use crate::display::DisplayHooks;
use crate::generate::DungeonGenerator;
use crate::los::{LosAlgorithm, Property};

/// Which trait a plugin implements. Each kind has its own names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// [`LosAlgorithm`]
    Los,
    /// [`DungeonGenerator`]
    Generator,
    /// [`DisplayHooks`]
    Display,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Los => "LOS",
            Self::Generator => "generator",
            Self::Display => "display",
        })
    }
}

/// An algorithm that can be chosen by name. It holds a factory, so that each thread can have its own instance.
#[derive(Clone)]
pub struct Plugin {
    /// Lower-case letters, digits, `-` and `_`.
    pub name: String,
    /// One line on what it does.
    pub summary: String,
    /// Saves and recordings note it, to tell when the algorithm has changed.
    pub version: String,
    /// What a SPEC may set.
    pub params: Vec<Param>,
    /// The properties that a LOS promises with its default parameters.
    pub claims: Vec<Property>,
    pub(crate) kind: Kind,
    pub(crate) factory: Arc<Factory>,
}

impl fmt::Debug for Plugin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Plugin")
            .field("kind", &self.kind)
            .field("name", &self.name)
            .field("summary", &self.summary)
            .field("version", &self.version)
            .field("params", &self.params)
            .field("claims", &self.claims)
            .finish_non_exhaustive()
    }
}

pub(crate) type Factory = dyn Fn(&Setup) -> Result<Instance, SetupError> + Send + Sync;

pub(crate) enum Instance {
    Los(Box<dyn LosAlgorithm>),
    Generator(Box<dyn DungeonGenerator>),
    Display(Box<dyn DisplayHooks>),
}

impl Plugin {
    /// Whether `spec` leaves every parameter as it is by default, and so whether the claims are made for it.
    #[must_use]
    pub fn is_default(&self, spec: &Spec) -> bool {
        spec.params().all(|(name, value)| {
            let param = self.params.iter().find(|param| param.name == name);
            param.is_some_and(|param| param.kind.canonical(value) == param.kind.canonical(&param.default))
        })
    }

    /// A sight algorithm.
    #[must_use]
    pub fn los<L: LosAlgorithm + 'static>(
        name: &str,
        summary: &str,
        make: impl Fn(&Setup) -> Result<L, SetupError> + Send + Sync + 'static,
    ) -> Self {
        Self::new(Kind::Los, name, summary, Arc::new(move |setup| Ok(Instance::Los(Box::new(make(setup)?)))))
    }

    /// A level generator.
    #[must_use]
    pub fn generator<G: DungeonGenerator + 'static>(
        name: &str,
        summary: &str,
        make: impl Fn(&Setup) -> Result<G, SetupError> + Send + Sync + 'static,
    ) -> Self {
        Self::new(
            Kind::Generator,
            name,
            summary,
            Arc::new(move |setup| Ok(Instance::Generator(Box::new(make(setup)?)))),
        )
    }

    /// A display.
    #[must_use]
    pub fn display<D: DisplayHooks + 'static>(
        name: &str,
        summary: &str,
        make: impl Fn(&Setup) -> Result<D, SetupError> + Send + Sync + 'static,
    ) -> Self {
        Self::new(Kind::Display, name, summary, Arc::new(move |setup| Ok(Instance::Display(Box::new(make(setup)?)))))
    }

    pub(crate) fn new(kind: Kind, name: &str, summary: &str, factory: Arc<Factory>) -> Self {
        let version = env!("CARGO_PKG_VERSION").into();
        Self { name: name.into(), summary: summary.into(), version, params: vec![], claims: vec![], kind, factory }
    }

    /// Which trait it implements.
    #[must_use]
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Adds a parameter.
    #[must_use]
    pub fn param(mut self, param: Param) -> Self {
        self.params.push(param);
        self
    }

    /// Adds promised properties.
    #[must_use]
    pub fn claims(mut self, properties: impl IntoIterator<Item = Property>) -> Self {
        self.claims.extend(properties);
        self
    }

    /// Sets the version. [`export_plugin!`](crate::export_plugin) sets it to the crate's.
    #[must_use]
    pub fn version(mut self, version: &str) -> Self {
        self.version = version.into();
        self
    }
}
