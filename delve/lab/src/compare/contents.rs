//! Changing what the panes hold. A change that fails leaves them as they were.

use std::mem;

use anyhow::{Result, bail, ensure};
use delve_framework::plugin::{Registry, Spec};

use super::document::Document;
use super::options::PANES;
use super::panes::level_size;
use super::state::{Comparison, Mode};
use super::view::NamedVision;
use crate::plugins::default_specs;

impl Comparison {
    /// Puts an algorithm in a pane, or in a new one just past the last.
    pub(super) fn set_algorithm(&mut self, pane: usize, spec: Spec) -> Result<()> {
        if self.shows_levels() {
            let size = level_size(self.screen_size, self.levels.len().max(pane + 1));
            let level = self.generate(&spec, Some(size))?;
            if let Some(old) = replace_or_push(&mut self.levels, pane, level) {
                self.documents.keep_if_unsaved(old);
            }
        } else {
            replace_or_push(&mut self.visions, pane, NamedVision::new(&self.registry, spec)?);
        }
        Ok(())
    }

    /// Puts the first of `specs` that works in a pane. If none does, the error is that of the last.
    fn set_first_working(&mut self, pane: usize, specs: impl IntoIterator<Item = Spec>) -> Result<()> {
        let mut outcome = Ok(());
        for spec in specs {
            outcome = self.set_algorithm(pane, spec);
            if outcome.is_ok() {
                break;
            }
        }
        outcome
    }

    /// Gives the focused pane the next algorithm that works, or with a `step` of -1 the previous one.
    pub(super) fn cycle_algorithm(&mut self, step: isize) -> Result<()> {
        let all = default_specs(&self.registry, self.kind());
        let current = self.specs().swap_remove(self.focus);
        let start = all.iter().position(|spec| spec.name() == current.name()).unwrap_or(0) as isize;
        let count = all.len() as isize;
        let indices = (1..=count).map(|steps| (start + steps * step).rem_euclid(count) as usize);
        self.set_first_working(self.focus, indices.map(|index| all[index].clone()))
    }

    pub(super) fn add_pane(&mut self) -> Result<()> {
        let new_pane = self.pane_count();
        ensure!(new_pane < *PANES.end(), "{} panes are the most", PANES.end());
        let shown = self.specs();
        let mut candidates = default_specs(&self.registry, self.kind());
        // Those that no pane has yet come first.
        candidates.sort_by_key(|spec| shown.contains(spec));
        self.set_first_working(new_pane, candidates)?;
        self.focus = new_pane;
        Ok(())
    }

    pub(super) fn close_pane(&mut self) -> Result<()> {
        ensure!(self.pane_count() > *PANES.start(), "{} panes are the fewest", PANES.start());
        if self.shows_levels() {
            self.documents.keep_if_unsaved(self.levels.remove(self.focus));
        } else {
            self.visions.remove(self.focus);
        }
        self.focus = self.focus.min(self.pane_count() - 1);
        Ok(())
    }

    /// From sight algorithms on one map to levels under the focused algorithm, or back.
    pub(super) fn switch_mode(&mut self) -> Result<()> {
        let old_mode = self.mode;
        let old_focus = self.focus;
        self.mode = match old_mode {
            Mode::Sight => Mode::Levels { vision: old_focus },
            Mode::Levels { .. } => Mode::Sight,
        };
        // A mode that has not been shown before has too few panes.
        while self.pane_count() < *PANES.start() {
            if let Err(error) = self.add_pane() {
                self.mode = old_mode;
                self.focus = old_focus;
                return Err(error);
            }
        }
        self.focus = match old_mode {
            Mode::Sight => 0,
            Mode::Levels { vision } => vision,
        };
        Ok(())
    }

    pub(super) fn change_seed(&mut self, change: i64) -> Result<()> {
        if self.document(0).generator.is_none() {
            bail!("this map has no seed: Space goes on to generated levels, and g compares them");
        }
        let old = self.level_settings.seed;
        self.level_settings.seed.seed = old.seed.wrapping_add_signed(change);
        let outcome = self.regenerate();
        if outcome.is_err() {
            self.level_settings.seed = old;
        }
        outcome
    }

    /// Levels are compared at one size. Unless the user chose it, it follows that of the panes.
    pub(super) fn fit_levels_to_panes(&mut self) -> Result<()> {
        if self.shows_levels() && self.level_settings.chosen_size.is_none() {
            self.regenerate()?;
        }
        Ok(())
    }

    /// Makes the levels on the screen again, by the present settings and at the present size of the panes.
    fn regenerate(&mut self) -> Result<()> {
        let pane_size = match self.mode {
            Mode::Sight => None,
            Mode::Levels { .. } => Some(level_size(self.screen_size, self.levels.len())),
        };
        let generators: Vec<_> = self.shown_documents().iter().filter_map(|level| level.generator.clone()).collect();
        let mut levels = Vec::new();
        for generator in &generators {
            levels.push(self.generate(generator, pane_size)?);
        }
        for (pane, level) in levels.into_iter().enumerate() {
            let old = mem::replace(self.document_mut(pane), level);
            self.documents.keep_if_unsaved(old);
        }
        Ok(())
    }

    /// Changes to rebuilt plugins, provided that each one in use still starts and gives a view or a level.
    pub(super) fn change_registry(&mut self, registry: Registry) -> Result<()> {
        let mut visions = Vec::new();
        for old in &self.visions {
            let mut vision = NamedVision::new(&registry, old.spec.clone())?;
            vision.view(self.document(0), self.range, None, &*self.host)?;
            visions.push(vision);
        }
        let mut new_levels = Vec::new();
        for (pane, old) in self.levels.iter().enumerate() {
            // An edited level is never replaced.
            if let Some(generator) = &old.generator
                && !old.unsaved
            {
                let mut level = Document::generate(&registry, generator, self.level_settings, Some(old.map().size()))?;
                level.move_viewer(old.viewer());
                level.scroll_to(level.viewer());
                new_levels.push((pane, level));
            }
        }

        for (pane, level) in new_levels {
            self.levels[pane] = level;
        }
        self.visions = visions;
        self.registry = registry;
        Ok(())
    }
}

/// Replaces the item at `index` and returns it. Past the last item, it adds to the end.
fn replace_or_push<T>(items: &mut Vec<T>, index: usize, item: T) -> Option<T> {
    if let Some(old) = items.get_mut(index) {
        return Some(mem::replace(old, item));
    }
    items.push(item);
    None
}
