//! The host's side of making an instance in a library, and of giving it inner ones.

use std::ffi::{c_char, c_void};
use std::ptr;
use std::sync::Arc;

use super::call::{Failure, c_text, call, serve, text};
use super::foreign_display::ForeignDisplay;
use super::generator::{self, ForeignGenerator};
use super::instance::{Exported, Foreign};
use super::los::{self, ForeignLos};
use crate::plugin::abi::*;
use crate::plugin::describe::{Factory, Instance};
use crate::plugin::{Kind, Setup, SetupError};

/// A plugin's table, as the threads of a host share it.
struct SharedTable(DelvePlugin);

// SAFETY: the contract has descriptors stay as they are, and lets any thread call `create`.
unsafe impl Send for SharedTable {}
// SAFETY: as above.
unsafe impl Sync for SharedTable {}

/// The library gets a pointer to `raw`, which is the first field, so `make_inner` can cast it back.
#[repr(C)]
struct LentSetup<'a> {
    raw: DelveSetup,
    setup: &'a Setup<'a>,
}

/// Makes instances of a library's plugin.
///
/// # Safety
/// `table` describes a plugin of this kind, in a library that stays loaded.
pub(super) unsafe fn factory(kind: Kind, name: String, table: DelvePlugin) -> Arc<Factory> {
    let shared = SharedTable(table);
    Arc::new(move |setup| {
        let foreign = Foreign { name: name.clone(), state: shared.create(setup)?, table: shared.0 };
        Ok(match kind {
            Kind::Los => Instance::Los(Box::new(ForeignLos::new(foreign))),
            Kind::Generator => Instance::Generator(Box::new(ForeignGenerator(foreign))),
            Kind::Display => Instance::Display(Box::new(ForeignDisplay::new(foreign))),
        })
    })
}

impl SharedTable {
    fn create(&self, setup: &Setup) -> Result<*mut c_void, SetupError> {
        let Some(create) = self.0.create else { return Ok(ptr::null_mut()) };
        let texts: Vec<_> = setup.values.iter().map(|(name, value)| (c_text(name), c_text(value))).collect();
        let values: Vec<_> =
            texts.iter().map(|(name, value)| DelveValue { name: name.as_ptr(), value: value.as_ptr() }).collect();
        let state = call(|host| {
            let raw = DelveSetup {
                size: size_of::<DelveSetup>(),
                host,
                context: self.0.context,
                values: values.as_ptr(),
                value_count: values.len(),
                make_inner,
            };
            // SAFETY: all that the setup points to outlives the call.
            unsafe { create(ptr::from_ref(&LentSetup { raw, setup }).cast()) }
        });
        Ok(state.map_err(|failure| failure.reason)?)
    }
}

unsafe extern "C" fn make_inner(
    setup: *const DelveSetup,
    host: *const DelveHost,
    kind: u32,
    spec: *const c_char,
) -> DelveInstance {
    // SAFETY: this function is only ever found in a `LentSetup`.
    let setup = unsafe { (*setup.cast::<LentSetup>()).setup };
    // SAFETY: a string or null, by the contract.
    let spec = unsafe { text(spec) }.unwrap_or_default();
    let name = spec.split(':').next().unwrap_or_default();
    let make = || {
        let (kind, plugin): (_, &'static _) = match kind {
            DELVE_KIND_LOS => (Kind::Los, &los::TABLE),
            DELVE_KIND_GENERATOR => (Kind::Generator, &generator::TABLE),
            _ => return Err(Failure::error("only a LOS or a generator can be wrapped")),
        };
        let instance = (setup.make_inner)(kind, &spec).map_err(Failure::error)?;
        Ok(DelveInstance { plugin, state: Exported::leak(name, instance) })
    };
    // SAFETY: by the contract.
    unsafe { serve(host, name, make) }.unwrap_or(DelveInstance { plugin: ptr::null(), state: ptr::null_mut() })
}
