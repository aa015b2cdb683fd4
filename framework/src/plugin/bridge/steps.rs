//! The steps of a level, across the boundary.

use std::ffi::c_char;
use std::mem::offset_of;
use std::panic::{self, AssertUnwindSafe};

use super::call::{c_text, items, text};
use super::contents::{OwnedContents, read_contents};
use super::lent::check_size;
use super::level::{LentLevel, read_roles};
use crate::generate::recorder::{CARVE, Recorder};
use crate::generate::{Blueprint, GenerateError, Recording};
use crate::plugin::abi::*;

pub(super) static RECORDER: DelveRecorder = DelveRecorder { size: size_of::<DelveRecorder>(), step, step_to };

unsafe extern "C" fn step(level: *mut DelveLevel, label: *const c_char) {
    // SAFETY: this function is only ever found in a `LentLevel`.
    let lent = unsafe { &mut *level.cast::<LentLevel>() };
    // SAFETY: a string or null, by the contract.
    let label = unsafe { text(label) };
    lent.is_behind_steps = false;
    if lent.recorder.as_ref().is_some_and(|recorder| recorder.label(&lent.level, label.as_deref())) {
        lent.end_step();
    }
}

impl LentLevel {
    /// Records what the other side has changed since its last step.
    pub fn end_step(&self) {
        if let Some(recorder) = &self.recorder
            && !self.is_behind_steps
        {
            // Reading the roles drops stale terrain, and watching must not change the level.
            let mut copy = self.level.clone();
            if read_roles(self.cells.values(), &mut copy).is_ok() {
                recorder.end(&copy);
            }
        }
    }
}

unsafe extern "C" fn step_to(
    level: *mut DelveLevel,
    label: *const c_char,
    map: DelveSize,
    cells: *const u8,
    contents: *const DelveContents,
) {
    // SAFETY: this function is only ever found in a `LentLevel`, and the rest is valid by the contract.
    unsafe {
        let Some(recorder) = &(*level.cast::<LentLevel>()).recorder else { return };
        let Ok(size) = map.checked() else { return };
        let mut copy = Blueprint::borderless(size);
        // A step that cannot be read is left out, since watching must not fail a level.
        if read_roles(items(cells, size.area()), &mut copy).is_err() {
            return;
        }
        if !contents.is_null() && (check_size(contents).is_err() || read_contents(&*contents, &mut copy).is_err()) {
            return;
        }
        recorder.add(&copy, &text(label).unwrap_or_default());
        (*level.cast::<LentLevel>()).is_behind_steps = true;
    }
}

/// Does the `work` of a generator on `level`, which is a copy of `lent`. If the other side is recording, it then gets
/// the steps, even after a panic.
///
/// # Safety
/// `lent` is valid, as far as its `size` says.
pub(super) unsafe fn generate_recorded(
    lent: *mut DelveLevel,
    level: &mut Blueprint,
    work: impl FnOnce(&mut Blueprint) -> Result<(), GenerateError>,
) -> Result<(), GenerateError> {
    // SAFETY: as required.
    unsafe {
        let has_field = (*lent).size >= offset_of!(DelveLevel, recorder) + size_of::<*const DelveRecorder>();
        if !has_field || (*lent).recorder.is_null() || check_size((*lent).recorder).is_err() {
            return work(level);
        }
        let recorder = Recorder::attach(level);
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| work(level)));
        recorder.end_work(level, !matches!(outcome, Ok(Ok(()))));
        send(recorder.finish(), lent);
        outcome.unwrap_or_else(|payload| panic::resume_unwind(payload))
    }
}

/// # Safety
/// `lent` is valid, and has a recorder.
unsafe fn send(mut recording: Recording, lent: *mut DelveLevel) {
    for position in 0..=recording.step_count() {
        recording.seek(position);
        let level = recording.level();
        // The start shows whatever a compound in C has carved since its last step.
        let label = c_text(if position == 0 { CARVE } else { recording.label() });
        let cells: Vec<_> = level.roles.values().iter().map(|&role| role as u8).collect();
        // Links are slow to work out, and a step does not keep them.
        let contents = OwnedContents::with_links(level, vec![Vec::new(); level.rooms().len()]);
        // SAFETY: as required. The label, cells and contents outlive the call.
        unsafe {
            ((*(*lent).recorder).step_to)(lent, label.as_ptr(), level.size().into(), cells.as_ptr(), &contents.raw)
        };
    }
}
