//! Levels as plain text.

use delve_framework::generate::Layout;

/// The level's rows, with terrain as its fallback. Other programs will read them, and might take a window's own symbol
/// for floor.
pub fn plain_rows(level: &Layout) -> impl Iterator<Item = String> {
    level.roles.rows().map(|row| row.iter().map(|role| role.symbol()).collect())
}
