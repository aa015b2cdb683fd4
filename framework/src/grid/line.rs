use super::Pos;

/// The cells of Bresenham's line, both ends included. A tie between two cells goes to the one nearer `from`.
///
/// ```
/// # use delve_framework::grid::{Pos, line};
/// let cells: Vec<_> = line(Pos::new(0, 0), Pos::new(2, 1)).collect();
/// assert_eq!(cells, [Pos::new(0, 0), Pos::new(1, 0), Pos::new(2, 1)]);
/// ```
#[inline]
pub fn line(from: Pos, to: Pos) -> impl Iterator<Item = Pos> + Clone {
    let dx = (to.x - from.x).abs();
    let dy = (to.y - from.y).abs();
    let long = dx.max(dy);
    let short = dx.min(dy);
    let diagonal = (to - from).signum();
    let straight = if dx >= dy { Pos::new(diagonal.x, 0) } else { Pos::new(0, diagonal.y) };
    let mut next = from;
    // How far the true line is to the side of `next`. A cell is `2 * long` of these units wide.
    let mut error = 0;
    (0..long + 1).map(move |_| {
        let here = next;
        error += 2 * short;
        if error > long {
            error -= 2 * long;
            next += diagonal;
        } else {
            next += straight;
        }
        here
    })
}
