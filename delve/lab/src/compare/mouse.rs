//! The mouse: the left button moves the viewer, and the right one draws. In drawing mode, both draw.

use delve_framework::display::Button;
use delve_framework::grid::{Pos, line};

use super::input::SCROLL_STEP;
use super::state::{Comparison, Stroke};

impl Comparison {
    pub(super) fn turn_wheel(&mut self, notches: i32) {
        self.scroll(Pos::new(0, notches.clamp(-100, 100) * SCROLL_STEP));
    }

    /// A click is a drag that continues no stroke.
    pub(super) fn click(&mut self, at: Pos, button: Button) {
        self.stroke = None;
        self.drag(at, button);
    }

    pub(super) fn drag(&mut self, at: Pos, button: Button) {
        let Some((pane, cell)) = self.cell_under(at) else { return };
        self.focus = pane;
        self.notice = None;
        let is_drawing = self.cursor.is_some();
        if is_drawing {
            self.cursor = Some(cell);
        }
        let stroke = self.stroke.take();
        if button == Button::Left && !is_drawing {
            self.document_mut(pane).move_viewer(cell);
            return;
        }
        match stroke {
            Some(stroke) if stroke.pane == pane => self.continue_stroke(stroke, cell),
            _ => self.begin_stroke(pane, cell),
        }
    }

    /// The pane at a place on the screen, and the cell of its map that is shown there.
    fn cell_under(&self, at: Pos) -> Option<(usize, Pos)> {
        let areas = self.map_areas();
        let pane = areas.iter().position(|area| area.contains(at))?;
        let area = areas[pane];
        let shown = self.document(pane).shown_cells(area.size());
        Some((pane, shown.min + (at - area.min)))
    }

    /// Turns a cell from wall to floor, or from floor to wall. A drag from here does the same to further cells.
    pub(super) fn begin_stroke(&mut self, pane: usize, at: Pos) {
        let document = self.document_mut(pane);
        let wall = !document.sight().blocks(at);
        document.set_wall(at, wall);
        self.stroke = Some(Stroke { pane, last: at, wall });
    }

    fn continue_stroke(&mut self, stroke: Stroke, to: Pos) {
        // A quick drag is reported only at some of the cells that it crosses.
        for pos in line(stroke.last, to) {
            self.document_mut(stroke.pane).set_wall(pos, stroke.wall);
        }
        self.stroke = Some(Stroke { last: to, ..stroke });
    }
}
