//! [`Permissive`] and [`Digital`] field of view: sight from any part of the viewer's cell.

mod beam;
mod digital;
mod octant;
mod permissive;
mod quadrant;

pub use digital::Digital;
pub use permissive::Permissive;

delve_framework::export_plugin!(permissive::plugin(), digital::plugin());
