//! The parameters of `wfc` that are not numbers.

use std::fs;

use delve_framework::grid::Size;
use delve_wfc::{Sample, Symmetry, Wfc};

use crate::typed::assert_same_levels;
use crate::{GAME_SIZE, maker};

const ROOMS: &str = "\
xxxxxxxxx
x...x...x
x...+...x
x...x...x
xx+xxx.xx
x.......x
x.......x
x.......x
xxxxxxxxx
";

/// Calls `test` with the start of a SPEC that names a file of this text.
fn with_file(text: &str, test: impl FnOnce(&str)) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sample.txt");
    fs::write(&path, text).unwrap();
    test(&format!("wfc:path=({})", path.display()));
}

fn refusal(spec: &str) -> String {
    delve::bundled::registry().generator(&spec.parse().unwrap()).err().unwrap().to_string()
}

#[test]
fn each_word_does_what_its_value_does() {
    for name in Sample::names() {
        for (word, symmetry) in [("none", Symmetry::None), ("mirror", Symmetry::Mirror), ("all", Symmetry::All)] {
            let mut wfc = Wfc { sample: Sample::named(name).unwrap(), symmetry, ..Wfc::default() };
            assert_same_levels(&format!("wfc:sample={name},symmetry={word}"), &mut wfc);
        }
    }
}

#[test]
fn each_sample_keeps_its_levels() {
    let level = |name| format!("{name}\n{}\n", maker(&format!("wfc:sample={name}"))(GAME_SIZE, 1, 1).unwrap());
    let page: String = Sample::names().map(level).collect();
    insta::with_settings!({ snapshot_path => "catalogue", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!("wfc-samples", page);
    });
}

#[test]
fn a_file_is_learnt_as_its_map_is() {
    let sample = Sample::new(&ROOMS.replace('x', "#").parse().unwrap()).unwrap();
    with_file(ROOMS, |spec| {
        assert_same_levels(&format!("{spec},walls=x"), &mut Wfc { sample: sample.clone(), ..Wfc::default() });
        let sample = sample.on_grid(Size::new(4, 4)).unwrap();
        assert_same_levels(&format!("{spec},legend=(x=wall),grid=4x4"), &mut Wfc { sample, ..Wfc::default() });
    });
}

#[test]
fn a_bad_file_or_grid_is_refused_before_any_level_is_made() {
    with_file(ROOMS, |spec| {
        for (params, cause) in
            [("", "use: walls=(x)"), (",walls=x,grid=17x1", "1 to 16"), (",grid=wide", "in the grid")]
        {
            let message = refusal(&format!("{spec}{params}"));
            assert!(message.contains("sample.txt") && message.contains(cause), "{message}");
        }
    });
    with_file(".", |spec| assert!(refusal(spec).contains("the sample is solid")));
    assert!(refusal("wfc:grid=4x4").contains("`grid` describes the map of `path`"));
}

#[test]
fn the_terrain_of_a_legend_carries_over() {
    with_file(".......\n.......\n..===..\n..===..\n.......\n.......\n", |spec| {
        let level = maker(&format!("{spec},legend=(==terrain:lava:water:solid)"))(GAME_SIZE, 1, 1).unwrap();
        assert!(level.to_string().contains(".===."), "{level}");
    });
}
