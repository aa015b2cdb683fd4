//! `compare`, `report` and `diff`.

mod catalogue;
mod compare;
mod diff;
mod faulty;
mod report;
mod saving;
#[cfg(unix)]
mod terminal;
mod tester;
