//! How a grid is saved: as runs of equal values, since levels are mostly rock.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Grid, Size};
use crate::bounded::Limit;

#[derive(Serialize, Deserialize)]
struct Runs<T> {
    size: Size,
    /// Each value that occurs.
    #[serde(deserialize_with = "palette", bound(deserialize = "T: Deserialize<'de>"))]
    palette: Vec<T>,
    /// For each run, its length times the length of the palette, plus its value's index there.
    /// A short run is then a small number, so that even a maze takes under a byte a cell.
    #[serde(deserialize_with = "runs")]
    runs: Vec<u64>,
}

/// The cells of the largest map.
const MOST_CELLS: usize = Size::new(Size::MAX_SIDE, Size::MAX_SIDE).area();

fn palette<'de, T: Deserialize<'de>, D: Deserializer<'de>>(from: D) -> Result<Vec<T>, D::Error> {
    Limit::new(MOST_CELLS, "kinds of cell in a map").list(from)
}

fn runs<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<u64>, D::Error> {
    Limit::new(MOST_CELLS, "runs of cells in a map").list(from)
}

impl<T: Serialize + PartialEq> Serialize for Grid<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let runs = || self.values().chunk_by(T::eq);
        let mut palette = Vec::new();
        for run in runs() {
            if !palette.contains(&&run[0]) {
                palette.push(&run[0]);
            }
        }
        let index_of = |value| palette.iter().take_while(|&&other| other != value).count() as u64;
        let runs = runs().map(|run| run.len() as u64 * palette.len() as u64 + index_of(&run[0])).collect();
        Runs { size: self.size(), palette, runs }.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de> + Clone> Deserialize<'de> for Grid<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Runs::<T> { size, palette, runs } = Runs::deserialize(deserializer)?;
        Size::checked(size.width.into(), size.height.into()).map_err(D::Error::custom)?;
        let kinds = palette.len() as u64;
        let area = runs.iter().try_fold(0, |cells: u64, run| cells.checked_add(run.checked_div(kinds)?));
        if area != Some(size.area() as u64) || palette.len() > runs.len() || runs.len() > size.area() {
            return Err(D::Error::custom("a map's cells do not match its size"));
        }
        let mut cells = Vec::with_capacity(size.area());
        for run in runs {
            let length = (run / kinds) as usize;
            let value = &palette[(run % kinds) as usize];
            cells.resize(cells.len() + length, value.clone());
        }
        Ok(Self::from_vec(size, cells).expect("the runs add up"))
    }
}
