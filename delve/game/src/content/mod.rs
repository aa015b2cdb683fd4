//! The game's tables. A new tile, field, monster or item is one row.

/// Defines an enum with a variant for each row, and `row()` to look the row up. Saves hold the variants' names,
/// so rows may be added or reordered freely.
macro_rules! table {
    ($(#[$doc:meta])* $name:ident: $row:ty { $($variant:ident => $value:expr,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        pub enum $name { $($variant),* }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            #[inline]
            pub fn row(self) -> &'static $row {
                const ROWS: &[$row] = &[$($value),*];
                &ROWS[self as usize]
            }
        }
    };
}

mod appearance;
mod fields;
mod flavour;
mod floors;
mod items;
mod monsters;
mod tiles;

pub use appearance::Appearance;
pub use fields::{Field, FieldKind};
pub use flavour::{Flavour, Occasion};
pub use floors::{FLOORS, floor_row};
pub use items::{Effect, Item, ItemKind};
pub use monsters::{Breed, Habit};
pub use tiles::Tile;
