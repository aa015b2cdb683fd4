//! [`Restrictive`]: restrictive precise angle shadowcasting.

mod light;

use delve_framework::los::Reads;
use delve_framework::los::sweep::{Axis, BeamTracer};
use delve_framework::prelude::*;

use light::{Light, Rules};

/// Dominik Marczuk's restrictive precise angle shadowcasting (MRPAS), in integers and alike in all octants.
///
/// Light spreads from the viewer's centre. A wall is as wide as its cell, measured across the middle of its row, and
/// shadows the rows behind it if it is seen. A wall is lit when any part of that width is. A floor is lit when its
/// centre is, also by a grazing line. A lit cell is seen if the same beam showed a floor just before it, straight or
/// diagonally, so the view has no islands.
///
/// A shadow that starts on an axis is gentler: until it runs into another, it hides only the floors wholly inside it.
/// That is why sight is not symmetric.
///
/// ```text
/// @.#-------
/// .....a----     a is seen, though its centre is in the shadow
/// ..........
/// ```
///
/// ```
/// # use delve_framework::prelude::*;
/// use delve_restrictive::Restrictive;
///
/// let map = SightMap::from_fn(Size::new(5, 3), |pos| pos.x == 2);
/// let mut vision = Vision::new(Restrictive::default());
/// let view = vision.view(&map, Pos::new(0, 1), Range::circle(8));
/// assert!(view.contains(Pos::new(2, 1)) && !view.contains(Pos::new(3, 1)));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Restrictive(BeamTracer<Light>);

impl LosAlgorithm for Restrictive {
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        let offsets = [to - from, (to - from).transposed()];
        // A target on a diagonal is in a quadrant of each axis.
        for (axis, Pos { x, y }) in Axis::both(sight).iter().zip(offsets) {
            if x.abs() <= y.abs() && Light::quadrant().reaches(axis.row(y.signum()), Pos::new(x, y.abs())) {
                return true;
            }
        }
        false
    }

    fn compute_fov(&mut self, sight: &Sight, _: Pos, view: &mut Fov) {
        self.0.mark(&mut Rules, Light::quadrant(), sight, view);
    }

    fn reads(&self) -> Reads {
        Reads::Reached
    }
}

fn plugin() -> Plugin {
    use Property::*;
    let summary = "Marczuk's restrictive precise angle shadowcasting (MRPAS)";
    Plugin::los("restrictive", summary, |_| Ok(Restrictive::default())).claims([
        ExpansiveWalls,
        ExpandingShadows,
        NoBlindCorners,
        ConnectedView,
        ConnectedShadows,
        NoLeaks,
        Isotropic,
        Consistent,
    ])
}

export_plugin!(plugin());

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_worked_example_holds() {
        let map = SightMap::from_fn(Size::new(5, 7), |pos| pos == Pos::new(2, 4));
        let mut vision = Vision::new(Restrictive::default());
        let view = vision.view(&map, Pos::new(2, 6), Range::UNLIMITED);
        let row = |y| String::from_iter((0..5).map(|x| if view.contains(Pos::new(x, y)) { '.' } else { ' ' }));
        assert_eq!([0, 1, 2, 3, 4].map(row), [".   .", ".. ..", ".. ..", ".. ..", "....."]);
    }
}
