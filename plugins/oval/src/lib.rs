//! [`Oval`]: dungeons of elliptical chambers.

#![warn(missing_debug_implementations)]

use delve_framework::generate::{Decor, Exit, IntParam, Room, curve, ellipse};
use delve_framework::prelude::*;

/// The rock between chambers, in which a passage can show its curve.
const ELBOW_ROOM: Pos = Pos::new(5, 2);

const WIDTH: IntParam = IntParam::new("width", "Greatest width of a chamber", 9..=99);
const LOOPS: IntParam = IntParam::new("loops", "Percentage of the possible loops that are dug", 0..=100);

/// Dungeons of elliptical chambers and curving passages.
///
/// ```text
///    .......        ....
///  ...........   ....  ..   .....
/// ....~~~~~.....+.      .+.........
///  ...........            .........
///    .......                .....
/// ```
///
/// Each field is the parameter of the same name, and `delve list` shows its default and range. A value out of range
/// gives [`GenerateError::OutOfRange`].
///
/// ```
/// use delve_framework::generate::{LevelSeed, build};
/// use delve_framework::prelude::*;
/// use delve_oval::Oval;
///
/// let mut oval = Oval { width: 25, ..Oval::default() };
/// let level = build(&mut oval, Size::new(80, 20), LevelSeed::new(7, 1))?;
/// println!("{level}");
/// # Ok::<(), GenerateError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Oval {
    /// Greatest width of a chamber.
    pub width: i32,
    /// Percentage of the possible loops that are dug.
    pub loops: i32,
    /// How richly the level is furnished.
    pub decor: Decor,
}

impl Default for Oval {
    fn default() -> Self {
        Self { width: 19, loops: 50, decor: Decor { pillars: 45, water: 20, grass: 25, ..Decor::default() } }
    }
}

impl DungeonGenerator for Oval {
    fn generate(&mut self, level: &mut Blueprint, _depth: u32, rng: &mut Rng) -> Result<(), GenerateError> {
        WIDTH.check(self.width)?;
        LOOPS.check(self.loops)?;
        self.decor.check()?;
        level.require(Blueprint::SMALLEST)?;
        let chambers = self.scatter(level, rng);
        let centres: Vec<_> = chambers.iter().map(|chamber| chamber.centre()).collect();
        level.link_rooms(&centres, self.loops, rng, passages);
        level.prune_dead_ends();
        // Doors come first, or a gap between two pillars would pass for a doorway.
        level.add_doors(self.decor.doors, rng);
        let mut bare = Vec::new();
        for chamber in chambers {
            let is_adorned = self.adorn(level, chamber, rng);
            if !is_adorned {
                bare.push(chamber);
            }
        }
        Decor { doors: 0, pillars: 0, ..self.decor }.furnish(level, &bare, rng);
        Ok(())
    }
}

impl Oval {
    /// Carves chambers wherever they land in solid rock, large ones first.
    fn scatter(&self, level: &mut Blueprint, rng: &mut Rng) -> Vec<Rect> {
        let tries = level.size().area() / 3;
        let widest = self.width.min(level.size().width * 3 / 4);
        let mut chambers = Vec::new();
        for attempt in 0..tries {
            let width = if attempt < tries / 100 {
                rng.range(widest * 3 / 4..=widest)
            } else {
                rng.range(widest / 2..=widest * 3 / 4).max(8)
            };
            // A cell is twice as tall as it is wide, so half the width would be a circle.
            let height = rng.range(width / 3..=width * 2 / 5 + 1).max(4);
            let bounds = rng.rect_in(level.interior(), Size::new(width, height));
            let elbow_room = Rect { min: bounds.min - ELBOW_ROOM, max: bounds.max + ELBOW_ROOM };
            if level.is_all(elbow_room, Role::Wall) {
                level.fill(ellipse(bounds), Role::Floor);
                level.add_room(Room::from_iter(ellipse(bounds)));
                level.step("room");
                chambers.push(bounds);
            }
        }
        chambers
    }

    /// May give a large chamber a ring of pillars, or a pond or a lawn of its own shape. Says whether it did.
    fn adorn(&self, level: &mut Blueprint, chamber: Rect, rng: &mut Rng) -> bool {
        let inset = Pos::new(chamber.size().width / 4, 2);
        let inner = Rect { min: chamber.min + inset, max: chamber.max - inset };
        if inner.size().height < 3 {
            return false;
        }
        if rng.percent(self.decor.pillars) {
            for x in [inner.min.x + 1, inner.max.x - 1] {
                level.add_pillars([Pos::new(x, inner.min.y), Pos::new(x, inner.max.y)]);
            }
            let y = chamber.centre().y;
            level.add_pillars([Pos::new(inner.min.x - 1, y), Pos::new(inner.max.x + 1, y)]);
        } else if rng.percent(self.decor.water) {
            level.fill(ellipse(inner), Role::Water);
            level.step("pond");
        } else if rng.percent(self.decor.grass) {
            level.fill(ellipse(inner), Role::Grass);
            level.step("lawn");
        } else {
            return false;
        }
        true
    }
}

/// Two curves that leave one chamber and enter the other head on, one bowed to each side.
fn passages(from: Exit, to: Exit) -> [Vec<Pos>; 2] {
    let apart = to.porch - from.porch;
    let pull = Pos::new(apart.x.abs() / 3 + 1, apart.y.abs() / 3 + 1);
    let ahead = |Exit { porch, outward }| porch + Pos::new(outward.x * pull.x, outward.y * pull.y);
    let bow = Pos::new(-apart.y * 3 / 4, apart.x * 3 / 10);
    [bow, -bow].map(|bow| curve([from.porch, ahead(from) + bow, ahead(to) + bow, to.porch]).collect())
}

fn plugin() -> Plugin {
    let usual = Oval::default();
    let plugin = Plugin::generator("oval", "Elliptical chambers joined by curving passages", |setup| {
        Ok(Oval { width: setup.int(WIDTH.name), loops: setup.int(LOOPS.name), decor: Decor::from_setup(setup) })
    })
    .param(WIDTH.with_default(usual.width))
    .param(LOOPS.with_default(usual.loops));
    usual.decor.declare(plugin)
}

export_plugin!(plugin());
