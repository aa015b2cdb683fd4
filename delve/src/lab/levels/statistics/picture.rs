//! A level as an SVG picture. A cell is one unit wide and two tall, as in a terminal. The style sheet gives the colours.

use std::collections::BTreeMap;

use delve_framework::generate::{Layout, Mark, Role};
use delve_framework::grid::{Pos, Rect, Sides, Size};
use delve_lab::levels::{LevelPicture, Shown};
use maud::{Markup, html};

/// The most that is drawn of a level. It bounds the size of the page, and keeps cells large enough to see.
const LARGEST_WINDOW: Size = Size::new(160, 50);

/// The classes of cells, with their symbols and what they mean.
const LEGEND: [(&str, &str, &str); 12] = [
    ("wall", "", "wall"),
    ("floor", "", "floor"),
    ("door", "", "door"),
    ("water", "", "water"),
    ("grass", "", "grass"),
    ("up", "<", "way up"),
    ("down", ">", "way down"),
    ("key", "a", "key"),
    ("lock", "A", "its lock"),
    ("mark", "&", "other mark"),
    ("ground", "", "terrain to walk on"),
    ("barrier", "", "terrain in the way"),
];

/// Cells in a row that look the same.
struct Run<'a> {
    /// From the window's corner.
    start: Pos,
    length: i32,
    shown: Shown<'a>,
}

/// The part of a level that is drawn: all of it, or as much as may be round the way up.
pub fn window(level: &Layout) -> Rect {
    let whole = level.roles.size();
    let size = Size::new(whole.width.min(LARGEST_WINDOW.width), whole.height.min(LARGEST_WINDOW.height));
    let x = (level.up.x - size.width / 2).clamp(0, whole.width - size.width);
    let y = (level.up.y - size.height / 2).clamp(0, whole.height - size.height);
    Rect::new(Pos::new(x, y), size)
}

/// Draws the level's [`window`], with a dot on each of the `dotted` cells.
pub fn svg(level: &Layout, dotted: &[Pos], label: &str) -> Markup {
    let window = window(level);
    let Sides { width, height } = *window.size();
    let runs = runs(level, window);
    let dots = dotted.iter().filter(|&&pos| window.contains(pos)).map(|&pos| pos - window.min);
    let dots: String = dots.map(|Pos { x, y }| format!("M{x}.5 {}h0", 2 * y + 1)).collect();
    html! {
        svg.level role="img" aria-label=(label) viewBox={ "0 0 " (width) " " (2 * height) } {
            @for (class, lines) in layers(&runs) { path class=(class) d=(lines) {} }
            @if !dots.is_empty() { path.cut d=(dots) {} }
            @for run in &runs { (symbols(run).unwrap_or_default()) }
        }
    }
}

pub fn legend() -> Markup {
    html! {
        ul.legend.cells {
            @for (class, symbol, meaning) in LEGEND { li { span class=(class) { (symbol) } (meaning) } }
        }
    }
}

fn runs(level: &Layout, window: Rect) -> Vec<Run<'_>> {
    let picture = LevelPicture::new(level);
    let mut runs = Vec::new();
    for y in window.min.y..=window.max.y {
        let row: Vec<_> = (window.min.x..=window.max.x).map(|x| picture.at(Pos::new(x, y))).collect();
        let mut start = Pos::new(0, y - window.min.y);
        for cells in row.chunk_by(PartialEq::eq) {
            let length = cells.len() as i32;
            runs.push(Run { start, length, shown: cells[0] });
            start.x += length;
        }
    }
    runs
}

/// Path data for each class: a thick line along each run. Each starts from the end of the last, which is shorter.
fn layers(runs: &[Run]) -> impl Iterator<Item = (&'static str, String)> {
    let mut layers = BTreeMap::new();
    for run in runs {
        let Some(class) = class(run.shown) else { continue };
        let (lines, pen) = layers.entry(class).or_insert_with(|| (String::from("M0 1"), Pos::ZERO));
        let step = run.start - *pen;
        *lines += &format!("m{} {}h{}", step.x, 2 * step.y, run.length);
        *pen = run.start + Pos::new(run.length, 0);
    }
    layers.into_iter().map(|(class, (lines, _))| (class, lines))
}

fn class(shown: Shown) -> Option<&'static str> {
    Some(match shown {
        Shown::Nothing => return None,
        Shown::Role(Role::Wall) => "wall",
        Shown::Role(Role::Floor) => "floor",
        Shown::Role(Role::Door) => "door",
        Shown::Role(Role::Water) => "water",
        Shown::Role(Role::Grass) => "grass",
        Shown::Role(Role::StairsUp) => "up",
        Shown::Role(Role::StairsDown) => "down",
        Shown::Terrain(terrain) if terrain.walkable => "ground",
        Shown::Terrain(_) => "barrier",
        Shown::Mark(mark) if mark.kind == Mark::KEY => "key",
        Shown::Mark(mark) if mark.kind == Mark::LOCK => "lock",
        Shown::Mark(_) => "mark",
    })
}

/// The characters on stairs, marks and terrain, which name themselves under the pointer.
fn symbols(run: &Run) -> Option<Markup> {
    let name = match run.shown {
        Shown::Role(Role::StairsUp) => "way up".into(),
        Shown::Role(Role::StairsDown) => "way down".into(),
        Shown::Terrain(terrain) => terrain.name.to_string(),
        Shown::Mark(mark) => format!("{} {}", mark.kind, mark.value),
        Shown::Role(_) | Shown::Nothing => return None,
    };
    let text = run.shown.glyph().symbol.to_string().repeat(run.length as usize);
    Some(html! {
        text class=[class(run.shown)] x=(run.start.x) y={ (2 * run.start.y + 1) ".55" } textLength=(run.length) {
            title { (name) }
            (text)
        }
    })
}
