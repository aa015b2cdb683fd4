//! Finding the way over the cells that the player knows.

use delve_framework::grid::{Direction, Pos};
use delve_framework::path::{Destination, Pathfinder, Search};

use crate::content::FieldKind;
use crate::rules::{Action, HEARING, Knowledge, Mood};

/// How many steps are worth taking to keep out of a web, a sleeper's hearing, or a hazard seen some time ago.
const DETOUR: u32 = 12;

/// A way to a goal. It is kept from step to step, and planned again when something gets in it.
#[derive(Debug, Default)]
pub(super) struct Route {
    pathfinder: Pathfinder,
    /// From the goal back to where the player should be standing.
    cells: Vec<Pos>,
    /// The sleepers seen on this floor, as last seen.
    sleepers: Vec<Pos>,
    depth: u32,
}

/// The fire or gas that is seen on the cell now.
#[must_use]
pub fn hazard_at(known: Knowledge, pos: Pos) -> Option<FieldKind> {
    let map = known.map();
    if !map.view.contains(pos) {
        return None;
    }
    map.cell(pos)?.fields.iter().map(|field| field.kind).find(|kind| kind.is_harmful())
}

/// Whether fire or gas is seen on the cell now.
#[must_use]
pub fn is_hazard(known: Knowledge, pos: Pos) -> bool {
    hazard_at(known, pos).is_some()
}

/// Whether neither a hazard nor a monster is seen on the cell.
pub(super) fn is_safe(known: Knowledge, pos: Pos) -> bool {
    !is_hazard(known, pos) && known.monster_at(pos).is_none()
}

pub(super) fn is_walkable(known: Knowledge, pos: Pos) -> bool {
    known.map().tile(pos).is_some_and(|tile| tile.is_walkable())
}

/// Fire and gas that are only remembered have probably cleared, so they cost a detour but do not bar the way.
fn cost(known: Knowledge, sleepers: &[Pos], pos: Pos) -> Option<u32> {
    let cell = known.map().cell(pos).filter(|cell| cell.tile.is_walkable())?;
    let hinders = cell.fields.iter().any(|field| field.kind.is_harmful() || field.kind == FieldKind::Web);
    let wakes = sleepers.iter().any(|sleeper| sleeper.distance(pos) <= HEARING);
    Some(if hinders || wakes || known.monster_at(pos).is_some() { DETOUR } else { 1 })
}

impl Route {
    /// The next step toward `goal`, if a way is known.
    pub fn toward(&mut self, known: Knowledge, goal: Pos) -> Option<Pos> {
        self.advance(known);
        if !self.is_good(known, |pos| pos == goal) {
            self.plan(known, goal);
        }
        self.next_step()
    }

    /// The next step toward the nearest goal, if a way to one is known.
    pub fn toward_nearest(&mut self, known: Knowledge, is_goal: impl Fn(Pos) -> bool) -> Option<Pos> {
        self.advance(known);
        if !self.is_good(known, &is_goal) {
            self.plan(known, is_goal);
        }
        self.next_step()
    }

    pub fn forget(&mut self) {
        self.cells.clear();
    }

    /// Notes the sleepers in view, and returns the nearest that is new.
    pub fn note_sleepers(&mut self, known: Knowledge) -> Option<Pos> {
        if self.depth != known.depth() {
            self.depth = known.depth();
            self.sleepers.clear();
            self.forget();
        }
        let sleeps_at = |pos| known.monster_at(pos).is_some_and(|seen| seen.mood == Mood::Asleep);
        self.sleepers.retain(|&pos| !known.map().view.contains(pos) || sleeps_at(pos));
        let mut nearest_new = None;
        for seen in known.monsters() {
            if seen.mood == Mood::Asleep && !self.sleepers.contains(&seen.pos) {
                self.sleepers.push(seen.pos);
                self.forget();
                nearest_new.get_or_insert(seen.pos);
            }
        }
        nearest_new
    }

    /// Strikes off the step that was planned, if the player has taken it.
    fn advance(&mut self, known: Knowledge) {
        if self.next_step() == Some(known.pos()) {
            self.cells.pop();
        }
    }

    /// Whether the player is on the way, its next step is safe, and it still leads to a goal.
    fn is_good(&self, known: Knowledge, is_goal: impl Fn(Pos) -> bool) -> bool {
        self.cells.last() == Some(&known.pos())
            && self.next_step().is_some_and(|pos| is_safe(known, pos))
            && is_goal(self.cells[0])
    }

    fn plan(&mut self, known: Knowledge, to: impl Destination) {
        let search = Search::from_fn(known.map().size(), |pos| cost(known, &self.sleepers, pos)).straighten(false);
        self.cells.clear();
        if let Some(path) = self.pathfinder.find(&search, known.pos(), to) {
            self.cells.extend(path.steps().iter().rev());
        }
        self.cells.push(known.pos());
    }

    fn next_step(&self) -> Option<Pos> {
        self.cells.iter().rev().nth(1).copied()
    }
}

/// The action that moves or strikes toward a neighbouring cell.
pub(super) fn step_to(known: Knowledge, to: Pos) -> Action {
    Direction::toward(known.pos(), to).map_or(Action::Wait, Action::Step)
}
