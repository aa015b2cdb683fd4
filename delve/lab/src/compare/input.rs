//! Carrying out the command of a key.

use anyhow::{Context, Result};
use delve_framework::display::{Key, Response};
use delve_framework::grid::{Direction, Pos};
use delve_framework::los::{Cone, Radius, Shape};

use super::document::Document;
use super::keys::{self, Command};
use super::state::{Comparison, Dialog};
use crate::host::free_file_name;

/// How many cells a scrolling key or a notch of the wheel moves.
pub const SCROLL_STEP: i32 = 4;
/// The radius to come back to from unlimited.
const USUAL_RADIUS: Radius = Radius::Cells(8);

impl Comparison {
    /// An error is a notice for the user.
    pub(super) fn press(&mut self, key: Key) -> Result<Response> {
        self.notice = None;
        if let Some(dialog) = self.dialog.take() {
            self.dialog = self.answer(dialog, key)?;
            return Ok(Response::Repaint);
        }
        self.stroke = None;
        let command = keys::command(key, self.cursor).context("that key does nothing here; ? lists the keys")?;
        self.execute(command)
    }

    fn execute(&mut self, command: Command) -> Result<Response> {
        match command {
            Command::MoveViewer(direction) => self.step_viewer(direction),
            Command::Scroll(direction) => self.scroll(direction.offset() * SCROLL_STEP),
            Command::NextMap if self.shows_levels() => self.change_seed(1)?,
            Command::NextMap => {
                self.documents.select_next(|spec| Document::generate(&self.registry, spec, self.level_settings, None));
            }
            Command::PreviousMap if self.shows_levels() => self.change_seed(-1)?,
            Command::PreviousMap => self.documents.select_previous(),
            Command::NextPane => self.focus = (self.focus + 1) % self.pane_count(),
            Command::CycleAlgorithm(step) => self.cycle_algorithm(step)?,
            Command::AskSpec => self.dialog = Some(Dialog::Spec(String::new())),
            Command::AddPane => {
                self.add_pane()?;
                self.fit_levels_to_panes()?;
            }
            Command::ClosePane => {
                self.close_pane()?;
                self.fit_levels_to_panes()?;
            }
            Command::ChangeRadius(change) => self.range.radius = changed_radius(self.range.radius, change),
            Command::ToggleUnlimited if self.range.radius == Radius::Unlimited => self.range.radius = USUAL_RADIUS,
            Command::ToggleUnlimited => self.range.radius = Radius::Unlimited,
            Command::NextShape => self.range.shape = Shape::ALL[(self.range.shape as usize + 1) % Shape::ALL.len()],
            Command::NextCone => self.range.cone = next_cone(self.range.cone),
            Command::ToggleOneWay => self.one_way = !self.one_way,
            Command::SwitchMode => self.switch_mode()?,
            Command::ChangeSeed(change) => self.change_seed(change)?,
            Command::StartDrawing => self.cursor = Some(self.document(self.focus).viewer()),
            Command::MoveCursor(to) => {
                self.cursor = Some(to);
                self.document_mut(self.focus).scroll_to(to);
            }
            Command::ToggleWall(at) => self.begin_stroke(self.focus, at),
            Command::PlaceViewer(at) => self.document_mut(self.focus).move_viewer(at),
            Command::StopDrawing => self.cursor = None,
            Command::AskFileName => {
                let name = free_file_name(&self.document(self.focus).name, &*self.host);
                self.dialog = Some(Dialog::SaveAs(name));
            }
            Command::Help => self.dialog = Some(Dialog::Help),
            Command::Quit => return Ok(Response::Close),
        }
        Ok(Response::Repaint)
    }

    fn step_viewer(&mut self, direction: Direction) {
        if let Some(cone) = &mut self.range.cone {
            cone.facing = direction.offset();
        }
        for document in self.shown_documents() {
            document.step_viewer(direction);
        }
    }

    pub(super) fn scroll(&mut self, offset: Pos) {
        let Some(&area) = self.map_areas().first() else { return };
        for document in self.shown_documents() {
            document.scroll_by(offset, area.size());
        }
    }

    /// The cursor may have stepped over the edge, or its map may have been changed for a smaller one.
    pub(super) fn keep_cursor_on_map(&mut self) {
        if let Some(cursor) = self.cursor {
            self.cursor = Some(self.document(self.focus).map().size().rect().clamp(cursor));
        }
    }
}

fn changed_radius(radius: Radius, change: i16) -> Radius {
    match radius {
        Radius::Cells(cells) => Radius::Cells(cells.saturating_add_signed(change)),
        Radius::Unlimited if change < 0 => USUAL_RADIUS,
        Radius::Unlimited => Radius::Unlimited,
    }
}

/// No cone, then 90°, then 180°, then none again.
fn next_cone(cone: Option<Cone>) -> Option<Cone> {
    match cone {
        None => Some(Cone { facing: Direction::East.offset(), degrees: 90 }),
        Some(cone) if cone.degrees < 180 => Some(Cone { degrees: 180, ..cone }),
        Some(_) => None,
    }
}
