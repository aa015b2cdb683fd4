//! What blocks sight: the map that a game keeps, and the window on it that an algorithm reads.

use std::fmt;
use std::sync::OnceLock;

use crate::fault::{Fault, panic_with};
use crate::grid::{BitGrid, Grid, Pos, Rect, Size};

/// What a closure may say of a cell: a `bool` for whether it blocks, or a `u8` from 0 to [`SightMap::OPAQUE`].
pub trait Opacity {
    /// From 0 (clear) to [`SightMap::OPAQUE`] (blocks).
    fn opacity(self) -> u8;
}

impl Opacity for bool {
    #[inline]
    fn opacity(self) -> u8 {
        if self { SightMap::OPAQUE } else { 0 }
    }
}

impl Opacity for u8 {
    #[inline]
    fn opacity(self) -> u8 {
        self
    }
}

/// How much each cell of a map hinders sight. Changing a cell takes constant time.
///
/// With the `serde` feature it can be saved, as runs of equal cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SightMap {
    opacity: Grid<u8>,
    open_rows: BitGrid,
    /// `open_rows` transposed, so that a column can be read a word at a time too.
    open_columns: BitGrid,
}

impl SightMap {
    /// The opacity of a cell that blocks sight. Lower ones are haze, which only some algorithms weigh.
    pub const OPAQUE: u8 = u8::MAX;

    /// A map on which the cells block for which `blocks` is true, and the rest are clear.
    ///
    /// # Panics
    /// If a side is past [`Size::MAX_SIDE`].
    #[track_caller]
    #[must_use]
    pub fn from_fn(size: Size, mut blocks: impl FnMut(Pos) -> bool) -> Self {
        Self::from_opacity(Grid::from_fn(size, |pos| if blocks(pos) { Self::OPAQUE } else { 0 }))
    }

    /// A map on which every cell blocks, or none does.
    pub(crate) fn filled(size: Size, blocks: bool) -> Self {
        let open = if blocks { BitGrid::new } else { BitGrid::full };
        let opacity = Grid::new(size, if blocks { Self::OPAQUE } else { 0 });
        Self { opacity, open_rows: open(size), open_columns: open(size.transposed()) }
    }

    /// A map with graded opacity.
    ///
    /// # Panics
    /// If a side is past [`Size::MAX_SIDE`].
    #[track_caller]
    #[must_use]
    pub fn from_opacity(opacity: Grid<u8>) -> Self {
        opacity.size().assert_within_map_limit();
        let open_rows = BitGrid::from_fn(opacity.size(), |pos| opacity[pos] != Self::OPAQUE);
        let open_columns = BitGrid::from_fn(opacity.size().transposed(), |pos| open_rows.get(pos.transposed()));
        Self { opacity, open_rows, open_columns }
    }

    /// The width and height.
    #[inline]
    #[must_use]
    pub fn size(&self) -> Size {
        self.opacity.size()
    }

    /// Whether the cell blocks sight, as everything outside the map does.
    #[inline]
    #[must_use]
    pub fn blocks(&self, pos: Pos) -> bool {
        !self.open_rows.get(pos)
    }

    /// The cell's opacity, from 0 (clear) to [`OPAQUE`](Self::OPAQUE).
    #[inline]
    #[must_use]
    pub fn opacity(&self, pos: Pos) -> u8 {
        self.opacity.get(pos).copied().unwrap_or(Self::OPAQUE)
    }

    /// The cells that do not block, in reading order.
    pub fn open_cells(&self) -> impl Iterator<Item = Pos> {
        self.open_rows.iter()
    }

    /// The number of cells that do not block.
    #[must_use]
    pub fn open_count(&self) -> usize {
        self.open_rows.count()
    }

    /// Makes a cell block or clears it. Does nothing outside the map.
    pub fn set_blocks(&mut self, pos: Pos, blocks: bool) {
        self.set_opacity(pos, if blocks { Self::OPAQUE } else { 0 });
    }

    /// Sets a cell's opacity. Does nothing outside the map.
    pub fn set_opacity(&mut self, pos: Pos, opacity: u8) {
        if let Some(cell) = self.opacity.get_mut(pos) {
            *cell = opacity;
            self.open_rows.set(pos, opacity != Self::OPAQUE);
            self.open_columns.set(pos.transposed(), opacity != Self::OPAQUE);
        }
    }

