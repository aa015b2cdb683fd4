use super::Moves;
use super::moves::Units;
use crate::grid::{Direction, Pos, Size};

/// What is known of a cell: its cost, above the step that entered it, with all bits flipped.
///
/// So a greater mark is a better one, at equal cost a straight step beats a diagonal, and zeroed memory is a map on
/// which nothing has been reached.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Mark(u64);

impl Mark {
    const UNKNOWN: Self = Self(0);
    const START: Self = Self(!1);
    /// Nothing improves on it, so a wall is asked about once.
    const WALL: Self = Self(!0);
    /// Ranks below this are for starts and walls.
    const FIRST_RANK: u64 = 8;
    /// The step that loses every tie.
    const LAST_STEP: Direction = Direction::NorthWest;

    #[inline]
    fn new(cost: Units, step: Direction) -> Self {
        let rank = (step as u64 >> 1) + 4 * u64::from(step.is_diagonal());
        Self(!(cost << 4 | (Self::FIRST_RANK + rank)))
    }

    /// Unknown cells have the greatest cost that there is.
    #[inline]
    fn cost(self) -> Units {
        !self.0 >> 4
    }

    #[inline]
    fn step(self) -> Option<Direction> {
        let rank = (!self.0 & 15).checked_sub(Self::FIRST_RANK)?;
        Some(Moves::Eight.directions()[rank as usize])
    }
}

/// The cheapest way found so far to each cell. Starting again costs only what the last search touched.
#[derive(Clone, Debug, Default)]
pub(super) struct Trail {
    size: Size,
    /// The map's marks and a border of one cell, so that every cell has eight neighbours.
    marks: Vec<u64>,
    touched: Vec<u32>,
}

impl Trail {
    /// Forgets the last search, and makes room for one on a map of `size`.
    pub fn reset(&mut self, size: Size) {
        size.assert_within_map_limit();
        for slot in self.touched.drain(..) {
            self.marks[slot as usize] = Mark::UNKNOWN.0;
        }
        let slots = size.rect().grown(1).size().area();
        if self.marks.len() < slots {
            self.marks = vec![Mark::UNKNOWN.0; slots];
        }
        self.size = size;
    }

    /// Makes a cell a start, at no cost. False if it is off the map, or one already.
    pub fn start(&mut self, pos: Pos) -> bool {
        let is_new = self.size.contains(pos) && self.mark(pos) != Mark::START;
        if is_new {
            self.set(self.slot(pos), Mark::START);
        }
        is_new
    }

    /// The cost of reaching the cell, if it was reached.
    #[inline]
    pub fn cost(&self, pos: Pos) -> Option<Units> {
        let mark = self.size.contains(pos).then(|| self.mark(pos))?;
        (mark != Mark::UNKNOWN && mark != Mark::WALL).then(|| mark.cost())
    }

    /// Whether a cheaper way has turned up to a cell that was queued at `cost`.
    #[inline]
    pub fn is_beaten(&self, pos: Pos, cost: Units) -> bool {
        self.mark(pos).cost() < cost
    }

    /// The step that entered a cell that was reached, unless it is a start.
    #[inline]
    pub fn step_into(&self, pos: Pos) -> Option<Direction> {
        self.mark(pos).step()
    }

    /// Records a way into a cell of the map, if it is the cheapest yet. Says whether it was.
    #[inline]
    pub fn improve(&mut self, pos: Pos, step: Direction, cost: Units) -> bool {
        let is_cheaper = cost < self.mark(pos).cost();
        if is_cheaper {
            self.set(self.slot(pos), Mark::new(cost, step));
        }
        is_cheaper
    }

    /// Tries every step from `from`, and tells `reached` of each that is the cheapest way yet into its cell.
    ///
    /// `total(diagonal, price)` is the cost on arriving. `price` is asked only about cells that might improve.
    #[inline(always)]
    pub fn spread(
        &mut self,
        moves: Moves,
        from: Pos,
        price: &mut impl FnMut(Pos) -> Option<u32>,
        total: impl Fn(bool, u32) -> Units,
        mut reached: impl FnMut(Pos, Units),
    ) {
        let (size, stride) = (self.size, self.size.width as usize + 2);
        let corner = self.slot(from) - stride - 1;
        let (above, rest) = self.marks[corner..].split_at_mut(stride);
        let (beside, below) = rest.split_at_mut(stride);
        let around = [&mut above[..3], &mut beside[..3], &mut below[..3]];
        // A macro, so that each step's offsets are constants. Its value is whether the cell is passable.
        macro_rules! step {
            ($name:ident) => {{
                let (step, to) = (Direction::$name, from + Direction::$name);
                let (row, column) = ((step.offset().y + 1) as usize, (step.offset().x + 1) as usize);
                let (known, least) = (Mark(around[row][column]), total(step.is_diagonal(), 1));
                // Octile paths of equal cost look alike, so a tie is not worth a second look.
                if Mark::new(least, if moves == Moves::Octile { Mark::LAST_STEP } else { step }) <= known {
                    known != Mark::WALL
                } else {
                    if known == Mark::UNKNOWN {
                        self.touched.push((corner + row * stride + column) as u32);
                    }
                    let cost =
                        size.contains(to).then(|| price(to)).flatten().map(|price| total(step.is_diagonal(), price));
                    around[row][column] = cost.map_or(Mark::WALL, |cost| known.max(Mark::new(cost, step))).0;
                    cost.inspect(|&cost| {
                        if cost < known.cost() {
                            reached(to, cost)
                        }
                    })
                    .is_some()
                }
            }};
        }
        let (north, east, south, west) = (step!(North), step!(East), step!(South), step!(West));
        let may_pass = |a: bool, b: bool| moves == Moves::Eight || moves == Moves::Octile && a && b;
        _ = may_pass(north, east) && step!(NorthEast);
        _ = may_pass(south, east) && step!(SouthEast);
        _ = may_pass(south, west) && step!(SouthWest);
        _ = may_pass(north, west) && step!(NorthWest);
    }

    #[inline]
    fn slot(&self, pos: Pos) -> usize {
        (pos.y as usize + 1) * (self.size.width as usize + 2) + pos.x as usize + 1
    }

    #[inline]
    fn mark(&self, pos: Pos) -> Mark {
        Mark(self.marks[self.slot(pos)])
    }

    #[inline]
    fn set(&mut self, slot: usize, mark: Mark) {
        if std::mem::replace(&mut self.marks[slot], mark.0) == Mark::UNKNOWN.0 {
            self.touched.push(slot as u32);
        }
    }
}
