//! Pairs of open cells on two Moving AI maps, against the counts of outside implementations: exact fractions for
//! `shadowcast`, and libtcod (python-tcod 21.2.5) for the rest.

use delve_framework::lab::Census;
use delve_framework::mapfile;
use delve_tests::oracle::vision;
use delve_tests::public_maps;

/// A SPEC, its visible and one-way pairs on each map, and by how many in a thousand visible pairs each may differ.
const FIGURES: [(&str, [[u64; 2]; 2], u64); 6] = [
    ("shadowcast", [[830_287, 0], [2_780_282, 0]], 0),
    ("permissive", [[950_971, 0], [3_040_834, 0]], 0),
    ("permissive:level=4", [[915_024, 24_381], [2_955_103, 50_355]], 0),
    ("recursive", [[875_846, 46_761], [2_862_961, 98_387]], 0),
    // libtcod breaks ties between angles by rounding error.
    ("restrictive", [[844_398, 16_723], [2_792_719, 18_735]], 2),
    ("bresenham", [[863_011, 26_264], [2_821_305, 53_659]], 0),
];

#[test]
#[cfg_attr(not(public_maps), ignore = "DELVE_MAPS is not set")]
fn pair_counts_match_the_reference_figures() {
    let folder = public_maps("movingai");
    for (index, name) in ["den312d.map", "arena.map"].into_iter().enumerate() {
        let map = mapfile::read(folder.join(name), None).unwrap().sight_map();
        for (spec, figures, per_mille) in FIGURES {
            let pairs = Census::new(&map).count(&mut vision(spec)).unwrap();
            let expected = figures[index];
            let found = [pairs.visible, pairs.one_way];
            println!("{spec} on {name}: {found:?} against {expected:?}");
            let close = |at: usize| found[at].abs_diff(expected[at]) * 1000 <= expected[0] * per_mille;
            assert!(close(0) && close(1), "{spec} on {name}");
        }
    }
}
