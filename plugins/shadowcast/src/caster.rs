//! A whole algorithm: the nearest rows in vector lanes, and a sweep for the light that gets past them.

use delve_framework::los::sweep::Sweep;
use delve_framework::prelude::*;

use crate::geometry::HasGeometry;
use crate::near::NearRows;
use crate::octants::REACH;
use crate::slivers::DEPTH;

/// The sight algorithm that some optics and their geometry define.
#[derive(Clone, Debug, Default)]
pub struct Shadowcaster<O> {
    sweep: Sweep<O>,
}

impl<O: HasGeometry> LosAlgorithm for Shadowcaster<O> {
    #[inline]
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        self.sweep.has_los(sight, from, to)
    }

    fn compute_fov(&mut self, sight: &Sight, from: Pos, view: &mut Fov) {
        let corner = from - Pos::new(REACH as i32, REACH as i32);
        let mut open_rows = [0; 2 * REACH + 1];
        sight.open_rows().read_strip(corner, &mut open_rows);
        let (seen_rows, light) = NearRows::<O>::cast(&open_rows);
        // The first and the last row were only read.
        view.mark_strip(corner + Pos::new(0, 1), &seen_rows);
        if sight.max_distance() > DEPTH as i32 && NearRows::<O>::is_any_lit(&light) {
            self.sweep.mark_from(
                DEPTH as i32 + 1,
                #[inline(always)]
                |quadrant, enter| NearRows::<O>::for_each_beam(&light, quadrant, enter),
                sight,
                view,
            );
        }
    }
}

/// Implements [`LosAlgorithm`] for a public type that wraps a [`Shadowcaster`] whose walls all have one shape.
macro_rules! forward_to_caster {
    ($algorithm:ty) => {
        impl LosAlgorithm for $algorithm {
            fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
                self.0.has_los(sight, from, to)
            }

            fn compute_fov(&mut self, sight: &Sight, from: Pos, view: &mut Fov) {
                self.0.compute_fov(sight, from, view);
            }

            fn reads(&self) -> delve_framework::los::Reads {
                delve_framework::los::Reads::Reached
            }
        }
    };
}

pub(crate) use forward_to_caster;
