//! The steps by which a level was made, to go through in either direction.

use std::collections::{BTreeMap, HashSet};

use super::step::Step;
use super::{Blueprint, Mark};
use crate::grid::{Grid, Pos, Rect};

/// The steps by which a level was made, and a place among them. [`record`](super::record) makes one.
///
/// ```
/// use delve_framework::generate::{LevelSeed, Rooms, record};
/// use delve_framework::prelude::*;
///
/// let (mut steps, level) = record(&mut Rooms::default(), Size::new(80, 20), LevelSeed::new(7, 1));
/// assert_eq!(steps.level().to_string(), level?.to_string());
///
/// steps.seek(1);
/// assert_eq!(steps.label(), "room");
/// assert_eq!(steps.changed(), steps.level().rooms()[0].cells());
/// # Ok::<(), GenerateError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recording {
    level: Blueprint,
    steps: Vec<Step>,
    position: usize,
    /// The sum of the steps' weights.
    pub(super) weight: usize,
}

impl Recording {
    /// The most steps that are kept. Neighbours are merged to stay within it, or sooner on a large level.
    pub const MOST_STEPS: usize = 2000;
    /// A longer label is cut to this many characters.
    pub const LONGEST_LABEL: usize = 40;

    /// No steps yet, from this level.
    pub(super) fn new(start: &Blueprint) -> Self {
        let mut level = Blueprint::solid(start.size(), start.has_border());
        level.terrain.cells = Grid::new(start.size(), 0);
        Step::take(&mut level, start, "");
        Self { level, steps: Vec::new(), position: 0, weight: 0 }
    }

    /// The number of steps, which is also the last position.
    #[must_use]
    pub fn step_count(&self) -> usize {
        self.steps.len()
    }

    /// How many steps have been taken. At 0 the level is solid wall.
    #[must_use]
    pub fn position(&self) -> usize {
        self.position
    }

    /// The level after the steps taken.
    #[must_use]
    pub fn level(&self) -> &Blueprint {
        &self.level
    }

    /// The label of the last step taken, or `start`. It has no control characters.
    #[must_use]
    pub fn label(&self) -> &str {
        self.last_taken().map_or("start", |step| &step.label)
    }

    /// The cells whose role, terrain or marks the last step taken changed, in reading order.
    #[must_use]
    pub fn changed(&self) -> Vec<Pos> {
        let Some(step) = self.last_taken() else { return Vec::new() };
        let size = self.level.size();
        let [lost, gained] = step.marks(&self.level).map(HashSet::<&Mark>::from_iter);
        let marked = lost.symmetric_difference(&gained).map(|mark| mark.at).filter(|&pos| size.contains(pos));
        let mut cells: Vec<_> = step.cells(size).chain(marked).collect();
        cells.sort();
        cells.dedup();
        cells
    }

    /// Goes forward or back until so many steps have been taken, or all.
    pub fn seek(&mut self, position: usize) {
        self.move_to(position.min(self.steps.len()));
        self.level.interior = self.level.size().rect().grown(-i32::from(self.level.has_border()));
        self.level.reindex();
    }

    /// Merges neighbouring steps evenly until there are at most `most`, or one, and goes to the end.
    /// A merged step has the label of its last part.
    pub fn merge_to(&mut self, most: usize) {
        if self.steps.len() > most.max(1) {
            let ends = self.ends_of_merged(most.max(1));
            self.move_to(0);
            let mut merged = Self::new(&self.level);
            for end in ends {
                let count = self.steps[self.position..end].iter().map(|step| step.count).sum();
                self.move_to(end);
                let last = &self.steps[end - 1];
                merged.push(&self.level, &last.label, count, last.is_unnamed);
            }
            *self = merged;
        }
        self.seek(self.steps.len());
    }

    /// At most `most` positions, in order, of which the last is the end.
    fn ends_of_merged(&self, most: usize) -> Vec<usize> {
        // The last step of each label stays, so that a short phase does not vanish in a long one.
        let last_of_label: BTreeMap<_, _> = self.steps.iter().map(|step| &step.label).zip(1..).collect();
        let mut ends: Vec<usize> = last_of_label.into_values().collect();
        if ends.len() > most / 2 {
            ends.clear();
        }
        let shares = most - ends.len();
        let total: usize = self.steps.iter().map(|step| step.count).sum();
        let share_of = |done: usize| done as u64 * shares as u64 / total as u64;
        let mut done = 0;
        for (position, step) in (1..).zip(&self.steps) {
            if share_of(done + step.count) > share_of(done) {
                ends.push(position);
            }
            done += step.count;
        }
        ends.sort_unstable();
        ends.dedup();
        ends
    }

    fn move_to(&mut self, position: usize) {
        while self.position < position {
            self.steps[self.position].redo(&mut self.level);
            self.position += 1;
        }
        while self.position > position {
            self.position -= 1;
            self.steps[self.position].undo(&mut self.level);
        }
    }

    pub(super) fn last_taken(&self) -> Option<&Step> {
        self.steps[..self.position].last()
    }

    /// Whether the last step taken changed no cell outside a box.
    pub(super) fn last_is_within(&self, bounds: Rect) -> bool {
        self.last_taken().is_some_and(|step| step.cells(self.level.size()).all(|pos| bounds.contains(pos)))
    }

    /// From the end, adds the step that leads to `level`, unless nothing has changed.
    pub(super) fn push(&mut self, level: &Blueprint, label: &str, count: usize, is_unnamed: bool) {
        let mut step = Step::take(&mut self.level, level, label);
        step.count = count.max(1);
        step.is_unnamed = is_unnamed;
        let weight = step.weight(&self.level);
        if weight > 0 {
            self.weight += weight;
            self.steps.push(step);
            self.position += 1;
        }
    }

    /// From the end, drops the last step, so that the next includes its changes.
    pub(super) fn pop(&mut self) {
        if let Some(mut step) = self.steps.pop() {
            self.weight -= step.weight(&self.level);
            step.undo(&mut self.level);
            self.position -= 1;
        }
    }
}
