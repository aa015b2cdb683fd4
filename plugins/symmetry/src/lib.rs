//! Compounds that make any line of sight symmetric between open cells.
//!
//! `mutual` needs `inner` to see in both directions, and `either` in at least one. Where the viewer's cell or the
//! target blocks, `inner` alone decides. The shape of a wall and the rule for grazing are `inner`'s.
//!
//! ```text
//! a..     under `line`, a sees b but b does not see a:
//! .#b     `mutual` hides each from the other, and `either` shows both
//! ```

use delve_framework::grid::ones;
use delve_framework::los::Memoized;
use delve_framework::los::Property::*;
use delve_framework::prelude::*;

struct Mutual(Box<dyn LosAlgorithm>);

struct Either(Box<dyn LosAlgorithm>);

/// Whether `to` sees `from`, or `None` if either cell blocks on the map.
fn look_back(inner: &mut dyn LosAlgorithm, sight: &Sight, from: Pos, to: Pos) -> Option<bool> {
    let open = sight.open_rows();
    if !open.get(from) || !open.get(to) {
        return None;
    }
    Some(inner.has_los(&sight.seen_from(to), to, from))
}

impl LosAlgorithm for Mutual {
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        self.0.has_los(sight, from, to) && look_back(&mut *self.0, sight, from, to) != Some(false)
    }

    fn compute_fov(&mut self, sight: &Sight, from: Pos, view: &mut Fov) {
        self.0.compute_fov(sight, from, view);
        view.retain(|to| to == from || look_back(&mut *self.0, sight, from, to) != Some(false));
    }
}

impl LosAlgorithm for Either {
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        self.0.has_los(sight, from, to) || look_back(&mut *self.0, sight, from, to) == Some(true)
    }

    /// Asks every hidden open cell in range, since nothing bounds where an arbitrary `inner` sees the viewer from.
    fn compute_fov(&mut self, sight: &Sight, from: Pos, view: &mut Fov) {
        self.0.compute_fov(sight, from, view);
        let Rect { min, max } = sight.window();
        for y in min.y..=max.y {
            for x in (min.x..=max.x).step_by(64) {
                let open = sight.open_rows().bits(Pos::new(x, y));
                for bit in ones(open) {
                    let to = Pos::new(x + bit, y);
                    if to.x > max.x {
                        break;
                    }
                    if !view.contains(to) && look_back(&mut *self.0, sight, from, to) == Some(true) {
                        view.mark(to);
                    }
                }
            }
        }
    }
}

fn compound<L: LosAlgorithm + 'static>(name: &str, summary: &str, wrap: fn(Box<dyn LosAlgorithm>) -> L) -> Plugin {
    Plugin::los(name, summary, move |setup| Ok(Memoized::new(wrap(setup.los("inner")?))))
        .param(Param::los("inner", "The LOS to make symmetric", "recursive"))
        .claims([Symmetric, ExpansiveWalls, NoBlindCorners, NoLeaks, Isotropic, Consistent])
}

export_plugin!(
    compound("mutual", "Makes a LOS symmetric: each must see the other", Mutual),
    compound("either", "Makes a LOS symmetric: one must see the other", Either),
);
