//! How a view is saved: as words of up to 64 cells, each from its first cell seen. Equal views are saved alike.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::{Fov, Sparse};
use crate::bounded::Limit;
use crate::grid::{Pos, Size};

/// As many as four of the largest maps have.
const MOST_WORDS: usize = 4 * Size::new(Size::MAX_SIDE, Size::MAX_SIDE).area() / 64;
const WORDS: &str = "words of 64 cells in a view";

/// Fails for a view of more than 2²⁰ words of 64 cells, which could not be loaded.
impl Serialize for Fov {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut aligned = Sparse::default();
        for (start, rows) in self.strips() {
            aligned.mark_strip(start, rows);
        }
        if aligned.words().len() > MOST_WORDS {
            return Err(ser::Error::custom(format!("there are more than {MOST_WORDS} {WORDS}")));
        }
        serializer.collect_seq(aligned.words().map(|(&start, &bits)| {
            let unseen = bits.trailing_zeros();
            (start + Pos::new(unseen as i32, 0), bits >> unseen)
        }))
    }
}

impl<'de> Deserialize<'de> for Fov {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let chunks: Vec<(Pos, u64)> = Limit::new(MOST_WORDS, WORDS).list(deserializer)?;
        for (start, bits) in &chunks {
            if start.x.checked_add_unsigned(bits.checked_ilog2().unwrap_or(0)).is_none() {
                return Err(de::Error::custom(format!("a view's cells from {start} run past the last column")));
            }
        }
        let mut view = Self::default();
        view.add_chunks(&chunks);
        Ok(view)
    }
}

#[cfg(test)]
mod tests {
    use super::super::set::tests::scattered;
    use super::*;
    use crate::Rng;

    #[test]
    fn any_view_loads_as_it_was_saved() {
        let mut rng = Rng::new(1, "stored", 0);
        for _ in 0..100 {
            let (view, set) = scattered(&mut rng);
            let json = serde_json::to_string(&view).unwrap();
            assert_eq!(json, serde_json::to_string(&Fov::from_iter(set)).unwrap());
            assert_eq!(serde_json::from_str::<Fov>(&json).unwrap(), view);
            assert_eq!(rmp_serde::from_slice::<Fov>(&rmp_serde::to_vec(&view).unwrap()).unwrap(), view);
        }
    }

    #[test]
    fn a_word_starts_at_its_first_cell() {
        let view = Fov::from_iter([Pos::new(-9, 2), Pos::new(-7, 2)]);
        assert_eq!(serde_json::to_string(&view).unwrap(), "[[[-9,2],5]]");
    }

    #[test]
    fn an_impossible_view_is_refused() {
        let refusal = |json: &str| serde_json::from_str::<Fov>(json).unwrap_err().to_string();
        assert!(refusal("[[[2147483647,0],2]]").contains("past the last column"));
        assert!(refusal(&format!("[{}[[0,0],1]]", "[[0,0],1],".repeat(MOST_WORDS))).contains("more than 1048576"));
    }
}
