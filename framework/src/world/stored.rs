//! How a world's collections are saved, and how large each may be when it is loaded.
//!
//! Maps are saved as lists of pairs, since formats such as JSON take only text for keys.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Contents, Field, Level, LevelId, Stairs};
use crate::bounded::Limit;
use crate::grid::{Pos, Size};

const LARGEST_LEVEL: usize = Size::new(Size::MAX_SIDE, Size::MAX_SIDE).area();
/// A level of solid rock is stored in a few bytes, so a file's size sets no bound on cells.
const MOST_CELLS: usize = 12 * LARGEST_LEVEL;

pub fn pairs<K: Serialize, V: Serialize, S: Serializer>(map: &BTreeMap<K, V>, to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(map)
}

pub fn fields<'de, F, D>(from: D) -> Result<BTreeMap<Pos, Vec<F>>, D::Error>
where
    F: Field + Deserialize<'de>,
    D: Deserializer<'de>,
{
    let limit = Limit::new(LARGEST_LEVEL, "cells with fields");
    let mut cells = BTreeMap::new();
    limit.for_each(from, |(pos, CellFields(fields))| limit.insert(&mut cells, pos, fields))?;
    Ok(cells)
}

struct CellFields<F>(Vec<F>);

impl<'de, F: Field + Deserialize<'de>> Deserialize<'de> for CellFields<F> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Limit::new(F::MOST_PER_CELL, "fields on a cell").list(from).map(Self)
    }
}

pub fn stairs<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<(Stairs, Pos)>, D::Error> {
    // Up, down, and one for each number of a side way.
    Limit::new(2 + (1 << u16::BITS), "stairs on a level").list(from)
}

pub fn levels<'de, C: Contents, D: Deserializer<'de>>(from: D) -> Result<BTreeMap<LevelId, Arc<Level<C>>>, D::Error>
where
    Level<C>: Deserialize<'de>,
{
    let limit = Limit::new(C::MOST_LEVELS, "levels");
    let mut levels = BTreeMap::new();
    let mut cells = 0;
    limit.for_each(from, |(id, level): (LevelId, Level<C>)| {
        cells += level.dungeon.size().area().max(level.memory.tiles.size().area());
        if cells > MOST_CELLS {
            return Err(format!("its levels are past the limit of {MOST_CELLS} cells"));
        }
        limit.insert(&mut levels, id, Arc::new(level))
    })?;
    Ok(levels)
}

pub fn visits<'de, C: Contents, D: Deserializer<'de>>(from: D) -> Result<BTreeMap<LevelId, u16>, D::Error> {
    let limit = Limit::new(C::MOST_LEVELS, "visited levels");
    let mut visits = BTreeMap::new();
    limit.for_each(from, |(id, count)| limit.insert(&mut visits, id, count))?;
    Ok(visits)
}
