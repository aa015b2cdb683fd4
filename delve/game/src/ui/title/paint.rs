//! How the title screen looks.

use delve_framework::plugin::Registry;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Row, Title};
use crate::journal::Ink;
use crate::ui::Command;
use crate::ui::canvas::Canvas;
use crate::ui::text::wrap;
use crate::ui::theme::{Theme, hex};

const LOGO: [(&str, u32); 3] = [
    ("█▀▀▄  █▀▀▀  █     █   █  █▀▀▀", 0xffe090),
    ("█  █  █▀▀   █     ▀▄ ▄▀  █▀▀ ", 0xffb050),
    ("▀▀▀   ▀▀▀▀  ▀▀▀▀    ▀    ▀▀▀▀", 0xe07038),
];
const MENU_WIDTH: u16 = 29;
/// Where the motto and the preview begin, to the right of the menu.
const RIGHT_COLUMN: u16 = MENU_WIDTH + 3;
/// In a larger window the screen keeps to this size, in the middle.
const GREATEST_WIDTH: u16 = 114;
const GREATEST_HEIGHT: u16 = 30;

impl Title {
    pub fn paint(&mut self, canvas: &mut Canvas, registry: &Registry) {
        let area = used_area(canvas.frame.area());
        // A window with rows to spare has one above the logo, one below it, and one below the preview.
        let margin = if area.height > 20 { 1 } else { 0 };
        paint_logo(canvas, Rect { y: area.y + margin, height: 3, ..area });
        if let Some(page) = &mut self.page {
            return page.paint(canvas);
        }
        let top = area.y + 3 + 2 * margin;
        let hints_row = area.bottom() - 1;

        let about = match &self.complaint {
            Some(complaint) => canvas.theme.span(Ink::Warning, complaint),
            None => canvas.theme.span(Ink::Text, self.about()),
        };
        let about = wrap([about], area.width);
        // The menu keeps its eight rows, however much there is to say.
        let about_height = (about.len() as u16).clamp(2, hints_row - top - 8);
        let about_top = hints_row - about_height;
        canvas.rows(Rect { y: about_top, height: about_height, ..area }, &about);

        let height = about_top - top;
        self.paint_menu(canvas, Rect::new(area.x, top, MENU_WIDTH, height));
        let preview = Rect::new(area.x + RIGHT_COLUMN, top, area.width - RIGHT_COLUMN, height - margin);
        let chosen = self.chosen();
        self.preview.paint(canvas, preview, registry, chosen);

        let help = canvas.keys.name(Command::Help);
        let hints =
            [("Enter", "play"), ("↑↓", "choose"), ("←→", "change"), (&help, "keys"), ("Space", "another preview")];
        canvas.rows(Rect { y: hints_row, height: 1, ..area }, &wrap(canvas.theme.hints(&hints), area.width));
    }

    fn paint_menu(&mut self, canvas: &mut Canvas, area: Rect) {
        let has_room_for_gaps = area.height >= 12;
        let mut y = area.y;
        self.row_areas.clear();
        for &row in self.rows() {
            if has_room_for_gaps && matches!(row, Row::Continue | Row::New | Row::Scores) {
                y += 1;
            }
            let place = Rect { y, height: 1, ..area };
            canvas.rows(place, &[self.line(canvas.theme, row)]);
            self.row_areas.push((row, place));
            y += 1;
        }
    }

    fn line(&self, theme: Theme, row: Row) -> Line<'static> {
        let is_selected = row == self.selected;
        let text = format!("{} {}", if is_selected { '>' } else { ' ' }, self.label(row));
        let style = if is_selected { theme.style(Ink::Accent).reversed() } else { theme.style(Ink::Text) };
        Span::styled(format!("{text:width$}", width = usize::from(MENU_WIDTH)), style).into()
    }
}

fn used_area(screen: Rect) -> Rect {
    let width = (screen.width - 2).min(GREATEST_WIDTH);
    let height = screen.height.min(GREATEST_HEIGHT);
    Rect::new((screen.width - width) / 2, (screen.height - height) / 2, width, height)
}

fn paint_logo(canvas: &mut Canvas, area: Rect) {
    let theme = canvas.theme;
    let rows = LOGO.map(|(text, color)| {
        let style = theme.style(Ink::Accent);
        Line::styled(text, if theme == Theme::Default { style.fg(hex(color).into()) } else { style })
    });
    canvas.rows(area, &rows);

    let beside = Rect { x: area.x + RIGHT_COLUMN, width: area.width - RIGHT_COLUMN, ..area };
    let mut motto = wrap([theme.span(Ink::Text, "Delve: twelve floors down.")], beside.width);
    if beside.width >= 26 {
        motto.extend(wrap([theme.span(Ink::Faint, "What you see on the way is up to you.")], beside.width));
    }
    canvas.rows(beside, &motto);
}
