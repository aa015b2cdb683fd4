//! The host's finishing and validation, done once for all generators.

use std::fmt;

use super::blueprint::write_roles;
use super::{Blueprint, DungeonGenerator, GenerateError, LevelSeed, Role};
use crate::Rng;
use crate::grid::{Grid, Pos, Size};

/// A valid level: a solid border, one stair up, one down, and every open cell joined by orthogonal steps.
///
/// It displays as a text map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// What each cell is for.
    pub roles: Grid<Role>,
    /// The up stairs.
    pub up: Pos,
    /// The down stairs.
    pub down: Pos,
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_roles(&self.roles, f)
    }
}

/// Runs a generator, then finishes and validates its level: the border becomes wall, and the stairs are settled as
/// [`Blueprint::place_stairs`] does.
///
/// The level has the `size` asked for, unless the generator has one of its own, as a map from a file does.
///
/// # Errors
/// If no map can have the size, if the generator fails, or if its level is solid or disconnected.
pub fn build(generator: &mut dyn DungeonGenerator, size: Size, seed: LevelSeed) -> Result<Layout, GenerateError> {
    let mut level = draft(generator, size, seed)?;
    let (up, down) = level.place_stairs(&mut seed.rng("stairs"))?;
    Ok(Layout { roles: level.roles, up, down })
}

/// The level as [`build`] has it before it is validated, to see why one is refused.
///
/// # Errors
/// If no map can have the size, or if the generator fails.
pub fn draft(generator: &mut dyn DungeonGenerator, size: Size, seed: LevelSeed) -> Result<Blueprint, GenerateError> {
    let size = Size::checked(size.width.into(), size.height.into())?;
    let mut level = Blueprint::new(size);
    generator.generate(&mut level, seed.depth, &mut seed.rng("level"))?;
    // The generator may have replaced the level with one of another size.
    Size::checked(level.size().width.into(), level.size().height.into())?;
    Ok(Blueprint::from(level.roles))
}

impl Blueprint {
    /// Leaves the level with one stair of each kind, and returns where they are: up, then down.
    ///
    /// Of several, the first in reading order stays and the rest become floor. A missing one goes as many steps from
    /// the other as can be.
    ///
    /// # Errors
    /// If the level is solid or disconnected.
    pub fn place_stairs(&mut self, rng: &mut Rng) -> Result<(Pos, Pos), GenerateError> {
        let (up, down) = match (self.keep_first(Role::StairsUp), self.keep_first(Role::StairsDown)) {
            (Some(up), Some(down)) => {
                // The search is only to show that the level is connected.
                self.farthest(up)?;
                (up, down)
            }
            (Some(up), None) => (up, self.farthest(up)?),
            (None, Some(down)) => (self.farthest(down)?, down),
            (None, None) => {
                let start = self.any_open(rng).ok_or(GenerateError::Solid)?;
                let up = self.farthest(start)?;
                (up, self.farthest(up)?)
            }
        };
        if up == down {
            return Err(GenerateError::Solid);
        }
        let cells = self.roles.values_mut();
        cells[up] = Role::StairsUp;
        cells[down] = Role::StairsDown;
        Ok((self.size().pos(up), self.size().pos(down)))
    }

    /// The index of the first cell that has this role. Any others become floor.
    fn keep_first(&mut self, role: Role) -> Option<usize> {
        const BLOCK: usize = 64;
        let mut first = None;
        for (block, cells) in self.roles.values_mut().chunks_mut(BLOCK).enumerate() {
            // Stairs are rare, and a test that never stops early compiles to vector code.
            let has_role = cells.iter().fold(false, |found, &cell| found | (cell == role));
            if !has_role {
                continue;
            }
            for (index, cell) in (block * BLOCK..).zip(cells).filter(|(_, cell)| **cell == role) {
                match first {
                    None => first = Some(index),
                    Some(_) => *cell = Role::Floor,
                }
            }
        }
        first
    }

    fn any_open(&self, rng: &mut Rng) -> Option<usize> {
        let cells = self.roles.values();
        let start = rng.below(cells.len() as u32) as usize;
        (start..cells.len()).chain(0..start).find(|&index| cells[index].is_open())
    }

    /// The open cell most steps from `start`, provided that all can be reached.
    fn farthest(&self, start: usize) -> Result<usize, GenerateError> {
        let mut unreached = self.roles.map(|role| role.is_open());
        let open = unreached.values().iter().map(|&open| u32::from(open)).sum::<u32>() as usize;
        let mut queue = vec![0; open + 1];
        let reached = self.flood_fill(start, unreached.values_mut(), &mut queue);
        if reached.len() < open {
            let cut_off = unreached.iter().find(|(_, open)| **open).map_or(Pos::ZERO, |(pos, _)| pos);
            return Err(GenerateError::Disconnected(cut_off));
        }
        Ok(reached[open - 1] as usize)
    }
}
