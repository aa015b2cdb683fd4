//! The levels, the player and their sight.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::{fmt, mem};

use super::{
    Arrival, Contents, DungeonStructure, ImpossibleSnapshot, Level, LevelId, Perception, Player, Snapshot, Stairs,
};
use crate::fault::{Fault, or_panic};
use crate::generate::{GenerateError, LevelSeed};
use crate::grid::Pos;
use crate::light::{Light, LightMap};
use crate::los::{Fov, LosAlgorithm, Range, Vision};

/// Holds the levels, the player and the chosen sight algorithm. It alone writes the player's memory.
///
/// After changing anything that the player might see, call [`look`](Self::look).
///
/// A sight algorithm from a library can fail. Each method that uses sight then panics, and has a `try_` twin that
/// returns the fault instead. The fault comes back from every later call, until [`set_los`](Self::set_los).
pub struct Universe<C: Contents> {
    data: Snapshot<C>,
    structure: Box<dyn DungeonStructure>,
    vision: Vision,
    view: Fov,
}

impl<C: Contents> fmt::Debug for Universe<C> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Universe")
            .field("seed", &self.data.seed)
            .field("player", &self.data.player)
            .finish_non_exhaustive()
    }
}

impl<C: Contents> Universe<C> {
    /// A new universe, with the player on the up stairs of its first level.
    pub fn new(
        mut structure: Box<dyn DungeonStructure>,
        los: Box<dyn LosAlgorithm>,
        seed: u64,
    ) -> Result<Self, GenerateError> {
        let here = Level::generate(&mut *structure, LevelSeed::new(seed, 1))?;
        let player = Player { level: LevelId::main(1), pos: landing(&here, Stairs::Up)? };
        let data = Snapshot { seed, player, here, left_behind: BTreeMap::new(), visits: BTreeMap::new() };
        Ok(Self { data, structure, vision: los.into(), view: Fov::default() })
    }

    /// The universe that a snapshot was taken of. Call [`look`](Self::look) before drawing it.
    pub fn restore(
        structure: Box<dyn DungeonStructure>,
        los: Box<dyn LosAlgorithm>,
        snapshot: Snapshot<C>,
    ) -> Result<Self, ImpossibleSnapshot> {
        snapshot.check()?;
        Ok(Self { data: snapshot, structure, vision: los.into(), view: Fov::default() })
    }

    /// Everything to save.
    #[must_use]
    pub fn snapshot(&self) -> &Snapshot<C> {
        &self.data
    }

    /// Where the player is.
    #[inline]
    #[must_use]
    pub fn player(&self) -> Player {
        self.data.player
    }

    /// The player's level.
    #[inline]
    #[must_use]
    pub fn level(&self) -> &Level<C> {
        &self.data.here
    }

    /// The player's level, to change.
    #[inline]
    pub fn level_mut(&mut self) -> &mut Level<C> {
        &mut self.data.here
    }

    /// The player's level to change, together with the chosen sight, for a loop over monsters that look as they move.
    pub fn level_and_vision(&mut self) -> (&mut Level<C>, &mut Vision) {
        (&mut self.data.here, &mut self.vision)
    }

    /// Puts the player on a cell of their level. Whether they may go there is for the game to say.
    ///
    /// # Panics
    /// If the cell is outside the level.
    pub fn move_player(&mut self, to: Pos) {
        assert!(self.level().dungeon.size().contains(to), "{to} is outside the level");
        self.data.player.pos = to;
    }

    /// Takes the stairs under the player. False if there are none, or they lead nowhere.
    pub fn take_stairs(&mut self) -> Result<bool, GenerateError> {
        let Player { level, pos } = self.player();
        let Some(stairs) = self.level().dungeon.stairs_at(pos) else { return Ok(false) };
        let Some(arrival) = self.structure.destination(level, stairs) else { return Ok(false) };
        self.travel(arrival)?;
        Ok(true)
    }

    /// Sends the player to any level, making it if need be. On an error nothing has changed.
    pub fn travel(&mut self, Arrival { level: to, on }: Arrival) -> Result<(), GenerateError> {
        let from = self.player().level;
        if to == from {
            self.data.player.pos = landing(self.level(), on)?;
            return Ok(());
        }
        let visit = self.data.visits.get(&to).copied().unwrap_or(0);
        let seed = LevelSeed { seed: self.data.seed, branch: to.branch, depth: to.depth, visit };
        let level = match self.data.left_behind.get(&to) {
            Some(level) => Arc::clone(level),
            None => Arc::new(Level::generate(&mut *self.structure, seed)?),
        };
        self.data.player = Player { level: to, pos: landing(&level, on)? };
        self.data.left_behind.remove(&to);
        let left = mem::replace(&mut self.data.here, Arc::unwrap_or_clone(level));
        if self.structure.persists(from) {
            self.data.left_behind.insert(from, Arc::new(left));
        } else {
            let visits = self.data.visits.entry(from).or_default();
            *visits = visits.wrapping_add(1);
        }
        self.view = Fov::default();
        Ok(())
    }

