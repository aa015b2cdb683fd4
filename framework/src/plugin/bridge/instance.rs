//! An instance as each side holds it.

use std::ffi::c_void;
use std::panic::{self, AssertUnwindSafe};
use std::ptr;

use super::call::{Failure, serve};
use crate::los::Fov;
use crate::plugin::abi::*;
use crate::plugin::describe::Instance;

/// An instance that lives on the other side.
pub(super) struct Foreign {
    pub name: String,
    pub table: DelvePlugin,
    pub state: *mut c_void,
}

// SAFETY: the contract lets a LOS or a generator move between threads, and a display is never boxed as `Send`.
unsafe impl Send for Foreign {}

impl Drop for Foreign {
    fn drop(&mut self) {
        if let Some(destroy) = self.table.destroy {
            // SAFETY: the state is this table's, and is never used again.
            unsafe { destroy(self.state) }
        }
    }
}

/// An instance that lives here: the `state` behind the functions that this side exports.
pub(super) struct Exported {
    name: String,
    instance: Instance,
    /// A LOS draws here, since safe code could replace or keep a view that held the caller's memory.
    view: Fov,
}

impl Exported {
    /// The state that the other side holds until it calls `destroy`.
    pub fn leak(name: &str, instance: Instance) -> *mut c_void {
        Box::into_raw(Box::new(Self { name: name.into(), instance, view: Fov::default() })).cast()
    }

    /// Serves a call on this instance.
    ///
    /// # Safety
    /// `state` comes from [`leak`](Self::leak) and is in no other call; `host` is as [`serve`] needs it.
    #[inline]
    pub unsafe fn serve<T: Default>(
        state: *mut c_void,
        host: *const DelveHost,
        work: impl FnOnce(&mut Instance, &mut Fov) -> Result<T, Failure>,
    ) -> T {
        // SAFETY: as required.
        unsafe {
            let Self { name, instance, view } = &mut *state.cast::<Self>();
            serve(host, name, || work(instance, view)).unwrap_or_default()
        }
    }
}

unsafe extern "C" fn destroy(state: *mut c_void) {
    // SAFETY: it comes from `Exported::leak`, and this is the last call on it.
    let exported = unsafe { Box::from_raw(state.cast::<Exported>()) };
    // There is no one left to tell of a panic, but it must not cross.
    let _ = panic::catch_unwind(AssertUnwindSafe(|| drop(exported)));
}

/// What the tables of all exported instances start from.
pub(super) const BARE_TABLE: DelvePlugin = DelvePlugin {
    size: size_of::<DelvePlugin>(),
    kind: 0,
    claims: 0,
    name: ptr::null(),
    version: ptr::null(),
    summary: ptr::null(),
    params: ptr::null(),
    param_count: 0,
    context: ptr::null(),
    create: None,
    destroy: Some(destroy),
    has_los: None,
    compute_fov: None,
    generate: None,
    screen_size: None,
    display_message: None,
    present: None,
    get_key: None,
};

/// A copy of a struct of an older or newer layout: fields that it lacks are zero, and unknown ones are left behind.
///
/// # Safety
/// `from` points to `size` bytes, and `T` is an ABI struct that may be all zeros.
pub(super) unsafe fn read_sized<T: Copy>(from: *const T, size: usize) -> T {
    // SAFETY: as required.
    unsafe {
        let mut copy: T = std::mem::zeroed();
        ptr::copy_nonoverlapping(from.cast::<u8>(), (&raw mut copy).cast(), size.min(size_of::<T>()));
        copy
    }
}
