//! What is shown of a turn besides its outcome.

use delve_framework::grid::{Pos, line};

use crate::rules::{Actor, Event};

/// The hits and missiles of the last turn.
#[derive(Debug, Default)]
pub struct Traces {
    pub(super) hits: Vec<(Pos, Actor)>,
    /// The cells that missiles crossed, each with a stroke that points their way.
    pub(super) strokes: Vec<(Pos, char)>,
    pub(super) health_lost: i32,
}

impl Traces {
    pub fn of(events: &[Event]) -> Self {
        let mut traces = Self::default();
        for &event in events {
            match event {
                Event::Hit { victim, at, damage, .. } | Event::Harmed { victim, at, damage, .. } => {
                    traces.hits.push((at, victim));
                    if victim == Actor::Hero {
                        traces.health_lost += damage;
                    }
                }
                Event::Flew { from, to } => traces.strokes.extend(line(from, to).map(|pos| (pos, stroke(to - from)))),
                _ => {}
            }
        }
        traces
    }

    pub fn is_empty(&self) -> bool {
        self.hits.is_empty() && self.strokes.is_empty()
    }
}

/// The character that is nearest to a line with this offset.
fn stroke(Pos { x, y }: Pos) -> char {
    match x * y {
        _ if x.abs() > 2 * y.abs() => '-',
        _ if y.abs() > 2 * x.abs() => '|',
        1.. => '\\',
        _ => '/',
    }
}
