//! [`Cyclic`]: dungeons of loops with locks and keys.

#![warn(missing_debug_implementations)]

mod carve;
mod cycles;
mod main_cycle;
mod nest;
mod plan;
mod plots;
mod shape;
mod stock;
#[cfg(test)]
mod tests;
mod views;

use delve_framework::generate::{Decor, IntParam, Terrain};
use delve_framework::prelude::*;

use carve::Site;
use plan::Plan;
use plots::Plots;

const LOCKS: IntParam = IntParam::new("locks", "Percentage of levels with locks and keys", 0..=100);
const LOOPS: IntParam = IntParam::new("loops", "How hard smaller cycles are looked for", 0..=100);
const PASSAGES: IntParam = IntParam::new("passages", "Percentage of plain rooms that shrink to a passage", 0..=100);

/// Loops with locks and keys: the cyclic generation that Joris Dormans devised for Unexplored.
///
/// A level starts as a cycle, of two arcs from the entrance to one room. The cycle's type says what is met along each.
/// Smaller cycles and dead ends then fill the space that is left, and never lead round a lock.
///
/// ```text
/// entrance ---- room ---- hall --L-- goal     The short arc shows the lock.
///    |                     L                  The long arc leads to its key,
///  room ------- room ---- key                 which also opens the way back.
///    |           |
///  guard --- treasure                         A smaller cycle.
/// ```
///
/// Every lock can be opened, and no diagonal step slips past one. If a level has locks, its way down needs a key.
///
/// A room's tag is `entrance`, `goal`, `hall`, `key`, `guard`, `danger`, `treasure` or `vault`, or it has none. The
/// entrance has a second tag, which names the type of the main cycle. The value of a monster or a treasure is its
/// rank, from 1 to 3.
///
/// Each field is the parameter of the same name, and `delve list` shows its default and range. A value out of range
/// gives [`GenerateError::OutOfRange`].
///
/// ```
/// use delve_cyclic::Cyclic;
/// use delve_framework::generate::{LevelSeed, Mark, build};
/// use delve_framework::prelude::*;
///
/// let mut cyclic = Cyclic { locks: 100, ..Cyclic::default() };
/// let level = build(&mut cyclic, Size::new(80, 20), LevelSeed::new(7, 1))?;
/// for lock in level.marks_of(Mark::LOCK) {
///     let key = level.marks_of(Mark::KEY).find(|key| key.value == lock.value).unwrap();
///     println!("the key at {} opens the door at {}", key.at, lock.at);
/// }
/// # Ok::<(), GenerateError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cyclic {
    /// Percentage of levels with locks and keys.
    pub locks: i32,
    /// How hard smaller cycles are looked for.
    pub loops: i32,
    /// Percentage of plain rooms that shrink to a passage.
    pub passages: i32,
    /// How richly the level is furnished.
    pub decor: Decor,
}

impl Cyclic {
    /// Seen through but not walked. A game that does not know it gets wall, so that it leads round no lock.
    pub const WINDOW: Terrain = Terrain::new("window", '=', Role::Wall).transparent(true);
    /// Seen across but not walked. It too falls back to wall.
    pub const CHASM: Terrain = Terrain::new("chasm", ':', Role::Wall).transparent(true);
    /// The way over a chasm. It falls back to floor.
    pub const BRIDGE: Terrain = Terrain::new("bridge", '_', Role::Floor);
}

impl Default for Cyclic {
    fn default() -> Self {
        let decor = Decor { doors: 60, pillars: 60, vaults: 15, water: 18, grass: 20 };
        Self { locks: 90, loops: 90, passages: 35, decor }
    }
}

impl DungeonGenerator for Cyclic {
    fn generate(&mut self, level: &mut Blueprint, _depth: u32, rng: &mut Rng) -> Result<(), GenerateError> {
        LOCKS.check(self.locks)?;
        LOOPS.check(self.loops)?;
        PASSAGES.check(self.passages)?;
        self.decor.check()?;
        level.require(Blueprint::SMALLEST)?;

        let plots = Plots::new(level.interior(), rng);
        let has_locks = rng.percent(self.locks);
        let mut plan = Plan::with_main_cycle(plots.size(), has_locks, rng);
        plan.fill(self.loops, rng);
        plan.add_treasure(rng);
        plan.add_views(rng);

        let site = Site::new(&plan, &plots, self.passages, rng);
        site.carve_rooms(level);
        site.dig_corridors(level);
        site.open_views(level);
        site.hang_locks(level);
        site.add_rooms(level);
        self.decor.furnish(level, &site.boxes_to_furnish(), rng);
        site.clear_views(level);
        site.stock_rooms(level, rng);
        Ok(())
    }
}

fn plugin() -> Plugin {
    let usual = Cyclic::default();
    let plugin = Plugin::generator("cyclic", "Loops with locks and keys, after Joris Dormans", |setup| {
        Ok(Cyclic {
            locks: setup.int(LOCKS.name),
            loops: setup.int(LOOPS.name),
            passages: setup.int(PASSAGES.name),
            decor: Decor::from_setup(setup),
        })
    })
    .param(LOCKS.with_default(usual.locks))
    .param(LOOPS.with_default(usual.loops))
    .param(PASSAGES.with_default(usual.passages));
    usual.decor.declare(plugin)
}

export_plugin!(plugin());
