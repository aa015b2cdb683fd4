//! Judging algorithms: reports, levels as text, pictures and figures, and the host of `compare`'s screen.

mod figures;
pub mod host;
pub mod levels;
pub mod page;
pub mod report;
