use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use delve_framework::los::Line;
use delve_framework::plugin::Registry;
use delve_framework::prelude::*;
use delve_tests::oracle::{assert_matches_oracle, seeded_cases, vision};

/// A rule of sight that also holds for the viewer's own cell.
type Rule<'a> = &'a dyn Fn(&Sight, Pos, Pos) -> bool;

fn line(sight: &Sight, from: Pos, to: Pos) -> bool {
    from == to || Line.has_los(sight, from, to)
}

fn patchy(inner: Rule, sight: &Sight, from: Pos, to: Pos) -> bool {
    let nearer = to.orthogonal_neighbours().into_iter();
    let mut nearer = nearer.filter(|near| near.distance_squared(from) < to.distance_squared(from));
    inner(sight, from, to) || nearer.all(|near| !sight.blocks(near) && inner(sight, from, near))
}

/// `inner` in both directions, or twice forward if a cell blocks.
fn both_ways(inner: Rule, sight: &Sight, from: Pos, to: Pos) -> [bool; 2] {
    let forward = inner(sight, from, to);
    let back = sight.seen_from(to);
    [forward, if sight.blocks(to) || back.blocks(from) { forward } else { inner(&back, to, from) }]
}

fn mutual(inner: Rule, sight: &Sight, from: Pos, to: Pos) -> bool {
    both_ways(inner, sight, from, to) == [true, true]
}

fn either(inner: Rule, sight: &Sight, from: Pos, to: Pos) -> bool {
    both_ways(inner, sight, from, to).contains(&true)
}

#[test]
fn each_compound_follows_its_rule() {
    assert_matches_oracle("patchy:inner=line", |sight, from, to| patchy(&line, sight, from, to));
    assert_matches_oracle("mutual:inner=line", |sight, from, to| mutual(&line, sight, from, to));
    assert_matches_oracle("either:inner=line", |sight, from, to| either(&line, sight, from, to));
}

#[test]
fn nested_compounds_follow_their_rules() {
    let spec = "patchy:inner=mutual:inner=patchy:inner=either:inner=line";
    let first = |sight: &Sight, from, to| either(&line, sight, from, to);
    let second = |sight: &Sight, from, to| patchy(&first, sight, from, to);
    let third = |sight: &Sight, from, to| mutual(&second, sight, from, to);
    let mut nested = vision(spec);
    seeded_cases(|case| case.assert_view(spec, &mut nested, |to| patchy(&third, &case.sight(), case.from, to)));
}

/// Gives one answer to everything, and counts the questions.
struct Counter(bool, Arc<AtomicUsize>);

impl LosAlgorithm for Counter {
    fn has_los(&mut self, _: &Sight, _: Pos, _: Pos) -> bool {
        self.1.fetch_add(1, Ordering::Relaxed);
        self.0
    }
}

fn questions_asked(compounds: &str, answer: bool) -> usize {
    let count = Arc::new(AtomicUsize::new(0));
    let mut registry = delve::bundled::registry();
    let shared = count.clone();
    registry.bundle([Plugin::los("counter", "", move |_| Ok(Counter(answer, shared.clone())))]);
    let chain = compounds.split(' ').cycle().take(Registry::MAX_DEPTH).map(|name| format!("{name}:inner="));
    let mut vision = Vision::from(registry.los(&(String::from_iter(chain) + "counter").parse().unwrap()).unwrap());
    let map = SightMap::from_fn(Size::new(20, 20), |_| false);
    assert_eq!(vision.sees(&map, Pos::ZERO, Pos::new(19, 15), Range::UNLIMITED), answer);
    count.load(Ordering::Relaxed)
}

#[test]
fn eight_compounds_deep_the_questions_do_not_double_at_each() {
    assert_eq!(questions_asked("mutual", true), 4);
    assert_eq!(questions_asked("either", false), 4);
    assert_eq!(questions_asked("patchy", false), 16);
    assert!(questions_asked("patchy either", false) <= 64);
}

#[test]
fn patchy_fills_pinholes_in_decent() {
    let map = SightMap::from_fn(Size::new(7, 4), |pos| pos == Pos::new(1, 1));
    let picture = |spec| {
        let view = vision(spec).view(&map, Pos::ZERO, Range::UNLIMITED).clone();
        let glyph = |pos| if view.contains(pos) { ['.', '#'][usize::from(map.blocks(pos))] } else { '-' };
        Grid::from_fn(map.size(), glyph).rows().map(String::from_iter).collect::<Vec<_>>()
    };
    #[rustfmt::skip]
    assert_eq!(picture("decent"), [
        ".......",
        ".#.....",
        "..--...",
        "..----.",
    ]);
    #[rustfmt::skip]
    assert_eq!(picture("patchy"), [
        ".......",
        ".#.....",
        "...-...",
        "..----.",
    ]);
}
