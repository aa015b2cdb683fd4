//! Coloured light from many sources, cast by whichever sight algorithm is chosen.

use crate::fault::{Fault, or_panic};
use crate::grid::{Grid, Pos, Size};
use crate::los::{Range, SightMap, Vision};

/// A source of light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Light {
    /// Where it is.
    pub pos: Pos,
    /// Its red, green and blue at the source.
    pub color: [u8; 3],
    /// How far it reaches. It fades with the square of the distance, to nothing one cell further.
    pub radius: u16,
}

/// The light that falls on each cell. A source lights the cells that it sees, so a wall is lit on all sides at once.
///
/// ```
/// # use delve_framework::{light::*, los::Line, prelude::*};
/// let map = SightMap::from_fn(Size::new(9, 1), |pos| pos.x == 6);
/// let red = Light { pos: Pos::new(0, 0), color: [200, 0, 0], radius: 3 };
/// let blue = Light { pos: Pos::new(4, 0), color: [0, 0, 200], radius: 3 };
/// let mut light = LightMap::default();
/// light.cast(&mut Vision::new(Line), &map, [red, blue]);
/// assert_eq!(light.color(Pos::new(2, 0)), [150, 0, 150]);
/// assert_eq!(light.brightness(Pos::new(7, 0)), 0);
/// ```
#[derive(Clone, Debug)]
pub struct LightMap {
    colors: Grid<[u8; 3]>,
    /// So that clearing costs what was lit, not the size of the map.
    lit: Vec<Pos>,
}

impl Default for LightMap {
    fn default() -> Self {
        Self { colors: Grid::new(Size::default(), DARK), lit: Vec::new() }
    }
}

const DARK: [u8; 3] = [0; 3];

impl LightMap {
    /// Replaces all light with the sum of these sources.
    ///
    /// # Panics
    /// If the sight algorithm fails. [`try_cast`](Self::try_cast) returns the fault instead.
    #[track_caller]
    pub fn cast(&mut self, vision: &mut Vision, map: &SightMap, lights: impl IntoIterator<Item = Light>) {
        or_panic(self.try_cast(vision, map, lights));
    }

    /// [`cast`](Self::cast), for a sight algorithm that may fail.
    ///
    /// # Errors
    /// If it fails. Only the sources before that one are then cast.
    pub fn try_cast(
        &mut self,
        vision: &mut Vision,
        map: &SightMap,
        lights: impl IntoIterator<Item = Light>,
    ) -> Result<(), Fault> {
        for pos in self.lit.drain(..) {
            self.colors[pos] = DARK;
        }
        if self.colors.size() != map.size() {
            self.colors = Grid::new(map.size(), DARK);
        }
        for light in lights {
            let dark_at_squared = (u64::from(light.radius) + 1).pow(2);
            for pos in vision.try_view(map, light.pos, Range::circle(light.radius))?.iter() {
                // In 256ths of the light at the source.
                let share = (dark_at_squared - pos.distance_squared(light.pos) as u64) * 256 / dark_at_squared;
                let color = &mut self.colors[pos];
                if *color == DARK {
                    self.lit.push(pos);
                }
                for (channel, full) in color.iter_mut().zip(light.color) {
                    *channel = channel.saturating_add((u64::from(full) * share / 256) as u8);
                }
            }
        }
        Ok(())
    }

    /// The red, green and blue on a cell.
    #[must_use]
    pub fn color(&self, pos: Pos) -> [u8; 3] {
        self.colors.get(pos).copied().unwrap_or(DARK)
    }

    /// The strongest of the three.
    #[must_use]
    pub fn brightness(&self, pos: Pos) -> u8 {
        self.color(pos).into_iter().fold(0, u8::max)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::los::Line;

    #[test]
    fn light_fades_and_leaves_nothing_behind() {
        let map = SightMap::from_fn(Size::new(6, 1), |_| false);
        let mut vision = Vision::new(Line);
        let mut light = LightMap::default();
        for x in [5, 0] {
            light.cast(&mut vision, &map, [Light { pos: Pos::new(x, 0), color: [160; 3], radius: 3 }]);
        }
        assert!(map.size().cells().map(|pos| light.brightness(pos)).eq([160, 150, 120, 70, 0, 0]));
    }
}
