//! Choosing actions from what the player knows: the activities behind one key, and the bots that play whole games.

mod activity;
mod bot;
mod route;
mod steps;
mod tactics;
#[cfg(test)]
mod tests;

pub use activity::{Activity, Stop};
pub use bot::{Bot, Strategy};
pub use route::{hazard_at, is_hazard};
pub use steps::Pilot;
