//! Levels as plain text.

use delve_framework::generate::{Blueprint, Layout};
use delve_framework::grid::Pos;

/// The level's rows, with terrain as its fallback. Other programs will read them, and might take a window's own symbol
/// for floor.
pub fn plain_rows(level: &Layout) -> impl Iterator<Item = String> {
    level.roles.rows().map(|row| row.iter().map(|role| role.symbol()).collect())
}

/// The same for a level in the making, whose roles do not hold the fallbacks yet.
pub fn plain_rows_so_far(level: &Blueprint) -> impl Iterator<Item = String> {
    let symbol = |pos| level.terrain(pos).map_or(level.get(pos), |terrain| terrain.fallback).symbol();
    (0..level.size().height).map(move |y| (0..level.size().width).map(|x| symbol(Pos::new(x, y))).collect())
}
