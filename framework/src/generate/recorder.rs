//! Deciding where the steps of a level begin and end.
//!
//! A tool only says that it is about to start. The recorder then compares the level with its own copy, and what
//! differs is the step of the tool before. So no change can be missed, however it was made.
//!
//! A comparison costs as much as the level is large, so each label gets a quota of them. Past that only every second
//! use of the label ends a step, then every fourth, and the time grows with the logarithm of the number of steps.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Blueprint, Recording};
use crate::display::printable;
use crate::grid::{Rect, Size};

/// The label of carving by hand.
pub(crate) const CARVE: &str = "carve";
pub(super) const MARK: &str = "mark";
const ROOM: &str = "room";

/// A label's quota is as many comparisons as visit this many cells, within the bounds below.
const QUOTA_CELLS: usize = 1 << 26;
const LEAST_QUOTA: usize = 4;
const GREATEST_QUOTA: usize = 1024;
/// Comparing a mark or a room takes about as long as this many cells.
const ITEM_CELLS: usize = 128;
/// Any further labels share one quota.
const MOST_LABELS: usize = 32;
/// The steps may hold this many changed cells, and two more for each cell of the level.
const SPARE_WEIGHT: usize = 1 << 22;

impl Blueprint {
    /// Ends a step, for those who [watch the level being made](super::record). Otherwise it does nothing.
    ///
    /// The carving tools record their own steps. This makes one step of all that was set, filled, painted or marked
    /// since the last. Straight after a tool, it renames that tool's step. A step that changes nothing is dropped.
    ///
    /// ```
    /// # use delve_framework::prelude::*;
    /// # let mut level = Blueprint::new(Size::new(20, 10));
    /// level.fill(level.interior().edge(), Role::Water);
    /// level.step("moat");
    /// ```
    #[inline]
    pub fn step(&mut self, label: &str) {
        if let Some(recorder) = &self.recorder {
            recorder.name(self, label);
        }
    }

    /// Whether its steps are being recorded, for a generator that must do extra work to show them.
    /// The finished level must not depend on this.
    #[inline]
    #[must_use]
    pub fn is_recording(&self) -> bool {
        self.recorder.is_some()
    }

    /// Says that a tool is about to change the level.
    #[inline]
    pub(super) fn begin(&self, label: &'static str) {
        if let Some(recorder) = &self.recorder {
            recorder.begin(self, label);
        }
    }
}

/// A recording in progress. The copies of a level share it, and it outlives a level that the generator replaces.
#[derive(Clone)]
pub(crate) struct Recorder(Arc<Mutex<State>>);

struct State {
    recording: Recording,
    /// How often each label has been used.
    uses: BTreeMap<String, usize>,
    open: Option<OpenStep>,
}

/// The step that the next comparison will end.
struct OpenStep {
    label: String,
    count: usize,
    is_unnamed: bool,
    /// Whether it was within its label's quota, and so is not merged with one of another label.
    is_due: bool,
}

