//! The directions of an octant, cut into slivers at the edge of every shadow that its nearest rows could cast.
//!
//! Each sliver is then wholly lit or wholly dark, and any part of a cell is a set of slivers. All this is worked out
//! at compile time.
//!
//! ```text
//! depth 2   |  0  |     1     |  2  |     the diamonds of two rows
//! depth 1   |     0     |     1     |
//! slivers   |  a  |  b  |  c  |  d  |
//!           axis             diagonal
//! ```

use delve_framework::los::sweep::Slope;

/// The last row that is cut.
pub const DEPTH: usize = 8;

/// A set of slivers, with the one by the axis in the lowest bit.
pub type Slivers = u128;

/// The direction of a point that is measured from a centre in quarter cells, turned a `hair` away from the axis.
#[derive(Clone, Copy)]
struct Edge {
    across_quarters: i32,
    depth_quarters: i32,
    hair: i32,
}

/// The directions between two points of a cell: the one nearer the axis, then the other.
#[derive(Clone, Copy)]
pub struct CellPart([Edge; 2]);

impl CellPart {
    /// No direction at all: its edges are the wrong way round.
    pub const NOTHING: Self = Self::between((2, 0), (-2, 0));

    /// Between two points, each as (across, depth) in quarter cells from the cell's centre.
    pub const fn between(inner_quarters: (i32, i32), outer_quarters: (i32, i32)) -> Self {
        Self([Edge::through(inner_quarters), Edge::through(outer_quarters)])
    }

    /// With each edge turned outward from the part by a hair, or inward by -1. That settles what grazes it.
    pub const fn widened(self, inner_hairs: i32, outer_hairs: i32) -> Self {
        Self([Edge { hair: -inner_hairs, ..self.0[0] }, Edge { hair: outer_hairs, ..self.0[1] }])
    }

    /// The part's two edges in the cell with this number, measured from the viewer's centre.
    const fn edges_from_viewer(self, cell: usize) -> [Edge; 2] {
        let [inner, outer] = self.0;
        let columns = (cell % (DEPTH + 1)) as i32;
        let rows = (cell / (DEPTH + 1) + 1) as i32;
        [inner.moved(columns, rows), outer.moved(columns, rows)]
    }
}

impl Edge {
    const AXIS: Self = Self::through((0, 4));
    const DIAGONAL: Self = Self { hair: 1, ..Self::through((4, 4)) };

    const fn through((across_quarters, depth_quarters): (i32, i32)) -> Self {
        Self { across_quarters, depth_quarters, hair: 0 }
    }

    /// With its point moved by whole cells.
    const fn moved(mut self, columns: i32, rows: i32) -> Self {
        self.across_quarters += 4 * columns;
        self.depth_quarters += 4 * rows;
        self
    }

    /// A number that grows from the axis to the diagonal: the slope in fixed point, with the hair to break ties.
    const fn sort_key(self) -> i32 {
        (self.across_quarters << 20) / self.depth_quarters * 4 + self.hair
    }
}

/// The cells of an octant are numbered by rows from depth 1, each with room for the columns 0 to [`DEPTH`].
const CELLS: usize = DEPTH * (DEPTH + 1);

/// The slivers of some part of each cell.
pub struct SliversByCell([Slivers; CELLS]);

impl SliversByCell {
    #[inline(always)]
    pub const fn at(&self, depth: usize, column: usize) -> Slivers {
        self.0[(depth - 1) * (DEPTH + 1) + column]
    }
}

/// How an octant is cut.
pub struct Cuts {
    /// The number of slivers.
    pub count: usize,
    /// Sliver `n` lies between the edges `n` and `n + 1`.
    edges: [Edge; Slivers::BITS as usize + 1],
}

impl Cuts {
    /// Cuts at both edges of these parts of every cell.
    pub const fn at(shadows: &[CellPart]) -> Self {
        let mut cuts = Self { count: 1, edges: [Edge::DIAGONAL; _] };
        cuts.edges[0] = Edge::AXIS;
        let mut index = 0;
        while index < CELLS * shadows.len() {
            let [inner, outer] = shadows[index / CELLS].edges_from_viewer(index % CELLS);
            if inner.sort_key() < outer.sort_key() {
                cuts.insert(inner);
                cuts.insert(outer);
            }
            index += 1;
        }
        cuts
    }

    /// Adds an edge in its sorted place, unless it is outside the octant or there already.
    const fn insert(&mut self, edge: Edge) {
        let mut place = self.edges_below(edge.sort_key());
        if place > 0 && place <= self.count && self.edges[place].sort_key() != edge.sort_key() {
            let mut moved = edge;
            self.count += 1;
            while place <= self.count {
                moved = std::mem::replace(&mut self.edges[place], moved);
                place += 1;
            }
        }
    }

    /// How many edges sort before this key, by binary search.
    const fn edges_below(&self, sort_key: i32) -> usize {
        let mut low = 0;
        let mut high = self.count + 1;
        while low < high {
            let middle = low.midpoint(high);
            if self.edges[middle].sort_key() < sort_key {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        low
    }

    /// The edges of a whole quadrant in order, with the axis in the middle.
    ///
    /// A [`Slope`] is given in half cells, so every cut must go through a corner or a tip of a cell.
    pub const fn slopes(&self) -> [Slope; 2 * Slivers::BITS as usize + 1] {
        let axis = Slivers::BITS as usize;
        let mut slopes = [Slope::through(0, 1); _];
        let mut index = 0;
        while index <= axis {
            let Edge { across_quarters, depth_quarters, .. } = self.edges[index];
            assert!(across_quarters % 2 == 0 && depth_quarters % 2 == 0, "a shadow's edge must be in whole half cells");
            slopes[axis - index] = Slope::through(-across_quarters / 2, depth_quarters / 2);
            slopes[axis + index] = Slope::through(across_quarters / 2, depth_quarters / 2);
            index += 1;
        }
        slopes
    }

    /// Every sliver.
    pub const fn all(&self) -> Slivers {
        first_slivers(self.count)
    }

    /// For each cell, the slivers that meet this part of it.
    pub const fn meeting(&self, part: CellPart) -> SliversByCell {
        let mut slivers = [0; CELLS];
        let mut cell = 0;
        while cell < CELLS {
            let [inner, outer] = part.edges_from_viewer(cell);
            if inner.sort_key() < outer.sort_key() {
                let first = self.edges_below(inner.sort_key() + 1).saturating_sub(1);
                let end = self.edges_below(outer.sort_key());
                slivers[cell] = first_slivers(end) & !first_slivers(first) & self.all();
            }
            cell += 1;
        }
        SliversByCell(slivers)
    }
}

/// The `count` slivers nearest the axis.
const fn first_slivers(count: usize) -> Slivers {
    !Slivers::MAX.unbounded_shl(count as u32)
}