    /// The map as an algorithm reads it, for one viewer who looks up to `max_distance` eight-way steps.
    ///
    /// No one listens for a fault on this sight, so [`Sight::fail`] panics. A compound uses [`Sight::with_map`].
    #[inline]
    #[must_use]
    pub fn sight(&self, viewer: Pos, max_distance: i32) -> Sight<'_> {
        Sight {
            opacity: self.opacity.values(),
            open_rows: self.open_rows.borrowed(),
            open_columns: self.open_columns.borrowed(),
            viewer,
            max_distance: max_distance.clamp(0, Size::MAX_SIDE),
            fault: None,
        }
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for SightMap {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.opacity.serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for SightMap {
    /// A grid is only loaded if it is within the limit of a map.
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Grid::deserialize(deserializer).map(Self::from_opacity)
    }
}

/// The map as one viewer has it: their own cell blocks nothing, and everything outside the map blocks.
///
/// It also carries a failure back to whoever asked, so a compound that passes it on need do nothing about one.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub(crate) opacity: &'a [u8],
    pub(crate) open_rows: BitGrid<&'a [u64]>,
    pub(crate) open_columns: BitGrid<&'a [u64]>,
    pub(crate) viewer: Pos,
    pub(crate) max_distance: i32,
    /// Where whoever asked will look for a fault once the call returns.
    pub(crate) fault: Option<&'a OnceLock<Fault>>,
}

impl<'a> Sight<'a> {
    /// The map's width and height.
    #[inline]
    #[must_use]
    pub fn size(&self) -> Size {
        self.open_rows.size()
    }

    /// Whether the cell hides what lies behind it.
    #[inline]
    #[must_use]
    pub fn blocks(&self, pos: Pos) -> bool {
        !self.open_rows.get(pos) && pos != self.viewer
    }

    /// The cell's opacity, from 0 (clear) to [`SightMap::OPAQUE`] (blocks).
    #[inline]
    #[must_use]
    pub fn opacity(&self, pos: Pos) -> u8 {
        match self.size().index(pos) {
            Some(_) if pos == self.viewer => 0,
            Some(index) => self.opacity[index],
            None => SightMap::OPAQUE,
        }
    }

    /// The greatest distance wanted, in eight-way steps. An unlimited view has [`Size::MAX_SIDE`].
    #[inline]
    #[must_use]
    pub fn max_distance(&self) -> i32 {
        self.max_distance
    }

    /// The cells of the map within the greatest distance of the viewer.
    #[inline]
    #[must_use]
    pub fn window(&self) -> Rect {
        Rect::around(self.viewer, self.max_distance).intersection(self.size().rect())
    }

    /// A set bit for each cell that does not block. Here the viewer's own cell reads as it is on the map.
    #[inline]
    #[must_use]
    pub fn open_rows(&self) -> BitGrid<&'a [u64]> {
        self.open_rows
    }

    /// [`open_rows`](Self::open_rows) transposed: row `x` of this grid is column `x` of the map.
    #[inline]
    #[must_use]
    pub fn open_columns(&self) -> BitGrid<&'a [u64]> {
        self.open_columns
    }

    /// The same map for another viewer, as a compound needs it to look back.
    #[inline]
    #[must_use]
    pub fn seen_from(&self, viewer: Pos) -> Self {
        Self { viewer, ..*self }
    }

    /// The same viewer and distance on another map, for a compound that shows its inner algorithm a map of its own.
    #[inline]
    #[must_use]
    pub fn with_map(&self, map: &'a SightMap) -> Self {
        Self { fault: self.fault, ..map.sight(self.viewer, self.max_distance) }
    }

    /// Makes the call fail once it returns; whatever it answers is then ignored. Only the first fault counts.
    ///
    /// # Panics
    /// With the fault's message, if this sight came from [`SightMap::sight`] and not from a [`Vision`](super::Vision).
    #[cold]
    #[track_caller]
    pub fn fail(&self, fault: Fault) {
        match self.fault {
            Some(slot) => _ = slot.set(fault),
            None => panic_with(&fault),
        }
    }

    /// Whether an algorithm has failed in this call. Its answers since then mean nothing, and must not be kept.
    #[inline]
    #[must_use]
    pub fn has_failed(&self) -> bool {
        self.fault.is_some_and(|slot| slot.get().is_some())
    }
}

impl fmt::Debug for Sight<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Sight")
            .field("size", &self.size())
            .field("viewer", &self.viewer)
            .field("max_distance", &self.max_distance)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(feature = "serde")]
    fn a_map_loads_as_it_was_saved_unless_it_is_impossible() {
        let map = SightMap::from_opacity(Grid::from_fn(Size::new(70, 3), |pos| [0, 0, 90, 255][pos.x as usize % 4]));
        let json = serde_json::to_string(&map).unwrap();
        assert_eq!(serde_json::from_str::<SightMap>(&json).unwrap(), map);
        assert_eq!(rmp_serde::from_slice::<SightMap>(&rmp_serde::to_vec(&map).unwrap()).unwrap(), map);
        for (width, reason) in [("71", "do not match its size"), ("5000", "past the limit")] {
            let refusal = serde_json::from_str::<SightMap>(&json.replacen("70", width, 1)).unwrap_err();
            assert!(refusal.to_string().contains(reason), "{refusal}");
        }
    }

    #[test]
    #[should_panic = "a map of 1x4097 is past the limit"]
    fn a_map_on_which_an_unlimited_view_would_end_early_is_refused() {
        let _ = SightMap::from_fn(Size::new(1, Size::MAX_SIDE + 1), |_| false);
    }
}
