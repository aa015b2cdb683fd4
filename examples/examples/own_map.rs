//! Sight and paths alone, for a game that keeps its own engine and its own map type.
//!
//! ```console
//! cargo run -p delve-examples --example own_map
//! ```

use std::io::{self, Write};

use delve_framework::grid::{Pos, Size};
use delve_framework::los::{Range, Vision};
use delve_framework::path::{Pathfinder, Search};
use delve_shadowcast::Shadowcast;

/// Your tiles. The framework never sees them.
#[derive(Clone, Copy, PartialEq)]
enum Tile {
    Rock,
    Ground,
    Mud,
}

/// Your map, stored as you like.
struct Cave {
    tiles: Vec<Vec<Tile>>,
}

impl Cave {
    fn new(rows: &[&str]) -> Self {
        let tile = |symbol| match symbol {
            '#' => Tile::Rock,
            '%' => Tile::Mud,
            _ => Tile::Ground,
        };
        Self { tiles: rows.iter().map(|row| row.chars().map(tile).collect()).collect() }
    }

    fn size(&self) -> Size {
        Size::new(self.tiles[0].len() as i32, self.tiles.len() as i32)
    }

    fn tile(&self, pos: Pos) -> Tile {
        self.tiles[pos.y as usize][pos.x as usize]
    }

    /// Nothing else needs to hear of a change.
    fn dig(&mut self, pos: Pos) {
        self.tiles[pos.y as usize][pos.x as usize] = Tile::Ground;
    }

    /// All that a search needs to know. It asks only about cells on the map.
    fn cost(&self, pos: Pos) -> Option<u32> {
        match self.tile(pos) {
            Tile::Rock => None,
            Tile::Ground => Some(1),
            Tile::Mud => Some(5),
        }
    }
}

fn main() -> io::Result<()> {
    tour(&mut io::stdout())
}

/// Draws what the miner sees and their way to the gold, before and after they dig.
fn tour(out: &mut impl Write) -> io::Result<()> {
    #[rustfmt::skip]
    let mut cave = Cave::new(&[
        "#############",
        "#....#......#",
        "#....#......#",
        "#....%......#",
        "#...........#",
        "#############",
    ]);
    let size = cave.size();
    let miner = Pos::new(2, 1);
    let gold = Pos::new(9, 1);

    // Keep both for the whole game: they reuse their memory. Any other sight algorithm fits here.
    let mut vision = Vision::new(Shadowcast::default());
    let mut pathfinder = Pathfinder::default();

    for _ in 0..2 {
        let path = pathfinder.find(&Search::from_fn(size, |pos| cave.cost(pos)), miner, gold).expect("a way round");
        let view = vision.view_with(size, miner, Range::circle(12), |pos| cave.tile(pos) == Tile::Rock);
        writeln!(out, "Gold in sight: {}. Steps to it: {}.", view.contains(gold), path.steps().len())?;
        let symbol = |pos| match cave.tile(pos) {
            _ if pos == miner => '@',
            _ if pos == gold => '$',
            _ if path.steps().contains(&pos) => '*',
            _ if !view.contains(pos) => ' ',
            Tile::Rock => '#',
            Tile::Ground => '.',
            Tile::Mud => '%',
        };
        for y in 0..size.height {
            let row: String = (0..size.width).map(|x| symbol(Pos::new(x, y))).collect();
            writeln!(out, "{}", row.trim_end())?;
        }
        cave.dig(Pos::new(5, 1));
    }
    Ok(())
}

#[test]
fn digging_opens_a_view_and_a_straight_way() {
    let mut out = Vec::new();
    tour(&mut out).unwrap();
    let out = String::from_utf8(out).unwrap();
    let (before, after) = out.split_once("Gold in sight: true. Steps to it: 7.\n").expect(&out);
    assert!(before.starts_with("Gold in sight: false. Steps to it: 7.\n"), "{out}");
    assert!(before.contains("\n#....*"), "the path goes round the mud:\n{out}");
    assert!(after.contains("\n#.@******$..#\n"), "{out}");
}
