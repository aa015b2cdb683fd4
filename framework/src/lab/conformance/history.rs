//! Finding an answer that depends on earlier questions, as it does when scratch space or a cache is left stale.
//!
//! One list of questions is asked forward and backward. Where the answers differ, the questions before that one are
//! cut down until each is needed, and then their maps are.

use std::sync::{Arc, Barrier};
use std::thread;

use super::los::{odd_maps, scenes};
use super::{Candidate, Case, Failure};
use crate::Rng;
use crate::grid::{Direction, Pos, Rect, Size};
use crate::lab::Question;
use crate::lab::shrink::halves;
use crate::los::{Range, SightMap};

/// Each try loads the plugin's library twice, and a library is never unloaded.
const MOST_TRIES: usize = 150;
/// More questions than this are no help to read.
const MOST_QUESTIONS_SHOWN: usize = 12;

pub(super) fn check(candidate: &Candidate) -> Result<(), Failure> {
    let mut questions: Vec<_> = look_alikes().chain(odd_maps()).chain(scenes()).collect();
    let forward = answers(candidate, &questions)?;
    questions.reverse();
    let mut backward = answers(candidate, &questions)?;
    questions.reverse();
    backward.reverse();
    let Some(place) = (0..questions.len()).find(|&place| forward[place] != backward[place]) else {
        return check_threads(candidate, &questions, &forward);
    };

    if let Some(failure) = depends_on_chance(candidate, &questions, &forward)? {
        return Err(failure);
    }
    // Asked alone, the question gets its true answer. The pass that differs from that has the stale one.
    let alone = answers(candidate, &questions[place..=place])?.concat();
    let sequence = if alone != forward[place] {
        questions[..=place].to_vec()
    } else {
        questions[place..].iter().rev().cloned().collect()
    };
    let mut shrinker = Shrinker { candidate, sequence, tries_left: MOST_TRIES };
    shrinker.drop_questions();
    shrinker.use_one_map();
    shrinker.crop_maps();
    shrinker.drop_walls();
    Err(describe(candidate, shrinker.sequence)?)
}

/// Two instances of one library answer the questions at once, from opposite ends of the list.
fn check_threads(candidate: &Candidate, questions: &[Question], expected: &[Vec<Pos>]) -> Result<(), Failure> {
    const ROUNDS: usize = 2;
    let candidate = candidate.fresh_copy()?.unrecorded();
    let start = Barrier::new(2);
    let agrees = |order: Vec<usize>| {
        start.wait();
        let Ok(mut vision) = candidate.start() else { return false };
        for place in order.repeat(ROUNDS) {
            if questions[place].ask(&mut vision).as_ref() != Ok(&expected[place]) {
                return false;
            }
        }
        true
    };
    let both_agree = thread::scope(|scope| {
        let backward = scope.spawn(|| agrees((0..questions.len()).rev().collect()));
        let forward_agrees = agrees((0..questions.len()).collect());
        forward_agrees && matches!(backward.join(), Ok(true))
    });
    if both_agree {
        return Ok(());
    }
    Err("its answers change when two instances run at once: keep scratch space in the instance, not in statics".into())
}

/// What a copy that has never run answers to these questions in turn.
fn answers(candidate: &Candidate, questions: &[Question]) -> Result<Vec<Vec<Pos>>, Failure> {
    candidate.fresh_copy()?.run(|vision| questions.iter().map(|question| question.ask(vision)).collect())
}

/// Questions that share all but one of their size, walls, viewer and range, as the key of a cache might. Small first.
fn look_alikes() -> impl Iterator<Item = Question> {
    let mut rng = Rng::new(1, "look-alikes", 0);
    let mut questions = Vec::new();
    for (width, height) in [(3, 1), (3, 3), (5, 4), (12, 9), (33, 20), (70, 5), (5, 70)] {
        let size = Size::new(width, height);
        let centre = size.rect().centre();
        let viewers = [Pos::ZERO, size.rect().max, Pos::new(width - 1, 0)];
        let walls = [
            SightMap::from_fn(size, |_| false),
            SightMap::from_fn(size, |pos| pos == centre),
            SightMap::from_fn(size, |pos| rng.percent(20) && !viewers.contains(&pos)),
        ];
        for map in walls.map(Arc::new) {
            for range in [Range::UNLIMITED, Range::circle(8), Range::circle(2)] {
                for at in viewers {
                    for to in [None, Some(centre), Some(viewers[0]), Some(viewers[1])] {
                        if to != Some(at) {
                            questions.push(Question { map: Arc::clone(&map), at, to, range });
                        }
                    }
                }
            }
        }
    }
    questions.into_iter()
}

/// A failure if the very same questions get other answers than the `first` time. It shows the one that changed most,
/// which is the least likely to come out the same twice by luck.
fn depends_on_chance(
    candidate: &Candidate,
    questions: &[Question],
    first: &[Vec<Pos>],
) -> Result<Option<Failure>, Failure> {
    let second = answers(candidate, questions)?;
    let changes = |place: &usize| changed_cells(&first[*place], &second[*place]).count();
    let place = (0..questions.len()).max_by_key(changes).unwrap_or_default();
    if changes(&place) == 0 {
        return Ok(None);
    }
    let question = &questions[place];
    Ok(Some(Failure {
        reason: format!("its answers depend on chance: {question} is not the same twice"),
        case: Some(Case::Questions(vec![question.clone(); 2])),
    }))
}

