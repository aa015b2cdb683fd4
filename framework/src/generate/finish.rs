//! The host's finishing and validation, done once for all generators.

use super::{Blueprint, GenerateError, Layout, Request, Role};
use crate::Rng;
use crate::grid::{Pos, Size};

impl Request {
    /// Finishes and validates a level, which may have been carved by hand. The stairs are settled as
    /// [`Blueprint::place_stairs`] does.
    ///
    /// # Errors
    /// If the level is not [valid](Layout), or breaks the [limits](super#names-and-limits).
    pub fn finish(self, mut level: Blueprint, rng: &mut Rng) -> Result<Layout, GenerateError> {
        Size::checked(level.size().width.into(), level.size().height.into())?;
        if self.border && !level.has_border() {
            level.add_border();
        }
        level.check_limits().map_err(GenerateError::Invalid)?;
        let (up, down) = level.settle_stairs(self.connected, rng)?;
        if !self.stairs {
            level.fill([up, down], Role::Floor);
        } else if !self.down_stairs {
            level.set(down, Role::Floor);
        }
        level.show_fallbacks(up, self.connected);
        let Blueprint { roles, terrain, marks, rooms, links, .. } = level;
        Ok(Layout { roles, up, down, marks, rooms, added_links: links, terrain })
    }
}

impl Blueprint {
    /// Leaves the level with one stair of each kind, and returns where they are: up, then down.
    ///
    /// Of several, the first in reading order stays and the rest become floor. A missing one goes as many steps from
    /// the other as can be, on a cell without a mark, and such that every lock can be opened.
    ///
    /// # Errors
    /// If the level is solid or disconnected, or has a lock that cannot be opened.
    pub fn place_stairs(&mut self, rng: &mut Rng) -> Result<(Pos, Pos), GenerateError> {
        self.begin("stairs");
        self.settle_stairs(true, rng)
    }

    fn settle_stairs(&mut self, connected: bool, rng: &mut Rng) -> Result<(Pos, Pos), GenerateError> {
        self.check_keys_and_locks().map_err(GenerateError::Invalid)?;
        let up = self.keep_first(Role::StairsUp);
        let down = self.keep_first(Role::StairsDown);
        let (up, down) = if connected && self.marks.is_empty() {
            self.stairs_far_apart(up, down, rng)?
        } else {
            self.stairs_by_keys(up, down, connected)?
        };
        if up == down {
            return Err(GenerateError::Solid);
        }
        let up = self.size().pos(up);
        let down = self.size().pos(down);
        self.put(up, Role::StairsUp);
        self.put(down, Role::StairsDown);
        Ok((up, down))
    }

    /// The indices for the stairs, of which the generator may have given either.
    fn stairs_far_apart(
        &self,
        up: Option<usize>,
        down: Option<usize>,
        rng: &mut Rng,
    ) -> Result<(usize, usize), GenerateError> {
        Ok(match (up, down) {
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
        })
    }

    /// Gives each cell of terrain the role of its fallback, for a game that does not know it.
    fn show_fallbacks(&mut self, up: Pos, connected: bool) {
        if self.terrain.is_empty() {
            return;
        }
        for pos in self.size().cells() {
            if let Some(terrain) = self.terrain.get(pos) {
                self.roles[pos] = terrain.fallback;
            }
        }
        if connected {
            // Lava that is sealed in rock would be water that nobody can reach, so it stays wall.
            let mut unreached = self.roles.map(|role| role.is_open());
            let start = self.size().index(up).expect("the stairs are on the level");
            self.flood_fill(start, unreached.values_mut(), &mut vec![0; self.size().area() + 4]);
            for (pos, _) in unreached.iter().filter(|(_, is_unreached)| **is_unreached) {
                self.roles[pos] = Role::Wall;
            }
        }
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

    /// The open cell most steps from `start` that is no door of a vault, provided that all can be reached.
    fn farthest(&self, start: usize) -> Result<usize, GenerateError> {
        let mut unreached = self.roles.map(|role| role.is_open());
        let open = unreached.values().iter().map(|&open| u32::from(open)).sum::<u32>() as usize;
        let mut queue = vec![0; open + 4];
        let reached = self.flood_fill(start, unreached.values_mut(), &mut queue);
        if reached.len() < open {
            let missed = unreached.iter().find(|(_, open)| **open).map_or(Pos::ZERO, |(pos, _)| pos);
            return Err(self.cut_off(missed));
        }
        let last = reached.iter().rfind(|&&cell| !self.encloses_vault(self.size().pos(cell as usize)));
        Ok(last.map_or(start, |&cell| cell as usize))
    }
}
