//! A player that plays whole games, with the actions and the knowledge that a person has.

use delve_framework::grid::Pos;
use delve_framework::world::Stairs;
use strum::{EnumMessage, IntoStaticStr, VariantArray};

use super::route::{is_hazard, step_to};
use super::{Pilot, Stop, tactics};
use crate::content::FLOORS;
use crate::rules::{Action, Dread, Knowledge, Mood};

/// How a bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Strategy {
    /// Rests, equips, uses its items and lets sleepers lie
    Careful,
    /// Explores and bumps, and uses no items
    Reckless,
}

/// Explores each floor, fights what it meets, and goes down.
#[derive(Debug)]
pub struct Bot {
    strategy: Strategy,
    pilot: Pilot,
    /// Where an enemy was last seen. Going there keeps the bot from dithering at the edge of its view.
    quarry: Option<Pos>,
    /// Once a floor is explored, there is no need to search it again at every step.
    explored: Option<u32>,
}

impl Bot {
    #[must_use]
    pub fn new(strategy: Strategy) -> Self {
        Self { strategy, pilot: Pilot::default(), quarry: None, explored: None }
    }

    /// The next action, or why the bot can find none.
    pub fn next(&mut self, known: Knowledge) -> Result<Action, Stop> {
        self.pilot.route.note_sleepers(known);
        let careful = self.strategy == Strategy::Careful;
        if careful && let Some(action) = tactics::choose(known) {
            return Ok(action);
        }
        let enemy = known.monsters().iter().find(|seen| !careful || seen.mood != Mood::Asleep);
        if let Some(enemy) = enemy {
            self.quarry = Some(enemy.pos);
        } else if self.quarry == Some(known.pos()) {
            self.quarry = None;
        }
        let in_a_hurry = known.dread() != Dread::Calm && enemy.is_none_or(|seen| seen.pos.distance(known.pos()) > 1);
        if !in_a_hurry && let Some(quarry) = self.quarry {
            match self.pilot.attack(known, quarry) {
                Ok(action) => return Ok(action),
                Err(Stop::Hazard) => return Ok(Action::Wait),
                Err(_) => self.quarry = None,
            }
        }
        let hero = known.hero();
        if careful && hero.health < hero.max_health && known.dread() == Dread::Calm && !is_hazard(known, known.pos()) {
            return Ok(Action::Wait);
        }
        match self.press_on(known) {
            Err(Stop::Hazard) => Ok(Action::Wait),
            Err(Stop::Sleeper(_)) => Ok(step_to(known, known.monsters()[0].pos)),
            other => other,
        }
    }

    /// Explores until the floor is done with, and then makes for the stairs.
    fn press_on(&mut self, known: Knowledge) -> Result<Action, Stop> {
        let is_explored = self.explored == Some(known.depth());
        let is_done = is_explored || known.dread() != Dread::Calm || known.depth() == FLOORS;
        if is_done && let Some(stairs) = known.stairs(Stairs::Down) {
            match self.pilot.travel(known, stairs) {
                Err(Stop::Arrived) => {
                    self.quarry = None;
                    return Ok(Action::TakeStairs);
                }
                Err(Stop::NoWay) => {}
                step => return step,
            }
        }
        match self.pilot.explore(known) {
            Err(Stop::Explored) if !is_explored => {
                self.explored = Some(known.depth());
                self.press_on(known)
            }
            step => step,
        }
    }
}
