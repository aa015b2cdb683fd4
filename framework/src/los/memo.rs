//! Keeps nested compounds from asking the same question again and again.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Fov, LosAlgorithm, Reads, Sight};
use crate::grid::Pos;

/// A compound whose `has_los` works out each answer once for as long as the outermost such call lasts.
///
/// A compound that asks its inner algorithm three times would ask 3⁸ times when nested eight deep, though about only
/// a few dozen cells. Nothing is kept from one outermost call to the next.
#[derive(Debug)]
pub struct Memoized<L> {
    compound: L,
    /// Tells this compound's answers from those of the others in the nest.
    id: usize,
}

/// The address of a map and the greatest distance. The outermost call borrows its map, so that it cannot change.
type MapKey = (*const u8, i32);

thread_local! {
    /// What the outermost call is about, while there is one.
    static CURRENT_MAP: Cell<Option<MapKey>> = const { Cell::new(None) };
    /// The answers so far, by the compound's id, the viewer and the target.
    static ANSWERS: RefCell<HashMap<(usize, Pos, Pos), bool>> = RefCell::default();
}

/// Forgets the answers when the outermost call ends, also by a panic.
struct ForgetOnDrop;

impl Drop for ForgetOnDrop {
    fn drop(&mut self) {
        CURRENT_MAP.set(None);
        ANSWERS.with_borrow_mut(HashMap::clear);
    }
}

impl<L> Memoized<L> {
    /// Wraps a compound.
    #[must_use]
    pub fn new(compound: L) -> Self {
        static NEXT_ID: AtomicUsize = AtomicUsize::new(0);
        Self { compound, id: NEXT_ID.fetch_add(1, Ordering::Relaxed) }
    }
}

/// The copy has answers of its own.
impl<L: Clone> Clone for Memoized<L> {
    fn clone(&self) -> Self {
        Self::new(self.compound.clone())
    }
}

impl<L: Default> Default for Memoized<L> {
    fn default() -> Self {
        Self::new(L::default())
    }
}

impl<L: LosAlgorithm> LosAlgorithm for Memoized<L> {
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        let map = (sight.opacity.as_ptr(), sight.max_distance);
        match CURRENT_MAP.get() {
            // This is the outermost call.
            None => {
                CURRENT_MAP.set(Some(map));
                let _forget = ForgetOnDrop;
                self.compound.has_los(sight, from, to)
            }
            // A compound further out has swapped the map or the distance.
            Some(outer) if outer != map => self.compound.has_los(sight, from, to),
            Some(_) => {
                let question = (self.id, from, to);
                if let Some(answer) = ANSWERS.with_borrow(|answers| answers.get(&question).copied()) {
                    return answer;
                }
                // Answers given after a fault are not kept, so going on would ask the 3⁸ questions.
                if sight.has_failed() {
                    return false;
                }
                let answer = self.compound.has_los(sight, from, to);
                if !sight.has_failed() {
                    ANSWERS.with_borrow_mut(|answers| answers.insert(question, answer));
                }
                answer
            }
        }
    }

    fn compute_fov(&mut self, sight: &Sight, from: Pos, view: &mut Fov) {
        self.compound.compute_fov(sight, from, view);
    }

    fn reads(&self) -> Reads {
        self.compound.reads()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Size;
    use crate::los::{Line, SightMap};

    /// Sees what walls hide: it asks once about the real map and once about an empty one.
    struct Hidden(Memoized<Line>);

    impl LosAlgorithm for Hidden {
        fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
            let empty = SightMap::from_fn(sight.size(), |_| false);
            !self.0.has_los(sight, from, to) && self.0.has_los(&empty.sight(from, sight.max_distance), from, to)
        }
    }

    #[test]
    fn an_answer_is_reused_neither_for_another_map_nor_in_a_later_call() {
        let mut map = SightMap::from_fn(Size::new(3, 1), |_| false);
        let mut hidden = Memoized::new(Hidden(Memoized::new(Line)));
        for wall in [true, false, true] {
            map.set_blocks(Pos::new(1, 0), wall);
            assert_eq!(hidden.has_los(&map.sight(Pos::ZERO, 2), Pos::ZERO, Pos::new(2, 0)), wall);
        }
    }
}
