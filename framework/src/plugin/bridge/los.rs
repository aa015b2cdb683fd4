//! [`LosAlgorithm`] across the boundary.

use std::cell::Cell;
use std::ffi::c_void;
use std::sync::OnceLock;

use super::call::{Failure, call, items};
use super::instance::{BARE_TABLE, Exported, Foreign};
use super::lent::{check_size, host_of};
use crate::fault::Fault;
use crate::grid::{BitGrid, Pos, Size, ones};
use crate::los::{Fov, LosAlgorithm, Property, Sight, in_view};
use crate::plugin::abi::*;
use crate::plugin::describe::Instance;

pub(super) const TABLE: DelvePlugin =
    DelvePlugin { kind: DELVE_KIND_LOS, has_los: Some(has_los), compute_fov: Some(compute_fov), ..BARE_TABLE };

pub(super) fn claim_bit(property: Property) -> u32 {
    match property {
        Property::Symmetric => DELVE_CLAIM_SYMMETRIC,
        Property::ExpansiveWalls => DELVE_CLAIM_EXPANSIVE_WALLS,
        Property::ExpandingShadows => DELVE_CLAIM_EXPANDING_SHADOWS,
        Property::NoBlindCorners => DELVE_CLAIM_NO_BLIND_CORNERS,
        Property::ConnectedView => DELVE_CLAIM_CONNECTED_VIEW,
        Property::ConnectedShadows => DELVE_CLAIM_CONNECTED_SHADOWS,
        Property::NoLeaks => DELVE_CLAIM_NO_LEAKS,
        Property::Isotropic => DELVE_CLAIM_ISOTROPIC,
        Property::Consistent => DELVE_CLAIM_CONSISTENT,
    }
}

/// A LOS on the other side. Its table has at least one of the two functions.
pub(super) struct ForeignLos {
    foreign: Foreign,
    /// Once it has failed it is never called again, and sees nothing.
    fault: Option<Fault>,
}

impl ForeignLos {
    pub fn new(foreign: Foreign) -> Self {
        Self { foreign, fault: None }
    }

    /// Calls the other side with its state and the lent sight. A failure goes to `sight`, and gives `None`.
    #[inline]
    fn ask<T>(&mut self, sight: &Sight, work: impl FnOnce(*mut c_void, &DelveSight) -> T) -> Option<T> {
        if self.fault.is_none() {
            match call(|host| work(self.foreign.state, &lend(sight, host))) {
                Ok(answer) => return Some(answer),
                Err(failure) => self.fault = Some(failure.fault(&self.foreign.name)),
            }
        }
        self.report_fault(sight);
        None
    }

    #[cold]
    fn report_fault(&self, sight: &Sight) {
        if let Some(fault) = &self.fault
            && !sight.has_failed()
        {
            sight.fail(fault.clone());
        }
    }
}

impl LosAlgorithm for ForeignLos {
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        let Some(has_los) = self.foreign.table.has_los else { return in_view(self, sight, from, to) };
        // SAFETY: the state is this table's, and the map outlives the call.
        self.ask(sight, |state, sight| unsafe { has_los(state, sight, from, to) }).unwrap_or(false)
    }

    fn compute_fov(&mut self, sight: &Sight, from: Pos, view: &mut Fov) {
        let Some(compute_fov) = self.foreign.table.compute_fov else {
            return PointByPoint(self).compute_fov(sight, from, view);
        };
        let raw = DelveView { size: size_of::<DelveView>(), window: sight.window(), mark };
        let mut lent = LentView { raw, view };
        // SAFETY: the state is this table's, and the map and the view outlive the call.
        self.ask(sight, |state, sight| unsafe { compute_fov(state, sight, from, (&raw mut lent).cast()) });
    }
}

/// Has only `has_los`, and so gets the default `compute_fov`, which asks about each cell.
struct PointByPoint<'a>(&'a mut ForeignLos);

impl LosAlgorithm for PointByPoint<'_> {
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        self.0.has_los(sight, from, to)
    }
}

#[inline]
fn lend(sight: &Sight, host: *const DelveHost) -> DelveSight {
    DelveSight {
        size: size_of::<DelveSight>(),
        host,
        map: sight.size().into(),
        viewer: sight.viewer,
        max_distance: sight.max_distance,
        opacity: sight.opacity.as_ptr(),
        open_rows: sight.open_rows.words().as_ptr(),
        open_columns: sight.open_columns.words().as_ptr(),
    }
}

