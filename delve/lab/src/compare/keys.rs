//! What each key does, and the words for it.

use delve_framework::display::Key;
use delve_framework::grid::{Direction, Pos};

#[derive(Clone, Copy)]
pub enum Command {
    MoveViewer(Direction),
    Scroll(Direction),
    NextMap,
    PreviousMap,
    NextPane,
    /// By this many places in the list of algorithms.
    CycleAlgorithm(isize),
    AskSpec,
    AddPane,
    ClosePane,
    ChangeRadius(i16),
    ToggleUnlimited,
    NextShape,
    NextCone,
    ToggleOneWay,
    SwitchMode,
    ChangeSeed(i64),
    StartDrawing,
    MoveCursor(Pos),
    ToggleWall(Pos),
    PlaceViewer(Pos),
    StopDrawing,
    AskFileName,
    Help,
    Quit,
}

/// While drawing there is a `cursor`, and some keys act on that instead.
pub fn command(key: Key, cursor: Option<Pos>) -> Option<Command> {
    use Command::*;
    let command = match (key, cursor) {
        (Key::Char(' '), Some(cursor)) => ToggleWall(cursor),
        (Key::Enter, Some(cursor)) => PlaceViewer(cursor),
        (Key::Escape | Key::Char('e'), Some(_)) => StopDrawing,
        (Key::Char(' '), None) => NextMap,
        (Key::Enter, None) => AskSpec,
        (Key::Char('e'), None) => StartDrawing,
        (Key::Backspace, _) => PreviousMap,
        (Key::Tab, _) => NextPane,
        (Key::Char('a'), _) => CycleAlgorithm(1),
        (Key::Char('A'), _) => CycleAlgorithm(-1),
        (Key::Char('p'), _) => AddPane,
        (Key::Char('P'), _) => ClosePane,
        (Key::Char('+' | '='), _) => ChangeRadius(1),
        (Key::Char('-'), _) => ChangeRadius(-1),
        (Key::Char('r'), _) => ToggleUnlimited,
        (Key::Char('c'), _) => NextShape,
        (Key::Char('v'), _) => NextCone,
        (Key::Char('o'), _) => ToggleOneWay,
        (Key::Char('g'), _) => SwitchMode,
        (Key::Char('>'), _) => ChangeSeed(1),
        (Key::Char('<'), _) => ChangeSeed(-1),
        (Key::Char('s'), _) => AskFileName,
        (Key::Char('?'), _) => Help,
        (Key::Char('q' | 'Q'), _) => Quit,
        (Key::ShiftArrow(direction), _) => Scroll(direction),
        (Key::Char(capital @ 'A'..='Z'), _) => Scroll(Key::Char(capital.to_ascii_lowercase()).direction()?),
        (_, Some(cursor)) => MoveCursor(cursor + key.direction()?),
        (_, None) => MoveViewer(key.direction()?),
    };
    Some(command)
}

/// Keys, and what they do.
pub type Hints = &'static [(&'static str, &'static str)];

/// The bars are cut to the width of the screen, so the keys that matter most come first.
pub const SIGHT_BAR: Hints = &[
    ("?", "keys"),
    ("q", "quit"),
    ("Space", "scene"),
    ("Tab", "pane"),
    ("a", "algorithm"),
    ("e", "draw"),
    ("o", "one-way"),
    ("g", "levels"),
    ("+ -", "radius"),
    ("c", "shape"),
    ("s", "save"),
];
pub const LEVELS_BAR: Hints = &[
    ("?", "keys"),
    ("q", "quit"),
    ("Space", "next seed"),
    ("Tab", "pane"),
    ("a", "generator"),
    ("g", "back to sight"),
    ("s", "save"),
];
pub const DRAWING_BAR: Hints =
    &[("Arrows", "cursor"), ("Space", "wall on/off"), ("Enter", "viewer here"), ("s", "save"), ("Esc", "done")];

pub const HELP: Hints = &[
    ("arrows hjklyubn", "Move the viewer; or click, or drag"),
    ("Shift + those", "Scroll a large map; or turn the wheel"),
    ("Space Backspace", "Next and previous scene"),
    ("e", "Draw and erase walls; or drag with the right button"),
    ("s", "Save the map as text"),
    ("Tab", "Choose a pane"),
    ("a A", "Next and previous algorithm in that pane"),
    ("Enter", "Type its SPEC, such as permissive:level=4"),
    ("p P", "Add a pane; close that pane"),
    ("+ - r", "Larger, smaller and unlimited radius"),
    ("c", "Circle, square or diamond"),
    ("v", "A cone, which turns as the viewer moves"),
    ("o", "One-way sight: who sees me that I cannot see"),
    ("g", "Swap roles: one LOS, and a generator in each pane"),
    ("> <", "Next and previous seed"),
    ("q", "Quit; unsaved edits are kept in a file"),
];
