//! What the fuzz targets share.

pub mod forgery;
pub mod played;

use std::error::Error;

use delve_framework::display::printable;
use delve_framework::grid::Size;
use delve_framework::mapfile::{Cells, MapError, Options, decode};

/// Reads a map with and without named walls. It must be refused in printable lines whose advice works, or else print
/// as text that reads back the same.
pub fn check_map(bytes: &[u8]) {
    let mut as_printed = Options::default();
    as_printed.cells = Cells::Characters;
    for walls in [None, Some("#|-T1")] {
        match decode(bytes, walls) {
            Err(error) => {
                check_message(&error);
                let MapError::Ambiguous { readings, .. } = error else { continue };
                for reading in readings {
                    assert_eq!(printable(&reading.condition), reading.condition);
                    reading.options.decode(bytes).expect("advice gives a map");
                }
            }
            Ok(map) => {
                assert!(Size::checked(map.size().width.into(), map.size().height.into()).is_ok());
                assert!(map.viewer.is_none_or(|viewer| map.is_walkable(viewer)));
                if map.size().cells().any(|pos| map.is_walkable(pos)) {
                    assert_eq!(as_printed.parse(&map.to_string()).expect("a printed map reads back"), map);
                }
            }
        }
    }
}

/// No file may put an escape code in a message.
pub fn check_message(error: &dyn Error) {
    assert_eq!(printable(&error.to_string()), error.to_string());
}

/// Whether the text could set a `path` parameter. The fuzzer has no business opening whatever file it dreams up.
pub fn names_a_file(text: &[u8]) -> bool {
    text.windows(4).any(|word| word.eq_ignore_ascii_case(b"path"))
}
