//! Choosing, among equally cheap paths, one that looks straight. This is called string pulling.
//!
//! A stretch of a path that takes no more steps than it would on an empty map can be redrawn as a line, with as many
//! steps. The line *fits* if all its steps are allowed and cost no more. With four-way moves:
//!
//! ```text
//!   found          forward        backward
//!   @..#.....      @..#.....      @*.#.....
//!   *..#.....      **.#.....      .*.#.....
//!   *..#.....      .*.#.....      .B*#.....
//!   *........      .**......      ..*****..
//!   ********>      ..F*****>      ......**>
//! ```
//!
//! The line from `@` to `>` does not fit. The forward pass draws a long one that does, to `F`, and goes on from there.
//! Such a line ends on the old path and not at the corner, so a second pass does the same from the other end, to `B`.

use super::dither::dither;
use super::graph::Graph;
use super::movement::{Movement, Units};
use super::{Moves, PathMap, WalkMap};
use crate::grid::Pos;

/// Redraws a cheapest path, given from its start to its end. Its ends and its cost stay as they are.
pub(super) fn straighten(graph: &Graph<impl PathMap>, movement: Movement, cells: &mut [Pos]) {
    let fits = |stretch: &[Pos]| line_fits(graph, movement, stretch);
    if fits(cells) {
        draw_line(movement.moves, cells);
        return;
    }
    let last = cells.len() - 1;

    let mut start = 0;
    while start < last {
        let straight = straight_steps(cells[start..].iter());
        let steps = longest(straight, last - start, |steps| fits(&cells[start..=start + steps]));
        if steps > straight {
            draw_line(movement.moves, &mut cells[start..=start + steps]);
        }
        start += steps;
    }

    let mut end = last;
    while end > 0 {
        let straight = straight_steps(cells[..=end].iter().rev());
        let steps = longest(straight, end, |steps| fits(&cells[end - steps..=end]));
        if steps > straight {
            draw_line(movement.moves, &mut cells[end - steps..=end]);
        }
        end -= steps;
    }
}

/// How many steps a path takes before it first turns.
fn straight_steps<'a>(cells: impl Iterator<Item = &'a Pos> + Clone) -> usize {
    let mut steps = cells.clone().zip(cells.skip(1)).map(|(&from, &to)| to - from);
    let Some(first) = steps.next() else { return 0 };
    1 + steps.take_while(|&step| step == first).count()
}

/// Looks for the most steps for which `fits` is true. It is true for `known`, and `most` is all that are left.
///
/// The number is doubled until it fails, and then bisected. That can miss a longer line, and leave a bend in the path.
fn longest(known: usize, most: usize, fits: impl Fn(usize) -> bool) -> usize {
    let mut good = known;
    let mut bad = most + 1;
    while good + 1 < bad {
        let steps = if bad > most { most.min(2 * good) } else { good.midpoint(bad) };
        if fits(steps) {
            good = steps;
        } else {
            bad = steps;
        }
    }
    good
}

/// Whether the line between the ends of `stretch` could take its place.
fn line_fits(graph: &Graph<impl PathMap>, movement: Movement, stretch: &[Pos]) -> bool {
    let steps = stretch.len() - 1;
    let (straight, diagonal) = movement.moves.step_counts(stretch[0], stretch[steps]);
    if (straight + diagonal) as usize != steps {
        return false;
    }
    let line = line_steps(movement.moves, stretch[0], stretch[steps]);
    if let Some(map) = graph.uniform(movement) {
        // Nothing is cheaper there than a line.
        return can_walk(map, movement, stretch[0], line);
    }
    let Some(line_cost) = cost_of_walk(graph, movement, stretch[0], line) else { return false };
    let old_cost = cost_of_walk(graph, movement, stretch[0], stretch[1..].iter().copied());
    old_cost.is_some_and(|old_cost| line_cost <= old_cost)
}

/// Whether each of `steps` can be entered in turn.
#[inline]
fn can_walk(map: &WalkMap, movement: Movement, start: Pos, steps: impl Iterator<Item = Pos>) -> bool {
    let mut from = start;
    for to in steps {
        let is_diagonal = from.x != to.x && from.y != to.y;
        let is_allowed = if is_diagonal { map.allows(movement, from, to - from) } else { map.is_open(to) };
        if !is_allowed {
            return false;
        }
        from = to;
    }
    true
}

/// What it costs to enter each of `steps` in turn, if that is allowed.
#[inline]
fn cost_of_walk(
    graph: &Graph<impl PathMap>,
    movement: Movement,
    start: Pos,
    steps: impl Iterator<Item = Pos>,
) -> Option<Units> {
    let mut cost: Units = 0;
    let mut from = start;
    for to in steps {
        cost = cost.saturating_add(graph.step_cost(movement, from, to)?);
        from = to;
    }
    Some(cost)
}

fn draw_line(moves: Moves, stretch: &mut [Pos]) {
    let line = line_steps(moves, stretch[0], stretch[stretch.len() - 1]);
    for (cell, on_line) in stretch[1..].iter_mut().zip(line) {
        *cell = on_line;
    }
}

/// The cells of Bresenham's line after `from`: steps along its longer axis, with those that stray spread evenly.
#[inline]
fn line_steps(moves: Moves, from: Pos, to: Pos) -> impl Iterator<Item = Pos> {
    let way = to - from;
    let sign = way.signum();
    let along = if way.x.abs() >= way.y.abs() { Pos::new(sign.x, 0) } else { Pos::new(0, sign.y) };
    let stray = if moves == Moves::Four { sign - along } else { sign };
    let strays = way.x.unsigned_abs().min(way.y.unsigned_abs());
    let (straight, diagonal) = moves.step_counts(from, to);
    let steps = straight + diagonal;
    let mut pos = from;
    // Any start below `steps` gives a straight line with the same end.
    let mut error = dither(steps);
    (0..steps).map(move |_| {
        error += strays;
        if error >= steps {
            error -= steps;
            pos += stray;
        } else {
            pos += along;
        }
        pos
    })
}
