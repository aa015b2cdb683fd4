//! A library's side of making an instance, and of asking the host for inner ones.

use std::ffi::c_void;
use std::ptr;

use super::call::{Failure, c_text, call, items, serve, text};
use super::generator::ForeignGenerator;
use super::instance::{Exported, Foreign, read_sized};
use super::lent::{check_size, host_of};
use super::los::ForeignLos;
use crate::plugin::abi::*;
use crate::plugin::describe::Instance;
use crate::plugin::{Kind, Plugin, Setup, SetupError};

/// The `create` of every plugin that a Rust library exports. Its context is the [`Plugin`].
pub(super) unsafe extern "C" fn create(raw: *const DelveSetup) -> *mut c_void {
    // SAFETY: by the contract, and since `entry` set the context.
    unsafe {
        if serve(host_of(raw), "", || check_size(raw)).is_none() {
            return ptr::null_mut();
        }
        let plugin = &*(*raw).context.cast::<Plugin>();
        let pair = |pair: &DelveValue| Some((text(pair.name)?, text(pair.value)?));
        let values = items((*raw).values, (*raw).value_count).iter().filter_map(pair).collect();
        let setup = Setup { values, make_inner: &|kind, spec| ask_for_inner(raw, kind, spec) };
        let instance = serve((*raw).host, &plugin.name, || (plugin.factory)(&setup).map_err(Failure::error));
        instance.map_or(ptr::null_mut(), |instance| Exported::leak(&plugin.name, instance))
    }
}

/// # Safety
/// `setup` is that of the `create` being served.
unsafe fn ask_for_inner(setup: *const DelveSetup, kind: Kind, spec: &str) -> Result<Instance, SetupError> {
    let kind_number = if kind == Kind::Los { DELVE_KIND_LOS } else { DELVE_KIND_GENERATOR };
    // SAFETY: as required.
    let inner = call(|host| unsafe { ((*setup).make_inner)(setup, host, kind_number, c_text(spec).as_ptr()) });
    let DelveInstance { plugin, state } = inner.map_err(|failure| failure.reason)?;
    // SAFETY: without a failure, the host returns a table.
    let table = unsafe { read_sized(plugin, (*plugin).size) };
    let foreign = Foreign { name: spec.into(), table, state };
    if kind == Kind::Los {
        Ok(Instance::Los(Box::new(ForeignLos::new(foreign))))
    } else {
        Ok(Instance::Generator(Box::new(ForeignGenerator(foreign))))
    }
}
