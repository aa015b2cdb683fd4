//! Checking the `size` of a struct that the other side lends for a call, before anything else in it is read.

use std::mem::offset_of;
use std::ptr;

use super::call::Failure;
use crate::grid::Pos;
use crate::plugin::abi::*;

const WORD: usize = size_of::<usize>();

/// A struct that begins with its `size`.
pub(super) trait Lent {
    const NAME: &str;
    /// Where its fields ended when it was first released. This stays as it is when the struct grows: an older
    /// host is still welcome, and a newer field may be read only if `size` reaches that far.
    const LEAST_SIZE: usize;
}

macro_rules! lent {
    ($name:ident, ends with $field:ident: $type:ty) => {
        impl Lent for $name {
            const NAME: &str = stringify!($name);
            const LEAST_SIZE: usize = offset_of!($name, $field) + size_of::<$type>();
        }
    };
}

lent!(DelveHost, ends with fail: fn());
lent!(DelveSetup, ends with make_inner: fn());
lent!(DelveSight, ends with open_columns: *const u64);
lent!(DelveView, ends with mark: fn());
lent!(DelveLevel, ends with resize: fn());
lent!(DelveLevelTools, ends with contents: fn());
lent!(DelveRecorder, ends with step_to: fn());
lent!(DelveContents, ends with terrain_cells: *const u8);
lent!(DelveFrame, ends with player: Pos);

/// Fails unless the struct has every field of its first release.
///
/// # Safety
/// `lent` points to as many bytes as its `size` says, and at least to that field.
#[inline]
pub(super) unsafe fn check_size<T: Lent>(lent: *const T) -> Result<(), Failure> {
    // SAFETY: as required.
    let size = unsafe { *lent.cast::<usize>() };
    if size < T::LEAST_SIZE { Err(too_short::<T>(size)) } else { Ok(()) }
}

#[cold]
fn too_short<T: Lent>(size: usize) -> Failure {
    Failure::error(format!("it was given a {} of {size} bytes, and needs {}", T::NAME, T::LEAST_SIZE))
}

/// The `host` of a struct, or null if it ends before that.
///
/// # Safety
/// As for [`check_size`], and `host` is the field after `size`.
#[inline]
pub(super) unsafe fn host_of<T: Lent>(lent: *const T) -> *const DelveHost {
    // SAFETY: as required.
    unsafe { if *lent.cast::<usize>() < 2 * WORD { ptr::null() } else { *lent.byte_add(WORD).cast() } }
}