/// The cells that only one of two answers has.
fn changed_cells<'a>(a: &'a [Pos], b: &'a [Pos]) -> impl Iterator<Item = Pos> + 'a {
    a.iter().chain(b).copied().filter(|cell| a.binary_search(cell).is_ok() != b.binary_search(cell).is_ok())
}

/// A cell in the answer to the last question that the earlier ones change, and whether it is seen after them.
fn stale_cell(candidate: &Candidate, sequence: &[Question]) -> Result<Option<(Pos, bool)>, Failure> {
    let alone = answers(candidate, &sequence[sequence.len() - 1..])?.concat();
    let after = answers(candidate, sequence)?.pop().unwrap_or_default();
    Ok(changed_cells(&alone, &after).next().map(|cell| (cell, after.contains(&cell))))
}

/// The failure that a shrunk sequence shows. The error is a fault on the way.
fn describe(candidate: &Candidate, mut sequence: Vec<Question>) -> Result<Failure, Failure> {
    let mut reason = String::from("its answers depend on earlier questions");
    let Some((cell, seen)) = stale_cell(candidate, &sequence)? else { return Ok(reason.into()) };
    let last = sequence[sequence.len() - 1].clone();
    let alone = if seen { "hidden" } else { "seen" };
    let after = if seen { "seen" } else { "hidden" };
    let others = match sequence.len() - 1 {
        1 => "one other".into(),
        count => format!("{count} others"),
    };
    reason += &format!(": in {last}, {cell} is {alone} when that is asked first, but {after} after {others}");
    if sequence.len() > MOST_QUESTIONS_SHOWN {
        return Ok(reason.into());
    }
    // Asked at the start too, the question may show both of its answers in one go.
    let both = [std::slice::from_ref(&last), &sequence].concat();
    let answered = answers(candidate, &both)?;
    if answered.first() != answered.last() && sequence[0] != last {
        sequence = both;
    }
    Ok(Failure { reason, case: Some(Case::Questions(sequence)) })
}

/// The shortest sequence so far whose last answer is stale.
struct Shrinker<'a> {
    candidate: &'a Candidate,
    sequence: Vec<Question>,
    tries_left: usize,
}

impl Shrinker<'_> {
    /// Moves on to `sequence` if its last answer is stale too.
    fn attempt(&mut self, sequence: Vec<Question>) -> bool {
        if self.tries_left == 0 || sequence == self.sequence {
            return false;
        }
        self.tries_left -= 1;
        let is_stale = matches!(stale_cell(self.candidate, &sequence), Ok(Some(_)));
        if is_stale {
            self.sequence = sequence;
        }
        is_stale
    }

    fn drop_questions(&mut self) {
        for run in halves(self.sequence.len()) {
            let mut start = 0;
            while start + 1 < self.sequence.len() {
                let mut shorter = self.sequence.clone();
                shorter.drain(start..(start + run).min(self.sequence.len() - 1));
                if !self.attempt(shorter) {
                    start += run;
                }
            }
        }
    }

    /// Moves the earlier questions to the map and the range of the last.
    fn use_one_map(&mut self) {
        let last = self.sequence[self.sequence.len() - 1].clone();
        self.attempt_edit(|question| Question { range: last.range, ..question.clone() });
        let on_map = |pos| last.map.size().rect().clamp(pos);
        self.attempt_edit(|question| Question {
            map: Arc::clone(&last.map),
            at: on_map(question.at),
            to: question.to.map(on_map),
            range: question.range,
        });
    }

    /// Takes columns and rows off all maps at once.
    fn crop_maps(&mut self) {
        for lines in [16, 4, 1] {
            for side in Direction::ALL.into_iter().rev() {
                while self.attempt_edit(|question| cropped(question, side.offset() * lines)) {}
            }
        }
    }

    /// Tries each map without any walls, and then without each one.
    fn drop_walls(&mut self) {
        for place in 0..self.sequence.len() {
            let walled = Arc::clone(&self.sequence[place].map);
            let walls: Vec<_> = walled.size().cells().filter(|&pos| walled.blocks(pos)).collect();
            for group in [&walls[..]].into_iter().chain(walls.chunks(1)) {
                let before = Arc::clone(&self.sequence[place].map);
                let after =
                    Arc::new(SightMap::from_fn(before.size(), |pos| before.blocks(pos) && !group.contains(&pos)));
                self.attempt_edit(|question| {
                    let map = if question.map == before { &after } else { &question.map };
                    Question { map: Arc::clone(map), ..question.clone() }
                });
            }
        }
    }

    fn attempt_edit(&mut self, edit: impl Fn(&Question) -> Question) -> bool {
        self.attempt(self.sequence.iter().map(edit).collect())
    }
}

/// The question with lines cut off the sides that `cut` points to, or as it is if nothing would be left.
fn cropped(question: &Question, cut: Pos) -> Question {
    let whole = question.map.size().rect();
    let kept = whole.intersection(Rect { min: whole.min - cut, max: whole.max - cut });
    if kept.is_empty() {
        return question.clone();
    }
    let moved = |pos| kept.clamp(pos) - kept.min;
    Question {
        map: Arc::new(SightMap::from_fn(kept.size(), |pos| question.map.blocks(pos + kept.min))),
        at: moved(question.at),
        to: question.to.map(moved),
        range: question.range,
    }
}
