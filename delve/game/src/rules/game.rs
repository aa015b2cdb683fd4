//! A game in play, and the order of a turn.

use std::{fmt, mem};

use delve_framework::Rng;
use delve_framework::generate::GenerateError;
use delve_framework::grid::Pos;
use delve_framework::path::Pathfinder;
use delve_framework::plugin::{Fault, Registry, RegistryError, Spec};
use delve_framework::world::{DungeonStructure, Fresh, Linear, Universe};

use super::floor::{Dungeon, FloorContents};
use super::patience::Patience;
use super::state::Story;
use super::{ActError, Action, Event, Hero, Levels, Outcome, Refusal, Settings, Sighting, State};
use crate::content::FLOORS;

/// A run in play. It changes only through [`act`](Self::act).
pub struct Game {
    pub(super) story: Story,
    pub(super) universe: Universe<FloorContents>,
    /// The monsters that the player sees, nearest first.
    pub(super) sightings: Vec<Sighting>,
    /// Those of the turn so far.
    pub(super) events: Vec<Event>,
    pub(super) pathfinder: Pathfinder,
    /// For switching LOS in practice.
    registry: Option<Registry>,
    /// The failure of a plugin, after which the game cannot go on.
    fault: Option<Fault>,
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Game").field("story", &self.story).field("depth", &self.depth()).finish_non_exhaustive()
    }
}

/// Why there is no game.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Algorithm(#[from] RegistryError),
    #[error("the generator `{generator}` could not make the first floor: {reason}")]
    Generator { generator: Spec, reason: GenerateError },
    #[error("no game could have led to this state: {0} is impossible")]
    Impossible(&'static str),
    #[error(transparent)]
    Fault(#[from] Fault),
}

fn structure(registry: &Registry, settings: &Settings) -> Result<Box<dyn DungeonStructure>, RegistryError> {
    let floors = Linear { generator: registry.generator(&settings.generator)?, size: settings.size, floors: FLOORS };
    Ok(match settings.levels {
        Levels::Persistent => Box::new(floors),
        Levels::Fresh => Box::new(Fresh(floors)),
    })
}

impl Game {
    /// A new run, on the first floor.
    pub fn new(registry: &Registry, settings: Settings) -> Result<Self, StartError> {
        let floors = structure(registry, &settings)?;
        let los = registry.los(&settings.los)?;
        let universe = Universe::new(floors, los, settings.seed).map_err(|error| match error {
            GenerateError::Fault(fault) => StartError::Fault(fault),
            reason => StartError::Generator { generator: settings.generator.clone(), reason },
        })?;
        let story = Story {
            hero: Hero::default(),
            turn: 0,
            deepest: 1,
            patience: Patience::for_floor(&universe.level().dungeon),
            outcome: None,
            rng: Rng::new(settings.seed, "play", 0),
            settings,
        };
        Self::assemble(registry, story, universe)
    }

    /// The run that a state was taken of.
    pub fn resume(registry: &Registry, state: State) -> Result<Self, StartError> {
        state.check().map_err(StartError::Impossible)?;
        let State { story, universe } = state;
        let floors = structure(registry, &story.settings)?;
        let los = registry.los(&story.settings.los)?;
        let universe = Universe::restore(floors, los, universe).map_err(|_| StartError::Impossible("the dungeon"))?;
        Self::assemble(registry, story, universe)
    }

    fn assemble(registry: &Registry, story: Story, universe: Universe<FloorContents>) -> Result<Self, StartError> {
        let registry = story.settings.practice.then(|| registry.clone());
        let mut game = Self {
            story,
            universe,
            sightings: Vec::new(),
            events: Vec::new(),
            pathfinder: Pathfinder::default(),
            registry,
            fault: None,
        };
        game.observe()?;
        Ok(game)
    }

    /// A copy of everything to save. It costs one floor, since those left behind are shared.
    pub fn state(&self) -> State {
        State { story: self.story.clone(), universe: self.universe.snapshot().clone() }
    }

    /// Plays one action and the rest of its turn.
    pub fn act(&mut self, action: Action) -> Result<Vec<Event>, ActError> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone().into());
        }
        let result = self.play_turn(action);
        if let Err(ActError::Fault(fault)) = &result {
            self.fault = Some(fault.clone());
        }
        result
    }

    fn play_turn(&mut self, action: Action) -> Result<Vec<Event>, ActError> {
        if self.is_over() {
            return Err(Refusal::Over.into());
        }
        let takes_a_turn = !matches!(action, Action::Abandon | Action::JumpTo(_) | Action::SwitchLos(_));
        self.hero_acts(action)?;
        if takes_a_turn {
            self.finish_turn()?;
        } else {
            self.observe()?;
        }
        if let Some(outcome) = self.story.outcome {
            self.events.push(Event::Ended(outcome));
        }
        Ok(mem::take(&mut self.events))
    }

    fn hero_acts(&mut self, action: Action) -> Result<(), ActError> {
        match action {
            Action::Step(direction) => self.step(direction)?,
            Action::Wait => {}
            Action::PickUp => self.pick_up()?,
            Action::Use(slot) => self.use_item(slot)?,
            Action::Drop(slot) => self.drop_item(slot)?,
            Action::Throw(slot, target) => self.throw(slot, target)?,
            Action::Shoot(target) => self.shoot(target)?,
            Action::Close(direction) => self.close_door(direction)?,
            Action::TakeStairs => self.take_stairs()?,
            Action::Abandon => self.story.outcome = Some(Outcome::Abandoned),
            Action::JumpTo(depth) => self.jump_to(depth)?,
            Action::SwitchLos(los) => {
                let registry = self.registry.as_ref().ok_or(Refusal::NotPractice)?;
                self.universe.set_los(registry.los(&los)?);
                self.story.settings.los = los;
            }
        }
        Ok(())
    }

    fn finish_turn(&mut self) -> Result<(), Fault> {
        self.story.turn = self.story.turn.saturating_add(1);
        let shooters = self.monsters_act();
        if !self.is_over() {
            self.fields_act();
        }
        if !self.is_over() {
            self.pass_time();
        }
        self.observe()?;
        // Shots come last, so that nothing can hide a shooter between its shot and the screen.
        if !shooters.is_empty() {
            for shooter in shooters {
                self.monster_shoots(shooter);
            }
            self.observe()?;
        }
        Ok(())
    }

    pub(super) fn is_over(&self) -> bool {
        self.story.outcome.is_some()
    }

    pub(super) fn hero_pos(&self) -> Pos {
        self.universe.player().pos
    }

    pub(super) fn depth(&self) -> u32 {
        self.universe.player().level.depth
    }

    pub(super) fn dungeon(&self) -> &Dungeon {
        &self.universe.level().dungeon
    }

    pub(super) fn dungeon_mut(&mut self) -> &mut Dungeon {
        &mut self.universe.level_mut().dungeon
    }

    pub(super) fn contents(&self) -> &FloorContents {
        &self.universe.level().contents
    }

    pub(super) fn contents_mut(&mut self) -> &mut FloorContents {
        &mut self.universe.level_mut().contents
    }
}
