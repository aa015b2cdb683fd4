//! Each algorithm's type against its plugin.

use std::fmt::Debug;

use delve_decent::Decent;
use delve_framework::los::{Bresenham, Line};
use delve_framework::prelude::*;
use delve_patchy::Patchy;
use delve_permissive::{Digital, Permissive};
use delve_restrictive::Restrictive;
use delve_shadowcast::{Beveled, Diamond, Recursive, Shadowcast};
use delve_symmetry::{Either, Mutual};
use delve_tests::oracle::vision;

fn assert_same(spec: &str, algorithm: impl LosAlgorithm + Clone + Debug + Sync + 'static) {
    let mut typed = Vision::new(algorithm);
    let mut named = vision(spec);
    let mut rng = Rng::new(1, "types", 0);
    let size = Size::new(30, 24);
    for percent in [5, 15, 30] {
        let map = SightMap::from_fn(size, |_| rng.percent(percent));
        for _ in 0..10 {
            let from = rng.pos_in(size.rect());
            let expected = named.view(&map, from, Range::UNLIMITED);
            assert_eq!(typed.view(&map, from, Range::UNLIMITED), expected, "{spec} from {from}");
            for to in size.cells().step_by(7) {
                assert_eq!(typed.sees(&map, from, to, Range::UNLIMITED), expected.contains(to), "{spec} to {to}");
            }
        }
    }
}

#[test]
fn each_type_has_the_default_of_its_plugin() {
    assert_same("line", Line);
    assert_same("bresenham", Bresenham::default());
    assert_same("shadowcast", Shadowcast::default());
    assert_same("recursive", Recursive::default());
    assert_same("diamond", Diamond::default());
    assert_same("beveled", Beveled::default());
    assert_same("permissive", Permissive::default());
    assert_same("digital", Digital::default());
    assert_same("decent", Decent::default());
    assert_same("restrictive", Restrictive::default());
    assert_same("patchy", Patchy::<Decent>::default());
    assert_same("mutual", Mutual::<Recursive>::default());
    assert_same("either", Either::<Recursive>::default());
}

#[test]
fn typed_parameters_mean_what_those_of_a_spec_do() {
    assert_same("bresenham:walls=raw", Bresenham::with_raw_walls());
    assert_same("beveled:symmetric=yes", Beveled::symmetric());
    for level in 0..=Permissive::MAX_LEVEL {
        assert_same(&format!("permissive:level={level}"), Permissive::with_level(level));
    }
    assert_same("mutual:inner=patchy:inner=line", Mutual::new(Patchy::new(Line)));
    assert_same("either:inner=diamond", Either::new(Diamond::default()));
}

/// Unites the views from the viewer and from a mirror far to the east.
struct Periscope;

impl LosAlgorithm for Periscope {
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        delve_framework::los::in_view(self, sight, from, to)
    }

    fn compute_fov(&mut self, _: &Sight, from: Pos, view: &mut Fov) {
        *view |= &Fov::from_iter([from + Pos::new(1, 0), from + Pos::new(1_000_000, 0)]);
    }
}

#[test]
fn an_algorithm_that_unites_views_still_shows_nothing_out_of_range() {
    let map = SightMap::from_fn(Size::new(5, 1), |_| false);
    let mut vision = Vision::new(Periscope);
    assert!(vision.view(&map, Pos::ZERO, Range::circle(2)).iter().eq([Pos::ZERO, Pos::new(1, 0)]));
}
