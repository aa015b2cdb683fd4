//! Algorithms by name: how a [`Plugin`] describes itself, and the [`Registry`] that makes one from a [`Spec`].
//!
//! With the feature `loader`, a registry also takes plugins from shared libraries. Loading one runs its native code with
//! all the rights of the process, so load only what you would run as a program. A plugin that fails gives a [`Fault`].

#[doc(hidden)]
pub mod abi;
mod bridge;
mod decor;
mod describe;
#[cfg(feature = "loader")]
mod library;
#[cfg(feature = "loader")]
mod load;
mod log;
mod param;
mod registry;
mod setup;
mod spec;

#[doc(hidden)]
pub use bridge::entry;
#[cfg(feature = "loader")]
pub(crate) use bridge::take_stray_mark;
pub use describe::{Kind, Plugin};
#[cfg(feature = "loader")]
pub use library::{Library, LoadError, LoadProblem};
pub use log::{debug_log, keep_debug_log};
pub use param::{Param, ParamKind};
pub use registry::{Entry, Registry, RegistryError, Source};
pub use setup::{Setup, SetupError};
pub use spec::{Spec, SpecError};

pub use crate::fault::Fault;

/// Exports a crate's plugins: each argument is a [`Plugin`].
///
/// It defines `pub fn plugins() -> Vec<Plugin>`, for a program that links the crate, and the entry
/// `delve_plugin_CRATE`, for one that loads it as a shared library (`crate-type = ["cdylib"]`).
#[macro_export]
macro_rules! export_plugin {
    ($($plugin:expr),* $(,)?) => {
        /// The plugins of this crate.
        pub fn plugins() -> Vec<$crate::plugin::Plugin> {
            vec![$($plugin.version(env!("CARGO_PKG_VERSION"))),*]
        }

        const _: () = {
            use $crate::plugin::abi::{DelveHost, DelveLibrary};

            #[unsafe(export_name = concat!("delve_plugin_", env!("CARGO_CRATE_NAME")))]
            unsafe extern "C" fn entry(host: *const DelveHost) -> *const DelveLibrary {
                // SAFETY: a host calls this as the C header says.
                unsafe { $crate::plugin::entry(host, plugins) }
            }
        };
    };
}
