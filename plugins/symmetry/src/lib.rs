//! Compounds that make any line of sight symmetric between open cells.
//!
//! [`Mutual`] needs `inner` to see in both directions, and [`Either`] in at least one. Where the viewer's cell or the
//! target blocks, `inner` alone decides. The shape of a wall and the rule for grazing are `inner`'s.
//!
//! ```text
//! a..     under `line`, a sees b but b does not see a:
//! .#b     `mutual` hides each from the other, and `either` shows both
//! ```

use delve_framework::grid::ones;
use delve_framework::los::Memoized;
use delve_framework::los::Property::*;
use delve_framework::los::Reads;
use delve_framework::prelude::*;

/// Makes `L` symmetric: two open cells see each other if each sees the other under `L`.
///
/// The plugin's default is `Mutual<delve_shadowcast::Recursive>`.
///
/// ```
/// # use delve_framework::prelude::*;
/// use delve_framework::los::Line;
/// use delve_symmetry::Mutual;
///
/// let map = SightMap::from_fn(Size::new(3, 2), |pos| pos == Pos::new(1, 1));
/// let mut vision = Vision::new(Mutual::new(Line));
/// assert!(!vision.sees(&map, Pos::new(0, 0), Pos::new(2, 1), Range::circle(8)));
/// assert!(!vision.sees(&map, Pos::new(2, 1), Pos::new(0, 0), Range::circle(8)));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Mutual<L>(Memoized<BothWays<L>>);

impl<L> Mutual<L> {
    /// The compound over `inner`.
    #[must_use]
    pub fn new(inner: L) -> Self {
        Self(Memoized::new(BothWays(inner)))
    }
}

impl<L: LosAlgorithm> LosAlgorithm for Mutual<L> {
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        self.0.has_los(sight, from, to)
    }

    fn compute_fov(&mut self, sight: &Sight, from: Pos, view: &mut Fov) {
        self.0.compute_fov(sight, from, view);
    }

    fn reads(&self) -> Reads {
        self.0.reads()
    }
}

/// Makes `L` symmetric: two open cells see each other if one sees the other under `L`.
///
/// The plugin's default is `Either<delve_shadowcast::Recursive>`.
///
/// ```
/// # use delve_framework::prelude::*;
/// use delve_framework::los::Line;
/// use delve_symmetry::Either;
///
/// let map = SightMap::from_fn(Size::new(3, 2), |pos| pos == Pos::new(1, 1));
/// let mut vision = Vision::new(Either::new(Line));
/// assert!(vision.sees(&map, Pos::new(0, 0), Pos::new(2, 1), Range::circle(8)));
/// assert!(vision.sees(&map, Pos::new(2, 1), Pos::new(0, 0), Range::circle(8)));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Either<L>(Memoized<OneWay<L>>);

impl<L> Either<L> {
    /// The compound over `inner`.
    #[must_use]
    pub fn new(inner: L) -> Self {
        Self(Memoized::new(OneWay(inner)))
    }
}

impl<L: LosAlgorithm> LosAlgorithm for Either<L> {
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        self.0.has_los(sight, from, to)
    }

    fn compute_fov(&mut self, sight: &Sight, from: Pos, view: &mut Fov) {
        self.0.compute_fov(sight, from, view);
    }

    fn reads(&self) -> Reads {
        self.0.reads()
    }
}

#[derive(Clone, Debug, Default)]
struct BothWays<L>(L);

#[derive(Clone, Debug, Default)]
struct OneWay<L>(L);

/// Whether `to` sees `from`, or `None` if either cell blocks on the map.
fn look_back(inner: &mut impl LosAlgorithm, sight: &Sight, from: Pos, to: Pos) -> Option<bool> {
    let open = sight.open_rows();
    if !open.get(from) || !open.get(to) {
        return None;
    }
    Some(inner.has_los(&sight.seen_from(to), to, from))
}

/// Light from the target gets to cells that light from the viewer does not.
fn reads_both_ways(inner: &impl LosAlgorithm) -> Reads {
    match inner.reads() {
        Reads::Reached => Reads::Between,
        other => other,
    }
}

impl<L: LosAlgorithm> LosAlgorithm for BothWays<L> {
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        self.0.has_los(sight, from, to) && look_back(&mut self.0, sight, from, to) != Some(false)
    }

    fn compute_fov(&mut self, sight: &Sight, from: Pos, view: &mut Fov) {
        self.0.compute_fov(sight, from, view);
        view.retain(|to| to == from || look_back(&mut self.0, sight, from, to) != Some(false));
    }

    fn reads(&self) -> Reads {
        reads_both_ways(&self.0)
    }
}

impl<L: LosAlgorithm> LosAlgorithm for OneWay<L> {
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        self.0.has_los(sight, from, to) || look_back(&mut self.0, sight, from, to) == Some(true)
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
                    if !view.contains(to) && look_back(&mut self.0, sight, from, to) == Some(true) {
                        view.mark(to);
                    }
                }
            }
        }
    }

    fn reads(&self) -> Reads {
        reads_both_ways(&self.0)
    }
}

fn compound<L: LosAlgorithm + 'static>(name: &str, summary: &str, wrap: fn(Box<dyn LosAlgorithm>) -> L) -> Plugin {
    Plugin::los(name, summary, move |setup| Ok(wrap(setup.los("inner")?)))
        .param(Param::los("inner", "The LOS to make symmetric", "recursive"))
        .claims([Symmetric, ExpansiveWalls, NoBlindCorners, NoLeaks, Isotropic, Consistent])
}

export_plugin!(
    compound("mutual", "Makes a LOS symmetric: each must see the other", Mutual::new),
    compound("either", "Makes a LOS symmetric: one must see the other", Either::new),
);
