//! What stands in a level: doors, pillars, pools and grass. None of these tools can cut a level in two,
//! and each leaves alone terrain, marked cells and vaults.

use super::{Blueprint, Role};
use crate::Rng;
use crate::grid::{Pos, Rect};

impl Blueprint {
    /// Hangs a door in `percent` in a hundred of the places where a narrow passage meets a room.
    pub fn add_doors(&mut self, percent: i32, rng: &mut Rng) {
        self.begin("doors");
        for (pos, along) in self.bottlenecks() {
            let is_doorway = self.is_room(pos, along) || self.is_room(pos, -along);
            if is_doorway && !self.is_taken(pos) && !self.has(Rect::around(pos, 2), Role::Door) && rng.percent(percent)
            {
                self.put(pos, Role::Door);
            }
        }
    }

    /// The floor cells between two walls that lead to a wider place, each with the direction of its passage.
    fn bottlenecks(&self) -> Vec<(Pos, Pos)> {
        let rows: Vec<_> = self.roles.rows().collect();
        let mut found = Vec::new();
        let mut marks = vec![false; (self.size().width - 2).max(0) as usize];
        for (y, three_rows) in (1..).zip(rows.windows(3)) {
            // Marking a whole row first, with `&` and `|` instead of branches, compiles to vector code.
            let blocks = three_rows[0].windows(3).zip(three_rows[1].windows(3)).zip(three_rows[2].windows(3));
            for (mark, ((above, row), below)) in marks.iter_mut().zip(blocks) {
                let [north, south, west, east] = [above[1], below[1], row[0], row[2]].map(Role::is_open);
                let is_passage = (north == south) & (west == east) & (north != west);
                let widens = above[0].is_open() | above[2].is_open() | below[0].is_open() | below[2].is_open();
                *mark = (row[1] == Role::Floor) & is_passage & widens;
            }
            for (x, &is_marked) in (1..).zip(&marks) {
                if is_marked {
                    let along = if three_rows[0][x as usize].is_open() { Pos::new(0, 1) } else { Pos::new(1, 0) };
                    found.push((Pos::new(x, y), along));
                }
            }
        }
        found
    }

    /// Whether more is open just ahead of `pos` than at any meeting of passages.
    fn is_room(&self, pos: Pos, ahead: Pos) -> bool {
        let side = ahead.transposed();
        // How many are open of the three cells across the way, so many steps ahead.
        let open_width = |steps| {
            let middle = pos + ahead * steps;
            [middle - side, middle, middle + side].into_iter().filter(|&cell| self.is_open(cell)).count()
        };
        let first = open_width(1);
        let second = open_width(2);
        first >= 2 && second >= 2 && first + second + open_width(3) >= 6
    }

    /// Raises a pillar on each of `cells` that has plain floor all round it.
    pub fn add_pillars(&mut self, cells: impl IntoIterator<Item = Pos>) {
        self.begin("pillars");
        for pos in cells {
            if self.is_free_floor(Rect::around(pos, 1)) {
                self.put(pos, Role::Wall);
            }
        }
    }

    /// Spreads water or grass over up to `area` cells of floor, outward from `centre`. It stops at walls and doors.
    pub fn add_patch(&mut self, centre: Pos, area: usize, role: Role, rng: &mut Rng) {
        self.begin(match role {
            Role::Water => "water",
            Role::Grass => "grass",
            _ => "patch",
        });
        let size = self.size();
        let Some(centre) = size.index(centre) else { return };
        let is_bare = self.is_bare();
        let mut remaining = area;
        let mut frontier = Vec::with_capacity(64);
        frontier.push(centre);
        while remaining > 0 && !frontier.is_empty() {
            // The earlier of two picks tends to be an older cell, so hollows fill before the patch reaches out further.
            let pick = rng.below(frontier.len() as u32).min(rng.below(frontier.len() as u32));
            let at = frontier.swap_remove(pick as usize);
            if self.roles.values()[at] == Role::Floor && (is_bare || !self.is_taken(size.pos(at))) {
                let [north, east, south, west] = self.beside(at);
                let cells = self.roles.values_mut();
                cells[at] = role;
                remaining -= 1;
                // Cells are taller than wide on a screen, so east and west count twice.
                let sides = [east, west, south, north, east, west];
                // Each is written, and kept only if it is floor: no processor could predict that branch.
                let mut length = frontier.len();
                frontier.extend(sides);
                for side in sides {
                    frontier[length] = side;
                    length += usize::from(cells[side] == Role::Floor);
                }
                frontier.truncate(length);
            }
        }
    }
}
