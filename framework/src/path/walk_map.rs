use super::Moves;
use crate::grid::{BitGrid, Direction, Pos, Size};

/// Which cells can be walked, on a map where each costs the same. Changing a cell takes constant time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WalkMap {
    rows: BitGrid,
    columns: BitGrid,
}

/// Where a straight run ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Run {
    /// The number of steps that it takes.
    pub length: i32,
    /// It ends where a path may have to turn round a wall, rather than in a dead end.
    pub turns: bool,
}

impl WalkMap {
    /// A map on which the cells can be walked for which `is_open` is true.
    ///
    /// # Panics
    /// If a side is past [`Size::MAX_SIDE`].
    #[track_caller]
    pub fn from_fn(size: Size, is_open: impl FnMut(Pos) -> bool) -> Self {
        size.assert_within_map_limit();
        let rows = BitGrid::from_fn(size, is_open);
        Self { columns: BitGrid::from_fn(size.transposed(), |pos| rows.get(pos.transposed())), rows }
    }

    /// The width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.rows.size()
    }

    /// Whether the cell can be walked. Nothing outside the map can.
    #[inline]
    pub fn is_open(&self, pos: Pos) -> bool {
        self.rows.get(pos)
    }

    /// A bit for each of the 64 cells from `start` rightward, set if it can be walked.
    #[inline]
    pub(super) fn bits(&self, start: Pos) -> u64 {
        self.rows.bits(start)
    }

    /// Opens or blocks a cell. Does nothing outside the map.
    pub fn set_open(&mut self, pos: Pos, open: bool) {
        self.rows.set(pos, open);
        self.columns.set(pos.transposed(), open);
    }

    /// Whether the step can be taken. With octile moves it must be a diagonal one.
    #[inline]
    pub(super) fn allows(&self, moves: Moves, from: Pos, step: Pos) -> bool {
        let to = from + step;
        self.is_open(to)
            && (moves != Moves::Octile || self.is_open(Pos::new(from.x, to.y)) && self.is_open(Pos::new(to.x, from.y)))
    }

    /// Runs from `from` in a direction that is not diagonal, to the first wall or turning.
    #[inline(always)]
    pub(super) fn run(&self, moves: Moves, from: Pos, direction: Direction) -> Run {
        match direction {
            Direction::East => run::<true>(&self.rows, moves, from),
            Direction::West => run::<false>(&self.rows, moves, from),
            Direction::South => run::<true>(&self.columns, moves, from.transposed()),
            _ => run::<false>(&self.columns, moves, from.transposed()),
        }
    }
}

/// Scans a row and the two beside it, a word at a time.
///
/// ```text
///   ###..     A turning is where a wall alongside ends: at its last cell (a) if
///   @.ab.     paths may cut corners, and just past it (b) if they may not.
/// ```
#[inline(always)]
fn run<const RIGHTWARD: bool>(rows: &BitGrid, moves: Moves, from: Pos) -> Run {
    // A word holds the cell that the scan starts from, the cells that it judges, and one beyond.
    const STRIDE: i32 = 62;
    let nearer = |word: u64| if RIGHTWARD { word >> 1 } else { word << 1 };
    let first = |word: u64| if RIGHTWARD { word.trailing_zeros() } else { word.leading_zeros() } as i32;
    let mut length = 0;
    loop {
        let x = if RIGHTWARD { from.x + length } else { from.x - length - 63 };
        let [above, ahead, below] = [-1, 0, 1].map(|dy| rows.bits(Pos::new(x, from.y + dy)));
        let wall_ends = !above & nearer(above) | !below & nearer(below);
        let turning = first(if moves == Moves::Eight { nearer(wall_ends) } else { wall_ends });
        let clear = first(!nearer(ahead));
        if turning.min(clear) < STRIDE {
            return Run { length: length + clear.min(turning + 1), turns: turning < clear };
        }
        length += STRIDE;
    }
}
