//! How a library describes its plugins, and how instances are made.

use std::ffi::{c_char, c_void};

use super::{DelveFrame, DelveInput, DelveLevel, DelveSight, DelveSize, DelveView};
use crate::grid::Pos;

/// A host loads only libraries of its own ABI version.
pub const DELVE_ABI_VERSION: u32 = 1;

pub const DELVE_KIND_LOS: u32 = 1;
pub const DELVE_KIND_GENERATOR: u32 = 2;
pub const DELVE_KIND_DISPLAY: u32 = 3;

pub const DELVE_PARAM_INT: u32 = 1;
pub const DELVE_PARAM_FLAG: u32 = 2;
pub const DELVE_PARAM_CHOICE: u32 = 3;
pub const DELVE_PARAM_TEXT: u32 = 4;
pub const DELVE_PARAM_LOS: u32 = 5;
pub const DELVE_PARAM_GENERATOR: u32 = 6;

/// The work cannot be done, for a reason that the user can act on.
pub const DELVE_FAILURE_ERROR: u32 = 1;
/// The plugin is at fault, as when Rust code panics.
pub const DELVE_FAILURE_BUG: u32 = 2;
/// Whoever was reading a display's output has gone.
pub const DELVE_FAILURE_CLOSED: u32 = 3;

/// What the caller offers during one call.
#[repr(C)]
#[derive(Debug)]
pub struct DelveHost {
    pub size: usize,
    /// Adds a line to the debug log. This pointer alone may be kept, and called from any thread.
    pub log: unsafe extern "C" fn(text: *const c_char),
    /// Makes the call fail once it returns. `failure` is a DELVE_FAILURE_*; `culprit` is the name of the plugin that
    /// failed, or NULL for the one that was called. Only the first failure counts.
    pub fail: unsafe extern "C" fn(host: *const DelveHost, failure: u32, culprit: *const c_char, reason: *const c_char),
}

/// What a library's entry returns.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct DelveLibrary {
    /// DELVE_ABI_VERSION. It comes first in every version.
    pub abi_version: u32,
    pub size: usize,
    pub plugins: *const DelvePlugin,
    pub plugin_count: usize,
}

/// One algorithm: its description and its functions. Functions of other kinds, and optional ones, are NULL.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct DelvePlugin {
    pub size: usize,
    /// A DELVE_KIND_*.
    pub kind: u32,
    /// For a LOS, the DELVE_CLAIM_* bits of the properties that it promises with its default parameters.
    pub claims: u32,
    /// Lower-case letters, digits, `-` and `_`.
    pub name: *const c_char,
    /// Saves note it, to tell when the algorithm has changed.
    pub version: *const c_char,
    /// One line on what it does.
    pub summary: *const c_char,
    pub params: *const DelveParam,
    pub param_count: usize,
    /// Anything; `create` finds it in its setup.
    pub context: *const c_void,

    /// Optional. Returns the `state` that the other functions get. If it fails, `destroy` is not called.
    pub create: Option<unsafe extern "C" fn(setup: *const DelveSetup) -> *mut c_void>,
    /// Optional. The last call on an instance.
    pub destroy: Option<unsafe extern "C" fn(state: *mut c_void)>,

    /// LOS: whether `to` is seen. A LOS needs this or `compute_fov`; the host derives the one that is missing.
    pub has_los: Option<unsafe extern "C" fn(state: *mut c_void, sight: *const DelveSight, from: Pos, to: Pos) -> bool>,
    /// LOS: marks every cell that is seen.
    pub compute_fov:
        Option<unsafe extern "C" fn(state: *mut c_void, sight: *const DelveSight, from: Pos, view: *mut DelveView)>,

    /// Generator: carves a level.
    pub generate: Option<unsafe extern "C" fn(state: *mut c_void, level: *mut DelveLevel)>,

    /// Display, optional: the size of the screen now. Without it, 80x24.
    pub screen_size: Option<unsafe extern "C" fn(state: *mut c_void, host: *const DelveHost) -> DelveSize>,
    /// Display, optional: a new line of the message log, which the next frame also draws.
    pub display_message: Option<unsafe extern "C" fn(state: *mut c_void, host: *const DelveHost, text: *const c_char)>,
    /// Display: shows a frame.
    pub present: Option<unsafe extern "C" fn(state: *mut c_void, frame: *const DelveFrame)>,
    /// Display: waits for input, for ever if `timeout_ms` is negative.
    pub get_key:
        Option<unsafe extern "C" fn(state: *mut c_void, host: *const DelveHost, timeout_ms: i64) -> DelveInput>,
}

/// Something that a SPEC may set.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct DelveParam {
    pub size: usize,
    /// A DELVE_PARAM_*.
    pub kind: u32,
    pub name: *const c_char,
    pub summary: *const c_char,
    /// As a SPEC would write it.
    pub default_value: *const c_char,
    /// The range of a number, ends included.
    pub min: i32,
    pub max: i32,
    /// The words of a choice, then NULL.
    pub choices: *const *const c_char,
}

/// A parameter's checked value. A number is in decimal; a flag is "yes" or "no".
#[repr(C)]
#[derive(Debug)]
pub struct DelveValue {
    pub name: *const c_char,
    pub value: *const c_char,
}

/// What `create` is given.
#[repr(C)]
#[derive(Debug)]
pub struct DelveSetup {
    pub size: usize,
    pub host: *const DelveHost,
    /// The `context` of the plugin's description.
    pub context: *const c_void,
    /// One for each parameter, with defaults filled in.
    pub values: *const DelveValue,
    pub value_count: usize,
    /// Makes the LOS or generator that `spec` names, from whichever library has it, for a compound to wrap.
    /// A failure goes to `host`, and leaves the result's `plugin` NULL.
    pub make_inner: unsafe extern "C" fn(
        setup: *const DelveSetup,
        host: *const DelveHost,
        kind: u32,
        spec: *const c_char,
    ) -> DelveInstance,
}

/// An inner algorithm. It has every function of its kind, and its owner ends it with `destroy`.
#[repr(C)]
#[derive(Debug)]
pub struct DelveInstance {
    pub plugin: *const DelvePlugin,
    pub state: *mut c_void,
}
