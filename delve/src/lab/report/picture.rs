//! A view as an SVG picture, one unit to a cell. The style sheet gives the colours.

use delve_framework::grid::{BitGrid, Pos, Rect, Sides};
use delve_framework::los::SightMap;
use maud::{Markup, html};

pub struct ViewPicture<'a> {
    pub map: &'a SightMap,
    pub viewer: Pos,
    /// The part of the map to show.
    pub window: Rect,
    /// What is seen, from the window's corner.
    pub view: &'a BitGrid,
    /// The cells to point out, from the window's corner.
    pub marked: &'a [Pos],
    /// For those who cannot see the picture.
    pub label: &'a str,
}

impl ViewPicture<'_> {
    /// The picture at `scale` pixels a cell, unless the style sheet says otherwise.
    pub fn svg(&self, scale: i32) -> Markup {
        let Sides { width, height } = *self.window.size();
        let layer = |blocks, seen| {
            self.runs(|pos| self.map.blocks(pos + self.window.min) == blocks && self.view.get(pos) == seen)
        };
        let marks = |seen| -> String {
            let cells = self.marked.iter().filter(|&&pos| self.view.get(pos) == seen);
            cells.map(|Pos { x, y }| format!("M{x}.5 {y}.5h0")).collect()
        };
        let viewer = self.viewer - self.window.min;
        html! {
            svg role="img" aria-label=(self.label) viewBox={ "0 0 " (width) " " (height) }
                width=(width * scale) height=(height * scale) {
                path.lit-floor d=(layer(false, true)) {}
                path.lit-wall d=(layer(true, true)) {}
                path.dark-wall d=(layer(true, false)) {}
                @if scale >= 12 { path.lines d=(self.grid_lines()) {} }
                path.extra d=(marks(true)) {}
                path.missing d=(marks(false)) {}
                circle.viewer cx={ (viewer.x) ".5" } cy={ (viewer.y) ".5" } r=".38" {}
            }
        }
    }

    /// Path data that covers the cells for which `inside` is true, one box for each run in a row.
    fn runs(&self, inside: impl Fn(Pos) -> bool) -> String {
        let Sides { width, height } = *self.window.size();
        let mut path = String::new();
        for y in 0..height {
            let row: Vec<bool> = (0..width).map(|x| inside(Pos::new(x, y))).collect();
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                let length = run.len();
                if run[0] {
                    path += &format!("M{x} {y}h{length}v1h-{length}z");
                }
                x += length;
            }
        }
        path
    }

    fn grid_lines(&self) -> String {
        let Sides { width, height } = *self.window.size();
        let vertical = (1..width).map(|x| format!("M{x} 0v{height}"));
        let horizontal = (1..height).map(|y| format!("M0 {y}h{width}"));
        vertical.chain(horizontal).collect()
    }
}
