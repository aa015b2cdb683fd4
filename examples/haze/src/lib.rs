//! A sight algorithm that weighs thin smoke: the opacity of the cells along a line adds up until it blocks.
//!
//! ```text
//! @ 1 1 1 1 t     with each 1 a third opaque, the third is the last cell seen
//! ```

use delve_framework::prelude::*;

struct Haze {
    /// The sum of opacity at which nothing more is seen.
    limit: u32,
}

impl LosAlgorithm for Haze {
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        let mut sum = 0;
        for cell in line(from, to).filter(|&cell| cell != to) {
            sum += u32::from(sight.opacity(cell));
            if sum >= self.limit {
                return false;
            }
        }
        true
    }
}

export_plugin!(
    Plugin::los("haze", "Adds up the opacity along a line, so that thin smoke shortens sight", |setup| {
        Ok(Haze { limit: setup.int("limit").unsigned_abs() })
    })
    .param(Param::int("limit", "The sum of opacity that hides; a wall has 255", 255, 1..=255))
    .claims([Property::NoLeaks, Property::Isotropic])
);

#[cfg(test)]
mod tests {
    use super::*;

    /// What is seen from the left end of a row in which each digit is that many thirds opaque.
    fn seen(row: &str, limit: u32) -> &str {
        let thirds = |pos: Pos| row.as_bytes()[pos.x as usize].saturating_sub(b'0');
        let map = SightMap::from_opacity(Grid::from_fn(Size::new(row.len() as i32, 1), |pos| thirds(pos) * 85));
        &row[..Vision::new(Haze { limit }).view(&map, Pos::ZERO, Range::UNLIMITED).count()]
    }

    #[test]
    fn smoke_adds_up_until_it_blocks() {
        assert_eq!(seen("..1..1....", 255), "..1..1....");
        assert_eq!(seen("..1..1.1..", 255), "..1..1.1");
        assert_eq!(seen("..1..1....", 100), "..1..1");
        assert_eq!(seen("3.3.......", 255), "3.3");
    }

    #[test]
    fn the_claims_hold() {
        delve_framework::lab::assert_claims(plugins());
    }
}
