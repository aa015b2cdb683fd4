//! A comparison as one picture in plain text, with no keys and no focused pane.

use anyhow::Result;
use delve_framework::display::{Interface, MemoryDisplay};
use delve_framework::grid::Size;

use super::panes::{self, SCENE_SIZE};
use super::state::Comparison;

/// The most that a pane shows round the viewer.
const LARGEST_VIEW: Size = Size::new(65, 41);
/// The most that a pane shows of its own level.
const LARGEST_LEVEL: Size = Size::new(100, 50);

impl Comparison {
    /// The screen size to start with for a [still picture](Self::still_picture): each pane has room for a scene.
    #[must_use]
    pub fn still_screen_size(panes: usize) -> Size {
        panes::screen_for(panes, SCENE_SIZE)
    }

    /// The picture as plain text, large enough for the view where that is within reason.
    ///
    /// # Errors
    ///
    /// If a sight algorithm fails.
    pub fn still_picture(&mut self) -> Result<String> {
        let shown = self.still_map_area().rect().intersection(self.document(0).map().size().rect());
        self.screen_size = panes::screen_for(self.pane_count(), shown.size());
        for view in self.compute_views() {
            view?;
        }
        let display = MemoryDisplay::new(self.screen_size);
        Interface::new(Box::new(display.clone())).draw(|frame| {
            self.paint_panes(frame, None);
            self.paint_heading(frame);
            self.paint_legend(frame);
        })?;
        Ok(format!("{}\n", display.text().trim_end()))
    }

    /// How much of a large map each pane shows.
    fn still_map_area(&self) -> Size {
        if self.shows_levels() {
            return LARGEST_LEVEL;
        }
        let across = 2 * self.range.max_distance() + 1;
        // One more than a scene's width is what two panes have in 80 columns.
        let width = across.clamp(SCENE_SIZE.width + 1, LARGEST_VIEW.width);
        let height = across.clamp(SCENE_SIZE.height, LARGEST_VIEW.height);
        Size::new(width, height)
    }
}
