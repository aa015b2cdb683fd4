//! The checks of a sight algorithm.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Candidate, Case, Check, Failure};
use crate::Rng;
use crate::grid::{Grid, Pos, Size};
use crate::lab::{Effort, Question, Scene, Unanswered, Verdict};
use crate::los::{Property, Range, SightMap, Vision};
use crate::plugin::take_stray_mark;

pub(super) fn run(check: Check, candidate: &Candidate) -> Result<Option<String>, Failure> {
    match check {
        Check::OddMaps => candidate.run(|vision| ask_each(vision, odd_maps()))?,
        Check::HazyMaps => hazy_maps(candidate)?,
        Check::MarksInRange => marks_in_range(candidate)?,
        Check::Deterministic => candidate.check_deterministic()?,
        Check::Holds(property) => return holds(candidate, property),
        _ => candidate.run(|vision| ask_each(vision, scenes().take(2 * QUESTIONS_A_PLACE)))?,
    }
    Ok(None)
}

fn holds(candidate: &Candidate, property: Property) -> Result<Option<String>, Failure> {
    match candidate.check(property, &[])? {
        Verdict::Fails(found) => Err(Failure { case: Some(Case::Questions(found.questions())), reason: found.reason }),
        Verdict::Holds(Effort { view_reach: Size::MAX_SIDE, .. }) => Ok(None),
        Verdict::Holds(Effort { reach, view_reach, .. }) if reach == view_reach => {
            Ok(Some(format!("it is too slow to try in every direction past {reach} cells")))
        }
        Verdict::Holds(Effort { reach, view_reach, .. }) => {
            Ok(Some(format!("whole views were tried to {view_reach} cells, and has_los to {reach}")))
        }
    }
}

/// A map file cannot hold haze, so a failure here has no case.
fn hazy_maps(candidate: &Candidate) -> Result<(), Failure> {
    let mut rng = Rng::new(1, "hazy maps", 0);
    let questions = scenes().map(|question| {
        let opacity = |pos| if question.map.blocks(pos) { SightMap::OPAQUE } else { rng.below(255) as u8 };
        Question { map: Arc::new(SightMap::from_opacity(Grid::from_fn(question.map.size(), opacity))), ..question }
    });
    let mut vision = candidate.unrecorded().start()?;
    ask_each(&mut vision, questions).map_err(|Unanswered { question, fault }| {
        format!("{fault} (in {question}, among cells of opacity 0 to 254)").into()
    })
}

fn ask_each(vision: &mut Vision, questions: impl Iterator<Item = Question>) -> Result<(), Unanswered> {
    for question in questions {
        question.ask(vision)?;
    }
    Ok(())
}

fn marks_in_range(candidate: &Candidate) -> Result<(), Failure> {
    // Forget any from before this check.
    take_stray_mark();
    let mut vision = candidate.start()?;
    for question in odd_maps().chain(scenes()) {
        question.ask(&mut vision).map_err(|unanswered| candidate.explain(unanswered))?;
        if let Some(mark) = take_stray_mark() {
            let reason = format!("it marked {mark}, which is outside the view's window");
            return Err(Failure { reason, case: Some(Case::Questions(vec![question])) });
        }
    }
    Ok(())
}

pub(super) fn scenes() -> impl Iterator<Item = Question> {
    let mut questions = Vec::new();
    for scene in Scene::all() {
        let map = Arc::new(scene.map);
        for range in [Range::circle(8), Range::UNLIMITED] {
            questions.extend(from_place(&map, scene.viewer, range));
        }
    }
    questions.into_iter()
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
