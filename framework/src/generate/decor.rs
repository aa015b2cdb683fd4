//! Furnishing a bare level, so that sight has something to work on.

use std::sync::LazyLock;

use super::{Blueprint, GenerateError, IntParam, Role, Room, Vault};
use crate::Rng;
use crate::grid::{Pos, Rect, Size};

/// The greatest value of each figure.
const MOST: i32 = 100;

/// How richly a level is furnished. Each figure runs from 0, for none, to 100.
///
/// [`check`](Self::check) refuses a figure outside that range, and furnishing takes it for the nearer end.
///
/// ```
/// use delve_framework::generate::{Decor, LevelSeed, Rooms, build};
/// use delve_framework::prelude::*;
///
/// let decor = Decor { doors: 0, ..Decor::default() };
/// let level = build(&mut Rooms { decor, ..Rooms::default() }, Size::new(80, 20), LevelSeed::new(7, 1))?;
/// assert!(!level.roles.values().contains(&Role::Door));
/// # Ok::<(), GenerateError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decor {
    /// The share of doorways that get a door.
    pub doors: i32,
    /// The share of rooms that get pillars, where they fit.
    pub pillars: i32,
    /// The share of rooms that get a vault, where one fits.
    pub vaults: i32,
    /// The amount of shallow water.
    pub water: i32,
    /// The amount of tall grass.
    pub grass: i32,
}

impl Default for Decor {
    fn default() -> Self {
        Self { doors: 60, pillars: 35, vaults: 15, water: 25, grass: 35 }
    }
}

/// Vaults that stand free in a room. Every open cell of each can be reached from the floor round it.
static VAULTS: LazyLock<Vec<Vault>> = LazyLock::new(|| {
    let drawings = include_str!("vaults.txt").replace('\r', "");
    drawings.split("\n\n").map(|drawing| drawing.parse().expect("a test stamps every vault")).collect()
});

impl Decor {
    /// Checks the figures, for a generator to call before it starts.
    ///
    /// # Errors
    /// [`GenerateError::OutOfRange`] for the first figure that is out of range.
    pub fn check(self) -> Result<(), GenerateError> {
        for (param, value) in self.params() {
            param.check(value)?;
        }
        Ok(())
    }

    /// Each figure's parameter and value.
    pub(crate) fn params(self) -> [(IntParam, i32); 5] {
        let param = |name, summary| IntParam::new(name, summary, 0..=MOST);
        [
            (param("doors", "Percentage of doorways with a door"), self.doors),
            (param("pillars", "Percentage of rooms with pillars"), self.pillars),
            (param("vaults", "Percentage of rooms with a vault, where one fits"), self.vaults),
            (param("water", "Amount of shallow water"), self.water),
            (param("grass", "Amount of tall grass"), self.grass),
        ]
    }

    /// Furnishes a level that has no rooms, such as a cave: pillars and vaults go wherever they find space.
    pub fn furnish_anywhere(self, level: &mut Blueprint, rng: &mut Rng) {
        let sites = (0..level.size().area() / 60).map(|_| rng.rect_in(level.interior(), Size::new(7, 5)));
        let clearings: Vec<_> = sites.filter(|&site| level.is_all(site, Role::Floor)).collect();
        self.furnish(level, &clearings, rng);
    }

    /// Furnishes a level, and leaves it as connected as it was. Pillars and vaults go in the `rooms`, which may be
    /// any boxes with floor in them; the rest goes anywhere. Each vault is added to the level's rooms.
    pub fn furnish(self, level: &mut Blueprint, rooms: &[Rect], rng: &mut Rng) {
        level.add_doors(self.doors, rng);
        let mut vaults = Vec::new();
        for &room in rooms {
            if rng.percent(self.vaults)
                && let Some(vault) = add_vault(level, room, rng)
            {
                vaults.push(vault);
            } else if room.size().height >= 5 && rng.percent(self.pillars) {
                add_colonnade(level, room, rng);
            }
        }
        add_patches(level, Role::Water, self.water, rng);
        add_patches(level, Role::Grass, self.grass, rng);
        // These come last, so that water and grass may spread into them.
        for vault in vaults {
            level.add_room(vault);
        }
    }
}

/// Tries `amount` places for a patch in every 3000 cells.
fn add_patches(level: &mut Blueprint, role: Role, amount: i32, rng: &mut Rng) {
    // The random term rounds the quotient up or down by chance, so that a small level gets its share too.
    let tries = (level.size().area() * amount.clamp(0, MOST) as usize + rng.below(3000) as usize) / 3000;
    for _ in 0..tries {
        let centre = rng.pos_in(level.interior());
        if !level.is_all(Rect::around(centre, 1), Role::Floor) {
            continue;
        }
        // Tall grass at the up stairs would leave the player nothing to see on arrival.
        if role.blocks_sight() && level.has(Rect::around(centre, 4), Role::StairsUp) {
            continue;
        }
        let area = rng.range(8..=26) as usize;
        level.add_patch(centre, area, role, rng);
    }
}

/// Stamps a vault in the middle of the room, if one fits with floor all round it. Returns its extent.
fn add_vault(level: &mut Blueprint, room: Rect, rng: &mut Rng) -> Option<Room> {
    let bounds = |vault: &Vault| {
        let size = vault.size();
        Rect::new(room.centre() - Pos::new(size.width / 2, size.height / 2), size)
    };
    let fitting: Vec<_> = VAULTS.iter().filter(|vault| level.is_free_floor(bounds(vault).grown(1))).collect();
    let &vault = rng.pick_weighted(&fitting, |vault| vault.size().area().pow(2) as u32)?;
    let vault = if rng.one_in(2) { vault.mirrored() } else { vault.clone() };
    Some(level.copy_vault(&vault, bounds(&vault).min))
}

/// Sets out pillars evenly about the middle of the room: a row along each long wall, or a hall full of them.
fn add_colonnade(level: &mut Blueprint, room: Rect, rng: &mut Rng) {
    let inner = room.grown(-1);
    let gap = rng.range(2..=4);
    let row_gap = if inner.size().height > 7 { gap.max(3) } else { (inner.size().height - 1).max(2) };
    for y in spread(inner.min.y, inner.max.y, row_gap) {
        level.add_pillars(spread(inner.min.x, inner.max.x, gap).map(|x| Pos::new(x, y)));
    }
}

/// As many numbers from `low` to `high` as fit `gap` apart, with what is left over shared between the two ends.
fn spread(low: i32, high: i32, gap: i32) -> impl Iterator<Item = i32> {
    let left_over = (high - low) % gap;
    (low + left_over / 2..high + 1).step_by(gap as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn furnishing_takes_a_figure_out_of_range_for_the_nearer_end() {
        let furnished = |figure| {
            let mut level = Blueprint::new(Size::new(80, 20));
            level.fill_rect(level.interior(), Role::Floor);
            let decor = Decor { doors: figure, pillars: figure, vaults: figure, water: figure, grass: figure };
            decor.furnish_anywhere(&mut level, &mut Rng::new(1, "decor", 0));
            level.to_string()
        };
        assert_eq!(furnished(i32::MIN), furnished(0));
        assert_eq!(furnished(i32::MAX), furnished(100));
    }

    #[test]
    fn no_vault_shuts_anything_in() {
        for vault in VAULTS.iter() {
            let mut level = Blueprint::new(vault.size().rect().grown(2).size());
            level.fill_rect(level.interior(), Role::Floor);
            level.stamp(vault, Pos::new(2, 2));
            assert_eq!(level.regions().len(), 1, "\n{level}");
        }
    }
}
