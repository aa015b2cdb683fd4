//! What is learnt from a sample: its patterns, how common each is, and which may lie beside which.

use std::collections::BTreeMap;

use delve_framework::prelude::*;

use crate::{Sample, SampleError, Symmetry};

/// The longest side of a pattern.
pub const LONGEST_SIDE: usize = 5;
/// The pattern that is all wall, in every table.
pub const ROCK: usize = 0;

/// The tiles of a pattern, by row. Those that it does not use are 0.
type Square = [[u8; LONGEST_SIDE]; LONGEST_SIDE];

/// One word of each of four sets of patterns: for north, east, south and west.
pub type Beside = [u64; 4];

/// How often a pattern is seen in the sample.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub count: u32,
    /// Whether it is ever seen clear of the sample's outermost cells.
    pub is_inner: bool,
}

impl Tally {
    fn add(&mut self, other: Self) {
        self.count += other.count;
        self.is_inner |= other.is_inner;
    }
}

/// Every square window of a sample that stands in endless rock.
///
/// A window lies at its top left cell, and is used only at the same place in the sample's grid. Each such place has
/// a table of its own.
pub struct Patterns {
    pub side: i32,
    /// The length of a set of patterns, which has a bit for each.
    pub words: usize,
    pub tables: Grid<Table>,
}

/// The patterns of one place in the grid, known by their numbers.
pub struct Table {
    squares: Vec<Square>,
    pub tallies: Vec<Tally>,
    /// For each pattern, the words of the sets that may lie a step from it.
    beside: Vec<Beside>,
}

impl Patterns {
    pub fn learn(sample: &Sample, side: i32, symmetry: Symmetry) -> Result<Self, SampleError> {
        let rock = (Square::default(), Tally::default());
        let mut tallies = Grid::new(sample.grid(), BTreeMap::from([rock]));
        let mut count = 0;
        let drawn = windows(sample, side)?;
        for image in symmetry.images(sample.grid()) {
            for (&(x, y, tiles), &tally) in &drawn {
                let corner = image.of(Pos::new(x, y), sample.size().rect().max - Pos::new(side - 1, side - 1));
                let mut turned = Square::default();
                for pos in Size::new(side, side).cells() {
                    let to = image.of(pos, Pos::new(side - 1, side - 1));
                    turned[to.y as usize][to.x as usize] = tile(&tiles, pos);
                }
                let total = tallies[wrap(corner, sample.grid())].entry(turned).or_default();
                count += usize::from(total.count == 0);
                total.add(tally);
            }
        }
        if count > Sample::MOST_PATTERNS {
            return Err(SampleError::TooManyPatterns { pattern: side });
        }
        let words = tallies.values().iter().map(|table| table.len().div_ceil(64)).max().unwrap_or(1);
        let tables = tallies.map(|table| Table {
            squares: table.keys().copied().collect(),
            tallies: table.values().copied().collect(),
            beside: vec![[0; 4]; table.len() * words],
        });
        let mut patterns = Self { side, words, tables };
        for pos in sample.grid().cells() {
            patterns.match_overlaps(pos, Direction::East);
            patterns.match_overlaps(pos, Direction::South);
        }
        Ok(patterns)
    }

    /// The place in the grid of any cell.
    pub fn place(&self, pos: Pos) -> Pos {
        wrap(pos, self.tables.size())
    }

    /// Two patterns may lie a step apart if they agree where they overlap. Grouping them by that part spares
    /// comparing every pair.
    fn match_overlaps(&mut self, here: Pos, direction: Direction) {
        let step = direction.offset();
        let there = self.place(here + step);
        let overlap = Size::new(self.side - step.x, self.side - step.y);
        let mut starting_with: BTreeMap<Square, Vec<usize>> = BTreeMap::new();
        for (other, tiles) in self.tables[there].squares.iter().enumerate() {
            starting_with.entry(square(overlap, |pos| tile(tiles, pos))).or_default().push(other);
        }
        for pattern in 0..self.tables[here].squares.len() {
            let end = square(overlap, |pos| self.tables[here].tile(pattern, pos + step));
            for &other in starting_with.get(&end).into_iter().flatten() {
                self.allow(here, pattern, direction, other);
                self.allow(there, other, direction.turned(4), pattern);
            }
        }
    }

    fn allow(&mut self, place: Pos, pattern: usize, direction: Direction, other: usize) {
        let side = direction as usize / 2;
        self.tables[place].beside[pattern * self.words + other / 64][side] |= 1 << (other % 64);
    }
}

impl Table {
    pub fn tile(&self, pattern: usize, pos: Pos) -> u8 {
        tile(&self.squares[pattern], pos)
    }

    pub fn set_of(&self, words: usize, is_member: impl Fn(Tally) -> bool) -> Vec<u64> {
        let mut set = vec![0; words];
        for (pattern, &tally) in self.tallies.iter().enumerate() {
            set[pattern / 64] |= u64::from(is_member(tally)) << (pattern % 64);
        }
        set
    }

    /// Finds the patterns that may lie on each side of some member of a set.
    pub fn beside_any(&self, set: &[u64], union: &mut [Beside]) {
        union.fill([0; 4]);
        for pattern in members(set) {
            for (sum, beside) in union.iter_mut().zip(&self.beside[pattern * set.len()..]) {
                *sum = std::array::from_fn(|side| sum[side] | beside[side]);
            }
        }
    }
}

/// The windows of the sample as it is drawn, by their place in the grid and their tiles.
fn windows(sample: &Sample, side: i32) -> Result<BTreeMap<(i32, i32, Square), Tally>, SampleError> {
    let bounds = sample.size().rect();
    let mut tallies = BTreeMap::<_, Tally>::new();
    for corner in Rect::spanning(Pos::new(1 - side, 1 - side), bounds.max).cells() {
        let window = Rect::new(corner, Size::new(side, side));
        let tiles = square(window.size(), |pos| sample.tile(corner + pos));
        let is_inner = window.intersection(bounds.grown(-1)) == window;
        // The rock round the sample is no part of its style.
        if is_inner || tiles != Square::default() {
            let place = wrap(corner, sample.grid());
            tallies.entry((place.x, place.y, tiles)).or_default().add(Tally { count: 1, is_inner });
        }
        if tallies.len() > Sample::MOST_PATTERNS {
            return Err(SampleError::TooManyPatterns { pattern: side });
        }
    }
    Ok(tallies)
}

fn wrap(pos: Pos, size: Size) -> Pos {
    Pos::new(pos.x.rem_euclid(size.width), pos.y.rem_euclid(size.height))
}

fn tile(square: &Square, pos: Pos) -> u8 {
    square[pos.y as usize][pos.x as usize]
}

fn square(size: Size, tile: impl Fn(Pos) -> u8) -> Square {
    let mut square = Square::default();
    for y in 0..size.height {
        for x in 0..size.width {
            square[y as usize][x as usize] = tile(Pos::new(x, y));
        }
    }
    square
}

/// The patterns of a set, in order.
pub fn members(set: &[u64]) -> impl Iterator<Item = usize> + Clone {
    let mut index = 0;
    let mut word = set[0];
    std::iter::from_fn(move || {
        while word == 0 {
            index += 1;
            word = *set.get(index)?;
        }
        let bit = word.trailing_zeros() as usize;
        word &= word - 1;
        Some(index * 64 + bit)
    })
}
