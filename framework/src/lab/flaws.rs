//! A flaw, and the properties that compare several answers with each other.

use super::look::{self, Look};
use super::orientation::Orientation;
use super::sparse_map::MapBuffer;
use super::timed::Timed;
use super::trial::{Method, Trial};
use crate::grid::Pos;
use crate::los::{Property, Range, SightMap};

/// Something wrong with `cell` as viewed from `at`.
pub(super) struct Flaw {
    pub at: Pos,
    pub cell: Pos,
    pub reason: String,
    /// The answers that show it.
    pub answers: Vec<Answer>,
    /// Whether it lies in many cells together, so that an answer about one of them shows little.
    pub is_regional: bool,
}

/// What an algorithm said of one cell. The cells are given as on the trial's map before the turn.
#[derive(Clone, Copy)]
pub(super) struct Answer {
    pub turn: Orientation,
    pub method: Method,
    pub at: Pos,
    pub cell: Pos,
    pub seen: bool,
}

impl Flaw {
    /// The flaw is in the cell of the first answer.
    pub fn new(reason: String, answers: Vec<Answer>) -> Self {
        Self { at: answers[0].at, cell: answers[0].cell, reason, answers, is_regional: false }
    }
}

/// Whether a property is of the shape of a view or a shadow, which takes many answers of `has_los` to tell.
pub(super) fn is_regional(property: Property) -> bool {
    matches!(property, Property::ConnectedView | Property::ConnectedShadows | Property::ExpandingShadows)
}

impl Answer {
    pub fn new(method: Method, at: Pos, cell: Pos, seen: bool) -> Self {
        Self { turn: Orientation::UNTURNED, method, at, cell, seen }
    }
}

/// Looks for a breach of a property in a trial, which comes with its map drawn.
pub(super) fn finder(property: Property, mut vision: Timed) -> impl FnMut(&Trial, &SightMap) -> Option<Flaw> {
    let mut turned_map = MapBuffer::default();
    move |trial, map| {
        let vision = &mut vision;
        let from_one_place = match property {
            Property::Symmetric => return one_way_pair(vision, trial, map),
            Property::Isotropic => return change_on_turning(vision, trial, map, &mut turned_map),
            Property::Consistent => return contradiction(vision, trial, map),
            Property::ExpansiveWalls => look::hidden_room_wall,
            Property::ExpandingShadows => look::narrow_shadow,
            Property::NoBlindCorners => look::blind_corner,
            Property::ConnectedView => look::stray_floor,
            Property::ConnectedShadows => look::stray_shadow,
            Property::NoLeaks => look::leak,
        };
        trial.viewers.iter().find_map(|&at| {
            let mut look = Look::new(vision, trial, map, at);
            let (cell, reason) = from_one_place(&mut look)?;
            let flaw = Flaw::new(reason, vec![Answer::new(trial.method, at, cell, look.sees(cell))]);
            Some(Flaw { is_regional: is_regional(property), ..flaw })
        })
    }
}

/// For each viewer, whether their view has each of these cells.
fn in_views(vision: &mut Timed, map: &SightMap, range: Range, viewers: &[Pos], cells: &[Pos]) -> Vec<Vec<bool>> {
    let in_view = |&at: &Pos| {
        let view = vision.view(map, at, range);
        cells.iter().map(|&cell| view.contains(cell)).collect()
    };
    viewers.iter().map(in_view).collect()
}

/// Each viewer with each cell that `has_los` is asked about.
fn pairs(trial: &Trial) -> impl Iterator<Item = (Pos, Pos)> {
    trial.viewers.iter().flat_map(|&at| trial.asked_cells().map(move |cell| (at, cell)))
}

fn one_way_pair(vision: &mut Timed, trial: &Trial, map: &SightMap) -> Option<Flaw> {
    let (at, cell) = match trial.method {
        Method::View => {
            // On a long map the one viewer's opposite number is its first target.
            let far_end = trial.targets.first().filter(|cell| !map.blocks(**cell) && !trial.viewers.contains(cell));
            let viewers: Vec<_> = trial.viewers.iter().chain(far_end).copied().collect();
            let sees = in_views(vision, map, trial.range, &viewers, &viewers);
            let mut places = (0..sees.len()).flat_map(|a| (0..sees.len()).map(move |b| (a, b)));
            let (a, b) = places.find(|&(a, b)| sees[a][b] && !sees[b][a])?;
            (viewers[a], viewers[b])
        }
        Method::HasLos => pairs(trial).filter(|&(_, cell)| !map.blocks(cell)).find_map(|(a, b)| {
            match (vision.sees(map, a, b, trial.range), vision.sees(map, b, a, trial.range)) {
                (true, false) => Some((a, b)),
                (false, true) => Some((b, a)),
                _ => None,
            }
        })?,
    };
    let answers = vec![Answer::new(trial.method, at, cell, true), Answer::new(trial.method, cell, at, false)];
    Some(Flaw::new(format!("{at} sees {cell}, which does not see it back"), answers))
}

fn change_on_turning(vision: &mut Timed, trial: &Trial, map: &SightMap, buffer: &mut MapBuffer) -> Option<Flaw> {
    let size = map.size();
    let seen_cells = |&at: &Pos| Look::new(vision, trial, map, at).seen_cells();
    let before: Vec<_> = trial.viewers.iter().map(seen_cells).collect();
    for &turn in &Orientation::ALL[1..] {
        let turned = trial.turned(turn);
        let turned_map = buffer.load(&turned.map);
        for (&at, before) in trial.viewers.iter().zip(&before) {
            let expected = before.iter().map(|&pos| turn.pos(size, pos));
            let changed = Look::new(vision, &turned, turned_map, turn.pos(size, at)).first_difference(expected);
            if let Some(cell) = changed.map(|pos| turn.undo(size, pos)) {
                return Some(turning_flaw(Answer::new(trial.method, at, cell, before.contains(&cell)), turn));
            }
        }
    }
    None
}

fn turning_flaw(answer @ Answer { at, cell, seen, .. }: Answer, turn: Orientation) -> Flaw {
    let (here, there) = if seen { ("seen", "hidden") } else { ("hidden", "seen") };
    let reason = format!("{cell} is {here} from {at}, but {there} with the map {}", turn.name);
    Flaw::new(reason, vec![answer, Answer { turn, seen: !seen, ..answer }])
}

fn contradiction(vision: &mut Timed, trial: &Trial, map: &SightMap) -> Option<Flaw> {
    let cells: Vec<_> = trial.asked_cells().collect();
    let in_views = in_views(vision, map, trial.range, &trial.viewers, &cells);
    trial.viewers.iter().zip(in_views).find_map(|(&at, in_view)| {
        let (&cell, seen) =
            cells.iter().zip(in_view).find(|&(&cell, seen)| seen != vision.sees(map, at, cell, trial.range))?;
        let (place, answer) = if seen { ("is", "no") } else { ("is not", "yes") };
        let answers = vec![Answer::new(Method::View, at, cell, seen), Answer::new(Method::HasLos, at, cell, !seen)];
        Some(Flaw::new(format!("{cell} {place} in the view from {at}, but has_los says {answer}"), answers))
    })
}
