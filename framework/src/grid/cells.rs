use std::ops::{Index, IndexMut};

use super::{Pos, Size};

/// One value for each cell of a map. Indexing outside the map panics; [`get`](Self::get) does not.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid with `value` in every cell.
    #[must_use]
    pub fn new(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, cells: vec![value; size.area()] }
    }

    /// A grid filled by `value`, called in reading order.
    #[must_use]
    pub fn from_fn(size: Size, mut value: impl FnMut(Pos) -> T) -> Self {
        let mut cells = Vec::with_capacity(size.area());
        for y in 0..size.height {
            cells.extend((0..size.width).map(|x| value(Pos::new(x, y))));
        }
        Self { size, cells }
    }

    /// A grid of `cells` in reading order, if there is one for each cell of `size`.
    #[must_use]
    pub fn from_vec(size: Size, cells: Vec<T>) -> Option<Self> {
        (cells.len() == size.area()).then_some(Self { size, cells })
    }

    /// The width and height.
    #[inline]
    #[must_use]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cell's value, or `None` outside the map.
    #[inline]
    #[must_use]
    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.cells.get(self.size.index(pos)?)
    }

    /// The cell's value to change, or `None` outside the map.
    #[inline]
    pub fn get_mut(&mut self, pos: Pos) -> Option<&mut T> {
        self.cells.get_mut(self.size.index(pos)?)
    }

    /// All values, in reading order.
    #[inline]
    #[must_use]
    pub fn values(&self) -> &[T] {
        &self.cells
    }

    /// All values to change, in reading order.
    #[inline]
    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.cells.chunks(self.size.width.max(1) as usize)
    }

    /// Every cell with its value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, &T)> {
        self.size.cells().zip(&self.cells)
    }

    /// A grid of the same size with each value converted.
    #[must_use]
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { size: self.size, cells: self.cells.iter().map(convert).collect() }
    }
}

/// # Panics
/// If the cell is outside the map.
impl<T> Index<Pos> for Grid<T> {
    type Output = T;
    #[inline]
    #[track_caller]
    fn index(&self, pos: Pos) -> &T {
        self.get(pos).expect("the cell is on the map")
    }
}

/// # Panics
/// If the cell is outside the map.
impl<T> IndexMut<Pos> for Grid<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        self.get_mut(pos).expect("the cell is on the map")
    }
}
