//! Sight algorithms against their definitions, and what every view promises about its cost.

mod bresenham;
mod closures;
mod compounds;
mod decent;
mod large;
mod line;
mod permissive;
mod pictures;
mod reference;
mod restrictive;
mod shadowcasting;
mod types;
