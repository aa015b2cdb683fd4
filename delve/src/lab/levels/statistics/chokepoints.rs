//! The places that have no way round.
//!
//! A cut cell is one that, if it were wall, would part the level. Only those count here that would part at least
//! [`LEAST_CUT_OFF`] cells from the largest piece, so a niche has none. They are `x` in this level, which has two
//! chokepoints: a corridor with its mouths, and a gap.
//!
//! ```text
//! ....####...###
//! ...xxxxxx..###
//! ....####..x...
//! #.########....
//! #.########....
//! ```
//!
//! One depth-first search finds them, after Hopcroft and Tarjan. Cells are numbered as they are reached. If nothing
//! below a child of a cell is beside a cell with a lower number than that cell's, the cell alone holds that part on.

use delve_framework::grid::Pos;

use super::floor_plan::FloorPlan;

/// As many cells as a small room has.
pub const LEAST_CUT_OFF: u32 = 9;

/// A cell on the search's path.
#[derive(Clone, Copy)]
struct Visit {
    cell: u32,
    sides_tried: u32,
    /// The lowest number beside the cell, or beside any below it.
    lowest: u32,
    /// The cells of the parts that it alone holds on, in all and in the largest.
    held: u32,
    largest_part: u32,
}

/// A cell, while cut cells are gathered into chokepoints.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cut {
    No,
    /// It has just two exits.
    Corridor,
    /// A mouth, a fork or a gap.
    Wide,
}

/// The cut cells, in no set order.
pub fn cut_cells(plan: &FloorPlan) -> Vec<Pos> {
    cut_indices(plan).into_iter().map(|cell| plan.size().pos(cell)).collect()
}

fn cut_indices(plan: &FloorPlan) -> Vec<usize> {
    const UNREACHED: u32 = 0;
    // Higher than any number, so that a wall never lowers a `lowest`.
    const WALL: u32 = u32::MAX;
    let visit = |cell: usize, lowest| Visit { cell: cell as u32, sides_tried: 0, lowest, held: 0, largest_part: 0 };
    let mut numbers: Vec<_> = plan.is_open.values().iter().map(|&open| if open { UNREACHED } else { WALL }).collect();
    let others = plan.open_cells.len() as u32 - 1;
    let mut reached = 1;
    let mut here = visit(plan.open_cells[0], reached);
    numbers[plan.open_cells[0]] = reached;
    let mut path = Vec::with_capacity(plan.open_cells.len());
    let mut cuts = Vec::new();
    loop {
        let cell = here.cell as usize;
        if let Some(&side) = plan.sides(cell).get(here.sides_tried as usize) {
            here.sides_tried += 1;
            if numbers[side] == UNREACHED {
                reached += 1;
                numbers[side] = reached;
                path.push(here);
                here = visit(side, reached);
            } else {
                here.lowest = here.lowest.min(numbers[side]);
            }
            continue;
        }

        let largest_piece = here.largest_part.max(others - here.held);
        if others - largest_piece >= LEAST_CUT_OFF {
            cuts.push(cell);
        }
        let Some(mut parent) = path.pop() else { return cuts };
        if here.lowest >= numbers[parent.cell as usize] {
            let part = reached - numbers[cell] + 1;
            parent.held += part;
            parent.largest_part = parent.largest_part.max(part);
        }
        parent.lowest = parent.lowest.min(here.lowest);
        here = parent;
    }
}

/// Each corridor of cut cells counts once, up to a mouth or a fork. So does each group of other cut cells that is
/// beside no such corridor.
pub fn count(plan: &FloorPlan) -> usize {
    let cells = cut_indices(plan);
    let mut cuts = vec![Cut::No; plan.size().area()];
    for &cell in &cells {
        cuts[cell] = if plan.exits(cell) == 2 { Cut::Corridor } else { Cut::Wide };
    }
    let mut is_grouped = vec![false; cuts.len()];
    let mut pending = Vec::new();
    let mut count = 0;
    for &first in &cells {
        if is_grouped[first] {
            continue;
        }
        is_grouped[first] = true;
        pending.push(first);
        let mut ends_a_corridor = false;
        while let Some(cell) = pending.pop() {
            for side in plan.sides(cell) {
                if cuts[side] != cuts[first] {
                    ends_a_corridor |= cuts[side] == Cut::Corridor;
                } else if !is_grouped[side] {
                    is_grouped[side] = true;
                    pending.push(side);
                }
            }
        }
        count += usize::from(!ends_a_corridor);
    }
    count
}
