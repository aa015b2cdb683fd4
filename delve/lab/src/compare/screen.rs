//! The traits through which a host paints a comparison, gives it input and reloads its plugins.

use anyhow::Result;
use delve_framework::display::{Frame, Input, Response, Screen};
use delve_framework::plugin::Registry;

use super::state::{Comparison, Dialog};
use crate::plugins::Reloadable;

impl Screen for Comparison {
    fn paint(&mut self, frame: &mut Frame) {
        self.screen_size = frame.size();
        self.paint_live(frame);
    }

    fn handle(&mut self, input: Input) -> Response {
        match input {
            Input::End => return Response::Close,
            Input::Timeout => return Response::Unchanged,
            Input::Resize => {}
            Input::Key(key) => match self.press(key) {
                Ok(Response::Close) => return Response::Close,
                Ok(_) => {}
                Err(error) => self.notice = Some(format!("{error:#}")),
            },
            Input::Click(..) if matches!(self.dialog, Some(Dialog::Help)) => self.dialog = None,
            Input::Click(..) | Input::Drag(..) | Input::Scroll(_) if self.dialog.is_some() => {}
            Input::Click(at, button) => self.click(at, button),
            Input::Drag(at, button) => self.drag(at, button),
            Input::Scroll(notches) => self.turn_wheel(notches),
        }
        self.keep_cursor_on_map();
        Response::Repaint
    }

    fn take_announcements(&mut self) -> Vec<String> {
        let message = self.message();
        if message == self.announced {
            return Vec::new();
        }
        self.announced = message.clone();
        match message {
            Some(message) => vec![message],
            None => Vec::new(),
        }
    }
}

impl Reloadable for Comparison {
    fn reload(&mut self, registry: Registry) -> Result<()> {
        self.change_registry(registry)?;
        self.keep_cursor_on_map();
        Ok(())
    }

    /// It stays until the next key.
    fn show_notice(&mut self, notice: String) {
        self.notice = Some(notice);
    }
}
