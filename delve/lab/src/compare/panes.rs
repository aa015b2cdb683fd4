//! Where the panes go. A line of heading is above them; the legend and the keys are below.

use delve_framework::generate::Blueprint;
use delve_framework::grid::{Pos, Rect, Size};

/// The rows of the screen that are not panes.
const OTHER_ROWS: i32 = 3;
/// What a pane needs besides its map: a border, and a row of counts.
const TRIM: Size = Size::new(2, 3);
/// The size of a built-in scene.
pub const SCENE_SIZE: Size = Size::new(37, 17);
pub const SMALLEST_SCREEN: Size = Size::new(40, 12);

/// The screen cells in which each of `count` panes shows its map: in two columns, unless a single row of panes shows
/// more of a map of size `map`. There are none on a screen that is too small.
pub fn map_areas(screen: Size, count: usize, map: Size) -> Vec<Rect> {
    if screen.width < SMALLEST_SCREEN.width || screen.height < SMALLEST_SCREEN.height {
        return Vec::new();
    }
    // Room beyond the size of a scene does not count, so a large map is laid out as a scene is.
    let wanted = map.rect().intersection(SCENE_SIZE.rect());
    let cells_shown =
        |columns| without_trim(pane_size(screen, count, columns)).rect().intersection(wanted).size().area();
    let columns = if cells_shown(count) > cells_shown(2) { count } else { 2 };

    let pane = pane_size(screen, count, columns);
    let map_area = |index: usize| {
        let column = (index % columns) as i32;
        let row = (index / columns) as i32;
        // Inside the pane's border, and below the heading.
        let corner = Pos::new(column * pane.width + 1, row * pane.height + 2);
        Rect::new(corner, without_trim(pane))
    };
    (0..count).map(map_area).collect()
}

fn pane_size(screen: Size, count: usize, columns: usize) -> Size {
    let rows = count.div_ceil(columns);
    Size::new(screen.width / columns as i32, (screen.height - OTHER_ROWS) / rows as i32)
}

fn without_trim(pane: Size) -> Size {
    Size::new(pane.width - TRIM.width, pane.height - TRIM.height)
}

/// The size at which each of `count` levels fills its pane, but no less than every generator can make.
pub fn level_size(screen: Size, count: usize) -> Size {
    let area = map_areas(screen, count, SCENE_SIZE).first().map_or(SCENE_SIZE, |area| area.size());
    Size::new(area.width.max(Blueprint::SMALLEST.width), area.height.max(Blueprint::SMALLEST.height))
}

/// The screen on which each of `count` panes shows this much of its map.
pub fn screen_for(count: usize, shown: Size) -> Size {
    let width = 2 * (shown.width + TRIM.width);
    let height = count.div_ceil(2) as i32 * (shown.height + TRIM.height) + OTHER_ROWS;
    Size::new(width.max(80), height.max(SMALLEST_SCREEN.height))
}
