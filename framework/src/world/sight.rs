//! Sight in a universe: the player's view and memory, and what others see.

use std::borrow::Borrow;
use std::iter;

use super::{Contents, Level, Perception, Universe};
use crate::fault::{Fault, or_panic};
use crate::grid::Pos;
use crate::light::{Light, LightMap};
use crate::los::{Fov, LosAlgorithm, Range};

/// Who looks for the player, on the player's level.
///
/// A [`Range`] is the player alone. Any list or iterator of `(Pos, Range)` is just those observers, such as a party, a
/// familiar and a camera, so list the player too. One who is outside the level sees nothing.
pub trait Observers {
    /// Each observer's cell and range, when the player stands on `player`.
    fn locate(self, player: Pos) -> impl Iterator<Item = (Pos, Range)>;
}

impl Observers for Range {
    fn locate(self, player: Pos) -> impl Iterator<Item = (Pos, Range)> {
        iter::once((player, self))
    }
}

impl<I: IntoIterator<Item: Borrow<(Pos, Range)>>> Observers for I {
    fn locate(self, _player: Pos) -> impl Iterator<Item = (Pos, Range)> {
        self.into_iter().map(|observer| *observer.borrow())
    }
}

impl<C: Contents> Universe<C> {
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

    /// Recomputes the player's view, and remembers what is in it. Give a [`Range`] for the player's own eyes, or
    /// several [`Observers`] for all that any of them sees: `look([(hero, Range::circle(8)), (cat,
    /// Range::circle(3))])`.
    ///
    /// # Panics
    /// If the sight algorithm fails.
    #[track_caller]
    pub fn look(&mut self, observers: impl Observers) {
        or_panic(self.try_look(observers));
    }

    /// [`look`](Self::look), or the sight algorithm's fault. The view is then empty, and memory as it was.
    pub fn try_look(&mut self, observers: impl Observers) -> Result<(), Fault> {
        self.compute_view(observers)?;
        self.remember_view();
        Ok(())
    }

    /// Like [`look`](Self::look), but the player sees only the cells for which `is_lit` is true.
    ///
    /// # Panics
    /// If the sight algorithm fails.
    #[track_caller]
    pub fn look_where(&mut self, observers: impl Observers, is_lit: impl FnMut(Pos) -> bool) {
        or_panic(self.try_look_where(observers, is_lit));
    }

    /// [`look_where`](Self::look_where), or the sight algorithm's fault. The view is then empty, and memory as it was.
    pub fn try_look_where(&mut self, observers: impl Observers, is_lit: impl FnMut(Pos) -> bool) -> Result<(), Fault> {
        self.compute_view(observers)?;
        self.view.retain(is_lit);
        self.remember_view();
        Ok(())
    }

    fn compute_view(&mut self, observers: impl Observers) -> Result<(), Fault> {
        let map = self.data.here.dungeon.sight_map();
        self.view.reset(map.size().rect());
        for (from, range) in observers.locate(self.data.player.pos) {
            match self.vision.try_view(map, from, range) {
                Ok(seen) => self.view |= seen,
                Err(fault) => {
                    self.view = Fov::default();
                    return Err(fault);
                }
            }
        }
        Ok(())
    }

    fn remember_view(&mut self) {
        let Level { dungeon, memory, .. } = &mut self.data.here;
        memory.fit(dungeon);
        memory.record(dungeon, &self.view);
    }

    /// Tells the player the tiles of these cells, though not their fields, as a magic map does.
    pub fn reveal(&mut self, cells: impl IntoIterator<Item = Pos>) {
        let Level { dungeon, memory, .. } = &mut self.data.here;
        memory.fit(dungeon);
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
