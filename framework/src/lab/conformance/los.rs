//! The checks of a sight algorithm.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Candidate, Case, Check, Failure};
use crate::Rng;
use crate::grid::{Pos, Size};
use crate::lab::{Question, Scene, Verdict};
use crate::los::{Range, SightMap};
use crate::plugin::take_stray_mark;

pub(super) fn run(check: Check, candidate: &Candidate) -> Result<(), Failure> {
    match check {
        Check::OddMaps => ask_each(candidate, odd_maps()),
        Check::MarksInRange => marks_in_range(candidate),
        Check::Deterministic => candidate.check_deterministic(),
        Check::Holds(property) => match candidate.check(property, &[])? {
            Verdict::Holds(_) => Ok(()),
            Verdict::Fails(found) => {
                Err(Failure { case: Some(Case::Questions(found.questions())), reason: found.reason })
            }
        },
        _ => ask_each(candidate, scenes().take(2 * QUESTIONS_A_PLACE)),
    }
}

fn ask_each(candidate: &Candidate, questions: impl Iterator<Item = Question>) -> Result<(), Failure> {
    candidate.run(|vision| questions.for_each(|question| drop(question.ask(vision))))
}

fn marks_in_range(candidate: &Candidate) -> Result<(), Failure> {
    take_stray_mark();
    let stray = candidate.run(|vision| {
        odd_maps().chain(scenes()).find_map(|question| {
            question.ask(vision);
            Some((take_stray_mark()?, question))
        })
    })?;
    let Some((mark, question)) = stray else { return Ok(()) };
    let reason = format!("it marked {mark}, which is outside the view's window");
    Err(Failure { reason, case: Some(Case::Questions(vec![question])) })
}

pub(super) fn scenes() -> impl Iterator<Item = Question> {
    Scene::all().into_iter().flat_map(|scene| {
        let map = Arc::new(scene.map);
        [Range::circle(8), Range::UNLIMITED].into_iter().flat_map(move |range| from_place(&map, scene.viewer, range))
    })
}

/// Maps with no border, empty or cluttered, seen from their corners and their middle; there a wall is a doorway.
pub(super) fn odd_maps() -> impl Iterator<Item = Question> {
    let sizes = [(1, 1), (2, 1), (1, 2), (2, 2), (3, 3), (9, 1), (1, 9), (12, 5), (5, 12), (64, 2), (130, 3), (3, 130)];
    let mut rng = Rng::new(1, "odd maps", 0);
    let mut questions = Vec::new();
    for (width, height) in sizes {
        let size = Size::new(width, height);
        for percent in [0, 20] {
            let map = Arc::new(SightMap::from_fn(size, |_| rng.percent(percent)));
            for at in BTreeSet::from_iter(corners(size).into_iter().chain([size.rect().centre()])) {
                for range in [Range::circle(8), Range::UNLIMITED, Range::circle(1), Range::circle(0)] {
                    questions.extend(from_place(&map, at, range));
                }
            }
        }
    }
    questions.into_iter()
}

const QUESTIONS_A_PLACE: usize = 5;

/// The view, and `has_los` to each corner.
fn from_place(map: &Arc<SightMap>, at: Pos, range: Range) -> [Question; QUESTIONS_A_PLACE] {
    let [a, b, c, d] = corners(map.size()).map(Some);
    [None, a, b, c, d].map(|to| Question { map: Arc::clone(map), at, to, range })
}

fn corners(size: Size) -> [Pos; 4] {
    let last = size.rect().max;
    [Pos::ZERO, Pos::new(last.x, 0), Pos::new(0, last.y), last]
}
