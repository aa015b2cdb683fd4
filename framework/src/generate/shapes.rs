//! Shapes, as iterators over cells.

use crate::grid::{Pos, Rect, line};

/// The cells of the ellipse that fills a box, in reading order. Orthogonal steps join them all.
///
/// # Panics
/// If a side of the box is past [`Size::LONGEST_SIDE`](crate::grid::Size::LONGEST_SIDE).
pub fn ellipse(bounds: Rect) -> impl Iterator<Item = Pos> + Clone {
    let width = i64::from(bounds.size().width);
    let height = i64::from(bounds.size().height);
    (0..height).flat_map(move |row| {
        // In half cells, so that even and odd sides are alike.
        let rise = 2 * row + 1 - height;
        let chord = (width * width * (height * height - rise * rise) / (height * height)).isqrt();
        let inset = ((width - chord) / 2).min((width - 1) / 2) as i32;
        (bounds.min.x + inset..bounds.max.x + 1 - inset).map(move |x| Pos::new(x, bounds.min.y + row as i32))
    })
}

/// The cells on and inside the outline through `corners`, in reading order. The outline may be concave.
pub fn polygon(corners: &[Pos]) -> impl Iterator<Item = Pos> + Clone + use<> {
    let mut cells = Vec::new();
    let mut crossings = Vec::new();
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let top = from.min(to);
        let bottom = from.max(to);
        cells.extend(line(top, bottom));
        // Each side crosses a row once, its last row excepted, so that a row's crossings pair up round the inside.
        let mut side: Vec<_> = line(top, bottom).filter(|pos| pos.y != bottom.y).collect();
        side.dedup_by_key(|pos| pos.y);
        crossings.append(&mut side);
    }
    crossings.sort_unstable();
    cells.extend(crossings.chunks_exact(2).flat_map(|pair| line(pair[0], pair[1])));
    cells.sort_unstable();
    cells.dedup();
    cells.into_iter()
}

/// Points along the cubic Bézier curve from the first of `controls` to the last, for
/// [`Blueprint::tunnel_through`](super::Blueprint::tunnel_through). The other two pull it their way.
pub fn curve(controls: [Pos; 4]) -> impl Iterator<Item = Pos> + Clone {
    let length: i32 = controls.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
    let steps = i64::from((length / 2).clamp(1, 1000));
    (0..=steps).map(move |done| {
        let left = steps - done;
        // The Bernstein polynomials at `done / steps`, in integers that add up to `whole`.
        let whole = steps.pow(3);
        let weights = [left.pow(3), 3 * left * left * done, 3 * left * done * done, done.pow(3)];
        let blend = |axis: fn(Pos) -> i32| {
            let sum: i64 = controls.iter().zip(weights).map(|(&pos, weight)| i64::from(axis(pos)) * weight).sum();
            (sum + whole / 2).div_euclid(whole) as i32
        };
        Pos::new(blend(|pos| pos.x), blend(|pos| pos.y))
    })
}
