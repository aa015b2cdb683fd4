//! The outlines of rooms.

use delve_framework::generate::ellipse;
use delve_framework::prelude::*;

/// A room's floor, as boxes that overlap or touch. The first is the main one.
pub struct Outline {
    boxes: Vec<Rect>,
}

impl From<Rect> for Outline {
    fn from(rect: Rect) -> Self {
        Self { boxes: vec![rect] }
    }
}

impl Outline {
    pub fn random(rng: &mut Rng) -> Self {
        let boxes = match rng.below(5) {
            0 => hall(rng),
            1 => cross(rng),
            2 => l_or_t(rng),
            3 => round(rng),
            _ => cavern(rng),
        };
        Self { boxes }
    }

    /// A small room, for where nothing else fits.
    pub fn closet(rng: &mut Rng) -> Self {
        Size::new(rng.range(4..=7), rng.range(2..=3)).rect().into()
    }

    pub fn boxes(&self) -> impl Iterator<Item = Rect> {
        self.boxes.iter().copied()
    }

    /// The box whose middle is the middle of the room.
    pub fn main_box(&self) -> Rect {
        self.boxes[0]
    }

    /// One of the cells that lie farthest in the direction of `outward`.
    pub fn outermost(&self, outward: Pos, rng: &mut Rng) -> Pos {
        let reach = |pos: Pos| pos.x * outward.x + pos.y * outward.y;
        let part = self.boxes().max_by_key(|part| reach(part.min).max(reach(part.max))).unwrap_or(self.main_box());
        // Any cell of that box, pushed against its outer side.
        part.clamp(rng.pos_in(part) + outward * Size::MAX_SIDE)
    }

    /// The room, moved so that a step of `inward` onto `entry` is the first into it.
    pub fn entered_at(mut self, entry: Pos, inward: Pos, rng: &mut Rng) -> Self {
        let offset = entry - self.outermost(-inward, rng);
        for part in &mut self.boxes {
            *part = Rect { min: part.min + offset, max: part.max + offset };
        }
        self
    }
}

fn hall(rng: &mut Rng) -> Vec<Rect> {
    vec![about(Pos::ZERO, rng.range(3..=6), rng.range(1..=3))]
}

fn cross(rng: &mut Rng) -> Vec<Rect> {
    let across = rng.range(1..=3);
    let down = rng.range(2..=3);
    let arms = about(Pos::ZERO, across + rng.range(2..=4), 1);
    vec![arms, about(Pos::ZERO, across, down)]
}

fn l_or_t(rng: &mut Rng) -> Vec<Rect> {
    let body = about(Pos::ZERO, rng.range(4..=6), 1);
    let foot_x = rng.range(-1..=1) * (body.max.x - 2);
    let foot_y = if rng.one_in(2) { 1 } else { -1 };
    vec![body, about(Pos::new(foot_x, foot_y), 2, 2)]
}

fn round(rng: &mut Rng) -> Vec<Rect> {
    let radius = rng.range(2..=3);
    ellipse_rows(about(Pos::ZERO, 2 * radius, radius))
}

fn cavern(rng: &mut Rng) -> Vec<Rect> {
    let core = about(Pos::ZERO, rng.range(2..=4), 1);
    let mut boxes = vec![core];
    for _ in 0..3 {
        let lobe = about(rng.pos_in(core), rng.range(2..=4), rng.range(1..=2));
        boxes.extend(ellipse_rows(lobe));
    }
    boxes
}

/// The box that reaches so many cells each way from `centre`.
fn about(centre: Pos, across: i32, down: i32) -> Rect {
    Rect::spanning(centre - Pos::new(across, down), centre + Pos::new(across, down))
}

/// An ellipse as one box for each row, the middle one first.
fn ellipse_rows(bounds: Rect) -> Vec<Rect> {
    let mut rows: Vec<Rect> = Vec::with_capacity(bounds.size().height as usize);
    // `for_each` runs this nested iterator as nested loops, which a `for` would not.
    ellipse(bounds).for_each(|pos| match rows.last_mut() {
        Some(row) if row.max.y == pos.y => row.max = pos,
        _ => rows.push(Rect::around(pos, 0)),
    });
    rows.swap(0, bounds.size().height as usize / 2);
    rows
}
