//! Where the panes go. A line of heading is above them; the legend and the keys are below.

use delve_framework::grid::{Pos, Rect, Sides, Size};

/// The rows of the screen that are not panes.
pub const OTHER_ROWS: i32 = 3;
/// What a pane needs besides its map: a frame, and a row of figures.
pub const TRIM: Size = Size::new(2, 3);
/// The map area that shows all of a built-in scene.
pub const ROOMY: Size = Size::new(37, 17);
pub const SMALLEST_SCREEN: Size = Size::new(40, 12);

/// The screen cells in which each of `count` panes shows its map: in two columns, unless a single row of panes shows
/// more of a map of size `map`. There are none on a screen that is too small.
pub fn panes(screen: Size, count: usize, map: Size) -> Vec<Rect> {
    if screen.width < SMALLEST_SCREEN.width || screen.height < SMALLEST_SCREEN.height {
        return Vec::new();
    }
    let outer = |columns: usize| {
        Size::new(screen.width / columns as i32, (screen.height - OTHER_ROWS) / count.div_ceil(columns) as i32)
    };
    let inner = |columns| Size::new(outer(columns).width - TRIM.width, outer(columns).height - TRIM.height);
    let shown = |columns| inner(columns).rect().intersection(map.rect()).intersection(ROOMY.rect()).size().area();
    let columns = if shown(count) > shown(2) { count } else { 2 };
    let Sides { width, height } = *outer(columns);
    let corner = |pane: usize| Pos::new((pane % columns) as i32 * width + 1, (pane / columns) as i32 * height + 2);
    (0..count).map(|pane| Rect::new(corner(pane), inner(columns))).collect()
}

/// The screen on which each of `count` panes shows this much of its map.
pub fn screen_for(count: usize, shown: Size) -> Size {
    let rows = count.div_ceil(2) as i32 * (shown.height + TRIM.height) + OTHER_ROWS;
    Size::new((2 * (shown.width + TRIM.width)).max(80), rows.max(SMALLEST_SCREEN.height))
}