/// Runs `work` on the sight that the other side lent. A fault reported to that sight fails the call.
///
/// # Safety
/// `sight` is as long as its `size` says, and its arrays as the map's size says. They stay as they are during the call.
#[inline]
unsafe fn with_sight<T>(sight: *const DelveSight, viewer: Pos, work: impl FnOnce(&Sight) -> T) -> Result<T, Failure> {
    let fault = OnceLock::new();
    // SAFETY: as required.
    let sight = unsafe {
        check_size(sight)?;
        let sight = &*sight;
        let size = sight.map.checked().map_err(Failure::error)?;
        Sight {
            opacity: items(sight.opacity, size.area()),
            open_rows: BitGrid::over(size, |count| items(sight.open_rows, count)),
            open_columns: BitGrid::over(size.transposed(), |count| items(sight.open_columns, count)),
            viewer,
            max_distance: sight.max_distance.clamp(0, Size::MAX_SIDE),
            fault: Some(&fault),
        }
    };
    let answer = work(&sight);
    match fault.into_inner() {
        None => Ok(answer),
        Some(fault) => Err(fault.into()),
    }
}

/// The other side gets a pointer to `raw`, which is the first field, so `mark` can cast it back.
#[repr(C)]
struct LentView<'a> {
    raw: DelveView,
    view: &'a mut Fov,
}

thread_local!(static STRAY_MARK: Cell<Option<Pos>> = const { Cell::new(None) });

/// A cell outside its window that a library has marked on this thread since the last time of asking.
#[cfg(feature = "loader")]
pub(crate) fn take_stray_mark() -> Option<Pos> {
    STRAY_MARK.take()
}

impl LentView<'_> {
    #[inline]
    fn mark(&mut self, start: Pos, rows: &[u64]) {
        // A compound may have lent a view on another window, whose edges are not those that the plugin must keep to.
        if self.view.window() != self.raw.window {
            return self.mark_each(start, rows);
        }
        let is_merged = self.view.merge_strip(start, rows);
        if !is_merged {
            self.mark_each(start, rows);
        }
    }

    #[inline(never)]
    fn mark_each(&mut self, start: Pos, rows: &[u64]) {
        for (row, &bits) in rows.iter().enumerate() {
            for pos in ones(bits).map(|bit| moved(start, bit, row)) {
                if self.raw.window.contains(pos) { self.view.mark(pos) } else { STRAY_MARK.set(Some(pos)) }
            }
        }
    }
}

/// `start` may be anywhere, so this must not overflow.
#[inline]
fn moved(start: Pos, right: i32, down: usize) -> Pos {
    Pos::new(start.x.saturating_add(right), start.y.saturating_add(down.try_into().unwrap_or(i32::MAX)))
}

unsafe extern "C" fn mark(view: *mut DelveView, start: Pos, words: *const u64, rows: usize) {
    // SAFETY: this function is only ever found in a `LentView`, and there are as many words as the caller says.
    unsafe { (*view.cast::<LentView>()).mark(start, items(words, rows)) }
}

fn algorithm(instance: &mut Instance) -> &mut dyn LosAlgorithm {
    let Instance::Los(los) = instance else { unreachable!("this is the table of a LOS") };
    &mut **los
}

unsafe extern "C" fn has_los(state: *mut c_void, sight: *const DelveSight, from: Pos, to: Pos) -> bool {
    // SAFETY: by the contract.
    unsafe {
        Exported::serve(state, host_of(sight), |instance, _| {
            with_sight(sight, from, |sight| algorithm(instance).has_los(sight, from, to))
        })
    }
}

unsafe extern "C" fn compute_fov(state: *mut c_void, sight: *const DelveSight, from: Pos, view: *mut DelveView) {
    // SAFETY: by the contract.
    unsafe {
        Exported::serve(state, host_of(sight), |instance, own| {
            check_size(view)?;
            with_sight(sight, from, |sight| sight.view(algorithm(instance), own))?;
            for (start, rows) in own.window_strips() {
                ((*view).mark)(view, start, rows.as_ptr(), rows.len());
            }
            Ok(())
        });
    }
}
