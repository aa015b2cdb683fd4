//! What each seed means. Players share seeds and recordings depend on them, so a change here must be deliberate:
//! accept one with `INSTA_UPDATE=always cargo test -p delve-tests --test generators catalogue`.

use delve_framework::grid::Size;

use crate::{GAME_SIZE, generators, maker};

#[test]
fn seeds_keep_their_levels() {
    for plugin in generators() {
        let mut make = maker(&plugin.name);
        let mut page = String::new();
        for (size, seed, depth) in [(GAME_SIZE, 1, 1), (GAME_SIZE, 2, 6), (Size::new(41, 13), u64::MAX, 12)] {
            page += &format!("seed {seed}, depth {depth}, {size}\n{}\n", make(size, seed, depth).unwrap());
        }
        // The pictures show what changed; the sum notices a change to something rare.
        let text: String =
            (0..100).map(|seed| make(GAME_SIZE, seed, seed as u32 % 12 + 1).unwrap().to_string()).collect();
        let sum = text.bytes().fold(0_u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
        page += &format!("checksum of seeds 0 to 99: {sum:08x}\n");
        insta::with_settings!({ snapshot_path => "catalogue", prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(plugin.name.clone(), page);
        });
    }
}