    /// Changes the sight algorithm.
    pub fn set_los(&mut self, los: Box<dyn LosAlgorithm>) {
        self.vision = los.into();
    }

    /// Whether `to` is seen from `from` on the player's level. The player's own view follows the same rule.
    ///
    /// # Panics
    /// If the sight algorithm fails.
    #[track_caller]
    #[must_use]
    pub fn sees(&mut self, from: Pos, to: Pos, range: Range) -> bool {
        or_panic(self.try_sees(from, to, range))
    }

    /// [`sees`](Self::sees), or the sight algorithm's fault.
    pub fn try_sees(&mut self, from: Pos, to: Pos, range: Range) -> Result<bool, Fault> {
        self.vision.try_sees(self.data.here.dungeon.sight_map(), from, to, range)
    }

    /// What someone else would see from `from` on the player's level.
    ///
    /// # Panics
    /// If the sight algorithm fails.
    #[track_caller]
    pub fn view_from(&mut self, from: Pos, range: Range) -> &Fov {
        or_panic(self.try_view_from(from, range))
    }

    /// [`view_from`](Self::view_from), or the sight algorithm's fault.
    pub fn try_view_from(&mut self, from: Pos, range: Range) -> Result<&Fov, Fault> {
        self.vision.try_view(self.data.here.dungeon.sight_map(), from, range)
    }

    /// Lights the player's level with these sources, by the same algorithm.
    ///
    /// # Panics
    /// If the sight algorithm fails.
    #[track_caller]
    pub fn shine(&mut self, onto: &mut LightMap, lights: impl IntoIterator<Item = Light>) {
        or_panic(self.try_shine(onto, lights));
    }

    /// [`shine`](Self::shine), or the sight algorithm's fault.
    pub fn try_shine(&mut self, onto: &mut LightMap, lights: impl IntoIterator<Item = Light>) -> Result<(), Fault> {
        onto.try_cast(&mut self.vision, self.data.here.dungeon.sight_map(), lights)
    }

    /// Recomputes the player's view, and remembers what is in it.
    ///
    /// # Panics
    /// If the sight algorithm fails.
    #[track_caller]
    pub fn look(&mut self, range: Range) {
        or_panic(self.try_look(range));
    }

    /// [`look`](Self::look), or the sight algorithm's fault. The view is then empty, and memory as it was.
    pub fn try_look(&mut self, range: Range) -> Result<(), Fault> {
        self.compute_view(range)?;
        self.remember_view();
        Ok(())
    }

    /// Like [`look`](Self::look), but the player sees only the cells for which `is_lit` is true.
    ///
    /// # Panics
    /// If the sight algorithm fails.
    #[track_caller]
    pub fn look_where(&mut self, range: Range, is_lit: impl FnMut(Pos) -> bool) {
        or_panic(self.try_look_where(range, is_lit));
    }

    /// [`look_where`](Self::look_where), or the sight algorithm's fault. The view is then empty, and memory as it was.
    pub fn try_look_where(&mut self, range: Range, is_lit: impl FnMut(Pos) -> bool) -> Result<(), Fault> {
        self.compute_view(range)?;
        self.view.retain(is_lit);
        self.remember_view();
        Ok(())
    }

    fn compute_view(&mut self, range: Range) -> Result<(), Fault> {
        let map = self.data.here.dungeon.sight_map();
        let from = self.data.player.pos;
        self.view.reset(map.sight(from, range.max_distance()).window());
        for (start, bits) in self.vision.try_view(map, from, range)?.chunks() {
            self.view.mark_bits(start, bits);
        }
        Ok(())
    }

    fn remember_view(&mut self) {
        let Level { dungeon, memory, .. } = &mut self.data.here;
        memory.record(dungeon, &self.view);
    }

    /// Tells the player the tiles of these cells, though not their fields, as a magic map does.
    pub fn reveal(&mut self, cells: impl IntoIterator<Item = Pos>) {
        let Level { dungeon, memory, .. } = &mut self.data.here;
        for pos in cells {
            memory.reveal(dungeon, pos);
        }
    }

    /// What the player sees and remembers.
    #[inline]
    #[must_use]
    pub fn perception(&self) -> Perception<'_, C::Tile, C::Field> {
        Perception { memory: &self.level().memory, view: &self.view, player: self.player().pos }
    }
}

fn landing<C: Contents>(level: &Level<C>, on: Stairs) -> Result<Pos, GenerateError> {
    level.dungeon.stairs(on).ok_or_else(|| GenerateError::Other(format!("the level has no {on:?} stairs to arrive on")))
}
