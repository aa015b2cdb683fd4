//! What a generator says, as it reaches a game.

use crate::Rng;
use crate::generate::{Blueprint, DungeonGenerator, GenerateError, Layout, LevelSeed, Mark, Request, Role, Terrain};
use crate::grid::{Pos, Size};
use crate::los::Line;
use crate::world::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ground {
    Plain(Role),
    Lava,
}

impl Tile for Ground {
    fn from_role(role: Role) -> Self {
        Self::Plain(role)
    }

    fn from_terrain(terrain: &Terrain) -> Option<Self> {
        (terrain.name == "lava").then_some(Self::Lava)
    }

    fn blocks_sight(self) -> bool {
        self == Self::Plain(Role::Wall)
    }
}

#[derive(Clone)]
struct Monsters(Vec<i32>);

impl Contents for Monsters {
    type Tile = Ground;
    type Field = ();

    fn populate(dungeon: &mut Dungeon<Ground, ()>, _: LevelSeed) -> Self {
        Self(dungeon.layout().unwrap().marks_of(Mark::MONSTER).map(|mark| mark.value).collect())
    }
}

/// Wants a monster of this value, which is a matter of chance.
struct Shore(i32);

impl DungeonGenerator for Shore {
    fn generate(&mut self, level: &mut Blueprint, _: u32, rng: &mut Rng) -> Result<(), GenerateError> {
        level.fill_rect(level.interior(), Role::Floor);
        level.paint([Pos::new(0, 0)], &Terrain::new("lava", '=', Role::Water).walkable(false));
        level.paint([Pos::new(1, 0)], &Terrain::new("reeds", '|', Role::Grass));
        level.mark(Pos::new(2, 0), Mark::MONSTER, rng.range(1..=9));
        Ok(())
    }
}

impl DungeonStructure for Shore {
    fn generator(&mut self, _: LevelId) -> &mut dyn DungeonGenerator {
        self
    }

    fn size(&self, _: LevelId) -> Size {
        Size::new(6, 1)
    }

    fn request(&self, _: LevelId) -> Request {
        Request { border: false, stairs: false, ..Request::default() }
    }

    fn accepts(&self, _: LevelId, layout: &Layout) -> bool {
        layout.marks[0].value == self.0
    }
}

#[test]
fn a_structure_gets_the_level_that_it_asks_for_with_its_marks_and_terrain() {
    let universe = |wanted| Universe::<Monsters>::new(Box::new(Fresh(Shore(wanted))), Box::new(Line), 1);
    for wanted in 1..=9 {
        let universe = universe(wanted).unwrap();
        let level = universe.level();
        assert_eq!(level.contents.0, [wanted]);
        let tiles = level.dungeon.tiles().values();
        assert_eq!(tiles[0], Ground::Lava);
        assert!(!tiles.contains(&Ground::Plain(Role::StairsDown)));
        assert!(level.dungeon.layout().is_none(), "it is not saved, so play must not depend on it");
    }
    assert_eq!(universe(10).err(), Some(GenerateError::Rejected { tries: 100 }));
}
