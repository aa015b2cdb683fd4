//! How a sight algorithm's fault reaches whoever asked.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use delve_framework::light::{Light, LightMap};
use delve_framework::los::Memoized;
use delve_framework::prelude::*;

/// Fails in every call, and counts them.
#[derive(Clone, Default)]
struct Brittle(Arc<AtomicUsize>);

impl LosAlgorithm for Brittle {
    fn has_los(&mut self, sight: &Sight, _: Pos, _: Pos) -> bool {
        let call = self.0.fetch_add(1, Relaxed) + 1;
        sight.fail(Fault::new("brittle", format!("call {call}")));
        true
    }
}

/// Asks its inner algorithm three times, on a map of its own if it has one.
struct Thrice(Box<dyn LosAlgorithm>, Option<SightMap>);

impl LosAlgorithm for Thrice {
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        let sight = self.1.as_ref().map_or(*sight, |map| sight.with_map(map));
        (0..3).filter(|_| self.0.has_los(&sight, from, to)).count() > 1
    }
}

const TARGET: Pos = Pos::new(2, 0);

fn corridor() -> SightMap {
    SightMap::from_fn(Size::new(4, 1), |_| false)
}

fn first_fault() -> Fault {
    Fault::new("brittle", "call 1")
}

#[test]
fn the_first_fault_comes_back_for_good_and_the_algorithm_is_left_alone() {
    let brittle = Brittle::default();
    let mut vision = Vision::new(brittle.clone());
    let map = corridor();
    assert_eq!(vision.fault(), None);
    assert_eq!(vision.try_view(&map, Pos::ZERO, Range::UNLIMITED).unwrap_err(), first_fault());
    let calls = brittle.0.load(Relaxed);

    assert_eq!(vision.try_view(&map, Pos::new(-1, 0), Range::UNLIMITED).unwrap_err(), first_fault());
    for to in [Pos::ZERO, TARGET, Pos::new(9, 9)] {
        assert_eq!(vision.try_sees(&map, Pos::ZERO, to, Range::UNLIMITED), Err(first_fault()));
    }
    let lamp = Light { pos: Pos::ZERO, color: [255; 3], radius: 2 };
    assert_eq!(LightMap::default().try_cast(&mut vision, &map, [lamp]), Err(first_fault()));
    assert_eq!(brittle.0.load(Relaxed), calls);
}

#[test]
fn a_deep_nest_of_compounds_gives_up_at_once() {
    let brittle = Brittle::default();
    let mut nest: Box<dyn LosAlgorithm> = Box::new(brittle.clone());
    for _ in 0..8 {
        nest = Box::new(Memoized::new(Thrice(nest, None)));
    }
    assert_eq!(Vision::from(nest).try_sees(&corridor(), Pos::ZERO, TARGET, Range::UNLIMITED), Err(first_fault()));
    assert_eq!(brittle.0.load(Relaxed), 3);
}

#[test]
fn a_fault_on_a_compounds_own_map_comes_back_too() {
    let mut vision = Vision::new(Thrice(Box::new(Brittle::default()), Some(corridor())));
    assert_eq!(vision.try_sees(&corridor(), Pos::ZERO, TARGET, Range::UNLIMITED), Err(first_fault()));
}

#[test]
#[should_panic(expected = "the plugin `brittle` failed: call 1")]
fn a_call_that_cannot_return_the_fault_panics_with_it() {
    let _ = Vision::new(Brittle::default()).sees(&corridor(), Pos::ZERO, TARGET, Range::UNLIMITED);
}

#[test]
#[should_panic(expected = "the plugin `brittle` failed: call 1")]
fn a_sight_that_no_one_listens_to_panics() {
    Brittle::default().has_los(&corridor().sight(Pos::ZERO, 8), Pos::ZERO, TARGET);
}