impl Recorder {
    /// Starts to record a level.
    pub fn attach(level: &mut Blueprint) -> Self {
        let state = State { recording: Recording::new(level), uses: BTreeMap::new(), open: None };
        level.recorder.insert(Self(Arc::new(Mutex::new(state)))).clone()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[cold]
    fn begin(&self, level: &Blueprint, label: &str) {
        let mut state = self.state();
        let is_due = state.is_due(label, level);
        if is_due || state.open.as_ref().is_some_and(|open| open.is_due && open.label != label) {
            state.end(level);
        }
        state.open(label, matches!(label, CARVE | MARK), is_due);
    }

    #[cold]
    fn name(&self, level: &Blueprint, label: &str) {
        if self.label(level, Some(label)) {
            self.end(level);
        }
    }

    /// Gives the open step a label, or for `None` leaves it as carving by hand. Returns whether to [end](Self::end) it.
    /// Only the size of `level` matters, so it need not be up to date.
    pub fn label(&self, level: &Blueprint, label: Option<&str>) -> bool {
        let mut state = self.state();
        let mut has_popped = false;
        while label.is_some() && state.recording.last_taken().is_some_and(|step| step.is_unnamed) {
            // What a tool has just done is renamed alone.
            if state.open.as_ref().is_some_and(|open| !open.is_unnamed && open.is_due) {
                break;
            }
            state.recording.pop();
            has_popped = true;
        }
        let text = label.map_or(CARVE.into(), clean);
        let is_due = state.is_due(&text, level) || has_popped;
        state.open(&text, label.is_none(), is_due);
        is_due
    }

    /// Calls the carving by hand that has just been done within `bounds` a room.
    #[cold]
    pub fn room(&self, bounds: Rect) {
        let state = &mut *self.state();
        let Some(open) = state.open.as_mut().filter(|open| open.label == CARVE) else { return };
        open.label = ROOM.into();
        let recording = &mut state.recording;
        while recording.last_taken().is_some_and(|step| step.is_unnamed && step.label == CARVE)
            && recording.last_is_within(bounds)
        {
            recording.pop();
        }
    }

    /// Ends the open step.
    pub fn end(&self, level: &Blueprint) {
        self.state().end(level);
    }

    /// Ends the work of a generator. One that fails may never have copied its last steps to `level`.
    pub fn end_work(&self, level: &Blueprint, has_failed: bool) {
        let mut state = self.state();
        if !has_failed || state.open.is_some() {
            state.end(level);
        }
    }

    /// Adds a whole step that leads to `level`, whatever the quota.
    pub fn add(&self, level: &Blueprint, label: &str) {
        let mut state = self.state();
        state.open = None;
        state.open(&clean(label), false, true);
        state.end(level);
    }

    /// Takes the steps so far, and leaves them at their end.
    pub fn finish(self) -> Recording {
        let nothing = Recording::new(&Blueprint::new(Size::default()));
        let mut recording = std::mem::replace(&mut self.state().recording, nothing);
        recording.seek(recording.step_count());
        recording
    }
}

impl State {
    /// Counts a use of the label, and says whether it gets a step of its own.
    fn is_due(&mut self, label: &str, level: &Blueprint) -> bool {
        let key = if self.uses.len() < MOST_LABELS || self.uses.contains_key(label) { label } else { "" };
        let uses = self.uses.entry(key.into()).or_default();
        let stride = (*uses / quota(level) + 1).next_power_of_two();
        let is_due = uses.is_multiple_of(stride);
        *uses += 1;
        is_due
    }

    /// Opens a step, which takes in any that is still open.
    fn open(&mut self, label: &str, is_unnamed: bool, is_due: bool) {
        let count = 1 + self.open.as_ref().map_or(0, |open| open.count);
        self.open = Some(OpenStep { label: label.into(), count, is_unnamed, is_due });
    }

    fn end(&mut self, level: &Blueprint) {
        let recording = &mut self.recording;
        match self.open.take() {
            Some(open) => recording.push(level, &open.label, open.count, open.is_unnamed),
            None => recording.push(level, CARVE, 1, true),
        }
        let most_weight = SPARE_WEIGHT + 2 * level.size().area();
        while recording.step_count() > Recording::MOST_STEPS
            || (recording.weight > most_weight && recording.step_count() > 1)
        {
            recording.merge_to(recording.step_count() / 2);
        }
    }
}

/// How many uses of a label each get a step.
fn quota(level: &Blueprint) -> usize {
    let cells = level.size().area() + ITEM_CELLS * (level.marks.len() + level.rooms.len() + level.links.len());
    (QUOTA_CELLS / cells.max(1)).clamp(LEAST_QUOTA, GREATEST_QUOTA)
}

fn clean(label: &str) -> String {
    printable(&label.chars().take(Recording::LONGEST_LABEL).collect::<String>())
}

impl fmt::Debug for Recorder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Recorder").finish_non_exhaustive()
    }
}
