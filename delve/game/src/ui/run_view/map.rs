//! The map as the player knows it, and what stands on it.

use delve_framework::display::Glyph;
use delve_framework::grid::Pos;
use delve_framework::world::{DungeonCell, Viewport};

use super::{Overlay, RunView};
use crate::content::{Field, Tile};
use crate::journal::Ink;
use crate::rules::{Actor, Mood};
use crate::ui::Theme;
use crate::ui::canvas::Canvas;
use crate::ui::palette::Shade;

pub fn paint(canvas: &mut Canvas, viewport: Viewport, run_view: &RunView, overlay: &Overlay) {
    let theme = canvas.theme;
    let map = run_view.known.map();
    let depth = run_view.known.depth();
    let terrain = |pos, cell: DungeonCell<Tile, Field>, is_seen| {
        let shade = if is_seen { Shade::lit_by(run_view.light.color(pos)) } else { Shade::Remembered };
        theme.terrain(depth, cell, shade)
    };
    viewport.draw(canvas.frame, map, terrain);

    let ground = |pos| match map.cell(pos) {
        Some(cell) => terrain(pos, cell, map.view.contains(pos)),
        None => theme.glyph(Ink::Text, ' '),
    };
    let sprites = sprites(theme, run_view, overlay);
    for &(pos, glyph) in &sprites {
        viewport.put(canvas.frame, pos, glyph.on(ground(pos).background));
    }
    for (pos, ink) in highlights(run_view, overlay) {
        let top = match sprites.iter().rfind(|&&(at, _)| at == pos) {
            Some(&(_, sprite)) => sprite,
            None => ground(pos),
        };
        viewport.put(canvas.frame, pos, highlighted(theme, ink, top, ground(pos)));
    }
    if let Some(at) = overlay.cursor.and_then(|pos| viewport.to_screen(pos)) {
        canvas.frame.highlight_player(at);
    }
}

/// What is drawn over the ground, from the bottom layer to the top one.
fn sprites(theme: Theme, run_view: &RunView, overlay: &Overlay) -> Vec<(Pos, Glyph)> {
    let known = run_view.known;
    let view = known.map().view;
    let mut sprites = Vec::new();
    for found in known.items() {
        let mut glyph = theme.item(found.item.kind);
        if !view.contains(found.pos) {
            glyph.emphasis.bold = false;
        }
        sprites.push((found.pos, glyph));
    }
    for &(pos, stroke) in &run_view.traces.strokes {
        if view.contains(pos) {
            sprites.push((pos, theme.glyph(Ink::Accent, stroke)));
        }
    }
    for &pos in &overlay.flight {
        sprites.push((pos, theme.glyph(Ink::Accent, '•').bold()));
    }
    for seen in known.monsters() {
        let mut glyph = theme.monster(seen.breed);
        glyph.emphasis.underline = seen.mood == Mood::Asleep;
        sprites.push((seen.pos, glyph));
    }
    sprites.push((known.pos(), theme.hero()));
    sprites
}

/// The cells to pick out: where blows fell, where a missile would land, and the cursor.
fn highlights(run_view: &RunView, overlay: &Overlay) -> Vec<(Pos, Ink)> {
    let mut highlights = Vec::new();
    for &(pos, victim) in &run_view.traces.hits {
        let ink = if victim == Actor::Hero { Ink::Danger } else { Ink::Text };
        highlights.push((pos, ink));
    }
    if let Some(&landing) = overlay.flight.last() {
        highlights.push((landing, Ink::Danger));
    }
    if let Some(cursor) = overlay.cursor {
        highlights.push((cursor, Ink::Accent));
    }
    highlights
}

/// Stairs are already in reverse, so on them a highlight takes that away and underlines instead.
fn highlighted(theme: Theme, ink: Ink, top: Glyph, ground: Glyph) -> Glyph {
    let mut glyph = theme.glyph(ink, top.symbol).bold();
    glyph.emphasis.reverse = !(top == ground && ground.emphasis.reverse);
    glyph.emphasis.underline = !glyph.emphasis.reverse;
    glyph
}
